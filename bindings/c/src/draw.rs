//! One player's batches.

use crate::boundary::{ArcsparkStatus, Failure, answer, guard, present};
use crate::player::ArcsparkPlayer;
use arcspark::{Batch, Blend, Instance, Texture, Vertex};
use std::ffi::c_void;
use std::mem::{MaybeUninit, offset_of};
use std::ptr::{self, NonNull};

/// How a batch combines with what is behind it, in gamma space. Each gives the factors for a
/// premultiplied source and for the destination.
#[repr(C)]
pub enum ArcsparkBlend {
    /// ONE, ONE_MINUS_SRC_ALPHA.
    Normal = 0,
    /// ONE, ONE.
    Add = 1,
    /// DST_COLOR, ONE_MINUS_SRC_ALPHA.
    Multiply = 2,
    /// ONE, ONE_MINUS_SRC_COLOR.
    Screen = 3,
}

impl From<Blend> for ArcsparkBlend {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Add => Self::Add,
            Blend::Multiply => Self::Multiply,
            Blend::Screen => Self::Screen,
            _ => Self::Normal,
        }
    }
}

/// One sprite, laid out for an instance buffer.
#[repr(C)]
pub struct ArcsparkInstance {
    /// The sprite's middle, in the world.
    pub position: [f32; 2],
    /// Width and height. A negative width mirrors the image.
    pub size: [f32; 2],
    /// Degrees clockwise.
    pub rotation: f32,
    /// sRGB with straight alpha. It multiplies the texture.
    pub color: [u8; 4],
    /// The cell of the batch's grid, counted left to right and then downwards.
    pub frame: u32,
}

/// A corner of a triangle.
#[repr(C)]
pub struct ArcsparkVertex {
    /// In the world.
    pub position: [f32; 2],
    /// From (0, 0) at the texture's top left to (1, 1).
    pub uv: [f32; 2],
    /// It multiplies the texture. It is sRGB: with straight alpha in a batch, and premultiplied in
    /// a draw list.
    pub color: [u8; 4],
}

/// The runtime's arrays are handed out uncopied, so its layouts must stay the header's.
macro_rules! same_layout {
    ($ours:ty, $theirs:ty: $($field:ident),*) => {
        const _: () = {
            assert!(size_of::<$ours>() == size_of::<$theirs>());
            $(assert!(offset_of!($ours, $field) == offset_of!($theirs, $field));)*
        };
    };
}
same_layout!(ArcsparkInstance, Instance: position, size, rotation, color, frame);
same_layout!(ArcsparkVertex, Vertex: position, uv, color);

/// An image that particles are drawn with. Clamp it at its edges.
#[repr(C)]
pub struct ArcsparkTexture {
    /// Unique in this process: the key for your cache of uploaded textures.
    pub id: u64,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Rows from the top, four bytes a pixel: sRGB with straight alpha.
    pub rgba: *const u8,
    /// For the library's own use.
    pub handle: *const c_void,
}

/// Things to draw with one texture and one blend mode. It has sprites or triangles, never both.
#[repr(C)]
pub struct ArcsparkBatch {
    pub texture: ArcsparkTexture,
    pub blend: ArcsparkBlend,
    /// A place in the effect's emitters.
    pub emitter: u32,
    /// The columns and rows of frames in the texture.
    pub grid: [u32; 2],
    /// Whether the texture is pixel art, to be sampled without filtering.
    pub nearest: bool,
    pub instances: *const ArcsparkInstance,
    pub instance_count: usize,
    /// Three to a triangle, of either winding.
    pub vertices: *const ArcsparkVertex,
    pub vertex_count: usize,
}

/// An array of batches, back to front.
#[repr(C)]
pub struct ArcsparkBatches {
    pub items: *const ArcsparkBatch,
    pub count: usize,
}

impl From<Batch<'_>> for ArcsparkBatch {
    fn from(batch: Batch<'_>) -> Self {
        let texture = batch.texture();
        Self {
            texture: ArcsparkTexture {
                id: texture.id(),
                size: texture.size(),
                rgba: texture.rgba().as_ptr(),
                handle: ptr::from_ref(texture).cast(),
            },
            blend: batch.blend().into(),
            emitter: batch.emitter() as u32,
            grid: batch.grid(),
            nearest: batch.is_nearest(),
            instances: batch.instances().as_ptr().cast(),
            instance_count: batch.instances().len(),
            vertices: batch.mesh().as_ptr().cast(),
            vertex_count: batch.mesh().len(),
        }
    }
}

/// What to draw: sprites as instances, and trails, ribbons, labels and pieces as triangles.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_batches(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<ArcsparkBatches>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, batches, .. } = present(player, "player")?;
        batches.clear();
        batches.extend(player.batches().map(ArcsparkBatch::from));
        Ok(ArcsparkBatches { items: batches.as_ptr(), count: batches.len() })
    })
}

/// What to draw, all as triangles, for a renderer without instancing.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_triangles(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<ArcsparkBatches>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkPlayer { player, batches, triangles, .. } = present(player, "player")?;
        batches.clear();
        triangles.clear();
        for batch in player.batches() {
            let before = triangles.len();
            triangles.extend(batch.triangles().flatten());
            let vertex_count = triangles.len() - before;
            batches.push(ArcsparkBatch { instance_count: 0, vertex_count, ..batch.into() });
        }
        // The vertices have stopped moving only now.
        let mut rest = triangles.as_slice();
        for batch in batches.iter_mut() {
            batch.vertices = rest.as_ptr().cast();
            rest = &rest[batch.vertex_count..];
        }
        Ok(ArcsparkBatches { items: batches.as_ptr(), count: batches.len() })
    })
}

/// Writes what the editor samples: a mip level, with premultiplied alpha. Level 0 is the full
/// size. Each further one halves both sides, rounding down but not below 1, until it is one pixel.
/// `out` has room for `capacity` bytes, and needs four for each pixel.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_texture_mip_level(
    texture: Option<&ArcsparkTexture>,
    level: u32,
    out: Option<NonNull<u8>>,
    capacity: usize,
) -> ArcsparkStatus {
    guard(|| {
        let texture = present(texture, "texture")?;
        let out = present(out, "out")?;
        // SAFETY: the handle is from a batch that the caller promises still lasts.
        let texture = present(unsafe { texture.handle.cast::<Texture>().as_ref() }, "handle")?;
        let levels = texture.mip_levels();
        let absent = || Failure::bad_argument(format!("the texture has no level {level}"));
        let bytes = levels.get(level as usize).ok_or_else(absent)?.pixels.as_flattened();
        if bytes.len() > capacity {
            return Err(Failure::bad_argument(format!("the level needs {} bytes", bytes.len())));
        }
        // SAFETY: the caller promises room for `capacity` bytes.
        unsafe { ptr::copy_nonoverlapping(bytes.as_ptr(), out.as_ptr(), bytes.len()) };
        Ok(())
    })
}

/// Whether a batch can still have the texture of this id. Once it cannot, free your upload.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_texture_exists(id: u64) -> bool {
    Texture::exists(id)
}

/// An upright box in the world.
#[repr(C)]
pub struct ArcsparkBounds {
    /// Nothing is drawn, and the corners are 0.
    pub empty: bool,
    /// The top left corner.
    pub min: [f32; 2],
    /// The bottom right corner.
    pub max: [f32; 2],
}

/// The box around all that is drawn now, for culling. The batches then cost nothing more.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_player_bounds(
    player: Option<&mut ArcsparkPlayer>,
    out: Option<&mut MaybeUninit<ArcsparkBounds>>,
) -> ArcsparkStatus {
    answer(out, || {
        let bounds = present(player, "player")?.player.bounds();
        let [min, max] = bounds.map_or([[0.0; 2]; 2], |bounds| [bounds.min, bounds.max]);
        Ok(ArcsparkBounds { empty: bounds.is_none(), min, max })
    })
}
