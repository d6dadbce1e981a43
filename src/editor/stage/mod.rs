//! The stage: the live effect, with its rails, trajectories and handles over it.

mod anchors;
mod camera;
mod canvas;
mod flight;
mod freehand;
mod handles;
mod paths;
mod pen;
mod props;
mod scenery;
mod toolbar;

use super::app::App;
use super::rails::usage::Purpose;
use super::selection::Selection;
use super::widgets::picture::Picture;
use super::words::tr;
use super::{preview, widgets};
use crate::math::Ticks;
use crate::runtime::Texture;
use camera::Camera;
use canvas::Canvas;
use eframe::egui::{Context, CursorIcon, Id, PointerButton, Role, Sense, Ui};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Pen,
    Freehand,
    /// Moves and triggers the effect as a game would.
    Try,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Framing {
    /// For a document that has just been opened. It is never shown larger than it is.
    #[default]
    First,
    Fit,
    Done,
}

#[derive(Default)]
pub struct Stage {
    pub camera: Camera,
    /// What the next rail that is drawn will be for.
    pub purpose: Purpose,
    pub backdrop: Option<scenery::Backdrop>,
    tool: Tool,
    framing: Framing,
    pen: pen::Pen,
    freehand: freehand::Freehand,
    anchors: anchors::Anchors,
    pinned: Option<paths::Pinned>,
    /// Where the selected sub-emitter's handles are drawn.
    child_origin: kurbo::Vec2,
    /// A line of news, and the time until which it is shown.
    news: Option<(String, f64)>,
    picture: Picture,
}

impl Stage {
    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn use_tool(&mut self, tool: Tool) {
        (self.tool, self.pen, self.freehand) = (tool, Default::default(), Default::default());
    }

    pub fn begin_again(&mut self) {
        self.use_tool(Tool::Select);
        (self.framing, self.pinned) = (Framing::First, None);
    }

    pub fn frame_all(&mut self) {
        self.framing = Framing::Fit;
    }

    pub fn is_drawing(&self) -> bool {
        self.pen.is_drawing()
    }

    pub fn take_back_anchor(&mut self) {
        self.pen.take_back();
    }

    /// Each Esc lets go of one more thing.
    pub fn cancel(&mut self, selection: &mut Selection) {
        let was_dragging = std::mem::take(&mut self.anchors).is_dragging();
        if self.pen.is_drawing() || self.freehand.is_drawing() || was_dragging {
            self.use_tool(self.tool);
        } else {
            (self.tool, self.pinned) = (Tool::Select, None);
            selection.anchors.clear();
        }
    }

    pub fn pinned_birth(&self) -> Option<Ticks> {
        self.pinned.as_ref().map(paths::Pinned::birth)
    }

    pub fn set_backdrop(&mut self, ctx: &Context, texture: &Texture) {
        self.backdrop = Some(scenery::Backdrop::new(ctx, texture));
    }

    pub fn announce(&mut self, ctx: &Context, news: String) {
        self.news = Some((news, ctx.input(|input| input.time) + 4.0));
    }
}

pub fn show(ui: &mut Ui, app: &mut App) {
    toolbar::tools(ui, app);
    toolbar::hint(ui, app);
    let rect = ui.available_rect_before_wrap();
    ui.set_clip_rect(rect);
    let response = ui.interact(rect, Id::unique("stage"), Sense::CLICK | Sense::DRAG);
    let response = widgets::named(response, Role::Canvas, tr("Stage"));
    frame(app, rect.size());
    app.stage.camera.steer(ui, rect);
    let canvas = &Canvas::new(ui, response, app.stage.camera, &app.settings);
    scenery::paint(canvas, &app.settings, app.stage.backdrop.as_ref());
    if app.settings.handles && app.stage.tool != Tool::Try {
        anchors::paint_rails(canvas, app);
    }
    if let Some(player) = &mut app.preview.player {
        let effect = player.effect().clone();
        let shown: Vec<bool> = effect.emitters().map(|name| app.selection.shows(name)).collect();
        let batches = player.batches().filter(|batch| shown[batch.emitter()]);
        app.stage.picture.paint(ui, rect, app.stage.camera.lens(rect), batches);
    }
    if app.stage.tool == Tool::Try {
        try_out(canvas, app);
    } else {
        app.preview.end_trial();
        edit(canvas, app);
    }
    toolbar::banner(ui, app, rect);
}

fn edit(canvas: &Canvas<'_>, app: &mut App) {
    paths::paint(canvas, app);
    let drawn = match app.stage.tool {
        Tool::Pen if !app.stage.pen.is_drawing() && anchors::claims_pen(canvas, app) => {
            anchors::edit(canvas, app);
            None
        }
        Tool::Pen => app.stage.pen.run(canvas),
        Tool::Freehand => app.stage.freehand.run(canvas),
        _ => {
            if !(app.settings.handles && anchors::edit(canvas, app)) {
                paths::pick(canvas, app);
            }
            None
        }
    };
    if let Some(rail) = drawn {
        app.adopt(rail);
        app.settings.handles = true;
        canvas.ui.ctx().request_repaint();
    }
    if app.settings.handles {
        anchors::paint(canvas, app);
        let canvas = &canvas.with_grips(app.stage.tool == Tool::Select);
        props::show(canvas, &mut app.document.preset);
        handles::show(canvas, app);
    }
}

fn try_out(canvas: &Canvas<'_>, app: &mut App) {
    let response = canvas.response.clone().on_hover_and_drag_cursor(CursorIcon::Move);
    let Some(pointer) = response.interact_pointer_pos().map(|pointer| canvas.world(pointer)) else {
        return;
    };
    // The pointer holds the effect by the selected emitter, which is what users look at.
    let held = app
        .emitter()
        .filter(|emitter| emitter.parent.is_none())
        .map(|emitter| emitter.position.offset());
    let place = crate::math::Vec2::from(pointer.to_vec2() - held.unwrap_or_default()).into();
    if response.dragged_by(PointerButton::Primary) {
        app.preview.move_to(place);
    } else if response.clicked() && !app.preview.trigger(place) {
        app.stage.announce(&app.ctx, tr("That trigger would pass the budget of particles.").into());
    }
    app.ctx.request_repaint();
}

fn frame(app: &mut App, size: eframe::egui::Vec2) {
    let (stage, Some(effect)) = (&mut app.stage, &app.preview.effect) else { return };
    let (bounds, closest) = match (stage.framing, &app.preview.survey) {
        (Framing::First, None) if effect.seek_steps() < 1e6 => {
            (preview::glance(effect).bounds, 1.0)
        }
        (Framing::First, Some(survey)) => (survey.bounds, 1.0),
        (Framing::Fit, Some(survey)) => (survey.bounds, 8.0),
        _ => return,
    };
    let emitters = app.document.preset.emitters.iter().map(|emitter| emitter.position);
    let points = emitters.chain(app.document.preset.targets.values().copied());
    let area = points.fold(bounds.unwrap_or_default(), |area, point| area.union_pt(point.point()));
    (stage.camera, stage.framing) = (Camera::showing(area, size, closest), Framing::Done);
}
