//! What an `AnimationPlayer` does to particle nodes. It times their emission, and the rest is listed.

use super::project::{Project, Resource};
use super::properties::{Object, Properties, Stored, numbers_in};
use super::scene::{Node, joined};
use crate::convert::import::notes::listed;
use crate::convert::import::{Notes, Reader, excerpt};
use crate::message::{message, quoted};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::rc::Rc;
use tscn::Value;

const MAX_ANIMATIONS: usize = 256;
const MAX_TRACKS: usize = 1024;
/// The starts of the properties that a node passes on to those inside it.
const INHERITED: [&str; 7] =
    ["position", "rotation", "scale", "skew", "transform", "modulate", "visible"];

/// When a node emits, in seconds.
pub struct Timing {
    /// There is at least one. The last may have no end.
    pub windows: Vec<Range<f64>>,
    pub length: f64,
    pub loops: bool,
}

struct Track {
    /// Of its node.
    path: String,
    /// `None` for a track that calls methods.
    property: Option<String>,
    /// Each key's time, and whether its value is `true`.
    switches: Vec<(f64, bool)>,
}

impl Track {
    fn changes(&self, node: &Node) -> bool {
        let is_inside =
            node.path.strip_prefix(&self.path).is_some_and(|rest| rest.starts_with('/'));
        let is_inherited = |name: &String| INHERITED.iter().any(|start| name.starts_with(start));
        self.path == node.path || is_inside && self.property.as_ref().is_some_and(is_inherited)
    }

    fn times(&self, node: &Node) -> bool {
        let is_emitting = self.path == node.path && self.property.as_deref() == Some("emitting");
        is_emitting && self.switches.iter().any(|(_, is_on)| *is_on)
    }

    fn windows(&self, is_on_at_first: bool, pace: f64) -> Vec<Range<f64>> {
        let mut windows = Vec::new();
        let mut since = is_on_at_first.then_some(0.0);
        for &(time, is_on) in &self.switches {
            let time = time.max(0.0) / pace;
            if is_on {
                since.get_or_insert(time);
            } else {
                windows.extend(since.take().map(|start| start..time).filter(|it| !it.is_empty()));
            }
        }
        windows.extend(since.map(|start| start..f64::INFINITY));
        windows
    }
}

/// By the path of each node that is timed.
pub fn timings(
    project: &Project<'_>,
    players: &[&Node],
    particles: &[&Node],
    notes: &Notes,
) -> HashMap<String, Timing> {
    let mut timings = HashMap::new();
    for player in players.iter().take(MAX_ANIMATIONS) {
        let own = player.object.read(project, notes.about(&player.name));
        let pace = own.positive("speed_scale", own.positive("playback_speed", 1.0));
        let root = player.path_at("root_node").unwrap_or_else(|| joined(&player.path, ".."));
        let mut all: Vec<_> = animations(project, &player.object)
            .map(|(name, object)| (name, object.read(project, own.notes().clone())))
            .map(|(name, animation)| (name, tracks(&animation, &root), animation))
            .collect();
        let autoplay = own.text("autoplay");
        let starts_by_itself = |name: &str| autoplay.rsplit('/').next() == Some(name);
        all.sort_by_key(|(name, ..)| !starts_by_itself(name));
        let times_any = |track: &Track| particles.iter().any(|node| track.times(node));
        let played = all.iter().position(|(_, tracks, _)| tracks.iter().any(times_any));
        if let Some((name, ..)) = played.map(|at| &all[at]).filter(|it| !starts_by_itself(&it.0)) {
            own.notes().add(message!(
                "its animation {} is taken to play from the start",
                quoted(excerpt(name))
            ));
        }
        for node in particles {
            let mut ignored = BTreeSet::new();
            for (place, (_, tracks, animation)) in all.iter().enumerate() {
                for track in tracks.iter().filter(|track| track.changes(node)) {
                    let is_on =
                        || node.object.read(project, Notes::default()).flag_or("emitting", true);
                    let is_played = played == Some(place) && track.times(node);
                    let windows = if is_played { track.windows(is_on(), pace) } else { Vec::new() };
                    if windows.is_empty() {
                        ignored.insert(excerpt(track.property.as_deref().unwrap_or("method")));
                        continue;
                    }
                    let length = animation.positive("length", 1.0) / pace;
                    let loops = animation.flag("loop") || animation.flag("loop_mode");
                    timings.insert(node.path.clone(), Timing { windows, length, loops });
                }
            }
            if let Some(properties) = listed(ignored) {
                notes.about(&node.name).ignored(message!(
                    "{} ({})",
                    excerpt(&player.name),
                    properties
                ));
            }
        }
    }
    timings
}

fn tracks(animation: &Properties<'_>, root: &str) -> Vec<Track> {
    let track = |number: usize| {
        let stored = |key: &str| animation.stored(&format!("tracks/{number}/{key}"));
        let Value::Call { args, .. } = &*stored("path")?.value else { return None };
        let mut parts = args.first()?.as_str()?.splitn(2, ':');
        let entry = |name: &str| {
            let Value::Dict(entries) = &*stored("keys")?.value else { return None };
            entries.iter().find(|entry| entry.0.as_str() == Some(name)).map(|entry| &entry.1)
        };
        let times = entry("times").and_then(numbers_in).unwrap_or_default();
        let values =
            if let Some(Value::Array(values)) = entry("values") { &values[..] } else { &[] };
        let is_true = |value: &Value| matches!(value, Value::Ident(word) if word == "true");
        Some(Track {
            path: joined(root, parts.next()?),
            property: parts.next().map(str::to_owned),
            switches: times.into_iter().zip(values.iter().map(is_true)).collect(),
        })
    };
    let numbers =
        (0..MAX_TRACKS).take_while(|number| animation.has(&format!("tracks/{number}/path")));
    let enabled =
        numbers.filter(|number| animation.flag_or(&format!("tracks/{number}/enabled"), true));
    enabled.filter_map(track).collect()
}

/// With their names. Godot 3 lists the animations, and Godot 4 has libraries of them.
fn animations<'a>(
    project: &'a Project<'a>,
    player: &Object,
) -> impl Iterator<Item = (String, Object)> + use<'a> {
    let unpack = move |(name, object): (String, Object)| match object.kind.as_str() {
        "Animation" => vec![(name, object)],
        _ => resources(project, &object, &["_data"]).collect(),
    };
    let all = resources(project, player, &["anims/", "libraries"]).flat_map(unpack);
    // This one only holds the values that the editor goes back to.
    all.filter(|(name, _)| name != "RESET").take(MAX_ANIMATIONS)
}

/// Those at the keys that start with one of `starts`, alone or in a dictionary. Each comes with its name.
fn resources<'a>(
    project: &'a Project<'a>,
    owner: &Object,
    starts: &[&str],
) -> impl Iterator<Item = (String, Object)> + use<'a> {
    let mut references = Vec::new();
    for (key, stored) in &owner.values {
        let Some(name) = starts.iter().find_map(|start| key.strip_prefix(start)) else { continue };
        let Value::Dict(entries) = &*stored.value else {
            references.push((name.to_owned(), stored.clone()));
            continue;
        };
        for (name, value) in entries {
            let stored = Stored { file: stored.file.clone(), value: Rc::new(value.clone()) };
            references.push((name.as_str().unwrap_or_default().to_owned(), stored));
        }
    }
    references.into_iter().take(MAX_ANIMATIONS).filter_map(move |(name, one)| {
        match project.follow(&one) {
            Ok(Resource::Object(object)) => Some((name, object)),
            _ => None,
        }
    })
}
