// The README and docs/ as pages.

import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { page } from "./page.mjs";

/**
 * Where a file of the project is, from the manual's folder. Source code is not on the site.
 * @param {string} path
 */
function onSite(path) {
  if (/^docs\/gallery\.md/.test(path)) return "../";
  if (/^presets\/.+\.ron$/.test(path)) return `../${path}`;
  if (/^LICENSE/.test(path)) return `../${path}.txt`;
  if (/^(docs\/|README|CHANGELOG|CONTRIBUTING)/.test(path)) {
    return path.replace("docs/", "").replace("README", "index").replace(".md", ".html");
  }
  return undefined;
}

/**
 * Gives each cell its column's heading, for a screen that shows no columns.
 * @param {string} table
 */
function withHeadings(table) {
  const cells = [...table.matchAll(/<th(?: [^>]*)?>(.*?)<\/th>/gs)];
  const headings = cells.map(([, html = ""]) => html.replace(/<[^>]*>/g, ""));
  let count = 0;
  return table.replace(/<td/g, () => `<td data-heading="${headings[count++ % headings.length]}"`);
}

/** @param {string} file From the top of the project. */
function render(file) {
  /** @param {import("marked").Token} token */
  const relink = (token) => {
    if ((token.type !== "link" && token.type !== "image") || /^(\w+:|#)/.test(token.href)) return;
    token.href = onSite(posix.join(posix.dirname(file), token.href));
    if (!token.href) Object.assign(token, { type: "text" });
  };
  const text = readFileSync(`../${file}`, "utf8");
  const html = new Marked(gfmHeadingId(), { walkTokens: relink }).parse(text, { async: false });
  const heading = text.match(/^# (.*)/)?.[1];
  return page({
    title: heading === "Arcspark" ? "Arcspark manual" : `${heading} – Arcspark`,
    top: "../",
    body: `<main class="manual">${html.replace(/<table>.*?<\/table>/gs, withHeadings)}</main>`,
    language: file.match(/\.([\w-]+)\.md$/)?.[1],
  });
}

export function writeManual() {
  mkdirSync("dist/manual");
  const docs = readdirSync("../docs").filter((name) => /(?<!gallery)\.md$/.test(name));
  const atTheTop = ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"];
  for (const file of [...atTheTop, ...docs.map((name) => `docs/${name}`)]) {
    writeFileSync(`dist/manual/${onSite(file)}`, render(file));
  }
  const filter = (/** @type {string} */ path) => !path.endsWith("gallery");
  cpSync("../docs/images", "dist/manual/images", { recursive: true, filter });
  for (const name of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(`../${name}`, `dist/${name}.txt`);
}
