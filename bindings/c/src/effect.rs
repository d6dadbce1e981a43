//! A loaded effect.

use crate::boundary::{ArcsparkStatus, Failure, answer, c_string, present};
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
        let (emitters, targets) = (Names::new(effect.emitters()), Names::new(effect.targets()));
        let signals = Names::new(effect.signals());
        let parameters =
            Names::new(effect.parameters().iter().map(|parameter| parameter.name.as_str()));
        Box::new(Self {
            name: c_string(effect.name()),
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

/// Its players play on. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_free(effect: Option<Box<ArcsparkEffect>>) {
    drop(effect);
}
