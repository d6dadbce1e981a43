// All that the commands have said about one effect. It is plain data, so that it can be saved.

import type { Place } from "./places.js";

export const LAYERS = ["below", "same", "above", "top"] as const;

export interface Look {
  /** Pixels from the centre of its place. */
  x: number;
  y: number;
  scale: number;
  /** Degrees clockwise. */
  angle: number;
  mirror: boolean;
  /** From 0 to 255. */
  opacity: number;
  /** As `0xrrggbb`. */
  tint: number;
  /** Multiplies time. */
  speed: number;
  /** Without it, an effect is above characters, or just above its picture. */
  layer?: (typeof LAYERS)[number];
}

export const PLAIN_LOOK: Look = {
  x: 0,
  y: 0,
  scale: 1,
  angle: 0,
  mirror: false,
  opacity: 255,
  tint: 0xffffff,
  speed: 1,
};

export const MOMENTS = ["birth", "collision", "arrival", "death", "marker", "hit"] as const;

/** What the game does at a moment in a particle's life. */
export interface Watch {
  when: (typeof MOMENTS)[number];
  /** Without it, every emitter counts. */
  emitter?: string;
  /** Without it, every marker counts. */
  marker?: string;
  /** What a `hit` is tested against. */
  place?: Place;
  kill: boolean;
  switch?: number;
  variable?: number;
  common?: number;
}

export interface Request {
  file: string;
  /** An effect with a name of its own waits for more commands until it is stopped. */
  name?: string;
  place: Place;
  inBattle: boolean;
  /** Whether the battle waits for it, and a loop plays only once. */
  isSkill: boolean;
  look: Look;
  /** It plays only this text, in place of the preset's. */
  text?: string;
  /** All of its targets follow this. An effect with no targets turns to face it. */
  aim?: Place | Place[];
  targets: Record<string, Place | Place[]>;
  /** For each emitter, the pictures and events that ride its next particles. */
  riders?: Record<string, Place[]>;
  /** Whether its bullets die on leaving the screen. */
  staysOnScreen?: boolean;
  parameters: Record<string, number | string>;
  obstacles: (Place | { kind: "region"; id: number })[];
  watches: Watch[];
}
