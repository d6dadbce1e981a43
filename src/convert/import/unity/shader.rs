//! Which of a material's properties its shader has. A `.mat` also keeps those of its earlier shaders.

use super::project::{Project, name_of};
use super::yaml::Yaml;
use crate::convert::import::notes::listed;
use crate::convert::import::tree::text_of;
use crate::convert::import::{Notes, excerpt};
use crate::effect::Blend;
use crate::files::has_extension;
use crate::message::message;
use serde_json::Value;
use std::collections::BTreeSet;

pub const BUILT_IN: &str = "0000000000000000f000000000000000";
/// The Universal Render Pipeline's shaders. Of the first four, the names are Lit, Simple Lit, and the same for particles.
const UNIVERSAL_LIT: [&str; 4] = [
    "933532a4fcc9baf4fa0491de14d08ed7",
    "8d2bb70cbf9db8d4da26e15b26e74248",
    "b7839dad95683814aa64166edc107ae2",
    "8516d7a69675844a7a0b7095af7c46af",
];
const UNIVERSAL_UNLIT: [&str; 2] =
    ["650dd9526735d5b46b79224bc6e94025", "0406db5a14f94604a8c57ccfbc9f3b46"];
const UNIVERSAL_SPRITES: [&str; 2] =
    ["e260cfa7296ee7642b167f1eb5be5023", "13c02b14c4d048fa9653293d54f6e0e1"];

/// The likeliest first.
const USUAL_TEXTURES: [&str; 5] =
    ["_BaseMap", "_MainTex", "_BaseColorMap", "_MainTexture", "_Texture"];
const USUAL_TINTS: [&str; 4] = ["_TintColor", "_BaseColor", "_Color", "_Tint"];
/// A texture or a color with one of these in its name is not what the particle shows.
const HELPERS: [&str; 9] =
    ["normal", "bump", "noise", "mask", "dissolve", "distort", "edge", "outline", "emiss"];
/// A graph of these nodes does no more than multiply a texture by colors.
const PLAIN_NODES: [&str; 9] = [
    "Property",
    "Block",
    "SampleTexture2D",
    "Texture2DAsset",
    "Multiply",
    "VertexColor",
    "Split",
    "Redirect",
    "Master",
];

#[derive(Default)]
pub struct Shader {
    /// The name of the property.
    pub texture: Option<String>,
    /// The GUID of a texture that the shader itself names.
    pub own_texture: Option<String>,
    pub tint: Option<String>,
    /// The legacy shaders take mid-grey for no tint.
    pub doubles_tint: bool,
    /// `None` if the material has the factors.
    pub blend: Option<Blend>,
    /// It is one of Unity's standard shaders, whose keywords turn on emission and more.
    pub is_standard: bool,
}

impl Shader {
    /// `has_texture` tells whether the material has one at that name.
    pub fn find(
        project: &Project<'_>,
        reference: &Yaml,
        has_texture: &dyn Fn(&str) -> bool,
        notes: &Notes,
    ) -> Self {
        let guid = reference.guid().unwrap_or_default();
        let universal = Self::standard("_BaseMap", "_BaseColor");
        if guid == BUILT_IN {
            return Self::built_in(reference.file_id().unwrap_or(0), notes);
        } else if UNIVERSAL_SPRITES.contains(&guid) {
            return Self::plain(Blend::Normal, Some("_Color"));
        } else if UNIVERSAL_UNLIT.contains(&guid) {
            return universal;
        } else if UNIVERSAL_LIT.contains(&guid) {
            notes.ignored(message!("the material's lighting"));
            return universal;
        }
        match project.locate(guid).and_then(|file| Ok((project.text(guid)?, file))) {
            Ok((text, file)) if has_extension(&file, &["shadergraph"]) => {
                Self::of_graph(&text, &name_of(&file), has_texture, notes)
            }
            Ok((text, file)) => {
                notes.add(message!("the code of {} is not run; only its texture, its color and its blend mode are used", name_of(&file)));
                Self::of_code(&text, has_texture)
            }
            Err(cause) => {
                notes.add(message!(
                    "{}; its texture, its color and its blend mode are guesses",
                    cause.about("m_Shader")
                ));
                if has_texture("_BaseMap") {
                    universal
                } else {
                    Self::standard("_MainTex", "_Color")
                }
            }
        }
    }

    fn plain(blend: Blend, tint: Option<&str>) -> Self {
        Self {
            texture: Some("_MainTex".into()),
            tint: tint.map(str::to_owned),
            doubles_tint: tint == Some("_TintColor"),
            blend: Some(blend),
            ..Self::default()
        }
    }

    fn standard(texture: &str, tint: &str) -> Self {
        Self {
            texture: Some(texture.into()),
            tint: Some(tint.into()),
            is_standard: true,
            ..Self::default()
        }
    }

    /// By its file id.
    fn built_in(id: i64, notes: &Notes) -> Self {
        match id {
            200 | 201 => Self::plain(Blend::Add, Some("_TintColor")),
            202 => Self::plain(Blend::Screen, None),
            203 | 209 => Self::plain(Blend::Normal, Some("_TintColor")),
            205 | 206 | 10_723 => Self::plain(Blend::Multiply, None),
            207 => {
                notes.approximated("Alpha Blended Premultiply");
                Self::plain(Blend::Normal, None)
            }
            10_720 => Self::plain(Blend::Add, None),
            10_721 | 10_722 | 10_750..=10_752 => Self::plain(Blend::Normal, None),
            45 | 46 | 210 => {
                notes.ignored(message!("the material's lighting"));
                Self::standard("_MainTex", "_Color")
            }
            211 => Self::standard("_MainTex", "_Color"),
            _ => Self::plain(Blend::Normal, Some("_Color")),
        }
    }

    /// From lines like `_MainTex ("Picture", 2D) = "white" {}` and `Blend SrcAlpha One`.
    fn of_code(source: &str, has_texture: &dyn Fn(&str) -> bool) -> Self {
        let lines = || source.lines().filter_map(|line| line.split("//").next());
        let properties = |kind: &str| -> Vec<String> {
            let name = |line: &str| {
                let (before, after) = line.split_once('"')?;
                let own_kind = after.split_once('"')?.1.split([',', ')']).nth(1)?.trim();
                let name = before
                    .trim_end()
                    .strip_suffix('(')?
                    .trim_end()
                    .rsplit([' ', '\t', ']', '{'])
                    .next()?;
                own_kind.eq_ignore_ascii_case(kind).then(|| name.to_owned())
            };
            lines().filter_map(name).collect()
        };
        let tint = likeliest_tint(properties("Color"));
        let blend = lines().find_map(written_blend);
        Self {
            texture: likeliest_texture(properties("2D"), has_texture),
            doubles_tint: tint.as_deref() == Some("_TintColor"),
            tint,
            blend: if source.contains("[_DstBlend]") {
                None
            } else {
                blend.or(Some(Blend::Normal))
            },
            ..Self::default()
        }
    }

    fn of_graph(text: &str, name: &str, has_texture: &dyn Fn(&str) -> bool, notes: &Notes) -> Self {
        let parts = graph_parts(text);
        let kind = |part: &Value| {
            text_of(&part["m_Type"]).rsplit('.').next().unwrap_or_default().to_owned()
        };
        let properties = |wanted: &str| -> Vec<String> {
            let mut found: Vec<&Value> = parts.iter().filter(|part| kind(part) == wanted).collect();
            found.sort_by_key(|part| part["isMainTexture"] != true);
            let name = |part: &Value| {
                let names = ["m_OverrideReferenceName", "m_DefaultReferenceName"]
                    .map(|key| part[key].as_str());
                names.into_iter().flatten().find(|name| !name.is_empty()).map(str::to_owned)
            };
            found.into_iter().filter_map(name).collect()
        };
        let nodes: BTreeSet<String> =
            parts.iter().filter_map(|part| kind(part).strip_suffix("Node").map(excerpt)).collect();
        let others =
            nodes.iter().filter(|node| !PLAIN_NODES.iter().any(|plain| node.ends_with(plain)));
        if let Some(others) = listed(others) {
            notes.ignored(message!("{} ({})", name, others));
        }
        let own_texture = parts.iter().find_map(|part| {
            let reference: Value =
                serde_json::from_str(part["m_Texture"]["m_SerializedTexture"].as_str()?).ok()?;
            reference["texture"]["guid"].as_str().map(str::to_owned)
        });
        let target =
            parts.iter().find(|part| part.get("m_AlphaMode").is_some()).unwrap_or(&Value::Null);
        let blend = match target["m_AlphaMode"].as_i64() {
            _ if target["m_AllowMaterialOverride"] == true => None,
            Some(2) => Some(Blend::Add),
            Some(3) => Some(Blend::Multiply),
            _ => Some(Blend::Normal),
        };
        let texture = likeliest_texture(properties("Texture2DShaderProperty"), has_texture);
        Self {
            texture,
            own_texture,
            tint: likeliest_tint(properties("ColorShaderProperty")),
            blend,
            ..Self::default()
        }
    }
}

/// A graph is JSON objects, one after another. Before Unity 2020 it was one, with the others in it as text.
fn graph_parts(text: &str) -> Vec<Value> {
    let mut parts: Vec<Value> =
        serde_json::Deserializer::from_str(text).into_iter().map_while(Result::ok).collect();
    let unpack = |packed: &Value| {
        let mut part: Value = serde_json::from_str(packed["JSONnodeData"].as_str()?).ok()?;
        part.as_object_mut()?.insert("m_Type".into(), packed["typeInfo"]["fullName"].clone());
        Some(part)
    };
    let lists =
        ["m_SerializedProperties", "m_SerializableNodes"].map(|key| parts.first()?[key].as_array());
    let packed: Vec<Value> = lists.into_iter().flatten().flatten().filter_map(unpack).collect();
    parts.extend(packed);
    parts
}

fn is_helper(name: &str) -> bool {
    HELPERS.iter().any(|word| name.to_lowercase().contains(word))
}

fn likeliest_texture(mut names: Vec<String>, has_texture: &dyn Fn(&str) -> bool) -> Option<String> {
    names.retain(|name| has_texture(name) && !is_helper(name));
    names.into_iter().min_by_key(|name| {
        USUAL_TEXTURES.iter().position(|usual| usual == name).unwrap_or(usize::MAX)
    })
}

/// Among several of unusual names, none is taken.
fn likeliest_tint(mut names: Vec<String>) -> Option<String> {
    names.retain(|name| !is_helper(name));
    let usual = USUAL_TINTS.into_iter().find(|usual| names.iter().any(|name| name == usual));
    usual.map(str::to_owned).or(names.pop().filter(|_| names.is_empty()))
}

/// In the order of `UnityEngine.Rendering.BlendMode`.
const FACTORS: [&str; 11] = [
    "zero",
    "one",
    "dstcolor",
    "srccolor",
    "oneminusdstcolor",
    "srcalpha",
    "oneminussrccolor",
    "dstalpha",
    "oneminusdstalpha",
    "srcalphasaturate",
    "oneminussrcalpha",
];

pub fn blend_of(source: usize, destination: usize) -> Blend {
    match [source, destination].map(|factor| FACTORS.get(factor).copied().unwrap_or_default()) {
        ["oneminusdstcolor", "one"] | [_, "oneminussrccolor"] => Blend::Screen,
        [_, "one"] => Blend::Add,
        ["dstcolor", _] | [_, "srccolor"] => Blend::Multiply,
        _ => Blend::Normal,
    }
}

fn written_blend(line: &str) -> Option<Blend> {
    let line = line.to_lowercase();
    let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut factors = words
        .skip_while(|word| *word != "blend")
        .skip(1)
        .map(|word| FACTORS.iter().position(|factor| *factor == word));
    Some(blend_of(factors.next()??, factors.next()??))
}
