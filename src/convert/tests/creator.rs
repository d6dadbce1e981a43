//! Cocos Creator's `.plist` rules, its prefabs, and its assets by UUID.

use super::samples::{Design, PREFAB, embedded, png};
use super::*;
use crate::effect::Blend;

#[test]
fn the_size_is_the_longer_side_of_the_texture() {
    for ([width, height], expected) in [([4, 16], [16.0, 64.0]), ([16, 4], [64.0, 16.0])] {
        let design = Design::new("spriteFrameUuid=abc startParticleSize=64 finishParticleSize=64");
        let effect = import("a.plist", design.with(&embedded(&png(width, height))).plist());
        assert_eq!(at(&effect.preset, 0.5)[0].size, expected);
        assert_eq!(texts(&effect.notes), [""; 0]);
    }
}

#[test]
fn y_is_never_flipped_in_a_file_that_creator_has_handled() {
    let folder = Folder::new();
    let design = Design::new("angle=90 speed=100 yCoordFlipped=-1");
    let y = |design: Design| {
        at(&folder.import("a.plist", design.plist()).unwrap()[0].preset, 0.5)[0].position[1]
    };
    assert_eq!(y(design.clone()).round(), 50.0);
    assert_eq!(y(design.clone().with("spriteFrameUuid=abc")).round(), -50.0);
    folder.write("a.plist.meta", "{}");
    assert_eq!(y(design).round(), -50.0);
}

/// A project whose picture of 12×10 has a sprite frame that is trimmed to 4×8.
fn project() -> Folder {
    let folder = Folder::new();
    folder.write("assets/art/drop.png", png(12, 10));
    folder.write(
        "assets/art/drop.png.meta",
        r#"{"uuid": "ab", "subMetas": {"6c48a": {"uuid": "ab@6c48a", "userData": {}},
        "f9941": {"uuid": "ab@f9941", "userData": {"trimX": 3, "trimY": 1, "width": 4, "height": 8,
        "imageUuidOrDatabaseUri": "ab@6c48a"}}}}"#,
    );
    folder
}

#[test]
fn a_prefab_is_one_preset_with_an_emitter_where_each_node_stands() {
    let effect = project().import("assets/fx/ship.prefab", PREFAB).unwrap().remove(0);
    let emitters = &effect.preset.emitters;
    assert_eq!(emitters.iter().map(|emitter| &emitter.name).collect::<Vec<_>>(), ["jet", "flash"]);
    assert_eq!(emitters[0].sprite.blend, Blend::Add);
    // In its node the oldest is at (30, 4) after a second, and the node is at (10, 0).
    let Particle { position, size, rotation, color, .. } = at(&effect.preset, 1.0)[0];
    assert_near(position, [-8.0, -80.0], 0.01);
    assert_near(size, [16.0, 32.0], 0.01);
    assert_near([rotation, color[1] + color[3]], [-90.0, 0.2 + 0.5], 0.01);
    let texture = image::load_from_memory(&effect.preset.files["drop.png"].0).unwrap().into_rgba8();
    assert_eq!(texture.get_pixel(0, 0), samples::picture(12, 10).get_pixel(3, 1));
    // The flash's three come once, though the jet goes on.
    assert_eq!([0.9, 8.9].map(|time| at(&effect.preset, time).len()), [5 + 3, 10]);
    assert_eq!(texts(&effect.notes), ["flash: it has no texture; the glow stands in"]);
}

#[test]
fn a_system_that_is_not_custom_plays_its_plist() {
    let prefab = r#"[{"__type__": "cc.Node", "_name": "root", "_parent": null},
        {"__type__": "cc.Node", "_name": "a", "_parent": {"__id__": 0},
            "_trs": {"array": [7, 9, 0, 0, 0, 0, 1, 3, 3, 1]}},
        {"__type__": "cc.ParticleSystem", "node": {"__id__": 1}, "_custom": false, "speed": 0,
            "_file": {"__uuid__": "cd"}, "totalParticles": 9, "startSize": 5, "endSize": 5}]"#;
    let folder = project();
    let first = || {
        let effect = folder.import("assets/a.prefab", prefab).unwrap().remove(0);
        (at(&effect.preset, 0.5)[0], texts(&effect.notes))
    };
    assert_noted(&first().1, "its .plist is not found");
    assert_eq!(first().0.size[0], 5.0);
    folder.write("assets/b/fire.plist", Design::new("speed=20 spriteFrameUuid=ab@f9941").plist());
    folder.write("assets/b/fire.plist.meta", r#"{"uuid": "cd"}"#);
    // Free particles take no scale from their node.
    assert_near(first().0.position, [17.0, -9.0], 0.01);
    assert_eq!((first().0.size, first().1), ([4.0, 8.0], vec![]));
}

#[test]
fn one_odd_system_leaves_the_others_and_none_is_an_error() {
    let odd = PREFAB
        .replace("\"emitterMode\": 0", "\"emitterMode\": 7")
        .replace("\"_parent\": null", "\"_parent\": {\"__id__\": 1}");
    assert_noted(&texts(&import("a.prefab", odd).notes), "\"jet\" is left out");
    let cases = [
        (r#"[{"__type__": "cc.Node"}]"#, "no 2D particle system"),
        (r#"[{"__type__": "cc.ParticleSystem", "startLifetime": {}}]"#, "3D"),
        ("[\n{", "line 2"),
    ];
    for (text, cause) in cases.iter() {
        assert_says(&refusal("a.prefab", text), cause);
    }
}
