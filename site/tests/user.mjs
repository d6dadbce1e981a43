// Drives the editor's canvas, which is 1280×720.

import { downloaded } from "./browser.mjs";

export class User {
  static async open(context, hash = "") {
    const page = await context.newPage();
    await page.goto(`editor/${hash}`);
    const user = new User(page);
    await user.started();
    return user;
  }

  constructor(page) {
    this.page = page;
  }

  async started() {
    await this.page.locator("#loading").waitFor({ state: "hidden" });
    await this.titled(/ – Arcspark$/);
  }

  async frames(count = 4) {
    await this.page.evaluate(async (count) => {
      while (count--) await new Promise(requestAnimationFrame);
    }, count);
  }

  async titled(pattern) {
    await this.page.waitForFunction((pattern) => pattern.test(document.title), pattern);
    await this.frames();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.frames();
    }
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.frames(2);
    await this.page.mouse.click(x, y);
    await this.frames();
  }

  /** Replaces what a text box has selected, and presses Enter. */
  async enter(text) {
    await this.page.keyboard.type(text);
    await this.frames();
    await this.press("Enter");
  }

  download(act) {
    return downloaded(this.page, act);
  }

  saveAs(name) {
    return this.download(() => this.press("Control+Shift+S").then(() => this.enter(name)));
  }
}
