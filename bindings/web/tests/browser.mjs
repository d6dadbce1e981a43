// A browser, and a folder that it is served. $ARCSPARK names the command to compare with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import sirv from "sirv";
import { launch } from "./launch.mjs";

const COMPARE = fileURLToPath(new URL("../../compare-pictures", import.meta.url));

export async function openBrowser() {
  const site = mkdtempSync(join(tmpdir(), "arcspark-"));
  writeFileSync(join(site, "blank.html"), "<!doctype html><link rel=icon href=data:,>");
  const files = sirv(site, { dev: true });
  const server = createServer((request, response) => {
    // Isolation gives the page a finer clock.
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const browser = await launch();

  async function open(path, scripts = [], errors = []) {
    const page = await browser.newPage();
    page.on("pageerror", (error) => errors.push(error.stack));
    await page.goto(`http://127.0.0.1:${server.address().port}/${path}`);
    for (const url of scripts) await page.addScriptTag({ url });
    return page;
  }

  return {
    site,
    open,
    /** A page for one test, which fails if the page throws. */
    async visit(t, path, scripts) {
      const errors = [];
      const page = await open(path, scripts, errors);
      t.after(async () => {
        await page.close();
        assert.deepEqual(errors, []);
      });
      return page;
    },
    /** Holds a PNG in base 64 against `arcspark render`: 0.5 levels on average, 0.5% of pixels far out. */
    resembles(t, file, time, png) {
      const saved = join(site, "picture.png");
      writeFileSync(saved, png, "base64");
      const result = spawnSync(COMPARE, [join(site, file), time, saved, 0.5, 0.5]);
      t.diagnostic(`${result.stdout}${result.stderr}`.trim());
      return result.status === 0;
    },
    async close() {
      await browser.close();
      server.close();
      rmSync(site, { recursive: true });
    },
  };
}
