//! The `behaviors` of version 5.

use super::config::{Config, Movement, Spawn, multiplier};
use super::json::Json;
use super::ramp::Ramp;
use super::textures::TextureSet;
use crate::convert::import::Reader;
use crate::convert::import::excerpt;
use crate::message::{message, quoted};
use crate::values::Range;

const ENDS: [&str; 2] = ["min", "max"];
const START_ENDS: [&str; 2] = ["minStart", "maxStart"];

pub fn read(list: &Json<'_>, config: &mut Config) {
    let mut last_movement: Option<String> = None;
    for behaviour in list.items() {
        let kind = excerpt(&behaviour.text("type"));
        let json = behaviour.get("config");
        if let Some(movement) = movement(&kind, &json) {
            config.movement = movement;
            if let Some(earlier) = last_movement.replace(kind.clone()) {
                json.notes().add(message!(
                    "{} is left out, because {} moves the particles too",
                    earlier,
                    kind
                ));
            }
        } else if let Some(sets) = texture_sets(&kind, &json) {
            config.texture_sets = if sets.is_empty() { vec![TextureSet::default()] } else { sets };
        } else {
            other(&kind, &json, config);
        }
    }
}

fn other(kind: &str, json: &Json<'_>, config: &mut Config) {
    let number = |key| json.number(key, 0.0);
    match kind {
        "alpha" => config.alpha.read_numbers(&json.get("alpha")),
        "alphaStatic" => config.alpha = Ramp::fixed([json.number("alpha", 1.0)]),
        "scale" => {
            config.scale.read_numbers(&json.get("scale"));
            config.scale_factor = multiplier(&json.get("minMult"));
        }
        "scaleStatic" => {
            config.scale = Ramp::fixed([1.0]);
            config.scale_factor = json.range(ENDS, 1.0);
        }
        "color" => config.color.read(&json.get("color"), |value| value.color()),
        "colorStatic" => config.color = Ramp::fixed(json.get("color").color()),
        "blendMode" => config.read_blend(&json.get("blendMode")),
        "rotation" => {
            turn(config, json.range(START_ENDS, 0.0));
            config.spin = json.range(["minSpeed", "maxSpeed"], 0.0);
            config.spin_acceleration = number("accel");
        }
        "rotationStatic" => turn(config, json.range(ENDS, 0.0)),
        "noRotation" => config.fixed_rotation = Some(number("rotation")),
        "spawnPoint" => {}
        "spawnBurst" => {
            let [start, spacing, distance] = ["start", "spacing", "distance"].map(number);
            config.spawn = Spawn::Burst { start, spacing, distance };
        }
        "spawnShape" => config.spawn = shape(&json.get("type"), &json.get("data")),
        _ => {
            json.pass_over_if(|_| true);
            json.notes()
                .add(message!("the behaviour {} is unknown, so it is left out", quoted(kind)));
        }
    }
}

fn turn(config: &mut Config, by: Range) {
    config.heading = Range(config.heading.0 + by.0, config.heading.1 + by.1);
}

fn shape(kind: &Json<'_>, data: &Json<'_>) -> Spawn {
    match kind.string().as_str() {
        "rect" => Spawn::rectangle(data),
        "polygonalChain" => Spawn::chains(data),
        "torus" | "circle" => Spawn::Torus {
            center: data.point(),
            radius: data.range(["innerRadius", "radius"], 0.0),
            turns: data.flag("affectRotation"),
        },
        _ => {
            kind.note_unknown("spawnPoint");
            data.pass_over_if(|_| true);
            Spawn::Point
        }
    }
}

fn movement(kind: &str, json: &Json<'_>) -> Option<Movement> {
    Some(match kind {
        "moveSpeedStatic" => Movement::steady(json.range(ENDS, 0.0)),
        "moveSpeed" | "movePath" => {
            let mut speed = Ramp::fixed([0.0]);
            speed.read_numbers(&json.get("speed"));
            let path = (kind == "movePath").then(|| json.get("path").string());
            Movement::Speed { speed, factor: multiplier(&json.get("minMult")), path }
        }
        "moveAcceleration" => Movement::Acceleration {
            speed: json.range(START_ENDS, 0.0),
            acceleration: json.get("accel").point(),
            turns: json.flag("rotate"),
            max_speed: json.number("maxSpeed", 0.0),
        },
        _ => return None,
    })
}

fn texture_sets(kind: &str, json: &Json<'_>) -> Option<Vec<TextureSet>> {
    Some(match kind {
        "textureSingle" => vec![TextureSet::still(&[json.get("texture")], false)],
        "textureRandom" => vec![TextureSet::still(&json.get("textures").items(), false)],
        "textureOrdered" => vec![TextureSet::still(&json.get("textures").items(), true)],
        "animatedSingle" => vec![TextureSet::animated(&json.get("anim"))],
        "animatedRandom" => json.get("anims").items().iter().map(TextureSet::animated).collect(),
        _ => return None,
    })
}
