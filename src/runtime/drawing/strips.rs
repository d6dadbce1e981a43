//! The points of trails, ribbons and beams.

use super::mesher::Mesher;
use super::strip_cuts::{OwnStrip, StripCuts};
use super::strip_points::StripLook;
use super::trails::Trails;
use super::vertices::Vertices;
use crate::math::{Ticks, Vec2, sort};
use crate::runtime::compiled::{
    CompiledBeam, CompiledEmitter, CompiledRibbon, CompiledStrip, CompiledTrail,
};
use crate::runtime::looks::Looks;
use crate::runtime::motion::View;
use crate::runtime::store::Scene;
use crate::simd::{LANES, Poses, wide};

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
    pub cuts: StripCuts,
    loose: Vec<RibbonPoint>,
}

#[derive(Clone, Copy, Debug)]
struct RibbonPoint {
    ribbon: u32,
    /// Which unbroken part of it.
    part: u32,
    /// Its block and its lane as one number, which is in the order of the births.
    place: u32,
    serial: u32,
    /// Of its run, which the flipbook plays by.
    age: Ticks,
    position: Vec2,
    look: StripLook,
}

/// Where strips go.
pub struct StripOutput<'a> {
    pub scene: &'a Scene,
    pub vertices: &'a mut Vertices,
    /// The first vertex that has yet to be cut.
    pub uncut: usize,
}

/// Turns the points that wait into finished triangles.
#[inline(never)]
fn finish(
    (mesher, cuts): (&mut Mesher, &mut StripCuts),
    strip: &CompiledStrip,
    own: Option<OwnStrip<'_>>,
    out: &mut StripOutput<'_>,
) {
    mesher.mesh(strip, out.vertices);
    cuts.apply(strip, out.scene, own, out.vertices, out.uncut);
    out.uncut = out.vertices.len;
}

/// In a seamless loop, an endless particle's age starts again with each cycle.
fn looped_age(view: &View<'_>, lane: usize) -> Ticks {
    let age = view.scene.now() - view.block.birth[lane];
    if view.emitter.endless { view.scene.wrapped(age) } else { age }
}

impl Strips {
    pub fn add_trails<'a>(
        &mut self,
        trail: &CompiledTrail,
        views: impl Iterator<Item = View<'a>>,
        out: &mut StripOutput<'_>,
    ) {
        let Self { mesher, cuts, .. } = self;
        for view in views {
            let block = view.block;
            let now = view.scene.now();
            let Some(steps) = &block.steps else { continue };
            let shown = block.alive(now - trail.linger) & steps.history.traced;
            if shown.is_empty() {
                continue;
            }
            let heads = wide!(view.last_seen());
            let poses = view.poses(&heads);
            let position = view.position(&heads);
            let looks = view.emitter.look.at(&view, &heads, None);
            let trails = Trails::new(trail, &view, steps, (&poses, &position));
            wide!(simd => for i in shown.iter() {
                let look = trail.strip.look_at(&view, &poses, &looks, i);
                if steps.history.keeps_corners() && trails.has_corners(i) {
                    trails.trace_with_corners(i, look, &mut mesher.points);
                } else {
                    let mut strip = mesher.points.begin(1 + trails.len(i));
                    trails.trace(simd, i, look, &mut strip);
                    strip.end();
                }
                if trail.strip.is_individual() {
                    let head = steps.travelled_by(i, heads[i], position.get(i)) * poses.scale[i];
                    let on_ground = &|_, behind: f32| f64::from(head) - f64::from(behind);
                    let own = OwnStrip { age: looped_age(&view, i), on_ground };
                    finish((mesher, cuts), &trail.strip, Some(own), out);
                }
                mesher.mesh_if_full(&trail.strip, out.vertices);
            });
        }
        finish((mesher, cuts), &trail.strip, None, out);
    }

    pub fn add_beams<'a>(
        &mut self,
        beam: &CompiledBeam,
        views: impl Iterator<Item = View<'a>>,
        out: &mut StripOutput<'_>,
    ) {
        let Self { mesher, cuts, .. } = self;
        for view in views {
            each_beam(beam, &view, &mut |lane, look, points| {
                let mut strip = mesher.points.begin(points.len());
                for (point, share) in points {
                    strip.push(point, share, look);
                }
                strip.end();
                if beam.strip.is_individual() {
                    let own = OwnStrip { age: looped_age(&view, lane), on_ground: &|_, _| 0.0 };
                    finish((mesher, cuts), &beam.strip, Some(own), out);
                }
                mesher.mesh_if_full(&beam.strip, out.vertices);
            });
        }
        finish((mesher, cuts), &beam.strip, None, out);
    }

    pub fn add_ribbons<'a>(
        &mut self,
        ribbon: &CompiledRibbon,
        views: impl Iterator<Item = View<'a>>,
        out: &mut StripOutput<'_>,
    ) {
        let Self { mesher, cuts, loose } = self;
        let spacing = ribbon.spacing * f64::from(out.scene.pose.scale);
        for points in ribbons(ribbon, views, loose) {
            let last = (points.len() - 1).max(1) as f32;
            let mut strip = mesher.points.begin(points.len());
            for (n, point) in points.iter().enumerate() {
                strip.push(point.position, n as f32 / last, point.look);
            }
            strip.end();
            if ribbon.strip.is_individual() {
                let on_ground = &|along: f32, _| {
                    let point = points.get((along * last + 0.5) as usize).unwrap_or(&points[0]);
                    f64::from(point.serial as i32) * spacing
                };
                let own = OwnStrip { age: points[0].age, on_ground };
                finish((mesher, cuts), &ribbon.strip, Some(own), out);
            }
            mesher.mesh_if_full(&ribbon.strip, out.vertices);
        }
        finish((mesher, cuts), &ribbon.strip, None, out);
    }
}

type BeamPoints<'a> = &'a mut dyn ExactSizeIterator<Item = (Vec2, f32)>;

/// Gives each beam's lane and look, and its points in the world with their shares of the way.
fn each_beam(
    beam: &CompiledBeam,
    view: &View<'_>,
    visit: &mut dyn FnMut(usize, StripLook, BeamPoints<'_>),
) {
    let block = view.block;
    let now = view.scene.now();
    let state = view.snapshot(&view.now(), false);
    let mut target = view.true_target(beam.route.target, &state.poses);
    if beam.beam.blocked {
        target = view.up_to_walls(&state.position, &target, &state.poses);
    }
    for i in (block.alive(now) & !view.lost(beam.route.target)).iter() {
        let pose = state.poses.get(i);
        let from = state.position.get(i);
        let look = beam.strip.look_at(view, &state.poses, &state.looks, i);
        let ages = [now - block.birth[i], looped_age(view, i)].map(|age| age.seconds());
        let points = beam.points(target.get(i) - from, block.launch.key[i], ages);
        visit(i, look, &mut points.map(|(share, offset)| (pose.point(from + offset), share)));
    }
}

/// The points of each unbroken ribbon, newest first.
fn ribbons<'a, 'b>(
    ribbon: &CompiledRibbon,
    views: impl Iterator<Item = View<'a>>,
    loose: &'b mut Vec<RibbonPoint>,
) -> impl Iterator<Item = &'b [RibbonPoint]> {
    loose.clear();
    for (block, view) in views.enumerate() {
        let state = view.snapshot(&view.now(), false);
        for i in view.block.alive(view.scene.now()).iter() {
            let look = ribbon.strip.look_at(&view, &state.poses, &state.looks, i);
            loose.push(RibbonPoint {
                ribbon: view.block.ribbon_id[i],
                part: view.block.ribbon_part[i],
                place: (block * LANES + i) as u32,
                serial: view.block.ribbon_serial[i],
                age: view.scene.wrapped(view.scene.now() - view.block.run_start[i]),
                position: state.poses.get(i).point(state.position.get(i)),
                look,
            });
        }
    }
    sort::unstable(loose, |a, b| (a.ribbon, b.place).cmp(&(b.ribbon, a.place)));
    loose.chunk_by(|a, b| (a.ribbon, a.part) == (b.ribbon, b.part))
}

/// A point of a strip, for hit tests.
#[derive(Clone, Copy, Debug)]
pub struct StripPoint {
    /// The block and the lane of its particle, as one number.
    pub place: usize,
    pub position: Vec2,
    pub width: f32,
}

/// Finds the straight pieces that strips are drawn along.
#[derive(Clone, Debug, Default)]
pub struct StripPieces(Vec<RibbonPoint>);

impl StripPieces {
    pub fn each<'a>(
        &mut self,
        emitter: &CompiledEmitter,
        views: impl Iterator<Item = View<'a>> + Clone,
        mut visit: impl FnMut(StripPoint, StripPoint),
    ) {
        let mut last = None;
        let mut add = |strip: &CompiledStrip, place, look: StripLook, position, along: f32| {
            let factor = strip.widths.as_ref().map_or(1.0, |it| it.eval(&[along; LANES])[0]);
            let point = StripPoint { place, position, width: look.width * factor };
            if let Some(before) = last.replace(point).filter(|_| along > 0.0) {
                visit(before, point);
            }
        };
        for (block, view) in views.clone().enumerate() {
            if let Some(beam) = &emitter.beam {
                each_beam(beam, &view, &mut |lane, look, points| {
                    for (at, along) in points {
                        add(&beam.strip, block * LANES + lane, look, at, along)
                    }
                });
            }
            if let Some((trail, steps)) = emitter.trail.as_ref().zip(view.block.steps.as_ref()) {
                let heads = view.last_seen();
                let state = view.snapshot(&heads, false);
                let trails = Trails::new(trail, &view, steps, (&state.poses, &state.position));
                for lane in (view.block.alive(view.scene.now() - trail.linger)
                    & steps.history.traced)
                    .iter()
                {
                    let look = trail.strip.look_at(&view, &state.poses, &state.looks, lane);
                    trails.each_point(lane, |at, along| {
                        add(&trail.strip, block * LANES + lane, look, at, along)
                    });
                }
            }
        }
        let Some(ribbon) = &emitter.ribbon else { return };
        for points in ribbons(ribbon, views, &mut self.0) {
            for (n, point) in points.iter().enumerate() {
                let along = n as f32 / (points.len() - 1).max(1) as f32;
                add(&ribbon.strip, point.place as usize, point.look, point.position, along);
            }
        }
    }
}
