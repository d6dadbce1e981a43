//! The export dialog: its settings, and the result playing before it is written.

use super::export_rows::rows;
use super::{Dialog, Progress, form};
use crate::convert::Settings;
use crate::editor::background::Background;
use crate::editor::jobs::{Job, Made, Outcome, Subject};
use crate::editor::requests::{FileAction, FilePurpose, Request};
use crate::editor::widgets::image::{WHOLE, checker};
use crate::editor::widgets::{main_button, note};
use crate::editor::words::{tr, tr_message};
use crate::editor::{settings, theme};
use crate::effect::Preset;
use crate::files::Folder;
use crate::values::Rgb;
use eframe::egui::{
    self, Align2, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, vec2,
};
use std::sync::Arc;

const SIDE: f32 = 340.0;

pub struct Export {
    preset: Preset,
    folder: Folder,
    settings: Settings,
    in_frames: bool,
    stage_color: Rgb,
    /// The settings that the preview was last asked for.
    asked: Option<Settings>,
    progress: Arc<Progress>,
    making: Background<Outcome>,
    made: Option<Outcome>,
    /// The frame that is shown, and its number.
    shown: Option<(usize, TextureHandle)>,
}

impl Drop for Export {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Export {
    pub fn new(
        preset: &Preset,
        folder: Folder,
        export: Settings,
        settings: &settings::Settings,
    ) -> Self {
        Self {
            preset: preset.clone(),
            folder,
            settings: export,
            in_frames: settings.frames,
            stage_color: Rgb(settings.background),
            asked: None,
            progress: Arc::default(),
            making: Background::default(),
            made: None,
            shown: None,
        }
    }

    fn update_preview(&mut self, ui: &Ui) {
        let ctx = ui.ctx();
        let settings = self.settings.applicable();
        if self.asked.as_ref() != Some(&settings) {
            self.asked = Some(settings.clone());
            std::mem::take(&mut self.progress).cancel();
            let job = Job::PreviewExport {
                subject: Subject::new(&self.preset, &self.folder),
                settings: settings.into(),
                longest_side: (SIDE * ctx.pixels_per_point()) as u32,
            };
            self.making.send(ctx, job, self.folder.files.clone(), self.progress.clone());
        }
        if let Some(made) = self.making.poll(ui.ctx()).filter(|_| !self.making.is_busy()) {
            self.made = Some(made);
            self.shown = None;
        }
    }

    fn preview(&mut self, ui: &mut Ui) {
        let rect = ui.allocate_space(vec2(SIDE, SIDE - 40.0)).1;
        ui.painter().rect_filled(rect, 5, theme::WELL);
        if self.making.is_busy() {
            let bar = rect
                .with_min_y(rect.bottom() - 3.0)
                .with_max_x(egui::lerp(rect.x_range(), self.progress.share()));
            ui.painter().rect_filled(bar, 1, theme::ACCENT);
        }
        let preview = match &self.made {
            Some(Err(cause)) => return note(ui, theme::ERROR, tr_message(cause)),
            Some(Ok(Made::Preview(preview))) => preview,
            Some(Ok(_)) | None => return,
        };
        note(ui, theme::LABEL, tr_message(&preview.summary));
        for warning in preview.warnings.iter().take(3) {
            note(ui, theme::ACCENT, tr_message(warning));
        }
        if preview.frames.is_empty() {
            let text = tr("This format holds no picture.");
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                text,
                theme::small(),
                theme::FAINT,
            );
            return;
        }
        let number =
            (ui.input(|input| input.time) / preview.seconds_each) as usize % preview.frames.len();
        self.shown.take_if(|shown| shown.0 != number);
        let (_, texture) = self.shown.get_or_insert_with(|| {
            let frame = &preview.frames[number];
            let pixels = ColorImage::from_rgba_unmultiplied(frame.size, &frame.rgba);
            let sharp = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            (number, ui.ctx().load_texture("export", pixels, sharp))
        });
        let fit = (rect.shrink(8.0).size() / texture.resolution_vec2()).min_elem();
        let frame = Rect::from_center_size(
            rect.center(),
            texture.resolution_vec2() * if fit > 1.0 { fit.floor() } else { fit },
        );
        checker(ui, frame, 10.0, [30, 44]);
        ui.painter().image(texture.id(), frame, WHOLE, Color32::WHITE);
        ui.ctx().request_repaint_after_secs(preview.seconds_each as f32 / 2.0);
    }
}

impl Dialog for Export {
    fn title(&self) -> &'static str {
        "Export"
    }

    fn width(&self) -> f32 {
        2.0 * SIDE + 16.0
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Request> {
        let mut settings = self.settings.clone();
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui)| {
                ui.vertical(|ui| {
                    ui.set_width(SIDE);
                    ui.set_min_height(SIDE + 30.0);
                    add(ui);
                });
            };
            column(ui, &mut |ui| {
                form(ui, self.in_frames, |form| {
                    rows(form, &mut settings, &self.preset, self.stage_color)
                })
            });
            ui.add_space(10.0);
            column(ui, &mut |ui| self.preview(ui));
        });
        let changed = std::mem::replace(&mut self.settings, settings) != self.settings;
        self.update_preview(ui);
        changed.then(|| Request::SetExportSettings(self.settings.clone()))
    }

    fn closing(&self) -> Option<&'static str> {
        Some("Close")
    }

    fn buttons(&mut self, ui: &mut Ui) -> Option<Request> {
        main_button(ui, "Export…").clicked().then(|| FileAction::Browse(FilePurpose::Export).into())
    }
}
