//! Materials, their shaders, and the assets of packages.

use super::files::{BUILT_IN, ONE, OWN_MATERIAL, asset, middle_pixel};
use super::{HEADER, Parts, prefab};
use crate::convert::Imported;
use crate::convert::import::engine::testing::{Game, assert_noted, pixels};
use crate::effect::{Blend, Image};

const UNIVERSAL: &str = "m_Shader: {fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46}";
const OWN: &str = "m_Shader: {fileID: 4800000, guid: 0e3}";
const GREY: &str = "{m_Texture: {fileID: 2800000, guid: 0e2}}";

/// It has a picture whose grey is 100, under the GUID 0e2.
fn game() -> Game {
    let game = Game::new();
    game.paint("Assets/grey.png", [4, 4], |_, _| [100, 100, 100, 255]);
    game.write("Assets/grey.png.meta", "guid: 0e2\n");
    game
}

/// `fields` are parted by `;`.
fn material(fields: &str, saved: &str) -> String {
    format!(
        "{HEADER}--- !u!21 &2100000\nMaterial:\n  {}\n  m_SavedProperties: {{{saved}}}\n",
        fields.replace("; ", "\n  ")
    )
}

fn shown(game: &Game, material: &str, initial: &str) -> Imported {
    asset(game, "Assets/a.mat", "0e1", material);
    game.only(
        "Assets/a.prefab",
        prefab(Parts { system: ONE, initial, renderer: OWN_MATERIAL, ..Parts::default() }),
    )
}

/// Its blend mode, its color on black, and its notes but for the one about units.
fn look(effect: &Imported) -> (Blend, [u8; 3], usize) {
    (
        effect.preset.emitters[0].sprite.blend,
        middle_pixel(&effect.preset, 0.5),
        effect.notes.len() - 1,
    )
}

#[test]
fn a_variant_takes_from_its_parent_what_it_does_not_override() {
    let game = game();
    let saved = format!(
        "m_TexEnvs: [_BaseMap: {GREY}], m_Floats: [_SrcBlend: 5, _DstBlend: 1], m_Colors: [_BaseColor: {{b: 0}}]"
    );
    asset(&game, "Assets/base.mat", "0e4", &material(UNIVERSAL, &saved));
    let variant = material(
        &format!("{UNIVERSAL}; m_Parent: {{fileID: 2100000, guid: 0e4}}"),
        "m_Colors: [_BaseColor: {r: 0}]",
    );
    assert_eq!(look(&shown(&game, &variant, "")), (Blend::Add, [0, 100, 100], 0));
}

#[test]
fn only_the_names_that_the_shader_has_are_trusted() {
    let game = game();
    let saved = format!(
        "m_TexEnvs: [_BaseMap: {{m_Texture: {{fileID: 1, guid: f}}}}, _Art: {GREY}], m_Floats: [_SrcBlend: 5, _DstBlend: 1], \
        m_Colors: [_BaseColor: {{r: 0, g: 0, b: 0}}, _Paint: {{r: 0, b: 0}}]"
    );
    asset(
        &game,
        "Assets/own.shader",
        "0e3",
        "Properties {\n_Art(\"Art (RGB)\", 2D) = \"\" {}\n[HDR]_Paint (\"Paint\", Color) = (1,1,1,1)\n// _BaseColor (\"Old\", Color)\n}",
    );
    let effect = shown(&game, &material(OWN, &saved), "");
    assert_eq!(look(&effect), (Blend::Normal, [0, 100, 0], 1));
    assert_noted(&effect, "the code of own.shader is not run");
}

#[test]
fn a_shader_graph_names_its_texture_and_its_blend_mode() {
    let game = game();
    let saved = format!("m_TexEnvs: [_Fire: {GREY}], m_Colors: [_Color: {{r: 0}}]");
    let texture = r#"{"m_Type": "ShaderGraph.Texture2DShaderProperty", "m_DefaultReferenceName": "Texture2D_1", "m_OverrideReferenceName": "_Fire"}"#;
    let graph = format!(
        "{texture}\n\n{{\"m_Type\": \"ShaderGraph.UniversalTarget\", \"m_AlphaMode\": 2}}\n"
    );
    asset(&game, "Assets/Glow.shadergraph", "0e3", &graph);
    assert_eq!(look(&shown(&game, &material(OWN, &saved), "")), (Blend::Add, [100; 3], 0));
    asset(
        &game,
        "Assets/Glow.shadergraph",
        "0e3",
        &(graph + r#"{"m_Type": "ShaderGraph.TwirlNode"}"#),
    );
    assert_noted(&shown(&game, &material(OWN, &saved), ""), "ignored: Glow.shadergraph (Twirl)");
}

#[test]
fn emission_is_added_whatever_the_particles_color() {
    let game = game();
    let half_blue = "startColor: {maxColor: {r: 0, g: 0, b: 0.5}}";
    // The texture's grey times half blue, plus orange times the map.
    for (keywords, map, expected) in [
        ("_EMISSION", String::new(), [255, 102, 50]),
        ("_EMISSION", format!(", _EmissionMap: {GREY}"), [100, 40, 50]),
        ("_FADING_ON", String::new(), [0, 0, 50]),
    ] {
        let saved = format!(
            "m_TexEnvs: [_MainTex: {GREY}{map}], m_Colors: [_EmissionColor: {{r: 1, g: 0.4, b: 0}}]"
        );
        let text = material(
            &format!(
                "m_Shader: {{fileID: 211, {BUILT_IN}}}; m_ShaderKeywords: _ALPHABLEND_ON {keywords}"
            ),
            &saved,
        );
        assert_eq!(
            look(&shown(&game, &text, half_blue)),
            (Blend::Normal, expected, 0),
            "{keywords}{map}"
        );
    }
}

#[test]
fn a_packages_sprite_is_found_or_known_and_replaces_the_default_particle() {
    const SQUARE: &str = "311925a002f4447b3a28927169b83ea6";
    let system = format!(
        "UVModule: {{enabled: 1, mode: 1, sprites: [{{sprite: {{fileID: 7, guid: {SQUARE}}}}}]}}"
    );
    let renderer = format!("m_Materials: [{{fileID: 10308, {BUILT_IN}}}]");
    let text = prefab(Parts { system: &system, renderer: &renderer, ..Parts::default() });
    let game = game();
    let known = game.only("Assets/a.prefab", &text);
    assert_eq!(
        (&known.preset.emitters[0].sprite.image, known.notes.len()),
        (&Image::Builtin("square".into()), 1)
    );
    game.paint("Library/PackageCache/sprites@1/Square.png", [6, 6], |_, _| [255; 4]);
    game.write("Library/PackageCache/sprites@1/Square.png.meta", format!("guid: {SQUARE}\n"));
    let preset = game.only("Assets/a.prefab", &text).preset;
    assert_eq!(pixels(&preset, &preset.emitters[0].sprite.image).width(), 6);
}
