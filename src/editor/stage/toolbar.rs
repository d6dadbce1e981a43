//! The strips above and below the stage, and the banner on it.

use super::{Tool, anchors, freehand};
use crate::editor::actions::Request;
use crate::editor::app::App;
use crate::editor::commands::Command;
use crate::editor::panels::menus::tool;
use crate::editor::rails::usage::PURPOSES;
use crate::editor::selection::Tab;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::{reveal, variants};
use crate::editor::widgets::number::{Spec, Unit, short};
use crate::editor::widgets::{note, swatch};
use crate::editor::words::{tr, tr_with};
use crate::editor::{edits, errand::Errand};
use crate::math::Rgb;
use crate::schema::{Bounds, Step};
use eframe::egui::{
    Align, Button, Frame, Label, Layout, Margin, Panel, Rect, RichText, Ui, UiBuilder, vec2,
};

const TOOLS: [(Tool, Icon); 4] = [
    (Tool::Select, Icon::MousePointer2),
    (Tool::Pen, Icon::PenTool),
    (Tool::Freehand, Icon::Signature),
    (Tool::Try, Icon::Gamepad2),
];

pub fn tools(ui: &mut Ui, app: &mut App) {
    Panel::top("tools").frame(theme::panel(Margin::symmetric(6, 5))).show(ui, |ui| {
        ui.horizontal(|ui| {
            let is_wide = ui.available_width() > 670.0;
            for (each, icon) in TOOLS {
                let (command, on) = (Command::Use(each), app.stage.tool == each);
                if !is_wide {
                    tool(ui, app, command, icon);
                    continue;
                }
                let (entry, color) =
                    (command.entry(), if on { theme::ACCENT } else { theme::LABEL });
                let button = ui
                    .add(Button::selectable(on, (theme::icon(icon).color(color), tr(entry.label))));
                if button
                    .accessible_name(tr(entry.label))
                    .on_hover_text(entry.shortcut(ui.ctx()))
                    .clicked()
                {
                    app.requests.push(Request::Run(command));
                }
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| view(ui, app));
        });
    });
}

fn view(ui: &mut Ui, app: &mut App) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut background = Rgb(app.settings.background);
    swatch(ui, &mut background, theme::ROW, tr("Background color"));
    app.settings.background = background.0;
    tool(ui, app, Command::Frame, Icon::Maximize);
    tool(ui, app, Command::Paths, Icon::Route);
    tool(ui, app, Command::Handles, Icon::Move);
    tool(ui, app, Command::Snap, Icon::Magnet);
    tool(ui, app, Command::Grid, Icon::Grid3x3);
    if app.settings.snap {
        let spec = Spec {
            name: tr("Grid step"),
            tip: tr("Grid step"),
            unit: Unit::Pixels,
            frames: false,
            bounds: Bounds(1.0, 1024.0),
        };
        spec.number(ui, &mut app.settings.grid_step, 54.0, "");
    }
    if matches!(app.stage.tool, Tool::Pen | Tool::Freehand) {
        ui.allocate_ui(vec2(ui.available_width().min(132.0), theme::ROW), |ui| {
            let words =
                ("Rail's use", "What the selected emitter is to do with the rail that you draw.");
            variants(ui, &mut app.stage.purpose, words, &PURPOSES);
        });
    }
}

pub fn hint(ui: &mut Ui, app: &mut App) {
    let now = ui.input(|input| input.time);
    app.stage.news.take_if(|news| news.1 <= now);
    let hint = match app.stage.tool {
        Tool::Select if app.selection.rail.is_some() && app.settings.handles => anchors::HINT,
        Tool::Select => {
            "Drag the handles. Click a particle to pin its path. Press P to draw a rail."
        }
        Tool::Pen => app.stage.pen.hint(),
        Tool::Freehand => freehand::HINT,
        Tool::Try => "Drag to move the effect. Click to trigger it again.",
    };
    let text = match &app.stage.news {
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
                let zoom = RichText::new(format!("{:.0}%", app.stage.camera.zoom * 100.0))
                    .font(theme::small());
                if ui
                    .add(Button::new(zoom.color(theme::LABEL)).frame(false))
                    .on_hover_text(tr("Actual size"))
                    .clicked()
                {
                    app.requests.push(Request::Run(Command::ActualSize));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(text.font(theme::small())).truncate())
                });
            });
        });
    });
}

/// Says why the stage does not show what the panels hold.
pub fn banner(ui: &mut Ui, app: &mut App, stage: Rect) {
    let (preview, preset) = (&app.preview, &mut app.document.preset);
    let fault = preview
        .player
        .as_ref()
        .and_then(|player| player.fault())
        .or(preview.survey.as_ref().and_then(|s| s.fault));
    let mut missing = preview.images.missing.iter().flatten();
    let missing = missing
        .find(|(name, _)| edits::names::is_used(&mut preset.emitters, edits::names::files, name));
    let (text, deed) = if let Some(problem) = &preview.problem {
        (
            format!("{}\n{problem}", tr("The stage shows the last version that worked.")),
            Some("Show me"),
        )
    } else if let Some((_, cause)) = missing {
        (cause.clone(), Some("Relink…"))
    } else if let Some((fault, emitter)) =
        fault.and_then(|fault| Some((fault, preset.emitters.get(fault.emitter)?)))
    {
        let text =
            "A formula of “{}” gives no finite number at frame {}, so that particle is hidden.";
        (tr_with(text, &[&emitter.name, &short(fault.frame.into())]), None)
    } else if let Some(cause) = &app.recovery.failure {
        (tr_with("Autosave is not working: {}", &[cause]), None)
    } else {
        return;
    };
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(stage.shrink(10.0)));
    let frame =
        Frame::NONE.fill(theme::PANEL).stroke((1.0, theme::ERROR)).corner_radius(5).inner_margin(8);
    let asked = frame.show(ui, |ui| {
        note(ui, theme::ERROR, text);
        deed.is_some_and(|deed| {
            ui.button(tr(deed))
                .accessible_name(format!("{}: {}", tr("Problem"), tr(deed)))
                .clicked()
        })
    });
    match (&preview.problem, missing) {
        _ if !asked.inner => {}
        (Some(problem), _) => match &problem.path[..] {
            [_, Step::Index(index), rest @ ..] => {
                app.selection.choose_emitter(preset, *index);
                let is_holder = |module: &&&edits::modules::Module| {
                    module.fields.iter().any(|field| rest.first() == Some(&(*field).into()))
                };
                edits::modules::ALL
                    .iter()
                    .find(is_holder)
                    .inspect(|module| reveal(ui.ctx(), module.title));
            }
            _ => app.selection.tab = Tab::Effect,
        },
        (None, missing) => app
            .requests
            .extend(missing.map(|(name, _)| Request::Browse(Errand::Relink(name.clone())))),
    }
}
