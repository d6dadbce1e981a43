//! Draws a draw list with wgpu, into a target that is not sRGB-encoded.

use super::Projection;
use crate::effect::Blend;
use crate::math::Vec2;
use crate::runtime::{DrawCommand, DrawList, Instance, Page, Vertex};
use bytemuck::{Pod, Zeroable};
use eframe::wgpu::{self, BlendFactor};
use std::collections::HashMap;
use std::sync::Weak;

/// The stride of `Settings` in its buffer, which every device accepts as an alignment.
const SETTINGS_STRIDE: usize = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    scale: [f32; 2],
    shift: [f32; 2],
    tint: [f32; 4],
    corner: [f32; 2],
    frame_size: [f32; 2],
    columns: u32,
    nearest: u32,
    last_level: f32,
    shows_overdraw: u32,
}

/// Where and how a list is drawn.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub projection: Projection,
    /// In the units that the projection gives.
    pub size: Vec2,
    /// Every triangle adds the same heat, whatever its texture and its color.
    pub shows_overdraw: bool,
}

impl Viewport {
    fn settings(self, command: &DrawCommand, page: &Page) -> Settings {
        let Self { projection: Projection { scale, shift }, size, shows_overdraw } = self;
        let mut settings = Settings {
            scale: [2.0 * scale / size.x, -2.0 * scale / size.y],
            shift: [2.0 * shift.x / size.x - 1.0, 1.0 - 2.0 * shift.y / size.y],
            nearest: command.nearest.into(),
            last_level: (page.level_count() - 1) as f32,
            shows_overdraw: shows_overdraw.into(),
            ..Settings::zeroed()
        };
        if let Some(sprites) = &command.sprites {
            settings.tint = sprites.tint;
            settings.corner = sprites.corner;
            settings.frame_size = sprites.frame_size;
            settings.columns = sprites.columns;
        }
        settings
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Geometry {
    Sprites,
    Mesh,
}

struct Uploaded {
    page: Weak<u64>,
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
    patch_count: usize,
}

/// The buffers of one viewport.
struct Slot {
    settings: (wgpu::Buffer, wgpu::BindGroup),
    instances: wgpu::Buffer,
    vertices: wgpu::Buffer,
    shows_overdraw: bool,
}

pub struct Gpu {
    pipelines: HashMap<(Geometry, Blend), wgpu::RenderPipeline>,
    settings_layout: wgpu::BindGroupLayout,
    image_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pages: HashMap<u64, Uploaded>,
    slots: Vec<Slot>,
    /// Slots that have been filled since `reset`.
    used: usize,
}

impl Gpu {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let layout = |types: &[wgpu::BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries = &(0..).zip(types).map(entry).collect::<Vec<_>>();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        };
        let settings_layout = layout(&[wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        }]);
        let image_layout = layout(&[
            wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D2,
                multisampled: false,
            },
            wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        ]);
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &[Some(&settings_layout), Some(&image_layout)],
            immediate_size: 0,
        });
        let module = device.create_shader_module(wgpu::include_wgsl!("particles.wgsl"));
        let blends = [Blend::Normal, Blend::Multiply, Blend::Screen];
        let kinds =
            [Geometry::Sprites, Geometry::Mesh].into_iter().flat_map(|g| blends.map(|b| (g, b)));
        Self {
            pipelines: kinds
                .map(|kind| (kind, pipeline(device, &pipeline_layout, &module, format, kind)))
                .collect(),
            settings_layout,
            image_layout,
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            pages: HashMap::new(),
            slots: Vec::new(),
            used: 0,
        }
    }

    /// Lets the next frames use the slots again. Those already prepared can still be painted.
    pub fn reset(&mut self) {
        self.used = 0;
    }

    fn settings(&self, device: &wgpu::Device, draws: usize) -> (wgpu::Buffer, wgpu::BindGroup) {
        let length = (draws.next_power_of_two() * SETTINGS_STRIDE) as u64;
        let buffer = buffer(device, wgpu::BufferUsages::UNIFORM, length);
        let size = wgpu::BufferSize::new(size_of::<Settings>() as u64);
        let binding = wgpu::BufferBinding { buffer: &buffer, offset: 0, size };
        let group = bind(device, &self.settings_layout, [wgpu::BindingResource::Buffer(binding)]);
        (buffer, group)
    }

    fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, page: &Page) {
        let uploaded = self.pages.entry(page.id()).or_insert_with(|| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: extent(page.size()),
                mip_level_count: page.level_count(),
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba8Unorm,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            let resources = [
                wgpu::BindingResource::TextureView(&view),
                wgpu::BindingResource::Sampler(&self.sampler),
            ];
            let group = bind(device, &self.image_layout, resources);
            Uploaded { page: page.watch(), texture, group, patch_count: 0 }
        });
        let new =
            std::mem::replace(&mut uploaded.patch_count, page.patch_count())..page.patch_count();
        for patch in new.filter_map(|index| page.patch(index)) {
            for (mip_level, level) in (0..page.level_count()).zip(patch.pixels.and_smaller()) {
                let [x, y] = patch.corner.map(|along| along >> mip_level);
                let origin = wgpu::Origin3d { x, y, z: 0 };
                let target = wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin,
                    ..uploaded.texture.as_image_copy()
                };
                let layout = wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * level.size[0]),
                    ..Default::default()
                };
                queue.write_texture(
                    target,
                    level.pixels.as_flattened(),
                    layout,
                    extent(level.size),
                );
            }
        }
    }

    /// Uploads a list, and returns its slot.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        list: &DrawList,
        viewport: Viewport,
    ) -> usize {
        let count = list.commands().len();
        if self.used == self.slots.len() {
            let [instances, vertices] =
                [4; 2].map(|n| buffer(device, wgpu::BufferUsages::VERTEX, n));
            let settings = self.settings(device, 8);
            self.slots.push(Slot { settings, instances, vertices, shows_overdraw: false });
        }
        if self.slots[self.used].settings.0.size() < (count * SETTINGS_STRIDE) as u64 {
            self.slots[self.used].settings = self.settings(device, count);
        }
        self.pages.retain(|_, uploaded| uploaded.page.strong_count() > 0);
        for page in list.pages() {
            self.upload(device, queue, page);
        }
        let mut settings = vec![0; count * SETTINGS_STRIDE];
        for (command, slot) in list.commands().iter().zip(settings.chunks_mut(SETTINGS_STRIDE)) {
            let values = viewport.settings(command, &list.pages()[command.page]);
            slot[..size_of::<Settings>()].copy_from_slice(bytemuck::bytes_of(&values));
        }
        let slot = &mut self.slots[self.used];
        slot.shows_overdraw = viewport.shows_overdraw;
        queue.write_buffer(&slot.settings.0, 0, &settings);
        let contents: [&[u8]; 2] =
            [bytemuck::cast_slice(list.instances()), bytemuck::cast_slice(list.vertices())];
        for (target, bytes) in [&mut slot.instances, &mut slot.vertices].into_iter().zip(contents) {
            // What does not fit in the device's largest buffer is left out of the preview.
            let most = device.limits().max_buffer_size & !3;
            let length = (bytes.len() as u64).min(most);
            if target.size() < length {
                *target = buffer(
                    device,
                    wgpu::BufferUsages::VERTEX,
                    length.next_power_of_two().min(most),
                );
            }
            queue.write_buffer(target, 0, &bytes[..length as usize]);
        }
        self.used += 1;
        self.used - 1
    }

    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>, list: &DrawList, slot: usize) {
        let slot = &self.slots[slot];
        for (index, command) in list.commands().iter().enumerate() {
            let Some(page) = self.pages.get(&list.pages()[command.page].id()) else { continue };
            let (geometry, range, buffer, stride) = match &command.sprites {
                Some(sprites) => {
                    (Geometry::Sprites, &sprites.instances, &slot.instances, size_of::<Instance>())
                }
                None => (Geometry::Mesh, &command.vertices, &slot.vertices, size_of::<Vertex>()),
            };
            let blend = if slot.shows_overdraw { Blend::Normal } else { command.blend };
            pass.set_pipeline(&self.pipelines[&(geometry, blend)]);
            pass.set_bind_group(0, &slot.settings.1, &[(index * SETTINGS_STRIDE) as u32]);
            pass.set_bind_group(1, &page.group, &[]);
            let held = buffer.size() as usize / stride;
            let range = range.start.min(held) as u32..range.end.min(held) as u32;
            pass.set_vertex_buffer(0, buffer.slice(..));
            match geometry {
                Geometry::Sprites => pass.draw(0..4, range),
                Geometry::Mesh => pass.draw(range, 0..1),
            }
        }
    }
}

fn buffer(device: &wgpu::Device, usage: wgpu::BufferUsages, size: u64) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn bind<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    format: wgpu::TextureFormat,
    (geometry, blend): (Geometry, Blend),
) -> wgpu::RenderPipeline {
    const SPRITE: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32, 3 => Unorm8x4, 4 => Uint32
    ];
    const MESH: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4];
    use wgpu::{PrimitiveTopology as Topology, VertexStepMode as Step};
    let (entry, stride, step_mode, attributes, topology) = match geometry {
        Geometry::Sprites => {
            ("sprite", size_of::<Instance>(), Step::Instance, SPRITE, Topology::TriangleStrip)
        }
        Geometry::Mesh => ("mesh", size_of::<Vertex>(), Step::Vertex, MESH, Topology::TriangleList),
    };
    let (src_factor, dst_factor) = match blend {
        Blend::Normal | Blend::Add => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Multiply => (BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => (BlendFactor::One, BlendFactor::OneMinusSrc),
    };
    let color =
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    let blend = Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::OVER });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(entry),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(entry),
            buffers: &[Some(wgpu::VertexBufferLayout {
                array_stride: stride as u64,
                step_mode,
                attributes,
            })],
            compilation_options: Default::default(),
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some("paint"),
            targets: &[Some(wgpu::ColorTargetState {
                format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            })],
            compilation_options: Default::default(),
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
