//! Chooses vector instructions at run time.
//!
//! Every level gives the same bits, because the compiler never fuses or reorders float operations.
//! On x86-64 the levels are SSE2, AVX2 and AVX-512. One for SSE4.2 would add a third to the build,
//! for the few processors that have it and lack AVX2.

use fearless_simd::Level;

/// Compiles a block once for each level, and runs the widest that this processor has.
/// `wide!(simd => …)` also names the token that a [`Row`](super::Row) needs.
///
/// Only what is inlined into the block gains, so kernels below it are `#[inline(always)]`, and so
/// are large closures. A block costs a call, so it should hold many kernels. Vector operations and
/// large kernels are inlined only when `optimised`, and the largest only when `roomy`.
/// `build.rs` sets both.
/// After `cold_path` the compiler inlines next to nothing else, so no closure's kernel may follow one.
macro_rules! wide {
    ($simd:ident => $block:expr) => {
        match $crate::simd::level() {
            #[cfg(all(target_arch = "x86_64", not(disable_dispatch_avx512)))]
            fearless_simd::Level::Avx512(token) => $crate::simd::wide!(token, $simd => $block),
            #[cfg(all(target_arch = "x86_64", not(disable_dispatch_avx2)))]
            fearless_simd::Level::Avx2(token) => $crate::simd::wide!(token, $simd => $block),
            #[cfg(target_arch = "x86_64")]
            _ => $crate::simd::wide!($crate::simd::sse2(), $simd => $block),
            #[cfg(not(target_arch = "x86_64"))]
            level => fearless_simd::dispatch!(level, $simd => $block),
        }
    };
    ($token:expr, $simd:ident => $block:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            || $block,
        )
    }};
    ($block:expr) => {
        $crate::simd::at_widest(
            #[inline(always)]
            || $block,
        )
    };
}
pub(crate) use wide;

#[inline(always)]
pub fn at_widest<R>(block: impl FnOnce() -> R) -> R {
    wide!(_simd => block())
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn sse2() -> fearless_simd::Sse2 {
    Level::baseline().as_sse2().expect("every x86-64 processor has SSE2")
}

#[inline(always)]
pub fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = forced::LEVEL.get() {
        return level;
    }
    Level::new()
}

/// Asks for a value to be brought into the cache, where the processor has a way to.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn line(_sse2: Sse2, address: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(address);
            }
        );
        let start = std::ptr::from_ref(value).cast::<i8>();
        for offset in (0..size_of::<T>()).step_by(64) {
            line(sse2(), start.wrapping_add(offset));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

#[cfg(test)]
pub mod forced {
    use super::Level;
    use std::cell::Cell;

    thread_local!(pub(super) static LEVEL: Cell<Option<Level>> = const { Cell::new(None) });

    /// What `run` gives at each level that this processor has.
    pub fn at_each_level<R>(run: impl Fn() -> R) -> Vec<R> {
        let best = Level::new();
        let levels = [Some(Level::baseline()), Some(best)].into_iter();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = levels.chain([best.as_avx512().and(best.as_avx2()).map(Level::Avx2)]);
        let forced = |level| {
            LEVEL.set(Some(level));
            let result = run();
            LEVEL.set(None);
            result
        };
        levels.flatten().map(forced).collect()
    }
}
