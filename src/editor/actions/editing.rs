//! Edits that reach past one control.

use super::Workspace;
use crate::editor::commands::{Command, Tool};
use crate::editor::edits::emitters::Landing;
use crate::editor::edits::modules::Module;
use crate::editor::edits::scale::Scale;
use crate::editor::edits::templates::{self, Template};
use crate::editor::edits::together::Together;
use crate::editor::edits::{clipboard, drives, emitters, folders, keys, length, modules, names};
use crate::editor::panels::{effect, finish, markers};
use crate::editor::rails::usage::RailUse;
use crate::editor::rails::{self, generate, reshape, usage};
use crate::editor::requests::{Edit, Question, Request};
use crate::editor::state::Tab;
use crate::editor::widgets::folds::{reveal, reveal_row};
use crate::editor::words::{tr, tr_message, tr_with};
use crate::effect::{Collider, Emitter, Role};
use crate::message::Message;
use crate::schema::{Step, Whole, check, limits};
use crate::values::Xy;
use kurbo::ParamCurveExtrema;
use std::collections::BTreeSet;

pub fn apply(workspace: &mut Workspace, mut edit: Edit) {
    let near = workspace.emitter().map_or(Xy::ZERO, |emitter| emitter.position);
    let index = workspace.selection.emitter;
    let folder = workspace.folder();
    if let Edit::AddPreset(addition, _) = &mut edit
        && workspace.is_in_browser()
    {
        let own = workspace.user_files().at(&addition.folder);
        workspace
            .document
            .beside
            .extend(crate::editor::edits::files::take_in(&mut addition.preset, &own));
    }
    let preset = &mut workspace.document.preset;
    let selection = &mut workspace.selection;
    let mut chosen = selection.chosen();
    match edit {
        Edit::SelectEmitter(index) => selection.choose_emitter(preset, index),
        Edit::ToggleEmitter(other) => {
            _ = chosen.remove(&other) || chosen.insert(other);
            selection.choose_emitters(preset, index, chosen);
        }
        Edit::SelectUpTo(other) => selection.choose_emitters(
            preset,
            index,
            (index.min(other)..=index.max(other)).collect(),
        ),
        Edit::FocusEmitters => {
            let folder = selection.folder.take();
            selection.choose_emitters(preset, index, chosen);
            selection.folder = folder;
        }
        Edit::SelectFolder(name) => selection.choose_folder(preset, &name),
        Edit::ShowRow(row) => {
            selection.tab = row.tab;
            let module = modules::ALL.iter().find(|module| module.title == row.section);
            if let Some(module) = module.filter(|_| row.tab == Tab::Emitter) {
                add_module(workspace, module);
            }
            reveal_row(&workspace.ctx, row);
        }
        Edit::AddModule(module) => add_module(workspace, module),
        Edit::MakeRoom => length::make_room(preset, &chosen),
        Edit::SetDuration(duration) => length::set_duration(preset, duration),
        Edit::Retime(time) => {
            let mut scaled = preset.clone();
            let family = emitters::families(preset, &chosen);
            Scale { space: 1.0, time }.apply_to_some(&mut scaled, &family);
            match check(&scaled) {
                Ok(()) => *preset = scaled,
                Err(problem) => {
                    workspace.request(Question::failure("The effect was not scaled", problem))
                }
            }
        }
        Edit::DrawSprite => {
            selection.rail_use = RailUse::Sprite;
            selection.rail = None;
            workspace.request(Command::Use(Tool::Pen));
        }
        Edit::SelectRail(name) => selection.choose_rail(&name),
        Edit::ShowField(path) => show_field(workspace, &path),
        Edit::Paste(text) => paste(workspace, &text),
        Edit::CopyModule(module) => {
            workspace.ctx.copy_text(clipboard::copy_module(preset, &folder, index, module));
        }
        Edit::MoveEmitters(landing) => {
            let rank = chosen.range(..index).count();
            let folder = selection.folder.clone();
            let is_whole = !selection.whole_folders(preset).is_empty();
            let landing = match landing {
                Landing::Before(place) if is_whole => {
                    let upwards = (0..=place).rev().find(|&at| folders::outside(preset, at) == at);
                    let is_raised = chosen.first().is_some_and(|first| place <= *first);
                    Landing::Before(
                        upwards.filter(|_| is_raised).unwrap_or(folders::outside(preset, place)),
                    )
                }
                other => other,
            };
            let moved = emitters::move_to(preset, &chosen, landing);
            if matches!(landing, Landing::Before(_)) {
                folders::settle(preset, &moved);
            }
            selection.choose_emitters(
                preset,
                moved.iter().nth(rank).copied().unwrap_or(index),
                moved,
            );
            selection.folder = folder;
        }
        Edit::AddPreset(addition, landing) => {
            let mut merged = preset.clone();
            let name = addition.name.clone();
            let added = addition.add_to(&mut merged, &folder, landing);
            if let Err(problem) = check(&merged) {
                return workspace.request(Question::failure("The preset was not added", problem));
            }
            *preset = merged;
            if let Some(folder) = preset.emitters[added].first().and_then(|it| it.folder.clone()) {
                selection.choose_folder(preset, &folder);
                selection.folded.insert(folder);
            }
            workspace.request(Request::Announce(tr_with("Added “{}” as a folder.", &[&name])));
        }
        Edit::FireAt(marker) => {
            let Some(parent) = preset.emitters.get(index) else { return };
            let shot = templates::shot_at(parent, &marker);
            emitters::insert(preset, index + 1, vec![shot]);
        }
        Edit::AddCollider((shape, kind)) => {
            let collider = Collider { shape, role: Role::Solid };
            names::insert(&mut preset.colliders, &kind.to_lowercase(), collider);
        }
        Edit::AddDrive(property, by) => {
            let together = Together::watch(preset, &chosen);
            drives::add(preset, index, property, by);
            together.share(preset);
            reveal(&workspace.ctx, modules::DRIVES.title);
        }
        Edit::AddRail(name) => {
            selection.choose_rail(&name);
            preset.rails.entry(name).or_insert_with(generate::swoop);
        }
        Edit::AddTarget(name) => {
            let lower = 32.0 * preset.targets.len() as f64;
            // Bullets are aimed at a player, who is below them.
            let fires = preset.emitters.get(index).is_some_and(|it| it.hitbox.is_some());
            let (right, down) = if fires { (0.0, 224.0) } else { (192.0, -96.0) };
            let beside = Xy::new(near.x + right, near.y + down + lower);
            // Anywhere else, it would bend the rail that has just been drawn.
            let place = usage::pinned_end(preset, index, &name).unwrap_or(beside);
            preset.targets.entry(name).or_insert(place);
        }
        Edit::AdoptRail(mut rail) => {
            let there = kurbo::Affine::translate(near.offset());
            for anchor in &mut rail.anchors {
                reshape::map(anchor, there);
            }
            let area = rail.segments().map(|curve| curve.bounding_box()).reduce(|a, b| a.union(b));
            workspace.requests.extend(area.map(Request::BringIntoView));
            workspace.request(Edit::AdoptDrawnRail(rail));
        }
        Edit::AdoptDrawnRail(rail) => {
            if preset.emitters.is_empty() {
                emitters::insert(preset, 0, vec![Template::Stream.emitter()]);
            }
            let name = usage::adopt(preset, index, selection.rail_use, rail);
            if selection.rail_use == RailUse::Sprite {
                selection.rail_use = RailUse::default();
            }
            selection.anchors.clear();
            selection.choose_rail(&name);
            workspace.settings.handles = true;
            workspace.request(Command::Use(Tool::Select));
        }
        Edit::Replace(new) => *preset = *new,
    }
}

/// For the selected emitters that lack it. It brings what it cannot do without.
fn add_module(workspace: &mut Workspace, module: &'static Module) {
    let preset = &mut workspace.document.preset;
    let selection = &workspace.selection;
    let together = Together::watch(preset, &selection.chosen());
    let target = preset.targets.keys().next().cloned();
    let lacks_it = |it: &&mut Emitter| module.optional.is_some() && module.is_untouched(it);
    if let Some(emitter) = preset.emitters.get_mut(selection.emitter).filter(lacks_it) {
        let had_beam = emitter.beam.is_some();
        module.add_to(emitter);
        if let Some((beam, target)) = emitter.beam.as_mut().filter(|_| !had_beam).zip(target) {
            beam.to = target;
        }
        if emitter.collision.is_some() && preset.colliders.is_empty() {
            workspace
                .requests
                .push(Edit::AddCollider(effect::collider_kinds(emitter.position)[0]).into());
        }
    }
    together.share(preset);
    reveal(&workspace.ctx, module.title);
}

fn show_field(Workspace { ctx, document, selection, .. }: &mut Workspace, path: &[Step]) {
    let [_, Step::Index(index), rest @ ..] = path else {
        selection.tab = Tab::Effect;
        if path.first() == Some(&"colliders".into()) {
            reveal(ctx, effect::COLLIDERS);
        } else if path.first() == Some(&"parameters".into()) {
            reveal(ctx, effect::PARAMETERS);
        } else if path.first() == Some(&"markers".into()) {
            reveal(ctx, markers::TITLE);
        } else if path.first() == Some(&"finish".into()) {
            reveal(ctx, finish::TITLE);
        }
        return;
    };
    selection.choose_emitter(&document.preset, *index);
    let holds_it = |field: &&'static str| rest.first() == Some(&(*field).into());
    let module = modules::ALL.iter().find(|module| module.fields.iter().any(holds_it));
    if let Some(module) = module {
        reveal(ctx, module.title);
    }
}

fn paste(workspace: &mut Workspace, text: &str) {
    let folder = workspace.folder();
    let selected = workspace.selection.emitter;
    let pasted = if clipboard::is_preset(text) {
        let preset = &mut workspace.document.preset;
        let selection = &mut workspace.selection;
        let together = Together::watch(preset, &selection.chosen());
        let pasted = clipboard::paste(preset, &folder, selected, text).map(|added| {
            together.share(preset);
            if !added.is_empty() {
                selection.choose_emitters(preset, added.start, added.collect());
            }
            Edit::FocusEmitters
        });
        pasted.map_err(Message::from)
    } else {
        rails::text::parse(text).map(Edit::AdoptRail)
    };
    match pasted {
        Ok(next) => workspace.request(next),
        Err(cause) => {
            let takes = tr("Paste takes emitters, modules, anchor lists and SVG path data.");
            let text = format!("{}\n\n{takes}", tr_message(&cause));
            workspace.request(Question::notice("Nothing was pasted", text));
        }
    }
}

/// Whether Copy and Delete mean the rail, and not the emitter.
fn works_on_rail(Workspace { selection, .. }: &Workspace) -> bool {
    selection.rail.is_some() && (selection.tab == Tab::Rail || !selection.anchors.is_empty())
}

/// `None` for a command that is not about the selected emitter or rail.
pub fn can_run(workspace: &Workspace, command: Command) -> Option<bool> {
    use Command::*;
    let preset = &workspace.document.preset;
    let chosen = workspace.selection.chosen();
    let has_one = workspace.emitter().is_some();
    let has_room = preset.emitters.len() < limits::EMITTERS;
    Some(match command {
        Add(_) => has_room,
        AddChild => has_one && has_room,
        Duplicate | DuplicateInStep => {
            has_one
                && preset.emitters.len() + emitters::families(preset, &chosen).len()
                    <= limits::EMITTERS
        }
        Ungroup => {
            chosen.iter().any(|&at| preset.emitters.get(at).is_some_and(|it| it.folder.is_some()))
        }
        Rename | SelectAll | Group | ScaleSelection | RecolorSelection => has_one,
        Copy | Delete => has_one || works_on_rail(workspace),
        Raise => !chosen.contains(&0),
        Lower => has_one && !chosen.contains(&(preset.emitters.len() - 1)),
        _ => return None,
    })
}

pub fn run(workspace: &mut Workspace, command: Command) {
    match command {
        Command::Copy | Command::Delete if works_on_rail(workspace) => {
            edit_rail(workspace, command)
        }
        _ => edit_list(workspace, command),
    }
}

fn edit_rail(workspace: &mut Workspace, command: Command) {
    let preset = &mut workspace.document.preset;
    let name = workspace.selection.rail.clone().unwrap_or_default();
    let Some(rail) = preset.rails.get_mut(&name) else { return };
    if command == Command::Copy {
        return workspace.ctx.copy_text(rails::text::to_list(rail));
    }
    let chosen = std::mem::take(&mut workspace.selection.anchors);
    reshape::remove(rail, &chosen);
    if chosen.is_empty() || rail.anchors.len() < 2 {
        names::remove_rail(preset, &name);
    }
}

fn edit_list(workspace: &mut Workspace, command: Command) {
    let index = workspace.selection.emitter;
    let chosen = workspace.selection.chosen();
    let folder = workspace.folder();
    let preset = &mut workspace.document.preset;
    let family = emitters::families(preset, &chosen);
    let whole = workspace.selection.whole_folders(preset);
    let first = *chosen.first().unwrap_or(&index);
    let last = *chosen.last().unwrap_or(&index);
    let after = family.last().map_or(0, |last| last + 1);
    let (added, place) = match command {
        Command::Copy => {
            return workspace
                .ctx
                .copy_text(clipboard::copy_emitters(preset, &folder, &chosen, &whole));
        }
        Command::Group => {
            let name = folders::gather(preset, &chosen, tr("folder"));
            workspace.selection.choose_folder(preset, &name);
            return workspace.request(Command::Rename);
        }
        Command::Ungroup => {
            let freed = folders::take_out(preset, &chosen);
            return workspace.selection.choose_emitters(preset, index, freed);
        }
        Command::SelectAll => {
            return workspace.selection.choose_emitters(
                preset,
                index,
                (0..preset.emitters.len()).collect(),
            );
        }
        Command::Raise => return workspace.request(Edit::MoveEmitters(Landing::Before(first - 1))),
        Command::Lower => return workspace.request(Edit::MoveEmitters(Landing::Before(last + 2))),
        Command::Add(Template::Projectile) => {
            workspace.requests.push(Request::BringIntoView(kurbo::Rect::new(
                -120.0,
                -160.0,
                templates::PROJECTILE_RANGE + 160.0,
                160.0,
            )));
            (vec![Template::Projectile.emitter()], preset.emitters.len())
        }
        Command::Add(Template::Bullet) => {
            let field = kurbo::Rect::new(-220.0, -120.0, 220.0, 300.0);
            workspace.requests.push(Request::BringIntoView(field));
            (vec![Template::Bullet.emitter()], preset.emitters.len())
        }
        Command::Add(template) => {
            let mut emitter = template.emitter();
            if template == Template::Ribbon {
                workspace.settings.sets_keys = true;
                workspace.preview.playing = false;
            } else if workspace.settings.sets_keys && !workspace.preview.playing {
                // Someone who works frame by frame wants it on this frame, where the keys have led.
                let now = workspace.preview.playhead().1.seconds();
                emitter.start = if now < preset.duration { length::tidy(now) } else { 0.0 };
                if let Some(keyed) =
                    preset.emitters.get(index).filter(|it| !keys::times(it).is_empty())
                {
                    let offset = keys::offsets(keyed)(now / preset.duration);
                    emitter.position = rails::xy(keyed.position.offset() + offset);
                }
            }
            (vec![emitter], preset.emitters.len())
        }
        Command::AddChild => (vec![templates::child_of(&preset.emitters[index])], after),
        Command::Delete => {
            let names: Vec<&str> =
                chosen.iter().map(|&index| &*preset.emitters[index].name).collect();
            workspace.requests.push(Request::Announce(tr_with(
                "Deleted “{}”. Undo brings it back.",
                &[&names.join("”, “")],
            )));
            emitters::remove(preset, &chosen);
            (Vec::new(), first.min(preset.emitters.len().saturating_sub(1)))
        }
        _ => {
            let mut copies: Vec<_> = family.iter().map(|&at| preset.emitters[at].clone()).collect();
            folders::set_apart(preset, &mut copies, &whole);
            (copies, after)
        }
    };
    let places: BTreeSet<usize> = (place..place + added.len()).collect();
    let seeds: Vec<u64> = added.iter().map(Emitter::resolved_seed).collect();
    emitters::insert(preset, place, added);
    if command == Command::DuplicateInStep {
        for (&copy, seed) in places.iter().zip(seeds) {
            preset.emitters[copy].seed = Some(Whole(seed));
        }
    }
    let copied_folder = workspace.selection.folder.as_ref().filter(|_| command != Command::Delete);
    match copied_folder.and_then(|_| folders::wholly_in(preset, &places).pop_first()) {
        Some(folder) => workspace.selection.choose_folder(preset, &folder),
        None => {
            let tops = emitters::tops(preset, &places).into_iter().collect();
            workspace.selection.choose_emitters(preset, place, tops);
        }
    }
}
