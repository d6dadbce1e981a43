//! The effect's rails, and the selected one's anchors.

use super::effect::{Change, heading};
use super::markers;
use crate::ballistics::Rail;
use crate::editor::commands::{Command, Tool};
use crate::editor::edits::names;
use crate::editor::rails::usage::{self, RAIL_USES};
use crate::editor::rails::{generate, reshape, text};
use crate::editor::requests::{Edit, Request};
use crate::editor::state::Selection;
use crate::editor::theme::{self, Icon};
use crate::editor::widgets::form::{Form, dropdown, pick_name, setting};
use crate::editor::widgets::{button, note};
use crate::editor::words::{grouped, tr, tr_with};
use crate::effect::Preset;
use crate::schema::{Bounds, Reference, Unit, Whole};
use kurbo::Affine;

pub fn show(form: &mut Form<'_, '_>, preset: &mut Preset, selection: &mut Selection) {
    form.section(("New rail", Icon::Plus), true, None, new_rail);
    if selection.rail.is_none() {
        selection.rail = preset.rails.keys().next().cloned();
    }
    let Some(name) = selection.rail.clone() else { return };
    let mut change = None;
    form.section(("Rail", Icon::Route), true, None, |form| {
        let words = ("Editing", "Clicking a rail on the stage also picks it.");
        form.row(words, |ui, env| {
            dropdown(ui, &name, words, |ui| {
                env.requests.extend(
                    pick_name(ui, &env.catalog.rails, Some(&name))
                        .map(|name| Edit::SelectRail(name).into()),
                );
            });
        });
        change = heading(form, &name, "Rail name");
        let words = (
            "Give it to",
            "How the selected emitter is to use it. One rail can have several uses.",
        );
        form.row(words, |ui, _| {
            dropdown(ui, tr("Choose a use"), words, |ui| {
                for (purpose, _) in
                    RAIL_USES.into_iter().filter(|purpose| ui.button(tr(purpose.1)).clicked())
                {
                    usage::assign(preset, selection.emitter, purpose, &name);
                }
            });
        });
        form.within(preset.rails(), |form, rails| {
            let Some(rail) = rails.get_mut(&name) else { return };
            form.at(&name, |form| whole_rail(form, rail, selection));
        });
    });
    if let Some(rail) = preset.rails.get_mut(&name) {
        let first = selection.anchors.first().copied();
        let pace = |rail: &Rail| rail.anchors.get(first?).map(|it| (it.speed, it.wait));
        let old = pace(rail);
        form.section(("Anchor", Icon::Diamond), true, None, |form| anchor(form, rail, selection));
        if let (Some(index), Some((speed, wait)), Some(new)) = (first, old, pace(rail)) {
            rail.anchors[index].speed = speed;
            rail.anchors[index].wait = wait;
            usage::set_pace(preset, &name, index, new);
        }
    }
    match change {
        Some(Change::Rename(new)) => {
            selection.rail = Some(names::rename(
                &mut preset.rails,
                &mut preset.emitters,
                Reference::Rail,
                &name,
                &new,
            ));
        }
        Some(Change::Remove) => names::remove_rail(preset, &name),
        None => {}
    }
}

fn new_rail(form: &mut Form<'_, '_>) {
    let requests = &mut form.env.requests;
    form.ui.horizontal_wrapped(|ui| {
        for (icon, name, command) in [
            (Icon::PenTool, "With the pen", Command::Use(Tool::Pen)),
            (Icon::Signature, "By hand", Command::Use(Tool::Freehand)),
            (Icon::ClipboardPaste, "Paste", Command::Paste),
        ] {
            requests.extend(button(ui, icon, name).clicked().then_some(Request::Run(command)));
        }
    });
    form.ui.horizontal_wrapped(|ui| {
        let makers: [(_, _, fn() -> Rail); 3] = [
            (Icon::Circle, "Circle", || generate::circle(128.0)),
            (Icon::Tornado, "Spiral", || generate::spiral(160.0, 3)),
            (Icon::Dices, "Patrol route", || generate::patrol(176.0, &mut rand::rng())),
        ];
        for (icon, name, make) in makers {
            requests
                .extend(button(ui, icon, name).clicked().then(|| Edit::AdoptRail(make()).into()));
        }
    });
    form.note("Paste takes a list such as (0,0),(51,5) or SVG path data. A new rail goes to the selected emitter.");
}

fn whole_rail(form: &mut Form<'_, '_>, rail: &mut Rail, selection: &mut Selection) {
    form.flag(rail.closed(), "Closed");
    let chosen = &mut selection.anchors;
    // The box always reads 100%, and each change to it is applied and forgotten.
    let id = form.id("scale");
    let is_busy =
        form.ui.input(|input| input.pointer.any_down()) || form.ui.ctx().text_edit_focused();
    let before = form.ui.data(|data| data.get_temp(id)).filter(|_| is_busy).unwrap_or(1.0);
    let mut scale = before;
    let tip = "Scales the selected anchors, or the whole rail.";
    form.value(
        setting("scale", Unit::Percent, Bounds(0.05, 20.0), tip).bind(&mut scale, 1.0),
        "Scale",
    );
    form.ui.data_mut(|data| data.insert_temp(id, scale));
    if scale != before {
        reshape::transform(rail, chosen, Affine::scale(scale / before));
    }
    form.ui.horizontal_wrapped(|ui| {
        if ui.button(tr("Reverse")).clicked() {
            reshape::reverse(rail);
            chosen.clear();
        }
        for (name, flip) in [("Mirror x", Affine::FLIP_X), ("Mirror y", Affine::FLIP_Y)] {
            if ui.button(tr(name)).clicked() {
                reshape::transform(rail, chosen, flip);
            }
        }
        if ui.button(tr("Simplify")).on_hover_text(tr("Fewer anchors, within 2 px.")).clicked() {
            reshape::simplify(rail, 2.0);
            chosen.clear();
        }
        if ui.button(tr("Copy")).on_hover_text(tr("As a list such as (0,0),(51,5).")).clicked() {
            ui.ctx().copy_text(text::to_list(rail));
        }
    });
    let length = rail.path().length().round() as usize;
    note(
        form.ui,
        theme::FAINT,
        tr_with("{} anchors, {} px long", &[&grouped(rail.anchors.len()), &grouped(length)]),
    );
}

fn anchor(form: &mut Form<'_, '_>, rail: &mut Rail, selection: &mut Selection) {
    let first = selection.anchors.first().map_or(0, |index| index + 1);
    let mut number = Whole(first as u64);
    let bounds = Bounds(0.0, rail.anchors.len() as f64);
    let info = setting("number", Unit::Count, bounds, "Counted from 1 along the rail.");
    form.value(info.bind(&mut number, Whole(0)), "Anchor number");
    if number.0 != first as u64 {
        selection.anchors = (number.0 as usize).checked_sub(1).into_iter().collect();
    }
    let Some(&index) = selection.anchors.first().filter(|index| **index < rail.anchors.len())
    else {
        return form.note("Click an anchor on the stage, or drag a box around several.");
    };
    form.within(rail.anchors(), |form, anchors| {
        let anchor = &mut anchors[index];
        form.value(anchor.at(), "Anchor");
        form.value(anchor.enter(), "Handle in");
        form.value(anchor.leave(), "Handle out");
        form.value(anchor.speed(), "Speed here");
        form.value(anchor.wait(), "Wait");
        markers::rows!(form, anchor);
        if button(form.ui, Icon::Crosshair, "Fire here")
            .on_hover_text(tr("Adds a marker, and bullets that start at it."))
            .clicked()
        {
            let marker = anchor.marker.get_or_insert("fire".into());
            form.env.request(Edit::FireAt(marker.clone()));
        }
    });
    form.ui.horizontal(|ui| {
        if button(ui, Icon::Spline, "Smooth or corner").clicked() {
            for &index in &selection.anchors {
                reshape::toggle_smooth(rail, index);
            }
        }
        if button(ui, Icon::Trash2, "Delete").clicked() {
            form.env.request(Command::Delete);
        }
    });
}
