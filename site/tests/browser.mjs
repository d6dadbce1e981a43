// A browser, and the built site in a folder below the top of a server.

import assert from "node:assert/strict";
import { createServer } from "node:http";
import { after } from "node:test";
import sirv from "sirv";
import { IS_FIREFOX, launch } from "../../bindings/web/tests/launch.mjs";

const files = sirv("dist", { dev: true });
const server = createServer((request, response) => {
  request.url = request.url.replace(/^\/arcspark\//, "/");
  files(request, response);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
const browser = await launch();
after(async () => {
  await browser.close();
  server.close();
});

export const SITE = `http://127.0.0.1:${server.address().port}/arcspark/`;

/** A browser profile for one test, which fails if any of its pages throws. */
export async function visitor(t, options = {}) {
  const viewport = { width: 1280, height: 720 };
  const context = await browser.newContext({ baseURL: SITE, viewport, ...options });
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
