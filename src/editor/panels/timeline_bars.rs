//! An emitter's bar on the timeline, with its bursts.

use super::time_axis::{TimeAxis, grip};
use super::timeline::ROW;
use crate::editor::edits::length::{needed_by, tidy};
use crate::editor::theme;
use crate::editor::widgets::drag_label;
use crate::editor::words::{tr, tr_with};
use crate::effect::{Burst, Emitter, Starts};
use crate::schema::{Unit, Whole};
use eframe::egui::{Color32, FontId, Rect, Response, Shape, Ui, pos2, vec2};

/// Firings of one burst that are marked, at most.
const MAX_MARKS: usize = 200;
/// The least seconds that a bar lasts, and that it goes on after a burst.
const SHORTEST: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Bar<'a> {
    pub ui: &'a Ui,
    pub axis: TimeAxis<'a>,
    pub row: Rect,
    pub index: usize,
    pub color: Color32,
    /// The effect's duration.
    pub cycle: f64,
}

impl Bar<'_> {
    /// `alive` is when it has particles. Returns all that can be dragged.
    pub fn show(&self, emitter: &mut Emitter, alive: Option<(f64, f64)>) -> Vec<Response> {
        match alive {
            Some(alive) if emitter.parent.is_some() => self.of_sub_emitter(emitter, alive),
            None if emitter.parent.is_some() => Vec::new(),
            _ => {
                if let Some((from, to)) = alive {
                    self.paint(from, to, 7.0, 0.35);
                }
                self.of_root(emitter)
            }
        }
    }

    fn paint(&self, from: f64, to: f64, inset: f32, strength: f32) -> Rect {
        let rect = self.axis.bar(self.row, from, to, inset);
        self.ui.painter().rect_filled(rect, 3, self.color.gamma_multiply(strength));
        rect
    }

    fn body(&self, rect: Rect, emitter: &mut Emitter) -> Response {
        let body =
            grip(self.ui, rect, (self.index, "body"), &tr_with("Start of {}", &[&emitter.name]));
        emitter.start = self.axis.dragged(&body, emitter.start).unwrap_or(emitter.start);
        body
    }

    /// Its times count from each parent's moment, so it is shown as its first parent starts it.
    fn of_sub_emitter(&self, emitter: &mut Emitter, (from, to): (f64, f64)) -> Vec<Response> {
        let body = self.body(self.axis.bar(self.row, from, to, 3.0), emitter);
        let shift = emitter.start - self.axis.held(&body).unwrap_or(emitter.start);
        self.paint(from + shift, to + shift, 5.0, 0.5);
        // The survey that gave `from` is not made again during a drag.
        let id = body.id.with("first burst");
        let first = emitter.emission.bursts.iter().map(|it| it.time).fold(f64::MAX, f64::min);
        let first = if emitter.emission.streams() { 0.0 } else { first };
        let is_held = self.ui.input(|input| input.pointer.any_down());
        let first = self.ui.data(|data| data.get_temp(id)).filter(|_| is_held).unwrap_or(first);
        self.ui.data_mut(|data| data.insert_temp(id, first));
        let mut grips = self.bursts(emitter, from + shift - first, to + shift);
        grips.push(body);
        grips
    }

    fn of_root(&self, emitter: &mut Emitter) -> Vec<Response> {
        let Self { ui, axis, index, cycle, .. } = *self;
        let end = emitter.duration.map_or(cycle, |duration| emitter.start + duration);
        let strength = if emitter.emission.streams() { 0.75 } else { 0.22 };
        let bar = self.paint(emitter.start, end, 3.0, strength);
        let body = self.body(bar, emitter);
        let tail = Rect::from_center_size(bar.right_center(), vec2(10.0, ROW));
        let tail = grip(ui, tail, (index, "end"), &tr_with("End of {}", &[&emitter.name]));
        if let Some(end) = axis.dragged(&tail, end) {
            let is_at_cycle = (end - cycle).abs() < axis.length / 200.0;
            emitter.duration = (!is_at_cycle).then(|| tidy(end - emitter.start).max(SHORTEST));
        }
        let mut grips = self.bursts(emitter, emitter.start, end);
        self.label(bar, emitter);
        grips.extend([body, tail]);
        if grips.iter().any(Response::dragged) {
            tell_of_lengthening(ui, emitter, cycle);
        }
        grips
    }

    /// `start` and `end` are where the emitter's are on the timeline.
    fn bursts(&self, emitter: &mut Emitter, start: f64, end: f64) -> Vec<Response> {
        let Self { ui, axis, row, .. } = *self;
        let mut grips = Vec::new();
        for (number, burst) in emitter.emission.bursts.iter_mut().enumerate() {
            let first = start + burst.time;
            for time in shot_times(burst, end - first).into_iter().skip(1) {
                ui.painter().vline(
                    axis.x(first + time),
                    row.y_range().shrink(5.0),
                    (1.5, self.color),
                );
            }
            let middle = pos2(axis.x(first), row.center().y);
            let corners = [(0.0, -6.0), (5.0, 0.0), (0.0, 6.0), (-5.0, 0.0)]
                .map(|corner| middle + corner.into());
            ui.painter().add(Shape::convex_polygon(
                corners.into(),
                theme::TEXT,
                (1.0, theme::WELL),
            ));
            let name = tr_with("Burst {} of {}", &[&(number + 1), &emitter.name]);
            let mark = grip(
                ui,
                Rect::from_center_size(middle, vec2(12.0, ROW)),
                (self.index, number),
                &name,
            );
            if let Some(time) = axis.dragged(&mark, first) {
                burst.seed = Some(Whole(burst.resolved_seed()));
                burst.time = tidy(time - start).max(0.0);
                emitter.duration = emitter.duration.map(|own| own.max(tidy(burst.time + SHORTEST)));
            }
            grips.push(mark);
        }
        grips
    }

    /// What starts or ends it, on a plate of its own at the bar's end, where it hides no diamond.
    fn label(&self, bar: Rect, emitter: &Emitter) {
        let text = match (&emitter.starts, &emitter.until) {
            (Starts::On(name), _) => tr_with("after “{}”", &[name]),
            (Starts::Part(name), _) => tr_with("part “{}”", &[name]),
            (Starts::FirstPart, _) => tr("first part").to_owned(),
            (Starts::OnStop, _) => tr("after the stop").to_owned(),
            (_, Some(name)) => tr_with("until “{}”", &[name]),
            (Starts::Once, _) => tr("once").to_owned(),
            (Starts::Cycle, None) => return,
        };
        let galley =
            self.ui.painter().layout_no_wrap(text, FontId::proportional(10.0), theme::TEXT);
        let size = galley.size();
        let margin = vec2(4.0, 0.0);
        let fits = bar.width() > size.x + 24.0 || bar.right() + size.x + 12.0 > self.axis.span.max;
        let left = if fits { bar.right() - size.x - 8.0 } else { bar.right() + 8.0 };
        let rect = Rect::from_min_size(pos2(left, bar.center().y - size.y / 2.0), size);
        self.ui.painter().rect_filled(rect.expand2(margin), 3, theme::PANEL);
        self.ui.painter().galley(rect.min, galley, theme::TEXT);
    }
}

/// For a drag that has taken an emitter past the effect's end.
pub fn tell_of_lengthening(ui: &Ui, emitter: &Emitter, cycle: f64) {
    if let Some(needed) = needed_by(emitter, cycle) {
        let text = tr_with("The effect gets longer: {}", &[&Unit::Seconds.text(needed, false)]);
        drag_label(ui.ctx(), &text, 0);
    }
}

/// When a burst fires within `span`, counted from its first time.
fn shot_times(burst: &Burst, span: f64) -> Vec<f64> {
    burst.levels().filter(|level| level.interval > 0.0).fold(vec![0.0], |inner, level| {
        let starts =
            (0..level.count.0).map(|n| n as f64 * level.interval).take_while(|time| *time < span);
        let all = starts.flat_map(|start| inner.iter().map(move |time| start + time));
        all.filter(|time| *time < span).take(MAX_MARKS).collect()
    })
}
