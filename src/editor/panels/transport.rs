//! Play, pause and step, and what is alive now.

use crate::Player;
use crate::editor::commands::{Command, CommandStates};
use crate::editor::requests::Request;
use crate::editor::settings::{Ruler, Settings};
use crate::editor::state::{FrameGrid, Preview, frame_grid};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::icon_button;
use crate::editor::widgets::number::Spec;
use crate::editor::words::{grouped, tr, tr_with};
use crate::math::Ticks;
use crate::runtime::draw_cost::DrawCost;
use crate::schema::{Bounds, Unit};
use eframe::egui::{Align, ComboBox, Label, Layout, Popup, PopupCloseBehavior, RichText, Ui};

const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
const FRAME_RATES: [f64; 5] = [10.0, 12.0, 24.0, 30.0, 60.0];

pub fn show(
    ui: &mut Ui,
    commands: &CommandStates,
    preview: &mut Preview,
    settings: &mut Settings,
    grid: Option<&FrameGrid>,
) -> Vec<Request> {
    let frames = settings.frames;
    let mut requests = Vec::new();
    ui.horizontal(|ui| {
        let play = if preview.playing { Icon::Pause } else { Icon::Play };
        for (command, icon) in [
            (Command::Restart, Icon::SkipBack),
            (Command::StepBack, Icon::StepBack),
            (Command::Play, play),
            (Command::StepForward, Icon::StepForward),
            (Command::Stop, Icon::Square),
            (Command::Backwards, Icon::Rewind),
        ] {
            requests.extend(commands.icon_button(ui, command, icon));
        }
        ui.add_space(6.0);
        ruler_menu(ui, &mut settings.ruler);
        requests.extend(clock(ui, preview, frames, grid));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            requests.extend(commands.icon_button(ui, Command::Graphs, Icon::ChartSpline));
            requests.extend(commands.icon_button(ui, Command::Overdraw, Icon::Layers));
            ui.add_space(6.0);
            if let Some(player) = &mut preview.player {
                counts(ui, player, frames);
                draw_cost(ui, preview.draw_cost);
            }
        });
    });
    requests
}

fn ruler_menu(ui: &mut Ui, ruler: &mut Ruler) {
    let button = icon_button(ui, Icon::Ruler, "What the ruler counts");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let rates =
            FRAME_RATES.map(|fps| (Ruler::Rate(fps), tr_with("{} frames a second", &[&fps])));
        let others = [(Ruler::Time, "Time"), (Ruler::Backdrop, "The backdrop's frames")];
        for (choice, name) in others.map(|it| (it.0, tr(it.1).to_owned())).into_iter().chain(rates)
        {
            if ui.selectable_value(ruler, choice, name).clicked() {
                ui.close();
            }
        }
        let old = if let Ruler::Rate(fps) = *ruler { fps } else { 15.0 };
        let mut fps = old;
        ui.horizontal(|ui| {
            ui.label(tr("Another rate"));
            Spec::plain("Another rate", Unit::Rate, frame_grid::RATES)
                .number(ui, &mut fps, 70.0, "");
        });
        if fps != old {
            *ruler = Ruler::Rate(fps);
        }
    });
}

fn clock(
    ui: &mut Ui,
    preview: &Preview,
    frames: bool,
    grid: Option<&FrameGrid>,
) -> Option<Request> {
    let mut request = None;
    let speeds = ComboBox::from_id_salt("speed")
        .width(60.0)
        .selected_text(format!("{}×", preview.speed.abs()));
    let speeds = speeds.show_ui(ui, |ui| {
        for speed in SPEEDS {
            let signed = speed.copysign(preview.speed);
            if ui.selectable_label(preview.speed == signed, format!("{speed}×")).clicked() {
                request = Some(Request::SetSpeed(signed));
            }
        }
    });
    speeds.response.accessible_name(tr("Playback speed")).on_hover_text(tr("Playback speed"));
    let (cycle, time) = preview.playhead();
    let length = preview.length().seconds();
    let grain = if frames { 60.0 } else { 100.0 };
    let shown = (time.seconds() * grain).round() / grain;
    let mut typed = shown;
    let bounds = Bounds(0.0, length);
    let spec = Spec {
        name: tr("Playhead"),
        tip: tr("Drag it, or type a time."),
        unit: Unit::Seconds,
        frames,
        bounds,
    };
    spec.number(ui, &mut typed, 70.0, "");
    if typed != shown {
        request = Some(Request::Scrub(Ticks::from_seconds(typed)));
    }
    ui.weak(format!("/ {}", Unit::Seconds.text((length * grain).round() / grain, frames)));
    if let Some(grid) = grid {
        ui.label(tr_with("frame {}", &[&grid.number_at(time)]));
    }
    if cycle > 0 {
        ui.weak(tr_with("cycle {}", &[&(cycle + 1)]));
    }
    if let Some(seek) = preview.seeking() {
        if icon_button(ui, Icon::X, "Stop seeking").clicked() {
            seek.cancel();
        }
        ui.weak(format!("{} {:.0}%", tr("Seeking…"), seek.share() * 100.0));
    }
    request
}

fn counts(ui: &mut Ui, player: &mut Player, frames: bool) {
    if let Some((low, high)) = player.speed_range() {
        let unit = Unit::Speed.display(frames);
        let digits = usize::from(frames);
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

fn draw_cost(ui: &mut Ui, DrawCost { calls, megabytes, screens }: DrawCost) {
    let [megabytes, screens] = [format!("{megabytes:.1}"), format!("{screens:.2}")];
    let calls = if calls == 1 { tr("1 call").into() } else { tr_with("{} calls", &[&calls]) };
    let text = tr_with("{} · {} MB · {} screens", &[&calls, &megabytes, &screens]);
    let tip = "What a game pays to draw this frame: its draw calls, its texture memory, and how many \
               screens of 1920×1080 it paints.";
    ui.add_space(6.0);
    ui.add(Label::new(RichText::new(text).color(theme::LABEL)).truncate()).on_hover_text(tr(tip));
}
