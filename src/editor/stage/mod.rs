//! The stage: the live effect, with its rails, trajectories and handles over it.

mod anchors;
mod banners;
mod camera;
mod canvas;
mod color_picking;
mod finished;
mod flight;
mod freehand;
mod game_panel;
mod guide;
mod handles;
mod key_path;
mod layer;
mod paths;
mod pattern;
mod pen;
mod props;
mod scenery;
mod toolbar;
mod try_it;

pub use guide::Guide;

use super::commands::{Command, CommandStates, Tool};
use super::edits::emitters::Landing;
use super::edits::keys;
use super::edits::merge::Addition;
use super::rails::xy;
use super::requests::{Edit, ImportReport, Request};
use super::settings::Settings;
use super::state::{Backdrop, GameInputs, Preview, Selection, quick_survey};
use super::theme;
use super::widgets::{self, TAP_OR_DRAG, pipette};
use super::words::tr;
use crate::effect::Preset;
use crate::math::Ticks;
use crate::message::Message;
use crate::runtime::Player;
use crate::runtime::draw_cost::DrawCost;
use banners::Difference;
use camera::Camera;
use canvas::Canvas;
use eframe::egui::{Context, Id, Role, StrokeKind, Ui, UiBuilder};
use std::path::PathBuf;

#[derive(Clone, Copy, Default)]
enum Framing {
    /// For a document that has just been opened. It is never shown larger than it is.
    #[default]
    First,
    Fit,
    /// The view moves only if some of this area is out of it.
    Including(kurbo::Rect),
    Done,
}

pub struct StageInputs<'a> {
    pub preset: &'a mut Preset,
    pub selection: &'a mut Selection,
    pub preview: &'a mut Preview,
    pub settings: &'a mut Settings,
    pub backdrop: Option<&'a mut Backdrop>,
    pub commands: &'a CommandStates,
    pub import_report: &'a mut Option<Box<ImportReport>>,
    pub autosave_failure: Option<&'a Message>,
}

impl StageInputs<'_> {
    fn moment(&self) -> key_path::Moment {
        let duration = self.preset.duration;
        let is_alone = self.selection.chosen().len() == 1;
        let suits = self.preset.emitters.get(self.selection.emitter).is_some_and(keys::suit);
        let takes_key = self.settings.sets_keys && !self.preview.playing && is_alone && suits;
        key_path::Moment {
            time: self.preview.playhead().1.seconds().min(duration),
            duration,
            takes_key,
        }
    }
}

#[derive(Default)]
pub struct Stage {
    pub camera: Camera,
    pub guide: Guide,
    /// It is offered until another document is shown.
    pub last_file: Option<PathBuf>,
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
    /// What is behind the backdrop, and what is in front of it.
    layers: [layer::Layer; 2],
}

/// For each of the player's emitters, whether the stage shows it.
fn shown_emitters(player: &Player, selection: &Selection) -> Vec<bool> {
    player.effect().emitters().map(|name| selection.shows(name)).collect()
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, mut inputs: StageInputs<'_>) -> Vec<Request> {
        let takes_key = inputs.moment().takes_key;
        let StageInputs { preset, selection, preview, settings, commands, backdrop, .. } =
            &mut inputs;
        let mut requests = toolbar::tools(ui, commands, settings, &mut selection.rail_use);
        let hint = if pipette::is_waiting(ui.ctx()) {
            color_picking::HINT
        } else if takes_key && self.tool == Tool::Select {
            key_path::HINT
        } else {
            self.hint(selection.rail.is_some() && settings.handles)
        };
        requests.extend(toolbar::status(ui, hint, &mut self.news, self.camera.zoom));
        let rect = ui.available_rect_before_wrap();
        ui.set_clip_rect(rect);
        let response = ui.interact(rect, Id::unique("stage"), TAP_OR_DRAG);
        let response = widgets::named(response, Role::Canvas, tr("Stage"));
        self.frame(preset, preview, backdrop.as_deref(), rect.size());
        self.camera.steer(ui, rect);
        let canvas = &Canvas::new(ui, response, self.camera, settings);
        let difference = self.paint(canvas, &mut inputs);
        let StageInputs { preset, selection, preview, settings, backdrop, .. } = &mut inputs;
        if pipette::is_waiting(ui.ctx()) {
            color_picking::run(canvas, (preset, selection), preview, settings, backdrop.as_deref());
        } else if self.tool == Tool::Try {
            requests.extend(try_it::run(canvas, preset, selection.emitter, preview));
        } else {
            preview.change_inputs(GameInputs::leave_try_tool);
            requests.extend(self.edit(canvas, &mut inputs));
        }
        if let Some(addition) = canvas.response.dnd_hover_payload::<Addition>() {
            ui.painter().rect_stroke(rect, 0, (2.0, theme::ACCENT), StrokeKind::Inside);
            widgets::drag_label(ui.ctx(), tr("Add to this effect, here"), 1);
            if ui.input(|input| input.pointer.any_released()) {
                let end = Landing::Before(inputs.preset.emitters.len());
                let pointer = ui.ctx().pointer_latest_pos().unwrap_or(rect.center());
                let at = xy(canvas.landing(pointer).to_vec2());
                requests.push(
                    Edit::AddPreset(Addition { at, ..(*addition).clone() }.into(), end).into(),
                );
            }
        }
        requests.extend(game_panel::show(
            ui,
            rect,
            inputs.preset,
            inputs.preview,
            self.tool == Tool::Try,
        ));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(rect.shrink(10.0)));
        requests.extend(banners::problem(
            ui,
            inputs.preset,
            inputs.preview,
            inputs.autosave_failure,
        ));
        if let Some(difference) = difference {
            banners::difference(ui, difference, &mut inputs.preset.finish);
        }
        requests.extend(self.guide.show(ui, inputs.preset));
        requests.extend(banners::last_file(ui, &mut self.last_file));
        requests.extend(banners::import(ui, inputs.preset, inputs.import_report));
        requests
    }

    fn paint(&mut self, canvas: &Canvas<'_>, inputs: &mut StageInputs<'_>) -> Option<Difference> {
        let StageInputs { preset, selection, preview, settings, backdrop, .. } = inputs;
        let backdrop = backdrop.as_deref();
        let time = preview.playhead().1;
        let last_behind =
            backdrop.and_then(|it| preset.emitter_named(it.settings.in_front_of.as_ref()?));
        let mut shown = Vec::new();
        if let Some(player) = &mut preview.player {
            shown = shown_emitters(player, selection);
            preview.draw_cost =
                DrawCost::of(&player.effect().clone(), player.shown_batches(&shown));
        }
        let projection = self.camera.shaken(preview.jolt.offset()).projection(canvas.response.rect);
        let view = layer::View { canvas, projection, finish: &preset.finish, settings };
        scenery::paint_background(canvas, settings);
        let mut difference = None;
        if let Some(last) = last_behind {
            let behind: Vec<bool> =
                shown.iter().zip(0..).map(|(on, at)| *on && at <= last).collect();
            difference = self.layers[0].paint(&view, preview, &behind);
            for on in shown.iter_mut().take(last + 1) {
                *on = false;
            }
        }
        if let Some(backdrop) = backdrop {
            scenery::paint_backdrop(&canvas.at(-preview.jolt.offset()), backdrop, time);
        }
        scenery::paint_grid(canvas, settings);
        if settings.handles && self.tool != Tool::Try {
            anchors::paint_rails(canvas, preset, selection);
        }
        self.layers[1].paint(&view, preview, &shown).or(difference)
    }

    fn edit(&mut self, canvas: &Canvas<'_>, inputs: &mut StageInputs<'_>) -> Option<Request> {
        let now = inputs.moment();
        let StageInputs { preset, selection, preview, settings, backdrop, .. } = inputs;
        let traces = now.takes_key && self.tool == Tool::Select && canvas.modifiers().shift;
        let mut request = None;
        if let Some(pointer) = canvas.pressed().filter(|_| traces) {
            key_path::set(&mut preset.emitters[selection.emitter], now, canvas.landing(pointer));
            request = Some(Command::StepForward.into());
        }
        if settings.paths && selection.emitter < preset.emitters.len() {
            paths::paint_all(canvas, &preview.findings.paths);
        }
        paths::paint_pinned(canvas, &mut self.pinned, preview, settings.frames);
        let may_edit_rail = settings.handles && !self.pen.is_drawing();
        let edit = match self.tool {
            Tool::Pen if may_edit_rail && self.anchors.claims_pen(canvas, preset, selection) => {
                self.anchors.edit(canvas, preset, selection);
                None
            }
            Tool::Pen => self.pen.run(canvas).map(Edit::AdoptDrawnRail),
            Tool::Freehand => self.freehand.run(canvas).map(Edit::AdoptDrawnRail),
            _ if traces => None,
            _ if settings.handles && self.anchors.edit(canvas, preset, selection) => None,
            _ => paths::pick(canvas, &mut self.pinned, preview, selection),
        };
        if settings.handles {
            anchors::paint_selected(canvas, preset, selection);
            let canvas = &canvas.with_grips(self.tool == Tool::Select);
            anchors::pace_handles(canvas, preset, selection);
            props::show(canvas, preset);
            handles::show(canvas, preset, selection, preview, &mut self.child_origin, now);
            if let Some(backdrop) = backdrop {
                scenery::backdrop_handle(canvas, backdrop);
            }
        }
        edit.map(Request::Edit).or(request)
    }

    fn frame(
        &mut self,
        preset: &Preset,
        preview: &Preview,
        backdrop: Option<&Backdrop>,
        size: eframe::egui::Vec2,
    ) {
        let Some(effect) = &preview.compiled.effect else { return };
        let (bounds, closest) = match (self.framing, &preview.findings.survey) {
            (Framing::First, None) if effect.seek_steps() < 1e6 => {
                (quick_survey(effect).bounds, 1.0)
            }
            (Framing::First, Some(survey)) => (survey.bounds, 1.0),
            (Framing::Fit, Some(survey)) => (survey.bounds, 8.0),
            (Framing::Including(area), _) if self.camera.sees(area, size) => {
                return self.framing = Framing::Done;
            }
            (Framing::Including(area), _) => (Some(area.inflate(16.0, 16.0)), self.camera.zoom),
            _ => return,
        };
        let emitters = preset.emitters.iter().map(|emitter| emitter.position);
        let points = emitters.chain(preset.targets.values().copied());
        let area =
            points.fold(bounds.unwrap_or_default(), |area, point| area.union_pt(point.point()));
        // A still backdrop is often a whole scene, but an animation is what the effect belongs to.
        let character =
            backdrop.filter(|it| it.frame_count() > 1).map(|it| it.frame_at(Ticks::ZERO).area);
        let area = character.map_or(area, |character| area.union(character));
        self.camera = Camera::showing(area, size, closest);
        self.framing = Framing::Done;
    }

    fn hint(&self, shows_anchors: bool) -> &'static str {
        match self.tool {
            Tool::Select if shows_anchors => anchors::HINT,
            Tool::Select => {
                "Drag the handles. Click a particle to pin its path. Press P to draw a rail."
            }
            Tool::Pen => self.pen.hint(),
            Tool::Freehand => freehand::HINT,
            Tool::Try => try_it::HINT,
        }
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    pub fn use_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.pen = Default::default();
        self.freehand = Default::default();
    }

    pub fn begin_again(&mut self) {
        self.use_tool(Tool::Select);
        self.framing = Framing::First;
        self.pinned = None;
        self.last_file = None;
        self.guide = Guide::Closed;
    }

    pub fn frame_all(&mut self) {
        self.framing = Framing::Fit;
    }

    pub fn bring_into_view(&mut self, area: kurbo::Rect) {
        self.framing = Framing::Including(area);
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
            self.tool = Tool::Select;
            self.pinned = None;
            selection.anchors.clear();
        }
    }

    pub fn pinned_birth(&self) -> Option<Ticks> {
        self.pinned.as_ref().map(paths::Pinned::birth)
    }

    pub fn announce(&mut self, ctx: &Context, news: String) {
        self.news = Some((news, ctx.input(|input| input.time) + 4.0));
    }
}
