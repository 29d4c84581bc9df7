import { readFileSync } from "node:fs";
import { join } from "node:path";

import { App, expect, ROOT, SHORT, test } from "./app";

const HOSTILE = "<img src=x onerror=alert(1)>";
const MATCHES = {
  "first.mat": `; [EventDate "2020.01.31"]\n; [Event "Café Open"]\n${SHORT}`,
  "second.mat": `; [EventDate "2021.05.01"]\n${SHORT.replaceAll("Ann Lee", "A.N.").replaceAll("Bo ", `${HOSTILE} `)}`,
};

test("matches are searched, names merged, and deleting undone, in two tabs at once", async ({
  app,
  page,
  context,
}) => {
  await app.addFiles(MATCHES);
  const other = await context.newPage();
  await other.goto("#/library");
  const [rows, otherRows] = [page, other].map((tab) => tab.getByRole("main").getByRole("listitem"));
  await expect(rows).toHaveText([/^A\.N\..*PR.*<img src=x/, /^Ann.*PR/]);
  await expect(page.getByRole("main").locator("img")).toHaveCount(0);

  await page.getByLabel("Search").fill("cafe 2020");
  await expect(rows).toHaveText([/^Ann/]);
  await page.getByLabel("Search").fill("");
  await app.choose("Player", "Ann Lee (1)");
  await app.choose("Also plays as", "A.N.");
  await expect(app.region("Player")).toContainText("in 2 matches");
  await expect(page.getByRole("img", { name: "PR over time" })).toBeVisible();
  await app.checkScreen();

  await app.press("Delete Ann Lee v Bo");
  await expect(otherRows).toHaveCount(1);
  await app.press("Undo");
  await expect(otherRows).toHaveText([/^Ann/, /^Ann/]);
  await app.press("Separate A.N.");
  await expect(rows).toHaveCount(1);

  await app.press("Delete Ann Lee v Bo");
  await page.getByLabel("Trash").check();
  await app.press("Empty the trash");
  await app.press("Erase");
  await expect(rows).toHaveCount(0);
  await expect(otherRows).toHaveText([/^A\.N\./]);
});

async function expectWholeLibrary(app: App) {
  const rows = app.page.getByRole("main").getByRole("listitem");
  await expect(rows).toHaveText([/^Ann.*PR/, /^Ann.*PR/]);
  await app.page.getByLabel("Positions").check();
  await expect(rows).toHaveText([/Split or build/]);
  await app.checkScreen();
  await app.page.getByLabel("Matches").check();
  await rows.last().getByRole("link").click();
  await expect(app.region("Decision").getByRole("list", { name: "Plays" })).toBeVisible();
  expect((await app.download("Match (.mat)")).toString()).toContain("Café Open");
  await app.tab("Coach");
  await expect(app.region("Drill")).toContainText(/\d+ cards, \d+ due, and 1 answer/);
}

test("the library is saved to one file, and restored in another browser", async ({ app, page, browser }, {
  project,
}) => {
  await app.open();
  await app.press("Save");
  await page.getByLabel("A note").fill("Split or build");
  await page.keyboard.press("Enter");
  await app.addFiles(MATCHES);
  await app.choose("Player", "Ann Lee (1)");
  await app.choose("Also plays as", "A.N.");
  await expect(app.region("Player")).toContainText("in 2 matches");
  await app.tab("Coach");
  await app.press("Make cards");
  await expect(page.getByText(/\d+ new cards/)).toBeVisible();
  await app.press("Start the drill");
  await app.answer();
  await app.tab("Library");
  const backup = await app.download("Back up");

  const fresh = new App(await (await browser.newContext(project.use)).newPage());
  await fresh.open("/library");
  await fresh.pick("Restore", { "cut.zip": backup.subarray(0, 500) });
  await expect(fresh.page.getByRole("alert")).toContainText("cut.zip cannot be read as a Barpoint library");
  await fresh.press("Dismiss");
  for (const restored of ["2 matches and 1 position", "0 matches and 0 positions"]) {
    await fresh.pick("Restore", { "library.zip": backup });
    await expect(fresh.page.getByText(`Restored ${restored}.`)).toBeVisible();
  }
  await expectWholeLibrary(fresh);
  await fresh.page.close();
});

test("a backup in format 1 opens whole", async ({ app }) => {
  await app.open("/library");
  await app.pick("Restore", { "library.zip": readFileSync(join(ROOT, "web/e2e/library-1.zip")) });
  await expectWholeLibrary(app);
});
