//! What drives, and the fade after a stop, do to a look in each frame.

use crate::effect::Driven;
use crate::math::{Ticks, clamp};
use crate::runtime::motion::View;
use crate::simd::{LANES, Lanes, Points, Times, lanes, wide};

#[inline(always)]
fn multiply(values: &mut Lanes, factors: Option<Lanes>) {
    if let Some(factors) = factors {
        *values = lanes(|i| values[i] * factors[i]);
    }
}

impl View<'_> {
    /// Multiplies the widths and the heights. `times` is `None` for now.
    pub(super) fn drive_size(&self, times: Option<&Times>, size: &mut Points) {
        let live = &self.emitter.drives.live;
        wide!(self.read_drives(
            times,
            #[inline(always)]
            |reader| {
                let both = reader.result(live, Driven::Size);
                multiply(&mut size.x, both);
                multiply(&mut size.y, both);
                multiply(&mut size.y, reader.result(live, Driven::Height));
                multiply(&mut size.y, self.block.extras.as_ref().map(|extras| extras.height.all()));
            }
        ));
    }

    /// All that [`drive_color`](Self::drive_color) would do, if that is one tint for the whole block.
    #[inline(always)]
    pub(super) fn even_tint(&self) -> Option<[f32; 3]> {
        Some(
            self.scene
                .parameter(
                    self.effect,
                    self.emitter.drives.only_live_tint?,
                    self.block.play.same()?,
                )
                .channels(),
        )
    }

    /// Multiplies red, green, blue and alpha, which stay within 0 to 255.
    pub(super) fn drive_color(&self, times: Option<&Times>, color: &mut [Lanes; 4]) {
        let live = &self.emitter.drives.live;
        let [rgb @ .., alpha] = color;
        wide!(self.read_drives(
            times,
            #[inline(always)]
            |reader| {
                reader.tint(live, rgb);
                multiply(alpha, reader.result(live, Driven::Alpha));
                multiply(alpha, self.block.extras.as_ref().map(|extras| extras.alpha.all()));
                *alpha = lanes(|i| clamp(alpha[i], 0.0, 255.0));
            }
        ));
        if self
            .block
            .extras
            .as_ref()
            .is_some_and(|extras| extras.stopped.same() != Some(Ticks::FOREVER))
        {
            let times = times.copied().unwrap_or([self.scene.now(); LANES]);
            multiply(alpha, Some(lanes(|i| self.fade(i, times[i]))));
        }
    }

    /// From 1 when a particle is stopped to 0 when it dies of that.
    pub fn fade(&self, lane: usize, time: Ticks) -> f32 {
        let left = |fade: Ticks| {
            (self.block.stopped(lane) + fade - time).fraction_of(fade.max(Ticks::ONE))
        };
        self.emitter.fade_on_stop.map_or(1.0, |fade| left(fade).clamp(0.0, 1.0) as f32)
    }
}
