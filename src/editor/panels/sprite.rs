//! What is drawn for a particle: a sprite, a label, or a piece of an image.

use crate::editor::requests::{FileAction, FilePurpose};
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::form::{Form, dropdown};
use crate::editor::words::tr;
use crate::effect::{Blend, Emitter, FirstFrame, Flipbook, Font, Image, Pieces, Sheet, Sprite};
use crate::schema::{Field, Whole};
use crate::values::{Range, Xy};
use eframe::egui::TextEdit;

pub fn sprite(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let is_text = e.text.is_some();
    let is_whole = e.text.is_none() && e.shatter.is_none();
    form.within(e.sprite(), |form, s| {
        if !is_text {
            let old = s.image.clone();
            form.image(s.image(), "Image");
            if s.image != old && !matches!((&s.image, &old), (Image::Drawn(_), Image::Drawn(_))) {
                s.flipbook = None;
            }
        }
        let blends = [
            (Blend::Normal, "Normal"),
            (Blend::Add, "Add"),
            (Blend::Multiply, "Multiply"),
            (Blend::Screen, "Screen"),
        ];
        form.choice(s.blend(), "Blend", &blends);
        if s.blend.is_light() {
            form.value(s.cover(), "Cover");
        }
        form.value(s.stretch(), "Stretch");
        if !is_text {
            flipbook(form, s);
            super::style::show(form, s);
        } else if s.is_styled() {
            super::style::show(form, s);
        }
        form.more("Flip and squash", s.flip_x + s.flip_y + s.squash > 0.0, |form| {
            if is_whole {
                form.value(s.flip_x(), "Flip x");
                form.value(s.flip_y(), "Flip y");
            }
            form.value(s.squash(), "Squash");
        });
        let in_use = s.hidden
            || s.nearest
            || s.newest_behind
            || s.sort_by_y
            || s.snap > 0.0
            || s.pivot != Xy::new(0.5, 0.5);
        form.more("Pivot, pixel art and order", in_use, |form| {
            form.value(s.pivot(), "Pivot");
            form.flag(s.nearest(), "Sharp pixels");
            form.value(s.snap(), "Snap to");
            form.flag(s.sort_by_y(), "Sort by y");
            if !s.sort_by_y {
                form.flag(s.newest_behind(), "Newest behind");
            }
            form.flag(s.hidden(), "No sprite");
        });
    });
}

fn flipbook(form: &mut Form<'_, '_>, sprite: &mut Sprite) {
    let image = sprite.image.clone();
    let was_off = sprite.flipbook.is_none();
    form.part(sprite.flipbook(), Flipbook::default, "Flipbook", |form, book| {
        if was_off {
            [book.columns, book.rows] = form.grid_of(&image);
        }
        form.sheet(&image, [book.columns, book.rows]);
        form.value(book.columns(), "Columns");
        form.value(book.rows(), "Rows");
        let all = (Whole(book.columns.0 * book.rows.0), "the whole grid");
        form.optional(book.frames(), all, "Frames");
        form.optional(book.fps(), (12.0, "once a life"), "Frame rate");
        let firsts = [
            (FirstFrame::First, "The first"),
            (FirstFrame::Random, "At random"),
            (FirstFrame::Index, "By place in the burst"),
        ];
        form.choice(book.first(), "Starts on", &firsts);
        if book.fps != Some(0.0) {
            form.flag(book.cross_fade(), "Cross-fade");
        }
    });
}

pub fn text(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.text(), |form, text| {
        let Some(text) = text else { return };
        let words = ("Strings", text.strings().info.meaning);
        form.field(text.strings(), words.0, |ui, _, strings| {
            let mut lines =
                strings.iter().map(|line| line.replace('\n', "\\n")).collect::<Vec<_>>().join("\n");
            let edit = TextEdit::multiline(&mut lines).desired_rows(2).desired_width(f32::INFINITY);
            if ui.add(edit.hint_text(tr("One on each line"))).on_hover_text(tr(words.1)).changed() {
                *strings = lines
                    .split('\n')
                    .filter(|_| !lines.is_empty())
                    .map(|line| line.replace("\\n", "\n"))
                    .collect();
            }
        });
        form.flag(text.in_order(), "In order");
        let first = (Range(10.0, 999.0), "none");
        form.optional(text.numbers(), first, "Number");
        font(form, text.font());
        form.value(text.spacing(), "Spacing");
        form.value(text.outline(), "Outline");
        form.color(text.outline_color(), "Outline color");
    });
}

fn font(form: &mut Form<'_, '_>, mut field: Field<'_, Font>) {
    let words = ("Font", field.info.meaning);
    let path = form.path_of(&field);
    form.field(field.reborrow(), words.0, |ui, env, font| {
        let shown = match font {
            Font::Builtin => tr("Built in"),
            Font::File(name) => name.rsplit('/').next().unwrap_or_default(),
            Font::Sheet(_) => tr("A sheet of images"),
        };
        let shown = String::from(shown);
        dropdown(ui, &shown, words, |ui| {
            ui.selectable_value(font, Font::Builtin, tr("Built in"));
            let sheet = if let Font::Sheet(own) = font { own.clone() } else { Sheet::default() };
            ui.selectable_value(font, Font::Sheet(sheet), tr("A sheet of images"));
            if button(ui, Icon::FolderOpen, "Font file…").clicked() {
                env.request(FileAction::Browse(FilePurpose::Font(path)));
            }
        });
    });
    if let Font::Sheet(sheet) = field.value {
        form.at(field.info.key, |form| {
            form.image(sheet.image(), "Sheet");
            form.text(sheet.characters(), "Characters");
            form.value(sheet.rows(), "Rows");
        });
    }
}

pub fn shatter(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.note("Breaks the sprite's image, which is as wide as the start size. Reverse, under Timing, assembles it.");
    form.within(e.shatter(), |form, shatter| {
        let Some(shatter) = shatter else { return };
        let cuts =
            [(Pieces::Shards(Whole(24)), "Shards"), (Pieces::Grid([Whole(6), Whole(6)]), "A grid")];
        form.choice(shatter.pieces(), "Breaks into", &cuts);
        let info = shatter.pieces.declaration();
        match &mut shatter.pieces {
            Pieces::Shards(count) => form.value(info.bind(count, Whole(24)), "Shards"),
            Pieces::Grid([columns, rows]) => {
                form.value(info.bind(columns, Whole(6)), "Columns");
                form.value(info.bind(rows, Whole(6)), "Rows");
            }
        }
        form.value(shatter.impact(), "Impact");
        form.value(shatter.time(), "Appears at");
    });
}
