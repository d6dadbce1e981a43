//! One frame of many players, in a few draw calls.

use crate::boundary::{ArcsparkStatus, Failure, answer, array, guard, present};
use crate::draw::{ArcsparkBlend, ArcsparkBounds, ArcsparkInstance, ArcsparkVertex};
use crate::effect::ArcsparkEffect;
use crate::player::ArcsparkPlayer;
use arcspark::{Bounds, DrawCommand, DrawList, DrawSettings, Page, Patch};
use std::mem::MaybeUninit;

/// The triangles of many players, with their textures together on a few pages. Keep one for the whole
/// game. What it gives lasts until the next call that changes it.
pub struct ArcsparkDrawList {
    list: DrawList,
    commands: Vec<ArcsparkDrawCommand>,
    pages: Vec<ArcsparkPage>,
    patch: Option<Patch>,
}

/// What a renderer can do. All zeros are the defaults.
#[repr(C)]
pub struct ArcsparkDrawListOptions {
    /// An emitter of 1,000 sprites or more gets a command of its own, with instances.
    pub instancing: bool,
    /// Added light gets commands of its own, for an engine whose lamps must not act on it.
    pub light_apart: bool,
    /// The longest side of a texture that the device can load. With 0, a shared page has up to
    /// 4,096 pixels a side, and a large image keeps its size.
    pub max_texture_side: u32,
}

/// How one player is put in a draw list. Start with `arcspark_draw_settings_default`.
#[repr(C)]
pub struct ArcsparkDrawSettings {
    /// From the player's world to the vertices: the images of the x axis, the y axis and the origin.
    pub transform: [[f32; 2]; 3],
    /// Multiplies red, green, blue and alpha, each from 0 to 1.
    pub tint: [f32; 4],
    /// What is on screen, after the transform. A player that is outside of it is left out.
    /// If it is `empty`, none is.
    pub visible: ArcsparkBounds,
}

/// One draw call.
#[repr(C)]
pub struct ArcsparkDrawCommand {
    /// A place in the pages.
    pub page: usize,
    /// Added light has an alpha of 0, so NORMAL draws it too. It is ADD only with `light_apart`,
    /// and has the factors of NORMAL there.
    pub blend: ArcsparkBlend,
    /// Whether the page is to be sampled without filtering.
    pub nearest: bool,
    /// Whether `first` and `count` are of the instances, and not of the vertices.
    pub instanced: bool,
    pub first: usize,
    pub count: usize,
    /// The rest is for instances. So many frames lie side by side.
    pub columns: u32,
    /// The top left corner of the first frame on the page, from 0 to 1.
    pub corner: [f32; 2],
    /// The size of a frame on the page, from 0 to 1.
    pub frame_size: [f32; 2],
    /// As in the settings. It has yet to be applied.
    pub transform: [[f32; 2]; 3],
    /// It multiplies each colour, once that has been premultiplied.
    pub tint: [f32; 4],
}

/// One texture of a draw list. It starts clear, and gains patches.
#[repr(C)]
pub struct ArcsparkPage {
    /// Unique in this process: the key for your cache of uploaded pages.
    pub id: u64,
    /// Width and height in pixels. They never change.
    pub size: [u32; 2],
    /// How many mip levels to sample. In smaller ones, its images run into each other.
    pub level_count: u32,
    /// Upload the patches that you have not had yet.
    pub patch_count: usize,
}

/// A part of a page. Its size is 0 if no effect uses its image any more.
#[repr(C)]
pub struct ArcsparkPatch {
    /// Where its top left corner goes.
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// Rows from the top, four bytes a pixel: sRGB with premultiplied alpha.
    pub pixels: *const u8,
}

/// All that a renderer needs for a frame.
#[repr(C)]
pub struct ArcsparkDrawData {
    /// Back to front.
    pub commands: *const ArcsparkDrawCommand,
    pub command_count: usize,
    /// Three to a triangle, of either winding, with premultiplied colours.
    pub vertices: *const ArcsparkVertex,
    pub vertex_count: usize,
    pub instances: *const ArcsparkInstance,
    pub instance_count: usize,
    /// Free your upload of a page that is no longer among them.
    pub pages: *const ArcsparkPage,
    pub page_count: usize,
}

impl From<&DrawCommand> for ArcsparkDrawCommand {
    fn from(command: &DrawCommand) -> Self {
        let sprites = command.sprites.as_ref();
        let range = sprites.map_or(&command.vertices, |sprites| &sprites.instances);
        Self {
            page: command.page,
            blend: command.blend.into(),
            nearest: command.nearest,
            instanced: sprites.is_some(),
            first: range.start,
            count: range.len(),
            columns: sprites.map_or(0, |sprites| sprites.columns),
            corner: sprites.map_or([0.0; 2], |sprites| sprites.corner),
            frame_size: sprites.map_or([0.0; 2], |sprites| sprites.frame_size),
            transform: sprites.map_or([[0.0; 2]; 3], |sprites| sprites.transform),
            tint: sprites.map_or([0.0; 4], |sprites| sprites.tint),
        }
    }
}

impl From<&Page> for ArcsparkPage {
    fn from(page: &Page) -> Self {
        Self {
            id: page.id(),
            size: page.size(),
            level_count: page.level_count(),
            patch_count: page.patch_count(),
        }
    }
}

/// Thins out the births of every player evenly, from now on. It runs from 0 to 1, and the default is 1.
/// It spares the emitters that are `essential`, that have a `hitbox`, or that have only a few particles.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_set_quality(quality: f32) {
    arcspark::set_quality(quality);
}

/// Makes an empty list. `options` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_list_new(
    options: Option<&ArcsparkDrawListOptions>,
    out: Option<&mut MaybeUninit<Box<ArcsparkDrawList>>>,
) -> ArcsparkStatus {
    answer(out, || {
        let mut list = DrawList::new();
        if let Some(options) = options {
            list = if options.instancing { list.with_instancing() } else { list };
            list = if options.light_apart { list.with_light_apart() } else { list };
            if options.max_texture_side > 0 {
                list = list.with_max_texture_side(options.max_texture_side);
            }
        }
        Ok(Box::new(ArcsparkDrawList {
            list,
            commands: Vec::new(),
            pages: Vec::new(),
            patch: None,
        }))
    })
}

/// Puts the textures of effects on the pages now, so that you can upload them while the game loads.
/// Otherwise that happens when an effect is first drawn. One call for many packs best.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_draw_list_prepare(
    list: Option<&mut ArcsparkDrawList>,
    effects: *const *mut ArcsparkEffect,
    count: usize,
) -> ArcsparkStatus {
    guard(|| {
        // SAFETY: the caller promises `count` pointers, each of which is null or an effect.
        let effects =
            unsafe { array(effects.cast::<Option<&ArcsparkEffect>>(), count, "effects") }?;
        let effects = effects.iter().map(|effect| Ok(&present(*effect, "an effect")?.effect));
        present(list, "list")?.list.prepare(effects.collect::<Result<Vec<_>, Failure>>()?);
        Ok(())
    })
}

/// Removes the commands. The pages stay, but for those that no effect needs any more.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_list_clear(list: Option<&mut ArcsparkDrawList>) -> ArcsparkStatus {
    guard(|| {
        let list = present(list, "list")?;
        list.list.clear();
        list.patch = None;
        Ok(())
    })
}

/// Settings that change nothing, and leave nothing out.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_settings_default() -> ArcsparkDrawSettings {
    let DrawSettings { transform, tint, .. } = DrawSettings::default();
    let visible = ArcsparkBounds { empty: true, min: [0.0; 2], max: [0.0; 2] };
    ArcsparkDrawSettings { transform, tint, visible }
}

/// Adds a player in front of the others. `settings` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_list_add(
    list: Option<&mut ArcsparkDrawList>,
    player: Option<&mut ArcsparkPlayer>,
    settings: Option<&ArcsparkDrawSettings>,
) -> ArcsparkStatus {
    guard(|| {
        let settings = settings.map_or_else(DrawSettings::default, |given| {
            let ArcsparkBounds { empty, min, max } = given.visible;
            let visible = (!empty).then_some(Bounds { min, max });
            DrawSettings { transform: given.transform, tint: given.tint, visible }
        });
        present(list, "list")?.list.add(&mut present(player, "player")?.player, &settings);
        Ok(())
    })
}

/// What to draw.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_list_data(
    list: Option<&mut ArcsparkDrawList>,
    out: Option<&mut MaybeUninit<ArcsparkDrawData>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkDrawList { list, commands, pages, .. } = present(list, "list")?;
        commands.clear();
        commands.extend(list.commands().iter().map(ArcsparkDrawCommand::from));
        pages.clear();
        pages.extend(list.pages().iter().map(ArcsparkPage::from));
        Ok(ArcsparkDrawData {
            commands: commands.as_ptr(),
            command_count: commands.len(),
            vertices: list.vertices().as_ptr().cast(),
            vertex_count: list.vertices().len(),
            instances: list.instances().as_ptr().cast(),
            instance_count: list.instances().len(),
            pages: pages.as_ptr(),
            page_count: pages.len(),
        })
    })
}

/// Works out one patch of the page at a place in the pages. It replaces only the last patch.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_list_patch(
    list: Option<&mut ArcsparkDrawList>,
    page: usize,
    index: usize,
    out: Option<&mut MaybeUninit<ArcsparkPatch>>,
) -> ArcsparkStatus {
    answer(out, || {
        let ArcsparkDrawList { list, patch, .. } = present(list, "list")?;
        let found = list.pages().get(page).filter(|page| index < page.patch_count());
        let absent = || Failure::bad_argument(format!("page {page} has no patch {index}"));
        *patch = found.ok_or_else(absent)?.patch(index);
        let gone = ArcsparkPatch { corner: [0; 2], size: [0; 2], pixels: std::ptr::null() };
        Ok(patch.as_ref().map_or(gone, |Patch { corner, pixels, .. }| ArcsparkPatch {
            corner: *corner,
            size: pixels.size,
            pixels: pixels.pixels.as_ptr().cast(),
        }))
    })
}

/// It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_draw_list_free(list: Option<Box<ArcsparkDrawList>>) {
    drop(list);
}
