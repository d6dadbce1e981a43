//! A loaded effect.

use crate::boundary::{ArcsparkStatus, answer, c_string, present};
use arcspark::Effect;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

/// A loaded effect. It never changes, and any number of players can share it.
pub struct ArcsparkEffect {
    pub(crate) effect: Effect,
    name: CString,
    /// The addresses of `_emitters`.
    emitter_pointers: Vec<*const c_char>,
    _emitters: Vec<CString>,
}

impl ArcsparkEffect {
    pub(crate) fn boxed(effect: Effect) -> Box<Self> {
        let emitters: Vec<CString> = effect.emitters().map(c_string).collect();
        let emitter_pointers = emitters.iter().map(|name| name.as_ptr()).collect();
        let name = c_string(effect.name());
        Box::new(Self { effect, name, emitter_pointers, _emitters: emitters })
    }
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
        let ArcsparkEffect { effect, name, emitter_pointers, .. } = present(effect, "effect")?;
        Ok(ArcsparkEffectInfo {
            name: name.as_ptr(),
            duration: effect.duration(),
            looping: effect.is_looping(),
            emitters: emitter_pointers.as_ptr(),
            emitter_count: emitter_pointers.len(),
        })
    })
}

/// Its players play on. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_effect_free(effect: Option<Box<ArcsparkEffect>>) {
    drop(effect);
}
