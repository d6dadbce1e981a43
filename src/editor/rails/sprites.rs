//! A rail as the shape of a sprite.

use crate::ballistics::Rail;
use crate::effect::{Drawing, DrawnShape, Emitter, Image, Preset};
use crate::runtime::loading::baking::drawn::Frame;
use crate::values::{Range, Xy};

/// A sprite that is alone lies where the rail does. Many particles keep their size.
pub fn give(emitter: &mut Emitter, name: &str, rail: &mut Rail) {
    let softness = match &emitter.sprite.image {
        Image::Drawn(old) => old.softness,
        Image::Builtin(_) | Image::File(_) => 0.0,
    };
    rail.closed = true;
    emitter.sprite.image = Image::Drawn(Drawing { shape: DrawnShape::Rail(name.into()), softness });
    emitter.sprite.flipbook = None;
    emitter.sprite.hidden = false;
    if !emitter.emission.streams() && emitter.emission.squad_size() == 1 {
        Fit::of(rail, softness).apply(emitter);
    }
}

/// What lays a sprite on its rail.
#[derive(Clone, Copy, PartialEq)]
struct Fit {
    width: Range,
    pivot: Xy,
}

impl Fit {
    fn of(rail: &Rail, softness: f64) -> Self {
        let Frame { middle, pixels, scale } = Frame::around(rail.path().points(), softness);
        let [width, height] = pixels.map(|side| side as f64 / f64::from(scale));
        let share = |middle: f32, side: f64| ((0.5 - f64::from(middle) / side) * 1e4).round() / 1e4;
        Self {
            width: Range::fixed((width * 100.0).round() / 100.0),
            pivot: Xy::new(share(middle.x, width), share(middle.y, height)),
        }
    }

    fn for_sprite(preset: &Preset, emitter: &Emitter) -> Option<Self> {
        let Image::Drawn(Drawing { shape: DrawnShape::Rail(name), softness }) =
            &emitter.sprite.image
        else {
            return None;
        };
        Some(Self::of(preset.rails.get(name)?, *softness))
    }

    fn is_used_by(self, emitter: &Emitter) -> bool {
        (emitter.size.start, emitter.sprite.pivot) == (self.width, self.pivot)
    }

    fn apply(self, emitter: &mut Emitter) {
        emitter.size.start = self.width;
        emitter.sprite.pivot = self.pivot;
    }
}

/// The selected emitter, if its sprite lay on its rail before a panel was shown.
pub struct FittedSprite(Option<(usize, Fit)>);

impl FittedSprite {
    pub fn watch(preset: &Preset, index: usize) -> Self {
        let fit = |emitter| Fit::for_sprite(preset, emitter).filter(|fit| fit.is_used_by(emitter));
        Self(preset.emitters.get(index).and_then(fit).map(|fit| (index, fit)))
    }

    /// Lays it there again, if the rail or the softness has changed.
    pub fn keep(self, preset: &mut Preset) {
        if let Some((index, old)) = self.0
            && let Some(emitter) = preset.emitters.get(index).filter(|it| old.is_used_by(it))
            && let Some(fit) = Fit::for_sprite(preset, emitter)
        {
            fit.apply(&mut preset.emitters[index]);
        }
    }
}
