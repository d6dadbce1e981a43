//! An emitter's motion as a ballistic struct, written around the plugin's faults.

use super::{
    CARTESIAN, DIRECTION_LAWS, DISTANCE_LAWS, DistanceLaw, FPS, POLAR, RAIL, decimal, literal,
    rewrite,
};
use crate::ballistics::formula::{Kind, tokens};
use crate::ballistics::{
    AtEnd, Ballistic, Cartesian, Direction, Easing, Law, Polar, RailMotion, Target, Travel,
    TwoPoint,
};
use crate::effect::{Burst, Emitter, Preset, Shape};
use crate::math::Vec2;
use crate::message::{Message, message, quoted};
use crate::values::{Range, Xy};
use serde::Serializer;

/// Stands for a speed limit that is not there, in pixels a frame.
const NO_LIMIT: f64 = 99_999.0;

/// The struct as the plugin manager's Text tab takes it, and warnings.
pub fn write(preset: &Preset, emitter: &Emitter) -> Result<(String, Vec<Message>), Message> {
    let mut out = Writer::default();
    out.put("标签", format!("=={}==", emitter.name));
    let frames = out.times(emitter);
    out.surroundings(emitter);
    out.warn_if(!emitter.drives.is_empty(), message!("drives are left out"));
    let gravity = emitter.velocity.gravity;
    match &emitter.ballistic {
        Ballistic::Still => out.cartesian(&Cartesian::default(), gravity),
        Ballistic::Polar(polar) => {
            out.refuse_if(gravity != Xy::ZERO, message!("gravity in polar mode"));
            out.polar(polar);
        }
        Ballistic::Cartesian(axes) => out.cartesian(axes, gravity),
        Ballistic::Homing(_) => out.refuse_if(true, message!("homing")),
        Ballistic::Rail(motion) if motion.easing.is_some() => {
            out.refuse_if(true, message!("an easing on a rail"))
        }
        Ballistic::Rail(motion) => out.rail(motion, preset, frames),
        Ballistic::TwoPoint(flight) => out.two_point(flight, emitter.position, frames),
        Ballistic::Steer(_) => out.refuse_if(true, message!("steering")),
        Ballistic::Phases(_) => out.refuse_if(true, message!("phases")),
    }
    if !out.refused.is_empty() {
        let name = &emitter.name;
        let what = Message::list(out.refused, "; ");
        return Err(message!("a Drill ballistic cannot hold this of {}: {}", quoted(name), what));
    }
    out.warnings.push(message!(
        "floating texts and numbers take their duration from the event command: put 持续时间[{}] in it",
        frames
    ));
    let mut json = Vec::new();
    serde_json::Serializer::new(&mut json).collect_map(out.fields).map_err(Message::verbatim)?;
    Ok((String::from_utf8_lossy(&json).into_owned() + "\n", out.warnings))
}

#[derive(Default)]
struct Writer {
    fields: Vec<(String, String)>,
    refused: Vec<Message>,
    warnings: Vec<Message>,
}

impl Writer {
    fn put(&mut self, key: &str, text: impl Into<String>) {
        self.fields.push((key.into(), text.into()));
    }

    fn refuse_if(&mut self, holds: bool, what: Message) {
        if holds && !self.refused.contains(&what) {
            self.refused.push(what);
        }
    }

    fn warn_if(&mut self, holds: bool, warning: Message) {
        if holds && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Returns the frames of motion.
    fn times(&mut self, emitter: &Emitter) -> f64 {
        let timing = &emitter.timing;
        let life = emitter.lifetime.at(0.5);
        let ranges = [emitter.lifetime, timing.delay, timing.duration.unwrap_or_default()];
        self.warn_if(
            !ranges.iter().all(|r| r.is_fixed()),
            message!("random times are written as their mean"),
        );
        let delay = timing.delay.at(0.5);
        let moving = timing.duration.map_or(life - delay, |time| time.at(0.5).min(life - delay));
        let [delay, moving, life] = [delay, moving, life].map(|time| (time * FPS).round());
        let moving = moving.max(1.0);
        self.put("移动时长", decimal(moving));
        self.put("开始移动前延迟时间", decimal(delay));
        // The plugin shows its last frame too.
        self.put("移动结束后等待时间", decimal((life - 1.0 - delay - moving).max(0.0)));
        moving
    }

    /// Whatever moves a particle besides its ballistic.
    fn surroundings(&mut self, emitter: &Emitter) {
        let Emitter { velocity, timing, .. } = emitter;
        let is_free = !emitter.ballistic.is_guided();
        let curves = [&velocity.x, &velocity.y, &velocity.orbit, &velocity.speed];
        self.refuse_if(is_free && velocity.drag != Range::ZERO, message!("drag"));
        self.refuse_if(
            is_free && curves.iter().any(|c| !c.is_empty()),
            message!("velocity over life"),
        );
        self.refuse_if(is_free && emitter.forces.is_some(), message!("forces"));
        self.refuse_if(velocity.squash != 0.0, message!("squash"));
        self.refuse_if(emitter.noise.is_some(), message!("noise"));
        self.refuse_if(emitter.collision.is_some(), message!("collisions"));
        self.refuse_if(timing.reverse, message!("reversed time"));
        let is_varied = |burst: &Burst| {
            burst.angle != 0.0
                || burst.speed != 0.0
                || burst.offset != Xy::ZERO
                || !burst.repeats.is_empty()
        };
        self.warn_if(
            emitter.mirror || emitter.emission.bursts.iter().any(is_varied),
            message!("the mirror, and a burst's repeats, angle, speed and offset, are left out"),
        );
        let is_placed = emitter.shape != Shape::Point || emitter.track.is_some();
        let is_turned = emitter.emission.bursts.iter().any(|burst| burst.turn != 0.0);
        self.warn_if(
            is_placed || is_turned || emitter.parent.is_some(),
            message!(
                "the game decides where particles start, so the emitter's shape, track, parent and \
                 turn between bursts are left out"
            ),
        );
        self.warn_if(
            timing.stagger != 0.0,
            message!("the stagger is left out: a shatter has its own"),
        );
    }

    fn polar(&mut self, Polar { travel, direction }: &Polar) {
        self.put("移动模式", POLAR);
        self.travel("", travel, direction);
        self.refuse_if(direction.aim.is_some(), message!("an aim"));
        let Direction { angle, spread, gap, turn_rate, .. } = direction;
        let is_fan = matches!(direction.law, Law::Fan | Law::FanRandom);
        let formula = match &direction.law {
            Law::Formula(text) => Some(self.portable(text, travel, direction)),
            // No struct has a field for a turn or a gap.
            law if *turn_rate != Range::ZERO || (is_fan && *gap != 0.0) => {
                self.refuse_if(!turn_rate.is_fixed(), message!("a random turn rate"));
                let gap = gap.min(spread.abs()).copysign(*spread);
                let open = literal(spread - gap);
                let half = literal(gap / 2.0);
                let fan = format!("(across - 0.5) * {open} + (across < 0.5 ? -1 : 1) * {half}");
                let (across, offset) = match law {
                    Law::Ring => ("", "360 * p.index / p.num"),
                    Law::RingRandom => ("", "360 * p.ran"),
                    Law::RingJitter => ("", "360 * p.ran + 30 * Math.sin(p.time)"),
                    Law::Fan => ("var across = p.num > 1 ? p.index / (p.num - 1) : 0.5;\n", &*fan),
                    Law::FanRandom => ("var across = p.ran;\n", &*fan),
                    Law::Fixed | Law::Formula(_) => ("", "0"),
                };
                let angle = literal(*angle);
                let turn = literal(turn_rate.0 / FPS);
                Some(format!("{across}return {angle} + {offset} + {turn} * p.time;"))
            }
            _ => None,
        };
        let law = if formula.is_some() { &Law::Formula(String::new()) } else { &direction.law };
        self.put("方向类型", name_in(&DIRECTION_LAWS, law));
        self.put("固定方向", decimal(*angle));
        self.put("扇形朝向", decimal(*angle));
        self.put("扇形角度", decimal(*spread));
        self.formula("方向计算公式", formula);
    }

    fn cartesian(&mut self, axes: &Cartesian, gravity: Xy) {
        self.put("移动模式", CARTESIAN);
        self.put("直角坐标整体旋转", decimal(axes.rotation));
        let pull = gravity.narrow().turned(-axes.rotation as f32).widen();
        for (prefix, travel, pull) in [("X轴", &axes.x, pull.x), ("Y轴", &axes.y, pull.y)] {
            let is_plain = travel.formula.is_none() && !has_limits(travel);
            self.refuse_if(
                pull.abs() > 1e-3 && !is_plain,
                message!("gravity with a speed limit or formula"),
            );
            let accel = travel.accel + if is_plain { pull } else { 0.0 };
            self.travel(prefix, &Travel { accel, ..travel.clone() }, &Direction::default());
        }
    }

    /// The struct has no such mode, so each axis gets a formula.
    fn two_point(&mut self, flight: &TwoPoint, from: Xy, frames: f64) {
        let way = match &flight.target {
            Target::Relative(Xy { x, y }) => [*x, *y],
            Target::Absolute(Xy { x, y }) => [x - from.x, y - from.y],
            Target::Named(_) => return self.refuse_if(true, message!("a named target")),
        };
        let (share, launch) = match &flight.easing {
            Easing::Still => ("0", Vec2::ZERO),
            Easing::Instant => ("1", Vec2::ZERO),
            Easing::Linear => ("w", Vec2::ZERO),
            Easing::EaseInOut => ("w < 0.5 ? 2 * w * w : 1 - 2 * (1 - w) * (1 - w)", Vec2::ZERO),
            Easing::EaseOut => ("1 - (1 - w) * (1 - w)", Vec2::ZERO),
            Easing::Parabola(at) => ("w * w", Vec2::toward(at.angle as f32) * at.speed as f32),
            Easing::ThrowHeight(_) | Easing::ThrowGravity(_) => {
                return self.refuse_if(true, message!("a throw by height or gravity"));
            }
            _ => return self.refuse_if(true, message!("a back, bounce, spring or drawn easing")),
        };
        self.refuse_if(flight.inward, message!("an inward flight"));
        let [x, y] = [(way[0], launch.x), (way[1], launch.y)].map(|(way, launch)| {
            let way = literal(way);
            let arc = literal(f64::from(launch) * frames / FPS);
            let formula = format!(
                "var w = Math.min(p.time / {frames}, 1);\n\
                 return {way} * ({share}) + {arc} * w * (1 - w);"
            );
            Travel { formula: Some(formula), ..Travel::default() }
        });
        self.cartesian(&Cartesian { x, y, rotation: 0.0 }, Xy::ZERO);
    }

    fn rail(&mut self, motion: &RailMotion, preset: &Preset, frames: f64) {
        let Some(rail) = preset.rails.get(&motion.rail) else { return };
        let path = rail.path();
        let travel = &motion.travel;
        self.refuse_if(path.points().len() < 2, message!("a rail of one point"));
        self.refuse_if(
            matches!(motion.at_end, AtEnd::Loop | AtEnd::PingPong),
            message!("a repeating rail"),
        );
        self.refuse_if(motion.spread != 0.0, message!("a rail's spread"));
        let is_paced = motion.gap > 0.0 || rail.changes_pace();
        self.refuse_if(is_paced, message!("a rail's gap, or an anchor's speed or wait"));
        self.refuse_if(motion.pin.is_some(), message!("a pinned rail"));
        // The plugin carries on backwards off the rail's start.
        let (low, high) = travel.limits();
        let slowest = travel.speed - travel.wave.abs() / 2.0;
        let speed = |frame: u32| slowest + travel.accel * (f64::from(frame) + 0.5) / FPS;
        let mut covered = 0.0;
        let backs_off = (0..frames as u32).any(|frame| {
            covered += speed(frame).clamp(low, high) / FPS;
            covered < -0.01
        });
        self.refuse_if(backs_off, message!("motion back past a rail's start"));
        self.warn_if(path.start() != Vec2::ZERO, message!("the rail is moved to start at (0, 0)"));
        // The plugin's own rotation stretches a rail instead of turning it.
        let anchor = |point: &Vec2| {
            let Vec2 { x, y } = (*point - path.start()).turned(motion.rotation as f32);
            let [x, y] = [x, y].map(|part| decimal((f64::from(part) * 100.0).round() / 100.0));
            format!("({x},{y})")
        };
        let mut anchors: Vec<String> = path.points().iter().map(anchor).collect();
        anchors.dedup();
        self.put("移动模式", RAIL);
        self.put("轨道锚点整体旋转", "0");
        self.put("锚点列表", anchors.join(","));
        let law = self.travel("轨道", travel, &Direction::default());
        let what = message!("a formula, an offset or a launch outside the speed limits on a rail");
        self.refuse_if(law == DistanceLaw::Formula, what);
    }

    fn travel(&mut self, prefix: &str, travel: &Travel, direction: &Direction) -> DistanceLaw {
        let (low, high) = travel.limits();
        let [low, high] = [low, high].map(|limit| (limit / FPS).clamp(-NO_LIMIT, NO_LIMIT));
        let mut speed = travel.speed / FPS;
        let wave = travel.wave / FPS;
        let accel = travel.accel / (FPS * FPS);
        if accel == 0.0 && wave == 0.0 && travel.formula.is_none() {
            speed = speed.clamp(low, high);
        }
        // The plugin's limits jump if the launch is outside them, and divide by the acceleration.
        let is_within = low <= speed - wave.abs() / 2.0 && speed + wave.abs() / 2.0 <= high;
        self.refuse_if(!travel.offset.is_fixed(), message!("a random offset"));
        let offset = literal(travel.offset.0);
        let formula = match &travel.formula {
            Some(text) => {
                self.refuse_if(
                    travel.offset != Range::ZERO,
                    message!("an offset beside a formula"),
                );
                Some(self.portable(text, travel, direction))
            }
            None if is_within && travel.offset == Range::ZERO => None,
            None => Some(format!(
                "var u = p.v0 + p.wave * (p.ran - 0.5);\n{}",
                if accel == 0.0 {
                    format!("return {offset} + Math.min(Math.max(u, p.vMin), p.vMax) * p.time;")
                } else {
                    format!(
                        "var v = u + p.a * p.time;\n\
                         var first = u - Math.min(Math.max(u, p.vMin), p.vMax);\n\
                         var last = v - Math.min(Math.max(v, p.vMin), p.vMax);\n\
                         return {offset} + (u + v) * p.time / 2 - \
                         (last * last - first * first) / (2 * p.a);"
                    )
                }
            )),
        };
        let warning =
            message!("the plugin shows frame 0 at the origin, and the offset from frame 1");
        self.warn_if(travel.offset != Range::ZERO, warning);
        let law = match formula {
            Some(_) => DistanceLaw::Formula,
            None if accel != 0.0 && has_limits(travel) => DistanceLaw::Clamped,
            None if accel != 0.0 => DistanceLaw::Accel,
            None if wave != 0.0 => DistanceLaw::Wave,
            None => DistanceLaw::Constant,
        };
        self.put(&format!("{prefix}速度类型"), name_in(&DISTANCE_LAWS, &law));
        let keys = ["初速度", "速度随机波动量", "加速度", "最小速度", "最大速度"];
        for (key, number) in keys.iter().zip([speed, wave, accel, low, high]) {
            self.put(&format!("{prefix}{key}"), decimal(number));
        }
        self.formula(&format!("{prefix}路程计算公式"), formula);
        law
    }

    fn formula(&mut self, key: &str, text: Option<String>) {
        let text = text.unwrap_or_else(|| "return 0.0".into());
        self.put(key, serde_json::Value::from(text).to_string());
    }

    /// A formula in the names that the plugin has, and the characters that its loader survives.
    ///
    /// Constants become numbers, because the plugin sets some of them a frame late.
    fn portable(&mut self, text: &str, travel: &Travel, direction: &Direction) -> String {
        let words: Vec<&str> = tokens(text).map(|token| &text[token.span]).collect();
        let is_own = |name: &str| words.windows(2).any(|pair| pair == [name, "="]);
        let speed = |speed: f64| Some(literal(speed / FPS));
        let text = rewrite(text, |kind, word| match word {
            _ if kind == Kind::Comment => Some(if word.contains('\n') { "\n" } else { " " }.into()),
            "id" | "time" | "a" | "v0" | "vMin" | "vMax" | "vRan" if is_own(word) => None,
            "p.id" | "id" => Some("p.index".into()),
            "time" => Some("p.time".into()),
            "p.seconds" => Some("(p.time / 60)".into()),
            "vRan" => Some(format!("({} * (p.ran - 0.5))", literal(travel.wave / FPS))),
            "p.v0" | "v0" => speed(travel.speed),
            "p.wave" => speed(travel.wave),
            "p.a" | "a" => speed(travel.accel / FPS),
            "p.vMin" | "vMin" => speed(travel.min_speed.unwrap_or(f64::NEG_INFINITY)),
            "p.vMax" | "vMax" => speed(travel.max_speed.unwrap_or(f64::INFINITY)),
            "p.dv" => speed(direction.turn_rate.at(0.5)),
            "p.d0" => Some(literal(direction.angle)),
            "p.sFace" => Some(literal(direction.facing.unwrap_or(direction.angle))),
            "p.sDegree" => Some(literal(direction.spread)),
            _ => {
                let is_ours = word.starts_with("Utils.")
                    || word.starts_with("p.repeat")
                    || ["p.life", "p.burst", "p.parent"].contains(&word);
                self.refuse_if(is_ours, message!("{} in a formula", word));
                None
            }
        });
        let plain = |c: char| if c.is_whitespace() && c != '\n' { ' ' } else { c };
        text.trim().replace("\r\n", "\n").replace('\r', "\n").chars().map(plain).collect()
    }
}

fn has_limits(travel: &Travel) -> bool {
    travel.min_speed.is_some() || travel.max_speed.is_some()
}

fn name_in<T: PartialEq>(choices: &[(&'static str, T)], choice: &T) -> &'static str {
    choices.iter().find(|known| known.1 == *choice).unwrap_or(&choices[0]).0
}
