//! The parts of a form that fold, and the way to a row inside them.

use super::form::{Env, Form};
use super::{named, overlay, paint_icon, paint_text};
use crate::editor::requests::RowPlace;
use crate::editor::theme::{self, Icon};
use crate::editor::words::tr;
use eframe::egui::style::ScrollAnimation;
use eframe::egui::{Align, Context, Id, Popup, Rect, Role, Sense, Ui, vec2};

/// Seconds that a row is lit after it has been found.
const FLASH: f64 = 1.5;

type Menu<'a, 'e> = &'a mut dyn FnMut(&mut Ui, &mut Env<'e>);

/// A row that was asked for, and the time when it was first shown.
#[derive(Clone)]
struct Wanted(RowPlace, Option<f64>);

fn wanted_id() -> Id {
    Id::unique("wanted row")
}

/// Opens all that is around a row, scrolls to it and lights it.
pub fn reveal_row(ctx: &Context, row: RowPlace) {
    reveal(ctx, row.section);
    ctx.data_mut(|data| data.insert_temp(wanted_id(), Wanted(row, None)));
}

/// Opens a section and scrolls to it when it is next shown.
pub fn reveal(ctx: &Context, title: &'static str) {
    ctx.data_mut(|data| data.insert_temp(Id::unique(("section", title)).with("reveal"), true));
}

impl<'e> Form<'_, 'e> {
    /// The row of this section that has been asked for, until it has been shown.
    fn wanted(&self) -> Option<RowPlace> {
        let Wanted(row, shown) = self.ui.data(|data| data.get_temp(wanted_id()))?;
        (shown.is_none() && row.section == self.env.section).then_some(row)
    }

    fn add_to_index(&mut self, label: Option<&'static str>) {
        let Env { index: Some(index), tab, section, folds, .. } = self.env else { return };
        if !index.iter().any(|known| (known.section, known.label) == (*section, label)) {
            index.push(RowPlace { tab: *tab, section, folds: folds.clone(), label });
        }
    }

    /// Every row says where it is, so that it can be searched for and shown.
    pub(super) fn mark_row(&mut self, label: &'static str, rect: Rect) {
        self.add_to_index(Some(label));
        let Some(Wanted(row, shown)) = self.ui.data(|data| data.get_temp(wanted_id())) else {
            return;
        };
        if (row.section, row.label) != (self.env.section, Some(label)) {
            return;
        }
        let now = self.ui.input(|input| input.time);
        if shown.is_none() {
            self.ui.scroll_to_rect_animation(rect, Some(Align::Center), ScrollAnimation::none());
            self.ui.data_mut(|data| data.insert_temp(wanted_id(), Wanted(row, Some(now))));
        }
        let left = 1.0 - (now - shown.unwrap_or(now)) / FLASH;
        if left > 0.0 {
            let color = theme::ACCENT.gamma_multiply(0.4 * left as f32);
            self.ui.painter().rect_filled(rect.expand2(vec2(4.0, 1.0)), 4, color);
            self.ui.ctx().request_repaint();
        } else {
            self.ui.data_mut(|data| data.remove::<Wanted>(wanted_id()));
        }
    }

    /// Rows that few effects need. They open when they come to be `in_use`.
    pub fn more(&mut self, title: &'static str, in_use: bool, add: impl FnOnce(&mut Self)) {
        if !self.is_shared() || self.env.differences.contains(&self.env.path) {
            return;
        }
        let id = self.id(title).with("more");
        let (rect, response) =
            self.ui.allocate_exact_size(vec2(self.ui.available_width(), 18.0), Sense::click());
        let response = named(response, Role::Button, tr(title));
        let clicked = response.clicked();
        let holds_wanted = self.wanted().is_some_and(|row| row.folds.contains(&title));
        let open = self.ui.data_mut(|data| {
            let (open, was_in_use) = data.get_temp_mut_or(id, (false, false));
            *open = (*open != clicked) || (in_use && !*was_in_use) || holds_wanted;
            *was_in_use = in_use;
            *open
        });
        let color =
            if response.hovered() || response.has_focus() { theme::TEXT } else { theme::FAINT };
        let chevron = if open { Icon::ChevronDown } else { Icon::ChevronRight };
        paint_icon(self.ui, rect.left_center() + vec2(5.0, 0.0), chevron, color);
        paint_text(self.ui, rect.with_min_x(rect.left() + 16.0), tr(title), 11.5, color);
        if open || self.env.index.is_some() {
            self.env.folds.push(title);
            add(self);
            self.env.folds.pop();
        }
    }

    /// A header that folds, with a menu if `menu` is given.
    pub fn section(
        &mut self,
        (title, icon): (&'static str, Icon),
        starts_open: bool,
        menu: Option<Menu<'_, 'e>>,
        add: impl FnOnce(&mut Form<'_, 'e>),
    ) {
        let id = Id::unique(("section", title));
        self.env.section = title;
        self.add_to_index(None);
        let rect = self.ui.allocate_space(vec2(self.ui.available_width(), 26.0)).1;
        let response = named(self.ui.interact(rect, id, Sense::click()), Role::Button, tr(title));
        let clicked = response.clicked();
        let revealed =
            self.ui.data_mut(|data| data.remove_temp::<bool>(id.with("reveal")).is_some());
        let open = self.ui.data_mut(|data| {
            let open = data.get_persisted_mut_or(id, starts_open);
            *open = revealed || *open != clicked;
            *open
        });
        if revealed {
            self.env.revealed = Some(title);
            response.scroll_to_me_animation(Some(Align::TOP), ScrollAnimation::none());
        }
        let lit = response.hovered() || response.has_focus();
        self.ui.painter().rect_filled(rect, 0, if lit { theme::FIELD } else { theme::HEADER });
        let chevron = if open { Icon::ChevronDown } else { Icon::ChevronRight };
        paint_icon(self.ui, rect.left_center() + vec2(14.0, 0.0), chevron, theme::FAINT);
        paint_icon(self.ui, rect.left_center() + vec2(33.0, 0.0), icon, theme::ACCENT);
        paint_text(self.ui, rect.with_min_x(rect.left() + 47.0), tr(title), 13.0, theme::TEXT);
        if let Some(menu) = menu {
            let ui = &mut overlay(self.ui, rect.shrink2(vec2(12.0, 0.0)));
            let dots = super::toggle(
                ui,
                Icon::Ellipsis,
                false,
                &format!("{}: {}", tr(title), tr("options")),
            );
            Popup::menu(&dots).show(|ui| menu(ui, self.env));
            Popup::context_menu(&response).show(|ui| menu(ui, self.env));
        }
        if open || self.env.index.is_some() {
            self.padded(add);
        } else {
            self.ui.add_space(-3.0);
        }
        self.env.sections.push((title, rect.with_max_y(self.ui.cursor().top())));
    }
}
