//! The images and fonts that a preset names.

use super::{Emitter, Font, Image, Preset, Shape};

#[derive(Clone, Copy, Debug)]
pub enum Asset<'a> {
    Image(&'a Image),
    Font(&'a String),
}

impl Preset {
    /// Once for each use.
    pub fn assets(&self) -> impl Iterator<Item = Asset<'_>> {
        self.emitters.iter().flat_map(|Emitter { sprite, shape, text, trail, ribbon, .. }| {
            let stencil = if let Shape::Image(stencil) = shape { Some(stencil) } else { None };
            let images = [
                Some(&sprite.image),
                trail.as_ref().map(|trail| &trail.strip.image),
                ribbon.as_ref().map(|ribbon| &ribbon.strip.image),
                stencil.map(|stencil| &stencil.image),
            ];
            let font = text.as_ref().and_then(|text| match &text.font {
                Font::Sheet(sheet) => Some(Asset::Image(&sheet.image)),
                Font::File(name) => Some(Asset::Font(name)),
                Font::Builtin => None,
            });
            images.into_iter().flatten().map(Asset::Image).chain(font)
        })
    }
}
