//! One particle node as an emitter: its parameters, and what starts it.

use super::animation::Timing;
use super::curves::curve;
use super::project::Project;
use super::properties::{Object, Properties};
use super::scene::Node;
use crate::convert::import::engine::{Cycle, Layer, Varying, mix, xy};
use crate::convert::import::{Notes, Reader};
use crate::convert::tidy;
use crate::effect::{Burst, Emitter, Moment, Parent, Preset, Space};
use crate::message::message;
use crate::schema::{List, Whole};
use crate::values::Range;
use kurbo::Vec2;

/// The starts of keys that are read with the tree, or that do not change how particles look.
const HARMLESS: &[&str] = &[
    "position",
    "rotation",
    "scale",
    "skew",
    "transform",
    "modulate",
    "visible",
    "z_",
    "y_sort",
    "top_level",
    "show_behind_parent",
    "material",
    "use_parent_material",
    "texture_",
    "emitting",
    "explosiveness",
    "preprocess",
    "randomness",
    "metadata/",
    "__meta__",
    "_sections_unfolded",
    "resource_",
    "editor_",
    "unique_name",
    "process_",
    "pause_mode",
    "physics_interp",
    "light_mask",
    "visibility_",
    "fixed_fps",
    "fract_delta",
    "interpolate",
    "use_fixed_seed",
    "seed",
    "sub_emitter",
    "trail_section",
    "trail_lifetime",
    "collision_base_size",
    "collision_bounce",
    "collision_friction",
    "turbulence_",
    "emission_",
    "attractor_",
    "render_priority",
    "flatness",
    "directional_velocity_m",
    "scale_over_velocity_m",
];

/// Below this, the steps of a `fixed_fps` are part of the look.
const SMOOTH_FPS: f64 = 24.0;

/// How a node starts its sub-emitter.
pub struct Spawning {
    parent: Parent,
    /// Particles for each event, or each second of a flight.
    count: f64,
    /// How many it asks for in a second.
    demand: f64,
    keeps_velocity: bool,
}

pub struct Particles<'a> {
    pub node: &'a Node,
    pub own: Properties<'a>,
    /// A GPU node's process material.
    material: Option<Properties<'a>>,
    pub notes: Notes,
    pub is_gpu: bool,
    pub is_godot_3: bool,
    pub is_local: bool,
    /// `speed_scale`.
    pub pace: f64,
}

impl<'a> Particles<'a> {
    pub fn new(project: &'a Project<'a>, node: &'a Node, notes: Notes) -> Self {
        let is_gpu = node.object.kind != "CPUParticles2D";
        let is_godot_3 = node.object.is_godot_3;
        let read = |object: &Object| object.read(project, notes.clone());
        let (own, material) = if node.is_made_up {
            notes.add(message!(
                "a material has no amount, lifetime or texture, so they are guessed"
            ));
            (read(&Object::default()), Some(read(&node.object)))
        } else {
            let own = read(&node.object);
            let material =
                is_gpu.then(|| process_material(&own).unwrap_or_else(|| read(&Object::default())));
            (own, material)
        };
        let is_local = own.flag_or("local_coords", is_godot_3);
        let pace = own.positive("speed_scale", 1.0);
        Self { node, own, material, notes, is_gpu, is_godot_3, is_local, pace }
    }

    /// Where the parameters are.
    pub fn process(&self) -> &Properties<'a> {
        self.material.as_ref().unwrap_or(&self.own)
    }

    /// A particle flag, by its name in Godot 3.
    pub fn flag(&self, name: &str) -> bool {
        self.process().flag(name) | self.process().flag(&format!("particle_{name}"))
    }

    /// A 2D node takes a material that has the defaults for 3D as a new one, and adapts it.
    fn has_new_material(&self) -> bool {
        let [x, y, z] = self.process().array("gravity", [0.0, -9.8, 0.0]);
        !self.flag("flag_disable_z") && x == 0.0 && (y + 9.8).abs() < 1e-5 && z == 0.0
    }

    /// Otherwise particles also fly towards the viewer, and do not turn.
    pub fn is_flat(&self) -> bool {
        !self.is_gpu || self.flag("flag_disable_z") || self.has_new_material()
    }

    pub fn gravity(&self) -> Vec2 {
        let down = match (self.is_gpu, self.is_godot_3) {
            (true, _) if self.has_new_material() => return Vec2::new(0.0, 98.0),
            (true, _) => -9.8,
            (false, true) => 98.0,
            (false, false) => 980.0,
        };
        self.process().vector("gravity", Vec2::new(0.0, down))
    }

    /// Godot 4's pair of a minimum and a maximum. Setting either pushes the other along.
    pub fn range(&self, name: &str, default: f64) -> Varying {
        let low = self.process().number(&format!("{name}_min"), default);
        let high = self.process().number(&format!("{name}_max"), default.max(low));
        Varying::between(low.min(high), high)
    }

    /// Godot 4 multiplies a range by the curve. Godot 3 adds the curve to a value, and multiplies
    /// the sum by a random factor.
    pub fn parameter(&self, name: &str) -> Varying {
        let process = self.process();
        let curve = curve(process, &format!("{name}_curve"), "x");
        if !self.is_godot_3 {
            let range = self.range(name, 0.0);
            return match curve {
                Some(curve) if self.is_gpu && name == "anim_offset" => {
                    range.with(&curve, |a, b| a + b)
                }
                Some(curve) => range.with(&curve, |a, b| a * b),
                None if !self.is_gpu && name == "hue_variation" => Varying::fixed(0.0),
                None => range,
            };
        }
        let lowest = if ["angular_velocity", "hue_variation"].contains(&name) { -1.0 } else { 0.0 };
        let factor =
            Varying::between(mix(1.0, lowest, process.number(&format!("{name}_random"), 0.0)), 1.0);
        let value = process.number(name, 0.0);
        factor.with(&curve.unwrap_or(Varying::fixed(0.0)), move |factor, added| {
            (value + added) * factor
        })
    }

    pub fn layer(
        &self,
        name: String,
        spawning: Option<Spawning>,
        timing: Option<&Timing>,
        shows_hidden: bool,
        preset: &mut Preset,
    ) -> Layer {
        let own = &self.own;
        let seconds = own.positive("lifetime", 1.0) / self.pace;
        let shortest = seconds * (1.0 - self.process().share("lifetime_randomness", 0.0));
        let mut emitter = Emitter {
            name,
            lifetime: Range(tidy(shortest), tidy(seconds)),
            space: if self.is_local { Space::Local } else { Space::World },
            ..Emitter::default()
        };
        let mut cycle =
            Cycle { seconds, delay: 0.0, loops: !own.flag("one_shot"), prewarms: false };
        let usual = if self.node.is_made_up { 32.0 } else { 8.0 };
        let amount = (own.positive("amount", usual) * own.share("amount_ratio", 1.0)).round();
        let keeps_velocity = spawning.as_ref().is_some_and(|how| how.keeps_velocity);
        let mut turn = None;
        if let Some(spawning) = spawning {
            // One that runs out of particles emits in waves, and ours evenly.
            if spawning.demand > 0.9 * amount / seconds {
                self.notes.approximated("amount");
            }
            spawning.apply(&mut emitter, amount / seconds);
            if emitter.emission.rate > 0.0 {
                cycle.delay = 1.0 / emitter.emission.rate;
            }
        } else {
            emitter.position = xy(self.node.transform.translation());
            self.set_emission(&mut emitter, &mut cycle, amount, timing);
            turn = self.set_shape(&mut emitter, preset);
        }
        self.set_motion(&mut emitter, turn, keeps_velocity, preset);
        self.set_looks(&mut emitter, shows_hidden, preset);
        self.apply_head_start(&mut emitter, cycle);
        Layer { emitter, cycle }
    }

    pub fn spawning(&self, emitter: &Emitter) -> Option<Spawning> {
        let process = self.process();
        let amount = |moment: &str| {
            process.positive(&format!("sub_emitter_amount_at_{moment}"), 1.0).round()
        };
        let (on, count) = match process.choice("sub_emitter_mode") {
            1 => (Moment::Flight, process.positive("sub_emitter_frequency", 4.0) * self.pace),
            2 => (Moment::Death, amount("end")),
            3 => (Moment::Collision, amount("collision")),
            4 => (Moment::Birth, amount("start")),
            _ => return None,
        };
        let alive = self.own.positive("amount", 8.0);
        let events = if on == Moment::Flight { alive } else { alive / emitter.lifetime.high() };
        Some(Spawning {
            parent: Parent { emitter: emitter.name.clone(), on, ..Parent::default() },
            count,
            demand: events * count,
            keeps_velocity: process.flag("sub_emitter_keep_velocity"),
        })
    }

    pub fn note_the_unread(&self) {
        let is_interpolated =
            self.is_gpu && !self.is_godot_3 && self.own.flag_or("interpolate", true);
        if !is_interpolated && (1.0..SMOOTH_FPS).contains(&self.own.number("fixed_fps", 0.0)) {
            self.notes.ignored("fixed_fps");
        }
        if self.process().number("trail_divisor", 1.0) > 1.0 {
            self.notes.ignored("trail_divisor");
        }
        for part in [&self.own].into_iter().chain(&self.material) {
            part.pass_over(HARMLESS);
            part.note_the_unread();
        }
    }
}

fn process_material<'a>(own: &Properties<'a>) -> Option<Properties<'a>> {
    let found = own.resource("process_material");
    let kind = found.as_ref().map_or("process_material", |found| &found.object.kind);
    if !kind.starts_with("Particle") {
        own.notes().add(message!("{} cannot be read, so the motion is Godot's default", kind));
        return None;
    }
    found
}

impl Spawning {
    /// A sub-emitter's own amount limits how many it can `supply` in a second.
    fn apply(self, emitter: &mut Emitter, supply: f64) {
        let share = (supply / self.demand).min(1.0);
        let mut parent = self.parent;
        if parent.on == Moment::Flight {
            emitter.emission.rate = tidy(self.count * share);
        } else {
            let count = (self.count * share).ceil();
            parent.probability = tidy(self.count * share / count.max(1.0));
            emitter.emission.bursts =
                List(vec![Burst { count: Whole(count as u64), ..Burst::default() }]);
        }
        emitter.set_parent(parent);
    }
}
