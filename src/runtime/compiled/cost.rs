//! Upper bounds on what an effect needs, worked out before it plays.

use super::{CompiledBeam, CompiledEmitter, DrawnAs};
use crate::effect::{Moment, Starts};
use crate::math::{FRAMES_A_SECOND, Ticks};
use crate::message::message;
use crate::schema::{At, Problem, limits};

/// What a slice of a long step may cost, unless a seek costs about as much.
const SLICE_BIRTHS: f64 = 1e5;
const SLICE_STEPS: f64 = 8e6;

/// Bytes for each particle: in its block, in its steps, and while it is put in order for drawing.
const STORED_BYTES: f64 = 80.0;
const STEP_BYTES: f64 = 130.0;
const SORTED_BYTES: f64 = 100.0;
const PLAN_BYTES: f64 = 48.0;
/// Bytes for each point of a trail's past.
const POINT_BYTES: f64 = 8.0;
const CORNERED_POINT_BYTES: f64 = 24.0;
/// Bytes of the draw list. A point of a strip and a letter are each a quad.
const INSTANCE_BYTES: f64 = 28.0;
const QUAD_BYTES: f64 = 120.0;
const PIECE_BYTES: f64 = 300.0;
/// What a collider, an attractor, a phase or a live drive adds to the work of a step.
const PART_WORK: f64 = 0.2;

#[derive(Debug)]
pub struct Cost {
    /// Particle steps in the slowest seek.
    pub seek_steps: f64,
    /// The most particles that one trigger has at once.
    pub trigger_particles: f64,
    /// How much of a long step is played at once, with every birth in it.
    pub slice: Ticks,
}

/// A signal, and what sending it can cost.
#[derive(Debug)]
pub struct CompiledSignal {
    pub name: String,
    /// The most particles that it has at once.
    pub particles: f64,
}

impl CompiledSignal {
    pub fn new(name: &str, emitters: &[CompiledEmitter]) -> Self {
        let is_started = |emitter: &&CompiledEmitter| {
            let mut family = std::iter::successors(Some(*emitter), |child| {
                Some(&emitters[child.parent.as_ref()?.index])
            });
            family.any(|emitter| matches!(&emitter.starts, Starts::On(own) if own == name))
        };
        let held = |emitter| births(emitters, emitter, emitter.reach, true);
        Self {
            name: name.to_owned(),
            particles: emitters.iter().filter(is_started).map(held).sum(),
        }
    }
}

impl CompiledEmitter {
    fn trail_points(&self) -> f64 {
        self.trail.as_ref().map_or(0.0, |trail| trail.points() as f64)
    }

    /// The memory that one particle takes, with what is drawn for it, at most.
    fn bytes(&self) -> f64 {
        let look = &self.look;
        let sprite = &self.look.sprite;
        let mut stored = STORED_BYTES + PLAN_BYTES * self.flight.plan_count() as f64;
        if self.keeps_steps() {
            let point = if self.has_sharp_turns() { CORNERED_POINT_BYTES } else { POINT_BYTES };
            stored += STEP_BYTES + point * self.trail_points();
        }
        if !look.is_one_instance && !sprite.hidden || self.ribbon.is_some() {
            stored += SORTED_BYTES;
        }
        let layers = look.layers.len() as f64;
        let figure = match &look.drawn_as {
            _ if sprite.hidden => 0.0,
            DrawnAs::Sprite if sprite.squash == 0.0 => layers * INSTANCE_BYTES,
            DrawnAs::Sprite => layers * QUAD_BYTES,
            DrawnAs::Piece(_) => layers * PIECE_BYTES,
            DrawnAs::Label(text) => (text.max_letters() * text.layers()) as f64 * QUAD_BYTES,
        };
        let strips = [
            self.trail.as_ref().map(|trail| trail.strip.cost(trail.points())),
            self.beam.as_ref().map(|beam| beam.strip.cost(CompiledBeam::MAX_PIECES.into())),
            self.ribbon.as_ref().map(|ribbon| ribbon.strip.cost(2) / 2.0),
        ];
        let copies = if sprite.cover > 0.0 && sprite.blend.is_light() { 2.0 } else { 1.0 };
        stored + copies * (figure + QUAD_BYTES * strips.into_iter().flatten().sum::<f64>())
    }

    /// What one step of one particle costs. That of a plain one with a force or two is 1.
    pub fn step_work(&self) -> f64 {
        let colliders = self.collision.as_ref().map_or(0, |it| it.solids.len() + it.regions.len());
        let attractors = self.forces.as_ref().map_or(0, |forces| forces.targets.len());
        let parts = colliders + attractors + self.flight.phase_count() + self.drives.live.len();
        (self.flight.formula_work() + parts as f64 * PART_WORK).max(1.0)
    }

    /// The work of one particle in a seek, at most.
    pub fn steps_in_seek(&self) -> f64 {
        let life = self.longest_life().seconds().min(limits::STEPPED_SECONDS);
        let replays = self.replays_steps() || self.flight.scans_at_birth();
        let steps = if replays { life * f64::from(FRAMES_A_SECOND) } else { self.trail_points() };
        (1.0 + steps) * self.step_work()
    }
}

impl Cost {
    pub fn within_limits(emitters: &[CompiledEmitter]) -> Result<Self, Problem> {
        let held = |emitter: &CompiledEmitter| births(emitters, emitter, emitter.reach, true);
        let steps = CompiledEmitter::steps_in_seek;
        let rate = |emitter: &CompiledEmitter| births(emitters, emitter, Ticks::SECOND, true);
        total(emitters, "live particles", limits::LIVE_PARTICLES, held)?;
        total(emitters, "births in a second", limits::BIRTHS_A_SECOND, rate)?;
        total(emitters, "markers in a second", limits::EVENTS as f64, |it| {
            if it.has_marks { most_live(emitters, it) * it.most_marks(Ticks::SECOND) } else { 0.0 }
        })?;
        total(emitters, "letters in its labels", limits::LETTERS, |emitter| {
            match &emitter.look.drawn_as {
                DrawnAs::Label(text) => held(emitter) * (text.max_letters() * text.layers()) as f64,
                _ => 0.0,
            }
        })?;
        total(emitters, "MB of memory", limits::MEGABYTES, |it| held(it) * it.bytes() / 1e6)?;
        let is_cheap = |time: &Ticks| {
            [(SLICE_BIRTHS, &(|_| 1.0) as &dyn Fn(_) -> f64), (SLICE_STEPS, &steps)].iter().all(
                |(budget, each)| {
                    let in_slice =
                        emitters.iter().map(|e| births(emitters, e, *time, true) * each(e));
                    in_slice.sum::<f64>()
                        <= budget.max(2.0 * emitters.iter().map(|e| held(e) * each(e)).sum::<f64>())
                },
            )
        };
        let slices = (0..14).map(|power| Ticks::SECOND * 4_i64.pow(power));
        Ok(Self {
            seek_steps: total(emitters, "steps in a seek", limits::SEEK_STEPS, |p| {
                held(p) * steps(p)
            })?,
            trigger_particles: emitters
                .iter()
                .map(|emitter| births(emitters, emitter, emitter.reach, false))
                .sum(),
            slice: slices.take_while(is_cheap).last().unwrap_or(Ticks::SECOND),
        })
    }
}

/// Sums a cost over the emitters, and blames the most expensive when it is too much.
fn total(
    emitters: &[CompiledEmitter],
    what: &str,
    limit: f64,
    of: impl Fn(&CompiledEmitter) -> f64,
) -> Result<f64, Problem> {
    let costs: Vec<f64> = emitters.iter().map(of).collect();
    let sum: f64 = costs.iter().sum();
    if sum <= limit {
        return Ok(sum);
    }
    let largest = (0..costs.len()).max_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
    let amount = if sum < 1e12 { format!("{sum:.0}") } else { "countless".to_owned() };
    let message =
        message!("the effect could need {} {}, past the limit of {}", amount, what, limit);
    Err(Problem::new(message)).at("emission").at(largest).at("emitters")
}

pub fn most_live(emitters: &[CompiledEmitter], emitter: &CompiledEmitter) -> f64 {
    births(emitters, emitter, emitter.longest_life(), true)
}

/// The most births in any stretch of time of this length: in normal play, or from one trigger.
fn births(
    emitters: &[CompiledEmitter],
    emitter: &CompiledEmitter,
    time: Ticks,
    playing: bool,
) -> f64 {
    let Some(link) = &emitter.parent else {
        let population = emitter.population.as_ref().map_or(0.0, |it| it.most_births(time));
        return (population + emitter.emission.most_births(time, playing))
            * emitter.sides().count() as f64;
    };
    let parent = &emitters[link.index];
    let dies_early = parent.collision.is_some()
        || parent.fade_on_stop.is_some()
        || parent.flight.dies_on_arrival()
        || parent.flight.homings().any(|(_, homing)| homing.dies);
    let life = parent.longest_life();
    // The parents that can feed one stretch were born over a longer one.
    let longer_by = match link.link.on {
        Moment::Birth => emitter.emission.end(),
        Moment::Flight => life,
        Moment::Death if !dies_early => {
            emitter.emission.end() + life - Ticks::from_seconds(parent.lifetime.low())
        }
        _ => emitter.emission.end() + life,
    };
    let events = match (&link.link.on, &parent.collision) {
        (Moment::Marker(_), _) => parent.most_marks(time + emitter.emission.end()),
        (Moment::Collision, Some(collision)) => f64::from(collision.max_events),
        _ => 1.0,
    };
    let parents = births(emitters, parent, (time + longer_by).min(Ticks::FOREVER), playing);
    parents * events * emitter.emission.most_births(time, false)
}
