// Joins the plugin to the engine.

import type { Values } from "./arguments.js";
import { COMMANDS, run } from "./commands.js";
import { isStarting } from "./library.js";
import { type Context, placeOfBattler } from "./places.js";
import { PLUGIN, reporting, throwReported } from "./settings.js";
import * as stage from "./stage.js";

// biome-ignore lint/suspicious/noExplicitAny: no other type stands for every function.
type Method = (...args: any[]) => unknown;

/** Replaces a method with one that can call the old one. */
function extend<K extends string, T extends Record<K, Method>>(
  object: T,
  key: K,
  method: (this: T, old: () => ReturnType<T[K]>, ...args: Parameters<T[K]>) => ReturnType<T[K]>,
): void {
  const old = object[key];
  object[key] = function (this: T, ...args: Parameters<T[K]>) {
    return method.call(this, () => old.apply(this, args) as ReturnType<T[K]>, ...args);
  } as T[K];
}

function runForEvent(interpreter: Interpreter, name: string, values: Values | string): void {
  const places: Context = {};
  const [id, user] = [interpreter.eventId(), BattleManager._subject];
  // After a transfer the event is gone, as it is for the engine's own commands. No event has the id 0.
  if (!$gameParty.inBattle() && id > 0)
    places.this = { kind: "event", id: interpreter.isOnCurrentMap() ? id : 0 };
  if ($gameParty.inBattle() && user) places.user = placeOfBattler(user);
  reporting(typeof values === "string" ? `${name} ${values}` : name, () =>
    run(name, values, {
      places,
      waitFor(effects) {
        interpreter._arcsparkWait = effects.map((running) => running.serial);
        interpreter.setWaitMode("arcspark");
      },
    }),
  );
  throwReported();
}

function noteTag(item: Noted | undefined): string | undefined {
  const tag = Object.entries(item?.meta ?? {}).find(([key]) => key.toLowerCase() === "arcspark");
  return tag && (tag[1] === true ? "" : tag[1]);
}

for (const name of Object.keys(COMMANDS)) {
  PluginManager.registerCommand?.(PLUGIN, name, function (values) {
    runForEvent(this, name, values);
  });
}

extend(Game_Interpreter.prototype, "pluginCommand", function (old, command, [name = "", ...words]) {
  old();
  if (command.toLowerCase() === "arcspark") runForEvent(this, name, words.join(" "));
});

extend(Game_Interpreter.prototype, "updateWaitMode", function (old) {
  const isAwaited = ({ serial }: { serial: number }) =>
    this._arcsparkWait?.includes(serial) === true;
  return (this._waitMode === "arcspark" && stage.isAnyBusy(isAwaited)) || old();
});

extend(Scene_Boot.prototype, "isReady", (old) => {
  throwReported();
  return old() && !isStarting();
});

extend(Spriteset_Map.prototype, "update", function (old) {
  old();
  stage.update(this, false);
});

extend(Spriteset_Battle.prototype, "update", function (old) {
  old();
  stage.update(this, true);
});

extend(
  Spriteset_Battle.prototype,
  "isBusy",
  (old) => old() || stage.isAnyBusy(({ request }) => request.isSkill),
);

extend(Scene_Battle.prototype, "terminate", (old) => {
  old();
  stage.endAll((request) => request.inBattle);
});

extend(Game_Map.prototype, "setup", function (old, mapId) {
  // The engine sets the same map up again when it loads a save from before a patch.
  const isLeft = mapId !== this.mapId();
  old();
  if (isLeft) stage.leaveMap();
  for (const event of this.events()) {
    const [tag, id] = [noteTag(event.event()), event.eventId()];
    if (tag === undefined) continue;
    reporting(`the note of event ${id}`, () =>
      run("play", tag, { places: { this: { kind: "event", id } } }),
    );
  }
});

extend(Window_BattleLog.prototype, "startAction", function (old, subject, action, targets) {
  const [item, first] = [action.item(), this._methods.length];
  old();
  // A negative number means the animation of the weapon.
  const tag = noteTag(item) ?? (item.animationId < 0 ? noteTag(subject.weapons?.()[0]) : undefined);
  const step = this._methods.slice(first).find(({ name }) => name === "showAnimation");
  if (step && tag !== undefined)
    Object.assign(step, { name: "showArcspark", params: [tag, subject, [...targets]] });
});

Window_BattleLog.prototype.showArcspark = (tag, subject, targets) => {
  for (const target of new Set(targets.length > 0 ? targets : [subject])) {
    const places = { user: placeOfBattler(subject), target: placeOfBattler(target) };
    reporting(`<arcspark:${tag}>`, () => run("play", tag, { places, isSkill: true }));
  }
};

extend(DataManager, "createGameObjects", (old) => {
  old();
  stage.endAll();
});

extend(DataManager, "makeSaveContents", (old) => Object.assign(old(), { arcspark: stage.save() }));

extend(DataManager, "extractSaveContents", (old, contents) => {
  old();
  stage.restore(contents.arcspark);
});
