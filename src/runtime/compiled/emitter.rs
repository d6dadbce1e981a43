//! One compiled emitter.

use super::breaks::Breaks;
use super::chain::chain;
use super::drives::CompiledDrives;
use super::emission::{CompiledEmission, EmissionWindow};
use super::population::CompiledPopulation;
use super::shape::CompiledShape;
use super::track::CompiledTrack;
use super::{
    CompiledBeam, CompiledCollision, CompiledForces, CompiledLook, CompiledNoise, CompiledRibbon,
    CompiledStrip, CompiledTrail, Extent, Timetable,
};
use crate::ballistics::{Flight, FlightSettings, Names, TopSpeed};
use crate::effect::{
    Burst, Distance, Driven, Emitter, Hitbox, Moment, Parent, Preset, Space, Starts, Targeting,
};
use crate::math::random::mix;
use crate::math::{Ticks, Vec2};
use crate::message::message;
use crate::runtime::loading::Assets;
use crate::schema::{At, Problem, limits};
use crate::values::Range;
use std::sync::Arc;

#[derive(Debug)]
pub struct ParentLink {
    pub index: usize,
    pub link: Parent,
}

#[derive(Debug)]
pub struct CompiledEmitter {
    /// Its place in the effect.
    pub index: usize,
    pub name: String,
    pub folder: Option<String>,
    pub seed: u64,
    /// How many earlier emitters have the same seed. It keeps their ids apart.
    pub seed_repeats: u64,
    pub parent: Option<ParentLink>,
    /// How many parents lie above it.
    pub depth: usize,
    pub children: Vec<usize>,
    /// The sub-emitters that emit by distance along this one's flights.
    pub by_distance: Vec<(usize, Distance)>,
    pub enabled: bool,
    /// A quality below 1 leaves out some of its births.
    pub is_thinned: bool,
    /// A region and a cancel act on it, unless the game names the emitters.
    pub is_bullet: bool,
    /// A part is a cycle or a signal that other signals end.
    pub starts: Starts,
    /// The signals that end it.
    pub until: Vec<usize>,
    /// Once its signal has started it, it goes on until something ends it.
    pub is_held: bool,
    /// It or its first ancestor has `mirror`.
    pub is_mirrored: bool,
    /// Endless particles always have one, or nothing would end them.
    pub fade_on_stop: Option<Ticks>,
    /// Some emitter of the effect fades, so particles pass on to their children when they were stopped.
    pub remembers_stop: bool,
    pub drives: CompiledDrives,
    pub emission: CompiledEmission,
    pub population: Option<CompiledPopulation>,
    pub position: Vec2,
    pub local: bool,
    pub track: Option<CompiledTrack>,
    pub shape: CompiledShape,
    /// Before any drive, and the bounds after them.
    pub base_lifetime: Range,
    pub lifetime: Range,
    pub endless: bool,
    /// It or a descendant is endless.
    pub has_endless: bool,
    pub inherit: f32,
    pub flight: Flight,
    pub top_speed: TopSpeed,
    /// The target of which each particle keeps one member, if the game gives a list.
    pub chased: Option<usize>,
    pub targeting: Targeting,
    /// A target that walls hide, and where the beam to it starts.
    pub blocked: Option<(usize, Vec2)>,
    pub has_marks: bool,
    pub timeline: Arc<Timetable>,
    /// Some sub-emitter starts at a marker, or at the last arrival.
    pub has_marker_child: bool,
    pub has_last_child: bool,
    pub forces: Option<CompiledForces>,
    pub noise: Option<CompiledNoise>,
    pub collision: Option<CompiledCollision>,
    pub look: CompiledLook,
    pub trail: Option<CompiledTrail>,
    pub ribbon: Option<CompiledRibbon>,
    pub beam: Option<CompiledBeam>,
    pub hitbox: Hitbox,
    /// Its sprites or its sub-emitters turn with its motion.
    pub needs_heading: bool,
    /// How long after its birth a particle, its trail or a descendant can still be seen.
    pub reach: Ticks,
    pub extent: Option<Extent>,
}

impl CompiledEmitter {
    pub fn new(
        preset: &Preset,
        index: usize,
        (names, signals, timeline): (&Names<'_>, &[&str], &Arc<Timetable>),
        assets: &mut Assets,
    ) -> Result<Self, Problem> {
        let emitter = &preset.emitters[index];
        let seed = emitter.resolved_seed();
        let ancestors = chain(preset, index, |e| e.parent.as_ref().map(|p| p.emitter.as_str()));
        let ancestors = ancestors.at("emitter").at("parent")?;
        let line =
            || [index].into_iter().chain(ancestors.iter().copied()).map(|it| &preset.emitters[it]);
        let is_attached =
            |emitter: &&Emitter| emitter.parent.as_ref().is_some_and(|it| it.attached);
        // What is attached lives in the space of what carries it.
        let local = line().find(|it| !is_attached(it)).is_some_and(|it| it.space == Space::Local);
        let is_mirrored = line().any(|emitter| emitter.mirror);
        let window = EmissionWindow::of(preset, emitter);
        let track = CompiledTrack::new(preset, index, names).at("track")?;
        let Emitter { ballistic, timing, velocity, endless, .. } = emitter;
        let is_unhurried = !*endless && velocity.speed.is_empty() && !timing.reverse;
        let longest =
            if is_unhurried { emitter.possible_lifetimes().high() } else { f64::INFINITY };
        let settings = FlightSettings { ballistic, timing, velocity, endless: *endless, longest };
        let flight = Flight::new(&settings, names).at("ballistic")?;
        let forces = emitter.forces.as_ref().map(|forces| CompiledForces::new(forces, names));
        let collision =
            emitter.collision.as_ref().map(|c| CompiledCollision::new(c, &preset.colliders));
        let trail = emitter.trail.as_ref().map(|trail| CompiledTrail::new(trail, assets));
        let drives = CompiledDrives::new(emitter, preset).at("drives")?;
        let emission = &drives.scheduled(&emitter.emission).at("drives")?;
        let ribbon = emitter.ribbon.as_ref().map(|ribbon| {
            let rests = Breaks::in_emission(window, &emitter.emission.rate_over_cycle);
            CompiledRibbon::new(ribbon, emission, rests, assets)
        });
        let beam = emitter.beam.as_ref().map(|beam| CompiledBeam::new(beam, names, assets));
        let look = CompiledLook::new(emitter, local, mix(preset.seed.0, seed), assets)?;
        let has_marks = flight.markers().next().is_some();
        let mut compiled = Self {
            index,
            name: emitter.name.clone(),
            folder: emitter.folder.clone(),
            seed,
            seed_repeats: preset.emitters[..index]
                .iter()
                .filter(|e| e.resolved_seed() == seed)
                .count() as u64,
            parent: emitter.parent.clone().map(|link| ParentLink { index: ancestors[0], link }),
            depth: ancestors.len(),
            children: Vec::new(),
            by_distance: Vec::new(),
            enabled: emitter.enabled,
            is_thinned: false,
            is_bullet: emitter.hitbox.is_some()
                || !*endless && preset.emitters.iter().all(|other| other.hitbox.is_none()),
            starts: match &emitter.starts {
                Starts::FirstPart => Starts::Cycle,
                Starts::Part(signal) => Starts::On(signal.clone()),
                starts => starts.clone(),
            },
            until: preset
                .endings(emitter)
                .iter()
                .filter_map(|it| signals.binary_search(it).ok())
                .collect(),
            is_held: emitter.until.is_some() || matches!(emitter.starts, Starts::Part(_)),
            is_mirrored,
            fade_on_stop: emitter.fade_on_stop.or(endless.then_some(0.0)).map(Ticks::from_seconds),
            remembers_stop: preset
                .emitters
                .iter()
                .any(|emitter| emitter.fade_on_stop.is_some() || emitter.endless),
            drives,
            emission: CompiledEmission::new(emitter, emission, window, track.as_ref())
                .at("emission")?,
            population: CompiledPopulation::new(emitter, emission)
                .at("population")
                .at("emission")?,
            position: emitter.position.narrow(),
            local,
            track,
            shape: CompiledShape::new(&emitter.shape, &emitter.placement, names, assets)
                .at("shape")?,
            base_lifetime: emitter.lifetime,
            lifetime: emitter.possible_lifetimes(),
            endless: *endless,
            has_endless: *endless,
            inherit: velocity.inherit as f32,
            forces: forces.transpose().at("forces")?.filter(|_| !flight.is_guided()),
            noise: emitter
                .noise
                .as_ref()
                .and_then(|noise| CompiledNoise::new(noise, preset.seed.0)),
            collision: collision.transpose().at("collision")?,
            top_speed: TopSpeed {
                added: emitter.emission.bursts.iter().map(Burst::most_speed).fold(0.0, f64::max),
                factor: emitter.driven_range(Driven::Speed).high(),
            },
            chased: None,
            targeting: emitter.targeting.clone(),
            blocked: None,
            has_marks,
            timeline: timeline.clone(),
            has_marker_child: false,
            has_last_child: false,
            flight,
            needs_heading: look.follows_motion,
            look,
            trail: trail.transpose().at("trail")?,
            ribbon: ribbon.transpose().at("ribbon")?,
            beam: beam.transpose().at("beam")?,
            hitbox: emitter.hitbox.clone().unwrap_or_default(),
            reach: Ticks::ZERO,
            extent: None,
        };
        compiled.reach = compiled.longest_life() + compiled.linger();
        let beam = compiled.beam.as_ref().map(|beam| &beam.route);
        let route = beam.or(compiled.shape.span.as_ref()).map(|route| route.target);
        compiled.chased = compiled.flight.main_target().or(route);
        if let Some(collision) = compiled.collision.as_mut().filter(|_| is_mirrored) {
            collision.add_mirrored();
        }
        compiled.extent = Extent::of(emitter, &compiled);
        let rule = message!("motion with forces, noise, collisions or homing cannot be reversed");
        Problem::unless(!(timing.reverse && compiled.has_physics()), rule)
            .at("reverse")
            .at("timing")?;
        let rule = message!("attached particles cannot collide, home in, or aim after their birth");
        Problem::unless(!compiled.is_attached() || emitter.can_be_attached(), rule)
            .at("attached")
            .at("parent")?;
        Ok(compiled)
    }

    pub fn is_attached(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.link.attached)
    }

    /// Whether each run is the emitter's own, or its mirrored copy's.
    pub fn sides(&self) -> impl Iterator<Item = bool> + use<> {
        [false, true].into_iter().take(1 + usize::from(self.is_mirrored))
    }

    pub fn has_launch_factors(&self) -> bool {
        self.drives.changes_flight()
            || self.top_speed.added > 0.0
            || self.flight.squad_stagger().is_some()
    }

    /// The most markers that one of its particles passes in a stretch of time of this length.
    pub fn most_marks(&self, time: Ticks) -> f64 {
        let on_track = self
            .track
            .as_ref()
            .map_or(0.0, |track| track.marks.most(time.min(self.longest_life())));
        self.timeline.most(time.min(self.longest_life()))
            + on_track
            + self.flight.most_marks(time.seconds(), self.longest_life().seconds(), self.top_speed)
    }

    /// Whether positions come from stepping rather than from the closed form alone.
    pub fn has_physics(&self) -> bool {
        let has_noise = self.noise.is_some() && !self.flight.is_guided();
        has_noise || self.forces.is_some() || self.collision.is_some() || self.flight.homes()
    }

    /// Whether they all do, even before a first collision.
    pub fn is_all_stepped(&self) -> bool {
        self.has_physics() && !self.flight.is_guided()
    }

    /// Whether every step since a particle's birth matters.
    pub fn replays_steps(&self) -> bool {
        self.has_physics() || !self.by_distance.is_empty() || self.measures_path()
    }

    /// Whether its trails need to know how far their particles have come.
    pub fn measures_path(&self) -> bool {
        self.trail.as_ref().is_some_and(|trail| trail.strip.pins_tiles)
    }

    pub fn keeps_steps(&self) -> bool {
        self.replays_steps() || self.trail.is_some()
    }

    /// Whether a particle can turn so sharply within a step that its trail must keep the corner.
    pub fn has_sharp_turns(&self) -> bool {
        self.trail.is_some()
            && (self.collision.is_some() || !self.has_physics() && self.flight.has_corners())
    }

    /// How often its ribbon has broken by a time in its run, for a rest or a jump of its track.
    pub fn breaks(&self, time: Ticks) -> u32 {
        let rests = self.ribbon.as_ref().map_or(0, |ribbon| ribbon.rests.count(time));
        let track = self.track.as_ref().filter(|_| !self.local);
        rests.wrapping_add(track.map_or(0, |track| track.jumps(time)))
    }

    pub fn is_drawn(&self) -> bool {
        !self.look.sprite.hidden || self.strips().next().is_some()
    }

    pub fn strips(&self) -> impl Iterator<Item = &CompiledStrip> {
        let trail = self.trail.as_ref().map(|trail| &trail.strip);
        let ribbon = self.ribbon.as_ref().map(|ribbon| &ribbon.strip);
        [trail, ribbon, self.beam.as_ref().map(|beam| &beam.strip)].into_iter().flatten()
    }

    /// Whether it plays by itself and in triggers, with no signal.
    pub fn starts_unasked(&self) -> bool {
        self.parent.is_none() && matches!(self.starts, Starts::Cycle | Starts::Once)
    }

    /// Whether a birth needs the velocity or the heading of its parent.
    pub fn reads_parent_motion(&self) -> bool {
        self.inherit != 0.0
            || self.aligns()
            || self.is_attached()
            || self.drives.reads_emitter_speed()
    }

    pub fn aligns(&self) -> bool {
        self.parent.as_ref().is_some_and(|link| link.link.align)
    }

    pub fn longest_life(&self) -> Ticks {
        if self.endless { Ticks::FOREVER } else { Ticks::from_seconds(self.lifetime.high()) }
    }

    /// How long a trail outlasts its particle.
    pub fn linger(&self) -> Ticks {
        self.trail.as_ref().map_or(Ticks::ZERO, |trail| trail.linger)
    }
}

/// Tells an emitter's parent about it. Its own children must have been linked first.
pub fn link_to_parent(emitters: &mut [CompiledEmitter], index: usize) -> Result<(), Problem> {
    let emitter = &emitters[index];
    if emitter.replays_steps() && emitter.longest_life().seconds() > limits::STEPPED_SECONDS {
        let problem = Problem::new(message!(
            "with forces, noise, collisions, homing, pinned tiles or a sub-emitter that emits by distance, \
             the limit on a life is {} s",
            limits::STEPPED_SECONDS
        ));
        return Err(problem).at(if emitter.endless { "endless" } else { "lifetime" });
    }
    let Some(ParentLink { index: parent, link }) = &emitter.parent else { return Ok(()) };
    let life = emitters[*parent].longest_life();
    let emits = emitter.emission.end();
    let last_birth = match link.on {
        Moment::Birth => emits,
        Moment::Flight => life,
        Moment::Collision
        | Moment::Arrival
        | Moment::LastArrival
        | Moment::Death
        | Moment::Cancel
        | Moment::Marker(_) => life + emits,
    };
    let reach = (last_birth + emitter.reach).min(Ticks::FOREVER);
    let by_distance = emitter.emission.distance.clone().filter(|_| link.on == Moment::Flight);
    // An attached particle's place is known only for the present.
    let rule = message!("the sub-emitters of an attached emitter must be attached too");
    Problem::unless(link.attached || !emitters[*parent].is_attached(), rule).at("parent")?;
    let parent = *parent;
    let aligns = link.align;
    let has_endless = emitter.has_endless;
    let moment = link.on.clone();
    let parent = &mut emitters[parent];
    parent.has_marker_child |= matches!(moment, Moment::Marker(_));
    parent.has_last_child |= moment == Moment::LastArrival;
    parent.children.push(index);
    parent.needs_heading |= aligns;
    parent.has_endless |= has_endless;
    parent.by_distance.extend(by_distance.map(|distance| (index, distance)));
    parent.reach = parent.reach.max(reach);
    Ok(())
}
