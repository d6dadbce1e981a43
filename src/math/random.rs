//! Hashed random values. Saved effects depend on every bit here: none of it may ever change.

/// Folds `value` into `state`, through the finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline(always)]
pub fn mix(state: u64, value: u64) -> u64 {
    let x = state.rotate_left(23).wrapping_add(0x9e37_79b9_7f4a_7c15) ^ value;
    let x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

/// The seed of a name. It is short, because the editor writes it into the file on a rename.
pub fn seed_of(name: &str) -> u64 {
    name.bytes().fold(0, |state, byte| mix(state, u64::from(byte))) % 1_000_000_000
}

/// The finaliser of MurmurHash3, whose 32-bit multiplies vectorise.
#[inline(always)]
pub fn scramble(x: u32) -> u32 {
    let x = (x ^ x >> 16).wrapping_mul(0x85eb_ca6b);
    let x = (x ^ x >> 13).wrapping_mul(0xc2b2_ae35);
    x ^ x >> 16
}

/// The top 24 bits as a number in [0, 1).
#[inline(always)]
pub fn fraction(bits: u32) -> f32 {
    (bits >> 8) as i32 as f32 * (1.0 / 16_777_216.0)
}

/// What a random value is for. Each has its own stream, so editing one reshuffles no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Property(u32);

impl Property {
    pub const LIFETIME: Self = Self(1);
    pub const SHAPE_ALONG: Self = Self(2);
    pub const SHAPE_ACROSS: Self = Self(3);
    pub const TRAVEL: Self = Self(4);
    pub const TRAVEL_Y: Self = Self(5);
    pub const DIRECTION: Self = Self(6);
    pub const TURN_RATE: Self = Self(7);
    pub const RAIL_SPREAD: Self = Self(8);
    pub const DELAY: Self = Self(9);
    pub const DURATION: Self = Self(10);
    pub const DRAG: Self = Self(11);
    pub const SIZE: Self = Self(12);
    pub const HEIGHT: Self = Self(13);
    pub const ROTATION: Self = Self(14);
    pub const SPIN: Self = Self(15);
    pub const COLOR: Self = Self(16);
    pub const ALPHA: Self = Self(17);
    pub const FRAME: Self = Self(18);
    pub const RADIAL: Self = Self(19);
    pub const TANGENTIAL: Self = Self(20);
    pub const FRICTION: Self = Self(21);
    pub const BOUNCE: Self = Self(22);
    pub const DEPTH: Self = Self(23);
    pub const TRAIL: Self = Self(24);
    pub const CHANCE: Self = Self(25);
    pub const PHASE: Self = Self(26);
    pub const TEXT: Self = Self(27);
    pub const BEAM: Self = Self(28);
    pub const FLIP: Self = Self(29);
    pub const DISSOLVE: Self = Self(30);
    pub const STEER_ANGLE: Self = Self(31);
    pub const STEER_TURN: Self = Self(32);

    /// A further stream that belongs to this one. Part 0 is not the property itself.
    #[inline(always)]
    pub fn part(self, part: u32) -> Self {
        Self(scramble(self.0).wrapping_add(part))
    }

    /// The stream for one phase of a flight. The first phase shares the plain flight's.
    #[inline(always)]
    pub fn in_phase(self, phase: usize) -> Self {
        Self(self.0.wrapping_add((phase as u32) << 8))
    }

    /// The value in [0, 1) for the particle with this key.
    #[inline(always)]
    pub fn pick(self, key: u32) -> f32 {
        fraction(scramble(key ^ self.salt()))
    }

    #[inline(always)]
    pub fn salt(self) -> u32 {
        self.0.wrapping_mul(0x9e37_79b9)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mixers_match_their_published_values() {
        // SplitMix64's first output from seed 0, and MurmurHash3's hash of no bytes with seed 1.
        assert_eq!(mix(0, 0), 0xe220_a839_7b1d_cdaf);
        assert_eq!(scramble(1), 0x514e_28b7);
    }

    #[test]
    fn two_properties_fill_a_square_evenly() {
        let mut cells = [0.0_f64; 100];
        for id in 0..100_000 {
            let key = mix(7, id) as u32;
            let cell = |property: Property| (property.pick(key) * 10.0) as usize;
            cells[cell(Property::TRAVEL) * 10 + cell(Property::DIRECTION)] += 1.0;
        }
        let chi_squared: f64 = cells.iter().map(|n| (n - 1000.0) * (n - 1000.0) / 1000.0).sum();
        // The 99.9th percentile for 99 degrees of freedom.
        assert!(chi_squared < 148.2, "{chi_squared}");
    }
}
