//! What is said over the stage: a problem, and what an import dropped or guessed.

use crate::editor::actions::Request;
use crate::editor::app::App;
use crate::editor::selection::Tab;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::reveal;
use crate::editor::widgets::number::short;
use crate::editor::widgets::{button, note};
use crate::editor::words::{tr, tr_message, tr_with};
use crate::editor::{edits, errand::Errand};
use crate::schema::Step;
use eframe::egui::{Color32, Frame, Rect, ScrollArea, Ui, UiBuilder};

pub fn show(ui: &mut Ui, app: &mut App, stage: Rect) {
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(stage.shrink(10.0)));
    problem(ui, app);
    import(ui, app);
}

fn frame(edge: Color32) -> Frame {
    Frame::NONE.fill(theme::PANEL).stroke((1.0, edge)).corner_radius(5).inner_margin(8)
}

fn import(ui: &mut Ui, app: &mut App) {
    let Some(report) = &app.importing.report else { return };
    let dismissed = frame(theme::LINE).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(420.0));
        let notes = &report.effect.notes;
        ui.label(tr(if notes.is_empty() {
            "Imported"
        } else {
            "What the import dropped or guessed"
        }));
        ScrollArea::vertical().max_height(110.0).min_scrolled_height(0.0).show(ui, |ui| {
            notes.iter().for_each(|text| note(ui, theme::LABEL, format!("• {}", tr_message(text))));
        });
        let row = ui.horizontal(|ui| {
            if let Some(opposite) = report.opposite(&app.document.preset) {
                let flip = button(ui, Icon::ArrowUpDown, "Flip y");
                if flip.on_hover_text(tr("For an effect that is upside down.")).clicked() {
                    app.document.preset = opposite.clone();
                    ui.ctx().request_repaint();
                }
            }
            ui.button(tr("Dismiss")).clicked()
        });
        row.inner
    });
    app.importing.report.take_if(|_| dismissed.inner);
}

/// Says why the stage does not show what the panels hold.
fn problem(ui: &mut Ui, app: &mut App) {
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
        // An artist knows an emitter by its name, and "Show me" finds the field.
        let emitter = match problem.path[..] {
            [_, Step::Index(index), ..] => preset.emitters.get(index),
            _ => None,
        };
        let cause = match emitter {
            Some(emitter) => format!("{}: {}", emitter.name, tr_message(&problem.message)),
            None => tr_message(&problem.to_string()),
        };
        (
            format!("{}\n{cause}", tr("The stage shows the last version that worked.")),
            Some("Show me"),
        )
    } else if let Some((_, cause)) = missing {
        (tr_message(cause), Some("Relink…"))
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
    let asked = frame(theme::ERROR).show(ui, |ui| {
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
