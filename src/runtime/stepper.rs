//! Motion on a 60 Hz grid that starts at each particle's birth.
//!
//! A particle is always one step ahead of the clock, and is shown part of the way along that step.
//! So the frame rate decides when a step is worked out, but never what it gives.

use super::block::{Block, Times};
use super::collide::{Fate, Outcome, Stride};
use super::plan::Plan;
use super::view::View;
use crate::ballistics::Motion;
use crate::effect::Distance;
use crate::math::random::Property;
use crate::math::{
    FRAMES_A_SECOND, LANES, Lanes, Mask, Points, Poses, Ticks, Vec2, clamp, lanes, max, min, trig,
    wide,
};

const STEP: f32 = 1.0 / FRAMES_A_SECOND;
/// Slower than this, in px/s, a particle keeps its last heading.
const CRAWL: f32 = 0.5;
const NO_CONTACT: f32 = 2.0;

#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Steps {
    /// Steps taken, counting the present one.
    pub count: [i64; LANES],
    /// The ends of the present step.
    from: Points,
    to: Points,
    /// The closed form at `to`.
    base: Points,
    /// The velocity that forces have added, or all of it for a free body.
    drift: Points,
    /// Where the step bends, and the share of it before that.
    contact: Points,
    contact_at: Lanes,
    pub normal: Points,
    pub rebound: Points,
    /// The velocity before and after the contact.
    before: Points,
    after: Points,
    heading: Points,
    /// Has collided, and so has left its flight.
    pub free: Mask,
    pub stuck: Mask,
    resting: Mask,
    /// The present step has a hit that has yet to be delivered.
    pub impact: Mask,
    pub hits: [u16; LANES],
    /// The age at which it stuck or first came to rest.
    pub settled: Lanes,
    /// The position when the player's last step began.
    pub swept_from: Points,
    /// A ring of past grid points, for trails.
    history: Box<[Points]>,
    /// For each of `Plan::laid`, the births before the present step.
    pub laid: Box<[Lanes]>,
}

impl Steps {
    pub fn new(plan: &Plan) -> Self {
        Self {
            count: [0; LANES],
            from: Points::ZERO,
            to: Points::ZERO,
            base: Points::ZERO,
            drift: Points::ZERO,
            contact: Points::ZERO,
            contact_at: [NO_CONTACT; LANES],
            normal: Points::ZERO,
            rebound: Points::ZERO,
            before: Points::ZERO,
            after: Points::ZERO,
            heading: Points::ZERO,
            free: Mask::NONE,
            stuck: Mask::NONE,
            resting: Mask::NONE,
            impact: Mask::NONE,
            hits: [0; LANES],
            settled: [f32::INFINITY; LANES],
            swept_from: Points::ZERO,
            history: vec![Points::ZERO; plan.trails.as_ref().map_or(0, |t| t.points())].into(),
            laid: vec![[0.0; LANES]; plan.laid.len()].into(),
        }
    }

    /// Puts the `fresh` lanes at the start of their lives.
    pub fn begin(&mut self, fresh: Mask, start: &Points) {
        wide!({
            let places = [&mut self.from, &mut self.to, &mut self.base, &mut self.swept_from];
            for points in places.into_iter().chain(self.history.first_mut()) {
                points.merge(fresh, start);
            }
            for points in [&mut self.drift, &mut self.before, &mut self.after, &mut self.heading] {
                points.merge(fresh, &Points::ZERO);
            }
            for mask in [&mut self.free, &mut self.stuck, &mut self.resting, &mut self.impact] {
                *mask = *mask & !fresh;
            }
            for i in fresh.iter() {
                (self.count[i], self.hits[i]) = (0, 0);
                (self.contact_at[i], self.settled[i]) = (NO_CONTACT, f32::INFINITY);
                self.laid.iter_mut().for_each(|laid| laid[i] = 0.0);
            }
        })
    }

    /// When the present step ends.
    #[inline(always)]
    pub fn end(&self, block: &Block, lane: usize) -> Ticks {
        block.birth[lane] + Ticks::FRAME * self.count[lane]
    }

    pub fn contact_time(&self, block: &Block, lane: usize) -> Ticks {
        let into = Ticks::FRAME.scaled(self.contact_at[lane].into()).min(Ticks::FRAME - Ticks::ONE);
        self.end(block, lane) - Ticks::FRAME + into
    }

    pub fn contact(&self, lane: usize) -> Vec2 {
        self.contact.get(lane)
    }

    /// The lanes whose present step is over by `now`, and that live to take another.
    pub fn due(&self, block: &Block, now: Ticks) -> Mask {
        wide!({
            let is_due =
                |i: usize| (self.end(block, i) <= now) & (self.end(block, i) < block.death[i]);
            block.used() & Mask::from_fn(is_due)
        })
    }

    /// Where only the trail needs steps, leaves out those too old to be in it.
    pub fn skip_ahead(&mut self, birth: &Times, until: &Times) {
        let kept = self.history.len() as i64;
        self.count =
            lanes(|i| self.count[i].max((until[i] - birth[i]).split(Ticks::FRAME).0 - kept));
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

    #[inline(always)]
    fn share(&self, block: &Block, times: &Times) -> Lanes {
        let left = |i: usize| (self.end(block, i) - times[i]).age() * FRAMES_A_SECOND;
        lanes(|i| clamp(1.0 - left(i), 0.0, 1.0))
    }

    pub fn position(&self, block: &Block, times: &Times) -> Points {
        wide!({
            let share = self.share(block, times);
            Points::from_fn(
                #[inline(always)]
                |i| {
                    let (from, contact, to) =
                        (self.from.get(i), self.contact.get(i), self.to.get(i));
                    let (share, at) = (share[i], self.contact_at[i]);
                    let (start, end, into, span) = if at == NO_CONTACT {
                        (from, to, share, 1.0)
                    } else if share < at {
                        (from, contact, share, at)
                    } else {
                        (contact, to, share - at, max(1.0 - at, 1e-6))
                    };
                    start.lerp(end, into / span)
                },
            )
        })
    }

    pub fn motion(&self, block: &Block, times: &Times) -> Motion {
        wide!({
            let share = self.share(block, times);
            let mut velocity = self.after;
            velocity.merge(Mask::from_fn(|i| share[i] < self.contact_at[i]), &self.before);
            let mut heading = self.heading;
            heading.merge(Mask::from_fn(|i| velocity.get(i).length() > CRAWL), &velocity);
            Motion { velocity, heading }
        })
    }

    /// Moves the `due` lanes on by a step. `view.block` has had its steps taken out.
    /// Returns the lanes that die in the step, and those that have just left their flight.
    pub fn take(&mut self, view: &View<'_>, due: Mask) -> (Mask, Mask) {
        wide!({
            let (plan, block) = (view.plan, view.block);
            let begins: Times = lanes(|i| self.end(block, i));
            let ends = lanes(|i| begins[i] + Ticks::FRAME);
            let frames = view.frames(&begins);
            let base = if (due & !self.free).is_empty() {
                self.base
            } else {
                view.closed_form(&ends, &frames)
            };
            for (index, (_, distance)) in plan.laid.iter().enumerate() {
                for i in due.iter() {
                    self.laid[index][i] += self.laying(i, distance);
                }
            }
            let last = self.to;
            self.from.merge(due, &last);
            let is_due = due.lanes();
            self.count = lanes(|i| self.count[i] + i64::from(is_due[i] != 0));
            let (mut dying, was_free) = (Mask::NONE, self.free);
            if plan.has_physics() {
                let acceleration = self.integrate(view, &frames, &begins, &base, due);
                dying = self.collide(view, &frames, &acceleration, due & !self.stuck);
                let moving = due & Mask::from_fn(|i| self.after.get(i).length() > CRAWL);
                self.heading.merge(moving, &self.after);
            } else {
                self.to.merge(due, &base);
            }
            self.base.merge(due, &base);
            let ring = self.history.len();
            for i in due.iter().filter(|_| ring > 0) {
                self.history[self.count[i] as usize % ring].set(i, self.to.get(i));
            }
            (dying, self.free & !was_free)
        })
    }

    /// Leapfrog: a velocity belongs to the middle of its step, and is kicked at the step's start.
    /// Returns the whole acceleration.
    #[inline(always)]
    fn integrate(
        &mut self,
        view: &View<'_>,
        frames: &Poses,
        begins: &Times,
        base: &Points,
        due: Mask,
    ) -> Points {
        let (plan, launch) = (view.plan, &view.block.launch);
        let (age, (starts, ends)) = (view.ages(begins), plan.flight.moving_ages(launch));
        let (free, is_due) = (self.free.lanes(), due.lanes());
        // Forces act only while the flight moves, but on a free body they always do.
        let moving_from = |i: usize, from: f32| {
            let overlap = min(from + STEP, ends[i]) - max(from, starts[i]);
            let whole = (free[i] != 0) | (overlap > 0.999 * STEP);
            if whole { STEP } else { max(overlap, 0.0) }
        };
        let kick = lanes(|i| moving_from(i, age[i] - STEP / 2.0));
        let time = lanes(|i| moving_from(i, age[i]));
        let pushed = plan.pushes.as_ref().map_or(Points::ZERO, |pushes| {
            pushes.acceleration(launch, &self.from, &view.targets(frames))
        });
        let (gravity, drag) = (plan.flight.gravity(), plan.flight.drag(launch));
        let flown = Points::from_fn(|i| {
            let flies = (free[i] == 0) & (time[i] > 1e-5);
            if flies { (base.get(i) - self.base.get(i)) * (1.0 / time[i]) } else { Vec2::ZERO }
        });
        let mut velocity = Points::from_fn(
            #[inline(always)]
            |i| {
                let pull = pushed.get(i) + if free[i] != 0 { gravity } else { Vec2::ZERO };
                let half_decay = trig::exp(-0.5 * drag[i] * kick[i]);
                flown.get(i) + (self.drift.get(i) * half_decay + pull * kick[i]) * half_decay
            },
        );
        if let Some(pushes) = &plan.pushes {
            velocity = pushes.restrain(launch, &velocity, &kick);
        }
        self.drift.merge(due, &Points::from_fn(|i| velocity.get(i) - flown.get(i)));
        let guided = plan.flight.is_guided();
        if let Some(swirl) = plan.swirl.as_ref().filter(|_| !guided) {
            let flow = swirl.flow(view.scene, &self.from, begins);
            velocity.merge(!self.resting, &Points::from_fn(|i| velocity.get(i) + flow.get(i)));
        }
        let mut to = Points::from_fn(|i| self.from.get(i) + velocity.get(i) * time[i]);
        if guided || (plan.pushes.is_none() && plan.swirl.is_none()) {
            to.merge(!self.free, base);
        }
        to.merge(self.stuck, &self.from);
        let mean = Points::from_fn(|i| (to.get(i) - self.from.get(i)) * FRAMES_A_SECOND);
        // The sum is truer than the difference of two positions, wherever it applies.
        velocity.merge(self.stuck | !self.free, &mean);
        self.to.merge(due, &to);
        self.before.merge(due, &velocity);
        self.after.merge(due, &velocity);
        self.contact_at = lanes(|i| if is_due[i] != 0 { NO_CONTACT } else { self.contact_at[i] });
        Points::from_fn(|i| pushed.get(i) + gravity)
    }

    #[inline(always)]
    fn collide(
        &mut self,
        view: &View<'_>,
        frames: &Poses,
        acceleration: &Points,
        lanes: Mask,
    ) -> Mask {
        let mut dying = Mask::NONE;
        let Some(collisions) = &view.plan.collisions else { return dying };
        let bounce = collisions.bounce.draw(Property::BOUNCE, &view.block.launch.key);
        self.resting = self.resting & !lanes;
        let to = Points::from_fn(|i| self.from.get(i) + self.before.get(i) * STEP);
        let near = collisions.near(
            [&self.from, &to],
            &view.block.depth.all(),
            frames,
            &view.scene.obstacles,
        );
        for i in (lanes & near).iter() {
            let stride = Stride {
                from: self.from.get(i),
                velocity: self.before.get(i),
                acceleration: acceleration.get(i),
                bounce: bounce[i],
                depth: view.block.depth[i],
                free: self.free.has(i),
                frame: frames.get(i),
                obstacles: &view.scene.obstacles,
            };
            if let Some(outcome) = collisions.resolve(&stride) {
                dying.set(i, outcome.fate == Fate::Dies);
                self.impact.set(i, outcome.impact && self.hits[i] < collisions.max_events);
                self.record(i, &outcome);
            }
        }
        dying
    }

    fn record(&mut self, i: usize, outcome: &Outcome) {
        let leaving =
            (outcome.to - outcome.contact) * (FRAMES_A_SECOND / max(1.0 - outcome.at, 1e-3));
        let resting = outcome.fate == Fate::Slides;
        self.free.set(i, true);
        self.stuck.set(i, outcome.fate == Fate::Sticks);
        self.resting.set(i, resting);
        self.hits[i] += u16::from(self.impact.has(i));
        self.contact_at[i] = outcome.at;
        self.contact.set(i, outcome.contact);
        self.normal.set(i, outcome.normal);
        self.rebound.set(i, outcome.rebound);
        self.to.set(i, outcome.to);
        self.drift.set(i, outcome.velocity);
        self.after.set(i, if resting { outcome.velocity } else { leaving });
        if outcome.impact {
            self.heading.set(i, self.before.get(i));
        }
        if self.after.get(i).length() <= CRAWL {
            self.settled[i] =
                min(self.settled[i], (self.count[i] as f32 - 1.0 + outcome.at) * STEP);
        }
    }
}
