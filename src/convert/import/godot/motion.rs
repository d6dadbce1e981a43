//! How a node's particles move.

use super::curves::curve;
use super::node::Particles;
use crate::ballistics::{Ballistic, Direction, Law, Polar, Travel};
use crate::convert::import::engine::flight::{self, Step};
use crate::convert::import::engine::{Varying, chances, launch, mean, xy};
use crate::convert::import::{Reader, disc};
use crate::convert::tidy;
use crate::effect::{
    CircleCollider, Collider, ColliderShape, Collision, Emitter, Forces, Noise, Preset, Response,
    Shape,
};
use crate::values::{Range, Xy};
use kurbo::{Affine, Vec2};

/// In px/s. Less is the noise of a sample.
const LEAST_DRIFT: f64 = 0.5;

fn applied(transform: Affine, vector: Vec2) -> Vec2 {
    (transform * vector.to_point()).to_vec2()
}

impl Particles<'_> {
    /// The node's turn and scale.
    fn basis(&self) -> Affine {
        self.node.transform.with_translation(Vec2::ZERO)
    }

    /// From the space that particles move in to the scene's.
    pub fn scene_from_space(&self) -> Affine {
        if self.is_local { self.basis() } else { Affine::IDENTITY }
    }

    /// How much larger the scene is than the particles' space.
    fn zoom(&self) -> f64 {
        self.scene_from_space().determinant().abs().sqrt()
    }

    /// −1 where the particles' space is mirrored.
    pub fn handedness(&self) -> f64 {
        self.scene_from_space().determinant().signum()
    }

    fn acceleration(&self, name: &str) -> Varying {
        self.parameter(name).times(self.zoom() * self.pace * self.pace)
    }

    /// `turn` is in radians.
    pub fn set_motion(
        &self,
        emitter: &mut Emitter,
        turn: Option<f64>,
        keeps_velocity: bool,
        preset: &mut Preset,
    ) {
        let mut basis = self.basis();
        if emitter.placement.outward {
            basis = Affine::scale(basis.determinant().abs().sqrt());
        } else if let [across, 0.0, 0.0, down, ..] = basis.as_coeffs()
            && down.abs() < across.abs()
        {
            emitter.velocity.squash = tidy(1.0 - (down / across).abs());
            basis = Affine::scale_non_uniform(across, across.copysign(down));
        }
        emitter.ballistic = self.launch(basis * Affine::rotate(turn.unwrap_or(0.0)));
        emitter.velocity.inherit = tidy(self.process().number("inherit_velocity_ratio", 0.0));
        if keeps_velocity {
            emitter.ballistic = Ballistic::Still;
            emitter.velocity.inherit = 1.0;
        }
        let gravity = applied(self.scene_from_space(), self.gravity()) * self.pace * self.pace;
        emitter.velocity.gravity = xy(gravity);
        let mut forces = Forces::default();
        let steady = |name: &str, sign: f64| {
            let force = self.acceleration(name).times(sign);
            if !force.is_steady() {
                self.notes.averaged(format!("{name}_curve"));
            }
            force.range_as_force()
        };
        forces.radial = steady("radial_accel", 1.0);
        // In three dimensions it pushes towards the viewer.
        forces.tangential =
            steady("tangential_accel", if self.is_flat() { self.handedness() } else { 0.0 });
        self.set_pace(emitter, &mut forces, gravity);
        emitter.forces = (forces != Forces::default()).then_some(forces);
        self.set_collision(emitter);
        self.add_radial_velocity(emitter, preset);
        self.set_orbit(emitter);
        self.set_turbulence(emitter);
    }

    fn launch(&self, basis: Affine) -> Ballistic {
        let process = self.process();
        let speed = self.parameter("initial_velocity").times(self.pace).range();
        let aim = process.vector("direction", Vec2::new(1.0, 0.0));
        let spread = process.number("spread", 45.0);

        let x = applied(basis, Vec2::new(1.0, 0.0));
        let y = applied(basis, Vec2::new(0.0, 1.0));
        let keeps_angles = (x.length() - y.length()).abs() + x.dot(y).abs() < 1e-4;
        if self.is_flat() && keeps_angles {
            let angle = applied(basis, Vec2::from_angle(aim.atan2())).atan2().to_degrees();
            return launch::fan(
                Range(speed.0 * x.length(), speed.1 * x.length()),
                angle,
                2.0 * spread,
            );
        }
        if speed != Range::ZERO && spread != 0.0 {
            self.notes.approximated("spread");
        }
        let is_flat = self.is_flat();
        let flatness = process.share("flatness", 0.0);
        let depth = if is_flat { 0.0 } else { process.array("direction", [1.0, 0.0, 0.0])[2] };
        let one = |[first, second, third]: [f64; 3]| {
            let [yaw, pitch] =
                [first, second].map(|random| ((2.0 * random - 1.0) * spread).to_radians());
            let seen = if is_flat {
                Vec2::from_angle(aim.atan2() + yaw)
            } else {
                in_depth(aim, depth, yaw, pitch * (1.0 - flatness))
            };
            applied(basis, seen) * speed.at(third)
        };
        launch::fitted(&(0..launch::SAMPLES).map(chances).map(one).collect::<Vec<_>>())
    }

    /// What speeds a particle up or slows it down along its way.
    fn set_pace(&self, emitter: &mut Emitter, forces: &mut Forces, gravity: Vec2) {
        let process = self.process();
        let speeds = self.zoom() * self.pace;
        let push = self.acceleration("linear_accel");
        let damping = self.acceleration("damping").map(|one| one.max(0.0));
        let is_quadratic = self.flag("flag_damping_as_friction") && !damping.is_zero();
        let mut limit =
            curve(process, "velocity_limit_curve", "x").map(|one| one.times(speeds).map(f64::abs));
        if let Some(top) = limit.take_if(|limit| limit.is_steady()) {
            forces.max_speed = Some(tidy(top.mean()));
        }
        let drift = ["x", "y"].map(|axis| curve(process, "directional_velocity_curve", axis));
        let drift_speed = self.range("directional_velocity", 1.0).times(self.pace);
        let net = push.with(&damping, |push, damping| push - damping);
        let is_pulled = forces.radial != Range::ZERO || forces.tangential != Range::ZERO;
        let is_plain = !is_quadratic && limit.is_none() && drift.iter().all(Option::is_none);
        let Range(low, high) = net.range_as_force();
        if is_plain && net.is_zero() {
            return;
        }
        if is_plain
            && low.max(high) <= 0.0
            && (net.is_steady() || is_pulled || emitter.velocity.inherit != 0.0)
        {
            forces.friction = Range(tidy(-high), tidy(-low));
            if !net.is_steady() {
                self.notes.averaged("damping_curve");
            }
            return;
        }
        match &mut emitter.ballistic {
            Ballistic::Polar(Polar { travel, .. })
                if is_plain && net.is_constant() && gravity == Vec2::ZERO =>
            {
                travel.accel = low * travel.speed.signum();
                return;
            }
            Ballistic::Still if is_plain && forces.radial != Range::ZERO => {
                // It flies along the radius, so that is where the push goes.
                let outwards = forces.radial.at(0.5).signum();
                forces.radial = Range(
                    tidy(forces.radial.0 + low * outwards),
                    tidy(forces.radial.1 + high * outwards),
                );
                return self.notes.approximated("linear_accel");
            }
            _ => {}
        }
        let causes = [
            ("linear_accel", !push.is_zero()),
            ("damping", !damping.is_zero()),
            ("velocity_limit_curve", limit.is_some()),
            ("directional_velocity", drift.iter().any(Option::is_some) && drift_speed.is_random()),
        ];
        for cause in causes.iter().filter(|cause| cause.1) {
            self.notes.approximated(cause.0);
        }
        flight::follow(emitter, |velocity, Step { life, random, seconds }| {
            let along = |velocity: Vec2| velocity / velocity.length().max(1e-9);
            *velocity += (gravity + along(*velocity) * push.at(life, random)) * seconds;
            let speed = velocity.length();
            let drag = if is_quadratic { 0.05 * (speed / speeds).powi(2) } else { 1.0 };
            *velocity =
                along(*velocity) * (speed - damping.at(life, random) * drag * seconds).max(0.0);
            let [x, y] =
                drift.each_ref().map(|part| part.as_ref().map_or(0.0, |one| one.at(life, 0.0)));
            let moving =
                *velocity + applied(self.basis(), Vec2::new(x, y)) * drift_speed.at(0.0, random);
            along(moving)
                * limit.as_ref().map_or(f64::MAX, |top| top.at(life, 0.0)).min(moving.length())
        });
    }

    /// Godot adds it to the velocity in each frame, away from the node, and nothing damps it.
    fn add_radial_velocity(&self, emitter: &mut Emitter, preset: &mut Preset) {
        let speed = self.parameter("radial_velocity").times(self.zoom() * self.pace);
        if speed.is_zero() {
            return;
        }
        let launches = launch::velocities(emitter, launch::SAMPLES);
        let launched = launch::mean_speed(emitter);
        let is_steered = emitter.velocity.gravity != Xy::ZERO || emitter.forces.is_some();
        let is_centered = self.process().vector("emission_shape_offset", Vec2::ZERO) == Vec2::ZERO;
        if launched > 0.0 || is_steered || !is_centered {
            self.notes.approximated("radial_velocity");
        }
        if let Ballistic::Polar(Polar { travel, .. }) = &mut emitter.ballistic
            && launched > speed.mean().abs()
        {
            travel.speed = tidy(travel.speed + speed.mean());
            return;
        }
        let is_inward = speed.mean() < 0.0;
        if is_inward && emitter.shape == Shape::Point {
            emitter.ballistic = Ballistic::Still;
            return;
        }
        // The launch becomes a drift that all share, and what is left of it a range of speeds.
        let drift = launches.iter().fold(Vec2::ZERO, |sum, one| sum + *one) / launches.len() as f64;
        let scatter = mean(launches.iter().map(|one| (*one - drift).length()));
        let (start, over_life, _) = speed.factors();
        emitter.placement.outward = emitter.shape != Shape::Point;
        let speeds = Range(start.low() - scatter, start.high() + scatter);
        emitter.ballistic =
            launch::fan(speeds, 0.0, if emitter.placement.outward { 0.0 } else { 360.0 });
        emitter.velocity.speed = over_life;
        emitter.forces = emitter
            .forces
            .take()
            .map(|forces| Forces { friction: Range::ZERO, ..forces })
            .filter(|forces| *forces != Forces::default());
        if is_inward {
            stop_in_the_middle(emitter, preset);
        } else if drift.length() > LEAST_DRIFT {
            emitter.velocity.x = Varying::fixed(drift.x).curve(0.5);
            emitter.velocity.y = Varying::fixed(drift.y).curve(0.5);
        }
    }

    /// In turns a second, anticlockwise.
    fn set_orbit(&self, emitter: &mut Emitter) {
        let orbit = self.parameter("orbit_velocity").times(-360.0 * self.pace * self.handedness());
        if orbit.is_zero() {
            return;
        }
        if !self.is_flat() {
            return self.notes.ignored("orbit_velocity");
        }
        let is_round = emitter.placement.scale == Xy::new(1.0, 1.0);
        let own_rates =
            orbit.is_random() && orbit.is_steady() && emitter.velocity.gravity == Xy::ZERO;
        match (&emitter.shape, &mut emitter.ballistic) {
            // Godot turns the position and not the velocity. A straight flight then becomes a circle
            // through the emitter, whose chord turns at half the rate.
            (Shape::Point, Ballistic::Polar(flight)) if own_rates => {
                self.notes.approximated("orbit_velocity");
                flight.direction.turn_rate = orbit.times(0.5).range();
            }
            (Shape::Point, Ballistic::Polar(_))
                if !orbit.is_random() && emitter.velocity.speed.is_empty() =>
            {
                if !orbit.is_steady() || emitter.velocity.gravity != Xy::ZERO {
                    self.notes.approximated("orbit_velocity");
                }
                let half = orbit.times(0.5);
                let seconds = emitter.lifetime.at(0.5);
                emitter.velocity.orbit = half.curve(0.5);
                emitter.velocity.speed = half
                    .integral()
                    .map(move |degrees| (degrees * seconds).to_radians().cos())
                    .curve(0.5);
            }
            // Only a flight has a rate for each particle, so the circle becomes the flight's start.
            (Shape::Circle(circle), Ballistic::Still) if own_rates && is_round => {
                let offset = disc::even_distances(circle);
                let direction = Direction {
                    law: Law::RingRandom,
                    turn_rate: orbit.range(),
                    ..Direction::default()
                };
                emitter.ballistic = Ballistic::Polar(Polar {
                    travel: Travel { offset, ..Travel::default() },
                    direction,
                });
                emitter.shape = Shape::Point;
            }
            _ => {
                if orbit.is_random() {
                    self.notes.averaged("orbit_velocity");
                } else if emitter.ballistic != Ballistic::Still
                    || emitter.velocity.gravity != Xy::ZERO
                {
                    self.notes.approximated("orbit_velocity");
                }
                emitter.velocity.orbit = orbit.curve(0.5);
            }
        }
    }

    /// Godot turns each velocity towards the noise a little in every frame. Here drag takes the
    /// launch away at that pace, and the noise carries the particle at the speed that it had.
    fn set_turbulence(&self, emitter: &mut Emitter) {
        let process = self.process();
        if !process.flag("turbulence_enabled") {
            return;
        }
        self.notes.approximated("turbulence");
        let over_life =
            curve(process, "turbulence_influence_over_life", "x").map_or(1.0, |one| one.mean());
        let influence =
            (self.range("turbulence_influence", 0.1).mean() * over_life).clamp(0.0, 0.9);
        let frames =
            Some(self.own.number("fixed_fps", 30.0)).filter(|fps| *fps > 0.0).unwrap_or(60.0);
        let drag = -(1.0 - influence).ln() * frames * 0.8;
        let life = emitter.lifetime.at(0.5);
        let launched = launch::mean_speed(emitter);
        let fallen = emitter.velocity.gravity.offset().length() * (life / 2.0).min(1.0 / drag);
        let [x, y, z] = process.array("turbulence_noise_speed", [0.0; 3]);
        let change =
            x.hypot(y).hypot(z).hypot(process.number("turbulence_noise_speed_random", 0.2));
        // A noise that changes faster than a velocity can turn only slows it down.
        let followed = drag / (drag + 2.0 * change).max(1e-9);
        let strength = (launched + fallen) * (1.0 - (-drag * life / 2.0).exp()) * followed * 0.4;
        let fineness = 4.0
            * (1.0 - (process.number("turbulence_noise_scale", 9.0).max(0.0) / 10.0).powf(0.25));
        let scale = launch::rounded(2.0 * self.zoom() / fineness.max(0.01));
        emitter.velocity.drag = Range::fixed(launch::rounded(drag));
        emitter.noise = Some(Noise {
            strength: launch::rounded(strength),
            scale,
            change: launch::rounded(change),
        });
    }

    fn set_collision(&self, emitter: &mut Emitter) {
        let process = self.process();
        let response = match process.choice("collision_mode") {
            1 => Response::Bounce,
            2 => Response::Die,
            _ => return,
        };
        self.notes.approximated("collision_mode");
        emitter.collision = Some(Collision {
            response,
            bounce: Range::fixed(tidy(process.share("collision_bounce", 0.0))),
            friction: tidy(process.share("collision_friction", 0.0)),
            radius: tidy(self.own.number("collision_base_size", 1.0).max(0.0)),
            ..Collision::default()
        });
    }
}

/// Godot does not let an inward velocity carry a particle past the node.
fn stop_in_the_middle(emitter: &mut Emitter, preset: &mut Preset) {
    if emitter.collision.is_some() {
        return;
    }
    let name = format!("middle of {}", emitter.name);
    let shape = ColliderShape::Circle(CircleCollider { center: emitter.position, radius: 1.0 });
    preset.colliders.insert(name.clone(), Collider { shape, ..Collider::default() });
    let with = [name].into_iter().collect();
    emitter.collision = Some(Collision { with, response: Response::Stick, ..Collision::default() });
}

/// What is seen of a direction that is turned from (`aim`, `depth`) in three dimensions.
fn in_depth(aim: Vec2, depth: f64, yaw: f64, pitch: f64) -> Vec2 {
    let level = pitch.cos() / pitch.cos().abs().sqrt().max(1e-4);
    let side = yaw.sin() * level;
    let up = pitch.sin();
    let ahead = yaw.cos() * level;
    // `side` stays in the plane of x and z.
    let heading = depth.atan2(aim.x);
    let rise = aim.y.atan2(aim.x.hypot(depth));
    let forwards = ahead * rise.cos() + up * rise.sin();
    let seen = Vec2::new(
        forwards * heading.cos() + side * heading.sin(),
        ahead * rise.sin() - up * rise.cos(),
    );
    seen / up.hypot(level)
}
