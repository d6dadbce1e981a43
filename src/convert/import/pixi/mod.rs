//! The JSON of PixiJS's particle-emitter, as version 5 of the library plays it.
//!
//! The editor's old form and the list of behaviours are both read into one [`Config`].

mod atlas;
mod behaviours;
mod config;
mod emission;
mod json;
mod motion;
mod old_form;
mod path;
mod ramp;
mod textures;

use super::tree::Tree;
use super::{Draft, Notes, Reader, excerpt};
use crate::convert::tidy;
use crate::effect::{ColorRange, Emitter};
use crate::files::Folder;
use crate::message::{Message, message};
use crate::schema::{List, limits};
use crate::values::{Range, Rgb, Stop};
use config::{Config, Spawn};
use json::Json;
use serde_json::Value;
use textures::{Pictures, TextureSet};

/// Each becomes an emitter for each chain.
const MAX_ANIMATIONS: usize = 16;
const MAX_EFFECTS: usize = 256;

pub fn read(text: &str, name: &str, folder: &Folder) -> Result<Vec<Draft>, Message> {
    let Tree(top) =
        json5::from_str(text).map_err(|error| message!("this is not valid JSON: {}", error))?;
    let mut found = Vec::new();
    find_configs(&top, name.into(), &mut found);
    match found.len() {
        0 if text.contains("lifespan") => Err(message!(
            "this is a config of Phaser's own particle emitter, which cannot be imported; build the effect in the editor"
        )),
        0 => Err(message!("it holds no particles: no part of it is a PixiJS emitter's config")),
        1..=MAX_EFFECTS => {
            let mut pictures = Pictures::near(folder, name);
            Ok(found.iter().map(|(name, value)| convert(value, name, &mut pictures)).collect())
        }
        _ => Err(message!("it holds more than the limit of {} effects", MAX_EFFECTS)),
    }
}

/// Whether a script has a config in it, and is not RPG Maker's list of plugins.
pub fn is_in_script(text: &str) -> bool {
    (text.contains("lifetime") || text.contains("lifespan")) && !text.contains("$plugins")
}

/// A script that holds nothing but one plain object, such as `export const config = {…};`.
pub fn read_script(text: &str, name: &str, folder: &Folder) -> Result<Vec<Draft>, Message> {
    let object = text.find('{').zip(text.rfind('}')).and_then(|(start, end)| text.get(start..=end));
    match object.filter(|object| json5::from_str::<Tree>(object).is_ok()) {
        Some(object) => read(object, name, folder),
        None => Err(message!(
            "this script is not run; save the emitter's config as a .json file, and import that"
        )),
    }
}

/// Games often keep several configs in one file, each under its name.
fn find_configs<'a>(value: &'a Value, name: String, found: &mut Vec<(String, &'a Value)>) {
    let is_ours = |key| value.get(key).is_some();
    if value["lifetime"].is_object()
        && ["frequency", "behaviors", "spawnType"].into_iter().any(is_ours)
    {
        return found.push((name, value));
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        find_configs(inner, format!("{name} {}", excerpt(key)), found);
    }
    for (inner, place) in value.as_array().into_iter().flatten().zip(1..) {
        find_configs(inner, format!("{name} {place}"), found);
    }
}

fn convert(value: &Value, name: &str, pictures: &mut Pictures) -> Draft {
    let mut effect = Draft::new(name, &Notes::default());
    let top = Json::top(value, &effect.notes);
    let mut config = Config::read(&top);
    if !value["behaviors"].is_null() {
        behaviours::read(&top.get("behaviors"), &mut config);
    } else {
        old_form::read(&top, &mut config);
    }
    top.note_the_unread();

    let variants = variants(config, &mut effect);
    let mut emitters = Vec::new();
    for (config, number) in variants.iter().zip(1..) {
        let name =
            if variants.len() > 1 { format!("particles {number}") } else { "particles".into() };
        *effect.emitter() = Emitter { name, ..Emitter::default() };
        let width = textures::set_image(config, pictures, &mut effect);
        looks(config, width, effect.emitter());
        emission::convert(config, &mut effect);
        motion::convert(config, &mut effect);
        emitters.push(effect.emitter().clone());
    }
    effect.preset.emitters = List(emitters);
    effect
}

/// An emitter has one shape and one animation, so a choice of them is shared among emitters.
fn variants(config: Config, effect: &mut Draft) -> Vec<Config> {
    let sets = first_few(&config.texture_sets, MAX_ANIMATIONS, "animatedRandom", effect);
    let mut spawns = vec![(config.spawn.clone(), 1.0)];
    if let Spawn::Chains(chains) = &config.spawn
        && chains.len() > 1
    {
        let length = |chain: &[kurbo::Point]| -> f64 {
            chain.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
        };
        let kept = first_few(chains, limits::EMITTERS / sets.len(), "polygonalChain", effect);
        let total: f64 = kept.iter().map(|chain| length(chain)).sum();
        let share =
            |chain| if total > 0.0 { length(chain) / total } else { 1.0 / kept.len() as f64 };
        spawns = kept.iter().map(|one| (Spawn::Chains(vec![one.clone()]), share(one))).collect();
    }
    let pairs = spawns.iter().flat_map(|spawn| sets.iter().map(move |set| (spawn, set)));
    let variant = |((spawn, share), set): (&(Spawn, f64), &TextureSet)| Config {
        spawn: spawn.clone(),
        texture_sets: vec![set.clone()],
        share: share / sets.len() as f64,
        ..config.clone()
    };
    pairs.map(variant).collect()
}

fn first_few<'a, T>(all: &'a [T], most: usize, key: &str, effect: &mut Draft) -> &'a [T] {
    if all.len() > most {
        effect.notes.add(message!("{}: only the first {} are used", key, most));
    }
    &all[..all.len().min(most)]
}

/// `width` is the picture's, in pixels.
fn looks(config: &Config, width: f64, emitter: &mut Emitter) {
    let Emitter { size, alpha, color, sprite, .. } = emitter;
    sprite.blend = config.blend;
    sprite.newest_behind = config.adds_at_back;
    let ease = &config.ease;

    let scale = config.scale.over_life(ease);
    let factor = config.scale_factor;
    let widths = |scale: f64| Range(tidy(width * scale * factor.0), tidy(width * scale * factor.1));
    match ramp::straight(&scale) {
        // A random end would not keep the factor that the start picked.
        Some([from, to]) if from == to || factor.is_fixed() => {
            size.start = widths(from.abs());
            size.end = (from != to).then(|| widths(to.abs()));
        }
        _ => {
            let (peak, curve) = ramp::normalised(|at| scale(at)[0].abs());
            size.start = widths(peak);
            size.over_life = curve;
        }
    }

    let opacity = config.alpha.over_life(ease);
    match ramp::straight(&opacity) {
        Some([from, to]) => {
            let fixed = |value| Range::fixed(tidy(value));
            alpha.start = fixed(from);
            alpha.end = (from != to).then(|| fixed(to));
        }
        None => alpha.over_life = super::fit::curve(|at| opacity(at)[0].clamp(0.0, 1.0), 0.005),
    }

    let rgb = |channels: [f64; 3]| Rgb(channels.map(|channel| channel.round() as u8));
    match &super::fit::corners(config.color.over_life(ease), 1.5)[..] {
        &[(_, from), (_, to)] => {
            color.start = ColorRange::One(rgb(from));
            color.end = (from != to).then_some(ColorRange::One(rgb(to)));
        }
        corners => {
            let stop = |&(at, value): &_| Stop { at, value: rgb(value), ..Stop::default() };
            color.over_life = corners.iter().map(stop).collect();
        }
    }
}
