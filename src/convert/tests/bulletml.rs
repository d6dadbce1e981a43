//! BulletML against its rules, and against libbulletml.

use super::*;
use crate::convert::ImportOptions;
use crate::math::Vec2;
use std::process::Command;

fn import(body: &str, rank: f64) -> Result<Imported, String> {
    let files = crate::files::Memory::default();
    let file = files.put("shots.xml".as_ref(), format!("<bulletml>\n{body}</bulletml>").into());
    let options = ImportOptions { rank: Some(rank), ..ImportOptions::default() };
    let files: std::sync::Arc<dyn crate::files::Files> = std::sync::Arc::new(files);
    let found = crate::convert::import(&files, &file, options);
    found.map(|mut all| all.remove(0)).map_err(|cause| cause.to_string())
}

fn top(commands: &str) -> String {
    format!(r#"<action label="top">{commands}</action>"#)
}

fn places(preset: &Preset, time: f64) -> Vec<Vec2> {
    let mut player = Effect::compile(preset, &mut Assets::beside("".as_ref())).unwrap().play();
    player.seek(time);
    player.particles().iter().map(|particle| particle.position.into()).collect()
}

#[test]
fn runs_of_shots_become_repeats_and_the_rank_sets_their_count() {
    let ring = r#"<fire><direction type="absolute">0</direction><speed>2</speed><bullet/></fire>
        <repeat><times>3 + $rank * 4</times><action>
        <fire><direction type="sequence">45</direction><speed>2</speed><bullet/></fire></action></repeat>"#;
    let script =
        top(&format!("<repeat><times>3</times><action>{ring}<wait>30</wait></action></repeat>"));
    for (rank, count) in [(0.0, 4), (1.0, 8)] {
        let Imported { preset, notes, .. } = import(&script, rank).unwrap();
        let [burst] = &preset.emitters[0].emission.bursts[..] else { panic!("{preset:?}") };
        let steps: Vec<_> =
            burst.repeats.iter().map(|it| (it.count.0, it.turn, it.interval)).collect();
        assert_eq!((steps, notes), (vec![(count, 45.0, 0.0), (3, 0.0, 0.5)], Vec::new()));
        // Two units a frame, straight up.
        assert!(
            places(&preset, 0.25).iter().any(|it| (*it - Vec2::new(0.0, -30.0)).length() < 0.5)
        );
    }
}

#[test]
fn a_random_aimed_shot_stays_random_and_aimed() {
    let shot =
        "<fire><direction>$rand * 40 - 10</direction><speed>1 + $rand</speed><bullet/></fire>";
    let Imported { preset, notes, .. } = import(&top(shot), 0.5).unwrap();
    let crate::ballistics::Ballistic::Polar(polar) = &preset.emitters[0].ballistic else {
        panic!()
    };
    let direction = &polar.direction;
    let travel = &polar.travel;
    assert_eq!(
        (direction.aim.as_deref(), direction.angle, direction.spread),
        (Some("player"), 10.0, 40.0)
    );
    assert_eq!((travel.speed, travel.wave, notes.len()), (90.0, 60.0, 0));
}

#[test]
fn a_bad_script_is_refused_with_its_line_and_its_cause() {
    let nested = "<action>".repeat(5000) + &"</action>".repeat(5000);
    for (commands, cause) in [
        (r#"<actionRef label="top"/>"#, "line 2: this action calls itself without end"),
        (r#"<actionRef label="gone"/>"#, r#"line 2: no action has the label "gone""#),
        ("<wait>1 +</wait>", r#"line 2: "1 +" is no expression"#),
        ("<wait>1 / 0</wait>", "line 2: it gives no finite number"),
        ("<fire/>", "line 2: fire needs bullet"),
        ("<repeat><times>999999999999</times><action/></repeat>", "its script does not end"),
        ("<wait>9</wait>", "it fires no bullet"),
        (&nested, "nest deeper"),
    ] {
        let refusal = import(&top(commands), 0.5).err().unwrap();
        assert!(refusal.contains(cause) && refusal.contains("shots.xml"), "{refusal}");
    }
}

/// Whether 95% of the bullets on each side, near the shooter, have a partner. Theirs have their speeds.
fn agrees(ours: &[Vec2], theirs: &[(Vec2, f32)]) -> bool {
    let are_partners =
        |own: &Vec2, (other, speed): &(Vec2, f32)| (*own - *other).length() <= 2.0 + speed;
    let mostly =
        |found: Vec<bool>| found.iter().filter(|it| **it).count() * 100 >= found.len() * 95;
    let near = |place: &Vec2| place.length() <= 400.0;
    let own = ours
        .iter()
        .filter(|it| near(it))
        .map(|own| theirs.iter().any(|other| are_partners(own, other)));
    let other = theirs
        .iter()
        .filter(|it| near(&it.0))
        .map(|other| ours.iter().any(|own| are_partners(own, other)));
    mostly(own.collect()) && mostly(other.collect())
}

#[test]
#[ignore = "needs g++, and Debian's libbulletml-dev, noiz2sa-data and rrootage-data"]
fn the_patterns_of_two_games_play_as_in_libbulletml() {
    let folder = tempfile::tempdir().unwrap();
    let host = folder.path().join("host");
    let built = Command::new("g++")
        .args(["-O1", "-w", "tests/engines/bulletml.cpp", "-lbulletml", "-o"])
        .arg(&host)
        .status();
    assert!(built.unwrap().success());
    let inside = |folder: PathBuf| {
        fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path())
    };
    let games = ["noiz2sa", "rrootage"].map(|game| Path::new("/usr/share/games").join(game));
    let files = games.into_iter().flat_map(inside).flat_map(inside);
    let mut right = 0;
    let mut refused = Vec::new();
    for file in files.filter(|file| crate::files::has_extension(file, &["xml"])) {
        let Ok(found) = import_file(&file) else {
            refused.push(file.file_stem().unwrap().display().to_string());
            continue;
        };
        if String::from_utf8_lossy(&fs::read(&file).unwrap()).contains("$rand") {
            continue;
        }
        let printed =
            Command::new(&host).arg(&file).args(["0.5", "240", "60"]).output().unwrap().stdout;
        let numbers = |line: &str| line.split(',').flat_map(str::parse).collect::<Vec<f32>>();
        let rows: Vec<_> = String::from_utf8_lossy(&printed).lines().map(numbers).collect();
        for second in 1..=4_u8 {
            let now = rows.iter().filter(|row| row[0] == f32::from(second) * 60.0);
            let theirs: Vec<_> = now.map(|row| (Vec2::new(row[1], row[2]), row[3])).collect();
            assert!(
                agrees(&places(&found[0].preset, second.into()), &theirs),
                "{file:?} at {second} s"
            );
        }
        right += 1;
    }
    refused.sort();
    // These only move the shooter.
    assert_eq!(refused, ["change_straight", "reverse", "slowdown"]);
    assert!(right >= 80, "{right}");
}
