//! Textures: picture files, and those that Godot makes from a resource.

use super::curves;
use super::project::Resource;
use super::properties::{Properties, numbers_in};
use crate::convert::import::Reader;
use crate::convert::import::engine::Art;
use crate::message::{Message, message};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};
use kurbo::Vec2;
use std::path::Path;
use tscn::Value;

/// A gradient is smooth, so a larger one is drawn at this size.
const MAX_GRADIENT_SIDE: f64 = 256.0;
/// Textures inside textures.
const MAX_DEPTH: usize = 4;

pub struct Found {
    pub art: Art,
    /// As Godot 3 would have it.
    pub is_unfiltered: bool,
}

/// `None` if there is no texture at `key`. The glow stands in for one that cannot be had.
pub fn texture(owner: &Properties<'_>, key: &str) -> Option<Found> {
    owner.stored(key)?;
    Some(load(owner, key, 0).unwrap_or_else(|cause| {
        owner.notes().glow_stands_in(cause.about(key));
        Found { art: Art::glow(), is_unfiltered: false }
    }))
}

fn load(owner: &Properties<'_>, key: &str, depth: usize) -> Result<Found, Message> {
    let project = owner.project;
    let no_pixels = || message!("it has no pixels");
    let stored = owner.stored(key).filter(|_| depth < MAX_DEPTH).ok_or_else(no_pixels)?;
    let own = match project.follow(stored)? {
        Resource::Object(object) => object.read(project, owner.notes().clone()),
        Resource::File(file) => return picture(owner, &file),
    };
    let art = match own.object.kind.as_str() {
        "CanvasTexture" if own.has("diffuse_texture") => {
            return load(&own, "diffuse_texture", depth + 1);
        }
        "CanvasTexture" => Art::square(),
        // A picture that was "made unique" names the editor's copy of it.
        "CompressedTexture2D" | "StreamTexture" => {
            let copy =
                own.stored("load_path").and_then(|path| path.value.as_str()).unwrap_or_default();
            let file = project.source_of(copy).ok_or_else(|| message!("{} is not found", copy))?;
            return picture(owner, &file);
        }
        "AnimatedTexture" => {
            own.notes().ignored(message!("all frames of the AnimatedTexture but the first"));
            return load(&own, "frame_0/texture", depth + 1);
        }
        "AtlasTexture" => {
            let whole = load(&own, "atlas", depth + 1)?;
            let [x, y, width, height] = own.array("region", [0.0; 4]);
            let or_all =
                |side: f64, axis: usize| if side > 0.0 { side } else { whole.art.size[axis] };
            let art = whole.art.cropped([x, y, or_all(width, 0), or_all(height, 1)]);
            own.pass_over(&["resource_", "filter_clip", "flags"]);
            own.note_the_unread();
            return Ok(Found { art, ..whole });
        }
        "GradientTexture" | "GradientTexture1D" | "GradientTexture2D" => {
            gradient(&own).ok_or_else(no_pixels)?
        }
        "ImageTexture" => {
            let data = Texels::of(&own).ok_or_else(no_pixels)?;
            let bytes =
                data.colors().flatten().map(|channel| (channel * 255.0).round() as u8).collect();
            let pixels = RgbaImage::from_raw(data.size[0], data.size[1], bytes);
            Art::of("image", pixels.filter(|all| !all.is_empty()).ok_or_else(no_pixels)?)
        }
        other => return Err(message!("{} cannot be read", other)),
    };
    Ok(Found { art, is_unfiltered: false })
}

fn picture(owner: &Properties<'_>, file: &Path) -> Result<Found, Message> {
    let project = owner.project;
    let name = file.file_name().unwrap_or_default().display().to_string();
    if let Some(size) = project.size_of_svg(file) {
        owner
            .notes()
            .glow_stands_in(message!("an SVG is not drawn, so save it as PNG").about(name));
        let mut art = Art::glow();
        art.size = size;
        return Ok(Found { art, is_unfiltered: false });
    }
    let art = project.picture(file).map_err(|cause| cause.about(name))?;
    Ok(Found { art, is_unfiltered: project.is_imported_unfiltered(file) })
}

fn gradient(own: &Properties<'_>) -> Option<Art> {
    let colors = curves::gradient(own, "gradient")?;
    let size = match own.object.kind.as_str() {
        "GradientTexture2D" => [own.positive("width", 64.0), own.positive("height", 64.0)],
        "GradientTexture1D" => [own.positive("width", 256.0), 1.0],
        _ => [own.positive("width", 2048.0), 1.0],
    };
    let from = own.vector("fill_from", Vec2::ZERO);
    let line = own.vector("fill_to", Vec2::new(1.0, 0.0)) - from;
    let fill = own.choice("fill");
    let repeat = own.choice("repeat");
    let [width, height] = size.map(|side| side.clamp(1.0, MAX_GRADIENT_SIDE) as u32);
    let share = |at: u32, side: u32| f64::from(at) / f64::from((side - 1).max(1));
    let longer_side = |vector: Vec2| vector.x.abs().max(vector.y.abs());
    let pixels = RgbaImage::from_fn(width, height, |x, y| {
        let at = Vec2::new(share(x, width), share(y, height)) - from;
        let offset = match fill {
            _ if line == Vec2::ZERO => 0.0,
            1 => at.length() / line.length(),
            2 => longer_side(at) / longer_side(line),
            3 => (at.atan2() - line.atan2()).to_degrees().rem_euclid(360.0) / 360.0,
            _ => at.dot(line) / line.hypot2(),
        };
        let offset = match repeat {
            1 => offset.rem_euclid(1.0),
            2 => 1.0 - (offset.rem_euclid(2.0) - 1.0).abs(),
            _ => offset.clamp(0.0, 1.0),
        };
        Rgba(colors.at(offset, 0.0).map(|channel| (channel * 255.0).round() as u8))
    });
    let mut art = Art::of("gradient", pixels);
    art.size = size;
    Some(art)
}

/// The data of an `ImageTexture`. Emission masks keep their points in one.
pub struct Texels {
    size: [u32; 2],
    channels: usize,
    numbers: Vec<f64>,
}

impl Texels {
    pub fn of(texture: &Properties<'_>) -> Option<Self> {
        let image = texture.resource("image")?;
        let Value::Dict(entries) = &*image.stored("data")?.value else { return None };
        let entry =
            |key| entries.iter().find(|entry| entry.0.as_str() == Some(key)).map(|entry| &entry.1);
        let bytes: Vec<u8> = match entry("data")? {
            // Since Godot 4.3, a long array is written as Base64.
            Value::Call { args, .. }
                if args.first().is_some_and(|first| first.as_str().is_some()) =>
            {
                BASE64_STANDARD.decode(args[0].as_str()?).ok()?
            }
            other => numbers_in(other)?.into_iter().map(|byte| byte as u8).collect(),
        };
        let format = entry("format")?.as_str()?;
        let (names, numbers): (_, Vec<f64>) = match format.strip_suffix("Float") {
            Some(names) => (
                names,
                bytes.as_chunks().0.iter().map(|one| f32::from_le_bytes(*one).into()).collect(),
            ),
            None => (
                format.strip_suffix('8')?,
                bytes.iter().map(|byte| f64::from(*byte) / 255.0).collect(),
            ),
        };
        let channels = ["RG", "RGB", "RGBA"].contains(&names).then_some(names.len())?;
        let size = [entry("width")?.as_num()? as u32, entry("height")?.as_num()? as u32];
        Some(Self { size, channels, numbers })
    }

    pub fn colors(&self) -> impl Iterator<Item = [f64; 4]> {
        let filled = |texel: &[f64]| {
            std::array::from_fn(|channel| texel.get(channel).copied().unwrap_or(1.0))
        };
        let count = u64::from(self.size[0]) * u64::from(self.size[1]);
        self.numbers.chunks_exact(self.channels).map(filled).take(count as usize)
    }
}
