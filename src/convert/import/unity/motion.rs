//! How a system's particles move.

use super::fields::Fields;
use super::shape::Solid;
use super::space::{Basis, seen};
use super::system::System;
use crate::ballistics::{Ballistic, Cartesian};
use crate::convert::import::Reader;
use crate::convert::import::engine::flight::{self, Step};
use crate::convert::import::engine::{Varying, chances, launch, xy};
use crate::convert::tidy;
use crate::effect::{
    Collider, ColliderShape, Collision, Driven, Emitter, Floor, Forces, Line, Noise, Preset,
    Response, Shape,
};
use crate::message::message;
use crate::values::Range;
use kurbo::Vec2;

/// In units a second, each second. A project can change it.
const GRAVITY: f64 = 9.81;
/// `dampen` is the share of the excess speed that is lost in a thirtieth of a second.
const DAMPINGS_A_SECOND: f64 = 30.0;
/// Half the length of the line that stands for a plane, in pixels.
const PLANE_REACH: f64 = 10_000.0;

/// A module's x, y and z, each with its own random value.
struct Vector {
    parts: [Varying; 3],
    /// Where each axis points on the screen, and how long it is.
    axes: [Vec2; 3],
}

impl Vector {
    /// That of the average particle.
    fn at(&self, life: f64) -> Vec2 {
        (0..3).fold(Vec2::ZERO, |sum, axis| sum + self.axes[axis] * self.parts[axis].at(life, 0.5))
    }

    fn on_screen(&self) -> [Varying; 2] {
        [|axis: Vec2| axis.x, |axis: Vec2| axis.y].map(|part| {
            let parts = self.parts.clone();
            let weights = self.axes.map(part);
            Varying::new(move |life, _| {
                (0..3).map(|axis| weights[axis] * parts[axis].at(life, 0.5)).sum()
            })
        })
    }

    /// How far from the average the luckiest particle is, along each axis.
    fn reaches(&self, range: fn(&Varying) -> Range) -> [Vec2; 3] {
        std::array::from_fn(|axis| {
            let Range(low, high) = range(&self.parts[axis]);
            self.axes[axis] * (high - low) / 2.0
        })
    }
}

impl System<'_> {
    /// `per_second` is the power of time in its unit.
    fn vector(&self, module: Option<&Fields<'_>>, per_second: i32) -> Vector {
        let parts = ["x", "y", "z"]
            .map(|axis| module.map_or(Varying::fixed(0.0), |all| all.get(axis).curve(0.0)));
        let is_world = module.is_some_and(|module| module.flag("inWorldSpace"));
        let basis = if is_world { Basis::scaling(self.basis.lengths()) } else { self.basis };
        Vector {
            parts,
            axes: basis.0.map(|axis| seen(axis) * self.zoom * self.pace.powi(per_second)),
        }
    }

    pub fn set_motion(&self, emitter: &mut Emitter, preset: &mut Preset) {
        let over_life = self.own.module("VelocityModule");
        let pushed = self.own.module("ForceModule");
        let velocity = self.vector(over_life.as_ref(), 1);
        let force = self.vector(pushed.as_ref(), 2);
        // What differs among particles becomes part of their launch.
        let mut reaches = velocity.reaches(Varying::range);
        if pushed.as_ref().is_some_and(|module| !module.flag("randomizePerFrame")) {
            let more = force.reaches(Varying::range_as_force);
            let life = emitter.lifetime.at(0.5);
            for (reach, more) in reaches.iter_mut().zip(more) {
                *reach += more * life * 0.4;
            }
        }
        let is_inexact =
            |part: &Varying, is_force: bool| part.is_random() && (is_force || !part.is_steady());
        for (module, vector, is_force) in [(&over_life, &velocity, false), (&pushed, &force, true)]
        {
            if let Some(module) = module
                .as_ref()
                .filter(|_| vector.parts.iter().any(|part| is_inexact(part, is_force)))
            {
                self.notes.approximated(module);
            }
        }
        self.set_launch(emitter, over_life.as_ref(), reaches);

        let weight = self.at_birth("gravityModifier", 0.0, None, emitter);
        if weight.is_random() {
            self.notes.averaged(self.initial.get("gravityModifier"));
        }
        let gravity =
            Vec2::new(0.0, GRAVITY * weight.mean() * self.own_zoom() * self.pace * self.pace);
        self.set_flight(emitter, over_life.as_ref(), &velocity, &force, gravity);
        if let Some(module) = &over_life {
            self.set_orbit(emitter, module);
        }
        if let Some(module) = self.own.module("InheritVelocityModule") {
            let share = module.get("m_Curve").curve(0.0);
            if module.flag("m_Mode") || !share.is_constant() {
                self.notes.approximated(&module);
            }
            emitter.velocity.inherit = tidy(share.mean());
        } else {
            emitter.velocity.inherit = tidy(self.initial.number("inheritVelocity", 0.0));
        }
        self.set_noise(emitter);
        self.set_collision(emitter, preset);
    }

    fn set_launch(
        &self,
        emitter: &mut Emitter,
        over_life: Option<&Fields<'_>>,
        reaches: [Vec2; 3],
    ) {
        let solid = Solid::of(self);
        let follows_normal = solid.set_shape(emitter, self);
        let speed = self.at_birth("startSpeed", 5.0, Some(Driven::Speed), emitter).times(self.pace);
        let radial = over_life
            .map_or(Varying::fixed(0.0), |module| module.get("radial").curve(0.0).times(self.pace));
        if !radial.is_steady() {
            self.notes.averaged("VelocityModule.radial");
        }
        let radial = radial.range();
        let birth = solid.births();
        let mut absolute = Vec::new();
        let mut relative = Vec::new();
        let mut own = Vec::new();
        for index in 0..launch::SAMPLES {
            let [a, b, luck, x, y, z, c, d, e] = chances(index);
            let birth = birth([a, b, c, d, e]);
            let launched = birth.velocity * speed.at(0.0, luck) + birth.radial * radial.at(luck);
            let velocity = [x, y, z]
                .iter()
                .zip(reaches)
                .fold(launched, |sum, (luck, reach)| sum + reach * (2.0 * luck - 1.0));
            let out = if follows_normal { birth.normal } else { birth.radial };
            let out = Vec2::from_angle(out.atan2());
            own.push(launched);
            absolute.push(velocity);
            relative.push(Vec2::new(out.dot(velocity), out.cross(velocity)));
        }
        let is_jittered = reaches.iter().any(|reach| reach.length() > 0.01);
        let has_outside = emitter.shape != Shape::Point
            && (follows_normal || !matches!(emitter.shape, Shape::Cone(_) | Shape::Edge(_)));
        let agreement = |velocities: &[Vec2]| launch::agreement(velocities).length();
        let is_straight = agreement(&own) > 0.999 || own.iter().all(|one| one.length() < 0.01);
        if is_jittered && is_straight {
            let along = |part: fn(&Vec2) -> f64| launch::sampled_travel(absolute.iter().map(part));
            emitter.ballistic = Ballistic::Cartesian(Cartesian {
                x: along(|one| one.x),
                y: along(|one| one.y),
                rotation: 0.0,
            });
        } else {
            let is_turning = emitter.track.is_some() || emitter.placement.even;
            let lead = agreement(&relative) - agreement(&absolute);
            emitter.placement.outward = has_outside && lead > if is_turning { 0.0 } else { 1e-3 };
            emitter.ballistic =
                launch::fitted(if emitter.placement.outward { &relative } else { &absolute });
        }
    }

    /// Gravity, forces, velocity over lifetime, and whatever limits the speed.
    fn set_flight(
        &self,
        emitter: &mut Emitter,
        over_life: Option<&Fields<'_>>,
        velocity: &Vector,
        force: &Vector,
        gravity: Vec2,
    ) {
        let factor =
            over_life.map_or(Varying::fixed(1.0), |module| module.get("speedModifier").curve(1.0));
        let brakes = self.own.module("ClampVelocityModule").map(|module| self.brakes(&module));
        let [force_x, force_y] = force.on_screen();
        let is_unhurried = factor.is_one();
        let mut is_plain = is_unhurried && force_x.is_steady() && force_y.is_steady();
        let has_velocity = !velocity.on_screen().iter().all(Varying::is_zero);
        if let Some(Brakes { limit, damping, drag, is_quadratic }) =
            brakes.as_ref().filter(|_| is_plain)
        {
            let is_linear = drag.is_steady() && (drag.is_zero() || !is_quadratic) && !has_velocity;
            let mut extra = 0.0;
            let mut top = None;
            match *damping {
                0.0 => {}
                f64::INFINITY if limit.is_constant() => top = Some(tidy(limit.mean())),
                damping if limit.is_zero() => extra = damping,
                _ => is_plain = false,
            }
            is_plain &= is_linear;
            if is_plain {
                emitter.velocity.drag = drag.map(move |drag| drag + extra).range();
                emitter.forces =
                    top.map(|top| Forces { max_speed: Some(top), ..Forces::default() });
            }
        }
        if is_plain {
            emitter.velocity.gravity = xy(gravity + force.at(0.0));
            let curves = velocity
                .on_screen()
                .map(|part| if part.peak() < 0.01 { Default::default() } else { part.curve(0.5) });
            [emitter.velocity.x, emitter.velocity.y] = curves;
            return;
        }
        if brakes.is_some() {
            self.notes.approximated("ClampVelocityModule");
        }
        if factor.is_random() {
            self.notes.averaged("VelocityModule.speedModifier");
        }
        flight::follow(emitter, |kept, step| {
            let added = velocity.at(step.life);
            let whole = *kept + (gravity + force.at(step.life)) * step.seconds + added;
            let whole = brakes.as_ref().map_or(whole, |brakes| brakes.applied(whole, step));
            *kept = whole - added;
            whole * factor.at(step.life, step.random)
        });
    }

    fn brakes(&self, module: &Fields<'_>) -> Brakes {
        let speeds = self.own_zoom() * self.pace;
        let limit = match module.flag("separateAxis") {
            true => {
                self.notes.approximated(module.get("separateAxis"));
                module
                    .get("x")
                    .curve(1.0)
                    .with(&module.get("y").curve(1.0), |x, y| x.abs().max(y.abs()))
            }
            false => module.get("magnitude").curve(1.0),
        };
        let mut drag = module.get("drag").curve(0.0).map(|drag| drag.max(0.0)).times(self.pace);
        if module.flag("multiplyDragByParticleSize") {
            // The area that the particle shows to the air.
            let size = self.initial.get("startSize").curve(1.0).mean();
            drag = drag.times(std::f64::consts::FRAC_PI_4 * size * size);
        }
        let is_quadratic = module.flag("multiplyDragByParticleVelocity");
        Brakes {
            limit: limit.times(speeds).map(f64::abs),
            damping: -(1.0 - module.share("dampen", 0.0)).ln() * DAMPINGS_A_SECOND * self.pace,
            drag: if is_quadratic { drag.times(1.0 / speeds.max(1e-9)) } else { drag },
            is_quadratic,
        }
    }

    /// Only the part that turns about the line of sight can be kept.
    fn set_orbit(&self, emitter: &mut Emitter, module: &Fields<'_>) {
        let axes = if module.flag("inWorldSpace") {
            Basis::IDENTITY
        } else {
            self.placed.transform.rotation
        };
        let mut orbit = Varying::fixed(0.0);
        for (key, axis) in ["orbitalX", "orbitalY", "orbitalZ"].into_iter().zip(axes.0) {
            let rate = module.get(key).curve(0.0);
            if !rate.is_zero() && axis[2].abs() < 0.95 {
                self.notes.ignored(module.get(key));
            } else if rate.is_random() {
                self.notes.averaged(module.get(key));
            }
            orbit =
                orbit.with(&rate.times(-axis[2] * self.pace), |sum, rate| sum + rate.to_degrees());
        }
        if orbit.peak() > 0.01 {
            emitter.velocity.orbit = orbit.curve(0.5);
            let offsets = ["orbitalOffsetX", "orbitalOffsetY"].map(|key| module.get(key));
            for one in offsets.iter().filter(|one| !one.curve(0.0).is_zero()) {
                self.notes.ignored(one);
            }
        }
    }

    fn set_noise(&self, emitter: &mut Emitter) {
        let Some(module) = self.own.module("NoiseModule") else { return };
        self.notes.approximated(&module);
        let mean = |key, default| module.get(key).curve(default).map(f64::abs).mean();
        let across = mean("strength", 1.0);
        let strength = if module.flag("separateAxes") {
            across.midpoint(mean("strengthY", 1.0))
        } else {
            across
        };
        let strength = strength * mean("positionAmount", 1.0);
        let frequency = module.number("frequency", 0.5).max(1e-3);
        emitter.noise = (strength > 0.0).then(|| Noise {
            strength: tidy(strength * self.own_zoom() * self.pace),
            scale: tidy(self.own_zoom() / frequency),
            change: tidy(mean("scrollSpeed", 0.0) * self.pace),
        });
        let others =
            ["rotationAmount", "sizeAmount"].into_iter().filter(|key| mean(key, 0.0) > 0.0);
        for key in others {
            self.notes.ignored(module.get(key));
        }
    }

    fn set_collision(&self, emitter: &mut Emitter, preset: &mut Preset) {
        let Some(module) = self.own.module("CollisionModule") else { return };
        let mean = |key, old_key, default| {
            module.either(key, old_key).curve(default).mean().clamp(0.0, 1.0)
        };
        let dampen = mean("m_Dampen", "dampen", 0.0);
        let loss = mean("m_EnergyLossOnCollision", "energyLossOnCollision", 0.0);
        let mut collision = Collision {
            response: if loss >= 0.99 {
                Response::Die
            } else if dampen >= 0.99 {
                Response::Stick
            } else {
                Response::Bounce
            },
            bounce: Range::fixed(tidy(mean("m_Bounce", "bounce", 1.0) * (1.0 - dampen))),
            friction: tidy(dampen),
            ..Collision::default()
        };
        if (0.01..0.99).contains(&loss) {
            self.notes.ignored(module.get("m_EnergyLossOnCollision"));
        }
        if module.flag("type") {
            self.notes
                .add(message!("it collides with the world, so the game must give it obstacles"));
        }
        for plane in self.placed.planes.iter().filter(|_| !module.flag("type")) {
            let at = self.on_screen(plane.position);
            let up = seen(plane.rotation.0[1]);
            let side = up.turn_90() * PLANE_REACH;
            let shape = match up {
                up if up.y < -0.9999 => ColliderShape::Floor(Floor { y: tidy(at.y), depth: 0.0 }),
                up if up.length() > 0.5 => {
                    ColliderShape::Line(Line { from: xy(at - side), to: xy(at + side) })
                }
                _ => continue,
            };
            let name = format!("plane {}", preset.colliders.len() + 1);
            preset.colliders.insert(name.clone(), Collider { shape, ..Collider::default() });
            collision.with.push(name);
        }
        emitter.collision = Some(collision);
    }
}

/// The Limit Velocity module, in pixels and seconds.
struct Brakes {
    limit: Varying,
    /// The rate at which speed above the limit fades.
    damping: f64,
    drag: Varying,
    is_quadratic: bool,
}

impl Brakes {
    fn applied(&self, velocity: Vec2, Step { life, random, seconds }: Step) -> Vec2 {
        let speed = velocity.length();
        let limit = self.limit.at(life, random);
        let limited =
            speed.min(limit) + (speed - limit).max(0.0) * (-self.damping * seconds.max(1e-9)).exp();
        let drag = self.drag.at(life, random) * if self.is_quadratic { limited } else { 1.0 };
        velocity * (limited / (1.0 + drag * seconds) / speed.max(1e-9))
    }
}
