//! The ballistic modes, for particles and for an emitter's own track.

use super::births::{rail_name, some_rail};
use crate::ballistics::{
    AtEnd, Ballistic, Cartesian, Direction, Easing, Law, Parabola, Phase, Phases, Polar,
    RailMotion, Target, Travel, TwoPoint,
};
use crate::editor::actions::Request;
use crate::editor::edits::formulas::{self, Example};
use crate::editor::rails::{generate, usage};
use crate::editor::theme::Icon;
use crate::editor::widgets::button;
use crate::editor::widgets::curve::Axis;
use crate::editor::widgets::form::{Form, Words, dropdown, loose, pick_name};
use crate::editor::widgets::number::Unit::*;
use crate::editor::words::tr;
use crate::effect::{Emitter, unused_name};
use crate::math::{Ease, Key, Range, Xy};
use crate::schema::{Bounds, Field, List};

pub fn of_particles(form: &mut Form<'_, '_>, e: &mut Emitter) {
    let time = usage::motion_time(e, 0.5);
    mode(form, e.ballistic(), time, true);
    if let Some(needed) = usage::life_for_phases(e) {
        form.warn("Some particles die before their last phase ends.");
        if button(form.ui, Icon::Timer, "Lengthen the lifetime").clicked() {
            e.lifetime = needed;
        }
    }
    let shares_out = |polar: &Polar| matches!(polar.direction.law, Law::Fan | Law::Ring);
    let is_single = e.emission.rate > 0.0 && e.emission.group.0 <= 1;
    if is_single && matches!(&e.ballistic, Ballistic::Polar(polar) if shares_out(polar)) {
        form.warn("Particles that are born one at a time all go the same way. Use a burst, or a Group under More ways to emit.");
    }
}

pub fn of_emitter(form: &mut Form<'_, '_>, e: &mut Emitter, cycle: f64) {
    let (span, own) = (e.duration.unwrap_or(cycle - e.start), e.name.clone());
    form.within(e.track(), |form, track| {
        let Some(track) = track else { return };
        form.value(
            track.spin(),
            Turning,
            ("Spin", "Turns the emitter, and so its shape and directions."),
        );
        let time = track.period.unwrap_or(span);
        mode(form, track.ballistic(), time, true);
        form.optional(
            track.period(),
            Seconds,
            (cycle, "each cycle"),
            ("Repeats every", "The time after which the track starts again."),
        );
        form.value(
            track.squash(),
            Percent,
            ("Squash", "Flattens the track in y, for a tilted orbit."),
        );
        let words = (
            "Rides on",
            "Adds another emitter's motion to this one's, as a moon has its planet's.",
        );
        form.field(track.rides_on(), words, |ui, env, host| {
            dropdown(ui, &host.clone().unwrap_or(tr("Nothing").into()), words, |ui| {
                ui.selectable_value(host, None, tr("Nothing"));
                let others: Vec<_> =
                    env.catalog.emitters.iter().filter(|name| **name != own).cloned().collect();
                *host = pick_name(ui, &others, host.as_deref()).or(host.take());
            });
        });
    });
}

/// `time` is how long the motion lasts.
fn mode(
    form: &mut Form<'_, '_>,
    mut field: Field<'_, Ballistic>,
    time: f64,
    may_have_phases: bool,
) {
    let at = |speed: f64| Travel { speed, ..Travel::default() };
    let covering = |length: f64| (length / time.max(0.01) * 100.0).ceil() / 100.0;
    let length = form
        .env
        .catalog
        .rail_lengths
        .first()
        .copied()
        .unwrap_or_else(|| generate::swoop().path().length().into());
    let fan = Direction { law: Law::FanRandom, angle: -90.0, spread: 50.0, ..Direction::default() };
    let rail =
        RailMotion { rail: some_rail(form), travel: at(covering(length)), ..RailMotion::default() };
    let throw =
        TwoPoint { target: Target::Relative(200.0, 0.0), easing: Easing::EaseOut, inward: false };
    let first = Phase { ballistic: field.value.clone(), ..Phase::default() };
    let phases = Phases { phases: List(vec![first, Phase::default()]), ..Phases::default() };
    let modes = [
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
        (Ballistic::TwoPoint(throw), "Two-point: to a target"),
        (Ballistic::Phases(phases), "Phases: one after another"),
    ];
    let offered = &modes[..modes.len() - usize::from(!may_have_phases)];
    form.at(field.key, |form| {
        let words = ("Mode", "How it moves.");
        if form.row(words, |ui, _| {
            crate::editor::widgets::form::variants(ui, field.value, words, offered)
        }) {
            *field.value = Ballistic::Still;
        }
    });
    let ballistic = &mut field.value;
    form.at(field.key, |form| {
        let example = match ballistic {
            Ballistic::Still => None,
            Ballistic::Polar(polar) => {
                let example = form.within(polar.travel(), travel);
                example.or(form.within(polar.direction(), direction))
            }
            Ballistic::Cartesian(axes) => {
                form.note("Along x");
                let example = form.within(axes.x(), travel);
                form.note("Along y");
                let example = example.or(form.within(axes.y(), travel));
                form.value(axes.rotation(), Degrees, ("Rotation", "Turns both axes clockwise."));
                example
            }
            Ballistic::Rail(motion) => on_rail(form, motion, covering),
            Ballistic::TwoPoint(flight) => return two_point(form, flight),
            Ballistic::Phases(all) => {
                form.list(
                    all.phases(),
                    ("Phase", "Add a phase"),
                    |_| Phase::default(),
                    |form, phase| {
                        form.value(
                            phase.duration(),
                            Seconds,
                            ("Lasts", "The next phase starts where this one ends."),
                        );
                        let time = phase.duration;
                        mode(form, phase.ballistic(), time, false);
                    },
                );
                return form.value(
                    all.repeat(),
                    Count,
                    ("Plays", "How many times the whole sequence plays."),
                );
            }
        };
        example.inspect(|example| adopt(ballistic, example));
    });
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
    form.value(t.speed(), Speed, ("Speed", "The speed at the start."));
    form.value(t.wave(), Speed, ("Wave", "The full width of the random band around the speed."));
    form.value(
        t.accel(),
        Acceleration,
        ("Acceleration", "Along the way it goes. Negative slows it down."),
    );
    let in_use = t.min_speed.is_some() || t.max_speed.is_some() || t.offset != Range::ZERO;
    form.more("Limits and formula", in_use, |form| {
        form.optional(
            t.min_speed(),
            Speed,
            (0.0, "no limit"),
            ("Least speed", "0 stops a slowing particle from turning back."),
        );
        let top = (t.speed.abs() * 1.5).max(100.0);
        form.optional(
            t.max_speed(),
            Speed,
            (top, "no limit"),
            ("Top speed", "The speed never goes above this."),
        );
        form.value(
            t.offset(),
            Pixels,
            ("Head start", "The distance already covered at birth, such as an orbit's radius."),
        );
        if t.formula.is_none() && button(form.ui, Icon::Activity, "Convert to formula").clicked() {
            t.formula = Some(formulas::of_travel(t));
        }
    });
    form.within(t.formula(), |form, formula| {
        let example = form.formula(formula.as_mut()?, "Distance formula");
        if button(form.ui, Icon::X, "Remove the formula").clicked() {
            *formula = None;
        }
        example
            .inspect(|example| *formula = Some(example.distance.into()))
            .filter(|e| e.bearing.is_some())
    })
}

fn direction(form: &mut Form<'_, '_>, d: &mut Direction) -> Option<&'static Example> {
    let laws = [
        (Law::Fixed, "One angle"),
        (Law::FanRandom, "Fan, at random"),
        (Law::Fan, "Fan, evenly"),
        (Law::RingRandom, "Ring, at random"),
        (Law::Ring, "Ring, evenly"),
        (Law::RingJitter, "Ring, jittering"),
        (Law::Formula(formulas::of_direction(d)), "Convert to formula"),
    ];
    let (shown, is_formula) = ([(d.law.clone(), "Formula")], matches!(d.law, Law::Formula(_)));
    let laws = if is_formula { [&laws[..laws.len() - 1], &shown].concat() } else { laws.to_vec() };
    let old = d.law.clone();
    form.choice(
        d.law(),
        ("Direction", "How the particles of a burst or a group share out their angles."),
        &laws,
    );
    let is_fan = matches!(d.law, Law::Fan | Law::FanRandom);
    if is_fan && d.law != old && d.spread == 0.0 {
        d.spread = 60.0;
    }
    form.value(d.angle(), Degrees, ("Angle", "0° is right and 90° is down."));
    if is_fan || is_formula {
        form.value(d.spread(), Degrees, ("Spread", "The full width of the fan."));
    }
    let in_use = d.gap != 0.0 || d.turn_rate != Range::ZERO || d.aim.is_some();
    form.more("Gap, turning and aim", in_use, |form| {
        if is_fan {
            form.value(d.gap(), Degrees, ("Gap", "The empty angle in the middle of the fan."));
        }
        form.value(
            d.turn_rate(),
            Turning,
            ("Turn rate", "Swings each particle round its birth point."),
        );
        let aimed = d.aim.is_some();
        target(
            form,
            d.aim(),
            ("Aim at", "Angles are measured from this target, as it stands at each birth."),
        );
        if d.aim.is_some() && !aimed {
            d.angle = 0.0;
        }
        if is_formula {
            form.optional(
                d.facing(),
                Degrees,
                (0.0, "the angle"),
                ("Facing", "What a formula reads as p.sFace."),
            );
        }
    });
    let Law::Formula(text) = &mut d.law else { return None };
    form.formula(text, "Direction formula")
}

/// Picks one of the effect's targets, or makes a new one.
pub fn target(form: &mut Form<'_, '_>, field: Field<'_, Option<String>>, words: Words) {
    form.field(field, words, |ui, env, target| {
        dropdown(ui, &target.clone().unwrap_or(tr("No target").into()), words, |ui| {
            ui.selectable_value(target, None, tr("No target"));
            *target = pick_name(ui, &env.catalog.targets, target.as_deref()).or(target.take());
            if ui.button(tr("New target")).clicked() {
                let name =
                    unused_name("target", |name| env.catalog.targets.iter().any(|t| t == name));
                env.requests.push(Request::AddTarget(target.insert(name).clone()));
            }
        });
    });
}

fn on_rail(
    form: &mut Form<'_, '_>,
    motion: &mut RailMotion,
    covering: impl Fn(f64) -> f64,
) -> Option<&'static Example> {
    form.within(motion.rail(), rail_name);
    let example = form.within(motion.travel(), travel);
    let catalog = &form.env.catalog;
    let length = catalog
        .rails
        .iter()
        .position(|name| *name == motion.rail)
        .map(|at| catalog.rail_lengths[at]);
    if button(form.ui, Icon::Route, "Cover the rail in time").clicked() {
        motion.travel.speed = covering(length.unwrap_or(0.0));
    }
    let ends = [
        (AtEnd::Stop, "Stop"),
        (AtEnd::Loop, "Loop"),
        (AtEnd::PingPong, "Ping-pong"),
        (AtEnd::Die, "Die"),
    ];
    form.choice(motion.at_end(), ("At the end", "What happens when the rail runs out."), &ends);
    form.value(
        motion.spread(),
        Pixels,
        ("Side spread", "The width of the band that particles run in."),
    );
    form.value(motion.rotation(), Degrees, ("Rotation", "Turns the rail about the birth point."));
    target(
        form,
        motion.pin(),
        (
            "Pin the end to",
            "The rail is turned and stretched to end on this target, wherever the game moves it.",
        ),
    );
    example
}

fn two_point(form: &mut Form<'_, '_>, flight: &mut TwoPoint) {
    let (x, y) = match flight.target {
        Target::Relative(x, y) | Target::Absolute(x, y) => (x, y),
        Target::Named(_) => (200.0, 0.0),
    };
    let named = form.env.catalog.targets.first().cloned().unwrap_or("target".into());
    let goals = [
        (Target::Relative(x, y), "An offset from birth"),
        (Target::Absolute(x, y), "A point in the effect"),
        (Target::Named(named), "A named target"),
    ];
    form.choice(
        flight.target(),
        ("Goes to", "The game can move a named target in mid-flight."),
        &goals,
    );
    match &mut flight.target {
        Target::Relative(x, y) | Target::Absolute(x, y) => {
            let mut point = Xy::new(*x, *y);
            form.value(
                loose("target", &mut point, Xy::ZERO, Bounds::ANY),
                Pixels,
                ("Target", "Where the flight ends."),
            );
            (*x, *y) = point.into();
        }
        Target::Named(name) => {
            if form.env.catalog.targets.is_empty() {
                form.env.requests.push(Request::AddTarget(name.clone()));
            }
            let mut picked = Some(name.clone());
            target(
                form,
                loose("target", &mut picked, None, Bounds::ANY),
                ("Target", "Where the flight ends."),
            );
            flight.target = picked.map_or(Target::Absolute(x, y), Target::Named);
        }
    }
    let line = [0.0, 1.0].map(|at| Key { at, value: at, ease: Ease::Smooth });
    let easings = [
        (Easing::Linear, "Linear"),
        (Easing::EaseOut, "Ease out"),
        (Easing::EaseInOut, "Ease in and out"),
        (Easing::Parabola(Parabola { speed: 400.0, angle: -70.0 }), "Parabola"),
        (Easing::Back, "Back"),
        (Easing::Bounce, "Bounce"),
        (Easing::Spring, "Spring"),
        (Easing::Curve(line.into_iter().collect()), "Drawn curve"),
        (Easing::Instant, "Instant"),
        (Easing::Still, "Stay at the start"),
    ];
    form.choice(flight.easing(), ("Easing", "How the way is shared out over the time."), &easings);
    form.within(flight.easing(), |form, easing| match easing {
        Easing::Parabola(launch) => {
            form.value(
                launch.speed(),
                Speed,
                ("Launch speed", "The throw is bent to land on the target in time."),
            );
            form.value(launch.angle(), Degrees, ("Launch angle", "−90° is straight up."));
        }
        Easing::Curve(keys) => {
            let words = ("Progress", "The share of the way covered over the time.");
            form.curve(loose("keys", keys, List::EMPTY, Bounds::ANY), Axis::ALONG, true, words);
        }
        _ => {}
    });
    form.flag(flight.inward(), ("Inward", "Starts on the target and ends on the birth point."));
}
