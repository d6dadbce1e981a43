//! The ballistic modes, for particles and for an emitter's own track.

use super::markers;
use super::references::{needed_rail, needed_target, optional_target, some_rail, some_target};
use crate::ballistics::{
    AtEnd, Ballistic, Cartesian, Direction, Easing, Homing, Law, Parabola, Phase, Phases, Polar,
    RailMotion, Steer, Target, Travel, TwoPoint,
};
use crate::editor::edits::formulas::{self, Example};
use crate::editor::rails::generate;
use crate::editor::rails::usage::{self, RailPace};
use crate::editor::requests::Edit;
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::Form;
use crate::effect::{Choose, Driven, Emitter, references};
use crate::schema::{Field, List, Reference};
use crate::values::{Ease, Key, Range, Xy};

pub fn of_particles(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let time = usage::motion_time(e, 0.5);
    mode(form, e.ballistic(), time, true);
    if !references(&e.ballistic, &[Reference::Target]).is_empty() {
        form.more("Among many targets", e.targeting != Default::default(), |form| {
            form.within(e.targeting(), |form, targeting| {
                let ways = [(Choose::Nearest, "The nearest"), (Choose::InTurn, "Each in turn")];
                form.choice(targeting.choose(), "Takes", &ways);
                form.flag(targeting.retarget(), "Takes another");
            });
        });
    }
}

pub fn of_emitter(form: &mut Form<'_, '_>, e: &mut Emitter, cycle: f64) {
    let span = e.duration.unwrap_or(cycle - e.start);
    let own = e.name.clone();
    let driven = form.env.driven.take();
    form.within(e.track(), |form, track| {
        let Some(track) = track else { return };
        form.value(track.spin(), "Spin");
        let time = track.period.unwrap_or(span);
        mode(form, track.ballistic(), time, true);
        form.optional(track.period(), (cycle, "each cycle"), "Repeats every");
        form.value(track.squash(), "Squash");
        let others = form.env.catalog.emitters_but(&own);
        form.reference(track.rides_on(), ("Rides on", "Nothing"), &others, |_, _, _| {});
    });
    form.env.driven = driven;
}

/// `time` is how long the motion lasts.
fn mode(
    form: &mut Form<'_, '_>,
    mut field: Field<'_, Ballistic>,
    time: f64,
    may_have_phases: bool,
) {
    let at = |speed: f64| Travel { speed, ..Travel::default() };
    let fan = Direction { law: Law::FanRandom, angle: -90.0, spread: 50.0, ..Direction::default() };
    let rail = RailMotion { rail: some_rail(form), ..RailMotion::default() };
    let flight = TwoPoint {
        target: Target::Relative(Xy::new(200.0, 0.0)),
        easing: Easing::EaseOut,
        inward: false,
    };
    let first = Phase { ballistic: field.value.clone(), ..Phase::default() };
    let phases = Phases {
        phases: List(vec![first.clone(), next_phase(form, &[first])]),
        ..Phases::default()
    };
    let homing = match &*field.value {
        Ballistic::Polar(Polar { travel, direction }) => {
            Homing { travel: travel.clone(), direction: direction.clone(), ..Homing::default() }
        }
        _ => Homing { travel: at(240.0), direction: fan.clone(), ..Homing::default() },
    };
    let homing = Ballistic::Homing(Homing { target: some_target(form), ..homing });
    let mut modes = vec![
        (Ballistic::Still, if may_have_phases { "Still" } else { "Hold" }),
        (
            Ballistic::Polar(Polar { travel: at(160.0), direction: fan }),
            "Polar: speed and direction",
        ),
        (
            Ballistic::Cartesian(Cartesian { x: at(120.0), y: at(-80.0), rotation: 0.0 }),
            "Cartesian: x and y",
        ),
        (Ballistic::Rail(rail), "Rail: along a drawn path"),
        (Ballistic::TwoPoint(flight), "Two-point: to a target"),
        (
            Ballistic::Steer(Steer {
                turn: Range::fixed(90.0),
                speed: may_have_phases.then_some(Range::fixed(160.0)),
                ..Steer::default()
            }),
            "Steer: turn and aim",
        ),
    ];
    // Nothing can be driven on an emitter's own track, which cannot home in either.
    modes.extend(form.env.driven.is_some().then_some((homing, "Homing: chases a target")));
    modes.extend(
        may_have_phases.then_some((Ballistic::Phases(phases), "Phases: one after another")),
    );
    let was_on_rail = matches!(field.value, Ballistic::Rail(_));
    form.choice(field.reborrow(), "Mode", &modes);
    if let Ballistic::Rail(motion) = field.value
        && !was_on_rail
    {
        cover_rail(form, motion, time);
    }
    let ballistic = &mut field.value;
    form.at(field.info.key, |form| {
        let example = match ballistic {
            Ballistic::Still => None,
            Ballistic::Polar(polar) => {
                let example = form.within(polar.travel(), travel);
                example.or(form.within(polar.direction(), |form, d| direction(form, d, true)))
            }
            Ballistic::Cartesian(axes) => {
                form.note("Along x");
                let example = form.within(axes.x(), travel);
                form.note("Along y");
                let example = example.or(form.within(axes.y(), travel));
                form.value(axes.rotation(), "Rotation");
                example
            }
            Ballistic::Rail(motion) => on_rail(form, motion, time),
            Ballistic::Homing(mode) => return homing_rows(form, mode),
            Ballistic::TwoPoint(flight) => return two_point(form, flight),
            Ballistic::Steer(steer) => return steer_rows(form, steer),
            Ballistic::Phases(all) => return phase_rows(form, all),
        };
        if let Some(example) = example {
            adopt(ballistic, example);
        }
    });
}

/// A flight in a direction goes on by stopping, and then by aiming.
fn next_phase(form: &Form<'_, '_>, before: &[Phase]) -> Phase {
    let stop = Steer { speed: Some(Range::ZERO), ..Steer::default() };
    let ballistic = match before.last().map(|last| &last.ballistic) {
        Some(Ballistic::Polar(_)) => Ballistic::Steer(stop),
        Some(Ballistic::Steer(steer)) if *steer == stop && !form.env.catalog.targets.is_empty() => {
            let aim = form.env.catalog.targets.first().cloned();
            let steer = Steer { aim, speed: Some(Range::fixed(480.0)), ..Steer::default() };
            return Phase { ballistic: Ballistic::Steer(steer), duration: 3.0, ..Phase::default() };
        }
        _ => Ballistic::Still,
    };
    Phase { ballistic, ..Phase::default() }
}

fn phase_rows(form: &mut Form<'_, '_>, all: &mut Phases) {
    let new = next_phase(form, &all.phases);
    let has_particles = form.env.driven.is_some();
    let mut left = all.phases.len() * if all.repeat.0 > 1 { 2 } else { 1 };
    form.list(
        all.phases(),
        ("Phase", "Add a phase"),
        |_| new,
        |form, phase| {
            left -= 1;
            // The last homing lasts until the particle dies.
            if left > 0 || phase.ballistic.homing().is_none() {
                form.value(phase.duration(), "Lasts");
            }
            let time = phase.duration;
            mode(form, phase.ballistic(), time, false);
            form.more(
                "Stagger and marker",
                phase.stagger != 0.0 || phase.marker.is_some(),
                |form| {
                    if has_particles {
                        form.value(phase.stagger(), "Stagger");
                    }
                    markers::rows!(form, phase);
                },
            );
        },
    );
    form.value(all.repeat(), "Plays");
}

fn steer_rows(form: &mut Form<'_, '_>, steer: &mut Steer) {
    optional_target(form, steer.aim(), "Aim at");
    if steer.aim.is_some() {
        form.value(steer.lead(), "Lead");
    }
    form.optional(steer.angle(), (Range::ZERO, "unchanged"), "New heading");
    if steer.aim.is_some() || steer.angle.is_some() {
        form.flag(steer.smooth(), "Turns smoothly");
    }
    form.value(steer.turn(), "Turn");
    form.optional(steer.speed(), (Range::fixed(200.0), "unchanged"), "End speed");
    form.value(steer.accel(), "Acceleration");
}

fn adopt(ballistic: &mut Ballistic, example: &Example) {
    let formula = Some(example.distance.to_owned());
    let mut polar =
        if let Ballistic::Polar(polar) = ballistic { polar.clone() } else { Polar::default() };
    polar.travel = Travel { formula, speed: polar.travel.speed.max(120.0), ..Travel::default() };
    polar.direction.law =
        example.bearing.map_or(polar.direction.law, |text| Law::Formula(text.into()));
    *ballistic = Ballistic::Polar(polar);
}

/// Returns an example that needs the whole ballistic.
fn travel(form: &mut Form<'_, '_>, t: &mut Travel) -> Option<&'static Example> {
    form.drivable(&[Driven::Speed]).value(t.speed(), "Speed");
    form.value(t.wave(), "Speed randomness");
    form.value(t.accel(), "Acceleration");
    let in_use = t.min_speed.is_some() || t.max_speed.is_some() || t.offset != Range::ZERO;
    form.more("Limits and formula", in_use, |form| {
        form.optional(t.min_speed(), (0.0, "no limit"), "Minimum speed");
        let top = (t.speed.abs() * 1.5).max(100.0);
        form.optional(t.max_speed(), (top, "no limit"), "Maximum speed");
        form.value(t.offset(), "Head start");
        if t.formula.is_none() && button(form.ui, Icon::Activity, "Convert to formula").clicked() {
            t.formula = Some(formulas::of_travel(t));
        }
    });
    form.within(t.formula(), |form, formula| {
        let example = form.formula(formula.as_mut()?, "Distance formula");
        if button(form.ui, Icon::X, "Remove the formula").clicked() {
            *formula = None;
        }
        let example = example?;
        *formula = Some(example.distance.into());
        example.bearing.is_some().then_some(example)
    })
}

fn direction(
    form: &mut Form<'_, '_>,
    d: &mut Direction,
    may_turn: bool,
) -> Option<&'static Example> {
    let laws = [
        (Law::Fixed, "One angle"),
        (Law::FanRandom, "Fan, at random"),
        (Law::Fan, "Fan, evenly"),
        (Law::RingRandom, "Ring, at random"),
        (Law::Ring, "Ring, evenly"),
        (Law::RingJitter, "Ring, jittering"),
        (Law::Formula(formulas::of_direction(d)), "Convert to formula"),
    ];
    let shown = [(d.law.clone(), "Formula")];
    let is_formula = matches!(d.law, Law::Formula(_));
    let laws = if is_formula { [&laws[..laws.len() - 1], &shown].concat() } else { laws.to_vec() };
    let old = d.law.clone();
    form.choice(d.law(), "Direction", &laws);
    let is_fan = matches!(d.law, Law::Fan | Law::FanRandom);
    if is_fan && d.law != old && d.spread == 0.0 {
        d.spread = 60.0;
    }
    form.drivable(&[Driven::Direction]).value(d.angle(), "Angle");
    if is_fan || is_formula {
        form.drivable(&[Driven::Spread]).value(d.spread(), "Spread");
    }
    let aimed = d.aim.is_some();
    optional_target(form, d.aim(), "Aim at");
    if d.aim.is_some() {
        if !aimed {
            d.angle = 0.0;
        }
        form.value(d.lead(), "Lead");
    }
    let in_use = d.gap != 0.0 || d.turn_rate != Range::ZERO;
    form.more("Gap and turning", in_use, |form| {
        if is_fan {
            form.value(d.gap(), "Gap");
        }
        if may_turn {
            form.value(d.turn_rate(), "Turn rate");
        }
        if is_formula {
            form.optional(d.facing(), (0.0, "the angle"), "Facing");
        }
    });
    let Law::Formula(text) = &mut d.law else { return None };
    form.formula(text, "Direction formula")
}

fn homing_rows(form: &mut Form<'_, '_>, homing: &mut Homing) {
    needed_target(form, homing.target(), "Target");
    form.value(homing.turn_rate(), "Turn rate");
    form.value(homing.radius(), "Arrives within");
    form.flag(homing.dies(), "Dies on arrival");
    form.within(homing.travel(), travel);
    form.within(homing.direction(), |form, d| direction(form, d, false));
}

/// A rail that does not exist yet will be a swoop.
fn cover_rail(form: &Form<'_, '_>, motion: &mut RailMotion, time: f64) {
    let swoop = generate::swoop();
    let rail = form.env.rails.get(&motion.rail).unwrap_or(&swoop);
    motion.travel.speed = RailPace::of(rail).covering_speed(time);
}

fn on_rail(
    form: &mut Form<'_, '_>,
    motion: &mut RailMotion,
    time: f64,
) -> Option<&'static Example> {
    needed_rail(form, motion.rail());
    let info = motion.easing().info;
    form.part(
        motion.easing(),
        || Easing::EaseInOut,
        "Eased",
        |form, eased| easing(form, info.bind(eased, Easing::EaseInOut), false),
    );
    let is_eased = motion.easing.is_some();
    let example = if is_eased { None } else { form.within(motion.travel(), travel) };
    if !is_eased && button(form.ui, Icon::Route, "Cover the rail in time").clicked() {
        cover_rail(form, motion, time);
    }
    let ends = [
        (AtEnd::Stop, "Stop"),
        (AtEnd::Loop, "Loop"),
        (AtEnd::PingPong, "Ping-pong"),
        (AtEnd::Die, "Die"),
    ];
    let ends: Vec<_> = ends
        .into_iter()
        .filter(|end| !is_eased || matches!(end.0, AtEnd::Stop | AtEnd::Die))
        .collect();
    form.choice(motion.at_end(), "At the end", &ends);
    if form.env.driven.is_some() {
        form.value(motion.gap(), "Queue gap");
    }
    form.value(motion.spread(), "Side spread");
    form.value(motion.rotation(), "Rotation");
    optional_target(form, motion.pin(), "Pin the end to");
    example
}

fn two_point(form: &mut Form<'_, '_>, flight: &mut TwoPoint) {
    let point = match flight.target {
        Target::Relative(point) | Target::Absolute(point) => point,
        Target::Named(_) => Xy::new(200.0, 0.0),
    };
    let named = some_target(form);
    let goals = [
        (Target::Relative(point), "An offset from birth"),
        (Target::Absolute(point), "A point in the effect"),
        (Target::Named(named), "A named target"),
    ];
    form.choice(flight.target(), "Goes to", &goals);
    let info = flight.target.declaration();
    match &mut flight.target {
        Target::Relative(point) | Target::Absolute(point) => {
            form.value(info.bind(point, Xy::ZERO), "Target")
        }
        Target::Named(name) => {
            if form.env.catalog.targets.is_empty() {
                form.env.request(Edit::AddTarget(name.clone()));
            }
            let mut picked = Some(name.clone());
            optional_target(form, info.bind(&mut picked, None), "Target");
            flight.target = picked.map_or(Target::Absolute(point), Target::Named);
        }
    }
    easing(form, flight.easing(), true);
    form.flag(flight.inward(), "Inward");
}

fn easing(form: &mut Form<'_, '_>, mut field: Field<'_, Easing>, may_be_parabola: bool) {
    let line = [0.0, 1.0].map(|at| Key { ease: Ease::Smooth, ..Key::new(at, at) });
    let easings = [
        (Easing::Linear, "Linear"),
        (Easing::EaseOut, "Ease out"),
        (Easing::EaseInOut, "Ease in and out"),
        (Easing::Parabola(Parabola { speed: 400.0, angle: -70.0 }), "Parabola"),
        (Easing::ThrowHeight(120.0), "Throw, by its height"),
        (Easing::ThrowGravity(900.0), "Throw, by its gravity"),
        (Easing::Back, "Back"),
        (Easing::Bounce, "Bounce"),
        (Easing::Spring, "Spring"),
        (Easing::Curve(line.into_iter().collect()), "Drawn curve"),
        (Easing::Instant, "Instant"),
        (Easing::Still, "Stay at the start"),
    ];
    let easings: Vec<_> = easings
        .into_iter()
        .filter(|easing| {
            may_be_parabola
                || !matches!(
                    easing.0,
                    Easing::Parabola(_) | Easing::ThrowHeight(_) | Easing::ThrowGravity(_)
                )
        })
        .collect();
    form.choice(field.reborrow(), "Easing", &easings);
    let info = field.value.declaration();
    form.within(field, |form, easing| match easing {
        Easing::Parabola(launch) => {
            form.value(launch.speed(), "Launch speed");
            form.value(launch.angle(), "Launch angle");
        }
        Easing::ThrowHeight(height) => form.value(info.bind(height, 120.0), "Height"),
        Easing::ThrowGravity(gravity) => form.value(info.bind(gravity, 900.0), "Gravity"),
        Easing::Curve(keys) => {
            form.curve(info.bind(keys, List::EMPTY), Axis::ALONG, true, "Progress");
        }
        _ => {}
    });
}
