/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/**
 * A whole page, with the site's header.
 * @param {{ title: string, top: string, body: string, language?: string }} parts
 * `top` leads from the page to the top of the site.
 */
export function page({ title, top, body, language = "en" }) {
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<link rel="icon" href="${top}icon.png">
<link rel="stylesheet" href="${top}style.css">
<script type="importmap">{ "imports": { "arcspark": "${top}arcspark/index.js" } }</script>
<header>
<a href="${top}"><img src="${top}icon.png" alt="" width="28" height="28">Arcspark</a>
<a href="${top}">Gallery</a>
<a href="${top}manual/">Manual</a>
<a href="${top}editor/">Editor</a>
</header>
${body}`;
}
