//! Draws a player's batches inside the window, through a draw list as a game does.

use crate::math::Vec2;
use crate::render::{Gpu, Overdraw, Projection, Viewport};
use crate::runtime::{Batch, DrawList, Effect};
use eframe::egui::emath::GuiRounding;
use eframe::egui::mutex::Mutex;
use eframe::egui::{self, Rect, Ui};
use eframe::egui_wgpu::{
    Callback, CallbackResources, CallbackTrait, RenderState, ScreenDescriptor,
};
use eframe::wgpu;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// The pixels that one picture may paint, with a graphics card and without one.
const MAX_PAINTED: [f64; 2] = [4e9, 60e6];
static IS_SOFTWARE: AtomicBool = AtomicBool::new(false);

pub fn install(state: &RenderState) {
    IS_SOFTWARE
        .store(state.adapter.get_info().device_type == wgpu::DeviceType::Cpu, Ordering::Relaxed);
    state.renderer.write().callback_resources.insert(Gpu::new(&state.device, state.target_format));
}

/// Keeps its memory from one frame to the next.
#[derive(Default)]
pub struct Picture {
    list: Option<Arc<Mutex<DrawList>>>,
    pub shows_overdraw: bool,
    /// Some particles were left out, because they would have taken too long.
    pub is_cut_short: bool,
}

impl Picture {
    /// `projection` takes the world to points from the top left of `rect`.
    pub fn paint<'a>(
        &mut self,
        ui: &Ui,
        rect: Rect,
        projection: Projection,
        effect: &Effect,
        batches: impl Iterator<Item = Batch<'a>>,
    ) {
        // A viewport that ran off the window would be squeezed, not cut, and it has whole pixels.
        let seen = rect.intersect(ui.clip_rect()).round_to_pixels(ui.pixels_per_point());
        if !seen.is_positive() {
            return;
        }
        let shared = self.list.get_or_insert_with(|| {
            let side = ui.input(|input| input.max_texture_side) as u32;
            Arc::new(Mutex::new(DrawList::new().with_instancing().with_max_texture_side(side)))
        });
        let cut = rect.min - seen.min;
        let projection =
            Projection { shift: projection.shift + Vec2::new(cut.x, cut.y), ..projection };
        let pixels = f64::from(ui.pixels_per_point() * ui.pixels_per_point());
        let limit = MAX_PAINTED[usize::from(IS_SOFTWARE.load(Ordering::Relaxed))] / pixels;
        let mut overdraw = Overdraw::new(limit, seen.size().into(), projection);
        let mut list = shared.lock();
        list.clear();
        for batch in batches {
            list.add_batch(effect, &overdraw.allow(&batch));
        }
        self.is_cut_short = overdraw.is_past_limit();
        let size = Vec2::new(seen.width(), seen.height());
        let viewport = Viewport { projection, size, shows_overdraw: self.shows_overdraw };
        let paint = Paint { list: shared.clone(), viewport, slot: OnceLock::new() };
        ui.painter().add(Callback::new_paint_callback(seen, paint));
    }
}

struct Paint {
    list: Arc<Mutex<DrawList>>,
    viewport: Viewport,
    slot: OnceLock<usize>,
}

impl CallbackTrait for Paint {
    fn prepare(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        _: &ScreenDescriptor,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(gpu) = resources.get_mut::<Gpu>() {
            _ = self.slot.set(gpu.prepare(device, queue, &self.list.lock(), self.viewport));
        }
        Vec::new()
    }

    fn finish_prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Some(gpu) = resources.get_mut::<Gpu>() {
            gpu.reset();
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some((gpu, slot)) = resources.get::<Gpu>().zip(self.slot.get()) {
            gpu.paint(pass, &self.list.lock(), *slot);
        }
    }
}
