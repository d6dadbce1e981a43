// Pictures and events that ride particles.

import type { Point } from "../../web/js/affine.js";
import { scroll } from "./map.js";
import type { Place } from "./places.js";

const eventOf = (place: Place) => (place.kind === "event" ? $gameMap.event(place.id) : undefined);
const pictureOf = (place: Place) =>
  place.kind === "picture" ? $gameScreen.picture(place.id) : undefined;

/** `x` and `y` are on the screen. */
export function seat(place: Place, { x, y }: Point, degrees: number): void {
  const [picture, event] = [pictureOf(place), eventOf(place)];
  if (picture) Object.assign(picture, { _x: x, _y: y, _targetX: x, _targetY: y, _angle: degrees });
  if (!event) return;
  const _realX = (x + scroll().x) / $gameMap.tileWidth() - 0.5;
  const _realY = (y + scroll().y + event.shiftY()) / $gameMap.tileHeight() - 0.5;
  Object.assign(event, { _realX, _realY, _x: Math.round(_realX), _y: Math.round(_realY) });
}

export function isGone(place: Place): boolean {
  return !pictureOf(place) && (eventOf(place)?._erased ?? !eventOf(place));
}

export function remove(place: Place): void {
  if (place.kind === "picture") $gameScreen.erasePicture(place.id);
  eventOf(place)?.erase();
}
