//! `check`, `sample`, `render` and `bench`.

use super::*;
use std::process::Stdio;

#[test]
fn check_gives_the_peak_and_the_bounds_and_goes_on_past_a_bad_file() {
    let shell = Shell::new();
    let line = "slider.ron: ok, peak 1 particles, bounds (-5, -5) to (45, 5), 1 draw call, \
                0.1 MB of textures, 0.00 screens painted\n";
    assert_eq!(shell.output("check slider.ron"), line);
    let run = shell.run("check gone.ron slider.ron");
    assert_eq!((run.code, run.stdout.as_str()), (Some(1), line));
}

#[test]
fn a_formula_with_no_value_is_a_warning() {
    let shell = Shell::new();
    shell.write("a.ron", &SLIDER.replace("speed: 40", "formula: \"return Math.sqrt(-1)\""));
    for command in
        ["check", "sample --time 0", "render --time 0 -o a.png", "export -f gif -o a.gif"]
    {
        let run = shell.run(&format!("{command} a.ron"));
        assert_eq!(run.code, Some(0));
        assert!(run.stderr.contains("warning: a.ron: a formula of \"slider\""), "{command}");
    }
}

#[test]
fn sample_prints_the_live_particles_at_each_time() {
    let shell = Shell::new();
    shell.write("a.ron", &SLIDER.replace("slider", "=slider").replace("#ff8000", "#f00"));
    let output = shell.output("sample a.ron --time 0.5,1,0.25");
    let mut rows: Vec<Vec<&str>> = output.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[1][2], rows[2][2]);
    for row in &mut rows[1..] {
        row[2] = "ID";
    }
    let expected = [
        "time,emitter,id,index,age,x,y,size,rotation,red,green,blue,alpha",
        "0.5,'=slider,ID,0,0.5,20,0,10,0,1,0,0,1",
        "0.25,'=slider,ID,0,0.25,10,0,10,0,1,0,0,1",
    ];
    assert_eq!(rows.iter().map(|row| row.join(",")).collect::<Vec<_>>(), expected);
}

#[test]
fn stepping_gives_what_seeking_does_and_a_seed_changes_it() {
    let shell = Shell::new();
    shell.copy_preset("grinder-sparks.ron");
    let sample = |more| shell.output(&format!("sample grinder-sparks.ron --time 1.3,0.7 {more}"));
    assert!(sample("").lines().count() > 50);
    assert!(sample("") == sample("--step 0.037"));
    assert!(sample("") != sample("--seed 12345"));
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let shell = Shell::new();
    shell.write("a.ron", &SLIDER.replace("count: 1", "count: 20000"));
    let mut command = shell.command("sample a.ron --time 0");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let Output { status, stderr, .. } = child.wait_with_output().unwrap();
    assert_eq!((status.code(), stderr), (Some(0), vec![]));
}

#[test]
fn render_draws_a_pixel_to_a_unit_about_the_centre() {
    let shell = Shell::new();
    for (option, behind) in [("", [0; 4]), ("--background #102030", [16, 32, 48, 255])] {
        let arguments = format!("render slider.ron --time 0.5 -o a.png --size 100x40 {option}");
        assert_eq!(shell.output(&arguments), "");
        let image = shell.image("a.png");
        assert_eq!((image.dimensions(), image.get_pixel(0, 0).0), ((100, 40), behind));
        for (x, y, pixel) in image.enumerate_pixels() {
            let is_inside = (65..75).contains(&x) && (15..25).contains(&y);
            assert_eq!(pixel.0 == [255, 128, 0, 255], is_inside, "{x}, {y}");
        }
    }
    shell.assert_fails("render slider.ron --time 0 -o no/a.png", 1, "no/a.png: cannot write");
}

#[test]
fn bench_counts_the_steady_state_of_all_copies() {
    let shell = Shell::new();
    shell.write(
        "a.ron",
        "(version: 1, looping: true, emitters: [(emission: (rate: 50), lifetime: 2)])",
    );
    let output = shell.output("bench a.ron --frames 20 --copies 3");
    let result: serde_json::Value = serde_json::from_str(&output).unwrap();
    assert_eq!(result["live"], 300.0);
    assert!(result["ns_per_particle_frame"].as_f64().unwrap() > 0.0);
}

#[test]
fn check_counts_the_editors_warnings() {
    let shell = Shell::new();
    shell.write(
        "a.ron",
        r#"(version: 1, emitters: [(name: "late", start: 2, emission: (rate: 5))])"#,
    );
    let run = shell.run("check a.ron");
    assert!(run.stdout.starts_with("a.ron: 1 warning, "), "{}", run.stdout);
    assert!(run.stderr.contains("\"late\": it never emits"), "{}", run.stderr);
}
