//! Draws batches: on the CPU for files and the finish, and with wgpu for the preview. The two
//! agree, because both sample the same mip levels by the same rule and blend in gamma space.

// Pictures need not be bit-identical between machines.
#![allow(clippy::disallowed_methods)]

mod cpu;
mod finish;
mod glow;
mod gpu;
mod overdraw;

pub use cpu::Canvas;
pub use finish::{Finisher, exposure_times};
pub use gpu::{Gpu, Viewport};
pub use overdraw::Overdraw;

use crate::math::Vec2;

/// Target from world: a scale, then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// Pixels to a unit.
    pub scale: f32,
    /// Where the origin lands.
    pub shift: Vec2,
}

impl Projection {
    /// One pixel to a unit, with the origin in the middle.
    pub fn centered([width, height]: [u32; 2]) -> Self {
        Self { scale: 1.0, shift: Vec2::new(width as f32, height as f32) * 0.5 }
    }

    /// The target's first column and row, counted from the pixel that the origin is in.
    fn corner(self) -> [i32; 2] {
        /// An `f32` has no whole numbers beyond this.
        const FAR: f32 = 16_777_216.0;
        <[f32; 2]>::from(self.shift).map(|shift| -shift.floor().clamp(-FAR, FAR) as i32)
    }

    /// Shows all of `area` in the middle of the target.
    pub fn fitting(area: kurbo::Rect, size: [u32; 2]) -> Self {
        let across = |side: u32, length: f64| side as f32 / (length as f32).max(1.0);
        let scale = across(size[0], area.width()).min(across(size[1], area.height()));
        Self {
            scale,
            shift: Self::centered(size).shift - Vec2::from(area.center().to_vec2()) * scale,
        }
    }
}
