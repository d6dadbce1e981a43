//! The options of a trigger.

use super::targets::Target;
use crate::values;
use arcspark::{Cue, Player};
use godot::prelude::*;
use std::error::Error;

pub fn trigger(
    player: &mut Player,
    at: Vector2,
    options: &AnyDictionary,
) -> Result<(), Box<dyn Error>> {
    let mut cue = Cue::at(values::point(at));
    let mut text = None;
    let mut targets = Vec::new();
    let mut parameters = Vec::new();
    for (key, value) in options.iter_shared() {
        let wrong = |kind: &str| format!("the option \"{key}\" is {kind}, not {value}");
        let number = || values::number(&value).ok_or_else(|| wrong("a number"));
        let entries = || value.try_to::<AnyDictionary>().map_err(|_| wrong("a Dictionary"));
        match key.to_string().as_str() {
            "text" => text = Some(value.to_string()),
            "rotation" => cue = cue.rotation(number()?.to_degrees()),
            "scale" => cue = cue.scale(number()?),
            "tint" => {
                let Color { r, g, b, .. } = value.try_to().map_err(|_| wrong("a Color"))?;
                cue = cue.tint([r, g, b]);
            }
            "targets" => {
                for (name, target) in entries()?.iter_shared() {
                    let place = Target::new(&target)?.place().map(values::point);
                    targets.extend(place.map(|place| (name.to_string(), place)));
                }
            }
            "parameters" => {
                for (name, value) in entries()?.iter_shared() {
                    parameters.push((name.to_string(), values::to_parameter(&value)?));
                }
            }
            _ => {
                let known = "text, tint, rotation, scale, targets and parameters";
                return Err(format!("there is no option \"{key}\"; a trigger has {known}").into());
            }
        }
    }
    let targets = borrowed(&targets);
    let parameters = borrowed(&parameters);
    let cue = cue.targets(&targets).parameters(&parameters);
    let cue = text.as_deref().map_or(cue, |text| cue.text(text));
    player.effect().check_cue(&cue)?;
    Ok(player.trigger(cue)?)
}

fn borrowed<T: Copy>(entries: &[(String, T)]) -> Vec<(&str, T)> {
    entries.iter().map(|(name, value)| (name.as_str(), *value)).collect()
}
