//! Seeded random presets, made from the fields' declarations. A new field is covered at once.

use crate::Effect;
use crate::effect::{Blob, Preset};
use crate::runtime::Assets;
use crate::schema::{Bounds, FieldInfo, Node, Place, Reference, Step, Unit, Whole, walk_mut};
use crate::values::{Range, Rgb, Xy};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::cell::RefCell;

/// Every named thing is called one of these, as [`Node::next_form`] calls them.
const NAMES: [&str; 3] = ["n0", "n1", "n2"];
const DISTANCE: &str = "// 注\nreturn p.v0 * p.time + 9 * Math.sin(p.time / 4 + p.ran) \
                        + Utils.RandSym(3) + Math.random()";
const IMAGES: [&[u8]; 2] = [
    include_bytes!("../../../assets/textures/pixel-star.png"),
    include_bytes!("../../../assets/textures/square.png"),
];
const ANGLE: &str = "return p.sFace + p.index * 40 + p.life * 90";

pub fn compile(preset: &Preset) -> Result<Effect, crate::schema::Problem> {
    // Making the letters of a font again would take most of the time.
    thread_local!(static ASSETS: RefCell<Assets> = Assets::beside("".as_ref()).into());
    ASSETS.with_borrow_mut(|assets| Effect::compile(preset, assets))
}

/// A preset that compiles, with three emitters.
pub fn random_preset(seed: u64) -> Preset {
    let mut preset = Preset::default();
    let rng = &mut Rng::seed_from_u64(seed);
    walk_mut(&mut preset, &mut |place, node| randomise(place, node, rng));
    preset.version = Preset::default().version;
    preset.duration = rng.random_range(0.5..1.5);
    for (emitter, name) in preset.emitters.iter_mut().zip(NAMES) {
        emitter.name = name.into();
    }
    // Fields that do not go together are found by the compiler's own rules.
    while let Err(mut problem) = compile(&preset) {
        while !clear(&mut preset, &problem.path) {
            problem.path.pop().expect("an empty preset compiles");
        }
    }
    preset
}

/// Makes the value at `path` blank. False if it was so already.
fn clear(preset: &mut Preset, path: &[Step]) -> bool {
    let mut changed = false;
    walk_mut(preset, &mut |place, node| {
        if place.path == path && !node.equals(&*node.blank()) {
            node.assign(&*node.blank());
            changed = true;
        }
    });
    changed
}

pub fn randomise(Place { path, field }: &Place, node: &mut dyn Node, rng: &mut Rng) {
    let forms = match field.key {
        "starts" if rng.random_ratio(3, 4) => 0,
        // Painting a drawn image takes far longer than playing.
        "image" if node.variant().is_some() && rng.random_ratio(9, 10) => rng.random_range(0..2),
        _ if node.variant().is_some() => rng.random_range(0..840),
        "emitters" | "anchors" => 3,
        "rails" | "targets" | "colliders" | "parameters" | "files" if path.len() == 1 => 2,
        // Most emitters must play, or the properties would hold of nothing.
        "enabled" => usize::from(rng.random_ratio(1, 20)),
        "drives" => rng.random_range(0..6),
        // Baking takes far longer than playing.
        "dissolve" | "cutoff" | "color_map" | "cross_fade" | "outline" | "in_games" => {
            usize::from(rng.random_ratio(1, 40))
        }
        "text" => usize::from(rng.random_ratio(1, 8)),
        "parent" => usize::from(path[1] != 0.into() && rng.random()),
        _ => *[0, 0, 0, 0, 1, 1, 2, 3].choose(rng).unwrap(),
    };
    for _ in 0..forms {
        node.next_form();
    }
    if let Some(text) = node.get_mut::<String>() {
        *text = string(field, rng).into();
    }
    node.assign(&Rgb(rng.random()));
    node.assign(&Blob((*IMAGES.choose(rng).unwrap()).into()));
    // Many fields keep their defaults, which have code paths of their own.
    let is_needed = matches!(field.key, "at" | "count" | "max_rate" | "period" | "duration");
    if field.unit.is_some()
        && (is_needed
            || rng.random_bool(0.6)
            || node.equals(&*node.blank()) && field.bounds.0 > 0.0)
    {
        let [a, b] = [(); 2].map(|()| number(field, rng));
        let whole = [a, b].map(|number| Whole(number as u64));
        let range = if rng.random() { Range(a, b) } else { Range::fixed(a) };
        for value in [&a as &dyn Node, &range, &Xy::new(a, b), &whole[0], &whole] {
            node.assign(value);
        }
    }
}

fn number(field: &FieldInfo, rng: &mut Rng) -> f64 {
    let Bounds(min, max) = field.bounds;
    let (low, high): (f64, f64) = match field.unit.unwrap() {
        Unit::Seconds if field.key == "lifetime" || min > 0.0 => (0.1, 0.9),
        Unit::Seconds => (-0.05, 0.2),
        Unit::Plain | Unit::Factor => (0.0, 2.0),
        Unit::Count => (1.0, 6.0),
        Unit::Percent => (0.1, 1.0),
        Unit::Pixels => (-60.0, 90.0),
        Unit::Degrees | Unit::TurnRate => (-180.0, 180.0),
        Unit::Speed => (-100.0, 400.0),
        Unit::Acceleration => (-300.0, 600.0),
        Unit::Rate => (4.0, 30.0),
        Unit::SlowRate => (0.0, 3.0),
    };
    rng.random_range(low.max(min)..=high.min(max))
}

fn string(field: &FieldInfo, rng: &mut Rng) -> &'static str {
    let choices: &[&str] = match (field.refers_to, field.unit) {
        (Some(Reference::BuiltinImage), _) => &["glow", "disc", "puffs", "heart", "pixel-digits"],
        (Some(_), _) => &NAMES[..2],
        (None, Some(Unit::Degrees)) => &[ANGLE],
        (None, Some(_)) => &[DISTANCE],
        _ if field.key == "name" => &["Odd \"name\" 名", "Plain"],
        _ => &["Hit #", "Miss", "9876543210"],
    };
    choices.choose(rng).unwrap()
}
