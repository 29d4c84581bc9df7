import { hash } from "node:crypto";

import { expect, SAMPLE, SHORT, test } from "./app";

test.use({ mayFail: true });

test("a damaged link gets a message and a board", async ({ app, page }) => {
  for (const [path, message] of [
    ["/position/XGID=-b----E-C---eE--", "This link is damaged"],
    ["/position/%E0%A4%A", "This link is damaged"],
    ["/play/XGID=-b", "This link is damaged"],
    ["/match/0123", "does not have it"],
    ["/constructor", "This link is damaged"],
  ]) {
    await app.open(path);
    await expect(page.getByRole("main")).toContainText(message);
  }
  await app.tab("Play");
  await expect(app.board).toBeVisible();
});

test("a crashed worker is reported and replaced", async ({ app, page }) => {
  await app.open();
  await expect(page.getByRole("heading", { name: "beats" })).toBeVisible();
  for (const worker of page.workers()) {
    await worker.evaluate(() => {
      JSON.stringify = () => {
        throw new WebAssembly.RuntimeError("unreachable");
      };
    });
  }
  await page.getByLabel("Dice").fill("31");
  await expect(page.getByRole("alert")).toContainText("The engine crashed");
  await expect(async () => {
    await app
      .button("Try again")
      .click({ timeout: 100 })
      .catch(() => {});
    await expect(app.button(/^8\/5 6\/5/)).toBeVisible({ timeout: 2000 });
  }).toPass();
});

test("a full store is reported, and costs neither the library nor the game", async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL).origin, quotaSize: 1e6 });
  await app.addFiles({ "short.mat": SHORT });
  await expect(app.region("Summary")).toBeVisible();
  // The browser would compress a duller comment.
  const comment = Array.from({ length: 30_000 }, (_, line) => `; ${hash("sha512", String(line))}\n`).join("");
  await app.addFiles({ "long.mat": comment + SAMPLE });
  await expect(page.getByRole("alert")).toContainText("long.mat: The browser's storage is full");

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await app.tab("Play");
  await page.getByLabel("Dice seed").fill("3");
  await app.press("Start");
  await expect(page.getByText("You rolled 21.")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveText([/long\.mat/, /^The browser's storage is full/]);
  await app.tap(13, 11);
  await app.tap(24, 23);
  await app.press("Done");
  await expect(app.button("Roll")).toBeVisible();
  await app.press("New game");
  expect((await app.download("Start")).toString()).toContain("21: 13/11 24/23");
  await expect(page.getByRole("list", { name: "Moves" })).not.toContainText("24/23 13/11");
  await app.tab("Library");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveText([/^Ann.*PR/]);
});

test("an analysis is stopped, and goes on after a reload", async ({ app, page }) => {
  await app.addFiles({ "sample.mat": SAMPLE });
  await expect(page.getByRole("progressbar", { name: "Analysing" })).toBeVisible();
  await app.press("Stop");
  await expect(app.button("Go on analysing")).toBeVisible();
  await page.reload();
  await expect(app.region("Summary")).toBeVisible();
});

test("without relaxed SIMD, as in Safari, the other module gives the same answer", async ({ app, page }) => {
  await app.open();
  const plays = page.getByRole("list", { name: "Plays" });
  const expected = await plays.textContent();
  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await Promise.all([page.waitForRequest(/core_bg.*wasm/), page.reload()]);
  await expect(plays).toHaveText(expected);
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit it can be installed, and works offline", async ({ app, page, context }) => {
    await app.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
    await context.setOffline(true);
    await page.reload();
    await app.press("Open a sample match");
    await expect(app.region("Summary")).toBeVisible();
  });
});
