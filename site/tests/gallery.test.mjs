import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { IS_FIREFOX } from "../../bindings/web/tests/launch.mjs";
import { readFrames } from "../tools/thumbnails.mjs";
import { downloaded, drop, SITE, visitor } from "./browser.mjs";

const playing = (page, name) =>
  page.getByRole("heading", { level: 2, name, exact: true }).waitFor();
const picture = (page) => page.locator("canvas").screenshot();

async function open(t, address, options) {
  const page = await (await visitor(t, { reducedMotion: "reduce", ...options })).newPage();
  await page.goto(address);
  return page;
}

test("an effect is found by keyboard, tuned, and taken away", async (t) => {
  const page = await open(t, "");
  await playing(page, "Firework");
  await page.getByRole("searchbox").fill("game thrusters");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await playing(page, "Thruster");
  assert.equal(page.url(), `${SITE}#thruster`);
  assert.equal(await page.locator("nav a:visible").count(), 1);

  const before = await picture(page);
  assert.ok(before.equals(await picture(page)), "with reduced motion it stands still");
  await page.getByRole("slider").first().press("Home");
  const tuned = await picture(page);
  assert.ok(!tuned.equals(before));
  await page.getByRole("button", { name: "Light background" }).click();
  assert.ok(!tuned.equals(await picture(page)));

  await page.getByRole("combobox").selectOption("Phaser");
  await page.getByText('this.load.arcspark("thruster", "thruster.ron")').waitFor();
  const save = () => page.getByRole("link", { name: "Download" }).click();
  assert.ok((await downloaded(page, save)).bytes.equals(readFileSync("../presets/thruster.ron")));
  await page.evaluate(() => history.back());
  await playing(page, "Firework");
});

test("a mistyped link or a broken file leaves the effect and its address alone", async (t) => {
  const page = await open(t, "#fountain", {
    viewport: { width: 380, height: 700 },
    hasTouch: true,
  });
  await playing(page, "Fountain");
  const refused = async (pattern) => {
    assert.match(await page.getByRole("alert").innerText(), pattern);
    await playing(page, "Fountain");
    assert.equal(page.url(), `${SITE}#fountain`);
    // Firefox's driver has no touch.
    await page.getByRole("button", { name: "Close" })[IS_FIREFOX ? "click" : "tap"]();
    assert.ok(await page.getByRole("alert").isHidden());
  };
  await page.goto("#fontain");
  await refused(/^Did you mean #fountain\?\s+fontain\.ron/);
  await drop(page, { "<b>.ron": "(version: 1,\nloping: true)" });
  await refused(/^Did you mean `looping`\?\s+<b>\.ron: 2:1/);
  const sampler = readFileSync("../bindings/fixtures/sampler.ron");
  await drop(page, { "sampler.ron": sampler });
  await refused(/^Open it together with its images.*\s+sampler\.ron: it needs tile\.png/);
  const tile = readFileSync("../bindings/fixtures/tile.png");
  await drop(page, { "tile.png": tile, "sampler.ron": sampler });
  await playing(page, "Sampler");
});

test("a load shows that it is under way, and can be tried again", async (t) => {
  const page = await (await visitor(t)).newPage();
  const held = new Promise((hold) => page.route("**/*.wasm", hold, { times: 1 }));
  await page.goto("#rain");
  await page.getByRole("status").getByText("Loading rain.ron").waitFor();
  await (await held).abort();
  await page.getByRole("button", { name: "Try again" }).click();
  await playing(page, "Rain");
  assert.ok(!(await picture(page)).equals(await picture(page)), "it moves");
});

test("an effect that is chosen while a mistyped link falls back is played", async (t) => {
  const page = await (await visitor(t, { reducedMotion: "reduce" })).newPage();
  const held = new Promise((hold) => page.route("**/*.wasm", hold, { times: 1 }));
  await page.goto("#fontain");
  const runtime = await held;
  await page.locator('nav a[href="#rain"]').click();
  await runtime.continue();
  await playing(page, "Rain");
  assert.ok(await page.getByRole("alert").isHidden());
});

test("a search knows tags and plurals", async (t) => {
  const page = await open(t, "");
  const wanted = {
    explosions: "explosion",
    lasers: "laser",
    ice: "frost-nova",
    bullet: "boss-pattern",
    spell: "heal",
  };
  for (const [search, id] of Object.entries(wanted)) {
    await page.getByRole("searchbox").fill(search);
    assert.ok(await page.locator(`nav a[href="#${id}"]`).isVisible(), search);
    assert.ok(await page.locator('nav a[href="#fountain"]').isHidden(), search);
  }
});

test("Back leads through the visitor's own preset", async (t) => {
  const page = await open(t, "#fountain");
  await playing(page, "Fountain");
  await drop(page, { "own.ron": '(version: 1, name: "Own", emitters: [])' });
  await playing(page, "Own");
  await page.locator('nav a[href="#rain"]').click();
  await playing(page, "Rain");
  for (const name of ["Firework", "Fountain"]) {
    await page.evaluate(() => history.back());
    await playing(page, name);
  }
});

test("a drag moves the target, and Play takes the place of Pause", async (t) => {
  const page = await open(t, "#laser");
  await page.getByText("Drag on it to move the target").waitFor();
  const [before, { x, y }] = [await picture(page), await page.locator("canvas").boundingBox()];
  await page.mouse.move(x + 200, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 260, y + 40, { steps: 3 });
  await page.mouse.up();
  await page.locator("#aim").evaluate((aim) => aim.remove());
  assert.ok(!before.equals(await picture(page)));
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
});

test("on a phone, a pick keeps its place in the list, and the stage is in sight", async (t) => {
  const page = await open(t, "", { viewport: { width: 380, height: 700 } });
  await playing(page, "Firework");
  const card = page.locator('nav a[href="#snow"]');
  await card.evaluate((card) => card.scrollIntoView({ block: "end" }));
  await card.hover();
  const before = (await card.boundingBox()).y;
  await card.click();
  await playing(page, "Snowfall");
  assert.ok(Math.abs((await card.boundingBox()).y - before) < 8);
  assert.ok(Math.abs((await page.locator("canvas").boundingBox()).y) < 8);
});

test("a script that does not load is reported", async (t) => {
  for (const [address, script] of [
    ["", "arcspark/load.js"],
    ["editor/", "main.js"],
  ]) {
    const page = await (await visitor(t)).newPage();
    await page.route(`**/${script}`, (route) => route.abort());
    await page.goto(address);
    await page.getByText("did not load. Check your connection").waitFor();
  }
});

test("no thumbnail has a blank frame", async () => {
  for (const name of readdirSync("dist/thumbnails").filter((name) => !name.includes("-still"))) {
    const shown = (await readFrames(`dist/thumbnails/${name}`)).map((frame) => frame.shown);
    assert.ok(Math.min(...shown) > 0.1 * Math.max(...shown), name);
  }
});

test("each page of the manual shows its title, and its tables fit a phone", async (t) => {
  const page = await (await visitor(t, { viewport: { width: 380, height: 700 } })).newPage();
  for (const name of readdirSync("dist/manual").filter((name) => name.endsWith(".html"))) {
    await page.goto(`manual/${name}`);
    const faults = await page.evaluate(() => {
      const title = document.querySelector("h1");
      const { x, y } = title.getBoundingClientRect();
      const isCovered = !title.contains(document.elementFromPoint(x + 5, y + 10));
      const wide = [document.documentElement, ...document.querySelectorAll("table")];
      return [isCovered, wide.filter((it) => it.scrollWidth > it.clientWidth + 1).length];
    });
    assert.deepEqual(faults, [false, 0], name);
  }
});

test("every link of the manual leads to a page, and to a heading on it", () => {
  for (const name of readdirSync("dist/manual").filter((name) => name.endsWith(".html"))) {
    const html = readFileSync(`dist/manual/${name}`, "utf8");
    for (const [, link] of html.matchAll(/<(?:a|img) (?:href|src)="(?!https:)([^"]*)"/g)) {
      const { pathname, hash } = new URL(link, `file:///dist/manual/${name}`);
      const file = `.${pathname}`;
      assert.ok(existsSync(file), `${name}: ${link}`);
      if (!hash || statSync(file).isDirectory()) continue;
      const id = `id="${decodeURIComponent(hash.slice(1))}"`;
      assert.ok(readFileSync(file, "utf8").includes(id), `${name}: ${link}`);
    }
  }
});
