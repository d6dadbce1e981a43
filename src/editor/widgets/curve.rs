//! The curve editor: double-click adds a key, a drag moves it, and Delete removes it.

use super::form::{Env, Form, variants};
use super::number::{Spec, short};
use super::{field_menu, icon_button, named, tangents};
use crate::editor::theme::{self, Icon};
use crate::editor::words::tr;
use crate::schema::{Bounds, Field, Unit, limits};
use crate::simd::{LANES, lanes};
use crate::values::{CompiledCurve, Curve, Ease, Key};
use eframe::egui::{self, Id, Modifiers, Pos2, Rect, Response, Role, Sense, Ui, pos2, vec2};
use egui_plot::{Line, Plot, PlotBounds, PlotPoint, PlotTransform, VLine};

pub const EASES: [(Ease, &str); 3] =
    [(Ease::Linear, "Linear"), (Ease::Smooth, "Smooth"), (Ease::Step, "Step")];

type Points = &'static [(f64, f64)];

const SHAPES: [(&str, Ease, Points); 7] = [
    ("Fall", Ease::Linear, &[(0.0, 1.0), (1.0, 0.0)]),
    ("Rise", Ease::Linear, &[(0.0, 0.0), (1.0, 1.0)]),
    ("Ease out", Ease::Smooth, &[(0.0, 1.0), (1.0, 0.0)]),
    ("Swell", Ease::Smooth, &[(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)]),
    ("Pop", Ease::Smooth, &[(0.0, 0.0), (0.12, 1.0), (1.0, 0.0)]),
    ("Fade in and out", Ease::Linear, &[(0.0, 0.0), (0.15, 1.0), (0.75, 1.0), (1.0, 0.0)]),
    ("Steps", Ease::Step, &[(0.0, 1.0), (0.33, 0.67), (0.67, 0.33)]),
];

/// What a curve's values mean.
#[derive(Clone, Copy)]
pub struct Axis {
    pub unit: Unit,
    /// The value of a curve without keys. With `None` it rises from 0 to 1.
    pub empty: Option<f64>,
    /// The top of the plot and of the ready shapes.
    pub top: f64,
    pub signed: bool,
    pub over_life: bool,
}

impl Axis {
    pub const FACTOR: Self =
        Self { unit: Unit::Factor, empty: Some(1.0), top: 1.0, signed: false, over_life: true };
    /// A factor along something other than a life, where the playhead means nothing.
    pub const ALONG: Self = Self { over_life: false, ..Self::FACTOR };

    /// For a value that is added over a life.
    pub const fn added(top: f64) -> Self {
        Self { unit: Unit::Plain, empty: Some(0.0), top, signed: true, over_life: true }
    }

    /// For a value that is added along something other than a life.
    pub const fn offset(top: f64) -> Self {
        Self { over_life: false, ..Self::added(top) }
    }

    fn span(self, keys: &[Key]) -> (f64, f64) {
        let floor = if self.signed { -self.top } else { 0.0 };
        keys.iter()
            .fold((floor, self.top), |(low, high), key| (low.min(key.value), high.max(key.value)))
    }
}

#[derive(Clone, Copy, Default)]
struct State {
    selected: usize,
    /// The plot's span, held still during a drag.
    held: Option<(f64, f64)>,
}

/// Values at 256 even places.
pub fn samples(keys: &[Key], empty: Option<f64>) -> Vec<f32> {
    let curve = CompiledCurve::new(keys);
    let block = |first: usize| {
        let at = lanes(|i| (first + i) as f32 / 255.0);
        curve
            .as_ref()
            .map_or(empty.map_or(at, |empty| [empty as f32; LANES]), |curve| curve.eval(&at))
    };
    (0..256).step_by(LANES).flat_map(block).collect()
}

fn sketch(ui: &mut Ui, size: egui::Vec2, keys: &[Key], axis: Axis, name: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    ui.painter().rect_filled(rect, 4, ui.style().interact(&response).bg_fill);
    let inner = rect.shrink2(vec2(5.0, 4.0));
    let (low, high) = axis.span(keys);
    let place = |(n, value): (usize, f32)| {
        inner.lerp_inside(vec2(n as f32 / 255.0, ((high - f64::from(value)) / (high - low)) as f32))
    };
    let points = samples(keys, axis.empty).into_iter().enumerate().step_by(3).map(place).collect();
    let color = if keys.is_empty() { theme::FAINT } else { theme::ACCENT };
    ui.painter().line(points, egui::Stroke::new(1.5, color));
    named(response, Role::Button, name)
}

impl Form<'_, '_> {
    /// A sketch in a row, which opens the editor below it.
    pub fn curve(
        &mut self,
        mut field: Field<'_, Curve>,
        axis: Axis,
        starts_open: bool,
        label: &'static str,
    ) {
        let name = tr(label);
        let tip = tr(field.info.meaning);
        let axis = Axis { unit: field.info.unit.unwrap_or(axis.unit), ..axis };
        let id = self.id(field.info.key).with("curve");
        let mut open = self.ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
        self.field(field.reborrow(), label, |ui, _, keys| {
            let size = vec2(ui.available_width(), theme::ROW);
            let response = sketch(ui, size, keys, axis, name).on_hover_text(tip);
            field_menu::keys(ui, &response, keys);
            open ^= response.clicked();
        });
        self.ui.data_mut(|data| data.insert_temp(id, open));
        if open && self.at(field.info.key, |form| form.is_shared()) {
            let scope = egui::UiBuilder::new().scope_id(id);
            self.ui.scope_builder(scope, |ui| {
                editor(ui, self.env, id.with("plot"), field.value, axis, name)
            });
        }
    }
}

fn editor(ui: &mut Ui, env: &Env<'_>, id: Id, keys: &mut Curve, axis: Axis, name: &str) {
    let mut state: State = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let (low, high) = state.held.unwrap_or(axis.span(keys));
    let margin = 0.12 * (high - low);
    let factor = axis.unit.display(env.in_frames).factor;
    let line = samples(keys, axis.empty)
        .into_iter()
        .zip(0..)
        .map(|(y, n)| [f64::from(n) / 255.0, y.into()]);
    let line = Line::new("", line.collect::<Vec<_>>()).color(theme::ACCENT).width(1.8);
    let playhead = env.life.filter(|_| axis.over_life);
    let plot = fixed_plot(id).height(104.0).show_axes([false, true]).y_axis_min_width(24.0);
    let plot = plot.y_axis_formatter(move |mark, _| short(mark.value * factor)).show(ui, |plot| {
        plot.set_plot_bounds(PlotBounds::from_min_max(
            [-0.03, low - margin],
            [1.03, high + margin],
        ));
        if let Some(at) = playhead {
            plot.vline(VLine::new("", at).color(theme::FAINT));
        }
        plot.line(line);
    });
    let response = named(plot.response, Role::Canvas, &format!("{name}: {}", tr("curve")));
    field_menu::keys(ui, &response, keys);
    field_menu::popup(&response, response.secondary_clicked())
        .show(|ui| field_menu::values(ui, keys, &Curve::EMPTY));
    gestures(ui, &response, &plot.transform, keys, axis, &mut state);
    show_focus(ui, &response, *plot.transform.frame());
    state.held = state.held.filter(|_| response.dragged());
    tangents::handles(ui, id, &plot.transform, keys, state.selected);
    for (index, key) in keys.iter().enumerate() {
        let fill = if index == state.selected { egui::Color32::WHITE } else { theme::ACCENT };
        ui.painter().circle(on_screen(&plot.transform, key), 4.0, fill, (1.5, theme::WELL));
    }
    if keys.is_empty() {
        let middle = plot.transform.frame().center() + vec2(0.0, 14.0);
        let hint = tr("Double-click to add a key");
        ui.painter().text(middle, egui::Align2::CENTER_CENTER, hint, theme::small(), theme::FAINT);
    }
    ui.horizontal(|ui| {
        let width =
            (ui.available_width() - theme::ROW) / SHAPES.len() as f32 - ui.spacing().item_spacing.x;
        for (name, ease, points) in SHAPES {
            let shape: Curve =
                points.iter().map(|&(at, y)| Key { ease, ..Key::new(at, y * axis.top) }).collect();
            let axis = Axis { signed: false, ..axis };
            if sketch(ui, vec2(width, theme::ROW), &shape, axis, tr(name))
                .on_hover_text(tr(name))
                .clicked()
            {
                *keys = shape;
            }
        }
        if icon_button(ui, Icon::X, "Remove every key").clicked() {
            keys.clear();
        }
    });
    if let Some(key) = keys.get_mut(state.selected) {
        ui.horizontal(|ui| {
            let width = ui.available_width() / 3.0 - 3.0;
            let frames = env.in_frames;
            let spec = |name, unit, bounds| Spec { frames, ..Spec::plain(name, unit, bounds) };
            let at = key.at();
            let value = spec("Key value", axis.unit, Bounds::ANY);
            spec("Key position", Unit::Percent, at.info.bounds).number(ui, at.value, width, "");
            value.number(ui, key.value().value, width, "");
            let old = key.ease;
            let ease = key.ease();
            variants(ui, ease.value, ("Key easing", ease.info.meaning), &EASES);
            key.leave = key.leave.filter(|_| key.ease == old);
        });
    }
    ui.data_mut(|data| data.insert_temp(id, state));
}

/// A plot that neither pans nor zooms, so that the wheel still scrolls the panel.
pub fn fixed_plot<'a>(id: Id) -> Plot<'a> {
    let plot = Plot::new(id).allow_zoom(false).allow_drag(false).allow_scroll(false);
    let plot =
        plot.allow_boxed_zoom(false).allow_double_click_reset(false).allow_axis_zoom_drag(false);
    plot.show_x(false)
        .show_y(false)
        .show_crosshair(false)
        .grid_color(theme::LINE)
        .min_size(vec2(40.0, 40.0))
}

pub(super) fn on_screen(transform: &PlotTransform, key: &Key) -> Pos2 {
    transform.position_from_point(&PlotPoint::new(key.at, key.value))
}

fn gestures(
    ui: &Ui,
    response: &Response,
    transform: &PlotTransform,
    keys: &mut Curve,
    axis: Axis,
    state: &mut State,
) {
    let near = |pointer: Option<Pos2>, keys: &Curve| {
        let distances =
            keys.iter().map(|key| on_screen(transform, key).distance(pointer.unwrap_or(Pos2::NAN)));
        distances
            .enumerate()
            .filter(|(_, d)| *d < 10.0)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|hit| hit.0)
    };
    let pointer = response.interact_pointer_pos();
    let under_pointer = pointer.map(|pointer| {
        // A drag may go one plot's height beyond the top, which then grows when it is let go.
        let frame: &Rect = transform.frame();
        let point = transform
            .value_from_position(pos2(pointer.x, pointer.y.max(frame.top() - frame.height())));
        let grain = if ui.input(|input| input.modifiers.command) { 10.0 } else { 100.0 };
        let value = (point.y / axis.top * grain).round() * axis.top / grain;
        (
            (point.x.clamp(0.0, 1.0) * grain).round() / grain,
            if axis.signed { value } else { value.max(0.0) },
        )
    });
    if response.drag_started()
        && let Some(index) = near(ui.input(|input| input.pointer.press_origin()), keys)
    {
        *state = State { selected: index, held: Some(axis.span(keys)) };
    }
    if response.clicked() || response.drag_started() {
        response.request_focus();
        state.selected =
            near(pointer, keys).filter(|_| response.clicked()).unwrap_or(state.selected);
    }
    let Some((at, value)) = under_pointer else {
        if let Some(at) = by_keyboard(ui, response, keys, |key| key.at, &mut state.selected) {
            let value = samples(keys, axis.empty)[(at * 255.0) as usize];
            add_key(keys, axis, state, (at, (f64::from(value) * 100.0).round() / 100.0));
        }
        if is_deleted(ui, response) && state.selected < keys.len() {
            keys.remove(state.selected);
        }
        return state.selected = state.selected.min(keys.len().saturating_sub(1));
    };
    if response.double_clicked() && near(pointer, keys).is_none() && keys.len() < limits::KEYS {
        add_key(keys, axis, state, (at, value));
    } else if let Some(key) =
        keys.get_mut(state.selected).filter(|_| state.held.is_some() && response.dragged())
    {
        key.at = at;
        key.value = value;
        state.selected = settle(keys, state.selected, |key| key.at);
    }
}

fn add_key(keys: &mut Curve, axis: Axis, state: &mut State, (at, value): (f64, f64)) {
    if keys.is_empty() {
        let ends = [0.0, 1.0].into_iter().filter(|end| (end - at).abs() > 0.05);
        keys.extend(ends.map(|at| Key::new(at, axis.empty.unwrap_or(at))));
    }
    let ease = keys.iter().rfind(|key| key.at <= at).map_or(Ease::Linear, |key| key.ease);
    keys.push(Key { ease, ..Key::new(at, value) });
    let last = keys.len() - 1;
    state.selected = settle(keys, last, |key| key.at);
}

/// While the control has the focus, Left and Right choose a key or a stop, and Enter asks for a new
/// one in the widest gap. Returns the new one's place.
pub fn by_keyboard<T>(
    ui: &Ui,
    response: &Response,
    keys: &[T],
    at: impl Fn(&T) -> f64,
    selected: &mut usize,
) -> Option<f64> {
    if !response.has_focus() {
        return None;
    }
    let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
    let [left, right, enter] = [egui::Key::ArrowLeft, egui::Key::ArrowRight, egui::Key::Enter]
        .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
    *selected = (*selected + right).saturating_sub(left).min(keys.len().saturating_sub(1));
    let places: Vec<f64> = [0.0].into_iter().chain(keys.iter().map(at)).chain([1.0]).collect();
    let widest = places.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    (enter > 0 && keys.len() < limits::KEYS)
        .then(|| ((widest[0] + widest[1]) * 50.0).round() / 100.0)
}

/// Marks a control that we paint ourselves while it has the focus.
pub fn show_focus(ui: &Ui, response: &Response, rect: Rect) {
    if response.has_focus() {
        ui.painter().rect_stroke(rect, 2, (1.0, theme::CHOSEN), egui::StrokeKind::Outside);
    }
}

/// Takes the Delete key while the control has the focus.
pub fn is_deleted(ui: &Ui, response: &Response) -> bool {
    let mut keys = [egui::Key::Delete, egui::Key::Backspace].into_iter();
    response.has_focus()
        && keys.any(|key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key)))
}

/// Puts a key that has moved back in order, and returns its new place.
pub fn settle<T>(keys: &mut Vec<T>, index: usize, at: impl Fn(&T) -> f64) -> usize {
    let key = keys.remove(index);
    keys.sort_by(|a, b| at(a).total_cmp(&at(b)));
    let first = keys.partition_point(|k| at(k) < at(&key));
    let last = keys.partition_point(|k| at(k) <= at(&key));
    let place = index.clamp(first, last);
    keys.insert(place, key);
    place
}
