//! Up to 32 particles, in the order of their birth times and then their ids.

use super::Steps;
use crate::ballistics::{Flight, Launch, LaunchFactors};
use crate::columns::{Column, Join, KeptLanes, PointColumn, PoseColumn, TintColumn, join_fields};
use crate::effect::Driven;
use crate::math::{Ticks, Vec2};
use crate::runtime::compiled::{CompiledEmitter, MIRRORED};
use crate::simd::{LANES, Mask, TimeRow, Times, prefetch, wide};
use fearless_simd::Simd;

/// Lanes past `len` hold leftovers, which kernels may read but nothing reports.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Block {
    pub birth: Times,
    /// Brought forward by a kill or a collision.
    pub death: Times,
    pub launch: Launch,
    pub len: usize,
    /// Bounds on `death`.
    pub first_death: Ticks,
    pub last_death: Ticks,
    pub steps: Option<Box<Steps>>,
    /// Factors from the palette and from a parent.
    pub tint: TintColumn,
    pub size: Column<f32>,
    /// The effect's pose at birth. In local space, it is relative to the player's.
    pub pose: PoseColumn,
    /// When the particle's origin started.
    pub run_start: Column<Ticks>,
    /// The age at which the flight is complete.
    pub arrival: Column<f32>,
    /// The ribbon that it belongs to.
    pub ribbon_id: Column<u32>,
    /// It is joined to the particle before it only if they are equal in this.
    pub ribbon_part: Column<u32>,
    /// Its number among the births, for pinned tiles.
    pub ribbon_serial: Column<u32>,
    /// The number of the play that it comes from.
    pub play: Column<u32>,
    /// The first tick of the flight that sub-emitters have yet to follow.
    pub followed: Column<Ticks>,
    /// Lanes whose birth, arrival or death has yet to be delivered.
    pub pending_birth: Mask,
    pub pending_arrival: Mask,
    pub pending_death: Mask,
    pub killed: Mask,
    /// Have ended through a cancel, or by leaving the region.
    pub cancelled: Mask,
    pub strayed: Mask,
    /// Have been looked at since the game set a region, and have been inside it.
    pub watched: Mask,
    pub entered: Mask,
    /// No particle of its cycle leaves after it.
    pub is_last: Mask,
    /// Members of a population.
    pub in_population: Mask,
    /// `None` for most emitters.
    pub extras: Option<Box<Extras>>,
    pub lock: Option<Box<Lock>>,
    pub marks: Option<Box<Marks>>,
    pub attachment: Option<Box<Attachment>>,
    pub id: [u64; LANES],
}

/// The member of a target's list that each particle goes for.
#[derive(Debug)]
pub struct Lock {
    pub id: Column<u64>,
    /// Where it was last, in the world.
    pub place: PointColumn,
    /// Have taken one at some time.
    pub chosen: Mask,
    /// Have none now.
    pub lost: Mask,
}

join_fields!(Lock: id place chosen lost;);

/// How many markers each particle has passed, and when it comes to the next.
#[derive(Debug)]
pub struct Marks {
    pub passed: [u32; LANES],
    pub next: Times,
}

join_fields!(Marks: passed next;);

/// The particle that carries each one, and its velocity in the world.
#[derive(Debug)]
pub struct Attachment {
    pub parent: Column<u64>,
    pub velocity: PointColumn,
}

join_fields!(Attachment: parent velocity;);

/// What drives gave at each birth, and when each particle was stopped.
#[derive(Debug)]
pub struct Extras {
    pub height: Column<f32>,
    pub alpha: Column<f32>,
    pub noise: Column<f32>,
    /// [`Ticks::FOREVER`] until it is.
    pub stopped: Column<Ticks>,
}

join_fields!(Extras: height alpha noise stopped;);

join_fields!(Block:
    birth death id launch steps extras pose tint size run_start arrival ribbon_id ribbon_part
    ribbon_serial play followed
    pending_birth pending_arrival pending_death killed cancelled strayed watched entered is_last
    in_population lock marks attachment;
    len first_death last_death
);

impl Block {
    pub fn new(emitter: &CompiledEmitter) -> Self {
        let CompiledEmitter { drives, flight, .. } = emitter;
        let mut launch = flight.new_launch();
        let factors = || LaunchFactors::new(drives.stored_parameters, drives.stored_numbers).into();
        launch.factors = emitter.has_launch_factors().then(factors);
        launch.burst_number = Column::new(0.0, flight.has_formulas());
        if emitter.inherit != 0.0 {
            launch.inherited = PointColumn::splat(Vec2::ZERO);
        }
        let has_extras =
            emitter.remembers_stop || drives.sets(&[Driven::Height, Driven::Alpha, Driven::Noise]);
        let extras = has_extras.then(|| {
            let [height, alpha, noise] = [1.0; 3].map(Column::splat);
            Box::new(Extras { height, alpha, noise, stopped: Column::splat(Ticks::FOREVER) })
        });
        Self {
            birth: [Ticks::ZERO; LANES],
            death: [Ticks::ZERO; LANES],
            id: [0; LANES],
            launch,
            extras,
            len: 0,
            first_death: Ticks::ZERO,
            last_death: Ticks::ZERO,
            steps: emitter.keeps_steps().then(|| Box::new(Steps::new(emitter))),
            pose: PoseColumn::new(),
            tint: TintColumn::white(),
            size: Column::splat(1.0),
            run_start: Column::splat(Ticks::ZERO),
            arrival: Column::new(f32::INFINITY, flight.can_arrive() || flight.homes()),
            ribbon_id: Column::new(0, emitter.ribbon.is_some()),
            ribbon_part: Column::new(0, emitter.ribbon.is_some()),
            ribbon_serial: Column::new(
                0,
                emitter.ribbon.as_ref().is_some_and(|it| it.strip.pins_tiles),
            ),
            play: Column::splat(0),
            followed: Column::new(Ticks::ZERO, !emitter.children.is_empty()),
            pending_birth: Mask::NONE,
            pending_arrival: Mask::NONE,
            pending_death: Mask::NONE,
            killed: Mask::NONE,
            cancelled: Mask::NONE,
            strayed: Mask::NONE,
            watched: Mask::NONE,
            entered: Mask::NONE,
            is_last: Mask::NONE,
            lock: emitter.chased.map(|_| {
                let id = Column::splat(0);
                let place = PointColumn::splat(Vec2::ZERO);
                Box::new(Lock { id, place, chosen: Mask::NONE, lost: Mask::NONE })
            }),
            marks: emitter
                .has_marks
                .then(|| Marks { passed: [0; LANES], next: [Ticks::FOREVER; LANES] }.into()),
            attachment: emitter.is_attached().then(|| {
                Box::new(Attachment {
                    parent: Column::splat(0),
                    velocity: PointColumn::splat(Vec2::ZERO),
                })
            }),
            in_population: Mask::NONE,
        }
    }

    #[inline(always)]
    pub fn used(&self) -> Mask {
        Mask::first(self.len)
    }

    /// The lanes of the copy that `mirror` adds.
    pub fn mirrored(&self) -> Mask {
        Mask::from_fn(|i| self.id[i] & MIRRORED != 0)
    }

    /// The lanes that have not died by `time`.
    #[inline]
    pub fn alive(&self, time: Ticks) -> Mask {
        if time < self.first_death {
            self.used()
        } else {
            wide!(simd => self.alive_with(simd, time))
        }
    }

    #[inline(always)]
    pub fn alive_with<S: Simd>(&self, simd: S, time: Ticks) -> Mask {
        if time < self.first_death {
            self.used()
        } else {
            self.used() & TimeRow::load(simd, &self.death).later_than(TimeRow::splat(simd, time))
        }
    }

    /// Asks for what drawing reads in the block itself.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(&self.len);
        prefetch(&self.birth);
        self.launch.prefetch();
        prefetch(&self.size);
        prefetch(&self.pose);
    }

    /// Asks for what lies behind the block's pointers, once the block itself has come.
    #[inline(always)]
    pub fn prefetch_columns(&self, now: Ticks) {
        if self.first_death <= now {
            prefetch(&self.death);
        }
        self.launch.from.prefetch();
    }

    /// The lanes whose present step is over by `now`, and that live to take another.
    pub fn due_for_step(&self, now: Ticks) -> Mask {
        let Some(steps) = &self.steps else { return Mask::NONE };
        wide!(simd => {
            let ends = TimeRow::load(simd, &steps.ends);
            let over = self.used() & !ends.later_than(TimeRow::splat(simd, now));
            if over.is_empty() || now < self.first_death {
                over
            } else {
                over & TimeRow::load(simd, &self.death).later_than(ends)
            }
        })
    }

    pub fn arrival_time(&self, lane: usize) -> Ticks {
        (self.birth[lane] + Ticks::from_age(self.arrival[lane])).min(self.death[lane])
    }

    /// Ends a life early. An arrival that was still to come no longer happens.
    pub fn end_life(&mut self, lane: usize, time: Ticks) {
        self.cancel_arrival(lane, time);
        let was = self.death[lane];
        self.death[lane] = was.min(time);
        self.first_death = self.first_death.min(time);
        if was == self.last_death {
            self.note_deaths();
        }
    }

    /// Takes its steps back, with the lanes that have died in them and those that have left their flight.
    #[inline]
    pub fn take_back(&mut self, mut steps: Box<Steps>, (dying, freed): (Mask, Mask)) {
        self.note_arrivals(&mut steps);
        for lane in (dying | freed).iter() {
            let time = steps.contact_time(lane);
            if dying.has(lane) {
                self.end_life(lane, time)
            } else {
                self.cancel_arrival(lane, time)
            }
        }
        self.steps = Some(steps);
    }

    /// Takes over the arrivals that homing has found in the present step.
    #[inline]
    pub fn note_arrivals(&mut self, steps: &mut Steps) {
        let Some(course) = &mut steps.course else { return };
        for lane in std::mem::take(&mut course.arriving).iter() {
            let time =
                steps.ends[lane] - Ticks::FRAME.scaled(1.0 - f64::from(course.arrives_at[lane]));
            if time <= self.death[lane] {
                self.arrival.set(lane, (time - self.birth[lane]).age());
                self.pending_arrival.set(lane, true);
                if course.dying.has(lane) {
                    self.end_life(lane, self.arrival_time(lane));
                }
            }
        }
    }

    pub fn find_next_marks(&mut self, flight: &Flight, who: Mask) {
        let Some(marks) = &mut self.marks else { return };
        let ages = flight.mark_ages(&self.launch, &marks.passed);
        for i in who.iter() {
            marks.next[i] = (self.birth[i] + Ticks::from_age(ages[i])).min(Ticks::FOREVER);
        }
    }

    pub fn stopped(&self, lane: usize) -> Ticks {
        self.extras.as_ref().map_or(Ticks::FOREVER, |extras| extras.stopped[lane])
    }

    /// Notes that a particle has been stopped. With a `fade`, it dies at the end of that.
    pub fn stop(&mut self, lane: usize, time: Ticks, fade: Option<Ticks>) {
        let Some(extras) = self.extras.as_mut().filter(|extras| time < extras.stopped[lane]) else {
            return;
        };
        extras.stopped.set(lane, time);
        if let Some(fade) = fade {
            self.end_life(lane, (time + fade).max(self.birth[lane]));
        }
    }

    fn cancel_arrival(&mut self, lane: usize, after: Ticks) {
        if self.pending_arrival.has(lane) && self.arrival_time(lane) > after {
            self.pending_arrival.set(lane, false);
        }
    }

    /// Keeps only some lanes, and adds some of the next block's.
    pub fn keep(&mut self, next: Option<&Self>, kept: &KeptLanes) {
        self.join(next, kept);
        self.len = kept.len();
        self.note_deaths();
    }

    pub fn note_deaths(&mut self) {
        self.first_death = self.death[..self.len].iter().copied().min().unwrap_or_default();
        self.last_death = self.death[..self.len].iter().copied().max().unwrap_or_default();
    }
}
