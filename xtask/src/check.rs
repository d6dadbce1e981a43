//! Formatting, lints and type checks.

use crate::needs::{self, APPLE, Need, WASM, WINDOWS};
use crate::project::Project;
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use xshell::cmd;

/// Each is linted alone, as its users build it. Together they would share their features.
const OTHER_PACKAGES: [&str; 6] =
    ["xtask", "glue", "arcspark-c", "arcspark-web", "arcspark-godot", "bevy_arcspark"];

pub fn lints(project: &Project, all: bool) -> Result<()> {
    project.require(needs::CHECK)?;
    let sh = &project.sh;
    cmd!(sh, "cargo fmt --all --check").run()?;
    tests_share_the_editors_build(project)?;
    cmd!(sh, "cargo clippy --locked --all-targets -- -D warnings").run()?;
    cmd!(sh, "cargo check --locked --lib --no-default-features").run()?;
    if all {
        project.require(&[Need::Target(WASM)])?;
        for package in OTHER_PACKAGES {
            cmd!(sh, "cargo clippy --locked -p {package} --all-targets -- -D warnings").run()?;
        }
        project.cargo_for(WASM, "clippy")?.args(["--lib", "--", "-D", "warnings"]).run()?;
    }
    Ok(())
}

/// A feature that only a test's dependency turns on builds that crate again, with all above it.
fn tests_share_the_editors_build(project: &Project) -> Result<()> {
    let crates = |edges: &str| -> Result<BTreeSet<String>> {
        let format = "{p} {f}";
        let tree = cmd!(project.sh, "cargo tree --locked --prefix none -e {edges} -f {format}");
        Ok(tree.read()?.lines().map(|line| line.trim_end_matches(" (*)").into()).collect())
    };
    let editor = crates("normal,no-proc-macro")?;
    let tests = crates("normal,dev,no-proc-macro")?;
    let rebuilt: Vec<_> = editor.difference(&tests).collect();
    ensure!(rebuilt.is_empty(), "the tests give other features to {rebuilt:#?}");
    Ok(())
}

pub fn other_systems(project: &Project) -> Result<()> {
    project.require(needs::OTHER_SYSTEMS)?;
    for target in [WINDOWS, APPLE[0]] {
        for package in ["arcspark", "arcspark-c", "arcspark-godot", "xtask"] {
            project.cargo_for(target, "check")?.args(["--all-targets", "-p", package]).run()?;
        }
    }
    Ok(())
}
