//! Adding, removing and ordering emitters.

use super::templates::Template;
use super::{folders, names};
use crate::effect::{Emission, Emitter, Moment, Parent, Preset, Space, redirect, unused_name};
use crate::schema::{Reference, Whole, limits};
use crate::values::Xy;
use std::collections::BTreeSet;

pub fn new_effect() -> Preset {
    let emitters = [Template::Stream.emitter()].into_iter().collect();
    Preset { duration: 2.0, looping: true, emitters, ..Preset::default() }
}

/// Puts a family of emitters at `place`, under names that are free.
pub fn insert(preset: &mut Preset, place: usize, mut family: Vec<Emitter>) {
    for index in 0..family.len() {
        let old = family[index].name.clone();
        let in_family = |name: &str| name != old && family.iter().any(|other| other.name == name);
        let is_taken = |name: &str| preset.emitter_named(name).is_some() || in_family(name);
        let name = match &family[index].folder {
            Some(folder) if is_taken(&old) && folders::members(preset, folder).is_empty() => {
                unused_name(&folders::long_name(folder, &old), is_taken)
            }
            _ => unused_name(&old, is_taken),
        };
        for member in family.iter_mut() {
            redirect(member, &[Reference::Emitter], &old, &name);
        }
        if name != old {
            family[index].name = name;
            family[index].seed = None;
        }
        // With another's random values it would hide exactly behind that one, and a renamed
        // emitter still has the seed of its old name.
        let new = &mut family[index];
        while preset.emitters.iter().any(|other| other.resolved_seed() == new.resolved_seed()) {
            new.seed = Some(Whole((new.resolved_seed() + 1) % 1_000_000_000));
        }
    }
    preset.emitters.splice(place..place, family);
    cut_loose_ends(preset);
}

pub fn remove(preset: &mut Preset, chosen: &BTreeSet<usize>) {
    let family = families(preset, chosen);
    let kept = (0..preset.emitters.len()).filter(|index| !family.contains(index));
    preset.emitters = kept.map(|index| preset.emitters[index].clone()).collect();
    cut_loose_ends(preset);
}

fn cut_loose_ends(preset: &mut Preset) {
    let names: Vec<String> = preset.emitters.iter().map(|emitter| emitter.name.clone()).collect();
    for emitter in preset.emitters.iter_mut() {
        emitter.parent.take_if(|parent| !names.contains(&parent.emitter));
    }
    names::forget(preset, Reference::Emitter, |name| !names.contains(name));
}

pub fn parent_of(preset: &Preset, index: usize) -> Option<usize> {
    preset.emitter_named(&preset.emitters[index].parent.as_ref()?.emitter)
}

/// These emitters and all below them.
pub fn families(preset: &Preset, chosen: &BTreeSet<usize>) -> BTreeSet<usize> {
    let is_included = |index: &usize| {
        chosen.contains(index) || ancestors(preset, *index).any(|above| chosen.contains(&above))
    };
    (0..preset.emitters.len()).filter(is_included).collect()
}

/// From its parent up. It ends even if they form a cycle.
pub fn ancestors(preset: &Preset, index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(parent_of(preset, index), |&above| parent_of(preset, above))
        .take(limits::CHAIN_DEPTH + 1)
}

/// Those that are not below another of them.
pub fn tops(preset: &Preset, chosen: &BTreeSet<usize>) -> Vec<usize> {
    chosen
        .iter()
        .copied()
        .filter(|&index| ancestors(preset, index).all(|above| !chosen.contains(&above)))
        .collect()
}

/// Where dragged emitters go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// In the draw order, just behind the emitter that has this place now.
    Before(usize),
    /// They become this one's sub-emitters.
    Inside(usize),
    /// At the end of the folder that this one is in.
    InFolder(usize),
}

/// Returns their new places. A new parent does not change the draw order.
pub fn move_to(preset: &mut Preset, chosen: &BTreeSet<usize>, landing: Landing) -> BTreeSet<usize> {
    match landing {
        Landing::Before(place) => {
            let mut order: Vec<usize> = (0..preset.emitters.len()).collect();
            order
                .sort_by_key(|index| if chosen.contains(index) { (place, 0) } else { (*index, 1) });
            preset.emitters = order.iter().map(|&index| preset.emitters[index].clone()).collect();
            return (0..order.len()).filter(|&place| chosen.contains(&order[place])).collect();
        }
        Landing::InFolder(member) => {
            let folder = preset.emitters[member].folder.clone();
            let end = folders::outside(preset, member + 1);
            let moved = move_to(preset, &families(preset, chosen), Landing::Before(end));
            for &index in &moved {
                preset.emitters[index].folder.clone_from(&folder);
            }
            return moved;
        }
        Landing::Inside(parent) if !families(preset, chosen).contains(&parent) => {
            let tops = tops(preset, chosen);
            let parent = preset.emitters[parent].clone();
            for top in tops {
                let child = &mut preset.emitters[top];
                let accompanies = child.emission.streams() || child.endless;
                if child.parent.is_none() {
                    child.position = Xy::new(
                        child.position.x - parent.position.x,
                        child.position.y - parent.position.y,
                    );
                }
                attach(preset, top, &parent, accompanies);
            }
        }
        Landing::Inside(_) => {}
    }
    chosen.clone()
}

/// Makes an emitter a sub-emitter that `accompanies` each of the parent's particles, or else marks its end.
pub fn attach(preset: &mut Preset, index: usize, parent: &Emitter, accompanies: bool) {
    let is_attached = |it: &Emitter| it.parent.as_ref().is_some_and(|link| link.attached);
    let mut children =
        (0..preset.emitters.len()).filter(|&it| parent_of(preset, it) == Some(index));
    let has_free_child = children.any(|it| !is_attached(&preset.emitters[it]));
    let child = &mut preset.emitters[index];
    let accompanies = accompanies || is_attached(parent);
    let on = match () {
        () if accompanies => Moment::Flight,
        () if parent.collision.is_some() => Moment::Collision,
        () if parent.ballistic.is_guided() && parent.can_arrive() => Moment::Arrival,
        () => Moment::Death,
    };
    if let Some(population) = &child.emission.population {
        child.emission.rate +=
            (population.count.0 as f64 / child.lifetime.at(0.5).max(0.01)).round();
    }
    // What stayed with the effect now stays with the particle.
    let stays = accompanies && child.space == Space::Local;
    let attached = is_attached(parent) || stays && child.can_be_attached() && !has_free_child;
    if stays && !attached {
        child.velocity.inherit = 1.0;
    }
    if std::mem::take(&mut child.endless) {
        child.lifetime = parent.lifetime;
    }
    let link = child.parent.clone().unwrap_or(Parent {
        on,
        attached,
        align: attached,
        ..Parent::default()
    });
    child.set_parent(Parent { emitter: parent.name.clone(), ..link });
}

/// The effect with only this sub-emitter's family playing, once, from the origin.
pub fn alone(preset: &Preset, index: usize) -> Preset {
    let family = families(preset, &[index].into());
    let mut preset = preset.clone();
    for (at, emitter) in preset.emitters.iter_mut().enumerate() {
        if !family.contains(&at) {
            emitter.emission = Emission::default();
            emitter.shatter = None;
        }
    }
    let emitter = &mut preset.emitters[index];
    emitter.parent = None;
    preset.duration = emitter.start + emitter.duration.unwrap_or(preset.duration);
    Preset { looping: false, ..preset }
}
