// Turns what particles do into switches, variables and common events.

import type { Marker } from "../../web/js/records.js";
import type { Watch } from "./request.js";

export function concerns(watch: Watch, event: { emitterName: string; marker?: Marker }): boolean {
  const isOfMarker = watch.marker === undefined || watch.marker === event.marker?.name;
  return isOfMarker && (watch.emitter === undefined || watch.emitter === event.emitterName);
}

export function react(watch: Watch): void {
  if (watch.switch) $gameSwitches.setValue(watch.switch, true);
  if (watch.variable)
    $gameVariables.setValue(watch.variable, Number($gameVariables.value(watch.variable)) + 1);
  if (watch.common) $gameTemp.reserveCommonEvent(watch.common);
}
