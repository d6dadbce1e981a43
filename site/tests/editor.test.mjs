// The editor, by real pointer and key events. $ARCSPARK names the desktop's command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import sharp from "sharp";
import { drop, SITE, visitor } from "./browser.mjs";
import { User } from "./user.mjs";

const RATE = [1150, 173];
/** In the export dialog. It is Stop while the export runs. */
const EXPORT = [950, 582];

const PLAYHEAD = { x: 260, y: 518, width: 70, height: 22 };
const TIMELINE_END = [640, 553];
const STOP_SEEKING = [384, 529];

const scratch = mkdtempSync(join(tmpdir(), "arcspark-"));
after(() => rmSync(scratch, { recursive: true }));
const fixture = (name) => readFileSync(`../bindings/fixtures/${name}`);
const link = (text) => `#effect=${deflateSync(text).toString("base64url")}`;
const effect = (name, emitter = "emission: (rate: 5)") =>
  `(version: 1, name: "${name}", duration: 1, looping: true, emitters: [(${emitter})])`;
const unzip = ({ bytes }) =>
  Object.entries(unzipSync(bytes)).map(([name, data]) => [name, Buffer.from(data)]);

/** What the desktop exports from some files, the first of which is the preset. */
function onDesktop(files, names, format) {
  mkdirSync(join(scratch, "art"), { recursive: true });
  for (const [name, bytes] of files) writeFileSync(join(scratch, name), bytes);
  const command = ["export", files[0][0], "-o", names.at(-1), "--format", format];
  execFileSync(process.env.ARCSPARK, command, { cwd: scratch, stdio: "ignore" });
  return names.map((name) => [name, readFileSync(join(scratch, name))]);
}

function assertSameFiles(found, expected) {
  const names = (files) => files.map((file) => file[0]);
  assert.deepEqual(names(found), names(expected));
  for (const [index, [name, bytes]] of found.entries()) {
    assert.ok(bytes.equals(expected[index][1]), `${name} differs`);
  }
}

async function exportSheet(user, name) {
  await user.press("Control+e");
  await user.click(EXPORT);
  return unzip(await user.download(() => user.enter(name)));
}

async function setRate(user, rate) {
  await user.click(RATE);
  await user.enter(rate);
  await user.titled(/•/);
  await user.page.waitForTimeout(500);
}

/** Returns whether the browser asked first. */
async function reload(user) {
  let asked = false;
  user.page.once("dialog", (dialog) => {
    asked = dialog.type() === "beforeunload";
    void dialog.accept();
  });
  await user.page.reload();
  await user.started();
  return asked;
}

test("a rail is drawn, survives a reload, and is saved and exported as on the desktop", async (t) => {
  const user = await User.open(await visitor(t));
  await user.press("Control+b", "Alt+n", "p");
  for (const x of [300, 450, 700]) await user.click([x, 500 - x / 2]);
  await user.press("Enter");
  await setRate(user, "77");
  assert.ok(await reload(user), "leaving asks first");
  await user.press("Enter");

  const { name, bytes } = await user.saveAs("rail");
  assert.match(`${bytes}`, /anchors: \[(\(at: [^)]*\)\)(, )?){3}\].*rate: 77\.0.*Rail\(/s);
  const [[, rewritten]] = onDesktop([[name, bytes]], ["again.ron"], "bundle");
  assert.equal(`${bytes}`, `${rewritten}`);
  const sheet = await exportSheet(user, "sheet");
  assertSameFiles(sheet, onDesktop([[name, bytes]], ["sheet.png", "sheet.json"], "texturepacker"));
  assert.ok(!(await reload(user)), "saved work needs no question");
});

test("a preset comes with its image, keeps it through a reload, and leaves with it", async (t) => {
  const user = await User.open(await visitor(t), link(effect("Start")));
  const look =
    'sprite: (image: File("art/tile.png"), dissolve: ()), trail: (), rotation: (spin: 90)';
  const own = effect("Own", `emission: (rate: 9), ${look}`).replace("version: 1", "version: 2");
  const files = { "tile.png": fixture("tile.png"), "own.ron": Buffer.from(own) };
  const choosing = user.page.waitForEvent("filechooser");
  await user.press("Control+b", "Control+o");
  const picked = Object.entries(files).map(([name, buffer]) => ({ name, buffer, mimeType: "" }));
  await (await choosing).setFiles(picked);
  await user.titled(/^own\.ron/);
  await user.press("Control+d");
  await user.titled(/•/);
  await user.page.waitForTimeout(500);
  await reload(user);
  await user.press("Enter");
  await user.titled(/^own\.ron •/);

  const saved = unzip(await user.saveAs("mine")).reverse();
  assertSameFiles(saved.slice(1), [["art/tile.png", fixture("tile.png")]]);
  assertSameFiles(
    await exportSheet(user, "own"),
    onDesktop(saved, ["own.png", "own.json"], "texturepacker"),
  );
});

const [RED, GREEN] = ["#ff0000", "#00ff00"];
const tile = (background) =>
  sharp({ create: { width: 8, height: 8, channels: 4, background } })
    .png()
    .toBuffer();
const TILED = effect(
  "Tiled",
  'emission: (rate: 5), size: (start: 200), sprite: (image: File("art/tile.png"))',
);

/** Waits until the stage has this colour near its middle. */
async function shows(user, color) {
  for (let tries = 0; ; tries++) {
    const picture = await user.page.screenshot({ clip: { x: 560, y: 220, width: 1, height: 1 } });
    const seen = `#${(await sharp(picture).removeAlpha().raw().toBuffer()).toString("hex")}`;
    if (seen === color) return;
    assert.ok(tries < 40, `the stage shows ${seen}, and not ${color}`);
    await user.frames();
  }
}

test("each effect keeps its own picture, and the saved archive opens again", async (t) => {
  const user = await User.open(await visitor(t), link(effect("Start")));
  await user.press("Control+b");
  await drop(user.page, { "a.ron": TILED, "tile.png": await tile(RED) });
  await shows(user, RED);
  assert.equal(new URL(user.page.url()).hash, "", "the old link has left the address");
  await setRate(user, "6");
  await drop(user.page, { "b.ron": TILED, "tile.png": await tile(GREEN) });
  await user.frames(10);
  const { name, bytes } = await user.download(() => user.press("Enter"));
  await shows(user, GREEN);
  await drop(user.page, { [name]: bytes });
  await user.titled(/^a\.ron/);
  await shows(user, RED);
  await drop(user.page, { "tile.png": await tile(GREEN) });
  await user.frames(10);
  await user.press("Enter");
  await shows(user, GREEN);
  await user.press("Control+z");
  await shows(user, RED);
});

test("a dropped project is taken without its engine's caches", async (t) => {
  const user = await User.open(await visitor(t), link(effect("Start")));
  const files = { "game/Assets/a.ron": TILED, "game/Assets/art/tile.png": await tile(RED) };
  for (const folder of ["Library", ".godot", ".git"]) {
    for (let index = 0; index < 5001; index++) files[`game/${folder}/${index}`] = "";
  }
  await user.press("Control+b");
  await drop(user.page, files);
  await shows(user, RED);
});

test("after a reload, a tab is offered its own work before a newer one", async (t) => {
  const context = await visitor(t);
  const own = await User.open(context, link(effect("Own")));
  await own.press("Control+b", "Space");
  await setRate(own, "111");
  const other = await User.open(context, link(effect("Other")));
  await other.titled(/^Other/);
  await setRate(other, "222");
  await other.page.close();
  await reload(own);
  await own.press("Enter");
  await own.titled(/^Own •/);
});

test("two tabs keep their own work, and a closed one's is offered to the next", async (t) => {
  const context = await visitor(t);
  const first = await User.open(context, link(effect("First")));
  await first.press("Control+b", "Space");
  await setRate(first, "111");
  const second = await User.open(context, link(effect("Second")));
  await second.titled(/^Second/);
  await setRate(second, "222");
  await second.page.close();
  await first.page.close();
  for (const rate of [222, 111]) {
    const next = await User.open(context);
    await next.press("Enter");
    assert.match(`${(await next.saveAs("kept")).bytes}`, new RegExp(`rate: ${rate}\\.0`));
    await next.page.close();
  }
});

test("a link opens an import in another browser, and a damaged one opens nothing", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const user = await User.open(await visitor(t, { permissions }), "#preset=torch");
  await user.titled(/^Torch/);
  const scene = '[gd_scene format=3]\n[node name="Embers" type="CPUParticles2D"]\namount = 31\n';
  await drop(user.page, { "embers.tscn": scene });
  await user.titled(/^embers •/i);
  await user.press("Alt+l");
  const address = await user.page.evaluate(() => navigator.clipboard.readText());
  assert.equal(address, user.page.url());
  await user.page.close();

  const friend = await User.open(await visitor(t), new URL(address).hash.slice(0, -9));
  assert.match(await friend.page.title(), /^Fountain/);
  await friend.press("Escape");
  await friend.page.goto(address);
  await friend.titled(/^embers/i);
  assert.match(`${(await friend.saveAs("shared")).bytes}`, /name: "Embers".*rate: 31\.0/s);
});

test("a long export runs beside the page, and Stop ends it", async (t) => {
  // It comes late on the stage, so that software graphics can keep up.
  const crowd =
    "emission: (bursts: [(time: 5, count: 5000)]), ballistic: Still, lifetime: 9, size: (start: 90)";
  const slow = effect("Slow", crowd).replace("duration: 1", "duration: 12");
  const user = await User.open(await visitor(t), link(slow));
  await user.page.evaluate(() => {
    window.workers = new Set();
    window.Worker = class extends Worker {
      constructor(...values) {
        super(...values);
        workers.add(this);
      }
      terminate() {
        super.terminate();
        workers.delete(this);
      }
    };
  });
  const workers = (count) => user.page.waitForFunction((count) => workers.size === count, count);
  user.page.on("download", () => assert.fail("it was stopped"));
  await user.press("Space", "Control+b", "Control+e");
  await user.click(EXPORT);
  await user.enter("slow");
  await workers(2);
  await user.click(EXPORT);
  await workers(1);
  await user.press("Escape");
  await workers(0);
});

test("a long seek leaves the page alive, and can be stopped", async (t) => {
  const heavy = "emission: (rate: 7000), lifetime: 20, noise: (strength: 40), size: (start: 1)";
  const text = effect("Heavy", heavy).replace("duration: 1", "duration: 20");
  const user = await User.open(await visitor(t), link(text));
  await user.press("Space", "Control+b");
  // Longer pauses between its steps keep the seek going on a quick machine too.
  await user.page.evaluate(() => {
    const wait = setTimeout;
    window.setTimeout = (resume, milliseconds = 500) => wait(resume, milliseconds);
  });
  const playhead = () => user.page.screenshot({ clip: PLAYHEAD });
  const before = await playhead();
  await user.click(TIMELINE_END);
  assert.ok(!before.equals(await playhead()));
  await user.click(STOP_SEEKING);
  assert.ok(before.equals(await playhead()), "it is back where it was");
});

test("the first effect plays after at most 7 MB, gzipped", async (t) => {
  const context = await visitor(t);
  let bytes = 0;
  context.on("request", (request) => {
    const file = request.url().replace(SITE, "dist/").replace(/\/$/, "/index.html");
    bytes += gzipSync(readFileSync(file)).length;
  });
  await User.open(context);
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes > 1e6 && bytes <= 7e6);
});

test("the Chinese font is fetched only for Chinese", async (t) => {
  for (const locale of ["en-GB", "zh-CN"]) {
    const [context, fetched] = [await visitor(t, { locale }), []];
    context.on("request", (request) => fetched.push(request.url().split("/").at(-1)));
    await (await User.open(context, link(effect("Small")))).page.close();
    assert.equal(fetched.includes("chinese.ttf"), locale === "zh-CN");
  }
});

test("the page says so when it has no WebGL 2, or loses it", async (t) => {
  const context = await visitor(t);
  const { page } = await User.open(context, link(effect("Small")));
  await page.evaluate(() => {
    const gl = document.querySelector("canvas").getContext("webgl2");
    gl.getExtension("WEBGL_lose_context").loseContext();
  });
  await page.getByText("The graphics device was lost.").waitFor();
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.getByRole("button", { name: "Reload" }).click();
  await page.getByText("The editor needs WebGL 2.").waitFor();
});
