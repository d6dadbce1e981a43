// The package in Node, with no browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load, PresetError, parse, VERSION } from "../dist/index.js";

// Four bullets leave the origin at 100 px/s: right, down, left and up.
const CROSS = `(version: 1, name: "Cross", duration: 2, targets: {"foe": (0, 0)}, emitters: [(
  name: "bullets", emission: (bursts: [(count: 4)]), lifetime: 2, size: (start: 8), collision: (),
  ballistic: Polar(travel: (speed: 100), direction: (law: Ring)),
  sprite: (image: File("art/tile.png"), blend: Screen, nearest: true),
)])`;
const tile = readFileSync("../fixtures/tile.png");
const cross = await parse(CROSS, async (name) => ({ "art/tile.png": tile })[name]);
const rounded = (numbers) => [...numbers].map((number) => Math.round(number * 100) / 100 + 0);

test("the package has its files, and its WebAssembly is at most 700 KB gzipped", (t) => {
  const packed = JSON.parse(execFileSync("npm", ["pack", "--dry-run", "--json"]));
  const files = Object.values(packed)[0].files.map((file) => file.path);
  for (const file of ["index.d.ts", "generated/runtime_bg.wasm", "images/glow.png"]) {
    assert.ok(files.includes(`dist/${file}`), file);
  }
  const size = gzipSync(readFileSync("dist/generated/runtime_bg.wasm")).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 700_000, `${size} bytes`);
});

test("an effect describes itself", () => {
  const { name, duration, looping, emitters } = cross;
  assert.deepEqual([name, duration, looping, emitters], ["Cross", 2, false, ["bullets"]]);
});

test("bullets fly, hit and die", () => {
  const player = cross.play();
  player.recordEvents(true);
  player.teleport(10, 20);
  player.advance(0.5);
  assert.deepEqual(rounded(player.particles()[0].position), [60, 20]);
  assert.equal(player.hits({ x: 50, y: 20, radius: 1 })[0].index, 0);
  const [hit, ...others] = player.hits({ x: 10, y: 50, width: 2, height: 2 });
  assert.deepEqual([hit.index, others], [1, []]);
  assert.deepEqual([player.kill(hit.id), player.kill(hit.id), player.liveCount], [true, false, 3]);
  const death = player.drainEvents().at(-1);
  assert.deepEqual([death.kind, death.id, rounded(death.position)], ["death", hit.id, [10, 70]]);
  player.stopEmitting();
  player.clear();
  assert.ok(player.finished);
});

test("a seed has 64 bits", async () => {
  const spray = await parse(
    "(version: 1, emitters: [(emission: (bursts: [(count: 1)]), lifetime: (1, 2), size: (start: (1, 99)))])",
  );
  const sizes = [1n, 1n + 2n ** 32n, 1n, -1n, 2n ** 64n - 1n].map((seed) => {
    const player = spray.play();
    player.restartWithSeed(seed);
    return player.particles()[0].size[0];
  });
  assert.deepEqual(
    sizes.map((size) => sizes.indexOf(size)),
    [0, 1, 0, 3, 3],
  );
});

test("targets and the trigger budget say when they refuse", () => {
  const player = cross.play();
  assert.deepEqual([player.setTarget("foe", 1, 2), player.setTarget("fo", 1, 2)], [true, false]);
  player.setTriggerBudget(6);
  assert.deepEqual([player.trigger(0, 0), player.trigger(0, 0)], [true, false]);
});

test("a batch outlasts growth of the memory, and keeps its texture", async () => {
  const player = cross.play();
  player.seek(1);
  const [batch] = player.batches();
  const crowd = await parse("(version: 1, emitters: [(emission: (bursts: [(count: 200000)]))])");
  assert.equal(crowd.play().batches()[0].instances.length, 200_000 * 28);
  assert.deepEqual([batch.blend, batch.nearest, batch.mesh.length], ["screen", true, 0]);
  assert.deepEqual(rounded(new Float32Array(batch.instances.buffer, 0, 4)), [100, 0, 8, 8]);
  assert.deepEqual([...batch.texture.rgba.slice(0, 4)], [0xff, 0x40, 0x30, 0xff]);
  assert.equal(cross.play().batches()[0].texture, batch.texture);
});

test("a level is shifted, culled and reloaded", async () => {
  const player = cross.play();
  player.advance(0.5);
  player.shiftWorld(1000, 0);
  assert.deepEqual(rounded(Object.values(player.bounds()).flat()), [946, -54, 1054, 54]);
  assert.deepEqual(player.batchViews(), player.batches());
  player.setRotation(90);
  player.setWorldGravity(true);
  player.setVelocity(20, 0);
  const falling = "(emission: (bursts: [(count: 1)]), velocity: (gravity: (0, 80), inherit: 1))";
  player.setEffect(await parse(`(version: 1, emitters: [${falling}])`));
  assert.deepEqual(rounded(player.particles()[0].position), [1010, 10]);
  player.advance(1);
  assert.deepEqual(
    [player.bounds(), player.hasDroppedEvents, cross.targets],
    [undefined, false, ["foe"]],
  );
  assert.equal(VERSION, JSON.parse(readFileSync("package.json")).version);
});

test("effects share a texture, which exists while one of them does", async () => {
  const star = readFileSync("dist/images/star.png");
  const effects = [await parse(CROSS, () => star), await parse(CROSS, () => star)];
  const players = effects.map((effect) => effect.play());
  const [first, second] = players.map((player) => player.batches()[0].texture);
  assert.ok(first === second && first.exists);
  for (const owner of [...effects, ...players]) owner.free();
  assert.ok(!first.exists);
});

test("an error gives its line and its field", async () => {
  for (const lifetime of ["-1", "true"]) {
    const error = await parse(`(version: 1,\nemitters: [(lifetime: ${lifetime})])`).catch((e) => e);
    assert.ok(error instanceof PresetError);
    assert.deepEqual([error.line, error.field], [2, "emitters[0].lifetime"]);
  }
});

test("bad input is explained, and the runtime carries on", async () => {
  await assert.rejects(parse("(version: 1,\nemiters: [])"), /^Error: 2:\d+: .*emiters/);
  await assert.rejects(parse(new Uint8Array([0xff, 0xfe])), /not UTF-8/);
  await assert.rejects(parse(CROSS), /needs art\/tile\.png/);
  await assert.rejects(
    parse(CROSS, () => undefined),
    /no bytes for art\/tile\.png/,
  );
  await assert.rejects(
    parse(CROSS, () => tile.subarray(0, 40)),
    /cannot read art\/tile\.png/,
  );
  await assert.rejects(
    parse('(version: 1, emitters: [(sprite: (image: Builtin("glo")))])'),
    /glow/,
  );
  await assert.rejects(load("absent.ron"), /cannot read .*absent\.ron/);
  const player = cross.play();
  assert.throws(() => player.hits({ x: 0, y: 0 }), TypeError);
  assert.throws(() => player.hits({ from: [0, 0], to: [1, 1] }), /circle or a rectangle/);
  player.setPosition(Number.NaN, undefined);
  player.advance(undefined);
  assert.deepEqual([player.time, rounded(player.particles()[0].position)], [0, [0, 0]]);
});

test("parameters, signals and cues reach the particles", async () => {
  const gun =
    await parse(`(version: 2, parameters: {"power": Number(max: 4), "team": Color("#fff")},
    emitters: [(starts: On("fire"), emission: (bursts: [(count: 8)]),
      drives: [(by: Parameter("power"), property: Amount), (by: Parameter("team"), property: Color)]),
    (emission: (bursts: [(count: 1)]), drives: [(by: Parameter("power"), property: Size)])])`);
  assert.deepEqual(gun.parameters[0], { name: "power", min: 0, max: 4, value: 1 });
  const player = gun.play();
  player.setParameter("power", 2);
  player.setParameter("team", "#00ff00");
  player.signal("fire");
  const shots = player.particles().filter((particle) => particle.emitter === 0);
  assert.deepEqual([shots.length, rounded(shots[0].color)], [4, [0, 1, 0, 1]]);
  player.trigger(50, 0, { parameters: { power: 3 } });
  assert.deepEqual(rounded(player.particles().at(-1).size), [12, 12]);
  assert.throws(() => player.signal("fir"), /fire/);
  assert.throws(() => player.trigger(0, 0, { txet: "1" }), /no "txet"; it has text, /);
  assert.throws(() => player.trigger(0, 0, { tint: 0.5 }), /not a colour/);
  assert.throws(() => player.trigger(0, 0, { targets: { nobody: [0, 0] } }), /nobody/);
});

test("the types know each event, and what it gives", () => {
  execFileSync("npx", ["--no", "--", "tsc", "-p", "tests"], { stdio: "inherit" });
});
