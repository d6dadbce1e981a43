// All the effects of the game that is being played.

import { keepOnly } from "./library.js";
import type { Place } from "./places.js";
import type { Request } from "./request.js";
import { Running, type Saved } from "./running.js";
import { throwReported } from "./settings.js";

let all: Running[] = [];
/** What each was started with, to know a repeated command. */
const firstRequests = new WeakMap<Running, string>();

const samePlace = (one: Place, other: Place) => JSON.stringify(one) === JSON.stringify(other);

/** Those of the map or of the battle, whichever is on now. Without a name, all of them. */
export function named(name?: string): Running[] {
  const here = all.filter(
    ({ request, ended }) => !ended && request.inBattle === $gameParty.inBattle(),
  );
  return here.filter((running) => name === undefined || running.name === name);
}

/** A lasting effect replaces its namesake on the same place, unless it is the very same loop. */
export function play(request: Request): Running {
  const text = JSON.stringify(request);
  // A skill with many targets would otherwise draw an effect on its user or the screen many times.
  const repeat = all.find(
    (other) => request.isSkill && !other.ended && firstRequests.get(other) === text,
  );
  if (repeat) return repeat;
  const twins = named(request.name ?? request.file);
  const old = twins.find((twin) => twin.lasts && samePlace(twin.request.place, request.place));
  if (old?.isLooping && firstRequests.get(old) === text) return old;
  old?.stop();
  // The first looks as it does in the editor, and its copies differ from it.
  const seed = twins.length > 0 ? 1 + Math.floor(Math.random() * 0xffff_fffe) : 0;
  const running = new Running({ request, seed, time: 0, signals: [] });
  firstRequests.set(running, text);
  all.push(running);
  return running;
}

export function update(spriteset: Spriteset, inBattle: boolean): void {
  for (const running of all) {
    if (!running.ended && running.request.inBattle === inBattle) running.update(spriteset);
  }
  all = all.filter((running) => !running.ended);
  throwReported();
}

export function isAnyBusy(test: (running: Running) => boolean): boolean {
  return all.some((running) => test(running) && running.isBusy);
}

export function endAll(test: (request: Request) => boolean = () => true): void {
  for (const running of all) if (test(running.request)) running.end();
  all = all.filter((running) => !running.ended);
}

/** Ends what belongs to the map that is left, and frees the presets that nothing plays. */
export function leaveMap(): void {
  const isLeft = (place?: { kind: string }) =>
    ["event", "map", "region"].includes(place?.kind ?? "");
  endAll(({ place, aim, targets }) =>
    [place].concat(aim ?? [], ...Object.values(targets)).some(isLeft),
  );
  for (const running of all) {
    const { request } = running;
    request.obstacles = request.obstacles.filter((obstacle) => !isLeft(obstacle));
    request.watches = request.watches.filter((watch) => !isLeft(watch.place));
    for (const [emitter, places] of Object.entries(request.riders ?? {})) {
      request.riders = { ...request.riders, [emitter]: places.filter((place) => !isLeft(place)) };
    }
    running.refresh();
  }
  keepOnly(all.map((running) => running.request.file));
}

/** A string, because MV's way of saving changes the objects that it is given. */
export function save(): string {
  const kept = all.filter((running) => running.lasts && !running.request.inBattle);
  return JSON.stringify(kept.map((running) => [running.save(), firstRequests.get(running)]));
}

export function restore(text = "[]"): void {
  endAll();
  for (const [saved, first] of JSON.parse(text) as [Saved, string][]) {
    const running = new Running(saved);
    firstRequests.set(running, first);
    all.push(running);
  }
}
