//! The built program, run as a user runs it.

#![cfg(feature = "editor")]
#![allow(clippy::unwrap_used)]

mod engines;
mod export;
mod game;
mod import;
mod inspect;
mod overwriting;

mod window;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

/// An orange square of 10 px that leaves the origin rightwards at 40 px a second, for one.
const SLIDER: &str = r##"Effect(version: 1, emitters: [(
    name: "slider", emission: (bursts: [(count: 1)]), ballistic: Polar(travel: (speed: 40)),
    size: (start: 10), color: (start: "#ff8000"), sprite: (image: Builtin("square")),
)])"##;

/// A scratch working folder that holds `slider.ron`.
struct Shell(tempfile::TempDir);

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Shell {
    fn new() -> Self {
        let shell = Self(tempfile::tempdir().unwrap());
        shell.write("slider.ron", SLIDER);
        shell
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn copy_preset(&self, name: &str) {
        fs::copy(format!("presets/{name}"), self.path(name)).unwrap();
    }

    fn image(&self, name: &str) -> image::RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arcspark"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    fn run(&self, arguments: &str) -> Run {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: status.code(), stdout, stderr }
    }

    /// The output of a command that must succeed without a warning.
    #[track_caller]
    fn output(&self, arguments: &str) -> String {
        let run = self.run(arguments);
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{arguments}");
        run.stdout
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, code: i32, cause: &str) {
        let run = self.run(arguments);
        assert_eq!(
            (run.code, run.stdout.as_str()),
            (Some(code), ""),
            "{arguments}: {}",
            run.stderr
        );
        assert!(run.stderr.contains(cause), "{arguments}: no {cause:?} in {}", run.stderr);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_editor_says_so_and_points_to_the_commands() {
    for cause in ["no display", "check", "render", "export"] {
        Shell::new().assert_fails("slider.ron", 1, cause);
    }
}

#[test]
fn help_names_every_command() {
    let help = Shell::new().output("--help");
    for command in ["check", "sample", "render", "bench", "export", "import"] {
        assert!(help.contains(&format!("\n  {command} ")), "{help}");
    }
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Shell::new().output(&format!("completions {shell}"));
        assert!(script.contains("export") && script.contains("premultiplied"), "{shell}");
    }
}

#[test]
fn a_bad_file_gets_its_name_line_column_and_cause_from_every_command() {
    let shell = Shell::new();
    shell.write("typo.ron", "(version: 1, emitters: [(\n  lifetme: 2)])");
    shell.write("range.ron", "(version: 1, emitters: [(\n  lifetime: -2)])");
    shell.write("newer.ron", "(version: 9, sparkle: 1)");
    let files = [
        ("typo.ron", ["typo.ron:2:3", "lifetime"]),
        ("range.ron", ["range.ron:2:13", "lifetime"]),
        ("newer.ron", ["newer.ron:1:11", "version 9"]),
        ("gone.ron", ["gone.ron", "cannot read"]),
    ];
    let commands =
        ["check", "sample --time 1", "render --time 1 -o a.png", "bench", "export -f gif -o a.gif"];
    for command in commands {
        for (file, parts) in files {
            for part in parts.iter() {
                shell.assert_fails(&format!("{command} {file}"), 1, part);
            }
        }
    }
    assert_eq!(shell.list(""), ["newer.ron", "range.ron", "slider.ron", "typo.ron"]);
}

#[test]
fn bad_usage_exits_with_two() {
    let shell = Shell::new();
    let cases = [
        ("check", "FILES"),
        ("--sparkle", "--sparkle"),
        ("sample slider.ron --time soon", "expected seconds"),
        ("sample slider.ron --time 1 --step 0", "--step"),
        ("render slider.ron --time 0 -o a.png --size 0x4", "640x360"),
        ("render slider.ron --time 0 -o a.png --size 20000x4", "limit"),
        ("render slider.ron --time 0 -o a.png --background mauve", "--background"),
        ("render slider.ron --time 0 -o ./slider.ron", "overwrite"),
        ("bench slider.ron --frames 0", "--frames"),
        ("export slider.ron -o a -f mp4", "texturepacker"),
        ("export slider.ron -o a -f gif --fps nan", "fps"),
        ("export slider.ron -o a -f gif --start 2 --end 1", "after the start"),
        ("export slider.ron -o a -f gif --loop --end 1", "--loop"),
        ("export slider.ron -o . -f bundle", "overwrite"),
        ("export slider.ron ./slider.ron -o a -f gif", "both"),
        ("import a.pex", "--output"),
    ];
    for (arguments, cause) in cases {
        shell.assert_fails(arguments, 2, cause);
    }
    assert_eq!(shell.list(""), ["slider.ron"]);
}
