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
        let color = if self.own_color {
            let [red, green, blue] = view.game_tint(i);
            [red, green, blue, view.scene.tint[3] * view.fade(i, view.scene.now())]
        } else {
            let own = |channel: usize| view.scene.tint[channel] * looks.color[channel][i];
            [own(0), own(1), own(2), own(3)]
        };
        StripLook { width: looks.width[i] * poses.scale[i] * self.width, color }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Strips {
    mesher: Mesher,
    loose: Vec<RibbonPoint>,
}

#[derive(Clone, Copy, Debug)]
struct RibbonPoint {
    ribbon: u32,
    /// Which unbroken part of it.
    part: u32,
    /// In the order of the births.
    place: u32,
    position: Vec2,
    look: StripLook,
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
                if steps.history.keeps_corners() && trails.has_corners(i) {
                    trails.trace_with_corners(i, look, &mut self.mesher.points);
                } else {
                    let mut strip = self.mesher.points.begin(1 + trails.len(i));
                    trails.trace(simd, i, look, &mut strip);
                    strip.end();
                }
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
                let age = view.scene.now() - block.birth[i];
                let jitter_age = if view.emitter.endless { view.scene.wrapped(age) } else { age };
                let ages = [age, jitter_age].map(|age| age.seconds());
                let points = beam.points(target.get(i) - from, block.launch.key[i], ages);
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
                loose.push(RibbonPoint {
                    ribbon: view.block.ribbon_id[i],
                    part: view.block.ribbon_part[i],
                    place: loose.len() as u32,
                    position: state.poses.get(i).point(state.position.get(i)),
                    look,
                });
            }
        }
        sort::unstable(loose, |a, b| (a.ribbon, b.place).cmp(&(b.ribbon, a.place)));
        for points in loose.chunk_by(|a, b| (a.ribbon, a.part) == (b.ribbon, b.part)) {
            let (last, mut strip) =
                ((points.len() - 1).max(1) as f32, mesher.points.begin(points.len()));
            for (n, point) in points.iter().enumerate() {
                strip.push(point.position, n as f32 / last, point.look);
            }
            strip.end();
            mesher.mesh_if_full(&ribbon.strip, out);
        }
        mesher.mesh(&ribbon.strip, out);
    }
}
