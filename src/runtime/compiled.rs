//! A whole effect, checked and ready to play.

use super::cost::Cost;
use super::plan::{self, Plan};
use super::{Images, Loader, Player};
use crate::ballistics::Names;
use crate::effect::{Error, Moment, Preset, Source};
use crate::math::{Ticks, Vec2};
use crate::schema::{At, Bounds, Check, Problem};
use std::sync::Arc;

/// A loaded effect. It never changes, so a clone is cheap and any number of players can share it.
#[derive(Clone, Debug)]
pub struct Effect(pub(super) Arc<Compiled>);

#[derive(Debug)]
pub struct Compiled {
    pub name: String,
    pub seed: u64,
    pub duration: Ticks,
    pub looping: bool,
    pub prewarm: bool,
    pub targets: Vec<(String, Vec2)>,
    /// In list order, which is draw order.
    pub plans: Vec<Plan>,
    /// Indices of `plans`, parents first.
    pub order: Vec<usize>,
    pub cost: Cost,
}

impl Effect {
    /// Reads a preset from its text. Its `File` images are looked for in the working folder.
    ///
    /// ```
    /// let text = "(version: 1, emitters: [(emission: (bursts: [(count: 12)]))])";
    /// let effect = arcspark::Effect::from_ron(text)?;
    /// assert_eq!(effect.play().particles().len(), 12);
    /// # Ok::<(), arcspark::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`load`](crate::load).
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        Loader::new().parse(text)
    }

    pub(crate) fn from_source(source: &Source, seed: Option<u64>) -> Result<Self, Error> {
        Loader::new().compile(source, seed)
    }

    pub(crate) fn compile(preset: &Preset, images: &mut Images) -> Result<Self, Problem> {
        preset.check(Bounds::ANY)?;
        images.prefer(&preset.files);
        let names = Names::new(&preset.rails, &preset.targets);
        let mut plans = Vec::new();
        for index in 0..preset.emitters.len() {
            plans.push(Plan::new(preset, index, &names, images).at(index).at("emitters")?);
        }
        let mut order: Vec<usize> = (0..plans.len()).collect();
        order.sort_by_key(|&index| plans[index].depth);
        for &index in order.iter().rev() {
            plan::link(&mut plans, index).at(index).at("emitters")?;
        }
        Ok(Self(Arc::new(Compiled {
            name: preset.name.clone(),
            seed: preset.seed.0,
            duration: Ticks::from_seconds(preset.duration),
            looping: preset.looping,
            prewarm: preset.looping && preset.prewarm,
            targets: preset.targets.iter().map(|(name, at)| (name.clone(), at.narrow())).collect(),
            cost: Cost::within_limits(&plans)?,
            plans,
            order,
        })))
    }

    /// Starts a copy of the effect at time 0, at the origin.
    pub fn play(&self) -> Player {
        Player::new(self.clone())
    }

    /// The preset's `name`, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// How long emitters emit, in seconds: one cycle if the effect loops.
    pub fn duration(&self) -> f64 {
        self.0.duration.seconds()
    }

    /// Whether it emits until it is stopped.
    pub fn is_looping(&self) -> bool {
        self.0.looping
    }

    /// The emitters' names. Particles, events and batches give a place in this list.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.plans.iter().map(|plan| plan.name.as_str())
    }
}

impl Compiled {
    pub fn roots(&self) -> impl Iterator<Item = (usize, &Plan)> {
        self.plans.iter().enumerate().filter(|(_, plan)| plan.parent.is_none())
    }

    /// The sub-emitters of `plan` that start at `moment`.
    pub fn children<'a>(
        &'a self,
        plan: &'a Plan,
        moment: Moment,
    ) -> impl Iterator<Item = (usize, &'a Plan)> {
        let linked = plan.children.iter().map(|&index| (index, &self.plans[index]));
        linked.filter(move |(_, child)| child.parent.as_ref().is_some_and(|p| p.link.on == moment))
    }
}
