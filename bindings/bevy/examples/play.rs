//! `cargo run --example play -- FILE.ron` plays a preset under the mouse, and reloads it when it is
//! saved. A click leaves a copy behind, which plays one cycle and despawns.

use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use bevy_arcspark::{ArcsparkPlugin, DespawnWhenFinished, EffectPlayer, ParticleEffect};
use std::path::PathBuf;

#[derive(Component)]
struct UnderMouse;

fn main() -> Result<AppExit> {
    let gallery = concat!(env!("CARGO_MANIFEST_DIR"), "/../../presets/fountain.ron");
    let file = std::env::args_os().nth(1).map_or(gallery.into(), PathBuf::from).canonicalize()?;
    let (folder, name) = file.parent().zip(file.file_name()).ok_or("that is not a file")?;
    let assets = AssetPlugin { file_path: folder.display().to_string(), ..default() };
    let name = PathBuf::from(name);
    let setup = move |mut commands: Commands, assets: Res<AssetServer>| {
        commands.spawn((Camera2d, CompositingSpace::Srgb));
        commands.spawn((ParticleEffect::new(assets.load(name.clone())), UnderMouse));
    };
    Ok(App::new()
        .add_plugins((DefaultPlugins.set(assets), ArcsparkPlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, (follow_the_mouse, end_copies, repeat))
        .run())
}

fn follow_the_mouse(
    mut commands: Commands,
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    effect: Single<(&ParticleEffect, &mut Transform), With<UnderMouse>>,
) {
    let Some(cursor) = window.cursor_position() else { return };
    let (effect, mut transform) = effect.into_inner();
    transform.translation = ((cursor - window.size() / 2.0) * vec2(1.0, -1.0)).extend(0.0);
    if buttons.just_pressed(MouseButton::Left) {
        commands.spawn((effect.clone(), *transform, DespawnWhenFinished));
    }
}

fn end_copies(copies: Query<&mut EffectPlayer, With<DespawnWhenFinished>>) {
    for mut player in copies {
        if player.effect().is_looping() && player.time() >= player.effect().duration() {
            player.stop_emitting();
        }
    }
}

fn repeat(mut player: Single<&mut EffectPlayer, With<UnderMouse>>) {
    if player.is_finished() {
        player.restart();
    }
}
