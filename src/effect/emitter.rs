//! An emitter, and how it relates to other emitters.

use super::{
    Alpha, Collision, Color, Emission, Forces, Hitbox, Noise, Placement, Ribbon, Rotation, Shape,
    Shatter, Size, Sprite, Text, Trail,
};
use crate::ballistics::{Ballistic, Timing, Velocity};
use crate::math::{Range, Xy, random};
use crate::schema::{Bounds, Check, Whole, record};
use serde::{Deserialize, Serialize};

record! {
    Emitter {
        name: String = String::new(),
        /// The default comes from the name.
        seed: Option<Whole> = None => Bounds::SEED,
        parent: Option<Parent> = None,
        start: f64 = 0.0 => Bounds::TIME,
        /// The default is the rest of the effect's.
        duration: Option<f64> = None => Bounds::PERIOD,
        position: Xy = Xy::ZERO,
        space: Space = Space::World,
        track: Option<Track> = None,
        emission: Emission = Emission::default(),
        shape: Shape = Shape::Point,
        placement: Placement = Placement::default(),
        lifetime: Range = Range::ONE => Bounds::TIME,
        /// Particles never die. `lifetime` is then the time that their curves take.
        endless: bool = false,
        ballistic: Ballistic = Ballistic::Still,
        timing: Timing = Timing::default(),
        velocity: Velocity = Velocity::default(),
        forces: Option<Forces> = None,
        noise: Option<Noise> = None,
        collision: Option<Collision> = None,
        size: Size = Size::default(),
        rotation: Rotation = Rotation::default(),
        color: Color = Color::default(),
        alpha: Alpha = Alpha::default(),
        sprite: Sprite = Sprite::default(),
        text: Option<Text> = None,
        shatter: Option<Shatter> = None,
        trail: Option<Trail> = None,
        ribbon: Option<Ribbon> = None,
        hitbox: Option<Hitbox> = None,
    }
}

impl Emitter {
    pub fn resolved_seed(&self) -> u64 {
        self.seed.map_or_else(|| random::seed_of(&self.name), |seed| seed.0)
    }
}

/// What particles stay put in when their emitter or the effect moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Space {
    World,
    Local,
}

impl Check for Space {}

record! {
    /// The emitter's own motion.
    Track {
        ballistic: Ballistic = Ballistic::Still,
        /// The time after which the track starts again. The default is the effect's cycle.
        period: Option<f64> = None => Bounds::PERIOD,
        squash: f64 = 0.0 => Bounds::UNIT,
        /// Degrees a second.
        spin: f64 = 0.0,
        /// An emitter whose motion is added to this one's.
        rides_on: Option<String> = None,
    }
}

/// When a parent's particle starts a sub-emitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moment {
    Birth,
    Collision,
    Arrival,
    Death,
    /// From its birth, following it until it dies.
    Flight,
}

impl Check for Moment {}

record! {
    /// Makes an emitter a sub-emitter.
    Parent needs [emitter] {
        emitter: String = String::new(),
        on: Moment = Moment::Death,
        probability: f64 = 1.0 => Bounds::UNIT,
        inherit_color: bool = false,
        /// Sizes are multiplied by the parent's size over 16 px.
        inherit_size: bool = false,
        /// 0° is the parent's heading, or straight out from the surface that it hit.
        align: bool = false,
    }
}
