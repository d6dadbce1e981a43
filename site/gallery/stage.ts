// The canvas, and the effect that plays on it.

import { type Bounds, type Effect, type Player, Renderer } from "arcspark";

const BACKGROUNDS = { dark: [0.078, 0.086, 0.114], light: [0.84, 0.87, 0.92] } as const;
const LONGEST_FRAME = 0.1;
/** An effect is looked at so many times, to aim the camera. */
const LOOKS = 24;
const LARGEST_ZOOM = 4;

/** Around all that it draws, and the time when it has the most particles. */
function survey(effect: Effect): { bounds: Bounds; fullest: number } {
  const player = effect.play();
  const bounds: Bounds = { min: [-16, -16], max: [16, 16] };
  let [most, fullest] = [0, 0];
  for (let look = 1; look <= LOOKS; look++) {
    // Most of the looks are early, when a short effect is at its best.
    const time = Math.max(effect.duration, 3) * (look / LOOKS) ** 2;
    player.seek(time);
    const { min, max } = player.bounds() ?? bounds;
    for (const axis of [0, 1] as const) {
      bounds.min[axis] = Math.min(bounds.min[axis], min[axis]);
      bounds.max[axis] = Math.max(bounds.max[axis], max[axis]);
    }
    if (player.liveCount >= most) [most, fullest] = [player.liveCount, time];
  }
  player.free();
  return { bounds, fullest };
}

export class Stage {
  background: keyof typeof BACKGROUNDS = "dark";
  isPaused = false;
  player: Player | undefined;
  readonly #canvas: HTMLCanvasElement;
  readonly #renderer: Renderer;
  #bounds: Bounds = { min: [-1, -1], max: [1, 1] };

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#renderer = new Renderer(canvas);
    canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      const { x, y, scale } = this.#view();
      const world = (offset: number, origin: number) =>
        (offset * devicePixelRatio - origin) / scale;
      this.player?.trigger(world(offsetX, x), world(offsetY, y));
    });
    this.#animate(performance.now());
  }

  play(effect: Effect): Player {
    const { bounds, fullest } = survey(effect);
    this.player?.free();
    this.player = effect.play();
    this.#bounds = bounds;
    if (this.isPaused) this.player.seek(fullest);
    return this.player;
  }

  #view() {
    const [{ width, height }, { min, max }] = [this.#canvas, this.#bounds];
    const fit = Math.min(width / (max[0] - min[0]), height / (max[1] - min[1]));
    const scale = Math.min(fit * 0.95, LARGEST_ZOOM * devicePixelRatio);
    const centre = (size: number, axis: 0 | 1) => (size - (min[axis] + max[axis]) * scale) / 2;
    return { x: centre(width, 0), y: centre(height, 1), scale };
  }

  #animate(before: number): void {
    requestAnimationFrame((now) => {
      const [canvas, player] = [this.#canvas, this.player];
      const width = Math.round(canvas.clientWidth * devicePixelRatio);
      const height = Math.round(canvas.clientHeight * devicePixelRatio);
      if (canvas.width !== width || canvas.height !== height) {
        Object.assign(canvas, { width, height });
      }
      const [red, green, blue] = BACKGROUNDS[this.background];
      this.#renderer.clear(red, green, blue);
      if (player && !this.isPaused) {
        if (player.idle) player.restartWithSeed(BigInt(Math.round(now)));
        player.advance(Math.min((now - before) / 1000, LONGEST_FRAME));
      }
      if (player) this.#renderer.draw(player, this.#view());
      this.#animate(now);
    });
  }
}
