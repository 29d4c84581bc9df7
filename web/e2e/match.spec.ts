import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Engine } from "barpoint";

import { expect, ROOT, SAMPLE, SHORT, test } from "./app";

test("the sample match is analysed, stepped through, looked into and exported", async ({ app, page }) => {
  await app.open();
  await app.press("Open a sample match");
  await expect(page.getByRole("progressbar", { name: "Analysing" })).toBeVisible();
  // All cores together give what one engine does.
  const engine = await Engine.load();
  const [report] = engine.request("analyze", { text: SAMPLE }).matches;
  await expect(app.region("Match")).toContainText(
    `PR ${report.players.map(({ pr }) => pr.toFixed(1)).join(" v ")}`,
  );

  const verdict = app.region("Decision").getByRole("status");
  await page.keyboard.press("ArrowRight");
  await expect(verdict).toContainText(
    report.games[0].decisions.filter(({ kind }) => kind === "play")[1].played,
  );
  await app.choose("Jump to errors of", "Advanced");
  const errors = report.errors
    .filter(({ player }) => player === 0)
    .sort((a, b) => a.game - b.game || a.roll - b.roll);
  for (const { played, loss, reasons } of errors) {
    await app.press("Next error");
    await expect(verdict).toContainText(`${played} is an error, and loses ${loss.toFixed(3)}`);
    await expect(app.region("Decision")).toContainText(reasons[0].text);
  }
  await expect(app.button("Next error")).toBeDisabled();
  await expect(
    page
      .getByRole("list", { name: "Moves" })
      .locator("[aria-current=true]")
      .getByRole("img", { name: "error" }),
  ).toBeVisible();
  await app.checkScreen();

  await app.choose("Look at this decision at", "3-ply");
  const [deeper] = engine.request("eval", { position: errors.at(-1).xgid, ply: 3 }).plays;
  await expect(app.region("Decision").getByRole("listitem").first()).toContainText(
    Math.abs(deeper.equity).toFixed(3),
  );
  await page.getByRole("link", { name: "Open as a position" }).click();
  await expect(page.getByLabel("paste any ID")).toHaveValue(errors.at(-1).xgid);
  await page.goBack();
  await page.reload();
  await expect(verdict).toContainText(errors.at(-1).played);

  await page.getByRole("slider").click({ position: { x: 1, y: 20 } });
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", /^Game 1, roll 1:/);

  expect((await app.download("Match (.mat)")).toString()).toBe(
    engine.request("convert", { text: SAMPLE }).matches[0],
  );
  expect((await app.download("Report (.html)")).toString()).toBe(engine.page(report, "sample.mat"));

  // On a phone too, the report keeps each figure on one line.
  await page.goto("about:blank");
  await page.setContent(engine.page(report, "sample.mat"));
  const lines = await page.locator("article td:not(:empty)").evaluateAll((cells) =>
    cells.map((cell) => {
      const range = document.createRange();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  expect(new Set(lines)).toEqual(new Set([1]));
});

test("matches come pasted, dropped or by the folder, and a bad file costs the others nothing", async ({
  app,
  page,
}, { outputDir }) => {
  await app.open("/match");
  await app.checkScreen();
  await app.paste(SHORT);
  await expect(page.getByRole("heading", { name: "Ann Lee v Bo" })).toBeVisible();

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "again.mat"));
    return transfer;
  }, SHORT);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(page.getByText("0 added, and 1 already in the library.")).toBeVisible();

  const folder = join(outputDir, "club");
  mkdirSync(join(folder, "older"), { recursive: true });
  // It holds one session twice.
  copyFileSync(join(ROOT, "data/faults/two-sessions.sgf"), join(folder, "older/two.sgf"));
  copyFileSync(join(ROOT, "data/faults/windows-1252.mat"), join(folder, "windows.mat"));
  writeFileSync(join(folder, "broken.xg"), "RGMH and then nothing");
  writeFileSync(join(folder, "photo.jpg"), "not looked at");
  await page.getByRole("link", { name: "Open another" }).click();
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await expect(page.getByRole("alert")).toContainText(/^1 file could not be added.broken\.xg: ./);
  await expect(page.getByText("3 matches", { exact: true })).toBeVisible();
  await expect(page.getByText("not analysed yet")).toHaveCount(0);
});
