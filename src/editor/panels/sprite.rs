//! What is drawn for a particle: a sprite, a label, or a piece of an image.

use crate::editor::actions::Request;
use crate::editor::filing::{Errand, Slot};
use crate::editor::theme::Icon;
use crate::editor::widgets::form::{Form, dropdown, loose};
use crate::editor::widgets::number::Unit::*;
use crate::editor::widgets::{button, swatch};
use crate::editor::words::tr;
use crate::effect::{Blend, Emitter, FirstFrame, Flipbook, Font, Image, Pieces, Sheet, Sprite};
use crate::math::{Range, Xy};
use crate::runtime::texture::Builtin;
use crate::schema::Whole;
use eframe::egui::TextEdit;

pub fn sprite(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let is_text = e.text.is_some();
    form.within(e.sprite(), |form, s| {
        if !is_text {
            let old = s.image.clone();
            form.image(
                s.image(),
                Slot::Sprite,
                ("Image", "Pick one, or drop an image file on the window."),
            );
            if s.image != old {
                s.flipbook = None;
            }
        }
        let blends = [
            (Blend::Normal, "Normal"),
            (Blend::Add, "Add"),
            (Blend::Multiply, "Multiply"),
            (Blend::Screen, "Screen"),
        ];
        form.choice(
            s.blend(),
            (
                "Blend",
                "Normal is paint, Add is light, Multiply is shadow, and Screen is soft light.",
            ),
            &blends,
        );
        form.value(
            s.stretch(),
            Seconds,
            (
                "Stretch",
                "The sprite faces its motion, and is longer by the way it covers in this time.",
            ),
        );
        if !is_text {
            flipbook(form, s);
        }
        let in_use = s.hidden
            || s.nearest
            || s.newest_behind
            || s.snap > 0.0
            || s.pivot != Xy::new(0.5, 0.5);
        form.more("Pivot, pixel art and order", in_use, |form| {
            form.value(
                s.pivot(),
                Percent,
                ("Pivot", "The point of the image that sits on the particle."),
            );
            form.flag(s.nearest(), ("Sharp pixels", "Samples the image without filtering."));
            form.value(
                s.snap(),
                Pixels,
                ("Snap to", "The grid that sprites' corners land on. 0 is off."),
            );
            form.flag(
                s.newest_behind(),
                ("Newest behind", "New particles are drawn under the old ones."),
            );
            form.flag(
                s.hidden(),
                ("No sprite", "For particles that only carry a trail, a ribbon or sub-emitters."),
            );
        });
    });
}

fn flipbook(form: &mut Form<'_, '_>, sprite: &mut Sprite) {
    let grid = match &sprite.image {
        Image::Builtin(name) => Builtin::named(name).map_or([1, 1], |builtin| builtin.grid),
        Image::File(_) => [2, 2],
    };
    let first =
        || Flipbook { columns: Whole(grid[0]), rows: Whole(grid[1]), ..Flipbook::default() };
    form.part(
        sprite.flipbook(),
        first,
        ("Flipbook", "Plays frames from a grid in the image."),
        |form, book| {
            form.value(book.columns(), Count, ("Columns", "Frames across the image."));
            form.value(book.rows(), Count, ("Rows", "Frames down the image."));
            let all = (Whole(book.columns.0 * book.rows.0), "the whole grid");
            form.optional(
                book.frames(),
                Count,
                all,
                ("Frames", "For a grid whose last cells are empty."),
            );
            form.optional(
                book.fps(),
                Rate,
                (12.0, "once a life"),
                ("Frame rate", "0 holds the first frame."),
            );
            let firsts = [
                (FirstFrame::First, "The first"),
                (FirstFrame::Random, "At random"),
                (FirstFrame::Index, "By place in the burst"),
            ];
            form.choice(
                book.first(),
                ("Starts on", "The frame that a particle is born with."),
                &firsts,
            );
        },
    );
}

pub fn text(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.within(e.text(), |form, text| {
        let Some(text) = text else { return };
        let words = ("Strings", "One to a line. A # stands for the number. The game can pass its own text with each trigger.");
        form.field(text.strings(), words, |ui, _, strings| {
            let mut lines = strings.iter().map(|line| line.replace('\n', "\\n")).collect::<Vec<_>>().join("\n");
            let edit = TextEdit::multiline(&mut lines).desired_rows(2).desired_width(f32::INFINITY);
            if ui.add(edit.hint_text(tr("One to a line"))).on_hover_text(tr(words.1)).changed() {
                *strings = lines.split('\n').filter(|_| !lines.is_empty()).map(|line| line.replace("\\n", "\n")).collect();
            }
        });
        form.flag(text.in_order(), ("In order", "Deals the strings out by the place in the burst, instead of at random."));
        let first = (Range(10.0, 999.0), "none");
        form.optional(text.numbers(), Count, first, ("Number", "A whole number that stands alone, or replaces each #."));
        font(form, text.font());
        form.value(text.spacing(), Percent, ("Spacing", "Extra room between letters, as a share of the size."));
        form.value(text.outline(), Percent, ("Outline", "Its width, as a share of the size."));
        let words = ("Outline color", "The particle's color does not tint it.");
        form.field(text.outline_color(), words, |ui, _, color| swatch(ui, color, ui.available_width(), tr(words.0)));
    });
}

fn font(form: &mut Form<'_, '_>, field: crate::schema::Field<'_, Font>) {
    let (key, font) = (field.key, field.value);
    let words =
        ("Font", "The built-in font has digits and capitals. A font file can have any script.");
    form.field(loose(key, font, Font::Builtin, field.bounds), words, |ui, env, font| {
        let shown = match font {
            Font::Builtin => tr("Built in"),
            Font::File(name) => name.rsplit('/').next().unwrap_or_default(),
            Font::Sheet(_) => tr("A sheet of images"),
        };
        let shown = String::from(shown);
        dropdown(ui, &shown, words, |ui| {
            ui.selectable_value(font, Font::Builtin, tr("Built in"));
            ui.selectable_value(font, Font::Sheet(Sheet::default()), tr("A sheet of images"));
            if button(ui, Icon::FolderOpen, "Font file…").clicked() {
                env.requests.push(Request::Browse(Errand::Assign(Slot::Font)));
            }
        });
    });
    if let Font::Sheet(sheet) = font {
        form.image(sheet.image(), Slot::Sheet, ("Sheet", "Characters in equal cells."));
        form.text(
            sheet.characters(),
            ("Characters", "What the cells show, left to right and then downwards."),
        );
        form.value(sheet.rows(), Count, ("Rows", "Rows of cells in the sheet."));
    }
}

pub fn shatter(form: &mut Form<'_, '_>, e: &mut Emitter) {
    form.note("Breaks the sprite's image, which is as wide as the start size. Reverse, under Timing, assembles it.");
    form.within(e.shatter(), |form, shatter| {
        let Some(shatter) = shatter else { return };
        let cuts = [(Pieces::Shards(Whole(24)), "Shards"), (Pieces::Grid(Whole(6), Whole(6)), "A grid")];
        form.choice(shatter.pieces(), ("Breaks into", "Shards are smallest at the impact."), &cuts);
        match &mut shatter.pieces {
            Pieces::Shards(count) => {
                form.value(loose("pieces", count, Whole(24), Pieces::SHARDS), Count, ("Shards", "How many there are."));
            }
            Pieces::Grid(columns, rows) => {
                form.value(loose("pieces", columns, Whole(6), Pieces::SIDE), Count, ("Columns", "Pieces across the image."));
                form.value(loose("pieces", rows, Whole(6), Pieces::SIDE), Count, ("Rows", "Pieces down the image."));
            }
        }
        form.value(shatter.impact(), Pixels, ("Impact", "Pieces fly from here, and a stagger spreads from here."));
        form.value(shatter.time(), Seconds, ("Appears at", "Counted from the emitter's start. A delay, under Timing, keeps it whole for a while."));
    });
}
