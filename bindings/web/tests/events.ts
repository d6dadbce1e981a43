// It is only type-checked. Each marked line must be an error.

import type { ArcsparkPlayer as InPhaser } from "../dist/phaser.js";
import type { ArcsparkPlayer as InPixi } from "../dist/pixi.js";

declare const phaser: InPhaser;
declare const pixi: InPixi;

phaser.on("arrival", (event) => event.position[0].toFixed() + event.emitterName);
phaser.once("complete", (player) => player.liveCount).on("destroy", () => {});
// @ts-expect-error
phaser.on("arrival", (event) => event.x);

pixi.on("arrival", (event) => event.position[0].toFixed() + event.emitterName);
// @ts-expect-error
pixi.on("arrival", (event) => event.x);
