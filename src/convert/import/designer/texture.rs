//! The texture: inside the file as Base64 of a gzip stream, beside it, or in its project.

use super::creator_assets::CreatorAssets;
use super::keys::Keys;
use super::{CREATOR_KEYS, Engine};
use crate::convert::import::{Draft, Reader, excerpt};
use crate::convert::picture::Picture;
use crate::convert::tidy;
use crate::effect::Size;
use crate::files::Folder;
use crate::message::{Message, message};
use crate::values::Range;
use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::io::Read;

const MAX_INFLATED: u64 = 64 << 20;
/// Sides that differ by less than this factor pass for a square.
const NEARLY_SQUARE: f64 = 1.05;

pub struct Texture {
    pub picture: Picture,
    /// Of its file.
    pub name: String,
    /// Its engine multiplies its colours by its alpha when it loads it.
    pub is_premultiplied: bool,
}

/// `weighs_by_alpha` is whether the source blend factor is the source's alpha.
pub fn read(
    keys: &Keys,
    effect: &mut Draft,
    engine: Engine,
    weighs_by_alpha: bool,
    (folder, project): (&Folder, &CreatorAssets),
) {
    let path = keys.text("textureFileName");
    let data = keys.text("textureImageData");
    let uuids = CREATOR_KEYS.map(|key| keys.text(key));
    let name = path.rsplit(['/', '\\', ':']).next().unwrap_or_default();
    // Only Creator leaves a texture's alpha straight when it loads it.
    let named = |picture| Texture {
        picture,
        name: name.into(),
        is_premultiplied: engine != Engine::Creator,
    };
    let by_uuid = || uuids.iter().find(|uuid| !uuid.is_empty()).map(|uuid| project.texture(uuid));
    let beside = || {
        let attempt = || folder.assets().decode(&folder.spelling_of(name), Picture::new);
        (!name.is_empty()).then(|| attempt().map(named).map_err(|problem| problem.message))
    };
    let inside = || {
        let explain = |cause| message!("cannot read the embedded texture: {}", cause);
        (!data.is_empty()).then(|| embedded(&data).map(named).map_err(explain))
    };
    let sources: &[&dyn Fn() -> _] =
        if engine.is_cocos() { &[&by_uuid, &beside, &inside] } else { &[&inside, &beside] };
    let mut causes = Vec::new();
    let mut tried = sources.iter().filter_map(|source| source());
    let found = tried.find_map(|result| result.map_err(|cause| causes.push(cause)).ok());
    let Some(Texture { mut picture, name, is_premultiplied }) = found else {
        let cause = if causes.is_empty() {
            message!("it has no texture")
        } else {
            Message::list(causes, "; ")
        };
        return effect.notes.glow_stands_in(cause);
    };

    // The engine multiplies the colours by alpha as it loads them, and again as it blends them.
    if is_premultiplied && weighs_by_alpha {
        match picture.darkened_by_alpha() {
            Ok(darker) => picture = darker,
            Err(cause) => effect.notes.add(cause),
        }
    }
    match engine {
        Engine::Cocos | Engine::Designer => make_square(&mut picture, effect),
        Engine::Creator => fit_longer_side(&picture, &mut effect.emitter().size),
        Engine::Starling => {}
    }
    let stem = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let stem = if stem.is_empty() { effect.name.clone() } else { excerpt(stem) };
    effect.set_texture(&stem, picture);
}

fn make_square(picture: &mut Picture, effect: &mut Draft) {
    let [width, height] = picture.size.map(f64::from);
    let size = &mut effect.emitter().size;
    if width != height && size.start.is_fixed() && size.start.0 > 0.0 {
        size.height = Some(size.start);
    } else if width.max(height) > width.min(height) * NEARLY_SQUARE {
        let outcome = match picture.stretched_to_square() {
            Ok(square) => {
                *picture = square;
                message!("is stretched to the square that its engine draws")
            }
            Err(cause) => message!("is not drawn square: {}", cause),
        };
        effect.notes.add(message!("the {}×{} texture {}", width, height, outcome));
    }
}

/// Creator's size is the longer side, and ours is the width.
fn fit_longer_side(picture: &Picture, size: &mut Size) {
    let [width, height] = picture.size.map(f64::from);
    let narrowed = |Range(low, high)| {
        let [low, high] = [low, high].map(|side| tidy(side * (width / height).min(1.0)));
        Range(low, high)
    };
    for sides in [Some(&mut size.start), size.end.as_mut()].into_iter().flatten() {
        *sides = narrowed(*sides);
    }
}

fn embedded(text: &str) -> Result<Picture, Message> {
    let lax = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let bytes = GeneralPurpose::new(&base64::alphabet::STANDARD, lax)
        .decode(text.split_ascii_whitespace().collect::<String>())
        .map_err(|error| message!("its Base64 is damaged ({})", error))?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Picture::new(bytes);
    }
    let mut inflated = Vec::new();
    flate2::read::GzDecoder::new(bytes.as_slice())
        .take(MAX_INFLATED + 1)
        .read_to_end(&mut inflated)
        .map_err(|error| message!("it is damaged ({})", error))?;
    if inflated.len() as u64 > MAX_INFLATED {
        return Err(message!("it inflates past the limit of {} MiB", MAX_INFLATED >> 20));
    }
    Picture::new(inflated)
}
