//! A loaded effect.

use crate::boundary::{ArcsparkStatus, Failure, answer, c_string, present, text};
use arcspark::{Effect, ParameterValue};
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

/// A loaded effect. It never changes, and any number of players can share it.
pub struct ArcsparkEffect {
    pub(crate) effect: Effect,
    name: CString,
    emitters: Names,
    targets: Names,
    signals: Names,
    parameters: Names,
    markers: Names,
    rails: Names,
}

struct Names {
    /// The addresses of `_names`.
    pointers: Vec<*const c_char>,
    _names: Vec<CString>,
}

impl Names {
    fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let names: Vec<CString> = names.map(c_string).collect();
        Self { pointers: names.iter().map(|name| name.as_ptr()).collect(), _names: names }
    }

    fn lend(&self) -> ArcsparkNames {
        ArcsparkNames { items: self.pointers.as_ptr(), count: self.pointers.len() }
    }
}

impl ArcsparkEffect {
    pub(crate) fn boxed(effect: Effect) -> Box<Self> {
        let emitters = Names::new(effect.emitters());
        let targets = Names::new(effect.targets());
        let signals = Names::new(effect.signals());
        let parameters =
            Names::new(effect.parameters().iter().map(|parameter| parameter.name.as_str()));
        Box::new(Self {
            name: c_string(effect.name()),
            markers: Names::new(effect.markers().iter().map(|marker| marker.name.as_str())),
            rails: Names::new(effect.rails()),
            effect,
            emitters,
            targets,
            signals,
            parameters,
        })
    }
}

/// An array of names, which lasts as long as its effect.
#[repr(C)]
pub struct ArcsparkNames {
    pub items: *const *const c_char,
    pub count: usize,
}

/// The facts about an effect. Its strings last as long as the effect.
#[repr(C)]
pub struct ArcsparkEffectInfo {
    /// The preset's name, which may be empty.
    pub name: *const c_char,
    /// How long emitters emit, in seconds: one cycle if the effect loops.
    pub duration: f64,
    /// Whether it emits until it is stopped.
    pub looping: bool,
    /// The emitters' names. Particles, events and batches give a place in this array.
    pub emitters: *const *const c_char,
    /// The length of `emitters`.
    pub emitter_count: usize,
}

/// Describes an effect.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_info(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<ArcsparkEffectInfo>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkEffect { effect, name, emitters, .. } = present(effect, "effect")?;
        Ok(ArcsparkEffectInfo {
            name: name.as_ptr(),
            duration: effect.duration(),
            looping: effect.is_looping(),
            emitters: emitters.pointers.as_ptr(),
            emitter_count: emitters.pointers.len(),
        })
    })
}

/// The names that `arcspark_player_set_target` takes.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_targets(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<ArcsparkNames>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(effect, "effect")?.targets.lend()))
}

/// The names that `arcspark_player_signal` takes.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_signals(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<ArcsparkNames>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(effect, "effect")?.signals.lend()))
}

/// The names of the parameters, both numbers and colours.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_parameters(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<ArcsparkNames>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(effect, "effect")?.parameters.lend()))
}

/// The facts about a parameter.
#[repr(C)]
pub struct ArcsparkParameterInfo {
    pub is_color: bool,
    /// The preset's value: red, green and blue, or a number three times.
    pub value: [f32; 3],
    pub min: f32,
    pub max: f32,
}

/// Describes the parameter at a place in `arcspark_effect_parameters`.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_parameter_info(
    effect: Option<&ArcsparkEffect>,
    index: usize,
    out: Option<&mut MaybeUninit<ArcsparkParameterInfo>>,
) -> ArcsparkStatus {
    answer(out, || {
        let found = present(effect, "effect")?.effect.parameters().get(index);
        let found =
            found.ok_or_else(|| Failure::bad_argument(format!("there is no parameter {index}")))?;
        let is_color = matches!(found.default, ParameterValue::Color(_));
        Ok(ArcsparkParameterInfo {
            is_color,
            value: found.default.channels(),
            min: found.min,
            max: found.max,
        })
    })
}

/// A named moment.
#[repr(C)]
pub struct ArcsparkMarker {
    /// It lasts as long as the effect.
    pub name: *const c_char,
    /// How far to shake the camera, in pixels.
    pub shake: f32,
    /// How long to stop time, in seconds.
    pub hit_stop: f32,
}

/// The markers' names. `ArcsparkEventDetails` gives a place in this array.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_markers(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<ArcsparkNames>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(effect, "effect")?.markers.lend()))
}

/// Describes the marker at a place in `arcspark_effect_markers`.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_marker_info(
    effect: Option<&ArcsparkEffect>,
    index: usize,
    out: Option<&mut MaybeUninit<ArcsparkMarker>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkEffect { effect, markers, .. } = present(effect, "effect")?;
        let found = effect
            .markers()
            .get(index)
            .ok_or_else(|| Failure::bad_argument(format!("there is no marker {index}")))?;
        Ok(ArcsparkMarker {
            name: markers.pointers[index],
            shake: found.shake,
            hit_stop: found.hit_stop,
        })
    })
}

/// The rails' names.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_rails(
    effect: Option<&ArcsparkEffect>,
    out: Option<&mut MaybeUninit<ArcsparkNames>>,
) -> ArcsparkStatus {
    answer(out, || Ok(present(effect, "effect")?.rails.lend()))
}

/// A rail's length in pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_effect_rail_length(
    effect: Option<&ArcsparkEffect>,
    name: *const c_char,
    out: Option<&mut MaybeUninit<f32>>,
) -> ArcsparkStatus {
    answer(out, || {
        // SAFETY: the caller passes a string.
        let name = unsafe { text(name, "name") }?;
        Ok(present(effect, "effect")?.effect.rail_length(name)?)
    })
}

/// A place on a rail.
#[repr(C)]
pub struct ArcsparkRailPoint {
    /// In the rail's own coordinates.
    pub position: [f32; 2],
    /// The way that the rail runs there, with a length of 1.
    pub direction: [f32; 2],
}

/// The place at a distance along a rail. A closed rail goes round, and an open one keeps its ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_effect_rail_at(
    effect: Option<&ArcsparkEffect>,
    name: *const c_char,
    distance: f32,
    out: Option<&mut MaybeUninit<ArcsparkRailPoint>>,
) -> ArcsparkStatus {
    answer(out, || {
        // SAFETY: the caller passes a string.
        let name = unsafe { text(name, "name") }?;
        let point = present(effect, "effect")?.effect.rail_at(name, distance)?;
        Ok(ArcsparkRailPoint { position: point.position, direction: point.direction })
    })
}

/// Its players play on. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_free(effect: Option<Box<ArcsparkEffect>>) {
    drop(effect);
}
