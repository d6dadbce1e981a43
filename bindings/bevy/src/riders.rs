//! Entities that ride particles.

use crate::{EffectPlayer, to_bevy};
use bevy::ecs::{lifecycle::HookContext, world::DeferredWorld};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// Spawns an entity with [`Rider`] for each particle of these emitters, in place of its sprite, and
/// moves it. Despawning the entity kills its particle, and the other way round.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_arcspark::Rider;
/// fn dress(new: On<Add, Rider>, mut commands: Commands) {
///     commands.entity(new.entity).insert(Name::new("ship"));
/// }
/// ```
#[derive(Component, Debug)]
#[component(on_remove = despawn_riders)]
pub struct Riders {
    emitters: Vec<String>,
    by_particle: HashMap<u64, Entity>,
    /// The player's time when they were last moved.
    seated_at: f64,
}

impl Riders {
    /// For the emitters of these names.
    pub fn of(emitters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            emitters: emitters.into_iter().map(Into::into).collect(),
            by_particle: HashMap::new(),
            seated_at: 0.0,
        }
    }
}

/// An entity that rides a particle. Its `z` and its scale are the game's to set.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Rider {
    /// The entity with the [`Riders`].
    pub effect: Entity,
    /// A place in [`arcspark::Effect::emitters`].
    pub emitter: usize,
    /// The particle's id. As a target's id, it holds through a restore.
    pub id: u64,
}

fn despawn_riders(mut world: DeferredWorld<'_>, context: HookContext) {
    let riders = world
        .get::<Riders>(context.entity)
        .map(|it| it.by_particle.values().copied().collect::<Vec<_>>());
    for rider in riders.into_iter().flatten() {
        world.commands().entity(rider).try_despawn();
    }
}

pub fn kill_unridden(
    effects: Query<(&mut EffectPlayer, &mut Riders)>,
    there: Query<(), With<Rider>>,
) {
    for (mut player, mut riders) in effects {
        let mut gone: Vec<u64> = riders
            .by_particle
            .extract_if(|_, rider| !there.contains(*rider))
            .map(|(id, _)| id)
            .collect();
        gone.sort_unstable();
        // A player that the game has restored gets its riders back.
        if player.time() == riders.seated_at {
            for id in gone {
                player.kill(id);
            }
        }
    }
}

type Seated<'a> = (&'a mut Transform, &'a mut GlobalTransform);

pub fn seat(
    mut commands: Commands,
    effects: Query<(Entity, &mut EffectPlayer, &mut Riders)>,
    mut seated: Query<Seated<'_>, With<Rider>>,
) {
    for (effect, mut player, riders) in effects {
        let Riders { emitters, by_particle, seated_at } = riders.into_inner();
        let mut before = std::mem::take(by_particle);
        *seated_at = player.time();
        for name in emitters.iter() {
            if let Err(cause) = player.set_sprites_hidden(name, true) {
                warn_once!("{cause}");
            }
            for particle in player.particles_of(name).unwrap_or_default() {
                let place = |old: Transform| Transform {
                    translation: to_bevy(particle.position).extend(old.translation.z),
                    rotation: Quat::from_rotation_z(-particle.rotation.to_radians()),
                    ..old
                };
                let rider = before.remove(&particle.id).unwrap_or_else(|| {
                    let rider = Rider { effect, emitter: particle.emitter, id: particle.id };
                    let first = place(Transform::IDENTITY);
                    commands.spawn((rider, first, GlobalTransform::from(first))).id()
                });
                // Transforms have propagated already.
                if let Ok((mut own, mut global)) = seated.get_mut(rider) {
                    *own = place(*own);
                    *global = (*own).into();
                }
                by_particle.insert(particle.id, rider);
            }
        }
        for rider in before.into_values() {
            commands.entity(rider).try_despawn();
        }
    }
}
