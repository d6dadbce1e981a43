// `dump.rs`, through the npm package.

import { load } from "../web/dist/index.js";

const KINDS = ["birth", "collision", "arrival", "death", "marker"];
const BLENDS = ["normal", "add", "multiply", "screen"];
const bits = (...floats) => [...new Uint32Array(new Float32Array(floats).buffer)];
const halves = (wide) => [wide >> 32n, wide & 0xffffffffn];
const doubleBits = (double) => halves(new BigUint64Array(new Float64Array([double]).buffer)[0]);

function dump(file, player) {
  const lines = [];
  const line = (kind, words) => {
    lines.push(`${file} ${kind} ${words.map((word) => word.toString(16)).join(" ")}`);
  };
  line("time", doubleBits(player.time));
  for (const p of player.particles()) {
    const floats = [p.age, p.position, p.velocity, p.size, p.radius, p.rotation, p.color].flat();
    line("particle", [...halves(p.id), p.emitter, p.index, ...bits(...floats)]);
  }
  for (const e of player.drainEvents()) {
    const what = [KINDS.indexOf(e.kind), e.emitter, ...halves(e.id)];
    line("event", [...what, ...doubleBits(e.time), ...bits(...e.position)]);
  }
  for (const b of player.batches()) {
    const look = [b.emitter, BLENDS.indexOf(b.blend), Number(b.nearest), ...b.grid];
    const geometry = [...new Uint32Array(b.instances.buffer), ...new Uint32Array(b.mesh.buffer)];
    line("batch", [...look, b.texture.width, b.texture.height, ...geometry]);
    if (player.time >= 0.4 && player.time < 0.5) {
      const pixels = new Uint32Array(b.texture.rgba.slice().buffer);
      line("pixels", [pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) >>> 0, 0)]);
    }
  }
  console.log(lines.join("\n"));
}

function answerTheGame(effect, player, frame) {
  const share = frame / 128;
  const value = (info) => (typeof info.value === "number" ? share : [share, 0.5, 0.25]);
  const parameters = Object.fromEntries(effect.parameters.map((info) => [info.name, value(info)]));
  const targets = Object.fromEntries(effect.targets.map((name) => [name, [120, -70]]));
  for (const name in parameters) player.setParameter(name, parameters[name]);
  if (frame === 25) player.trigger(9, 5, { rotation: -40, scale: 0.5, targets, parameters });
  if (frame === 35 || frame === 40) player.setEmitting(frame === 40);
  if (frame === 45) for (const name of effect.signals) player.signal(name);
  if (frame === 50) player.setEmitterEnabled(effect.emitters[0], false);
  if (frame === 80) player.stopEmitting();
}

for (const file of process.argv.slice(2)) {
  const effect = await load(file);
  const player = effect.play();
  for (const time of [0.1, 0.45, 1.3, 2.9, 600.7]) {
    player.seek(time);
    dump(file, player);
  }
  player.restartWithSeed(0xfedcba9876543210n);
  player.recordEvents(true);
  player.setRotation(25);
  player.setScale(1.25);
  player.setMirrored(true);
  player.setTint(1, 0.5, 0.75, 0.875);
  player.setObstacles([{ from: [-300, 90], to: [400, 40] }]);
  for (let frame = 1; frame <= 90; frame++) {
    player.setPosition(frame * 1.5, frame * -0.5);
    if (frame === 20) player.trigger(-40, 30, { text: "123", tint: [0.5, 1, 0.25] });
    answerTheGame(effect, player, frame);
    player.advance(1 / 50);
    if (frame % 30 === 0) dump(file, player);
  }
}
