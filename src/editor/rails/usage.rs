//! How an emitter uses a rail: where it lies on the stage, and how far particles get along it.

use super::{reshape, sprites};
use crate::ballistics::{Anchor, AtEnd, Ballistic, Direction, Rail, RailMotion, Travel, profile};
use crate::editor::edits::{modes, modules, names};
use crate::effect::{Emitter, Preset, Shape, Track, refers_to};
use crate::math::{Polyline, Vec2};
use crate::schema::{Reference, limits};
use crate::values::{Range, Xy};
use kurbo::{Affine, Point};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RailUse {
    #[default]
    Particles,
    Shape,
    Emitter,
    Beam,
    Sprite,
}

pub const RAIL_USES: [(RailUse, &str); 5] = [
    (RailUse::Particles, "Particles' track"),
    (RailUse::Shape, "Emission shape"),
    (RailUse::Emitter, "Emitter's track"),
    (RailUse::Beam, "Beam's shape"),
    (RailUse::Sprite, "Sprite's shape"),
];

/// Adds a rail that was drawn in the effect's space, gives it to an emitter, and names it.
pub fn adopt(preset: &mut Preset, emitter: usize, purpose: RailUse, mut rail: Rail) -> String {
    let origin = preset.emitters.get(emitter).map(|emitter| emitter.position.offset());
    let back = Affine::translate(-origin.unwrap_or_default());
    for anchor in &mut rail.anchors {
        reshape::map(anchor, back);
    }
    let name = names::insert(&mut preset.rails, "rail", rail);
    let earlier = preset.emitters.get(emitter).map(names::rails_of).unwrap_or_default();
    assign(preset, emitter, purpose, &name);
    for replaced in earlier {
        if !refers_to(preset, &[Reference::Rail], &replaced) {
            preset.rails.remove(&replaced);
        }
    }
    name
}

/// Sets the speed that covers the rail in the time there is, so that it works at once.
pub fn assign(preset: &mut Preset, emitter: usize, purpose: RailUse, name: &str) {
    let (Some(emitter), Some(rail)) =
        (preset.emitters.get_mut(emitter), preset.rails.get_mut(name))
    else {
        return;
    };
    let size = emitter.size.start.high();
    let lines_up = purpose == RailUse::Particles && is_bunched_squad(emitter);
    let (time, ballistic, open_end) = match purpose {
        RailUse::Beam => {
            if emitter.beam.is_none() {
                modules::BEAM.add_to(emitter);
                let end = emitter.position.offset()
                    + rail.anchors.last().map(|last| last.at.offset()).unwrap_or_default();
                let target = names::insert(&mut preset.targets, "target", super::xy(end));
                if let Some(beam) = &mut emitter.beam {
                    beam.to.clone_from(&target);
                }
            }
            if let Some(beam) = &mut emitter.beam {
                beam.rail = Some(name.to_owned());
            }
            return;
        }
        RailUse::Sprite => return sprites::give(emitter, name, rail),
        RailUse::Shape => {
            emitter.placement.rotation = 0.0;
            emitter.placement.scale = (1.0, 1.0).into();
            return emitter.shape = Shape::Rail(name.to_owned());
        }
        RailUse::Particles => {
            emitter.lifetime = emitter.life_for_flight().unwrap_or(emitter.lifetime);
            let end = if emitter.lifetime.is_fixed() { AtEnd::Stop } else { AtEnd::Die };
            (motion_time(emitter, 0.5), &mut emitter.ballistic, end)
        }
        RailUse::Emitter => {
            let track = emitter.track.get_or_insert_with(Track::default);
            let span = emitter.duration.unwrap_or(preset.duration - emitter.start);
            (track.period.unwrap_or(span), &mut track.ballistic, AtEnd::Stop)
        }
    };
    let (time, mode) = match ballistic {
        Ballistic::Phases(all) if !all.phases.is_empty() => {
            let last = all.phases.len() - 1;
            (all.phases[last].duration, &mut all.phases[last].ballistic)
        }
        single => (time, single),
    };
    let RailMotion { pin, easing, gap, .. } = match mode {
        Ballistic::Rail(old) => old.clone(),
        _ => RailMotion::default(),
    };
    let at_end = if rail.closed { AtEnd::Loop } else { open_end };
    let travel = Travel { speed: RailPace::of(rail).covering_speed(time), ..Travel::default() };
    *mode = Ballistic::Rail(RailMotion {
        rail: name.into(),
        travel,
        at_end,
        pin,
        easing,
        gap,
        ..RailMotion::default()
    });
    let is_closed = rail.closed;
    if lines_up && let Ballistic::Rail(motion) = &mut emitter.ballistic {
        motion.gap = (1.5 * size).round();
        emitter.timing.stagger = 0.3;
        if !is_closed {
            // They leave at the rail's end, so there is no harm in time to spare for the last of them.
            motion.at_end = AtEnd::Die;
            emitter.lifetime = Range::fixed((3.0 * time).min(limits::SECONDS));
            // The next loop's squad must not run into this one.
            preset.duration = preset.duration.max(emitter.lifetime.high());
        }
    }
}

/// Whether its particles or its own track move along the rail.
pub fn is_ridden_by(emitter: &Emitter, name: &str) -> bool {
    refers_to(&emitter.ballistic, &[Reference::Rail], name)
        || refers_to(&emitter.track, &[Reference::Rail], name)
}

/// Whether it has bursts of bullets or ships, which would all ride a rail on one pixel.
fn is_bunched_squad(emitter: &Emitter) -> bool {
    let is_single_mode = !matches!(emitter.ballistic, Ballistic::Phases(_));
    emitter.hitbox.is_some()
        && emitter.timing.stagger == 0.0
        && is_single_mode
        && emitter.emission.squad_size() > 1
}

/// What it takes to ride a rail from end to end.
#[derive(Clone, Copy, Default)]
pub struct RailPace {
    /// The length of a plain rail that takes as long.
    length: f64,
    waits: f64,
}

impl RailPace {
    pub fn of(rail: &Rail) -> Self {
        let along = rail.anchors_along();
        let stretch = |pair: &[(f32, &Anchor)]| {
            let speeds = pair[0].1.speed + pair[1].1.speed;
            2.0 * f64::from(pair[1].0 - pair[0].0) / if speeds > 0.0 { speeds } else { 1.0 }
        };
        Self {
            length: along.windows(2).map(stretch).sum(),
            waits: rail.anchors.iter().map(|it| it.wait).sum(),
        }
    }

    /// The speed that covers it in `time`, rounded up to a hundredth.
    pub fn covering_speed(self, time: f64) -> f64 {
        (self.length / (time - self.waits).max(0.01) * 100.0).ceil() / 100.0
    }

    /// For the last of a queue, in which each waits in turn.
    fn time_at(self, speed: f64, queue: u64) -> f64 {
        self.length / speed + self.waits * queue as f64
    }
}

/// Gives one anchor a new speed and wait, and lengthens the lives that would then end on the way.
pub fn set_pace(preset: &mut Preset, name: &str, anchor: usize, (speed, wait): (f64, f64)) {
    let Some(rail) = preset.rails.get_mut(name) else { return };
    if rail.anchors.get(anchor).is_none_or(|old| (old.speed, old.wait) == (speed, wait)) {
        return;
    }
    let before = RailPace::of(rail);
    rail.anchors[anchor].speed = speed;
    rail.anchors[anchor].wait = wait;
    keep_riders_alive(preset, name, before);
}

/// Lengthens the lives that a change to a rail's pace would end on the way.
fn keep_riders_alive(preset: &mut Preset, name: &str, before: RailPace) {
    let Some(now) = preset.rails.get(name).map(RailPace::of) else { return };
    for emitter in preset.emitters.iter_mut() {
        if let Ballistic::Rail(motion) = &emitter.ballistic
            && motion.rail == name
            && motion.travel.speed > 0.0
            && motion.easing.is_none()
        {
            let queue = if motion.gap > 0.0 { emitter.emission.squad_size() } else { 1 };
            let [old, new] = [before, now].map(|pace| pace.time_at(motion.travel.speed, queue));
            let Range(low, high) = emitter.lifetime;
            if low + 0.01 >= old && (new - old).abs() > 1e-6 {
                let moved = |life: f64| {
                    (((life + new - old) * 1e4).round() / 1e4).clamp(0.01, limits::SECONDS)
                };
                emitter.lifetime = Range(moved(low), moved(high));
            }
        }
    }
}

/// How long a particle moves, at this share of the way from the shortest to the longest.
pub fn motion_time(emitter: &Emitter, share: f64) -> f64 {
    let of = |range: Range| range.low() + (range.high() - range.low()) * share;
    let left = (of(emitter.lifetime) - emitter.timing.delay.low()).max(0.0);
    match emitter.timing.duration.map(of) {
        Some(duration) if !emitter.endless => duration.min(left),
        duration => duration.unwrap_or(left),
    }
}

/// Where the rail ends that the emitter has pinned to this target.
pub fn pinned_end(preset: &Preset, emitter: usize, target: &str) -> Option<Xy> {
    let emitter = preset.emitters.get(emitter)?;
    preset.rails.iter().find_map(|(name, rail)| {
        let placing = placing(emitter, name).filter(|it| it.pin.as_deref() == Some(target))?;
        Some(super::xy((placing.effect_from_rail * rail.anchors.last()?.at.point()).to_vec2()))
    })
}

/// Where a rail through these points leads when it is pinned to `target`, in the effect's space.
pub fn pinned(
    points: impl Iterator<Item = Point>,
    effect_from_rail: Affine,
    target: Point,
) -> Vec<Point> {
    let line = Polyline::new(points.map(|point| point.to_vec2().into()));
    let start = effect_from_rail * Point::ZERO;
    let place = |point: Vec2| Vec2::from(effect_from_rail * point.widen().to_point() - start);
    let mut covered = 0.0;
    let mut last = line.start();
    let pinned = |&point: &Vec2| {
        covered += (point - std::mem::replace(&mut last, point)).length();
        start
            + line
                .pinned(point, covered / line.length().max(1e-6), (target - start).into(), place)
                .widen()
    };
    line.points().iter().map(pinned).collect()
}

/// How a rail lies on the stage for one emitter.
pub struct Placing {
    pub effect_from_rail: Affine,
    /// How far along it the fastest particle gets.
    pub reached: f64,
    /// The target that its end is pinned to.
    pub pin: Option<String>,
}

/// `None` if the emitter does not use the rail.
pub fn placing(emitter: &Emitter, name: &str) -> Option<Placing> {
    let lay = |degrees: f64, squash: f64| {
        let flatten = Affine::scale_non_uniform(1.0, (1.0 - squash).max(0.01));
        Affine::translate(emitter.position.offset())
            * flatten
            * Affine::rotate(degrees.to_radians())
    };
    let find = |ballistic: &Ballistic| {
        modes(&mut ballistic.clone()).into_iter().enumerate().find_map(|(index, mode)| match mode {
            Ballistic::Rail(motion) if motion.rail == name => Some((index, motion.clone())),
            _ => None,
        })
    };
    if let Some((index, motion)) = find(&emitter.ballistic) {
        let time = match &emitter.ballistic {
            Ballistic::Phases(all) => all.phases[index].duration,
            _ if emitter.endless && emitter.timing.duration.is_none() => 3600.0,
            _ => motion_time(emitter, 1.0),
        };
        let table = profile::distances(&motion.travel, &Direction::default(), 0.0, time);
        let distances = table.into_iter().flatten().flatten().map(f64::from);
        let wraps = matches!(motion.at_end, AtEnd::Loop | AtEnd::PingPong);
        let reach = |d: f64| if d < 0.0 && wraps { f64::INFINITY } else { d };
        let reached = distances.map(reach).fold(0.0, f64::max) + motion.travel.offset.high()
            - motion.travel.offset.at(0.5);
        let reached = if motion.easing.is_some() { f64::INFINITY } else { reached };
        let effect_from_rail = lay(motion.rotation, emitter.velocity.squash);
        return Some(Placing { effect_from_rail, reached, pin: motion.pin });
    }
    let whole = |effect_from_rail| Placing { effect_from_rail, reached: f64::INFINITY, pin: None };
    if let Some((track, (_, motion))) =
        emitter.track.as_ref().and_then(|t| Some((t, find(&t.ballistic)?)))
    {
        return Some(Placing { pin: motion.pin, ..whole(lay(motion.rotation, track.squash)) });
    }
    let span =
        if let Shape::Span(span) = &emitter.shape { Some((&span.to, &span.rail)) } else { None };
    let mut routes = emitter.beam.iter().map(|beam| (&beam.to, &beam.rail)).chain(span);
    if let Some((to, _)) = routes.find(|route| route.1.as_deref() == Some(name)) {
        return Some(Placing { pin: Some(to.clone()), ..whole(lay(0.0, 0.0)) });
    }
    let [x, y] = [emitter.placement.scale.x, emitter.placement.scale.y]
        .map(|s| if s == 0.0 { 0.01 } else { s });
    let is_shape = matches!(&emitter.shape, Shape::Rail(rail) if rail == name);
    is_shape.then(|| whole(lay(emitter.placement.rotation, 0.0) * Affine::scale_non_uniform(x, y)))
}

/// As the selected emitter uses it, or else as the first one that does, or else at the selected one.
pub fn best_placing(preset: &Preset, selected: usize, name: &str) -> Placing {
    let selected = preset.emitters.get(selected);
    let used = selected.into_iter().chain(preset.emitters.iter()).find_map(|e| placing(e, name));
    let effect_from_rail =
        Affine::translate(selected.map(|e| e.position.offset()).unwrap_or_default());
    let mut placing =
        used.unwrap_or(Placing { effect_from_rail, reached: f64::INFINITY, pin: None });
    // The reach is worked out for an even pace. The trajectories show any other.
    if preset.rails.get(name).is_some_and(Rail::changes_pace) {
        placing.reached = f64::INFINITY;
    }
    placing
}
