//! One particle system as an emitter: its main module, and what starts it.

use super::fields::Fields;
use super::project::Project;
use super::scene::{Placed, Trigger};
use super::space::{Basis, Vec3, seen};
use crate::convert::import::engine::{Cycle, Layer, Varying, xy};
use crate::convert::import::{Notes, Reader};
use crate::convert::tidy;
use crate::effect::{Drive, DriveInput, Driven, Emitter, Moment, Parent, Preset, Space};
use crate::message::message;
use crate::values::Range;
use kurbo::Vec2;
use std::array::from_fn;

/// The starts of fields' names that do not change the picture, or that matter only beside a field that is read.
const HARMLESS: &str = "serializedVersion enabled m_ObjectHideFlags stopAction cullingMode playOnAwake useUnscaledTime \
    autoRandomSeed randomSeed useRigidbody emitterVelocityMode prewarm SubModule gravitySource rotation3D randomizeRotation \
    length donutRadius placementMode box m_Mesh m_Use m_Texture radiusThickness m_Burst cnt time uvChannelMask fps row randomRow tiles \
    cycles animationType inWorldSpace multiply randomizePerFrame collisionMode collider collides maxKillSpeed radiusScale \
    maxCollisionShapes quality voxelSize collisionMessages interiorCollisions minVertexDistance ribbonCount ratio dieWith \
    generateLighting shadowBias";
/// The starts of the modules that say how a particle looks.
const LOOKS: [&str; 5] = ["Color", "Size", "Rotation", "UV", "Trail"];

/// How a sub-emitter is started.
pub struct Link(Parent);

impl Link {
    pub fn new(parent: &str, trigger: Trigger, notes: &Notes) -> Option<Self> {
        let on = match trigger.kind {
            // Unity's "Birth" follows the particle for as long as it lives.
            0 => Moment::Flight,
            1 => Moment::Collision,
            2 => Moment::Death,
            _ => {
                notes.ignored("SubModule (Trigger, Manual)");
                return None;
            }
        };
        if trigger.inherited & !3 != 0 {
            notes.ignored("SubModule.properties (Rotation, Lifetime, Duration)");
        }
        Some(Self(Parent {
            emitter: parent.to_owned(),
            on,
            probability: tidy(trigger.probability),
            attached: false,
            inherit_color: trigger.inherited & 1 != 0,
            inherit_size: trigger.inherited & 2 != 0,
            align: false,
        }))
    }
}

/// What is off in every system of an effect, and so must be a script's to turn on.
#[derive(Clone, Copy)]
pub struct TurnedOn {
    pub emission: bool,
    pub renderer: bool,
    pub objects: bool,
}

pub struct System<'a> {
    pub project: &'a Project<'a>,
    pub placed: &'a Placed,
    pub own: Fields<'a>,
    /// The main module.
    pub initial: Fields<'a>,
    pub notes: Notes,
    /// Of the effect.
    origin: Vec3,
    /// Pixels to a unit.
    pub zoom: f64,
    /// `simulationSpeed`.
    pub pace: f64,
    /// To the world from the system's space: for motion and sizes, and for the shape.
    pub basis: Basis,
    pub shape_basis: Basis,
    pub turned_on: TurnedOn,
}

impl<'a> System<'a> {
    pub fn new(
        project: &'a Project<'a>,
        placed: &'a Placed,
        origin: Vec3,
        zoom: f64,
        turned_on: TurnedOn,
        notes: Notes,
    ) -> Self {
        let own = Fields::new(&placed.body, notes.clone());
        let transform = placed.transform;
        let local = transform.rotation * Basis::scaling(transform.own_scale);
        let (basis, shape_basis) = match own.number("scalingMode", 2.0) as i64 {
            0 => (transform.scaled, transform.scaled),
            1 => (local, local),
            _ => (transform.rotation, transform.scaled),
        };
        let speed = own.either("simulationSpeed", "speed");
        let mut pace = speed.curve(1.0).mean();
        if pace < 1e-4 {
            notes.unusable(&speed, &pace.to_string(), 1);
            pace = 1.0;
        }
        let initial = own.get("InitialModule");
        Self {
            project,
            placed,
            own,
            initial,
            notes,
            origin,
            zoom,
            pace,
            basis,
            shape_basis,
            turned_on,
        }
    }

    pub fn note_turned_on(&self, part: &str) {
        self.notes.add(message!("{} is off until the game turns it on, and is on here", part));
    }

    /// A point of the world, in pixels from the effect's origin.
    pub fn on_screen(&self, point: Vec3) -> Vec2 {
        seen(from_fn(|axis| point[axis] - self.origin[axis])) * self.zoom
    }

    /// Pixels to a unit of the system's own, for lengths that have no direction.
    pub fn own_zoom(&self) -> f64 {
        let [x, y, _] = self.basis.lengths();
        self.zoom * (x * y).sqrt()
    }

    pub fn renderer(&self) -> Option<Fields<'a>> {
        self.placed.renderer.as_deref().map(|body| Fields::new(body, self.notes.clone()))
    }

    /// Its place in the order of drawing, where the lowest is at the back.
    pub fn depth(&self) -> [f64; 2] {
        let Some(renderer) = self.renderer() else { return [0.0; 2] };
        let order = renderer.number("m_SortingLayer", 0.0) * 65536.0
            + renderer.number("m_SortingOrder", 0.0);
        let distance = self.placed.transform.position[2] + renderer.number("m_SortingFudge", 0.0);
        [order, if distance.is_finite() { -distance } else { 0.0 }]
    }

    pub fn layer(&self, name: String, link: Option<Link>, preset: &mut Preset) -> Layer {
        let own = &self.own;
        let delay = own.get("startDelay").curve(0.0).times(1.0 / self.pace);
        if delay.is_random() {
            self.notes.averaged("startDelay");
        }
        let loops = own.flag("looping");
        let prewarms = own.flag("looping") && own.flag("prewarm");
        let seconds = own.number("lengthInSec", 5.0).max(0.01) / self.pace;
        let cycle = Cycle {
            seconds,
            delay: if prewarms { 0.0 } else { tidy(delay.mean()) },
            loops,
            prewarms,
        };
        // This was a flag until Unity 5.5 made it a choice of three, with 0 for local.
        let is_local = own.flag("moveWithTransform") != own.yaml.has("moveWithCustomTransform");
        let mut emitter = Emitter {
            name,
            space: if is_local { Space::Local } else { Space::World },
            ..Emitter::default()
        };
        match link {
            Some(Link(parent)) => emitter.set_parent(parent),
            None => emitter.position = xy(self.on_screen(self.placed.transform.position)),
        }
        if self.turned_on.objects {
            self.note_turned_on("GameObject");
        } else if !self.placed.is_active {
            self.notes.add(message!("it is hidden, so its emitter is turned off"));
            emitter.enabled = false;
        }
        self.set_emission(&mut emitter, cycle);
        let lifetime = self.at_birth("startLifetime", 5.0, Some(Driven::Lifetime), &mut emitter);
        let Range(low, high) =
            lifetime.map(|seconds| seconds.max(0.0)).times(1.0 / self.pace).range();
        emitter.lifetime = Range(low.min(high), low.max(high));
        self.limit_the_count(&mut emitter, cycle);
        self.limit_the_bursts(&mut emitter, cycle);
        self.set_motion(&mut emitter, preset);
        self.set_looks(&mut emitter, preset);
        if self.placed.is_collapsed {
            self.notes.ignored("m_LocalScale (0, 0, 0)");
        }
        if emitter.sprite.hidden {
            own.pass_over(&LOOKS);
        }
        // These are noted as a whole, or read with the scene.
        own.pass_over(&["NoiseModule", "SubModule"]);
        own.pass_over_if(|path| {
            let name = path.rsplit('.').next().unwrap_or(path);
            HARMLESS.split_whitespace().any(|start| name.starts_with(start))
        });
        own.note_the_unread();
        Layer { emitter, cycle }
    }

    /// How far through the cycle the births are, if they are all at one moment.
    pub fn only_moment(&self, emitter: &Emitter) -> Option<f64> {
        let emission = &emitter.emission;
        let [burst] = &emission.bursts[..] else { return None };
        let is_alone = emission.rate == 0.0 && emission.distance.is_none() && burst.cycles.0 == 1;
        is_alone.then(|| burst.time * self.pace / self.own.number("lengthInSec", 5.0).max(0.01))
    }

    /// A start value, as it differs among particles. Its curve runs over the system's duration, and
    /// becomes a drive of `property`.
    pub fn at_birth(
        &self,
        key: &str,
        default: f64,
        property: Option<Driven>,
        emitter: &mut Emitter,
    ) -> Varying {
        let field = self.initial.get(key);
        let value = field.curve(default);
        if let Some(moment) = self.only_moment(emitter).or(value.is_steady().then_some(0.0)) {
            return Varying::between(value.at(moment, 0.0), value.at(moment, 1.0));
        }
        match property
            .filter(|_| emitter.parent.is_none() && value.mean().abs() > 0.01 * value.peak())
        {
            Some(property) => {
                let curve = value.times(1.0 / value.mean()).curve(0.5);
                emitter.drives.push(Drive {
                    by: DriveInput::Cycle,
                    property,
                    curve,
                    ..Drive::default()
                });
            }
            None => self.notes.averaged(field),
        }
        let Range(low, high) = value.range();
        Varying::between(low, high)
    }
}
