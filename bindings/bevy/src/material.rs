//! One material for each texture and blend mode.

use arcspark::{Batch, Blend, Texture};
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

/// A texture that has gone undrawn for this many frames is unloaded.
const KEPT_FRAMES: u32 = 3600;

/// sRGB with straight alpha.
pub const COLOR: MeshVertexAttribute =
    MeshVertexAttribute::new("Arcspark_Color", 0x6172_6373_7061_726b, VertexFormat::Unorm8x4);

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "particles.wgsl");
    app.add_plugins(Material2dPlugin::<BatchMaterial>::default());
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    blend: Blend,
    nearest: bool,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, Debug)]
#[bind_group_data(Style)]
pub struct BatchMaterial {
    #[texture(0)]
    #[sampler(1)]
    image: Handle<Image>,
    style: Style,
}

impl From<&BatchMaterial> for Style {
    fn from(material: &BatchMaterial) -> Self {
        material.style
    }
}

impl Material2d for BatchMaterial {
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
            Blend::Add => (BlendFactor::One, BlendFactor::One),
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
    materials: HashMap<Style, Handle<BatchMaterial>>,
    idle_frames: u32,
}

#[derive(SystemParam)]
pub struct Materials<'w, 's> {
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<BatchMaterial>>,
    by_texture: Local<'s, HashMap<u64, Uploaded>>,
}

impl Materials<'_, '_> {
    pub fn of(&mut self, batch: &Batch<'_>) -> MeshMaterial2d<BatchMaterial> {
        let uploaded = self.by_texture.entry(batch.texture().id()).or_insert_with(|| Uploaded {
            image: self.images.add(image_of(batch.texture())),
            materials: HashMap::new(),
            idle_frames: 0,
        });
        uploaded.idle_frames = 0;
        let style = Style { blend: batch.blend(), nearest: batch.is_nearest() };
        let add = || self.materials.add(BatchMaterial { image: uploaded.image.clone(), style });
        MeshMaterial2d(uploaded.materials.entry(style).or_insert_with(add).clone())
    }

    /// Call it once a frame.
    pub fn forget_unused(&mut self) {
        self.by_texture.retain(|_, uploaded| {
            uploaded.idle_frames += 1;
            uploaded.idle_frames <= KEPT_FRAMES
        });
    }
}

/// Not an sRGB format, because the editor filters the encoded values.
fn image_of(texture: &Texture) -> Image {
    let (levels, [width, height]) = (texture.mip_levels(), texture.size());
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, usage);
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.data = Some(levels.into_iter().flat_map(|level| level.pixels).flatten().collect());
    image.sampler = ImageSampler::linear();
    image
}
