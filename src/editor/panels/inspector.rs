//! The right panel: the selected emitter's modules, the selected rail, or the effect.

use super::bookmark::Bookmark;
use super::{
    ballistic, births, color, control, drives, effect, look, physics, rail, sprite, warnings,
};
use crate::editor::commands::Command;
use crate::editor::edits::modules::{self, Module};
use crate::editor::edits::templates::Template;
use crate::editor::edits::{folders, names, together};
use crate::editor::requests::{Edit, Request, RowPlace};
use crate::editor::settings::Settings;
use crate::editor::state::{Backdrop, Selection, Tab};
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::catalog::Catalog;
use crate::editor::widgets::folds::reveal;
use crate::editor::widgets::form::{Env, Form};
use crate::editor::widgets::{button, follow_focus, name_box, note, toggle};
use crate::editor::words::{tr, tr_with};
use crate::effect::{Emitter, Preset};
use crate::runtime::Assets;
use crate::schema::Problem;
use eframe::egui::{Button, Context, Frame, Id, Margin, Popup, RawInput, ScrollArea, Ui, vec2};
use std::collections::BTreeSet;

fn name_id() -> Id {
    Id::unique("emitter name")
}

pub fn begin_rename(ctx: &Context) {
    crate::editor::widgets::select_all(ctx, name_id());
}

fn scrolled_id() -> Id {
    Id::unique("inspector was scrolled")
}

/// Another document is read from its top.
pub fn rewind(ctx: &Context) {
    ctx.data_mut(|data| data.remove::<[bool; 3]>(scrolled_id()));
    Bookmark::forget(ctx);
}

fn section_id() -> Id {
    Id::unique("section in use")
}

/// The one under the pointer, or else the one that is being worked on.
pub fn section_in_use(ctx: &Context) -> &'static str {
    ctx.data(|data| data.get_temp(section_id())).unwrap_or_default()
}

/// Every section and row, with those of the modules that the selected emitter could have. They are
/// found by laying the panels out in a window that is never shown.
pub fn all_rows(preset: &Preset, selected: usize) -> Vec<RowPlace> {
    let ctx = Context::default();
    let mut preset = preset.clone();
    theme::install(&ctx);
    let env = &mut Env {
        index: Some(Vec::new()),
        catalog: Catalog::of(&preset),
        driven: Some(Vec::new()),
        ..Env::default()
    };
    let output = ctx.run_ui(RawInput::default(), |ui| {
        let form = &mut Form { ui, env };
        form.env.tab = Tab::Emitter;
        for (own, each) in preset
            .emitters
            .get(selected)
            .into_iter()
            .flat_map(|it| SECTIONS.iter().map(move |each| (it, each)))
        {
            let mut emitter = own.clone();
            if each.0.is_untouched(&emitter) {
                each.0.add_to(&mut emitter);
            }
            form.at(each.0.title, |form| section(form, each, &mut emitter, preset.duration));
        }
        form.env.tab = Tab::Effect;
        effect::show(form, &mut preset, None);
    });
    output.drop_without_applying_deltas();
    env.index.take().unwrap_or_default()
}

pub struct Inspector<'a> {
    pub preset: &'a mut Preset,
    pub selection: &'a mut Selection,
    pub settings: &'a Settings,
    pub backdrop: Option<&'a mut Backdrop>,
    pub assets: &'a mut Assets,
    pub problem: Option<Problem>,
    /// Of the particle under the playhead.
    pub age: Option<f64>,
}

impl Inspector<'_> {
    pub fn show(self, ui: &mut Ui) -> Vec<Request> {
        let Self { preset, selection, settings, mut backdrop, assets, problem, age } = self;
        let selected = preset.emitters.get(selection.emitter);
        let life = age.zip(selected).map(|(age, e)| age / e.lifetime.high().max(1e-6));
        Frame::NONE.inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
            ui.horizontal(|ui| {
                let width = (ui.available_width() - 8.0) / 3.0;
                for (tab, name) in
                    [(Tab::Emitter, "Emitter"), (Tab::Rail, "Rails"), (Tab::Effect, "Effect")]
                {
                    if ui
                        .add_sized(
                            vec2(width, 24.0),
                            Button::selectable(selection.tab == tab, tr(name)),
                        )
                        .clicked()
                    {
                        selection.tab = tab;
                    }
                }
            });
        });
        let mut bookmark = Bookmark::load(ui.ctx());
        let env = &mut Env {
            problem,
            catalog: Catalog::of(preset),
            life: life.filter(|life| (0.0..=1.0).contains(life)),
            in_frames: settings.frames,
            driven: selected.map(|e| e.drives.iter().map(|drive| drive.property).collect()),
            owner: selected.map(|e| e.name.clone()).unwrap_or_default(),
            differences: together::differences(preset, selection.emitter, &selection.chosen()),
            saved_gradients: Some(&settings.gradients),
            tab: selection.tab,
            assets: Some(assets),
            ..Env::default()
        };
        if selection.tab == Tab::Emitter && !preset.emitters.is_empty() {
            heading(&mut Form { ui, env }, preset, selection, &bookmark);
            env.requests.extend(warnings::list(ui, preset, selection.emitter));
        }
        let is_known = ui.data_mut(|data| {
            let tabs = data.get_temp_mut_or_default::<[bool; 3]>(scrolled_id());
            std::mem::replace(&mut tabs[selection.tab as usize], true)
        });
        let area = ScrollArea::vertical().id_salt(selection.tab as u8).auto_shrink(false);
        let wanted = if is_known { bookmark.take_scroll() } else { Some(0.0) };
        let shown =
            wanted.into_iter().fold(area, ScrollArea::vertical_scroll_offset).show(ui, |ui| {
                let form = &mut Form { ui, env };
                match selection.tab {
                    Tab::Emitter if preset.emitters.is_empty() => form.padded(|form| {
                        if button(form.ui, Icon::Plus, "Add an emitter").clicked() {
                            form.env.request(Command::Add(Template::Stream));
                        }
                    }),
                    Tab::Emitter => emitter(form, preset, selection),
                    Tab::Rail => rail::show(form, preset, selection),
                    Tab::Effect => effect::show(form, preset, backdrop.take()),
                }
                follow_focus(ui);
            });
        let pointer = ui.ctx().pointer_latest_pos().filter(|at| shown.inner_rect.contains(*at));
        let hovered = env.sections.iter().find(|it| pointer.is_some_and(|at| it.1.contains(at)));
        let worked_on = if selection.tab == Tab::Emitter { bookmark.section } else { "" };
        ui.data_mut(|data| data.insert_temp(section_id(), hovered.map_or(worked_on, |it| it.0)));
        if selection.tab == Tab::Emitter {
            bookmark.update(ui, env, shown.inner_rect, shown.state.clamped_offset().y);
        }
        std::mem::take(&mut env.requests)
    }
}

/// The emitter's name and its modules' icons. They do not scroll with the modules.
fn heading(
    form: &mut Form<'_, '_>,
    preset: &mut Preset,
    selection: &mut Selection,
    bookmark: &Bookmark,
) {
    let index = selection.emitter;
    let chosen = selection.chosen();
    form.padded(|form| {
        form.ui.horizontal(|ui| {
            let width = ui.available_width() - 116.0;
            if let Some(folder) = selection.folder.clone() {
                if let Some(new) = name_box(ui, name_id(), &folder, width, "Folder name") {
                    let new = folders::rename(preset, &folder, &new);
                    if selection.folded.remove(&folder) {
                        selection.folded.insert(new.clone());
                    }
                    selection.folder = Some(new);
                }
            } else {
                let name = preset.emitters[index].name().value.clone();
                if let Some(new) = name_box(ui, name_id(), &name, width, "Emitter name") {
                    names::rename_emitter(preset, index, &new);
                }
            }
            let add = button(ui, Icon::Plus, "Add module");
            Popup::menu(&add).show(|ui| add_module(ui, &preset.emitters[index], form.env));
        });
        if chosen.len() > 1 {
            note(
                form.ui,
                theme::ACCENT,
                tr_with(
                    "{} emitters are selected. A change applies to all of them.",
                    &[&chosen.len()],
                ),
            );
        }
        form.ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
            for (module, ..) in shared_sections(preset, &chosen) {
                if toggle(
                    ui,
                    module.icon,
                    bookmark.section == module.title,
                    &tr_with("Go to {}", &[&tr(module.title)]),
                )
                .clicked()
                {
                    reveal(ui.ctx(), module.title);
                }
            }
        });
    });
}

fn emitter(form: &mut Form<'_, '_>, preset: &mut Preset, selection: &mut Selection) {
    let index = selection.emitter;
    let cycle = preset.duration;
    let sections = shared_sections(preset, &selection.chosen());
    form.env.rails = preset.rails.clone();
    form.within(preset.emitters(), |form, emitters| {
        let e = &mut emitters[index];
        form.at(index, |form| {
            if e.parent.is_some() {
                form.section(("Sub-emitter", Icon::GitFork), true, None, |form| {
                    births::parent(form, e, &mut selection.alone)
                });
            }
            for each in sections {
                section(form, each, e, cycle);
            }
            form.section(("Randomness", Icon::Dices), false, None, |form| births::seed(form, e));
        });
    });
}

fn add_module(ui: &mut Ui, emitter: &Emitter, env: &mut Env<'_>) {
    for module in modules::ALL.iter().filter(|module| module.optional.is_some()) {
        let absent = module.is_untouched(emitter);
        let entry = ui.add_enabled_ui(absent, |ui| button(ui, module.icon, module.title)).inner;
        if entry.on_hover_text(tr(module.meaning())).clicked() {
            env.request(Edit::AddModule(module));
        }
    }
    ui.separator();
    let child = button(ui, Icon::GitFork, "Sub-emitter")
        .on_hover_text(tr("An emitter that these particles start."));
    if child.clicked() {
        env.request(Command::AddChild);
    }
}

/// Shows a module's rows. It is told the effect's duration.
type Rows = fn(&mut Form<'_, '_>, &mut Emitter, f64);

/// Each module, and whether it starts open.
static SECTIONS: [(&Module, bool, Rows); 22] = [
    (&modules::EMISSION, true, births::emission),
    (&modules::SHATTER, true, |form, e, _| sprite::shatter(form, e)),
    (&modules::SHAPE, true, |form, e, _| births::shape(form, e)),
    (&modules::BALLISTIC, true, |form, e, _| ballistic::of_particles(form, e)),
    (&modules::VELOCITY, true, |form, e, _| physics::velocity(form, e)),
    (&modules::FORCES, true, |form, e, _| physics::forces(form, e)),
    (&modules::NOISE, true, |form, e, _| physics::noise(form, e)),
    (&modules::COLLISION, true, |form, e, _| physics::collision(form, e)),
    (&modules::SIZE, true, |form, e, _| look::size(form, e)),
    (&modules::COLOR, true, |form, e, _| color::show(form, e)),
    (&modules::ROTATION, false, |form, e, _| look::rotation(form, e)),
    (&modules::SPRITE, true, |form, e, _| sprite::sprite(form, e)),
    (&modules::TEXT, true, |form, e, _| sprite::text(form, e)),
    (&modules::TRAIL, true, |form, e, _| look::trail(form, e)),
    (&modules::RIBBON, true, |form, e, _| look::ribbon(form, e)),
    (&modules::BEAM, true, |form, e, _| look::beam(form, e)),
    (&modules::DRIVES, true, |form, e, _| drives::show(form, e)),
    (&modules::HITBOX, true, |form, e, _| physics::hitbox(form, e)),
    (&modules::TIMING, false, |form, e, _| physics::timing(form, e)),
    (&modules::CONTROL, false, |form, e, _| control::show(form, e)),
    (&modules::PLACE, false, births::place),
    (&modules::TRACK, true, ballistic::of_emitter),
];

/// The modules that all of the chosen emitters have.
fn shared_sections(
    preset: &Preset,
    chosen: &BTreeSet<usize>,
) -> Vec<&'static (&'static Module, bool, Rows)> {
    let is_shared = |module: &Module| {
        module.optional.is_none()
            || chosen.iter().all(|&index| !module.is_untouched(&preset.emitters[index]))
    };
    SECTIONS.iter().filter(|section| is_shared(section.0)).collect()
}

fn section(
    form: &mut Form<'_, '_>,
    &(module, open, rows): &(&'static Module, bool, Rows),
    e: &mut Emitter,
    cycle: f64,
) {
    let mut reset = false;
    let mut menu = |ui: &mut Ui, env: &mut Env<'_>| {
        if button(ui, Icon::Copy, "Copy this module").clicked() {
            env.request(Edit::CopyModule(module));
        }
        if button(ui, Icon::ClipboardPaste, "Paste").clicked() {
            env.request(Command::Paste);
        }
        if button(ui, Icon::BookOpen, "Open the manual here").clicked() {
            env.request(Request::OpenManual(module.title));
        }
        reset |= match module.optional {
            Some(_) => button(ui, Icon::Trash2, "Remove this module").clicked(),
            None => button(ui, Icon::RotateCcw, "Reset this module").clicked(),
        };
    };
    form.section((module.title, module.icon), open, Some(&mut menu), |form| rows(form, e, cycle));
    if reset {
        module.reset(e);
    }
}
