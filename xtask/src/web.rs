//! What runs in a browser: the npm package, the RPG Maker plugin and the site.

use crate::needs::{self, WASM};
use crate::project::{Project, VERSION};
use anyhow::Result;
use xshell::cmd;

/// A WebAssembly module, and how it is built.
struct Module {
    package: &'static str,
    /// One of the profiles in Cargo.toml.
    profile: &'static str,
    processor: &'static str,
    /// Where it goes, with the JavaScript that loads it.
    folder: &'static str,
}

const RUNTIME: Module = Module {
    package: "arcspark-web",
    profile: "web",
    processor: "-Ctarget-feature=+simd128",
    folder: "bindings/web/js/generated",
};
const PORTABLE_RUNTIME: Module = Module {
    profile: "portable",
    processor: "-Ctarget-cpu=mvp",
    folder: "bindings/web/portable",
    ..RUNTIME
};
const EDITOR: Module =
    Module { package: "arcspark", profile: "site", folder: "site/editor/generated", ..RUNTIME };

fn build(project: &Project, module: &Module, features: &str) -> Result<()> {
    let Module { package, profile, processor, folder } = *module;
    let sh = &project.sh;
    let flags = [
        processor.to_owned(),
        // Panic messages hold the paths of sources, which need not name this machine's folders.
        format!("--remap-path-prefix={}=~", dirs::home_dir().unwrap_or_default().display()),
        // More unrolling, inlining and copying of branches would cost many bytes for little speed.
        "-Cllvm-args=-unroll-full-max-count=4".to_owned(),
        "-Cllvm-args=-inline-threshold=25 -inlinehint-threshold=60".to_owned(),
        "-Cllvm-args=-unroll-partial-threshold=0 -unroll-peel-max-count=0".to_owned(),
        "-Cllvm-args=-jump-threading-threshold=1 -callsite-splitting-duplication-threshold=0"
            .to_owned(),
    ];
    project
        .cargo_for(WASM, "rustc")?
        .args(["--lib", "--crate-type=cdylib", "-p", package, "--profile", profile])
        .args(["--features", features])
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .run()?;
    let name = format!("{}.wasm", package.replace('-', "_"));
    let built = project.target.join(WASM).join(profile).join(name);
    sh.remove_path(folder)?;
    Ok(cmd!(sh, "cargo run --locked -p glue --example glue -- {built} {folder}").run()?)
}

/// Runs a program from the npm packages of a folder.
fn npm_exec(project: &Project, folder: &str, arguments: &[&str]) -> Result<()> {
    let _inside = project.sh.push_dir(folder);
    Ok(project.program("npm")?.args(["exec", "--no", "--"]).args(arguments).run()?)
}

/// Bundlers copy a file only if its URL is spelt out. Each URL holds from `script/` too.
fn list_of_files(images: &[String]) -> String {
    let url = |path: &str| format!("new URL(\"../{path}\", import.meta.url)");
    let mut list =
        format!("export const RUNTIME = (): URL => {};\n", url("generated/runtime_bg.wasm"));
    list += "export const IMAGES: Record<string, () => URL> = {\n";
    for name in images {
        list += &format!("  \"{name}\": () => {},\n", url(&format!("images/{name}.png")));
    }
    list + "};\n"
}

pub fn npm_package(project: &Project, features: &str) -> Result<()> {
    project.require(needs::WEB)?;
    build(project, &RUNTIME, features)?;
    let sh = &project.sh;
    let images = project.stems_in("assets/textures", ".png")?;
    sh.remove_path("bindings/web/dist")?;
    project.copy("assets/textures", "bindings/web/dist/images")?;
    project.copy_licences("bindings/web/dist")?;

    let _inside = sh.push_dir("bindings/web");
    project.copy("js/generated", "dist/generated")?;
    sh.write_file("js/generated/files.ts", list_of_files(&images))?;
    let version = format!("export const VERSION: string = \"{VERSION}\";\n");
    sh.write_file("js/generated/version.ts", version)?;
    let manifest: serde_json::Value = serde_json::from_str(&sh.read_file("package.json")?)?;
    if manifest["version"] != VERSION {
        project.program("npm")?.args(["version", VERSION, "--no-git-tag-version"]).run()?;
    }
    npm_exec(project, ".", &["tsc"])?;
    cmd!(sh, "node bundle.mjs").run()?;
    println!("Built bindings/web/dist");
    Ok(())
}

fn prepare_plugin(project: &Project, features: &str) -> Result<()> {
    project.require(needs::RPG_MAKER)?;
    npm_package(project, features)?;
    npm_exec(project, "bindings/web", &["tsc", "-p", "../rpg-maker"])
}

pub fn quick_plugin(project: &Project, features: &str) -> Result<()> {
    prepare_plugin(project, features)?;
    let _inside = project.sh.push_dir("bindings/rpg-maker");
    let runtime = "../web/js/generated";
    cmd!(project.sh, "node bundle.mjs {runtime} {runtime}/runtime_bg.wasm dist/quick/Arcspark.js")
        .run()?;
    Ok(())
}

pub fn rpg_maker_plugin(project: &Project, features: &str) -> Result<()> {
    prepare_plugin(project, features)?;
    build(project, &PORTABLE_RUNTIME, features)?;
    let _inside = project.sh.push_dir("bindings/rpg-maker");
    let module = "../web/portable/runtime_bg.wasm";
    // Rust's own library is compiled with newer instructions, which are replaced here. Its only
    // conversions of floats are in range, so they need not saturate.
    let lowering = [
        "--enable-sign-ext",
        "--enable-bulk-memory-opt",
        "--enable-call-indirect-overlong",
        "--enable-nontrapping-float-to-int",
        "--llvm-nontrapping-fptoint-lowering",
        "--signext-lowering",
        "--llvm-memory-copy-fill-lowering",
    ];
    let read = ["wasm-opt", module, "--mvp-features"];
    npm_exec(project, ".", &[&read[..], &lowering, &["-o", module]].concat())?;
    // It fails unless what is left is the first version of WebAssembly.
    npm_exec(project, ".", &[&read[..], &["--quiet"]].concat())?;
    cmd!(project.sh, "node bundle.mjs ../web/portable {module} dist/Arcspark.js").run()?;
    println!("Built bindings/rpg-maker/dist/Arcspark.js");
    Ok(())
}

pub fn site(project: &Project) -> Result<()> {
    project.require(needs::SITE)?;
    npm_package(project, "")?;
    build(project, &EDITOR, "")?;
    let _inside = project.sh.push_dir("site");
    npm_exec(project, ".", &["tsc"])?;
    cmd!(project.sh, "node tools/assemble.mjs").run()?;
    println!("Built site/dist");
    Ok(())
}
