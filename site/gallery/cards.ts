// The thumbnails, in their groups.

import { element, make } from "../dom.js";
import type { Entry } from "./catalogue.js";

function withSingulars(word: string): string[] {
  return [word, word.replace(/^(.{3,})s$/, "$1"), word.replace(/^(.{3,})es$/, "$1")];
}

export class Cards {
  readonly #links = new Map<Entry, HTMLAnchorElement>();

  constructor(catalogue: Entry[], choose: (entry: Entry) => void) {
    for (const category of new Set(catalogue.map((entry) => entry.category))) {
      const entries = catalogue.filter((entry) => entry.category === category);
      const grid = make("div", {}, ...entries.map((entry) => this.#card(entry, choose)));
      element("#groups").append(make("section", {}, make("h3", {}, category), grid));
    }
    const search = element<HTMLInputElement>("#search");
    search.addEventListener("input", () => this.#filter(search.value));
  }

  #card(entry: Entry, choose: (entry: Entry) => void): HTMLAnchorElement {
    const picture = make("img", { alt: "", width: 176, height: 132, loading: "lazy" });
    const link = make("a", { href: `#${entry.id}` }, picture, entry.name);
    // The address changes only once the effect has loaded.
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      choose(entry);
    });
    this.#links.set(entry, link);
    return link;
  }

  #filter(search: string): void {
    const words = search.toLowerCase().split(/\s+/);
    for (const [{ id, name, category, tags }, link] of this.#links) {
      const known = `${id} ${name} ${category} ${tags}`.toLowerCase();
      link.hidden = !words.every((word) => withSingulars(word).some((it) => known.includes(it)));
    }
    element("#none").hidden = [...this.#links.values()].some((link) => !link.hidden);
  }

  setMoving(isMoving: boolean): void {
    for (const [{ id }, link] of this.#links) {
      link
        .querySelector("img")
        ?.setAttribute("src", `thumbnails/${id}${isMoving ? "" : "-still"}.webp`);
    }
  }

  mark(id: string | undefined): void {
    for (const [entry, link] of this.#links) link.ariaCurrent = `${entry.id === id}`;
  }
}
