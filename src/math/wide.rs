//! Chooses vector instructions at run time.
//!
//! Every level gives the same bits, because the compiler never fuses or reorders float operations.

use fearless_simd::Level;

/// Compiles a block once for each level, and runs the widest that this processor has.
///
/// Only what is inlined into the block gains, so kernels below it are `#[inline(always)]`, and so
/// are closures that hold a loop. A block costs a call, so it should hold many kernels.
macro_rules! wide {
    ($block:expr) => {
        $crate::math::at_widest(
            #[inline(always)]
            || $block,
        )
    };
}
pub(crate) use wide;

#[inline(always)]
pub fn at_widest<R>(block: impl FnOnce() -> R) -> R {
    // Elsewhere, the vector instructions that the target has are always there.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        use fearless_simd::Simd;
        let level = level();
        if let Some(avx512) = level.as_avx512() {
            return avx512.vectorize(block);
        }
        if let Some(avx2) = level.as_avx2() {
            return avx2.vectorize(block);
        }
    }
    plainly(block)
}

/// Out of line, so that callers do not pay for its stack frame.
#[inline(never)]
fn plainly<R>(block: impl FnOnce() -> R) -> R {
    block()
}

#[inline(always)]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), expect(dead_code))]
fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = forced::LEVEL.get() {
        return level;
    }
    Level::new()
}

#[cfg(test)]
pub mod forced {
    use super::Level;
    use std::cell::Cell;

    thread_local!(pub(super) static LEVEL: Cell<Option<Level>> = const { Cell::new(None) });

    /// What `run` gives at each level that this processor has.
    pub fn at_each_level<R>(run: impl Fn() -> R) -> Vec<R> {
        let mut levels = vec![Level::baseline(), Level::new()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
        let forced = |level| {
            LEVEL.set(Some(level));
            let result = run();
            LEVEL.set(None);
            result
        };
        levels.into_iter().map(forced).collect()
    }
}
