//! Scenes as files: their trees, their textures and their faults.

use super::{Kind, scene};
use crate::convert::Imported;
use crate::convert::import::engine::testing::{Game, assert_near, assert_noted, at, pixels};
use crate::effect::{Image, Moment, Starts};

fn text(lines: &str) -> String {
    format!("[gd_scene format=3]\n{}\n", lines.replace("; ", "\n").replace('\'', "\""))
}

fn import(lines: &str) -> Imported {
    Game::new().only("a.tscn", text(lines))
}

fn names(effect: &Imported) -> Vec<&str> {
    effect.preset.emitters.iter().map(|emitter| emitter.name.as_str()).collect()
}

const SPARK: &str = "[node name='Spark' type='CPUParticles2D']; amount = 5; explosiveness = 1.0; gravity = Vector2(0, 0)";

#[test]
fn instances_stand_where_they_are_put_and_take_their_overrides() {
    let game = Game::new();
    game.write("project.godot", "");
    game.write(
        "fx/spark.tscn",
        text(&format!("{SPARK}; emitting = false; position = Vector2(10, 0)")),
    );
    game.write(
        "fx/torch.tscn",
        text("[ext_resource type='PackedScene' path='spark.tscn' id='1']; [node name='Torch' type='Node2D']; \
            [node name='Tip' parent='.' instance=ExtResource('1')]"),
    );
    let level = text(
        "[ext_resource type='PackedScene' path='res://fx/torch.tscn' id='t']; \
        [node name='Level' type='Node2D']; \
        [node name='A' parent='.' instance=ExtResource('t')]; position = Vector2(100, 50); rotation = 1.5707964; scale = Vector2(2, 2); \
        [node name='B' parent='.' instance=ExtResource('t')]; \
        [node name='Tip' parent='B' index='0']; amount = 2; z_index = -1",
    );
    let effect = game.only("levels/one.tscn", level);
    assert_eq!(names(&effect), ["Tip 2", "Tip"]);
    let particles = at(&effect.preset, 0.5);
    assert_eq!(particles.len(), 7);
    for particle in particles {
        assert_near(particle.position, [[10.0, 0.0], [100.0, 70.0]][particle.emitter], 1e-3);
    }
}

#[test]
fn textures_are_found_by_path_in_any_case_by_uid_and_beside_a_copied_scene() {
    for (written, stored, has_project) in [
        ("res://art/dot.png", "art/dot.png", true),
        ("res://Art/DOT.png", "art/dot.png", true),
        ("../art/dot.png", "art/dot.png", true),
        ("res://old/place.png", "moved/dot.png", true),
        ("res://art/dot.png", "art/dot.png", false),
        ("res://art/dot.png", "fx/dot.png", false),
    ] {
        let game = Game::new();
        if has_project {
            game.write(
                "project.godot",
                "[rendering]\r\ntextures/canvas_textures/default_texture_filter=0\r\n",
            );
        }
        game.paint(stored, [6, 3], |_, _| [9, 8, 7, 255]);
        game.write("moved/dot.png.import", "[remap]\nuid=\"uid://b4x\"\n");
        let lines = format!(
            "[ext_resource type='Texture2D' uid='uid://b4x' path='{written}' id='1']; {SPARK}; texture = ExtResource('1')"
        );
        let effect = game.only("fx/a.tscn", text(&lines));
        assert_eq!(effect.notes, [], "{written}");
        let sprite = &effect.preset.emitters[0].sprite;
        assert_eq!(pixels(&effect.preset, &sprite.image).dimensions(), (6, 3), "{written}");
        assert_eq!((sprite.nearest, at(&effect.preset, 0.1)[0].size), (has_project, [6.0, 3.0]));
    }
}

#[test]
fn what_is_lost_is_named_as_godot_names_it() {
    let effect = import(&format!(
        "[ext_resource type='Texture2D' path='res://gone.png' id='1']; [sub_resource type='ShaderMaterial' id='s']; \
         {SPARK}; texture = ExtResource('1'); material = SubResource('s'); spread = 'wide'; lifetime = nan; wobble = 3; fixed_fps = 8; \
         [node name='Dust' type='GPUParticles3D' parent='.']"
    ));
    for part in [
        "Spark: texture: res://gone.png is not found",
        "Spark: ignored: material (ShaderMaterial)",
        "Spark: spread is \"wide\", which cannot be used; 45 is used",
        "Spark: lifetime is",
        "Spark: ignored: wobble",
        "Spark: ignored: fixed_fps",
        "Dust is left out: GPUParticles3D is for 3D",
    ] {
        assert_noted(&effect, part);
    }
    assert_eq!(effect.preset.emitters[0].sprite.image, Image::Builtin("glow".into()));
    assert_eq!(at(&effect.preset, 0.9).len(), 5);
}

#[test]
fn a_picture_that_was_made_unique_is_traced_to_its_source() {
    let game = Game::new();
    game.write("project.godot", "");
    game.paint("art/dot.png", [6, 3], |_, _| [255; 4]);
    let copy = "res://.godot/imported/dot.png-5f1c.ctex";
    game.write("art/dot.png.import", format!("[remap]\npath=\"{copy}\"\n"));
    let lines = format!(
        "[sub_resource type='CompressedTexture2D' id='c']; load_path = '{copy}'; {SPARK}; texture = SubResource('c')"
    );
    assert_eq!(at(&game.only("a.tscn", text(&lines)).preset, 0.1)[0].size, [6.0, 3.0]);
}

#[test]
fn godot_3_0_writes_its_defaults_and_keeps_the_sheet_in_the_node() {
    let lines = "texture = @flag; h_frames = 2; v_frames = 4; normal_map = null; _sections_unfolded = [] | \
        anim_speed = 1.0; anim_loop = false; trail_divisor = 1; flag_rotate_y = false";
    let effect = Game::new().only("a.tscn", scene(Kind::Gpu3, lines));
    assert_eq!(effect.notes, []);
    assert_eq!(at(&effect.preset, 0.1)[0].size, [12.0, 16.0]);
}

#[test]
fn animated_properties_are_listed() {
    for player in [
        "anims/glow = SubResource('a')",
        "libraries = {&'': SubResource('l')}",
        "libraries/ = SubResource('l')",
    ] {
        let effect = import(&format!(
            "[sub_resource type='Animation' id='a']; tracks/0/path = NodePath('.:color'); \
             tracks/1/path = NodePath('.:emitting'); tracks/2/path = NodePath('Other:scale'); \
             [sub_resource type='AnimationLibrary' id='l']; _data = {{&'glow': SubResource('a')}}; \
             {SPARK}; [node name='Player' type='AnimationPlayer' parent='.']; {player}"
        ));
        assert_noted(&effect, "Spark: ignored: Player (color, emitting)");
        assert_eq!(effect.notes.len(), 1);
    }
}

/// A node that an animation of 1 s turns on and off.
fn timed(node: &str, animation: &str, times: &str, values: &str) -> Imported {
    import(&format!(
        "[sub_resource type='Animation' id='a']; {animation}; tracks/0/path = NodePath('.:emitting'); \
         tracks/0/keys = {{'times': PackedFloat32Array({times}), 'values': [{values}]}}; \
         [sub_resource type='AnimationLibrary' id='l']; _data = {{&'go': SubResource('a')}}; \
         [node name='Smoke' type='CPUParticles2D']; emitting = false; amount = 30; lifetime = 0.3; {node}; \
         [node name='Player' type='AnimationPlayer' parent='.']; autoplay = 'go'; libraries = {{&'': SubResource('l')}}"
    ))
}

#[test]
fn an_animation_times_the_emission() {
    let counts = |effect: Imported, times: [f64; 4]| {
        assert_eq!(effect.notes, []);
        times.map(|time| at(&effect.preset, time).len())
    };
    let once = timed("", "", "0, 0.4, 0.5", "false, true, false");
    assert!(!once.preset.looping);
    assert_eq!(counts(once, [0.39, 0.445, 0.6, 0.81]), [0, 5, 10, 0]);
    let twice = timed("", "loop_mode = 1", "0.1, 0.2, 0.7, 0.75", "true, false, true, false");
    assert_eq!(counts(twice, [0.3, 0.6, 0.8, 1.3]), [10, 0, 5, 10]);
    let burst = timed("one_shot = true; explosiveness = 1.0", "", "0.5", "true");
    assert_eq!(counts(burst, [0.45, 0.55, 0.75, 0.85]), [0, 30, 30, 0]);
}

fn radii(lines: &str, time: f64) -> Vec<f32> {
    let effect = Game::new().only(
        "a.tscn",
        scene(Kind::Gpu4, &format!("one_shot = true; explosiveness = 1.0; {lines}")),
    );
    at(&effect.preset, time).iter().map(|one| one.position[0].hypot(one.position[1])).collect()
}

#[test]
fn a_spheres_surface_has_no_hole() {
    // Within r of the axis lies 1 − √(1 − r²) of a unit sphere.
    let all = radii("amount = 4000 | emission_shape = 2; emission_sphere_radius = 150.0", 0.1);
    for (radius, count) in [(45.0, 184), (87.0, 742), (135.0, 2256)] {
        assert!(all.iter().filter(|it| **it < radius).count().abs_diff(count) < 70, "{radius}");
    }
}

#[test]
fn an_inward_velocity_stops_in_the_middle() {
    let ring = "| emission_shape = 6; emission_ring_radius = 100.0; emission_ring_inner_radius = 100.0; radial_velocity = -300.0";
    for (time, radius) in [(0.2, 40.0), (0.34, 0.0), (0.9, 0.0)] {
        let all = radii(ring, time);
        assert!(
            all.len() == 200 && all.iter().all(|it| (it - radius).abs() < 1.5),
            "{time}: {all:?}"
        );
    }
}

#[test]
fn a_one_shot_that_is_preprocessed_begins_in_mid_flight() {
    let lines = "preprocess = 0.5 | spread = 180.0; initial_velocity = 200.0";
    assert!(radii(lines, 0.1).iter().all(|radius| (radius - 120.0).abs() < 0.01));
    assert_eq!([0.49, 0.51].map(|time| radii(lines, time).len()), [200, 0]);
}

#[test]
fn an_svg_gives_its_size_to_the_glow() {
    let game = Game::new();
    let lines = format!(
        "[ext_resource type='Texture2D' path='dot.svg' id='1']; {SPARK}; texture = ExtResource('1')"
    );
    for attributes in [r#"width="128px" height="64""#, r#"viewBox="0 0 128 64""#] {
        game.write(
            "dot.svg",
            format!("<?xml version=\"1.0\"?>\n<svg {attributes}><circle r=\"9\"/></svg>"),
        );
        let effect = game.only("a.tscn", text(&lines));
        assert_noted(&effect, "dot.svg: an SVG is not drawn");
        assert_eq!(at(&effect.preset, 0.1)[0].size, [128.0, 64.0]);
    }
}

#[test]
fn each_node_keeps_its_own_cycle() {
    let node = |name: &str, lines: &str| {
        format!("[node name='{name}' type='CPUParticles2D' parent='.']; {lines}; ")
    };
    let effect = import(
        &[
            "[node name='Root' type='Node']; ".into(),
            node("a", "amount = 3; lifetime = 0.4; explosiveness = 1.0"),
            node("b", "amount = 5; lifetime = 0.6; explosiveness = 0.5"),
            node("c", "amount = 7; lifetime = 0.9; one_shot = true"),
        ]
        .concat(),
    );
    assert_eq!((effect.preset.duration, &effect.preset.emitters[2].starts), (1.2, &Starts::Once));
    let counts = |time| {
        [0, 1, 2].map(|one| at(&effect.preset, time).iter().filter(|p| p.emitter == one).count())
    };
    assert_eq!([0.13, 0.85, 5.03].map(counts), [[3, 3, 2], [3, 5, 7], [3, 5, 0]]);
}

#[test]
fn a_sub_emitter_is_started_by_its_parent_alone() {
    let lines = "amount = 4; explosiveness = 1.0; one_shot = true; sub_emitter = NodePath(\"../Child\") | sub_emitter_mode = 2; sub_emitter_amount_at_end = 3";
    let effect = Game::new().only("a.tscn", scene(Kind::Gpu4, lines));
    assert_eq!(effect.preset.emitters[1].parent.as_ref().unwrap().on, Moment::Death);
    assert_eq!([0.5, 1.5].map(|time| at(&effect.preset, time).len()), [4, 12]);
}

#[test]
fn a_material_alone_plays_and_other_files_say_that_they_have_no_particles() {
    let resource = |kind| {
        format!(
            "\u{feff}[gd_resource type=\"{kind}\" format=3]\r\n[resource]\r\ngravity = Vector3(0, 200, 0)\r\n"
        )
    };
    let game = Game::new();
    let effect = game.only("fall.tres", resource("ParticleProcessMaterial"));
    assert_noted(&effect, "are guessed");
    assert_near(at(&effect.preset, 0.5)[0].position, [0.0, 25.0], 1e-3);
    for (name, text) in
        [("a.tres", resource("Theme")), ("a.tscn", text("[node name='A' type='Node2D']"))]
    {
        assert!(game.import(name, text).unwrap_err().contains("it has no particles"));
    }
    assert!(game.import("a.tscn", text("[node name='A']; a = (")).unwrap_err().contains("line 3"));
}

#[test]
fn nesting_and_size_are_limited() {
    let game = Game::new();
    let holding = |inner: &str, count: usize| {
        let copies: String = (0..count)
            .map(|copy| format!("; [node name='n{copy}' parent='.' instance=ExtResource('1')]"))
            .collect();
        text(&format!(
            "[ext_resource type='PackedScene' path='{inner}.tscn' id='1']; {SPARK}{copies}"
        ))
    };
    assert_noted(&game.only("own.tscn", holding("own", 1)), "it contains itself");
    for level in 0..20 {
        game.write(&format!("{level}.tscn"), holding(&(level + 1).to_string(), 1));
    }
    assert_noted(&game.only("deep.tscn", holding("0", 1)), "limit of 16 levels");
    game.write("leaf.tscn", text("[node name='Leaf' type='Node2D']"));
    game.write("wide.tscn", holding("leaf", 500));
    assert!(
        game.import("wider.tscn", holding("wide", 500)).unwrap_err().contains("200000 objects")
    );
    game.write("spark.tscn", text(SPARK));
    let many = game.only("many.tscn", holding("spark", 300));
    assert_noted(&many, "at most 256 emitters");
    assert!(game.import("a.tscn", text(&format!("{SPARK}; a = {}", "[".repeat(100_000)))).is_err());
    assert_noted(
        &import(&format!("{SPARK}; amount = 3000000; lifetime = 0.01")),
        "to stay within the limits",
    );
}

#[test]
fn formats_that_are_not_read_are_refused_by_name() {
    for (file, text, name) in [
        ("fire.p", "", "libGDX"),
        ("fire.txt", "Flame\r\n- Delay -\r\nactive: false", "libGDX"),
        ("fire.particlefx", "emitters {}", "Defold"),
        ("fire.EFKEFC", "EFKE", "Effekseer"),
    ] {
        assert!(
            Game::new().import(file, text).unwrap_err().contains(&format!("{name} files cannot"))
        );
    }
}

#[test]
fn damaged_scenes_never_panic() {
    let lines = "amount = 9; lifetime = 1.0; explosiveness = 0.5; preprocess = 1.0; speed_scale = 1.0; scale = Vector2(1, 2); \
        local_coords = true; texture = @atlas; material = @sheet; sub_emitter = NodePath(\"../Child\") | \
        emission_shape = 4; emission_points = PackedVector2Array(1, 2, 3, 4); initial_velocity = 50.0; spread = 9.0; \
        damping = 3.0; damping_curve = @rise; radial_accel = 2.0; orbit_velocity = 1.0; angle = 4.0; SCALE = 2.0; \
        SCALE_curve = @rise; color = Color(2, 1, 1, 1); color_ramp = @ramp; hue_variation = 0.1; anim_speed = 2.0; \
        lifetime_randomness = 0.5; sub_emitter_mode = 1; sub_emitter_frequency = 2.0; collision_mode = 1";
    for kind in [Kind::Cpu3, Kind::Gpu4] {
        // Pixels would take up nearly all of the changes.
        let sample: String = scene(kind, lines)
            .replace(", 255", ",255")
            .replace(", 0,", ",0,")
            .replace(", 90,", ",90,")
            .replace(",0, 0", ",0,0");
        Game::new().fuzz("a.tscn", &sample, 45);
    }
}
