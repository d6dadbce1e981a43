//! Rows of a label and a control, each bound to a field of the preset. A row knows its field's
//! path, so a problem shows beside it, and its default, so a right-click resets it.

use super::catalog::Catalog;
use super::field_menu::{self, Editable};
use super::number::{Control, Spec};
use super::{icon_button, named, note, overlay, paint_icon, paint_text};
use crate::ballistics::Rail;
use crate::editor::requests::{Request, RowPlace};
use crate::editor::state::Tab;
use crate::editor::theme::{self, Icon};
use crate::editor::words::{tr, tr_message};
use crate::effect::Driven;
use crate::runtime::Assets;
use crate::schema::{Bounds, Field, FieldInfo, List, Named, Problem, Step, Unit};
use crate::values::{Curve, Gradient, Rgb};
use eframe::egui::{
    ComboBox, Frame, Id, Margin, Rect, Response, Role, Sense, TextEdit, Ui, UiBuilder, vec2,
};
use std::any::Any;
use std::collections::HashSet;
use std::mem::discriminant;

const LABEL_WIDTH: f32 = 116.0;
pub(super) const DIFFERS: &str =
    "The selected emitters differ here. A change gives them all the same value.";

/// What the rows of one form share.
#[derive(Default)]
pub struct Env<'e> {
    pub path: Vec<Step>,
    pub problem: Option<Problem>,
    /// The emitter's name. Open folds belong to it, wherever it is in the list.
    pub owner: String,
    /// Where the selected emitters differ. What lies below such a path is not shown.
    pub differences: HashSet<Vec<Step>>,
    /// Each section that has been shown, and the one that was asked for.
    pub sections: Vec<(&'static str, Rect)>,
    pub revealed: Option<&'static str>,
    /// What is around the row that is being shown.
    pub tab: Tab,
    pub section: &'static str,
    pub folds: Vec<&'static str>,
    /// With this, everything is unfolded, and each row is listed here.
    pub index: Option<Vec<RowPlace>>,
    pub catalog: Catalog,
    /// The effect's rails, while an emitter is shown.
    pub rails: Named<Rail>,
    /// How far through its life the particle under the playhead is.
    pub life: Option<f64>,
    /// Times are shown in frames.
    pub in_frames: bool,
    /// The properties that the emitter drives, or `None` where nothing can be driven.
    pub driven: Option<Vec<Driven>>,
    /// Those that the next field stands for.
    pub drivable: &'static [Driven],
    /// `None` in a dialog, which cannot save one.
    pub saved_gradients: Option<&'e [(Gradient, Curve)]>,
    pub assets: Option<&'e mut Assets>,
    pub requests: Vec<Request>,
}

impl Env<'_> {
    pub fn request(&mut self, request: impl Into<Request>) {
        self.requests.push(request.into());
    }
}

pub struct Form<'a, 'e> {
    pub ui: &'a mut Ui,
    pub env: &'a mut Env<'e>,
}

/// A row's label and its tooltip.
pub type Words = (&'static str, &'static str);

/// Declares a value that is not in the preset, such as a dialog's.
pub fn setting(key: &'static str, unit: Unit, bounds: Bounds, tip: &'static str) -> FieldInfo {
    FieldInfo::new(key, tip).unit(unit).within(bounds)
}

impl<'e> Form<'_, 'e> {
    /// The path of a field of the record that the form is in.
    pub fn path_of<T>(&self, field: &Field<'_, T>) -> Vec<Step> {
        [&self.env.path[..], &[field.info.key.into()]].concat()
    }

    pub fn at<R>(&mut self, step: impl Into<Step>, add: impl FnOnce(&mut Self) -> R) -> R {
        self.env.path.push(step.into());
        let result = add(self);
        self.problem(|problem, here| problem == here);
        self.env.path.pop();
        result
    }

    pub fn within<T, R>(
        &mut self,
        field: Field<'_, T>,
        add: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> R {
        self.at(field.info.key, |form| add(form, field.value))
    }

    /// Shows the problem once, at the first place that `claims` it.
    fn problem(&mut self, claims: impl Fn(&[Step], &[Step]) -> bool) {
        let path = &self.env.path;
        if let Some(problem) = self.env.problem.take_if(|problem| claims(&problem.path, path)) {
            note(self.ui, theme::ERROR, tr_message(&problem.message));
        }
    }

    pub fn id(&self, key: &str) -> Id {
        match &self.env.path[..] {
            [_, Step::Index(_), within @ ..] => Id::unique((&self.env.owner, within, key)),
            path => Id::unique((path, key)),
        }
    }

    /// False below a place where the selected emitters differ.
    pub(super) fn is_shared(&self) -> bool {
        (0..self.env.path.len())
            .all(|length| !self.env.differences.contains(&self.env.path[..length]))
    }

    /// Returns whether it was right-clicked.
    pub fn row(&mut self, words: Words, add: impl FnOnce(&mut Ui, &mut Env<'e>)) -> bool {
        self.row_and_label(words, false, add).0
    }

    fn row_and_label(
        &mut self,
        (name, tip): Words,
        is_driven: bool,
        add: impl FnOnce(&mut Ui, &mut Env<'e>),
    ) -> (bool, Response) {
        // Its id must not depend on the rows above, or an error would take the focus from its box.
        let scope = UiBuilder::new().scope_id(self.id(name));
        let row = self.ui.scope_builder(scope, |ui| {
            ui.horizontal(|ui| {
                let (rect, label) =
                    ui.allocate_exact_size(vec2(LABEL_WIDTH, theme::ROW), Sense::hover());
                let differs = self.env.differences.contains(&self.env.path);
                let text =
                    if is_driven || differs { rect.with_max_x(rect.right() - 14.0) } else { rect };
                let color = if is_driven { theme::DRIVEN } else { theme::LABEL };
                paint_text(ui, text, tr(name), 12.5, color);
                let mut label = label.on_hover_text(tr(tip));
                let mark = rect.right_center() - vec2(6.0, 0.0);
                if differs {
                    paint_icon(ui, mark, Icon::EqualNot, theme::ACCENT);
                    label = label.on_hover_text(tr(DIFFERS));
                } else if is_driven {
                    paint_icon(ui, mark, Icon::Zap, theme::DRIVEN);
                    label = label.on_hover_text(tr("A drive changes this. See the Drives module."));
                }
                ui.name_inputs(tr(name), |ui| add(ui, self.env));
                label
            })
            .inner
        });
        self.mark_row(name, row.response.rect);
        let is_clicked = self.ui.input(|input| input.pointer.secondary_clicked());
        (is_clicked && self.ui.rect_contains_pointer(row.response.rect), row.inner)
    }

    /// The next field stands for these properties, and its menu offers to drive them.
    pub fn drivable(&mut self, properties: &'static [Driven]) -> &mut Self {
        self.env.drivable = if self.env.driven.is_some() { properties } else { &[] };
        self
    }

    /// A right-click on the label opens its menu. One on the control resets it, unless there is more
    /// to offer.
    pub fn field<T: Editable>(
        &mut self,
        field: Field<'_, T>,
        label: &'static str,
        add: impl FnOnce(&mut Ui, &mut Env<'e>, &mut T),
    ) {
        let words = (label, field.info.meaning);
        self.at(field.info.key, |form| {
            let drivable = std::mem::take(&mut form.env.drivable);
            if !form.is_shared() {
                return;
            }
            let is_driven =
                form.env.driven.iter().flatten().any(|property| drivable.contains(property));
            let (is_clicked, label) =
                form.row_and_label(words, is_driven, |ui, env| add(ui, env, field.value));
            let opens = is_clicked
                && (label.contains_pointer()
                    || !drivable.is_empty()
                    || (field.value as &dyn Any).is::<Curve>());
            field_menu::popup(&label, opens).show(|ui| {
                field_menu::values(ui, field.value, &field.default);
                field_menu::drives(ui, form.env, drivable);
            });
            if is_clicked && !opens {
                *field.value = field.default;
            }
            form.problem(|problem, here| problem.starts_with(here));
        });
    }

    fn spec(&self, label: &'static str, field: FieldInfo) -> Spec<'static> {
        let unit = field.unit.unwrap_or(Unit::Plain);
        let frames = self.env.in_frames;
        Spec { name: tr(label), tip: tr(field.meaning), unit, frames, bounds: field.bounds }
    }

    pub fn value<T: Control + Editable>(&mut self, field: Field<'_, T>, label: &'static str) {
        let spec = self.spec(label, field.info);
        self.field(field, label, |ui, _, value| value.control(ui, &spec));
    }

    /// A value that is `unset` until its box is ticked, and then starts as `first`.
    pub fn optional<T: Control + Editable>(
        &mut self,
        field: Field<'_, Option<T>>,
        (first, unset): (T, &'static str),
        label: &'static str,
    ) {
        let words = (label, field.info.meaning);
        let spec = self.spec(label, field.info);
        self.field(field, label, |ui, _, value| {
            tick(ui, value, || first, words);
            match value {
                Some(value) => value.control(ui, &spec),
                None => _ = ui.weak(tr(unset)),
            }
        });
    }

    /// A tick that brings up more rows.
    pub fn part<T>(
        &mut self,
        field: Field<'_, Option<T>>,
        first: impl FnOnce() -> T,
        label: &'static str,
        add: impl FnOnce(&mut Form<'_, 'e>, &mut T),
    ) {
        let words = (label, field.info.meaning);
        self.at(field.info.key, |form| {
            if form.row(words, |ui, _| tick(ui, field.value, first, words)) {
                *field.value = None;
            }
            if let Some(value) =
                field.value.as_mut().filter(|_| !form.env.differences.contains(&form.env.path))
            {
                form.card(|form| add(form, value));
            }
        });
    }

    pub fn color(&mut self, field: Field<'_, Rgb>, label: &'static str) {
        self.field(field, label, |ui, _, color| {
            super::swatch(ui, color, ui.available_width(), tr(label))
        });
    }

    /// A color that is `unset` until its box is ticked.
    pub fn optional_color(
        &mut self,
        field: Field<'_, Option<Rgb>>,
        (first, unset): (Rgb, &'static str),
        label: &'static str,
    ) {
        let words = (label, field.info.meaning);
        self.field(field, label, |ui, _, color| {
            tick(ui, color, || first, words);
            match color {
                Some(color) => super::swatch(ui, color, ui.available_width(), tr(label)),
                None => _ = ui.weak(tr(unset)),
            }
        });
    }

    pub fn flag(&mut self, field: Field<'_, bool>, label: &'static str) {
        let tip = field.info.meaning;
        self.field(field, label, |ui, _, value| {
            ui.checkbox(value, "").accessible_name(tr(label)).on_hover_text(tr(tip));
        });
    }

    pub fn text(&mut self, field: Field<'_, String>, label: &'static str) {
        let tip = field.info.meaning;
        self.field(field, label, |ui, _, value| {
            let edit =
                TextEdit::singleline(value).desired_width(f32::INFINITY).margin(vec2(6.0, 3.0));
            ui.add(edit).on_hover_text(tr(tip));
        });
    }

    /// Picks a variant. The chosen one keeps its values, and another starts with those in `options`.
    pub fn choice<T: Editable>(
        &mut self,
        field: Field<'_, T>,
        label: &'static str,
        options: &[(T, &'static str)],
    ) {
        let words = (label, field.info.meaning);
        self.field(field, label, |ui, _, value| variants(ui, value, words, options));
    }

    /// One of the effect's named things, or `nothing`. `more` can add entries to the list.
    pub fn reference(
        &mut self,
        field: Field<'_, Option<String>>,
        (label, nothing): (&'static str, &'static str),
        names: &[String],
        more: impl FnOnce(&mut Ui, &mut Env<'e>, &mut Option<String>),
    ) {
        let words = (label, field.info.meaning);
        self.field(field, label, |ui, env, name| {
            dropdown(ui, &name.clone().unwrap_or(tr(nothing).into()), words, |ui| {
                ui.selectable_value(name, None, tr(nothing));
                *name = pick_name(ui, names, name.as_deref()).or(name.take());
                more(ui, env, name);
            });
        });
    }

    /// Rows that belong together, marked by a line down their left.
    pub fn card(&mut self, add: impl FnOnce(&mut Form<'_, 'e>)) {
        let frame = Frame::NONE.inner_margin(Margin { left: 8, ..Margin::ZERO });
        let rect = frame.show(self.ui, |ui| add(&mut Form { ui, env: self.env })).response.rect;
        self.ui.painter().vline(rect.left() + 1.0, rect.y_range(), (2.0, theme::LINE));
    }

    /// Items that can be removed and moved up, and a button that adds one.
    pub fn list<T, const MAX: usize>(
        &mut self,
        field: Field<'_, List<T, MAX>>,
        (title, adding): (&'static str, &'static str),
        new: impl FnOnce(&[T]) -> T,
        mut add: impl FnMut(&mut Form<'_, 'e>, &mut T),
    ) {
        self.within(field, |form, items| {
            let mut removed = None;
            let mut raised = None;
            for (index, item) in items.iter_mut().enumerate() {
                form.card(|form| {
                    let rect =
                        form.ui.allocate_space(vec2(form.ui.available_width(), theme::ROW)).1;
                    let is_open = form.at(index, |form| form.item_title(rect, title, index));
                    let ui = &mut overlay(form.ui, rect);
                    removed =
                        removed.or(icon_button(ui, Icon::X, "Remove").clicked().then_some(index));
                    if index > 0 && icon_button(ui, Icon::ArrowUp, "Move up").clicked() {
                        raised = Some(index);
                    }
                    if is_open {
                        form.at(index, |form| add(form, item));
                    }
                });
            }
            if let Some(index) = raised {
                items.swap(index - 1, index);
            }
            if let Some(index) = removed {
                drop(items.remove(index));
            }
            if items.len() < MAX && super::button(form.ui, Icon::Plus, adding).clicked() {
                let item = new(items);
                items.push(item);
            }
        });
    }

    /// A click on it folds the item. Returns whether that is open.
    fn item_title(&mut self, rect: Rect, title: &'static str, index: usize) -> bool {
        let id = self.id("fold");
        let text = format!("{} {}", tr(title), index + 1);
        let response = self.ui.interact(rect.with_max_x(rect.center().x), id, Sense::click());
        let is_clicked =
            named(response, Role::Button, &format!("{}: {text}", tr("Fold"))).clicked();
        let has_problem =
            self.env.problem.as_ref().is_some_and(|it| it.path.starts_with(&self.env.path));
        let is_open = self.ui.data_mut(|data| {
            let is_open = data.get_temp_mut_or(id, true);
            *is_open = has_problem || *is_open != is_clicked;
            *is_open
        });
        let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
        paint_icon(self.ui, rect.left_center() + vec2(5.0, 0.0), chevron, theme::FAINT);
        paint_text(self.ui, rect.with_min_x(rect.left() + 16.0), &text, 12.5, theme::TEXT);
        is_open
    }

    /// A name that is `unset` until its box is ticked, and then starts as `first`.
    pub fn optional_name(
        &mut self,
        field: Field<'_, Option<String>>,
        (first, unset): (&str, &'static str),
        label: &'static str,
    ) {
        let words = (label, field.info.meaning);
        let id = self.id(label).with("name");
        self.field(field, label, |ui, _, name| {
            tick(ui, name, || first.to_owned(), words);
            match name {
                Some(name) => {
                    if let Some(new) = super::name_box(ui, id, name, ui.available_width(), label) {
                        *name = new;
                    }
                }
                None => _ = ui.weak(tr(unset)),
            }
        });
    }

    pub fn note(&mut self, text: &'static str) {
        note(self.ui, theme::FAINT, tr(text));
    }

    pub fn padded(&mut self, add: impl FnOnce(&mut Form<'_, 'e>)) {
        let frame = Frame::NONE.inner_margin(Margin { left: 10, right: 14, top: 3, bottom: 5 });
        frame.show(self.ui, |ui| add(&mut Form { ui, env: self.env }));
    }
}

pub fn tick<T>(ui: &mut Ui, value: &mut Option<T>, first: impl FnOnce() -> T, (name, tip): Words) {
    let mut set = value.is_some();
    let name = format!("{}: {}", tr(name), tr("on"));
    if ui.checkbox(&mut set, "").accessible_name(name).on_hover_text(tr(tip)).changed() {
        *value = set.then(first);
    }
}

/// A drop-down list that fills the rest of the row.
pub fn dropdown(ui: &mut Ui, shown: &str, (name, tip): Words, add: impl FnOnce(&mut Ui)) {
    let combo = ComboBox::from_id_salt(name).selected_text(shown).width(ui.available_width());
    combo.truncate().show_ui(ui, add).response.accessible_name(tr(name)).on_hover_text(tr(tip));
}

pub fn variants<T: Clone>(ui: &mut Ui, value: &mut T, words: Words, options: &[(T, &'static str)]) {
    let chosen = options.iter().position(|option| discriminant(&option.0) == discriminant(value));
    dropdown(ui, chosen.map_or("", |index| tr(options[index].1)), words, |ui| {
        for (index, (option, name)) in options.iter().enumerate() {
            if ui.selectable_label(chosen == Some(index), tr(name)).clicked()
                && chosen != Some(index)
            {
                *value = option.clone();
            }
        }
    });
}

/// Lists names to pick from, inside a drop-down list.
pub fn pick_name(ui: &mut Ui, names: &[String], chosen: Option<&str>) -> Option<String> {
    let clicked =
        names.iter().filter(|name| ui.selectable_label(chosen == Some(name), *name).clicked());
    clicked.last().cloned()
}
