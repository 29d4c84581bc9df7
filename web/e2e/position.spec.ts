import { expect, test } from "./app";

const OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10";

test("a pasted position is ranked, and the user's own play is judged", async ({ app, page }) => {
  await app.open();
  await expect(app.board).toBeVisible();
  await app.paste("Position ID: 4HPwATDgc/ABMA\nMatch ID   : cIkFAAAAAAAA");
  const plays = page.getByRole("list", { name: "Plays" }).getByRole("button");
  await expect(plays.first()).toContainText("8/5 6/5");

  await app.tap(24, 21);
  await app.drag(6, 5);
  await expect(app.region("Analysis").getByRole("status")).toContainText(
    /24\/21 6\/5 is a blunder, and loses 0\.\d{3}/,
  );
  await expect(page.getByRole("heading", { name: "beats 24/21 6/5" })).toBeVisible();
  await expect(app.board).toHaveAccessibleName(/light has 1 on point 24, 1 on point 21/);
  await app.checkScreen();

  await app.press("List all plays");
  await expect(plays).toHaveCount(16);
  await page.getByLabel("Dice").fill("");
  const cube = page.getByRole("table", { name: "No double, take" });
  const atTwoPly = await cube.textContent();
  await app.choose("Level", "1-ply");
  await expect(cube).not.toHaveText(atTwoPly);
});

test("a button answers the first tap after a checker is dragged", async ({ app }) => {
  await app.open(`/position/${OPENING}`);
  await app.drag(13, 10);
  await app.press("Put back");
  await expect(app.board).toHaveAccessibleName(/light has 2 on point 24, 5 on point 13/);
});

test("a position is set up by hand, rolled out, and the rollout extended", async ({ app, page }) => {
  await app.open();
  await page.getByLabel("Dice").fill("");
  await app.press("Set up");
  await app.press("Clear the board");
  await expect(app.button("Done")).toBeDisabled();
  const { width, height } = await app.button("Point 7: empty").boundingBox();
  await app.button("Point 7: empty").click({ position: { x: width / 2, y: height * (1 - 2.5 * 0.18) } });
  await expect(app.button("Point 7: 3 light")).toBeVisible();
  await page.getByRole("group", { name: "Put down" }).getByLabel("Dark").check();
  for (let checker = 0; checker < 3; checker++) await app.button(/^Point 18/).press("Enter");
  await app.choose("Cube", "2");
  await app.choose("Playing", "7-point match");
  await app.choose("Dark's score", "3");
  await app.checkScreen();
  await app.press("Done");
  await expect(page.getByLabel("paste any ID")).toHaveValue(
    "XGID=-------C----------c-------:1:1:1:00:0:3:0:7:10",
  );

  await app.choose("Trials", "36");
  await app.press("Roll out");
  await app.press("Extend");
  await expect(app.region("Rollout")).toContainText("72 trials");
  await expect(page.getByRole("row", { name: "No double" })).toContainText("±");
  await app.checkScreen();
});

test("a long rollout shows its progress, leaves the page alive, and keeps its trials when stopped", async ({
  app,
  page,
}) => {
  await app.open(`/position/${OPENING}`);
  await app.press("List all plays");
  await app.choose("Trials", "5,184");
  await app.press("Roll out");
  await expect(app.region("Rollout")).toContainText(/Rolled out: \d+ trials/);
  await expect(page.getByRole("progressbar", { name: "Rolling out" })).toBeVisible();
  await app.press("Stop");
  await expect(app.button("Extend")).toBeVisible();
  await expect(app.region("Rollout")).toContainText(/Rolled out: \d{1,3} trials/);
  await expect(app.button(/^8\/5 6\/5/)).toContainText("±");
});

test("a position is shared with its answer hidden, and played on", async ({ app, page }) => {
  await app.open(`/position/${OPENING}`);
  await expect(page.getByRole("heading", { name: "beats" })).toBeVisible();
  await app.press("Share");
  await app.checkScreen();
  const withAnswer = await app.download("Save as PNG");
  await page.getByLabel("Hide the answer").check();
  const without = await app.download("Save as PNG");
  expect(without.subarray(1, 4).toString()).toBe("PNG");
  expect(without.length).toBeGreaterThan(30_000);
  expect(without.readUInt32BE(20)).toBeLessThan(withAnswer.readUInt32BE(20));

  await page.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await page.reload();
  await expect(app.button("Show the answer")).toBeVisible();
  await expect(page.getByText("8/5 6/5")).toHaveCount(0);
  await app.press("Show the answer");
  await expect(app.button(/^8\/5 6\/5/)).toBeVisible();

  await app.press("Play on");
  await app.press("Start");
  await expect(page.getByText("You rolled 31.")).toBeVisible();
});

test("the board can be turned and recoloured, and played by keyboard alone", async ({ app, page }) => {
  await app.open(`/position/${OPENING}`);
  const left = async (point) => (await app.button(`Move from point ${point}`).boundingBox()).x;
  expect(await left(6)).toBeGreaterThan(await left(8));
  await app.press("Settings");
  await page.getByRole("group", { name: "Home boards" }).getByLabel("Left").check();
  await page.getByRole("group", { name: "checkers" }).getByLabel("Dark").check();
  await app.checkScreen();
  await page.reload();
  expect(await left(6)).toBeLessThan(await left(8));
  await expect(app.board).toHaveAccessibleName(/^Board: dark is to play 3 and 1/);

  await app.button("Move from point 8").focus();
  for (const key of ["Enter", "Enter", "Tab", "Enter", "Enter"]) await page.keyboard.press(key);
  await expect(app.region("Analysis").getByRole("status")).toHaveText("8/5 6/5 is right");
});
