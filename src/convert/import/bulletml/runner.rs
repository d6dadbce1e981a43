//! Plays the scripts of the shooter and of each bullet, frame by frame, as libbulletml does.

use super::kinds::{Base, KindId, Kinds, Shot};
use super::motion::{Goal, Motion};
use super::number::Number;
use super::runs::short_way;
use super::script::{Counted, Element, Script};
use super::{LONGEST_LIFE, PLAYER_AT};
use crate::math::random;
use crate::message::{Message, message, quoted};
use crate::schema::limits;
use std::collections::HashMap;
use std::rc::Rc;

/// Frames and commands, in all.
const MAX_STEPS: usize = 8_000_000;
const MAX_CALLS: usize = 10_000;
const MAX_SHOTS: usize = 200_000;

type Parameters = Rc<[Number]>;

/// A list of commands that is being played.
struct Call<'a> {
    commands: &'a [Element],
    next: usize,
    rounds_left: f64,
    parameters: Parameters,
}

#[derive(Clone, Copy)]
struct Heading {
    degrees: Number,
    base: Base,
    /// When its aim was taken.
    frame: f64,
}

#[derive(Default)]
struct Thread<'a> {
    /// The actions yet to begin, with the next one last.
    actions: Vec<&'a Element>,
    calls: Vec<Call<'a>>,
    wakes: f64,
    ended: Option<f64>,
    last_heading: Option<Heading>,
    last_speed: Option<Number>,
    shots: Vec<Shot>,
}

/// The shooter or a bullet.
struct Body {
    motion: Motion,
    frame: f64,
    vanished: Option<f64>,
    /// 0 for the shooter, and 1 for its bullets.
    generation: usize,
}

impl Body {
    fn aim(&self) -> f64 {
        (PLAYER_AT - self.motion.place).angle().to_degrees()
    }
}

pub struct Runner<'a> {
    script: &'a Script,
    labels: HashMap<(&'a str, &'a str), &'a Element>,
    steps: usize,
    shots: usize,
    draws: u64,
    pub kinds: Kinds,
}

impl<'a> Runner<'a> {
    pub fn new(script: &'a Script) -> Self {
        Self {
            script,
            labels: script.labels(),
            steps: 0,
            shots: 0,
            draws: 0,
            kinds: Kinds::default(),
        }
    }

    /// The shooter's shots in so many frames, and the frame in which its script ended, if it did.
    pub fn play_shooter(&mut self, frames: f64) -> Result<(Vec<Shot>, Option<f64>), Message> {
        let tops = self.script.root.all("action").filter(|action| action.label.starts_with("top"));
        let threads: Vec<_> =
            tops.map(|top| Thread { actions: vec![top], ..Thread::default() }).collect();
        if threads.is_empty() {
            return Err(message!("it has no action whose label starts with top"));
        }
        let motion = Motion::new(kurbo::Vec2::ZERO, 90.0, 0.0);
        let mut body = Body { motion, frame: 0.0, vanished: None, generation: 0 };
        let shots = self.play(&mut body, threads, &Parameters::default(), frames)?;
        Ok((shots, Some(body.frame).filter(|frame| *frame < frames)))
    }

    fn play(
        &mut self,
        body: &mut Body,
        mut threads: Vec<Thread<'a>>,
        parameters: &Parameters,
        frames: f64,
    ) -> Result<Vec<Shot>, Message> {
        let is_busy = |thread: &Thread<'_>| !thread.calls.is_empty() || !thread.actions.is_empty();
        while body.frame < frames && body.vanished.is_none() && threads.iter().any(is_busy) {
            for thread in &mut threads {
                self.spend(1)?;
                if thread.calls.is_empty()
                    && let Some(action) = thread.actions.pop()
                {
                    self.call(thread, body, action, parameters, 1.0)?;
                }
                self.resume(thread, body)?;
                if !is_busy(thread) {
                    thread.ended.get_or_insert(body.frame);
                }
            }
            body.motion.step(body.frame);
            body.frame += 1.0;
        }
        let first_end = threads.iter().filter_map(|thread| thread.ended).reduce(f64::min);
        let mut frames = threads.iter().flat_map(|thread| &thread.shots).map(|shot| shot.frame);
        if first_end.is_some_and(|end| frames.any(|frame| frame > end)) {
            self.kinds.notes.add(message!(
                "when one top action ends, the others go on, though some games stop them all"
            ));
        }
        Ok(threads.into_iter().flat_map(|thread| thread.shots).collect())
    }

    fn spend(&mut self, steps: usize) -> Result<(), Message> {
        self.steps += steps;
        (self.steps <= MAX_STEPS).then_some(()).ok_or_else(|| {
            message!("its script does not end within the limit of {} steps", MAX_STEPS)
        })
    }

    /// Runs commands until one waits.
    fn resume(&mut self, thread: &mut Thread<'a>, body: &mut Body) -> Result<(), Message> {
        while thread.wakes <= body.frame
            && let Some(call) = thread.calls.last_mut()
        {
            self.spend(1)?;
            if let Some(command) = call.commands.get(call.next) {
                call.next += 1;
                let parameters = call.parameters.clone();
                self.run(command, thread, body, &parameters)?;
            } else if call.rounds_left > 1.0 {
                call.rounds_left -= 1.0;
                call.next = 0;
            } else {
                thread.calls.pop();
            }
        }
        Ok(())
    }

    fn run(
        &mut self,
        command: &'a Element,
        thread: &mut Thread<'a>,
        body: &mut Body,
        parameters: &Parameters,
    ) -> Result<(), Message> {
        match command.tag {
            "action" | "actionRef" => self.call(thread, body, command, parameters, 1.0)?,
            "repeat" => {
                let times = self.whole(self.needed(command, "times")?, body, parameters)?;
                let action = command
                    .child("actionRef")
                    .map_or_else(|| self.needed(command, "action"), Ok)?;
                self.call(thread, body, action, parameters, times)?;
            }
            "wait" => thread.wakes = body.frame + self.whole(command, body, parameters)?,
            "vanish" => body.vanished = Some(body.frame),
            "fire" | "fireRef" => self.fire(command, thread, body, parameters)?,
            "changeDirection" => self.change_direction(command, body, parameters)?,
            "changeSpeed" | "accel" => self.change_speeds(command, thread, body, parameters)?,
            other => self.kinds.notes.ignored(other),
        }
        Ok(())
    }

    fn call(
        &mut self,
        thread: &mut Thread<'a>,
        body: &Body,
        action: &'a Element,
        parameters: &Parameters,
        rounds: f64,
    ) -> Result<(), Message> {
        if thread.calls.len() >= MAX_CALLS {
            return Err(self
                .script
                .fault(action, message!("this action calls itself without end")));
        }
        if rounds > 1.0 && action.tag == "actionRef" {
            // Its parameters are worked out again in each round.
            let commands = std::slice::from_ref(action);
            thread.calls.push(Call {
                commands,
                next: 0,
                rounds_left: rounds,
                parameters: parameters.clone(),
            });
            return Ok(());
        }
        let (action, parameters) = self.resolve(action, body, parameters)?;
        thread.calls.push(Call {
            commands: &action.children,
            next: 0,
            rounds_left: rounds,
            parameters,
        });
        Ok(())
    }

    /// What a reference names, with the parameters that it passes. Anything else is itself.
    fn resolve(
        &mut self,
        element: &'a Element,
        body: &Body,
        parameters: &Parameters,
    ) -> Result<(&'a Element, Parameters), Message> {
        let Some(tag) = element.tag.strip_suffix("Ref") else {
            return Ok((element, parameters.clone()));
        };
        let missing = || {
            self.script
                .fault(element, message!("no {} has the label {}", tag, quoted(&element.label)))
        };
        let named = *self.labels.get(&(tag, element.label.as_str())).ok_or_else(missing)?;
        let passed = element.all("param").map(|it| self.number(it, body, parameters));
        Ok((named, passed.collect::<Result<_, _>>()?))
    }

    fn needed(&self, element: &'a Element, tag: &str) -> Result<&'a Element, Message> {
        element
            .child(tag)
            .ok_or_else(|| self.script.fault(element, message!("{} needs {}", element.tag, tag)))
    }

    fn number(
        &mut self,
        element: &Element,
        body: &Body,
        parameters: &[Number],
    ) -> Result<Number, Message> {
        let Some(expression) = &element.expression else { return Ok(Number::default()) };
        self.spend(expression.steps())?;
        let draw = || {
            self.draws += 1;
            // Bullets must agree, or each would need an emitter of its own.
            let drawn = (random::mix(1, self.draws) % 1000) as f64 / 1000.0;
            Number::random(self.draws, if body.generation == 0 { drawn } else { 0.5 })
        };
        let number = expression.value(parameters, draw).unwrap_or_default();
        if expression.reads_past(parameters) {
            self.kinds.notes.add(message!("a parameter that is not passed is 1"));
        }
        if number.is_uneven {
            self.kinds.notes.add(message!("a value of several $rand is spread evenly"));
        }
        let is_sound = (number.value + number.middle + number.width).is_finite();
        is_sound
            .then_some(number)
            .ok_or_else(|| self.script.fault(element, message!("it gives no finite number")))
    }

    fn whole(
        &mut self,
        element: &Element,
        body: &Body,
        parameters: &[Number],
    ) -> Result<f64, Message> {
        let number = self.number(element, body, parameters)?;
        if number.width > 0.0 {
            self.kinds.notes.add(message!("$rand in a count or a time is the same in every play"));
        }
        Ok(number.value.trunc())
    }

    fn heading(
        &mut self,
        element: &Element,
        last: Option<Heading>,
        body: &Body,
        parameters: &[Number],
    ) -> Result<Heading, Message> {
        let own = self.number(element, body, parameters)?;
        let from = |degrees: f64, base| Heading {
            degrees: Number::fixed(degrees) + own,
            base,
            frame: body.frame,
        };
        Ok(match (element.counted, last) {
            (Counted::Usually, _) => from(body.aim(), Base::Player),
            (Counted::Absolute, _) => {
                from(if self.script.is_horizontal { -180.0 } else { -90.0 }, Base::World)
            }
            (Counted::Relative, _) if body.generation == 0 => {
                from(body.motion.direction.at(body.frame), Base::World)
            }
            (Counted::Relative, _) => from(body.motion.direction.at(body.frame), Base::Parent),
            (Counted::Sequence, Some(last)) => Heading { degrees: last.degrees + own, ..last },
            (Counted::Sequence, None) => aimed(body),
        })
    }

    fn speed(
        &mut self,
        element: &Element,
        thread: &mut Thread<'a>,
        body: &Body,
        parameters: &[Number],
    ) -> Result<Number, Message> {
        let own = self.number(element, body, parameters)?;
        let speed = match element.counted {
            Counted::Usually | Counted::Absolute => own,
            Counted::Relative => own + Number::fixed(body.motion.speed.at(body.frame)),
            Counted::Sequence => thread.last_speed.map_or(Number::fixed(1.0), |last| last + own),
        };
        Ok(*thread.last_speed.insert(speed))
    }

    fn fire(
        &mut self,
        command: &'a Element,
        thread: &mut Thread<'a>,
        body: &Body,
        parameters: &Parameters,
    ) -> Result<(), Message> {
        let (fire, parameters) = self.resolve(command, body, parameters)?;
        let bullet = fire.child("bulletRef").map_or_else(|| self.needed(fire, "bullet"), Ok)?;
        let (bullet, passed) = self.resolve(bullet, body, &parameters)?;
        let mut heading = aimed(body);
        let mut speed = Number::fixed(1.0);
        for (source, parameters) in [(fire, &parameters), (bullet, &passed)] {
            if let Some(element) = source.child("speed") {
                speed = self.speed(element, thread, body, parameters)?;
            }
            if let Some(element) = source.child("direction") {
                heading = self.heading(element, thread.last_heading, body, parameters)?;
                thread.last_heading = Some(heading);
            }
        }
        thread.last_heading = Some(heading);
        thread.last_speed = Some(speed);
        if body.generation > limits::CHAIN_DEPTH {
            self.kinds.notes.ignored(message!(
                "the shots of bullets past {} generations",
                limits::CHAIN_DEPTH + 1
            ));
            return Ok(());
        }
        self.shots += 1;
        if self.shots > MAX_SHOTS {
            return Err(message!("it fires more than the limit of {} bullets", MAX_SHOTS));
        }
        if heading.base == Base::Player && heading.frame < body.frame {
            self.kinds
                .notes
                .add(message!("a sequence that goes on from an earlier aim follows the player"));
        }
        let zero = match heading.base {
            Base::World => 0.0,
            Base::Player => body.aim(),
            Base::Parent => body.motion.heading(body.frame),
        };
        let motion = Motion::new(body.motion.place, heading.degrees.value, speed.middle);
        let kind = self.play_bullet(bullet, &passed, motion, body.generation + 1)?;
        let offset = if body.generation == 0 { body.motion.place } else { kurbo::Vec2::ZERO };
        let angle = heading.degrees + Number::fixed(-zero);
        thread.shots.push(Shot {
            frame: body.frame,
            base: heading.base,
            angle,
            speed,
            offset,
            kind,
        });
        Ok(())
    }

    fn play_bullet(
        &mut self,
        bullet: &'a Element,
        passed: &[Number],
        motion: Motion,
        generation: usize,
    ) -> Result<KindId, Message> {
        let mut actions: Vec<_> = bullet.all("action").chain(bullet.all("actionRef")).collect();
        actions.reverse();
        let parameters = passed.iter().map(|it| Number { value: it.middle, ..*it }).collect();
        let distance = motion.place.hypot();
        let mut body = Body { motion, frame: 0.0, vanished: None, generation };
        let shots = self.play(
            &mut body,
            vec![Thread { actions, ..Thread::default() }],
            &parameters,
            LONGEST_LIFE,
        )?;
        self.kinds.of_bullet(&bullet.label, &body.motion, body.vanished, &shots, distance)
    }

    fn change_direction(
        &mut self,
        command: &'a Element,
        body: &mut Body,
        parameters: &[Number],
    ) -> Result<(), Message> {
        let term = self.whole(self.needed(command, "term")?, body, parameters)?;
        let element = self.needed(command, "direction")?;
        let now = body.motion.direction.at(body.frame);
        let (turn, goal) = if element.counted == Counted::Sequence {
            let turn = self.number(element, body, parameters)? * Number::fixed(term);
            (turn.value, Goal::By(turn))
        } else {
            let wanted = self.heading(element, None, body, parameters)?.degrees;
            let turn = -short_way(now - wanted.value);
            let from = |zero: f64| Number { middle: -short_way(zero - wanted.middle), ..wanted };
            match element.counted {
                Counted::Absolute => (turn, Goal::To(from(0.0))),
                Counted::Relative => (turn, Goal::By(from(now))),
                _ => (turn, Goal::Aim(from(body.aim()))),
            }
        };
        if body.generation == 0 && matches!(goal, Goal::Aim(_)) {
            self.kinds.notes.add(message!("the shooter turns to where the player starts"));
        }
        let (Goal::To(angle) | Goal::By(angle) | Goal::Aim(angle)) = goal;
        if body.generation == 0 && angle.width > 0.0 {
            self.kinds.notes.add(message!("$rand in the shooter's turn is the same in every play"));
        }
        body.motion.direction.change(body.frame, term, now + turn, goal);
        Ok(())
    }

    /// For `changeSpeed` and `accel`.
    fn change_speeds(
        &mut self,
        command: &'a Element,
        thread: &mut Thread<'a>,
        body: &mut Body,
        parameters: &[Number],
    ) -> Result<(), Message> {
        let term = self.whole(self.needed(command, "term")?, body, parameters)?;
        for element in command.children.iter().filter(|it| it.tag != "term") {
            let mut own = self.number(element, body, parameters)?;
            let Motion { speed, added: [x, y], .. } = &mut body.motion;
            let track = match (element.tag, self.script.is_horizontal) {
                ("horizontal", false) | ("vertical", true) => x,
                ("vertical", false) => y,
                ("horizontal", true) => {
                    own = own * Number::fixed(-1.0);
                    y
                }
                _ => speed,
            };
            let now = track.at(body.frame);
            let (to, goal) = match element.counted {
                Counted::Sequence => (now + own.value * term, Goal::By(own)),
                Counted::Relative => (now + own.value, Goal::By(own)),
                Counted::Usually | Counted::Absolute => (own.value, Goal::To(own)),
            };
            track.change(body.frame, term, to, goal);
            let stays_random =
                element.tag == "speed" && matches!(goal, Goal::To(_)) && body.generation > 0;
            if own.width > 0.0 && !stays_random {
                self.kinds
                    .notes
                    .add(message!("$rand in this change of speed is the same in every play"));
            }
            if element.tag == "speed" && element.counted != Counted::Sequence {
                thread.last_speed = Some(Number::fixed(to));
            }
        }
        Ok(())
    }
}

fn aimed(body: &Body) -> Heading {
    Heading { degrees: Number::fixed(body.aim()), base: Base::Player, frame: body.frame }
}
