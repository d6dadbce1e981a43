//! `snapshot srgb|linear TIME FOLDER NAME…` draws each `FOLDER/NAME.ron` at a time, in a window,
//! and saves it as `FOLDER/NAME.png`. `check-pictures` holds these against `arcspark render`.

use bevy::camera::{CompositingSpace, visibility::RenderLayers};
use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::render::{ExtractSchedule, MainWorld, RenderApp};
use bevy::window::WindowResolution;
use bevy_arcspark::{ArcsparkPlugin, EffectAsset, EffectPlayer, ParticleEffect};
use std::collections::VecDeque;
use std::path::PathBuf;

#[derive(Resource)]
struct Shoot {
    time: f64,
    waiting: VecDeque<(Handle<EffectAsset>, PathBuf)>,
    frame: u32,
    shaders_ready: bool,
}

#[derive(Component)]
struct Subject;

fn main() -> Result<AppExit> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [space, time, folder, names @ ..] = &arguments[..] else {
        return Err("usage: snapshot srgb|linear TIME FOLDER NAME…".into());
    };
    let space = if space == "linear" { CompositingSpace::Linear } else { CompositingSpace::Srgb };
    let resolution = WindowResolution::new(512, 512).with_scale_factor_override(1.0);
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(Window { resolution, ..default() }), ..default() })
        .set(AssetPlugin {
            file_path: folder.clone(),
            watch_for_changes_override: Some(false),
            ..default()
        });
    let mut app = App::new();
    app.add_plugins((plugins, ArcsparkPlugin)).add_systems(Update, shoot);
    let assets = app.world().resource::<AssetServer>();
    let job = |name| (assets.load(format!("{name}.ron")), format!("{folder}/{name}.png").into());
    let waiting = names.iter().map(job).collect();
    app.insert_resource(Shoot { time: time.parse()?, waiting, frame: 0, shaders_ready: false });
    app.insert_resource(ClearColor(Color::srgb_u8(0x20, 0x24, 0x2e)));
    app.world_mut().spawn((Camera2d, space, Msaa::Off));
    app.sub_app_mut(RenderApp).add_systems(ExtractSchedule, watch_shaders);
    Ok(app.run())
}

fn watch_shaders(pipelines: Res<PipelineCache>, mut game: ResMut<MainWorld>) {
    game.resource_mut::<Shoot>().shaders_ready = pipelines.waiting_pipelines().next().is_none();
}

fn shoot(
    mut commands: Commands,
    mut shoot: ResMut<Shoot>,
    assets: Res<AssetServer>,
    mut effects: Query<(Entity, Option<&mut EffectPlayer>), With<Subject>>,
    unsaved: Query<(), With<Screenshot>>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some((effect, picture)) = shoot.waiting.front().cloned() else {
        exit.write_batch(unsaved.is_empty().then_some(AppExit::Success));
        return;
    };
    match effects.single_mut() {
        _ if assets.load_state(&effect).is_failed() => _ = exit.write(AppExit::error()),
        Err(_) => {
            // Neither copy may show.
            let copy = ParticleEffect::new(effect);
            let copies = children![
                (copy.clone(), Visibility::Hidden),
                (copy.clone(), RenderLayers::layer(1))
            ];
            commands.spawn((Subject, copy.with_speed(0.0), copies));
        }
        Ok((_, None)) => {}
        Ok((entity, Some(mut player))) => {
            shoot.frame = if shoot.shaders_ready { shoot.frame + 1 } else { 0 };
            // Shaders load first. Then other times come and go, and the picture is taken in the
            // very frame of the last seek, so that a mesh that lags by a frame fails the test.
            player.seek(match shoot.frame {
                5 => 1000.0,
                6 => shoot.time / 8.0,
                _ => shoot.time,
            });
            if shoot.frame == 7 {
                commands.spawn(Screenshot::primary_window()).observe(save_to_disk(picture));
            } else if shoot.frame > 7 && unsaved.is_empty() {
                commands.entity(entity).despawn();
                shoot.waiting.pop_front();
                shoot.frame = 0;
            }
        }
    }
}
