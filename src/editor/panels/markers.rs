//! Markers: on the timeline, on an anchor and on a phase.

use crate::editor::widgets::form::Form;
use crate::effect::{Preset, TimelineMarker, unused_name};

pub const TITLE: &str = "Markers";

/// The marker of an anchor or a phase, which have the same three fields for it.
macro_rules! rows {
    ($form:ident, $owner:ident) => {
        $form.optional_name($owner.marker(), ("fire", "none"), "Marker");
        if $owner.marker.is_some() {
            $form.value($owner.shake(), "Shake");
            $form.value($owner.hit_stop(), "Hit-stop");
        }
    };
}
pub(super) use rows;

pub fn new(others: &[TimelineMarker], time: f64) -> TimelineMarker {
    let name = unused_name("hit", |name| others.iter().any(|other| other.name == name));
    TimelineMarker { time, name, ..TimelineMarker::default() }
}

pub fn of_timeline(form: &mut Form<'_, '_>, preset: &mut Preset) {
    if preset.markers.is_empty() {
        form.note(preset.markers().info.meaning);
    }
    let first = |others: &[TimelineMarker]| new(others, 0.0);
    form.list(preset.markers(), ("Marker", "Add a marker"), first, |form, marker| {
        form.text(marker.name(), "Marker name");
        form.value(marker.time(), "Time");
        form.value(marker.shake(), "Shake");
        form.value(marker.hit_stop(), "Hit-stop");
    });
}
