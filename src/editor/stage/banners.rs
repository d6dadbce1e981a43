//! What is said over the stage: problems, an import's notes, and the offer of the last file.

use crate::editor::commands::Command;
use crate::editor::requests::{Edit, FileAction, FilePurpose, ImportReport, Next, Request};
use crate::editor::state::Preview;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::number::short;
use crate::editor::widgets::{button, icon_button, note};
use crate::editor::words::{tr, tr_message, tr_with};
use crate::effect::{FILES, Finish, Preset, refers_to};
use crate::message::Message;
use crate::schema::Step;
use eframe::egui::{Color32, Frame, ScrollArea, Slider, Ui};
use std::path::PathBuf;

pub fn frame(edge: Color32) -> Frame {
    Frame::NONE.fill(theme::PANEL).stroke((1.0, edge)).corner_radius(5).inner_margin(8)
}

pub fn import(
    ui: &mut Ui,
    preset: &Preset,
    shown: &mut Option<Box<ImportReport>>,
) -> Option<Request> {
    let report = shown.as_mut()?;
    let mut request = None;
    let dismissed = frame(theme::LINE).show(ui, |ui| {
        ui.set_max_width(ui.available_width().min(420.0));
        let notes = &report.effect.notes;
        ui.label(tr(if notes.is_empty() {
            "Imported"
        } else {
            "What the import dropped or guessed"
        }));
        ScrollArea::vertical().max_height(110.0).min_scrolled_height(0.0).show(ui, |ui| {
            for text in notes.iter() {
                note(ui, theme::LABEL, format!("• {}", tr_message(text)));
            }
        });
        // Another rank would lose the user's edits.
        if !report.ranked.is_empty() && *preset == report.effect.preset {
            let slider = Slider::new(&mut report.rank, 0.0..=1.0).step_by(0.1).text(tr("Rank"));
            let is_moved = ui.add(slider).on_hover_text(tr("The pattern's difficulty.")).changed();
            let chosen = report.ranked.iter().find(|it| (it.0 - report.rank).abs() < 0.05);
            if let Some((_, effect)) = chosen.filter(|_| is_moved) {
                report.effect = effect.clone();
                request = Some(Edit::Replace(effect.preset.clone().into()).into());
            }
        }
        let row = ui.horizontal(|ui| {
            if let Some(opposite) = report.opposite(preset) {
                let flip = button(ui, Icon::ArrowUpDown, "Flip y");
                if flip.on_hover_text(tr("For an effect that is upside down.")).clicked() {
                    request = Some(Edit::Replace(opposite.clone().into()).into());
                }
            }
            if ui.button(tr("Scale in time or space…")).clicked() {
                request = Some(Command::Scale.into());
            }
            ui.button(tr("Dismiss")).clicked()
        });
        row.inner
    });
    shown.take_if(|_| dismissed.inner);
    request
}

pub fn last_file(ui: &mut Ui, offered: &mut Option<PathBuf>) -> Option<Request> {
    let file = offered.clone()?;
    let label = tr_with("Open “{}” again", &[&file.file_name().unwrap_or_default().display()]);
    let buttons = |ui: &mut Ui| {
        let opens = ui
            .button((theme::icon(Icon::History), &*label))
            .accessible_name(&label)
            .on_hover_text(file.display().to_string())
            .clicked();
        offered.take_if(|_| icon_button(ui, Icon::X, "Dismiss").clicked());
        opens
    };
    frame(theme::ACCENT)
        .show(ui, |ui| ui.horizontal(buttons).inner)
        .inner
        .then(|| FileAction::Leave(Next::File(file)).into())
}

/// How the stage's picture differs from a game's, or from what the preset asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Difference {
    CutShort,
    GlowOrBlur,
    PixelArt,
    TooLargeForPixelArt,
    Overdraw,
}

pub fn difference(ui: &mut Ui, difference: Difference, finish: &mut Finish) {
    let text = match difference {
        Difference::CutShort => {
            "Too many large particles overlap, so the stage shows only some. Zoom out, or use fewer."
        }
        Difference::GlowOrBlur => "A game shows no glow and no motion blur. Only exports do.",
        Difference::PixelArt => "A game shows smooth shapes, and not this pixel art.",
        Difference::TooLargeForPixelArt => {
            "This frame is too large for pixel art, so a game shows smooth shapes. Use a larger pixel size."
        }
        Difference::Overdraw => "Overdraw: 8 layers are red, 24 are yellow and 64 are white.",
    };
    frame(theme::LINE).show(ui, |ui| {
        note(ui, theme::LABEL, tr(text));
        if difference == Difference::PixelArt
            && button(ui, Icon::Gamepad2, "Play it in games").clicked()
        {
            finish.in_games = true;
        }
    });
}

/// Says why the stage does not show what the panels hold.
pub fn problem(
    ui: &mut Ui,
    preset: &Preset,
    preview: &Preview,
    autosave_failure: Option<&Message>,
) -> Option<Request> {
    let fault = preview.player.as_ref().and_then(|player| player.fault()).or(preview
        .findings
        .survey
        .as_ref()
        .and_then(|s| s.fault));
    let mut missing = preview.compiled.assets.missing.iter().flatten();
    let missing = missing.find(|(name, _)| refers_to(preset, FILES, name));
    let (text, remedy) = if let Some(problem) = &preview.compiled.problem {
        // An artist knows an emitter by its name, and "Show me" finds the field.
        let emitter = match problem.path[..] {
            [_, Step::Index(index), ..] => preset.emitters.get(index),
            _ => None,
        };
        let cause = match emitter {
            Some(emitter) => format!("{}: {}", emitter.name, tr_message(&problem.message)),
            None => tr_message(problem),
        };
        (
            format!("{}\n{cause}", tr("The stage shows the last version that worked.")),
            Some(("Show me", Request::from(Edit::ShowField(problem.path.clone())))),
        )
    } else if let Some((name, cause)) = missing {
        let relink = FileAction::Browse(FilePurpose::Relink(name.clone()));
        (tr_message(cause), Some(("Relink…", relink.into())))
    } else if let Some((fault, emitter)) =
        fault.and_then(|fault| Some((fault, preset.emitters.get(fault.emitter)?)))
    {
        let text =
            "A formula of “{}” gives no finite number at frame {}, so that particle is hidden.";
        (tr_with(text, &[&emitter.name, &short(fault.frame.into())]), None)
    } else {
        (tr_with("Autosave is not working: {}", &[&tr_message(autosave_failure?)]), None)
    };
    let banner = frame(theme::ERROR).show(ui, |ui| {
        note(ui, theme::ERROR, text);
        let (label, request) = remedy?;
        let button =
            ui.button(tr(label)).accessible_name(format!("{}: {}", tr("Problem"), tr(label)));
        button.clicked().then_some(request)
    });
    banner.inner
}
