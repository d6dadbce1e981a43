// `npm run bench`: the script time of a frame of one fountain and of a busy scene, beside each engine's usual emitter.

import { symlinkSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { openBrowser } from "../tests/browser.mjs";

const [ROUNDS, FRAMES] = [8, 15];

const { site, open, close } = await openBrowser();
for (const path of ["dist", "node_modules", "bench", "bench/fountain.ron", "../../presets"]) {
  symlinkSync(resolve(path), join(site, basename(path)));
}

const inPhaser = (name, scenes = ["arcsparkInPhaser", "phaserEmitter"]) => {
  const scripts = [`node_modules/${name}/dist/phaser.min.js`, "dist/script/arcspark-phaser.js"];
  return scenes.map((scene) => [scene, scripts]);
};
const PIXI = ["node_modules/pixi.js/dist/pixi.min.js", "dist/script/arcspark-pixi.js"];
const PAIRS = {
  "Phaser 3": inPhaser("phaser3"),
  "Phaser 4": inPhaser("phaser"),
  "Phaser 4, busy": inPhaser("phaser", ["busyInPhaser", "busyPhaserEmitters"]),
  PixiJS: [
    ["arcsparkInPixi", PIXI],
    [
      "pixiEmitter",
      [
        "node_modules/pixi7/dist/pixi.min.js",
        "node_modules/@pixi/particle-emitter/dist/particle-emitter.min.js",
      ],
    ],
  ],
};

/** The least milliseconds of a frame, in the processor time of the page's thread, which load does not stretch. */
async function measure(scene, scripts) {
  const page = await open("blank.html", [...scripts, "bench/page.js"]);
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  const clock = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  };
  const play = (frames) => page.evaluate((values) => play(...values), [scene, frames]);
  let [time, live] = [Number.POSITIVE_INFINITY, await play(150)];
  for (let round = 0; round < ROUNDS; round++) {
    const began = await clock();
    live = await play(FRAMES);
    time = Math.min(time, ((await clock()) - began) / FRAMES);
  }
  await page.close();
  return { time, text: `${time.toFixed(2)} ms (${live})` };
}

for (const [engine, pair] of Object.entries(PAIRS)) {
  const [ours, theirs] = [await measure(...pair[0]), await measure(...pair[1])];
  const ratio = (theirs.time / ours.time).toFixed(1);
  console.log(`${engine}: Arcspark ${ours.text}, its emitter ${theirs.text}: 1/${ratio}`);
}
console.log(`PixiJS, busy: Arcspark ${(await measure("busyInPixi", PIXI)).text}`);
await close();
