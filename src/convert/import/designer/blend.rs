//! A pair of OpenGL blend factors as one of our blend modes.

use super::Engine;
use super::keys::Keys;
use crate::convert::import::reader::number_in;
use crate::convert::import::{Draft, Reader};
use crate::effect::{Alpha, Blend};
use crate::message::{message, quoted};
use Factor::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Factor {
    Zero,
    One,
    SrcAlpha,
    DstAlpha,
    OneMinusSrcAlpha,
    OneMinusDstAlpha,
    SrcColor,
    DstColor,
    OneMinusSrcColor,
    OneMinusDstColor,
}

/// With OpenGL's numbers, in the order of Cocos Creator 3's own.
const FACTORS: [(Factor, u16); 10] = [
    (Zero, 0),
    (One, 1),
    (SrcAlpha, 770),
    (DstAlpha, 772),
    (OneMinusSrcAlpha, 771),
    (OneMinusDstAlpha, 773),
    (SrcColor, 768),
    (DstColor, 774),
    (OneMinusSrcColor, 769),
    (OneMinusDstColor, 775),
];

fn factor(text: &str) -> Option<Factor> {
    let name = text.to_lowercase().replace("source", "src").replace("destination", "dst");
    let name = name.trim_start_matches("gl_").replace('_', "");
    let number = number_in(text);
    let matches = |place: usize, (factor, gl): (Factor, u16)| match number {
        Some(number) => number == place as f64 || number == f64::from(gl),
        None => format!("{factor:?}").eq_ignore_ascii_case(&name),
    };
    (0..FACTORS.len()).find(|&place| matches(place, FACTORS[place])).map(|place| FACTORS[place].0)
}

/// Returns whether the source factor multiplies the colour by alpha.
pub fn read(keys: &Keys, effect: &mut Draft, engine: Engine) -> bool {
    let read = |key: &str, usual: Factor| {
        let text = keys.text(key);
        // Creator takes 0 for a factor that is missing.
        if engine == Engine::Creator && (text.is_empty() || number_in(&text) == Some(0.0)) {
            return usual;
        }
        factor(&text).unwrap_or_else(|| {
            keys.notes().unusable(key, &text, quoted(usual));
            usual
        })
    };
    let source = read("blendFuncSource", SrcAlpha);
    let destination = read("blendFuncDestination", OneMinusSrcAlpha);
    let emitter = effect.emitter();
    let ends = [emitter.alpha.start, emitter.alpha.end.unwrap_or(emitter.alpha.start)];
    let is_faint = ends[0].at(0.5) + ends[1].at(0.5) < 1.0;
    // Games draw on an opaque screen, where the destination's alpha is 1.
    let (blend, is_exact) = match (source, destination) {
        (SrcAlpha | One | DstAlpha, One | DstAlpha) => (Blend::Add, true),
        (SrcAlpha | One, OneMinusSrcAlpha) => (Blend::Normal, true),
        (One, OneMinusSrcColor) | (OneMinusDstColor, One) => (Blend::Screen, true),
        (DstColor, OneMinusSrcAlpha | Zero) | (Zero, SrcColor) => (Blend::Multiply, true),
        // Its colour is always added in full, and its alpha only decides how much it hides.
        (DstAlpha, OneMinusSrcAlpha) if is_faint => (Blend::Add, false),
        (OneMinusDstColor, _) => (Blend::Screen, false),
        (Zero, _) | (_, Zero | OneMinusSrcAlpha) => (Blend::Normal, false),
        _ => (Blend::Add, false),
    };
    emitter.sprite.blend = blend;
    // Only Starling scales a particle's colour by its alpha before it blends.
    let is_light = matches!(blend, Blend::Add | Blend::Screen);
    if is_light && source != SrcAlpha && engine != Engine::Starling {
        emitter.alpha = Alpha::default();
    }
    if !is_exact {
        effect.notes.add(message!(
            "the blend factors {} and {} have no equal; {} is nearest",
            quoted(source),
            quoted(destination),
            quoted(blend)
        ));
    }
    source == SrcAlpha
}
