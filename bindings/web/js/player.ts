import { type RawEffect, RawPlayer } from "./generated/runtime.js";
import { halves } from "./ids.js";
import type {
  Area,
  Batch,
  Bounds,
  Color,
  Hit,
  ListedTarget,
  Obstacle,
  ParameterValue,
  Particle,
  ParticleEvent,
} from "./records.js";
import {
  readBatches,
  readEvents,
  readHits,
  readParticles,
  readValue,
  writeColor,
  writeShapes,
  writeValue,
} from "./records.js";

/** What is particular to one trigger. */
export interface Cue {
  /** What its labels say instead of the preset's text. */
  text?: string;
  /** Multiplies the colour of its particles. The default is white. */
  tint?: Color;
  /** Degrees clockwise, in place of the player's rotation. */
  rotation?: number;
  /** In place of the player's scale. */
  scale?: number;
  /** Places in the world, in place of the player's targets. */
  targets?: Readonly<Record<string, readonly [number, number]>>;
  /** In place of the player's. A colour may be written `"#rrggbb"`. */
  parameters?: Readonly<Record<string, ParameterValue | string>>;
}

/** The name of an emitter or a folder, or several. */
export type Emitters = string | readonly string[];

const listOf = (names?: Emitters) => (typeof names === "string" ? [names] : names?.slice());

const CUE_KEYS = ["text", "tint", "rotation", "scale", "targets", "parameters"];

/** A playing copy of an effect. `free()` gives its memory back without waiting for the collector. */
export class Player extends RawPlayer {
  readonly #memory: WebAssembly.Memory;
  readonly #eventReaders = new Set<"game" | "engine">();

  constructor(effect: RawEffect, memory: WebAssembly.Memory) {
    super(effect);
    this.#memory = memory;
  }

  /**
   * Plays one more cycle of the effect at a place in the world, with fresh random values.
   * Returns false, and plays nothing, if earlier triggers have used up the budget.
   *
   * @throws If the cue has an unknown key, or names a target or a parameter that the effect lacks.
   */
  trigger(x: number, y: number, cue: Cue = {}): boolean {
    const stray = Object.keys(cue).find((key) => !CUE_KEYS.includes(key));
    if (stray) throw new TypeError(`a cue has no "${stray}"; it has ${CUE_KEYS.join(", ")}`);
    const { text, tint = 0xffffff, rotation = NaN, scale = NaN } = cue;
    const [targets, parameters] = [
      Object.entries(cue.targets ?? {}),
      Object.entries(cue.parameters ?? {}),
    ];
    const names = [...targets, ...parameters].map(([name]) => name);
    const values = [
      ...targets.map(([, at]) => at),
      ...parameters.map(([, value]) => writeValue(value)),
    ];
    const padded = new Float32Array(values.length * 3).fill(NaN);
    for (const [index, value] of values.entries()) padded.set([...value].slice(0, 3), index * 3);
    const own = new Float32Array([x, y, ...writeColor(tint), rotation, scale]);
    return this._trigger(own, text?.toString(), names, padded, targets.length);
  }

  /**
   * Sets a number or a colour that drives and formulas read. It is kept within its range.
   * A colour may be written `"#rrggbb"`.
   *
   * @throws If the effect has no parameter of this name and kind.
   */
  setParameter(name: string, value: ParameterValue | string): void {
    this._set_parameter(name, new Float32Array(writeValue(value)));
  }

  /** A parameter's present value, or `undefined` if the effect has none of this name. */
  parameter(name: string): ParameterValue | undefined {
    const flat = this._parameter(name);
    return flat.length > 0 ? readValue(flat) : undefined;
  }

  /** Restarts with other random values. The default is the preset's seed. */
  restartWithSeed(seed: bigint): void {
    this._restart_with_seed(...halves(seed));
  }

  /** Kills a particle now, which raises its death. Returns true once for each that `hits` can give. */
  kill(id: bigint): boolean {
    return this._kill(...halves(id));
  }

  /** Replaces the game's obstacles. Every emitter that has `collision` hits them. */
  setObstacles(obstacles: readonly Obstacle[]): void {
    this._set_obstacles(writeShapes(obstacles));
  }

  /**
   * The particles that touched `area` at any time in the last step: of all emitters, or of these.
   *
   * @throws If the effect has no emitter of one of the names.
   */
  hits(area: Area, emitters?: Emitters): Hit[] {
    return readHits(this._hits(writeShapes([area]), listOf(emitters)));
  }

  /** Makes a target a list, such as the enemies on screen. Give the whole list whenever it changes. */
  setTargets(name: string, targets: readonly ListedTarget[]): void {
    const flat = new Float64Array(targets.length * 3);
    for (const [index, { id, x, y }] of targets.entries()) flat.set([id, x, y], index * 3);
    this._set_targets(name, flat);
  }

  /** Sets an area that bullets die on leaving, or none. Without names, they are the emitters that have a hitbox. */
  setRegion(region?: Area | null, emitters?: Emitters): void {
    this._set_region(writeShapes(region ? [region] : []), listOf(emitters));
  }

  /** Ends the bullets in an area, or all of them, and returns their number. */
  cancel(area?: Area | null, emitters?: Emitters): number {
    return this._cancel(writeShapes(area ? [area] : []), listOf(emitters));
  }

  /** A snapshot: a new player that goes on with the same bits. */
  clone(): Player {
    const effect = this._effect();
    const copy = new Player(effect, this.#memory);
    effect.free();
    for (const reader of this.#eventReaders) copy.#eventReaders.add(reader);
    copy.restore(this);
    return copy;
  }

  /** Becomes the same as another player, in the memory that it has. */
  restore(snapshot: Player): void {
    if (snapshot !== this) this._restore(snapshot);
    this._record_events(this.#eventReaders.size > 0);
  }

  /** Turns the recording of events on or off. The default is off. They pile up until drained. */
  recordEvents(record: boolean): void {
    this._recordFor("game", record);
  }

  /** @internal An engine's object and the game may each want the events. */
  _recordFor(reader: "game" | "engine", record: boolean): void {
    if (record === this.#eventReaders.has(reader)) return;
    if (record) this.#eventReaders.add(reader);
    else this.#eventReaders.delete(reader);
    this._record_events(this.#eventReaders.size > 0);
  }

  /** The live particles in draw order: all of them, or those of one emitter. */
  particles(emitter?: string): Particle[] {
    return readParticles(this._particles(emitter));
  }

  /** The events since the last call, oldest first. Call `recordEvents(true)` first. */
  drainEvents(): ParticleEvent[] {
    return readEvents(this._events(), (index) => {
      const [shake = 0, hitStop = 0] = this._marker_feel(index);
      return { name: this._marker_name(index) ?? "", shake, hitStop };
    });
  }

  /** What to draw, back to front. */
  batches(): Batch[] {
    const flat = this._batches();
    // Building them may have grown the memory, which replaces its buffer.
    return readBatches(flat, this.#memory.buffer, true);
  }

  /**
   * As `batches`, with no copy: `instances` and `mesh` are views of the runtime's memory.
   * Use them at once, because any other call to Arcspark can change them or leave them empty.
   */
  batchViews(): Batch[] {
    const flat = this._batches();
    return readBatches(flat, this.#memory.buffer, false);
  }

  /** The box around all that is drawn now, for culling, or `undefined` if that is nothing. */
  bounds(): Bounds | undefined {
    const [left, top = 0, right = 0, bottom = 0] = this._bounds();
    return left === undefined ? undefined : { min: [left, top], max: [right, bottom] };
  }
}
