// Fetches the runtime, a preset and the files that the preset names.

import { IMAGES, RUNTIME } from "./generated/files.js";
import init, {
  Files,
  type InitOutput,
  RawEffect,
  Refusal,
  setQuality as setRuntimeQuality,
} from "./generated/runtime.js";
import { decodeInBrowser } from "./pictures.js";
import { Player } from "./player.js";
import { type ParameterInfo, type RailPoint, readValue } from "./records.js";

/** Gives the bytes of an image or a font, by the name that the preset has for it. */
export type Lookup = (name: string) => Uint8Array | Promise<Uint8Array>;

const BUILTIN = "builtin:/";

/** Why a preset cannot be played. Its `message` reads `file: line:column: field: reason`. */
export class PresetError extends Error {
  /** The address that was given to `load`. */
  readonly file: string | undefined;
  /** From 1. */
  readonly line: number | undefined;
  /** From 1. */
  readonly column: number | undefined;
  /** The path to the field, such as `emitters[0].size.start`. */
  readonly field: string | undefined;
  /** What is wrong, without the other parts. */
  readonly reason: string;

  constructor(cause: unknown, file?: string) {
    const parts = cause instanceof Refusal || cause instanceof PresetError ? cause : undefined;
    const message = parts?.message ?? messageOf(cause);
    super(file === undefined ? message : `${file}: ${message}`, { cause });
    this.file = file;
    this.line = parts?.line;
    this.column = parts?.column;
    this.field = parts?.field;
    this.reason = parts?.reason ?? message;
  }
}

function explained<T>(compile: () => T): T {
  try {
    return compile();
  } catch (cause) {
    throw new PresetError(cause);
  }
}

/** A loaded effect. It never changes, and any number of players can share it. */
export class Effect extends RawEffect {
  /** What `setParameter` can set, in the order of the names. */
  get parameters(): ParameterInfo[] {
    return this._parameter_names().map((name, index) => {
      const [min = 0, max = 1, ...value] = this._parameter_info(index);
      return { name, min, max, value: readValue(value) };
    });
  }

  /** The place at a distance along a rail. A closed rail goes round, and an open one keeps its ends. */
  railAt(name: string, distance: number): RailPoint {
    const [x = 0, y = 0, across = 0, down = 0] = this._rail_at(name, distance);
    return { position: [x, y], direction: [across, down] };
  }

  /** Starts a copy of the effect at time 0, at the origin. */
  play(): Player {
    return new Player(this, runtimeMemory());
  }
}

/** The part of Node's `process` that we use. Naming its modules in an import upsets bundlers. */
interface Node {
  getBuiltinModule(name: string): {
    readFile(url: URL): Promise<Uint8Array>;
    pathToFileURL(path: string): URL;
  };
}
const node = (globalThis as { process?: Node }).process;

async function read(url: URL): Promise<Uint8Array> {
  try {
    if (url.protocol === "file:" && node) {
      return await node.getBuiltinModule("fs/promises").readFile(url);
    }
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`cannot read ${url}: ${messageOf(cause)}`, { cause });
  }
}

/** A development server answers with its front page for any file that it does not have. */
function unlessPage(url: string | URL, bytes: Uint8Array): Uint8Array {
  if (/^\s*<(!doctype|html|head|script)/i.test(new TextDecoder().decode(bytes.subarray(0, 64)))) {
    throw new Error(`cannot read ${url}: there is no such file, so the server sent a web page`);
  }
  return bytes;
}

async function readOwn(url: URL): Promise<Uint8Array> {
  return unlessPage(url, await read(url));
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Remembers what succeeds, so that a failure of the network can be tried again. */
function once<T>(make: (key: string) => Promise<T>): (key: string) => Promise<T> {
  const made = new Map<string, Promise<T>>();
  return (key) => {
    const promise = made.get(key) ?? make(key);
    made.set(key, promise);
    promise.catch(() => made.delete(key));
    return promise;
  };
}

/** The package's own files, for a host that cannot fetch them. */
export interface Sources {
  /** The bytes of `arcspark/runtime.wasm`, or its compiled module. */
  runtime?: BufferSource | WebAssembly.Module;
  /** Gives a file of `arcspark/images`, by a name such as `glow.png`. */
  images?: Lookup;
}

/** `development/files.js` fills it too. */
export const given: Sources = {};

let memory: WebAssembly.Memory | undefined;
let quality = 1;

const runtime = once<InitOutput>(async () => {
  const module_or_path = given.runtime ?? ((await readOwn(RUNTIME())) as BufferSource);
  const started = await init({ module_or_path });
  memory = started.memory;
  setRuntimeQuality(quality);
  return started;
});

export function runtimeMemory(): WebAssembly.Memory {
  if (!memory) throw new Error("Arcspark has not started yet: wait for `load`, `parse` or `start`");
  return memory;
}

/**
 * Thins out the births of every player evenly, from now on. It runs from 0 to 1, and the default is 1.
 * It spares the emitters that are `essential`, that have a `hitbox`, or that have only a few particles.
 */
export function setQuality(value: number): void {
  quality = value;
  if (memory) setRuntimeQuality(value);
}

const builtin = once(async (name) => {
  const bytes = await (given.images?.(`${name}.png`) ?? readOwn((IMAGES[name] as () => URL)()));
  if (!ArrayBuffer.isView(bytes)) throw new Error(`the images gave no bytes for ${name}.png`);
  return bytes;
});

/** Starts the runtime, which the first `load` or `parse` otherwise does. It fetches what is not given. */
export async function start(sources: Sources = {}): Promise<void> {
  Object.assign(given, sources);
  await runtime("");
}

function noLookup(name: string): never {
  throw new Error(`the preset needs ${name}: give a lookup, or export it as a bundle`);
}

/**
 * Loads a preset from its text or bytes. A bundle needs no `lookup`.
 *
 * @throws A `PresetError` if the preset is invalid.
 */
export async function parse(preset: string | Uint8Array, lookup?: Lookup): Promise<Effect> {
  await runtime("");
  const bytes = typeof preset === "string" ? new TextEncoder().encode(preset) : preset;
  const find = async (name: string) => {
    const found = name.startsWith(BUILTIN)
      ? builtin(name.slice(BUILTIN.length, -".png".length))
      : (lookup ?? noLookup)(name);
    const bytes = await found;
    if (!ArrayBuffer.isView(bytes)) throw new Error(`the lookup gave no bytes for ${name}`);
    return { name, bytes };
  };
  const fetched = await Promise.all(explained(() => Files.needed(bytes)).map(find));
  const files = new Files();
  for (const file of fetched) files.add(file.name, file.bytes);
  try {
    return await compile(bytes, files);
  } finally {
    files.free();
  }
}

/** Tries again after each picture that the browser has to decode. */
async function compile(preset: Uint8Array, files: Files): Promise<Effect> {
  try {
    return new Effect(preset, files);
  } catch (cause) {
    const picture = files.takeUndecoded();
    const image = picture && (await decodeInBrowser(picture));
    if (!picture || !image) throw new PresetError(cause);
    files.addPixels(picture, image.width, image.height, image.rgba);
    return compile(preset, files);
  }
}

/**
 * Fetches a preset and the images beside it. In Node, `url` may be a path.
 *
 * @throws An `Error` that names the file, if one cannot be read or the preset is invalid.
 */
export async function load(url: string | URL): Promise<Effect> {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  const base = new URL(url, page ?? node?.getBuiltinModule("url").pathToFileURL("./"));
  return loadWith(base.href, (address) => read(new URL(address)), `${url}`);
}

/** As `load`, through an engine's own way to read. An error names the preset as `label`. */
export async function loadWith(
  url: string,
  read: (url: string) => Promise<Uint8Array>,
  label = url,
): Promise<Effect> {
  const folder = url.replace(/[?#].*/, "").replace(/[^/]*$/, "");
  const file = async (url: string) => unlessPage(url, await read(url));
  const beside = (name: string) => file(folder + name.split("/").map(encodeURIComponent).join("/"));
  return parse(await file(url), beside).catch((cause) => {
    throw new PresetError(cause, label);
  });
}
