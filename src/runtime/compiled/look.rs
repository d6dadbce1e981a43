//! Everything about how a particle looks.

use super::over_life::OverLife;
use super::sheet::{CompiledSheet, DrawnLayer};
use super::{CompiledOverLife, CompiledRange, CompiledShatter, CompiledText};
use crate::Texture;
use crate::effect::{ColorRange, Driven, Emitter, Flipbook, Pick, Sprite};
use crate::math::Vec2;
use crate::math::random::Property;
use crate::message::message;
use crate::runtime::Assets;
use crate::schema::{At, Problem};
use crate::values::{CompiledGradient, Curve, Range, Rgb};
use std::sync::Arc;

/// What is drawn for a particle.
#[derive(Debug)]
pub enum DrawnAs {
    Sprite,
    Label(CompiledText),
    Piece(CompiledShatter),
}

impl DrawnAs {
    fn new(
        emitter: &Emitter,
        aspect: f32,
        seed: u64,
        assets: &mut Assets,
    ) -> Result<Self, Problem> {
        match (&emitter.text, &emitter.shatter) {
            (None, None) => Ok(Self::Sprite),
            (Some(text), None) => CompiledText::new(text, assets).map(Self::Label).at("text"),
            (None, Some(shatter)) => {
                let width = emitter.size.start.at(0.5).max(0.1);
                let pivot = emitter.sprite.pivot;
                let height = emitter.size.height.map_or(width * f64::from(aspect), |h| h.at(0.5));
                let size = kurbo::Size::new(width, height.max(0.1));
                let corner = (-pivot.x * size.width, -pivot.y * size.height);
                Ok(Self::Piece(CompiledShatter::new(
                    shatter,
                    kurbo::Rect::from_origin_size(corner, size),
                    seed,
                )))
            }
            _ => Err(Problem::new(message!("text cannot be shattered"))).at("shatter"),
        }
    }
}

#[derive(Debug)]
pub struct CompiledLook {
    pub drawn_as: DrawnAs,
    pub sprite: Sprite,
    pub texture: Arc<Texture>,
    /// The columns and rows of `texture`.
    pub grid: [u32; 2],
    pub flipbook: Option<Flipbook>,
    pub sheet: Option<CompiledSheet>,
    pub layers: Vec<DrawnLayer>,
    /// Each particle is one instance, and they are drawn in the order of their births or its reverse.
    pub is_one_instance: bool,
    /// The chances, on each axis.
    pub flips: Option<[f32; 2]>,
    /// From the pivot to the middle of a sprite, in its own sizes. Labels and pieces see to their own.
    pub to_middle: Vec2,
    /// Nothing but its pose at birth moves a sprite from where its particle is.
    pub is_plain: bool,
    pub follows_motion: bool,
    /// Drives or a fade change the size, or the colour, in each frame.
    pub has_size_factors: bool,
    pub has_color_factors: bool,
    /// A frame's height over its width.
    pub aspect: f32,
    pub delay_curves: bool,
    pub size: CompiledOverLife,
    /// Its own height at birth, or else the width's, and how that changes.
    pub height: Option<(Option<CompiledRange>, CompiledOverLife)>,
    pub rotation: CompiledOverLife,
    pub spin: CompiledRange,
    pub quiver: f32,
    pub alpha: CompiledOverLife,
    /// The start and the end, unless they are white.
    pub color: Option<(ColorRange, Option<ColorRange>)>,
    pub gradient: CompiledGradient,
    pub other_gradient: Option<CompiledGradient>,
    pub color_period: Option<f64>,
    pub palette: Vec<Rgb>,
    pub pick: Pick,
}

impl CompiledLook {
    pub fn new(
        emitter: &Emitter,
        is_local: bool,
        seed: u64,
        assets: &mut Assets,
    ) -> Result<Self, Problem> {
        let Emitter { size, rotation, alpha, color, sprite, .. } = emitter;
        let texture = assets.get(&sprite.image).at("image").at("sprite")?;
        let flipbook = sprite.played_flipbook();
        let sheet = CompiledSheet::new(emitter, assets).at("sprite")?;
        let [columns, rows] =
            flipbook.as_ref().map_or([1, 1], |book| [book.columns.0 as u32, book.rows.0 as u32]);
        let [width, height] = texture.size();
        macro_rules! over_life {
            ($value:ident, $property:ident, $bounds:expr, $unit:expr) => {
                OverLife {
                    start: $value.start,
                    end: $value.end,
                    curves: [&$value.over_life, &$value.or_over_life],
                    period: $value.period,
                    property: Property::$property,
                    bounds: $bounds,
                    unit: $unit,
                }
            };
        }
        let sizes = || over_life!(size, SIZE, (0.0, f64::MAX), 1.0);
        // A height of its own keeps the width's proportion to its start.
        let no_curve = Curve::EMPTY;
        let has_curve = !size.height_over_life.is_empty();
        let growth = OverLife {
            start: if size.end.is_some() || size.height.is_none() {
                size.start
            } else {
                Range::ONE
            },
            curves: if has_curve { [&size.height_over_life, &no_curve] } else { sizes().curves },
            ..sizes()
        };
        let aspect = (height as f32 / rows as f32) / (width as f32 / columns as f32);
        let drawn_as = DrawnAs::new(emitter, aspect, seed, assets)?;
        let to_middle = match drawn_as {
            DrawnAs::Sprite => Vec2::new(0.5, 0.5) - sprite.pivot.narrow(),
            _ => Vec2::ZERO,
        };
        let is_sprite = matches!(drawn_as, DrawnAs::Sprite);
        let flips = Some([sprite.flip_x as f32, sprite.flip_y as f32])
            .filter(|flips| is_sprite && *flips != [0.0; 2]);
        let is_moved = flips.is_some() || to_middle != Vec2::ZERO || sprite.snap > 0.0 || is_local;
        Ok(Self {
            drawn_as,
            to_middle,
            is_plain: !is_moved,
            has_size_factors: emitter.drives.iter().any(|drive| {
                drive.property == Driven::Height || drive.property == Driven::Size && drive.live
            }),
            has_color_factors: emitter.fade_on_stop.is_some()
                || emitter.drives.iter().any(|drive| {
                    drive.property == Driven::Alpha || drive.property == Driven::Color && drive.live
                }),
            follows_motion: rotation.face_motion || sprite.stretch > 0.0,
            sprite: sprite.clone(),
            aspect: if emitter.text.is_some() { 1.0 } else { aspect },
            texture: sheet.as_ref().map_or(texture, CompiledSheet::texture),
            grid: sheet.as_ref().map_or([columns, rows], |sheet| sheet.recipe.grid()),
            layers: sheet
                .as_ref()
                .map_or(vec![DrawnLayer::default()], |sheet| sheet.layers(sprite)),
            is_one_instance: is_sprite
                && sheet.as_ref().is_none_or(|sheet| sheet.recipe.layers.len() == 1)
                && !sprite.sort_by_y
                && sprite.squash == 0.0,
            flips,
            sheet,
            flipbook,
            delay_curves: emitter.timing.delay_curves,
            size: CompiledOverLife::new(sizes()),
            height: (has_curve || size.height.is_some()).then(|| {
                (
                    size.height.map(|height| CompiledRange::new(height, Property::HEIGHT)),
                    CompiledOverLife::new(growth),
                )
            }),
            rotation: CompiledOverLife::new(over_life!(
                rotation,
                ROTATION,
                (f64::MIN, f64::MAX),
                1.0
            )),
            spin: CompiledRange::new(rotation.spin, Property::SPIN),
            quiver: emitter.collision.as_ref().map_or(0.0, |collision| collision.quiver as f32),
            alpha: CompiledOverLife::new(over_life!(alpha, ALPHA, (0.0, 1.0), 255.0)),
            color: Some((color.start.clone(), color.end.clone()))
                .filter(|ends| !matches!(ends, (ColorRange::One(Rgb::WHITE), None))),
            gradient: CompiledGradient::new(&color.over_life)
                .unwrap_or_else(CompiledGradient::white),
            other_gradient: CompiledGradient::new(&color.or_over_life),
            color_period: color.period,
            palette: color.palette.to_vec(),
            pick: color.pick,
        })
    }
}
