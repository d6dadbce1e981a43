//! Motion on a 60 Hz grid that starts at each particle's birth.
//!
//! A particle is always one step ahead of the clock, and is shown part of the way along that step.
//! So the frame rate decides when a step is worked out, but never what it gives.

use super::{Corner, History};
use crate::ballistics::Motion;
use crate::columns::{Column, join_fields};
use crate::effect::Distance;
use crate::math::{FRAMES_A_SECOND, Ticks, Vec2, distance_to_segment};
use crate::runtime::compiled::CompiledEmitter;
use crate::simd::{LANES, Lanes, Mask, PointRow, Points, Row, TimeRow, Times, wide};
use fearless_simd::Simd;

pub const STEP: f32 = 1.0 / FRAMES_A_SECOND;
/// Slower than this, in px/s, a particle keeps its last heading.
pub const MIN_HEADING_SPEED: f32 = 0.5;
/// A trail cuts a corner that is less than this, in pixels, from its step's straight line.
pub const MIN_CORNER: f32 = 1.0;

#[derive(Debug)]
#[repr(C, align(64))]
pub struct Steps {
    /// When the present step ends.
    pub ends: Times,
    /// The ends of the present step.
    pub from: Points,
    pub to: Points,
    /// The closed form at `to`.
    pub base: Points,
    /// The velocity in the present step, up to any contact.
    pub before: Points,
    pub heading: Points,
    /// The position at `shown_at`, and the one that hit tests look back to.
    pub shown: Points,
    pub swept_from: Points,
    /// The age at which it stuck or first came to rest.
    pub settled: Lanes,
    pub shown_at: Ticks,
    /// Has collided, and so has left its flight.
    pub free: Mask,
    pub stuck: Mask,
    pub resting: Mask,
    /// The present step has a contact.
    pub bent: Mask,
    /// The contact is a hit that has yet to be delivered.
    pub impact: Mask,
    /// How far into a floor's depth the particle lands.
    pub depth: Column<f32>,
    pub history: History,
    /// The length of the path before the present step, for pinned tiles.
    pub travelled: Column<f32>,
    /// For each of `CompiledEmitter::by_distance`, the births before the present step.
    pub by_distance: Box<[Lanes]>,
    /// The velocity that forces have added, or all of it for a free body.
    pub drift: Points,
    /// Where the step bends, the share of it before that, and the velocity after.
    pub contact: Points,
    pub contact_at: Lanes,
    pub after: Points,
    pub normal: Points,
    pub rebound: Points,
    pub hits: [u16; LANES],
    pub course: Option<Box<Course>>,
}

/// The state of homing.
#[derive(Debug)]
pub struct Course {
    /// A unit vector, or zero until homing begins.
    pub direction: Points,
    /// Has arrived, now or earlier.
    pub arrived: Mask,
    /// Arrives in the present step, after this share of it.
    pub arriving: Mask,
    pub arrives_at: Lanes,
    /// Dies at that arrival.
    pub dying: Mask,
}

join_fields!(Course: direction arrived arriving arrives_at dying;);

join_fields!(Steps:
    ends from to base before heading shown swept_from settled free stuck resting bent impact
    depth history travelled by_distance drift contact contact_at after normal rebound hits course;
    shown_at
);

impl Steps {
    pub fn new(emitter: &CompiledEmitter) -> Self {
        Self {
            ends: [Ticks::ZERO; LANES],
            from: Points::ZERO,
            to: Points::ZERO,
            base: Points::ZERO,
            before: Points::ZERO,
            heading: Points::ZERO,
            shown: Points::ZERO,
            swept_from: Points::ZERO,
            settled: [f32::INFINITY; LANES],
            shown_at: Ticks::ZERO,
            free: Mask::NONE,
            stuck: Mask::NONE,
            resting: Mask::NONE,
            bent: Mask::NONE,
            impact: Mask::NONE,
            depth: Column::splat(0.0),
            history: History::new(
                emitter.trail.as_ref().map_or(0, |trail| trail.points()),
                emitter.has_sharp_turns(),
            ),
            travelled: Column::new(0.0, emitter.measures_path()),
            by_distance: vec![[0.0; LANES]; emitter.by_distance.len()].into(),
            drift: Points::ZERO,
            contact: Points::ZERO,
            contact_at: [0.0; LANES],
            after: Points::ZERO,
            normal: Points::ZERO,
            rebound: Points::ZERO,
            hits: [0; LANES],
            course: emitter.flight.homes().then(|| {
                Box::new(Course {
                    direction: Points::ZERO,
                    arrived: Mask::NONE,
                    arriving: Mask::NONE,
                    arrives_at: [0.0; LANES],
                    dying: Mask::NONE,
                })
            }),
        }
    }

    /// Puts the `fresh` lanes at the start of their lives. Those in `traced` have a trail.
    pub fn begin(&mut self, fresh: Mask, traced: Mask, birth: &Times, start: &Points) {
        let Self { from, to, base, shown, swept_from, drift, before, heading, .. } = self;
        wide!(simd => {
            for points in [from, to, base, shown, swept_from] {
                PointRow::load(simd, start).put(fresh, points);
            }
            for points in [drift, before, heading] {
                PointRow::splat(simd, Vec2::ZERO).put(fresh, points);
            }
        });
        let Self { free, stuck, resting, bent, impact, .. } = self;
        for mask in [free, stuck, resting, bent, impact] {
            *mask = *mask & !fresh;
        }
        for i in fresh.iter() {
            self.ends[i] = birth[i];
            self.hits[i] = 0;
            self.settled[i] = f32::INFINITY;
            for by_distance in &mut self.by_distance {
                by_distance[i] = 0.0;
            }
            self.travelled.set(i, 0.0);
        }
        if let Some(course) = &mut self.course {
            course.direction.merge(fresh, &Points::ZERO);
            course.arrived = course.arrived & !fresh;
        }
        self.history.traced = self.history.traced & !fresh | traced & fresh;
        self.remember(fresh);
    }

    pub fn contact_time(&self, lane: usize) -> Ticks {
        let into = Ticks::FRAME.scaled(self.contact_at[lane].into()).min(Ticks::FRAME - Ticks::ONE);
        self.ends[lane] - Ticks::FRAME + into
    }

    pub fn contact(&self, lane: usize) -> Vec2 {
        self.contact.get(lane)
    }

    /// Where only the trail needs steps, leaves out those too old to be in it.
    pub fn skip_ahead(&mut self, until: &Times) {
        let kept = self.history.duration();
        for (ends, until) in
            self.ends.iter_mut().zip(until).filter(|(ends, until)| **until - **ends > kept)
        {
            *ends = *ends + Ticks::FRAME * (*until - *ends - kept).split(Ticks::FRAME).0;
        }
    }

    /// Adds the ends of the present step to the history.
    #[inline]
    pub fn remember(&mut self, who: Mask) {
        let mut left = who & self.history.traced;
        // In play, the lanes' steps end within two frames.
        while let Some(lane) = left.iter().next() {
            let (frame, into) = self.ends[lane].split(Ticks::FRAME);
            let first = self.ends[lane] - into;
            let in_frame = wide!(simd => {
                let ends = TimeRow::load(simd, &self.ends);
                let from = |time| ends.later_than(TimeRow::splat(simd, time - Ticks::ONE));
                left & from(first) & !from(first + Ticks::FRAME)
            });
            let place = self.history.place(frame);
            for lane in in_frame.iter() {
                self.history.set(lane, place, self.to.get(lane));
            }
            if self.history.keeps_corners() {
                for lane in in_frame.iter() {
                    self.history.set_corner(lane, place, self.corner(lane));
                }
            }
            left = left & !in_frame;
        }
    }

    fn corner(&self, lane: usize) -> Option<Corner> {
        let point = self.contact.get(lane);
        let from = self.from.get(lane);
        let to = self.to.get(lane);
        let shows = self.bent.has(lane) && distance_to_segment(point, from, to) > MIN_CORNER;
        shows.then(|| Corner { point, share: self.contact_at[lane] })
    }

    /// The length of a trail's whole path, up to where the particle is at a time in the present step.
    pub fn travelled_by(&self, lane: usize, time: Ticks, position: Vec2) -> f32 {
        let from = self.from.get(lane);
        let corner = self.corner(lane).filter(|_| time >= self.contact_time(lane));
        let corner = corner.map_or(from, |corner| corner.point);
        self.travelled[lane] + (corner - from).length() + (position - corner).length()
    }

    /// The births that the present step gives.
    pub fn births_in_step(&self, lane: usize, distance: &Distance) -> f32 {
        let births = (self.to.get(lane) - self.from.get(lane)).length() / distance.spacing as f32;
        births.min(distance.max_rate as f32 * STEP)
    }

    /// How much of the present step is over by these times.
    #[inline(always)]
    fn share<S: Simd>(&self, simd: S, times: TimeRow<S>) -> Row<S> {
        let early = (times - TimeRow::load(simd, &self.ends)).recent_age();
        (early * FRAMES_A_SECOND + 1.0).clamp(0.0, 1.0)
    }

    pub fn position(&self, times: &Times) -> Points {
        wide!(simd => self.along(simd, TimeRow::load(simd, times)).store())
    }

    /// Works out `shown`, once every lane has caught up with `now`.
    pub fn show(&mut self, now: Ticks, sweep_began: Ticks) {
        wide!(simd => {
            let was_shown_at = std::mem::replace(&mut self.shown_at, now);
            if was_shown_at != now && was_shown_at <= sweep_began {
                self.swept_from = self.shown;
            }
            self.shown = self.along(simd, TimeRow::splat(simd, now)).store();
        })
    }

    #[inline(always)]
    fn along<S: Simd>(&self, simd: S, times: TimeRow<S>) -> PointRow<S> {
        let from = PointRow::load(simd, &self.from);
        let to = PointRow::load(simd, &self.to);
        let share = self.share(simd, times);
        let straight = from + (to - from) * share;
        if self.bent.is_empty() {
            return straight;
        }
        let contact = PointRow::load(simd, &self.contact);
        let at = Row::load(simd, &self.contact_at);
        let early = from + (contact - from) * (share / at.at_least(1e-6));
        let late = contact + (to - contact) * ((share - at) / (at.all(1.0) - at).at_least(1e-6));
        straight.merged(self.bent, late.merged((at - share).above(0.0), early))
    }

    pub fn motion(&self, times: &Times) -> Motion {
        wide!(simd => {
            let share = self.share(simd, TimeRow::load(simd, times));
            let past = self.bent & !(Row::load(simd, &self.contact_at) - share).above(0.0);
            let velocity = PointRow::load(simd, &self.before).merged(past, PointRow::load(simd, &self.after));
            let heading = PointRow::load(simd, &self.heading).merged(velocity.longer_than(MIN_HEADING_SPEED), velocity);
            Motion { velocity: velocity.store(), heading: heading.store() }
        })
    }
}
