//! The points of trails, ribbons and beams.

use super::mesher::Mesher;
use super::strip_points::StripLook;
use super::trails::Trails;
use super::vertices::Vertices;
use crate::math::{Vec2, sort};
use crate::runtime::compiled::{CompiledBeam, CompiledRibbon, CompiledStrip, CompiledTrail};
use crate::runtime::looks::Looks;
use crate::runtime::motion::View;
use crate::simd::{Poses, wide};

impl CompiledStrip {
    #[inline(always)]
    fn look_at(&self, view: &View<'_>, poses: &Poses, looks: &Looks, i: usize) -> StripLook {
        let own = |channel: usize| {
            view.scene.tint[channel] * if self.own_color { 1.0 } else { looks.color[channel][i] }
        };
        let fade = if self.own_color { view.fade(i, view.scene.now()) } else { 1.0 };
        StripLook {
            width: looks.width[i] * poses.scale[i] * self.width,
            color: [own(0), own(1), own(2), own(3) * fade],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Strips {
    mesher: Mesher,
    /// Ribbons' points, with their ribbon and their place in birth order.
    loose: Vec<(u32, usize, Vec2, StripLook)>,
}

impl Strips {
    pub fn add_trails<'a>(
        &mut self,
        trail: &CompiledTrail,
        views: impl Iterator<Item = View<'a>>,
        out: &mut Vertices,
    ) {
        for view in views {
            let (block, now) = (view.block, view.scene.now());
            let Some(steps) = &block.steps else { continue };
            let shown = block.alive(now - trail.linger) & steps.history.traced;
            if shown.is_empty() {
                continue;
            }
            let heads = wide!(view.last_seen());
            let (poses, position) = (view.poses(&heads), view.position(&heads));
            let looks = view.emitter.look.at(&view, &heads, None);
            let trails = Trails::new(trail, &view, steps, (&poses, &position));
            wide!(simd => for i in shown.iter() {
                let look = trail.strip.look_at(&view, &poses, &looks, i);
                let mut strip = self.mesher.points.begin(1 + trails.len(i));
                trails.trace(simd, i, look, &mut strip);
                strip.end();
                self.mesher.mesh_if_full(&trail.strip, out);
            });
        }
        self.mesher.mesh(&trail.strip, out);
    }

    pub fn add_beams<'a>(
        &mut self,
        beam: &CompiledBeam,
        views: impl Iterator<Item = View<'a>>,
        out: &mut Vertices,
    ) {
        for view in views {
            let (block, now) = (view.block, view.now());
            let (state, target) =
                (view.snapshot(&now, false), view.targets(&now)(beam.route.target));
            for i in block.alive(view.scene.now()).iter() {
                let (pose, from) = (state.poses.get(i), state.position.get(i));
                let look = beam.strip.look_at(&view, &state.poses, &state.looks, i);
                let age = (view.scene.now() - block.birth[i]).seconds();
                let points = beam.points(target.get(i) - from, block.launch.key[i], age);
                let mut strip = self.mesher.points.begin(points.len());
                points
                    .for_each(|(share, offset)| strip.push(pose.point(from + offset), share, look));
                strip.end();
                self.mesher.mesh_if_full(&beam.strip, out);
            }
        }
        self.mesher.mesh(&beam.strip, out);
    }

    pub fn add_ribbons<'a>(
        &mut self,
        ribbon: &CompiledRibbon,
        views: impl Iterator<Item = View<'a>>,
        out: &mut Vertices,
    ) {
        let Self { mesher, loose, .. } = self;
        loose.clear();
        for view in views {
            let state = view.snapshot(&view.now(), false);
            for i in view.block.alive(view.scene.now()).iter() {
                let look = ribbon.strip.look_at(&view, &state.poses, &state.looks, i);
                loose.push((
                    view.block.ribbon_id[i],
                    loose.len(),
                    state.poses.get(i).point(state.position.get(i)),
                    look,
                ));
            }
        }
        sort::unstable(loose, |a, b| (a.0, b.1).cmp(&(b.0, a.1)));
        for points in loose.chunk_by(|a, b| a.0 == b.0) {
            let (last, mut strip) =
                ((points.len() - 1).max(1) as f32, mesher.points.begin(points.len()));
            for (n, &(.., position, look)) in points.iter().enumerate() {
                strip.push(position, n as f32 / last, look);
            }
            strip.end();
            mesher.mesh_if_full(&ribbon.strip, out);
        }
        mesher.mesh(&ribbon.strip, out);
    }
}
