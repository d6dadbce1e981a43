//! The form that the online editor saves, read as the library's `upgradeConfig` reads it.

use super::config::{Config, Movement, Spawn, multiplier};
use super::json::Json;
use super::ramp::Ramp;
use crate::convert::import::Reader;
use crate::convert::import::reader::ITSELF;
use crate::values::{Range, Xy};

const ENDS: [&str; 2] = ["min", "max"];

pub fn read(top: &Json<'_>, config: &mut Config) {
    // A multiplier stands beside `start`, or at the top if the value is a list.
    let factor = |of: &str, key: &str| {
        let owner = top.get(of);
        multiplier(&if !owner.value["start"].is_null() { owner.get(key) } else { top.get(key) })
    };
    config.alpha.read_numbers(&top.get("alpha"));
    config.scale.read_numbers(&top.get("scale"));
    config.scale_factor = factor("scale", "minimumScaleMultiplier");
    config.color.read(&top.get("color"), |value| value.color());
    config.read_blend(&top.get("blendMode"));
    config.heading = top.get("startRotation").range(ENDS, 0.0);
    config.spin = top.get("rotationSpeed").range(ENDS, 0.0);
    config.spin_acceleration = top.number("rotationAcceleration", 0.0);
    config.fixed_rotation = top.flag("noRotation").then_some(0.0);
    config.texture_sets[0].is_ordered = top.flag("orderedArt");

    let (mut speed, factor) = (Ramp::fixed([0.0]), factor("speed", "minimumSpeedMultiplier"));
    speed.read_numbers(&top.get("speed"));
    let acceleration = top.get("acceleration").point();
    let max_speed = top.number("maxSpeed", 0.0);
    config.movement = if acceleration == Xy::ZERO {
        let path = Some(top.get("extraData").get("path").string()).filter(|path| !path.is_empty());
        Movement::Speed { speed, factor, path }
    } else {
        let [first] = speed.first();
        let turns = config.fixed_rotation.is_none();
        let speed = Range(first * factor.0, first * factor.1);
        Movement::Acceleration { speed, acceleration, turns, max_speed }
    };
    config.spawn = spawn(top);
}

fn spawn(top: &Json<'_>) -> Spawn {
    // A file may keep the settings of the types that it does not use.
    let [circle, rectangle, polygon, start, spacing] =
        ["spawnCircle", "spawnRect", "spawnPolygon", "angleStart", "particleSpacing"]
            .map(|key| top.get(key));
    top.pass_over(&["spawnCircle", "spawnRect", "spawnPolygon"]);
    let kind = top.get("spawnType");
    let torus = |radius, turns| Spawn::Torus { center: circle.point(), radius, turns };
    match kind.string().as_str() {
        "circle" => torus(Range(0.0, circle.number("r", 0.0)), false),
        "ring" => torus(circle.range(["minR", "r"], 0.0), true),
        "rect" => Spawn::rectangle(&rectangle),
        "polygonalChain" => Spawn::chains(&polygon),
        "burst" => Spawn::Burst {
            start: start.number(ITSELF, 0.0),
            spacing: spacing.number(ITSELF, 0.0),
            distance: 0.0,
        },
        "point" | "" => Spawn::Point,
        _ => {
            kind.note_unknown("point");
            Spawn::Point
        }
    }
}
