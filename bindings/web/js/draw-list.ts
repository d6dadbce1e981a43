// One frame of many players, in a few draw calls.

import { type Affine, IDENTITY } from "./affine.js";
import { RawDrawList } from "./generated/runtime.js";
import { type Effect, runtimeMemory } from "./load.js";
import type { Player } from "./player.js";
import { BLENDS, type Blend, type Bounds, readAll } from "./records.js";

/** Red, green, blue and alpha, from 0 to 1. */
export type Tint = readonly [number, number, number, number];

export const WHITE: Tint = [1, 1, 1, 1];

const NO_BOUNDS: Bounds = { min: [NaN, 0], max: [0, 0] };

export interface DrawListOptions {
  /** Gives an emitter of 1,000 sprites or more a command of its own, with instances. The default is false. */
  instancing?: boolean;
  /** The longest side of a texture that the device can load. The default is 16,384. */
  maxTextureSide?: number;
}

/** How one player is put in a list. */
export interface DrawSettings {
  /** From the player's world to the list's vertices. */
  transform?: Affine;
  /** Multiplies its colours. */
  tint?: Tint;
  /** What is on screen, after the transform. A player that is outside of it is left out. */
  visible?: Bounds;
}

/** One draw call. */
export interface DrawCommand {
  /** A place in `pages()`. */
  page: number;
  /** Added light has an alpha of 0, so `"normal"` draws it too. */
  blend: Blend;
  /** Whether the page is to be sampled without filtering. */
  nearest: boolean;
  /** Its part of `vertices()`, or of `instances()` if it has `sprites`. */
  first: number;
  count: number;
  sprites: InstancedSprites | undefined;
}

/** The sprites of a large emitter, which a vertex shader turns into triangles. */
export interface InstancedSprites {
  /** How many frames lie side by side. */
  columns: number;
  /** The top left corner of the first frame on the page, and the size of a frame, from 0 to 1. */
  corner: [number, number];
  frameSize: [number, number];
  /** It has yet to be applied. */
  transform: Affine;
  /** It multiplies each colour, once that has been premultiplied. */
  tint: Tint;
}

/** One texture of a list. It starts clear, and gains patches. */
export interface Page {
  /** Unique in this program. */
  id: number;
  width: number;
  height: number;
  /** How many mip levels to sample. In smaller ones, its images run into each other. */
  levelCount: number;
  /** Upload those that you have not had yet. */
  patchCount: number;
}

/** A part of a page. */
export interface Patch {
  x: number;
  y: number;
  width: number;
  height: number;
  /** Rows from the top, four bytes a pixel: sRGB with premultiplied alpha. */
  pixels: Uint8Array;
}

function view(address: number, bytes: number): Uint8Array {
  return new Uint8Array(runtimeMemory().buffer, address, bytes);
}

function readSprites(next: () => number): InstancedSprites | undefined {
  const columns = next();
  if (columns === 0) return undefined;
  return {
    columns,
    corner: [next(), next()],
    frameSize: [next(), next()],
    transform: { a: next(), b: next(), c: next(), d: next(), tx: next(), ty: next() },
    tint: [next(), next(), next(), next()],
  };
}

/**
 * The triangles of many players, with their textures together on a few pages. Make it after the first
 * `load`. Its arrays are views of the runtime's memory: use them before any other call to Arcspark.
 */
export class DrawList {
  readonly #raw: RawDrawList;

  constructor({ instancing = false, maxTextureSide = 16_384 }: DrawListOptions = {}) {
    runtimeMemory();
    this.#raw = new RawDrawList(instancing, maxTextureSide);
  }

  /** Puts the textures of effects on the pages now. Otherwise that happens when each is first drawn. */
  prepare(effects: Iterable<Effect>): void {
    for (const effect of effects) this.#raw.want(effect);
    this.#raw.prepare();
  }

  /** Removes the commands. The pages stay, but for those that no effect needs any more. */
  clear(): void {
    this.#raw.clear();
  }

  /** Adds a player in front of the others. Returns false if it was left out for being off screen. */
  add(player: Player, { transform = IDENTITY, tint = WHITE, visible }: DrawSettings = {}): boolean {
    const { a, b, c, d, tx, ty } = transform;
    const { min, max } = visible ?? NO_BOUNDS;
    // biome-ignore format: a line for each group.
    return this.#raw.add(
      player,
      a, b, c, d, tx, ty,
      tint[0], tint[1], tint[2], tint[3],
      min[0], min[1], max[0], max[1],
    );
  }

  /** What to draw, back to front. */
  commands(): DrawCommand[] {
    return readAll(this.#raw.commands(), (next) => ({
      page: next(),
      blend: BLENDS[next()] as Blend,
      nearest: next() === 1,
      first: next(),
      count: next(),
      sprites: readSprites(next),
    }));
  }

  /** As a batch's `mesh`, but with premultiplied colours. */
  vertices(): Uint8Array {
    const [address = 0, bytes = 0] = this.#raw.arrays();
    return view(address, bytes);
  }

  /** As a batch's `instances`. */
  instances(): Uint8Array {
    const [, , address = 0, bytes = 0] = this.#raw.arrays();
    return view(address, bytes);
  }

  /** The textures. Free your upload of a page that is no longer among them. */
  pages(): Page[] {
    return readAll(this.#raw.pages(), (next) => ({
      id: next(),
      width: next(),
      height: next(),
      levelCount: next(),
      patchCount: next(),
    }));
  }

  /** The pixels of one image, or `undefined` if no effect uses it any more. */
  patch(page: Page, index: number): Patch | undefined {
    return readAll(this.#raw.patch(page.id, index), (next) => ({
      x: next(),
      y: next(),
      width: next(),
      height: next(),
      pixels: view(next(), next()),
    }))[0];
  }

  /** Gives its memory back without waiting for the collector. */
  free(): void {
    this.#raw.free();
  }
}
