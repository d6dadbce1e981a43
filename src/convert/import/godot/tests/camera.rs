//! Frames from the real Godot and from the imported preset, and how far apart they are.
//!
//! With `ARCSPARK_PICTURES` set to a folder, each pair of strips is saved there: Godot's is on top.

use crate::convert::import::engine::mean;
use crate::convert::import::engine::testing::{Game, play};
use crate::effect::Preset;
use crate::math::Vec2;
use crate::render::{Canvas, Projection};
use crate::schema::Whole;
use crate::values::Rgb;
use image::{RgbaImage, imageops};
use serde_json::json;
use std::env;
use std::path::Path;
use std::process::Command;

const SIDE: u32 = 192;
const OUR_SEEDS: u64 = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    Godot3,
    OpenGl,
    /// Trails, sub-emitters and collisions need it.
    Vulkan,
}

impl Engine {
    /// For `project.godot`.
    pub fn settings(self) -> &'static str {
        match self {
            Self::Godot3 => "config_version=4\n",
            Self::OpenGl => "config_version=5\n",
            Self::Vulkan => {
                "config_version=5\n[application]\nconfig/features=PackedStringArray(\"Mobile\")\n"
            }
        }
    }
}

pub struct Shot {
    pub name: String,
    /// From the project's folder.
    pub scene: String,
    /// The emitters to show, or none for all.
    pub nodes: Vec<String>,
    pub preset: Preset,
    pub middle: Vec2,
    pub zoom: f32,
    /// Few particles need several runs to give a steady mean.
    pub runs: usize,
}

impl Shot {
    fn projection(&self) -> Projection {
        let shift = Projection::centered([SIDE; 2]).shift - self.middle * self.zoom;
        Projection { scale: self.zoom, shift }
    }

    fn ours(&self, frame: u32) -> Vec<RgbaImage> {
        let mut preset = self.preset.clone();
        preset.emitters.retain(|one| self.nodes.is_empty() || self.nodes.contains(&one.name));
        let one = |seed| {
            preset.seed = Whole(seed);
            let mut player = play(&preset);
            let mut canvas = Canvas::new([SIDE; 2], Some(Rgb([0; 3])));
            player.seek(f64::from(frame + 1) / 60.0);
            canvas.draw(player.batches(), self.projection()).unwrap().image()
        };
        (0..OUR_SEEDS).map(one).collect()
    }
}

/// The lit pixels of some pictures on black: each one's place, and its light.
struct Light {
    pixels: Vec<([f64; 2], f64)>,
    /// Lit pixels in one picture.
    area: f64,
    /// Their mean, from 0 to 255.
    color: [f64; 3],
}

impl Light {
    fn of(pictures: &[RgbaImage]) -> Self {
        const DARK: u8 = 12;
        let mut pixels = Vec::new();
        let mut color = [0.0; 3];
        for (x, y, pixel) in pictures.iter().flat_map(RgbaImage::enumerate_pixels) {
            let light = pixel[0].max(pixel[1]).max(pixel[2]);
            if light > DARK {
                pixels.push(([x, y].map(f64::from), light.into()));
                for channel in 0..3 {
                    color[channel] += f64::from(pixel[channel]);
                }
            }
        }
        let count = pixels.len() as f64;
        Self {
            pixels,
            area: count / pictures.len() as f64,
            color: color.map(|sum| sum / count.max(1.0)),
        }
    }

    /// Where each fiftieth of the light lies, by a measure of places.
    fn quantiles(&self, measure: &dyn Fn([f64; 2]) -> f64) -> Vec<f64> {
        let mut all: Vec<(f64, f64)> =
            self.pixels.iter().map(|(at, light)| (measure(*at), *light)).collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut total = 0.0;
        for (_, light) in &mut all {
            total += *light;
            *light = total;
        }
        let place = |step: u8| {
            all.partition_point(|pixel| pixel.1 < total * (f64::from(step) + 0.5) / 50.0)
        };
        (0..50).map(|step| all[place(step)].0).collect()
    }

    /// How far the light must be moved to lie as the real light does, as a share of what is allowed.
    fn shift(&self, real: &Self, measure: &dyn Fn([f64; 2]) -> f64) -> f64 {
        let ours = self.quantiles(measure);
        let real = real.quantiles(measure);
        let rms = |values: Vec<f64>| mean(values.iter().map(|value| value * value)).sqrt();
        let middle = mean(real.iter().copied());
        let spread = rms(real.iter().map(|place| place - middle).collect());
        rms(ours.iter().zip(&real).map(|(a, b)| a - b).collect()) / (2.0 + 0.15 * spread)
    }

    /// Each as a share of what is allowed: the area, the light across four directions, the light around its middle, and the color.
    fn misses(&self, real: &Self) -> [f64; 4] {
        let area = (self.area - real.area).abs() / (0.2 * real.area + 20.0);
        if self.area.min(real.area) < 10.0 {
            return [area, 0.0, 0.0, 0.0];
        }
        let across = [0.0_f64, 45.0, 90.0, 135.0].map(|degrees| {
            let (sin, cos) = degrees.to_radians().sin_cos();
            self.shift(real, &|[x, y]| x * cos + y * sin)
        });
        let [x, y] = [0, 1].map(|axis| mean(real.quantiles(&|at| at[axis]).into_iter()));
        let around = self.shift(real, &|at| (at[0] - x).hypot(at[1] - y));
        let color = (0..3)
            .map(|channel| (self.color[channel] - real.color[channel]).abs())
            .fold(0.0, f64::max);
        [area, across.into_iter().fold(0.0, f64::max), around, color / 24.0]
    }
}

#[test]
fn a_hole_in_a_disc_is_seen_though_the_area_and_the_spread_are_the_same() {
    let picture = |is_lit: &dyn Fn(f64) -> bool| {
        let pixel = |x, y| {
            if is_lit((f64::from(x) - 96.0).hypot(f64::from(y) - 96.0)) { [255; 4] } else { [0; 4] }
        };
        Light::of(&[RgbaImage::from_fn(SIDE, SIDE, |x, y| pixel(x, y).into())])
    };
    // Both have an area of 2400π and a mean square radius of 3200.
    let ring = picture(&|radius| (2000.0..4400.0).contains(&radius.powi(2)));
    let core_and_rim =
        picture(&|radius| radius.powi(2) < 1200.0 || (5200.0..6400.0).contains(&radius.powi(2)));
    let [area, _, around, color] = ring.misses(&core_and_rim);
    assert!(area < 0.1 && color == 0.0 && around > 2.0);
}

fn record(game: &Game, engine: Engine, shots: &[Shot], frames: &[u32]) {
    let listed = shots.iter().flat_map(|shot| {
        let Projection { scale, shift } = shot.projection();
        let scene = format!("res://{}", shot.scene);
        vec![
            json!({"scene": scene, "nodes": shot.nodes, "zoom": scale, "x": shift.x, "y": shift.y});
            shot.runs
        ]
    });
    let plan = json!({"side": SIDE, "frames": frames, "shots": listed.collect::<Vec<_>>()});
    game.write("shots.json", plan.to_string());
    let (variable, script, options) = match engine {
        Engine::Godot3 => ("GODOT3", include_str!("record3.gd"), "--video-driver GLES3"),
        Engine::OpenGl => ("GODOT", include_str!("record.gd"), "--rendering-driver opengl3"),
        Engine::Vulkan => ("GODOT", include_str!("record.gd"), "--rendering-method mobile"),
    };
    game.write("record.gd", script);
    game.write("project.godot", engine.settings());
    let godot = env::var(variable).unwrap_or_else(|_| panic!("{variable} must name the program"));
    let output = Command::new("xvfb-run")
        .args(["-a", "timeout", "300", &godot, "--path", ".", "--fixed-fps", "60"])
        .args(["--audio-driver", "Dummy", "--resolution", "64x64", "-s", "record.gd"])
        .args(options.split(' '))
        .current_dir(game.0.path())
        .output()
        .unwrap();
    let last = game.0.path().join(format!("0-{}.png", frames[frames.len() - 1]));
    assert!(last.exists(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// `frames` count sixtieths of a second. An exception is the end of a shot's name, and how many times the usual error it may have.
pub fn compare(
    game: &Game,
    engine: Engine,
    shots: &[Shot],
    frames: &[u32],
    exceptions: &[(&str, f64)],
) {
    record(game, engine, shots, frames);
    let mut first_run = 0;
    let mut failures = Vec::new();
    for shot in shots {
        let mut strips = RgbaImage::new(SIDE * frames.len() as u32, 2 * SIDE);
        let mut misses = [0.0; 4];
        for (&frame, column) in frames.iter().zip(0..) {
            let open = |run| {
                image::open(game.0.path().join(format!("{run}-{frame}.png"))).unwrap().into_rgba8()
            };
            let real: Vec<RgbaImage> = (first_run..first_run + shot.runs).map(open).collect();
            let ours = shot.ours(frame);
            let found = Light::of(&ours).misses(&Light::of(&real));
            for measure in 0..4 {
                misses[measure] += found[measure] / frames.len() as f64;
            }
            imageops::replace(&mut strips, &real[0], column * i64::from(SIDE), 0);
            imageops::replace(&mut strips, &ours[0], column * i64::from(SIDE), SIDE.into());
        }
        first_run += shot.runs;
        for half in strips.as_raw().chunks(strips.len() / 2) {
            assert!(
                half.chunks(4).any(|pixel| pixel[..3] != [0; 3]),
                "{} shows nothing",
                shot.name
            );
        }
        if let Ok(folder) = env::var("ARCSPARK_PICTURES") {
            strips.save(Path::new(&folder).join(format!("{}.png", shot.name))).unwrap();
        }
        let line = format!("{}: {misses:.2?}", shot.name);
        println!("{line}");
        let exception = exceptions.iter().find(|(name, _)| shot.name.ends_with(name));
        if misses.iter().any(|miss| *miss > exception.map_or(1.0, |(_, allowed)| *allowed)) {
            failures.push(line);
        }
    }
    assert!(
        failures.is_empty(),
        "area, light across, light around and colour, where 1 is allowed: {failures:#?}"
    );
}
