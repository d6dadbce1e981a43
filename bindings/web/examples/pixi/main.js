// #region
import { ArcsparkPlayer } from "arcspark/pixi";
// #endregion
import { Application, Assets } from "pixi.js";

async function main() {
  const app = new Application();
  await app.init({ width: 800, height: 600 });
  document.body.append(app.canvas);

  // #region
  const player = new ArcsparkPlayer(await Assets.load("fountain.ron"));
  player.position.set(400, 400);
  app.stage.addChild(player);
  // #endregion

  const effect = await Assets.load("explosion.ron");
  app.canvas.addEventListener("pointerdown", ({ offsetX: x, offsetY: y }) => {
    app.stage.addChild(new ArcsparkPlayer({ effect, x, y })).playOnce();
  });
}

main();
