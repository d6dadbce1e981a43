//! Turns a block's columns into a list of records.

use super::row::halves;
use super::{BitsRow, LANES, Lanes, Mask, Row, wide};
use fearless_simd::prelude::*;
use fearless_simd::{u32x4, u32x16};

/// The words of one record.
const WORDS: usize = 7;
/// A record is stored as a whole vector, whose last word the next record overwrites.
const STORED_WORDS: usize = 8;
/// Lanes are placed in groups, each with one byte of the mask.
const GROUP: usize = u8::BITS as usize;
/// The values of a byte: the masks of a group, and also the places that [`PLACES`] can hold.
const BYTE_VALUES: usize = 1 << u8::BITS;

/// The records that a block needs room for. Far fewer are written, but with this many no place
/// that a byte can name needs a bounds check.
pub const PACKING_ROOM: usize = 2 * LANES;

type Packed = [u32; WORDS * PACKING_ROOM];

/// For each mask of a group, the word at which each lane's record starts. One that is not kept
/// starts where the next one does, and so is overwritten.
static PLACES: [[u8; GROUP]; BYTE_VALUES] = {
    let mut places = [[0; GROUP]; BYTE_VALUES];
    let mut n = 0_usize;
    while n < BYTE_VALUES * GROUP {
        let mask = n / GROUP;
        let lane = n % GROUP;
        let earlier = mask & ((1 << lane) - 1);
        places[mask][lane] = earlier.count_ones() as u8 * WORDS as u8;
        n += 1;
    }
    places
};

/// The room for the records of the group from `first` on, and each one's place in it.
#[inline(always)]
fn room(out: &mut Packed, kept: Mask, first: usize) -> (&mut [u32], &'static [u8; GROUP]) {
    let earlier = (kept & Mask::first(first)).len();
    let mask = (kept.bits() >> first) as usize % BYTE_VALUES;
    (&mut out[earlier * WORDS..][..BYTE_VALUES + STORED_WORDS], &PLACES[mask])
}

/// Writes a record for each of the `kept` lanes, with no gaps. What follows them is rubbish.
#[cfg_attr(optimised, inline(always))]
pub fn pack<S: Simd>(
    simd: S,
    [a, b, c, d, e, f, g]: [BitsRow<S>; WORDS],
    kept: Mask,
    out: &mut [u32],
) {
    let out: &mut Packed = out.first_chunk_mut().expect("there is room for a block");
    let stored = [a.store(), b.store(), c.store(), d.store(), e.store(), f.store(), g.store()];
    #[cfg(target_arch = "x86_64")]
    if let (Some(avx2), None) = (simd.level().as_avx2(), simd.level().as_avx512()) {
        return avx2::pack(avx2, &stored, kept, out);
    }
    if size_of::<S::u32s>() == size_of::<u32x4<S>>() {
        return pack_in_fours(simd, &stored, kept, out);
    }
    let [(), ()] = halves!(|k| {
        let all = [a.0[k], b.0[k], c.0[k], d.0[k], e.0[k], f.0[k], g.0[k], g.0[k]];
        // Three perfect shuffles are a transposition, which leaves two records in each vector.
        let pairs = shuffle(shuffle(shuffle(all)));
        let [(), ()] = halves!(|half| {
            let (out, places) = room(out, kept, GROUP * (2 * k + half));
            for (pair, places) in pairs[4 * half..].iter().zip(places.as_chunks::<2>().0) {
                let (first, second) = pair.split();
                first.store_slice(&mut out[places[0].into()..][..STORED_WORDS]);
                second.store_slice(&mut out[places[1].into()..][..STORED_WORDS]);
            }
        });
    });
}

/// With registers of four lanes, a whole block would not fit in them.
#[cfg_attr(optimised, inline(always))]
fn pack_in_fours<S: Simd>(simd: S, columns: &[[u32; LANES]; WORDS], kept: Mask, out: &mut Packed) {
    for group in 0..LANES / GROUP {
        let (out, places) = room(out, kept, GROUP * group);
        for (half, places) in places.as_chunks::<4>().0.iter().enumerate() {
            let [first, second] = halves!(|part| {
                let [[a, b], [c, d]] = halves!(|k| halves!(|j| {
                    let column = &columns[3 * part + 2 * k + j];
                    u32x4::load_array_ref(simd, &column.as_chunks().0[2 * group + half])
                }));
                let ((a, c), (b, d)) = (a.interleave(c), b.interleave(d));
                let ((a, b), (c, d)) = (a.interleave(b), c.interleave(d));
                [a, b, c, d]
            });
            for n in 0..4 {
                first[n].store_slice(&mut out[places[n].into()..][..4]);
                second[n].store_slice(&mut out[usize::from(places[n]) + 3..][..4]);
            }
        }
    }
}

/// Writes a record of eight words for each lane.
#[cfg_attr(optimised, inline(always))]
pub fn pack_eights<S: Simd>([a, b, c, d, e, f, g, h]: [BitsRow<S>; 8], out: &mut [u32; 8 * LANES]) {
    let [(), ()] = halves!(|k| {
        let all = [a.0[k], b.0[k], c.0[k], d.0[k], e.0[k], f.0[k], g.0[k], h.0[k]];
        for (n, pair) in shuffle(shuffle(shuffle(all))).iter().enumerate() {
            pair.store_slice(&mut out[16 * (8 * k + n)..][..16]);
        }
    });
}

/// As [`pack`], for all the lanes of columns that are in memory.
pub fn pack_lanes([a, b, c, d, e, f, g]: [&Lanes; WORDS], out: &mut [u32]) {
    wide!(simd => {
        let [[a, b], [c, d]] = halves!(|n| halves!(|k| Row::load(simd, [[a, b], [c, d]][n][k]).bits()));
        let [e, f] = halves!(|k| Row::load(simd, [e, f][k]).bits());
        pack(simd, [a, b, c, d, e, f, Row::load(simd, g).bits()], Mask::ALL, out);
    });
}

#[cfg_attr(optimised, inline(always))]
fn shuffle<S: Simd>([a, b, c, d, e, f, g, h]: [u32x16<S>; 8]) -> [u32x16<S>; 8] {
    let (a, e) = a.interleave(e);
    let (b, f) = b.interleave(f);
    let (c, g) = c.interleave(g);
    let (d, h) = d.interleave(h);
    [a, e, b, f, c, g, d, h]
}

/// AVX2 shuffles slowly between the halves of a register, so here the loads do that part.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::{GROUP, LANES, Mask, Packed, STORED_WORDS, WORDS, room};
    use bytemuck::cast;
    use std::arch::x86_64::{
        _mm256_set_m128i, _mm256_unpackhi_epi32, _mm256_unpackhi_epi64, _mm256_unpacklo_epi32,
        _mm256_unpacklo_epi64,
    };

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn pack(_avx2: Avx2, columns: &[[u32; LANES]; WORDS], kept: Mask, out: &mut Packed) {
            for group in 0..LANES / GROUP {
                let (out, places) = room(out, kept, GROUP * group);
                for (half, places) in places.as_chunks::<4>().0.iter().enumerate() {
                    let load =
                        |column: usize| cast(columns[column].as_chunks::<4>().0[2 * group + half]);
                    let pair = |low, high| _mm256_set_m128i(load(high), load(low));
                    let [a, b, c, d] = [pair(0, 4), pair(1, 5), pair(2, 6), pair(3, 3)];
                    let (ab, cd) = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d));
                    let (ba, dc) = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d));
                    let records: [[u32; STORED_WORDS]; 4] = cast([
                        _mm256_unpacklo_epi64(ab, cd),
                        _mm256_unpackhi_epi64(ab, cd),
                        _mm256_unpacklo_epi64(ba, dc),
                        _mm256_unpackhi_epi64(ba, dc),
                    ]);
                    for (record, &place) in records.iter().zip(places) {
                        out[place.into()..][..STORED_WORDS].copy_from_slice(record);
                    }
                }
            }
        }
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::random::mix;
    use crate::simd::{at_each_level, lanes};

    #[test]
    fn kept_lanes_become_records_in_their_order() {
        let word = |lane: usize, column: usize| (100 * lane + column) as f32;
        for bits in [0, u32::MAX, 1 << 31].into_iter().chain((0..50).map(|n| mix(9, n) as u32)) {
            let kept = Mask::from_bits(bits);
            let record = |lane| (0..WORDS).map(move |column| word(lane, column).to_bits());
            let expected: Vec<u32> = kept.iter().flat_map(record).collect();
            for found in at_each_level(|| {
                let mut out = [0; WORDS * PACKING_ROOM];
                wide!(simd => {
                    let column = |n| Row::load(simd, &lanes(|lane| word(lane, n))).bits();
                    pack(simd, std::array::from_fn(column), kept, &mut out);
                });
                out
            }) {
                assert_eq!(found[..expected.len()], expected, "{bits:b}");
            }
        }
    }
}
