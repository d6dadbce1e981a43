//! The preset browser.

use super::library::{Card, Filter, Library};
use crate::editor::commands::{Command, CommandStates};
use crate::editor::edits::emitters::Landing;
use crate::editor::requests::{Edit, FileAction, FilePurpose, Request};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::dropdown;
use crate::editor::widgets::{
    drag_label, icon_button, named, note, paint_icon, paint_text, title_bar,
};
use crate::editor::words::{tr, tr_name, tr_with};
use crate::effect::Preset;
use crate::files::Folder;
use eframe::egui::{Id, Popup, Rect, Role, ScrollArea, Sense, StrokeKind, TextEdit, Ui, vec2};
use std::collections::BTreeSet;

/// A card beside the stage, and in the large browser.
const NARROWEST: [f32; 2] = [98.0, 170.0];
const CAPTION: f32 = 18.0;
const GAP: f32 = 4.0;

pub struct Browser<'a> {
    /// The user's presets are in the same files.
    pub folder: &'a Folder,
    pub commands: &'a CommandStates,
    /// Thumbnails play.
    pub moving: bool,
    /// The open effect, and its selected emitter.
    pub preset: &'a Preset,
    pub selected: usize,
}

pub fn show(ui: &mut Ui, library: &mut Library, browser: &Browser<'_>) -> Option<Request> {
    let has_folder = library.has_folder();
    let is_large = library.is_large;
    let mut request = None;
    title_bar(ui, "Presets", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if !is_large {
            let hide = icon_button(ui, Icon::PanelLeftClose, "Put the presets away").clicked();
            request = hide.then_some(Command::Presets.into());
        }
        let icon = if is_large { Icon::Minimize2 } else { Icon::Maximize2 };
        request = browser.commands.icon_button(ui, Command::LargePresets, icon).or(request.take());
        if icon_button(ui, Icon::FolderOpen, "List a folder of your own presets").clicked() {
            request = Some(FileAction::Browse(FilePurpose::PresetFolder).into());
        }
    });
    let Library { cards, search, filter, .. } = library;
    ui.horizontal(|ui| {
        let edit = TextEdit::singleline(search).hint_text(tr("Search")).margin(vec2(6.0, 3.0));
        ui.add(edit.desired_width(ui.available_width() / 2.0 - 2.0))
            .accessible_name(tr("Search the presets"));
        filter_list(ui, cards, filter);
    });
    note(
        ui,
        theme::FAINT,
        tr("Click one to open it. Drag it to the stage to add it to this effect."),
    );
    let is_listed = |card: &&mut Card| {
        card.matches(search)
            && match filter {
                Filter::All => true,
                Filter::Own => card.file.is_some(),
                Filter::Category(wanted) => wanted == card.category(),
            }
    };
    let mut listed: Vec<&mut Card> = cards.iter_mut().filter(is_listed).collect();
    if listed.is_empty() {
        let is_unset = *filter == Filter::Own && !has_folder;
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
    let columns =
        ((ui.available_width() + GAP) / (NARROWEST[usize::from(is_large)] + GAP)).max(1.0) as usize;
    let width = (ui.available_width() + GAP) / columns as f32 - GAP;
    let size = vec2(width, (width * 0.6).round() + CAPTION);
    let mut picked = None;

    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for row in listed.chunks_mut(columns) {
            let line = ui.allocate_space(vec2(ui.available_width(), size.y)).1;
            for (column, card) in row.iter_mut().enumerate() {
                let rect =
                    Rect::from_min_size(line.min + vec2((width + GAP) * column as f32, 0.0), size);
                picked = show_card(ui, rect, card, browser).or(picked.take());
            }
        }
    });
    request.or(picked)
}

fn filter_list(ui: &mut Ui, cards: &[Card], filter: &mut Filter) {
    let name = |filter: &Filter| match filter {
        Filter::All => tr("All").to_owned(),
        Filter::Own => tr("Your folder").to_owned(),
        Filter::Category(name) => tr_name(name).to_owned(),
    };
    dropdown(ui, &name(filter), ("Preset category", "Which presets are listed."), |ui| {
        let categories: BTreeSet<&str> =
            cards.iter().map(Card::category).filter(|name| !name.is_empty()).collect();
        let categories = categories.into_iter().map(|name| Filter::Category(name.into()));
        for option in [Filter::All, Filter::Own].into_iter().chain(categories) {
            let label = name(&option);
            ui.selectable_value(filter, option, label);
        }
    });
}

fn show_card(ui: &Ui, rect: Rect, card: &mut Card, browser: &Browser<'_>) -> Option<Request> {
    let Browser { folder, moving, .. } = *browser;
    let name = &card.shown_name().to_owned();
    let response =
        ui.interact(rect, Id::unique(("card", &card.name, &card.file)), Sense::click_and_drag());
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
                || {
                    Folder::of(folder.files.clone(), card.file.as_deref().unwrap_or("".as_ref()))
                        .assets_with_placeholders()
                },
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
    let addition = || card.addition();
    if response.drag_started()
        && let Some(addition) = addition()
    {
        response.dnd_set_drag_payload(addition);
    }
    if response.dragged() {
        drag_label(ui.ctx(), name, 0);
    }
    let mut opens = response.clicked();
    let mut landing = None;
    Popup::context_menu(&response).show(|ui| {
        opens = ui.button(tr("Open")).clicked();
        let emitters = &browser.preset.emitters;
        if ui.button(tr("Add to this effect")).clicked() {
            landing = Some(Landing::Before(emitters.len()));
        }
        if emitters.get(browser.selected).is_some_and(|parent| {
            ui.button(tr_with("Add as a sub-effect of “{}”", &[&parent.name])).clicked()
        }) {
            landing = Some(Landing::Inside(browser.selected));
        }
    });
    if opens {
        return Some(FileAction::Leave(card.document()?).into());
    }
    landing.and_then(|landing| Some(Edit::AddPreset(addition()?.into(), landing).into()))
}
