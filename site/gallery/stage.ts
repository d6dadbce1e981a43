// The canvas, and the effect that plays on it.

import { type Bounds, type Effect, type Player, Renderer } from "arcspark";

const BACKGROUNDS = { dark: [0.078, 0.086, 0.114], light: [0.84, 0.87, 0.92] } as const;
const LONGEST_FRAME = 0.1;
/** An effect is looked at so many times, to aim the camera. */
const LOOKS = 24;
const LARGEST_ZOOM = 4;
/** A pointer that moves further than this is a drag, and not a click. */
const DRAG_PIXELS = 6;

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
  /** Marks where the target has been put. */
  readonly #aim: HTMLElement;
  #target: string | undefined;
  #bounds: Bounds = { min: [-1, -1], max: [1, 1] };

  constructor(canvas: HTMLCanvasElement, aim: HTMLElement) {
    this.#canvas = canvas;
    this.#aim = aim;
    this.#renderer = new Renderer(canvas);
    let press: { x: number; y: number; isDrag: boolean } | undefined;
    canvas.addEventListener("pointerdown", ({ clientX: x, clientY: y }) => {
      press = { x, y, isDrag: false };
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!press || event.buttons === 0) return;
      press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
      if (press.isDrag) this.#moveTarget(event);
    });
    canvas.addEventListener("click", (event) => {
      if (!press?.isDrag) this.player?.trigger(...this.#inWorld(event));
      press = undefined;
    });
    this.#animate(performance.now());
  }

  play(effect: Effect): Player {
    const { bounds, fullest } = survey(effect);
    this.player?.free();
    this.player = effect.play();
    this.#bounds = bounds;
    this.chooseTarget(effect.targets[0]);
    if (this.isPaused) this.player.seek(fullest);
    return this.player;
  }

  /** The one that a drag moves. */
  chooseTarget(name: string | undefined): void {
    this.#target = name;
    this.#aim.hidden = true;
    // Otherwise a finger on the stage scrolls the page.
    this.#canvas.style.touchAction = name === undefined ? "" : "none";
  }

  #moveTarget(event: PointerEvent): void {
    if (this.#target === undefined) return;
    this.player?.setTarget(this.#target, ...this.#inWorld(event));
    if (this.isPaused) this.player?.seek(this.player.time);
    const [left, top] = [event.offsetX, event.offsetY + this.#canvas.offsetTop];
    Object.assign(this.#aim.style, { left: `${left}px`, top: `${top}px` });
    this.#aim.hidden = false;
  }

  #inWorld({ offsetX, offsetY }: MouseEvent): [number, number] {
    const { x, y, scale } = this.#view();
    return [(offsetX * devicePixelRatio - x) / scale, (offsetY * devicePixelRatio - y) / scale];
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
