// The plain script builds in the real PixiJS 8, Phaser 3 and Phaser 4. `pages` adapts each to one
// set of calls. A picture is 512 pixels square, and a frame is 1/60 s.

import assert from "node:assert/strict";
import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { openBrowser } from "./browser.mjs";
import { SCENARIOS } from "./scenarios.mjs";

const { site, visit, resembles, close } = await openBrowser();
after(close);
for (const folder of ["dist", "node_modules", "tests/pages", "../fixtures", "../../presets"]) {
  symlinkSync(resolve(folder), join(site, folder.split("/").at(-1)));
}
writeFileSync(join(site, "bad.ron"), "(version: 1,\nemitters: [(lifetime: -1)])");
cpSync("../fixtures/sampler.ron", join(site, "no-image.ron"));

writeFileSync(
  join(site, "squad.ron"),
  `(version: 3, markers: [(time: 0.1, name: "go", shake: 3)], emitters: [(name: "ships", lifetime: 1,
    emission: (bursts: [(count: 2)]), ballistic: Polar(travel: (speed: 60), direction: (law: Ring)))])`,
);
writeFileSync(
  join(site, "missile.ron"),
  `(version: 3, targets: {"foe": (0, 0)}, emitters: [(emission: (bursts: [(count: 1)]), lifetime: 3,
    ballistic: Homing(target: "foe", travel: (speed: 200), turn_rate: 2000))])`,
);

const PROBE = "fixtures/probe.ron";
const [BACK, WHITE, RED, BLUE] = ["20242e", "ffffff", "ff0000", "0000ff"];
const ENGINES = {
  "PixiJS 8": ["pixi", "pixi.js/dist/pixi.min.js", 2],
  "PixiJS 8 on WebGL 1": ["pixi", "pixi.js/dist/pixi.min.js", 1],
  "Phaser 3": ["phaser", "phaser3/dist/phaser.min.js"],
  "Phaser 4": ["phaser", "phaser/dist/phaser.min.js"],
};

/** Each runs in the page, and gives what is expected after it. */
const BEHAVIOURS = {
  "sprites ride particles, die with them, and come back with a snapshot": [
    async () => {
      await game.load("squad.ron");
      const [squad, ships, heard] = [game.effect("squad.ron", 100, 100), [], []];
      squad.on("marker", ({ marker }) => heard.push(marker.name, marker.shake));
      squad.ride("ships", () => ships[ships.push(game.square(0xff0000, 0, 0, 10)) - 1]);
      game.step(30);
      const [places, saved] = [ships.map((ship) => Math.round(ship.x)), squad.snapshot()];
      ships[0].destroy();
      game.step(1);
      const left = squad.liveCount;
      squad.restore(saved);
      const back = colors([130, 100], [70, 100]);
      game.step(40);
      return [heard, places, left, back, ships.length, colors([160, 100], [40, 100])];
    },
    [["go", 3], [130, 70], 1, [RED, RED], 3, [BACK, BACK]],
  ],
  "a missile takes the nearest of a list, and another when that one is gone": [
    async () => {
      await game.load("missile.ron");
      const missile = game.effect("missile.ron", 100, 100);
      const foes = [400, 200, 300].map((x) => game.square(0xff0000, x, 100, 10));
      let reached;
      missile.on("arrival", (event) => {
        reached = foes.indexOf(event.reached);
      });
      missile.setTarget("foe", foes);
      game.step(10);
      foes[1].destroy();
      game.step(120);
      return reached;
    },
    2,
  ],
  "it draws between two sprites": [
    (probe) => {
      game.square(0xff0000, 90, 100, 40);
      game.effect(probe, 100, 100);
      game.square(0x0000ff, 112, 100, 16);
      return colors([80, 100], [98, 100], [106, 100]);
    },
    [RED, WHITE, BLUE],
  ],
  "sprites keep their texture and blend mode after it": [
    () => {
      const add = window.Phaser ? Phaser.BlendModes.ADD : "add";
      game.square(0x400000, 20, 20, 20).blendMode = add;
      game.effect("fixtures/sampler.ron", 256, 256).seek(0.45);
      game.square(0x400000, 50, 20, 20).blendMode = add;
      game.effect("fixtures/styled.ron", 256, 256).seek(0.45);
      game.square(0x400000, 80, 20, 20);
      return colors([20, 20], [50, 20], [80, 20]);
    },
    ["60242e", "60242e", "400000"],
  ],
  "World particles stay behind when the parent moves, and Local ones follow": [
    (probe) => {
      const parent = game.group(100, 100);
      game.effect(probe, 10, 0, parent);
      game.step(2);
      parent.y = 300;
      game.step(1);
      return colors([110, 100], [150, 100], [110, 300], [150, 300]);
    },
    [WHITE, BACK, BACK, WHITE],
  ],
  "a parent turns, scales and mirrors it": [
    (probe) => {
      const [turned, mirrored] = [game.group(100, 100), game.group(400, 100)];
      turned.angle = 90;
      game.scale(turned, 2, 2);
      game.scale(mirrored, -1, 1);
      for (const parent of [turned, mirrored]) game.effect(probe, 0, 0, parent);
      game.step(1);
      return colors([115, 195], [180, 100], [360, 100], [440, 100]);
    },
    [WHITE, BACK, WHITE, BACK],
  ],
  "an uneven scale stretches it, and particles still stay behind": [
    (probe) => {
      const parent = game.group(100, 100);
      game.scale(parent, 3, 1);
      const effect = game.effect(probe, 0, 0, parent);
      game.step(2);
      Object.assign(parent, { x: 200, y: 300 });
      game.step(1);
      const [hit] = effect.hits({ x: 100, y: 100, radius: 2 });
      return [
        ...colors([75, 100], [125, 100], [100, 115], [345, 300]),
        hit.position.map(Math.round),
      ];
    },
    [WHITE, WHITE, BACK, WHITE, [100, 100]],
  ],
  "the camera scrolls and zooms it": [
    (probe) => {
      game.effect(probe, 1000, 1000);
      game.step(2);
      game.camera(1050, 1020, 2);
      game.step(1);
      return colors([156 - 15, 216], [156 + 30, 216], [236 + 15, 216]);
    },
    [WHITE, BACK, WHITE],
  ],
  "it takes tint, alpha and visibility": [
    (probe) => {
      const hidden = game.group(100, 300);
      game.effect(probe, 100, 100).tint = 0xff8000;
      game.square(0x000000, 100, 200, 100);
      const over = game.group(100, 200);
      over.alpha = 0.8;
      game.effect(probe, 0, 0, over).alpha = 0.5;
      game.effect(probe, 0, 0, hidden);
      hidden.visible = false;
      return colors([100, 100], [100, 200], [100, 300]);
    },
    ["ff8000", "666666", BACK],
  ],
  "it takes a mask and a filter": [
    (probe) => {
      game.mask(game.effect(probe, 100, 100), 120, 0, 100, 200);
      game.darken(game.effect(probe, 100, 300));
      game.square(0xff0000, 300, 300, 20);
      return colors([100, 100], [140, 100], [100, 300], [140, 300], [300, 300]);
    },
    [BACK, WHITE, "666666", "666666", RED],
  ],
  "it pauses, and has a time scale": [
    (probe) => {
      const effects = [{}, {}, {}, { autoPlay: false }].map((options) =>
        game.effect(probe, 0, 0, undefined, options),
      );
      effects[1].timeScale = 0.5;
      effects[2].pause();
      game.step(30);
      effects[2].resume();
      game.step(6);
      return effects.map(({ player }) => player.time.toFixed(2));
    },
    ["0.60", "0.30", "0.10", "0.00"],
  ],
  "parameters and triggers reach it": [
    (probe) => {
      const effect = game.effect(probe, 100, 100);
      effect.setParameter("team", "#00ff00");
      effect.trigger(300, 300, { tint: [0, 0, 0] });
      effect.trigger(300, 400, { tint: 0xff0000 });
      game.step(1);
      return [...colors([100, 100], [300, 300], [340, 400]), effect.liveCount];
    },
    ["00ff00", "000000", RED, 6],
  ],
  "stopped at once, it plays only its triggers": [
    (probe) => {
      const effect = game.effect(probe, 100, 100);
      effect.stop();
      game.step(5);
      effect.trigger(300, 300);
      game.step(1);
      return colors([100, 100], [300, 300]);
    },
    [BACK, WHITE],
  ],
  "a signal fires a missile at a moving sprite, and a stone hits an obstacle": [
    (probe) => {
      const [effect, parent] = [game.effect(probe, 100, 100), game.group(0, 0)];
      const heard = [];
      effect.setTarget("foe", game.square(0xff0000, 50, 50, 10, parent));
      Object.assign(parent, { x: 300, y: 200 });
      effect.setObstacles([{ x: 50, y: 200, width: 100, height: 30 }]);
      for (const kind of ["arrival", "collision"]) {
        const [x, y] = kind === "arrival" ? [350, 250] : [100, 200];
        effect.on(kind, ({ emitterName, position }) =>
          heard.push([kind, emitterName, Math.hypot(position[0] - x, position[1] - y) < 9]),
        );
      }
      effect.signal("fire");
      effect.signal("drop");
      game.step(50);
      return heard.sort();
    },
    [
      ["arrival", "missile", true],
      ["collision", "stone", true],
    ],
  ],
  "a hit can be killed, and bounds hold what is left": [
    (probe) => {
      const effect = game.effect(probe, 100, 100);
      const deaths = [];
      effect.on("death", (event) => deaths.push(event.emitterName));
      game.step(1);
      for (const hit of effect.hits({ x: 135, y: 50, width: 100, height: 100 })) effect.kill(hit);
      game.step(1);
      const { x, y, width, height } = effect.getBounds();
      return [deaths, [x, y, width, height].map(Math.round)];
    },
    [["follows"], [90, 90, 20, 20]],
  ],
  "a sprite is hit where it is drawn, by the emitters that are named": [
    (probe) => {
      const effect = game.effect(probe, 100, 100);
      game.step(1);
      // It reaches from 105 to 135 in x.
      const sprite = game.square(0xff0000, 120, 100, 30);
      const found = (...names) => effect.hits(sprite, ...names).map((hit) => hit.emitterName);
      return [found(), found("stays"), effect.hits(sprite)[0].contact.map(Math.round)];
    },
    [["stays", "follows"], ["stays"], [105, 100]],
  ],
  "a listener hears the events of the frame in which it is added": [
    (probe) => {
      const [effect, heard] = [game.effect(probe, 100, 100), []];
      game.step(2);
      effect.signal("drop");
      effect.on("birth", (event) => heard.push(event.emitterName));
      game.step(1);
      return heard;
    },
    ["stone"],
  ],
  "copies that are played once differ, and remove themselves": [
    () => {
      const copies = [0, 1].map(() => game.effect("presets/cel-explosion.ron", 0, 0));
      for (const copy of copies) copy.playOnce();
      game.step(10);
      const [one, other] = copies.map(
        (copy) => `${copy.player.particles().map((it) => it.position)}`,
      );
      game.step(400);
      return [one === other, ...copies.map((copy) => copy.destroyed ?? !copy.scene)];
    },
    [false, true, true],
  ],
  "it completes once, and may be destroyed by itself or by a listener": [
    (probe) => {
      const effects = [{}, { autoDestroy: true }, {}].map((options) =>
        game.effect(probe, 0, 0, undefined, options),
      );
      const counts = [0, 0, 0];
      for (const effect of effects) for (const name of ["fire", "drop"]) effect.signal(name);
      effects.forEach((effect, index) => void effect.on("complete", () => counts[index]++));
      effects[2].on("death", () => effects[2].destroy());
      game.step(130);
      return [counts, effects.map((effect) => effect.destroyed ?? !effect.scene)];
    },
    [
      [1, 1, 0],
      [false, true, true],
    ],
  ],
  "the end of the scene frees its player": [
    (probe) => {
      const { player } = game.effect(probe, 100, 100, game.group(0, 0));
      game.endScene();
      game.step(1);
      return [player.__wbg_ptr, ...colors([100, 100])];
    },
    [0, BACK],
  ],
};

for (const [name, [engine, library, version]] of Object.entries(ENGINES)) {
  test(name, async (t) => {
    const scripts = [`node_modules/${library}`, `dist/script/arcspark-${engine}.js`];
    const page = await visit(t, "blank.html", [
      ...scripts,
      "pages/screen.js",
      "pages/scenario.js",
      `pages/${engine}.js`,
    ]);
    await page.evaluate((version) => startGame(version), version);
    const pictured = [
      "fixtures/sampler.ron",
      "fixtures/styled.ron",
      "presets/damage-numbers.ron",
      "presets/cel-explosion.ron",
    ];
    for (const file of [PROBE, ...pictured]) await page.evaluate((file) => game.load(file), file);
    t.afterEach(() => page.evaluate(() => game.endScene()));

    await t.test("its frames are those of `arcspark render`", async (t) => {
      for (const file of pictured) {
        const picture = await page.evaluate((file) => {
          game.endScene();
          game.effect(file, 256, 256);
          game.step(27);
          return png();
        }, file);
        assert.ok(resembles(t, file, 0.45, picture), file);
      }
    });

    for (const [title, [act, expected]] of Object.entries(BEHAVIOURS)) {
      await t.test(title, async () => assert.deepEqual(await page.evaluate(act, PROBE), expected));
    }

    for (const { name, steps } of SCENARIOS) {
      await t.test(name, async () => {
        const found = await page.evaluate((steps) => playScenario(steps), steps);
        assert.deepEqual(
          found,
          steps.map((step) => step.expected),
        );
      });
    }

    if (engine === "phaser") {
      await t.test(
        "it follows the scene's time scale, and a pointer follows the camera",
        async () => {
          const seen = await page.evaluate((probe) => {
            const [{ scene }, effect, arrivals] = [game, game.effect(probe, 100, 100), []];
            Object.assign(scene.input.activePointer, { x: 50, y: 100 });
            effect.setTarget("foe", scene.input.activePointer);
            scene.cameras.main.scrollX = 200;
            game.render();
            effect.on("arrival", ({ position }) => arrivals.push(Math.abs(position[0] - 250) < 9));
            effect.signal("fire");
            scene.time.timeScale = 0.5;
            game.step(60);
            scene.time.timeScale = 1;
            return [effect.player.time.toFixed(2), arrivals];
          }, PROBE);
          assert.deepEqual(seen, ["0.50", [true]]);
        },
      );
      await t.test(
        "it obeys a paused scene, a scroll factor, depth, a flip and a render texture",
        async () => {
          const seen = await page.evaluate((probe) => {
            const { scene } = game;
            const fixed = game
              .effect(probe, 100, 100)
              .setScrollFactor(0)
              .setDepth(1)
              .setFlipX(true);
            game.square(0xff0000, 100, 100, 200).setScrollFactor(0);
            const source = game.effect(probe, 20, 20);
            const texture = scene.add
              .renderTexture(300, 300, 100, 80)
              .setOrigin(0)
              .setScrollFactor(0);
            texture.draw(source).render?.();
            scene.cameras.main.scrollX = 300;
            scene.sys.pause();
            game.step(10);
            scene.sys.resume();
            return [fixed.player.time, ...colors([60, 100], [140, 100], [360, 320], [360, 360])];
          }, PROBE);
          assert.deepEqual(seen, [0, WHITE, RED, WHITE, BACK]);
        },
      );
    }

    await t.test(
      "a bad or missing file is the loader's error, and the game carries on",
      async () => {
        const failure = (file) =>
          page.evaluate((file) => game.load(file).catch((error) => error.message), file);
        assert.match(await failure("bad.ron"), /bad\.ron: 2:\d+: emitters\[0\]\.lifetime: /);
        assert.match(await failure("absent.ron"), /absent\.ron: HTTP 404/);
        assert.match(
          await failure("no-image.ron"),
          /no-image\.ron: cannot read .*tile\.png: HTTP 404/,
        );
        if (engine !== "phaser") return;
        const live = await page.evaluate(() => {
          const effect = game.effect("bad.ron", 0, 0);
          effect.setParameter("thrust", 1);
          effect.setTarget("foe", { x: 0, y: 0 });
          effect.signal("fire");
          effect.trigger(0, 0, { parameters: { thrust: 1 } });
          return effect.liveCount + effect.hits({ x: 0, y: 0, radius: 9 }, "bullets").length;
        });
        assert.equal(live, 0);
      },
    );

    await t.test("it survives a lost context", async (t) => {
      const picture = await page.evaluate(async () => {
        game.effect("fixtures/sampler.ron", 256, 256).seek(0.45);
        game.render();
        await loseContext();
        return png();
      });
      assert.ok(resembles(t, "fixtures/sampler.ron", 0.45, picture));
    });
  });
}

async function bundle(example, folder, phaser) {
  await build({
    entryPoints: [`examples/${example}/main.js`],
    outdir: join(site, folder),
    bundle: true,
    format: "esm",
    alias: { phaser },
    // esbuild, unlike Vite, leaves the package's files where they are.
    banner: { js: 'const packageUrl = new URL("/dist/generated/", location.href);' },
    define: { "import.meta.url": "packageUrl" },
  });
}

for (const [example, phaser] of [
  ["webgl", "phaser"],
  ["pixi", "phaser"],
  ["phaser", "phaser"],
  ["phaser", "phaser3"],
]) {
  test(`the example of ${example === "phaser" ? phaser : example} draws when it is bundled`, async (t) => {
    const folder = `${example}-${phaser}`;
    cpSync(`examples/${example}`, join(site, folder), { recursive: true });
    cpSync("../../presets/fountain.ron", join(site, folder, "fountain.ron"));
    cpSync("../../presets/explosion.ron", join(site, folder, "explosion.ron"));
    await bundle(example, folder, phaser);
    const page = await visit(t, `${folder}/`);
    await page.locator("canvas").click();
    const count = `requestAnimationFrame(() => {
      const copy = new OffscreenCanvas(800, 600).getContext("2d");
      copy.drawImage(document.querySelector("canvas"), 0, 0);
      window.lit = copy.getImageData(0, 0, 800, 600).data.filter((byte, place) => place % 4 < 3 && byte > 128).length;
    }) && window.lit > 500`;
    await page.waitForFunction(count, null, { polling: 200 });
  });
}

test("the shooter plays, bombs and rewinds", async (t) => {
  cpSync("examples/shooter", join(site, "shooter"), { recursive: true });
  cpSync("../shooter", join(site, "shooter"), { recursive: true });
  cpSync("../../presets/boss-fight.ron", join(site, "shooter/boss-fight.ron"));
  await bundle("shooter", "shooter", "phaser");
  const page = await visit(t, "shooter/");
  await page.waitForFunction("window.game?.scene.scenes[0]?.boss");
  await page.evaluate(() => {
    game.loop.stop();
    window.scene = game.scene.scenes[0];
    window.play = (frames) => {
      for (let frame = 0; frame < frames; frame++) game.scene.update(0, 1000 / 60);
      game.scene.isProcessing = false;
      return scene.boss.player.time;
    };
  });
  const played = await page.evaluate("play(200)");
  await page.evaluate("game.step(0, 0)");
  if (process.env.SHOOTER_PICTURE)
    await page.locator("canvas").screenshot({ path: process.env.SHOOTER_PICTURE });
  assert.ok((await page.evaluate("scene.ships.getLength()")) > 0);
  await page.keyboard.press("b");
  await page.evaluate("play(2)");
  assert.ok((await page.evaluate("scene.boss.player.particles('items').length")) > 10);
  await page.keyboard.down("r");
  assert.ok((await page.evaluate("play(60)")) < played - 0.5);
  assert.equal(await page.evaluate("scene.boss.player.particles('items').length"), 0);
});
