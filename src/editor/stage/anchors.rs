//! Finished rails on the stage: picking one, and moving its anchors and their handles.

use super::canvas::{Canvas, Mark, REACH};
use super::pen::aimed;
use crate::ballistics::{Anchor, Rail};
use crate::editor::rails::{is_straight, reshape, usage, xy};
use crate::editor::state::Selection;
use crate::editor::theme;
use crate::editor::widgets::number::short;
use crate::editor::words::tr;
use crate::effect::{Emitter, Preset};
use crate::schema::{Unit, limits};
use crate::values::Xy;
use eframe::egui::{Color32, CursorIcon, Pos2, Rect, StrokeKind};
use kurbo::{ParamCurve, ParamCurveNearest, Point, Vec2};
use std::collections::BTreeSet;

pub const HINT: &str =
    "Drag anchors, or a box around them. Click the rail to add one. Double-click one to smooth it.";
/// Handles are shown while no more anchors than this are selected.
const MAX_HANDLES: usize = 16;

#[derive(Clone, Copy)]
enum Drag {
    /// The selection, held by this anchor at this offset from the pointer.
    Anchors(usize, eframe::egui::Vec2),
    /// The handle that leaves this anchor, or the one that enters it.
    Handle(usize, bool),
    Box(Pos2),
}

#[derive(Default)]
pub struct Anchors(Option<Drag>);

impl Anchors {
    /// Whether the pen is on the selected rail, which it then edits instead of starting another.
    pub fn claims_pen(&self, canvas: &Canvas<'_>, preset: &Preset, selection: &Selection) -> bool {
        let Some(name) = selection.rail.clone() else {
            return false;
        };
        let on_rail = placed(canvas, preset, selection, &name);
        let rail = &preset.rails[&name];
        let is_on = |pointer: Pos2| segment_at(&on_rail, rail, pointer).is_some();
        // A new rail often begins where the old one does.
        let is_start = |pointer: Pos2| {
            rail.anchors
                .first()
                .is_some_and(|first| on_rail.screen(first.at.point()).distance(pointer) <= REACH)
        };
        self.is_dragging() || canvas.pressed().is_some_and(|at| is_on(at) && !is_start(at))
    }

    /// Returns whether a click was taken.
    pub fn edit(
        &mut self,
        world: &Canvas<'_>,
        preset: &mut Preset,
        selection: &mut Selection,
    ) -> bool {
        let click = world.response.interact_pointer_pos().filter(|_| world.response.clicked());
        let name = selection.rail.clone();
        if name.is_some_and(|name| {
            let canvas = placed(world, preset, selection, &name);
            preset
                .rails
                .get_mut(&name)
                .is_some_and(|rail| self.edit_selected(&canvas, rail, selection, click))
        }) {
            return true;
        }
        let Some(pointer) = click else { return false };
        let mut rails = preset.rails.iter();
        let picked = rails.find(|(name, rail)| {
            segment_at(&placed(world, preset, selection, name), rail, pointer).is_some()
        });
        if let Some((name, _)) = picked {
            selection.choose_rail(name);
        }
        picked.is_some()
    }

    fn edit_selected(
        &mut self,
        canvas: &Canvas<'_>,
        rail: &mut Rail,
        selection: &mut Selection,
        click: Option<Pos2>,
    ) -> bool {
        let chosen = &mut selection.anchors;
        let drag = &mut self.0;
        let adds = canvas.modifiers().shift;
        if let Some(pointer) = canvas.pressed() {
            let grip =
                *drag.insert(grip_at(canvas, rail, chosen, pointer).unwrap_or(Drag::Box(pointer)));
            match grip {
                Drag::Anchors(index, _) if adds => {
                    _ = chosen.remove(&index) || chosen.insert(index)
                }
                Drag::Anchors(index, _) if !chosen.contains(&index) => *chosen = [index].into(),
                Drag::Box(_) if !adds => chosen.clear(),
                _ => {}
            }
        }
        let held = *drag;
        drag.take_if(|_| canvas.is_let_go());
        match (held, canvas.dragged(), click) {
            (Some(Drag::Anchors(index, offset)), Some(pointer), _)
                if index < rail.anchors.len() =>
            {
                let by = canvas.landing(pointer + offset) - rail.anchors[index].at.point();
                shift(rail, chosen, by);
            }
            (Some(Drag::Handle(index, leaves)), Some(pointer), _) if index < rail.anchors.len() => {
                let anchor = &mut rail.anchors[index];
                let handle = aimed(canvas, anchor.at.point(), pointer) - anchor.at.point();
                turn_handle(anchor, leaves, handle, canvas.modifiers().alt);
            }
            (Some(Drag::Box(from)), Some(pointer), _) => {
                let area = Rect::from_two_pos(from, pointer);
                canvas.ui.painter().rect(
                    area,
                    0,
                    theme::RAIL.gamma_multiply(0.08),
                    (1.0, theme::RAIL),
                    StrokeKind::Inside,
                );
                let inside = rail
                    .anchors
                    .iter()
                    .enumerate()
                    .filter(|(_, anchor)| area.contains(canvas.screen(anchor.at.point())));
                chosen.retain(|_| adds);
                chosen.extend(inside.map(|(index, _)| index));
            }
            (Some(Drag::Anchors(index, _)), _, Some(_))
                if canvas.response.double_clicked() && index < rail.anchors.len() =>
            {
                reshape::toggle_smooth(rail, index);
            }
            (Some(Drag::Box(_)), _, Some(pointer)) => {
                let segment = segment_at(canvas, rail, pointer)
                    .filter(|_| rail.anchors.len() < limits::ANCHORS);
                let Some((segment, t)) = segment else { return false };
                *chosen = [reshape::insert(rail, segment, t)].into();
            }
            _ => {}
        }
        if let Some(by) =
            canvas.nudge().filter(|_| canvas.ui.memory(|memory| memory.focused().is_none()))
        {
            shift(rail, chosen, by);
        }
        if canvas
            .response
            .hover_pos()
            .is_some_and(|pointer| grip_at(canvas, rail, chosen, pointer).is_some())
        {
            canvas.ui.ctx().set_cursor_icon(CursorIcon::Grab);
        }
        if held.is_some() && !chosen.is_empty() {
            canvas.ui.ctx().request_repaint();
        }
        held.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.0.is_some()
    }
}

/// The rail, about as finely as the screen shows it.
pub fn points<'a>(canvas: &Canvas<'_>, rail: &'a Rail) -> impl Iterator<Item = Point> + use<'a> {
    let zoom = canvas.zoom;
    let flatten = move |curve: kurbo::CubicBez| {
        let reach =
            curve.p0.distance(curve.p1) + curve.p1.distance(curve.p2) + curve.p2.distance(curve.p3);
        let pieces =
            if is_straight(curve) { 1.0 } else { (reach * zoom / 5.0).ceil().clamp(1.0, 96.0) };
        (1..=pieces as u32).map(move |n| curve.eval(f64::from(n) / pieces))
    };
    rail.anchors
        .first()
        .map(|first| first.at.point())
        .into_iter()
        .chain(rail.segments().flat_map(flatten))
}

fn placed<'a>(
    canvas: &Canvas<'a>,
    preset: &Preset,
    selection: &Selection,
    name: &str,
) -> Canvas<'a> {
    canvas.within(usage::best_placing(preset, selection.emitter, name).effect_from_rail)
}

/// The segment under the pointer, and how far along it.
fn segment_at(canvas: &Canvas<'_>, rail: &Rail, pointer: Pos2) -> Option<(usize, f64)> {
    let point = canvas.local(pointer);
    let reach = f64::from(REACH) / canvas.zoom;
    let is_near = |(_, curve): &(usize, kurbo::CubicBez)| {
        let hull =
            kurbo::Rect::from_points(curve.p0, curve.p1).union_pt(curve.p2).union_pt(curve.p3);
        hull.inflate(reach, reach).contains(point)
    };
    let hits = rail
        .segments()
        .enumerate()
        .filter(is_near)
        .map(|(index, curve)| (index, curve.nearest(point, 0.01)));
    let nearest = hits.min_by(|a, b| a.1.distance_sq.total_cmp(&b.1.distance_sq))?;
    (nearest.1.distance_sq < reach * reach).then_some((nearest.0, nearest.1.t))
}

/// A handle or an anchor under the pointer, as the drag that it would begin.
fn grip_at(
    canvas: &Canvas<'_>,
    rail: &Rail,
    chosen: &BTreeSet<usize>,
    pointer: Pos2,
) -> Option<Drag> {
    let handles = chosen.iter().filter(|_| chosen.len() <= MAX_HANDLES).flat_map(|&index| {
        let Anchor { at, enter, leave, .. } = rail.anchors[index];
        let both =
            [(enter, false), (leave, true)].into_iter().filter(|handle| handle.0 != Xy::ZERO);
        both.map(move |(handle, leaves)| {
            (canvas.screen(at.point() + handle.offset()), Drag::Handle(index, leaves))
        })
    });
    let anchors = rail.anchors.iter().map(|anchor| canvas.screen(anchor.at.point())).enumerate();
    let anchors = anchors.map(|(index, at)| (at, Drag::Anchors(index, at - pointer)));
    let near = anchors
        .chain(handles)
        .map(|(at, drag)| (at.distance(pointer), drag))
        .filter(|hit| hit.0 <= REACH);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|hit| hit.1)
}

fn shift(rail: &mut Rail, chosen: &BTreeSet<usize>, by: Vec2) {
    for &index in chosen.iter() {
        rail.anchors[index].at = xy(rail.anchors[index].at.offset() + by);
    }
}

/// Handles that were in line stay so, unless this `breaks` them.
fn turn_handle(anchor: &mut Anchor, leaves: bool, to: Vec2, breaks: bool) {
    let Anchor { enter, leave, .. } = anchor;
    let (held, other) = if leaves { (leave, enter) } else { (enter, leave) };
    let a = held.offset();
    let b = other.offset();
    if !breaks && a.dot(b) < -0.999 * a.hypot() * b.hypot() && to != Vec2::ZERO {
        *other = xy(-to.normalize() * b.hypot());
    }
    *held = xy(to);
}

/// The lines, which go under the particles that run along them.
pub fn paint_rails(world: &Canvas<'_>, preset: &Preset, selection: &Selection) {
    for (name, rail) in preset.rails.iter() {
        let placing = usage::best_placing(preset, selection.emitter, name);
        let canvas = world.within(placing.effect_from_rail);
        let is_chosen = selection.rail.as_ref() == Some(name);
        let color = theme::RAIL.gamma_multiply(if is_chosen { 1.0 } else { 0.45 });
        let (reached, rest) = split(points(&canvas, rail), placing.reached);
        canvas.line(rest.iter().copied(), (1.5, color.gamma_multiply(0.25)));
        canvas.line(reached.iter().copied(), (1.8, color));
        if let Some([from, tip]) =
            reached.get(reached.len() / 2..).and_then(|half| half.first_chunk())
        {
            canvas.arrowhead(*from, from.midpoint(*tip), color);
        }
        if let Some(target) = placing.pin.and_then(|name| preset.targets.get(&name)) {
            let way =
                usage::pinned(points(&canvas, rail), placing.effect_from_rail, target.point());
            world.line(way, (1.5, theme::TARGET.gamma_multiply(if is_chosen { 0.8 } else { 0.4 })));
        }
    }
}

/// The selected rail's anchors.
pub fn paint_selected(world: &Canvas<'_>, preset: &Preset, selection: &Selection) {
    let Some(name) = &selection.rail else { return };
    let (canvas, Some(rail)) = (placed(world, preset, selection, name), preset.rails.get(name))
    else {
        return;
    };
    let handles = selection.anchors.iter().filter(|_| selection.anchors.len() <= MAX_HANDLES);
    for anchor in handles.filter_map(|&index| rail.anchors.get(index)) {
        paint_handles(&canvas, anchor);
    }
    // Anchors that would hide each other show when the stage is zoomed in.
    let mut taken = std::collections::HashSet::new();
    for (index, anchor) in rail.anchors.iter().enumerate() {
        let at = canvas.screen(anchor.at.point());
        let lit = selection.anchors.contains(&index);
        if canvas.response.rect.contains(at)
            && taken.insert(((at.x / 10.0) as i32, (at.y / 10.0) as i32, lit))
        {
            paint_anchor(&canvas, anchor, lit);
            if !anchor.is_plain() {
                canvas.label(anchor.at.point(), &pace_label(anchor), theme::RAIL);
            }
        }
    }
}

fn pace_label(anchor: &Anchor) -> String {
    let speed = (anchor.speed != 1.0).then(|| format!("×{}", short(anchor.speed)));
    let wait = (anchor.wait > 0.0).then(|| Unit::Seconds.text(anchor.wait, false));
    [speed, wait, anchor.marker.clone()].into_iter().flatten().collect::<Vec<_>>().join("  ")
}

/// Two sliders under the one selected anchor: its speed, and its wait.
pub fn pace_handles(world: &Canvas<'_>, preset: &mut Preset, selection: &Selection) {
    /// Points on the screen for a speed of 1, and for a second.
    const UNIT: f64 = 40.0;
    let (Some(name), 1) = (&selection.rail, selection.anchors.len()) else { return };
    let canvas = placed(world, preset, selection, name);
    let Some(&index) = selection.anchors.first() else { return };
    let is_ridden = |it: &Emitter| usage::is_ridden_by(it, name);
    let rail = preset.rails.get(name).filter(|_| preset.emitters.iter().any(is_ridden));
    let Some(mut anchor) = rail.and_then(|rail| rail.anchors.get(index)).cloned() else { return };
    let middle = world.local(canvas.screen(anchor.at.point()));
    let sliders = [("Speed here", 26.0, &mut anchor.speed), ("Wait", 44.0, &mut anchor.wait)];
    for (label, below, value) in sliders {
        let along = |value: f64| middle + Vec2::new(value * UNIT, below) / world.zoom;
        world.line([along(0.0), along(value.max(2.0))], (1.0, theme::RAIL.gamma_multiply(0.6)));
        world.label(
            along(value.max(2.0)) + Vec2::new(0.0, 13.0) / world.zoom,
            tr(label),
            theme::LABEL,
        );
        if let Some(to) = world.grip(label, along(*value), Mark::Diamond, theme::RAIL) {
            *value =
                (((to.x - middle.x) * world.zoom / UNIT).clamp(0.0, 100.0) * 20.0).round() / 20.0;
        }
    }
    usage::set_pace(preset, name, index, (anchor.speed, anchor.wait));
}

/// The line up to a distance along it, and the line from there on.
fn split(points: impl Iterator<Item = Point>, mut distance: f64) -> (Vec<Point>, Vec<Point>) {
    let mut before = Vec::<Point>::new();
    let mut after = Vec::new();
    // The flattened rail is a little shorter or longer than the true one.
    distance += 0.5;
    for point in points {
        let last = before.last().copied().unwrap_or(point);
        if !after.is_empty() {
            after.push(point);
        } else if last.distance(point) <= distance {
            distance -= last.distance(point);
            before.push(point);
        } else {
            let cut = last.lerp(point, distance / last.distance(point));
            before.push(cut);
            after.extend([cut, point]);
        }
    }
    (before, after)
}

pub fn paint_anchor(canvas: &Canvas<'_>, anchor: &Anchor, lit: bool) {
    let mark = if anchor.is_corner() { Mark::Square } else { Mark::Dot };
    canvas.mark(anchor.at.point(), mark, if lit { Color32::WHITE } else { theme::RAIL }, 4.0);
}

pub fn paint_handles(canvas: &Canvas<'_>, anchor: &Anchor) {
    for handle in [anchor.enter, anchor.leave].into_iter().filter(|handle| *handle != Xy::ZERO) {
        let tip = anchor.at.point() + handle.offset();
        canvas.line([anchor.at.point(), tip], (1.0, theme::LABEL));
        canvas.mark(tip, Mark::Diamond, theme::TEXT, 3.0);
    }
}
