// The installed package under Vite's development servers, and the files that artists give it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { openBrowser } from "./browser.mjs";

const { site, visit, close } = await openBrowser();
after(close);
symlinkSync(resolve("dist"), join(site, "dist"));

const showing = (fields) =>
  `(version: 1, emitters: [(emission: (bursts: [(count: 1)]), ${fields})])`;

for (const vite of ["vite6", "vite7"]) {
  test(`it starts under ${vite} with no setting, and names a missing file`, async (t) => {
    const root = join(site, vite);
    // A copy, as npm makes it. Vite leaves a linked package where it is.
    for (const name of ["dist", "package.json"]) {
      cpSync(name, join(root, "node_modules/arcspark", name), { recursive: true });
    }
    cpSync("../../presets/fountain.ron", join(root, "public/fountain.ron"));
    writeFileSync(
      join(root, "public/no-image.ron"),
      showing('sprite: (image: File("absent.png"))'),
    );
    writeFileSync(join(root, "package.json"), "{}");
    const script = 'import { load } from "arcspark"; window.load = load;';
    writeFileSync(
      join(root, "index.html"),
      `<!doctype html><script type="module">${script}</script>`,
    );
    const { createServer } = await import(vite);
    const server = await createServer({
      root,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    await server.listen();
    t.after(() => server.close());
    const page = await visit(t, "blank.html");
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => window.load);
    const outcome = (file) =>
      page.evaluate(
        (file) =>
          load(file).then(
            (effect) => effect.name,
            (error) => error.message,
          ),
        file,
      );
    assert.equal(await outcome("fountain.ron"), "Fountain");
    assert.match(await outcome("absent.ron"), /absent\.ron: there is no such file/);
    assert.match(await outcome("no-image.ron"), /absent\.png: there is no such file/);
  });
}

test("the browser decodes the pictures that the runtime cannot", async (t) => {
  const page = await visit(t, "blank.html", ["dist/script/arcspark.js"]);
  const firstPixel = (file) =>
    page.evaluate(async (file) => {
      const { width, height, rgba } = (await Arcspark.load(file)).play().batches()[0].texture;
      return [width, height, ...rgba.slice(0, 4)];
    }, file);
  for (const name of ["photo.jpg", "photo.webp", "interlaced.png"]) {
    const options = ["-size", "6x4", "xc:#c86432", "-interlace", "line", "-quality", "100"];
    execFileSync("convert", [...options, join(site, name)]);
    writeFileSync(join(site, `${name}.ron`), showing(`sprite: (image: File("${name}"))`));
    const found = await firstPixel(`${name}.ron`);
    assert.ok(
      [6, 4, 200, 100, 50, 255].every((it, n) => Math.abs(it - found[n]) <= (n < 2 ? 0 : 2)),
      `${name}: ${found}`,
    );
  }
  writeFileSync(join(site, "photo.jpg"), "not a picture");
  await assert.rejects(firstPixel("photo.jpg.ron"), /cannot read photo\.jpg/);
});

test("text comes from a font file", async (t) => {
  const font = execFileSync("fc-match", ["--format=%{file}", "sans:fontformat=TrueType"]);
  cpSync(`${font}`, join(site, "font.ttf"));
  writeFileSync(join(site, "text.ron"), showing('text: (strings: ["é&"], font: File("font.ttf"))'));
  const page = await visit(t, "blank.html", ["dist/script/arcspark.js"]);
  const bytes = await page.evaluate(
    async () => (await Arcspark.load("text.ron")).play().batches()[0].mesh.length,
  );
  assert.equal(bytes, 2 * 6 * 20);
});
