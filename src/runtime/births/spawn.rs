//! Turns births into rows of the store.

use super::Origin;
use crate::ballistics::Route;
use crate::effect::Driven;
use crate::math::random::Property;
use crate::math::{Pose, Ticks, Vec2};
use crate::runtime::compiled::{
    Birth, BirthPoint, CompiledEffect, CompiledEmitter, CompiledRibbon, DrawnAs, random_key,
};
use crate::runtime::motion::{Pilot, View};
use crate::runtime::store::{Block, Cause, Scene, Store};
use crate::simd::{LANES, Mask, Points, lanes};
use std::ops::Range;

pub struct Spawner<'a> {
    pub effect: &'a CompiledEffect,
    pub emitter: &'a CompiledEmitter,
    pub scene: &'a Scene,
    pub origins: &'a [Origin],
    pub seed: u64,
}

impl Spawner<'_> {
    /// `births` must be in order, and later than everything in the store. `pauses` counts those
    /// among them.
    pub fn spawn(&self, store: &mut Store, births: &[Birth], pauses: &mut u32) {
        if self.emitter.ribbon.is_none() {
            return self.spawn_all(store, births, 0);
        }
        for (index, part) in births.split(Birth::is_pause).enumerate() {
            *pauses = pauses.wrapping_add((index > 0).into());
            self.spawn_all(store, part, *pauses);
        }
    }

    fn spawn_all(&self, store: &mut Store, mut births: &[Birth], pauses: u32) {
        while !births.is_empty() {
            let block = store.open_block(self.emitter);
            let (now, later) = births.split_at(births.len().min(LANES - block.len));
            self.fill(block, now, pauses);
            births = later;
        }
    }

    fn fill(&self, block: &mut Block, births: &[Birth], pauses: u32) {
        let emitter = self.emitter;
        let first = block.len;
        let fresh = Mask::first(first + births.len()) & !block.used();
        block.in_population = block.in_population & !fresh;
        if first == 0 {
            block.first_death = Ticks(i64::MAX);
            block.last_death = Ticks(i64::MIN);
        }
        for siblings in births.chunk_by(|a, b| a.origin == b.origin) {
            let origin = &self.origins[siblings[0].origin as usize];
            let lanes = block.len..block.len + siblings.len();
            block.len = lanes.end;
            self.write_lives(block, lanes.start, siblings);
            self.write_inherited(block, lanes.clone(), origin, siblings);
            self.write_ribbons(block, lanes.start, origin, siblings, pauses);
            self.write_numbers(block, lanes.clone(), origin, siblings);
            self.write_places(block, lanes, origin, siblings);
        }
        if let Some(track) = emitter.track.as_ref().filter(|_| !emitter.local) {
            let times = lanes(|i| block.birth[i] - block.run_start[i]);
            let offset = track.offset(&times);
            let velocity = if emitter.inherit != 0.0 {
                track.motion(&times, false).velocity
            } else {
                Points::ZERO
            };
            let launch = &mut block.launch;
            for i in fresh.iter() {
                launch.from.set(i, launch.from.get(i) + offset.get(i));
                launch.center.set(i, launch.center.get(i) + offset.get(i));
                launch
                    .inherited
                    .set(i, launch.inherited.get(i) + velocity.get(i) * emitter.inherit);
            }
        }
        let is_driven = !emitter.drives.at_birth.is_empty() || emitter.drives.changes_flight();
        if is_driven {
            self.drive_flights(block, births);
        }
        self.pilot().lock_on(block, fresh);
        if let Some(span) = &emitter.shape.span {
            self.spread_along(span, block, fresh);
        }
        let repetition =
            |repeat, lane: usize| emitter.emission.repetition(repeat, &births[lane - first]);
        emitter.look.paint(block, fresh, self.scene, repetition);
        self.plan_flights(block, fresh);
        if is_driven {
            self.drive_looks(block, births);
        }
        for (i, birth) in (first..).zip(births).take_while(|_| emitter.remembers_stop) {
            block.stop(i, self.origins[birth.origin as usize].stopped, emitter.fade_on_stop);
        }
        block.pending_birth |= fresh;
        block.pending_death |= fresh;
        let Block { killed, cancelled, strayed, watched, entered, .. } = block;
        for mask in [killed, cancelled, strayed, watched, entered] {
            *mask = *mask & !fresh;
        }
        if let Some(marks) = &mut block.marks {
            marks.passed[first..].fill(0);
            block.find_next_marks(&emitter.flight, fresh);
        }
        if block.steps.is_some() {
            let view = self.view(block);
            let start = view.closed_form(&block.birth);
            let traced =
                emitter.trail.as_ref().map_or(Mask::NONE, |trail| trail.chosen(&block.launch.key));
            if let Some(steps) = &mut block.steps {
                steps.begin(fresh, traced, &block.birth, &start);
            }
        }
    }

    fn pilot(&self) -> Pilot<'_> {
        Pilot { effect: self.effect, emitter: self.emitter, scene: self.scene }
    }

    pub(super) fn view<'a>(&'a self, block: &'a Block) -> View<'a> {
        View { effect: self.effect, emitter: self.emitter, scene: self.scene, block }
    }

    #[inline(always)]
    fn key_and_life(&self, birth: &Birth) -> (u32, Ticks) {
        let key = random_key(self.seed, birth.id);
        let picked = || self.emitter.base_lifetime.at(Property::LIFETIME.pick(key).into());
        (key, birth.life.unwrap_or_else(|| Ticks::from_few_seconds(picked())))
    }

    /// Leaves out the births of which nothing is left by `time`. A seek schedules many such.
    pub fn drop_the_dead(&self, births: &mut Vec<Birth>, time: Ticks) {
        let emitter = self.emitter;
        let time = time - self.emitter.linger();
        let shortest = Ticks::from_few_seconds(emitter.lifetime.low());
        let may_be_dead = births.first().is_some_and(|first| first.time + shortest < time);
        if may_be_dead
            && emitter.children.is_empty()
            && !emitter.endless
            && !emitter.drives.sets(&[Driven::Lifetime])
        {
            // Without a branch, since which of them live is random.
            let mut kept = 0;
            for place in 0..births.len() {
                let birth = births[place];
                births[kept] = birth;
                let lives = birth.time + self.key_and_life(&birth).1 >= time;
                kept += usize::from(lives | birth.is_pause());
            }
            births.truncate(kept);
        }
    }

    /// What a schedule says of each birth.
    fn write_lives(&self, block: &mut Block, first: usize, births: &[Birth]) {
        let emitter = self.emitter;
        let mut first_death = block.first_death;
        let mut last_death = block.last_death;
        for (i, birth) in (first..LANES).zip(births) {
            let (key, life) = self.key_and_life(birth);
            if birth.life.is_some() {
                block.in_population.set(i, true);
            }
            let death = if emitter.endless { Ticks::FOREVER } else { birth.time + life };
            block.birth[i] = birth.time;
            block.death[i] = death;
            first_death = first_death.min(death);
            last_death = last_death.max(death);
            block.id[i] = birth.id | emitter.seed_repeats << 56;
            block.launch.key[i] = key;
            block.launch.life[i] = life.recent_age();
        }
        block.first_death = first_death;
        block.last_death = last_death;
        let launch = &mut block.launch;
        launch.index.put_each(first, births.iter().map(|birth| birth.index as f32));
        launch.count.put_each(first, births.iter().map(|birth| birth.count as f32));
        if emitter.flight.has_formulas() {
            launch
                .burst_number
                .put_each(first, births.iter().map(|birth| birth.burst_number as f32));
        }
        if !emitter.children.is_empty() {
            block.followed.put_each(first, births.iter().map(|birth| birth.time));
        }
    }

    /// What births take from their origin.
    fn write_inherited(
        &self,
        block: &mut Block,
        lanes: Range<usize>,
        origin: &Origin,
        births: &[Birth],
    ) {
        let emitter = self.emitter;
        let scene = self.scene;
        block.run_start.put(lanes.clone(), origin.run.start);
        block.size.put(lanes.clone(), origin.size);
        block.play.put(lanes.clone(), origin.play);
        if let Some(extras) = &mut block.extras {
            extras.stopped.put(lanes.clone(), Ticks::FOREVER);
        }
        block.tint.put(lanes.clone(), origin.tint);
        if let Some(steps) = block.steps.as_mut().filter(|_| emitter.collision.is_some()) {
            let depth = |key: &u32| origin.depth.unwrap_or_else(|| Property::DEPTH.pick(*key));
            steps.depth.put_each(lanes.start, block.launch.key[lanes.clone()].iter().map(depth));
        }
        let follows = origin.run.is_main && !emitter.local;
        // While the effect stands still, one pose does for them all.
        let share = if (follows || scene.keeps_gravity_down) && scene.is_moving() {
            1
        } else {
            births.len()
        };
        for (first, birth) in lanes.zip(births).step_by(share) {
            let mut pose = if follows { scene.pose_at(birth.time) } else { origin.pose };
            if follows && origin.run.is_mirrored {
                pose = pose.around(Pose::MIRROR);
            }
            block.pose.put(first..first + share, pose);
            let inherited = match emitter.inherit {
                0.0 => Vec2::ZERO,
                inherit if follows => pose.inverse().vector(scene.velocity()) * inherit,
                inherit => origin.velocity * inherit,
            };
            block.launch.inherited.put(first..first + share, inherited);
            let mut gravity = emitter.flight.gravity();
            if scene.keeps_gravity_down {
                let placed =
                    if emitter.local { scene.pose_at(birth.time).around(pose) } else { pose };
                gravity = gravity.turned(-placed.degrees * placed.flip);
            }
            block.launch.gravity.put(first..first + share, gravity);
        }
    }

    /// Which ribbon each joins, and which unbroken part of it.
    fn write_ribbons(
        &self,
        block: &mut Block,
        first: usize,
        origin: &Origin,
        births: &[Birth],
        pauses: u32,
    ) {
        let Self { emitter, scene, .. } = *self;
        let Some(ribbon) = &emitter.ribbon else { return };
        let ids = births.iter().map(|birth| ribbon.ribbon_id(origin.run, birth));
        block.ribbon_id.put_each(first, ids);
        if ribbon.strip.pins_tiles {
            let serials = births.iter().map(|birth| CompiledRibbon::serial(birth) as u32);
            block.ribbon_serial.put_each(first, serials);
        }

        let mut earlier = origin.breaks;
        if emitter.parent.is_some() || scene.plays.get(origin.play).cause != Cause::Trigger {
            earlier = earlier.wrapping_add(pauses);
        }
        if origin.run.is_main && !emitter.local {
            earlier = earlier.wrapping_add(scene.teleports);
        }
        let part =
            |birth: &Birth| earlier.wrapping_add(emitter.breaks(birth.time - origin.run.start));
        block.ribbon_part.put_each(first, births.iter().map(part));
    }

    /// Where each stands among its burst's repeats, in its squad and in its family.
    fn write_numbers(
        &self,
        block: &mut Block,
        lanes: Range<usize>,
        origin: &Origin,
        births: &[Birth],
    ) {
        let CompiledEmitter { emission, flight, .. } = self.emitter;
        let first = lanes.start;
        if let Some(attachment) = &mut block.attachment {
            attachment.parent.put(lanes.clone(), origin.parent.0);
        }
        if self.emitter.has_last_child {
            for (i, birth) in (first..).zip(births) {
                block.is_last.set(i, emission.is_last(origin.run, birth, flight.is_led_by_last()));
            }
        }
        let Some(factors) = &mut block.launch.factors else { return };
        if let Some((parent, repeats)) = factors.numbers.split_first_mut() {
            parent.put(lanes, origin.parent.1);
            for (repeat, column) in repeats.iter_mut().enumerate() {
                column.put_each(
                    first,
                    births.iter().map(|it| emission.repetition(repeat, it) as f32),
                );
            }
        }
        if let Some(stagger) = flight.squad_stagger() {
            let places = births.iter().map(|it| emission.place_in_squad(origin.run, it, stagger));
            factors.ahead.put_each(first, places.clone().map(|place| place.0));
            factors.headway.put_each(first, places.map(|place| place.1));
        }
    }

    /// Where each is born, and how it is turned.
    fn write_places(
        &self,
        block: &mut Block,
        lanes: Range<usize>,
        origin: &Origin,
        births: &[Birth],
    ) {
        let emitter = self.emitter;
        let launch = &mut block.launch;
        let center = origin.at + emitter.position;
        let track = emitter.track.as_ref().filter(|_| !emitter.local);
        let spin =
            |birth: &Birth| track.map_or(0.0, |track| track.degrees(birth.time - origin.run.start));
        launch.center.put(lanes.clone(), center);
        launch.from.put(lanes.clone(), center);
        let facing = |birth: &Birth, turn: f32| origin.turn + turn + spin(birth);
        launch.turn.put_each(lanes.start, births.iter().map(|birth| facing(birth, 0.0)));
        if let Some(factors) = &mut launch.factors {
            factors.burst_speed.put(lanes.clone(), 0.0);
        }
        let shatter =
            if let DrawnAs::Piece(shatter) = &emitter.look.drawn_as { Some(shatter) } else { None };
        let is_point = emitter.shape.is_point() && shatter.is_none();
        if is_point && births.iter().all(|birth| birth.burst == 0) {
            return;
        }
        let mut last = None;
        for (i, birth) in lanes.zip(births) {
            let number = (birth.burst, birth.burst_number);
            let shot = match last {
                Some((known, shot)) if known == number => shot,
                _ => last.insert((number, emitter.emission.shot(birth))).1,
            };
            let turn = facing(birth, shot.turn);
            let mut from = center;
            if shot.offset != Vec2::ZERO {
                from = from + shot.offset.turned(facing(birth, 0.0));
            }
            if let Some(factors) = &mut launch.factors {
                factors.burst_speed.set(i, shot.speed);
            }
            if is_point {
                launch.from.set(i, from);
                launch.turn.set(i, turn + shot.angle);
                continue;
            }
            let BirthPoint { mut offset, turn: mut outward, color } =
                emitter.shape.sample(launch.key[i], birth.index, birth.count);
            if let Some(piece) = shatter.map(|shatter| shatter.piece(birth.index)) {
                offset = offset + piece.middle * origin.size;
                outward = if emitter.shape.outward { piece.bearing } else { 0.0 };
            }
            block.tint.multiply(i, color);
            launch.from.set(i, from + if turn == 0.0 { offset } else { offset.turned(turn) });
            launch.turn.set(i, turn + outward + shot.angle);
        }
    }

    /// Moves new particles from the emitter to their places on the way to a target.
    fn spread_along(&self, span: &Route, block: &mut Block, fresh: Mask) {
        let shape = &self.emitter.shape;
        let target = self.view(block).targets(&block.birth)(span.target);
        let launch = &mut block.launch;
        for i in fresh.iter() {
            let share = shape.along(launch.key[i], launch.index[i] as u32, launch.count[i] as u32);
            let goal = target.get(i) - launch.center.get(i);
            launch.from.set(i, launch.from.get(i) + span.at(share, goal));
            if shape.outward {
                launch.turn.set(i, launch.turn[i] + span.side(share, goal).degrees());
            }
        }
    }

    /// Aims the new flights, and finds when each arrives.
    fn plan_flights(&self, block: &mut Block, fresh: Mask) {
        let flight = &self.emitter.flight;
        self.pilot().plan(0, block, fresh);
        if !flight.can_arrive() {
            return;
        }
        let arrival = flight.arrival(&block.launch);
        for i in fresh.iter() {
            // The default flight ends with the life, and rounding must not make it miss that.
            let in_time = self.emitter.endless || arrival[i] <= block.launch.life[i] * 1.000_01;
            block.arrival.put(i..i + 1, if in_time { arrival[i] } else { f32::INFINITY });
            block.pending_arrival.set(i, block.arrival[i].is_finite());
            if flight.dies_on_arrival() && block.pending_arrival.has(i) {
                block.death[i] = block.arrival_time(i);
            }
        }
        block.note_deaths();
    }
}
