// The part of `cargo xtask site` that needs no Rust.

import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { writeEditor } from "./editor.mjs";
import { writeGallery } from "./gallery.mjs";
import { writeManual } from "./manual.mjs";

rmSync("dist", { recursive: true, force: true });
await build({ entryPoints: ["style.css"], outdir: "dist", bundle: true });
cpSync("../assets/icon.png", "dist/icon.png");
writeManual();
await writeGallery();
await writeEditor();
