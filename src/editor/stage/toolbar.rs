//! The strips above and below the stage.

use crate::editor::commands::{Command, CommandStates, Tool};
use crate::editor::rails::usage::{RAIL_USES, RailUse};
use crate::editor::requests::Request;
use crate::editor::settings::Settings;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::variants;
use crate::editor::widgets::number::Spec;
use crate::editor::widgets::swatch;
use crate::editor::words::tr;
use crate::schema::{Bounds, Unit};
use crate::values::Rgb;
use eframe::egui::{Align, Button, Label, Layout, Margin, Panel, RichText, Ui, vec2};

const TOOLS: [(Tool, Icon); 4] = [
    (Tool::Select, Icon::MousePointer2),
    (Tool::Pen, Icon::PenTool),
    (Tool::Freehand, Icon::Signature),
    (Tool::Try, Icon::Gamepad2),
];

pub fn tools(
    ui: &mut Ui,
    commands: &CommandStates,
    settings: &mut Settings,
    rail_use: &mut RailUse,
) -> Vec<Request> {
    let mut requests = Vec::new();
    Panel::top("tools").frame(theme::panel(Margin::symmetric(6, 5))).show(ui, |ui| {
        ui.horizontal(|ui| {
            let is_wide = ui.available_width() > 700.0;
            if !settings.presets {
                requests.extend(commands.icon_button(ui, Command::Presets, Icon::PanelLeftOpen));
            }
            for (each, icon) in TOOLS {
                let command = Command::Use(each);
                let on = commands.checked.contains(&Command::Use(each));
                if !is_wide {
                    requests.extend(commands.icon_button(ui, command, icon));
                    continue;
                }
                let entry = command.entry();
                let color = if on { theme::ACCENT } else { theme::LABEL };
                let button = ui
                    .add(Button::selectable(on, (theme::icon(icon).color(color), tr(entry.label))));
                if button
                    .accessible_name(tr(entry.label))
                    .on_hover_text(entry.shortcut(ui.ctx()))
                    .clicked()
                {
                    requests.push(Request::Run(command));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                requests.extend(view(ui, commands, settings, rail_use))
            });
        });
    });
    requests
}

fn view(
    ui: &mut Ui,
    commands: &CommandStates,
    settings: &mut Settings,
    rail_use: &mut RailUse,
) -> Vec<Request> {
    let mut requests = Vec::new();
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut background = Rgb(settings.background);
    swatch(ui, &mut background, theme::ROW, tr("Background color"));
    settings.background = background.0;
    requests.extend(commands.icon_button(ui, Command::Frame, Icon::Maximize));
    if commands.enabled.contains(&Command::Finish) {
        requests.extend(commands.icon_button(ui, Command::Finish, Icon::Paintbrush));
    }
    requests.extend(commands.icon_button(ui, Command::Paths, Icon::Route));
    requests.extend(commands.icon_button(ui, Command::Handles, Icon::Move));
    requests.extend(commands.icon_button(ui, Command::SetKeys, Icon::DiamondPlus));
    requests.extend(commands.icon_button(ui, Command::Snap, Icon::Magnet));
    requests.extend(commands.icon_button(ui, Command::Grid, Icon::Grid3x3));
    if settings.snap {
        let spec = Spec::plain("Grid step", Unit::Pixels, Bounds(1.0, 1024.0));
        spec.number(ui, &mut settings.grid_step, 54.0, "");
    }
    if [Tool::Pen, Tool::Freehand]
        .iter()
        .any(|tool| commands.checked.contains(&Command::Use(*tool)))
    {
        ui.allocate_ui(vec2(ui.available_width().min(132.0), theme::ROW), |ui| {
            let words =
                ("Rail's use", "What the selected emitter is to do with the rail that you draw.");
            variants(ui, rail_use, words, &RAIL_USES);
        });
    }
    requests
}

/// The hint, or in its place the news until its time is up.
pub fn status(
    ui: &mut Ui,
    hint: &'static str,
    news: &mut Option<(String, f64)>,
    zoom: f64,
) -> Option<Request> {
    let now = ui.input(|input| input.time);
    let mut request = None;
    news.take_if(|news| news.1 <= now);
    let text = match &*news {
        Some((news, until)) => {
            ui.ctx().request_repaint_after_secs((until - now) as f32);
            RichText::new(news).color(theme::ACCENT)
        }
        None => RichText::new(tr(hint)).color(theme::FAINT),
    };
    Panel::bottom("hint").frame(theme::panel(Margin::symmetric(8, 2))).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let zoom = RichText::new(format!("{:.0}%", zoom * 100.0)).font(theme::small());
                if ui
                    .add(Button::new(zoom.color(theme::LABEL)).frame(false))
                    .on_hover_text(tr("Actual size"))
                    .clicked()
                {
                    request = Some(Command::ActualSize.into());
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text.font(theme::small())).truncate())
                });
            });
        });
    });
    request
}
