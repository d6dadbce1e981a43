//! One material for each page and blend mode.

use arcspark::{Blend, DrawCommand, Page};
use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::mesh::{MeshVertexAttribute, MeshVertexBufferLayoutRef};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, Extent3d,
    RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension, TextureFormat,
    VertexFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};
use std::collections::HashMap;

const SHADER: &str = "embedded://bevy_arcspark/particles.wgsl";

/// sRGB with premultiplied alpha.
pub const COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("Arcspark_Color", 0x6172_6373_7061_726b, VertexFormat::Unorm8x4);

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "particles.wgsl");
    app.add_plugins(Material2dPlugin::<PageMaterial>::default());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    blend: Blend,
    nearest: bool,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[bind_group_data(Style)]
pub struct PageMaterial {
    #[texture(0)]
    #[sampler(1)]
    image: Handle<Image>,
    style: Style,
}

impl From<&PageMaterial> for Style {
    fn from(material: &PageMaterial) -> Self {
        material.style
    }
}

impl Material2d for PageMaterial {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Style { blend, nearest } = key.bind_group_data;
        descriptor.vertex.buffers = vec![layout.0.get_layout(&[
            Mesh::ATTRIBUTE_POSITION.at_shader_location(0),
            Mesh::ATTRIBUTE_UV_0.at_shader_location(1),
            COLOR.at_shader_location(2),
        ])?];
        let (src_factor, dst_factor) = match blend {
            Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
            Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
            _ => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        };
        let color = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.extend(nearest.then(|| "NEAREST".into()));
            for target in fragment.targets.iter_mut().flatten() {
                target.blend = Some(BlendState { color, alpha: BlendComponent::OVER });
            }
        }
        Ok(())
    }
}

pub struct Uploaded {
    image: Handle<Image>,
    materials: HashMap<Style, Handle<PageMaterial>>,
    patch_count: usize,
}

#[derive(SystemParam)]
pub struct Materials<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<PageMaterial>>,
    by_page: Local<'s, HashMap<u64, Uploaded>>,
}

impl Materials<'_, '_> {
    /// Bevy cannot change a part of an image, so a page that has grown is uploaded again.
    pub fn upload(&mut self, pages: &[Page]) {
        self.by_page.retain(|id, uploaded| {
            pages.iter().any(|page| page.id() == *id && page.patch_count() == uploaded.patch_count)
        });
        for page in pages {
            self.by_page.entry(page.id()).or_insert_with(|| Uploaded {
                image: self.images.add(image_of(page)),
                materials: HashMap::new(),
                patch_count: page.patch_count(),
            });
        }
    }

    /// The page must have been uploaded.
    pub fn of(&mut self, page: &Page, command: &DrawCommand) -> MeshMaterial2d<PageMaterial> {
        let style = Style { blend: command.blend, nearest: command.nearest };
        let material =
            self.by_page.get_mut(&page.id()).map(|Uploaded { image, materials, .. }| {
                let add = || self.materials.add(PageMaterial { image: image.clone(), style });
                materials.entry(style).or_insert_with(add).clone()
            });
        MeshMaterial2d(material.unwrap_or_default())
    }
}

/// Not an sRGB format, because the editor filters the encoded values.
fn image_of(page: &Page) -> Image {
    let [width, height] = page.size();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, usage);
    image.texture_descriptor.mip_level_count = page.level_count();
    let levels = page.mip_levels();
    let levels = levels.iter().take(page.level_count() as usize);
    image.data = Some(levels.map(|level| level.pixels.as_flattened()).collect::<Vec<_>>().concat());
    image.sampler = ImageSampler::linear();
    image
}
