//! The command line. It is public only so that the program can call it.

mod bench;
mod check;
mod completions;
mod export;
mod import;
mod inputs;
mod render;
mod sample;
mod values;
mod writing;

pub use crate::editor::run_without_terminal;

use crate::message::Message;
use clap::{Parser, Subcommand};
use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// An editor for 2D particle effects and trajectories.
///
/// Without a command it opens the editor. The commands need no display or GPU.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A preset to open in the editor
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Sample(sample::Sample),
    Render(render::Render),
    Bench(bench::Bench),
    Export(export::Export),
    Import(import::Import),
    Completions(completions::Completions),
}

enum Failure {
    /// A bad file, or one that cannot be written.
    Error(String),
    Usage(String),
    /// The errors have been printed already.
    Reported,
    /// Whoever read the output has stopped, as `head` does.
    PipeClosed,
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::Error(error.to_string())
    }
}

impl From<Message> for Failure {
    fn from(message: Message) -> Self {
        Self::Error(message.to_string())
    }
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Error(message)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::Error(format!("cannot write the output: {error}")),
        }
    }
}

/// Runs the program.
pub fn main() -> ExitCode {
    // On Windows it is the program, and not the shell, that expands `*.ron`.
    let arguments = Arguments::parse_from(wild::args_os());
    let result = match arguments.command {
        None => crate::editor::run(arguments.file).map_err(Failure::Error),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Sample(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(),
    };
    if let Err(Failure::Error(message) | Failure::Usage(message)) = &result {
        eprintln!("error: {message}");
    }
    match result {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Error(_) | Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Usage(_)) => ExitCode::from(2),
    }
}

/// Whether an output is a folder already, or is written with a slash at its end.
fn names_a_folder(output: &Path) -> bool {
    output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator)
}

fn make_folder(folder: &Path) -> Result<(), String> {
    std::fs::create_dir_all(folder)
        .map_err(|error| format!("{}: cannot make the folder: {error}", folder.display()))
}

fn warn_of_fault(file: &Path, effect: &crate::Effect, fault: Option<crate::runtime::Fault>) {
    if let Some(crate::runtime::Fault { emitter, frame, .. }) = fault {
        let file = file.display();
        let name = effect.emitters().nth(emitter).unwrap_or_default();
        eprintln!("warning: {file}: a formula of {name:?} has no finite value at frame {frame}");
    }
}
