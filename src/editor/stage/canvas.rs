//! Drawing and grabbing in the world's coordinates. Lines and handles keep their size on screen.

use super::camera::Camera;
use crate::editor::settings::Settings;
use crate::editor::theme;
use crate::editor::widgets::named;
use crate::editor::words::tr;
use eframe::egui::{
    self, Align2, Color32, CursorIcon, EventFilter, Id, Key, Modifiers, PointerButton, Pos2, Rect,
    Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};
use kurbo::{Affine, Point, Vec2};

/// How near the pointer must be to a thing, in points.
pub const REACH: f32 = 7.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Dot,
    Square,
    Diamond,
    /// The emitter, a target and the like.
    Ring,
}

#[derive(Clone)]
pub struct Canvas<'a> {
    pub ui: &'a Ui,
    pub response: Response,
    /// From the space that points are given in.
    screen_from_local: Affine,
    screen_from_world: Affine,
    pub zoom: f64,
    /// The step of the grid, while things snap to it.
    snap: Option<f64>,
    has_grips: bool,
    /// Tells apart handles of the same name.
    scope: Id,
}

impl<'a> Canvas<'a> {
    pub fn new(ui: &'a Ui, response: Response, camera: Camera, settings: &Settings) -> Self {
        let screen_from_world = camera.screen_from_world(response.rect);
        let snap = (settings.snap != ui.input(|input| input.modifiers.command))
            .then(|| settings.grid_step());
        let (screen_from_local, scope) = (screen_from_world, response.id);
        Self {
            ui,
            response,
            screen_from_local,
            screen_from_world,
            zoom: camera.zoom,
            snap,
            has_grips: true,
            scope,
        }
    }

    pub fn within(&self, outer_from_inner: Affine) -> Self {
        Self { screen_from_local: self.screen_from_local * outer_from_inner, ..self.clone() }
    }

    pub fn at(&self, origin: Vec2) -> Self {
        self.within(Affine::translate(origin))
    }

    pub fn part(&self, name: impl std::hash::Hash + std::fmt::Debug) -> Self {
        Self { scope: self.scope.with(name), ..self.clone() }
    }

    pub fn with_grips(&self, has_grips: bool) -> Self {
        Self { has_grips, ..self.clone() }
    }

    pub fn screen(&self, local: Point) -> Pos2 {
        let Point { x, y } = self.screen_from_local * local;
        pos2(x.clamp(-1e6, 1e6) as f32, y.clamp(-1e6, 1e6) as f32)
    }

    pub fn world(&self, screen: Pos2) -> Point {
        self.screen_from_world.inverse() * Point::new(screen.x.into(), screen.y.into())
    }

    pub fn local(&self, screen: Pos2) -> Point {
        self.screen_from_local.inverse() * Point::new(screen.x.into(), screen.y.into())
    }

    /// Where a thing that is put here lands: on the grid, or else on a pixel or a tenth of one.
    pub fn landing(&self, screen: Pos2) -> Point {
        let step = self.snap.unwrap_or(if self.zoom > 2.5 { 0.1 } else { 1.0 });
        let world = (self.world(screen).to_vec2() / step).round() * step;
        let local = self.screen_from_local.inverse() * (self.screen_from_world * world.to_point());
        let most = crate::schema::limits::MAGNITUDE / 10.0;
        crate::editor::rails::xy(Vec2::new(local.x.clamp(-most, most), local.y.clamp(-most, most)))
            .point()
    }

    pub fn modifiers(&self) -> Modifiers {
        self.ui.input(|input| input.modifiers)
    }

    /// Where the primary button went down on the stage itself in this frame.
    pub fn pressed(&self) -> Option<Pos2> {
        let is_ours = self.response.is_pointer_button_down_on() || self.response.clicked();
        let origin = self.ui.input(|input| {
            input.pointer.press_origin().filter(|_| input.pointer.primary_pressed())
        });
        // A quick click is pressed and let go within one frame.
        let quick = || {
            self.response
                .interact_pointer_pos()
                .filter(|_| self.ui.input(|input| input.pointer.primary_pressed()))
        };
        origin.or_else(quick).filter(|_| is_ours)
    }

    /// Where a drag with the primary button has got to.
    pub fn dragged(&self) -> Option<Pos2> {
        let is_on = self.response.dragged_by(PointerButton::Primary)
            || self.response.drag_stopped_by(PointerButton::Primary);
        self.response.interact_pointer_pos().filter(|_| is_on)
    }

    pub fn is_let_go(&self) -> bool {
        !self.ui.input(|input| input.pointer.primary_down())
    }

    /// What is off the stage, and detail finer than a point, is left out.
    pub fn line(&self, points: impl IntoIterator<Item = Point>, stroke: impl Into<Stroke>) {
        let (stroke, seen) = (stroke.into(), self.response.rect.expand(4.0));
        let (mut run, mut points) =
            (Vec::<Pos2>::new(), points.into_iter().map(|point| self.screen(point)).peekable());
        while let Some(point) = points.next() {
            match run.last() {
                Some(last) if last.distance_sq(point) < 2.0 && points.peek().is_some() => continue,
                Some(last) if !Rect::from_two_pos(*last, point).intersects(seen) => {
                    self.ui.painter().line(std::mem::take(&mut run), stroke);
                }
                _ => {}
            }
            run.push(point);
        }
        self.ui.painter().line(run, stroke);
    }

    pub fn arc(&self, center: Point, radius: f64, degrees: (f64, f64), stroke: impl Into<Stroke>) {
        let angle = |n: u8| egui::lerp(degrees.0..=degrees.1, f64::from(n) / 96.0);
        self.line((0..=96).map(|n| center + toward(angle(n)) * radius), stroke);
    }

    /// A chevron at `tip` that points away from `from`.
    pub fn arrowhead(&self, from: Point, tip: Point, color: Color32) {
        let (from, tip) = (self.screen(from), self.screen(tip));
        let way = (tip - from).normalized() * 4.0;
        self.ui.painter().line(
            vec![tip - way * 1.3 + way.rot90(), tip, tip - way * 1.3 - way.rot90()],
            (1.5, color),
        );
    }

    pub fn label(&self, at: Point, text: &str, color: Color32) {
        self.ui.painter().text(
            self.screen(at) + vec2(10.0, -6.0),
            Align2::LEFT_BOTTOM,
            text,
            theme::small(),
            color,
        );
    }

    pub fn mark(&self, at: Point, mark: Mark, color: Color32, size: f32) {
        let (painter, at, edge) =
            (self.ui.painter(), self.screen(at), Stroke::new(1.5, theme::WELL));
        match mark {
            Mark::Dot => painter.circle(at, size, color, edge),
            Mark::Square => painter.rect(
                Rect::from_center_size(at, egui::Vec2::splat(2.0 * size - 1.0)),
                1,
                color,
                edge,
                StrokeKind::Outside,
            ),
            Mark::Diamond => {
                let corners = [(0.0, -1.4), (1.4, 0.0), (0.0, 1.4), (-1.4, 0.0)]
                    .map(|(x, y)| at + vec2(x, y) * size);
                painter.add(Shape::convex_polygon(corners.into(), color, edge))
            }
            Mark::Ring => {
                painter.circle_stroke(at, size + 3.5, (4.0, theme::WELL.gamma_multiply(0.7)));
                painter.circle_stroke(at, size + 3.5, (1.8, color));
                painter.circle_filled(at, 2.0, color)
            }
        };
    }

    /// A handle. Returns where the pointer or the arrow keys have moved it. Later ones lie on top.
    pub fn grip(&self, name: &'static str, at: Point, mark: Mark, color: Color32) -> Option<Point> {
        let (id, middle) = (self.scope.with(name), self.screen(at));
        if !self.has_grips || middle.any_nan() {
            self.mark(at, mark, color.gamma_multiply(0.6), 3.0);
            return None;
        }
        let side = 2.0 * REACH + if mark == Mark::Ring { 4.0 } else { 0.0 };
        let response =
            self.ui.interact(Rect::from_center_size(middle, vec2(side, side)), id, Sense::drag());
        let response = named(response, Role::Canvas, &format!("{}: {}", tr("Handle"), tr(name)));
        let response = response.on_hover_text(tr(name)).on_hover_cursor(CursorIcon::Grab);
        let is_lit = response.hovered() || response.dragged() || response.has_focus();
        self.mark(
            at,
            mark,
            if is_lit { Color32::WHITE } else { color },
            if is_lit { 5.0 } else { 4.0 },
        );
        if response.drag_started() {
            self.ui.data_mut(|data| data.insert_temp(id, middle));
        }
        let moved = if response.has_focus() {
            let filter = EventFilter {
                horizontal_arrows: true,
                vertical_arrows: true,
                ..EventFilter::default()
            };
            self.ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
            self.nudge().map(|by| middle + vec2(by.x as f32, by.y as f32) * self.zoom as f32)
        } else {
            None
        };
        let dragged = response
            .total_drag_delta()
            .filter(|by| response.dragged_by(PointerButton::Primary) && *by != egui::Vec2::ZERO);
        let dragged =
            dragged.and_then(|by| Some(self.ui.data(|data| data.get_temp::<Pos2>(id))? + by));
        dragged
            .or(moved)
            .map(|to| self.landing(to))
            .filter(|to| to.is_finite())
            .inspect(|_| self.ui.ctx().request_repaint())
    }

    /// What the arrow keys ask for, in pixels of the effect.
    pub fn nudge(&self) -> Option<Vec2> {
        let keys = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
        let [left, right, up, down] =
            keys.map(|key| self.ui.input(|input| input.num_presses(key)) as f64);
        let step = self.snap.unwrap_or(if self.modifiers().shift { 10.0 } else { 1.0 });
        Some(Vec2::new(right - left, down - up) * step)
            .filter(|by| *by != Vec2::ZERO && !self.modifiers().alt)
    }

    /// The angle of an arm in whole degrees, or in steps of 15 with Shift or Ctrl.
    pub fn degrees(&self, arm: Vec2) -> f64 {
        let step = if self.modifiers().shift || self.modifiers().command { 15.0 } else { 1.0 };
        (arm.angle().to_degrees() / step).round() * step + 0.0
    }
}

pub fn toward(degrees: f64) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}
