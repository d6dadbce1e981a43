//! What a material does to particles: a texture, a tint, light of its own and a blend mode.

use super::fields::Fields;
use super::project::{Project, Texture};
use super::shader::{BUILT_IN, Shader, blend_of};
use super::yaml::{Yaml, documents};
use crate::convert::import::Notes;
use crate::convert::import::engine::{Art, MAX_NESTING, Rgba};
use crate::effect::Blend;
use crate::message::{Message, message};
use image::{RgbaImage, imageops};
use std::array::from_fn;

const MATERIAL: u32 = 21;
/// The render pipelines' own materials that have no picture: Lit, and those for sprites, lit and unlit.
const BLANK_MATERIALS: [&str; 3] = [
    "31321ba15b8f8eb4c954353edc038b1d",
    "a97c105638bdf8b4a8650670310a4cd3",
    "9dfc825aed78fcd4ba02077103263b40",
];
/// It shows Default-Particle.
const PARTICLES_UNLIT: &str = "e823cd5b5d27c0f4b8256e7c12ee3e6d";
/// The shapes of the 2D Sprite package.
const SQUARE: &str = "311925a002f4447b3a28927169b83ea6";
const CIRCLE: &str = "a86470a33a6bf42c4b3595704624658b";
/// Sprites-Default, Default-Diffuse, Default-Material and Default-Line.
const BUILT_IN_BLANKS: [i64; 4] = [10_754, 10_302, 10_303, 10_306];
/// Default-Particle and Default-ParticleSystem, as textures and as materials.
const DEFAULT_PARTICLE: [i64; 4] = [10_300, 10_301, 10_307, 10_308];
/// The standard shaders' keywords that change the picture, and that have no counterpart.
const IGNORED_KEYWORDS: [&str; 7] = [
    "_DISTORTION_ON",
    "EFFECT_BUMP",
    "_COLOROVERLAY_ON",
    "_COLORCOLOR_ON",
    "_COLORADDSUBDIFF_ON",
    "_FLIPBOOKBLENDING_ON",
    "_REQUIRE_UV2",
];
const WHITE: Rgba = [1.0; 4];

/// Light that is added, whatever the particle's color.
struct Emission {
    color: Rgba,
    map: Option<Art>,
    /// Its map is the material's own texture.
    follows_texture: bool,
}

pub struct Material {
    /// Why it cannot be had matters only if it is shown.
    texture: Result<Texture, Message>,
    pub tint: Rgba,
    emission: Option<Emission>,
    pub blend: Blend,
    pub cutoff: Option<f64>,
    /// No alpha counts.
    pub is_opaque: bool,
}

/// A material's file, and then those that it is a variant of.
struct Saved(Vec<Yaml>);

impl Saved {
    fn read(project: &Project<'_>, guid: &str, notes: &Notes) -> Result<Self, Message> {
        let body = |guid: &str| {
            let text = project.text(guid)?;
            let found = documents(&text).find(|document| document.class == MATERIAL);
            found.ok_or(message!("it has no material"))?.body()
        };
        let parent = |child: &Yaml| {
            let found = body(child.get("m_Parent").guid()?);
            found.map_err(|cause| notes.left_out("m_Parent", cause)).ok()
        };
        Ok(Self(std::iter::successors(Some(body(guid)?), parent).take(MAX_NESTING).collect()))
    }

    /// Properties are listed as `- name: value`, and in older files as pairs of `first` and `second`.
    fn property(&self, list: &str, name: &str) -> Option<&Yaml> {
        let lists = self.0.iter().map(|body| body.get("m_SavedProperties").get(list));
        let mut rows = lists.flat_map(|list| {
            list.items().iter().chain(list.entries().iter().map(|entry| &entry.1))
        });
        rows.find_map(|row| match row.get("first").get("name").text() {
            Some(own) => (own == name).then(|| row.get("second")),
            None => row.has(name).then(|| row.get(name)),
        })
    }

    fn number(&self, name: &str) -> Option<f64> {
        self.property("m_Floats", name)?.parsed()
    }

    /// Only if it holds a texture.
    fn slot(&self, name: &str) -> Option<&Yaml> {
        self.property("m_TexEnvs", name).filter(|slot| slot.get("m_Texture").file_id().is_some())
    }

    fn has_keyword(&self, keyword: &str) -> bool {
        let lists = self.0.iter().map(|body| body.either("m_ValidKeywords", "m_ShaderKeywords"));
        let Some(list) = lists.into_iter().find(|list| !matches!(list, Yaml::Nothing)) else {
            return false;
        };
        let texts = list.items().iter().chain([list]).filter_map(Yaml::text);
        texts.flat_map(str::split_whitespace).any(|word| word == keyword)
    }
}

impl Material {
    fn plain(texture: Result<Texture, Message>) -> Self {
        Self {
            texture,
            tint: WHITE,
            emission: None,
            blend: Blend::Normal,
            cutoff: None,
            is_opaque: false,
        }
    }

    pub fn find(project: &Project<'_>, reference: &Yaml, notes: &Notes) -> Self {
        let saved = match reference.guid() {
            Some(BUILT_IN) => return Self::plain(texture(project, reference)),
            Some(PARTICLES_UNLIT) => return Self::plain(built_in(DEFAULT_PARTICLE[0])),
            Some(guid) if BLANK_MATERIALS.contains(&guid) => {
                return Self::plain(built_in(BUILT_IN_BLANKS[0]));
            }
            Some(guid) => Saved::read(project, guid, notes),
            None => Err(message!("it has no material")),
        };
        match saved {
            Ok(saved) => Self::of(project, &saved, notes),
            Err(cause) => {
                notes.glow_stands_in(cause.about("m_Materials"));
                Self::plain(Ok(Texture::built_in(Art::glow())))
            }
        }
    }

    fn of(project: &Project<'_>, saved: &Saved, notes: &Notes) -> Self {
        let shader = Shader::find(
            project,
            saved.0[0].get("m_Shader"),
            &|name| saved.slot(name).is_some(),
            notes,
        );
        let color = |name: &str| {
            Some(Fields::new(saved.property("m_Colors", name)?, notes.clone()).color())
        };
        let slot = shader.texture.as_ref().and_then(|name| saved.slot(name));
        if let Some(placing) = slot.map(|slot| Fields::new(slot, notes.clone()))
            && (placing.vector("m_Scale", 1.0) != [1.0; 3]
                || placing.vector("m_Offset", 0.0) != [0.0; 3])
        {
            notes.ignored("m_TexEnvs (m_Scale, m_Offset)");
        }
        let mut material = Self::plain(match (slot, &shader.own_texture) {
            (Some(slot), _) => texture(project, slot.get("m_Texture")),
            (None, Some(guid)) => project.texture(guid),
            (None, None) => built_in(BUILT_IN_BLANKS[0]),
        });
        if let Some(tint) = shader.tint.as_deref().and_then(color) {
            material.tint =
                tint.map(|channel| if shader.doubles_tint { 2.0 * channel } else { channel });
            // A graph's colors have an alpha of 0 until someone needs it.
            if tint[3] == 0.0 && !shader.is_standard && !shader.doubles_tint {
                material.tint[3] = 1.0;
            }
        }
        let factors = saved.number("_SrcBlend").zip(saved.number("_DstBlend"));
        let by_factors =
            factors.map(|(source, destination)| blend_of(source as usize, destination as usize));
        material.blend = shader.blend.or(by_factors).unwrap_or(Blend::Normal);
        if !shader.is_standard {
            return material;
        }
        notes.all_ignored(IGNORED_KEYWORDS.into_iter().filter(|word| saved.has_keyword(word)));
        if saved.number("_BlendOp").is_some_and(|operation| operation != 0.0) {
            notes.ignored("_BlendOp");
        }
        material.cutoff = saved.number("_Cutoff").filter(|_| saved.has_keyword("_ALPHATEST_ON"));
        material.is_opaque = factors == Some((1.0, 0.0)) && material.cutoff.is_none();
        let glows = |color: &Rgba| saved.has_keyword("_EMISSION") && color[..3] != [0.0; 3];
        material.emission = color("_EmissionColor").filter(glows).and_then(|color| {
            let own = saved.slot("_EmissionMap").map(|slot| slot.get("m_Texture"));
            let follows_texture =
                own.and_then(Yaml::guid) == slot.and_then(|it| it.get("m_Texture").guid());
            let map = own.map(|reference| texture(project, reference)).transpose();
            let map = map.map_err(|cause| notes.left_out("_EmissionMap", cause)).ok()?;
            Some(Emission { color, map: map.map(|texture| texture.art), follows_texture })
        });
        material
    }

    /// The glow stands in for one that cannot be had.
    pub fn shown_texture(&self, notes: &Notes) -> Texture {
        or_glow(self.texture.clone(), notes)
    }

    pub fn has_emission(&self) -> bool {
        self.emission.is_some()
    }

    /// Unity draws texture × color + emission, and we draw a product alone. This gives a texture, and
    /// what to add to the color. They are exact for the color `usual`, and for any if the map is the texture.
    pub fn with_emission(
        &self,
        art: &Art,
        usual: Rgba,
        color_varies: bool,
        notes: &Notes,
    ) -> (Art, Rgba) {
        let art =
            if self.is_opaque { art.recolored(|[r, g, b, _]| [r, g, b, 255]) } else { art.clone() };
        let Some(Emission { color, map, follows_texture }) = &self.emission else {
            return (art, [0.0; 4]);
        };
        let added = [color[0], color[1], color[2], 0.0];
        if *follows_texture {
            return (art, added);
        }
        if color_varies {
            notes.approximated("_EmissionColor");
        }
        let map = map.as_ref().and_then(Art::pixels);
        let lit = |pixels: &RgbaImage| {
            let map = map.map(|map| {
                imageops::resize(map, pixels.width(), pixels.height(), imageops::Triangle)
            });
            RgbaImage::from_fn(pixels.width(), pixels.height(), |x, y| {
                let light = map.as_ref().map_or([255; 4], |map| map[(x, y)].0);
                image::Rgba(from_fn(|channel| {
                    let share = added[channel] / (usual[channel] + added[channel]).max(1e-9);
                    (f64::from(pixels[(x, y)][channel]) * (1.0 - share)
                        + f64::from(light[channel]) * share)
                        .round() as u8
                }))
            })
        };
        (art.changed(lit), added)
    }
}

pub fn or_glow(texture: Result<Texture, Message>, notes: &Notes) -> Texture {
    texture.unwrap_or_else(|cause| {
        notes.glow_stands_in(cause);
        Texture::built_in(Art::glow())
    })
}

pub fn texture(project: &Project<'_>, reference: &Yaml) -> Result<Texture, Message> {
    match reference.guid().unwrap_or_default() {
        BUILT_IN => built_in(reference.file_id().unwrap_or(0)),
        guid => project.texture(guid).or_else(|cause| match guid {
            SQUARE => Ok(Texture::built_in(Art::square())),
            CIRCLE => Ok(Texture::built_in(Art::disc())),
            _ => Err(cause.about("m_Texture")),
        }),
    }
}

/// Unity's own materials and pictures are inside the engine.
fn built_in(id: i64) -> Result<Texture, Message> {
    if BUILT_IN_BLANKS.contains(&id) {
        return Ok(Texture::built_in(Art::square()));
    }
    let name = if DEFAULT_PARTICLE.contains(&id) {
        "Default-Particle".into()
    } else {
        format!("fileID {id}")
    };
    Err(message!("{} is built into Unity", name))
}
