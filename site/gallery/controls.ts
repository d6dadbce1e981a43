// A slider or a swatch for each of an effect's parameters, a button for each signal, and a
// choice among its targets.

import type { Effect, ParameterInfo, ParameterValue, Player } from "arcspark";
import { make } from "../dom.js";
import type { Stage } from "./stage.js";

function hex(color: readonly number[]): string {
  const byte = (share: number) =>
    Math.round(share * 255)
      .toString(16)
      .padStart(2, "0");
  return `#${color.map(byte).join("")}`;
}

function control(
  { name, value, min, max }: ParameterInfo,
  set: (value: ParameterValue | string) => void,
): HTMLElement {
  if (typeof value !== "number") {
    const swatch = make("input", { type: "color", value: hex(value) });
    swatch.addEventListener("input", () => set(swatch.value));
    return make("label", {}, name, swatch);
  }
  const range = { type: "range", min: `${min}`, max: `${max}`, step: `${(max - min) / 100}` };
  const slider = make("input", { ...range, value: `${value}` });
  const number = make("output", { ariaHidden: "true" });
  const show = (value: number) => number.replaceChildren(`${Number(value.toPrecision(3))}`);
  show(value);
  slider.addEventListener("input", () => {
    set(slider.valueAsNumber);
    show(slider.valueAsNumber);
  });
  return make("label", {}, name, slider, number);
}

export function controls(effect: Effect, player: Player, stage: Stage): HTMLElement[] {
  const parameters = effect.parameters.map((parameter) =>
    control(parameter, (value) => {
      player.setParameter(parameter.name, value);
      // A still picture shows the value as if it had always been so.
      if (stage.isPaused) player.seek(player.time);
    }),
  );
  const signals = effect.signals.map((name) =>
    make("button", { type: "button", onclick: () => player.signal(name) }, `Signal: ${name}`),
  );
  const targets = make("select", {}, ...effect.targets.map((name) => make("option", {}, name)));
  targets.addEventListener("change", () => stage.chooseTarget(targets.value));
  const choice = effect.targets.length > 1 ? [make("label", {}, "Target", targets)] : [];
  return [...parameters, ...signals, ...choice];
}
