import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect, ROOT, test } from "./app";

test("the packed npm package runs its example under Node", () => {
  const project = mkdtempSync(join(tmpdir(), "barpoint-"));
  const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
  mkdirSync(join(project, "node_modules"));
  const packed = run("npm", "pack", "--silent", "--ignore-scripts", join(ROOT, "web/engine")).trim();
  run("npm", "install", "--prefer-offline", "--no-audit", `./${packed}`);
  cpSync(join(project, "node_modules/barpoint/example.js"), join(project, "example.mjs"));
  const [, beginner, barpoint] = /^8\/5 6\/5 0\.2\d+\nBeginner: PR (.*)\nBarpoint: PR (.*)\n$/.exec(
    run("node", "example.mjs"),
  );
  rmSync(project, { recursive: true });
  expect(Number(beginner)).toBeGreaterThan(5);
  expect(Number(barpoint)).toBeLessThan(1);
});
