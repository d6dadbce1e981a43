// A small shooter. It needs the presets of `bindings/shooter`, and `presets/boss-fight.ron`.

import "arcspark/phaser";
import * as Phaser from "phaser";

const REWIND_FRAMES = 180;
const WALLS = [
  new Phaser.Geom.Rectangle(90, 330, 150, 18),
  new Phaser.Geom.Rectangle(560, 330, 150, 18),
];

class Shooter extends Phaser.Scene {
  past = [];
  score = 0;
  bossHealth = 300;

  preload() {
    for (const name of ["squad", "missiles", "ray", "boss-fight"]) this.load.arcspark(name);
  }

  create() {
    for (const { centerX, centerY, width, height } of WALLS) {
      this.add.rectangle(centerX, centerY, width, height, 0x56608a).setStrokeStyle(2, 0x9aa6d6);
    }
    this.hero = this.ship(0x7fe3ff).setPosition(180, 520).setAngle(-90);
    this.bossBody = this.add.zone(400, 110, 80, 80);
    this.ships = this.add.group();

    this.squad = this.add.arcspark(-30, 60, "squad");
    this.squad.ride("ships", () => {
      const ship = this.ship(0xffb057);
      this.ships.add(ship);
      return ship;
    });
    this.boss = this.add.arcspark(400, 110, "boss-fight");
    this.missiles = this.add.arcspark(0, 0, "missiles");
    this.missiles.setTarget("enemy", this.ships.getChildren());
    this.missiles.on("arrival", ({ reached }) => this.destroyShip(reached));
    this.ray = this.add.arcspark(0, 0, "ray");
    this.ray.setObstacles(WALLS);
    this.enemies = [this.squad, this.boss];
    this.effects = [...this.enemies, this.missiles, this.ray];

    const screen = new Phaser.Geom.Rectangle(-20, -20, 840, 640);
    this.squad.setRegion(screen, "shots");
    this.boss.setRegion(screen);
    for (const enemy of this.enemies) {
      enemy.setTarget("player", this.hero);
      enemy.on("marker", ({ marker }) => this.feel(marker));
    }
    this.keys = this.input.keyboard.addKeys("R");
    this.input.keyboard.on("keydown-B", () => {
      this.boss.cancel();
      this.squad.cancel(null, "shots");
    });
    this.input.on("pointermove", ({ worldX, worldY }) => this.hero.setPosition(worldX, worldY));
    this.label = this.add.text(16, 572, "", { font: "16px sans-serif" });
  }

  ship(color) {
    return this.add.triangle(0, 0, 0, 0, 32, 12, 0, 24, color).setStrokeStyle(2, 0xffffff);
  }

  destroyShip(ship) {
    ship?.destroy();
    this.score += 100;
  }

  feel({ shake, hitStop }) {
    if (shake > 0) this.cameras.main.shake(200, shake / this.scale.width);
    this.stopTime = Math.max(this.stopTime ?? 0, hitStop);
  }

  update(_time, delta) {
    this.stopTime = Math.max((this.stopTime ?? 0) - delta / 1000, 0);
    const isRewinding = this.keys.R.isDown;
    for (const effect of this.effects) effect.paused = isRewinding || this.stopTime > 0;
    if (isRewinding) this.rewind();
    else this.play();
    for (const weapon of [this.missiles, this.ray]) weapon.copyPosition(this.hero);
    this.label.text = `Score ${this.score}     Mouse: move     B: bomb     Hold R: rewind`;
  }

  play() {
    const oldest = this.past.length === REWIND_FRAMES ? this.past.shift() : undefined;
    const snapshots = this.effects.map((effect, n) => effect.snapshot(oldest?.snapshots[n]));
    const { hero, score, bossHealth } = this;
    this.past.push({ snapshots, x: hero.x, y: hero.y, score, bossHealth });

    this.ray.setTarget("tip", { x: hero.x, y: -20 });
    for (const ship of [...this.ships.getChildren()]) {
      if (this.ray.hits(ship, "ray").length > 0) this.destroyShip(ship);
    }
    if (this.ray.hits(this.bossBody, "ray").length > 0 && --this.bossHealth === 0)
      this.boss.signal("rage");
    const core = new Phaser.Geom.Circle(hero.x, hero.y, 4);
    for (const [enemy, bullets] of [
      [this.squad, "shots"],
      [this.boss, "bullets"],
    ]) {
      for (const hit of enemy.hits(core, bullets)) if (enemy.kill(hit)) this.score -= 50;
    }
  }

  rewind() {
    const frame = this.past.pop();
    if (!frame) return;
    for (const [n, snapshot] of frame.snapshots.entries()) {
      this.effects[n].restore(snapshot);
      snapshot.free();
    }
    this.hero.setPosition(frame.x, frame.y);
    this.score = frame.score;
    this.bossHealth = frame.bossHealth;
  }
}

window.game = new Phaser.Game({
  type: Phaser.WEBGL,
  width: 800,
  height: 600,
  backgroundColor: 0x141828,
  scene: Shooter,
});
