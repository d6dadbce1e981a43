// The lines that play a preset in each engine. They are the regions of examples that tests run.

import { readFileSync } from "node:fs";

const EXAMPLES = [
  { engine: "Godot", page: "godot", file: "bindings/godot/tests/playing.gd" },
  { engine: "PixiJS", page: "pixi", file: "bindings/web/examples/pixi/main.js" },
  { engine: "Phaser", page: "phaser", file: "bindings/web/examples/phaser/main.js" },
  { engine: "RPG Maker", page: "rpg-maker", file: "bindings/rpg-maker/example/command.txt" },
  { engine: "Bevy", page: "bevy", file: "bindings/bevy/tests/first_lines.rs" },
  { engine: "Rust", page: "runtime", file: "tests/first_lines.rs" },
  { engine: "C", page: "c", file: "bindings/c/examples/first.c" },
  { engine: "WebGL", page: "web", file: "bindings/web/examples/webgl/main.js" },
];

/**
 * A file with no region is taken whole.
 * @param {string} text
 */
function regions(text) {
  const found = [...text.matchAll(/^([ \t]*)(?:\/\/ )?#region.*\n([\s\S]*?)^.*#endregion/gm)];
  const unindented = found.map(([, indent, lines = ""]) =>
    lines.replace(new RegExp(`^${indent}`, "gm"), ""),
  );
  return (found.length > 0 ? unindented.join("") : text).trim();
}

/** @returns {import("../gallery/catalogue.js").Snippet[]} */
export function snippets() {
  return EXAMPLES.map(({ engine, page, file }) => {
    const code = regions(readFileSync(`../${file}`, "utf8").replaceAll("\r", ""));
    if (!code.includes("fountain")) throw new Error(`${file} does not play the fountain`);
    return { engine, page, code };
  });
}
