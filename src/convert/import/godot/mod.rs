//! Godot 3 and 4: the 2D particle nodes of a `.tscn`, or the material in a `.tres`.

mod animation;
mod curves;
mod emission;
mod looks;
mod motion;
mod node;
mod project;
mod properties;
mod scene;
mod shape;
#[cfg(test)]
mod tests;
mod texture;

use super::engine::{self, Layer, xy};
use super::{Draft, Notes, Reader, excerpt};
use crate::effect::{Collider, ColliderShape, Line, Preset, unused_name};
use crate::files::Files;
use crate::message::{Message, message};
use crate::schema::limits;
use kurbo::Point;
use node::Particles;
use project::Project;
use scene::Node;
use std::collections::HashMap;
use std::path::Path;

const PARTICLES: [&str; 3] = ["CPUParticles2D", "GPUParticles2D", "Particles2D"];
const SPATIAL_PARTICLES: [&str; 4] =
    ["CPUParticles3D", "GPUParticles3D", "CPUParticles", "Particles"];

pub fn read(files: &dyn Files, file: &Path, text: &str, stem: &str) -> Result<Draft, Message> {
    let project = Project::around(files, file);
    let notes = Notes::default();
    let nodes = scene::nodes(&project, &project.parse(file, text)?, &notes)?;
    let of_kind = |kinds: &[&str]| -> Vec<&Node> {
        nodes.iter().filter(|node| kinds.contains(&node.object.kind.as_str())).collect()
    };
    for node in of_kind(&SPATIAL_PARTICLES) {
        notes.left_out(excerpt(&node.name), message!("{} is for 3D", node.object.kind));
    }
    let found = of_kind(&PARTICLES);
    if found.is_empty() {
        let nothing =
            message!("it has no particles: there is no CPUParticles2D or GPUParticles2D in it");
        return Err(notes.refusal(nothing));
    }
    let mut effect = Draft::new(stem, &notes);
    let imported = &found[..found.len().min(limits::EMITTERS)];
    let timings = animation::timings(&project, &of_kind(&["AnimationPlayer"]), imported, &notes);
    let mut builder =
        Builder { project: &project, found: &found, timings, notes: &notes, layers: Vec::new() };
    builder.add_all(&mut effect.preset);
    let mut layers = builder.layers;
    layers.sort_by_key(|(order, _)| *order);
    let layers: Vec<Layer> = layers.into_iter().map(|(_, layer)| layer).collect();
    if layers
        .iter()
        .any(|layer| layer.emitter.collision.as_ref().is_some_and(|it| it.with.is_empty()))
    {
        add_occluders(&mut effect.preset, &project, &of_kind(&["LightOccluder2D"]), &notes);
    }
    engine::arrange(&mut effect.preset, layers, &notes);
    Ok(effect)
}

struct Builder<'a> {
    project: &'a Project<'a>,
    found: &'a [&'a Node],
    timings: HashMap<String, animation::Timing>,
    notes: &'a Notes,
    /// Each with its z index and its place in the tree.
    layers: Vec<((i64, usize), Layer)>,
}

impl Builder<'_> {
    fn add_all(&mut self, preset: &mut Preset) {
        let considered = self.found.len().min(4 * limits::EMITTERS);
        let children: Vec<usize> =
            (0..considered).filter_map(|one| self.sub_emitter_of(one)).collect();
        let mut tops: Vec<usize> = (0..considered).filter(|one| !children.contains(one)).collect();
        // Nodes that only start one another have to begin somewhere.
        if tops.is_empty() {
            tops.push(0);
        }
        let shows_hidden = tops.iter().all(|&top| self.found[top].is_hidden());
        for top in tops {
            let mut next = Some((top, None));
            let mut chain = Vec::new();
            while let Some((place, parent)) = next.take() {
                if self.layers.len() == limits::EMITTERS {
                    return self.notes.too_many_emitters();
                }
                let node = self.found[place];
                let taken = |name: &str| self.layers.iter().any(|one| one.1.emitter.name == name);
                let name = unused_name(&node.name, taken);
                let particles = Particles::new(self.project, node, self.notes.about(&name));
                let layer = particles.layer(
                    name,
                    parent,
                    self.timings.get(&node.path),
                    shows_hidden,
                    preset,
                );
                chain.push(place);
                let child = self.sub_emitter_of(place).filter(|child| !chain.contains(child));
                next = child
                    .zip(particles.spawning(&layer.emitter))
                    .map(|(child, how)| (child, Some(how)));
                particles.note_the_unread();
                self.layers.push(((node.z_index, node.order), layer));
            }
        }
    }

    fn sub_emitter_of(&self, place: usize) -> Option<usize> {
        let path = self.found[place].path_at("sub_emitter")?;
        self.found.iter().position(|node| node.path == path).filter(|other| *other != place)
    }
}

/// Particles collide with the outlines of light occluders.
fn add_occluders(preset: &mut Preset, project: &Project<'_>, occluders: &[&Node], notes: &Notes) {
    for node in occluders.iter().filter(|node| node.is_visible).take(limits::ITEMS) {
        let own = node.object.read(project, notes.about(&node.name));
        let Some(outline) = own.resource("occluder").filter(|_| own.flag_or("sdf_collision", true))
        else {
            continue;
        };
        let numbers = outline.numbers("polygon", &[]);
        let corner = |&[x, y]: &[f64; 2]| xy((node.transform * Point::new(x, y)).to_vec2());
        let mut corners: Vec<_> = numbers.as_chunks().0.iter().map(corner).collect();
        corners.extend(corners.first().copied().filter(|_| outline.flag_or("closed", true)));
        if preset.colliders.len() + corners.len() > limits::ITEMS {
            own.notes().ignored("occluder");
            continue;
        }
        for &[from, to] in corners.array_windows() {
            let name = format!("{} {}", excerpt(&node.name), preset.colliders.len() + 1);
            let shape = ColliderShape::Line(Line { from, to });
            preset.colliders.insert(name, Collider { shape, ..Collider::default() });
        }
    }
}
