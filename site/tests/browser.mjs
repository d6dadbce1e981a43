// A browser, and the built site in a folder below the top of a server.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import sirv from "sirv";
import { IS_FIREFOX, launch } from "../../bindings/web/tests/launch.mjs";

const files = sirv("dist", { dev: true });
const server = createServer((request, response) => {
  request.url = request.url.replace(/^\/arcspark\//, "/");
  files(request, response);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const downloads = mkdtempSync(join(tmpdir(), "arcspark-"));
const browser = await launch(downloads);
after(async () => {
  await browser.close();
  server.close();
  rmSync(downloads, { recursive: true, force: true });
});

export const SITE = `http://127.0.0.1:${server.address().port}/arcspark/`;

/** A browser profile for one test, which fails if any of its pages throws. */
export async function visitor(t, options = {}) {
  const viewport = { width: 1280, height: 720 };
  const context = await browser.newContext({
    baseURL: SITE,
    viewport,
    ...options,
    ...(IS_FIREFOX && { permissions: undefined }),
  });
  if (IS_FIREFOX && options.reducedMotion) {
    // Its driver cannot set this preference for one profile.
    await context.addInitScript(() => {
      const ask = matchMedia;
      window.matchMedia = (query) => ask(query.includes("reduced-motion") ? "all" : query);
    });
  }
  context.setDefaultTimeout(90_000);
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return context;
}

/** The name and the bytes of the download that `act` starts. */
export async function downloaded(page, act) {
  if (!IS_FIREFOX) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }
  // Its driver does not report a download, so its folder is watched.
  await act();
  for (let tries = 0; tries < 450; tries++) {
    await page.waitForTimeout(200);
    const [name, partial] = readdirSync(downloads);
    const bytes =
      name && !partial && !name.endsWith(".part") && readFileSync(join(downloads, name));
    if (!bytes?.length) continue;
    rmSync(join(downloads, name));
    return { name, bytes };
  }
  assert.fail("nothing was downloaded");
}

/** Drops files on the page, from an object of names and contents. */
export function drop(page, files) {
  const entries = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
  return page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) {
      dataTransfer.items.add(
        Object.assign(new File([new Uint8Array(bytes)], name.split("/").at(-1)), { path: name }),
      );
    }
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    document.querySelector("canvas").dispatchEvent(event);
  }, entries);
}
