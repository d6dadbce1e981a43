//! The programs and libraries that are built for one system.

use crate::needs::APPLE;
use crate::project::Project;
use anyhow::{Result, ensure};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use xshell::cmd;

#[derive(Clone, Copy, PartialEq)]
pub enum Processors {
    This,
    /// On macOS, both Apple's and Intel's.
    All,
}

pub fn shared_library(name: &str) -> String {
    format!("{DLL_PREFIX}{name}{DLL_SUFFIX}")
}

pub fn c_library_files() -> Vec<String> {
    let linked: &[&str] = if cfg!(target_env = "msvc") {
        &["arcspark_c.lib", "arcspark_c.dll.lib"]
    } else {
        &["libarcspark_c.a"]
    };
    linked.iter().map(|&name| name.into()).chain([shared_library("arcspark_c")]).collect()
}

/// Builds a package fully optimised, and gives the folder that has these files of it.
pub fn build(
    project: &Project,
    arguments: &[&str],
    files: &[String],
    processors: Processors,
) -> Result<PathBuf> {
    let sh = &project.sh;
    if cfg!(target_os = "macos") && processors == Processors::All {
        for target in APPLE {
            project.cargo_for(target, "build")?.arg("--release").args(arguments).run()?;
        }
        let folder = sh.create_dir(project.target.join("universal"))?;
        for file in files {
            let halves = APPLE.map(|target| project.target.join(target).join("release").join(file));
            cmd!(sh, "lipo -create {halves...} -output").arg(folder.join(file)).run()?;
        }
        return Ok(folder);
    }
    cmd!(sh, "cargo build --locked --release {arguments...}").run()?;
    let folder = project.target.join("release");
    for file in files.iter().filter(|file| file.ends_with(".exe") || file.ends_with(".dll")) {
        needs_no_redistributable(project, &folder.join(file))?;
    }
    Ok(folder)
}

fn needs_no_redistributable(project: &Project, file: &Path) -> Result<()> {
    const RUNTIME: &[u8] = b"VCRUNTIME140.dll";
    let bytes = project.sh.read_binary_file(file)?;
    ensure!(
        !bytes.windows(RUNTIME.len()).any(|part| part.eq_ignore_ascii_case(RUNTIME)),
        "{} needs the Visual C++ redistributable. If RUSTFLAGS is set, add \
         `-C target-feature=+crt-static` to it",
        file.display()
    );
    Ok(())
}

pub fn c_library(project: &Project) -> Result<()> {
    let files = c_library_files();
    let folder = build(project, &["-p", "arcspark-c"], &files, Processors::This)?;
    for file in files {
        println!("Built {}", folder.join(file).display());
    }
    Ok(())
}

/// Also puts the addon in the example project.
pub fn godot_addon(project: &Project, processors: Processors) -> Result<()> {
    // Godot's generated classes are most of the build, and no frame spends time in them.
    let arguments =
        ["-p", "arcspark-godot", "--config=profile.release.package.godot-core.opt-level=1"];
    let library = shared_library("arcspark_godot");
    let built = build(project, &arguments, std::slice::from_ref(&library), processors)?;

    let godot = Path::new("bindings/godot");
    for stale in ["dist", "example/addons", "example/effects"] {
        project.sh.remove_path(godot.join(stale))?;
    }
    let addon = godot.join("dist/addons/arcspark");
    project.copy(godot.join("addon"), &addon)?;
    project.copy_licences(&addon)?;
    project.copy(built.join(&library), addon.join("bin").join(&library))?;

    project.copy(godot.join("dist/addons"), godot.join("example/addons"))?;
    project.copy("bindings/shooter", godot.join("example/effects"))?;
    project.copy("presets/boss-fight.ron", godot.join("example/effects/boss-fight.ron"))?;
    println!("Built {}", addon.display());
    Ok(())
}
