// Plays the gallery, and whatever is dropped on the page.

import { type Effect, load, type Player, parse, Renderer } from "arcspark";

/** The gallery's presets are made to fit this many units. */
const STAGE = { width: 720, height: 540 };

function element<T extends HTMLElement>(selector: string): T {
  const found = document.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

const canvas = element<HTMLCanvasElement>("canvas");
const [status, problem] = [element("#status"), element("#problem")];
let playing: { name: string; player: Player } | undefined;
let newest: Promise<Effect> | undefined;

function complain(error: unknown): void {
  problem.textContent = error instanceof Error ? error.message : String(error);
  problem.hidden = false;
}

/** The old effect plays on until the new one has loaded, and stays if it fails. */
async function show(loading: Promise<Effect>, fallbackName: string): Promise<void> {
  newest = loading;
  try {
    const effect = await loading;
    if (newest === loading) {
      playing?.player.free();
      playing = { name: effect.name || fallbackName, player: effect.play() };
      problem.hidden = true;
    }
    effect.free();
  } catch (error) {
    if (newest === loading) complain(error);
  }
}

async function fromFiles(files: File[]): Promise<Effect> {
  const bytes = async (file: File | undefined, absence: string) => {
    if (!file) throw new Error(absence);
    return new Uint8Array(await file.arrayBuffer());
  };
  const preset = files.find((file) => file.name.toLowerCase().endsWith(".ron"));
  return parse(await bytes(preset, "Drop a .ron file."), (name) => {
    const file = files.find((file) => file.name === name.split("/").pop());
    return bytes(file, `The preset needs ${name}. Drop both together, or export a bundle.`);
  });
}

function open(files: FileList | null | undefined): void {
  if (!files?.[0]) return;
  history.replaceState(null, "", location.pathname);
  markLink("");
  void show(fromFiles([...files]), files[0].name);
}

function markLink(name: string): void {
  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = String(link.hash === `#${name}`);
  }
}

function followHash(): void {
  const name = location.hash.slice(1) || "firework";
  markLink(name);
  void show(load(`presets/${name}.ron`), name);
}

function view() {
  const scale = Math.min(canvas.width / STAGE.width, canvas.height / STAGE.height);
  return { x: canvas.width / 2, y: canvas.height / 2, scale };
}

function animate(renderer: Renderer, before: number): void {
  requestAnimationFrame((now) => {
    const width = Math.round(canvas.clientWidth * devicePixelRatio);
    const height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    renderer.clear(0.07, 0.08, 0.11);
    if (playing) {
      const { name, player } = playing;
      if (player.finished) player.restartWithSeed(BigInt(Math.round(now)));
      player.advance(Math.min((now - before) / 1000, 0.1));
      renderer.draw(player, view());
      status.textContent = `${name}: ${player.liveCount} live`;
    }
    animate(renderer, now);
  });
}

addEventListener("hashchange", followHash);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files);
});
const picker = element<HTMLInputElement>("input");
picker.addEventListener("change", () => {
  open(picker.files);
  // So that the same file can be picked again once it has been edited.
  picker.value = "";
});
canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
  const { x, y, scale } = view();
  const world = (offset: number, origin: number) => (offset * devicePixelRatio - origin) / scale;
  playing?.player.trigger(world(offsetX, x), world(offsetY, y));
});

try {
  animate(new Renderer(canvas), performance.now());
  const index = await (await fetch("presets/index.txt")).text();
  for (const name of index.match(/^.+(?=\.ron$)/gm) ?? []) {
    const link = { href: `#${name}`, textContent: name.replaceAll("-", " ") };
    element("nav").append(Object.assign(document.createElement("a"), link));
  }
  followHash();
} catch (error) {
  complain(error);
}
