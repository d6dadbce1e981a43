//! `NAME.txt` holds some of the particles of `NAME.ron`, and the means of its vertices.

use arcspark::{Effect, Player, Vertex};
use std::fmt::Write;

/// The most particles that are listed for one time. The draw list's means cover the others.
const LISTED: usize = 6;

fn write_line(out: &mut String, words: &str, numbers: &[f32]) {
    let numbers: String = numbers.iter().map(|number| format!(" {number:.3}")).collect();
    writeln!(out, "{words} |{numbers}").unwrap();
}

fn write_particles(out: &mut String, player: &mut Player) {
    let particles = player.particles();
    write_line(out, &format!("{} live", particles.len()), &[]);
    for p in particles.iter().step_by(particles.len().div_ceil(LISTED).max(1)) {
        let numbers = [&p.position[..], &p.size, &[p.rotation, p.radius], &p.color].concat();
        write_line(out, &format!("emitter {} id {}", p.emitter, p.id), &numbers);
    }
}

/// The mean distance from the origin, texture coordinates and colour of each emitter's vertices.
fn write_draw_list(out: &mut String, player: &mut Player) {
    let mut drawn = std::collections::BTreeMap::<String, Vec<Vertex>>::new();
    for batch in player.batches() {
        let emitter = batch.emitter();
        let blend = batch.blend();
        let nearest = batch.is_nearest();
        let name = format!("drawn {emitter} {blend:?}{}", if nearest { " nearest" } else { "" });
        drawn.entry(name).or_default().extend(batch.triangles().flatten());
    }
    for (name, vertices) in drawn {
        let mut means = [0.0; 8];
        for Vertex { position: [x, y], uv: [u, v], color, .. } in &vertices {
            let [red, green, blue, alpha] = color.map(|channel| f32::from(channel) / 255.0);
            let values = [x.abs(), y.abs(), *u, *v, red, green, blue, alpha];
            for n in 0..8 {
                means[n] += values[n] / vertices.len() as f32;
            }
        }
        write_line(out, &format!("{name}, {} vertices", vertices.len()), &means);
    }
}

pub fn sample(effect: &Effect) -> String {
    let mut out = String::new();
    let mut player = effect.play();
    for time in super::TIMES {
        player.seek(time);
        write!(out, "at {time} s, ").unwrap();
        write_particles(&mut out, &mut player);
        write_draw_list(&mut out, &mut player);
    }
    out
}

/// The words must be equal, and the numbers within 0.01.
pub fn agree(a: &str, b: &str) -> bool {
    let [a, b] = [a, b].map(|line| line.split_once('|').unwrap());
    let [ours, theirs] = [a.1, b.1].map(|all| all.split_whitespace().map(str::parse::<f32>));
    a.0 == b.0 && ours.zip(theirs).all(|(a, b)| (a.unwrap() - b.unwrap()).abs() <= 0.01)
}
