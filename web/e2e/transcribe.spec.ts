import { type App, expect, test } from "./app";

async function nameThePlayers(app: App) {
  await app.open("/transcribe");
  await app.page.getByLabel("Far player").fill("Ann");
  await app.page.getByLabel("Near player").fill("Bo");
}

test("a match is typed, corrected, carried over a gap and an illegal play, and analysed", async ({
  app,
  page,
}) => {
  await nameThePlayers(app);
  await app.checkScreen();
  await app.press("Start");
  const [field, moves] = [
    app.region("Entry").getByRole("combobox"),
    page.getByRole("list", { name: "Moves" }).getByRole("button"),
  ];

  // The likeliest play, one picked by its points, and one that is typed out.
  await field.pressSequentially("31\n52 22 8\n64 24/14\nd\nt\n");
  await expect(moves).toHaveText([
    /Ann: 318\/5 6\/5/,
    /Bo: 5224\/22 13\/8/,
    /Ann: 6424\/14/,
    /Bo: double/,
    /Ann: take/,
  ]);
  await app.press("2");
  await app.press("1");
  await app.tap(22, 21);
  await app.tap(6, 4);
  await field.fill("61 13/8 13/10");
  await expect(page.getByRole("option", { name: "illegal play" })).toBeVisible();
  await app.checkScreen();
  await field.press("Enter");
  await expect(moves.last()).toContainText("illegal");

  // Bo's later play needs the checker that this correction leaves behind.
  await moves.nth(1).click();
  await field.fill("52 13/8 6/4");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("not enough checkers on 22");
  await expect(app.button("Save and analyse")).toBeDisabled();
  await page.reload();
  await app.press("Fix it");
  await field.fill("21 24/23 6/4");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(moves).toHaveCount(7);

  await app.press("Skip a gap");
  await app.button(/^Point 24/).press("Delete");
  await app.press("Done");
  await field.pressSequentially("43\n");
  await app.press("End the game");
  await app.press("Enter the result");
  await expect(field).toHaveAccessibleName(/^Game 2/);
  await app.press("Save and analyse");
  await expect(app.region("Match")).toContainText("7-point match, 0–2");
  await expect(app.region("Summary")).toContainText("illegal play by Ann");
  await expect(moves.filter({ hasNotText: "no double" })).toHaveCount(7);

  // Saving it again leaves one copy, even once an earlier backup is restored.
  await app.tab("Library");
  const backup = await app.download("Back up");
  await app.tab("Transcribe");
  await field.pressSequentially("13\nd\np\n");
  await app.press("Save and analyse");
  await expect(app.region("Match")).toContainText("7-point match, 1–2");
  await app.tab("Library");
  await app.pick("Restore", { "library.zip": backup });
  await expect(page.getByText("Restored 0 matches")).toBeVisible();
  await expect(page.getByText("1 match", { exact: true })).toBeVisible();
});

test("a correction that reopens an earlier game sends the next entries there", async ({ app, page }) => {
  await nameThePlayers(app);
  await app.press("Start");
  const field = app.region("Entry").getByRole("combobox");
  await field.pressSequentially("31\nd\np\n42\n");
  await app.choose("Game", "1");
  await app.press(/pass$/);
  await field.fill("t");
  await field.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Game 1 now has no result");
  await expect(app.button("Save and analyse")).toBeDisabled();
  await field.pressSequentially("65\nd\np\n");
  await expect(app.button("Save and analyse")).toBeEnabled();
  await expect(field).toHaveAccessibleName("Bo to roll");
});

test("neither a result during a correction nor a late Undo loses an entry", async ({
  app,
  page,
  context,
}) => {
  await nameThePlayers(app);
  await app.press("Start");
  const moves = page.getByRole("list", { name: "Moves" }).getByRole("button");
  await app.region("Entry").getByRole("combobox").pressSequentially("31\n42\n61\n");
  for (const points of ["1", "2"]) {
    await moves.nth(2).click();
    await app.press("End the game");
    await page.getByRole("dialog").getByRole("radio", { name: points, exact: true }).check();
    await app.press("Enter the result");
    await expect(moves).toHaveText([/31/, /42/, new RegExp(`wins ${points}`), /61/]);
  }

  const other = await context.newPage();
  await other.goto(page.url());
  await moves.nth(2).click();
  await app.press("Delete");
  await expect(app.button("Undo")).toBeVisible();
  await expect(other.getByRole("list", { name: "Moves" }).getByRole("button")).toHaveCount(3);
  await other.getByRole("region", { name: "Entry" }).getByRole("combobox").pressSequentially("65\n");
  await expect(moves).toHaveCount(4);
  expect(await app.button("Undo").count()).toBe(0);
});
