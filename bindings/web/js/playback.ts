// A player as an object of an engine: it follows that object's transform and the things it aims at.

import {
  type Affine,
  apply,
  differ,
  IDENTITY,
  invert,
  isSame,
  multiply,
  type Point,
  stretchOf,
} from "./affine.js";
import { deviceOf, type GL } from "./device.js";
import type { Tint } from "./draw-list.js";
import type { Effect } from "./load.js";
import { queue } from "./paint.js";
import type { Cue, Emitters, Player } from "./player.js";
import {
  type Area,
  EVENT_KINDS,
  type Hit,
  type Obstacle,
  type ParameterValue,
  type Particle,
  type ParticleEvent,
} from "./records.js";
import { Riders, type Stable, targetId } from "./riders.js";

/** An engine's circle, or its rectangle, whose `x` and `y` are the top left corner. */
export type Region = Point & ({ radius: number } | { width: number; height: number });

/** The outline of a region, or a line. */
export type Shape = Region | { x1: number; y1: number; x2: number; y2: number };

/** With the name of its emitter. */
export type Named<T> = T & { emitterName: string };

/** An arrival at one of a list of targets also has that object. */
export type EngineEvent = Named<ParticleEvent> & { reached?: object };

/** The events of an object, and what their listeners are given. `complete` is not among them. */
export type ParticleEvents = Record<ParticleEvent["kind"], [event: EngineEvent]>;

/** What a playback needs of the engine's object. */
export interface Host<Target> extends Stable<Target> {
  /** The playback keeps the result. */
  worldFromObject(): Affine;
  /** A change of parent is a jump, and leaves no particles on the way. */
  parent(): unknown;
  /** Where a target is in the world, unless it is gone. */
  locate(target: Target): Point | undefined;
  /** The region that one of the engine's objects covers. Any other value is a shape already. */
  regionOf?(value: unknown): Region | undefined;
  hasListeners(event: ParticleEvent["kind"]): boolean;
  emit(event: ParticleEvent["kind"] | "complete", detail?: EngineEvent): void;
  destroy(): void;
}

const isList = <T>(value: T | readonly T[]): value is readonly T[] => Array.isArray(value);
const isLine = (shape: unknown): shape is Exclude<Shape, Region> => "x1" in (shape as object);

export class Playback<Target extends object> {
  /** Multiplies the speed of time. */
  timeScale = 1;
  /** Whether the object is destroyed when it is complete. */
  autoDestroy = false;

  readonly #player: Player;
  readonly #host: Host<Target>;
  readonly #targets = new Map<string, Target | readonly Target[]>();
  readonly #riders = new Map<string, Riders<Target, Named<Particle>>>();
  #region: { region: Region | Target; emitters: Emitters | undefined } | undefined;
  #names: { emitters: string[]; targets: string[] };
  #obstacles: readonly (Shape | Target)[] = [];
  #parent: unknown;
  #pose = IDENTITY;
  /** A player has only even scale, so it plays in a space that the rest of the transform stretches. */
  #worldFromPlayer = IDENTITY;
  /** `undefined` until it is first needed, and for a pose that flattens everything. */
  #objectFromPlayer: Affine | undefined;
  #paused = false;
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
    // The game may move the player itself, as `shiftWorld` does.
    this.#objectFromPlayer = undefined;
    if (this.#hasListeners()) this.#player._recordFor("engine", true);
    return this.#player;
  }

  /** While it is true, time stands still. */
  get paused(): boolean {
    return this.#paused;
  }

  set paused(paused: boolean) {
    if (this.#paused) this.hold();
    this.#paused = paused;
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
    this.paused = false;
    this.#steer().restart();
  }

  /** Plays one cycle from the start, with fresh random values, and then destroys the object. */
  playOnce(): void {
    this.restart();
    this.#player._restart_with_seed(0, Math.random() * 2 ** 32);
    this.#player.stopAfterCycle();
    this.autoDestroy = true;
  }

  /** Jumps to a time. Triggers, signals, kills and a stop are forgotten. */
  seek(seconds: number): void {
    this.#steer().seek(seconds);
  }

  /** Ends the emission. Live particles play out, and then `complete` is emitted. */
  stop(): void {
    const wasComplete = this.#complete;
    this.#steer().stopEmitting();
    this.#complete = wasComplete;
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
    return this.#steer().signal(name);
  }

  /**
   * Makes a target follow an object, a point in the world, or an array of them, which is read again
   * in each frame. An unknown name throws.
   */
  setTarget(name: string, target: Target | readonly Target[]): void {
    const known = this.#names.targets;
    if (!known.includes(name) && this.#names.emitters.length > 0) {
      throw new Error(`there is no target "${name}"; the effect has ${known.join(", ") || "none"}`);
    }
    this.#targets.set(name, target);
  }

  /** Plays one more cycle at a place in the world. Returns false if it is over the budget. */
  trigger(x: number, y: number, cue: Cue = {}): boolean {
    const player = this.#steer();
    const targets: Record<string, [number, number]> = {};
    for (const [name, [x, y]] of Object.entries(cue.targets ?? {})) {
      targets[name] = this.#inPlayer({ x, y });
    }
    return player.trigger(...this.#inPlayer({ x, y }), { ...cue, targets });
  }

  /**
   * The particles that touched a region of the world, or an object's bounds, during the last frame.
   * They are of all emitters, or of those that are named.
   */
  hits(region: Region | Target, emitters?: Emitters): Named<Hit>[] {
    if (this.#freed) return [];
    const hits = this.#player.hits(this.#area(region), emitters);
    for (const hit of hits) hit.contact = this.#pointInWorld(hit.contact);
    return hits.map((hit) => this.#inWorld(hit));
  }

  /** Kills a particle now, which raises its death. Returns true once for each hit. */
  kill(particle: Pick<Particle, "id">): boolean {
    if (this.#freed) return false;
    this.#player._recordFor("engine", true);
    return this.#player.kill(particle.id);
  }

  /** Replaces what emitters with `collision` hit. Call it again when one of them moves. */
  setObstacles(shapes: readonly (Shape | Target)[]): void {
    const obstacle = (shape: Shape | Target): Obstacle => {
      if (!isLine(shape)) return this.#area(shape);
      const from = this.#inPlayer({ x: shape.x1, y: shape.y1 });
      return { from, to: this.#inPlayer({ x: shape.x2, y: shape.y2 }) };
    };
    this.#obstacles = shapes;
    this.#player.setObstacles(shapes.map(obstacle));
  }

  /** The handle of the last trigger that was played. */
  get lastTrigger(): number | undefined {
    return this.#player.lastTrigger;
  }

  /** Moves one trigger in the world. Returns false if it is over. */
  moveTrigger(trigger: number, x: number, y: number): boolean {
    return this.#player.moveTrigger(trigger, ...this.#inPlayer({ x, y }));
  }

  /** Gives one trigger its own place for a target. Returns false if it is over. */
  setTriggerTarget(trigger: number, name: string, x: number, y: number): boolean {
    return this.#player.setTriggerTarget(trigger, name, ...this.#inPlayer({ x, y }));
  }

  /** Stops one trigger from emitting. Returns false if it is over. */
  stopTrigger(trigger: number): boolean {
    return this.player.stopTrigger(trigger);
  }

  /**
   * Sets a part of the world that bullets die on leaving, or none. It is read again in each frame.
   * Without names, the bullets are the emitters that have a hitbox.
   */
  setRegion(region?: Region | Target | null, emitters?: Emitters): void {
    this.#player.setRegion(region && this.#area(region), emitters);
    this.#region = region ? { region, emitters } : undefined;
  }

  /** Ends the bullets in a region, or all of them, and returns their number. */
  cancel(region?: Region | Target | null, emitters?: Emitters): number {
    return this.#steer().cancel(region && this.#area(region), emitters);
  }

  /**
   * Puts an object from `create` on each of an emitter's particles, in place of its sprite.
   * Destroying the object kills its particle, and the other way round. With `null`, it ends that.
   */
  ride(emitter: string, create: ((particle: Named<Particle>) => Target | undefined) | null): void {
    this.#player.setSpritesHidden(emitter, create !== null);
    this.#riders.get(emitter)?.follow([]);
    if (create) this.#riders.set(emitter, new Riders(this.#host, create));
    else this.#riders.delete(emitter);
  }

  /** All that it has played so far. Give it an old snapshot, and it uses that one's memory again. */
  snapshot(into?: Player): Player {
    this.#killUnridden();
    into?.restore(this.player);
    return into ?? this.player.clone();
  }

  /** Goes back to a snapshot. Riders come and go with their particles. */
  restore(snapshot: Player): void {
    this.#player.restore(snapshot);
    this.#objectFromPlayer = undefined;
    this.#complete &&= this.#player.finished;
    for (const [emitter, riders] of this.#riders) {
      this.#player.setSpritesHidden(emitter, true);
      riders.takeGone();
    }
    this.#seatRiders();
  }

  /** A frame in which no time passes. */
  hold(): void {
    if (this.#freed) return;
    this.#killUnridden();
    this.player.advance(0);
    this.#seatRiders();
  }

  update(seconds: number): void {
    if (this.#paused || this.#freed) return void this.hold();
    const [host, player, isHeard] = [this.#host, this.#player, this.#hasListeners()];
    player._recordFor("engine", isHeard);
    this.#follow();
    this.#killUnridden();
    if (this.#region) this.setRegion(this.#region.region, this.#region.emitters);
    player.advance(seconds * this.timeScale);
    for (const event of isHeard ? player.drainEvents() : []) {
      host.emit(event.kind, this.#withReached(this.#inWorld(event)));
      // A listener may have destroyed the object.
      if (this.#freed) return;
    }
    this.#seatRiders();
    if (this.#freed) return;
    const wasComplete = this.#complete;
    this.#complete = player.finished;
    if (!this.#complete || wasComplete) return;
    host.emit("complete");
    // A listener may have started it again.
    if (this.autoDestroy && !this.#freed && player.finished) host.destroy();
  }

  /** It is drawn by the next `flush`. */
  queue(gl: GL, clipFromObject: Affine, tint: Tint): void {
    const objectFromPlayer = this.#latestObjectFromPlayer();
    this.#gl = gl;
    if (objectFromPlayer) queue(gl, this.#player, multiply(clipFromObject, objectFromPlayer), tint);
  }

  /** The corners of a box around all that is drawn, in the object's own space, or else its origin. */
  corners(): Point[] {
    const objectFromPlayer = this.#latestObjectFromPlayer();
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
    for (const riders of this.#riders.values()) riders.follow([]);
    this.#riders.clear();
    this.#player.free();
    if (this.#gl) deviceOf(this.#gl)?.releaseTextures();
  }

  #latestObjectFromPlayer(): Affine | undefined {
    if (this.#freed) return undefined;
    this.#follow();
    return this.#objectFromPlayer;
  }

  #hasListeners(): boolean {
    return EVENT_KINDS.some((kind) => this.#host.hasListeners(kind));
  }

  /** For a call that starts particles. Its events are kept for a listener that comes in this frame. */
  #steer(): Player {
    this.#follow();
    this.#player._recordFor("engine", true);
    this.#complete = false;
    return this.#player;
  }

  #follow(jumped = false): void {
    if (this.#freed) throw new Error("this Arcspark object has been destroyed");
    const pose = this.#host.worldFromObject();
    const parent = this.#host.parent();
    const isJump = jumped || parent !== this.#parent;
    if (isJump || !this.#objectFromPlayer || !isSame(pose, this.#pose)) this.#move(pose, isJump);
    this.#parent = parent;
    if (this.#targets.size === 0) return;
    for (const [name, target] of this.#targets) this.#aim(name, target);
  }

  #aim(name: string, target: Target | readonly Target[]): void {
    if (!this.#names.targets.includes(name)) return;
    const place = isList(target) ? undefined : this.#host.locate(target);
    if (place) return void this.#player.setTarget(name, ...this.#inPlayer(place));
    const members = [];
    for (const member of isList(target) ? target : []) {
      const place = this.#host.locate(member);
      if (place)
        members.push({ id: targetId(member), ...apply(invert(this.#worldFromPlayer), place) });
    }
    this.#player.setTargets(name, members);
    if (!isList(target)) this.#targets.delete(name);
  }

  #withReached(event: EngineEvent): EngineEvent {
    for (const list of event.target === undefined ? [] : this.#targets.values()) {
      const reached = isList(list) && list.find((member) => targetId(member) === event.target);
      if (reached) event.reached = reached;
    }
    return event;
  }

  #killUnridden(): void {
    for (const riders of this.#riders.values())
      for (const id of riders.takeGone()) this.kill({ id });
  }

  #seatRiders(): void {
    for (const [emitter, riders] of this.#riders) {
      const isKnown = this.#names.emitters.includes(emitter);
      const particles = isKnown ? this.#player.particles(emitter) : [];
      riders.follow(particles.map((particle) => this.#inWorld(particle)));
    }
  }

  #move(pose: Affine, isJump: boolean): void {
    const stretch = stretchOf(pose);
    if (stretch && differ(stretch, this.#worldFromPlayer)) this.#restretch(stretch);
    const { a, b, c, d, tx, ty } = multiply(invert(this.#worldFromPlayer), pose);
    this.#player.setTransform(a, b, c, d, tx, ty);
    if (isJump) this.#player.teleport(tx, ty);
    this.#pose = pose;
    const matrix = multiply(invert(pose), this.#worldFromPlayer);
    this.#objectFromPlayer = Number.isFinite(matrix.tx + matrix.ty) ? matrix : undefined;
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

  #pointInWorld([x, y]: readonly [number, number]): [number, number] {
    const point = apply(this.#worldFromPlayer, { x, y });
    return [point.x, point.y];
  }

  #inWorld<T extends Particle | ParticleEvent>(record: T): Named<T> {
    record.position = this.#pointInWorld(record.position);
    return Object.assign(record, { emitterName: this.#names.emitters[record.emitter] ?? "" });
  }

  #area(value: Region | Target): Area {
    const region = this.#host.regionOf?.(value) ?? (value as Region);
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
