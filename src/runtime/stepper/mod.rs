//! Motion on a 60 Hz grid that starts at each particle's birth.
//!
//! A particle is always one step ahead of the clock, and is shown part of the way along that step.
//! So the frame rate decides when a step is worked out, but never what it gives.

mod step;

use super::block::{Block, Times};
use super::plan::Plan;
use crate::ballistics::Motion;
use crate::effect::Distance;
use crate::math::{
    Column, FRAMES_A_SECOND, LANES, Lanes, Mask, Moments, Points, Row, Rows, Ticks, Vec2,
    join_fields, wide,
};
use fearless_simd::Simd;

const STEP: f32 = 1.0 / FRAMES_A_SECOND;
/// Slower than this, in px/s, a particle keeps its last heading.
const CRAWL: f32 = 0.5;

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Steps {
    /// When the present step ends.
    pub ends: Times,
    /// The ends of the present step.
    from: Points,
    to: Points,
    /// The closed form at `to`.
    base: Points,
    /// The velocity in the present step, up to any contact.
    before: Points,
    heading: Points,
    /// The position at `shown_at`, and the one before it.
    pub shown: Points,
    pub swept_from: Points,
    /// The age at which it stuck or first came to rest.
    pub settled: Lanes,
    shown_at: Ticks,
    /// Has collided, and so has left its flight.
    pub free: Mask,
    pub stuck: Mask,
    resting: Mask,
    /// The present step has a contact.
    bent: Mask,
    /// The contact is a hit that has yet to be delivered.
    pub impact: Mask,
    /// How far into a floor's depth the particle lands.
    pub depth: Column<f32>,
    /// A ring of past grid points, for trails.
    history: Box<[Points]>,
    /// For each of `Plan::laid`, the births before the present step.
    pub laid: Box<[Lanes]>,
    /// The velocity that forces have added, or all of it for a free body.
    drift: Points,
    /// Where the step bends, the share of it before that, and the velocity after.
    contact: Points,
    contact_at: Lanes,
    after: Points,
    pub normal: Points,
    pub rebound: Points,
    pub hits: [u16; LANES],
}

join_fields!(Steps:
    ends from to base before heading shown swept_from settled free stuck resting bent impact
    depth history laid drift contact contact_at after normal rebound hits;
    shown_at
);

impl Steps {
    pub fn new(plan: &Plan) -> Self {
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
            history: vec![Points::ZERO; plan.trails.as_ref().map_or(0, |t| t.points())].into(),
            laid: vec![[0.0; LANES]; plan.laid.len()].into(),
            drift: Points::ZERO,
            contact: Points::ZERO,
            contact_at: [0.0; LANES],
            after: Points::ZERO,
            normal: Points::ZERO,
            rebound: Points::ZERO,
            hits: [0; LANES],
        }
    }

    /// Puts the `fresh` lanes at the start of their lives.
    pub fn begin(&mut self, fresh: Mask, birth: &Times, start: &Points) {
        let Self { from, to, base, shown, swept_from, history, drift, before, heading, .. } = self;
        wide!(simd => {
            for points in [from, to, base, shown, swept_from].into_iter().chain(history.first_mut()) {
                Rows::load(simd, start).put(fresh, points);
            }
            for points in [drift, before, heading] {
                Rows::splat(simd, Vec2::ZERO).put(fresh, points);
            }
        });
        let Self { free, stuck, resting, bent, impact, .. } = self;
        [free, stuck, resting, bent, impact].into_iter().for_each(|mask| *mask = *mask & !fresh);
        for i in fresh.iter() {
            (self.ends[i], self.hits[i], self.settled[i]) = (birth[i], 0, f32::INFINITY);
            self.laid.iter_mut().for_each(|laid| laid[i] = 0.0);
        }
    }

    pub fn contact_time(&self, lane: usize) -> Ticks {
        let into = Ticks::FRAME.scaled(self.contact_at[lane].into()).min(Ticks::FRAME - Ticks::ONE);
        self.ends[lane] - Ticks::FRAME + into
    }

    pub fn contact(&self, lane: usize) -> Vec2 {
        self.contact.get(lane)
    }

    /// The lanes whose present step is over by `now`, and that live to take another.
    pub fn due(&self, block: &Block, now: Ticks) -> Mask {
        wide!(simd => {
            let ends = Moments::load(simd, &self.ends);
            let over = block.used() & !ends.later_than(Moments::splat(simd, now));
            if over.is_empty() || now < block.first_death {
                over
            } else {
                over & Moments::load(simd, &block.death).later_than(ends)
            }
        })
    }

    /// Where only the trail needs steps, leaves out those too old to be in it.
    pub fn skip_ahead(&mut self, until: &Times) {
        let kept = Ticks::FRAME * self.history.len() as i64;
        for (ends, until) in
            self.ends.iter_mut().zip(until).filter(|(ends, until)| **until - **ends > kept)
        {
            *ends = *ends + Ticks::FRAME * (*until - *ends - kept).split(Ticks::FRAME).0;
        }
    }

    /// The position after `count` steps, which must be recent.
    pub fn past(&self, lane: usize, count: i64) -> Vec2 {
        self.history[count as usize % self.history.len()].get(lane)
    }

    /// The births that the present step lays.
    pub fn laying(&self, lane: usize, distance: &Distance) -> f32 {
        let births = (self.to.get(lane) - self.from.get(lane)).length() / distance.spacing as f32;
        births.min(distance.max_rate as f32 * STEP)
    }

    /// How much of the present step is over by these times.
    #[inline(always)]
    fn share<S: Simd>(&self, simd: S, times: Moments<S>) -> Row<S> {
        let early = (times - Moments::load(simd, &self.ends)).recent_age();
        (early * FRAMES_A_SECOND + 1.0).clamp(0.0, 1.0)
    }

    pub fn position(&self, times: &Times) -> Points {
        wide!(simd => self.along(simd, Moments::load(simd, times)).store())
    }

    /// Works out `shown`, once every lane has caught up with `now`.
    pub fn show(&mut self, now: Ticks) {
        wide!(simd => {
            if std::mem::replace(&mut self.shown_at, now) != now {
                self.swept_from = self.shown;
            }
            self.shown = self.along(simd, Moments::splat(simd, now)).store();
        })
    }

    #[inline(always)]
    fn along<S: Simd>(&self, simd: S, times: Moments<S>) -> Rows<S> {
        let (from, to) = (Rows::load(simd, &self.from), Rows::load(simd, &self.to));
        let share = self.share(simd, times);
        let straight = from + (to - from) * share;
        if self.bent.is_empty() {
            return straight;
        }
        let (contact, at) = (Rows::load(simd, &self.contact), Row::load(simd, &self.contact_at));
        let early = from + (contact - from) * (share / at.at_least(1e-6));
        let late = contact + (to - contact) * ((share - at) / (at.all(1.0) - at).at_least(1e-6));
        straight.merged(self.bent, late.merged((at - share).above(0.0), early))
    }

    pub fn motion(&self, times: &Times) -> Motion {
        wide!(simd => {
            let share = self.share(simd, Moments::load(simd, times));
            let past = self.bent & !(Row::load(simd, &self.contact_at) - share).above(0.0);
            let velocity = Rows::load(simd, &self.before).merged(past, Rows::load(simd, &self.after));
            let heading = Rows::load(simd, &self.heading).merged(velocity.longer_than(CRAWL), velocity);
            Motion { velocity: velocity.store(), heading: heading.store() }
        })
    }
}
