//! Adding, removing and ordering emitters.

use super::templates::Template;
use super::{names, streams};
use crate::ballistics::{AtEnd, Ballistic};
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
        let name =
            unused_name(&old, |name| preset.emitter_named(name).is_some() || in_family(name));
        family.iter_mut().for_each(|member| redirect(member, &[Reference::Emitter], &old, &name));
        if name != old {
            (family[index].name, family[index].seed) = (name, None);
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
        Landing::Inside(parent) if !families(preset, chosen).contains(&parent) => {
            let (tops, parent) = (tops(preset, chosen), preset.emitters[parent].clone());
            for top in tops {
                let child = &mut preset.emitters[top];
                let accompanies = streams(child) || child.endless;
                if child.parent.is_none() {
                    child.position = Xy::new(
                        child.position.x - parent.position.x,
                        child.position.y - parent.position.y,
                    );
                }
                attach(child, &parent, accompanies);
            }
        }
        Landing::Inside(_) => {}
    }
    chosen.clone()
}

/// Makes `child` a sub-emitter that `accompanies` each of the parent's particles, or else marks its end.
pub fn attach(child: &mut Emitter, parent: &Emitter, accompanies: bool) {
    let on = match () {
        () if accompanies => Moment::Flight,
        () if parent.collision.is_some() => Moment::Collision,
        () if parent.ballistic.is_guided() && can_arrive(parent) => Moment::Arrival,
        () => Moment::Death,
    };
    if let Some(population) = &child.emission.population {
        child.emission.rate +=
            (population.count.0 as f64 / child.lifetime.at(0.5).max(0.01)).round();
    }
    // What stayed with the effect now stays with the particle.
    let attached = accompanies
        && child.space == Space::Local
        && child.collision.is_none()
        && child.ballistic.homing().is_none();
    if accompanies && child.space == Space::Local && !attached {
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

fn can_arrive(emitter: &Emitter) -> bool {
    emitter.timing.duration.is_some()
        || match &emitter.ballistic {
            Ballistic::Still
            | Ballistic::Polar(_)
            | Ballistic::Cartesian(_)
            | Ballistic::Steer(_) => false,
            Ballistic::Rail(motion) => matches!(motion.at_end, AtEnd::Stop | AtEnd::Die),
            Ballistic::TwoPoint(_) | Ballistic::Homing(_) | Ballistic::Phases(_) => true,
        }
}

/// Why a sub-emitter can never start, if it cannot.
pub fn why_it_never_starts(preset: &Preset, index: usize) -> Option<&'static str> {
    let parent = &preset.emitters[parent_of(preset, index)?];
    let can_die = !parent.endless || parent.fade_on_stop.is_some();
    match &preset.emitters[index].parent.as_ref()?.on {
        Moment::Arrival | Moment::LastArrival if !can_arrive(parent) => Some(
            "It never starts: its parent never arrives. Give the parent a rail that ends, a two-point flight or homing.",
        ),
        Moment::Collision if parent.collision.is_none() => {
            Some("It never starts: its parent has no Collision module.")
        }
        Moment::Death if !can_die && !can_arrive(parent) => {
            Some("It never starts: its parent is endless.")
        }
        _ => None,
    }
}

/// The effect with only this sub-emitter's family playing, once, from the origin.
pub fn alone(preset: &Preset, index: usize) -> Preset {
    let (family, mut preset) = (families(preset, &[index].into()), preset.clone());
    for (at, emitter) in preset.emitters.iter_mut().enumerate() {
        if !family.contains(&at) {
            (emitter.emission, emitter.shatter) = (Emission::default(), None);
        }
    }
    let emitter = &mut preset.emitters[index];
    emitter.parent = None;
    preset.duration = emitter.start + emitter.duration.unwrap_or(preset.duration);
    Preset { looping: false, ..preset }
}
