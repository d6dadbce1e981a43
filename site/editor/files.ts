// Files that come in by the picker or a drop, and go out as downloads.

import { unzipSync, zipSync } from "fflate";
import { fromEvent } from "file-selector";
import { make } from "../dom.js";
import { tell } from "./notice.js";

export interface Brought {
  path: string;
  bytes: Uint8Array;
}

/** All that is brought stays in the tab's memory. */
const MAX_MEBIBYTES = 256;
const MAX_FILES = 5000;

let dropped: Brought[] = [];

/** What engines and tools keep for themselves. Unity's folders lie beside its `Assets`. */
function isWanted(path: string, unityProjects: Set<string>): boolean {
  const unitys = /^(.*?\/|)(?:Library|Temp|Logs|obj)\//.exec(path)?.[1];
  if (unitys !== undefined && unityProjects.has(unitys)) return false;
  return !/(^|\/)(\.godot|\.import|\.git|node_modules|__MACOSX)\/|\/$/.test(path);
}

/** Those that are wanted. It throws if they are past the limits. */
function sift<T extends { path: string; size: number }>(files: T[]): T[] {
  const projects = new Set(files.flatMap(({ path }) => /^(.*?\/|)Assets\//.exec(path)?.[1] ?? []));
  const wanted = files.filter(({ path }) => isWanted(path, projects));
  const size = wanted.reduce((sum, file) => sum + file.size, 0);
  if (wanted.length > MAX_FILES || size > MAX_MEBIBYTES * 2 ** 20) {
    throw new Error(`The limit is ${MAX_FILES} files and ${MAX_MEBIBYTES} MiB at a time.`);
  }
  return wanted;
}

/** An archive becomes a folder of its name. It is measured before anything is unpacked. */
function unpack({ path, bytes }: Brought): Brought[] {
  const listed: { path: string; size: number }[] = [];
  unzipSync(bytes, {
    filter: (file) => !listed.push({ path: file.name, size: file.originalSize }),
  });
  const wanted = new Set(sift(listed).map((file) => file.path));
  const inside = Object.entries(unzipSync(bytes, { filter: (file) => wanted.has(file.name) }));
  return inside.map(([name, bytes]) => ({ path: `${path.slice(0, -4)}/${name}`, bytes }));
}

/** A failure is told, and gives no files. */
async function read(event: Event): Promise<Brought[]> {
  try {
    const files = (await fromEvent(event)).filter((file) => file instanceof File);
    const described = files.map((file) => {
      return { file, size: file.size, path: (file.path ?? file.name).replace(/^\.?\//, "") };
    });
    const bring = async ({ file, path }: (typeof described)[number]) => ({
      path,
      bytes: new Uint8Array(await file.arrayBuffer()),
    });
    const brought = await Promise.all(sift(described).map(bring));
    const [only, other] = brought;
    return only && !other && /\.zip$/i.test(only.path) ? unpack(only) : brought;
  } catch (error) {
    tell("The files were not opened.", error, "Close");
    return [];
  }
}

export function pickFiles(accept: string): Promise<Brought[]> {
  const input = make("input", { type: "file", multiple: true, accept, webkitdirectory: !accept });
  return new Promise((resolve) => {
    input.addEventListener("change", (event) => resolve(read(event)));
    input.addEventListener("cancel", () => resolve([]));
    input.click();
  });
}

export async function noteDrop(event: DragEvent): Promise<void> {
  dropped = await read(event);
}

export function takeDropped(): Brought[] {
  return dropped.splice(0);
}

export function download(archive: string, paths: string[], files: Uint8Array<ArrayBuffer>[]): void {
  const entries = Object.fromEntries(files.map((bytes, index) => [paths[index], bytes]));
  const isOne = files.length === 1;
  const [name, parts] = isOne ? [paths[0], files] : [archive, [zipSync(entries, { level: 0 })]];
  // Without this type, a browser may add ".txt" to a preset's name.
  const href = URL.createObjectURL(
    new Blob(parts as BlobPart[], { type: "application/octet-stream" }),
  );
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
