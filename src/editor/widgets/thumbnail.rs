//! A small live picture of an effect.

use super::picture::Picture;
use crate::editor::background::Background;
use crate::editor::platform::Platform;
use crate::editor::state::quick_survey;
use crate::editor::theme;
use crate::effect::Preset;
use crate::math::Ticks;
use crate::render::Projection;
use crate::runtime::slow_bake::SlowBake;
use crate::runtime::{Assets, Effect, Player};
use eframe::egui::{Rect, Ui};

/// Above this many steps in a seek, the picture stands still.
const TOO_HEAVY: f64 = 2e6;
/// The edges of an effect are faint, so the picture is cut a little closer than its bounds.
const CLOSER: f64 = 0.8;

struct Playback {
    player: Player,
    area: kurbo::Rect,
    /// When an effect that ends is played again.
    end: Option<Ticks>,
}

#[derive(Default)]
pub struct Thumbnail {
    playback: Option<Playback>,
    loading: Background<Option<Playback>>,
    asked: bool,
    picture: Picture,
}

impl Thumbnail {
    /// Compiles the preset in the background the first time. `assets` gives its assets then.
    pub fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        preset: &Preset,
        assets: impl FnOnce() -> Assets,
        moving: bool,
    ) {
        if !std::mem::replace(&mut self.asked, true) {
            let (preset, mut assets) = (preset.clone(), assets());
            let (mut bake, platform) = (None, Platform::of(ui.ctx()));
            self.loading.start_in_steps(ui.ctx(), move || {
                let bake = bake.get_or_insert_with(|| SlowBake::begin(&preset, &mut assets));
                bake.step();
                let effect = bake.is_finished().then(|| Effect::compile(&preset, &mut assets))?;
                Some(effect.ok().filter(|effect| is_bearable(effect, platform)).map(playback))
            });
        }
        self.playback = self.loading.poll(ui.ctx()).flatten().or(self.playback.take());
        ui.painter().rect_filled(rect, 5, theme::WELL);
        let Some(Playback { player, area, end }) = &mut self.playback else { return };
        if moving && player.effect().seek_steps() < TOO_HEAVY {
            if end.is_some_and(|end| player.now() > end) {
                player.restart();
            }
            player.advance(ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        }
        let inner = rect.shrink(2.0);
        let projection = Projection::fitting(*area, [inner.width() as u32, inner.height() as u32]);
        self.picture.paint(ui, inner, projection, &player.effect().clone(), player.batches());
    }
}

/// A page would stand still while it looked through a heavy effect.
fn is_bearable(effect: &Effect, platform: Platform) -> bool {
    !platform.is_browser() || effect.seek_steps() < TOO_HEAVY
}

fn playback(effect: Effect) -> Playback {
    let (survey, mut player) = (quick_survey(&effect), effect.play());
    let area = survey.bounds.unwrap_or_default();
    let area = kurbo::Rect::from_center_size(area.center(), area.size() * CLOSER);
    // It starts at its fullest, which is also what a paused window shows.
    player.seek_ticks(survey.peak_time.max(survey.end.unwrap_or_default().scaled(0.2)));
    Playback { player, area, end: survey.end }
}
