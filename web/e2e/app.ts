import { readFileSync } from "node:fs";
import { join } from "node:path";

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const ROOT = join(import.meta.dirname, "../..");
export const SAMPLE = readFileSync(join(ROOT, "web/src/match/sample.mat"), "utf8");
export const SHORT = readFileSync(join(ROOT, "data/short-match.mat"), "utf8");

/** The app as a user meets it. */
export class App {
  constructor(readonly page: Page) {}

  async open(path = "") {
    await this.page.goto(path && `#${path}`);
    await expect(this.page.getByRole("navigation")).toBeVisible();
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  get board() {
    return this.page.getByRole("img", { name: /^Board/ }).first();
  }

  async press(name: string | RegExp) {
    await (this.page.viewportSize().width < 600 ? this.button(name).tap() : this.button(name).click());
  }

  async tab(name: string) {
    await this.page.getByRole("navigation").getByRole("link", { name }).click();
  }

  async choose(label: string, option: string) {
    await this.page.getByRole("combobox", { name: label, exact: true }).selectOption({ label: option });
  }

  async tap(from: number, to: number) {
    await this.press(`Move from point ${from}`);
    await this.press(`Move to point ${to}`);
  }

  /** With a finger on a phone, and with the mouse elsewhere. */
  async drag(from: number, to: number) {
    await this.board.scrollIntoViewIfNeeded();
    const centre = async (point: number) => {
      const { x, y, width, height } = await this.page
        .getByLabel(`Move from point ${point}`, { exact: true })
        .boundingBox();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const [start, end] = [await centre(from), await centre(to)];
    if (this.page.viewportSize().width < 600) {
      const session = await this.page.context().newCDPSession(this.page);
      // By these times the drag is a flick, however slow the machine is.
      let timestamp = Date.now() / 1000;
      const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (timestamp += 0.002) });
      await touch("touchStart", start);
      await touch("touchMove", { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 });
      await touch("touchMove", end);
      await expect(this.button(`Move to point ${to}`)).toBeVisible();
      await touch("touchEnd");
    } else {
      await this.page.mouse.move(start.x, start.y);
      await this.page.mouse.down();
      await this.page.mouse.move(end.x, end.y, { steps: 3 });
      await expect(this.button(`Move to point ${to}`)).toBeVisible();
      await this.page.mouse.up();
    }
  }

  /** Gives the first answer that comes to hand to a question of the drill. */
  async answer() {
    const [done, source] = [
      this.button("Done"),
      this.page.getByRole("button", { name: /^Move from/, disabled: false }).first(),
    ];
    await expect(this.region("Question")).toBeVisible();
    while ((await done.isVisible()) && (await done.isDisabled())) {
      await source.press("Enter");
      await this.page.keyboard.press("Enter");
    }
    await this.press(/^(Done|Double|Take)$/);
    await expect(this.button("Next")).toBeEnabled();
  }

  async pick(button: string, files: Record<string, string | Buffer>) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(button);
    await (
      await chooser
    ).setFiles(
      Object.entries(files).map(([name, contents]) => ({
        name,
        mimeType: "",
        buffer: Buffer.from(contents),
      })),
    );
  }

  async addFiles(files: Record<string, string | Buffer>) {
    await this.open("/match");
    await this.pick("Choose files", files);
  }

  async download(button: string) {
    const download = this.page.waitForEvent("download");
    await this.press(button);
    return readFileSync(await (await download).path());
  }

  async paste(text: string) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    }, text);
  }

  /** The screen as it stands is accessible, and fits the window. */
  async checkScreen() {
    // A screen is blank until it has read the browser's storage.
    await expect(this.page.locator("h1")).toBeAttached();
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual(
      [],
    );
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      this.page.viewportSize().width,
    );
  }
}

/** Every test also holds the app to sending nothing anywhere, and to having no error, unless it provokes one. */
export const test = base.extend<{ app: App; mayFail: boolean }>({
  mayFail: [false, { option: true }],
  app: async ({ page, context, baseURL, mayFail }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const isOwn = [baseURL, "blob:", "data:"].some((start) => request.url().startsWith(start));
      if (!isOwn || request.method() !== "GET") faults.push(`${request.method()} ${request.url()}`);
    });
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => message.type() === "error" && !mayFail && faults.push(message.text()));
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
