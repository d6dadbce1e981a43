//! What a game reads from a player, and the shapes that it tests against.

use crate::boundary::{ArcsparkStatus, Failure, answer, array, guard, present, texts};
use crate::player::ArcsparkPlayer;
use arcspark::{Area, EventKind, Obstacle, Particle};
use std::ffi::c_char;
use std::mem::MaybeUninit;

/// Where a player has got to.
#[repr(C)]
pub struct ArcsparkPlayerInfo {
    /// Seconds since the start. It runs on from cycle to cycle.
    pub time: f64,
    /// How many particles are alive.
    pub live_count: usize,
    /// Whether nothing is left to see and nothing more will be born. An effect that waits for a
    /// signal, or to be turned on, has not finished.
    pub finished: bool,
}

/// One particle, in the world.
#[repr(C)]
pub struct ArcsparkParticle {
    /// The same on every machine and at every frame rate, and unique in its player.
    pub id: u64,
    /// A place in the effect's emitters.
    pub emitter: u32,
    /// Its place in its burst or group.
    pub index: u32,
    /// Seconds since its birth.
    pub age: f32,
    /// In pixels.
    pub position: [f32; 2],
    /// In pixels a second.
    pub velocity: [f32; 2],
    /// The sprite's width and height.
    pub size: [f32; 2],
    /// Half its smaller side, times the emitter's hitbox scale.
    pub radius: f32,
    /// Degrees clockwise.
    pub rotation: f32,
    /// Red, green, blue and straight alpha, from 0 to 1.
    pub color: [f32; 4],
}

/// An array of particles.
#[repr(C)]
pub struct ArcsparkParticles {
    pub items: *const ArcsparkParticle,
    pub count: usize,
}

/// A particle that has touched an area.
#[repr(C)]
pub struct ArcsparkContact {
    /// As it is now, or was when it died.
    pub particle: ArcsparkParticle,
    /// The point of the area that it touched first.
    pub point: [f32; 2],
}

/// An array of contacts.
#[repr(C)]
pub struct ArcsparkContacts {
    pub items: *const ArcsparkContact,
    pub count: usize,
}

/// What happened to a particle. Ignore a kind that you do not know.
#[repr(C)]
pub enum ArcsparkEventKind {
    /// It was born.
    Birth = 0,
    /// It hit a collider or an obstacle.
    Collision = 1,
    /// It reached its target or the end of its rail, or its timed motion ended.
    Arrival = 2,
    /// Its life ended, or it was killed.
    Death = 3,
    /// It passed a marker, or the timeline or a track did. Then the id is 0.
    Marker = 4,
}

/// A moment in a particle's life.
#[repr(C)]
pub struct ArcsparkEvent {
    /// What happened.
    pub kind: ArcsparkEventKind,
    /// A place in the effect's emitters.
    pub emitter: u32,
    /// The particle's id.
    pub id: u64,
    /// When, on the player's clock.
    pub time: f64,
    /// Where, in the world.
    pub position: [f32; 2],
}

/// An array of events.
#[repr(C)]
pub struct ArcsparkEvents {
    pub items: *const ArcsparkEvent,
    pub count: usize,
}

/// The values of `ArcsparkShape.kind`.
#[repr(C)]
pub enum ArcsparkShapeKind {
    /// Reads `position` and `radius`.
    Circle = 0,
    /// Upright. Reads `position` and `size`.
    Rectangle = 1,
    /// From `position` to `end`. Only an obstacle can be one.
    Line = 2,
}

/// An area or an obstacle in the world.
#[repr(C)]
pub struct ArcsparkShape {
    /// An `ArcsparkShapeKind`.
    pub kind: u32,
    /// The middle, or where a line starts.
    pub position: [f32; 2],
    pub radius: f32,
    pub size: [f32; 2],
    pub end: [f32; 2],
}

impl ArcsparkShape {
    pub(crate) fn area(&self) -> Result<Area, Failure> {
        let center = self.position;
        match self.kind {
            kind if kind == ArcsparkShapeKind::Circle as u32 => {
                Ok(Area::Circle { center, radius: self.radius })
            }
            kind if kind == ArcsparkShapeKind::Rectangle as u32 => {
                Ok(Area::Rectangle { center, size: self.size })
            }
            kind => Err(Failure::bad_argument(format!("a shape of kind {kind} is not an area"))),
        }
    }

    fn obstacle(&self) -> Result<Obstacle, Failure> {
        if self.kind == ArcsparkShapeKind::Line as u32 {
            return Ok(Obstacle::Line { from: self.position, to: self.end });
        }
        self.area().map(Obstacle::Outline)
    }
}

impl From<Particle> for ArcsparkParticle {
    fn from(particle: Particle) -> Self {
        let Particle { id, index, age, position, velocity, size, radius, rotation, color, .. } =
            particle;
        let emitter = particle.emitter as u32;
        Self { id, emitter, index, age, position, velocity, size, radius, rotation, color }
    }
}

pub(crate) fn lend(particles: &[Particle], kept: &mut Vec<ArcsparkParticle>) -> ArcsparkParticles {
    kept.clear();
    kept.extend(particles.iter().copied().map(ArcsparkParticle::from));
    ArcsparkParticles { items: kept.as_ptr(), count: kept.len() }
}

/// Whether nothing is left to see, and nothing will be born until the game makes a call.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_is_idle(
    player: Option<&ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.is_idle()))
}

/// Describes a player.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_info(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<ArcsparkPlayerInfo>>,
) -> ArcsparkStatus {
    answer(out, || {
        let player = &mut present(player, "player")?.player;
        let live_count = player.live_count();
        Ok(ArcsparkPlayerInfo { time: player.time(), live_count, finished: player.is_finished() })
    })
}

/// The live particles, in draw order.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_particles(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<ArcsparkParticles>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, particles, .. } = present(player, "player")?;
        Ok(lend(player.particles(), particles))
    })
}

/// The particles that touched `area` at any time in the last step.
/// This array also outlasts calls that steer the player, so you can kill as you go through it.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_hits(
    player: Option<&mut ArcsparkPlayer>,
    area: Option<&ArcsparkShape>,
    out: Option<&mut MaybeUninit<ArcsparkParticles>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, particles, .. } = present(player, "player")?;
        Ok(lend(player.hits(present(area, "area")?.area()?), particles))
    })
}

/// As `arcspark_player_hits`, with the point where each touched first. It looks only at the `count`
/// emitters of these names, or at all if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_contacts(
    player: Option<&mut ArcsparkPlayer>,
    area: Option<&ArcsparkShape>,
    emitters: *const *const c_char,
    count: usize,
    out: Option<&mut MaybeUninit<ArcsparkContacts>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, contacts, .. } = present(player, "player")?;
        // SAFETY: the caller passes `count` strings.
        let names = unsafe { texts(emitters, count, "emitters") }?;
        let found = player.contacts(present(area, "area")?.area()?, names.as_deref())?;
        contacts.clear();
        contacts.extend(
            found
                .iter()
                .map(|it| ArcsparkContact { particle: it.particle.into(), point: it.point }),
        );
        Ok(ArcsparkContacts { items: contacts.as_ptr(), count: contacts.len() })
    })
}

/// Replaces the game's obstacles, which every emitter that has `collision` hits.
/// With a `count` of 0, `obstacles` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_player_set_obstacles(
    player: Option<&mut ArcsparkPlayer>,
    obstacles: *const ArcsparkShape,
    count: usize,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller passes `count` shapes.
        let shapes = unsafe { array(obstacles, count, "obstacles") }?;
        let obstacles: Result<Vec<_>, _> = shapes.iter().map(ArcsparkShape::obstacle).collect();
        present(player, "player")?.player.set_obstacles(&obstacles?);
        Ok(())
    })
}

/// The events since the last call, oldest first.
/// This array also outlasts calls that steer the player.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_drain_events(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<ArcsparkEvents>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, events, details, .. } = present(player, "player")?;
        events.clear();
        details.clear();
        events.extend(player.drain_events().filter_map(|event| {
            let kind = match event.kind {
                EventKind::Birth => ArcsparkEventKind::Birth,
                EventKind::Collision => ArcsparkEventKind::Collision,
                EventKind::Arrival => ArcsparkEventKind::Arrival,
                EventKind::Death => ArcsparkEventKind::Death,
                EventKind::Marker => ArcsparkEventKind::Marker,
                _ => return None,
            };
            details.push(event.into());
            let arcspark::Event { id, time, position, .. } = event;
            Some(ArcsparkEvent { kind, emitter: event.emitter as u32, id, time, position })
        }));
        Ok(ArcsparkEvents { items: events.as_ptr(), count: events.len() })
    })
}

/// Whether events were lost, because more than 1,000,000 were waiting or a step was too long.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_has_dropped_events(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<bool>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(player, "player")?.player.has_dropped_events()))
}
