//! Play, pause and step, and what is alive now.

use super::menus::tool;
use crate::editor::app::App;
use crate::editor::commands::Command;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::number::{Spec, Unit};
use crate::editor::words::{grouped, tr, tr_with};
use crate::math::Ticks;
use crate::schema::Bounds;
use eframe::egui::{Align, ComboBox, Layout, RichText, Ui};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];

pub fn show(ui: &mut Ui, app: &mut App) {
    ui.horizontal(|ui| {
        let play = if app.preview.playing { Icon::Pause } else { Icon::Play };
        for (command, icon) in [
            (Command::Restart, Icon::SkipBack),
            (Command::StepBack, Icon::StepBack),
            (Command::Play, play),
            (Command::StepForward, Icon::StepForward),
            (Command::Stop, Icon::Square),
            (Command::Backwards, Icon::Rewind),
        ] {
            tool(ui, app, command, icon);
        }
        ui.add_space(6.0);
        clock(ui, app);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            tool(ui, app, Command::Graphs, Icon::ChartSpline);
            ui.add_space(6.0);
            counts(ui, app);
        });
    });
}

fn clock(ui: &mut Ui, app: &mut App) {
    let (preview, frames) = (&mut app.preview, app.settings.frames);
    let speeds = ComboBox::from_id_salt("speed")
        .width(60.0)
        .selected_text(format!("{}×", preview.speed.abs()));
    let speeds = speeds.show_ui(ui, |ui| {
        for speed in SPEEDS {
            let signed = speed.copysign(preview.speed);
            ui.selectable_value(&mut preview.speed, signed, format!("{speed}×"));
        }
    });
    speeds.response.accessible_name(tr("Playback speed")).on_hover_text(tr("Playback speed"));
    let ((cycle, time), length) = (preview.playhead(), preview.length().seconds());
    let grain = if frames { 60.0 } else { 100.0 };
    let shown = (time.seconds() * grain).round() / grain;
    let (mut typed, bounds) = (shown, Bounds(0.0, length));
    let spec = Spec {
        name: tr("Playhead"),
        tip: tr("Drag it, or type a time."),
        unit: Unit::Seconds,
        frames,
        bounds,
    };
    spec.number(ui, &mut typed, 70.0, "");
    if typed != shown {
        preview.scrub(Ticks::from_seconds(typed));
    }
    ui.weak(format!("/ {}", Unit::Seconds.text((length * grain).round() / grain, frames)));
    if cycle > 0 {
        ui.weak(tr_with("cycle {}", &[&(cycle + 1)]));
    }
    if preview.is_seeking() {
        ui.weak(tr("Seeking…"));
    }
}

fn counts(ui: &mut Ui, app: &mut App) {
    let Some(player) = &mut app.preview.player else { return };
    if let Some((low, high)) = player.speed_range() {
        let unit = Unit::Speed.display(app.settings.frames);
        let digits = usize::from(app.settings.frames);
        let [low, high] =
            [low, high].map(|speed| format!("{:.digits$}", f64::from(speed) * unit.factor));
        let range = if low == high { low } else { format!("{low}–{high}") };
        let text = RichText::new(range + unit.suffix).color(theme::LABEL);
        ui.allocate_ui((96.0, theme::ROW).into(), |ui| {
            ui.set_min_width(96.0);
            ui.label(text).on_hover_text(tr("The slowest and the fastest particle."));
        });
    }
    ui.label(tr_with("{} live", &[&grouped(player.live_count())]));
}
