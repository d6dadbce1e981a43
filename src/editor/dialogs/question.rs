//! Shows a question, and gives the request of its answer.

use super::{Dialog, EnterKey};
use crate::editor::requests::{Question, Request};
use crate::editor::widgets::main_button;
use crate::editor::words::tr;
use eframe::egui::{Label, ScrollArea, Ui};

pub struct QuestionDialog {
    question: Question,
    enter: EnterKey,
}

impl QuestionDialog {
    pub fn new(question: Question) -> Self {
        Self { question, enter: EnterKey::default() }
    }

    fn answer(&mut self, ui: &Ui, index: usize) -> Option<Request> {
        ui.close();
        self.question.answers.drain(..).nth(index).map(|answer| answer.1)
    }
}

impl Dialog for QuestionDialog {
    fn title(&self) -> &'static str {
        self.question.title
    }

    /// Room for all of its buttons in one row.
    fn width(&self) -> f32 {
        (120.0 * (self.question.answers.len() + 1) as f32).max(420.0)
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let text = Label::new(&self.question.text).selectable(true);
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| ui.add(text));
        self.enter.is_pressed(ui).then(|| self.answer(ui, 0))?
    }

    fn closing(&self) -> Option<&'static str> {
        Some(self.question.closing)
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        let clicked = self.question.answers.iter().enumerate().filter(|(index, (label, _))| {
            if *index == 0 { main_button(ui, label) } else { ui.button(tr(label)) }.clicked()
        });
        let (index, _) = clicked.last()?;
        self.answer(ui, index)
    }
}
