// Has the browser decode the pictures that the runtime cannot, which spares the download its codecs.

import type { Texture } from "./records.js";

type Image = Pick<Texture, "width" | "height" | "rgba">;

/** The runtime refuses more by its size alone. */
const MAX_PIXELS = 64_000_000;

/** Nothing, if there is no browser or it cannot decode the file either. */
export async function decodeInBrowser(file: Uint8Array): Promise<Image | undefined> {
  if (typeof createImageBitmap !== "function") return undefined;
  const blob = new Blob([file as BlobPart]);
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" }).catch(() => {});
  if (!bitmap) return undefined;
  const { width, height } = bitmap;
  let rgba = new Uint8Array();
  if (width * height <= MAX_PIXELS) {
    const canvas = globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
    const context = Object.assign(canvas, { width, height }).getContext("2d", {
      willReadFrequently: true,
    }) as CanvasRenderingContext2D;
    context.drawImage(bitmap, 0, 0);
    rgba = new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
  }
  bitmap.close();
  return { width, height, rgba };
}
