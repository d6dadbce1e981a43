//! Keeps attached particles on their parents.

use super::World;
use crate::math::{Pose, Ticks, Vec2, sort};
use crate::runtime::compiled::{CompiledEffect, CompiledEmitter};
use crate::runtime::motion::View;

/// A parent, as it was last seen.
#[derive(Clone, Copy, Debug)]
pub struct Carrier {
    /// Its id and its birth, since every cycle of a seamless loop has the same ids.
    key: (u64, Ticks),
    /// As its attached particles store it.
    pose: Pose,
    velocity: Vec2,
    death: Ticks,
}

impl World {
    pub(super) fn attach(&mut self, effect: &CompiledEffect, emitter: &CompiledEmitter) {
        let Some(parent) = emitter.parent.as_ref().filter(|parent| parent.link.attached) else {
            return;
        };
        if self.stores[emitter.index].blocks.is_empty() {
            return;
        }
        let mut carriers = std::mem::take(&mut self.carriers);
        carriers.clear();
        for view in self.views(effect, parent.index) {
            add_carriers(&view, emitter, &mut carriers);
        }
        sort::unstable(&mut carriers, |a, b| a.key.cmp(&b.key));
        let store = &mut self.stores[emitter.index];
        let now = self.scene.now();
        for (index, block) in store.blocks.iter_mut().enumerate() {
            for lane in 0..block.len {
                let Some(attachment) = &mut block.attachment else { break };
                let found = carriers.binary_search_by_key(
                    &(attachment.parent[lane], block.run_start[lane]),
                    |it| it.key,
                );
                let carrier = found.ok().map(|place| carriers[place]);
                if let Some(carrier) = carrier {
                    attachment.velocity.set(lane, carrier.velocity);
                    block.pose.set(lane, carrier.pose);
                }
                let end = carrier.map_or(now, |carrier| carrier.death);
                if end <= now && end < block.death[lane] {
                    block.end_life(lane, end);
                    store.caught_up = store.caught_up.min(index);
                }
            }
        }
        carriers.clear();
        self.carriers = carriers;
    }
}

fn add_carriers(view: &View<'_>, child: &CompiledEmitter, out: &mut Vec<Carrier>) {
    let times = view.last_seen();
    let block = view.block;
    let state = view.snapshot(&times, true);
    out.extend((0..block.len).map(|i| {
        let pose = state.carrying(i, child.aligns());
        let own = state.motion.as_ref().map_or(Vec2::ZERO, |motion| motion.velocity.get(i));
        let carried = block.attachment.as_ref().map_or(Vec2::ZERO, |it| it.velocity.get(i));
        Carrier {
            key: (block.id[i], block.birth[i]),
            pose: if child.local {
                view.scene.pose_at(times[i]).inverse().around(pose)
            } else {
                pose
            },
            velocity: state.poses.get(i).vector(own) + carried,
            death: block.death[i],
        }
    }));
}
