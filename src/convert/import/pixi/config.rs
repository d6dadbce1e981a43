//! What an emitter's config says, in either of its forms. Its axes and angles are ours.

use super::json::Json;
use super::ramp::{Ease, Ramp};
use super::textures::TextureSet;
use crate::convert::import::Reader;
use crate::convert::import::reader::ITSELF;
use crate::effect::Blend;
use crate::schema::limits;
use crate::values::{Range, Xy};
use kurbo::{Point, Rect};

#[derive(Clone)]
pub struct Config {
    pub lifetime: Range,
    pub ease: Ease,
    /// Seconds from one wave to the next.
    pub interval: f64,
    pub wave_size: f64,
    pub spawn_chance: f64,
    /// `None` if it never stops.
    pub emitter_lifetime: Option<f64>,
    pub max_particles: f64,
    /// How much of all the particles this variant of the config has.
    pub share: f64,
    pub position: Xy,
    pub adds_at_back: bool,
    pub spawn: Spawn,
    pub movement: Movement,
    /// It turns the sprite and its flight alike.
    pub heading: Range,
    pub spin: Range,
    pub spin_acceleration: f64,
    /// The sprite's angle at birth, in place of the heading.
    pub fixed_rotation: Option<f64>,
    pub alpha: Ramp<1>,
    pub scale: Ramp<1>,
    pub scale_factor: Range,
    pub color: Ramp<3>,
    pub blend: Blend,
    /// Each particle has one of these. There is at least one.
    pub texture_sets: Vec<TextureSet>,
}

#[derive(Clone)]
pub enum Spawn {
    Point,
    Rectangle(Rect),
    /// With `turns`, a particle's heading counts from the way out of the centre.
    Torus {
        center: Xy,
        radius: Range,
        turns: bool,
    },
    Chains(Vec<Vec<Point>>),
    /// Without a `spacing`, the angles are random.
    Burst {
        start: f64,
        spacing: f64,
        distance: f64,
    },
}

#[derive(Clone)]
pub enum Movement {
    /// With a `path`, the speed is that of its x.
    Speed {
        speed: Ramp<1>,
        factor: Range,
        path: Option<String>,
    },
    Acceleration {
        speed: Range,
        acceleration: Xy,
        turns: bool,
        max_speed: f64,
    },
}

impl Movement {
    pub fn steady(speed: Range) -> Self {
        Self::Speed { speed: Ramp::fixed([1.0]), factor: speed, path: None }
    }
}

/// A random factor between a minimum multiplier and 1.
pub fn multiplier(json: &Json<'_>) -> Range {
    let minimum = json.number(ITSELF, 1.0);
    Range(minimum.min(1.0), minimum.max(1.0))
}

impl Config {
    /// The part that both forms share, with the library's values for what is missing or not positive.
    pub fn read(top: &Json<'_>) -> Self {
        let positive =
            |key, usual| Some(top.number(key, usual)).filter(|n| *n > 0.0).unwrap_or(usual);
        // These are for the game's code, which starts and updates the emitter.
        top.pass_over_if(|key| ["emit", "autoUpdate"].contains(&key));
        let Range(shortest, longest) = top.get("lifetime").range(["min", "max"], 1.0);
        Self {
            lifetime: Range(shortest.max(0.0), longest.max(0.0)),
            ease: Ease::read(&top.get("ease")),
            interval: positive("frequency", 1.0).max(1.0 / limits::BIRTHS_A_SECOND),
            wave_size: positive("particlesPerWave", 1.0).ceil(),
            spawn_chance: positive("spawnChance", 1.0).min(1.0),
            emitter_lifetime: Some(top.number("emitterLifetime", 0.0)).filter(|time| *time > 0.0),
            max_particles: positive("maxParticles", 1000.0).ceil(),
            share: 1.0,
            position: top.get("pos").point(),
            adds_at_back: top.flag("addAtBack"),
            spawn: Spawn::Point,
            movement: Movement::steady(Range::ZERO),
            heading: Range::ZERO,
            spin: Range::ZERO,
            spin_acceleration: 0.0,
            fixed_rotation: None,
            alpha: Ramp::fixed([1.0]),
            scale: Ramp::fixed([1.0]),
            scale_factor: Range::ONE,
            color: Ramp::fixed([255.0; 3]),
            blend: Blend::Normal,
            texture_sets: vec![TextureSet::default()],
        }
    }

    pub fn read_blend(&mut self, json: &Json<'_>) {
        self.blend = match json.string().to_lowercase().replace(' ', "_").trim_end_matches("_npm") {
            "add" => Blend::Add,
            "multiply" => Blend::Multiply,
            "screen" => Blend::Screen,
            "" | "normal" => Blend::Normal,
            _ => {
                json.note_unknown("normal");
                Blend::Normal
            }
        };
    }
}

impl Spawn {
    pub fn rectangle(json: &Json<'_>) -> Self {
        let size = (json.number("w", 0.0), json.number("h", 0.0));
        Self::Rectangle(Rect::from_origin_size(json.point().point(), size))
    }

    /// From a list of points, or a list of such lists.
    pub fn chains(json: &Json<'_>) -> Self {
        let lists = if json.value[0].is_array() { json.items() } else { vec![json.clone()] };
        let points = |list: &Json<'_>| -> Vec<Point> {
            list.items().iter().map(|item| item.point().point()).collect()
        };
        let chains: Vec<_> = lists.iter().map(points).filter(|chain| chain.len() > 1).collect();
        if chains.is_empty() { Self::Point } else { Self::Chains(chains) }
    }
}
