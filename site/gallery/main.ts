// The gallery: one effect on the stage, and all the others to choose from.

import type { Effect } from "arcspark";
import { element, make, messageOf } from "../dom.js";
import { Cards } from "./cards.js";
import type { Entry } from "./catalogue.js";
import { controls } from "./controls.js";
import { hideProblem, Mistake, showProblem } from "./problem.js";
import { snippets } from "./snippets.js";
import { fromFiles, fromGallery, type Source } from "./sources.js";
import { Stage } from "./stage.js";

/** From the build. */
declare const CATALOGUE: Entry[];

const FIRST = "firework";

const engines = element<HTMLSelectElement>("#engine");
const cards = new Cards(CATALOGUE, (entry) => {
  element("#player").scrollIntoView({ block: "nearest" });
  void show(fromGallery(CATALOGUE, entry.id));
});
let stage: Stage | undefined;
let shown: Source | undefined;
let newest: Source | undefined;

function showSnippet(): void {
  const snippet = snippets(shown?.file ?? "effect.ron")[engines.selectedIndex];
  element("#code").textContent = snippet?.code ?? "";
  element<HTMLAnchorElement>("#guide").href = `manual/${snippet?.page}.html`;
}

function describe({ file, entry }: Source, effect: Effect): void {
  element("#name").textContent = effect.name || file;
  element("#finish").hidden = !entry?.hasFinish;
  element("#take").hidden = !entry;
  element<HTMLAnchorElement>("#edit").href = `editor/#preset=${entry?.id}`;
  element<HTMLAnchorElement>("#download").href = `presets/${file}`;
  cards.mark(entry?.id);
  showSnippet();
}

function play(source: Source, effect: Effect): void {
  try {
    stage ??= new Stage(element("canvas"));
  } catch (error) {
    throw new Mistake("Turn on WebGL 2, or use a newer browser.", messageOf(error));
  }
  applySwitches();
  const player = stage.play(effect);
  element("#controls").replaceChildren(...controls(effect, player, () => isOn("#pause")));
  shown = source;
  describe(source, effect);
  hideProblem();
}

/** The old effect plays on until the new one has loaded, and stays if that fails. */
async function show(source: Source): Promise<void> {
  newest = source;
  Object.assign(element("#status"), { hidden: false, textContent: `Loading ${source.file}…` });
  const before = shown;
  try {
    using effect = await source.load();
    if (newest === source) play(source, effect);
  } catch (error) {
    if (newest !== source) return;
    // A first visit by a wrong link still has something to look at.
    if (!shown && !source.entry) {
      const first = fromGallery(CATALOGUE, FIRST);
      await show(first);
      if (newest !== first) return;
      newest = source;
    }
    showProblem(source.file, error, () => void show(source));
  }
  if (newest !== source) return;
  element("#status").hidden = true;
  if (shown) setAddress(shown.entry?.id, before !== undefined && before !== shown);
}

function setAddress(id: string | undefined, isNewPlace: boolean): void {
  const hash = id ? `#${id}` : "";
  if (location.hash === hash) return;
  history[isNewPlace ? "pushState" : "replaceState"](null, "", location.pathname + hash);
}

function isOn(button: string): boolean {
  return element(button).ariaPressed === "true";
}

function applySwitches(): void {
  cards.setMoving(!isOn("#pause"));
  if (!stage) return;
  stage.isPaused = isOn("#pause");
  stage.background = isOn("#light") ? "light" : "dark";
}

function open(files: FileList | null | undefined): void {
  if (files?.length) void show(fromFiles([...files]));
}

function followAddress(): void {
  void show(fromGallery(CATALOGUE, location.hash.slice(1) || FIRST));
}

element("#pause").ariaPressed = `${matchMedia("(prefers-reduced-motion: reduce)").matches}`;
for (const button of ["#pause", "#light"]) {
  element(button).addEventListener("click", () => {
    element(button).ariaPressed = `${!isOn(button)}`;
    applySwitches();
  });
}
element("#restart").addEventListener("click", () => stage?.player?.restart());
engines.append(...snippets("").map(({ engine }) => make("option", {}, engine)));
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
