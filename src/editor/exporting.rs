//! An export on its thread.

use super::app::App;
use super::background::Background;
use super::dialogs::Question;
use super::words::{tr_message, tr_with};
use crate::convert;
use eframe::egui::Context;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

/// What a job and the window tell each other.
#[derive(Default)]
pub struct Gauge {
    share: AtomicU32,
    cancelled: AtomicBool,
}

impl Gauge {
    /// Returns whether to go on.
    pub fn report(&self, ctx: &Context, share: f32) -> bool {
        self.share.store(share.to_bits(), Relaxed);
        ctx.request_repaint();
        !self.cancelled.load(Relaxed)
    }

    pub fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }
}

#[derive(Default)]
pub struct Exporting {
    job: Background<(PathBuf, Result<Vec<String>, String>)>,
    gauge: Arc<Gauge>,
}

impl Exporting {
    pub fn running(&self) -> Option<&Gauge> {
        self.job.is_busy().then_some(&self.gauge)
    }
}

impl App {
    pub fn export_to(&mut self, out: &Path) {
        if self.document.file() == Some(out) {
            let cause = tr_with("{} is the preset itself. Choose another name.", &[&out.display()]);
            return self.fail("Nothing was exported", cause);
        }
        let (preset, folder) = (self.document.preset.clone(), self.document.folder().to_owned());
        let (settings, out, ctx) = (self.settings.export.clone(), out.to_owned(), self.ctx.clone());
        let gauge = Arc::<Gauge>::default();
        self.exporting.gauge = gauge.clone();
        self.exporting.job.start(&self.ctx, move || {
            let result = convert::export(&preset, &folder, &settings, &out, &|share| {
                gauge.report(&ctx, share)
            });
            (out, result)
        });
    }

    pub fn attend_to_export(&mut self) {
        match self.exporting.job.poll(&self.ctx) {
            Some((out, Ok(warnings))) => {
                self.dialogs.clear();
                self.stage.announce(&self.ctx, tr_with("Exported {}", &[&out.display()]));
                if !warnings.is_empty() {
                    let warnings: Vec<_> = warnings.iter().map(|text| tr_message(text)).collect();
                    self.ask(Question::notice("Exported, with warnings", warnings.join("\n")));
                }
            }
            Some((_, Err(cause))) if !self.exporting.gauge.cancelled.load(Relaxed) => {
                self.fail("Nothing was exported", cause);
            }
            _ => {}
        }
    }
}
