import { createHash } from "node:crypto";

import { type App, expect, test } from "./app";

async function start(app: App, seed: string) {
  await app.press("Settings");
  await app.page.getByLabel("Quick").check();
  await app.press("Close");
  await app.page.getByLabel("Dice seed").fill(seed);
  await app.press("Start");
}

test("the tutor stops a blunder, a play is undone, and a reload resumes the game", async ({ app, page }) => {
  await app.open("/play");
  await app.checkScreen();
  await start(app, "3");
  await expect(page.getByText("You rolled 21.")).toBeVisible();
  await app.drag(6, 4);
  await app.tap(8, 7);
  await app.press("Done");
  await expect(page.getByRole("alert")).toContainText("8/7 6/4 is a blunder");
  await app.press("Show why");
  await expect(app.region("Hint")).toContainText("beats 8/7 6/4");
  await expect(app.region("Hint").getByText("beats 8/7 6/4")).toBeInViewport();
  await app.checkScreen();
  const second = app.region("Hint").getByRole("listitem").nth(1).getByRole("button");
  await second.click();
  await expect(second).toHaveAttribute("aria-pressed", "true");
  await app.tap(6, 4);
  await app.tap(8, 7);
  await app.press("Done");
  await app.press("Think again");

  const play = async () => {
    await app.tap(13, 11);
    await app.tap(24, 23);
    await app.press("Done");
    await expect(app.button("Roll")).toBeVisible();
    return app.board.getAttribute("aria-label");
  };
  const afterReply = await play();
  await page.reload();
  await expect(app.board).toHaveAccessibleName(afterReply);
  await app.press("Undo");
  // The button that was clicked does not keep Enter for itself.
  await expect(app.button("Undo")).not.toBeFocused();
  await expect(page.getByText("You rolled 21.")).toBeVisible();
  expect(await play()).toBe(afterReply);
});

test("a match is played to its end, its dice are checked, and it goes to the library analysed", async ({
  app,
  page,
}) => {
  await app.open("/play/XGID=--BBBA-------------abbb---:0:0:1:00:0:0:0:1:10");
  await page.getByLabel("Tutor").uncheck();
  await start(app, "7");
  await app.press("Check the dice");
  await expect(page.getByRole("dialog")).toContainText(createHash("sha256").update("7").digest("hex"));
  await expect(page.getByRole("dialog")).not.toContainText("The seed was");
  await app.press("Close");

  const done = app.button("Done").and(page.locator(":enabled"));
  const target = page.getByRole("button", { name: /^Move to/ });
  const source = page.getByRole("button", { name: /^Move from/, disabled: false });
  for (;;) {
    await expect(app.region("Result").or(done).or(source).first()).toBeVisible();
    if (await app.region("Result").isVisible()) break;
    await ((await done.isVisible()) ? done : (await target.count()) ? target.last() : source.first()).click();
  }
  await expect(app.region("Result")).toContainText(/wins? the match, 1–0/);
  await app.press("Check the dice");
  await expect(page.getByRole("dialog")).toContainText("The seed was 7.");
  await app.press("Close");
  await page.getByRole("link", { name: "See the analysis" }).click();
  await expect(app.region("Match")).toContainText(/PR .* Dice seed 7/);
});

test("in money play the cube is turned, a game is resigned, and two tabs show the same", async ({
  app,
  page,
  context,
}) => {
  await app.open("/play");
  await app.choose("Playing", "Money play");
  await app.choose("Barpoint's level", "Advanced");
  await page.getByLabel("Tutor").uncheck();
  await start(app, "3");
  const other = await context.newPage();
  await other.goto(page.url());
  await app.tap(13, 11);
  await app.tap(24, 23);
  await app.press("Done");
  await app.press("Double");
  await expect(app.board).toHaveAccessibleName(/the cube is dark's at 2/);
  await app.press("Resign");
  await app.press("Backgammon");
  await expect(app.region("Result")).toContainText("Barpoint wins 6 points");
  await expect(other.getByRole("region", { name: "Result" })).toContainText("Barpoint wins 6 points");
  await app.press("Stop and analyse");
  await other.getByRole("link", { name: "See the analysis" }).click();
  await expect(other.getByRole("region", { name: "Match" })).toContainText("Money play, 6–0");
});
