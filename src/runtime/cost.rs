//! Upper bounds on what an effect needs, worked out before it plays.

use super::plan::Plan;
use crate::effect::Moment;
use crate::math::{FRAMES_A_SECOND, Ticks};
use crate::schema::{At, Problem, limits};

#[derive(Debug)]
pub struct Cost {
    /// Particle steps in the slowest seek.
    pub seek_steps: f64,
    /// The most particles that one trigger has at once, and how long they can last.
    pub trigger_particles: f64,
    pub trigger_time: Ticks,
}

impl Cost {
    pub fn within_limits(plans: &[Plan]) -> Result<Self, Problem> {
        let held = |plan: &Plan| births(plans, plan, plan.reach, true);
        let history =
            |plan: &Plan| plan.trails.as_ref().map_or(0.0, |trails| trails.points() as f64);
        let steps = |plan: &Plan| {
            let life = plan.longest_life().seconds().min(limits::STEPPED_SECONDS);
            let replays = plan.replays_steps() || plan.flight.scans_at_birth();
            1.0 + if replays { life * f64::from(FRAMES_A_SECOND) } else { history(plan) }
        };
        let rate = |plan: &Plan| births(plans, plan, Ticks::SECOND, true);
        total(plans, "live particles", limits::LIVE_PARTICLES, held)?;
        total(plans, "births in a second", limits::BIRTHS_A_SECOND, rate)?;
        total(plans, "trail points", limits::TRAIL_POINTS, |plan| held(plan) * history(plan))?;
        let roots = plans.iter().filter(|plan| plan.parent.is_none());
        Ok(Self {
            seek_steps: total(plans, "steps in a seek", limits::SEEK_STEPS, |p| {
                held(p) * steps(p)
            })?,
            trigger_particles: plans
                .iter()
                .map(|plan| births(plans, plan, plan.reach, false))
                .sum(),
            trigger_time: roots
                .map(|plan| plan.schedule.end() + plan.reach)
                .max()
                .unwrap_or_default(),
        })
    }
}

/// Sums a cost over the emitters, and blames the dearest when it is too much.
fn total(
    plans: &[Plan],
    what: &str,
    limit: f64,
    of: impl Fn(&Plan) -> f64,
) -> Result<f64, Problem> {
    let costs: Vec<f64> = plans.iter().map(of).collect();
    let sum: f64 = costs.iter().sum();
    if sum <= limit {
        return Ok(sum);
    }
    let dearest = (0..costs.len()).max_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
    let amount = if sum < 1e12 { format!("{sum:.0}") } else { "countless".to_owned() };
    let message = format!("the effect could need {amount} {what}, past the limit of {limit}");
    Err(Problem::new(message)).at("emission").at(dearest).at("emitters")
}

/// The most births in any stretch of time of this length: in normal play, or from one trigger.
fn births(plans: &[Plan], plan: &Plan, time: Ticks, playing: bool) -> f64 {
    let Some(kin) = &plan.parent else {
        let herd =
            plan.herd.as_ref().filter(|_| playing).map_or(0.0, |herd| herd.most_births(time));
        return herd + plan.schedule.most_births(time, playing);
    };
    let parent = &plans[kin.index];
    let dies_early = parent.collisions.is_some() || parent.flight.dies_on_arrival();
    let life = parent.longest_life();
    // The parents that can feed one stretch were born over a longer one.
    let longer_by = match kin.link.on {
        Moment::Birth => plan.schedule.end(),
        Moment::Flight => life,
        Moment::Death if !dies_early => {
            plan.schedule.end() + life - Ticks::from_seconds(parent.lifetime.low())
        }
        _ => plan.schedule.end() + life,
    };
    let events = match (kin.link.on, &parent.collisions) {
        (Moment::Collision, Some(collisions)) => f64::from(collisions.max_events),
        _ => 1.0,
    };
    let parents = births(plans, parent, (time + longer_by).min(Ticks::FOREVER), playing);
    parents * events * plan.schedule.most_births(time, false)
}
