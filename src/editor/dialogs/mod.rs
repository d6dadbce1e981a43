//! Windows over the editor that wait for an answer.

mod export;
mod export_rows;
mod files;
mod imports;
mod manual;
mod palette;
mod question;
mod recolor;
mod recovery;
mod rescale;
mod shortcuts;
mod variations;

pub use export::Export;
pub use files::FileBrowser;
pub use imports::Imports;
pub use manual::Manual;
pub use palette::Palette;
pub use question::QuestionDialog;
pub use recolor::Recolor;
pub use recovery::Recovery;
pub use rescale::Rescale;
pub use shortcuts::Shortcuts;
pub use variations::Variations;

use super::background::Progress;
use super::requests::Request;
use super::widgets::form::{Env, Form};
use super::words::tr;
use eframe::egui::{
    Align, Align2, Color32, Context, Frame, Id, Key, Layout, Modal, ProgressBar, Ui,
};

pub trait Dialog {
    fn title(&self) -> &'static str;

    fn width(&self) -> f32 {
        420.0
    }

    /// It stands aside and dims nothing, because its result plays on the stage.
    fn shows_stage(&self) -> bool {
        false
    }

    /// `ui.close()` closes it, as Esc and a click outside do.
    fn show(&mut self, ui: &mut Ui) -> Option<Request>;

    /// The label of the button that only closes it. With `None` it has no row of buttons.
    fn closing(&self) -> Option<&'static str> {
        Some("Cancel")
    }

    /// Its other buttons, laid from the right.
    fn buttons(&mut self, _ui: &mut Ui) -> Option<Request> {
        None
    }
}

/// Enter, as a dialog's first answer.
#[derive(Default)]
struct EnterKey {
    /// The Enter that brought the dialog up must not answer it.
    was_shown: bool,
}

impl EnterKey {
    fn is_pressed(&mut self, ui: &Ui) -> bool {
        let is_free = ui.memory(|memory| {
            memory.focused().is_none() && memory.top_modal_layer() == Some(ui.layer_id())
        });
        let was_shown = std::mem::replace(&mut self.was_shown, true);
        was_shown && is_free && ui.input(|input| input.key_pressed(Key::Enter))
    }
}

/// The last is on top.
#[derive(Default)]
pub struct Dialogs(Vec<Box<dyn Dialog>>);

impl Dialogs {
    pub fn open(&mut self, dialog: impl Dialog + 'static) {
        self.0.push(Box::new(dialog));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// `job` is the export that is under way. Its progress replaces the lowest dialog's buttons,
    /// and keeps that dialog open.
    pub fn show(&mut self, ctx: &Context, job: Option<&Progress>) -> Vec<Request> {
        let mut depth = 0;
        let mut requests = Vec::new();
        self.0.retain_mut(|dialog| {
            depth += 1;
            let frame = Frame::window(&ctx.global_style());
            let id = Id::unique((dialog.title(), depth));
            let mut modal = Modal::new(id).frame(frame);
            if dialog.shows_stage() {
                modal = modal
                    .area(Modal::default_area(id).anchor(Align2::RIGHT_TOP, [-4.0, 72.0]))
                    .backdrop_color(Color32::TRANSPARENT);
            }
            let modal = modal.show(ctx, |ui| {
                ui.set_width(dialog.width());
                ui.heading(tr(dialog.title()));
                ui.add_space(6.0);
                requests.extend(dialog.show(ui));
                match job.filter(|_| depth == 1) {
                    Some(job) => progress_bar(ui, job),
                    None => requests.extend(buttons(ui, dialog.as_mut())),
                }
            });
            !modal.should_close() || (depth == 1 && job.is_some())
        });
        requests
    }
}

fn progress_bar(ui: &mut Ui, job: &Progress) {
    ui.add_space(10.0);
    ui.horizontal(|ui| {
        let width = ui.available_width() - 76.0;
        ui.add(ProgressBar::new(job.share()).show_percentage().desired_width(width));
        if ui.button(tr("Stop")).clicked() {
            job.cancel();
        }
    });
}

fn buttons(ui: &mut Ui, dialog: &mut dyn Dialog) -> Option<Request> {
    let closing = dialog.closing()?;
    ui.add_space(10.0);
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding = (12.0, 5.0).into();
        let request = dialog.buttons(ui);
        if ui.button(tr(closing)).clicked() {
            ui.close();
        }
        request
    };
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), add).inner).inner
}

/// Rows like the inspector's.
fn form(ui: &mut Ui, in_frames: bool, add: impl FnOnce(&mut Form<'_, '_>)) {
    add(&mut Form {
        ui,
        env: &mut Env { path: vec!["dialog".into()], in_frames, ..Env::default() },
    });
}
