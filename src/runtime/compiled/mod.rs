//! What a preset's parts become once they are checked. Nothing here knows of live particles.

mod chain;
mod collision;
mod cost;
mod drives;
mod effect;
mod emission;
mod emitter;
mod forces;
mod look;
mod noise;
mod over_life;
mod parameter;
mod population;
mod shape;
mod shatter;
mod sheet;
mod stencil;
mod strips;
mod text;
mod track;

pub use collision::CompiledCollision;
pub use drives::{CompiledDrive, CompiledDriveInput};
pub use effect::CompiledEffect;
pub use emission::{Birth, BirthSource, ID_BITS, Run, random_key};
pub use emitter::CompiledEmitter;
pub use forces::CompiledForces;
pub use look::{CompiledLook, DrawnAs};
pub use noise::CompiledNoise;
pub use over_life::{CompiledOverLife, CompiledRange};
pub use parameter::{ParameterInfo, ParameterValue};
pub use population::Slot;
pub use shape::BirthPoint;
pub use shatter::CompiledShatter;
pub use sheet::{CompiledSheet, DrawnLayer};
pub use strips::{CompiledBeam, CompiledRibbon, CompiledStrip, CompiledTrail};
pub use text::CompiledText;
