//! `arcspark render`.

use super::{Failure, parse_time, warn_of_fault};
use crate::files;
use crate::math::{Rgb, Ticks};
use crate::render::{Canvas, Lens};
use crate::schema::limits;
use std::io::Cursor;
use std::path::PathBuf;

/// Draw one frame as a PNG: one pixel to a unit, with the origin in the centre
#[derive(clap::Args)]
pub struct Render {
    /// The preset
    file: PathBuf,
    /// Seconds
    #[arg(long, value_parser = parse_time)]
    time: Ticks,
    /// The PNG to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = parse_size)]
    size: [u32; 2],
    /// #rrggbb, black, white or transparent
    #[arg(long, value_name = "COLOR", default_value = "transparent", value_parser = parse_background)]
    background: Background,
}

#[derive(Clone)]
struct Background(Option<Rgb>);

impl Render {
    pub(super) fn run(self) -> Result<(), Failure> {
        let effect = crate::load(&self.file)?;
        if self.output.canonicalize().ok() == self.file.canonicalize().ok() {
            return Err(Failure::Usage("the output would overwrite the preset".into()));
        }
        let mut player = effect.play();
        player.seek_ticks(self.time);
        let mut canvas = Canvas::new(self.size, self.background.0);
        let image = canvas.draw(player.batches(), Lens::centered(self.size)).image();
        warn_of_fault(&self.file, &effect, player.fault());
        let mut png = Cursor::new(Vec::new());
        let encoded = image.write_to(&mut png, image::ImageFormat::Png);
        encoded.map_err(|error| Failure::Error(format!("{}: {error}", self.output.display())))?;
        files::write(&self.output, png.get_ref()).map_err(Failure::Error)
    }
}

fn parse_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse::<u64>().ok().filter(|side| *side > 0);
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    let (width, height) = sides.ok_or("expected a width and a height, such as 640x360")?;
    let (most, area) = (limits::IMAGE_SIDE, limits::IMAGE_PIXELS);
    if width.max(height) > most.into() || width * height > area {
        return Err(format!(
            "past the limit of {most} px a side and {} megapixels",
            area / 1_000_000
        ));
    }
    Ok([width as u32, height as u32])
}

fn parse_background(text: &str) -> Result<Background, String> {
    Ok(Background(match text {
        "transparent" => None,
        "black" => Some(Rgb([0; 3])),
        "white" => Some(Rgb::WHITE),
        color => Some(color.parse()?),
    }))
}
