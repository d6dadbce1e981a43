//! What the window shows, through a real graphics driver.

use super::*;
use crate::render::{Canvas, Projection};
use crate::values::Rgb;

#[test]
#[ignore = "needs a graphics driver"]
fn the_stage_agrees_with_the_cpu_renderer_inside_sprites() {
    const SIDE: u32 = 400;
    let options = eframe::egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
    let mut user = User::start(
        User::builder().with_size([1280.0, 720.0]).with_render_options(options).wgpu(),
        None,
    );
    user.settings.grid = false;
    user.settings.handles = false;
    user.settings.background = [70, 90, 120];
    for blend in ["Normal", "Add", "Multiply", "Screen"] {
        let looks = [
            ("glow", 90, ""),
            ("smoke", 40, ""),
            ("puffs", 70, ""),
            ("star", 100, ""),
            ("disc", 12, ""),
        ];
        for (look, size, trail) in
            looks.into_iter().chain([("glow", 30, "trail: (lifetime: 0.2),")])
        {
            user.edit(with_emitter(&format!(
                r##"emission: (bursts: [(count: 7)]), ballistic: Polar(travel: (speed: 260), direction: (law: Ring)),
                size: (start: {size}), rotation: (start: (0, 360)), color: (start: ("#ff8020", "#40c0ff")), alpha: (start: (0.4, 1)),
                {trail} sprite: (image: Builtin("{look}"), blend: {blend})"##
            )));
            let particles = user.particles_at(0.5);
            // On a page, the outer half texel blends with a clear border, where a texture of its own
            // is clamped. At this sprite's mip level, that is its outer 0.75 px.
            let is_on_rim = |x: u32, y: u32| {
                let [x, y] = [x, y].map(|along| along as f32 + 0.5 - 200.0);
                let away = |at: [f32; 2]| (crate::math::Vec2::new(x, y) - at.into()).length();
                look == "disc" && particles.iter().any(|it| (5.2..8.5).contains(&away(it.position)))
            };
            let corner = user.at(-200.0, -200.0);
            let window = user.0.render().unwrap();
            let mut canvas = Canvas::new([SIDE; 2], Some(Rgb(user.settings.background)));
            canvas
                .draw(
                    user.preview.player.as_mut().unwrap().batches(),
                    Projection::centered([SIDE; 2]),
                )
                .unwrap();
            let ours = canvas.image();
            let inside = ours.enumerate_pixels().filter(|(x, y, _)| !is_on_rim(*x, *y));
            let apart = inside.map(|(x, y, pixel)| {
                let shown = window.get_pixel(corner.x as u32 + x, corner.y as u32 + y);
                (0..3).map(|c| pixel[c].abs_diff(shown[c])).max().unwrap()
            });
            let differing = apart.filter(|apart| *apart > 2).count();
            // A trail has hard ends, and a pixel whose middle is on one may fall to either side.
            let on_edges = if trail.is_empty() { 0 } else { 60 };
            let drawn =
                ours.pixels().filter(|pixel| pixel.0[..3] != user.settings.background).count();
            assert!(
                drawn > 500 && differing <= on_edges,
                "{look} in {blend}: {differing} of {drawn} differ"
            );
        }
    }
}
