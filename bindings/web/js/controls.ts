// Gives an engine's class the public part of its playback, so that each call is written once.

import type { Playback } from "./playback.js";

const PROPERTIES = ["player", "liveCount", "paused", "timeScale", "lastTrigger"] as const;
const METHODS = [
  "pause",
  "resume",
  "restart",
  "playOnce",
  "seek",
  "stop",
  "teleport",
  "setEffect",
  "setParameter",
  "signal",
  "setTarget",
  "trigger",
  "hits",
  "kill",
  "setObstacles",
  "moveTrigger",
  "setTriggerTarget",
  "stopTrigger",
  "setRegion",
  "cancel",
  "ride",
  "snapshot",
  "restore",
] as const;

/** What a game can do with an effect in any engine. */
export type Controls<Target extends object> = Pick<
  Playback<Target>,
  (typeof PROPERTIES)[number] | (typeof METHODS)[number]
>;

export function addControls<T, Target extends object>(
  prototype: T,
  playbackOf: (object: T) => Playback<Target>,
): void {
  for (const name of PROPERTIES) {
    Object.defineProperty(prototype, name, {
      get() {
        return playbackOf(this)[name];
      },
      set(value) {
        Object.assign(playbackOf(this), { [name]: value });
      },
    });
  }
  for (const name of METHODS) {
    Object.defineProperty(prototype, name, {
      writable: true,
      value(...values: unknown[]) {
        const playback = playbackOf(this);
        return Reflect.apply(playback[name], playback, values);
      },
    });
  }
}
