//! The stated limits. `docs/format.md` lists them for users.

pub const FILE_BYTES: u64 = 16 << 20;
pub const EMITTERS: usize = 256;
pub const ANCHORS: usize = 10_000;
pub const KEYS: usize = 256;
/// Rails, targets, colliders or parameters in an effect, and bursts in an emitter.
pub const ITEMS: usize = 256;
/// In an emitter.
pub const ATTRACTORS: usize = 16;
/// In a flight. Where a repeat depends on the one before it, each of its phases counts.
pub const PHASES: usize = 256;
/// Inside one another, in a burst.
pub const REPEATS: usize = 8;
/// On an effect's timeline, or of different names and strengths in all of it.
pub const MARKERS: usize = 256;
/// How many of those ahead a follower on a rail looks at.
pub const QUEUE: usize = 64;
/// In an emitter.
pub const DRIVES: usize = 32;
/// Different images that are drawn from numbers, in an effect.
pub const DRAWINGS: usize = 64;
/// Characters in a label.
pub const LABEL: usize = 256;
/// An image or a font on disk.
pub const ASSET_BYTES: u64 = 256 << 20;
pub const FORMULA_BYTES: usize = 16 << 10;
pub const FORMULA_DEPTH: usize = 64;
/// Sub-emitters of sub-emitters, and emitters that ride on riders.
pub const CHAIN_DEPTH: usize = 8;
pub const LIVE_PARTICLES: f64 = 4e6;
pub const BIRTHS_A_SECOND: f64 = 8e6;
/// Particles times the 60 Hz steps that each may need to catch up. A step with a long formula or
/// many colliders counts as several.
pub const SEEK_STEPS: f64 = 2e8;
/// For the particles and what is drawn for them.
pub const MEGABYTES: f64 = 700.0;
/// Characters in all the labels that are alive. One with an outline counts twice.
pub const LETTERS: f64 = 2e6;
/// In all of an effect's flattened rails.
pub const RAIL_POINTS: usize = 8_000_000;
/// Events that a player keeps for the game.
pub const EVENTS: usize = 1_000_000;
pub const SECONDS: f64 = 3600.0;
pub const STEPPED_SECONDS: f64 = 120.0;
pub const IMAGE_SIDE: u32 = 16_384;
pub const IMAGE_PIXELS: u64 = 64_000_000;
/// In all of an effect's images together.
pub const TEXTURE_PIXELS: u64 = 128_000_000;
/// Any other number, either side of zero.
pub const MAGNITUDE: f64 = 1e7;
/// A frame of pixel art in a game paints no more than a square of this many of its own pixels.
pub const PIXEL_ART_SIDE: u32 = 1024;
