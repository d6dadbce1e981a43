//! One compiled emitter.

use super::Images;
use super::collide::Collisions;
use super::forces::{Pushes, Swirl};
use super::look::Look;
use super::population::Herd;
use super::schedule::{Schedule, Window};
use super::spawner::Spawner;
use super::strips::{Ribbons, Trails};
use super::track::Route;
use crate::ballistics::{Flight, Names, Recipe};
use crate::effect::{Distance, Emitter, Hitbox, Moment, Parent, Preset, Space};
use crate::math::random::mix;
use crate::math::{Range, Ticks, Vec2};
use crate::schema::{At, Problem, limits};

#[derive(Debug)]
pub struct Kin {
    pub index: usize,
    pub link: Parent,
}

#[derive(Debug)]
pub struct Plan {
    pub name: String,
    pub seed: u64,
    /// How many earlier emitters have the same seed. It keeps their ids apart.
    pub twin: u64,
    pub parent: Option<Kin>,
    /// How many parents lie above it.
    pub depth: usize,
    pub children: Vec<usize>,
    /// The sub-emitters that are laid by distance along this one's flights.
    pub laid: Vec<(usize, Distance)>,
    pub schedule: Schedule,
    pub herd: Option<Herd>,
    pub position: Vec2,
    pub local: bool,
    pub route: Option<Route>,
    pub spawner: Spawner,
    pub lifetime: Range,
    pub endless: bool,
    pub inherit: f32,
    pub flight: Flight,
    pub pushes: Option<Pushes>,
    pub swirl: Option<Swirl>,
    pub collisions: Option<Collisions>,
    pub look: Look,
    pub trails: Option<Trails>,
    pub ribbons: Option<Ribbons>,
    pub hitbox: Hitbox,
    /// How long after its birth a particle, its trail or a descendant can still be seen.
    pub reach: Ticks,
}

impl Plan {
    pub fn new(
        preset: &Preset,
        index: usize,
        names: &Names<'_>,
        images: &mut Images,
    ) -> Result<Self, Problem> {
        let emitter = &preset.emitters[index];
        let seed = emitter.resolved_seed();
        let ancestors = chain(preset, index, |e| e.parent.as_ref().map(|p| p.emitter.as_str()));
        let ancestors = ancestors.at("emitter").at("parent")?;
        let window = Window::of(preset, emitter);
        let route = Route::new(preset, index, names).at("track")?;
        let Emitter { ballistic, timing, velocity, endless, .. } = emitter;
        let recipe = Recipe { ballistic, timing, velocity, endless: *endless };
        let flight = Flight::new(&recipe, names).at("ballistic")?;
        let forces = emitter.forces.as_ref().map(|forces| Pushes::new(forces, names));
        let collisions = emitter.collision.as_ref().map(|c| Collisions::new(c, &preset.colliders));
        let trails = emitter.trail.as_ref().map(|trail| Trails::new(trail, images));
        let ribbons = emitter.ribbon.as_ref().map(|ribbon| Ribbons::new(ribbon, images));
        let look = Look::new(emitter, mix(preset.seed.0, seed), images)?;
        let mut plan = Self {
            name: emitter.name.clone(),
            seed,
            twin: preset.emitters[..index].iter().filter(|e| e.resolved_seed() == seed).count()
                as u64,
            parent: emitter.parent.clone().map(|link| Kin { index: ancestors[0], link }),
            depth: ancestors.len(),
            children: Vec::new(),
            laid: Vec::new(),
            schedule: Schedule::new(emitter, window, route.as_ref()).at("emission")?,
            herd: Herd::new(emitter).at("population").at("emission")?,
            position: emitter.position.narrow(),
            local: emitter.space == Space::Local,
            route,
            spawner: Spawner::new(&emitter.shape, &emitter.placement, names, images).at("shape")?,
            lifetime: emitter.lifetime,
            endless: *endless,
            inherit: velocity.inherit as f32,
            pushes: forces.transpose().at("forces")?.filter(|_| !flight.is_guided()),
            swirl: emitter.noise.as_ref().and_then(|noise| Swirl::new(noise, preset.seed.0)),
            collisions: collisions.transpose().at("collision")?,
            flight,
            look,
            trails: trails.transpose().at("trail")?,
            ribbons: ribbons.transpose().at("ribbon")?,
            hitbox: emitter.hitbox.clone().unwrap_or_default(),
            reach: Ticks::ZERO,
        };
        plan.reach = plan.longest_life() + plan.linger();
        let rule = "motion with forces, noise or collisions cannot be reversed";
        Problem::unless(!(timing.reverse && plan.has_physics()), rule)
            .at("reverse")
            .at("timing")?;
        Ok(plan)
    }

    /// Whether positions come from stepping rather than from the closed form alone.
    pub fn has_physics(&self) -> bool {
        let swirls = self.swirl.is_some() && !self.flight.is_guided();
        swirls || self.pushes.is_some() || self.collisions.is_some()
    }

    /// Whether they all do, even before a first collision.
    pub fn is_all_stepped(&self) -> bool {
        self.has_physics() && !self.flight.is_guided()
    }

    /// Whether every step since a particle's birth matters.
    pub fn replays_steps(&self) -> bool {
        self.has_physics() || !self.laid.is_empty()
    }

    pub fn keeps_steps(&self) -> bool {
        self.replays_steps() || self.trails.is_some()
    }

    pub fn aligns(&self) -> bool {
        self.parent.as_ref().is_some_and(|kin| kin.link.align)
    }

    pub fn longest_life(&self) -> Ticks {
        if self.endless { Ticks::FOREVER } else { Ticks::from_seconds(self.lifetime.high()) }
    }

    /// How long a trail outlasts its particle.
    pub fn linger(&self) -> Ticks {
        self.trails.as_ref().map_or(Ticks::ZERO, Trails::linger)
    }
}

/// Tells a plan's parent about it. The plan's own children must have been linked first.
pub fn link(plans: &mut [Plan], index: usize) -> Result<(), Problem> {
    let plan = &plans[index];
    if plan.replays_steps() && plan.longest_life().seconds() > limits::STEPPED_SECONDS {
        let problem = Problem::new(format!(
            "with forces, noise, collisions or a sub-emitter laid by distance, the limit on a \
             life is {} s",
            limits::STEPPED_SECONDS
        ));
        return Err(problem).at(if plan.endless { "endless" } else { "lifetime" });
    }
    let Some(Kin { index: parent, link }) = &plan.parent else { return Ok(()) };
    let (life, emits) = (plans[*parent].longest_life(), plan.schedule.end());
    let last_birth = match link.on {
        Moment::Birth => emits,
        Moment::Flight => life,
        Moment::Collision | Moment::Arrival | Moment::Death => life + emits,
    };
    let reach = (last_birth + plan.reach).min(Ticks::FOREVER);
    let laid = plan.schedule.distance.clone().filter(|_| link.on == Moment::Flight);
    let parent = *parent;
    let parent = &mut plans[parent];
    parent.children.push(index);
    parent.laid.extend(laid.map(|distance| (index, distance)));
    parent.reach = parent.reach.max(reach);
    Ok(())
}

/// The emitters that `next` leads to from `start`, nearest first.
pub fn chain(
    preset: &Preset,
    start: usize,
    next: impl Fn(&Emitter) -> Option<&str>,
) -> Result<Vec<usize>, Problem> {
    let mut path = vec![start];
    while let Some(name) = next(&preset.emitters[path[path.len() - 1]]) {
        let names = preset.emitters.iter().map(|emitter| emitter.name.as_str());
        let index =
            preset.emitter_named(name).ok_or_else(|| Problem::unknown("emitter", name, names))?;
        let repeats = path.contains(&index);
        path.push(index);
        if repeats {
            let names: Vec<&str> =
                path.iter().map(|&at| preset.emitters[at].name.as_str()).collect();
            return Err(Problem::new(format!("these form a cycle: {}", names.join(" → "))));
        }
    }
    if path.len() > limits::CHAIN_DEPTH + 1 {
        let limit = limits::CHAIN_DEPTH;
        return Err(Problem::new(format!("the chain is deeper than the limit of {limit}")));
    }
    Ok(path.split_off(1))
}
