//! How far from their birth points an emitter's particles can be drawn, where the preset alone can tell.

use super::CompiledEmitter;
use crate::ballistics::Ballistic;
use crate::effect::Emitter;
use crate::values::without_tangents;

#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// From the birth point.
    pub travel: f32,
    /// The largest width with its stretch, and the largest height.
    pub width: f32,
    pub height: f32,
}

impl Extent {
    pub fn of(emitter: &Emitter, compiled: &CompiledEmitter) -> Option<Self> {
        let size = &emitter.size;
        let velocity = &emitter.velocity;
        let is_unknown = compiled.has_physics()
            || !emitter.drives.is_empty()
            || emitter.emission.bursts.iter().any(|burst| burst.most_speed() > 0.0)
            || velocity.inherit != 0.0
            || !velocity.orbit.is_empty()
            || !velocity.speed.is_empty()
            || size.height.is_some() && size.end.is_some()
            || emitter.sprite.stretch > 0.0 && emitter.track.is_some();
        if is_unknown {
            return None;
        }
        let peak =
            |curve| without_tangents(curve).iter().map(|key| key.value.abs()).reduce(f64::max);
        let life = if emitter.endless { f64::INFINITY } else { emitter.lifetime.high() };
        // Nothing times for ever is nothing.
        let over_life = |rate: f64| if rate == 0.0 { 0.0 } else { rate * life };
        let (launched, offset) = match &emitter.ballistic {
            Ballistic::Still => (0.0, 0.0),
            Ballistic::Polar(polar) if compiled.flight.keeps_its_direction() => {
                let travel = Some(&polar.travel).filter(|travel| travel.formula.is_none())?;
                let limits = travel.min_speed.iter().chain(&travel.max_speed).map(|it| it.abs());
                let own =
                    travel.speed.abs() + travel.wave.abs() / 2.0 + over_life(travel.accel.abs());
                (limits.fold(own, f64::max), travel.offset.0.abs().max(travel.offset.1.abs()))
            }
            _ => return None,
        };
        let added = peak(&velocity.x).unwrap_or(0.0) + peak(&velocity.y).unwrap_or(0.0);
        let speed = launched + added + over_life(f64::from(velocity.gravity.narrow().length()));
        let curves = [&size.over_life, &size.or_over_life, &size.height_over_life];
        let growth = curves.into_iter().filter_map(|curve| peak(curve)).fold(1.0, f64::max);
        let width = growth * size.start.high().max(size.end.map_or(0.0, |end| end.high()));
        let height =
            size.height.map_or(width * f64::from(compiled.look.aspect), |it| growth * it.high());
        let extent = Self {
            travel: (offset + over_life(speed)) as f32,
            width: (width + speed * emitter.sprite.stretch) as f32,
            height: height as f32,
        };
        (extent.travel + extent.width).is_finite().then_some(extent)
    }
}
