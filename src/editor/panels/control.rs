//! What starts and ends an emitter.

use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::{Env, Form, pick_name, tick};
use crate::editor::widgets::icon_button;
use crate::editor::words::tr;
use crate::effect::{Emitter, Starts};
use eframe::egui::{Popup, TextEdit, Ui, vec2};

pub fn show(form: &mut Form<'_, '_>, e: &mut Emitter) {
    if e.parent.is_none() {
        let known = form.env.catalog.signals.first().cloned();
        let starts = [
            (Starts::Cycle, "In every cycle"),
            (Starts::Once, "Once, at the start"),
            (Starts::On(known.clone().unwrap_or("fire".into())), "At a signal"),
            (Starts::FirstPart, "In the first part"),
            (Starts::Part(known.clone().unwrap_or("next".into())), "In a later part"),
            (Starts::OnStop, "When the game stops it"),
        ];
        form.choice(e.starts(), "Plays", &starts);
        let info = e.starts.declaration();
        if let Starts::On(name) | Starts::Part(name) = &mut e.starts {
            form.field(info.bind(name, "fire".into()), "Signal", signal);
        }
        let words = ("Until", e.until().info.meaning);
        let other = known.filter(|name| e.starts.signal() != Some(name));
        form.field(e.until(), words.0, |ui, env, until| {
            tick(ui, until, || other.unwrap_or("release".into()), words);
            match until {
                Some(name) => signal(ui, env, name),
                None => _ = ui.weak(tr("no signal")),
            }
        });
    }
    form.optional(e.fade_on_stop(), (0.3, "particles live on"), "Fade on stop");
    form.flag(e.enabled(), "Enabled");
    if e.endless && e.fade_on_stop.is_none() {
        form.note("Endless particles need a fade on stop, or the effect never finishes.");
    }
}

/// Any name can be typed, and the effect's other signals can be picked.
fn signal(ui: &mut Ui, env: &mut Env<'_>, name: &mut String) {
    let width = ui.available_width() - theme::ROW - 18.0;
    ui.add(TextEdit::singleline(name).desired_width(width).char_limit(128).margin(vec2(6.0, 3.0)));
    Popup::menu(&icon_button(ui, Icon::ChevronDown, "The effect's signals")).show(|ui| {
        *name = pick_name(ui, &env.catalog.signals, Some(name)).unwrap_or(name.clone());
    });
}
