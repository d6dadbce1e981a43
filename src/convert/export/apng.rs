//! An animated PNG.

use super::{Frames, Job};
use crate::convert::picture::png_encoder;
use crate::message::{Message, message};

pub fn encode(job: &mut Job<'_>) -> Result<Vec<u8>, Message> {
    let explain = |error: png::EncodingError| message!("cannot make a PNG: {}", error);
    let frames = Frames::new(job)?;
    let mut bytes = Vec::new();
    let mut encoder = png_encoder(&mut bytes, frames.framing.size);
    // Like a GIF, it is for showing, so it plays again and again.
    encoder.set_animated(frames.timeline.len() as u32, 0).map_err(explain)?;
    let fps = frames.timeline.fps;
    let seconds = if fps.fract() == 0.0 { 1 } else { 100 };
    encoder.set_frame_delay(seconds, (fps * f64::from(seconds)).round() as u16).map_err(explain)?;
    let mut writer = encoder.write_header().map_err(explain)?;
    frames.render(job, |_, image| writer.write_image_data(&image).map_err(explain))?;
    writer.finish().map_err(explain)?;
    Ok(bytes)
}
