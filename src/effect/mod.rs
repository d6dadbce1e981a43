//! The document: plain data, as a preset file states it, and how it is read and written.

#[cfg(test)]
pub mod arbitrary;
mod assets;
mod blob;
mod emission;
mod emitter;
mod error;
mod figure;
mod locate;
mod look;
mod physics;
mod shape;
mod sprite;
#[cfg(test)]
mod tests;
mod text;

pub use assets::Asset;
pub use blob::Blob;
pub use emission::{Burst, Distance, Emission, Population};
pub use emitter::{Emitter, Moment, Parent, Space, Track};
pub use error::Error;
pub use figure::{Font, Pieces, Shatter, Sheet, Text};
pub use look::{Alpha, Channels, Color, ColorRange, Pick, Rotation, Size};
pub use physics::{
    Attractor, Collider, Collision, Forces, Hitbox, HitboxShape, Noise, Outline, Response, Role,
};
pub use shape::{Circle, Cone, Edge, Placement, Rectangle, Shape, Stencil};
pub use sprite::{Blend, FirstFrame, Flipbook, Image, Ribbon, Sprite, Strip, Trail};
pub use text::Source;

use crate::ballistics::Rail;
use crate::math::Xy;
use crate::schema::{At, Bounds, List, Named, Problem, Whole, limits, record};

/// The format version that this build writes, and the newest that it reads.
pub const VERSION: u64 = 1;

record! {
    /// A whole effect.
    Preset as "Effect" needs [version, emitters] {
        version: Whole = Whole(VERSION) => Bounds(1.0, VERSION as f64),
        name: String = String::new(),
        /// The heading that the preset browser lists it under.
        category: String = String::new(),
        seed: Whole = Whole(0) => Bounds::SEED,
        /// How long emitters emit; one cycle when looping.
        duration: f64 = 1.0 => Bounds::PERIOD,
        looping: bool = false,
        /// A looping effect starts as though it had always been playing.
        prewarm: bool = false,
        rails: Named<Rail> = Named::EMPTY,
        targets: Named<Xy> = Named::EMPTY,
        colliders: Named<Collider> = Named::EMPTY,
        emitters: List<Emitter, { limits::EMITTERS }> = List::EMPTY,
        /// Images and fonts that travel inside the preset. They stand in for files of their names.
        files: Named<Blob> = Named::EMPTY,
    }
    also Preset::check_names
}

impl Preset {
    fn check_names(&self) -> Result<(), Problem> {
        for (index, emitter) in self.emitters.iter().enumerate() {
            let name = &emitter.name;
            let problem = if name.is_empty() {
                "an emitter needs a name".to_owned()
            } else if self.emitter_named(name) != Some(index) {
                format!("another emitter is also named {name:?}")
            } else {
                continue;
            };
            return Err(Problem::new(problem)).at("name").at(index).at("emitters");
        }
        Ok(())
    }

    pub fn emitter_named(&self, name: &str) -> Option<usize> {
        self.emitters.iter().position(|emitter| emitter.name == name)
    }

    /// Calls each unnamed emitter after its place in the list.
    fn name_the_unnamed(&mut self) {
        for index in 0..self.emitters.len() {
            if self.emitters[index].name.is_empty() {
                let taken = |name: &str| self.emitter_named(name).is_some();
                self.emitters[index].name = unused_name(&format!("emitter {}", index + 1), taken);
            }
        }
    }
}

/// `wanted`, or else its stem with the first free number after it.
pub fn unused_name(wanted: &str, taken: impl Fn(&str) -> bool) -> String {
    let stem = wanted.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
    let mut name = wanted.to_owned();
    let mut number = 1;
    while taken(&name) {
        number += 1;
        name = format!("{stem} {number}");
    }
    name
}
