//! The kinds of value that fields have: points, ranges, curves and colours, and their compiled forms.

mod color;
mod curve;
mod palette;
mod range;
mod tangents;
mod xy;

pub use color::{CompiledGradient, Gradient, Rgb, Stop};
pub use curve::{CompiledCurve, Curve, CurveInput, CurveRows, Ease, Key};
pub use palette::{Mixture, Rgb8, dither_threshold};
pub use range::Range;
pub use tangents::{slopes, without_tangents};
pub use xy::Xy;
