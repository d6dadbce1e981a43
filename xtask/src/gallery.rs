//! Writes docs/gallery.md and its animations from presets/, with Arcspark's own GIF export.

use crate::project::Project;
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use xshell::cmd;

const HEADING: &str = "# Gallery

Every preset in `presets/`. Each picture links to its file, and the editor's preset browser shows
them at full size and speed. `cargo xtask gallery` rebuilds this page with `arcspark export`.
";
const COLUMNS: usize = 4;
/// Of a loop this long, the start is enough, and keeps the page light.
const LONG_LOOP_SECONDS: f64 = 7.0;

/// A field of the effect itself, which is the one that is indented by four spaces.
fn field<'a>(preset: &'a str, name: &str) -> &'a str {
    let start = format!("    {name}: ");
    let value = preset.lines().find_map(|line| line.strip_prefix(&start));
    value.unwrap_or_default().trim_matches(['"', ','])
}

fn animate(project: &Project, program: &Path, stem: &str, out: &str, options: &str) -> Result<()> {
    cmd!(project.sh, "{program} export presets/{stem}.ron -o docs/{out} --format gif --fit")
        .args(["--background", "#14161c"])
        .args(options.split_whitespace())
        .ignore_stdout()
        .run()?;
    Ok(())
}

pub fn write(project: &Project, program: Option<PathBuf>) -> Result<()> {
    let sh = &project.sh;
    let program = match program {
        Some(program) => std::path::absolute(program)?,
        None => {
            cmd!(sh, "cargo build --locked --bin arcspark").run()?;
            project.target.join("debug/arcspark")
        }
    };
    sh.remove_path("docs/images/gallery")?;
    sh.create_dir("docs/images/gallery")?;
    let large = "--size 500x320 --fps 20 --colors 64";
    animate(project, &program, "rain-cloud-bomb", "images/rain-cloud-bomb.gif", large)?;

    let mut categories = BTreeMap::<String, Vec<String>>::new();
    for stem in project.stems_in("presets", ".ron")? {
        let preset = sh.read_file(format!("presets/{stem}.ron"))?;
        let seconds: f64 = field(&preset, "duration").parse().unwrap_or(1.0);
        let length = match field(&preset, "looping") {
            "true" if seconds >= LONG_LOOP_SECONDS => "--end 3",
            "true" => "--loop",
            _ => "",
        };
        let image = format!("images/gallery/{stem}.gif");
        let options = format!("--size 176x132 --fps 12 --colors 32 {length}");
        animate(project, &program, &stem, &image, &options)?;
        let name = field(&preset, "name");
        let cell = format!("[![{name}]({image})](../presets/{stem}.ron)<br>{name}");
        categories.entry(field(&preset, "category").into()).or_default().push(cell);
    }

    let mut page = HEADING.to_owned();
    for (category, cells) in categories {
        page += &format!("\n## {category}\n\n| | | | |\n|---|---|---|---|\n");
        for row in cells.chunks(COLUMNS) {
            page += &format!("| {} |\n", row.join(" | "));
        }
    }
    Ok(sh.write_file("docs/gallery.md", page)?)
}
