// PixiJS 8 behind the calls that `engines.test.mjs` makes of every engine.

window.startGame = async (preferWebGLVersion) => {
  const app = new PIXI.Application();
  const size = { width: 512, height: 512 };
  await app.init({ ...size, background: 0x20242e, preferWebGLVersion, autoStart: false });
  const ticker = new PIXI.Ticker();
  const world = app.stage.addChild(new PIXI.Container({ isRenderGroup: true }));
  const effects = {};
  let now = 0;
  ticker.lastTime = 0;
  ticker.maxFPS = 0;
  const put = (object, parent = world) => parent.addChild(object);
  window.game = {
    app,
    canvas: app.canvas,
    gl: app.renderer.gl,
    render: () => app.render(),
    async load(url) {
      effects[url] = await PIXI.Assets.load(url);
    },
    effect: (url, x, y, parent, options) =>
      put(
        new Arcspark.ArcsparkPlayer({
          effect: effects[url] ?? url,
          x,
          y,
          world,
          ticker,
          ...options,
        }),
        parent,
      ),
    group: (x, y) => put(new PIXI.Container({ x, y })),
    square: (tint, x, y, side, parent) =>
      put(
        new PIXI.Sprite({
          texture: PIXI.Texture.WHITE,
          tint,
          x,
          y,
          anchor: 0.5,
          width: side,
          height: side,
        }),
        parent,
      ),
    scale: (object, x, y) => object.scale.set(x, y),
    camera(x, y, zoom) {
      world.pivot.set(x, y);
      world.position.set(256, 256);
      world.scale.set(zoom);
    },
    mask(object, x, y, width, height) {
      object.mask = put(new PIXI.Graphics().rect(x, y, width, height).fill());
    },
    darken(object) {
      const filter = new PIXI.ColorMatrixFilter();
      filter.brightness(0.4);
      object.filters = [filter];
    },
    step(frames) {
      for (let frame = 0; frame < frames; frame++) {
        now += 1000 / 60;
        ticker.update(now);
      }
    },
    endScene() {
      for (const child of world.removeChildren()) child.destroy({ children: true });
      game.camera(256, 256, 1);
      if (ticker.count > 0) throw new Error("an effect is still on the ticker");
    },
  };
};
