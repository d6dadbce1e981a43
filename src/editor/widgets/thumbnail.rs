//! A small live picture of an effect.

use super::picture::Picture;
use crate::Vertex;
use crate::editor::background::Background;
use crate::editor::platform::Platform;
use crate::editor::state::quick_survey;
use crate::editor::theme;
use crate::effect::Preset;
use crate::math::{Ticks, Vec2};
use crate::render::Projection;
use crate::runtime::slow_bake::SlowBake;
use crate::runtime::{Assets, Effect, Player};
use eframe::egui::{Rect, Ui};

/// Above this many steps in a seek, the picture stands still.
const TOO_HEAVY: f64 = 2e6;
/// The edges of an effect are faint, so the picture is cut a little closer than its bounds.
const CLOSER: f64 = 0.8;
/// The moments that are tried for a picture that stands still.
const LOOKS: u8 = 12;

struct Playback {
    player: Player,
    area: kurbo::Rect,
    /// When an effect that ends is played again.
    end: Option<Ticks>,
    /// The moment that it shows while it stands still.
    poster: Ticks,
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
            let preset = preset.clone();
            let mut assets = assets();
            let mut bake = None;
            let platform = Platform::of(ui.ctx());
            self.loading.start_in_steps(ui.ctx(), move || {
                let bake = bake.get_or_insert_with(|| SlowBake::begin(&preset, &mut assets));
                bake.step();
                let effect = bake.is_finished().then(|| Effect::compile(&preset, &mut assets))?;
                Some(effect.ok().filter(|effect| is_bearable(effect, platform)).map(playback))
            });
        }
        self.playback = self.loading.poll(ui.ctx()).flatten().or(self.playback.take());
        ui.painter().rect_filled(rect, 5, theme::WELL);
        let Some(Playback { player, area, end, poster }) = &mut self.playback else { return };
        if moving && player.effect().seek_steps() < TOO_HEAVY {
            if end.is_some_and(|end| player.now() > end) {
                player.restart();
            }
            player.advance(ui.input(|input| input.stable_dt).min(0.1));
            ui.ctx().request_repaint();
        } else if player.now() != *poster {
            player.seek_ticks(*poster);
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
    let survey = quick_survey(&effect);
    let mut player = effect.play();
    let area = survey.bounds.unwrap_or_default();
    let area = kurbo::Rect::from_center_size(area.center(), area.size() * CLOSER);
    let mut poster = survey.peak_time;
    if effect.seek_steps() < TOO_HEAVY {
        let length = survey.end.unwrap_or(Ticks::from_seconds(effect.duration()));
        // A short effect is over early, so the looks are closer together there.
        let times =
            (1..=LOOKS).map(|n| length.scaled((f64::from(n) / f64::from(LOOKS + 1)).powi(2)));
        let inks = times.map(|time| (ink_at(&mut player, time), time));
        poster = inks.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(poster, |most| most.1);
    }
    player.seek_ticks(poster);
    Playback { player, area, end: survey.end, poster }
}

/// How much there is to see: the sizes of all that is drawn, by its brightness.
fn ink_at(player: &mut Player, time: Ticks) -> f32 {
    player.seek_ticks(time);
    let ink = |[a, b, c]: [Vertex; 3]| {
        let side = |to: Vertex| Vec2::from(to.position) - a.position.into();
        let [red, green, blue, alpha] = a.color.map(f32::from);
        side(b).cross(side(c)).abs().sqrt() * alpha * red.max(green).max(blue)
    };
    player.smooth_batches(&[]).flat_map(|batch| batch.triangles()).map(ink).sum()
}

#[test]
fn a_short_flash_in_a_long_loop_stands_still_on_the_flash() {
    let text = "(version: 1, duration: 3, looping: true, emitters: [(emission: (bursts: [(count: 9)]),
        lifetime: 0.3, alpha: (over_life: [(at: 0, value: 0), (at: 0.5, value: 1), (at: 1, value: 0)]))])";
    let poster = playback(Effect::from_ron(text).unwrap()).poster.seconds();
    assert!((0.1..0.2).contains(&poster), "{poster}");
}
