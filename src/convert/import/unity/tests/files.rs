//! Prefabs and scenes as files: their trees, their assets and their faults.

use super::{GRADIENT, HEADER, Parts, UPRIGHT, import, line, object, prefab};
use crate::convert;
use crate::convert::import::engine::testing::{Game, assert_near, assert_noted, at, pixels, play};
use crate::effect::{Blend, Preset};
use crate::files::disk;
use crate::render::{Canvas, Projection};
use crate::values::Rgb;
use std::path::Path;

pub const BUILT_IN: &str = "guid: 0000000000000000f000000000000000";
pub const OWN_MATERIAL: &str = "m_Materials: [{fileID: 2100000, guid: 0e1, type: 2}]";
pub const ONE: &str = "EmissionModule: {enabled: 1, rateOverTime: {scalar: 0}, m_Bursts: [{countCurve: {scalar: 1}}]}";

pub fn asset(game: &Game, name: &str, guid: &str, text: &str) {
    game.write(name, text);
    game.write(&format!("{name}.meta"), format!("fileFormatVersion: 2\r\nguid: {guid}\r\n"));
}

/// A material with a texture of four frames: red and green above, blue and dark grey below.
fn textured(shader: &str, floats: &str) -> Game {
    let game = Game::new();
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [60, 60, 60, 255]];
    game.paint("Assets/Art/sheet.png", [16, 16], |x, y| colors[(y / 8 * 2 + x / 8) as usize]);
    let sprites = "[{internalID: -77, rect: {x: 8, y: 8, width: 8, height: 8}}, {rect: {x: 0, y: 0, width: 8, height: 4}}]";
    let meta = format!(
        "guid: 0e2\nTextureImporter:\n  spriteMode: 2\n  textureSettings: {{filterMode: 0}}\n  spriteSheet: {{sprites: {sprites}}}\n"
    );
    game.write("Assets/Art/sheet.png.meta", meta);
    let material = format!(
        "{HEADER}--- !u!21 &2100000\nMaterial:\n  m_Shader: {{{shader}}}\n  m_SavedProperties:\n    m_TexEnvs:\n      \
         data:\n        first: {{name: _BumpMap}}\n        second: {{m_Texture: {{fileID: 0}}}}\n      \
         data:\n        first: {{name: _MainTex}}\n        second: {{m_Texture: {{fileID: 2800000, guid: 0e2}}}}\n    \
         m_Floats: [{floats}]\n    m_Colors:\n    - _TintColor: {{r: 1, g: 1, b: 1, a: 0.5}}\n"
    );
    asset(&game, "Assets/Looks/a.mat", "0e1", &material);
    asset(
        &game,
        "Assets/own.shader",
        "0e3",
        "Properties {\n [PerRendererData] _MainTex (\"Art\", 2D) = \"white\" {}\n}\nPass {\n // Blend One Zero\n\tBlend DstColor Zero\n}",
    );
    game
}

pub fn middle_pixel(preset: &Preset, time: f64) -> [u8; 3] {
    let mut player = play(preset);
    let mut canvas = Canvas::new([5, 5], Some(Rgb([0; 3])));
    player.seek(time);
    let [r, g, b, _] =
        canvas.draw(player.batches(), Projection::centered([5, 5])).unwrap().image()[(2, 2)].0;
    [r, g, b]
}

#[test]
fn materials_and_textures_are_found_by_guid() {
    for (shader, floats, blend, grey) in [
        (format!("fileID: 200, {BUILT_IN}"), "", Blend::Add, 120),
        (format!("fileID: 203, {BUILT_IN}"), "", Blend::Normal, 120),
        (format!("fileID: 10720, {BUILT_IN}"), "", Blend::Add, 60),
        (format!("fileID: 211, {BUILT_IN}"), "_SrcBlend: 5, _DstBlend: 1", Blend::Add, 60),
        (
            "fileID: 4800000, guid: abc".into(),
            "_Surface: 1, _SrcBlend: 5, _DstBlend: 10",
            Blend::Normal,
            60,
        ),
        ("fileID: 4800000, guid: 0e3".into(), "", Blend::Multiply, 60),
    ] {
        let text = prefab(Parts { renderer: OWN_MATERIAL, ..Parts::default() });
        let preset = textured(&shader, floats).only("Assets/Fx/a.prefab", text).preset;
        let sprite = &preset.emitters[0].sprite;
        assert_eq!((sprite.blend, sprite.nearest), (blend, true), "{shader}");
        assert_eq!(pixels(&preset, &sprite.image)[(12, 12)].0, [grey, grey, grey, 255], "{shader}");
    }
    assert_noted(
        &import(Parts { renderer: OWN_MATERIAL, ..Parts::default() }),
        "GUID 0e1 is not found",
    );
}

#[test]
fn texture_sheets_show_their_frames_in_any_order() {
    let [r, g, b, k] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [60; 3]];
    let over_life = |from, to| {
        format!("frameOverTime: {{minMaxState: 1, scalar: 0.9999, maxCurve: {}}}", line(from, to))
    };
    let sprites =
        "sprites: [{sprite: {fileID: 21300002, guid: 0e2}}, {sprite: {fileID: -77, guid: 0e2}}]";
    let game = textured(&format!("fileID: 10721, {BUILT_IN}"), "");
    for (module, frames) in [
        (over_life(0.0, 1.0), [r, g, b, k]),
        (over_life(1.0, 0.0), [k, b, g, r]),
        (format!("cycles: 2, {}", over_life(0.0, 1.0)), [r, b, r, b]),
        (format!("startFrame: {{scalar: 0.25}}, {}", over_life(0.0, 1.0)), [g, b, k, r]),
        (
            format!("animationType: 1, rowMode: 0, rowIndex: 1, {}", over_life(0.0, 1.0)),
            [b, b, k, k],
        ),
        ("frameOverTime: {scalar: 0.5}".into(), [b; 4]),
        ("timeMode: 2, fps: 1".into(), [r, r, g, g]),
        (format!("mode: 1, {sprites}, {}", over_life(0.0, 1.0)), [b, b, g, g]),
    ] {
        let system = format!("{ONE}; UVModule: {{enabled: 1, tilesX: 2, tilesY: 2, {module}}}");
        let text = prefab(Parts { system: &system, renderer: OWN_MATERIAL, ..Parts::default() });
        let preset = game.only("Assets/a.prefab", text).preset;
        assert_eq!(
            [0.1, 0.6, 1.1, 1.6].map(|time| middle_pixel(&preset, time)),
            frames,
            "{module}"
        );
    }
}

fn instance(id: i64, guid: &str, parent: i64, changes: &[(i64, &str, &str)]) -> String {
    let change = |(target, path, value): &(i64, &str, &str)| {
        format!(
            "    - target: {{fileID: {target}, guid: {guid},\n        type: 3}}\n      propertyPath: {path}\n      value: {value}\n      objectReference: {{fileID: 0}}\n"
        )
    };
    format!(
        "--- !u!1001 &{id}\nPrefabInstance:\n  m_SourcePrefab: {{fileID: 100100000, guid: {guid}}}\n  m_Modification:\n    \
         m_TransformParent: {{fileID: {parent}}}\n    m_Modifications:\n{}",
        changes.iter().map(change).collect::<String>()
    )
}

#[test]
fn each_root_system_is_a_preset_with_its_children_and_nested_prefabs() {
    let game = Game::new();
    asset(&game, "Assets/spark.prefab", "aa", &prefab(Parts::default()));
    let nested =
        instance(1 << 40, "aa", 201, &[(100, "m_Name", "Ember"), (101, "m_LocalPosition.y", "1")]);
    let torch = object(
        200,
        "Torch",
        Parts { transform: "m_LocalPosition: {x: 9, y: 9, z: 0}", ..Parts::default() },
    );
    asset(&game, "Assets/torch.prefab", "bb", &[HEADER, &torch, &nested].concat());
    let count = "EmissionModule.m_Bursts.Array.data[0].countCurve.scalar";
    let scene = [
        HEADER,
        &instance(1 << 50, "bb", 0, &[(102 ^ (1 << 40), count, "3"), (201, "m_LocalScale.y", "2")]),
        &format!(
            "--- !u!4 &7 stripped\nTransform:\n  m_CorrespondingSourceObject: {{fileID: 201, guid: bb}}\n  m_PrefabInstance: {{fileID: {}}}\n",
            1_i64 << 50
        ),
        &object(
            300,
            "Added",
            Parts {
                transform: "m_Father: {fileID: 7}; m_LocalPosition: {x: 1}",
                system: ONE,
                ..Parts::default()
            },
        ),
        &object(400, "Alone", Parts::default()),
        "--- !u!114 &9\nMonoBehaviour:\n  text: 'no YAML\n\n'\n",
    ];
    let effects = game
        .import(
            "Assets/Scenes/a.unity",
            format!("\u{feff}{}", scene.concat().replace('\n', "\r\n")),
        )
        .unwrap();
    assert_eq!(effects.iter().map(|effect| &effect.name).collect::<Vec<_>>(), ["Torch", "Alone"]);
    let torch = &effects[0].preset;
    let all = at(&effects[0].preset, 0.5);
    for (name, count, position) in
        [("Torch", 400, [0.0, 0.0]), ("Ember", 3, [0.0, -200.0]), ("Added", 1, [100.0, 0.0])]
    {
        let own: Vec<_> =
            all.iter().filter(|one| torch.emitters[one.emitter].name == name).collect();
        assert_eq!(own.len(), count, "{name}");
        assert_near(own[0].position, position, 1e-3);
    }
}

#[test]
fn a_prefab_with_an_empty_root_is_one_effect_and_so_is_each_of_its_instances() {
    let game = Game::new();
    let root = "--- !u!1 &1\nGameObject:\n  m_Name: Torch\n--- !u!4 &2\nTransform:\n  m_GameObject: {fileID: 1}\n  m_LocalPosition: {x: 5}\n";
    let part = |id, name, height: &str| {
        let transform = &format!("m_Father: {{fileID: 2}}; m_LocalPosition: {{y: {height}}}");
        object(id, name, Parts { transform, system: ONE, ..Parts::default() })
    };
    let torch = [HEADER, root, &part(100, "Flame", "1"), &part(200, "Smoke", "2")].concat();
    asset(&game, "Assets/torch.prefab", "aa", &torch);
    let scene =
        [HEADER, &instance(1 << 40, "aa", 0, &[]), &instance(1 << 41, "aa", 0, &[])].concat();
    let mut effects = game.import("Assets/a.unity", scene).unwrap();
    effects.push(game.only("Assets/torch.prefab", torch));
    assert_eq!(effects.len(), 3);
    for effect in effects {
        let places: Vec<_> = at(&effect.preset, 0.5).iter().map(|one| one.position).collect();
        assert_eq!((&*effect.preset.name, places), ("Torch", vec![[0.0, -100.0], [0.0, -200.0]]));
    }
}

#[test]
fn a_file_that_is_cut_short_says_so() {
    let renderer = "m_ObjectHideFlags: 0; m_RenderMode: 0; m_Mesh: {fileID: 0}";
    let parts =
        "  m_Component:\n  - component: {fileID: 102}\n  - component: {fileID: 103}\n  m_Name";
    let whole = prefab(Parts { renderer, ..Parts::default() }).replace("  m_Name", parts);
    let says_so = |text: &str| match Game::new().import("a.prefab", text) {
        Ok(effects) => effects[0].notes.iter().any(|note| note.to_string().contains("cut short")),
        Err(cause) => cause.contains("cut short"),
    };
    assert!(!says_so(&whole) && !says_so(whole.trim_end()));
    for end in ["--- !u!198", "startSpeed", "--- !u!199", "  m_RenderMode", "type: 0"] {
        assert!(says_so(&whole[..whole.find(end).unwrap()]), "{end}");
    }
}

#[test]
fn a_field_that_is_set_but_not_read_is_listed() {
    let system = "ringBufferMode: 1; ShapeModule: {enabled: 1, type: 5, alignToDirection: 1, randomPositionAmount: 0}; TriggerModule: {enabled: 0, inside: 1}";
    let effect = import(Parts { system, ..Parts::default() });
    assert_eq!(
        effect.notes[0].to_string(),
        "Sparks: ignored: ringBufferMode, ShapeModule.alignToDirection"
    );
}

#[test]
fn faults_are_named_and_limits_hold() {
    let odd = import(Parts {
        initial: "startSize: {scalar: big}",
        system: "LightsModule: {enabled: 1}",
        ..Parts::default()
    });
    assert_noted(&odd, "Sparks: InitialModule.startSize.scalar is \"big\", which cannot be used");
    assert_noted(&odd, "Sparks: ignored: LightsModule");
    let game = Game::new();
    let refusal = |text: &str| game.import("Assets/a.prefab", text).unwrap_err();
    assert!(
        refusal(&format!("{HEADER}--- !u!1 &1\nGameObject:\n  m_Name: a\n"))
            .contains("it has no particles")
    );
    assert!(refusal("\0\0\0\u{1}").contains("it is binary"));
    assert!(
        refusal(&prefab(Parts { system: "a: [b", ..Parts::default() }))
            .contains("is not valid YAML")
    );
    assert!(
        refusal(&prefab(Parts {
            system: &format!("a: {}{}", "[".repeat(99), "]".repeat(99)),
            ..Parts::default()
        }))
        .contains("32 levels")
    );
    let own = [prefab(Parts::default()), instance(1 << 40, "aa", 101, &[])].concat();
    asset(&game, "Assets/own.prefab", "aa", &own);
    assert_noted(&game.only("Assets/own.prefab", own), "it contains itself");
    // Each level holds eight of the next.
    for level in 0..9 {
        let copies: String = (1..9)
            .map(|copy| instance(copy << (10 + 4 * level), &format!("c{}", level + 1), 0, &[]))
            .collect();
        asset(
            &game,
            &format!("Assets/{level}.prefab"),
            &format!("c{level}"),
            &(prefab(Parts::default()) + &copies),
        );
    }
    assert!(
        refusal(&[HEADER, &instance(1 << 60, "c0", 0, &[])].concat()).contains("200000 objects")
    );
}

#[test]
fn damaged_prefabs_never_panic() {
    let curve = format!(
        "{{minMaxState: 2, scalar: 2, maxCurve: {}, minCurve: {}}}",
        line(0.0, 1.0),
        line(1.0, 0.5)
    );
    let system = format!(
        "looping: 1; prewarm: 0; lengthInSec: 2; simulationSpeed: 1; startDelay: {{scalar: 0}};\
         EmissionModule: {{enabled: 1, rateOverTime: {curve}, m_Bursts: [{{time: 0, countCurve: {{scalar: 4}}, cycleCount: 2, repeatInterval: 0.1}}]}};\
         ShapeModule: {{enabled: 1, type: 4, angle: 20, radius: {{value: 1}}, arc: {{value: 90, mode: 0}}, m_Scale: {{x: 1, y: 1, z: 1}}}};\
         SizeModule: {{enabled: 1, curve: {curve}}}; ColorModule: {{enabled: 1, gradient: {{minMaxState: 1, maxGradient: {GRADIENT}}}}};\
         VelocityModule: {{enabled: 1, x: {curve}, orbitalY: 1, radial: 1}}; ClampVelocityModule: {{enabled: 1, magnitude: 1, dampen: 0.2, drag: 1}};\
         UVModule: {{enabled: 1, tilesX: 2, tilesY: 2, cycles: 1, timeMode: 0, animationType: 0, frameOverTime: {curve}}};\
         NoiseModule: {{enabled: 1, frequency: 1}}; TrailModule: {{enabled: 1, mode: 0, ribbonCount: 1, lifetime: 0.1}};\
         SubModule: {{enabled: 1, subEmitters: [{{emitter: {{fileID: 202}}, type: 2, properties: 3}}]}}"
    );
    let initial =
        "startLifetime: 1, startSpeed: 2, startSize: 1, maxNumParticles: 50, gravityModifier: 1";
    let renderer = format!("{OWN_MATERIAL}; m_RenderMode: 1; m_LengthScale: 2");
    let parent =
        prefab(Parts { transform: UPRIGHT, system: &system, initial, renderer: &renderer });
    let text = parent
        + &object(200, "Child", Parts { transform: "m_Father: {fileID: 101}", ..Parts::default() });
    textured(&format!("fileID: 200, {BUILT_IN}"), "").fuzz("Assets/a.prefab", &text, 45);
}

#[test]
#[ignore = "needs ../shared"]
fn every_reference_system_imports_with_its_texture() {
    let corpus = Path::new("../shared/corpus/unity");
    let prefabs = std::fs::read_dir(corpus.join("robodash/Assets/Prefabs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let scene = corpus.join("celeste-movement/Assets/Scenes/SampleScene.unity");
    for file in prefabs.filter(|file| file.extension().unwrap() == "prefab").chain([scene]) {
        let effects = convert::import(&disk(), &file, None).unwrap();
        let systems = std::fs::read_to_string(&file).unwrap().matches("\nParticleSystem:").count();
        assert_eq!(
            effects.iter().map(|effect| effect.preset.emitters.len()).sum::<usize>(),
            systems,
            "{file:?}"
        );
        for effect in effects {
            let is_lost = |note: &String| {
                note.contains("cannot be used") || note.contains("m_Materials: GUID")
            };
            assert_eq!(
                effect.notes.iter().map(ToString::to_string).find(is_lost),
                None,
                "{file:?}"
            );
            let by_distance =
                effect.preset.emitters.iter().any(|one| one.emission.distance.is_some());
            let shows = [0.05, 0.3, 1.0].iter().any(|time| !at(&effect.preset, *time).is_empty());
            assert!(shows || by_distance, "{file:?}: {}", effect.name);
        }
    }
}
