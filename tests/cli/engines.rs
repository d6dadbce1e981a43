//! Sheets in the real engines, against the effect drawn on the same background.

use super::*;
use serde_json::json;

const SIZE: [&str; 2] = ["240", "200"];
/// A looping glow, away from the origin so that a wrong pivot shows.
const LIGHT: &str = r##"Effect(version: 1, looping: true, prewarm: true, emitters: [(
    emission: (rate: 12), position: (150, -80), size: (start: 200), color: (start: "#ff6020"),
    ballistic: Polar(travel: (speed: 160), direction: (law: RingRandom)), sprite: (blend: Add),
)])"##;
/// A lost glow or a halo is off by 13 levels or more.
const LEVELS: u8 = 6;
const GREY: &str = "#607080";

/// A preset, more options, a background, and what the engine is told.
#[derive(Clone, Copy)]
struct Case(&'static str, &'static str, &'static str, &'static str);

/// It has both smoke and light.
const PLAIN: Case = Case("explosion", "--trim", "#000000", "");
const ADDITIVE: Case = Case("light", "", GREY, "additive");
const PREMULTIPLIED: Case = Case("explosion", "--trim --premultiplied", GREY, "premultiplied");

/// Exports case N as `sheetN`, and returns the cases as the engines' scripts take them.
fn export(shell: &Shell, format: &str, cases: &[Case]) -> String {
    shell.copy_preset("explosion.ron");
    shell.write("light.ron", LIGHT);
    let export = |(number, &Case(preset, options, background, setting)): (usize, &Case)| {
        // The sheet's frames have a size of their own, so only their pivots can line them up.
        let name = format!("sheet{number}");
        let export = format!("export {preset}.ron --fps 6 --scale 0.25");
        let run = shell.run(&format!("{export} -f {format} {options} -o {name}.png"));
        assert_eq!(run.code, Some(0), "{}", run.stderr);
        let size = SIZE.join("x");
        shell.output(&format!(
            "{export} -f frames --size {size} --background {background} -o {name}-ours"
        ));
        json!({ "name": name, "background": background, "setting": setting })
    };
    json!(cases.iter().enumerate().map(export).collect::<Vec<_>>()).to_string()
}

/// The largest difference of each case, in levels.
fn misses(shell: &Shell, cases: usize) -> Vec<u8> {
    let miss = |number: usize| {
        let [ours, theirs] = ["ours", "theirs"].map(|who| format!("sheet{number}-{who}"));
        let names = shell.list(&ours);
        assert!(names.len() >= 6 && names == shell.list(&theirs));
        let miss = |name: &String| {
            let [ours, theirs] = [&ours, &theirs].map(|who| shell.image(&format!("{who}/{name}")));
            ours.iter().zip(theirs.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
        };
        names.iter().map(miss).max().unwrap()
    };
    (0..cases).map(miss).collect()
}

#[track_caller]
fn assert_alike(shell: &Shell, cases: usize, levels: u8) {
    let misses = misses(shell, cases);
    println!("off by {misses:?}");
    assert!(misses.iter().all(|miss| *miss <= levels), "off by {misses:?}");
}

#[track_caller]
fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn in_browser(engine: &str, format: &str, cases: &[Case]) -> String {
    let shell = Shell::new();
    let mut node = Command::new("node");
    node.args(["tests/engines/browser.js", engine]).arg(shell.path("")).args(SIZE);
    let played = succeed(node.arg(export(&shell, format, cases)));
    assert_alike(&shell, cases.len(), LEVELS);
    played
}

#[test]
#[ignore = "needs Node.js and `npm ci --prefix tests/engines`"]
fn pixi_plays_a_trimmed_sheet_on_a_canvas() {
    let shell = Shell::new();
    let mut node = Command::new("node");
    export(&shell, "texturepacker", &[PLAIN]);
    node.arg("tests/engines/pixi-canvas.js").arg(shell.path("sheet0.json")).args(SIZE);
    succeed(node.arg(shell.path("sheet0-theirs")));
    assert_alike(&shell, 1, 2);
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci --prefix tests/engines`"]
fn pixi_keeps_the_light_with_the_settings_that_we_give() {
    in_browser("pixi", "texturepacker", &[PLAIN, ADDITIVE, PREMULTIPLIED]);
}

#[test]
#[ignore = "needs Chromium, Node.js and `npm ci --prefix tests/engines`"]
fn phaser_places_times_and_loops_both_kinds_of_sheet() {
    let expected = "sheet0: 6 fps, loops false\nsheet1: 6 fps, loops true\n";
    assert_eq!(in_browser("phaser", "texturepacker", &[PLAIN, ADDITIVE]), expected);
    let from_tags = Case(PLAIN.0, PLAIN.1, PLAIN.2, "createFromAseprite");
    assert_eq!(in_browser("phaser", "aseprite", &[from_tags, ADDITIVE]), expected);
}

#[test]
#[ignore = "needs a display, and Godot 4 in $GODOT"]
fn godot_plays_a_sheet_with_the_settings_that_come_with_it() {
    let shell = Shell::new();
    let cases = export(&shell, "godot", &[PLAIN, ADDITIVE, PREMULTIPLIED]);
    shell.write("project.godot", "config_version=5\n");
    shell.write("sheets.gd", include_str!("../engines/sheets.gd"));
    for number in 0..3 {
        shell.write(&format!("sheet{number}-ours/.gdignore"), "");
    }
    let home = tempfile::tempdir().unwrap();
    let godot = |arguments: &str| {
        let mut godot = Command::new(std::env::var_os("GODOT").expect("$GODOT is not set"));
        godot.envs(
            ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|key| (key, home.path())),
        );
        godot.arg("--path").arg(shell.path("")).args(arguments.split_whitespace());
        godot
    };
    succeed(&mut godot("--headless --import"));
    // A script that fails would leave Godot running.
    let play =
        "--rendering-driver opengl3 --audio-driver Dummy --quit-after 600 --script sheets.gd --";
    let played = succeed(godot(play).args(SIZE).arg(cases));
    assert!(played.contains("sheet0: 6 fps, loops false\nsheet1: 6 fps, loops true\n"), "{played}");
    for number in 0..3 {
        fs::remove_file(shell.path(&format!("sheet{number}-ours/.gdignore"))).unwrap()
    }
    assert_alike(&shell, 3, LEVELS);
}
