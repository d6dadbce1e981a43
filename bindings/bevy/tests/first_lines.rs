//! The lines that the site shows for Bevy.

use bevy::{camera::CompositingSpace, prelude::*};
use bevy_arcspark::{ArcsparkPlugin, EffectPlayer, ParticleEffect};

#[test]
fn they_play_the_preset() {
    let mut app = App::new();
    let assets = AssetPlugin { file_path: "../../presets".into(), ..default() };
    app.add_plugins((MinimalPlugins, TransformPlugin, assets));
    // #region
    app.add_plugins(ArcsparkPlugin);
    app.add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
        commands.spawn((Camera2d, CompositingSpace::Srgb));
        commands.spawn(ParticleEffect::new(assets.load("fountain.ron")));
    });
    // #endregion
    let mut players = app.world_mut().query::<&mut EffectPlayer>();
    let mut frames = 0..15_000;
    assert!(frames.any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        app.update();
        players.iter_mut(app.world_mut()).any(|mut player| player.live_count() > 0)
    }));
}
