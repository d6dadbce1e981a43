//! Particle Designer's `.plist` and `.pex`, as cocos2d-x, Cocos Creator, Starling and
//! its own player read them.

mod blend;
mod creator_assets;
mod emission;
mod keys;
pub(super) mod prefab;
mod texture;

use super::{Draft, Reader, YAxis, about};
use crate::ballistics::{Ballistic, Direction, Law, Polar, Travel};
use crate::convert::tidy;
use crate::effect::{Channels, ColorRange, Emitter, Forces, Rectangle, Shape, Space};
use crate::files::{Folder, find_in_any_case};
use crate::message::{Message, message};
use crate::values::{Range, Rgb, Xy};
use creator_assets::CreatorAssets;
use keys::Keys;

/// The engines disagree in places, and a file's form tells which of them it was made for.
#[derive(Clone, Copy, PartialEq)]
enum Engine {
    /// cocos2d-x.
    Cocos,
    Creator,
    /// 71squared's own player.
    Designer,
    Starling,
}

impl Engine {
    fn is_cocos(self) -> bool {
        matches!(self, Self::Cocos | Self::Creator)
    }
}

/// Creator adds these to a `.plist` that it has handled. Each names the texture.
const CREATOR_KEYS: [&str; 2] = ["spriteFrameUuid", "textureUuid"];

/// As an end size or an end radius, it keeps the one at birth.
const UNCHANGED: f64 = -1.0;

pub fn read(
    bytes: &[u8],
    name: &str,
    folder: &Folder,
    y_axis: Option<YAxis>,
) -> Result<Draft, Message> {
    let keys = Keys::parse(bytes)?;
    let is_creators = CREATOR_KEYS.iter().any(|key| keys.has(key))
        || find_in_any_case(&*folder.files, &folder.path.join(format!("{name}.plist.meta")))
            .is_some();
    let engine = match (keys.is_pex, keys.has("yCoordFlipped")) {
        (false, _) if is_creators => Engine::Creator,
        (false, _) => Engine::Cocos,
        (true, true) => Engine::Designer,
        (true, false) => Engine::Starling,
    };
    convert(keys, name, engine, y_axis, (folder, &CreatorAssets::around(folder)))
}

/// `art` is the folder that a texture's name starts from, and the project that knows its UUID.
fn convert(
    keys: Keys,
    name: &str,
    engine: Engine,
    y_axis: Option<YAxis>,
    art: (&Folder, &CreatorAssets),
) -> Result<Draft, Message> {
    let mut effect = Draft::new(name, keys.notes());
    let guess = if engine == Engine::Starling { YAxis::Down } else { YAxis::Up };
    if keys.is_pex && y_axis.is_none() {
        let (way, other) = if guess == YAxis::Up { ("up", "down") } else { ("down", "up") };
        effect.notes.add(message!(
            "a .pex does not say which way y points, and {} is a guess; if the effect is \
             upside down, import it with y {}",
            way,
            other
        ));
    }
    let downwards = if y_axis.unwrap_or(guess) == YAxis::Up { -1.0 } else { 1.0 };
    let is_flipped = keys.number("yCoordFlipped", 0.0) < 0.0 && engine == Engine::Cocos;
    let flip = if is_flipped { -1.0 } else { 1.0 };
    let truncates = !keys.text("configName").is_empty() && engine == Engine::Cocos;

    emission::read(&keys, &mut effect, engine);
    looks(&keys, effect.emitter(), engine);
    match keys.number("emitterType", 0.0) {
        0.0 => {
            gravity_mode(&keys, effect.emitter(), downwards, flip);
            if keys.number("rotationIsDir", 0.0) != 0.0 {
                face_the_launch(&mut effect, flip);
            }
            keys.pass_over(&["maxRadius", "minRadius", "rotatePerSecond"]);
        }
        1.0 => {
            radius_mode(&keys, effect.emitter(), downwards * flip, truncates);
            keys.pass_over(&["speed", "gravity", "radial", "tangential", "rotationIsDir"]);
        }
        other => {
            return Err(message!("emitterType is {}; expected 0 (gravity) or 1 (radius)", other));
        }
    }
    if keys.number("positionType", 0.0) == 2.0 {
        effect.emitter().space = Space::Local;
    }
    let weighs_by_alpha = blend::read(&keys, &mut effect, engine);
    texture::read(&keys, &mut effect, engine, weighs_by_alpha, art);
    // The emitter's place on its author's canvas, and comments.
    keys.pass_over(&["sourcePosition", "//"]);
    keys.note_the_unread();
    Ok(effect)
}

fn range(keys: &Keys, key: &str) -> Range {
    let (middle, spread) = keys.varied(key);
    about(middle, spread)
}

/// `None` where the end would only repeat the start.
fn end_after(start: Range, end: Range) -> Option<Range> {
    (end != start || !start.is_fixed()).then_some(end)
}

fn direction(angle: f64, variance: f64) -> Direction {
    let angle = tidy((angle + 180.0).rem_euclid(360.0) - 180.0);
    let (law, spread) = match tidy(variance) {
        0.0 => (Law::Fixed, 0.0),
        // Only whole turns are even all the way round.
        variance if variance % 180.0 == 0.0 => (Law::RingRandom, 0.0),
        variance => (Law::FanRandom, 2.0 * variance),
    };
    Direction { law, angle, spread, ..Direction::default() }
}

/// `downwards` turns the file's y into ours. `flip` reverses all movement, but not the spawn box.
fn gravity_mode(keys: &Keys, emitter: &mut Emitter, downwards: f64, flip: f64) {
    let side = |axis| tidy(2.0 * keys.number(&format!("sourcePositionVariance{axis}"), 0.0).abs());
    let [width, height] = ["x", "y"].map(side);
    if width + height > 0.0 {
        emitter.shape = Shape::Rectangle(Rectangle { width, height, border: false });
    }
    let (speed, speed_variance) = keys.varied("speed");
    let (angle, variance) = keys.varied("angle");
    let wave = tidy(2.0 * speed_variance);
    emitter.ballistic = Ballistic::Polar(Polar {
        travel: Travel { speed: tidy(speed), wave, ..Travel::default() },
        direction: direction(angle * downwards + if flip < 0.0 { 180.0 } else { 0.0 }, variance),
    });
    let x = keys.number("gravityx", 0.0);
    let y = keys.number("gravityy", 0.0) * downwards;
    emitter.velocity.gravity = Xy::new(tidy(x * flip), tidy(y * flip));
    let pull = |name: &str, sign: f64| {
        let variance = keys.number(&format!("{name}AccelVariance"), 0.0);
        about(keys.number(&format!("{name}Acceleration"), 0.0) * sign, variance)
    };
    let radial = pull("radial", flip);
    let tangential = pull("tangential", flip * downwards);
    emitter.forces = Some(Forces { radial, tangential, ..Forces::default() })
        .filter(|f| *f != Forces::default());
}

/// `rotationIsDir`: the launch replaces the angle at birth, and the turn over life stays.
fn face_the_launch(effect: &mut Draft, flip: f64) {
    let Emitter { ballistic, rotation, forces, velocity, .. } = effect.emitter();
    let Ballistic::Polar(Polar { direction, .. }) = ballistic else { return };
    rotation.face_motion = direction.law != Law::Fixed;
    let launch = if rotation.face_motion { 0.0 } else { direction.angle };
    let start = launch + if flip < 0.0 { 180.0 } else { 0.0 };
    let from = rotation.start;
    let to = rotation.end.unwrap_or(rotation.start);
    let spread = (from.high() - from.low()).hypot(to.high() - to.low()) / 2.0;
    rotation.start = Range::fixed(start);
    rotation.end = end_after(rotation.start, about(start + to.at(0.5) - from.at(0.5), spread));
    if rotation.face_motion && (forces.is_some() || velocity.gravity != Xy::ZERO) {
        effect.notes.add(message!(
            "rotationIsDir: sprites keep facing their motion, not only their launch"
        ));
    }
}

/// `sense` is 1 where the file's angles run clockwise on screen.
fn radius_mode(keys: &Keys, emitter: &mut Emitter, sense: f64, truncates: bool) {
    let whole = |key: &str| {
        let (value, variance) = keys.varied(key);
        (tidy(if truncates { value.trunc() } else { value }), tidy(variance))
    };
    let (from, from_spread) = whole("maxRadius");
    let (to, to_spread) = whole("minRadius");
    let (turn, turn_spread) = whole("rotatePerSecond");
    let offset = about(from, from_spread);
    let life = emitter.lifetime;
    let travel = if to == UNCHANGED || (from, from_spread, to_spread) == (to, 0.0, 0.0) {
        Travel { offset, ..Travel::default() }
    } else if life.is_fixed() && life.0 > 0.0 && from_spread == 0.0 {
        let speed = tidy((to - from) / life.0);
        let wave = tidy(2.0 * to_spread / life.0);
        Travel { offset, speed, wave, ..Travel::default() }
    } else {
        // The pace depends on each particle's own life and radii, which only a formula sees.
        let drawn = |middle: f64, spread: f64| match spread {
            0.0 => middle.to_string(),
            _ => format!("{middle} + Utils.RandSym({spread})"),
        };
        let from = drawn(from, from_spread);
        let to = drawn(to, to_spread);
        let formula = format!(
            "var first = {from};\nvar last = {to};\nreturn first + (last - first) * p.life;"
        );
        Travel { formula: Some(formula), ..Travel::default() }
    };
    let (angle, variance) = keys.varied("angle");
    let turn_rate = about(turn * sense, turn_spread);
    // Angle 0 is to the left of the emitter.
    let direction = Direction { turn_rate, ..direction(180.0 + angle * sense, variance) };
    emitter.ballistic = Ballistic::Polar(Polar { travel, direction });
}

fn looks(keys: &Keys, emitter: &mut Emitter, engine: Engine) {
    let Emitter { size, rotation, color, alpha, .. } = emitter;
    size.start = range(keys, "startParticleSize");
    let end = range(keys, "finishParticleSize");
    let keeps = engine.is_cocos() && keys.number("finishParticleSize", 0.0) == UNCHANGED;
    size.end = end_after(size.start, end).filter(|_| !keeps);

    let clockwise = if engine == Engine::Designer { -1.0 } else { 1.0 };
    let [start, end] = ["rotationStart", "rotationEnd"].map(|key| {
        let (angle, variance) = keys.varied(key);
        about(angle * clockwise, variance)
    });
    rotation.start = start;
    rotation.end = end_after(start, end);

    let [start, end] = ["start", "finish"].map(|moment| {
        ["Red", "Green", "Blue", "Alpha"].map(|channel| {
            let variance = keys.number(&format!("{moment}ColorVariance{channel}"), 0.0);
            about(keys.number(&format!("{moment}Color{channel}"), 0.0), variance)
        })
    });
    alpha.start = start[3];
    alpha.end = end_after(start[3], end[3]);
    let [start, end] = [start, end].map(|[red, green, blue, _]| {
        if [red, green, blue].iter().all(|channel| channel.is_fixed()) {
            ColorRange::One(Rgb([red, green, blue].map(|c| (c.0 * 255.0).round() as u8)))
        } else {
            ColorRange::Channels(Channels { red, green, blue })
        }
    });
    color.end = (end != start || !matches!(start, ColorRange::One(_))).then_some(end);
    color.start = start;
}
