//! Makes a whole effect larger or slower, by the unit of each of its numbers.

use super::{emitters, formulas, length, names, pin_burst_seeds};
use crate::effect::{Driven, Emitter, Preset, Shape, Stencil, redirect, refers_to};
use crate::schema::{List, Node, Reference, Unit, limits, walk_mut};
use crate::values::{Curve, Range, Xy};
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq)]
pub struct Scale {
    pub space: f64,
    pub time: f64,
}

type Emitters = List<Emitter, { limits::EMITTERS }>;

impl Scale {
    fn factor(self, unit: Unit) -> f64 {
        let (length, time) = unit.dimensions();
        self.space.powi(length) * self.time.powi(time)
    }

    pub fn apply(self, preset: &mut Preset) {
        for emitter in &mut preset.emitters {
            self.prepare(emitter);
        }
        let before = preset.emitters.clone();
        self.by_units(preset);
        // An inherited size has grown with its parent's.
        for (emitter, old) in preset.emitters.iter_mut().zip(before.0) {
            if old.parent.is_some_and(|parent| parent.inherit_size) {
                emitter.size = old.size;
                Self { space: 1.0, ..self }.by_units(&mut emitter.size);
            }
        }
    }

    /// They keep the place and the time of the first of them. A rail that others use too is copied.
    pub fn apply_to_some(self, preset: &mut Preset, chosen: &BTreeSet<usize>) {
        let mut scaled = preset.clone();
        let tops = emitters::tops(preset, chosen);
        // Their parents stay as they are, so there is no growth to inherit.
        for &top in tops.iter() {
            scaled.emitters[top].parent = None;
        }
        self.apply(&mut scaled);
        let Some(&first) = tops.first() else { return };
        let shift =
            preset.emitters[first].position.offset() - scaled.emitters[first].position.offset();
        let earliest = tops.iter().map(|&top| preset.emitters[top].start).fold(f64::MAX, f64::min);
        for &top in &tops {
            let emitter = &mut scaled.emitters[top];
            let old = &preset.emitters[top];
            emitter.parent.clone_from(&old.parent);
            emitter.start = if old.start == earliest {
                earliest
            } else {
                emitter.start + earliest * (1.0 - self.time)
            };
            emitter.position = Xy::new(emitter.position.x + shift.x, emitter.position.y + shift.y);
        }
        let rails = scaled.rails.0;
        let mut some: Emitters =
            chosen.iter().map(|&index| scaled.emitters[index].clone()).collect();
        for (name, rail) in rails.into_iter().filter(|_| self.space != 1.0) {
            let uses =
                |index: &usize| refers_to(&preset.emitters[*index], &[Reference::Rail], &name);
            if chosen.iter().any(uses) {
                if (0..preset.emitters.len()).filter(uses).all(|user| chosen.contains(&user)) {
                    preset.rails.insert(name, rail);
                } else {
                    redirect(
                        &mut some,
                        &[Reference::Rail],
                        &name,
                        &names::insert(&mut preset.rails, &name, rail),
                    );
                }
            }
        }
        for (&index, mut emitter) in chosen.iter().zip(some.0) {
            let mut old = preset.emitters[index].clone();
            if self.time != 1.0 && !preset.looping && old.duration.is_none() {
                length::keep_duration(&mut old, preset.duration);
                emitter.duration = old.duration.map(|own| length::tidy(own * self.time));
            }
            preset.emitters[index] = emitter;
        }
        if self.time != 1.0 {
            // Keys may go past the old end, and so are moved once there is room.
            length::make_room(preset, chosen);
            let pivot = earliest / preset.duration;
            for &index in chosen {
                length::stretch_keys(&mut preset.emitters[index], pivot, self.time);
            }
        }
    }

    fn by_units(self, root: &mut dyn Node) {
        walk_mut(root, &mut |place, node| {
            let Some(factor) = place.field.unit.map(|unit| self.factor(unit)) else { return };
            match node.get_mut::<String>().filter(|_| place.field.is_formula) {
                Some(text) => *text = formulas::rescaled(text, self.space, self.time, factor),
                None => multiply(node, factor),
            }
        });
    }

    /// What units alone would get wrong.
    fn prepare(self, emitter: &mut Emitter) {
        if self.time != 1.0 && emitter.emission.bursts.iter().any(|burst| burst.time != 0.0) {
            pin_burst_seeds(emitter);
        }
        for drive in emitter
            .drives
            .iter_mut()
            .filter(|drive| matches!(drive.property, Driven::PositionX | Driven::PositionY))
        {
            multiply(&mut drive.curve, self.space);
        }
        if matches!(emitter.shape, Shape::Image(Stencil { width: None, .. })) {
            multiply(&mut emitter.placement.scale, self.space);
        }
    }
}

/// Multiplies the numbers of one value: a number, a range, a point or a curve.
pub fn multiply(node: &mut dyn Node, factor: f64) {
    // Rounding to nine digits keeps 0.1 × 3 readable in the file.
    let scale = |number: &mut f64| {
        *number = format!("{:.8e}", *number * factor).parse().unwrap_or(*number);
    };
    if factor == 1.0 {
        return;
    }
    if let Some(number) = node.get_mut() {
        scale(number);
    }
    if let Some(Range(a, b)) = node.get_mut() {
        scale(a);
        scale(b);
    }
    if let Some(Xy { x, y }) = node.get_mut() {
        scale(x);
        scale(y);
    }
    let keys = node.get_mut::<Curve>().into_iter().flat_map(|curve| curve.iter_mut());
    keys.flat_map(|key| [Some(&mut key.value), key.enter.as_mut(), key.leave.as_mut()])
        .flatten()
        .for_each(scale);
}
