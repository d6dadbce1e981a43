//! What to export, and how.

use crate::message::{Message, message};
use crate::schema::{Bounds, Node, limits};
use crate::values::Rgb;
use serde::{Deserialize, Serialize};

/// The comments on the variants are the command line's help.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[value(rename_all = "lower")]
pub enum Format {
    /// A sprite sheet with TexturePacker's JSON, for PixiJS and Phaser
    #[default]
    #[value(alias = "sheet")]
    TexturePacker,
    /// A sprite sheet with Aseprite's JSON
    Aseprite,
    /// A sprite sheet with a Godot 4 SpriteFrames resource
    Godot,
    /// An RPG Maker MV animation's picture and database record
    RpgMaker,
    /// A folder of 0000.png and on
    Frames,
    /// An animated GIF
    Gif,
    /// An animated PNG
    Apng,
    /// A row for each particle in each frame
    Csv,
    /// A track for each particle
    Json,
    /// The rails as paths
    Svg,
    /// One emitter's motion as a ballistic struct of RPG Maker's Drill plugins
    Drill,
    /// One preset with its images and fonts inside
    Bundle,
}

impl Format {
    pub const ALL: [Self; 12] = [
        Self::TexturePacker,
        Self::Aseprite,
        Self::Godot,
        Self::RpgMaker,
        Self::Frames,
        Self::Gif,
        Self::Apng,
        Self::Csv,
        Self::Json,
        Self::Svg,
        Self::Drill,
        Self::Bundle,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::TexturePacker => "Sprite sheet (TexturePacker)",
            Self::Aseprite => "Sprite sheet (Aseprite)",
            Self::Godot => "Sprite sheet (Godot)",
            Self::RpgMaker => "RPG Maker MV animation",
            Self::Frames => "PNG frames",
            Self::Gif => "GIF",
            Self::Apng => "Animated PNG",
            Self::Csv => "Tracks (CSV)",
            Self::Json => "Tracks (JSON)",
            Self::Svg => "Rails (SVG)",
            Self::Drill => "Drill ballistic",
            Self::Bundle => "Bundle",
        }
    }

    /// Empty for frames, which fill a folder. A sheet's picture goes beside this file, as `.png`.
    pub fn extension(self) -> &'static str {
        match self {
            Self::TexturePacker | Self::Aseprite | Self::RpgMaker | Self::Json | Self::Drill => {
                "json"
            }
            Self::Godot => "tres",
            Self::Frames => "",
            Self::Gif => "gif",
            Self::Apng => "png",
            Self::Csv => "csv",
            Self::Svg => "svg",
            Self::Bundle => "ron",
        }
    }

    /// `padding`, `columns` and `trim` apply.
    pub fn is_sheet(self) -> bool {
        matches!(self, Self::TexturePacker | Self::Aseprite | Self::Godot)
    }

    /// `scale`, `background`, `seamless` and `layers` apply.
    pub fn is_picture(self) -> bool {
        self.has_size() || self == Self::RpgMaker
    }

    /// `size`, `fit` and `pivot` apply.
    pub fn has_size(self) -> bool {
        self.has_premultiplied() || self == Self::Gif
    }

    /// `premultiplied` applies.
    pub fn has_premultiplied(self) -> bool {
        self.is_sheet() || matches!(self, Self::Frames | Self::Apng)
    }

    /// `start`, `end`, `signals`, `stop` and `hidden` apply.
    pub fn has_time(self) -> bool {
        self.has_fps() || self == Self::RpgMaker
    }

    pub fn max_fps(self) -> f64 {
        // Browsers show a frame of under 11 ms for 100, and a GIF counts in steps of 10.
        match self {
            Self::Gif => 50.0,
            Self::Apng => 90.0,
            _ => 240.0,
        }
    }

    /// `fps` and `frames` apply.
    pub fn has_fps(self) -> bool {
        self.has_size() || matches!(self, Self::Csv | Self::Json)
    }

    /// `only` applies: it names a rail for SVG, and an emitter for the others.
    pub fn has_only(self) -> bool {
        matches!(self, Self::Csv | Self::Json | Self::Svg | Self::Drill)
    }
}

/// A format ignores the settings that do not apply to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub format: Format,
    /// Seconds.
    pub start: f64,
    /// The default is one cycle after `start`, or the finish of an effect that does not loop.
    pub end: Option<f64>,
    /// One cycle of the steady state, in place of `start` and `end`.
    pub seamless: bool,
    pub fps: f64,
    /// So many frames are spread over the time, in place of `fps`.
    pub frames: Option<u32>,
    /// A frame's pixels. The default holds all that is drawn.
    pub size: Option<[u32; 2]>,
    /// Pixels to a unit.
    pub scale: f64,
    /// Chooses the scale that fills `size`, in place of `scale`.
    pub fit: bool,
    /// Where the origin lies in a frame, from (0, 0) to (1, 1). The default is the middle of a
    /// given size, and wherever wastes least when the size or the scale is automatic.
    pub pivot: Option<[f64; 2]>,
    /// The default is transparent.
    pub background: Option<Rgb>,
    pub premultiplied: bool,
    /// Pixels between a sheet's frames.
    pub padding: u32,
    /// Frames in a row of a sheet.
    pub columns: Option<u32>,
    /// Cuts the clear margins off a sheet's frames.
    pub trim: bool,
    /// The most in a GIF. Fewer make a smaller file.
    pub colors: u32,
    /// The default is all of them, or for Drill the first emitter.
    pub only: Option<String>,
    /// Each signal to send, with its time in seconds.
    pub signals: Vec<(String, f64)>,
    /// When to stop the emission.
    pub stop: Option<f64>,
    /// Each emitter goes to files of its own.
    pub layers: bool,
    /// Emitters that play, but are left out. The editor takes them from the stage each time.
    #[serde(skip)]
    pub hidden: Vec<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::default(),
            start: 0.0,
            end: None,
            seamless: false,
            fps: 30.0,
            frames: None,
            columns: None,
            size: None,
            scale: 1.0,
            fit: false,
            pivot: None,
            background: None,
            premultiplied: false,
            padding: 2,
            trim: false,
            colors: 255,
            only: None,
            signals: Vec::new(),
            stop: None,
            layers: false,
            hidden: Vec::new(),
        }
    }
}

impl Settings {
    pub const FRAMES: Bounds = Bounds(1.0, 10_000.0);
    pub const SIDE: Bounds = Bounds(1.0, limits::IMAGE_SIDE as f64);
    pub const PADDING: Bounds = Bounds(0.0, 256.0);
    pub const COLORS: Bounds = Bounds(2.0, 256.0);

    /// Whether every number is in its bounds, whatever the effect.
    pub fn check(&self) -> Result<(), Message> {
        let [width, height] = self.size.unwrap_or([1, 1]).map(f64::from);
        let [pivot_x, pivot_y] = self.pivot.unwrap_or_default();
        let numbers = [
            ("start", self.start, Bounds::POSITIVE),
            ("end", self.end.unwrap_or(0.0), Bounds::POSITIVE),
            ("fps", self.fps, Bounds(0.1, Format::Frames.max_fps())),
            ("frames", self.frames.unwrap_or(1).into(), Self::FRAMES),
            ("columns", self.columns.unwrap_or(1).into(), Self::FRAMES),
            ("width", width, Self::SIDE),
            ("height", height, Self::SIDE),
            ("scale", self.scale, Bounds(0.001, 1000.0)),
            ("pivot", pivot_x, Bounds::UNIT),
            ("pivot", pivot_y, Bounds::UNIT),
            ("padding", self.padding.into(), Self::PADDING),
            ("colors", self.colors.into(), Self::COLORS),
        ];
        for (name, number, bounds) in numbers {
            number.check_itself(bounds).map_err(|problem| problem.message.about(name))?;
        }
        if self.end.is_some_and(|end| end <= self.start) {
            return Err(message!("the end must come after the start"));
        }
        Ok(())
    }

    /// Keeps what a user would choose for any effect, and forgets what suits only one.
    pub fn for_another_effect(&self) -> Self {
        let Self { format, premultiplied, padding, trim, colors, .. } = *self;
        Self { format, premultiplied, padding, trim, colors, ..Self::default() }
    }

    /// With the defaults in place of what does not apply.
    pub fn applicable(&self) -> Self {
        let (format, usual) = (self.format, Self { format: self.format, ..Self::default() });
        let when = |applies: bool| if applies { self } else { &usual };
        let seamless = when(format.is_picture()).seamless;
        let timed = when(format.has_time() && !seamless);
        let sized = when(format.has_size());
        let fit = sized.fit && sized.size.is_some();
        let background = when(format.is_picture()).background;
        Self {
            format,
            start: timed.start,
            end: timed.end,
            signals: timed.signals.clone(),
            stop: timed.stop,
            seamless,
            fps: when(format.has_fps() && self.frames.is_none()).fps,
            frames: when(format.has_fps()).frames,
            columns: when(format.is_sheet()).columns,
            size: sized.size,
            scale: when(format.is_picture() && !fit).scale,
            fit,
            pivot: sized.pivot,
            background,
            premultiplied: when(format.has_premultiplied() && background.is_none()).premultiplied,
            padding: when(format.is_sheet()).padding,
            trim: when(format.is_sheet()).trim,
            colors: when(format == Format::Gif).colors,
            layers: when(format.is_picture()).layers,
            hidden: when(format.has_time()).hidden.clone(),
            only: when(format.has_only()).only.clone(),
        }
    }
}
