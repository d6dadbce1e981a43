// The map in pixels.

import type { Point } from "../../web/js/affine.js";
import type { Region } from "../../web/js/playback.js";

/** How far the map has scrolled, in whole pixels. */
export function scroll(): Point {
  const x = Math.round($gameMap.displayX() * $gameMap.tileWidth());
  return { x, y: Math.round($gameMap.displayY() * $gameMap.tileHeight()) };
}

/** The part of a move that is only the seam of a looping map. */
export function wrapping(x: number, y: number): Point {
  const whole = (move: number, size: number) => Math.round(move / size) * size;
  return {
    x: $gameMap.isLoopHorizontal() ? whole(x, $gameMap.width() * $gameMap.tileWidth()) : 0,
    y: $gameMap.isLoopVertical() ? whole(y, $gameMap.height() * $gameMap.tileHeight()) : 0,
  };
}

/** The tiles of these regions on the map, with those of each row joined. */
export function regionTiles(ids: number[]): Region[] {
  if (ids.length === 0) return [];
  const [width, height] = [$gameMap.tileWidth(), $gameMap.tileHeight()];
  const runs: Region[] = [];
  for (let y = 0; y < $gameMap.height(); y++) {
    for (let x = 0; x < $gameMap.width(); x++) {
      const start = x;
      while (x < $gameMap.width() && ids.includes($gameMap.regionId(x, y))) x++;
      if (x > start)
        runs.push({ x: start * width, y: y * height, width: (x - start) * width, height });
    }
  }
  return runs;
}
