//! The Shape module: a solid in Unity, and its outline on the screen.

use super::fields::Fields;
use super::space::{Basis, Vec3, length, seen, unit};
use super::system::System;
use super::yaml::Yaml;
use crate::convert::import::engine::{launch, mix, xy};
use crate::convert::import::{Reader, disc};
use crate::convert::tidy;
use crate::effect::{Circle, Cone, Edge, Emitter, Rectangle, Shape, Space, Track};
use crate::values::Xy;
use kurbo::Vec2;
use std::array::from_fn;
use std::f64::consts::TAU;

/// An axis that shows more than this share of its length is seen from the side.
const SIDE_ON: f64 = 0.7;
/// One that shows less than this points at the viewer.
const FACE_ON: f64 = 0.3;
const FORWARD: Vec3 = [0.0, 0.0, 1.0];

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Point,
    Sphere,
    Hemisphere,
    Cone {
        is_volume: bool,
    },
    Box {
        is_outline: bool,
    },
    Rectangle,
    Circle,
    Donut,
    Edge,
    /// A mesh or a sprite, which we do not have.
    Unknown,
}

pub struct Solid<'a> {
    module: Fields<'a>,
    kind: Kind,
    radius: f64,
    /// The empty middle, as a share of the radius.
    hollow: f64,
    /// Both in degrees. The angle is between a cone's axis and its side.
    arc: f64,
    angle: f64,
    /// From the shape's space to the world, in pixels.
    to_places: Basis,
    /// For directions, from the shape's space to the system's, and from there to the world.
    own: Basis,
    to_velocities: Basis,
    offset: Vec2,
}

/// One particle's start.
pub struct Birth {
    /// On the screen, for a speed of one unit a second.
    pub velocity: Vec2,
    /// The same, straight out of the shape.
    pub normal: Vec2,
    /// The same, away from the shape's middle.
    pub radial: Vec2,
}

fn on_sphere(first: f64, second: f64) -> Vec3 {
    let z = 2.0 * first - 1.0;
    let around = Vec2::from_angle(TAU * second);
    let width = (1.0 - z * z).sqrt();
    [around.x * width, around.y * width, z]
}

impl<'a> Solid<'a> {
    pub fn of(system: &System<'a>) -> Self {
        let found = system.own.module("ShapeModule");
        let module =
            found.clone().unwrap_or_else(|| Fields::new(&Yaml::Nothing, system.notes.clone()));
        let number = module.choice("type");
        let kind = match number {
            _ if found.is_none() => Kind::Point,
            0 | 1 => Kind::Sphere,
            2 | 3 => Kind::Hemisphere,
            4 | 7..=9 => Kind::Cone { is_volume: number >= 8 },
            5 | 15 | 16 => Kind::Box { is_outline: number == 16 },
            10 | 11 => Kind::Circle,
            12 => Kind::Edge,
            17 => Kind::Donut,
            18 => Kind::Rectangle,
            _ => {
                system.notes.ignored("ShapeModule.type (Mesh, Sprite)");
                Kind::Unknown
            }
        };
        // Before Unity 2017, shells had their own types, these were plain numbers, and a box had sides.
        let is_shell = [1, 3, 7, 9, 11].contains(&number);
        let value = |key: &str, default| match module.get(key).yaml.has("value") {
            true => module.get(key).number("value", default),
            false => module.number(key, default),
        };
        let scale = match kind {
            Kind::Box { .. } if module.yaml.has("boxX") => {
                ["boxX", "boxY", "boxZ"].map(|side| module.number(side, 1.0))
            }
            _ => module.vector("m_Scale", 1.0),
        };
        let turn = Basis::of_euler(module.vector("m_Rotation", 0.0));
        let is_round = !matches!(kind, Kind::Box { .. } | Kind::Rectangle | Kind::Edge);
        let pixels = Basis::scaling([system.zoom; 3]);
        Self {
            kind,
            radius: value("radius", 1.0).abs(),
            hollow: if is_shell { 1.0 } else { 1.0 - module.share("radiusThickness", 1.0) },
            arc: value("arc", 360.0).clamp(0.0, 360.0),
            angle: module.number("angle", 25.0).clamp(0.0, 89.5),
            to_places: pixels * system.shape_basis * turn * Basis::scaling(scale),
            own: turn * Basis::scaling(if is_round { scale } else { scale.map(f64::signum) }),
            to_velocities: pixels * system.basis,
            offset: seen(pixels * system.shape_basis * module.vector("m_Position", 0.0)),
            module,
        }
    }

    /// Gives the births, for random values that it takes five of.
    pub fn births(&self) -> impl Fn([f64; 5]) -> Birth {
        let random = self
            .module
            .share("randomDirectionAmount", f64::from(self.module.flag("randomDirection")));
        let spherical = self.module.share("sphericalDirectionAmount", 0.0);
        let shown = |direction: Vec3| seen(self.to_velocities * unit(self.own * direction));
        move |[first, second, third, fourth, fifth]| {
            let around = Vec2::from_angle(self.arc.to_radians() * first);
            let disc = around * mix(self.hollow * self.hollow, 1.0, second).sqrt();
            let (sin, cos) = self.angle.to_radians().sin_cos();
            let ball = on_sphere(first, second * self.arc / 360.0);
            let (place, normal) = match self.kind {
                Kind::Point => (ball, FORWARD),
                Kind::Sphere | Kind::Unknown => (ball, ball),
                Kind::Hemisphere => [[ball[0], ball[1], ball[2].abs()]; 2].into(),
                Kind::Cone { .. } => ([disc.x, disc.y, 0.0], [disc.x * sin, disc.y * sin, cos]),
                Kind::Box { .. } | Kind::Rectangle => {
                    ([first - 0.5, second - 0.5, third - 0.5], FORWARD)
                }
                Kind::Circle => [[around.x, around.y, 0.0]; 2].into(),
                Kind::Donut => {
                    let tube = Vec2::from_angle(TAU * second);
                    ([around.x, around.y, 0.0], [around.x * tube.x, around.y * tube.x, tube.y])
                }
                Kind::Edge => ([first - 0.5, 0.0, 0.0], [0.0, 1.0, 0.0]),
            };
            let any = match (self.kind, on_sphere(fourth, fifth)) {
                (Kind::Cone { .. }, _) => {
                    let other = Vec2::from_angle(TAU * fourth) * fifth.sqrt();
                    [other.x * sin, other.y * sin, cos]
                }
                (Kind::Circle, [x, y, _]) => unit([x, y, 0.0]),
                (_, any) => any,
            };
            let blend =
                |from: Vec3, to: Vec3, share| from_fn(|axis| mix(from[axis], to[axis], share));
            let direction = blend(blend(normal, any, random), unit(place), spherical);
            Birth { velocity: shown(direction), normal: shown(normal), radial: shown(place) }
        }
    }

    /// Returns whether our shape's `outward` is the solid's `normal`, or else its `radial`.
    pub fn set_shape(&self, emitter: &mut Emitter, system: &System<'_>) -> bool {
        emitter.position = xy(emitter.position.offset() + self.offset);
        let axes = self.to_places.0.map(seen);
        let side_on = axes[2].length() / length(self.to_places.0[2]).max(1e-12);
        let mut follows_normal = true;
        match self.kind {
            Kind::Point | Kind::Unknown => follows_normal = false,
            Kind::Sphere | Kind::Hemisphere if self.arc < 360.0 => self.set_wedge(emitter),
            Kind::Hemisphere if side_on > SIDE_ON => {
                emitter.shape = circle(self.radius * axes[2].length(), 0.0, 180.0);
                emitter.placement.rotation = degrees(-axes[2].turn_90());
            }
            Kind::Sphere | Kind::Hemisphere => {
                let (across, half) = extent(axes);
                set_ellipse(emitter, across, half * self.radius, 0.0);
            }
            Kind::Cone { is_volume } if side_on > SIDE_ON => {
                let across = axes[2].normalize().turn_90();
                let width = axes[0].dot(across).hypot(axes[1].dot(across));
                let slope = self.angle.to_radians().tan() * width / axes[2].length();
                let length = if is_volume {
                    self.module.number("length", 5.0).abs() * axes[2].length()
                } else {
                    0.0
                };
                let width = tidy(2.0 * self.radius * width);
                let angle = launch::rounded(2.0 * slope.atan().to_degrees());
                emitter.shape = Shape::Cone(Cone { width, length: tidy(length), angle });
                emitter.placement.rotation = degrees(axes[2]);
            }
            Kind::Cone { is_volume } => {
                let length = if is_volume { self.module.number("length", 5.0).abs() } else { 0.0 };
                self.set_disc(
                    emitter,
                    self.radius + length * self.angle.to_radians().sin() / 2.0,
                    self.hollow,
                );
                follows_normal = side_on < 0.5 * self.angle.to_radians().sin();
            }
            Kind::Circle => self.set_disc(emitter, self.radius, self.hollow),
            Kind::Donut => {
                let tube = self.module.number("donutRadius", 0.2).abs();
                self.set_disc(
                    emitter,
                    self.radius + tube,
                    (self.radius - tube).max(0.0) / (self.radius + tube).max(1e-9),
                );
                follows_normal = false;
            }
            Kind::Box { .. } | Kind::Rectangle | Kind::Edge => {
                let sides = match self.kind {
                    Kind::Edge => [2.0 * self.radius, 0.0, 0.0],
                    Kind::Rectangle => [1.0, 1.0, 0.0],
                    _ => [1.0; 3],
                };
                let (across, size) = extent(from_fn(|axis| axes[axis] * sides[axis]));
                let Xy { x: width, y: height } = xy(size);
                let border = self.kind == Kind::Box { is_outline: true };
                emitter.shape = match self.kind {
                    Kind::Edge => Shape::Edge(Edge { length: width }),
                    _ => Shape::Rectangle(Rectangle { width, height, border }),
                };
                emitter.placement.rotation = degrees(across);
                follows_normal = false;
            }
        }
        let is_ball = matches!(self.kind, Kind::Sphere | Kind::Hemisphere);
        if is_ball && let Shape::Circle(circle) = &mut emitter.shape {
            let depth = |random| mix(self.hollow.powi(3), 1.0, random).cbrt();
            circle.distances =
                disc::sampled(1.0, |[way, out]| disc::on_sphere(way) * depth(out)).distances;
        }
        let is_cut = is_ball && side_on >= FACE_ON || matches!(emitter.shape, Shape::Cone(_));
        if is_cut && self.arc < 360.0 {
            system.notes.approximated(self.module.get("arc"));
        }
        self.set_order(emitter, system);
        follows_normal
    }

    /// A ball that is cut to an arc becomes the narrowest sector that covers it on the screen.
    fn set_wedge(&self, emitter: &mut Emitter) {
        const STEPS: u8 = 36;
        /// Degrees. A narrower gap lies between the samples.
        const LEAST_GAP: f64 = 30.0;
        let shares = || (0..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
        let lowest = if self.kind == Kind::Hemisphere { 0.5 } else { 0.0 };
        let places: Vec<Vec2> = shares()
            .flat_map(|up| shares().map(move |around| (mix(lowest, 1.0, up), around)))
            .map(|(up, around)| seen(self.to_places * on_sphere(up, around * self.arc / 360.0)))
            .collect();
        let reach = places.iter().map(|place| place.length()).fold(0.0, f64::max);
        // The middle has no direction.
        let outer = places.iter().filter(|place| place.length() > reach / f64::from(STEPS));
        let mut angles: Vec<f64> = outer.map(|place| place.angle().to_degrees()).collect();
        angles.sort_by(f64::total_cmp);
        angles.extend(angles.first().map(|first| first + 360.0));
        let gaps = angles.windows(2).map(|pair| (pair[1] - pair[0], pair[1]));
        let (gap, start) = gaps.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        let arc = if gap < LEAST_GAP { 360.0 } else { (360.0 - gap).round() };
        emitter.shape = circle(self.radius * reach, 0.0, arc);
        emitter.placement.rotation = degrees(Vec2::from_angle(start.to_radians()));
    }

    fn set_disc(&self, emitter: &mut Emitter, radius: f64, hollow: f64) {
        let [x, y, _] = self.to_places.0.map(seen);
        if self.arc == 360.0 || x.length() < 1e-6 {
            let (across, half) = extent([x, y, Vec2::ZERO]);
            return set_ellipse(emitter, across, half * radius.max(1e-4), hollow);
        }
        emitter.shape = circle(radius * x.length(), hollow, self.arc);
        emitter.placement.rotation = degrees(x);
        emitter.placement.scale = xy(Vec2::new(1.0, x.cross(y) / x.hypot2()));
    }

    /// The order in which the arc or the edge is used.
    fn set_order(&self, emitter: &mut Emitter, system: &System<'_>) {
        let way = self.module.get(if self.kind == Kind::Edge { "radius" } else { "arc" });
        let has_order =
            !matches!(self.kind, Kind::Point | Kind::Box { .. } | Kind::Rectangle | Kind::Unknown);
        match (way.choice("mode"), &mut emitter.shape) {
            _ if !has_order => {}
            (0, _) => {}
            (3, _) => emitter.placement.even = true,
            (1, Shape::Circle(circle)) if circle.arc == 360.0 && emitter.parent.is_none() => {
                let [x, y, _] = self.to_places.0.map(seen);
                let spin = tidy(
                    360.0 * way.get("speed").curve(1.0).mean() * system.pace * x.cross(y).signum(),
                );
                circle.arc = 0.0;
                emitter.space = Space::World;
                emitter.track = Some(Track { spin, ..Track::default() });
            }
            _ => system.notes.ignored(way.get("mode")),
        }
        if has_order && way.flag("spread") {
            system.notes.ignored(way.get("spread"));
        }
        if self.module.yaml.get("m_Texture").file_id().is_some() {
            system.notes.ignored(self.module.get("m_Texture"));
        }
    }
}

fn degrees(direction: Vec2) -> f64 {
    (direction.atan2().to_degrees() * 100.0).round() / 100.0 + 0.0
}

fn circle(radius: f64, hollow: f64, arc: f64) -> Shape {
    Shape::Circle(Circle {
        radius: tidy(radius),
        inner_radius: tidy(radius * hollow),
        arc: tidy(arc),
        ..Circle::default()
    })
}

fn set_ellipse(emitter: &mut Emitter, across: Vec2, radii: Vec2, hollow: f64) {
    emitter.shape = circle(radii.x, hollow, 360.0);
    if (radii.x - radii.y).abs() > 1e-3 * radii.x {
        emitter.placement.rotation = degrees(across);
        emitter.placement.scale = xy(Vec2::new(1.0, radii.y / radii.x.max(1e-9)));
    }
}

/// The direction that three axes spread along the most, and their spread along it and across it.
fn extent(axes: [Vec2; 3]) -> (Vec2, Vec2) {
    let sum = |part: fn(&Vec2) -> f64| axes.iter().map(part).sum::<f64>();
    let xx = sum(|one| one.x * one.x);
    let xy = sum(|one| one.x * one.y);
    let yy = sum(|one| one.y * one.y);
    let longest =
        *axes.iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(&Vec2::ZERO);
    // Where they spread alike in all directions, a box still has its sides.
    let is_even = (xx - yy).hypot(2.0 * xy) < 1e-4 * (xx + yy);
    let angle = if is_even { longest.atan2() } else { (2.0 * xy).atan2(xx - yy) / 2.0 };
    let along = Vec2::from_angle(angle);
    let spread =
        |direction: Vec2| axes.iter().map(|axis| axis.dot(direction).powi(2)).sum::<f64>().sqrt();
    (along, Vec2::new(spread(along), spread(along.turn_90())))
}
