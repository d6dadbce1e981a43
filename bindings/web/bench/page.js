// The fountain of 10,000 and the busy scene, in each engine. A scene gives its frame, its live count and its context.

const SIZE = { width: 32, height: 32 };
const STEP = 1000 / 60;
const COLORS = [0xffffff, 0xffcc33, 0xe6331a, 0x333333];

const SCREEN = { width: 1280, height: 720 };
const BUSY =
  "hit-spark cel-hit explosion cel-explosion torch muzzle-flash cel-fireball running-dust heal coins".split(
    " ",
  );

/** 200 objects, half of them off screen. */
const crowd = (make) =>
  Array.from({ length: 200 }, (_, n) =>
    make(((n * 97) % 1280) + (n < 100 ? 0 : 4000), (n * 61) % 720, n),
  );
const total = (objects, count) => () => objects.reduce((sum, object) => sum + count(object), 0);

function keepPlaying(object, n) {
  object.seek((n % 7) / 14);
  return object.on("complete", () => object.restart());
}

async function phaser(add, isBusy) {
  const scene = await new Promise((ready) => {
    const preload = function () {
      if (isBusy) for (const name of BUSY) this.load.arcspark(name, `presets/${name}.ron`);
      else this.load.arcspark("fountain");
      this.load.image("glow", "dist/images/glow.png");
    };
    const create = function () {
      setTimeout(ready, 0, this);
    };
    const size = isBusy ? SCREEN : SIZE;
    new Phaser.Game({ type: Phaser.WEBGL, ...size, banner: false, scene: { preload, create } });
  });
  scene.game.loop.stop();
  return { frame: () => scene.game.step(0, STEP), live: add(scene), gl: scene.game.renderer.gl };
}

const SCENES = {
  arcsparkInPhaser: () =>
    phaser((scene) => {
      const fountain = scene.add.arcspark(16, 16, "fountain");
      return () => fountain.liveCount;
    }),

  busyInPhaser: () =>
    phaser((scene) => {
      const objects = crowd((x, y, n) => keepPlaying(scene.add.arcspark(x, y, BUSY[n % 10]), n));
      return total(objects, (object) => object.liveCount);
    }, true),

  // They have one texture and no trails, so they are a lower bound and not the same picture.
  busyPhaserEmitters: () =>
    phaser((scene) => {
      const settings = {
        frequency: 50,
        quantity: 3,
        lifespan: 1000,
        speed: { min: 50, max: 150 },
        scale: { start: 0.2, end: 0 },
        alpha: { start: 1, end: 0 },
        color: [0xffffff, 0xff3300],
        blendMode: "ADD",
      };
      const objects = crowd((x, y) => scene.add.particles(x, y, "glow", settings));
      return total(objects, (object) => object.getAliveParticleCount());
    }, true),

  async busyInPixi() {
    const app = new PIXI.Application();
    await app.init({ ...SCREEN, autoStart: false });
    const effects = await Promise.all(BUSY.map((name) => PIXI.Assets.load(`presets/${name}.ron`)));
    const objects = crowd((x, y, n) => {
      const object = new Arcspark.ArcsparkPlayer({ effect: effects[n % 10], x, y, ticker: null });
      return keepPlaying(app.stage.addChild(object), n);
    });
    const frame = () => {
      for (const object of objects) object.update({ deltaMS: STEP });
      app.render();
    };
    return { frame, live: total(objects, (object) => object.liveCount), gl: app.renderer.gl };
  },

  // It has no drag, and its spin is an angle that moves over the life.
  phaserEmitter: () =>
    phaser((scene) => {
      const emitter = scene.add.particles(16, 16, "glow", {
        quantity: 111,
        lifespan: { min: 1000, max: 2000 },
        speed: { min: 100, max: 200 },
        angle: { min: 240, max: 300 },
        gravityY: 200,
        rotate: { start: 0, end: 258 },
        scale: { values: [1 / 32, 3 / 32, 1 / 64], interpolation: "linear" },
        alpha: { values: [1, 1, 0.6, 0], interpolation: "linear" },
        color: COLORS,
      });
      return () => emitter.getAliveParticleCount();
    }),

  async arcsparkInPixi() {
    const app = new PIXI.Application();
    await app.init({ ...SIZE, autoStart: false });
    const effect = await PIXI.Assets.load("fountain.ron");
    const fountain = app.stage.addChild(
      new Arcspark.ArcsparkPlayer({ effect, x: 16, y: 16, ticker: null }),
    );
    const frame = () => {
      fountain.update({ deltaMS: STEP });
      app.render();
    };
    return { frame, live: () => fountain.liveCount, gl: app.renderer.gl };
  },

  // On PixiJS 7, the last that it supports, in a ParticleContainer, which is its fastest. It has no drag.
  async pixiEmitter() {
    const app = new PIXI.Application({ ...SIZE, autoStart: false });
    const changing = { vertices: true, position: true, rotation: true, tint: true };
    const holder = app.stage.addChild(new PIXI.ParticleContainer(20000, changing));
    const keys = (...values) => ({
      list: values.map((value, index) => ({ time: index / (values.length - 1), value })),
    });
    const emitter = new PIXI.particles.Emitter(holder, {
      lifetime: { min: 1, max: 2 },
      frequency: 1.5 / 10000,
      maxParticles: 20000,
      pos: { x: 16, y: 16 },
      behaviors: Object.entries({
        textureSingle: { texture: await PIXI.Assets.load("dist/images/glow.png") },
        rotation: { minStart: 240, maxStart: 300, minSpeed: -172, maxSpeed: 172, accel: 0 },
        moveAcceleration: { minStart: 100, maxStart: 200, accel: { x: 0, y: 200 } },
        scale: { minMult: 1, scale: keys(1 / 32, 3 / 32, 1 / 64) },
        color: { color: keys(...COLORS.map((color) => color.toString(16))) },
        alpha: { alpha: keys(1, 1, 0.6, 0) },
      }).map(([type, config]) => ({ type, config })),
    });
    const frame = () => {
      emitter.update(STEP / 1000);
      app.render();
    };
    return { frame, live: () => emitter.particleCount, gl: app.renderer.gl };
  },
};

let calls = 0;
const countCall = () => void calls++;

// Both sides upload their particles, but nothing is drawn: in software, that takes the script's core.
for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
  for (const name of Object.keys(prototype)) {
    if (/^draw(Arrays|Elements)/.test(name)) prototype[name] = countCall;
  }
}
const { getExtension } = WebGLRenderingContext.prototype;
WebGLRenderingContext.prototype.getExtension = function (name) {
  const extension = getExtension.call(this, name);
  if (name === "ANGLE_instanced_arrays") extension.drawArraysInstancedANGLE = countCall;
  return extension;
};

/** Gives the live count, and the draw calls of a frame. */
window.play = async (name, frames) => {
  window.scene ??= await SCENES[name]();
  const { frame, live, gl } = window.scene;
  calls = 0;
  for (let count = 0; count < frames; count++) frame();
  // Waits for the uploads, so that they do not pile up.
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return `${live()} live, ${Math.round(calls / frames)} calls`;
};
