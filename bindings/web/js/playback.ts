// A player as an object of an engine: it follows that object's transform and the things it aims at.

import {
  type Affine,
  apply,
  decompose,
  differ,
  IDENTITY,
  invert,
  multiply,
  type Point,
} from "./affine.js";
import { deviceOf, type GL } from "./device.js";
import type { Effect } from "./load.js";
import { paint, type Tint } from "./paint.js";
import type { Cue, Player } from "./player.js";
import {
  type Area,
  EVENT_KINDS,
  type Obstacle,
  type ParameterValue,
  type Particle,
  type ParticleEvent,
} from "./records.js";

/** An engine's circle, or its rectangle, whose `x` and `y` are the top left corner. */
export type Region = Point & ({ radius: number } | { width: number; height: number });

/** The outline of a region, or a line. */
export type Shape = Region | { x1: number; y1: number; x2: number; y2: number };

/** With the name of its emitter. */
export type Named<T> = T & { emitterName: string };

/** What a playback needs of the engine's object. */
export interface Host<Target> {
  worldFromObject(): Affine;
  /** A change of parent is a jump, and leaves no particles on the way. */
  parent(): unknown;
  /** Where a target is in the world, unless it is gone. */
  locate(target: Target): Point | undefined;
  hasListeners(event: ParticleEvent["kind"]): boolean;
  emit(event: ParticleEvent["kind"] | "complete", detail?: Named<ParticleEvent>): void;
}

export class Playback<Target> {
  /** While it is true, time stands still. */
  paused = false;
  /** Multiplies the speed of time. */
  timeScale = 1;

  readonly #player: Player;
  readonly #host: Host<Target>;
  readonly #targets = new Map<string, Target>();
  #names: { emitters: string[]; targets: string[] };
  #obstacles: readonly Shape[] = [];
  #parent: unknown;
  #pose = IDENTITY;
  /** A player has only even scale, so it plays in a space that the rest of the transform stretches. */
  #worldFromPlayer = IDENTITY;
  #recording = false;
  #complete = false;
  #freed = false;
  #gl: GL | undefined;

  constructor(effect: Effect, host: Host<Target>) {
    this.#player = effect.play();
    this.#names = { emitters: effect.emitters, targets: effect.targets };
    this.#host = host;
  }

  /** The runtime's player, for all other calls. The object sets its position, rotation and scale. */
  get player(): Player {
    this.#follow();
    return this.#player;
  }

  /** How many particles are alive. */
  get liveCount(): number {
    return this.#freed ? 0 : this.player.liveCount;
  }

  pause(): void {
    this.paused = true;
  }

  resume(): void {
    this.paused = false;
  }

  /** Plays from the start. */
  restart(): void {
    this.seek(0);
    this.paused = false;
  }

  /** Jumps to a time. Triggers, signals, kills and a stop are forgotten. */
  seek(seconds: number): void {
    this.#follow(true);
    this.#player.seek(seconds);
    this.#complete = false;
  }

  /** Ends the emission. Live particles play out, and then `complete` is emitted. */
  stop(): void {
    this.player.stopEmitting();
  }

  /** Call it after a jump, so that no particles are left along the way. */
  teleport(): void {
    this.#follow(true);
  }

  /** Swaps in another effect, such as a reloaded one. It keeps the time and all that you have set. */
  setEffect(effect: Effect): void {
    this.player.setEffect(effect);
    this.#names = { emitters: effect.emitters, targets: effect.targets };
  }

  /** Sets a number or a colour, which may be `"#rrggbb"`. An unknown name throws. */
  setParameter(name: string, value: ParameterValue | string): void {
    this.#player.setParameter(name, value);
  }

  /** Returns false if it is over the budget. An unknown name throws. */
  signal(name: string): boolean {
    this.#complete = false;
    return this.player.signal(name);
  }

  /** Makes a target follow an object, or a point in the world. An unknown name throws. */
  setTarget(name: string, target: Target): void {
    const known = this.#names.targets;
    if (!known.includes(name)) {
      throw new Error(`there is no target "${name}"; the effect has ${known.join(", ") || "none"}`);
    }
    this.#targets.set(name, target);
  }

  /** Plays one more cycle at a place in the world. Returns false if it is over the budget. */
  trigger(x: number, y: number, cue: Cue = {}): boolean {
    this.#follow();
    const targets: Record<string, [number, number]> = {};
    for (const [name, [x, y]] of Object.entries(cue.targets ?? {})) {
      targets[name] = this.#inPlayer({ x, y });
    }
    this.#complete = false;
    return this.#player.trigger(...this.#inPlayer({ x, y }), { ...cue, targets });
  }

  /** The particles that touched a region of the world during the last frame. */
  hits(region: Region): Named<Particle>[] {
    if (this.#freed) return [];
    return this.#player.hits(this.#area(region)).map((hit) => this.#inWorld(hit));
  }

  /** Kills a particle now, which raises its death. Returns false if it is not alive. */
  kill(particle: Pick<Particle, "id">): boolean {
    return this.#player.kill(particle.id);
  }

  /** Replaces what emitters with `collision` hit. Call it again when one of them moves. */
  setObstacles(shapes: readonly Shape[]): void {
    const obstacle = (shape: Shape): Obstacle => {
      if (!("x1" in shape)) return this.#area(shape);
      const from = this.#inPlayer({ x: shape.x1, y: shape.y1 });
      return { from, to: this.#inPlayer({ x: shape.x2, y: shape.y2 }) };
    };
    this.#obstacles = shapes;
    this.#player.setObstacles(shapes.map(obstacle));
  }

  update(seconds: number): void {
    if (this.paused || this.#freed) return;
    const [host, player] = [this.#host, this.#player];
    const recording = EVENT_KINDS.some((kind) => host.hasListeners(kind));
    if (recording !== this.#recording) player.recordEvents(recording);
    this.#recording = recording;
    this.#follow();
    player.advance(seconds * this.timeScale);
    for (const event of recording ? player.drainEvents() : []) {
      host.emit(event.kind, this.#inWorld(event));
      // A listener may have destroyed the object.
      if (this.#freed) return;
    }
    const wasComplete = this.#complete;
    this.#complete = player.finished;
    if (this.#complete && !wasComplete) host.emit("complete");
  }

  /** See `paint` for the state that it needs. */
  draw(gl: GL, clipFromObject: Affine, tint: Tint): void {
    const objectFromPlayer = this.#objectFromPlayer();
    this.#gl = gl;
    if (objectFromPlayer) paint(gl, this.#player, multiply(clipFromObject, objectFromPlayer), tint);
  }

  /** The corners of a box around all that is drawn, in the object's own space, or else its origin. */
  corners(): Point[] {
    const objectFromPlayer = this.#objectFromPlayer();
    const box = objectFromPlayer && this.#player.bounds();
    if (!box) return [{ x: 0, y: 0 }];
    const { min, max } = box;
    const corner = (x: number, y: number) => apply(objectFromPlayer, { x, y });
    return [corner(...min), corner(...max), corner(min[0], max[1]), corner(max[0], min[1])];
  }

  free(): void {
    if (this.#freed) return;
    this.#freed = true;
    this.#targets.clear();
    this.#player.free();
    if (this.#gl) deviceOf(this.#gl)?.releaseTextures();
  }

  #objectFromPlayer(): Affine | undefined {
    if (this.#freed) return undefined;
    this.#follow();
    const matrix = multiply(invert(this.#pose), this.#worldFromPlayer);
    return Number.isFinite(matrix.tx + matrix.ty) ? matrix : undefined;
  }

  #follow(jumped = false): void {
    if (this.#freed) throw new Error("this Arcspark object has been destroyed");
    const [host, player] = [this.#host, this.#player];
    const [pose, parent] = [host.worldFromObject(), host.parent()];
    const parts = decompose(pose);
    if (parts && differ(parts.stretch, this.#worldFromPlayer)) this.#restretch(parts.stretch);
    const position = this.#inPlayer({ x: pose.tx, y: pose.ty });
    const still = this.paused || this.timeScale === 0 || player.time === 0;
    if (jumped || still || parent !== this.#parent) player.teleport(...position);
    else player.setPosition(...position);
    player.setScale(parts?.scale ?? 0);
    player.setRotation(parts?.degrees ?? NaN);
    if (parts) player.setMirrored(parts.mirrored);
    [this.#pose, this.#parent] = [pose, parent];
    for (const [name, target] of this.#targets) {
      const place = host.locate(target);
      if (place) player.setTarget(name, ...this.#inPlayer(place));
      else this.#targets.delete(name);
    }
  }

  /** A new stretch acts about the object, not about the world's origin. */
  #restretch(stretch: Affine): void {
    const centre = { x: this.#pose.tx, y: this.#pose.ty };
    const before = this.#inPlayer(centre);
    this.#worldFromPlayer = stretch;
    const after = this.#inPlayer(centre);
    this.#player.shiftWorld(after[0] - before[0], after[1] - before[1]);
    if (this.#obstacles.length > 0) this.setObstacles(this.#obstacles);
  }

  #inPlayer(point: Point): [number, number] {
    const { x, y } = apply(invert(this.#worldFromPlayer), point);
    return [x, y];
  }

  #inWorld<T extends Particle | ParticleEvent>(record: T): Named<T> {
    const { x, y } = apply(this.#worldFromPlayer, { x: record.position[0], y: record.position[1] });
    record.position = [x, y];
    return Object.assign(record, { emitterName: this.#names.emitters[record.emitter] ?? "" });
  }

  #area(region: Region): Area {
    if (!("width" in region)) {
      const [x, y] = this.#inPlayer(region);
      return { x, y, radius: region.radius };
    }
    const { width, height } = region;
    const [x, y] = this.#inPlayer({ x: region.x + width / 2, y: region.y + height / 2 });
    const { a, b, c, d } = invert(this.#worldFromPlayer);
    const [across, down] = [Math.hypot(a * width, c * height), Math.hypot(b * width, d * height)];
    return { x, y, width: across, height: down };
  }
}
