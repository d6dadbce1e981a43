// Draws players on a canvas of their own, or between a game's own WebGL 2 calls.

import { clipFromPixels, multiply } from "./affine.js";
import { deviceOf } from "./device.js";
import { WHITE } from "./draw-list.js";
import type { Effect } from "./load.js";
import { flush, prepare, queue } from "./paint.js";
import { Player } from "./player.js";

type GL = WebGL2RenderingContext;

/** Where the world lies on the canvas, in pixels of its drawing buffer. */
export interface View {
  /** Where the world's origin is. The default is the top left corner. */
  x?: number;
  y?: number;
  /** Pixels to a unit. The default is 1. */
  scale?: number;
}

/** Draws players as the editor does. It carries on after a lost context is restored. */
export class Renderer {
  readonly gl: GL;

  /** Takes a canvas, or the context that your game already draws with. */
  constructor(target: HTMLCanvasElement | OffscreenCanvas | GL) {
    const gl = "getContext" in target ? target.getContext("webgl2", { antialias: false }) : target;
    if (!gl) throw new Error("WebGL 2 is not available");
    this.gl = gl as GL;
    // Without this the browser never restores it.
    this.gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
  }

  /** Fills the canvas. Channels run from 0 to 1, and the default is opaque black. */
  clear(red = 0, green = 0, blue = 0, alpha = 1): void {
    this.gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
    this.gl.clear(this.gl.COLOR_BUFFER_BIT);
  }

  /** Uploads the textures of effects now. Otherwise that happens when each is first drawn. */
  prepare(effects: Iterable<Effect>): void {
    prepare(this.gl, effects);
  }

  /** Draws over what is there. Players that are given together, back to front, share a draw call. */
  draw(players: Player | Iterable<Player>, { x = 0, y = 0, scale = 1 }: View = {}): void {
    const gl = this.gl;
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    gl.viewport(0, 0, width, height);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    deviceOf(gl)?.releaseTextures();
    const pixelsFromWorld = { a: scale, b: 0, c: 0, d: scale, tx: x, ty: y };
    const clipFromWorld = multiply(clipFromPixels(width, height), pixelsFromWorld);
    for (const player of players instanceof Player ? [players] : players) {
      queue(gl, player, clipFromWorld, WHITE);
    }
    flush(gl);
  }
}
