/** One of the shipped presets, as `tools/gallery.mjs` lists it. */
export interface Entry {
  /** Its file's name, without the ending. */
  id: string;
  name: string;
  category: string;
  tags: string;
  /** Pixel art, glow or blur, which only exports have. */
  hasFinish: boolean;
}

/** The lines that play a preset in one engine, as `tools/snippets.mjs` takes them from an example. */
export interface Snippet {
  engine: string;
  /** Its page of the manual. */
  page: string;
  /** It plays the preset `fountain`. */
  code: string;
}
