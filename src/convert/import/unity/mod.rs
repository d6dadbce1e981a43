//! Unity: the particle systems of a `.prefab` or a `.unity` scene, as a camera sees them that looks
//! along z. The meanings are those of Unity's manual.

mod emission;
mod fields;
mod looks;
mod material;
mod motion;
mod project;
mod scene;
mod shader;
mod shape;
mod space;
mod system;
#[cfg(test)]
mod tests;
mod yaml;

use super::engine::{self, Layer};
use super::{Draft, Notes, excerpt};
use crate::effect::{Preset, unused_name};
use crate::files::{Files, has_extension};
use crate::message::{Message, message};
use crate::schema::limits;
use project::Project;
use scene::{Placed, Scene};
use std::collections::BTreeSet;
use std::path::Path;
use system::{Link, System, TurnedOn};
use yaml::Yaml;

/// That of a sprite, unless its import settings give another.
const USUAL_PIXELS_PER_UNIT: f64 = 100.0;

pub fn read(
    files: &dyn Files,
    file: &Path,
    bytes: &[u8],
    pixels_per_unit: Option<f64>,
) -> Result<Vec<Draft>, Message> {
    if bytes.iter().take(64).any(|byte| *byte == 0) {
        return Err(message!("it is binary; save it as text"));
    }
    let project = Project::around(files, file);
    let shared = Notes::default();
    let scene = Scene::new(&project, super::text(bytes)?, &shared)?;
    let systems = scene.systems(has_extension(file, &["prefab"]))?;
    if systems.is_empty() {
        let nothing = message!("it has no particles: there is no {} in it", "ParticleSystem");
        return Err(shared.refusal(nothing));
    }
    if pixels_per_unit.is_none() {
        shared.add(message!("a unit is taken to be {} pixels", USUAL_PIXELS_PER_UNIT));
    }
    let zoom = pixels_per_unit.unwrap_or(USUAL_PIXELS_PER_UNIT);
    let started: BTreeSet<usize> =
        systems.iter().flat_map(|one| &one.sub_emitters).map(|one| one.0).collect();
    let mut effects: Vec<Vec<usize>> = Vec::new();
    for top in (0..systems.len()).filter(|one| !started.contains(one)) {
        match effects.iter_mut().find(|tops| systems[tops[0]].root == systems[top].root) {
            Some(tops) => tops.push(top),
            None => effects.push(vec![top]),
        }
    }
    // Systems that only start one another have to begin somewhere.
    if effects.is_empty() {
        effects.push(vec![0]);
    }
    let effect = |tops: Vec<usize>| {
        let root = &systems[tops[0]].root;
        let notes = Notes::default();
        let mut effect = Draft::new(&root.name, &notes);
        let is_off = |switch: &Yaml| switch.text() == Some("0");
        let is_silent =
            |top: &usize| is_off(systems[*top].body.get("EmissionModule").get("enabled"));
        let is_unseen =
            |one: &Placed| one.renderer.as_ref().is_none_or(|it| is_off(it.get("m_Enabled")));
        let mut builder = Builder {
            turned_on: TurnedOn {
                emission: tops.iter().all(is_silent),
                renderer: systems.iter().filter(|one| one.root == *root).all(is_unseen),
                objects: tops.iter().all(|top| !systems[*top].is_active),
            },
            project: &project,
            systems: &systems,
            origin: root.position,
            zoom,
            notes: &notes,
            layers: Vec::new(),
        };
        for top in tops {
            builder.add(&mut vec![top], None, &mut effect.preset);
        }
        let mut layers = builder.layers;
        layers.sort_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        emission::note_if_idle(layers.iter().map(|one| &one.1.emitter), &notes);
        for note in shared.all() {
            notes.add(note);
        }
        engine::arrange(&mut effect.preset, layers.into_iter().map(|one| one.1).collect(), &notes);
        effect
    };
    Ok(effects.into_iter().map(effect).collect())
}

struct Builder<'a> {
    project: &'a Project<'a>,
    systems: &'a [Placed],
    origin: space::Vec3,
    turned_on: TurnedOn,
    zoom: f64,
    notes: &'a Notes,
    /// The lowest is drawn first.
    layers: Vec<([f64; 2], Layer)>,
}

impl Builder<'_> {
    /// Adds the last system of `chain`, which the one before it starts, and then its sub-emitters.
    fn add(&mut self, chain: &mut Vec<usize>, link: Option<Link>, preset: &mut Preset) {
        let Some(placed) = chain.last().map(|&last| &self.systems[last]) else { return };
        if self.layers.len() == limits::EMITTERS {
            return self.notes.too_many_emitters();
        }
        let name = unused_name(&placed.name, |name| {
            self.layers.iter().any(|one| one.1.emitter.name == name)
        });
        let notes = self.notes.about(&name);
        let system =
            System::new(self.project, placed, self.origin, self.zoom, self.turned_on, notes);
        self.layers.push((system.depth(), system.layer(name.clone(), link, preset)));
        for &(child, trigger) in &placed.sub_emitters {
            let link = Link::new(&name, trigger, &system.notes);
            let child_name = excerpt(&self.systems[child].name);
            if chain.contains(&child) {
                self.notes.left_out(child_name, message!("it contains itself"));
            } else if chain.len() > limits::CHAIN_DEPTH {
                let cause = message!("it nests past the limit of {} levels", limits::CHAIN_DEPTH);
                self.notes.left_out(child_name, cause);
            } else if link.is_some() {
                chain.push(child);
                self.add(chain, link, preset);
                chain.pop();
            }
        }
    }
}
