//! The document: plain data, as a preset file states it, and how it is read and written.

#[cfg(feature = "editor")]
pub mod as_text;
mod blob;
mod drawing;
mod drive;
mod emission;
mod emitter;
mod error;
mod figure;
mod finish;
mod locate;
mod look;
mod marker;
mod physics;
mod preset_text;
mod references;
mod shape;
mod sprite;
mod strip;
mod style;
#[cfg(test)]
mod tests;
#[cfg(feature = "editor")]
mod warnings;

pub use blob::Blob;
pub use drawing::{Cloud, Drawing, DrawnShape, Ring, Spark, Star, drawings};
pub use drive::{Drive, DriveInput, Driven, Number, Parameter};
pub use emission::{Burst, Distance, Emission, Population, Repeat};
pub use emitter::{Choose, Emitter, Moment, Parent, Space, Starts, Targeting, Track};
pub use error::Error;
pub use figure::{Font, Pieces, Shatter, Sheet, Text};
pub use finish::{Finish, Glow};
pub use look::{Alpha, Channels, Color, ColorRange, Pick, Rotation, Size};
pub use marker::TimelineMarker;
pub use physics::{
    Attractor, CircleCollider, Collider, ColliderShape, Collision, Floor, Forces, Hitbox,
    HitboxShape, Line, Noise, RectangleCollider, Response, Role,
};
pub use preset_text::PresetText;
pub use references::{FILES, distinct, edit_references, redirect, references, refers_to};
pub use shape::{Circle, Cone, Edge, Placement, Rectangle, Shape, Span, Stencil};
pub use sprite::{Blend, FirstFrame, Flipbook, Image, Sprite};
pub use strip::{Beam, Ribbon, Strip, StripEnd, StripFlipbook, Trail};
pub use style::{Dissolve, DissolveBy, Outline};

use crate::ballistics::Rail;
use crate::ballistics::formula::FormulaParameter;
use crate::message::{message, quoted};
use crate::schema::{At, List, Named, Problem, Reference, Whole, limits, record};
use crate::values::Xy;

/// The newest format version. A preset is written as the oldest version that has all that it uses.
pub const VERSION: u64 = 3;

record! {
    /// A whole effect.
    Preset as "Effect" needs [version, emitters] {
        /// The version of the preset format. A preset is saved as the oldest version that can play it.
        version: Whole = Whole(VERSION) => unit(Count) within(Bounds(1.0, VERSION as f64)),
        /// What the preset browser and the game call it.
        name: String = String::new(),
        /// The heading that the preset browser lists it under.
        category: String = String::new(),
        /// Other words that a search for it may use.
        tags: String = String::new() => since(3),
        /// The same seed gives the same particles on every machine.
        seed: Whole = Whole(0) => unit(Count) within(Bounds::SEED),
        /// How long emitters emit: one cycle, if it loops.
        duration: f64 = 1.0 => unit(Seconds) within(Bounds::PERIOD),
        /// Emits until the game stops it.
        looping: bool = false,
        /// Starts as if it had always been playing.
        prewarm: bool = false,
        /// Named moments, at which the game plays a sound, shakes the camera or stops time.
        markers: List<TimelineMarker, { limits::MARKERS }> = List::EMPTY => since(3),
        /// Numbers and colors that the game can set, and that drives and formulas read.
        parameters: Named<Parameter> = Named::EMPTY => since(2),
        /// Paths that particles and emitters can follow.
        rails: Named<Rail> = Named::EMPTY,
        /// Where the target is until the game moves it.
        targets: Named<Xy> = Named::EMPTY => unit(Pixels),
        /// Only emitters with the Collision module notice colliders.
        colliders: Named<Collider> = Named::EMPTY,
        /// They are drawn in this order, so the first is at the back.
        emitters: List<Emitter, { limits::EMITTERS }> = List::EMPTY,
        /// Changes whole frames: pixel art, glow and motion blur.
        finish: Finish = Finish::default() => since(2),
        /// Images and fonts that are stored inside the preset. They are used in place of files of the same name.
        files: Named<Blob> = Named::EMPTY,
    }
    also Preset::check_names
}

impl Preset {
    fn check_names(&self) -> Result<(), Problem> {
        for (index, emitter) in self.emitters.iter().enumerate() {
            let name = &emitter.name;
            let problem = if name.is_empty() {
                message!("an emitter needs a name")
            } else if self.emitter_named(name) != Some(index) {
                message!("another emitter is also named {}", quoted(name))
            } else {
                continue;
            };
            return Err(Problem::new(problem)).at("name").at(index).at("emitters");
        }
        Ok(())
    }

    /// The signals that start or end emitters, once each and in the order of their names.
    pub fn signals(&self) -> Vec<&str> {
        let found =
            references(&self.emitters, &[Reference::Signal]).into_iter().map(|found| found.1);
        distinct(found)
    }

    /// The signals that end an emitter: its `until`, and those that start other parts.
    pub fn endings<'a>(&'a self, emitter: &'a Emitter) -> Vec<&'a str> {
        let is_in_part = matches!(emitter.starts, Starts::FirstPart | Starts::Part(_));
        let others = self.emitters.iter().filter_map(|other| match &other.starts {
            Starts::Part(name) if is_in_part && other.starts != emitter.starts => {
                Some(name.as_str())
            }
            _ => None,
        });
        distinct(others.chain(emitter.until.as_deref()))
    }

    /// The parameters that formulas can read.
    pub fn formula_parameters(&self) -> Vec<FormulaParameter> {
        let number = |(index, (name, parameter)): (usize, (&String, &Parameter))| match parameter {
            Parameter::Number(number) => {
                Some(FormulaParameter::new(name, index, number.clamped() as f32))
            }
            Parameter::Color(_) => None,
        };
        self.parameters.iter().enumerate().filter_map(number).collect()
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
