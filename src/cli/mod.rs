//! The command line. It is public only so that the program can call it.

mod bench;
mod check;
mod render;
mod sample;

use crate::math::Ticks;
use clap::{Parser, Subcommand};
use std::io;
use std::path::PathBuf;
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
    let arguments = Arguments::parse();
    let result = match arguments.command {
        None => crate::editor::run(arguments.file).map_err(Failure::Error),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Sample(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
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

fn parse_time(text: &str) -> Result<Ticks, String> {
    let last = Ticks::LAST.seconds();
    match text.trim().parse() {
        Ok(seconds) if (0.0..=last).contains(&seconds) => Ok(Ticks::from_seconds(seconds)),
        _ => Err(format!("expected seconds from 0 to the limit of {last}")),
    }
}

fn warn_of_fault(file: &std::path::Path, effect: &crate::Effect, fault: Option<crate::Fault>) {
    if let Some(crate::Fault { emitter, frame, .. }) = fault {
        let (file, name) = (file.display(), effect.emitters().nth(emitter).unwrap_or_default());
        eprintln!("warning: {file}: a formula of {name:?} has no finite value at frame {frame}");
    }
}
