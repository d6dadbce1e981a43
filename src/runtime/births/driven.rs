//! Applies drives to new particles.

use super::{Origin, Spawner};
use crate::columns::Column;
use crate::effect::Driven;
use crate::math::Vec2;
use crate::runtime::compiled::{Birth, DrawnAs};
use crate::runtime::motion::DriveReader;
use crate::runtime::store::{Block, Cause, quality};
use crate::simd::{LANES, Lanes, lanes};
use std::ops::Range;

/// In place of a birth's origin.
const LEFT_OUT: u32 = u32::MAX;

impl Spawner<'_> {
    fn carried(&self, origin: &Origin) -> Vec2 {
        if origin.run.is_main { self.scene.own_velocity() } else { origin.velocity }
    }

    /// Keeps the share of the births that `Amount` and the quality give. Where that is none at all,
    /// a ribbon's births stay as [pauses](Birth::is_pause).
    pub fn thin_out(&self, births: &mut Vec<Birth>) {
        let Self { effect, emitter, scene, .. } = *self;
        let quality = if emitter.is_thinned { scene.quality.unwrap_or_else(quality) } else { 1.0 };
        let thins = quality < 1.0 || emitter.drives.sets(&[Driven::Amount]);
        if !thins && !emitter.drives.sets(&[Driven::Count]) {
            return;
        }
        let chunks =
            births.chunk_by_mut(|a, b| a.origin == b.origin).flat_map(|all| all.chunks_mut(LANES));
        for siblings in chunks {
            let origin = &self.origins[siblings[0].origin as usize];
            let reader = DriveReader {
                effect,
                emitter,
                scene,
                times: Some(&lanes(|i| siblings[i.min(siblings.len() - 1)].time)),
                run_start: &Column::uniform(origin.run.start),
                play: &Column::uniform(origin.play),
                carried: &|_| self.carried(origin),
                speeds: &|| [0.0; LANES],
            };
            let amounts =
                reader.result(&emitter.drives.at_birth, Driven::Amount).unwrap_or([1.0; LANES]);
            let counts = reader.result(&emitter.drives.at_birth, Driven::Count);
            let marks_pauses = emitter.ribbon.is_some()
                && emitter.parent.is_none()
                && scene.plays.get(origin.play).cause != Cause::Trigger;
            for (i, (birth, amount)) in siblings.iter_mut().zip(amounts).enumerate() {
                if let Some(counts) = counts.filter(|_| birth.burst > 0) {
                    self.recount(birth, counts[i]);
                }
                if thins && !birth.is_pause() {
                    self.thin(birth, origin, amount.min(emitter.drives.surplus as f32) * quality);
                }
                if birth.is_pause() && !(marks_pauses && amount <= 0.0) {
                    birth.origin = LEFT_OUT;
                }
            }
        }
        births.retain(|birth| birth.origin != LEFT_OUT);
    }

    /// Gives a birth the count that `Count` makes of its burst's, or 0 if it lies past that.
    fn recount(&self, birth: &mut Birth, factor: f32) {
        /// A half rounds up, even where an `f32` gives a little less.
        const HALF: f64 = 0.5 + 1e-4;
        let drives = &self.emitter.drives;
        let in_preset = u64::from(birth.count) / drives.surplus / drives.burst_surplus;
        let wanted = (in_preset as f64 * f64::from(factor) + HALF) as u64;
        let count = wanted.saturating_mul(drives.surplus).min(birth.count.into()) as u32;
        birth.count = if birth.index < count { count } else { 0 };
    }

    /// Gives a birth its place in a smaller burst, or a count of 0 if it is left out.
    fn thin(&self, birth: &mut Birth, origin: &Origin, amount: f32) {
        let in_population = birth.life.is_some();
        // Bursts round up in turn, in van der Corput's order, which is even for every share.
        let own = if origin.run.is_main { 0 } else { origin.run.id as u32 };
        let turn = if in_population {
            0
        } else {
            (birth.burst_number as u32).reverse_bits().wrapping_add(own)
        };
        let rounding = f64::from(turn ^ 1 << 31) / 4_294_967_296.0;
        let share = f64::from(amount) / self.emitter.drives.surplus as f64;
        let count = u64::from(birth.count);
        let kept = ((count as f64 * share + rounding) as u64).min(count);
        let place = u64::from(birth.index) * kept;
        if place % count >= kept {
            birth.count = 0;
        } else if !in_population && !matches!(self.emitter.look.drawn_as, DrawnAs::Piece(_)) {
            birth.index = (place / count) as u32;
            birth.count = kept as u32;
        }
    }

    /// Lends a reader for `births`, which are the last of a block.
    fn read_drives<T>(
        &self,
        block: &Block,
        births: &[Birth],
        read: impl FnOnce(&DriveReader<'_>) -> T,
    ) -> T {
        let Self { effect, emitter, scene, .. } = *self;
        let birth = |lane: usize| {
            births[lane.saturating_sub(block.len - births.len()).min(births.len() - 1)]
        };
        read(&DriveReader {
            effect,
            emitter,
            scene,
            times: Some(&block.birth),
            run_start: &block.run_start,
            play: &block.play,
            carried: &|lane| self.carried(&self.origins[birth(lane).origin as usize]),
            speeds: &|| self.view(block).launch_speeds(),
        })
    }

    fn driven(&self, block: &Block, births: &[Birth], property: Driven) -> Option<Lanes> {
        self.read_drives(block, births, |reader| {
            reader.result(&self.emitter.drives.at_birth, property)
        })
    }

    /// Changes what decides a new particle's flight.
    pub(super) fn drive_flights(&self, block: &mut Block, births: &[Birth]) {
        let fresh = block.len - births.len()..block.len;
        for property in [
            Driven::Lifetime,
            Driven::Speed,
            Driven::Spread,
            Driven::Direction,
            Driven::ShapeScale,
            Driven::PositionX,
            Driven::PositionY,
            Driven::Gravity,
            Driven::Noise,
        ] {
            if let Some(values) = self.driven(block, births, property) {
                self.apply(block, fresh.clone(), property, &values);
            }
        }
        for index in 0..self.emitter.drives.stored_parameters {
            let values = self.read_drives(block, births, |reader| reader.parameter(index, 0));
            if let Some(factors) = &mut block.launch.factors {
                factors.parameters[index]
                    .put_each(fresh.start, values[fresh.clone()].iter().copied());
            }
        }
    }

    /// Changes the looks of new particles, whose flights are planned.
    pub(super) fn drive_looks(&self, block: &mut Block, births: &[Birth]) {
        let fresh = block.len - births.len()..block.len;
        let drives = &self.emitter.drives;
        for property in [Driven::Size, Driven::Height, Driven::Alpha] {
            if let Some(values) = self.driven(block, births, property) {
                self.apply(block, fresh.clone(), property, &values);
            }
        }
        if drives.sets(&[Driven::Color]) {
            let mut tint = [[1.0; LANES]; 3];
            self.read_drives(block, births, |reader| reader.tint(&drives.at_birth, &mut tint));
            for i in fresh {
                block.tint.multiply(i, [tint[0][i], tint[1][i], tint[2][i]]);
            }
        }
    }

    fn apply(&self, block: &mut Block, fresh: Range<usize>, property: Driven, values: &Lanes) {
        let launch = &mut block.launch;
        let extras = block.extras.as_mut();
        let column = match property {
            Driven::Speed => launch.factors.as_mut().map(|factors| &mut factors.speed),
            Driven::Spread => launch.factors.as_mut().map(|factors| &mut factors.spread),
            Driven::Height => extras.map(|extras| &mut extras.height),
            Driven::Alpha => extras.map(|extras| &mut extras.alpha),
            Driven::Noise => extras.map(|extras| &mut extras.noise),
            _ => None,
        };
        if let Some(column) = column {
            return column.put_each(fresh.start, values[fresh].iter().copied());
        }
        for (i, value) in fresh.map(|i| (i, values[i])) {
            let from = launch.from.get(i);
            let center = launch.center.get(i);
            match property {
                Driven::Size => block.size.set(i, block.size[i] * value),
                Driven::Direction => launch.turn.set(i, launch.turn[i] + value),
                Driven::Gravity => launch.gravity.set(i, launch.gravity.get(i) * value),
                Driven::ShapeScale => launch.from.set(i, center.lerp(from, value)),
                Driven::PositionX | Driven::PositionY => {
                    let by = if property == Driven::PositionX {
                        Vec2::new(value, 0.0)
                    } else {
                        Vec2::new(0.0, value)
                    };
                    launch.from.set(i, from + by);
                    launch.center.set(i, center + by);
                }
                Driven::Lifetime if self.emitter.endless => launch.life[i] *= value,
                Driven::Lifetime => {
                    let life = (block.death[i] - block.birth[i])
                        .scaled(value.into())
                        .min(self.emitter.longest_life());
                    block.death[i] = block.birth[i] + life;
                    launch.life[i] = life.recent_age();
                }
                _ => {}
            }
        }
        if property == Driven::Lifetime {
            block.note_deaths();
        }
    }
}
