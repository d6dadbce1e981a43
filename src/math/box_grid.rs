//! Finds the boxes that touch another, among very many.

use super::{ROUNDER, Vec2, clamp, max, min};
use crate::math::{clone_fields, sort};

const MIN_CELL_SIZE: f32 = 4.0;

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec2,
    pub max: Vec2,
}

impl Aabb {
    pub const EMPTY: Self =
        Self { min: Vec2::new(f32::MAX, f32::MAX), max: Vec2::new(f32::MIN, f32::MIN) };

    #[inline(always)]
    pub fn between(a: Vec2, b: Vec2) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: Vec2::new(min(self.min.x, other.min.x), min(self.min.y, other.min.y)),
            max: Vec2::new(max(self.max.x, other.max.x), max(self.max.y, other.max.y)),
        }
    }

    /// Larger on each side by `margin`, and by far more than rounding can lose at its place.
    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        let margin = margin + 0.05 + 1e-5 * (self.min.x.abs() + self.min.y.abs());
        let margin = Vec2::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    #[inline(always)]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    area: Aabb,
    id: u32,
}

/// Square cells that are hashed into a table, so that the world needs no edges. A box is listed
/// once, in the cell of its top left corner, and a search looks one cell further up and left.
/// Boxes that are larger than a cell go to a coarser grid.
#[derive(Debug, Default)]
pub struct BoxGrid {
    per_cell: f32,
    /// Of the largest box in the cells.
    reach: Vec2,
    /// For each slot of the table, where its entries start. One more marks the end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    added: Vec<Entry>,
    slots: Vec<u32>,
    coarser: Option<Box<Self>>,
}

clone_fields!(BoxGrid: per_cell reach starts entries added slots coarser);

impl BoxGrid {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.added.clear();
        if let Some(coarser) = &mut self.coarser {
            coarser.clear();
        }
    }

    /// A box that is not finite is left out. Until `build`, every search visits the new box.
    #[inline]
    pub fn add(&mut self, area: Aabb, id: u32) {
        if area.size().is_finite() {
            self.added.push(Entry { area, id });
        }
    }

    /// How many boxes wait for `build`.
    pub fn waiting(&self) -> usize {
        self.added.len()
    }

    /// Sorts the boxes that were added after `clear` into cells.
    pub fn build(&mut self) {
        if self.added.len() <= 8 {
            return;
        }
        let side = |entry: &Entry| max(entry.area.size().x, entry.area.size().y);
        let mut sample: [f32; 15] =
            std::array::from_fn(|n| side(&self.added[n * self.added.len() / 15]));
        sort::unstable(&mut sample, f32::total_cmp);
        let cell = max(sample[11] * 1.5, MIN_CELL_SIZE);
        let largest = |entries: &[Entry]| {
            entries.iter().fold(Vec2::ZERO, |size, entry| {
                Vec2::new(max(entry.area.size().x, size.x), max(entry.area.size().y, size.y))
            })
        };
        self.reach = largest(&self.added);
        if max(self.reach.x, self.reach.y) > cell {
            let coarser = self.coarser.get_or_insert_default();
            coarser.added.extend(self.added.extract_if(.., |entry| side(entry) > cell));
            coarser.build();
            self.reach = largest(&self.added);
        }
        self.per_cell = 1.0 / cell;
        self.starts.clear();
        self.starts.resize(self.added.len().next_power_of_two() + 1, 0);
        let mut slots = std::mem::take(&mut self.slots);
        slots.clear();
        slots.extend(self.added.iter().map(|entry| self.slot(self.cell(entry.area.min)) as u32));
        let starts = &mut self.starts[..];
        let mut total = 0;
        for slot in slots.iter() {
            starts[*slot as usize] += 1;
        }
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        self.entries.clone_from(&self.added);
        let entries = &mut self.entries[..];
        for (entry, &slot) in self.added.iter().zip(&slots) {
            let start = &mut starts[slot as usize];
            *start -= 1;
            entries[*start as usize] = *entry;
        }
        self.added.clear();
        self.slots = slots;
    }

    #[inline(always)]
    fn cell(&self, point: Vec2) -> [i32; 2] {
        let cell =
            |along: f32| (clamp(along * self.per_cell, -4e6, 4e6) + ROUNDER).to_bits() as i32;
        [cell(point.x), cell(point.y)]
    }

    /// Cells that are side by side have slots that are, so a row of them is one run of entries.
    #[inline(always)]
    fn slot(&self, [x, y]: [i32; 2]) -> usize {
        let row = (y as u32).wrapping_mul(0x9e37_79b9);
        (row ^ row >> 15).wrapping_add(x as u32) as usize & (self.starts.len() - 2)
    }

    /// Visits the id of each box that touches `area`, in no order. It may visit one twice.
    #[inline(always)]
    pub fn search(&self, area: Aabb, visit: &mut impl FnMut(u32)) {
        // Which ones touch is hard to predict, so they are listed without a branch.
        let mut found = [0; 32];
        let mut count = 0;
        let mut test = |entries: &[Entry]| {
            for entry in entries {
                found[count % 32] = entry.id;
                count += usize::from(entry.area.touches(area));
                if count == found.len() {
                    found.into_iter().for_each(&mut *visit);
                    count = 0;
                }
            }
        };
        let mut grid = Some(self);
        while let Some(level) = grid {
            level.near(area, &mut test);
            grid = level.coarser.as_deref().filter(|_| !level.entries.is_empty());
        }
        for id in &found[..count] {
            visit(*id);
        }
    }

    #[inline(always)]
    fn near(&self, area: Aabb, test: &mut impl FnMut(&[Entry])) {
        test(&self.added);
        if self.entries.is_empty() {
            return;
        }
        let corners = Aabb { min: area.min - self.reach, ..area }.grown(0.0);
        let [left, top] = self.cell(corners.min);
        let [right, bottom] = self.cell(corners.max);
        let [columns, rows] =
            [[left, right], [top, bottom]].map(|[a, b]| i64::from(b) - i64::from(a) + 1);
        let slots = self.starts.len() - 1;
        // An area that is not finite can have its corners in any order.
        if columns <= 0 || rows <= 0 || columns.saturating_mul(rows) >= slots as i64 {
            return test(&self.entries);
        }
        let run = |from: usize, to: usize| {
            &self.entries[self.starts[from] as usize..self.starts[to] as usize]
        };
        for y in top..=bottom {
            let first = self.slot([left, y]);
            let end = first + columns as usize;
            test(run(first, end.min(slots)));
            if end > slots {
                test(run(0, end - slots));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::{fraction, mix};
    use std::collections::BTreeSet;

    #[test]
    fn a_search_finds_what_testing_every_box_does() {
        let random = |n: u32, part: u64| fraction(mix(n.into(), part) as u32);
        let area = |n: u32| {
            let corner = Vec2::new(random(n, 0) - 0.5, random(n, 1) - 0.5) * 2000.0;
            let side = [0.0, 9.0, 20.0, 20.0, 30.0, 30.0, 300.0, 1e6][n as usize % 8];
            Aabb::between(corner, corner + Vec2::new(random(n, 2), -random(n, 3)) * side)
        };
        for count in [5, 9, 40, 3000] {
            let mut grid = BoxGrid::default();
            for n in 0..count {
                grid.add(area(n), n);
            }
            grid.build();
            grid.add(area(count), count);
            for wanted in (9000..9400).map(area) {
                let mut found = BTreeSet::new();
                grid.search(wanted, &mut |id| _ = found.insert(id));
                assert!(found.into_iter().eq((0..=count).filter(|&n| area(n).touches(wanted))));
            }
        }
    }
}
