//! Plays Arcspark particle effects in Bevy's 2D world.
//!
//! ```no_run
//! use bevy::{camera::CompositingSpace, prelude::*};
//! use bevy_arcspark::{ArcsparkPlugin, ParticleEffect};
//!
//! App::new().add_plugins((DefaultPlugins, ArcsparkPlugin)).add_systems(Startup, setup).run();
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>) {
//!     // The editor blends in sRGB. Bevy's default is linear light.
//!     commands.spawn((Camera2d, CompositingSpace::Srgb));
//!     commands.spawn(ParticleEffect::new(assets.load("fountain.ron")));
//! }
//! ```

mod asset;
mod draw;
mod material;
mod play;
mod riders;

pub use arcspark;
pub use asset::EffectAsset;
pub use play::{DespawnWhenFinished, EffectPlayer, ParticleEffect, ParticleMessage, ReportEvents};
pub use riders::{Rider, Riders};

use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;

/// Loads, plays and draws effects. Add it after `DefaultPlugins`.
/// In an app with no renderer, such as a server, it only loads and plays them.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArcsparkPlugin;

/// Where effects start and advance: in `PostUpdate`, once transforms have propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ArcsparkSystems;

impl Plugin for ArcsparkPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<EffectAsset>()
            .register_asset_loader(asset::PresetLoader::default())
            .add_message::<ParticleMessage>()
            .configure_sets(PostUpdate, ArcsparkSystems.after(TransformSystems::Propagate))
            .add_systems(
                PostUpdate,
                (play::start, riders::kill_unridden, play::advance, riders::seat)
                    .chain()
                    .in_set(ArcsparkSystems),
            );
        if app.get_sub_app(RenderApp).is_some() {
            // Meshes written here must reach the screen in this same frame.
            let draw = (draw::prepare, draw::draw)
                .chain()
                .after(CameraUpdateSystems)
                .after(ArcsparkSystems)
                .after(VisibilitySystems::VisibilityPropagate)
                .before(AssetEventSystems)
                .before(VisibilitySystems::CheckVisibility);
            app.init_resource::<draw::List>()
                .add_plugins(material::plugin)
                .add_systems(PostUpdate, draw);
        }
    }
}

/// A place in Bevy's world, where y grows upwards, as an [`EffectPlayer`] takes it.
///
/// ```
/// assert_eq!(bevy_arcspark::to_arcspark(bevy::math::vec2(3.0, 4.0)), [3.0, -4.0]);
/// ```
pub fn to_arcspark(place: Vec2) -> [f32; 2] {
    [place.x, -place.y]
}

/// A position or a velocity from an [`EffectPlayer`], in Bevy's world.
///
/// ```
/// assert_eq!(bevy_arcspark::to_bevy([3.0, -4.0]), bevy::math::vec2(3.0, 4.0));
/// ```
pub fn to_bevy([x, y]: [f32; 2]) -> Vec2 {
    Vec2::new(x, -y)
}
