import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { page } from "./page.mjs";
import { snippets } from "./snippets.mjs";
import { writeThumbnails } from "./thumbnails.mjs";

/**
 * @param {string} file
 * @returns {import("../gallery/catalogue.js").Entry}
 */
function entry(file) {
  const text = readFileSync(`../presets/${file}`, "utf8");
  // The effect's own fields are those that are indented by four spaces.
  const field = (/** @type {string} */ name) =>
    text.match(`\n    ${name}: "?([^"\r\n]*)`)?.[1] ?? "";
  const id = file.replace(".ron", "");
  return {
    id,
    name: field("name"),
    category: field("category"),
    tags: field("tags"),
    hasFinish: !!field("finish"),
  };
}

export async function writeGallery() {
  const catalogue = readdirSync("../presets").map(entry);
  catalogue.sort((a, b) => a.category.localeCompare(b.category) || a.name.localeCompare(b.name));
  cpSync("../presets", "dist/presets", { recursive: true });
  cpSync("../bindings/web/dist", "dist/arcspark", {
    recursive: true,
    filter: (path) => !path.endsWith("development"),
  });
  for (const { id } of catalogue) await writeThumbnails(id);
  const [title, body] = [
    "Arcspark: 2D particle effects",
    readFileSync("gallery/main.html", "utf8"),
  ];
  writeFileSync("dist/index.html", page({ title, top: "./", body }));
  await build({
    entryPoints: ["gallery/main.ts"],
    outfile: "dist/gallery.js",
    external: ["arcspark"],
    define: { CATALOGUE: JSON.stringify(catalogue), SNIPPETS: JSON.stringify(snippets()) },
    bundle: true,
    format: "esm",
    target: "es2022",
  });
}
