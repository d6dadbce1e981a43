import "arcspark/phaser";
import * as Phaser from "phaser";

class Sparks extends Phaser.Scene {
  preload() {
    this.load.arcspark("fountain", "fountain.ron");
    this.load.arcspark("explosion", "explosion.ron");
  }

  create() {
    this.add.arcspark(400, 400, "fountain");
    this.input.on("pointerdown", () => {
      const { worldX, worldY } = this.input.activePointer;
      this.add.arcspark(worldX, worldY, "explosion").playOnce();
    });
  }
}

new Phaser.Game({ type: Phaser.WEBGL, width: 800, height: 600, scene: Sparks });
