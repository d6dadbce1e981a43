//! A first effect, step by step, on a card over the stage.

use super::banners::frame;
use crate::editor::commands::Command;
use crate::editor::edits::modules::{self, Module};
use crate::editor::edits::templates::Template;
use crate::editor::requests::{Edit, Request, RowPlace};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::{button, icon_button, note};
use crate::editor::words::{tr, tr_with};
use crate::effect::{Emitter, Preset};
use eframe::egui::Ui;

struct Step {
    text: &'static str,
    /// The label of its button, and what that asks for.
    help: (&'static str, fn() -> Vec<Request>),
    /// It is given the effect, and the emitter as it was added.
    is_done: fn(&Preset, &Emitter) -> bool,
}

fn row(module: &Module, label: &'static str) -> Vec<Request> {
    vec![Edit::SelectEmitter(0).into(), Edit::ShowRow(RowPlace::in_module(module, label)).into()]
}

const STEPS: [Step; 7] = [
    Step {
        text: "An effect is made of emitters. Click + beside Emitters, at the bottom left, and add a burst of sparks.",
        help: ("Do it for me", || vec![Command::Add(Template::Burst).into()]),
        is_done: |effect, _| !effect.emitters.is_empty(),
    },
    Step {
        text: "The modules at the right shape the emitter. In Emission, drag Count up to about 60.",
        help: ("Show me", || row(&modules::EMISSION, "Count")),
        is_done: |effect, new| effect.emitters.iter().any(|it| it.emission != new.emission),
    },
    Step {
        text: "Let the sparks fall. In Velocity, set the y of Gravity to about 600.",
        help: ("Show me", || row(&modules::VELOCITY, "Gravity")),
        is_done: |effect, new| effect.emitters.iter().any(|it| it.velocity != new.velocity),
    },
    Step {
        text: "In Color over life, click the palette button under the gradient, and choose other colors.",
        help: ("Show me", || row(&modules::COLOR, "Color over life")),
        is_done: |effect, new| effect.emitters.iter().any(|it| it.color != new.color),
    },
    Step {
        text: "In Sprite, click Image. The last row has shapes of your own. Choose the spark.",
        help: ("Show me", || row(&modules::SPRITE, "Image")),
        is_done: |effect, new| effect.emitters.iter().any(|it| it.sprite.image != new.sprite.image),
    },
    Step {
        text: "Effects are built in layers. Drag a preset from the left onto the stage. It arrives as a folder.",
        help: ("Show me", || vec![Request::SearchPresets("hit")]),
        is_done: |effect, _| effect.emitters.iter().any(|it| it.folder.is_some()),
    },
    Step {
        text: "That is a whole effect. Save it, and play the file in your game. Ctrl+E makes a sprite sheet of it.",
        help: ("Save", || vec![Command::Save.into()]),
        is_done: |_, _| false,
    },
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Guide {
    #[default]
    Closed,
    Offered,
    At(usize),
}

impl Guide {
    pub fn show(&mut self, ui: &mut Ui, preset: &Preset) -> Vec<Request> {
        match *self {
            Self::Closed => Vec::new(),
            Self::Offered => frame(theme::LINE).show(ui, |ui| self.offer(ui)).inner,
            Self::At(number) => {
                frame(theme::ACCENT).show(ui, |ui| self.step(ui, number, preset)).inner
            }
        }
    }

    fn offer(&mut self, ui: &mut Ui) -> Vec<Request> {
        let mut requests = Vec::new();
        ui.horizontal(|ui| {
            if button(ui, Icon::GraduationCap, "Build a first effect").clicked() {
                requests.push(Command::Guide.into());
            }
            if icon_button(ui, Icon::X, "Dismiss").clicked() {
                *self = Self::Closed;
            }
        });
        requests
    }

    fn step(&mut self, ui: &mut Ui, number: usize, preset: &Preset) -> Vec<Request> {
        let step = &STEPS[number];
        let mut requests = Vec::new();
        ui.set_max_width(ui.available_width().min(300.0));
        note(
            ui,
            theme::ACCENT,
            tr_with("A first effect: step {} of {}", &[&(number + 1), &STEPS.len()]),
        );
        ui.label(tr(step.text));
        let is_busy = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        let mut goes_on = !is_busy && (step.is_done)(preset, &Template::Burst.emitter());
        ui.horizontal(|ui| {
            if ui.button(tr(step.help.0)).clicked() {
                requests = step.help.1();
            }
            goes_on |= number + 1 < STEPS.len() && ui.button(tr("Skip")).clicked();
            if ui.button(tr("Close")).clicked() {
                *self = Self::Closed;
            }
        });
        if goes_on {
            *self = Self::At(number + 1);
            ui.ctx().request_repaint();
        }
        requests
    }
}
