// The plugin in Chromium, on the real PixiJS 4 and 5 under a stand-in for the engine.
// $PLUGIN names the build. $RPG_MAKER_GAME names a real project to test in instead, which is not changed.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { openBrowser } from "../../web/tests/browser.mjs";
import { SCENARIOS } from "../../web/tests/scenarios.mjs";
import { COMMANDS } from "../header.mjs";

const { PLUGIN = "dist/quick/Arcspark.js", RPG_MAKER_GAME } = process.env;
const { site, visit, resembles, close } = await openBrowser();
after(close);

const links = {
  "plugin.js": PLUGIN,
  tests: "tests",
  pages: "../web/tests/pages",
  node_modules: "node_modules",
};
for (const name of RPG_MAKER_GAME ? readdirSync(RPG_MAKER_GAME) : []) {
  if (name !== "arcspark") links[name] ??= join(RPG_MAKER_GAME, name);
}
for (const [name, path] of Object.entries(links)) symlinkSync(resolve(path), join(site, name));
const folder = join(site, "arcspark");
cpSync("../fixtures", folder, { recursive: true });
for (const name of ["damage-numbers", "cel-explosion", "fountain"])
  cpSync(`../../presets/${name}.ron`, join(folder, `${name}.ron`));
const SQUARE = 'size: (start: 20), sprite: (image: Builtin("square"), blend: Normal)';
const PRESETS = {
  loop: `(version: 2, looping: true, parameters: {"team": Color("#ffffff")}, emitters: [(space: Local, until: "end",
    emission: (rate: 60), lifetime: 0.2, drives: [(by: Parameter("team"), property: Color)], ${SQUARE})])`,
  arrow: `(version: 1, emitters: [(position: (40, 0), emission: (bursts: [(count: 1)]), ${SQUARE})])`,
  "火 1/火花": `(version: 1, emitters: [(emission: (bursts: [(count: 1)]), ${SQUARE})])`,
  label:
    '(version: 1, emitters: [(emission: (bursts: [(count: 1)]), size: (start: 60), text: (strings: ["preset text"]))])',
  bad: '(version: 1,\nemitters: [(sprite: (image: Builtin("<b>100%")))])',
};
PRESETS.squad = `(version: 3, markers: [(time: 0.2, name: "go", shake: 6)], emitters: [(name: "ships", lifetime: 2,
  emission: (bursts: [(count: 1)]), ballistic: Polar(travel: (speed: 96)))])`;
PRESETS.pulse = `(version: 1, duration: 0.25, looping: true, emitters: [(emission: (bursts: [(count: 3)]), lifetime: 0.1)])`;
for (const [index, { steps }] of SCENARIOS.entries()) PRESETS[`scenario-${index}`] = steps[0].text;
mkdirSync(join(folder, "火 1"));
for (const [name, text] of Object.entries(PRESETS))
  writeFileSync(join(folder, `${name}.ron`), text);

const [BACK, WHITE, RED, GREEN, BLUE] = ["20242e", "ffffff", "ff0000", "00ff00", "0000ff"];

// A tile is 48 pixels, and a character is 6 above its tile. So event 1 is about 264, 258, event 2
// about 504, 258, and the player about 120, 114. Enemies are about 200, 250 and 400, 250.
const BEHAVIOURS = {
  "an event rides a particle, goes back at a rewind, and is erased by a cancel": [
    async () => {
      await run(
        "play squad on=map:2,3 name=s",
        "ride s ships event:2",
        "watch s marker marker=go switch=5",
        "checkpoint s",
      );
      const event = $gameMap.event(2);
      const start = event._realX;
      await step(60);
      const flown = Math.round(event._realX - start);
      const felt = [$gameSwitches.value(5), $gameScreen._shakePower];
      await run("rewind s");
      const back = Math.round(event._realX);
      await run("cancel s");
      return [flown, event._y, felt, back, event._erased];
    },
    [2, 3, [true, 3], 2, true],
  ],
  "it plays on an event, the player, a tile and the screen": [
    async () => {
      await run(
        "play probe",
        "play probe on=player",
        "play probe on=map:1,8",
        "play probe on=screen:600,50",
        'play "火 1/火花.ron" on=screen',
      );
      return colors(
        [255, 249],
        [273, 267],
        [252, 258],
        [120, 114],
        [72, 408],
        [600, 50],
        [408, 312],
      );
    },
    [WHITE, WHITE, RED, WHITE, WHITE, WHITE, WHITE],
  ],
  "it scrolls with the map, unless it is on the screen": [
    async () => {
      await run("play probe on=map:8,8", "play probe on=screen:600,50");
      $gameMap.setDisplayPos(2, 1);
      await step(1);
      return colors([408, 408], [312, 360], [600, 50]);
    },
    [BACK, WHITE, WHITE],
  ],
  "World particles stay behind when their event moves": [
    async () => {
      await run("play probe");
      $gameMap.event(1).locate(5, 6);
      await step(1);
      return colors([264, 258], [304, 258], [264, 306], [304, 306]);
    },
    [WHITE, BACK, RED, WHITE],
  ],
  "it draws between two characters, or under or over them all": [
    async () => {
      $gameMap.event(2).locate(5, 7);
      const seen = [];
      await run("play probe on=map:5,6 scale=6");
      for (const layer of ["same", "below", "above"]) {
        await run(`change probe layer=${layer}`);
        seen.push(colors([264, 270], [264, 345]));
      }
      return seen;
    },
    [
      [WHITE, RED],
      [RED, RED],
      [WHITE, WHITE],
    ],
  ],
  "it follows a picture's scale and opacity, and ends with it": [
    async () => {
      $gameScreen.showPicture(1, "test", 0, 500, 380, 200, 200, 255, 0);
      await run(
        "play loop on=picture:1",
        "play loop on=screen:520,400",
        "play loop on=screen:520,560 layer=top",
      );
      await step(5);
      const seen = colors([585, 480], [575, 480], [520, 400], [520, 560]);
      $gameScreen.showPicture(1, "test", 0, 500, 380, 200, 200, 0, 0);
      await step(1);
      seen.push(...colors([600, 480]));
      $gameScreen.erasePicture(1);
      await step(20);
      $gameScreen.showPicture(1, "test", 0, 500, 380, 200, 200, 255, 0);
      await step(5);
      return [...seen, ...colors([600, 480])];
    },
    [WHITE, BLUE, BLUE, WHITE, BACK, BLUE],
  ],
  "it takes a look, and a parameter from a variable": [
    async () => {
      $gameVariables.setValue(3, "#00ff00");
      await run(
        "play probe name=a x=100 y=100 angle=90 set=team:#0000ff",
        "play probe on=event:2 name=b mirror tint=#ff8000",
        "play probe name=c",
        "set c team \\V[3]",
      );
      const seen = colors([364, 358], [364, 398], [464, 258], [264, 258]);
      await run("change b tint=#000000 opacity=102");
      return [...seen, ...colors([504, 258])];
    },
    [BLUE, WHITE, "ff8000", GREEN, "990000"],
  ],
  "an event waits for it, at its speed": [
    async () => {
      const seen = [];
      await run("play arrow speed=2 wait", 1, "play arrow", "wait arrow", 2, "play loop wait", 3);
      for (const frames of [25, 10, 50, 10, 50, 15]) {
        await step(frames);
        seen.push([1, 2, 3].filter((id) => $gameSwitches.value(id)).length);
      }
      return seen;
    },
    [0, 1, 1, 2, 2, 3],
  ],
  "a speed of 0 pauses it, and so does the menu": [
    async () => {
      await run("play arrow", "change arrow speed=0");
      await step(100);
      await run("change arrow speed=1");
      await game.openAndCloseMenu();
      await step(1);
      const seen = colors([304, 258]);
      await step(60);
      return [...seen, ...colors([304, 258])];
    },
    [WHITE, BACK],
  ],
  "it stops gently or at once, and the same loop does not pile up": [
    async () => {
      await run("play loop", "play loop on=event:2 name=other");
      await step(20);
      for (let count = 0; count < 30; count++) await run("play loop on=player opacity=1 speed=0.1");
      await run("stop loop", "stop other now");
      const seen = colors([264, 258], [504, 258]);
      const faint = Number.parseInt(colors([120, 114])[0].slice(0, 2), 16) < 0x20 + 6;
      await step(15);
      return [...seen, faint, ...colors([264, 258])];
    },
    [WHITE, RED, true, RED],
  ],
  "it aims at another, and an effect with no target faces it": [
    async () => {
      $gameMap.event(2).locate(5, 9);
      await run(
        "play arrow aim=event:2",
        "play probe on=player",
        "aim probe event:2",
        "watch probe hit at=event:2 emitter=missile variable=1",
        "watch probe arrival switch=1",
        "signal probe fire",
      );
      const seen = colors([264, 298], [304, 258]);
      await step(50);
      return [...seen, $gameVariables.value(1), $gameSwitches.value(1)];
    },
    [WHITE, BACK, 1, true],
  ],
  "it hits a region and a character, and a hit can kill": [
    async () => {
      await run(
        "play probe name=a",
        "obstacles a region:1",
        "watch a collision variable=1",
        "signal a drop",
        "play probe name=b on=map:10,3",
        "obstacles b player+event:2",
        "watch b collision variable=2",
        "signal b drop",
        "play probe name=c on=event:2",
        "watch c hit at=event:2 emitter=stays kill",
      );
      await step(30);
      return [$gameVariables.value(1), $gameVariables.value(2), ...colors([504, 258])];
    },
    [1, 1, RED],
  ],
  "it shows the text that it is given": [
    async () => {
      const lit = (y) =>
        colors(...Array.from({ length: 200 }, (_, x) => [x * 4, y])).filter(
          (color) => color !== "20242e",
        ).length;
      $gameVariables.setValue(1, 8);
      await run(
        "play label on=screen:408,450 name=n text=\\V[1]",
        'text n "8888 8888" on=screen:408,550',
      );
      return [lit(450) > 0, lit(550) > 5 * lit(450)];
    },
    [true, true],
  ],
  "saving and loading brings back what loops, as it was set": [
    async () => {
      await run(
        "play loop name=a",
        "set a team #00ff00",
        "play loop on=player name=b",
        "signal b end",
        "play probe on=event:2 speed=0.01 name=c",
        "stop c",
        "play arrow on=screen speed=0.01",
      );
      await step(30);
      await game.saveAndLoad();
      await step(1);
      const seen = colors([264, 258], [120, 114], [504, 258], [448, 312]);
      await run("stop a now");
      return [...seen, ...colors([264, 258])];
    },
    [GREEN, BACK, RED, BACK, RED],
  ],
  "a new map keeps the player's effects, and plays its events' notes": [
    async () => {
      await run("play loop on=player", "play loop on=map:8,8");
      await game.transfer(2);
      $gameMap.setDisplayPos(0, 0);
      await step(5);
      const seen = colors([120, 114], [408, 408], [168, 122]);
      $gameMap.event(1).setTransparent(true);
      await step(1);
      return [...seen, ...colors([168, 122])];
    },
    [WHITE, BACK, WHITE, BACK],
  ],
  "the same map, set up again after a patch, keeps its effects": [
    async () => {
      await run("play loop");
      await game.saveAndLoad();
      $gameMap.setup(1);
      await step(2);
      return colors([264, 258]);
    },
    [WHITE],
  ],
  "a looping skill fires its bursts once": [
    async () => {
      await game.startBattle();
      await step(60);
      game.useSkill("pulse on=screen");
      await run("watch pulse birth variable=1");
      await step(60);
      const seen = [$gameVariables.value(1), game.isBattleWaiting()];
      await game.endBattle();
      return seen;
    },
    [3, false],
  ],
  "particles cross the seam of a looping map": [
    async () => {
      await game.transfer(2);
      $gameMap.setDisplayPos(0, 0);
      await run("play probe on=map:3,8");
      $gameMap.setDisplayPos(-1, 0);
      await step(1);
      return colors([168, 408], [216, 408]);
    },
    [BACK, WHITE],
  ],
  "a note replaces a skill's animation, and the battle waits": [
    async () => {
      await run("play loop on=screen:600,50");
      await game.startBattle();
      await step(60);
      game.animations = 0;
      game.useSkill("arrow");
      await step(2);
      const seen = [
        ...colors([240, 250], [440, 250], [600, 50]),
        game.isBattleWaiting(),
        game.animations,
      ];
      await step(60);
      seen.push(game.isBattleWaiting());
      game.useSkill();
      await run("play loop on=enemy:2 scale=6 layer=below", "play loop on=screen:700,50");
      await step(5);
      seen.push(game.animations, ...colors([400, 250], [455, 250]));
      await game.endBattle();
      await step(5);
      return [...seen, ...colors([600, 50], [700, 50])];
    },
    [WHITE, WHITE, BACK, true, 0, false, 1, RED, WHITE, WHITE, BACK],
  ],
};

/** The scenarios' steps that have a command. An event can count only births and deaths. */
const LINES = {
  pause: () => "change it speed=0",
  resume: () => "change it speed=1",
  stop: () => "stop it",
  signal: ({ text }) => `signal it ${text}`,
  trigger: ({ numbers }) => `trigger it on=screen:${numbers}`,
};
const COUNTED = ["births", "live"];
const canPlay = ({ verb, expected }) =>
  verb in LINES || ["play", "frames"].includes(verb) || expected !== undefined;

async function playScenario(page, index, steps) {
  const start = (...lines) => page.evaluate((lines) => game.start(lines), lines);
  await start(
    `play scenario-${index} on=screen:0,0 name=it`,
    "watch it birth variable=1",
    "watch it death variable=2",
  );
  for (const { verb, expected, ...values } of steps) {
    if (verb in LINES) await start(LINES[verb](values));
    if (verb === "frames") await page.evaluate((count) => step(count), values.numbers[0]);
    if (!COUNTED.includes(verb)) continue;
    const [births, deaths] = await page.evaluate(() =>
      [1, 2].map((id) => $gameVariables.value(id)),
    );
    assert.equal(verb === "births" ? births : births - deaths, expected, verb);
  }
}

const MISTAKES = {
  "play bad": /^arcspark\/bad\.ron: 2:\d+: emitters\[0\]\.sprite\.image/,
  "play absent": /^Failed to load: arcspark\/absent\.ron$/,
  "paly loop": /no command "paly"; use one of: play, /,
  "play loop on=evnt:1": /no place "evnt:1"/,
  "play loop on=event:9": /no event 9/,
  "play loop on=enemy:1": /only in a battle/,
  "play loop scael=2": /no option "scael"/,
  "play loop scale=big": /"big" is not a number/,
  "play loop set=teem:#ffffff": /teem.*team/,
};

async function startIn(t, pixi, parameters = {}) {
  const common = ["tests/world.js", "pages/screen.js"];
  const page = await visit(t, "blank.html");
  await page.evaluate(
    (parameters) => Object.assign(window, { pluginParameters: parameters }),
    parameters,
  );
  if (RPG_MAKER_GAME) {
    const plugins = [{ name: "Arcspark", status: true, parameters }];
    await page.route("**/js/plugins.js", (route) =>
      route.fulfill({ body: `var $plugins = ${JSON.stringify(plugins)};` }),
    );
    await page.route("**/js/plugins/Arcspark.js", (route) => route.fulfill({ path: PLUGIN }));
    await page.goto(new URL("index.html", page.url()).href);
    await page.waitForFunction(() => window.SceneManager?._scene);
  }
  // The commands must do without what Chromium 65 lacks.
  await page.evaluate(() => {
    for (const name of ["flat", "flatMap"]) delete Array.prototype[name];
  });
  const engine = RPG_MAKER_GAME
    ? ["tests/real.js"]
    : [`node_modules/${pixi}/dist/pixi.min.js`, "tests/stand-in.js", "plugin.js"];
  for (const url of [...common, ...engine]) await page.addScriptTag({ url });
  await page.evaluate(() => startGame());
  await page.evaluate(() => game.newGame());
  return page;
}

for (const pixi of RPG_MAKER_GAME ? ["a real project"] : ["pixi4", "pixi5"]) {
  test(pixi, async (t) => {
    const page = await startIn(t, pixi);
    const isMz = await page.evaluate(() => Utils.RPGMAKER_NAME === "MZ");
    t.afterEach(() => page.evaluate(() => game.newGame()));

    await t.test("its frames are those of `arcspark render`", async (t) => {
      for (const name of ["sampler", "styled", "damage-numbers", "cel-explosion"]) {
        const picture = await page.evaluate(async (name) => {
          await game.newGame();
          for (const event of $gameMap.events()) event.erase();
          await run(`play ${name} on=screen:256,256`);
          await step(26);
          return png(512);
        }, name);
        assert.ok(resembles(t, `arcspark/${name}.ron`, 0.45, picture), name);
      }
    });

    for (const [title, [act, expected]] of Object.entries(BEHAVIOURS)) {
      await t.test(title, async () => assert.deepEqual(await page.evaluate(act), expected));
    }

    for (const [index, { name, steps }] of SCENARIOS.entries()) {
      const fits = steps.every(canPlay) && steps.some(({ verb }) => COUNTED.includes(verb));
      const skip = !fits && "RPG Maker has no command for one of its steps or checks";
      await t.test(name, { skip }, () => playScenario(page, index, steps));
    }

    await t.test("a mistake is thrown in the engine's update, with its cause", async () => {
      for (const [line, expected] of Object.entries(MISTAKES)) {
        const shown = await page.evaluate(async (line) => {
          try {
            await run(line);
          } catch ({ message }) {
            await game.newGame();
            if (Utils.RPGMAKER_NAME === "MZ") return message;
            return Object.assign(document.createElement("p"), {
              innerHTML: decodeURIComponent(message),
            }).textContent;
          }
        }, line);
        assert.match(`${shown}`, expected);
        if (line === "play bad") assert.match(shown, /<b>100%/);
      }
    });

    await t.test(
      "every command takes the values that MZ's editor gives it",
      { skip: !isMz },
      async () => {
        const typed = {
          file: "probe",
          name: "n",
          at: "player",
          parameter: "team",
          value: "#00ff00",
          signal: "fire",
          switch: "0",
        };
        const lines = Object.entries(COMMANDS)
          .filter(([name]) => name !== "stop")
          .concat([["stop", COMMANDS.stop]])
          .map(([name, { args }]) => {
            const values = Object.entries(args).map(([key, arg]) => [
              key,
              typed[key] ?? arg.default ?? (name === "text" && key === "text" ? "1" : ""),
            ]);
            return [name, Object.fromEntries(values)];
          });
        const seen = await page.evaluate(async (lines) => {
          for (const line of lines) await run(line);
          return colors([256, 250]);
        }, lines);
        assert.deepEqual(seen, [GREEN]);
      },
    );
  });
}

test("a game may carry on after a mistake, with presets from another folder", async (t) => {
  const page = await startIn(t, "pixi4", { folder: "arcspark/火 1/", stopOnError: "false" });
  const seen = await page.evaluate(async () => {
    await run("play absent wait", "paly", 1, "play 火花");
    await step(2);
    await step(2);
    return [$gameSwitches.value(1), ...colors([264, 258])];
  });
  assert.deepEqual(seen, [true, WHITE]);
});

test("after a transfer, `this` is not the new map's event", async (t) => {
  if (RPG_MAKER_GAME) return t.skip("only the stand-in transfers inside an event");
  const page = await startIn(t, "pixi5");
  const seen = await page.evaluate(async () => {
    await run({ transfer: 2 }, "play probe", "play probe on=this", "play probe on=player");
    return colors([168, 162], [120, 114]);
  });
  assert.deepEqual(seen, [RED, WHITE]);
});

test("the site's command plays", async (t) => {
  const line = readFileSync("example/command.txt", "utf8").trim().replace("Arcspark ", "");
  const seen = await (await startIn(t, "pixi4")).evaluate(async (line) => {
    await run(line);
    await step(30);
    return colors([120, 100]);
  }, line);
  assert.notDeepEqual(seen, [BACK]);
});

test("the header describes everything in English and in Chinese", () => {
  const [english, chinese] = readFileSync(PLUGIN, "utf8").match(/\/\*:.*?\*\//gs);
  const tags = (block) => block.match(/@(command|arg|param) \w+/g);
  assert.deepEqual(tags(chinese), tags(english));
  for (const line of chinese.match(/@(text|desc) .*/g)) assert.match(line, /\p{Script=Han}/u);
  for (const name of Object.keys(COMMANDS)) {
    for (const block of [english, chinese]) assert.ok(block.includes(`Arcspark ${name} `), name);
  }
});
