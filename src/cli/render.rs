//! `arcspark render`.

use super::inputs::{GameInputs, Loaded};
use super::values::{Background, parse_background, parse_size, parse_time};
use super::writing::Writing;
use super::{Failure, warn_of_fault};
use crate::convert;
use crate::files::{Disk, Files, Folder, Outputs, disk};
use crate::math::Ticks;
use crate::render::{Finisher, Projection, exposure_times};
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
    /// #rrggbb, black, grey, white or transparent
    #[arg(long, value_name = "COLOR", default_value = "transparent", value_parser = parse_background)]
    background: Background,
    #[command(flatten)]
    inputs: GameInputs,
    #[command(flatten)]
    writing: Writing,
}

impl Render {
    pub(super) fn run(self) -> Result<(), Failure> {
        let Loaded { preset, effect, script } = self.inputs.load(&self.file, None)?;
        if Disk.is_same_file(&self.output, &self.file) {
            return Err(Failure::Usage("the output would overwrite the preset".into()));
        }
        let mut player = effect.play();
        script.seek(&mut player, self.time);
        let mut finisher = Finisher::new(
            &preset.finish,
            self.size,
            Projection::centered(self.size),
            self.background.0,
        )
        .map_err(|cause| cause.about(self.file.as_path()))?;
        let mut image = image::RgbaImage::default();
        for delay in exposure_times(&preset.finish) {
            script.advance(&mut player, self.time + delay);
            let frame = finisher
                .expose(player.smooth_batches(&[]))
                .map_err(|cause| cause.about(self.file.as_path()))?;
            image = frame.map_or(image, convert::straight);
        }
        warn_of_fault(&self.file, &effect, player.fault());
        let art = Folder::of(disk(), &self.file).art_of(&preset);
        Ok(self.writing.write(&Outputs::one(&self.output, convert::png(&image)?).made_from(art))?)
    }
}
