//! Starts players, and moves them with their entities.

use crate::{EffectAsset, to_arcspark, to_bevy};
use arcspark::{EventKind, Player};
use bevy::ecs::{lifecycle::HookContext, world::DeferredWorld};
use bevy::prelude::*;

/// Plays an effect at this entity, following its position, turn, scale and mirroring.
/// Its `z`, `Visibility` and `RenderLayers` apply too. It gets an [`EffectPlayer`] once loaded.
#[derive(Component, Clone, Debug)]
#[require(Transform, Visibility)]
#[component(on_remove = remove_player)]
#[non_exhaustive]
pub struct ParticleEffect {
    /// Another one takes over at the same time, and keeps all that the player has been told.
    pub effect: Handle<EffectAsset>,
    /// A factor on `Time`. The default is 1, and 0 pauses.
    pub speed: f32,
}

fn remove_player(mut world: DeferredWorld<'_>, context: HookContext) {
    world.commands().entity(context.entity).try_remove::<EffectPlayer>();
}

impl ParticleEffect {
    /// Plays `effect` as soon as it has loaded.
    pub fn new(effect: Handle<EffectAsset>) -> Self {
        Self { effect, speed: 1.0 }
    }

    /// Sets [`speed`](Self::speed).
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }
}

/// The [`Player`] of a [`ParticleEffect`], for triggers, targets, hit tests and the rest. Its y
/// grows downwards: see [`to_arcspark`] and [`to_bevy`]. The plugin sets its pose and advances it.
///
/// It is inserted when the effect has loaded, so set it up in an observer. A reload inserts it again,
/// with the time and the settings that it had.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_arcspark::EffectPlayer;
/// fn only_triggers(new: On<Insert, EffectPlayer>, mut players: Query<&mut EffectPlayer>) {
///     if let Ok(mut player) = players.get_mut(new.entity) {
///         player.stop_emitting();
///     }
/// }
/// ```
#[derive(Component, Debug, Deref, DerefMut)]
pub struct EffectPlayer {
    #[deref]
    player: Player,
    asset: AssetId<EffectAsset>,
}

impl EffectPlayer {
    fn follow(&mut self, transform: &GlobalTransform) {
        let right = transform.affine().x_axis.xy();
        let up = transform.affine().y_axis.xy();
        let origin = transform.translation().xy();
        self.player.set_transform(to_arcspark(right), to_arcspark(-up), to_arcspark(origin));
    }
}

/// Despawns the entity once its effect has nothing left to show, or has failed to load.
/// A looping effect finishes only after [`Player::stop_emitting`] or [`Player::stop_after_cycle`].
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct DespawnWhenFinished;

/// Makes an effect write a [`ParticleMessage`] for each birth, collision, arrival, marker and death.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ReportEvents;

/// A moment in the life of a particle whose effect has [`ReportEvents`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleMessage {
    /// The entity with the [`ParticleEffect`]. It may have been despawned since.
    pub entity: Entity,
    /// What happened.
    pub kind: EventKind,
    /// A place in [`arcspark::Effect::emitters`].
    pub emitter: usize,
    /// The particle's id.
    pub id: u64,
    /// When, on the player's clock.
    pub time: f64,
    /// Where, in Bevy's world.
    pub position: Vec2,
    /// For a marker, a place in [`arcspark::Effect::markers`].
    pub marker: Option<usize>,
    /// For an arrival at one of a list of targets, its id. [`Entity::to_bits`] makes a good one.
    pub target: Option<u64>,
    /// For a death, whether [`Player::cancel`] was the cause.
    pub is_cancelled: bool,
}

type Starting<'a> = (
    Entity,
    &'a ParticleEffect,
    &'a GlobalTransform,
    Option<&'a EffectPlayer>,
    Has<ReportEvents>,
    Has<DespawnWhenFinished>,
);

pub fn start(
    mut commands: Commands,
    mut changes: MessageReader<AssetEvent<EffectAsset>>,
    (assets, server): (Res<Assets<EffectAsset>>, Res<AssetServer>),
    effects: Query<Starting<'_>>,
) {
    let changes: Vec<_> = changes.read().collect();
    for (entity, effect, transform, playing, reports, despawns) in &effects {
        let asset = effect.effect.id();
        let reloaded = changes.iter().any(|change| change.is_modified(asset));
        if playing.is_some_and(|playing| playing.asset == asset) && !reloaded {
            continue;
        }
        if let Some(loaded) = assets.get(asset) {
            let player = playing.map_or_else(|| loaded.play(), |playing| playing.player.clone());
            let mut player = EffectPlayer { player, asset };
            if playing.is_some() {
                player.set_effect(loaded);
            }
            player.follow(transform);
            player.record_events(reports);
            commands.entity(entity).try_insert(player);
        } else if despawns && server.load_state(asset).is_failed() {
            commands.entity(entity).try_despawn();
        }
    }
}

type Playing<'a> = (
    Entity,
    &'a ParticleEffect,
    &'a GlobalTransform,
    &'a mut EffectPlayer,
    Has<ReportEvents>,
    Has<DespawnWhenFinished>,
);

pub fn advance(
    mut commands: Commands,
    time: Res<Time>,
    mut effects: Query<Playing<'_>>,
    mut messages: MessageWriter<ParticleMessage>,
) {
    effects.par_iter_mut().for_each(|(_, effect, transform, mut player, reports, _)| {
        player.follow(transform);
        player.record_events(reports);
        player.advance(time.delta_secs_f64() * f64::from(effect.speed));
    });
    for (entity, _, _, mut player, _, despawns) in &mut effects {
        messages.write_batch(player.drain_events().map(|event| {
            let arcspark::Event {
                kind,
                emitter,
                id,
                time,
                position,
                marker,
                target,
                is_cancelled,
                ..
            } = event;
            ParticleMessage {
                entity,
                kind,
                emitter,
                id,
                time,
                position: to_bevy(position),
                marker,
                target,
                is_cancelled,
            }
        }));
        if despawns && player.is_finished() {
            commands.entity(entity).try_despawn();
        }
    }
}
