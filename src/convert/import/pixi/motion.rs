//! Where particles are born, how they fly, and which way they point.

use super::config::{Config, Movement, Spawn};
use super::{path, ramp};
use crate::ballistics::{Anchor, Ballistic, Direction, Law, Polar, Rail, Travel};
use crate::convert::import::engine::launch;
use crate::convert::import::{Draft, disc, fit};
use crate::convert::tidy;
use crate::effect::{Emitter, Forces, Rectangle, Shape};
use crate::message::message;
use crate::schema::limits;
use crate::values::{Range, Xy};

pub fn convert(config: &Config, effect: &mut Draft) {
    effect.emitter().position = config.position;
    let mut flight = Polar { travel: travel(config, effect), direction: direction(config.heading) };
    birthplace(config, &mut flight, effect);
    let is_turned = effect.emitter().placement.outward || flight.direction.law != Law::Fixed;
    let heading = (!is_turned).then_some(flight.direction.angle);
    let speed = flight.travel.speed;
    let moves = speed != 0.0 || flight.travel.wave != 0.0;
    if let Movement::Speed { path: Some(text), factor, .. } = &config.movement {
        if !factor.is_fixed() {
            effect
                .notes
                .add(message!("minMult: every particle follows the path at the average speed"));
        }
        let is_ring = !matches!(flight.direction.law, Law::Fixed | Law::FanRandom);
        match path::polar(text, speed, if is_ring { Range(0.0, 360.0) } else { config.heading }) {
            Ok(polar) => flight = polar,
            Err(problem) => {
                effect.notes.add(message!("a formula is left out: {}", problem).about("path"))
            }
        }
    }
    rotation(config, heading, moves.then_some(speed), effect);

    let is_placed = flight.travel.offset != Range::ZERO;
    effect.emitter().ballistic =
        if moves || is_placed { Ballistic::Polar(flight) } else { Ballistic::Still };
}

fn travel(config: &Config, effect: &mut Draft) -> Travel {
    let speeds = match &config.movement {
        Movement::Speed { speed, factor, path } => {
            let over_life = speed.over_life(&config.ease);
            let [first] = speed.first();
            let peak = if speed.is_fixed() {
                first
            } else if first == 0.0 && path.is_none() {
                effect.notes.add(message!(
                    "a speed that starts at 0 has no direction in PixiJS, so nothing moves"
                ));
                0.0
            } else {
                // Below 0, the library turns a particle round in every frame, so it gets nowhere.
                let lowest = if path.is_some() { f64::MIN } else { 0.0 };
                let (peak, curve) = ramp::normalised(|at| over_life(at)[0].max(lowest));
                effect.emitter().velocity.speed = curve;
                peak
            };
            Range(peak * factor.0, peak * factor.1)
        }
        &Movement::Acceleration { speed, acceleration, max_speed, .. } => {
            let emitter = effect.emitter();
            emitter.velocity.gravity = acceleration;
            if max_speed > 0.0 && config.lifetime.1 > limits::STEPPED_SECONDS {
                effect.notes.ignored("maxSpeed");
            } else if max_speed > 0.0 {
                emitter.forces = Some(Forces { max_speed: Some(max_speed), ..Forces::default() });
            }
            speed
        }
    };
    launch::travel(speeds)
}

fn direction(heading: Range) -> Direction {
    let angle = tidy((heading.at(0.5) + 180.0).rem_euclid(360.0) - 180.0);
    match tidy(heading.1 - heading.0) {
        0.0 => Direction { angle, ..Direction::default() },
        spread if spread % 360.0 == 0.0 => all_round(),
        spread => Direction { law: Law::FanRandom, angle, spread, ..Direction::default() },
    }
}

fn all_round() -> Direction {
    Direction { law: Law::RingRandom, ..Direction::default() }
}

fn birthplace(config: &Config, flight: &mut Polar, effect: &mut Draft) {
    let emitter = effect.emitter();
    let mut shift = |x: f64, y: f64| {
        emitter.position = Xy::new(tidy(config.position.x + x), tidy(config.position.y + y));
    };
    match config.spawn {
        Spawn::Point => {}
        Spawn::Rectangle(area) => {
            shift(area.center().x, area.center().y);
            let width = tidy(area.width());
            let height = tidy(area.height());
            emitter.shape = Shape::Rectangle(Rectangle { width, height, border: false });
        }
        Spawn::Torus { center, radius, turns } => {
            shift(center.x, center.y);
            torus(radius, turns, flight, emitter);
        }
        Spawn::Burst { spacing: 0.0, distance, .. } => {
            torus(Range::fixed(distance), true, flight, emitter);
        }
        Spawn::Burst { start, spacing, distance } => {
            let first = start + config.heading.0;
            let jitter = config.heading.1 - config.heading.0;
            let is_ring = spacing * config.wave_size == 360.0;
            let formula = format!("return {first} + {spacing} * p.index + {jitter} * p.ran;");
            let (law, angle) = match config.wave_size {
                1.0 => {
                    flight.direction = direction(Range(first, first + jitter));
                    (flight.direction.law.clone(), flight.direction.angle)
                }
                size if is_ring && jitter == 0.0 && size <= config.max_particles => {
                    (Law::Ring, first)
                }
                _ => (Law::Formula(formula), 0.0),
            };
            flight.direction.law = law;
            flight.direction.angle = angle;
            flight.travel.offset = Range::fixed(distance);
            if distance != 0.0 && config.heading != Range::ZERO {
                effect
                    .notes
                    .add(message!("spawnBurst: the rotation turns the places of birth too"));
            }
        }
        Spawn::Chains(ref chains) => {
            let anchor =
                |at: &kurbo::Point| Anchor { at: Xy::new(at.x, at.y), ..Anchor::default() };
            let anchors = chains[0].iter().take(limits::ANCHORS).map(anchor).collect();
            let name = emitter.name.replace("particles", "chain");
            emitter.shape = Shape::Rail(name.clone());
            effect.preset.rails.insert(name, Rail { anchors, closed: false });
            if chains[0].len() > limits::ANCHORS {
                effect.notes.add(message!(
                    "{}: only the first {} are used",
                    "polygonalChain",
                    limits::ANCHORS
                ));
            }
        }
    }
}

fn torus(radii: Range, turns: bool, flight: &mut Polar, emitter: &mut Emitter) {
    if radii != Range::ZERO {
        emitter.shape = Shape::Circle(disc::with_even_distances(radii));
        emitter.placement.outward = turns;
    } else if turns {
        flight.direction = all_round();
    }
}

/// `heading` is the one that all particles share, and `speed` the mean of those that move.
fn rotation(config: &Config, heading: Option<f64>, speed: Option<f64>, effect: &mut Draft) {
    let Emitter { rotation, placement, .. } = effect.emitter();
    let is_straight = match config.movement {
        Movement::Acceleration { turns: true, .. } => return rotation.face_motion = true,
        Movement::Acceleration { acceleration, .. } => acceleration == Xy::ZERO,
        Movement::Speed { ref path, .. } => path.is_none(),
    };
    rotation.spin = config.spin;
    let mut is_apart = false;
    match (config.fixed_rotation.or(heading), speed) {
        (Some(angle), _) => rotation.start = Range::fixed(angle),
        (None, Some(speed)) if is_straight => {
            rotation.face_motion = true;
            rotation.start = Range::fixed(if speed < 0.0 { 180.0 } else { 0.0 });
        }
        (None, _) => {
            let by_place = placement.outward
                || matches!(config.spawn, Spawn::Burst { .. } | Spawn::Torus { turns: true, .. });
            rotation.start = if by_place { Range(0.0, 360.0) } else { config.heading };
            is_apart = by_place || speed.is_some();
        }
    }
    let life = config.lifetime.at(0.5);
    let gained = config.spin_acceleration * life * life / 2.0;
    if gained != 0.0 && rotation.start.is_fixed() {
        let first = rotation.start.0;
        let whole = rotation.start.0.abs() + gained.abs();
        rotation.start = Range::fixed(tidy(whole));
        rotation.over_life = fit::curve(|at| (first + gained * at * at) / whole, 0.003);
    } else if gained != 0.0 {
        let more = tidy(gained / life);
        rotation.spin = Range(config.spin.0 + more, config.spin.1 + more);
    }
    if gained != 0.0 && !(rotation.start.is_fixed() && config.lifetime.is_fixed()) {
        effect.notes.add(message!("the acceleration of the rotation is an average"));
    }
    if is_apart {
        effect.notes.add(message!("a sprite's angle is random apart from its direction"));
    }
}
