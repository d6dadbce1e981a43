// Copies of unsaved work. Each tab stores its own under its own id, and holds a lock of that name.
// The browser lifts the lock when the tab ends in any way, so a copy without one is abandoned.

import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";
import { messageOf } from "../dom.js";

interface Copy {
  text: string;
  /** In milliseconds since 1970. */
  written: number;
}

export interface Abandoned extends Copy {
  id: string;
  files: Uint8Array;
}

const own = crypto.getRandomValues(new Uint32Array(4)).join("-");
/** The files are large and seldom change, so they have a key of their own. */
const filesKey = (id: string) => `${id} files`;
const store = createStore("arcspark", "unsaved");

let abandoned: Abandoned[] = [];
let failure: string | undefined;
let isKept = false;
/** Files that a failed write has yet to store. */
let unstored: Uint8Array | undefined;
let wake = () => {};

/** The lock of this tab's last page may outlast that page by a moment. */
const RELEASE_MILLISECONDS = 1500;

/** The id that this tab had before a reload. */
function swapId(): string | null {
  try {
    const before = sessionStorage.getItem("arcspark work");
    sessionStorage.setItem("arcspark work", own);
    return before;
  } catch {
    return null;
  }
}

const before = swapId();
// A page that is served without HTTPS has no locks, and takes every copy for abandoned.
void navigator.locks?.request(own, () => new Promise(() => {}));
const released =
  before &&
  navigator.locks
    ?.request(before, { signal: AbortSignal.timeout(RELEASE_MILLISECONDS) }, () => {})
    .catch(() => {});

async function watch(write: () => Promise<void>): Promise<void> {
  try {
    await write();
    failure = undefined;
  } catch (error) {
    // A full storage has only a name.
    failure = messageOf(error) || String(error);
  }
  wake();
}

export function onWorkNews(listener: () => void): void {
  wake = listener;
}

export function workFailure(): string | undefined {
  return failure;
}

async function readAbandoned(): Promise<Abandoned[]> {
  await released;
  const held = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
  const found: Abandoned[] = [];
  for (const id of await keys<string>(store)) {
    if (id === own || id.endsWith(filesKey("")) || held.includes(id)) continue;
    const [copy, files = new Uint8Array()] = await getMany([id, filesKey(id)], store);
    if (copy) found.push({ ...copy, id, files });
  }
  const isOwn = (work: Abandoned) => Number(work.id === before);
  return found.sort((a, b) => isOwn(b) - isOwn(a) || b.written - a.written);
}

/** A storage that cannot be read has nothing to offer, and the first write tells why. */
export async function findAbandonedWork(): Promise<void> {
  abandoned = await readAbandoned().catch(() => []);
}

export function hasUnsavedWork(): boolean {
  return isKept;
}

async function write(text: string, files: Uint8Array | undefined): Promise<void> {
  const rows: [string, Copy | Uint8Array][] = [[own, { text, written: Date.now() }]];
  if (files) rows.push([filesKey(own), files]);
  await setMany(rows, store);
  if (unstored === files) unstored = undefined;
}

export function keepWork(text: string, files: Uint8Array | undefined): void {
  isKept = true;
  unstored = files ?? unstored;
  void watch(() => write(text, unstored));
}

export function dropWork(): void {
  isKept = false;
  discardWork(own);
}

export function abandonedWork(): Abandoned[] {
  return abandoned;
}

/** The old copy goes only once this tab has its own. */
export function adoptWork(id: string): void {
  for (const { text, files } of abandoned.filter((work) => work.id === id)) {
    void watch(() => write(text, files).then(() => discardWork(id)));
  }
}

export function discardWork(id: string): void {
  abandoned = abandoned.filter((work) => work.id !== id);
  void watch(() => delMany([id, filesKey(id)], store));
}
