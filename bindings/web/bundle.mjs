// Writes the package's other forms: dist/script and dist/development.

import { readdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const GLOBALS = { "pixi.js": "PIXI", phaser: "Phaser" };

// The package and each engine's part as a plain script, with the global `Arcspark`.
await build({
  entryPoints: {
    arcspark: "dist/index.js",
    "arcspark-pixi": "dist/pixi.js",
    "arcspark-phaser": "dist/phaser.js",
  },
  outdir: "dist/script",
  bundle: true,
  minify: true,
  target: "es2020",
  globalName: "Arcspark",
  // A script knows its own address only while it first runs.
  banner: {
    js: "var arcsparkScriptUrl = globalThis.document?.currentScript?.src || globalThis.location?.href;",
  },
  define: { "import.meta.url": "arcsparkScriptUrl" },
  plugins: [
    {
      name: "engines as globals",
      setup(bundler) {
        bundler.onResolve({ filter: /^(pixi\.js|phaser)$/ }, ({ path }) => ({
          path,
          namespace: "global",
        }));
        bundler.onLoad({ filter: /./, namespace: "global" }, ({ path }) => ({
          contents: `module.exports = ${GLOBALS[path]};`,
        }));
      },
    },
  ],
});

// A development server may move the package's code away from its files, so there they are inside it.
const images = readdirSync("dist/images").filter((name) => name.endsWith(".png"));
await build({
  stdin: {
    resolveDir: "dist",
    contents: `import { given } from "../load.js";
      given.runtime = require("./generated/runtime_bg.wasm");
      const images = { ${images.map((name) => `"${name}": () => require("./images/${name}")`)} };
      given.images = (name) => images[name]();`,
  },
  outfile: "dist/development/files.js",
  bundle: true,
  format: "esm",
  target: "es2020",
  external: ["../load.js"],
  loader: { ".wasm": "binary", ".png": "binary" },
});
for (const name of ["index", "pixi", "phaser"]) {
  const code = `import "./files.js";\nexport * from "../${name}.js";\n`;
  writeFileSync(`dist/development/${name}.js`, code);
}
