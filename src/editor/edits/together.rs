//! Editing several emitters at once. A control changes one of them, and the change is then made to
//! the others, so no control needs to know.

use super::emitters;
use crate::ballistics::Phase;
use crate::effect::{Attractor, Burst, ColorRange, Drive, Emitter, Preset, Repeat};
use crate::schema::{List, Node, Part, Step, limits};
use crate::values::{Curve, Gradient, Rgb, Xy};
use std::collections::{BTreeSet, HashSet};

/// The selected emitters as they were before a panel was shown.
pub struct Together(Vec<(usize, Emitter)>);

impl Together {
    pub fn watch(preset: &Preset, chosen: &BTreeSet<usize>) -> Self {
        let copies =
            chosen.iter().filter_map(|&index| Some((index, preset.emitters.get(index)?.clone())));
        Self(copies.take(if chosen.len() > 1 { chosen.len() } else { 0 }).collect())
    }

    /// Gives the others each value that has changed.
    pub fn share(self, preset: &mut Preset) {
        self.spread(preset, false);
    }

    /// As [`share`](Self::share), but they keep their distances in space and time.
    pub fn follow(self, preset: &mut Preset) {
        self.spread(preset, true);
    }

    fn spread(self, preset: &mut Preset, is_relative: bool) {
        let changed: Vec<_> =
            self.0.iter().filter(|(index, old)| preset.emitters.get(*index) != Some(old)).collect();
        let [(edited, old)] = changed[..] else { return };
        let Some(mut new) =
            preset.emitters.get(*edited).filter(|new| new.name == old.name).cloned()
        else {
            return;
        };
        let chosen: BTreeSet<usize> = self.0.iter().map(|copy| copy.0).collect();
        if is_relative {
            // A sub-emitter goes with its parent already.
            for top in emitters::tops(preset, &chosen).into_iter().filter(|top| top != edited) {
                let other = &mut preset.emitters[top];
                let by = new.position.offset() - old.position.offset();
                let moved = |value: f64, by: f64| {
                    if by == 0.0 { value } else { ((value + by) * 1e6).round() / 1e6 }
                };
                other.position =
                    Xy::new(moved(other.position.x, by.x), moved(other.position.y, by.y));
                other.start = moved(other.start, new.start - old.start).max(0.0);
            }
            new.position = old.position;
            new.start = old.start;
        }
        for other in chosen.iter().filter(|other| *other != edited) {
            let other = &mut preset.emitters[*other];
            let parent = other.parent.clone();
            spread(old, &new, other);
            if other.parent.as_ref().is_some_and(|link| link.emitter == other.name) {
                other.parent = parent;
            }
        }
    }
}

fn step_of(part: &Part<'_>) -> Option<Step> {
    match *part {
        Part::Field(field) => Some(field.key.into()),
        Part::Item(index) => Some(index.into()),
        Part::Entry(name) => Some(name.into()),
        Part::Content => None,
    }
}

/// Nothing, for a value that one control edits as a whole.
fn parts(node: &dyn Node) -> Vec<(Option<Step>, &dyn Node)> {
    let is_whole = node.get::<Curve>().is_some()
        || node.get::<Gradient>().is_some()
        || node.get::<ColorRange>().is_some()
        || node.get::<List<Rgb, { limits::KEYS }>>().is_some()
        || node.get::<List<String, { limits::ITEMS }>>().is_some();
    let mut parts = Vec::new();
    node.parts(&mut |part, inner| parts.extend((!is_whole).then(|| (step_of(&part), inner))));
    parts
}

fn part<'a>(parts: &[(Option<Step>, &'a dyn Node)], step: &Option<Step>) -> Option<&'a dyn Node> {
    parts.iter().find(|part| part.0 == *step).map(|part| part.1)
}

fn spread(old: &dyn Node, new: &dyn Node, other: &mut dyn Node) {
    if old.equals(new)
        || spread_order::<Burst, { limits::ITEMS }>(old, new, other).is_some()
        || spread_order::<Drive, { limits::DRIVES }>(old, new, other).is_some()
        || spread_order::<Attractor, { limits::ATTRACTORS }>(old, new, other).is_some()
        || spread_order::<Phase, { limits::PHASES }>(old, new, other).is_some()
        || spread_order::<Repeat, { limits::REPEATS }>(old, new, other).is_some()
    {
        return;
    }
    if let (Some(old), Some(new), Some(other)) =
        (old.get::<Xy>(), new.get::<Xy>(), other.get_mut::<Xy>())
    {
        *other = Xy::new(
            if new.x == old.x { other.x } else { new.x },
            if new.y == old.y { other.y } else { new.y },
        );
        return;
    }
    let old_parts = parts(old);
    let new_parts = parts(new);
    let is_alike = other.variant() == new.variant();
    if old_parts.is_empty() || new_parts.is_empty() || old.variant() != new.variant() {
        // One that has this module or this mode already keeps its own values.
        if new_parts.is_empty() || parts(other).is_empty() || !is_alike {
            other.assign(new);
        }
    } else if is_alike {
        other.parts_mut(&mut |own, inner| {
            if let Some((old, new)) =
                part(&old_parts, &step_of(&own)).zip(part(&new_parts, &step_of(&own)))
            {
                spread(old, new, inner);
            }
        });
    }
}

/// Adds, removes or swaps the same items. `None` if the change is of another kind.
fn spread_order<T: Clone + PartialEq + 'static, const MAX: usize>(
    old: &dyn Node,
    new: &dyn Node,
    other: &mut dyn Node,
) -> Option<()> {
    let old = old.get::<List<T, MAX>>()?;
    let new = new.get::<List<T, MAX>>()?;
    let other = other.get_mut::<List<T, MAX>>()?;
    let place = old.iter().zip(new.iter()).take_while(|(old, new)| old == new).count();
    if new.len() > old.len() {
        other.extend_from_slice(&new[old.len()..]);
        other.truncate(MAX);
    } else if new.len() < old.len() {
        let end = other.len().min(place + old.len() - new.len());
        other.drain(place.min(end)..end);
    } else if old.get(place + 1)? != new.get(place)? || new.get(place + 1)? != old.get(place)? {
        return None;
    } else if place + 1 < other.len() {
        other.swap(place, place + 1);
    }
    Some(())
}

/// The paths in the `main` emitter where another chosen one differs. What lies below such a path is
/// not shared.
pub fn differences(preset: &Preset, main: usize, chosen: &BTreeSet<usize>) -> HashSet<Vec<Step>> {
    fn compare(a: &dyn Node, b: Option<&dyn Node>, path: &[Step], found: &mut HashSet<Vec<Step>>) {
        let own = parts(a);
        match b {
            Some(b) if a.equals(b) => {}
            Some(b) if !own.is_empty() && a.variant() == b.variant() => {
                let others = parts(b);
                for (step, inner) in own.iter() {
                    compare(*inner, part(&others, step), &[path, step.as_slice()].concat(), found)
                }
            }
            _ => _ = found.insert(path.to_vec()),
        }
    }
    let mut found = HashSet::new();
    for &other in chosen.iter().filter(|&&other| other != main) {
        compare(
            &preset.emitters[main],
            Some(&preset.emitters[other]),
            &["emitters".into(), main.into()],
            &mut found,
        );
    }
    found
}
