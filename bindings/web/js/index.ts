/// <reference lib="esnext.disposable" preserve="true" />

export { type Effect, type Lookup, load, parse } from "./load.js";
export type { Cue, Player } from "./player.js";
export type { Area, Batch, Blend, Obstacle, Particle, ParticleEvent, Texture } from "./records.js";
export { Renderer, type View } from "./renderer.js";
