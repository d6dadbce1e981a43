//! A whole effect, checked and ready to play.

use super::cost::{CompiledSignal, Cost};
use super::emitter::link_to_parent;
use super::quality::mark_thinned;
use super::sheet::CompiledSheet;
use super::{CompiledEmitter, CompiledPixelArt, ParameterInfo, ParameterValue};
use crate::ballistics::Names;
use crate::effect::{Moment, Preset};
use crate::math::{Ticks, Vec2, sort};
use crate::runtime::loading::Assets;
use crate::schema::{At, Problem};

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
        let mut emitters = Vec::new();
        for index in 0..preset.emitters.len() {
            emitters.push(
                CompiledEmitter::new(preset, index, &names, assets).at(index).at("emitters")?,
            );
        }
        let mut order: Vec<usize> = (0..emitters.len()).collect();
        sort::stable(&mut order, |&a, &b| emitters[a].depth.cmp(&emitters[b].depth));
        for &index in order.iter().rev() {
            link_to_parent(&mut emitters, index).at(index).at("emitters")?;
        }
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
                emitter.local || emitter.flight.has_targets() || !emitter.drives.live.is_empty()
            }),
            has_local: emitters.iter().any(|emitter| emitter.local),
            cost: Cost::within_limits(&emitters)?,
            parameters: preset
                .parameters
                .iter()
                .map(|(name, parameter)| ParameterInfo::new(name, parameter))
                .collect(),
            signals: preset
                .signals()
                .into_iter()
                .map(|name| CompiledSignal::new(name, &emitters))
                .collect(),
            emitters,
            order,
        })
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

    /// The sub-emitters of `emitter` that start at `moment`.
    pub fn children<'a>(
        &'a self,
        emitter: &'a CompiledEmitter,
        moment: Moment,
    ) -> impl Iterator<Item = (usize, &'a CompiledEmitter)> {
        let linked = emitter.children.iter().map(|&index| (index, &self.emitters[index]));
        linked.filter(move |(_, child)| child.parent.as_ref().is_some_and(|p| p.link.on == moment))
    }
}
