//! Makes a whole effect larger or slower, by the dimensions of each of its numbers.

use super::{all_legs, formulas, pin_burst_seeds};
use crate::ballistics::{Ballistic, Easing, Law, Target, Travel};
use crate::effect::{Emitter, Outline, Pick, Preset, Shape};
use crate::math::{Curve, Range, Xy};

/// Powers of length and of time.
#[derive(Clone, Copy)]
struct Dimension(i32, i32);

const LENGTH: Dimension = Dimension(1, 0);
const TIME: Dimension = Dimension(0, 1);
const RATE: Dimension = Dimension(0, -1);
const SPEED: Dimension = Dimension(1, -1);
const ACCELERATION: Dimension = Dimension(1, -2);

pub trait Quantity {
    fn multiply(&mut self, factor: f64);
}

impl Quantity for f64 {
    /// Rounding to nine digits keeps 0.1 × 3 readable in the file.
    fn multiply(&mut self, factor: f64) {
        if factor != 1.0 {
            *self = format!("{:.8e}", *self * factor).parse().unwrap_or(*self);
        }
    }
}

impl Quantity for Range {
    fn multiply(&mut self, factor: f64) {
        [&mut self.0, &mut self.1].into_iter().for_each(|end| end.multiply(factor));
    }
}

impl Quantity for Xy {
    fn multiply(&mut self, factor: f64) {
        [&mut self.x, &mut self.y].into_iter().for_each(|part| part.multiply(factor));
    }
}

impl Quantity for Curve {
    fn multiply(&mut self, factor: f64) {
        self.iter_mut().for_each(|key| key.value.multiply(factor));
    }
}

impl<T: Quantity> Quantity for Option<T> {
    fn multiply(&mut self, factor: f64) {
        self.iter_mut().for_each(|value| value.multiply(factor));
    }
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub space: f64,
    pub time: f64,
}

macro_rules! scale {
    ($scale:expr; $($dimension:ident: $($value:expr),+;)+) => {{
        $($($value.multiply($scale.factor($dimension));)+)+
    }};
}

impl Scale {
    fn factor(self, Dimension(length, time): Dimension) -> f64 {
        self.space.powi(length) * self.time.powi(time)
    }

    pub fn apply(self, preset: &mut Preset) {
        scale!(self; TIME: preset.duration;);
        for anchor in preset.rails.values_mut().flat_map(|rail| rail.anchors.iter_mut()) {
            scale!(self; LENGTH: anchor.at, anchor.enter, anchor.leave;);
        }
        preset.targets.values_mut().for_each(|target| scale!(self; LENGTH: target;));
        for collider in preset.colliders.values_mut() {
            match &mut collider.shape {
                Outline::Floor { y, depth } => scale!(self; LENGTH: y, depth;),
                Outline::Line { from, to } => scale!(self; LENGTH: from, to;),
                Outline::Circle { center, radius } => scale!(self; LENGTH: center, radius;),
                Outline::Rectangle { center, size } => scale!(self; LENGTH: center, size;),
            }
        }
        for emitter in preset.emitters.iter_mut() {
            self.births(emitter);
            self.motion(emitter);
            self.looks(emitter);
        }
    }

    fn births(self, e: &mut Emitter) {
        if self.time != 1.0 && e.emission.bursts.iter().any(|burst| burst.time != 0.0) {
            pin_burst_seeds(e);
        }
        scale!(self; TIME: e.start, e.duration, e.lifetime; LENGTH: e.position; RATE: e.emission.rate;);
        e.emission.bursts.iter_mut().for_each(|b| scale!(self; TIME: b.time, b.interval;));
        e.emission
            .distance
            .iter_mut()
            .for_each(|d| scale!(self; LENGTH: d.spacing; RATE: d.max_rate;));
        e.emission.population.iter_mut().for_each(|p| scale!(self; TIME: p.delay, p.fill;));
        e.shatter.iter_mut().for_each(|s| scale!(self; TIME: s.time; LENGTH: s.impact;));
        match &mut e.shape {
            Shape::Point | Shape::Rail(_) => {}
            Shape::Circle(s) => scale!(self; LENGTH: s.radius, s.inner_radius;),
            Shape::Rectangle(s) => scale!(self; LENGTH: s.width, s.height;),
            Shape::Edge(s) => scale!(self; LENGTH: s.length;),
            Shape::Cone(s) => scale!(self; LENGTH: s.width, s.length;),
            Shape::Image(_) => scale!(self; LENGTH: e.placement.scale;),
        }
    }

    fn motion(self, e: &mut Emitter) {
        let (t, v) = (&mut e.timing, &mut e.velocity);
        scale!(self; TIME: t.delay, t.stagger, t.duration; ACCELERATION: v.gravity; RATE: v.drag, v.orbit; SPEED: v.x, v.y;);
        e.track.iter_mut().for_each(|t| scale!(self; TIME: t.period; RATE: t.spin;));
        for whole in e.track.iter_mut().map(|track| &mut track.ballistic).chain([&mut e.ballistic])
        {
            if let Ballistic::Phases(all) = whole {
                all.phases.iter_mut().for_each(|phase| scale!(self; TIME: phase.duration;));
            }
        }
        all_legs(&mut e.ballistic, &mut e.track).for_each(|leg| self.leg(leg));
        if let Some(f) = &mut e.forces {
            scale!(self; ACCELERATION: f.friction, f.radial, f.tangential; SPEED: f.max_speed;);
            for a in f.attractors.iter_mut() {
                scale!(self; LENGTH: a.position, a.radius; ACCELERATION: a.pull, a.swirl;);
            }
        }
        e.noise
            .iter_mut()
            .for_each(|n| scale!(self; SPEED: n.strength; LENGTH: n.scale; RATE: n.change;));
        e.collision.iter_mut().for_each(|c| scale!(self; LENGTH: c.radius;));
    }

    fn leg(self, leg: &mut Ballistic) {
        match leg {
            Ballistic::Still | Ballistic::Phases(_) => {}
            Ballistic::Polar(polar) => {
                self.travel(&mut polar.travel);
                scale!(self; RATE: polar.direction.turn_rate;);
                if let Law::Formula(text) = &mut polar.direction.law {
                    *text = formulas::rescaled(text, self.space, self.time, 1.0);
                }
            }
            Ballistic::Cartesian(axes) => {
                [&mut axes.x, &mut axes.y].into_iter().for_each(|t| self.travel(t))
            }
            Ballistic::Rail(motion) => {
                self.travel(&mut motion.travel);
                scale!(self; LENGTH: motion.spread;);
            }
            Ballistic::TwoPoint(flight) => {
                if let Target::Relative(x, y) | Target::Absolute(x, y) = &mut flight.target {
                    scale!(self; LENGTH: x, y;);
                }
                if let Easing::Parabola(launch) = &mut flight.easing {
                    scale!(self; SPEED: launch.speed;);
                }
            }
        }
    }

    fn travel(self, t: &mut Travel) {
        scale!(self; SPEED: t.speed, t.wave, t.min_speed, t.max_speed; ACCELERATION: t.accel; LENGTH: t.offset;);
        if let Some(text) = &mut t.formula {
            *text = formulas::rescaled(text, self.space, self.time, self.space);
        }
    }

    fn looks(self, e: &mut Emitter) {
        // An inherited size has grown with its parent's.
        if !e.parent.as_ref().is_some_and(|parent| parent.inherit_size) {
            scale!(self; LENGTH: e.size.start, e.size.end, e.size.height;);
        }
        scale!(self;
            TIME: e.size.period, e.rotation.period, e.color.period, e.alpha.period, e.sprite.stretch;
            RATE: e.rotation.spin; LENGTH: e.sprite.snap;);
        if let Pick::BirthTime(period) = &mut e.color.pick {
            scale!(self; TIME: period;);
        }
        e.sprite.flipbook.iter_mut().for_each(|book| scale!(self; RATE: book.fps;));
        e.trail.iter_mut().for_each(|trail| scale!(self; TIME: trail.lifetime;));
    }
}
