//! `arcspark export`.

use super::inputs::{GameInputs, Loaded};
use super::values::{Background, parse_background, parse_size};
use super::writing::Writing;
use super::{Failure, make_folder, names_a_folder};
use crate::convert::{self, Format, Settings};
use crate::files::{Disk, Files, Folder, disk};
use crate::message::Message;
use crate::values::Rgb;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::HashSet;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};

/// Steps of the progress bar for each file.
const STEPS: u64 = 1000;

/// Bake presets to pictures, or convert them for other tools
#[derive(clap::Args)]
pub struct Export {
    /// The presets
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The file to write; a folder for frames, or for several presets
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to write
    #[arg(short, long, ignore_case = true)]
    format: Format,
    /// Frames a second [default: 30]
    #[arg(long)]
    fps: Option<f64>,
    /// This many frames, spread over the time; with --fps, the first so many
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// The time of the first frame, in seconds
    #[arg(long, default_value_t = 0.0)]
    start: f64,
    /// The time to stop at [default: one cycle on, or when the effect finishes]
    #[arg(long)]
    end: Option<f64>,
    /// One cycle of the steady state, without a seam
    #[arg(long = "loop", conflicts_with_all = ["start", "end"])]
    seamless: bool,
    /// A frame's width and height in pixels [default: all that is drawn]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Pixels to a unit
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// Scale the effect to fill --size
    #[arg(long, requires = "size", conflicts_with = "scale")]
    fit: bool,
    /// Where the origin lies in a frame, from 0,0 to 1,1 [default: the middle of --size]
    #[arg(long, value_name = "X,Y", value_parser = parse_pivot)]
    pivot: Option<[f64; 2]>,
    /// #rrggbb, black, grey, white or transparent [default: transparent; black for a GIF]
    #[arg(long, value_name = "COLOR", value_parser = parse_background)]
    background: Option<Background>,
    /// Write premultiplied alpha: exact light, but the engine must be set up for it
    #[arg(long)]
    premultiplied: bool,
    /// Pixels between a sheet's frames
    #[arg(long, default_value_t = Settings::default().padding)]
    padding: u32,
    /// Frames in each row of a sheet [default: a sheet that is about square]
    #[arg(long, value_name = "N")]
    columns: Option<u32>,
    /// Cut the clear margins off a sheet's frames
    #[arg(long)]
    trim: bool,
    /// The most colours in a GIF
    #[arg(long, default_value_t = Settings::default().colors)]
    colors: u32,
    /// One emitter for csv, json and drill; one rail for svg
    #[arg(long, value_name = "NAME")]
    only: Option<String>,
    /// Write each emitter to files of its own, with frames that line up
    #[arg(long)]
    layers: bool,
    /// Leave an emitter out of pictures and tracks; may be repeated
    #[arg(long, value_name = "NAME")]
    hide: Vec<String>,
    #[command(flatten)]
    inputs: GameInputs,
    #[command(flatten)]
    writing: Writing,
}

impl Export {
    pub(super) fn run(self) -> Result<(), Failure> {
        let settings = self.settings()?;
        let outputs = self.outputs()?;
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {eta:>4} {msg}");
        let bar = ProgressBar::new(STEPS * self.files.len() as u64)
            .with_style(style.map_err(|error| error.to_string())?);
        let mut result = Ok(());
        for ((file, output), done) in self.files.iter().zip(&outputs).zip(0..) {
            bar.set_message(file.display().to_string());
            let progress = |share: f32| {
                bar.set_position(done * STEPS + (share * STEPS as f32) as u64);
                true
            };
            let exported = self.export(file, &settings, output, &progress);
            bar.suspend(|| match exported {
                Ok(warnings) => {
                    for text in warnings.iter() {
                        eprintln!("warning: {}: {text}", file.display());
                    }
                    // The other files are still wanted when nobody reads the list of them.
                    _ = writeln!(stdout(), "{}", output.display());
                }
                Err(Failure::Error(message)) => {
                    eprintln!("error: {message}");
                    result = Err(Failure::Reported);
                }
                Err(other) => result = Err(other),
            });
            if matches!(result, Err(Failure::Usage(_))) {
                break;
            }
        }
        bar.finish_and_clear();
        result
    }

    fn settings(&self) -> Result<Settings, Failure> {
        let usual = (self.format == Format::Gif).then_some(Rgb([0; 3]));
        let Self { format, fps, start, end, seamless, size, scale, fit, pivot, .. } = *self;
        let Self { premultiplied, padding, trim, colors, frames, columns, .. } = *self;
        let (fps, end) = match (frames, fps, end) {
            (Some(frames @ 1..), Some(fps @ 0.1..), None) if !seamless => {
                (None, Some(start + f64::from(frames) / fps))
            }
            _ => (fps, end),
        };
        let settings = Settings {
            format,
            start,
            end,
            seamless,
            fps: fps.unwrap_or(Settings::default().fps),
            frames,
            columns,
            size,
            scale,
            fit,
            pivot,
            background: self.background.as_ref().map_or(usual, |background| background.0),
            premultiplied,
            padding,
            trim,
            colors,
            only: self.only.clone(),
            signals: self.inputs.signal.clone(),
            stop: self.inputs.stop,
            layers: self.layers,
            hidden: self.hide.clone(),
        };
        settings.check().map_err(|cause| Failure::Usage(cause.to_string()))?;
        if let (Ok(given), Ok(used)) =
            (serde_json::to_value(&settings), serde_json::to_value(settings.applicable()))
        {
            let fields = given.as_object().into_iter().flatten();
            for (field, _) in fields.filter(|(field, value)| used[field] != **value) {
                let option = field.replace("seamless", "loop").replace("signals", "signal");
                eprintln!("warning: --{option} has no effect on this export");
            }
        }
        Ok(settings)
    }

    /// In a folder, each output is named after its preset.
    fn outputs(&self) -> Result<Vec<PathBuf>, Failure> {
        let is_frames = self.format == Format::Frames;
        let is_folder = self.files.len() > 1 || (!is_frames && names_a_folder(&self.output));
        let inside = |file: &PathBuf| {
            let name = Path::new(file.file_name().unwrap_or_default());
            self.output.join(name.with_extension(self.format.extension()))
        };
        let outputs: Vec<PathBuf> = if is_folder {
            self.files.iter().map(inside).collect()
        } else {
            vec![self.output.clone()]
        };
        let mut seen = HashSet::new();
        for output in &outputs {
            let cause = if !seen.insert(output.to_string_lossy().to_lowercase()) {
                "two presets would both be written there"
            } else if self.files.iter().any(|file| Disk.is_same_file(file, output)) {
                "the output would overwrite the preset"
            } else {
                continue;
            };
            return Err(Failure::Usage(format!("{}: {cause}", output.display())));
        }
        if is_folder {
            make_folder(&self.output)?;
        }
        Ok(outputs)
    }

    fn export(
        &self,
        file: &Path,
        settings: &Settings,
        output: &Path,
        progress: &(dyn Fn(f32) -> bool + Sync),
    ) -> Result<Vec<Message>, Failure> {
        let Loaded { preset, .. } = self.inputs.load(file, None)?;
        let export =
            convert::export(&preset, &Folder::of(disk(), file), settings, output, progress);
        let written = export.and_then(|export| {
            self.writing
                .write(&export.outputs.made_from(self.files.clone()))
                .map(|()| export.warnings)
        });
        Ok(written.map_err(|cause| cause.about(file))?)
    }
}

fn parse_pivot(text: &str) -> Result<[f64; 2], &'static str> {
    let share = |text: &str| text.trim().parse().ok();
    let shares = text.split_once(',').and_then(|(x, y)| Some([share(x)?, share(y)?]));
    shares.ok_or("expected two shares of the frame, such as 0.5,1")
}
