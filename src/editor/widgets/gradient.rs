//! The gradient editor: alpha stops above and colour stops below. A click adds a stop, and
//! dragging one off removes it.

use super::curve::{self, EASES};
use super::form::{DIFFERS, Form, variants};
use super::number::Spec;
use super::{color32, field_menu, icon_button, named, swatch};
use crate::editor::edits::recolor::{READY, spread};
use crate::editor::requests::Request;
use crate::editor::theme::{self, Icon};
use crate::editor::words::tr;
use crate::schema::{Bounds, Field, Unit, limits};
use crate::values::{Curve, Ease, Gradient, Key, Rgb, Stop};
use eframe::egui::{
    self, Color32, Id, Mesh, Popup, Rect, Response, Role, Sense, Shape, Ui, pos2, vec2,
};

const MARKER: f32 = 14.0;
/// A stop that is dropped this far above or below its strip is removed.
const OFF: f32 = 28.0;

const RAINBOW: (&str, &[[u8; 3]]) =
    ("Rainbow", &[[255, 70, 70], [255, 210, 50], [70, 230, 110], [60, 190, 255], [190, 90, 255]]);

#[derive(Clone, Copy, Default, PartialEq)]
enum Side {
    #[default]
    Color,
    Alpha,
}

#[derive(Clone, Copy, Default)]
struct State {
    side: Side,
    selected: usize,
}

/// The colour and alpha at 256 even places.
pub fn samples(colors: &Gradient, alphas: &Curve) -> Vec<(Rgb, f32)> {
    let channel = |c: usize| {
        let key =
            |stop: &Stop| Key { ease: stop.ease, ..Key::new(stop.at, stop.value.0[c].into()) };
        curve::samples(&colors.iter().map(key).collect::<Vec<_>>(), Some(255.0))
    };
    let channels = [0, 1, 2].map(channel);
    let alphas = curve::samples(alphas, Some(1.0));
    let color = |n: usize| Rgb([0, 1, 2].map(|c| channels[c][n].round() as u8));
    (0..256).map(|n| (color(n), alphas[n].clamp(0.0, 1.0))).collect()
}

fn paint(ui: &Ui, rect: Rect, colors: &Gradient, alphas: &Curve) {
    super::image::checker(ui, rect, 7.0, [52, 84]);
    let mut mesh = Mesh::default();
    for (n, (color, alpha)) in samples(colors, alphas).into_iter().enumerate() {
        let [left, right] = [n, n + 1].map(|n| egui::lerp(rect.x_range(), n as f32 / 256.0));
        mesh.add_colored_rect(
            Rect::from_x_y_ranges(left..=right, rect.y_range()),
            color32(color).gamma_multiply(alpha),
        );
    }
    ui.painter().add(mesh);
}

/// One strip of stops. `Stop` and `Key` both go through here.
struct Strip<'a, T> {
    stops: &'a mut Vec<T>,
    side: Side,
    at: fn(&mut T) -> &mut f64,
    read: fn(&T) -> (f64, Color32),
}

impl<T> Strip<'_, T> {
    fn show(
        self,
        ui: &Ui,
        response: &Response,
        bar: Rect,
        state: &mut State,
        new: impl Fn(f64) -> T,
    ) {
        let Self { stops, side, at, read } = self;
        let place = |stop: &T| read(stop).0;
        let x = |stop: &T| egui::lerp(bar.x_range(), place(stop) as f32);
        let share = |x: f32| {
            (f64::from((x - bar.left()) / bar.width()).clamp(0.0, 1.0) * 100.0).round() / 100.0
        };
        let pointer = response.interact_pointer_pos();
        let pressed = ui.input(|input| input.pointer.press_origin()).or(pointer);
        if let Some(origin) = pressed.filter(|_| response.clicked() || response.drag_started()) {
            response.request_focus();
            let distances = stops.iter().map(|stop| (x(stop) - origin.x).abs()).enumerate();
            let near = distances.filter(|hit| hit.1 < 7.0).min_by(|a, b| a.1.total_cmp(&b.1));
            if near.is_none() && stops.len() < limits::KEYS {
                stops.push(new(share(origin.x)));
            }
            let last = stops.len() - 1;
            let selected = curve::settle(stops, near.map_or(last, |hit| hit.0), place);
            *state = State { side, selected };
        }
        if response.gained_focus() && state.side != side {
            *state = State { side, selected: 0 };
        }
        if let Some(at) = curve::by_keyboard(ui, response, stops, place, &mut state.selected) {
            stops.push(new(at));
            state.selected = curve::settle(stops, stops.len() - 1, place);
        }
        curve::show_focus(ui, response, response.rect);
        let is_off =
            pointer.is_some_and(|pointer| (pointer.y - response.rect.center().y).abs() > OFF);
        if state.side == side && state.selected < stops.len() {
            if (response.drag_stopped() && is_off) || curve::is_deleted(ui, response) {
                stops.remove(state.selected);
                state.selected = state.selected.saturating_sub(1);
            } else if let Some(pointer) = pointer.filter(|_| response.dragged()) {
                *at(&mut stops[state.selected]) = share(pointer.x);
                state.selected = curve::settle(stops, state.selected, place);
            }
        }
        let (tip, down) = if side == Side::Color { (bar.bottom(), 1.0) } else { (bar.top(), -1.0) };
        for (index, stop) in stops.iter().enumerate() {
            let chosen = state.side == side && state.selected == index;
            let corners = [(0.0, 1.0), (5.0, 6.0), (5.0, 13.0), (-5.0, 13.0), (-5.0, 6.0)];
            let corners =
                corners.map(|(dx, dy)| pos2(x(stop) + dx * down, tip + dy * down)).to_vec();
            let edge = if chosen { (2.0, theme::ACCENT) } else { (1.0, theme::LABEL) };
            if !(chosen && is_off && response.dragged()) {
                ui.painter().add(Shape::convex_polygon(
                    corners,
                    read(stop).1,
                    egui::Stroke::from(edge),
                ));
            }
        }
    }
}

impl Form<'_, '_> {
    pub fn gradient(
        &mut self,
        colors: Field<'_, Gradient>,
        alphas: Option<&mut Curve>,
        name: &'static str,
    ) {
        let has_alphas = alphas.is_some();
        let mut no_alphas = Curve::EMPTY;
        let alphas = alphas.unwrap_or(&mut no_alphas);
        let id = self.id(colors.info.key).with("gradient");
        let mut state: State = self.ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let life = self.env.life.filter(|_| colors.info.key.contains("life"));
        let differs = self.env.differences.contains(&self.path_of(&colors));
        let colors = colors.value;
        self.mark_row(
            name,
            self.ui.cursor().with_max_y(self.ui.cursor().top() + 2.0 * MARKER + 28.0),
        );
        let saved = self.env.saved_gradients;
        let requests = &mut self.env.requests;
        self.ui.scope_builder(egui::UiBuilder::new().scope_id(id), |ui| {
            let whole = ui.allocate_space(vec2(ui.available_width(), 2.0 * MARKER + 28.0)).1;
            let bar = whole.shrink2(vec2(6.0, MARKER));
            paint(ui, bar, colors, alphas);
            if let Some(at) = life {
                _ = ui.painter().vline(
                    egui::lerp(bar.x_range(), at as f32),
                    bar.y_range(),
                    (1.0, theme::WELL),
                )
            }
            let shown = samples(colors, alphas);
            let sample = |at: f64| shown[(at * 255.0) as usize];
            let (above, below) = whole.split_top_bottom_at_y(bar.top() + 4.0);
            let mut strips = Vec::new();
            let mut strip = |rect, part: &'static str, tip| {
                let response = ui
                    .interact(rect, id.with(part), Sense::click_and_drag())
                    .on_hover_text(tr(tip));
                strips.push(response.clone());
                named(response, Role::Canvas, &format!("{}: {}", tr(name), tr(part)))
            };
            if has_alphas {
                let response = strip(
                    above,
                    "alpha stops",
                    "Click to add an alpha stop. Drag one off to remove it.",
                );
                let read = |key: &Key| (key.at, Color32::from_gray((key.value * 255.0) as u8));
                let new = |at| Key {
                    at,
                    value: (f64::from(sample(at).1) * 100.0).round() / 100.0,
                    ..Key::default()
                };
                Strip { stops: alphas, side: Side::Alpha, at: |key| &mut key.at, read }
                    .show(ui, &response, bar, &mut state, new);
            }
            let response = strip(
                below,
                "color stops",
                "Click to add a color stop. Drag one off to remove it.",
            );
            let read = |stop: &Stop| (stop.at, color32(stop.value));
            let new = |at| Stop { at, value: sample(at).0, ease: Ease::Linear };
            Strip { stops: colors, side: Side::Color, at: |stop| &mut stop.at, read }
                .show(ui, &response, bar, &mut state, new);
            let mut both = (colors.clone(), alphas.clone());
            for strip in &strips {
                field_menu::keys(ui, strip, &mut both);
                field_menu::popup(strip, strip.secondary_clicked())
                    .show(|ui| field_menu::values(ui, &mut both, &Default::default()));
            }
            *colors = both.0;
            *alphas = both.1;
            if differs {
                super::note(ui, theme::ACCENT, tr(DIFFERS));
            }
            ui.horizontal(|ui| {
                let library = icon_button(ui, Icon::Palette, "Ready and saved gradients");
                Popup::menu(&library)
                    .show(|ui| requests.extend(library_menu(ui, id, colors, alphas, saved)));
                steps_button(ui, colors);
                stop_row(ui, colors, alphas, state);
            });
        });
        self.ui.data_mut(|data| data.insert_temp(id, state));
    }
}

fn is_stepped(colors: &Gradient) -> bool {
    colors.len() > 1 && colors.iter().rev().skip(1).all(|stop| stop.ease == Ease::Step)
}

/// Turns all the blends into steps, or back. The stops move, so that the last color has room.
fn steps_button(ui: &mut Ui, colors: &mut Gradient) {
    let count = colors.len() as f64;
    let is_stepped = is_stepped(colors);
    let button = ui.add_enabled_ui(count > 1.0, |ui| {
        super::toggle(ui, Icon::ChartNoAxesColumnDecreasing, is_stepped, tr("Colors in steps"))
    });
    if button.inner.clicked() {
        let last = colors.iter().map(|stop| stop.at).fold(0.0, f64::max);
        let room = (count - 1.0) / count;
        let (ease, factor) = match is_stepped {
            true => (Ease::Linear, if (last - room).abs() < 1e-3 { 1.0 / last } else { 1.0 }),
            false => (Ease::Step, if last == 1.0 { room } else { 1.0 }),
        };
        for stop in colors.iter_mut() {
            stop.ease = ease;
            stop.at = (stop.at * factor * 1e3).round() / 1e3;
        }
    }
}

/// A stop says how the stretch after it blends, so each ease moves to its stretch's other end.
fn reverse(colors: &mut Gradient) {
    // A step begins where it used to end.
    let first = is_stepped(colors).then_some(0.0);
    let old: Vec<(f64, Ease)> = colors.iter().rev().map(|stop| (stop.at, stop.ease)).collect();
    let places =
        first.into_iter().chain(old.iter().map(|(at, _)| ((1.0 - at) * 1e6).round() / 1e6));
    let eases = old.iter().cycle().skip(1).map(|(_, ease)| *ease);
    colors.reverse();
    for (stop, (at, ease)) in colors.iter_mut().zip(places.zip(eases)) {
        stop.at = at;
        stop.ease = ease;
    }
}

fn stop_row(ui: &mut Ui, colors: &mut Gradient, alphas: &mut Curve, state: State) {
    let width = ui.available_width() / 3.0 - 3.0;
    let percent = |name| Spec::plain(name, Unit::Percent, Bounds::UNIT);
    let (mut at, mut ease) =
        match (state.side, colors.get_mut(state.selected), alphas.get_mut(state.selected)) {
            (Side::Color, Some(stop), _) => {
                swatch(ui, stop.value().value, width, tr("Stop color"));
                (*stop.at().value, *stop.ease().value)
            }
            (Side::Alpha, _, Some(key)) => {
                percent("Stop alpha").number(ui, &mut key.value, width, "");
                (key.at, key.ease)
            }
            _ => return drop(ui.weak(tr("Click the bar to add a stop"))),
        };
    percent("Stop position").number(ui, &mut at, width, "");
    variants(
        ui,
        &mut ease,
        ("Stop blending", "Blend into the next stop, or hold until it."),
        &EASES,
    );
    match state.side {
        Side::Color => {
            colors[state.selected].at = at;
            colors[state.selected].ease = ease;
        }
        Side::Alpha => {
            alphas[state.selected].at = at;
            alphas[state.selected].ease = ease;
        }
    }
}

fn library_menu(
    ui: &mut Ui,
    id: Id,
    colors: &mut Gradient,
    alphas: &mut Curve,
    saved: Option<&[(Gradient, Curve)]>,
) -> Option<Request> {
    let sample = |ui: &mut Ui, name: &str, colors: &Gradient, alphas: &Curve| {
        let rect = ui.allocate_space(vec2(170.0, 20.0)).1;
        paint(ui, rect, colors, alphas);
        named(ui.interact(rect, id.with(name), Sense::click()), Role::Button, name)
            .on_hover_text(name)
            .clicked()
    };
    for (name, ready) in READY.into_iter().chain([RAINBOW]) {
        let ready = spread(ready);
        if sample(ui, tr(name), &ready, &Curve::EMPTY) {
            *colors = ready;
        }
    }
    let mut request = None;
    for (index, own) in saved.unwrap_or_default().iter().enumerate() {
        ui.horizontal(|ui| {
            if sample(ui, &format!("{} {}", tr("Saved gradient"), index + 1), &own.0, &own.1) {
                colors.clone_from(&own.0);
                alphas.clone_from(&own.1);
            }
            if icon_button(ui, Icon::X, "Forget this gradient").clicked() {
                request = Some(Request::ForgetGradient(index));
            }
        });
    }
    if saved.is_some() && ui.button(tr("Save this gradient")).clicked() {
        request = Some(Request::SaveGradient(colors.clone(), alphas.clone()));
    }
    if ui.button(tr("Reverse")).clicked() {
        reverse(colors);
    }
    if ui.button(tr("Remove every stop")).clicked() {
        *colors = Gradient::EMPTY;
        *alphas = Curve::EMPTY;
    }
    request
}

#[cfg(test)]
mod tests {
    use super::*;
    use Ease::{Linear, Smooth, Step};

    fn reversed(stops: [(f64, u8, Ease); 3]) -> Vec<(f64, u8, Ease)> {
        let stop = |(at, grey, ease)| Stop { at, value: Rgb([grey; 3]), ease };
        let mut colors: Gradient = stops.into_iter().map(stop).collect();
        reverse(&mut colors);
        colors.iter().map(|stop| (stop.at, stop.value.0[0], stop.ease)).collect()
    }

    #[test]
    fn reversed_steps_keep_their_widths() {
        let steps = [(0.0, 1, Step), (0.2, 2, Step), (0.5, 3, Step)];
        assert_eq!(reversed(steps), [(0.0, 3, Step), (0.5, 2, Step), (0.8, 1, Step)]);
    }

    #[test]
    fn reversed_colors_blend_as_they_did() {
        let blends = [(0.0, 1, Smooth), (0.2, 2, Linear), (1.0, 3, Linear)];
        assert_eq!(reversed(blends), [(0.0, 3, Linear), (0.8, 2, Smooth), (1.0, 1, Linear)]);
    }
}
