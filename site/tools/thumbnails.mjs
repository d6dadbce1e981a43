// The gallery's small pictures, from the manual's animations.

import { mkdirSync } from "node:fs";
import sharp from "sharp";

/** A frame that shows less than this share of the fullest one is left out. */
const BLANK = 0.15;

/**
 * How much each frame of an animation differs from its background.
 * @param {string} file
 */
export async function readFrames(file) {
  const animation = sharp(file, { animated: true });
  const { width, pages = 1, delay = [] } = await animation.metadata();
  const all = await animation.removeAlpha().raw().toBuffer();
  const length = all.length / pages;
  const background = [0x14, 0x16, 0x1c];
  return Array.from({ length: pages }, (_, index) => {
    const pixels = all.subarray(index * length, (index + 1) * length);
    const shown = pixels.reduce((sum, byte, at) => {
      const change = Math.abs(byte - (background[at % 3] ?? 0));
      return sum + (change > 8 ? change : 0);
    }, 0);
    return { pixels, shown, width, height: length / 3 / width, delay: delay[index] ?? 100 };
  });
}

/**
 * Writes one that moves, and its fullest frame for when motion is not wanted.
 * @param {string} id
 */
export async function writeThumbnails(id) {
  const frames = await readFrames(`../docs/images/gallery/${id}.gif`);
  const fullest = frames.reduce((a, b) => (a.shown > b.shown ? a : b));
  const kept = frames.filter((frame) => frame.shown >= BLANK * fullest.shown);
  const { width, height } = fullest;
  const write = (/** @type {typeof kept} */ frames, /** @type {string} */ name) => {
    const raw = { width, height: height * frames.length, pageHeight: height };
    // An effect of a few frames is slowed, so that it does not flicker.
    const delay = frames.map((frame) => Math.max(frame.delay, Math.round(600 / frames.length)));
    return sharp(Buffer.concat(frames.map((frame) => frame.pixels)), {
      raw: { ...raw, channels: 3 },
    })
      .webp({ quality: 85, effort: 2, delay, loop: 0 })
      .toFile(`dist/thumbnails/${name}.webp`);
  };
  mkdirSync("dist/thumbnails", { recursive: true });
  await write(kept, id);
  await write([fullest], `${id}-still`);
}
