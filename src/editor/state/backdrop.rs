//! The picture or the animation that an effect is made to fit.

use super::FrameGrid;
use crate::convert::{AnimationFrame, guess_grid, read_animation};
use crate::editor::settings::BackdropSettings;
use crate::files::Files;
use crate::math::Ticks;
use crate::message::Message;
use crate::runtime::Texture;
use crate::schema::Whole;
use kurbo::{Point, Rect, Size};
use std::path::Path;

/// For a file that gives no times.
pub const USUAL_FPS: f64 = 12.0;
pub const MAX_CELLS: u64 = 256;

pub struct Backdrop {
    pub settings: BackdropSettings,
    /// One sheet, or else each frame with its seconds.
    pictures: Vec<(Texture, Option<f64>)>,
}

/// One frame of a backdrop.
pub struct BackdropFrame<'a> {
    pub texture: &'a Texture,
    /// In shares of the texture.
    pub cell: Rect,
    /// In the world.
    pub area: Rect,
}

impl Backdrop {
    pub fn read(files: &dyn Files, settings: BackdropSettings) -> Result<Self, Message> {
        let picture = |AnimationFrame { image, seconds }| (Texture::new(image), seconds);
        let pictures = read_animation(files, &settings.file)?.into_iter().map(picture).collect();
        Ok(Self { settings, pictures })
    }

    /// A picture with transparent parts is cut into the frames that it seems to have.
    pub fn open(files: &dyn Files, file: &Path) -> Result<Self, Message> {
        let settings = BackdropSettings { file: file.to_owned(), ..BackdropSettings::default() };
        let mut backdrop = Self::read(files, settings)?;
        if let [(sheet, _)] = &backdrop.pictures[..]
            && sheet.rgba().as_chunks::<4>().0.iter().any(|pixel| pixel[3] == 0)
            && let Some([columns, rows]) = guess_grid(sheet.size(), |at| sheet.pixel(at)[3])
        {
            backdrop.settings.columns = Whole(columns.into());
            backdrop.settings.rows = Whole(rows.into());
        }
        Ok(backdrop)
    }

    pub fn is_sheet(&self) -> bool {
        self.pictures.len() == 1
    }

    pub fn has_own_times(&self) -> bool {
        !self.is_sheet() && self.pictures.iter().any(|picture| picture.1.is_some())
    }

    fn grid(&self) -> [u64; 2] {
        let BackdropSettings { columns, rows, .. } = self.settings;
        if self.is_sheet() { [columns, rows].map(|it| it.0.clamp(1, MAX_CELLS)) } else { [1, 1] }
    }

    pub fn frame_count(&self) -> u64 {
        let all = self.grid().iter().product::<u64>() * self.pictures.len() as u64;
        self.settings.frames.filter(|_| self.is_sheet()).map_or(all, |used| used.0.clamp(1, all))
    }

    /// `None` for a still picture.
    pub fn frame_grid(&self) -> Option<FrameGrid> {
        let own = self.pictures.iter().map(|picture| picture.1.unwrap_or(1.0 / USUAL_FPS));
        (self.frame_count() > 1).then(|| match self.settings.fps {
            None if self.has_own_times() => FrameGrid::of(own),
            fps => FrameGrid::even(fps.unwrap_or(USUAL_FPS)),
        })
    }

    /// The seconds that all of its frames take.
    pub fn length(&self) -> Option<f64> {
        Some(self.frame_grid()?.start_of(self.frame_count() as i64).seconds())
    }

    pub fn frame_at(&self, time: Ticks) -> BackdropFrame<'_> {
        let count = self.frame_count();
        let [columns, rows] = self.grid();
        let number = self.frame_grid().map_or(0, |grid| grid.number_at(time).max(0) as u64);
        let number = if self.settings.repeats { number % count } else { number.min(count - 1) };
        let (picture, cell) = if self.is_sheet() { (0, number) } else { (number, 0) };
        let texture = &self.pictures[picture as usize].0;
        let share = Size::new(1.0 / columns as f64, 1.0 / rows as f64);
        let corner =
            ((cell % columns) as f64 * share.width, (cell / columns) as f64 * share.height);
        let [width, height] = texture.size().map(|side| f64::from(side) * self.settings.scale);
        let size = (width * share.width, height * share.height);
        BackdropFrame {
            texture,
            cell: Rect::from_origin_size(corner, share),
            area: Rect::from_center_size(self.settings.position.point(), size),
        }
    }
}

impl BackdropFrame<'_> {
    pub fn pixel_at(&self, point: Point) -> Option<[u8; 4]> {
        let Self { texture, cell, area } = self;
        let [width, height] = self.texture.size();
        let x = cell.x0 + (point.x - area.x0) / area.width() * cell.width();
        let y = cell.y0 + (point.y - area.y0) / area.height() * cell.height();
        let place = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
        area.contains(point).then(|| texture.pixel([place(x, width), place(y, height)]))
    }
}
