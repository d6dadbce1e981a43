// What the page does for the editor. `src/editor/imported.rs` is the other side.

import { fetchOk } from "../dom.js";

export { download, pickFiles, takeDropped } from "./files.js";
export { reportProgress, runJob } from "./jobs.js";
export { abandonedWork, adoptWork, discardWork, dropWork, keepWork, workFailure } from "./work.js";

let followed = "";

export function takeLink(): string | undefined {
  const link = location.hash.slice(1);
  const isNew = link !== followed;
  followed = link;
  return isNew && link ? link : undefined;
}

export function showLink(link: string): string {
  history.replaceState(null, "", link ? `#${link}` : location.pathname + location.search);
  followed = link;
  return location.href;
}

export function pause(): Promise<void> {
  return new Promise((resume) => setTimeout(resume));
}

export function setTitle(title: string): void {
  document.title = title;
}

export async function writeClipboard(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
}

export async function readClipboard(): Promise<string> {
  return navigator.clipboard.readText();
}

export async function fetchChineseFont(): Promise<Uint8Array> {
  return new Uint8Array(await (await fetchOk("chinese.ttf")).arrayBuffer());
}
