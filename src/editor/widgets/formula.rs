//! The formula box: highlighting, an underline at the fault, names to insert, and examples.

use super::form::Form;
use super::note;
use crate::ballistics::formula::{
    Constants, Formula, FormulaError, FormulaParameter, Kind, names, tokens,
};
use crate::ballistics::{Direction, Travel};
use crate::editor::edits::formulas::{EXAMPLES, Example};
use crate::editor::theme;
use crate::editor::words::{tr, tr_message};
use crate::schema::{Problem, limits};
use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::{self, FontId, ScrollArea, Stroke, TextBuffer, TextEdit, TextFormat, Ui};

const MEANINGS: [(&str, &str); 16] = [
    ("p.time", "frames of motion, 60 a second"),
    ("p.seconds", "seconds of motion"),
    ("p.life", "0 at birth, 1 at death"),
    ("p.index", "place in the burst, from 0"),
    ("p.num", "size of the burst"),
    ("p.burst", "number of the burst"),
    ("p.ran", "the particle's own, 0 to 1"),
    ("p.v0", "Speed, in px a frame"),
    ("p.wave", "Wave, in px a frame"),
    ("p.a", "Acceleration, in px a frame²"),
    ("p.vMin", "Minimum speed"),
    ("p.vMax", "Maximum speed"),
    ("p.d0", "Angle, in degrees"),
    ("p.sFace", "Facing, or else Angle"),
    ("p.sDegree", "Spread, in degrees"),
    ("p.dv", "Turn rate, in degrees a frame"),
];

fn fault(text: &str, parameters: &[FormulaParameter]) -> Option<FormulaError> {
    Formula::compile(text, &Constants::new(&Travel::default(), &Direction::default(), parameters))
        .err()
}

fn highlight(text: &str, parameters: &[FormulaParameter]) -> LayoutJob {
    let wrong = fault(text, parameters).map(|error| error.span);
    let mut job = LayoutJob::default();
    let mut end = 0;
    let format = |color| TextFormat::simple(FontId::monospace(12.0), color);
    let last = tokens(text).last().map(|token| token.span);
    for token in tokens(text) {
        let color = match token.kind {
            Kind::Number => theme::SOLID,
            Kind::Name if text[token.span.clone()].starts_with(FormulaParameter::PREFIX) => {
                theme::DRIVEN
            }
            Kind::Name if text[token.span.clone()].starts_with("p.") => theme::ACCENT,
            Kind::Name if text[token.span.clone()].contains('.') => theme::RAIL,
            Kind::Name => theme::TEXT,
            Kind::Keyword => theme::TARGET,
            Kind::Symbol => theme::LABEL,
            Kind::Comment => theme::FAINT,
            Kind::Stray => theme::ERROR,
        };
        // A fault at the very end has no text of its own, so the last token stands for it.
        let is_wrong = wrong.as_ref().is_some_and(|wrong| {
            let is_past = wrong.start >= token.span.end && last.as_ref() == Some(&token.span);
            is_past || (wrong.start < token.span.end && token.span.start < wrong.end)
        });
        let underline = if is_wrong { Stroke::new(2.0, theme::ERROR) } else { Stroke::NONE };
        job.append(&text[end..token.span.start], 0.0, format(theme::TEXT));
        job.append(&text[token.span.clone()], 0.0, TextFormat { underline, ..format(color) });
        end = token.span.end;
    }
    job.append(&text[end..], 0.0, format(theme::TEXT));
    job
}

impl Form<'_, '_> {
    /// Returns an example that was picked, which may need more than this one formula.
    pub fn formula(&mut self, text: &mut String, name: &'static str) -> Option<&'static Example> {
        let id = self.id(name).with("formula");
        let ui = &mut *self.ui;
        let parameters = &self.env.catalog.formula_parameters;
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let mut job = highlight(text.as_str(), parameters);
            job.wrap.max_width = width;
            ui.painter().layout_job(job)
        };
        let edit =
            TextEdit::multiline(text).id(id).font(egui::TextStyle::Monospace).desired_rows(3);
        let edit = edit.desired_width(f32::INFINITY).char_limit(limits::FORMULA_BYTES + 1);
        ui.add(edit.layouter(&mut layouter)).accessible_name(tr(name));
        let mut example = None;
        ui.horizontal(|ui| {
            ui.menu_button(tr("Insert a name"), |ui| {
                ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                    for name in
                        parameters.iter().map(|parameter| parameter.name.as_str()).chain(names())
                    {
                        let meaning = MEANINGS
                            .iter()
                            .find(|known| known.0 == name)
                            .map_or("", |known| tr(known.1));
                        if ui.add(egui::Button::new(name).shortcut_text(meaning)).clicked() {
                            insert(ui.ctx(), id, text, name);
                        }
                    }
                });
            });
            ui.menu_button(tr("Examples"), |ui| {
                example =
                    EXAMPLES.iter().filter(|example| ui.button(tr(example.name)).clicked()).last();
            });
        });
        if let Some(error) = fault(text, parameters) {
            let problem = Problem::from(error);
            self.env.problem.take_if(|other| other.message == problem.message);
            note(ui, theme::ERROR, tr_message(&problem));
        }
        example
    }
}

fn insert(ctx: &egui::Context, id: egui::Id, text: &mut String, name: &str) {
    let mut state = TextEdit::load_state(ctx, id).unwrap_or_default();
    let end = CCursorRange::one(CCursor::new(text.chars().count()));
    let mut cursor = text.delete_selected(&state.cursor.char_range().unwrap_or(end));
    text.insert_text_at(&mut cursor, name, usize::MAX);
    state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
    state.store(ctx, id);
    ctx.memory_mut(|memory| memory.request_focus(id));
}
