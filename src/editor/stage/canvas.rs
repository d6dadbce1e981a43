//! Drawing and grabbing in the world's coordinates. Lines and handles keep their size on screen.

use super::camera::Camera;
use crate::editor::settings::Settings;
use crate::editor::theme;
use crate::editor::widgets::image::WHOLE;
use crate::editor::widgets::named;
use crate::editor::words::tr;
use eframe::egui::{
    self, Align2, Color32, CursorIcon, EventFilter, Id, Key, Modifiers, PointerButton, Pos2, Rect,
    Response, Role, Sense, Shape, Stroke, StrokeKind, TextureHandle, Ui, pos2, vec2,
};
use kurbo::{Affine, Point, Vec2};
use std::cell::RefCell;
use std::rc::Rc;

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
    /// Where this frame's handles are.
    taken: Rc<RefCell<Vec<Pos2>>>,
}

impl<'a> Canvas<'a> {
    pub fn new(ui: &'a Ui, response: Response, camera: Camera, settings: &Settings) -> Self {
        let screen_from_world = camera.screen_from_world(response.rect);
        let snap = (settings.snap != ui.input(|input| input.modifiers.command))
            .then(|| settings.grid_step());
        let screen_from_local = screen_from_world;
        let scope = response.id;
        Self {
            ui,
            response,
            screen_from_local,
            screen_from_world,
            zoom: camera.zoom,
            snap,
            has_grips: true,
            scope,
            taken: Rc::default(),
        }
    }

    pub fn within(&self, outer_from_inner: Affine) -> Self {
        Self { screen_from_local: self.screen_from_local * outer_from_inner, ..self.clone() }
    }

    pub fn at(&self, origin: Vec2) -> Self {
        self.within(Affine::translate(origin))
    }

    /// Its handles get ids of their own.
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
        let stroke = stroke.into();
        let seen = self.response.rect.expand(4.0);
        let mut run = Vec::<Pos2>::new();
        let mut points = points.into_iter().map(|point| self.screen(point)).peekable();
        while let Some(point) = points.next() {
            match run.last() {
                Some(last) if last.distance_sq(point) < 2.0 && points.peek().is_some() => continue,
                Some(last) if !Rect::from_two_pos(*last, point).intersects(seen) => {
                    self.edged_line(std::mem::take(&mut run), stroke);
                }
                _ => {}
            }
            run.push(point);
        }
        self.edged_line(run, stroke);
    }

    /// A dark edge keeps it visible on fire.
    fn edged_line(&self, points: Vec<Pos2>, stroke: Stroke) {
        let edge = Color32::from_black_alpha((stroke.color.a() / 4 * 3).min(150));
        self.ui.painter().line(points.clone(), (stroke.width + 2.0, edge));
        self.ui.painter().line(points, stroke);
    }

    pub fn arc(&self, center: Point, radius: f64, degrees: (f64, f64), stroke: impl Into<Stroke>) {
        let angle = |n: u8| egui::lerp(degrees.0..=degrees.1, f64::from(n) / 96.0);
        self.line((0..=96).map(|n| center + toward(angle(n)) * radius), stroke);
    }

    /// A chevron at `tip` that points away from `from`.
    pub fn arrowhead(&self, from: Point, tip: Point, color: Color32) {
        let from = self.screen(from);
        let tip = self.screen(tip);
        let way = (tip - from).normalized() * 4.0;
        self.ui.painter().line(
            vec![tip - way * 1.3 + way.rot90(), tip, tip - way * 1.3 - way.rot90()],
            (1.5, color),
        );
    }

    /// Stretches a whole texture over `area`.
    pub fn image(&self, texture: &TextureHandle, area: kurbo::Rect) {
        let [min, max] =
            [(area.x0, area.y0), (area.x1, area.y1)].map(|corner| self.screen(corner.into()));
        self.ui.painter().image(texture.id(), Rect::from_min_max(min, max), WHOLE, Color32::WHITE);
    }

    pub fn label(&self, at: Point, text: &str, color: Color32) {
        let galley = self.ui.painter().layout_no_wrap(text.to_owned(), theme::small(), color);
        let rect =
            Align2::LEFT_BOTTOM.anchor_size(self.screen(at) + vec2(10.0, -6.0), galley.size());
        self.ui.painter().rect_filled(
            rect.expand2(vec2(2.0, 0.0)),
            3,
            theme::WELL.gamma_multiply(0.6),
        );
        self.ui.painter().galley(rect.min, galley, color);
    }

    pub fn mark(&self, at: Point, mark: Mark, color: Color32, size: f32) {
        self.mark_at(self.screen(at), mark, color, size);
    }

    fn mark_at(&self, at: Pos2, mark: Mark, color: Color32, size: f32) {
        let painter = self.ui.painter();
        let edge = Stroke::new(2.0, theme::WELL);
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
                painter.circle_stroke(at, size + 3.5, (5.0, theme::WELL));
                painter.circle_stroke(at, size + 3.5, (1.8, color));
                painter.circle(at, 2.0, color, (1.0, theme::WELL))
            }
        };
    }

    /// A handle. Returns where the pointer or the arrow keys have moved it. One that would
    /// cover an earlier one stands beside it, at the end of a line.
    pub fn grip(&self, name: &'static str, at: Point, mark: Mark, color: Color32) -> Option<Point> {
        let id = self.scope.with(name);
        let middle = self.screen(at);
        if !self.has_grips || middle.any_nan() {
            self.mark(at, mark, color.gamma_multiply(0.6), 3.0);
            return None;
        }
        let side = 2.0 * REACH + if mark == Mark::Ring { 4.0 } else { 0.0 };
        let place = self.free_place(middle);
        let response =
            self.ui.interact(Rect::from_center_size(place, vec2(side, side)), id, Sense::drag());
        let response = named(response, Role::Canvas, &format!("{}: {}", tr("Handle"), tr(name)));
        let response = response.on_hover_text(tr(name)).on_hover_cursor(CursorIcon::Grab);
        let is_lit = response.hovered() || response.dragged() || response.has_focus();
        if place != middle {
            self.edged_line(vec![middle, place], Stroke::new(1.0, color));
        }
        self.mark_at(
            place,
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
        let to = dragged.or(moved).map(|to| self.landing(to)).filter(|to| to.is_finite())?;
        self.ui.ctx().request_repaint();
        Some(to)
    }

    fn free_place(&self, wanted: Pos2) -> Pos2 {
        let mut taken = self.taken.borrow_mut();
        let beside = (0..12_u8).map(|n| {
            wanted + egui::Vec2::angled(2.4 + 1.1 * f32::from(n)) * (22.0 + 2.0 * f32::from(n))
        });
        let is_free = |place: &Pos2| {
            taken.iter().all(|other| (*other - *place).abs().max_elem() > REACH + 3.0)
        };
        let place = [wanted].into_iter().chain(beside).find(is_free).unwrap_or(wanted);
        taken.push(place);
        place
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
