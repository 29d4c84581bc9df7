import { BlobReader, ZipReader } from "@zip.js/zip.js";
import loadSqlite from "sql.js";

import { expect, SHORT, test } from "./app";

test("a decision is studied: what would flip it, at every score, and roll by roll", async ({ app, page }) => {
  const dialog = page.getByRole("dialog");
  await app.open("/position/XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:0:10");
  await app.press(/^13\/11 6\/5/);
  const reasons = await page.getByRole("heading", { name: /^Why / }).boundingBox();
  expect((await app.button("36 rolls").boundingBox()).y).toBeLessThan(reasons.y);
  await app.press("What would flip it?");
  await expect(dialog.getByRole("figure").nth(1)).toContainText(
    /checkers is on the .* Then (13\/11 6\/5|24\/23 13\/11), by 0\./,
  );
  await app.checkScreen();
  await app.press("Close");

  await app.press("36 rolls");
  await expect(dialog.getByRole("link")).toHaveCount(36);
  await expect(dialog.getByRole("link", { name: "24/20*" }).first()).toContainText("+0.");
  await app.checkScreen();
  await app.press("Close");

  await app.press("Every score");
  await app.choose("In a", "3-point match");
  await expect(dialog.getByRole("link")).toHaveCount(3 * 3 + 2 * 2 + 3);
  await app.checkScreen();
  await dialog
    .getByRole("row", { name: /^Crawford.*by/ })
    .last()
    .getByRole("link")
    .last()
    .click();
  await expect(page.getByLabel("paste any ID")).toHaveValue(/:21:2:0:1:3:10$/);
});

test("a player's errors become a drill that remembers, and a deck", async ({ app, page }) => {
  await app.addFiles({ "short.mat": SHORT });
  await expect(app.region("Decision")).toContainText("Opening");
  await app.tab("Coach");
  await app.choose("Player", "Ann Lee");
  await expect(app.region("What costs most")).toContainText("too few decisions to tell");
  await expect(page.getByRole("row", { name: "Passes too much" })).toContainText("may be chance");
  await app.press("Make cards");
  const cards = parseInt(await page.getByText(/\d+ new cards/).textContent());
  expect(cards).toBeGreaterThan(2);
  await app.checkScreen();

  const members = await new ZipReader(
    new BlobReader(new Blob([await app.download("Save for Anki")])),
  ).getEntries();
  const database = new (await loadSqlite()).Database(new Uint8Array(await members[0].arrayBuffer()));
  expect([members[0].filename, database.exec("SELECT count(*) FROM cards")[0].values]).toEqual([
    "collection.anki2",
    [[cards]],
  ]);

  // The cards come in a random order, and one that is missed only comes back after the others.
  await app.press("Start the drill");
  const verdicts = [];
  for (let card = 0; card < cards; card++) {
    await expect(app.region("Question").getByRole("list")).toHaveCount(0);
    await app.answer();
    verdicts.push(await app.region("Question").getByRole("status").textContent());
    await expect(app.region("Question").getByRole("heading", { name: "Why" })).toBeVisible();
    if (card === 0) await app.checkScreen();
    await app.press("Next");
  }
  expect(verdicts).toContain("Take is right.");
  await page.reload();
  const missed = verdicts.filter((verdict) => /error|blunder/.test(verdict)).length;
  await expect(app.region("Drill")).toContainText(`${cards} cards, ${missed} due, and ${cards} answers`);
});

test("a card for a beaver that should have been a pass offers both", async ({ app, page }) => {
  const lines = [
    " 0 point match",
    " Game 1",
    " Ann Lee : 0                    Bo : 0",
    "  1) 52: 24/22 13/8             55: 8/3 8/3 6/1* 6/1",
    "  2) 66:                         Doubles => 2",
    "  3)  Beavers => 4               Takes",
  ];
  await app.addFiles({ "beaver.mat": lines.join("\n") });
  await expect(app.region("Decision")).toBeVisible();
  await app.tab("Coach");
  await app.choose("Player", "Ann Lee");
  await app.press("Make cards");
  await expect(page.getByText(/\d+ new card/)).toBeVisible();
  await app.press("Start the drill");
  await expect(page.getByRole("button", { name: /^(Take|Pass|Beaver)$/ })).toHaveText(["Pass", "Beaver"]);
});

test("merging a player's names keeps him the pupil, with each card once", async ({ app, page }) => {
  await app.addFiles({
    "first.mat": SHORT,
    "second.mat": SHORT.replaceAll("Ann Lee", "Annie  "),
    "third.mat": SHORT.replaceAll("Ann Lee", "Cy     "),
  });
  await app.tab("Coach");
  for (const name of ["Ann Lee", "Annie"]) {
    await app.choose("Player", name);
    await expect(app.region("Drill")).toContainText("Each card is");
    await app.press("Make cards");
    await expect(app.button("Make more cards")).toBeEnabled();
  }
  const cards = parseInt(await page.getByText(/\d+ new cards/).textContent());
  await app.tab("Library");
  await app.choose("Player", "Ann Lee (1)");
  await app.choose("Also plays as", "Annie");
  await expect(app.button("Separate Annie")).toBeVisible();
  await app.tab("Coach");
  await expect(page.getByRole("combobox", { name: "Player", exact: true }).locator(":checked")).toHaveText(
    "Ann Lee",
  );
  await expect(app.region("Drill")).toContainText(`${cards} cards, ${cards} due`);
});
