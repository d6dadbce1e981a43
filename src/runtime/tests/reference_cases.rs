//! The RPG Maker plugin's reference cases, played as presets.

use super::*;
use crate::math::random::Property;
use crate::simd::pinned;
use serde_json::Value;

fn number(object: &Value, key: &str) -> f64 {
    object[key].as_f64().unwrap_or(0.0)
}

fn pair(point: &Value) -> String {
    format!("({}, {})", point[0].as_f64().unwrap_or(0.0), point[1].as_f64().unwrap_or(0.0))
}

fn travel(law: &Value) -> String {
    let named = match law["law"].as_str().unwrap() {
        "constant" => 1,
        "wave" => 2,
        "accel" => 3,
        _ => 5,
    };
    let fields = [
        ("speed", "speed", 60.0),
        ("wave", "speed_wave", 60.0),
        ("accel", "accel", 3600.0),
        ("min_speed", "speed_min", 60.0),
        ("max_speed", "speed_max", 60.0),
    ];
    let field = |(ours, theirs, factor): &(&str, &str, f64)| {
        format!("{ours}: {},", number(law, theirs) * factor)
    };
    let formula = if law["law"] == "formula" {
        format!("formula: {}", law["formula"])
    } else {
        String::new()
    };
    format!("({} {formula})", fields[..named].iter().map(field).collect::<String>())
}

fn camel_case(name: &Value) -> String {
    match name.as_str().unwrap() {
        "none" => "Still".into(),
        name => name
            .trim_end_matches("_linear")
            .split('_')
            .map(|w| w[..1].to_uppercase() + &w[1..])
            .collect(),
    }
}

fn ballistic(mode: &str, p: &Value) -> String {
    let rotation = number(p, "rotation");
    match mode {
        "polar" => {
            let d = &p["direction"];
            let name = camel_case(&d["law"]);
            let facing = number(d, "fan_center");
            let angle = if name.starts_with("Fan") { facing } else { number(d, "angle") };
            let law = if name == "Formula" { format!("Formula({})", d["formula"]) } else { name };
            let spread = number(d, "fan_spread");
            let rate = number(d, "angular_rate") * 60.0;
            let direction = format!(
                "(law: {law}, angle: {angle}, facing: {facing}, spread: {spread}, turn_rate: {rate})"
            );
            format!("Polar(travel: {}, direction: {direction})", travel(&p["distance"]))
        }
        "cartesian" => format!(
            "Cartesian(x: {}, y: {}, rotation: {rotation})",
            travel(&p["x"]),
            travel(&p["y"])
        ),
        "rail" => {
            format!("Rail(rail: \"r\", travel: {}, rotation: {rotation})", travel(&p["distance"]))
        }
        _ => {
            let kind = if p["target_kind"] == "absolute" { "Absolute" } else { "Relative" };
            let speed = number(p, "launch_speed") * 60.0;
            let angle = number(p, "launch_angle");
            let easing = camel_case(&p["easing"])
                .replace("Parabola", &format!("Parabola(speed: {speed}, angle: {angle})"));
            format!("TwoPoint(target: {kind}{}, easing: {easing})", pair(&p["target"]))
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_reference_case_holds_to_a_hundredth_of_a_pixel() {
    let read = |name| std::fs::read(format!("../shared/ballistics/{name}.json")).unwrap();
    let cases = ["golden", "corrected"]
        .map(|name| serde_json::from_slice::<Vec<Value>>(&read(name)).unwrap());
    assert!(cases.iter().all(|file| file.len() > 20));
    for case in cases.concat() {
        let p = &case["parameters"];
        let channels = [
            ("distance", Property::TRAVEL),
            ("x", Property::TRAVEL),
            ("y", Property::TRAVEL_Y),
            ("direction", Property::DIRECTION),
        ];
        pinned::set(
            channels
                .iter()
                .filter_map(|(key, ours)| Some((*ours, case["ran"][key].as_f64()? as f32)))
                .collect(),
        );
        let anchors =
            p["anchors"].as_array().into_iter().flatten().map(|at| format!("(at: {}),", pair(at)));
        let rails = format!("rails: {{\"r\": (anchors: [{}])}},", anchors.collect::<String>());
        let [delay, stagger, duration] =
            ["delay", "order_delay", "duration"].map(|key| number(p, key) / 60.0);
        let emitter = format!(
            "position: {}, lifetime: 20, ballistic: {}, timing: (delay: {delay}, stagger: {stagger}, duration: {})",
            pair(&p["origin"]),
            ballistic(case["mode"].as_str().unwrap(), p),
            duration.max(1.0 / 60.0),
        );
        let mut player = burst_in(&rails, number(&case, "count") as u32, &emitter);
        for frame in case["frames"].as_array().unwrap() {
            let [time, x, y] = [0, 1, 2].map(|n| frame[n].as_f64().unwrap());
            let found = at(&mut player, time / 60.0)[number(&case, "index") as usize].position;
            assert!(
                distance(found, [x as f32, y as f32]) <= 0.01,
                "{} at {frame}: {found:?}",
                case["name"]
            );
        }
    }
}
