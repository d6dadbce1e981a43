//! The game's obstacles: where they are, and which of them move.

use super::Obstacle;
use crate::math::{Aabb, Area, BoxGrid, Ticks, Vec2, clone_fields, sort};

/// An obstacle that is further than this from where it was, in pixels, has been put there and
/// has not moved. A long step allows for this speed, in px/s, too.
const MAX_MOVE: f32 = 128.0;
const MAX_SPEED: f32 = 2000.0;
/// So many obstacles that came and went are matched each with each. More only match by their places.
const MAX_UNMATCHED: usize = 64;
/// After a longer wait, an obstacle has been at rest.
const LONGEST_TICK: Ticks = Ticks(Ticks::SECOND.0 / 15);

/// An obstacle that is not where it was in the last step.
#[derive(Clone, Copy, Debug)]
pub struct Moved {
    pub old: Obstacle,
    pub new: Obstacle,
    pace: Pace,
}

/// When an obstacle last moved, and the times between its last moves.
///
/// A game may move it on a slower tick than it draws. The move then took that tick, and not the one
/// step that shows it. Ticks fall unevenly on steps, so the longest of the last few counts.
#[derive(Clone, Copy, Debug)]
struct Pace {
    moved_at: Ticks,
    gaps: [Ticks; 3],
}

impl Pace {
    fn new(now: Ticks) -> Self {
        Self { moved_at: now, gaps: [Ticks::FRAME; 3] }
    }

    fn after_move(self, step: Ticks, ends: Ticks) -> Self {
        let gap = (ends - self.moved_at).min(LONGEST_TICK).max(step);
        Self { moved_at: ends, gaps: [gap, self.gaps[0], self.gaps[1]] }
    }

    fn seconds(self) -> f32 {
        self.gaps[0].max(self.gaps[1]).max(self.gaps[2]).age()
    }
}

impl Moved {
    /// How far the part of its outline that is nearest to `point` has moved.
    pub fn shift_near(&self, point: Vec2) -> Vec2 {
        let (_, a, b) = self.old.corners();
        let (_, c, d) = self.new.corners();
        let [a, b, c, d] = [a, b, c, d].map(Vec2::from);
        let share = |part: f32, whole: f32| if whole > 0.0 { part / whole } else { 0.0 };
        match self.old {
            Obstacle::Line { .. } => (c - a)
                .lerp(d - b, share((point - a).dot(b - a), (b - a).dot(b - a)).clamp(0.0, 1.0)),
            Obstacle::Outline(Area::Circle { .. }) => c - a + (point - a).unit() * (d.x - b.x),
            Obstacle::Outline(Area::Rectangle { .. }) => {
                let [x, y] = [(point.x - a.x, b.x), (point.y - a.y, b.y)];
                let [x, y] = [x, y].map(|(off, size)| share(off, size).clamp(-0.5, 0.5));
                c - a + (d - b).scaled(x, y)
            }
        }
    }
}

/// The game's obstacles, sorted by place. Most of a level stays as it is from frame to frame, so
/// those that have changed have a small grid of their own.
#[derive(Debug, Default)]
pub struct Obstacles {
    list: Vec<Obstacle>,
    /// What `settled` was built from. `changed` has those of `list` that differ from it.
    indexed: Vec<Obstacle>,
    settled: BoxGrid,
    changed: BoxGrid,
    /// The list in the last step, if it has been replaced since.
    before: Vec<Obstacle>,
    is_replaced: bool,
    /// In the present step, with the place of each in `list`, and sorted by that.
    pub moved: Vec<(u32, Moved)>,
    pub moved_grid: BoxGrid,
    /// For each place in the list.
    paces: Vec<Pace>,
    unmatched: [Vec<u32>; 2],
}

clone_fields!(Obstacles: list indexed settled changed before is_replaced moved moved_grid paces unmatched);

impl Obstacles {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn list(&self) -> &[Obstacle] {
        &self.list
    }

    pub fn set(&mut self, obstacles: &[Obstacle]) {
        if !std::mem::replace(&mut self.is_replaced, true) {
            std::mem::swap(&mut self.list, &mut self.before);
        }
        obstacles.clone_into(&mut self.list);
        self.index();
    }

    fn index(&mut self) {
        self.changed.clear();
        for (place, obstacle) in (0..).zip(&self.list) {
            if self.indexed.get(place as usize) != Some(obstacle) {
                self.changed.add(obstacle.bounds(), place);
            }
        }
        if self.changed.waiting() > self.list.len() / 4 {
            self.changed.clear();
            self.settled.clear();
            self.indexed.clone_from(&self.list);
            for (place, it) in (0..).zip(&self.list) {
                self.settled.add(it.bounds(), place);
            }
            self.settled.build();
        }
        self.changed.build();
    }

    pub fn shift(&mut self, by: Vec2) {
        for obstacle in self.list.iter_mut().chain(&mut self.before) {
            *obstacle = obstacle.shifted(by);
        }
        self.index();
    }

    /// Visits the obstacles near `area`, with their places in the list. It may visit one twice.
    #[inline]
    pub fn search(&self, area: Aabb, mut visit: impl FnMut(u32, Obstacle)) {
        let mut found = |place: u32| {
            if let Some(obstacle) = self.list.get(place as usize) {
                visit(place, *obstacle);
            }
        };
        self.settled.search(area, &mut found);
        self.changed.search(area, &mut found);
    }

    #[inline]
    pub fn any_near(&self, area: Aabb) -> bool {
        let mut any = false;
        self.search(area, |_, _| any = true);
        any
    }

    pub fn has_moved(&self, place: u32) -> bool {
        self.moved.binary_search_by_key(&place, |moved| moved.0).is_ok()
    }

    /// The velocity of an obstacle's outline near a point.
    pub fn velocity(&self, place: u32, point: Vec2) -> Vec2 {
        match self.moved.binary_search_by_key(&place, |moved| moved.0) {
            Ok(found) => {
                let moved = &self.moved[found].1;
                moved.shift_near(point) * (1.0 / moved.pace.seconds())
            }
            Err(_) => Vec2::ZERO,
        }
    }

    /// Takes them to have always been where they are.
    pub fn hold(&mut self) {
        self.is_replaced = false;
        self.moved.clear();
        self.paces.clear();
    }

    /// Works out which have moved since the last step.
    #[inline]
    pub fn begin_step(&mut self, now: Ticks, step: Ticks) {
        self.moved.clear();
        if std::mem::take(&mut self.is_replaced) && self.list != self.before {
            self.paces.resize(self.before.len(), Pace::new(now));
            self.find_moves(now, step);
        }
        self.paces.resize(self.list.len(), Pace::new(now));
        for (place, moved) in &self.moved {
            self.paces[*place as usize] = moved.pace;
        }
    }

    /// The game does not say which old obstacle a new one is, so it is the one at its place in the
    /// list, or else the nearest of its kind.
    fn find_moves(&mut self, now: Ticks, step: Ticks) {
        let Self { list, before, moved, moved_grid, paces, unmatched: [gone, new], .. } = self;
        let differing = |own: &[Obstacle], other: &[Obstacle], places: &mut Vec<u32>| {
            places.clear();
            places.extend(
                (0..)
                    .zip(own)
                    .filter(|(at, it)| other.get(*at as usize) != Some(it))
                    .map(|it| it.0),
            );
        };
        differing(before, list, gone);
        differing(list, before, new);
        // One that only has another place in the list has not moved.
        let key = |obstacle: Obstacle| {
            let (kind, a, b) = obstacle.corners();
            (kind, [a, b].map(|point| point.map(f32::to_bits)))
        };
        let order = |place: &u32| (key(before[*place as usize]), *place);
        sort::unstable(gone, |a, b| order(a).cmp(&order(b)));
        new.retain(|&place| {
            let found = gone.binary_search_by_key(&key(list[place as usize]), |&old| {
                key(before[(old & !TAKEN) as usize])
            });
            found.map(|found| gone[found] |= TAKEN).is_err()
        });
        gone.retain(|place| place & TAKEN == 0);
        sort::unstable(gone, Ord::cmp);
        let reach = MAX_MOVE.max(MAX_SPEED * step.age());
        moved_grid.clear();
        for &place in new.iter() {
            let new = list[place as usize];
            let distance = |old: &u32| {
                before[*old as usize].distance_to(new).filter(|d| *d <= reach).map(|d| (d, *old))
            };
            let old = if gone.len() <= MAX_UNMATCHED {
                gone.iter().filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0))
            } else {
                gone.binary_search(&place).ok().and_then(|_| distance(&place))
            };
            if let Some((_, was_at)) = old {
                let old = before[was_at as usize];
                let pace = paces[was_at as usize].after_move(step, now + step);
                moved_grid.add(old.bounds().union(new.bounds()), moved.len() as u32);
                moved.push((place, Moved { old, new, pace }));
            }
        }
        moved_grid.build();
    }
}

/// Marks a place in a list as matched.
const TAKEN: u32 = 1 << 31;
