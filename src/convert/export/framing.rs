//! A frame's size, and where the world lies in it.

use super::Settings;
use crate::math::Vec2;
use crate::message::{Message, message};
use crate::render::Projection;
use crate::schema::limits;
use kurbo::Rect;

#[derive(Clone, Copy)]
pub struct Framing {
    pub size: [u32; 2],
    pub projection: Projection,
}

impl Framing {
    /// Whether the settings leave something to be worked out from what is drawn.
    pub fn needs_bounds(settings: &Settings) -> bool {
        settings.size.is_none() || settings.fit
    }

    /// `bounds` holds all that is drawn, in the world.
    pub fn new(settings: &Settings, bounds: Rect) -> Result<Self, Message> {
        let area = settings.pivot.map_or(bounds, |pivot| about_pivot(bounds, pivot));
        let Some(size) = settings.size else {
            let pixels = area.scale_from_origin(settings.scale);
            // Whole pixels to the origin keep pixel art sharp.
            let pixels = if settings.pivot.is_some() { pixels } else { pixels.expand() };
            let size = within_limits("a frame", [pixels.width(), pixels.height()])?;
            let corner = -Vec2::from(pixels.origin().to_vec2());
            let shift = settings.pivot.map_or(corner, |pivot| at_pivot(size, pivot));
            return Ok(Self {
                size,
                projection: Projection { scale: settings.scale as f32, shift },
            });
        };
        let size = within_limits("a frame", size.map(f64::from))?;
        let shift = at_pivot(size, settings.pivot.unwrap_or([0.5; 2]));
        let projection = match (settings.fit, settings.pivot) {
            (false, _) => Projection { scale: settings.scale as f32, shift },
            (true, None) => Projection::fitting(area, size),
            (true, Some(_)) => Projection { shift, ..Projection::fitting(area, size) },
        };
        Ok(Self { size, projection })
    }

    /// Where the origin lies, as shares of the width and the height.
    pub fn pivot(self) -> [f64; 2] {
        let shift = self.projection.shift.widen();
        [shift.x / f64::from(self.size[0]), shift.y / f64::from(self.size[1])]
    }

    pub fn pixels(self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    /// Shrinks the view about its middle until squares of this side are whole pixels.
    pub fn with_whole_pixels(self, side: f64) -> Self {
        let Projection { scale, shift } = self.projection;
        let pixels = scale * side as f32;
        let middle = Projection::centered(self.size).shift;
        let factor = if pixels > 1.0 { (pixels + 1e-4).floor() / pixels } else { 1.0 };
        Self {
            projection: Projection { scale: scale * factor, shift: middle.lerp(shift, factor) },
            ..self
        }
    }

    /// The same view, no larger than this.
    pub fn shrunk_to(self, longest_side: u32) -> Self {
        let factor = (longest_side as f32 / self.size[0].max(self.size[1]) as f32).min(1.0);
        let size = self.size.map(|side| ((side as f32 * factor).round() as u32).max(1));
        let Projection { scale, shift } = self.projection;
        Self { size, projection: Projection { scale: scale * factor, shift: shift * factor } }
    }
}

fn at_pivot([width, height]: [u32; 2], [x, y]: [f64; 2]) -> Vec2 {
    Vec2::new(width as f32 * x as f32, height as f32 * y as f32)
}

/// The least area that has the origin at `pivot` and holds `bounds`. A pivot on an edge cuts off
/// what lies beyond that edge.
pub fn about_pivot(bounds: Rect, [x, y]: [f64; 2]) -> Rect {
    let length = |low: f64, high: f64, share: f64| {
        let needs = |reach: f64, share: f64| if share > 0.0 { reach / share } else { 0.0 };
        needs(-low, share).max(needs(high, 1.0 - share)).max(0.0)
    };
    let width = length(bounds.x0, bounds.x1, x);
    let height = length(bounds.y0, bounds.y1, y);
    Rect::from_origin_size((-width * x, -height * y), (width, height))
}

/// A picture's size in whole pixels.
pub fn within_limits(what: &str, size: [f64; 2]) -> Result<[u32; 2], Message> {
    let [width, height] = size.map(|side| side.ceil().max(1.0));
    let side = limits::IMAGE_SIDE;
    let area = limits::IMAGE_PIXELS;
    if width.max(height) > side.into() || width * height > area as f64 {
        return Err(message!(
            "{} of {}×{} is past the limit of {} px a side and {} megapixels; \
             choose a smaller size or scale",
            what,
            width,
            height,
            side,
            area / 1_000_000
        ));
    }
    Ok([width as u32, height as u32])
}
