//! A target as the game has set it: one place, or a list of them.

use crate::math::{Ticks, Vec2, clone_fields, sort};

/// A target that has not moved for longer than this is at rest. A game may move it on a slower tick
/// than it draws.
const LONGEST_TICK: Ticks = Ticks(Ticks::SECOND.0 / 15);

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub id: u64,
    /// In the world.
    pub place: Vec2,
    pub velocity: Vec2,
    /// Where it was in the last step, and when it came there.
    seen: Vec2,
    moved_at: Ticks,
}

#[derive(Debug, Default)]
pub struct GameTarget {
    /// In the order of their ids. Unless it is a list, it has one, or none until the game sets it.
    pub members: Vec<Member>,
    pub is_list: bool,
    /// Kept so that setting it allocates nothing.
    before: Vec<Member>,
}

clone_fields!(GameTarget: members is_list before);

impl GameTarget {
    /// Where it is, unless it is a list or has not been set.
    pub fn single(&self) -> Option<&Member> {
        self.members.first().filter(|_| !self.is_list)
    }

    pub fn member(&self, id: u64) -> Option<&Member> {
        Some(&self.members[self.members.binary_search_by_key(&id, |it| it.id).ok()?])
    }

    pub fn nearest(&self, to: Vec2) -> Option<&Member> {
        let distance = |member: &Member| (member.place - to).dot(member.place - to);
        self.members.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// A member that has the id of an earlier one has moved from there.
    pub fn set(&mut self, places: &[(u64, [f32; 2])], is_list: bool, now: Ticks) {
        std::mem::swap(&mut self.members, &mut self.before);
        if std::mem::replace(&mut self.is_list, is_list) != is_list {
            self.before.clear();
        }
        self.members.clear();
        for &(id, place) in places.iter().filter(|it| Vec2::from(it.1).is_finite()) {
            let place = Vec2::from(place);
            self.members.push(match self.before.binary_search_by_key(&id, |it| it.id) {
                Ok(known) => Member { place, ..self.before[known] },
                Err(_) => Member { id, place, velocity: Vec2::ZERO, seen: place, moved_at: now },
            });
        }
        sort::unstable(&mut self.members, |a, b| a.id.cmp(&b.id));
        self.members.dedup_by_key(|member| member.id);
    }

    /// Measures the velocities.
    pub fn begin_step(&mut self, step: Ticks, ends: Ticks) {
        for member in &mut self.members {
            let waited = ends - member.moved_at;
            if member.place != member.seen {
                let took = waited.min(LONGEST_TICK).max(step);
                member.velocity = (member.place - member.seen) * (1.0 / took.age());
                member.seen = member.place;
                member.moved_at = ends;
            } else if waited > LONGEST_TICK {
                member.velocity = Vec2::ZERO;
            }
        }
    }

    /// Takes it to have always been where it is.
    pub fn hold(&mut self, now: Ticks) {
        for member in &mut self.members {
            *member = Member { velocity: Vec2::ZERO, seen: member.place, moved_at: now, ..*member };
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        for member in &mut self.members {
            member.place = member.place + by;
            member.seen = member.seen + by;
        }
    }
}
