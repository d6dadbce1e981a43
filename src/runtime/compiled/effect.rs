//! A whole effect, checked and ready to play.

use super::cost::{CompiledSignal, Cost};
use super::emitter::link_to_parent;
use super::quality::mark_thinned;
use super::sheet::CompiledSheet;
use super::{CompiledEmitter, CompiledPixelArt, ParameterInfo, ParameterValue, Timetable};
use crate::ballistics::{Marker, Names};
use crate::effect::{ColliderShape, Moment, Preset, Role};
use crate::math::{Polyline, Ticks, Vec2, sort};
use crate::runtime::loading::Assets;
use crate::schema::{At, Problem, Reference};
use std::sync::Arc;

#[derive(Debug)]
pub struct CompiledEffect {
    pub name: String,
    pub seed: u64,
    pub duration: Ticks,
    pub looping: bool,
    pub prewarm: bool,
    pub targets: Vec<(String, Vec2)>,
    pub parameters: Vec<ParameterInfo>,
    pub signals: Vec<CompiledSignal>,
    pub rails: Vec<(String, Arc<Polyline>)>,
    pub markers: Vec<Marker>,
    pub timeline: Arc<Timetable>,
    /// The time after the last marker of one cycle, on the timeline or on a track.
    pub markers_end: Ticks,
    /// The colliders that block beams.
    pub walls: Vec<ColliderShape>,
    /// In list order, which is draw order.
    pub emitters: Vec<CompiledEmitter>,
    /// Indices of `emitters`, parents first.
    pub order: Vec<usize>,
    /// The pose, a target or a parameter can change particles that are already alive.
    pub follows_scene: bool,
    /// Some emitter is in local space.
    pub has_local: bool,
    /// If games play it.
    pub pixel_art: Option<CompiledPixelArt>,
    pub cost: Cost,
}

impl CompiledEffect {
    pub fn new(preset: &Preset, assets: &mut Assets) -> Result<Self, Problem> {
        CompiledSheet::all_within_limits(preset, assets)?;
        let numbers = preset.formula_parameters();
        let names = Names::new(&preset.rails, &preset.targets, &numbers).at("rails")?;
        let timeline = Arc::new(Self::timeline(preset, &names).at("markers")?);
        let signals = preset.signals();
        let mut emitters = Vec::new();
        for index in 0..preset.emitters.len() {
            emitters.push(
                CompiledEmitter::new(preset, index, (&names, &signals, &timeline), assets)
                    .at(index)
                    .at("emitters")?,
            );
        }
        let mut order: Vec<usize> = (0..emitters.len()).collect();
        sort::stable(&mut order, |&a, &b| emitters[a].depth.cmp(&emitters[b].depth));
        for &index in order.iter().rev() {
            link_to_parent(&mut emitters, index).at(index).at("emitters")?;
        }
        let markers = names.markers.take();
        for emitter in &emitters {
            check_marker(emitter, &emitters, &markers).at(emitter.index).at("emitters")?;
        }
        note_blocked_targets(&mut emitters);
        let on_track =
            |it: &CompiledEmitter| it.track.as_ref().is_some_and(|it| it.marks.end() > Ticks::ZERO);
        let tracks_end = if emitters.iter().any(on_track) { preset.duration } else { 0.0 };
        let walls = preset.colliders.values().filter(|collider| collider.role == Role::Solid);
        mark_thinned(preset, &mut emitters, &order);
        let is_pixel_art = preset.finish.in_games && preset.finish.is_pixel_art();
        if is_pixel_art {
            // The first frame would otherwise wait for them.
            for emitter in &emitters {
                for texture in emitter.strips().map(|it| &it.texture).chain([&emitter.look.texture])
                {
                    texture.kept_mip_levels();
                }
            }
        }
        Ok(Self {
            pixel_art: is_pixel_art.then(|| CompiledPixelArt::new(&preset.finish)),
            name: preset.name.clone(),
            seed: preset.seed.0,
            duration: Ticks::from_seconds(preset.duration),
            looping: preset.looping,
            prewarm: preset.looping && preset.prewarm,
            targets: preset.targets.iter().map(|(name, at)| (name.clone(), at.narrow())).collect(),
            follows_scene: emitters.iter().any(|emitter| {
                let beam_hits = emitter.hitbox.strips && emitter.beam.is_some();
                emitter.local
                    || emitter.flight.has_targets()
                    || !emitter.drives.live.is_empty()
                    || beam_hits
            }),
            has_local: emitters.iter().any(|emitter| emitter.local),
            cost: Cost::within_limits(&emitters)?,
            parameters: preset
                .parameters
                .iter()
                .map(|(name, parameter)| ParameterInfo::new(name, parameter))
                .collect(),
            signals: signals.iter().map(|name| CompiledSignal::new(name, &emitters)).collect(),
            rails: names.into_rails(),
            markers,
            markers_end: timeline.end().max(Ticks::from_seconds(tracks_end)),
            timeline,
            walls: walls.map(|collider| collider.shape).collect(),
            emitters,
            order,
        })
    }

    fn timeline(preset: &Preset, names: &Names<'_>) -> Result<Timetable, Problem> {
        let mut marks = Vec::new();
        for (index, it) in preset.markers.iter().enumerate() {
            let marker = names.marker(&it.name, it.shake, it.hit_stop).at("name").at(index)?;
            marks.push((Ticks::from_seconds(it.time), marker));
        }
        let period = preset.looping.then(|| Ticks::from_seconds(preset.duration));
        Ok(Timetable::new(Ticks::ZERO, period, marks))
    }

    /// The emitters that play by themselves, and in triggers.
    pub fn unasked(&self) -> impl Iterator<Item = (usize, &CompiledEmitter)> {
        self.roots().filter(|(_, emitter)| emitter.starts_unasked())
    }

    pub fn target_named(&self, name: &str) -> Option<usize> {
        self.targets.iter().position(|target| target.0 == name)
    }

    pub fn signal_named(&self, name: &str) -> Option<usize> {
        self.signals.iter().position(|signal| signal.name == name)
    }

    /// The parameter of this name that takes such a value.
    pub fn parameter_for(&self, name: &str, value: ParameterValue) -> Option<usize> {
        self.parameters
            .iter()
            .position(|parameter| parameter.name == name && parameter.is_like(value))
    }

    pub fn roots(&self) -> impl Iterator<Item = (usize, &CompiledEmitter)> {
        self.emitters.iter().enumerate().filter(|(_, emitter)| emitter.parent.is_none())
    }

    /// The sub-emitters of `emitter`, each with the moment that it starts at.
    pub fn children<'a>(
        &'a self,
        emitter: &'a CompiledEmitter,
    ) -> impl Iterator<Item = (&'a Moment, &'a CompiledEmitter)> {
        let linked = emitter.children.iter().map(|&index| &self.emitters[index]);
        linked.filter_map(|child| Some((&child.parent.as_ref()?.link.on, child)))
    }
}

/// A sub-emitter must wait for a marker that its parent can meet.
fn check_marker(
    child: &CompiledEmitter,
    emitters: &[CompiledEmitter],
    markers: &[Marker],
) -> Result<(), Problem> {
    let Some(link) = &child.parent else { return Ok(()) };
    let (Moment::Marker(name), parent) = (&link.link.on, &emitters[link.index]) else {
        return Ok(());
    };
    let on_track = parent.track.iter().flat_map(|track| track.marks.markers());
    let met = parent.flight.markers().chain(on_track).chain(parent.timeline.markers());
    let known = crate::effect::distinct(met.map(|place| markers[place as usize].name.as_str()));
    if known.contains(&name.as_str()) {
        return Ok(());
    }
    Err(Problem::unknown(Reference::Marker.noun(), name, known)).at("on").at("parent")
}

/// What spans to a blocked beam's target, or sits on it, ends where that beam does.
fn note_blocked_targets(emitters: &mut [CompiledEmitter]) {
    let blocked = |emitter: &CompiledEmitter| {
        let beam = emitter.beam.as_ref().filter(|beam| beam.beam.blocked)?;
        Some((beam.route.target, emitter.position))
    };
    let beams: Vec<(usize, Vec2)> = emitters.iter().filter_map(blocked).collect();
    for emitter in emitters {
        let seat = emitter.flight.pin().filter(|_| !emitter.flight.is_bound_to_target());
        let end = seat.or(emitter.shape.span.as_ref().map(|span| span.target));
        emitter.blocked = beams.iter().copied().find(|beam| Some(beam.0) == end);
    }
}
