//! The export dialog: its settings, and the result playing before it is written.

use super::{Dialog, buttons, form};
use crate::convert::{self, Format, Settings};
use crate::editor::app::App;
use crate::editor::background::Background;
use crate::editor::errand::Errand;
use crate::editor::exporting::Gauge;
use crate::editor::theme;
use crate::editor::widgets::form::{Form, Words, dropdown, loose, pick_name};
use crate::editor::widgets::image::{WHOLE, checker};
use crate::editor::widgets::number::Unit::{self, *};
use crate::editor::widgets::{main_button, note, swatch};
use crate::editor::words::{tr, tr_message};
use crate::math::{Rgb, Xy};
use crate::schema::{Bounds, Whole, limits};
use eframe::egui::{
    self, Align2, Color32, ColorImage, ProgressBar, Rect, TextureHandle, TextureOptions, Ui, vec2,
};
use std::sync::Arc;

const SIDE: f32 = 340.0;

#[derive(Default)]
pub struct Export {
    /// The settings that the preview was last asked for.
    asked: Option<Settings>,
    gauge: Arc<Gauge>,
    making: Background<Result<convert::Preview, String>>,
    made: Option<Result<convert::Preview, String>>,
    /// The frame that is shown, and its number.
    shown: Option<(usize, TextureHandle)>,
}

impl Drop for Export {
    fn drop(&mut self) {
        self.gauge.cancel();
    }
}

impl Export {
    fn keep_up(&mut self, app: &App) {
        let (ctx, settings) = (app.ctx.clone(), app.settings.export.applicable());
        if self.asked.as_ref() != Some(&settings) {
            self.asked = Some(settings.clone());
            std::mem::take(&mut self.gauge).cancel();
            let (preset, folder) = (app.document.preset.clone(), app.document.folder().to_owned());
            let (gauge, side) = (self.gauge.clone(), (SIDE * ctx.pixels_per_point()) as u32);
            let make = move || {
                convert::preview(&preset, &folder, &settings, side, &|share| {
                    gauge.report(&ctx, share)
                })
            };
            self.making.start(&app.ctx, make);
        }
        if let Some(made) = self.making.poll(&app.ctx).filter(|_| !self.making.is_busy()) {
            (self.made, self.shown) = (Some(made), None);
        }
    }

    fn preview(&mut self, ui: &mut Ui) {
        let rect = ui.allocate_space(vec2(SIDE, SIDE - 40.0)).1;
        ui.painter().rect_filled(rect, 5, theme::WELL);
        if self.making.is_busy() {
            let bar = rect
                .with_min_y(rect.bottom() - 3.0)
                .with_max_x(egui::lerp(rect.x_range(), self.gauge.share()));
            ui.painter().rect_filled(bar, 1, theme::ACCENT);
        }
        let preview = match &self.made {
            None => return,
            Some(Err(cause)) => return note(ui, theme::ERROR, tr_message(cause)),
            Some(Ok(preview)) => preview,
        };
        note(ui, theme::LABEL, tr_message(&preview.summary));
        preview
            .warnings
            .iter()
            .take(3)
            .for_each(|warning| note(ui, theme::ACCENT, tr_message(warning)));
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
            let pixels = ColorImage::from_rgba_unmultiplied(
                [frame.width() as usize, frame.height() as usize],
                frame,
            );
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

    fn show(&mut self, ui: &mut Ui, app: &mut App) {
        let mut settings = app.settings.export.clone();
        ui.horizontal_top(|ui| {
            let column = |ui: &mut Ui, add: &mut dyn FnMut(&mut Ui)| {
                ui.vertical(|ui| {
                    ui.set_width(SIDE);
                    ui.set_min_height(SIDE + 30.0);
                    add(ui);
                });
            };
            column(ui, &mut |ui| form(ui, app, |form| rows(form, &mut settings)));
            ui.add_space(10.0);
            column(ui, &mut |ui| self.preview(ui));
        });
        app.settings.export = settings;
        self.keep_up(app);
        if let Some(gauge) = app.exporting.running() {
            ui.add_space(10.0);
            ui.horizontal(|ui| {
                ui.add(
                    ProgressBar::new(gauge.share())
                        .show_percentage()
                        .desired_width(2.0 * SIDE - 60.0),
                );
                if ui.button(tr("Stop")).clicked() {
                    gauge.cancel();
                }
            });
        } else {
            buttons(ui, "Close", |ui| {
                if main_button(ui, "Export…").clicked() {
                    app.browse(Errand::Export);
                }
            });
        }
    }
}

fn rows(form: &mut Form<'_, '_>, s: &mut Settings) {
    let (usual, any) = (Settings::default(), Bounds::ANY);
    let formats = Format::ALL.map(|format| (format, format.label()));
    form.choice(
        loose("format", &mut s.format, usual.format, any),
        ("Format", "What to write."),
        &formats,
    );
    let flag = |form: &mut Form<'_, '_>, value: &mut bool, words: Words| {
        form.flag(loose(words.0, value, false, any), words)
    };
    let whole =
        |form: &mut Form<'_, '_>, value: &mut u32, usual: u32, bounds, unit: Unit, words: Words| {
            let mut number = Whole((*value).into());
            form.value(loose(words.0, &mut number, Whole(usual.into()), bounds), unit, words);
            *value = number.0 as u32;
        };
    let format = s.format;
    if format.is_picture() {
        flag(
            form,
            &mut s.seamless,
            (
                "Seamless loop",
                "One cycle of the steady state, whose last frame leads into its first.",
            ),
        );
    }
    if format.has_time() && !(s.seamless && format.is_picture()) {
        form.value(
            loose("start", &mut s.start, 0.0, Bounds::TIME),
            Seconds,
            ("Start", "The time of the first frame."),
        );
        let (first, words) = (
            (s.start + 1.0, "a cycle, or its finish"),
            ("End", "The time that the last frame ends."),
        );
        form.optional(loose("end", &mut s.end, None, Bounds::TIME), Seconds, first, words);
    }
    if format.has_fps() {
        form.value(
            loose("fps", &mut s.fps, usual.fps, Bounds(1.0, 240.0)),
            Rate,
            ("Frame rate", "Frames a second."),
        );
    }
    if format.has_size() {
        frame_size(form, s);
    }
    if format.is_picture() {
        if !s.applicable().fit {
            form.value(
                loose("scale", &mut s.scale, 1.0, Bounds(0.01, 100.0)),
                Percent,
                ("Scale", "Pixels to a unit of the effect."),
            );
        }
        let words = ("Background", "Without one, the frames are transparent.");
        form.field(
            loose("background", &mut s.background, None, any),
            words,
            |ui, env, background| {
                crate::editor::widgets::form::tick(
                    ui,
                    background,
                    || Rgb(env.settings.background),
                    words,
                );
                match background {
                    Some(color) => swatch(ui, color, ui.available_width(), tr(words.0)),
                    None => _ = ui.weak(tr("transparent")),
                }
            },
        );
    }
    if format.has_premultiplied() && s.background.is_none() {
        flag(
            form,
            &mut s.premultiplied,
            ("Premultiplied", "Keeps additive light exact, for engines that blend this way."),
        );
    }
    if format.is_sheet() {
        whole(
            form,
            &mut s.padding,
            usual.padding,
            Bounds(0.0, 256.0),
            Pixels,
            ("Padding", "The room between frames."),
        );
        flag(form, &mut s.trim, ("Trim", "Cuts the clear margins off each frame."));
    }
    if format == Format::Gif {
        whole(
            form,
            &mut s.colors,
            usual.colors,
            Bounds(2.0, 256.0),
            Count,
            ("Colors", "Fewer make a smaller file."),
        );
    }
    if format.has_only() {
        let words = ("Only", "One emitter, or for SVG one rail.");
        form.field(loose("only", &mut s.only, None, any), words, |ui, env, only| {
            let names =
                if format == Format::Svg { &env.catalog.rails } else { &env.catalog.emitters };
            only.take_if(|name| !names.contains(name));
            let all = tr(if format == Format::Drill { "The first" } else { "All" });
            dropdown(ui, &only.clone().unwrap_or(all.into()), words, |ui| {
                ui.selectable_value(only, None, all);
                *only = pick_name(ui, names, only.as_deref()).or(only.take());
            });
        });
    }
}

fn frame_size(form: &mut Form<'_, '_>, s: &mut Settings) {
    let mut size = s.size.map(|[width, height]| Xy::new(width.into(), height.into()));
    let (first, bounds) =
        ((Xy::new(128.0, 128.0), "all that is drawn"), Bounds(1.0, limits::IMAGE_SIDE.into()));
    form.optional(
        loose("size", &mut size, None, bounds),
        Pixels,
        first,
        ("Frame size", "The width and height of one frame."),
    );
    s.fit |= s.size.is_none() && size.is_some();
    s.size = size.map(|size| [size.x, size.y].map(|side| side.round() as u32));
    if s.size.is_some() {
        form.flag(
            loose("fit", &mut s.fit, false, bounds),
            ("Scale to fit", "Chooses the scale that fills the frame."),
        );
    }
    let mut pivot = s.pivot.map(|[x, y]| Xy::new(x, y));
    let (first, words) =
        ((Xy::new(0.5, 0.5), "automatic"), ("Pivot", "Where the effect's origin lies in a frame."));
    form.optional(loose("pivot", &mut pivot, None, Bounds::UNIT), Percent, first, words);
    s.pivot = pivot.map(|pivot| [pivot.x, pivot.y]);
}
