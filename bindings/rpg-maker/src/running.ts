// One effect that is playing. It outlives scenes, so that a menu only pauses it.

import { type Affine, IDENTITY, multiply, type Point } from "../../web/js/affine.js";
import type { Effect } from "../../web/js/load.js";
import { tintOf } from "../../web/js/paint.js";
import { Playback, type Region } from "../../web/js/playback.js";
import type { Player } from "../../web/js/player.js";
import type { Marker } from "../../web/js/records.js";
import { unknown } from "./arguments.js";
import { effectNamed } from "./library.js";
import { regionTiles, scroll, wrapping } from "./map.js";
import { centreOf, isOnMap, type Place, type Spot, spotOf } from "./places.js";
import type { Request, Watch } from "./request.js";
import * as riders from "./riders.js";
import { reporting } from "./settings.js";
import { EffectSprite } from "./sprite.js";
import { concerns, react } from "./watches.js";

const FRAME_SECONDS = 1 / 60;
/** A longer move in one frame is a jump, such as a transfer makes. */
const JUMP_PIXELS = 96;

/** What is needed to play it again from the same moment. */
export interface Saved {
  request: Request;
  seed: number;
  time: number;
  /** The last time of each signal, in order. */
  signals: [string, number][];
}

type Step = (playback: Playback<Place>, effect: Effect) => void;

let serials = 0;

export class Running {
  readonly serial = ++serials;
  readonly request: Request;
  /** It is gone from the game. */
  ended = false;
  stopped = false;

  readonly #saved: Saved;
  readonly #steps: Step[] = [];
  #live: { playback: Playback<Place>; effect: Effect } | undefined;
  #sprite: EffectSprite | undefined;
  /** From its own space to the map, or to the screen if it is not on the map. */
  #pose = IDENTITY;
  #origin: Point = { x: 0, y: 0 };
  /** A wait for a loop ends at this time on its clock. */
  #waitEnd = 0;
  #regions: Region[] | undefined;
  #checkpoint: Player | undefined;
  /** Frames of a marker's hit-stop that are left. */
  #heldFrames = 0;
  /** The emitters that have been given their riders. */
  readonly #ridden = new Set<string>();
  /** Each particle counts once while it stays in touch. */
  readonly #touching = new WeakMap<Watch, Set<unknown>>();

  constructor(saved: Saved) {
    this.#saved = saved;
    this.request = saved.request;
    this.#later((playback, effect) => this.#begin(playback, effect));
    effectNamed(this.request.file);
  }

  get name(): string {
    return this.request.name ?? this.request.file;
  }

  /** Whether it has not yet played, or is still repeating. */
  get isLooping(): boolean {
    return !this.#live || (this.#live.effect.looping && !this.#live.playback.player.finished);
  }

  /** Whether it goes on until it is stopped. One that is still loading may. */
  get lasts(): boolean {
    if (this.stopped || this.ended || this.request.isSkill) return false;
    if (this.request.text !== undefined) return this.request.name !== undefined;
    const effect = effectNamed(this.request.file);
    if (typeof effect === "string") return effect === "loading";
    return effect.looping || this.request.name !== undefined || effect.signals.length > 0;
  }

  get isBusy(): boolean {
    if (this.ended || !this.#live || this.#steps.length > 0) return !this.ended;
    const { playback, effect } = this.#live;
    const goesOn = effect.looping && !this.stopped && !this.request.isSkill;
    const hasLooped = goesOn && playback.player.time >= this.#waitEnd;
    return !playback.player.idle && !hasLooped && this.request.look.speed > 0;
  }

  save(): Saved {
    return { ...this.#saved, time: this.#live?.playback.player.time ?? this.#saved.time };
  }

  /** Call it after the request's parameters, targets, obstacles or watches have changed. */
  refresh(): void {
    this.#later((playback, effect) => this.#apply(playback, effect));
  }

  signal(name: string): void {
    this.#later((playback, effect) => {
      playback.signal(name);
      const { time } = playback.player;
      this.#saved.signals = [...this.#saved.signals.filter(([old]) => old !== name), [name, time]];
      this.#waitEnd = time + effect.duration;
    });
  }

  /** Plays one more cycle, here or at another place. */
  trigger(text: string | undefined, place?: Place): void {
    this.#later((playback, effect) => {
      const at = place ? this.#locate(place) : { x: this.#pose.tx, y: this.#pose.ty };
      if (at) playback.trigger(at.x, at.y, { text });
      this.#waitEnd = playback.player.time + effect.duration;
    });
  }

  /** Ends its bullets: all of them, or those that touch a place. */
  cancel(emitter: string | undefined, place?: Place): void {
    this.#later((playback) => {
      const box = place && this.#box(place);
      if (box || !place) playback.cancel(box, emitter);
    });
  }

  checkpoint(): void {
    this.#later((playback) => {
      this.#checkpoint = playback.snapshot(this.#checkpoint);
    });
  }

  rewind(): void {
    this.#later((playback) => {
      if (!this.#checkpoint) throw new Error("it has no checkpoint");
      playback.restore(this.#checkpoint);
    });
  }

  stop(): void {
    if (!this.stopped) this.#later((playback) => playback.stop());
    this.stopped = true;
  }

  end(): void {
    this.ended = true;
    this.#sprite?.remove();
    this.#live?.playback.free();
    this.#checkpoint?.free();
    this.#checkpoint = undefined;
  }

  update(spriteset: Spriteset): void {
    const effect = effectNamed(this.request.file);
    if (effect === "failed") this.end();
    if (typeof effect === "string") return;
    const { place, look } = this.request;
    const spot = spotOf(place, spriteset);
    if (!spot && !this.#live) return void this.end();
    if (!spot) this.stop();
    this.#live ??= { playback: this.#play(effect), effect };
    const { playback } = this.#live;
    this.#follow(playback, effect, spot, spriteset);
    for (const step of this.#steps.splice(0)) reporting(this.name, () => step(playback, effect));
    if (this.request.obstacles.length > 0) playback.setObstacles(this.#obstacles());
    const screen = { ...this.#origin, width: Graphics.width, height: Graphics.height };
    playback.setRegion(this.request.staysOnScreen ? screen : null);
    playback.timeScale = this.#heldFrames > 0 ? 0 : look.speed;
    this.#heldFrames = Math.max(this.#heldFrames - 1, 0);
    playback.update(FRAME_SECONDS);
    for (const watch of this.request.watches)
      if (watch.place) this.#testHits(playback, watch, watch.place);
    if (playback.player.idle && !this.lasts && this.#steps.length === 0) this.end();
  }

  /** A command takes effect in the next update, when the preset has loaded and has its place. */
  #later(step: Step): void {
    this.#steps.push(step);
  }

  #play(effect: Effect): Playback<Place> {
    const watches = (when: string) => this.request.watches.filter((watch) => watch.when === when);
    return new Playback<Place>(effect, {
      worldFromObject: () => this.#pose,
      parent: () => undefined,
      locate: (place) => this.#locate(place),
      seat: (place, { position: [x, y], rotation }) =>
        riders.seat(place, { x: x - this.#origin.x, y: y - this.#origin.y }, rotation),
      isGone: riders.isGone,
      // An effect that ends with its map must not erase the next map's events.
      remove: (place) => this.ended || riders.remove(place),
      hasListeners: (event) =>
        watches(event).length > 0 || (event === "marker" && effect.hasMarkers),
      emit: (event, detail) => {
        if (detail?.marker) this.#feel(detail.marker);
        for (const watch of watches(event)) if (detail && concerns(watch, detail)) react(watch);
      },
      destroy: () => this.end(),
    });
  }

  #feel({ shake, hitStop }: Marker): void {
    // The engine's shake reaches twice its power in pixels.
    if (shake > 0) $gameScreen.startShake(shake / 2, 9, 12);
    this.#heldFrames = Math.max(this.#heldFrames, Math.round(hitStop / FRAME_SECONDS));
  }

  #begin(playback: Playback<Place>, effect: Effect): void {
    const { seed, time } = this.#saved;
    if (seed > 0) playback.player._restart_with_seed(0, seed);
    this.#apply(playback, effect);
    this.#waitEnd = effect.duration;
    const { text } = this.request;
    if (text !== undefined) {
      // A stop before the first step keeps the preset's own text from being born.
      playback.stop();
      if (time === 0) playback.trigger(this.#pose.tx, this.#pose.ty, { text });
    }
    if (this.request.isSkill) playback.player.stopAfterCycle();
    if (time > 0 && text === undefined) this.#replay(playback);
    this.#waitEnd += time;
  }

  /** Brings a saved effect back to its time. The game has had those events already. */
  #replay({ player }: Playback<Place>): void {
    const { time, signals } = this.#saved;
    player._recordFor("engine", false);
    player.seek(signals[0]?.[1] ?? time);
    for (const [name, sent] of signals) {
      player.advance(sent - player.time);
      player.signal(name);
    }
    player.advance(time - player.time);
  }

  #apply(playback: Playback<Place>, effect: Effect): void {
    const { aim, targets, parameters, watches } = this.request;
    if (aim) for (const name of effect.targets) playback.setTarget(name, aim);
    // A wrong name is forgotten, so that it is reported once and is not saved.
    const each = <T>(values: Record<string, T>, set: (name: string, value: T) => void) => {
      for (const [name, value] of Object.entries(values)) {
        delete values[name];
        reporting(this.name, () => {
          set(name, value);
          values[name] = value;
        });
      }
    };
    each(targets, (name, place) => playback.setTarget(name, place));
    each(this.request.riders ?? {}, (name) => {
      const free = () => this.request.riders?.[name]?.shift();
      if (!this.#ridden.has(name)) playback.ride(name, free);
      this.#ridden.add(name);
    });
    each(parameters, (name, value) => playback.setParameter(name, value));
    this.#regions = undefined;
    playback.setObstacles(this.#obstacles());
    const { emitters } = effect;
    const stray = watches.find(
      ({ emitter }) => emitter !== undefined && !emitters.includes(emitter),
    );
    this.request.watches = watches.filter((watch) => watch !== stray);
    if (stray) throw unknown("emitter", `${stray.emitter}`, emitters);
  }

  #follow(
    playback: Playback<Place>,
    effect: Effect,
    spot: Spot | undefined,
    spriteset: Spriteset,
  ): void {
    const { place, look, aim } = this.request;
    this.#origin = isOnMap(place) ? scroll() : { x: 0, y: 0 };
    if (this.#sprite?.spriteset !== spriteset) {
      this.#sprite = new EffectSprite(spriteset, (gl, clipFromScreen, alpha) => {
        const screenFromWorld = { ...IDENTITY, tx: -this.#origin.x, ty: -this.#origin.y };
        const clipFromObject = multiply(clipFromScreen, multiply(screenFromWorld, this.#pose));
        playback.queue(gl, clipFromObject, tintOf(this.request.look.tint, alpha));
      });
    }
    if (!spot) return;
    this.#sprite.arrange(look.layer, spot);
    // A short effect is like an animation, which shows even while its character vanishes.
    const fades = place.kind === "picture" || (effect.looping && !this.request.isSkill);
    this.#sprite.alpha = (look.opacity / 255) * (fades ? spot.alpha : 1);
    const before = this.#pose;
    const home = multiply({ ...IDENTITY, tx: this.#origin.x, ty: this.#origin.y }, spot.pose);
    const anchor = multiply(home, { ...IDENTITY, tx: look.x, ty: look.y });
    const faced =
      aim && effect.targets.length === 0
        ? this.#locate(([] as Place[]).concat(aim)[0] ?? place)
        : undefined;
    const facing = faced && turned(Math.atan2(faced.y - anchor.ty, faced.x - anchor.tx), 1, false);
    const base = facing ? { ...facing, tx: anchor.tx, ty: anchor.ty } : anchor;
    const pose = multiply(base, turned((look.angle * Math.PI) / 180, look.scale, look.mirror));
    const wrap = isOnMap(place)
      ? wrapping(pose.tx - before.tx, pose.ty - before.ty)
      : { x: 0, y: 0 };
    if (wrap.x || wrap.y) playback.player.shiftWorld(wrap.x, wrap.y);
    this.#pose = pose;
    const moved = Math.hypot(pose.tx - before.tx - wrap.x, pose.ty - before.ty - wrap.y);
    if (moved > JUMP_PIXELS) playback.teleport();
  }

  #spot(place: Place): Spot | undefined {
    return this.#sprite && spotOf(place, this.#sprite.spriteset);
  }

  #locate(place: Place): Point | undefined {
    const spot = this.#spot(place);
    return spot && this.#inWorld(centreOf(spot));
  }

  #inWorld({ x, y }: Point): Point {
    return { x: x + this.#origin.x, y: y + this.#origin.y };
  }

  #box(place: Place): Region | undefined {
    const spot = this.#spot(place);
    if (!spot) return undefined;
    const { pose, reach } = spot;
    const [across, down] = [
      reach.x * Math.hypot(pose.a, pose.b),
      reach.y * Math.hypot(pose.c, pose.d),
    ];
    const { x, y } = this.#inWorld(centreOf(spot));
    return { x: x - across, y: y - down, width: 2 * across, height: 2 * down };
  }

  #obstacles(): Region[] {
    const { obstacles } = this.request;
    this.#regions ??= regionTiles(
      obstacles.filter((part) => part.kind === "region").map((part) => part.id),
    );
    const boxes = obstacles.map((part) => (part.kind === "region" ? undefined : this.#box(part)));
    const shift =
      this.#regions.length > 0 ? this.#inWorld({ x: -scroll().x, y: -scroll().y }) : { x: 0, y: 0 };
    const tiles = this.#regions.map((tile) => ({
      ...tile,
      x: tile.x + shift.x,
      y: tile.y + shift.y,
    }));
    return [...tiles, ...boxes.filter((box) => box !== undefined)];
  }

  #testHits(playback: Playback<Place>, watch: Watch, place: Place): void {
    const box = this.#box(place);
    const hits = (box ? playback.hits(box) : []).filter((hit) => concerns(watch, hit));
    for (const hit of hits) {
      if (!this.#touching.get(watch)?.has(hit.id)) react(watch);
      if (watch.kill) playback.kill(hit);
    }
    this.#touching.set(watch, new Set(hits.map((hit) => hit.id)));
  }
}

function turned(radians: number, scale: number, mirror: boolean): Affine {
  const [cos, sin, side] = [scale * Math.cos(radians), scale * Math.sin(radians), mirror ? -1 : 1];
  return { a: side * cos, b: side * sin, c: -sin, d: cos, tx: 0, ty: 0 };
}
