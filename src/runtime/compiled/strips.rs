//! Trails, ribbons and beams, as their mesher reads them.

use super::breaks::Breaks;
use super::{Birth, Run};
use crate::Texture;
use crate::ballistics::{Names, Route};
use crate::effect::{Beam, Emission, Ribbon, Strip, StripEnd, StripFlipbook, Trail};
use crate::math::Ticks;
use crate::math::random::Property;
use crate::math::random::mix;
use crate::message::message;
use crate::runtime::Assets;
use crate::schema::{At, Problem};
use crate::simd::{LANES, Mask, wide};
use crate::values::{CompiledCurve, CompiledGradient};
use std::sync::Arc;

#[derive(Debug)]
pub struct CompiledStrip {
    pub texture: Arc<Texture>,
    pub width: f32,
    pub widths: Option<CompiledCurve>,
    /// Its largest width, in widths of its particle.
    pub widest: f32,
    pub colors: Option<CompiledGradient>,
    pub alphas: Option<CompiledCurve>,
    pub own_color: bool,
    pub tile: Option<f32>,
    pub pins_tiles: bool,
    pub flipbook: Option<StripFlipbook>,
    pub scroll: f64,
    /// The head and the tail.
    pub ends: [StripEnd; 2],
    /// The image starts at the head, and not at the tail.
    pub is_reversed: bool,
}

impl CompiledStrip {
    fn new(strip: &Strip, assets: &mut Assets) -> Result<Self, Problem> {
        let widths = CompiledCurve::new(&strip.width_along);
        Ok(Self {
            widest: (strip.width * widths.as_ref().map_or(1.0, CompiledCurve::highest)) as f32,
            texture: assets.get(&strip.image).at("image").at("strip")?,
            width: strip.width as f32,
            widths,
            colors: CompiledGradient::new(&strip.color_along),
            alphas: CompiledCurve::new(&strip.alpha_along),
            own_color: strip.own_color,
            tile: strip.tile.map(|length| length as f32),
            pins_tiles: false,
            flipbook: strip.flipbook.clone(),
            scroll: strip.scroll,
            ends: [strip.head, strip.tail],
            is_reversed: false,
        })
    }

    /// Whether the mesher's triangles are drawn as they are.
    pub fn is_plain(&self) -> bool {
        self.tile.is_none() && self.scroll == 0.0 && self.ends == [StripEnd::Flat; 2]
    }

    /// Whether each strip has a frame or a place in its tiles of its own.
    pub fn is_individual(&self) -> bool {
        self.pins_tiles || self.flipbook.is_some()
    }

    /// The tiles that a strip can always have. Any more come out of what a frame has to spare.
    pub fn sure_tiles(points: usize) -> usize {
        64.max(4 * points)
    }

    /// The points that a strip of this many is drawn with, at most.
    pub fn cost(&self, points: usize) -> f64 {
        let tiles = self.tile.map_or(0, |_| Self::sure_tiles(points));
        (points + tiles + if self.is_plain() { 0 } else { 12 }) as f64
    }
}

#[derive(Debug)]
pub struct CompiledTrail {
    pub strip: CompiledStrip,
    share: f32,
    pub lifetime: Ticks,
    /// Not a flag: the compiler would test one even in a `None`, and valgrind reports that.
    pub linger: Ticks,
}

impl CompiledTrail {
    pub fn new(trail: &Trail, assets: &mut Assets) -> Result<Self, Problem> {
        let lifetime = Ticks::from_seconds(trail.lifetime);
        Ok(Self {
            strip: CompiledStrip {
                pins_tiles: trail.pin_tiles,
                ..CompiledStrip::new(&trail.strip, assets)?
            },
            share: trail.share as f32,
            lifetime,
            linger: if trail.die_with_particle { Ticks::ZERO } else { lifetime },
        })
    }

    /// Grid points kept for each particle: its lifetime's worth, one behind and one ahead.
    pub fn points(&self) -> usize {
        self.lifetime.split(Ticks::FRAME).0 as usize + 4
    }

    /// The lanes whose particles get a trail.
    pub fn chosen(&self, keys: &[u32; LANES]) -> Mask {
        wide!(Mask::from_fn(|i| Property::TRAIL.pick(keys[i]) < self.share))
    }
}

#[derive(Debug)]
pub struct CompiledRibbon {
    pub strip: CompiledStrip,
    count: i64,
    pub rests: Breaks,
    /// From one birth to the next, if they come by distance.
    pub spacing: f64,
}

impl CompiledRibbon {
    pub fn new(
        ribbon: &Ribbon,
        emission: &Emission,
        rests: Breaks,
        assets: &mut Assets,
    ) -> Result<Self, Problem> {
        // A birth's number then tells how far along the way it lies, with no need of earlier births.
        let rule = message!("a ribbon can pin its tiles only if all of its births are by distance");
        Problem::unless(!ribbon.pin_tiles || emission.is_only_by_distance(), rule)
            .at("pin_tiles")?;
        Ok(Self {
            strip: CompiledStrip {
                pins_tiles: ribbon.pin_tiles,
                ..CompiledStrip::new(&ribbon.strip, assets)?
            },
            count: ribbon.count.0 as i64,
            rests,
            spacing: emission.distance.as_ref().map_or(0.0, |distance| distance.spacing),
        })
    }

    /// How many births of its run came before it.
    pub fn serial(birth: &Birth) -> i64 {
        birth.burst_number.wrapping_mul(birth.count.into()).wrapping_add(birth.index.into())
    }

    /// Each trigger and each parent has ribbons of its own.
    pub fn ribbon_id(&self, run: Run, birth: &Birth) -> u32 {
        mix(run.id ^ run.side_bit(), Self::serial(birth).rem_euclid(self.count) as u64) as u32
    }
}

#[derive(Debug)]
pub struct CompiledBeam {
    pub strip: CompiledStrip,
    pub route: Route,
    pub beam: Beam,
}

impl CompiledBeam {
    pub const MAX_PIECES: u16 = 256;

    pub fn new(beam: &Beam, names: &Names<'_>, assets: &mut Assets) -> Result<Self, Problem> {
        let route = Route::new(&beam.to, beam.rail.as_ref(), names)?;
        Ok(Self {
            strip: CompiledStrip { is_reversed: true, ..CompiledStrip::new(&beam.strip, assets)? },
            route,
            beam: beam.clone(),
        })
    }
}
