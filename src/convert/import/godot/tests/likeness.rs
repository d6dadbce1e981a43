//! Imported scenes against the real Godot: a small scene for each property, and real projects.

use super::camera::{Engine, Shot, compare};
use super::{Kind, scene};
use crate::convert::import;
use crate::convert::import::engine::testing::Game;
use crate::files::disk;
use crate::math::Vec2;
use std::fs;
use std::path::Path;

const FRAMES: [u32; 4] = [17, 35, 53, 77];
/// What differs more than usual, and how many times the usual error it may have.
const EXCEPTIONS: [(&str, f64); 10] = [
    // A fan can be flattened, but not made taller. Its speeds and angles are fitted apart.
    (" stretched", 2.3),
    // The ramp's color and its alpha are picked apart.
    (" initial ramp", 2.1),
    // A few large or overlapping particles hold most of the light, so chance moves it far.
    ("4 scale", 1.3),
    ("Cpu4 points", 1.7),
    // The noise has another pattern.
    ("Gpu4 turbulence", 3.2),
    ("particles Turbulence", 2.0),
    // Godot's sub-emitters share a fixed number of particles, and ours emit evenly.
    ("sub emitter constant", 1.3),
    ("ParticlesWithSubemitter", 1.8),
    // Godot hits a blurred distance field, and we hit the exact outlines.
    ("CollisionRigid", 2.4),
    ("CollisionHideOnContactSpawnSubemitter", 2.1),
];

/// A name, the node's lines, and after `|` the lines that a GPU node keeps in its material.
/// `V(x, y)` is a vector of the right size, and `@name` a resource.
const BOTH: &str = "
defaults: | gravity = V(0, 120)
direction: | FLY; direction = V(1, -1); spread = 20.0
gravity: | FLY; spread = 180.0; gravity = V(-60, 90)
one shot: one_shot = true; explosiveness = 0.6 | FLY
explosive: explosiveness = 1.0 | FLY; spread = 180.0
half explosive: explosiveness = 0.5; lifetime = 0.7 | FLY
preprocess: preprocess = 2.0 | FLY
speed scale: speed_scale = 2.0 | FLY; gravity = V(0, 100)
lifetime randomness: | FLY; lifetime_randomness = 0.8
sphere: | emission_shape = 1; emission_sphere_radius = 70.0
global: local_coords = false; PLACED | FLY; gravity = V(0, 60)
local: local_coords = true; PLACED | FLY; gravity = V(0, 40)
stretched: local_coords = true; scale = Vector2(0.5, 1.5) | FLY
flattened: local_coords = true; scale = Vector2(1.2, 0.4) | FLY; spread = 180.0
mirrored: local_coords = true; scale = Vector2(-1, 1); amount = 3; texture = @flag | FLY; spread = 0.0; direction = V(1, 1)
color: modulate = Color(1, 0.5, 1, 1); self_modulate = Color(1, 1, 0.5, 0.6) | FLY; color = Color(0.7, 1, 1, 1)
color ramp: | FLY; color_ramp = @ramp
additive: material = @add | FLY; color = Color(0.3, 0.2, 0.1, 1)
no texture: texture = null | FLY; SCALE = 5.0
";

const GODOT_4: &str = "
sphere surface: | emission_shape = 2; emission_sphere_radius = 70.0
box: rotation = 0.5 | emission_shape = 3; BOX = V(70, 15)
ring: | emission_shape = 6; emission_ring_radius = 70.0; emission_ring_inner_radius = 55.0; emission_ring_height = 0.0
linear accel: | FLY; linear_accel = 80.0
linear accel with gravity: | FLY; linear_accel = 60.0; gravity = V(0, 60)
damping: | FLY; initial_velocity = 160.0; damping_min = 150.0; damping_max = 300.0; gravity = V(0, 80)
damping curve: | FLY; initial_velocity = 120.0; damping = 300.0; damping_curve = @rise
radial accel: | emission_shape = 3; BOX = V(20, 5); radial_accel = 120.0
tangential accel: | FLY; spread = 10.0; tangential_accel = 150.0
orbit: | FLY; spread = 10.0; orbit_velocity = 0.1
angle: STILL | angle = 30.0
squashed and turned: STILL; local_coords = true; scale = Vector2(2, 0.5) | angle = 60.0
spin: STILL | angular_velocity = 100.0
spin curve: STILL | angular_velocity = 200.0; angular_velocity_curve = @rise
align y: amount = 1; texture = @flag | FLY; spread = 0.0; direction = V(2, -1); particle_flag_align_y = true
scale: amount = 60 | FLY; SCALE_min = 1.0; SCALE_max = 4.0; SCALE_curve = @rise
initial ramp: | FLY; color_initial_ramp = @ramp
hue: | FLY; color = Color(1, 0.3, 0.1, 1); hue_variation = 0.2; hue_variation_curve = @rise
flipbook: SHEET | anim_speed = 1.0
flipbook offset: SHEET | anim_speed = 0.5; anim_offset = 0.5
atlas: amount = 1; texture = @atlas |
gradient texture: amount = 1; texture = @round |
bright: amount = 1; texture = @round | color = Color(3, 1.5, 0.5, 1)
";

const CPU_4: &str = "
points: | emission_shape = 4; emission_points = PackedVector2Array(-60, 0, 40, 30, 50, -70); emission_colors = PackedColorArray(1, 0, 0, 1, 0, 1, 0, 1, 1, 1, 0, 1)
directed points: | FLY; spread = 0.0; emission_shape = 5; emission_points = PackedVector2Array(-30, 50, 30, 50); emission_normals = PackedVector2Array(0, -1, 0, -1)
split scale: STILL | split_scale = true; scale_curve_y = @rise
";

const GPU_4: &str = "
depth: | FLY; particle_flag_disable_z = false; direction = V(0, -1); spread = 70.0
amount ratio: amount = 300; amount_ratio = 0.3 | FLY; spread = 180.0
shape offset: | emission_shape = 3; emission_shape_offset = V(20, -30); emission_shape_scale = V(50, 10)
radial velocity: | emission_shape = 1; emission_sphere_radius = 10.0; radial_velocity = 70.0
inward velocity: | emission_shape = 2; emission_sphere_radius = 80.0; radial_velocity = -160.0
radial velocity with a launch: one_shot = true; explosiveness = 1.0; lifetime = 1.5 | emission_shape = 1; emission_sphere_radius = 10.0; radial_velocity = 60.0; initial_velocity = 8.0; spread = 0.0
cone: | emission_shape = 6; emission_ring_radius = 80.0; emission_ring_inner_radius = 70.0; emission_ring_height = 70.0; emission_ring_cone_angle = 45.0
one shot preprocess: one_shot = true; explosiveness = 1.0; lifetime = 2.0; preprocess = 0.5 | initial_velocity = 40.0; gravity = V(0, 30); color_ramp = @ramp
velocity limit: | FLY; gravity = V(0, 200); velocity_limit_curve = @fifty
friction: | FLY; initial_velocity = 200.0; damping = 0.6; particle_flag_damping_as_friction = true
alpha curve: | FLY; alpha_curve = @rise
scale over velocity: amount = 60 | FLY; SCALE = 4.0; scale_over_velocity_max = 120.0; scale_over_velocity_curve = @rise
turbulence: | FLY; turbulence_enabled = true
";

const VULKAN: &str = "
trail: amount = 2; texture = @flag; trail_enabled = true; trail_lifetime = 0.5 | FLY; spread = 0.0
sub emitter at end: lifetime = 0.4; amount = 20; CHILD | FLY; sub_emitter_mode = 2; sub_emitter_amount_at_end = 3
sub emitter constant: amount = 10; CHILD | FLY; sub_emitter_mode = 1; sub_emitter_frequency = 7.0
sub emitter velocity: lifetime = 0.4; amount = 20; CHILD | FLY; sub_emitter_mode = 2; sub_emitter_keep_velocity = true
collision: | FLY; direction = V(0, 1); initial_velocity = 150.0; collision_mode = 1; collision_bounce = 0.5
hide on contact: | FLY; direction = V(0, 1); initial_velocity = 150.0; collision_mode = 2
";

const GODOT_3: &str = "
velocity random: | FLY; initial_velocity_random = 0.8
box: | emission_shape = 2; BOX = V(70, 15)
accel curve: | FLY; linear_accel = 20.0; linear_accel_curve = @fifty
damping: | FLY; initial_velocity = 160.0; damping = 300.0; damping_random = 0.5
radial accel: | emission_shape = 2; BOX = V(20, 5); radial_accel = 120.0
tangential accel: | FLY; spread = 10.0; tangential_accel = 150.0
orbit: | FLY; spread = 10.0; orbit_velocity = 0.1
angle: STILL | angle = 30.0; angular_velocity = 100.0
scale: amount = 60 | FLY; SCALE = 4.0; SCALE_random = 0.7; SCALE_curve = @rise
hue: | FLY; color = Color(1, 0.3, 0.1, 1); hue_variation = 0.2
flipbook: SHEET | anim_speed = 1.0
";

fn compare_cases(engine: Engine, kind: Kind, lists: &[&str]) {
    let game = Game::new();
    game.write("project.godot", engine.settings());
    let shot = |line: &str| {
        let (name, lines) = line.split_once(':').unwrap();
        let lines = lines
            .replace("FLY", "initial_velocity = 70.0")
            .replace(
                "PLACED",
                "position = Vector2(-20, -30); rotation = 0.8; scale = Vector2(1.5, 1.5)",
            )
            .replace("STILL", "amount = 1; lifetime = 1.5; texture = @flag")
            .replace("SHEET", "amount = 1; lifetime = 1.5; texture = @flag; material = @sheet")
            .replace("CHILD", "sub_emitter = NodePath(\"../Child\")");
        let name = format!("{kind:?} {name}");
        let file = format!("{name}.tscn");
        let preset = game.only(&file, scene(kind, &lines)).preset;
        Shot {
            name,
            scene: file,
            nodes: Vec::new(),
            preset,
            middle: Vec2::ZERO,
            zoom: 1.0,
            runs: 3,
        }
    };
    let lines = lists.iter().flat_map(|list| list.lines()).filter(|line| !line.is_empty());
    compare(&game, engine, &lines.map(shot).collect::<Vec<_>>(), &FRAMES, &EXCEPTIONS);
}

#[test]
#[ignore = "needs Godot"]
fn cpu_particles_look_as_in_godot_4() {
    compare_cases(Engine::OpenGl, Kind::Cpu4, &[BOTH, GODOT_4, CPU_4]);
}

#[test]
#[ignore = "needs Godot"]
fn gpu_particles_look_as_in_godot_4() {
    compare_cases(Engine::OpenGl, Kind::Gpu4, &[BOTH, GODOT_4, GPU_4]);
}

#[test]
#[ignore = "needs Godot and Vulkan"]
fn trails_sub_emitters_and_collisions_look_as_in_godot_4() {
    compare_cases(Engine::Vulkan, Kind::Gpu4, &[VULKAN]);
}

#[test]
#[ignore = "needs Godot 3"]
fn slow_particles_look_as_in_godot_3() {
    compare_cases(Engine::Godot3, Kind::Cpu3, &[BOTH, GODOT_3]);
    compare_cases(Engine::Godot3, Kind::Gpu3, &[BOTH, GODOT_3]);
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().flatten() {
        let from = entry.path();
        let to = to.join(entry.file_name());
        if from.is_dir() { copy(&from, &to) } else { _ = fs::copy(from, to).unwrap() }
    }
}

/// Godot does not prewarm sub-emitters, so their chains are compared later than the others.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    Singles { runs: usize },
    Chains,
}

/// Each emitter by itself, with its sub-emitters.
fn compare_project(project: &str, scenes: &[&str], engine: Engine, zoom: f32, takes: Takes) {
    let game = Game::new();
    let mut shots = Vec::new();
    copy(&Path::new("../shared/corpus/godot").join(project), game.0.path());
    game.write("project.godot", engine.settings());
    for scene in scenes {
        // Each node is started at once, so no animation may time it.
        let text = fs::read_to_string(game.0.path().join(scene)).unwrap();
        let mut text = text.replace("type=\"AnimationPlayer\"", "type=\"Node\"");
        if takes == Takes::Chains {
            // Sub-emitters that run out of particles emit in waves, so these are given more.
            text = text.replace("false\namount = 15\n", "false\namount = 60\n");
        }
        game.write(scene, text);
        let effect = import(&disk(), &game.0.path().join(scene), None).unwrap().remove(0);
        let notes = effect.notes;
        let preset = effect.preset;
        for top in preset.emitters.iter().filter(|emitter| emitter.parent.is_none()) {
            let mut nodes = vec![top.name.clone()];
            for emitter in preset.emitters.iter() {
                if emitter.parent.as_ref().is_some_and(|parent| nodes.contains(&parent.emitter)) {
                    nodes.push(emitter.name.clone());
                }
            }
            if (nodes.len() > 1) != (takes == Takes::Chains) {
                continue;
            }
            let is_about_it = |note: &String| note.starts_with(&format!("{}: ", top.name));
            // Godot starts every node at its own time, and a preset prewarms all or none.
            let mut preset = preset.clone();
            preset.prewarm &= !notes
                .iter()
                .map(ToString::to_string)
                .any(|note| is_about_it(&note) && note.contains("prewarmed"));
            shots.push(Shot {
                name: format!(
                    "{} {} {}",
                    project.rsplit('/').next().unwrap(),
                    effect.name,
                    top.name
                ),
                scene: (*scene).into(),
                nodes,
                middle: top.position.narrow(),
                preset,
                zoom,
                runs: if let Takes::Singles { runs } = takes { runs } else { 2 },
            });
        }
    }
    compare(
        &game,
        engine,
        &shots,
        if takes == Takes::Chains { &[150, 165, 180, 195] } else { &[5, 11, 17, 23] },
        &EXCEPTIONS,
    );
}

#[test]
#[ignore = "needs Godot and ../shared"]
fn slow_reference_games_look_as_in_godot() {
    for (project, scenes, zoom) in [
        ("networking/multiplayer_bomber", &["bomb.tscn"][..], 0.8),
        ("2d/dodge_the_creeps", &["player.tscn"], 1.0),
        ("2d/physics_platformer", &["coin/coin.tscn", "player/bullet.tscn"], 4.0),
        ("2d/isometric", &["decorations/candle.tscn"], 1.0),
        ("2d/platformer", &["enemy/enemy.tscn", "player/bullet.tscn"], 1.0),
    ] {
        compare_project(project, scenes, Engine::OpenGl, zoom, Takes::Singles { runs: 8 });
    }
}

#[test]
#[ignore = "needs Godot, Vulkan and ../shared"]
fn slow_reference_particle_demo_looks_as_in_godot() {
    compare_project(
        "2d/particles",
        &["particles.tscn"],
        Engine::Vulkan,
        0.4,
        Takes::Singles { runs: 2 },
    );
}

#[test]
#[ignore = "needs Godot, Vulkan and ../shared"]
fn slow_reference_sub_emitters_look_as_in_godot() {
    compare_project("2d/particles", &["particles.tscn"], Engine::Vulkan, 0.4, Takes::Chains);
}
