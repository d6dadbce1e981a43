//! The plugin in an app with no renderer, stepping 0.1 s a frame.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use bevy::asset::AssetLoadFailedEvent;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_arcspark::arcspark::EventKind;
use bevy_arcspark::*;
use std::f32::consts::FRAC_PI_2;
use std::time::{Duration, Instant};
use std::{fs, thread};

/// One particle that stays 10 to the right of its effect and 4 above it, for 0.95 s.
const DOT: &str = r#"(version: 1, name: "first", emitters: [(
    space: Local, position: (10, -4), emission: (bursts: [(count: 1)]), lifetime: 0.95,
    sprite: (image: File("art/tile.png")),
)])"#;

struct Game {
    app: App,
    entity: Entity,
    folder: tempfile::TempDir,
}

impl Game {
    fn new(preset: &str, extras: impl Bundle) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir_all(folder.path().join("fx/art")).unwrap();
        fs::write(folder.path().join("fx/dot.ron"), preset).unwrap();
        fs::copy("../fixtures/tile.png", folder.path().join("fx/art/tile.png")).unwrap();
        let assets = AssetPlugin { file_path: folder.path().display().to_string(), ..default() };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, ArcsparkPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        // The first frame has no length.
        app.update();
        let effect = app.world().resource::<AssetServer>().load("fx/dot.ron");
        let entity = app.world_mut().spawn((ParticleEffect::new(effect), extras)).id();
        Self { app, entity, folder }
    }

    fn started(preset: &str, extras: impl Bundle) -> Self {
        let mut game = Self::new(preset, extras);
        game.until(|game| game.player().is_some());
        game
    }

    fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !done(self) {
            assert!(began.elapsed() < Duration::from_secs(30), "it never happened");
            thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }

    fn player(&mut self) -> Option<Mut<'_, EffectPlayer>> {
        self.app.world_mut().get_mut(self.entity)
    }

    fn exists(&self) -> bool {
        self.app.world().get_entity(self.entity).is_ok()
    }

    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.app.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}

#[test]
fn particles_are_where_bevy_would_put_a_child() {
    let mut game = Game::started(DOT, ());
    let moved = Transform::from_xyz(100.0, 50.0, 3.0);
    for transform in [
        moved,
        moved.with_rotation(Quat::from_rotation_z(FRAC_PI_2)).with_scale(Vec3::splat(2.0)),
        moved.with_rotation(Quat::from_rotation_z(3.0)).with_scale(vec3(-1.0, 1.0, 1.0)),
        moved.with_rotation(Quat::from_rotation_z(-3.0)).with_scale(vec3(3.0, -3.0, 1.0)),
    ] {
        game.app.world_mut().entity_mut(game.entity).insert(transform);
        game.app.update();
        let found = to_bevy(game.player().unwrap().particles()[0].position);
        let wanted = transform.transform_point(vec3(10.0, 4.0, 0.0)).xy();
        assert!(found.distance(wanted) < 1e-3, "{found} is not {wanted}");
    }
}

#[test]
fn it_reports_a_birth_and_a_death_and_then_despawns() {
    let mut game = Game::started(DOT, (ReportEvents, DespawnWhenFinished));
    let mut seen = game.messages::<ParticleMessage>();
    for frame in 2..=10 {
        assert!(game.exists(), "gone before frame {frame}");
        game.app.update();
        seen.extend(game.messages::<ParticleMessage>());
    }
    assert!(!game.exists());
    let seen: Vec<_> = seen.iter().map(|m| (m.entity, m.kind, m.position)).collect();
    let wanted = [EventKind::Birth, EventKind::Death].map(|k| (game.entity, k, vec2(10.0, 4.0)));
    assert_eq!(seen, wanted);
}

#[test]
fn an_effect_that_cannot_load_is_despawned_too() {
    let mut game = Game::new(&DOT.replace("tile", "absent"), DespawnWhenFinished);
    game.until(|game| !game.exists());
}

#[test]
fn speed_scales_time_without_a_restart_and_removal_ends_the_player() {
    let mut game = Game::started(DOT, ());
    game.app.world_mut().get_mut::<ParticleEffect>(game.entity).unwrap().speed = 3.0;
    game.app.update();
    assert!((game.player().unwrap().time() - 0.4).abs() < 1e-9);
    game.app.world_mut().entity_mut(game.entity).remove::<ParticleEffect>();
    game.app.update();
    assert!(game.player().is_none());
}

#[test]
fn a_broken_save_keeps_the_old_effect_and_a_good_one_replaces_it() {
    let mut game = Game::started(DOT, ());
    let file = game.folder.path().join("fx/dot.ron");
    fs::write(&file, DOT.replace("lifetime", "lifetme")).unwrap();
    game.until(|game| {
        let failures = game.messages::<AssetLoadFailedEvent<EffectAsset>>();
        failures.iter().any(|failure| failure.error.to_string().contains("lifetme"))
    });
    assert_eq!(game.player().unwrap().effect().name(), "first");
    fs::write(&file, DOT.replace("first", "second")).unwrap();
    game.until(|game| game.player().unwrap().effect().name() == "second");
}

#[test]
fn saving_an_image_reloads_the_effect() {
    let mut game = Game::started(DOT, ());
    game.app.world_mut().get_mut::<ParticleEffect>(game.entity).unwrap().speed = 0.0;
    let size = |game: &mut Game| game.player().unwrap().batches().next().unwrap().texture().size();
    assert_eq!(size(&mut game), [8, 8]);
    let image = game.folder.path().join("fx/art/tile.png");
    fs::copy("../../assets/textures/glow.png", image).unwrap();
    game.until(|game| size(game) != [8, 8]);
}

#[test]
fn a_system_sets_parameters_and_sends_signals() {
    let gun = r#"(version: 2, looping: true, parameters: {"power": Number()}, emitters: [(starts: On("fire"),
        emission: (bursts: [(count: 8)]), drives: [(by: Parameter("power"), property: Amount)])])"#;
    let mut game = Game::started(gun, ());
    game.player().unwrap().set_parameter("power", 0.5).unwrap();
    game.player().unwrap().signal("fire").unwrap();
    game.app.update();
    assert_eq!(game.player().unwrap().live_count(), 4);
}

#[test]
fn entities_ride_particles_and_each_ends_the_other() {
    let preset = r#"(version: 3, emitters: [(name: "ships", position: (10, -4), emission: (bursts: [(count: 2)]), lifetime: 0.95)])"#;
    let mut game = Game::started(preset, Riders::of(["ships"]));
    let riders = |game: &mut Game| {
        let mut all = game.app.world_mut().query_filtered::<(Entity, &Transform), With<Rider>>();
        all.iter(game.app.world())
            .map(|(entity, at)| (entity, at.translation.xy()))
            .collect::<Vec<_>>()
    };
    let [(first, place), _] = riders(&mut game)[..] else { panic!("two ships are born") };
    assert_eq!(place, vec2(10.0, 4.0));
    game.app.world_mut().despawn(first);
    game.app.update();
    assert_eq!(game.player().unwrap().live_count(), 1);
    game.until(|game| game.player().unwrap().live_count() == 0);
    assert_eq!(riders(&mut game), []);
}
