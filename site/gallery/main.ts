// The gallery: one effect on the stage, and all the others to choose from.

import type { Effect } from "arcspark";
import { element, make, messageOf } from "../dom.js";
import { Cards } from "./cards.js";
import type { Entry, Snippet } from "./catalogue.js";
import { controls } from "./controls.js";
import { hideProblem, Mistake, showProblem } from "./problem.js";
import { fromFiles, fromGallery, type Source } from "./sources.js";
import { Stage } from "./stage.js";

/** From the build. */
declare const CATALOGUE: Entry[];
declare const SNIPPETS: Snippet[];

const FIRST = "firework";

const engines = element<HTMLSelectElement>("#engine");
const cards = new Cards(CATALOGUE, (entry) => void show(fromGallery(CATALOGUE, entry.id)));
let isPaused = matchMedia("(prefers-reduced-motion: reduce)").matches;
let stage: Stage | undefined;
let shown: Source | undefined;
let newest: Source | undefined;

function showSnippet(): void {
  const snippet = SNIPPETS[engines.selectedIndex];
  const name = JSON.stringify(shown?.file.replace(/\.ron$/i, "") ?? FIRST).slice(1, -1);
  element("#code").textContent = snippet?.code.replaceAll("fountain", () => name) ?? "";
  element<HTMLAnchorElement>("#guide").href = `manual/${snippet?.page}.html`;
}

function describe({ file, entry }: Source, effect: Effect): void {
  element("#name").textContent = effect.name || file;
  element("#finish").hidden = !entry?.hasFinish;
  element("#drag").hidden = effect.targets.length === 0;
  element("#take").hidden = !entry;
  element<HTMLAnchorElement>("#edit").href = `editor/#preset=${entry?.id}`;
  element<HTMLAnchorElement>("#download").href = `presets/${file}`;
  cards.mark(entry?.id);
  showSnippet();
}

function play(source: Source, effect: Effect): void {
  try {
    stage ??= new Stage(element("canvas"), element("#aim"));
  } catch (error) {
    throw new Mistake("Turn on WebGL 2, or use a newer browser.", messageOf(error));
  }
  applySwitches();
  const player = stage.play(effect);
  element("#controls").replaceChildren(...controls(effect, player, stage));
  shown = source;
  describe(source, effect);
  hideProblem();
}

/** On a phone the controls are above the list, and each effect has other ones. */
function keepingPlace(change: () => void): void {
  const top = () => element("nav").getBoundingClientRect().top;
  const before = top();
  change();
  if (before < innerHeight / 2) scrollBy(0, top() - before);
}

/** The old effect plays on until the new one has loaded, and stays if that fails. */
async function show(source: Source, isFromAddress = false): Promise<void> {
  newest = source;
  Object.assign(element("#status"), { hidden: false, textContent: `Loading ${source.file}…` });
  const before = shown;
  try {
    const effect = await source.load();
    // Safari has no `using`. After a failure, the collector frees it.
    if (newest === source) keepingPlace(() => play(source, effect));
    effect.free();
  } catch (error) {
    if (newest !== source) return;
    // A first visit by a wrong link still has something to look at.
    if (!shown && !source.entry) {
      const first = fromGallery(CATALOGUE, FIRST);
      await show(first, true);
      if (newest !== first) return;
      newest = source;
    }
    showProblem(source.file, error, () => void show(source));
  }
  if (newest !== source) return;
  element("#status").hidden = true;
  // Back must not add a place, or there would be no way further back.
  if (shown) setAddress(shown.entry?.id, !isFromAddress && !!before && before !== shown);
}

function setAddress(id: string | undefined, isNewPlace: boolean): void {
  const hash = id ? `#${id}` : "";
  if (location.hash === hash) return;
  history[isNewPlace ? "pushState" : "replaceState"](null, "", location.pathname + hash);
}

function applySwitches(): void {
  element("#pause").textContent = isPaused ? "Play" : "Pause";
  cards.setMoving(!isPaused);
  if (!stage) return;
  stage.isPaused = isPaused;
  stage.background = element("#light").ariaPressed === "true" ? "light" : "dark";
}

function open(files: FileList | null | undefined): void {
  if (files?.length) void show(fromFiles([...files]));
}

function followAddress(): void {
  void show(fromGallery(CATALOGUE, location.hash.slice(1) || FIRST), true);
}

element("#pause").addEventListener("click", () => {
  isPaused = !isPaused;
  applySwitches();
});
element("#light").addEventListener("click", () => {
  element("#light").ariaPressed = `${element("#light").ariaPressed !== "true"}`;
  applySwitches();
});
element("#restart").addEventListener("click", () => stage?.player?.restart());
engines.append(...SNIPPETS.map(({ engine }) => make("option", {}, engine)));
engines.addEventListener("change", showSnippet);

const picker = element<HTMLInputElement>("#picker");
element("#open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  open(picker.files);
  // So that the same file can be picked again once it has been edited.
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open(event.dataTransfer?.files);
});
addEventListener("hashchange", followAddress);
applySwitches();
showSnippet();
followAddress();
