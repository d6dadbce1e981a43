//! Windows over the editor that wait for an answer.

mod export;
mod files;
mod help;
mod imports;
mod question;
mod rescale;
mod variations;

pub use export::Export;
pub use files::FileBrowser;
pub use help::{Palette, Shortcuts};
pub use imports::Imports;
pub use question::Question;
pub use rescale::Rescale;
pub use variations::Variations;

use super::app::App;
use super::widgets::form::{Catalog, Env, Form};
use super::words::tr;
use eframe::egui::{Align, Frame, Id, Layout, Modal, Ui};

pub trait Dialog {
    fn title(&self) -> &'static str;

    fn width(&self) -> f32 {
        420.0
    }

    /// `ui.close()` closes it, as Esc and a click outside do.
    fn show(&mut self, ui: &mut Ui, app: &mut App);
}

impl App {
    pub fn ask(&mut self, dialog: impl Dialog + 'static) {
        self.dialogs.push(Box::new(dialog));
        self.ctx.request_repaint();
    }
}

pub fn show(app: &mut App) {
    let (ctx, mut open) = (app.ctx.clone(), std::mem::take(&mut app.dialogs));
    let mut depth = 0;
    open.retain_mut(|dialog| {
        depth += 1;
        let frame = Frame::window(&ctx.global_style());
        let modal = Modal::new(Id::unique((dialog.title(), depth))).frame(frame).show(&ctx, |ui| {
            ui.set_width(dialog.width());
            ui.heading(tr(dialog.title()));
            ui.add_space(6.0);
            dialog.show(ui, app);
        });
        !modal.should_close()
    });
    app.dialogs.splice(..0, open);
}

/// A dialog's last row, laid from the right. The button that only closes it comes last.
fn buttons(ui: &mut Ui, closing: &'static str, add: impl FnOnce(&mut Ui)) {
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding = (12.0, 5.0).into();
            add(ui);
            if ui.button(tr(closing)).clicked() {
                ui.close();
            }
        });
    });
}

/// Rows like the inspector's.
fn form(ui: &mut Ui, app: &mut App, add: impl FnOnce(&mut Form<'_, '_>)) {
    let App { settings, preview, requests, document, .. } = app;
    let (path, catalog, images) =
        (vec!["dialog".into()], Catalog::of(&document.preset), &mut preview.images);
    add(&mut Form {
        ui,
        env: &mut Env { path, problem: None, catalog, life: None, settings, images, requests },
    });
}
