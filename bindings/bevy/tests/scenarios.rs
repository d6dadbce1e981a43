//! Runs `bindings/scenarios.txt` in an app with no renderer.

#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_arcspark::arcspark::{Area, Effect, EventKind};
use bevy_arcspark::*;
use std::time::Duration;

struct Game {
    app: App,
    entity: Entity,
    births: usize,
}

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, ArcsparkPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        let effect = ParticleEffect::new(Handle::default()).with_speed(0.0);
        let entity = app.world_mut().spawn((effect, ReportEvents)).id();
        Self { app, entity, births: 0 }
    }

    fn get<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> Mut<'_, C> {
        self.app.world_mut().get_mut(self.entity).unwrap()
    }

    fn player(&mut self) -> Mut<'_, EffectPlayer> {
        self.get()
    }

    fn set_preset(&mut self, preset: &str) {
        let asset = EffectAsset(Effect::from_ron(preset).unwrap());
        let handle = self.app.world_mut().resource_mut::<Assets<EffectAsset>>().add(asset);
        self.get::<ParticleEffect>().effect = handle;
    }

    fn frame(&mut self) {
        self.app.update();
        let mut messages = self.app.world_mut().resource_mut::<Messages<ParticleMessage>>();
        self.births += messages.drain().filter(|message| message.kind == EventKind::Birth).count();
    }

    /// Gives what a check finds.
    fn run(&mut self, verb: &str, rest: &str) -> Option<usize> {
        let n: Vec<f32> = rest.split(' ').map_while(|word| word.parse().ok()).collect();
        match verb {
            "births" => return Some(self.births),
            "live" => return Some(self.player().live_count()),
            "finished" => return Some(self.player().is_finished().into()),
            "time" => return Some((self.player().time() * 60.0).round() as usize),
            "hits" => {
                let area = Area::Circle { center: [n[0], n[1]], radius: n[2] };
                return Some(self.player().hits(area).len());
            }
            "play" | "once" => {
                self.set_preset(rest);
                // The player comes in a frame that takes no time.
                self.frame();
                if verb == "once" {
                    self.player().stop_after_cycle();
                }
                self.get::<ParticleEffect>().speed = 1.0;
            }
            "swap" => self.set_preset(rest),
            "frames" => {
                for _ in 0..n[0] as usize {
                    self.frame();
                }
            }
            "move" => self.get::<Transform>().translation = to_bevy([n[0], n[1]]).extend(0.0),
            "pause" | "resume" => self.get::<ParticleEffect>().speed = f32::from(verb == "resume"),
            "restart" => self.player().restart(),
            "stop" => self.player().stop_emitting(),
            "off" | "on" => self.player().set_emitting(verb == "on"),
            "clear" => self.player().clear(),
            "signal" => self.player().signal(rest).unwrap(),
            "trigger" => self.player().trigger([n[0], n[1]]).unwrap(),
            _ => panic!("there is no step {verb}"),
        }
        None
    }
}

#[test]
fn every_scenario_holds() {
    let scenarios: Vec<_> = include_str!("../../scenarios.txt").split("\n= ").skip(1).collect();
    assert!(!scenarios.is_empty());
    for scenario in scenarios {
        let mut game = Game::new();
        let mut lines = scenario.trim().lines();
        let name = lines.next().unwrap();
        for line in lines {
            let (verb, rest) = line.split_once(' ').unwrap_or((line, ""));
            if let Some(found) = game.run(verb, rest) {
                assert_eq!(Some(&*found.to_string()), line.rsplit(' ').next(), "{name}: {line}");
            }
        }
    }
}
