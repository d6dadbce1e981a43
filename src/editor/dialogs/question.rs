//! Some text, and a button for each answer.

use super::{Dialog, buttons};
use crate::editor::app::App;
use crate::editor::widgets::main_button;
use crate::editor::words::tr;
use eframe::egui::{Key, Label, ScrollArea, Ui};

type Deed = Box<dyn FnOnce(&mut App)>;

pub struct Question {
    title: &'static str,
    text: String,
    /// The first is the one that Enter gives.
    answers: Vec<(&'static str, Deed)>,
    closing: &'static str,
    /// The Enter that brought it up must not answer it.
    seen: bool,
}

impl Question {
    pub fn new(title: &'static str, text: String) -> Self {
        Self { title, text, answers: Vec::new(), closing: "Cancel", seen: false }
    }

    pub fn notice(title: &'static str, text: String) -> Self {
        Self::new(title, text).or_else("OK")
    }

    pub fn answer(mut self, label: &'static str, deed: impl FnOnce(&mut App) + 'static) -> Self {
        self.answers.push((label, Box::new(deed)));
        self
    }

    /// Names the answer that does nothing.
    pub fn or_else(self, closing: &'static str) -> Self {
        Self { closing, ..self }
    }
}

impl Dialog for Question {
    fn title(&self) -> &'static str {
        self.title
    }

    fn show(&mut self, ui: &mut Ui, app: &mut App) {
        ScrollArea::vertical()
            .max_height(320.0)
            .show(ui, |ui| ui.add(Label::new(&self.text).selectable(true)));
        let is_free = ui.memory(|memory| {
            memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id())
        });
        let entered = std::mem::replace(&mut self.seen, true)
            && is_free
            && ui.input(|i| i.key_pressed(Key::Enter));
        let mut given = entered.then_some(0);
        buttons(ui, self.closing, |ui| {
            for (index, (label, _)) in self.answers.iter().enumerate() {
                let button = if index == 0 { main_button(ui, label) } else { ui.button(tr(label)) };
                given = given.or(button.clicked().then_some(index));
            }
        });
        if let Some(index) = given {
            ui.close();
            self.answers.drain(..).nth(index).into_iter().for_each(|(_, deed)| deed(app));
        }
    }
}
