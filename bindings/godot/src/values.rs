//! The runtime's values as Godot's, and back.

use arcspark::{
    Area, Contact, Effect, Event, EventKind, Obstacle, ParameterInfo, ParameterValue, Particle,
};
use godot::prelude::*;

pub fn point(vector: Vector2) -> [f32; 2] {
    vector.to_array()
}

pub fn rectangle(rect: Rect2) -> Area {
    Area::Rectangle { center: point(rect.center()), size: point(rect.size.abs()) }
}

/// GDScript's `1` is as good as its `1.0`.
pub fn number(value: &Variant) -> Option<f32> {
    value.try_to().or_else(|_| value.try_to::<i64>().map(|whole| whole as f32)).ok()
}

pub fn to_parameter(value: &Variant) -> Result<ParameterValue, String> {
    let color = || value.try_to().ok().map(|Color { r, g, b, .. }| [r, g, b].into());
    let parameter = number(value).map(ParameterValue::from).or_else(color);
    parameter.ok_or_else(|| format!("a parameter is a number or a Color, not {value}"))
}

pub fn from_parameter(value: ParameterValue) -> Variant {
    match (value, value.channels()) {
        (ParameterValue::Number(number), _) => number.to_variant(),
        (_, [r, g, b]) => Color::from_rgb(r, g, b).to_variant(),
    }
}

pub fn parameter_info(info: &ParameterInfo) -> VarDictionary {
    vdict! { "default" => &from_parameter(info.default), "min" => info.min, "max" => info.max }
}

/// A `Rect2`, a `Vector3` for a circle, or the corners of a line in a `PackedVector2Array`.
pub fn add_obstacle(value: &Variant, obstacles: &mut Vec<Obstacle>) -> Result<(), String> {
    if let Ok(Some(area)) = area(value) {
        obstacles.push(Obstacle::Outline(area));
    } else if value.get_type() == VariantType::PACKED_VECTOR2_ARRAY {
        let corners: PackedVector2Array = value.to();
        let line = |ends: &[Vector2]| Obstacle::Line { from: point(ends[0]), to: point(ends[1]) };
        obstacles.extend(corners.as_slice().windows(2).map(line));
    } else {
        return Err(format!("an obstacle is a Rect2, Vector3 or PackedVector2Array, not {value}"));
    }
    Ok(())
}

fn emitter_name(effect: &Effect, emitter: usize) -> &str {
    effect.emitters().nth(emitter).unwrap_or_default()
}

pub fn event(event: &Event, effect: &Effect) -> VarDictionary {
    let kind = match event.kind {
        EventKind::Birth => "birth",
        EventKind::Collision => "collision",
        EventKind::Arrival => "arrival",
        EventKind::Death => "death",
        EventKind::Marker => "marker",
        _ => "other",
    };
    let mut values = vdict! {
        "kind" => kind,
        "emitter" => emitter_name(effect, event.emitter),
        "id" => event.id.cast_signed(),
        "time" => event.time,
        "position" => Vector2::from_array(event.position),
        "cancelled" => event.is_cancelled,
    };
    if let Some(marker) = event.marker.and_then(|index| effect.markers().get(index)) {
        values.set("name", marker.name.as_str());
        values.set("shake", marker.shake);
        values.set("hit_stop", marker.hit_stop);
    }
    values
}

/// A `Rect2`, a `Vector3` for a circle, or `null`.
pub fn area(value: &Variant) -> Result<Option<Area>, String> {
    if let Ok(rect) = value.try_to() {
        Ok(Some(rectangle(rect)))
    } else if let Ok(Vector3 { x, y, z }) = value.try_to() {
        Ok(Some(Area::Circle { center: [x, y], radius: z }))
    } else if value.is_nil() {
        Ok(None)
    } else {
        Err(format!("an area is a Rect2, a Vector3 or null, not {value}"))
    }
}

/// Gives `call` the names, or `None` if there are none.
pub fn with_names<T>(names: &PackedStringArray, call: impl FnOnce(Option<&[&str]>) -> T) -> T {
    let names: Vec<_> = names.as_slice().iter().map(GString::to_string).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    call((!names.is_empty()).then_some(&names))
}

pub fn particle(particle: &Particle, effect: &Effect) -> VarDictionary {
    let [r, g, b, a] = particle.color;
    vdict! {
        "id" => particle.id.cast_signed(),
        "emitter" => emitter_name(effect, particle.emitter),
        "index" => particle.index,
        "age" => particle.age,
        "position" => Vector2::from_array(particle.position),
        "velocity" => Vector2::from_array(particle.velocity),
        "size" => Vector2::from_array(particle.size),
        "radius" => particle.radius,
        "rotation" => particle.rotation.to_radians(),
        "color" => Color { r, g, b, a },
    }
}

pub fn hit(contact: &Contact, effect: &Effect) -> VarDictionary {
    let mut hit = particle(&contact.particle, effect);
    hit.set("contact", Vector2::from_array(contact.point));
    hit
}
