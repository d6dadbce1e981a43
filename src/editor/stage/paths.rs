//! Whole trajectories, and the one particle that is pinned.

use super::canvas::{Canvas, Mark, REACH};
use super::shown_emitters;
use crate::editor::requests::Edit;
use crate::editor::state::{Preview, Selection};
use crate::editor::theme;
use crate::editor::widgets::number::short;
use crate::editor::words::{tr, tr_with};
use crate::math::{Ticks, Vec2};
use crate::runtime::Particle;
use crate::runtime::inspect::Trajectory;
use crate::schema::Unit;
use eframe::egui::{Color32, StrokeKind, vec2};
use kurbo::Point;

const MAX_PATHS: usize = 24;
/// Seconds between the ticks on a path, which double while there would be too many.
const TICK: f32 = 0.1;
const MAX_TICKS: usize = 40;

pub struct Pinned {
    id: u64,
    path: Trajectory,
    /// The compile that the path is from.
    revision: u64,
}

impl Pinned {
    pub fn birth(&self) -> Ticks {
        self.path.birth
    }
}

fn place(particle: &Particle) -> Point {
    Vec2::from(particle.position).widen().to_point()
}

/// A click pins the nearest particle and selects its emitter, or lets go of the pinned one.
pub fn pick(
    canvas: &Canvas<'_>,
    pinned: &mut Option<Pinned>,
    preview: &mut Preview,
    selection: &Selection,
) -> Option<Edit> {
    let pointer = canvas.response.interact_pointer_pos().filter(|_| canvas.response.clicked())?;
    let player = preview.player.as_mut()?;
    let revision = preview.compiled.revision;
    let shown = shown_emitters(player, selection);
    let away = |particle: &Particle| canvas.screen(place(particle)).distance(pointer);
    let is_near = |particle: &&Particle| {
        let reach = (particle.radius * canvas.zoom as f32).clamp(2.0 * REACH, 5.0 * REACH);
        shown[particle.emitter] && away(particle) < reach
    };
    let near = player.particles().iter().filter(is_near);
    let nearest = near.min_by(|a, b| away(a).total_cmp(&away(b))).copied();
    *pinned = nearest.and_then(|Particle { id, .. }| {
        Some(Pinned { id, path: player.trajectory(id)?, revision })
    });
    canvas.ui.ctx().request_repaint();
    Some(nearest?.emitter).filter(|emitter| *emitter != selection.emitter).map(Edit::SelectEmitter)
}

pub fn paint_all(canvas: &Canvas<'_>, paths: &[Trajectory]) {
    let color = theme::TEXT.gamma_multiply(if paths.len() > 6 { 0.45 } else { 0.8 });
    for path in paths.iter().take(MAX_PATHS) {
        trace(canvas, path, color);
    }
}

pub fn paint_pinned(
    canvas: &Canvas<'_>,
    slot: &mut Option<Pinned>,
    preview: &Preview,
    frames: bool,
) {
    let (Some(pinned), Some(player)) = (slot.as_mut(), &preview.player) else { return };
    let is_current =
        preview.compiled.effect.as_ref().is_some_and(|effect| effect.is(player.effect()));
    if pinned.revision != preview.compiled.revision && is_current {
        // After an edit, its flight can be worked out again only while it is alive.
        let Some(path) = player.trajectory(pinned.id) else { return *slot = None };
        pinned.path = path;
        pinned.revision = preview.compiled.revision;
    }
    trace(canvas, &pinned.path, theme::SOLID);
    if let Some(particle) = player.particle(pinned.id) {
        canvas.mark(place(&particle), Mark::Ring, theme::SOLID, 5.0);
        read_out(canvas, &particle, frames);
    }
}

fn trace(canvas: &Canvas<'_>, path: &Trajectory, color: Color32) {
    let points: Vec<Point> = path.points.iter().map(|point| point.widen().to_point()).collect();
    canvas.line(points.iter().copied(), (1.0, color.gamma_multiply(0.6)));
    let mut every = (TICK / path.step).round().max(1.0) as usize;
    while points.len() / every > MAX_TICKS {
        every *= 2;
    }
    for (tick, at) in (every..points.len()).step_by(every).enumerate() {
        if tick % 5 == 4 && points[at - 1] != points[at] {
            canvas.arrowhead(points[at - 1], points[at], color);
        } else {
            canvas.ui.painter().circle_filled(canvas.screen(points[at]), 1.6, color);
        }
    }
}

fn read_out(canvas: &Canvas<'_>, particle: &Particle, frames: bool) {
    let rough = |value: f32| (f64::from(value) * 10.0).round() / 10.0;
    let lines = [
        tr_with(
            "age {}",
            &[&Unit::Seconds.text((f64::from(particle.age) * 1000.0).round() / 1000.0, frames)],
        ),
        format!(
            "x {}  y {}",
            short(rough(particle.position[0])),
            short(rough(particle.position[1]))
        ),
        tr_with(
            "speed {}",
            &[&Unit::Speed.text(rough(Vec2::from(particle.velocity).length()), frames)],
        ),
        tr_with("size {}", &[&Unit::Pixels.text(rough(particle.size[0]), frames)]),
        tr_with("rotation {}", &[&Unit::Degrees.text(rough(particle.rotation), frames)]),
        format!("{} {:.0}%", tr("alpha"), particle.color[3] * 100.0),
    ];
    let painter = canvas.ui.painter();
    let corner = canvas.response.rect.left_bottom() + vec2(16.0, -14.0);
    let galley = painter.layout_no_wrap(lines.join("\n"), theme::small(), theme::TEXT);
    let rect =
        eframe::egui::Align2::LEFT_BOTTOM.anchor_size(corner, galley.size().max(vec2(110.0, 0.0)));
    painter.rect(rect.expand(7.0), 5, theme::PANEL, (1.0, theme::SOLID), StrokeKind::Inside);
    painter.galley(rect.min, galley, theme::TEXT);
}
