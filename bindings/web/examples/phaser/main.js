// #region
import "arcspark/phaser";
// #endregion
import * as Phaser from "phaser";

class Sparks extends Phaser.Scene {
  preload() {
    // #region
    this.load.arcspark("fountain", "fountain.ron"); // In preload.
    // #endregion
    this.load.arcspark("explosion", "explosion.ron");
  }

  create() {
    // #region
    this.add.arcspark(400, 400, "fountain"); // In create.
    // #endregion
    this.input.on("pointerdown", () => {
      const { worldX, worldY } = this.input.activePointer;
      this.add.arcspark(worldX, worldY, "explosion").playOnce();
    });
  }
}

new Phaser.Game({ type: Phaser.WEBGL, width: 800, height: 600, scene: Sparks });
