//! Turns a block's columns into a list of records.

use super::row::quarters;
use super::{LANES, Mask, Words};
use fearless_simd::prelude::*;
use fearless_simd::u32x16;

const WORDS: usize = 7;

/// The records that a block needs room for. Each is written as eight words, and so spills over.
pub const PACKING_ROOM: usize = LANES + 1;

type Packed = [u32; WORDS * PACKING_ROOM];

/// Writes a record for each of the `kept` lanes, with no gaps. What follows them is rubbish.
#[cfg_attr(optimised, inline(always))]
pub fn pack<S: Simd>(
    simd: S,
    [a, b, c, d, e, f, g]: [Words<S>; WORDS],
    kept: Mask,
    out: &mut [u32],
) {
    let out: &mut Packed = out.first_chunk_mut().expect("there is room for a block");
    #[cfg(target_arch = "x86_64")]
    if let (Some(avx2), None) = (simd.level().as_avx2(), simd.level().as_avx512()) {
        let columns = [a.store(), b.store(), c.store(), d.store(), e.store(), f.store(), g.store()];
        return avx2::pack(avx2, &columns, kept, out);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = simd;
    let mut records = Records([[0; 8]; LANES]);
    let halves: &mut [[[u32; 16]; 8]; 4] = bytemuck::cast_mut(&mut records.0);
    let [(), (), (), ()] = quarters!(|k| {
        let all = [a.0[k], b.0[k], c.0[k], d.0[k], e.0[k], f.0[k], g.0[k], g.0[k]];
        // Three perfect shuffles are a transposition.
        for (out, vector) in halves[k].iter_mut().zip(&shuffle(shuffle(shuffle(all)))) {
            vector.store_array(out);
        }
    });
    gather(&records, kept, out);
}

#[repr(align(64))]
struct Records([[u32; 8]; LANES]);

#[cfg_attr(optimised, inline(always))]
fn shuffle<S: Simd>(v: [u32x16<S>; 8]) -> [u32x16<S>; 8] {
    let [(a, b), (c, d), (e, f), (g, h)] = quarters!(|k| v[k].interleave(v[k + 4]));
    [a, b, c, d, e, f, g, h]
}

#[cfg_attr(optimised, inline(always))]
fn gather(Records(records): &Records, kept: Mask, out: &mut Packed) {
    if kept == !Mask::NONE {
        for (place, record) in records.iter().enumerate() {
            out[place * WORDS..][..8].copy_from_slice(record);
        }
        return;
    }
    // Eight at a time, with no test for the end.
    let mut left = kept.bits();
    for eighth in 0..LANES / 8 {
        for place in 8 * eighth..8 * eighth + 8 {
            out[place * WORDS..][..8]
                .copy_from_slice(&records[left.trailing_zeros() as usize % LANES]);
            left &= left.wrapping_sub(1);
        }
        if left == 0 {
            break;
        }
    }
}

/// AVX2 shuffles slowly between the halves of a register, so here the loads do that part.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{LANES, Mask, Packed, WORDS};
    use bytemuck::cast;
    use std::arch::x86_64::{
        _mm256_set_m128i, _mm256_unpackhi_epi32, _mm256_unpackhi_epi64, _mm256_unpacklo_epi32,
        _mm256_unpacklo_epi64,
    };

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn pack(_avx2: Avx2, columns: &[[u32; LANES]; WORDS], kept: Mask, out: &mut Packed) {
            let (mut place, mut left) = (0, kept.bits());
            for four in 0..LANES / 4 {
                let load = |column: usize| cast(columns[column].as_chunks::<4>().0[four]);
                let pair = |low, high| _mm256_set_m128i(load(high), load(low));
                let [a, b, c, d] = [pair(0, 4), pair(1, 5), pair(2, 6), pair(3, 3)];
                let (ab, cd) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
                let (ba, dc) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
                for record in [
                    _mm256_unpacklo_epi64(ab, cd),
                    _mm256_unpackhi_epi64(ab, cd),
                    _mm256_unpacklo_epi64(ba, dc),
                    _mm256_unpackhi_epi64(ba, dc),
                ] {
                    // The remainder changes nothing, but spares a bounds check.
                    out[place % LANES * WORDS..][..8].copy_from_slice(&cast::<_, [u32; 8]>(record));
                    (place, left) = (place + (left & 1) as usize, left >> 1);
                }
                if left == 0 {
                    break;
                }
            }
        }
    );
}
