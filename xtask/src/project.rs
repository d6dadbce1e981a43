//! The checkout: its folders, and the programs that are run in it.

use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xshell::{Cmd, Shell, cmd};

/// The whole workspace has one version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub struct Project {
    /// It stands at the top of the checkout.
    pub sh: Shell,
    /// Where cargo puts what it builds.
    pub target: PathBuf,
    pub may_install: bool,
}

impl Project {
    pub fn open(may_install: bool) -> Result<Self> {
        let sh = Shell::new()?;
        let metadata = cmd!(sh, "cargo metadata --no-deps --format-version 1").read()?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let folder = |key: &str| {
            metadata[key].as_str().map(PathBuf::from).context("cargo did not name its folders")
        };
        sh.change_dir(folder("workspace_root")?);
        Ok(Self { sh, target: folder("target_directory")?, may_install })
    }

    /// On Windows, npm's programs are scripts, which are found only by their whole name.
    pub fn program(&self, name: &str) -> Result<Cmd<'_>> {
        Ok(self.sh.cmd(which::which(name).with_context(|| format!("{name} is not installed"))?))
    }

    /// Copies a file, or a folder with all that is in it, to this new path.
    pub fn copy(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) -> Result<()> {
        let from = self.sh.current_dir().join(from);
        for entry in WalkDir::new(&from) {
            let entry = entry?;
            let mut copy = to.as_ref().to_owned();
            copy.extend(entry.path().strip_prefix(&from)?);
            if entry.file_type().is_file() {
                self.sh.create_dir(copy.parent().unwrap_or(&copy))?;
                self.sh.copy_file(entry.path(), copy)?;
            }
        }
        Ok(())
    }

    pub fn copy_licences(&self, folder: impl AsRef<Path>) -> Result<()> {
        for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
            self.copy(name, folder.as_ref().join(name))?;
        }
        Ok(())
    }

    /// The names, without their ending, of a folder's files that have this ending. They are sorted.
    pub fn stems_in(&self, folder: &str, ending: &str) -> Result<Vec<String>> {
        let stem = |file: &PathBuf| Some(file.file_name()?.to_str()?.strip_suffix(ending)?.into());
        Ok(self.sh.read_dir(folder)?.iter().filter_map(stem).collect())
    }
}
