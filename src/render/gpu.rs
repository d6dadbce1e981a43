//! Instanced drawing with wgpu, into a target that is not sRGB-encoded.

use super::{Overdraw, Projection};
use crate::effect::Blend;
use crate::runtime::{Batch, Instance, Texture, Vertex};
use bytemuck::{Pod, Zeroable};
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BlendFactor};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Weak};

/// The stride of `Settings` in its buffer, which every device accepts as an alignment.
const SETTINGS_STRIDE: usize = 256;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    scale: [f32; 2],
    shift: [f32; 2],
    grid: [u32; 2],
    nearest: u32,
    padding: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Geometry {
    Sprites,
    Mesh,
}

struct Draw {
    texture: Arc<Texture>,
    blend: Blend,
    geometry: Geometry,
    range: Range<u32>,
    nearest: bool,
    grid: [u32; 2],
}

/// A copy of a player's batches that can wait for the render pass.
#[derive(Default)]
pub struct Frame {
    instances: Vec<Instance>,
    vertices: Vec<Vertex>,
    draws: Vec<Draw>,
}

impl Frame {
    pub fn fill<'a>(&mut self, batches: impl Iterator<Item = Batch<'a>>, overdraw: &mut Overdraw) {
        fn append<T: Copy>(all: &mut Vec<T>, more: &[T]) -> Range<u32> {
            all.extend_from_slice(more);
            (all.len() - more.len()) as u32..all.len() as u32
        }
        self.instances.clear();
        self.vertices.clear();
        self.draws.clear();
        for batch in batches {
            let (instances, mesh) = overdraw.allow(&batch);
            let (geometry, range) = if batch.mesh().is_empty() {
                (Geometry::Sprites, append(&mut self.instances, instances))
            } else {
                (Geometry::Mesh, append(&mut self.vertices, mesh))
            };
            let (texture, blend, nearest) =
                (batch.texture.clone(), batch.blend(), batch.is_nearest());
            self.draws.push(Draw { texture, blend, geometry, range, nearest, grid: batch.grid() });
        }
    }
}

/// The buffers of one viewport.
struct Slot {
    settings: (wgpu::Buffer, wgpu::BindGroup),
    instances: wgpu::Buffer,
    vertices: wgpu::Buffer,
}

pub struct Gpu {
    pipelines: HashMap<(Geometry, Blend), wgpu::RenderPipeline>,
    settings_layout: wgpu::BindGroupLayout,
    image_layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    images: HashMap<u64, (Weak<Texture>, wgpu::BindGroup)>,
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
        let blends = [Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen];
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
            images: HashMap::new(),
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

    /// Uploads a frame for a viewport of `size`, in the units that `projection` gives. Returns its slot.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        frame: &Frame,
        projection: Projection,
        size: [f32; 2],
    ) -> usize {
        if self.used == self.slots.len() {
            let [instances, vertices] =
                [4; 2].map(|n| buffer(device, wgpu::BufferUsages::VERTEX, n));
            self.slots.push(Slot { settings: self.settings(device, 8), instances, vertices });
        }
        if self.slots[self.used].settings.0.size() < (frame.draws.len() * SETTINGS_STRIDE) as u64 {
            self.slots[self.used].settings = self.settings(device, frame.draws.len());
        }
        let scale = [2.0 * projection.scale / size[0], -2.0 * projection.scale / size[1]];
        let shift =
            [2.0 * projection.shift.x / size[0] - 1.0, 1.0 - 2.0 * projection.shift.y / size[1]];
        let mut settings = vec![0; frame.draws.len() * SETTINGS_STRIDE];
        self.images.retain(|_, (texture, _)| texture.strong_count() > 0);
        for (draw, slot) in frame.draws.iter().zip(settings.chunks_mut(SETTINGS_STRIDE)) {
            let values = Settings {
                scale,
                shift,
                grid: draw.grid,
                nearest: draw.nearest.into(),
                padding: 0,
            };
            slot[..size_of::<Settings>()].copy_from_slice(bytemuck::bytes_of(&values));
            self.images.entry(draw.texture.id()).or_insert_with(|| {
                let view = upload(device, queue, &draw.texture);
                let resources = [
                    wgpu::BindingResource::TextureView(&view),
                    wgpu::BindingResource::Sampler(&self.sampler),
                ];
                (Arc::downgrade(&draw.texture), bind(device, &self.image_layout, resources))
            });
        }
        let slot = &mut self.slots[self.used];
        queue.write_buffer(&slot.settings.0, 0, &settings);
        let contents: [&[u8]; 2] =
            [bytemuck::cast_slice(&frame.instances), bytemuck::cast_slice(&frame.vertices)];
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

    pub fn paint(&self, pass: &mut wgpu::RenderPass<'_>, frame: &Frame, slot: usize) {
        let slot = &self.slots[slot];
        for (index, draw) in frame.draws.iter().enumerate() {
            let Some((_, image)) = self.images.get(&draw.texture.id()) else { continue };
            pass.set_pipeline(&self.pipelines[&(draw.geometry, draw.blend)]);
            pass.set_bind_group(0, &slot.settings.1, &[(index * SETTINGS_STRIDE) as u32]);
            pass.set_bind_group(1, image, &[]);
            let (buffer, stride) = match draw.geometry {
                Geometry::Sprites => (&slot.instances, size_of::<Instance>()),
                Geometry::Mesh => (&slot.vertices, size_of::<Vertex>()),
            };
            let held = (buffer.size() / stride as u64) as u32;
            let range = draw.range.start.min(held)..draw.range.end.min(held);
            pass.set_vertex_buffer(0, buffer.slice(..));
            match draw.geometry {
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

/// Leaves out the levels that are too large for the device.
fn upload(device: &wgpu::Device, queue: &wgpu::Queue, texture: &Texture) -> wgpu::TextureView {
    let mut levels = texture.mip_levels();
    levels.retain(|level| {
        level.size.iter().all(|side| *side <= device.limits().max_texture_dimension_2d)
    });
    let [width, height] = levels[0].size;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let bytes = levels.iter().map(|level| level.pixels.as_flattened()).collect::<Vec<_>>().concat();
    let order = wgpu::util::TextureDataOrder::LayerMajor;
    device
        .create_texture_with_data(queue, &descriptor, order, &bytes)
        .create_view(&Default::default())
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
        Blend::Normal => (BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
        Blend::Add => (BlendFactor::One, BlendFactor::One),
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
