//! Cocos Creator's `.prefab`: a JSON list of objects that name each other by their places in it.

use super::creator_assets::CreatorAssets;
use super::keys::Keys;
use super::{CREATOR_KEYS, Engine, convert};
use crate::convert::import::tree::{Tree, text_of};
use crate::convert::import::{Draft, Notes, Reader, excerpt, read as read_file};
use crate::convert::tidy;
use crate::effect::{Emitter, FILES, Starts, redirect, unused_name};
use crate::files::Folder;
use crate::message::{Message, message, quoted};
use crate::schema::{List, limits};
use crate::values::Xy;
use kurbo::{Affine, Point, Vec2};
use serde_json::Value;

/// A component's property, the `.plist` key that means the same, and the property's default.
/// Each has a variance, whose name adds `Var` to the first and `Variance` to the second.
const VARIED: [(&str, &str, f64); 10] = [
    ("life", "particleLifespan", 1.0),
    ("angle", "angle", 90.0),
    ("speed", "speed", 180.0),
    ("startSize", "startParticleSize", 50.0),
    ("endSize", "finishParticleSize", 0.0),
    ("startSpin", "rotationStart", 0.0),
    ("endSpin", "rotationEnd", 0.0),
    ("startRadius", "maxRadius", 0.0),
    ("endRadius", "minRadius", 0.0),
    ("rotatePerS", "rotatePerSecond", 0.0),
];
/// The same, for those that have no variance or name it otherwise.
const PLAIN: [(&str, &str, f64); 12] = [
    ("totalParticles", "maxParticles", 150.0),
    ("duration", "duration", -1.0),
    ("emissionRate", "emissionRate", 10.0),
    ("emitterMode", "emitterType", 0.0),
    ("positionType", "positionType", 0.0),
    ("rotationIsDir", "rotationIsDir", 0.0),
    ("radialAccel", "radialAcceleration", 0.0),
    ("radialAccelVar", "radialAccelVariance", 0.0),
    ("tangentialAccel", "tangentialAcceleration", 80.0),
    ("tangentialAccelVar", "tangentialAccelVariance", 0.0),
    ("srcBlendFactor", "blendFuncSource", 770.0),
    ("dstBlendFactor", "blendFuncDestination", 771.0),
];
/// The keys that a node's scale multiplies.
const LENGTHS: &str = "speed speedVariance startParticleSize startParticleSizeVariance \
    finishParticleSize finishParticleSizeVariance maxRadius maxRadiusVariance minRadius \
    minRadiusVariance radialAcceleration radialAccelVariance tangentialAcceleration \
    tangentialAccelVariance gravityx gravityy sourcePositionVariancex sourcePositionVariancey";
/// It also ends a loop of parents.
const MAX_DEPTH: usize = 64;

/// One preset, with an emitter for each particle system where its node stands.
pub fn read(text: &str, name: &str, folder: &Folder) -> Result<Draft, Message> {
    let Tree(objects) = serde_json::from_str(text)
        .map_err(|error| message!("this is not valid JSON: {}", error))?;
    let all = objects.as_array().map_or(&[][..], Vec::as_slice);
    let project = CreatorAssets::around(folder);
    let mut effect = Draft::new(name, &Notes::default());
    let mut parts = Vec::new();
    let is_system = |object: &&Value| text_of(&object["__type__"]).starts_with("cc.ParticleSystem");
    for system in all.iter().filter(is_system) {
        let nodes = lineage(&objects, &system["node"]);
        let name = nodes
            .first()
            .and_then(|node| node["_name"].as_str())
            .filter(|name| !name.trim().is_empty());
        let name = excerpt(name.unwrap_or("particles"));
        if parts.len() == limits::EMITTERS {
            return Err(message!("it holds more than the limit of {} effects", limits::EMITTERS));
        }
        match one_system(system, &nodes, &name, folder, &project) {
            Ok(part) => parts.push(part),
            Err(cause) => effect.notes.left_out(quoted(name), cause),
        }
    }
    if parts.is_empty() {
        return Err(effect.notes.refusal(message!("it holds no 2D particle system")));
    }
    join(parts, &mut effect);
    if all.iter().any(|object| object["__type__"] == "cc.PrefabInstance") {
        effect.notes.add(message!("the prefabs inside it are left out; import each of them"));
    }
    Ok(effect)
}

/// The node that a link names, and its parents up to the root.
fn lineage<'a>(objects: &'a Value, link: &Value) -> Vec<&'a Value> {
    let follow = |link: &Value| objects.get(link["__id__"].as_u64()? as usize);
    std::iter::successors(follow(link), |node| follow(&node["_parent"])).take(MAX_DEPTH).collect()
}

/// Creator saves some properties with a `_` before their names, and which ones has changed.
fn property<'a>(object: &'a Value, name: &str) -> &'a Value {
    object.get(format!("_{name}")).unwrap_or(&object[name])
}

fn one_system(
    system: &Value,
    nodes: &[&Value],
    name: &str,
    folder: &Folder,
    project: &CreatorAssets,
) -> Result<Draft, Message> {
    // Creator 3 gave the old name to its 3D system.
    if system["__type__"] != "cc.ParticleSystem2D" && system.get("startLifetime").is_some() {
        return Err(message!("it is a 3D particle system"));
    }
    let uuid = |name| property(system, name)["__uuid__"].as_str();
    let file = uuid("file").and_then(|uuid| project.file(uuid));
    let mut from_file =
        file.and_then(|file| Keys::parse(&read_file(&*folder.files, file).ok()?).ok());
    let is_custom = property(system, "custom") == true;
    let is_lost = !is_custom && from_file.is_none() && uuid("file").is_some();
    let mut keys = from_file.take_if(|_| !is_custom).unwrap_or_else(|| inline_keys(system));
    if is_lost {
        keys.notes()
            .add(message!("its .plist is not found, so the prefab's copy of the settings is used"));
    }
    if let Some(file_keys) = &from_file {
        for key in CREATOR_KEYS.into_iter().chain(["textureFileName", "textureImageData"]) {
            keys.replace(key, file_keys.text(key));
        }
    }
    if let Some(uuid) = uuid("spriteFrame").or(uuid("texture")) {
        keys.replace(CREATOR_KEYS[0], uuid.into());
    }
    if property(system, "customMaterial").is_object() {
        keys.notes().ignored("customMaterial");
    }
    let place = place(&mut keys, system, nodes);
    let beside = file.map_or(folder.clone(), |file| Folder::of(folder.files.clone(), file));
    let mut part = convert(keys, name, Engine::Creator, None, (&beside, project))?;
    part.emitter().position = Xy::new(tidy(place.x), tidy(-place.y));
    Ok(part)
}

fn inline_keys(system: &Value) -> Keys {
    let mut keys = Keys::default();
    let mut put = |key: &str, value: &Value, usual: f64| {
        keys.replace(key, if value.is_null() { usual.to_string() } else { text_of(value) });
    };
    for (name, key, usual) in VARIED.into_iter().chain(PLAIN) {
        put(key, property(system, name), usual);
    }
    for (name, key, _) in VARIED {
        put(&format!("{key}Variance"), property(system, &format!("{name}Var")), 0.0);
    }
    for axis in ["x", "y"] {
        put(&format!("gravity{axis}"), &property(system, "gravity")[axis], 0.0);
        put(&format!("sourcePositionVariance{axis}"), &property(system, "posVar")[axis], 0.0);
    }
    let colors = [
        ("startColor", "startColor", [1.0; 4]),
        ("startColorVar", "startColorVariance", [0.0; 4]),
        ("endColor", "finishColor", [1.0, 1.0, 1.0, 0.0]),
        ("endColorVar", "finishColorVariance", [0.0; 4]),
    ];
    for (name, key, usual) in colors {
        let channels = [("r", "Red"), ("g", "Green"), ("b", "Blue"), ("a", "Alpha")];
        for ((letter, channel), usual) in channels.into_iter().zip(usual) {
            let level = property(system, name)[letter].as_f64().map(|level| level / 255.0);
            put(&format!("{key}{channel}"), &level.into(), usual);
        }
    }
    keys
}

/// Turns and scales the settings as the nodes do, and returns the emitter's place, with y up.
fn place(keys: &mut Keys, system: &Value, nodes: &[&Value]) -> Point {
    // The game decides where the root stands.
    let root_from_node = |node: &&Value| {
        let transform = transform(node);
        if node["_parent"].is_null() { transform.with_translation(Vec2::ZERO) } else { transform }
    };
    let chain = |from: usize| -> Affine {
        nodes
            .iter()
            .skip(from)
            .map(root_from_node)
            .fold(Affine::IDENTITY, |inner, outer| outer * inner)
    };
    // Free particles live in the world, relative ones in the parent, and grouped ones in the node.
    let space = match keys.number("positionType", 0.0) {
        1.0 => chain(1),
        2.0 => chain(0),
        _ => Affine::IDENTITY,
    };
    let degrees = |transform: Affine| {
        let [x, y, ..] = transform.as_coeffs();
        y.atan2(x).to_degrees()
    };
    let [a, b, c, d, ..] = space.as_coeffs();
    let scale = space.determinant().abs().sqrt();
    let tilt = degrees(space);
    if (a - d).abs() + (b + c).abs() > 0.02 * scale {
        keys.notes()
            .add(message!("its node is stretched or mirrored, and only the average scale is used"));
    }
    for key in LENGTHS.split_whitespace() {
        let can_keep = ["finishParticleSize", "minRadius"].contains(&key);
        keys.change(key, |n| if can_keep && n == super::UNCHANGED { n } else { n * scale });
    }
    let gravity = Point::new(keys.number("gravityx", 0.0), keys.number("gravityy", 0.0));
    let gravity = Affine::rotate(tilt.to_radians()) * gravity;
    keys.change("gravityx", |_| gravity.x);
    keys.change("gravityy", |_| gravity.y);
    keys.change("angle", |angle| angle + degrees(chain(0)));
    keys.change("rotationStart", |angle| angle - tilt);
    keys.change("rotationEnd", |angle| angle - tilt);
    let [x, y] = ["x", "y"].map(|axis| property(system, "sourcePos")[axis].as_f64().unwrap_or(0.0));
    chain(0) * Point::ZERO + (space.with_translation(Vec2::ZERO) * Point::new(x, y)).to_vec2()
}

/// From a node to its parent. Creator 2.1 to 2.4 pack all of it into `_trs`.
fn transform(node: &Value) -> Affine {
    let number = |packed: usize, names: &[&str], usual: f64| {
        let found = names.iter().find_map(|name| node.pointer(name)?.as_f64());
        node["_trs"]["array"][packed].as_f64().or(found).unwrap_or(usual)
    };
    let x = number(0, &["/_lpos/x", "/_position/x"], 0.0);
    let y = number(1, &["/_lpos/y", "/_position/y"], 0.0);
    let quaternion =
        (number(5, &["/_lrot/z", "/_quat/z"], 0.0), number(6, &["/_lrot/w", "/_quat/w"], 1.0));
    let clockwise = node["_rotationX"].as_f64();
    let angle =
        clockwise.map_or(2.0 * quaternion.0.atan2(quaternion.1), |angle| -angle.to_radians());
    let wide = number(7, &["/_lscale/x", "/_scale/x", "/_scaleX"], 1.0);
    let high = number(8, &["/_lscale/y", "/_scale/y", "/_scaleY"], 1.0);
    Affine::translate((x, y)) * Affine::rotate(angle) * Affine::scale_non_uniform(wide, high)
}

/// Each part is a preset of one emitter, with a duration of its own.
fn join(parts: Vec<Draft>, effect: &mut Draft) {
    let whole = &mut effect.preset;
    let mut emitters = Vec::<Emitter>::new();
    whole.looping = parts.iter().any(|part| part.preset.looping);
    whole.duration = parts.iter().map(|part| part.preset.duration).fold(0.0, f64::max);
    for Draft { preset: mut part, notes: own, .. } in parts {
        for (wanted, blob) in std::mem::take(&mut part.files.0) {
            let (stem, extension) = wanted.rsplit_once('.').unwrap_or((&wanted, ""));
            let file = |stem: &str| format!("{stem}.{extension}");
            let differs =
                |stem: &str| whole.files.get(&file(stem)).is_some_and(|other| *other != blob);
            let name = file(&unused_name(stem, differs));
            redirect(&mut part, FILES, &wanted, &name);
            whole.files.insert(name, blob);
        }
        let mut emitter = part.emitters[0].clone();
        emitter.name =
            unused_name(&part.name, |name| emitters.iter().any(|other| other.name == name));
        if !part.looping {
            emitter.duration = Some(part.duration).filter(|own| *own < whole.duration);
            emitter.starts = if whole.looping { Starts::Once } else { Starts::Cycle };
        }
        for note in own.all() {
            effect.notes.about(&emitter.name).add(note);
        }
        emitters.push(emitter);
    }
    whole.emitters = List(emitters);
}
