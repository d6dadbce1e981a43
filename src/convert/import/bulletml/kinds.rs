//! Bullets that behave alike are of one kind, and the shots of one kind become one emitter.

use super::motion::Motion;
use super::number::Number;
use super::runs::{self, Measures, short_way};
use super::{FAR, LONGEST_LIFE, PLAYER, round, seconds};
use crate::ballistics::{Ballistic, Direction, Law, Phase, Phases, Polar, Travel};
use crate::convert::import::Notes;
use crate::effect::{Burst, ColorRange, Emitter, Hitbox, Image, Moment, Parent, unused_name};
use crate::math::FRAMES_A_SECOND;
use crate::message::{Message, message};
use crate::schema::{List, limits};
use crate::values::{Curve, Range, Rgb};
use std::collections::HashMap;

const COLORS: [[u8; 3]; 6] = [
    [255, 95, 176],
    [95, 230, 255],
    [255, 212, 92],
    [150, 255, 130],
    [190, 140, 255],
    [255, 140, 80],
];

pub type KindId = usize;

/// What a shot's angle is measured from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    World,
    Player,
    Parent,
}

pub struct Shot {
    pub frame: f64,
    pub base: Base,
    pub angle: Number,
    pub speed: Number,
    pub offset: kurbo::Vec2,
    pub kind: KindId,
}

/// Shots that one emitter can fire.
#[derive(Clone, PartialEq)]
pub struct Volley {
    kind: KindId,
    is_aligned: bool,
    launch: Polar,
    bursts: Vec<Burst>,
}

#[derive(PartialEq)]
struct Kind {
    label: String,
    phases: Vec<Phase>,
    pushes: [Curve; 2],
    vanishes: Option<f64>,
    volleys: Vec<Volley>,
}

#[derive(Default)]
pub struct Kinds {
    /// Each with the longest life that one of its bullets needs.
    all: Vec<(Kind, f64)>,
    pub notes: Notes,
}

fn too_many() -> Message {
    message!(
        "its bullets behave in more ways than the limit of {} emitters can hold",
        limits::EMITTERS
    )
}

impl Kinds {
    /// `distance` is from the origin to where it was born.
    pub fn of_bullet(
        &mut self,
        label: &str,
        motion: &Motion,
        vanished: Option<f64>,
        shots: &[Shot],
        distance: f64,
    ) -> Result<KindId, Message> {
        // It outlives the shots of its last frame.
        let vanishes = vanished.map(|frame| frame + 0.25);
        let longest = vanishes.unwrap_or(LONGEST_LIFE);
        let is_plain = motion.is_steady() && shots.is_empty() && vanishes.is_none();
        let life = if is_plain {
            ((FAR + distance) / motion.speed.at(0.0).abs()).min(longest)
        } else {
            longest
        };
        let (phases, has_fixed_turn) = motion.phases(longest);
        if has_fixed_turn {
            self.notes.add(message!("a turn that another change interrupts is a fixed turn"));
        }
        if phases.len() > limits::PHASES {
            return Err(message!(
                "a bullet changes its course more often than the limit of {} phases",
                limits::PHASES
            ));
        }
        let pushes = motion.added.each_ref().map(|track| track.curve(longest));
        let kind =
            Kind { label: label.into(), phases, pushes, vanishes, volleys: self.volleys(shots) };
        let id = self.all.iter().rposition(|known| known.0 == kind).unwrap_or_else(|| {
            self.all.push((kind, 0.0));
            self.all.len() - 1
        });
        self.all[id].1 = self.all[id].1.max(life);
        (id < limits::EMITTERS).then_some(id).ok_or_else(too_many)
    }

    /// The shots of one bullet, or of the shooter.
    pub fn volleys(&self, shots: &[Shot]) -> Vec<Volley> {
        let mut uses = HashMap::<u64, usize>::new();
        for draw in shots.iter().flat_map(|shot| [shot.angle.draw, shot.speed.draw]).flatten() {
            *uses.entry(draw).or_default() += 1;
        }
        let settle = |number: Number| match number.draw {
            Some(draw) if uses[&draw] > 1 => {
                self.notes
                    .add(message!("$rand that several shots share is the same in every play"));
                (number.value, 0.0)
            }
            _ => (number.middle, number.width),
        };
        let mut groups = Vec::<(_, Vec<Measures>)>::new();
        let rate = f64::from(FRAMES_A_SECOND);
        for shot in shots {
            let (angle, spread) = settle(shot.angle);
            let (speed, wave) = settle(shot.speed);
            let key = (shot.kind, shot.base, round(spread), round(wave * rate));
            let measures = [shot.frame, angle, speed * rate, shot.offset.x, shot.offset.y];
            match groups.iter_mut().take(limits::EMITTERS + 1).find(|group| group.0 == key) {
                Some(group) => group.1.push(measures),
                None => groups.push((key, vec![measures])),
            }
        }
        let mut volleys = Vec::new();
        for ((kind, base, spread, wave), shots) in groups {
            let angle = round(short_way(shots[0][1]));
            let speed = round(shots[0][2]);
            let law = if spread > 0.0 { Law::FanRandom } else { Law::Fixed };
            let aim = (base == Base::Player).then(|| PLAYER.into());
            let direction = Direction { law, angle, spread, aim, ..Direction::default() };
            let launch = Polar { travel: Travel { speed, wave, ..Travel::default() }, direction };
            for bursts in runs::bursts(&shots, (angle, speed)).chunks(limits::ITEMS) {
                volleys.push(Volley {
                    kind,
                    is_aligned: base == Base::Parent,
                    launch: launch.clone(),
                    bursts: bursts.into(),
                });
            }
        }
        volleys
    }

    /// Adds an emitter for each volley, and below it those of its bullets' own shots.
    pub fn add_emitters(
        &self,
        volleys: &[Volley],
        parent: Option<&str>,
        emitters: &mut Vec<Emitter>,
    ) -> Result<(), Message> {
        for volley in volleys {
            if emitters.len() == limits::EMITTERS {
                return Err(too_many());
            }
            let kind = &self.all[volley.kind].0;
            let usual = if kind.volleys.is_empty() { "bullets" } else { "carriers" };
            let wanted: String =
                if kind.label.is_empty() { usual } else { &kind.label }.chars().take(60).collect();
            let name = unused_name(&wanted, |name| emitters.iter().any(|other| other.name == name));
            let link = |parent: &str| Parent {
                emitter: parent.into(),
                on: Moment::Flight,
                align: volley.is_aligned,
                ..Parent::default()
            };
            emitters.push(Emitter {
                name: name.clone(),
                parent: parent.map(link),
                ..self.emitter(volley)
            });
            self.add_emitters(&kind.volleys, Some(&name), emitters)?;
        }
        Ok(())
    }

    fn emitter(&self, volley: &Volley) -> Emitter {
        let (kind, life) = &self.all[volley.kind];
        let mut emitter = Emitter::default();
        emitter.emission.bursts = List(volley.bursts.clone());
        let is_random = volley.launch.travel.wave > 0.0;
        let life = kind.vanishes.unwrap_or(if is_random {
            LONGEST_LIFE
        } else {
            (life / 30.0).ceil() * 30.0
        });
        emitter.lifetime = Range::fixed(seconds(life));
        emitter.ballistic = Ballistic::Polar(volley.launch.clone());
        // Only a phase remembers which way a bullet at rest faces.
        if kind.phases.len() > 1 || kind.volleys.iter().any(|it| it.is_aligned) {
            let mut phases = kind.phases.clone();
            phases[0].ballistic = emitter.ballistic;
            emitter.ballistic =
                Ballistic::Phases(Phases { phases: List(phases), ..Phases::default() });
        }
        [emitter.velocity.x, emitter.velocity.y] = kind.pushes.clone();
        let fires = !kind.volleys.is_empty();
        emitter.sprite.image = Image::Builtin(if fires { "orb" } else { "bullet" }.into());
        emitter.size.start = Range::fixed(if fires { 14.0 } else { 18.0 });
        emitter.rotation.face_motion = !fires;
        emitter.color.start = ColorRange::One(Rgb(COLORS[volley.kind % COLORS.len()]));
        emitter.hitbox = Some(Hitbox { scale: 0.5, ..Hitbox::default() });
        emitter
    }
}
