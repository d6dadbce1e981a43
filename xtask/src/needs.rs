//! What the chores need of the machine, how to get it, and `doctor`.

use crate::project::Project;
use anyhow::{Context, Result, bail};
use std::fmt;
use std::path::{Path, PathBuf};
use xshell::{Cmd, cmd};

pub const WASM: &str = "wasm32-unknown-unknown";
pub const APPLE: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];
pub const WINDOWS: &str = "x86_64-pc-windows-msvc";

/// conda-forge has other targets for this version of Rust, and not for 1.95.
const SPARE_RUST: &str = "1.96.0";

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// A program, and where to get it.
    Program(&'static str, &'static str),
    Node,
    /// The Rust library for another target.
    Target(&'static str),
    /// The npm packages of a folder.
    Packages(&'static str),
}

use Need::{Node, Packages, Program, Target};

pub const CHECK: &[Need] = &[
    Program("cargo-fmt", "run `rustup component add rustfmt`"),
    Program("cargo-clippy", "run `rustup component add clippy`"),
];
pub const WEB: &[Need] = &[Node, Target(WASM), Packages("bindings/web")];
pub const RPG_MAKER: &[Need] =
    &[Node, Target(WASM), Packages("bindings/web"), Packages("bindings/rpg-maker")];
pub const SITE: &[Need] = &[Node, Target(WASM), Packages("bindings/web"), Packages("site")];
pub const PACK: &[Need] =
    if cfg!(target_os = "macos") { &[Target(APPLE[0]), Target(APPLE[1])] } else { &[] };
pub const OTHER_SYSTEMS: &[Need] = &[Target(WINDOWS), Target(APPLE[0])];
pub const ICON: &[Need] = &[
    Program("convert", "install ImageMagick"),
    Program("x86_64-w64-mingw32-windres", "install mingw-w64's binutils"),
];

impl fmt::Display for Need {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Program(name, advice) => write!(f, "{name}: {advice}"),
            Node => write!(f, "Node 20.16 or later: get it from https://nodejs.org"),
            Target(name) => {
                write!(
                    f,
                    "the Rust target {name}: add --install, or run `rustup target add {name}`"
                )
            }
            Packages(folder) => {
                write!(f, "the npm packages of {folder}: add --install, or run `npm ci` there")
            }
        }
    }
}

/// Where a second toolchain is kept, on a machine whose rustup cannot get this target.
fn spare_toolchain(target: &str) -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("this user has no cache folder")?;
    Ok(cache.join("arcspark").join(format!("rust-{target}")))
}

impl Project {
    fn has_own_target(&self, target: &str) -> bool {
        let folder = cmd!(self.sh, "rustc --print target-libdir --target {target}").read();
        folder.is_ok_and(|folder| Path::new(&folder).is_dir())
    }

    fn has(&self, need: Need) -> bool {
        match need {
            Program(name, _) => which::which(name).is_ok(),
            Node => {
                let since_20_16 = "process.getBuiltinModule('fs')";
                cmd!(self.sh, "node -e {since_20_16}").ignore_stderr().read().is_ok()
            }
            Target(name) => {
                self.has_own_target(name) || spare_toolchain(name).is_ok_and(|path| path.is_dir())
            }
            Packages(folder) => {
                let folder = self.sh.current_dir().join(folder);
                let written = |name| folder.join(name).metadata().and_then(|it| it.modified()).ok();
                written("node_modules/.package-lock.json") >= written("package-lock.json")
            }
        }
    }

    /// Programs are left to the user, since each system has its own way to install them.
    fn install(&self, need: Need) -> Result<()> {
        match need {
            Program(..) | Node => {}
            Target(name) => {
                let added = cmd!(self.sh, "rustup target add {name}").run();
                if added.is_ok() || which::which("micromamba").is_err() {
                    return Ok(added?);
                }
                let folder = spare_toolchain(name)?;
                cmd!(self.sh, "micromamba create -q -y -p {folder}")
                    .args(["--override-channels", "-c", "conda-forge"])
                    .args([format!("rust={SPARE_RUST}"), format!("rust-std-{name}={SPARE_RUST}")])
                    .run()?;
            }
            Packages(folder) if self.has(Node) => {
                let _inside = self.sh.push_dir(folder);
                self.program("npm")?.args(["ci", "--no-audit", "--no-fund"]).run()?;
            }
            Packages(_) => {}
        }
        Ok(())
    }

    /// A line for each thing that is missing, after installing what it may.
    fn missing(&self, needs: &[Need]) -> Result<String> {
        let mut lines = String::new();
        for &need in needs {
            if self.may_install && !self.has(need) {
                self.install(need)?;
            }
            if !self.has(need) {
                lines += &format!("\n  - {need}");
            }
        }
        Ok(lines)
    }

    /// Stops a chore before its long build, and names all that is missing.
    pub fn require(&self, needs: &[Need]) -> Result<()> {
        let missing = self.missing(needs)?;
        if !missing.is_empty() {
            bail!("this machine lacks{missing}");
        }
        Ok(())
    }

    /// `cargo COMMAND` for another target, with a toolchain that has it.
    pub fn cargo_for(&self, target: &str, command: &str) -> Result<Cmd<'_>> {
        let arguments = [command, "--locked", "--target", target];
        if self.has_own_target(target) {
            return Ok(self.sh.cmd("cargo").args(arguments));
        }
        let programs = spare_toolchain(target)?.join("bin");
        let path = self.sh.var_os("PATH").unwrap_or_default();
        let path = std::iter::once(programs.clone()).chain(std::env::split_paths(&path));
        let cargo = self.sh.cmd(programs.join("cargo")).args(arguments);
        Ok(cargo.env("PATH", std::env::join_paths(path)?).env_remove("CARGO"))
    }
}

pub fn doctor(project: &Project) -> Result<()> {
    let chores = [
        ("c, godot, gallery", &[][..]),
        ("check", CHECK),
        ("web", WEB),
        ("rpg-maker", RPG_MAKER),
        ("site", SITE),
        ("pack", PACK),
    ];
    for (name, needs) in chores {
        match project.missing(needs)?.as_str() {
            "" => println!("{name}: ready"),
            missing => println!("{name} needs{missing}"),
        }
    }
    Ok(())
}
