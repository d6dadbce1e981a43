/// <reference lib="esnext.disposable" preserve="true" />

export type { Affine } from "./affine.js";
export {
  type DrawCommand,
  DrawList,
  type DrawListOptions,
  type DrawSettings,
  type InstancedSprites,
  type Page,
  type Patch,
  type Tint,
} from "./draw-list.js";
export { VERSION } from "./generated/version.js";
export {
  type Effect,
  type Lookup,
  load,
  PresetError,
  parse,
  type Sources,
  setQuality,
  start,
} from "./load.js";
export type { Cue, Player } from "./player.js";
export type {
  Area,
  Batch,
  Blend,
  Bounds,
  Color,
  Hit,
  ListedTarget,
  Marker,
  Obstacle,
  ParameterInfo,
  ParameterValue,
  Particle,
  ParticleEvent,
  RailPoint,
  Texture,
} from "./records.js";
export { Renderer, type View } from "./renderer.js";
