//! PixiJS configs, against values worked by hand from the library's rules.

use super::samples::{PIXI_BEHAVIOURS, PIXI_OLD, behaviours, pixi, png};
use super::*;
use crate::effect::{Blend, Image};

fn old(fields: &str) -> Imported {
    import("a.json", pixi(fields))
}

fn count(effect: &Imported, time: f64) -> usize {
    at(&effect.preset, time).len()
}

#[test]
fn a_particle_brakes_fades_shrinks_and_spins_over_its_life() {
    let effect = old(
        r##""speed": {"start": 200, "end": 0}, "startRotation": {"min": 90, "max": 90},
        "rotationSpeed": {"min": 20, "max": 20}, "rotationAcceleration": 160, "pos": {"x": 5, "y": 0},
        "alpha": {"start": 1, "end": 0}, "scale": {"start": 2, "end": 1}, "blendMode": "add",
        "color": {"start": "#ff0000", "end": "0000ff"}"##,
    );
    let Particle { position, size, rotation, color, .. } = at(&effect.preset, 0.5)[0];
    assert_near(position, [5.0, 75.0], 0.1);
    assert_near([size[0], rotation], [1.5 * 44.0, 90.0 + 10.0 + 20.0], 0.6);
    assert_eq!(color.map(|channel| (channel * 100.0).round()), [50.0, 0.0, 50.0, 50.0]);
    assert_eq!(effect.preset.emitters[0].sprite.blend, Blend::Add);
}

#[test]
fn a_sprite_points_the_way_that_it_was_launched() {
    let effect =
        old(r#""speed": {"start": 90, "end": 10}, "startRotation": {"min": 0, "max": 360}"#);
    for Particle { position: [x, y], rotation, .. } in at(&effect.preset, 0.95) {
        assert!((rotation - y.atan2(x).to_degrees()).abs() < 0.1);
    }
}

#[test]
fn the_last_wave_is_the_one_before_the_time_runs_out() {
    let effect = old(r#""emitterLifetime": 0.31, "spawnType": "burst", "particlesPerWave": 4,
        "particleSpacing": 30, "angleStart": 90, "speed": {"start": 100, "end": 100}"#);
    assert_eq!([0.05, 0.9, 1.25].map(|time| count(&effect, time)), [4, 12, 0]);
    let last = at(&effect.preset, 0.05).into_iter().find(|particle| particle.index == 3);
    assert_near(last.unwrap().position, [-5.0, 0.0], 0.01);
    assert_noted(&texts(&old(r#""emitterLifetime": 0.1"#).notes), "it shows nothing");
}

#[test]
fn max_particles_is_never_passed() {
    let waves = r#""spawnType": "burst", "particlesPerWave": 4, "particleSpacing": 90"#;
    for fields in [r#""emitterLifetime": -1"#, r#""emitterLifetime": 0.9"#, waves] {
        let effect = old(&format!(r#""maxParticles": 6, {fields}"#));
        let counts = (0..60).map(|step| count(&effect, 0.013 + 0.05 * f64::from(step)));
        assert_eq!(counts.max(), Some(6), "{fields}");
    }
}

/// The texture's width, and the notes.
fn art(folder: &Folder, name: &str, config: &str) -> (f32, Vec<String>) {
    let effect = folder.import(name, config).unwrap().remove(0);
    (at(&effect.preset, 0.05)[0].size[0], texts(&effect.notes))
}

#[test]
fn a_named_texture_is_found_as_a_page_or_a_loader_finds_it() {
    let folder = Folder::new();
    folder.write("site/Art/Dot.png", png(6, 3));
    folder.write("site/fx/key.png", png(7, 3));
    let data =
        super::samples::embedded(&png(8, 3)).replace("textureImageData=", "data:image/png;base64,");
    for (name, width) in
        [("art/dot.png", 6.0), ("/Art/Dot.png?v=2", 6.0), ("key", 7.0), (&data, 8.0)]
    {
        let config = behaviours(&[("textureSingle", &format!(r#""texture": "{name}""#))]);
        assert_eq!(art(&folder, "site/fx/a.json", &config), (width, vec![]), "{name}");
    }
    let lost = behaviours(&[("textureSingle", r#""texture": "gone.png""#)]);
    assert_noted(&art(&folder, "a.json", &lost).1, "\"gone.png\" is not found; the glow stands in");
}

#[test]
fn a_picture_above_the_config_counts_only_beside_a_page() {
    let folder = Folder::new();
    folder.write("site/a.png", png(6, 3));
    let named = behaviours(&[("textureSingle", r#""texture": "a.png""#)]);
    assert_noted(&art(&folder, "site/fx/a.json", &named).1, "\"a.png\" is not found");
    assert_noted(&art(&folder, "site/fx/a.json", &pixi("")).1, "the glow stands in");
    folder.write("site/index.html", "<canvas>");
    assert_eq!(art(&folder, "site/fx/a.json", &named), (6.0, vec![]));
}

#[test]
fn a_frame_of_an_atlas_is_turned_back_and_gets_its_trimmed_border_again() {
    let folder = Folder::new();
    folder.write("images/all.png", png(12, 10));
    folder.write(
        "images/all.json",
        r#"{"meta": {"image": "all.png"}, "frames": {"coin": {"rotated": true,
        "frame": {"x": 3, "y": 1, "w": 4, "h": 6}, "sourceSize": {"w": 9, "h": 8},
        "spriteSourceSize": {"x": 2, "y": 1, "w": 4, "h": 6}}}}"#,
    );
    let config = behaviours(&[("textureSingle", r#""texture": "coin""#)]);
    let preset = folder.import("a.json", config).unwrap().remove(0).preset;
    let coin = image::load_from_memory(&preset.files["coin.png"].0).unwrap().into_rgba8();
    assert_eq!((coin.dimensions(), coin.get_pixel(1, 1)[3]), ((9, 8), 0));
    // A quarter turn clockwise took its top left corner to the top right.
    assert_eq!(coin.get_pixel(2, 1), samples::picture(12, 10).get_pixel(8, 1));
}

#[test]
fn the_old_form_takes_the_editors_list_or_a_picture_beside_it() {
    let folder = Folder::new();
    let width = || art(&folder, "fx/rain.json", &pixi("")).0;
    assert_noted(&art(&folder, "fx/rain.json", &pixi("")).1, "beside it as \"rain.png\"");
    folder.write("fx/particle.png", png(5, 5));
    assert_eq!(width(), 5.0);
    folder.write("fx/rain.png", png(6, 5));
    assert_eq!(width(), 6.0);
    folder.write("images/drop.png", png(7, 5));
    let index =
        r#"{"images": {"d": "images/drop.png"}, "emitters": [{"id": "rain", "images": ["d"]}]}"#;
    assert_says(&folder.import("fx/config.json", index).unwrap_err(), "no particles");
    assert_eq!(width(), 7.0);
}

#[test]
fn several_textures_become_a_sheet_that_plays_as_they_do() {
    let folder = Folder::new();
    for (name, level) in [("a", 50), ("b", 150), ("c", 250)] {
        let flat = RgbaImage::from_pixel(8, 8, [level, 0, 0, 255].into());
        folder.write(&format!("{name}.png"), samples::encoded(&flat, image::ImageFormat::Png));
    }
    // The picture at the origin in each tenth of a second, where the newest particle is on top.
    let shown = |kind: &str, config: &str, fields: &str| {
        let text = behaviours(&[(kind, config)]).replacen(
            "\"behaviors\"",
            &format!("{fields} \"behaviors\""),
            1,
        );
        let preset = &folder.import("x.json", text).unwrap()[0].preset;
        let settings = Settings {
            start: 0.05,
            end: Some(0.65),
            fps: 10.0,
            size: Some([2, 2]),
            ..Settings::default()
        };
        frames(preset, &settings)
            .0
            .iter()
            .map(|frame| frame.get_pixel(0, 0)[0] / 100)
            .collect::<Vec<_>>()
    };
    assert_eq!(shown("textureOrdered", r#""textures": ["a", "b", "c"]"#, ""), [0, 1, 2, 0, 1, 2]);
    let animation = |rate: &str, loops: bool| {
        let textures = r#"["a", {"texture": "b", "count": 2}, "c"]"#;
        let config =
            format!(r#""anim": {{"framerate": {rate}, "loop": {loops}, "textures": {textures}}}"#);
        shown("animatedSingle", &config, r#""frequency": 5,"#)
    };
    assert_eq!(animation("10", true), [0, 1, 1, 2, 0, 1]);
    assert_eq!(animation("10", false), [0, 1, 1, 2, 2, 2]);
    assert_eq!(animation("-1", true)[..2], [0, 0]);
    assert_eq!(animation("-1", true)[3..], [1, 1, 1]);
}

#[test]
fn what_is_dropped_or_guessed_is_named_and_never_refuses_the_file() {
    let effect = old(
        r#""wobble": 1, "alpha": {"start": "half", "end": 0, "mid": 1}, "blendMode": "hue",
        "spawnType": "star", "scale": {"start": null, "end": 0}, "speed": {"start": 1e12, "end": 1e12}"#,
    );
    let parts = [
        "ignored: alpha.mid, wobble",
        "alpha.start is \"half\"",
        "scale.start is \"null\", which cannot be used; 1 is used",
        "blendMode is \"hue\"",
        "spawnType is \"star\"",
        "is limited to",
    ];
    for part in parts.iter() {
        assert_noted(&texts(&effect.notes), part);
    }
    let effect = import(
        "a.json",
        behaviours(&[("glitter", r#""a": 1"#), ("movePath", r#""path": "zeta(x)""#)]),
    );
    assert_eq!(effect.preset.emitters[0].sprite.image, Image::Builtin("glow".into()));
    for part in ["\"glitter\" is unknown", "path: a formula is left out"].iter() {
        assert_noted(&texts(&effect.notes), part);
    }
    for sample in [PIXI_OLD, PIXI_BEHAVIOURS] {
        assert!(!texts(&import("a.json", sample).notes).concat().contains("ignored"));
    }
}

#[test]
fn a_file_opens_as_people_save_it_and_may_hold_several_configs() {
    let untidy =
        format!("\u{feff}// Sparks\r\n{}", PIXI_OLD.replace('\n', "\r\n").replace("200", "200.0"));
    assert_eq!(import("a.JSON", untidy).preset, import("a.json", PIXI_OLD).preset);
    let both = Folder::new()
        .import("fx.json", format!(r#"{{"hit": {PIXI_OLD}, "run": [{PIXI_BEHAVIOURS}]}}"#));
    assert_eq!(
        both.unwrap().iter().map(|effect| &effect.name).collect::<Vec<_>>(),
        ["fx hit", "fx run 1"]
    );
    for (text, cause) in [
        ("{\n\"a\" 1}", "line 2"),
        ("{\"frames\": {}}", "no particles"),
        (&"[".repeat(100_000), "limit"),
    ] {
        assert_says(&refusal("a.json", text), cause);
    }
}

#[test]
fn a_config_in_a_script_opens_and_other_scripts_and_configs_are_named() {
    let config = "{lifetime: {min: 1, max: 1}, frequency: 0.1, behaviors: []}";
    let effect = import("config.js", format!("// Rain\nexport const config = {config};\n"));
    assert_eq!(effect.preset.emitters[0].emission.rate, 10.0);
    let computed = format!("const all = [1, 2].map((n) => ({config}));\nexport default {{ all }};");
    assert_says(&refusal("config.js", computed), "save the emitter's config as a .json file");
    assert_says(&refusal("a.json", r#"{"lifespan": 1000, "speed": 100}"#), "Phaser's own");
}

#[test]
fn a_texture_is_found_by_its_key_among_the_sprites() {
    let folder = Folder::new();
    folder.write("assets/sprites/spark.png", samples::png(6, 6));
    let config = behaviours(&[("textureSingle", r#""texture": "spark""#)]);
    assert_eq!(art(&folder, "assets/particles/a.json", &config), (6.0, Vec::new()));
}

#[test]
fn a_long_list_of_ignored_fields_ends_with_how_many_more_there_are() {
    let fields: Vec<String> = (10..40).map(|number| format!(r#""x{number}": 1"#)).collect();
    assert_noted(&texts(&old(&fields.join(",")).notes), "x32, x33 and 6 more");
}
