//! An animated PNG.

use super::{Film, Job};
use crate::convert::picture::png_encoder;

pub fn encode(job: &mut Job<'_>) -> Result<Vec<u8>, String> {
    let explain = |error: png::EncodingError| format!("cannot make a PNG: {error}");
    let (film, mut bytes) = (Film::new(job)?, Vec::new());
    let mut encoder = png_encoder(&mut bytes, film.framing.size);
    // Like a GIF, it is for showing, so it plays again and again.
    encoder.set_animated(film.timeline.len() as u32, 0).map_err(explain)?;
    let fps = film.timeline.fps;
    let seconds = if fps.fract() == 0.0 { 1 } else { 100 };
    encoder.set_frame_delay(seconds, (fps * f64::from(seconds)).round() as u16).map_err(explain)?;
    let mut writer = encoder.write_header().map_err(explain)?;
    film.shoot(job, |_, image| writer.write_image_data(&image).map_err(explain))?;
    writer.finish().map_err(explain)?;
    Ok(bytes)
}
