//! The preset browser.

use crate::editor::actions::Request;
use crate::editor::app::App;
use crate::editor::filing::{Errand, Next};
use crate::editor::library::{Card, Library, Shelf};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::dropdown;
use crate::editor::widgets::thumbnail::images_of;
use crate::editor::widgets::{icon_button, named, note, paint_icon, paint_text, title_bar};
use crate::editor::words::{tr, tr_name};
use eframe::egui::{Id, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, vec2};
use std::collections::BTreeSet;

const NARROWEST: f32 = 98.0;
const CAPTION: f32 = 18.0;
const GAP: f32 = 4.0;

pub fn show(ui: &mut Ui, app: &mut App) {
    app.library.update(ui.ctx(), app.settings.preset_folder.as_deref());
    title_bar(ui, "Presets", |ui| {
        if icon_button(ui, Icon::FolderOpen, "List a folder of your own presets").clicked() {
            app.requests.push(Request::Browse(Errand::Folder));
        }
    });
    let Library { cards, search, shelf, .. } = &mut app.library;
    ui.horizontal(|ui| {
        let edit = TextEdit::singleline(search).hint_text(tr("Search")).margin(vec2(6.0, 3.0));
        ui.add(edit.desired_width(ui.available_width() / 2.0 - 2.0))
            .accessible_name(tr("Search the presets"));
        shelves(ui, cards, shelf);
    });
    let search = search.to_lowercase();
    let is_listed = |card: &&mut Card| {
        let (name, category) = (card.name.as_str(), card.category());
        let words = [name, category, tr_name(name), tr_name(category)].join(" ").to_lowercase();
        search.split_whitespace().all(|word| words.contains(word))
            && match shelf {
                Shelf::All => true,
                Shelf::Own => card.file.is_some(),
                Shelf::Category(wanted) => wanted == category,
            }
    };
    let mut listed: Vec<&mut Card> = cards.iter_mut().filter(is_listed).collect();
    if listed.is_empty() {
        let is_unset = *shelf == Shelf::Own && app.settings.preset_folder.is_none();
        note(
            ui,
            theme::FAINT,
            tr(if is_unset {
                "Choose your folder with the button above."
            } else {
                "No preset matches."
            }),
        );
    }
    let columns = ((ui.available_width() + GAP) / (NARROWEST + GAP)).max(1.0) as usize;
    let width = (ui.available_width() + GAP) / columns as f32 - GAP;
    let (size, mut picked) = (vec2(width, (width * 0.6).round() + CAPTION), None);
    let moving = app.preview.playing && app.dialogs.is_empty();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in listed.chunks_mut(columns) {
            let line = ui.allocate_space(vec2(ui.available_width(), size.y)).1;
            for (column, card) in row.iter_mut().enumerate() {
                let rect =
                    Rect::from_min_size(line.min + vec2((width + GAP) * column as f32, 0.0), size);
                picked = show_card(ui, rect, card, moving).or(picked.take());
            }
        }
    });
    picked.into_iter().for_each(|next| app.guard(next));
}

fn shelves(ui: &mut Ui, cards: &[Card], shelf: &mut Shelf) {
    let name = |shelf: &Shelf| match shelf {
        Shelf::All => tr("All").to_owned(),
        Shelf::Own => tr("Your folder").to_owned(),
        Shelf::Category(name) => tr_name(name).to_owned(),
    };
    dropdown(ui, &name(shelf), ("Preset category", "Which presets are listed."), |ui| {
        let categories: BTreeSet<&str> =
            cards.iter().map(Card::category).filter(|name| !name.is_empty()).collect();
        let categories = categories.into_iter().map(|name| Shelf::Category(name.into()));
        for option in [Shelf::All, Shelf::Own].into_iter().chain(categories) {
            let label = name(&option);
            ui.selectable_value(shelf, option, label);
        }
    });
}

fn show_card(ui: &Ui, rect: Rect, card: &mut Card, moving: bool) -> Option<Next> {
    let name = if card.file.is_none() { tr_name(&card.name) } else { &card.name };
    let response = ui.interact(rect, Id::unique(("card", &card.name, &card.file)), Sense::click());
    let response = named(response, Role::Button, name);
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        let (picture, caption) = rect.split_top_bottom_at_y(rect.bottom() - CAPTION);
        let is_lit = response.hovered() || response.has_focus();
        match &card.preset {
            Ok(preset) => card.thumbnail.paint(
                ui,
                picture,
                preset,
                || images_of(card.file.as_deref()),
                moving,
            ),
            Err(_) => paint_icon(ui, picture.center(), Icon::TriangleAlert, theme::ERROR),
        }
        if is_lit {
            ui.painter().rect_stroke(picture, 5, (1.5, theme::ACCENT), StrokeKind::Inside);
        }
        paint_text(
            ui,
            caption.shrink2(vec2(2.0, 0.0)),
            name,
            11.5,
            if is_lit { theme::TEXT } else { theme::LABEL },
        );
    }
    match &card.file {
        _ if !response.clicked() => None,
        Some(file) => Some(Next::File(file.clone())),
        None => card.preset.clone().ok().map(|preset| Next::Template(preset.into())),
    }
}
