//! BulletML. The script is played with the player at rest, and what it did is written down.

mod kinds;
mod motion;
mod number;
mod runner;
mod runs;
mod script;

use super::Draft;
use crate::math::FRAMES_A_SECOND;
use crate::message::{Message, message};
use crate::schema::List;
use crate::values::Xy;
use kurbo::Vec2;
use runner::Runner;
use script::Script;

const PLAYER: &str = "player";
const PLAYER_AT: Vec2 = Vec2::new(0.0, 200.0);
/// BulletML has no lifetime. A bullet lives until it is this far from the origin, or for this many frames.
const FAR: f64 = 600.0;
const LONGEST_LIFE: f64 = 600.0;
/// The seconds of a script that are taken: the most that fit in a preset.
const SPANS: [f64; 3] = [30.0, 10.0, 5.0];
/// A shot comes just after the start of its frame, as it does in BulletML.
const START: f64 = 0.002;

pub fn is_in(bytes: &[u8]) -> bool {
    bytes.windows(9).any(|word| word == b"<bulletml")
}

pub fn read(bytes: &[u8], name: &str, rank: f64) -> Result<Draft, Message> {
    let script = Script::parse(bytes, rank)?;
    let [longest, shorter @ ..] = SPANS;
    let first = convert(&script, name, longest);
    shorter.into_iter().fold(first, |found, span| found.or_else(|_| convert(&script, name, span)))
}

fn convert(script: &Script, name: &str, span: f64) -> Result<Draft, Message> {
    let mut runner = Runner::new(script);
    let (shots, end) = runner.play_shooter(span * f64::from(FRAMES_A_SECOND))?;
    let kinds = runner.kinds;
    let mut emitters = Vec::new();
    let volleys = kinds.volleys(&shots);
    kinds.add_emitters(&volleys, None, &mut emitters)?;
    if emitters.is_empty() {
        return Err(message!("it fires no bullet in {} s", span));
    }
    for emitter in emitters.iter_mut().filter(|emitter| emitter.parent.is_none()) {
        emitter.start = START;
    }
    let mut effect = Draft::new(name, &kinds.notes);
    effect.notes.all_ignored(&script.unknown);
    if end.is_none() {
        effect.notes.ignored(message!("what the shooter does after {} s", span));
    }
    effect.preset.duration = end.map_or(span, |frame| (seconds(frame) * 10.0).ceil() / 10.0);
    effect.preset.emitters = List(emitters);
    effect.preset.targets.insert(PLAYER.into(), Xy::new(PLAYER_AT.x, PLAYER_AT.y));
    Ok(effect)
}

fn seconds(frames: f64) -> f64 {
    (frames / f64::from(FRAMES_A_SECOND) * 1e6).round() / 1e6
}

/// For angles, speeds and places. Bullets that differ by less are of one kind.
fn round(value: f64) -> f64 {
    (value * 1e4).round() / 1e4 + 0.0
}
