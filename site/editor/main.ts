// Loads the editor, and passes on what it cannot hear from its canvas.

import { element, fetchOk } from "../dom.js";
import { noteDrop } from "./files.js";
import init, { Editor } from "./generated/runtime.js";
import { useProgram } from "./jobs.js";
import { tell } from "./notice.js";
import { findAbandonedWork, hasUnsavedWork, onWorkNews } from "./work.js";

/** From the build. A server that compresses the file gives only its packed length. */
declare const PROGRAM_BYTES: number;

const RECOVERY = "Reload the page, and the editor will offer your unsaved work back.";

async function compile(): Promise<WebAssembly.Module> {
  const bar = element<HTMLProgressElement>("progress");
  Object.assign(bar, { max: PROGRAM_BYTES, value: 0 });
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, next) {
      bar.value += bytes.length;
      next.enqueue(bytes);
    },
  });
  const body = (await fetchOk("editor.wasm")).body?.pipeThrough(counter);
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}

function listen(editor: Editor, canvas: HTMLCanvasElement): void {
  // These come before the canvas's own listeners.
  const first = { capture: true };
  const takeKey = (event: KeyboardEvent) => {
    const held = [event.ctrlKey || event.metaKey, event.altKey, event.shiftKey] as const;
    const key = event.altKey ? event.code.replace("Key", "") : event.key;
    if (Editor.isShortcut(key, ...held)) event.preventDefault();
  };
  const takeDrop = (event: DragEvent) => {
    event.preventDefault();
    void noteDrop(event).then(() => editor.wake());
  };
  addEventListener("keydown", takeKey, first);
  addEventListener("drop", takeDrop, first);
  onWorkNews(() => editor.wake());
  // Another tab may have closed meanwhile.
  addEventListener("focus", () => void findAbandonedWork());
  addEventListener("hashchange", () => editor.wake());
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => {
    tell("The graphics device was lost.", RECOVERY, "Reload");
  });
  addEventListener("error", () => {
    const cause = editor.failure();
    if (cause) tell("The editor had to stop.", `${RECOVERY} (${cause})`, "Reload");
  });
}

function hasWebGl2(): boolean {
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null;
}

async function start(): Promise<void> {
  const program = await compile();
  useProgram(program);
  await Promise.all([init({ module_or_path: program }), findAbandonedWork()]);
  const canvas = element<HTMLCanvasElement>("canvas");
  listen(await Editor.start(canvas), canvas);
  element("#loading").hidden = true;
  canvas.focus();
}

if (hasWebGl2()) {
  start().catch((error) => tell("The editor did not load.", error, "Reload"));
} else {
  const advice = "Turn on graphics acceleration in the browser's settings, or use a newer browser.";
  tell("The editor needs WebGL 2.", advice, "Reload");
}
