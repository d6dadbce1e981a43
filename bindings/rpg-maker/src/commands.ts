// The plugin commands. `header.mjs` describes them to the editor.

import { setQuality } from "../../web/js/load.js";
import { Arguments, numberOf, unknown, type Values, valuesOf } from "./arguments.js";
import { type Context, type Place, placeOf } from "./places.js";
import { LAYERS, type Look, MOMENTS, PLAIN_LOOK, type Request } from "./request.js";
import type { Running } from "./running.js";
import { named, play } from "./stage.js";

export interface Caller {
  places: Context;
  isSkill?: boolean;
  /** Holds the event until these have finished. */
  waitFor?(effects: Running[]): void;
}

interface Command {
  /** The values that need no `key=` in a line, in their order. */
  positional: string[];
  options: string[];
  run(args: Arguments, caller: Caller): void;
}

const LOOK = ["x", "y", "scale", "angle", "mirror", "opacity", "tint", "speed", "layer"];

function lookOf(args: Arguments, old: Look): Look {
  return {
    x: args.number("x") ?? old.x,
    y: args.number("y") ?? old.y,
    scale: args.number("scale") ?? old.scale,
    angle: args.number("angle") ?? old.angle,
    mirror: args.flag("mirror") ?? old.mirror,
    opacity: Math.min(Math.max(args.number("opacity") ?? old.opacity, 0), 255),
    tint: args.color("tint") ?? old.tint,
    speed: Math.max(args.number("speed") ?? old.speed, 0),
    layer: args.choice("layer", LAYERS) ?? old.layer,
  };
}

function optionalPlace(args: Arguments, key: string, caller: Caller): Place | undefined {
  const text = args.text(key);
  return text === undefined ? undefined : placeOf(text, caller.places);
}

/** From `event:1+event:2`. */
function placesOf(list: string, caller: Caller): Place[] {
  return list.split("+").map((text) => placeOf(text.trim(), caller.places));
}

function aimOf(text: string, caller: Caller): Place | Place[] {
  return text.includes("+") ? placesOf(text, caller) : placeOf(text, caller.places);
}

const parameterValue = (text: string) => (text.startsWith("#") ? text : numberOf(text));

/** From `thrust:0.5,team:#ff0000`. */
function parametersOf(list: string | undefined): Request["parameters"] {
  const parameters: Request["parameters"] = {};
  for (const pair of list?.split(/[,，]/) ?? []) {
    const [name = "", value] = pair.split(/[:：]/).map((part) => part.trim());
    if (value === undefined) throw new Error(`write "${pair}" as name:value`);
    parameters[name] = parameterValue(value);
  }
  return parameters;
}

function playCommand(args: Arguments, caller: Caller): void {
  const home = caller.places.target ?? caller.places.this;
  const place = optionalPlace(args, "on", caller) ?? home ?? placeOf("screen", {});
  const aimed = args.text("aim");
  const aim = aimed === undefined ? undefined : aimOf(aimed, caller);
  const isSkill = caller.isSkill === true;
  // As the engine mirrors an animation that plays on an actor.
  const mirror = isSkill && place.kind === "actor" && place === caller.places.target && !aim;
  const [sound, wait] = [args.text("sound"), args.flag("wait")];
  const running = play({
    file: args.required("file").replace(/\.ron$/i, ""),
    name: args.text("name"),
    place,
    inBattle: $gameParty.inBattle(),
    isSkill,
    look: lookOf(args, { ...PLAIN_LOOK, mirror }),
    text: args.text("text"),
    aim,
    targets: {},
    parameters: parametersOf(args.text("set")),
    obstacles: [],
    watches: [],
  });
  if (sound) AudioManager.playSe({ name: sound, volume: 90, pitch: 100, pan: 0 });
  if (wait) caller.waitFor?.([running]);
}

/** An effect may have ended by itself, so a name that nothing has is not an error. */
function chosen(args: Arguments): Running[] {
  const name = args.required("name");
  return named(name.toLowerCase() === "all" ? undefined : name.replace(/\.ron$/i, ""));
}

/** A command that changes the requests of the effects of one name. */
function edit(
  positional: string[],
  options: string[],
  change: (request: Request, args: Arguments, caller: Caller) => void,
): Command {
  return send(positional, options, (running, args, caller) => {
    change(running.request, args, caller);
    running.refresh();
  });
}

/** A command that acts on each of the effects of one name. */
function send(
  positional: string[],
  options: string[],
  act: (running: Running, args: Arguments, caller: Caller) => void,
): Command {
  return {
    positional: ["name", ...positional],
    options,
    run(args, caller) {
      const effects = chosen(args);
      if (effects.length === 0)
        console.warn(`Arcspark: nothing named "${args.text("name")}" is playing`);
      for (const running of effects) act(running, args, caller);
      if (args.flag("wait")) caller.waitFor?.(effects);
    },
  };
}

export const COMMANDS = {
  play: {
    positional: ["file"],
    options: ["on", "name", "aim", "text", "set", "sound", "wait", ...LOOK],
    run: playCommand,
  },
  aim: edit(["at"], ["target"], (request, args, caller) => {
    const [place, target] = [aimOf(args.required("at"), caller), args.text("target")];
    if (target === undefined) Object.assign(request, { aim: place, targets: {} });
    else request.targets[target] = place;
  }),
  set: edit(["parameter", "value"], [], (request, args) => {
    request.parameters[args.required("parameter")] = parameterValue(args.required("value"));
  }),
  change: edit([], LOOK, (request, args) => {
    request.look = lookOf(args, request.look);
  }),
  signal: send(["signal"], ["wait"], (running, args) => running.signal(args.required("signal"))),
  text: send(["text"], ["on", "wait"], (running, args, caller) =>
    running.trigger(args.required("text"), optionalPlace(args, "on", caller)),
  ),
  trigger: send([], ["on", "wait"], (running, args, caller) =>
    running.trigger(undefined, optionalPlace(args, "on", caller)),
  ),
  stop: send([], ["now", "wait"], (running, args) =>
    args.flag("now") ? running.end() : running.stop(),
  ),
  wait: {
    positional: ["name"],
    options: [],
    run: (args, caller) => caller.waitFor?.(chosen(args)),
  },
  watch: edit(
    ["when"],
    ["at", "emitter", "marker", "kill", "switch", "variable", "common"],
    (request, args, caller) => {
      const when = args.choice("when", MOMENTS) ?? "arrival";
      const watch = {
        when,
        emitter: args.text("emitter"),
        marker: args.text("marker"),
        place: when === "hit" ? placeOf(args.required("at"), caller.places) : undefined,
        kill: args.flag("kill") ?? false,
        switch: args.number("switch"),
        variable: args.number("variable"),
        common: args.number("common"),
      };
      const isNew = request.watches.every((old) => JSON.stringify(old) !== JSON.stringify(watch));
      if (isNew) request.watches.push(watch);
    },
  ),
  obstacles: edit(["list"], [], (request, args, caller) => {
    request.obstacles = (args.text("list")?.split(/[\s+]+/) ?? []).map((text) => {
      const id = /^region:(\d+)$/i.exec(text)?.[1];
      return id && !request.inBattle
        ? { kind: "region", id: Number(id) }
        : placeOf(text, caller.places);
    });
  }),
  ride: edit(["emitter", "list"], [], (request, args, caller) => {
    const places = placesOf(args.required("list"), caller);
    if (places.some(({ kind }) => kind !== "picture" && kind !== "event")) {
      throw new Error("only a picture or an event can ride a particle");
    }
    request.riders = { ...request.riders, [args.required("emitter")]: places };
  }),
  confine: edit(["on"], [], (request, args) => {
    request.staysOnScreen = args.flag("on") ?? true;
  }),
  cancel: send([], ["emitter", "at"], (running, args, caller) =>
    running.cancel(args.text("emitter"), optionalPlace(args, "at", caller)),
  ),
  checkpoint: send([], [], (running) => running.checkpoint()),
  rewind: send([], [], (running) => running.rewind()),
  quality: {
    positional: ["value"],
    options: [],
    run: (args) => setQuality(numberOf(args.required("value"))),
  },
} satisfies Record<string, Command>;

/** `values` are MZ's, or the rest of a line. */
export function run(name: string, values: Values | string, caller: Caller): void {
  const command = new Map<string, Command>(Object.entries(COMMANDS)).get(name.toLowerCase());
  if (!command) throw unknown("command", name, Object.keys(COMMANDS));
  const { positional, options } = command;
  const given = typeof values === "string" ? valuesOf(values, positional) : values;
  command.run(new Arguments(given, [...positional, ...options]), caller);
}
