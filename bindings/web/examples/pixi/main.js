import { ArcsparkPlayer } from "arcspark/pixi";
import { Application, Assets } from "pixi.js";

async function main() {
  const app = new Application();
  await app.init({ width: 800, height: 600 });
  document.body.append(app.canvas);

  const fountain = new ArcsparkPlayer(await Assets.load("fountain.ron"));
  fountain.position.set(400, 400);
  app.stage.addChild(fountain);

  const effect = await Assets.load("explosion.ron");
  app.canvas.addEventListener("pointerdown", ({ offsetX: x, offsetY: y }) => {
    app.stage.addChild(new ArcsparkPlayer({ effect, x, y })).playOnce();
  });
}

main();
