//! `arcspark check`.

use super::{Failure, warn_of_fault};
use crate::Effect;
use crate::files::{Disk, Files};
use crate::message::Message;
use crate::runtime::Assets;
use crate::runtime::draw_cost::DrawCost;
use std::io::Write;
use std::path::{Path, PathBuf};

/// Particle evaluations to spend on one file. A heavier effect is looked at less often.
const EFFORT: f64 = 6e7;

/// Validate presets, and print each one's peak particle count, bounds and cost to draw
#[derive(clap::Args)]
pub struct Check {
    /// The presets
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub(super) fn run(self) -> Result<(), Failure> {
        let mut result = Ok(());
        for file in &self.files {
            let (effect, warnings) = match load(file) {
                Ok(loaded) => loaded,
                Err(error) => {
                    eprintln!("error: {error}");
                    result = Err(Failure::Reported);
                    continue;
                }
            };
            let survey = effect.survey(EFFORT);
            let bounds = survey.bounds.map_or("none".to_owned(), |bounds| {
                let kurbo::Rect { x0, y0, x1, y1 } = bounds.expand();
                format!("({}, {}) to ({}, {})", x0 as i64, y0 as i64, x1 as i64, y1 as i64)
            });
            let name = file.display();
            let peak = survey.peak;
            let (DrawCost { calls, megabytes, screens }, is_too_large) =
                effect.highest_draw_cost(&survey);
            let verdict = match warnings.len()
                + usize::from(is_too_large)
                + usize::from(survey.fault.is_some())
            {
                0 => "ok".to_owned(),
                1 => "1 warning".to_owned(),
                count => format!("{count} warnings"),
            };
            let plural = if calls == 1 { "" } else { "s" };
            writeln!(
                std::io::stdout(),
                "{name}: {verdict}, peak {peak} particles, bounds {bounds}, {calls} draw call{plural}, \
                 {megabytes:.1} MB of textures, {screens:.2} screens painted"
            )?;
            if is_too_large {
                eprintln!(
                    "warning: {name}: some frames are too large for pixel art, so a game shows smooth \
                     shapes there; use a larger pixel size"
                );
            }
            for warning in warnings.iter() {
                eprintln!("warning: {name}: {warning}");
            }
            warn_of_fault(file, &effect, survey.fault);
        }
        result
    }
}

fn load(file: &Path) -> Result<(Effect, Vec<Message>), crate::Error> {
    let text = Disk.read_preset(file)?;
    let preset = text.parse()?;
    let mut assets = Assets::beside(text.folder());
    let effect = Effect::compile(&preset, &mut assets).map_err(|problem| text.explain(&problem))?;
    Ok((effect, assets.warnings(&preset).into_iter().chain(preset.warnings()).collect()))
}
