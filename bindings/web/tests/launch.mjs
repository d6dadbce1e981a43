// The browser of the tests: Chromium, or with BROWSER=firefox the system's Firefox. That one has WebGL
// only on a display.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
// Later versions send commands that Firefox 153 lacks.
import { firefox } from "playwright-for-firefox";

export const IS_FIREFOX = process.env.BROWSER === "firefox";

const found = (name) => `${execFileSync("which", [name])}`.trim();

export function launch(downloadsPath) {
  if (IS_FIREFOX) {
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? found("firefox-esr"),
      headless: false,
      downloadsPath,
      firefoxUserPrefs: { "webgl.force-enabled": true, "dom.events.testing.asyncClipboard": true },
    });
  }
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? found("chromium"),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });
}
