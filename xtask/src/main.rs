//! The project's chores, on any system. `cargo xtask --help` lists them.

mod archive;
mod check;
mod gallery;
mod native;
mod needs;
mod pack;
mod project;
mod web;

use anyhow::Result;
use clap::{Parser, Subcommand};
use project::Project;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about = "Builds, checks and packs Arcspark")]
struct Arguments {
    #[command(subcommand)]
    chore: Chore,
    /// Install the Rust targets and npm packages that are missing.
    #[arg(long, global = true)]
    install: bool,
}

#[derive(Subcommand)]
enum Chore {
    /// Say what this machine lacks for each chore, and how to get it.
    Doctor,
    /// Check the formatting and the lints of the main package.
    Check {
        /// Also the bindings, the chores and the editor for a browser.
        #[arg(long)]
        all: bool,
    },
    /// Type-check all that is packed for Windows and macOS.
    CheckSystems,
    /// Build the C library.
    C,
    /// Build the Godot addon for this system, in bindings/godot/dist.
    Godot,
    /// Build the npm package, in bindings/web.
    Web {
        /// Features of the runtime, such as `codecs`.
        #[arg(long, default_value = "")]
        features: String,
    },
    /// Build the RPG Maker plugin, in bindings/rpg-maker/dist.
    RpgMaker {
        /// Features of the runtime, such as `codecs`.
        #[arg(long, default_value = "")]
        features: String,
        /// For the tests: reuse the npm package's runtime, which RPG Maker itself cannot run.
        #[arg(long)]
        quick: bool,
    },
    /// Build the gallery, the manual and the editor for a browser, in site/dist.
    Site,
    /// Pack the editor, the C library and the Godot addon for this system, in packaging/dist.
    Pack,
    /// Pack the site, the npm package and the RPG Maker plugin, in packaging/dist.
    PackWeb,
    /// Draw docs/gallery.md and its animations again.
    Gallery {
        /// A built `arcspark` program to draw them with.
        #[arg(long)]
        program: Option<PathBuf>,
    },
    /// Make assets/icon.res, the icon on Windows, from assets/icon.png.
    Icon,
}

fn run(arguments: Arguments) -> Result<()> {
    let project = Project::open(arguments.install)?;
    match arguments.chore {
        Chore::Doctor => needs::doctor(&project),
        Chore::Check { all } => check::lints(&project, all),
        Chore::CheckSystems => check::other_systems(&project),
        Chore::C => native::c_library(&project),
        Chore::Godot => native::godot_addon(&project, native::Processors::This),
        Chore::Web { features } => web::npm_package(&project, &features),
        Chore::RpgMaker { features, quick: false } => web::rpg_maker_plugin(&project, &features),
        Chore::RpgMaker { features, quick: true } => web::quick_plugin(&project, &features),
        Chore::Site => web::site(&project),
        Chore::Pack => pack::for_this_system(&project),
        Chore::PackWeb => pack::for_the_web(&project),
        Chore::Gallery { program } => gallery::write(&project, program),
        Chore::Icon => pack::icon_resource(&project),
    }
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
