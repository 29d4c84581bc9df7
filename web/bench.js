// Measures the built app in headless Chromium. It needs `cargo build --release` and `npm run build`.
// Name `download`, `speed` or `library` to run only that part.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";
import { preview } from "vite";
import which from "which";

const ROUNDS = 5;

/** @type {(path: string) => Buffer} */
const read = (path) => readFileSync(join(import.meta.dirname, path));
/** @type {(values: number[]) => number} */
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

const server = await preview({ preview: { port: 4181 } });
const url = server.resolvedUrls?.local[0] ?? "";
const browser = await chromium.launch({
  executablePath: which.sync("chromium", { nothrow: true }) ?? undefined,
});
const newPage = () => browser.newPage({ serviceWorkers: "block" });

/** All that is asked for while the tables are held back, which shows that the answer does not need them. */
async function download() {
  const [page, files] = [await newPage(), new Set()];
  await page.route(/bear-off/, () => {});
  page.on("response", (response) => files.add(new URL(response.url()).pathname.slice(1) || "index.html"));
  await page.goto(url);
  await page.getByRole("heading", { name: "beats" }).waitFor();
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(read(`dist/${file}`)).length, 0);
  console.log(`Before the first answer: ${(bytes / 1e6).toFixed(2)} MB in ${files.size} files, gzipped`);
  await page.close();
}

/** @type {(module: string) => Promise<void>} */
async function speed(module) {
  const rows = gunzipSync(read("../data/plays-cubeful.jsonl.gz")).toString().trim().split("\n");
  const ids = rows.filter((_, row) => row % 5 === 0).map((row) => JSON.parse(row).xgid);
  const page = await newPage();
  await page.route(`${url}engine/*`, (route) =>
    route.fulfill({
      path: join(import.meta.dirname, "engine/dist", route.request().url().split("/").at(-1) ?? ""),
    }),
  );
  await page.goto(`${url}icon.svg`);
  const core = await page.evaluateHandle(
    async ([folder, module]) => {
      const { default: init, Core } = await import(`${folder}core.js`);
      await init({ module_or_path: `${folder}${module}` });
      const core = new Core(new Uint8Array(await (await fetch(`${folder}model.safetensors`)).arrayBuffer()));
      core.tables();
      return core;
    },
    [`${url}engine/`, module],
  );

  /** @type {[number[], number[], Set<number>]} */
  const [ratios, rates, differing] = [[], [], new Set()];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    const words = "eval - --top 1 --threads 1 --kernel avx2 --json".split(" ");
    const native = execFileSync(join(import.meta.dirname, "../target/release/barpoint"), words, {
      input: ids.join("\n"),
    });
    const between = performance.now();
    const answers = await core.evaluate(
      (core, ids) => ids.map((position) => core.request("eval", JSON.stringify({ position, top: 1 }))),
      ids,
    );
    const time = performance.now() - between;
    ratios.push((between - began) / time);
    rates.push((1000 * ids.length) / time);
    /** @type {(json?: string) => string} */
    const choice = (json = "") => JSON.stringify(JSON.parse(json).plays[0]);
    for (const [row, line] of native.toString().trim().split("\n").entries()) {
      if (choice(line) !== choice(answers[row])) differing.add(row);
    }
  }
  const [low, middle, high] = [Math.min(...ratios), median(ratios), Math.max(...ratios)].map(
    (ratio) => `${(100 * ratio).toFixed(0)}%`,
  );
  console.log(
    `${module}: ${median(rates).toFixed(0)} 2-ply decisions a second, ${middle} of native AVX2 (${low} to ${high}); ${differing.size} of ${ids.length} differ in play or equity`,
  );
  await page.close();
}

/** Copies of the analysed sample match among 50 players. @type {(size: number) => Promise<void>} */
async function library(size) {
  const page = await newPage();
  await page.goto(url);
  await page.getByRole("button", { name: "Open a sample match" }).click();
  await page.getByRole("region", { name: "Summary" }).waitFor();
  const bytes = await page.evaluate(async (size) => {
    /** @type {(request: IDBRequest) => Promise<any>} */
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await done(indexedDB.open("barpoint"));
    let bytes = 0;
    for (const table of ["matches", "files", "reports"]) {
      const store = db.transaction(table, "readwrite").objectStore(table);
      const [row] = await done(store.getAll());
      for (let copy = 1; copy < size; copy++) {
        const details = table === "matches" && {
          names: ["Me", `Player ${copy % 50}x`],
          date: `${2000 + (copy % 25)}-01-01`,
        };
        store.put({ ...row, ...details, id: String(copy).padStart(32, "0") });
      }
      await done(store.count());
      bytes += row.bytes?.length ?? 0;
    }
    return bytes;
  }, size);

  /** @type {(action: () => Promise<unknown>, count: number) => Promise<number>} */
  async function timed(action, count) {
    const began = performance.now();
    await action();
    await page.waitForFunction(
      (text) => document.querySelector("main [role=status]")?.textContent === text,
      `${count.toLocaleString("en")} matches`,
    );
    return performance.now() - began;
  }
  /** @type {Record<string, number[]>} */
  const times = {};
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(`${url}#/match`);
    const found = {
      opens: await timed(() => page.goto(`${url}#/library`), size),
      "with a reload": await timed(() => page.reload(), size),
      "is searched": await timed(() => page.getByLabel("Search").fill("player 17x"), size / 50),
      "shows a player": await timed(
        () =>
          page
            .getByLabel("Search")
            .fill("")
            .then(() => page.getByRole("combobox", { name: "Player" }).selectOption({ index: 1 })),
        size - 1,
      ),
    };
    for (const [what, time] of Object.entries(found)) (times[what] ??= []).push(time);
  }
  const figures = Object.entries(times).map(([what, all]) => `${what} in ${median(all).toFixed(0)} ms`);
  console.log(`A library of ${size} matches of ${(bytes / 1000).toFixed(0)} kB ${figures.join(", ")}`);
  await page.close();
}

const parts = {
  download: [download],
  speed: [() => speed("core_relaxed.wasm"), () => speed("core_bg.wasm")],
  library: [() => library(1000), () => library(4000)],
};
for (const [name, measures] of Object.entries(parts)) {
  if (process.argv.length === 2 || process.argv.includes(name))
    for (const measure of measures) await measure();
}
await browser.close();
await server.close();
