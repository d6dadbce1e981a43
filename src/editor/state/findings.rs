//! What is worked out about the effect in the background: its size, its costs and its paths.

use super::compiled::Compiled;
use super::seeker::SLOW_STEPS;
use crate::editor::background::Background;
use crate::editor::jobs::{self, Job, Made, Outcome, SURVEY_EFFORT, Subject};
use crate::effect::Preset;
use crate::runtime::Effect;
use crate::runtime::inspect::Trajectory;
use crate::runtime::survey::{EmitterCost, Survey};
use eframe::egui::Context;
use std::sync::Arc;

/// A survey that is just good enough to aim a camera.
pub fn quick_survey(effect: &Effect) -> Survey {
    effect.survey(SURVEY_EFFORT / 100.0)
}

#[derive(Default)]
pub struct Findings {
    pub survey: Option<Survey>,
    pub emitter_costs: Vec<EmitterCost>,
    /// The flights of the first particles of the emitter that was last traced.
    pub paths: Vec<Trajectory>,
    /// The revision that was last sent to be surveyed, and the one to be traced, with its emitter.
    surveyed: u64,
    traced: Option<(u64, usize)>,
    surveying: Background<Outcome>,
    tracing: Background<Vec<Trajectory>>,
}

impl Findings {
    pub fn update_survey(&mut self, ctx: &Context, preset: &Preset, compiled: &Compiled) {
        if let Some(Ok(Made::Survey(survey, emitter_costs))) = self.surveying.poll(ctx) {
            self.survey = Some(survey);
            self.emitter_costs = emitter_costs;
        }
        let is_known =
            std::mem::replace(&mut self.surveyed, compiled.revision) == compiled.revision;
        let Some(effect) = compiled.effect.clone().filter(|_| !is_known) else { return };
        // A job compiles the effect again, which is worth it only for a heavy one.
        if effect.seek_steps() <= SLOW_STEPS {
            return self.surveying.start(ctx, move || Ok(jobs::survey(&effect)));
        }
        let job = Job::Survey(Subject::new(preset, &compiled.folder));
        self.surveying.send(ctx, job, compiled.folder.files.clone(), Arc::default());
    }

    pub fn update_paths(&mut self, ctx: &Context, emitter: usize, compiled: &Compiled) {
        let wanted = (compiled.revision, emitter);
        let effect = compiled.effect.clone().filter(|effect| emitter < effect.emitters().len());
        if let Some(effect) = effect.filter(|_| self.traced.replace(wanted) != Some(wanted)) {
            self.tracing.start(ctx, move || effect.trajectories(emitter));
        }
        if let Some(paths) = self.tracing.poll(ctx) {
            self.paths = paths;
        }
    }
}
