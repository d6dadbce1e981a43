// The runtime's records, and their flat forms in `src/records.rs`.

import { textureExists } from "./generated/runtime.js";
import { joined } from "./ids.js";

/** One particle, in the world. Units are pixels, seconds and degrees, and y grows downwards. */
export interface Particle {
  /** The same on every machine and at every frame rate, and unique in its player. */
  id: bigint;
  /** A place in `Effect.emitters`. */
  emitter: number;
  /** Its place in its burst or group. */
  index: number;
  age: number;
  position: [number, number];
  velocity: [number, number];
  size: [number, number];
  /** Half its smaller side, times the emitter's hitbox scale. */
  radius: number;
  /** Clockwise. */
  rotation: number;
  /** Red, green, blue and straight alpha, from 0 to 1. */
  color: [number, number, number, number];
}

/** A particle that has touched an area, as it is now or was when it died. */
export interface Hit extends Particle {
  /** The point of the area that it touched first. */
  contact: [number, number];
}

export const EVENT_KINDS = ["birth", "collision", "arrival", "death", "marker"] as const;

/** A named moment. */
export interface Marker {
  name: string;
  /** How far to shake the camera, in pixels. */
  shake: number;
  /** How long to stop time, in seconds. */
  hitStop: number;
}

/** One of a list of targets. Its id is a whole number of the game's own, 0 or more. */
export interface ListedTarget {
  id: number;
  x: number;
  y: number;
}

/** A place on a rail, in its own coordinates, and the way that it runs there. */
export interface RailPoint {
  position: [number, number];
  direction: [number, number];
}

/** A moment in a particle's life. */
export interface ParticleEvent {
  id: bigint;
  /** A place in `Effect.emitters`. */
  emitter: number;
  kind: (typeof EVENT_KINDS)[number];
  /** On the player's clock. */
  time: number;
  position: [number, number];
  /** For the kind `marker`. One of the timeline or of a track has the id 0. */
  marker?: Marker;
  /** For an arrival at one of a list of targets, its id. */
  target?: number;
  /** For a death that `cancel` caused. */
  cancelled?: true;
}

/** A circle or an upright rectangle, about `x` and `y`. */
export type Area = { x: number; y: number } & (
  | { radius: number }
  | { width: number; height: number }
);

/** The outline of an area, or a line segment. It is solid from both sides. */
export type Obstacle = Area | { from: readonly [number, number]; to: readonly [number, number] };

export const BLENDS = ["normal", "add", "multiply", "screen"] as const;

/** How a batch combines with what is behind it, in gamma space. */
export type Blend = (typeof BLENDS)[number];

/** An image. Batches give the same object every time, so it can key a `WeakMap`. */
export interface Texture {
  readonly width: number;
  readonly height: number;
  /** Rows from the top, four bytes a pixel: sRGB with straight alpha. */
  readonly rgba: Uint8Array;
  /** Whether a batch can still have it. Once it cannot, free your upload. */
  readonly exists: boolean;
}

/** An upright box in the world. */
export interface Bounds {
  /** The top left corner. */
  min: [number, number];
  /** The bottom right corner. */
  max: [number, number];
}

/** Things to draw with one texture and one blend mode. One of its two arrays is empty. */
export interface Batch {
  /** A place in `Effect.emitters`. */
  emitter: number;
  blend: Blend;
  /** Whether the texture is pixel art, to be sampled without filtering. */
  nearest: boolean;
  /** The columns and rows of frames in the texture. */
  grid: [number, number];
  texture: Texture;
  /** 28 bytes a sprite: x, y, width, height and degrees as float32, RGBA as bytes, a uint32 frame. */
  instances: Uint8Array;
  /** 20 bytes a vertex, three to a triangle: x, y, u and v as float32, and RGBA as bytes. */
  mesh: Uint8Array;
}

export function readAll<T>(flat: Float64Array, readOne: (next: () => number) => T): T[] {
  const records = [];
  let place = 0;
  const next = () => flat[place++] as number;
  while (place < flat.length) records.push(readOne(next));
  return records;
}

function readParticle(next: () => number): Particle {
  return {
    id: joined(next(), next()),
    emitter: next(),
    index: next(),
    age: next(),
    position: [next(), next()],
    velocity: [next(), next()],
    size: [next(), next()],
    radius: next(),
    rotation: next(),
    color: [next(), next(), next(), next()],
  };
}

export function readParticles(flat: Float64Array): Particle[] {
  return readAll(flat, readParticle);
}

export function readHits(flat: Float64Array): Hit[] {
  return readAll<Hit>(flat, (next) => ({ ...readParticle(next), contact: [next(), next()] }));
}

export function readEvents(
  flat: Float64Array,
  markerAt: (index: number) => Marker,
): ParticleEvent[] {
  return readAll(flat, (next) => {
    const event: ParticleEvent = {
      id: joined(next(), next()),
      emitter: next(),
      kind: EVENT_KINDS[next()] as ParticleEvent["kind"],
      time: next(),
      position: [next(), next()],
    };
    const [marker, target, cancelled] = [next(), next(), next()];
    if (marker >= 0) event.marker = markerAt(marker);
    if (target >= 0) event.target = target;
    if (cancelled) event.cancelled = true;
    return event;
  });
}

/** By their ids. */
const textures = new Map<number, Texture>();

function addTexture(id: number, width: number, height: number, rgba: Uint8Array): Texture {
  for (const [oldId, old] of textures) if (!old.exists) textures.delete(oldId);
  const texture = {
    width,
    height,
    rgba,
    get exists() {
      return textureExists(id);
    },
  };
  textures.set(id, texture);
  return texture;
}

export function readBatches(flat: Float64Array, memory: ArrayBuffer, copies: boolean): Batch[] {
  const view = (address: number, bytes: number) => new Uint8Array(memory, address, bytes);
  // Unlike `slice`, the constructor does not first fill its copy with zeros.
  const copy = (address: number, bytes: number) => new Uint8Array(view(address, bytes));
  const array = copies ? copy : view;
  const texture = (id: number, width: number, height: number, address: number) =>
    textures.get(id) ?? addTexture(id, width, height, copy(address, width * height * 4));
  return readAll(flat, (next) => ({
    emitter: next(),
    blend: BLENDS[next()] as Blend,
    nearest: next() === 1,
    grid: [next(), next()],
    texture: texture(next(), next(), next(), next()),
    instances: array(next(), next()),
    mesh: array(next(), next()),
  }));
}

export function writeShapes(shapes: readonly Obstacle[]): Float32Array {
  const flat = (shape: Obstacle) => {
    if ("radius" in shape) return [0, shape.x, shape.y, shape.radius, 0];
    if ("width" in shape) return [1, shape.x, shape.y, shape.width, shape.height];
    if ("from" in shape) return [2, shape.from[0], shape.from[1], shape.to[0], shape.to[1]];
    throw new TypeError("a shape needs `radius`, `width` and `height`, or `from` and `to`");
  };
  const all = new Float32Array(shapes.length * 5);
  for (const [index, shape] of shapes.entries()) all.set(flat(shape), index * 5);
  return all;
}

/** A number, or the red, green and blue of a colour from 0 to 1. */
export type ParameterValue = number | readonly [number, number, number];

/** One of an effect's parameters. */
export interface ParameterInfo {
  name: string;
  /** The preset's value, which also says whether it is a number or a colour. */
  value: ParameterValue;
  min: number;
  max: number;
}

export function readValue([first = 0, green, blue = 0]: Iterable<number>): ParameterValue {
  return green === undefined ? first : [first, green, blue];
}

/** A colour may be written `"#rrggbb"`. */
export function writeValue(value: ParameterValue | string): readonly number[] {
  if (typeof value !== "string") return typeof value === "number" ? [value] : value;
  const digits = /^#(\w\w)(\w\w)(\w\w)$/.exec(value)?.slice(1);
  const channels = digits?.map((pair) => Number(`0x${pair}`) / 255);
  if (!channels?.every(Number.isFinite))
    throw new TypeError(`"${value}" is not a colour; write #rrggbb`);
  return channels;
}

/** Red, green and blue from 0 to 1, `0xrrggbb` or `"#rrggbb"`. */
export type Color = readonly [number, number, number] | number | string;

export function writeColor(color: Color): readonly number[] {
  const isWhole = typeof color === "number" && color === (color & 0xffffff);
  const channels = writeValue(isWhole ? `#${color.toString(16).padStart(6, "0")}` : color);
  if (channels?.length !== 3) {
    throw new TypeError(`${color} is not a colour; write [r, g, b], 0xrrggbb or "#rrggbb"`);
  }
  return channels;
}
