//! `arcspark completions`.

use super::{Arguments, Failure};
use clap::CommandFactory;
use std::io::Write;

/// Print a script that completes commands and options in a shell
#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: clap_complete::Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<(), Failure> {
        // Writing straight to a closed pipe would panic.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "arcspark", &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
