//! The `arcspark` program: the editor and the command line.

fn main() -> std::process::ExitCode {
    arcspark::cli::main()
}
