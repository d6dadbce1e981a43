//! The effect with its finish. It is drawn in the background by the code that draws exports, so
//! the stage shows the same pixels.

use super::canvas::Canvas;
use crate::Player;
use crate::editor::background::Background;
use crate::effect::Finish;
use crate::render::{Finisher, Projection, exposure_times};
use eframe::egui::{self, ColorImage, TextureHandle, TextureOptions};
use kurbo::Rect;
use std::hash::{DefaultHasher, Hash, Hasher};

/// In pixels of the finish.
const MAX_SIDE: f64 = 2048.0;

#[derive(Default)]
pub struct FinishedPicture {
    /// What was last asked for, with a hash of the batches.
    asked: Option<(Finish, Rect, u64)>,
    drawing: Background<Option<(ColorImage, Rect)>>,
    shown: Option<(TextureHandle, Rect)>,
}

impl FinishedPicture {
    pub fn update(
        &mut self,
        canvas: &Canvas<'_>,
        finish: &Finish,
        player: &mut Player,
        shown: &[bool],
    ) {
        let ctx = canvas.ui.ctx();
        if let Some(drawn) = self.drawing.poll(ctx) {
            let sharp = TextureOptions {
                magnification: egui::TextureFilter::Nearest,
                ..TextureOptions::LINEAR
            };
            self.shown =
                drawn.map(|(image, area)| (ctx.load_texture("finish", image, sharp), area));
        }
        if self.drawing.is_busy() {
            return;
        }
        let mut seen = Rect::from_points(
            canvas.world(canvas.response.rect.min),
            canvas.world(canvas.response.rect.max),
        );
        if finish.motion_blur == 0.0 {
            seen = seen.intersect(
                finish.area_around(
                    crate::Bounds::around(player.smooth_batches(shown))
                        .map(crate::Bounds::rect)
                        .unwrap_or_default(),
                    1.0,
                ),
            );
        }
        let mut hasher = DefaultHasher::new();
        for batch in player.smooth_batches(shown) {
            let bytes: [&[u8]; 2] =
                [bytemuck::cast_slice(batch.instances()), bytemuck::cast_slice(batch.mesh())];
            (batch.texture().id(), batch.blend(), batch.is_nearest(), batch.grid(), bytes)
                .hash(&mut hasher);
        }
        let wanted = Some((finish.clone(), seen, hasher.finish()));
        if self.asked != wanted {
            self.asked = wanted;
            let finish = finish.clone();
            let player = player.clone();
            let shown = shown.to_vec();
            self.drawing.start(ctx, move || draw(&finish, seen, player, &shown));
        }
    }

    /// False if there is no picture yet, or if it would take too long to draw.
    pub fn paint(&self, canvas: &Canvas<'_>) -> bool {
        let Some((texture, area)) = &self.shown else { return false };
        canvas.image(texture, *area);
        true
    }
}

fn draw(
    finish: &Finish,
    seen: Rect,
    mut player: Player,
    shown: &[bool],
) -> Option<(ColorImage, Rect)> {
    let pixel = finish.pixel_size.unwrap_or(1.0);
    let wanted = seen.scale_from_origin(1.0 / pixel);
    let sides = [wanted.width(), wanted.height()].map(|side| side.clamp(1.0, MAX_SIDE - 2.0));
    let pixels = Some(Rect::from_center_size(wanted.center(), (sides[0], sides[1])).expand())
        .filter(Rect::is_finite)?;
    let size = [pixels.width(), pixels.height()].map(|side| side.max(1.0) as u32);
    let projection =
        Projection { scale: 1.0 / pixel as f32, shift: (-pixels.origin().to_vec2()).into() };
    let mut finisher = Finisher::new(finish, size, projection, None).ok()?;
    let now = player.now();
    for delay in exposure_times(finish) {
        if now + delay > player.now() {
            player.advance_ticks(now + delay - player.now());
        }
        if let Some(frame) = finisher.expose(player.smooth_batches(shown)).ok()? {
            let image = ColorImage::from_rgba_premultiplied(
                size.map(|side| side as usize),
                &frame.premultiplied(),
            );
            return Some((image, pixels.scale_from_origin(pixel)));
        }
    }
    None
}
