//! A small live picture of an effect.

use super::picture::Picture;
use crate::editor::background::Background;
use crate::editor::preview;
use crate::editor::theme;
use crate::effect::Preset;
use crate::math::Ticks;
use crate::render::Lens;
use crate::runtime::{Effect, Images, Player};
use eframe::egui::{Rect, Ui};
use std::path::Path;

/// Above this many steps in a seek, the picture stands still.
const TOO_HEAVY: f64 = 2e6;
/// The edges of an effect are faint, so the picture is cut a little closer than its bounds.
const CLOSER: f64 = 0.8;

struct Reel {
    player: Player,
    area: kurbo::Rect,
    /// When an effect that ends is played again.
    end: Option<Ticks>,
}

#[derive(Default)]
pub struct Thumbnail {
    reel: Option<Reel>,
    loading: Background<Option<Reel>>,
    asked: bool,
    picture: Picture,
}

impl Thumbnail {
    /// Compiles the preset on a thread the first time. `images` gives its images then.
    pub fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        preset: &Preset,
        images: impl FnOnce() -> Images,
        moving: bool,
    ) {
        if !std::mem::replace(&mut self.asked, true) {
            let (preset, mut images) = (preset.clone(), images());
            self.loading
                .start(ui.ctx(), move || Effect::compile(&preset, &mut images).ok().map(load));
        }
        self.reel = self.loading.poll(ui.ctx()).flatten().or(self.reel.take());
        ui.painter().rect_filled(rect, 5, theme::WELL);
        let Some(Reel { player, area, end }) = &mut self.reel else { return };
        if moving && player.effect().seek_steps() < TOO_HEAVY {
            if end.is_some_and(|end| player.now() > end) {
                player.restart();
            }
            player.advance(ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        }
        let inner = rect.shrink(2.0);
        let lens = Lens::fitting(*area, [inner.width() as u32, inner.height() as u32]);
        self.picture.paint(ui, inner, lens, player.batches());
    }
}

/// The images of a preset in this file, or of one that has no file.
pub fn images_of(file: Option<&Path>) -> Images {
    preview::forgiving(file.and_then(Path::parent).unwrap_or(Path::new("")))
}

fn load(effect: Effect) -> Reel {
    let (survey, mut player) = (preview::glance(&effect), effect.play());
    let area = survey.bounds.unwrap_or_default();
    let area = kurbo::Rect::from_center_size(area.center(), area.size() * CLOSER);
    // It starts at its fullest, which is also what a paused window shows.
    player.seek_ticks(survey.peak_time.max(survey.end.unwrap_or_default().scaled(0.2)));
    Reel { player, area, end: survey.end }
}
