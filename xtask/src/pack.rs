//! The downloads.

use crate::native::{self, Processors};
use crate::project::{Project, VERSION};
use crate::{archive, needs, web};
use anyhow::Result;
use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::path::Path;
use xshell::cmd;

const PACKED: &str = "packaging/dist";

/// Makes an archive of the licences, and of what `fill` puts in its folder.
fn download(project: &Project, name: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let scratch = project.sh.create_temp_dir()?;
    let folder = scratch.path().join(name);
    project.copy_licences(&folder)?;
    fill(&folder)?;
    println!("Packed {}", archive::write(&folder, &project.sh.create_dir(PACKED)?)?.display());
    Ok(())
}

pub fn for_this_system(project: &Project) -> Result<()> {
    project.require(needs::PACK)?;
    let processor = if OS == "macos" { "universal" } else { ARCH };
    let name = |product: &str| format!("{product}-{VERSION}-{OS}-{processor}");
    download(project, &name("arcspark"), |folder| add_editor(project, folder))?;
    download(project, &name("arcspark-c"), |folder| add_c_library(project, folder))?;
    download(project, &name("arcspark-godot"), |folder| {
        native::godot_addon(project, Processors::All)?;
        project.copy("bindings/godot/dist/addons", folder.join("addons"))
    })
}

fn add_editor(project: &Project, folder: &Path) -> Result<()> {
    let programs = ["arcspark", "arcspark-editor"].map(|name| format!("{name}{EXE_SUFFIX}"));
    let built = native::build(project, &["--bins"], &programs, Processors::All)?;
    let [command_line, editor] = &programs;
    for name in ["README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs", "presets"] {
        project.copy(name, folder.join(name))?;
    }
    project.copy(built.join(command_line), folder.join(command_line))?;
    match OS {
        "windows" => project.copy(built.join(editor), folder.join(editor)),
        "macos" => write_bundle(project, &built.join(editor), &folder.join("Arcspark.app")),
        _ => {
            project.copy("packaging/arcspark.desktop", folder.join("arcspark.desktop"))?;
            project.copy("assets/icon.png", folder.join("arcspark.png"))
        }
    }
}

fn write_bundle(project: &Project, editor: &Path, app: &Path) -> Result<()> {
    let sh = &project.sh;
    project.copy(editor, app.join("Contents/MacOS/arcspark-editor"))?;
    let properties = sh.read_file("packaging/Info.plist")?.replace("@VERSION@", VERSION);
    sh.write_file(app.join("Contents/Info.plist"), properties)?;
    let icon = sh.create_dir(app.join("Contents/Resources"))?.join("icon.icns");
    cmd!(sh, "sips -s format icns assets/icon.png --out {icon}").run()?;
    // Apple's processors run nothing that has no signature at all.
    Ok(cmd!(sh, "codesign --force --sign - {app}").run()?)
}

fn add_c_library(project: &Project, folder: &Path) -> Result<()> {
    let files = native::c_library_files();
    let built = native::build(project, &["-p", "arcspark-c"], &files, Processors::All)?;
    for file in &files {
        project.copy(built.join(file), folder.join("lib").join(file))?;
    }
    project.copy("bindings/c/include", folder.join("include"))?;
    project.copy("bindings/c/examples", folder.join("examples"))
}

pub fn for_the_web(project: &Project) -> Result<()> {
    project.require(needs::RPG_MAKER)?;
    web::site(project)?;
    let site = format!("arcspark-site-{VERSION}");
    download(project, &site, |folder| project.copy("site/dist", folder))?;

    web::rpg_maker_plugin(project, "")?;
    let packed = project.sh.current_dir().join(PACKED);
    project.copy("bindings/rpg-maker/dist/Arcspark.js", packed.join("Arcspark.js"))?;

    let _inside = project.sh.push_dir("bindings/web");
    Ok(project
        .program("npm")?
        .args(["pack", "--silent", "--pack-destination"])
        .arg(packed)
        .run()?)
}

/// `build.rs` links the result, so that a build needs neither of these programs.
pub fn icon_resource(project: &Project) -> Result<()> {
    project.require(needs::ICON)?;
    let sh = &project.sh;
    let scratch = sh.create_temp_dir()?;
    let icon = scratch.path().join("icon.ico");
    cmd!(sh, "convert assets/icon.png -define icon:auto-resize=256,48,32,16 {icon}").run()?;
    let script = format!("1 ICON {icon:?}\n");
    Ok(cmd!(sh, "x86_64-w64-mingw32-windres -O res -o assets/icon.res").stdin(script).run()?)
}
