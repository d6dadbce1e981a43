//! An effect that follows its file.

use arcspark::{Effect, Error, Watcher};
use macroquad::prelude::*;
use std::path::PathBuf;

pub struct Live {
    /// The last version that loaded.
    pub effect: Effect,
    watcher: Watcher,
    /// Why the newest version did not.
    problem: Option<Error>,
}

impl Live {
    pub fn load(file: PathBuf) -> Result<Self, Error> {
        let watcher = Watcher::new(&file);
        Ok(Self { effect: arcspark::load(file)?, watcher, problem: None })
    }

    /// Whether `effect` has just been replaced.
    pub fn reload(&mut self) -> bool {
        let Some(outcome) = self.watcher.poll() else { return false };
        self.problem = outcome.map(|effect| self.effect = effect).err();
        self.problem.is_none()
    }

    /// Draws a banner along the bottom of the window while the file is broken.
    pub fn show_problem(&self) {
        let Some(problem) = &self.problem else { return };
        let text = format!("Keeping the old effect. {problem}");
        let text = wrap_text(&text, None, 16, 1.0, screen_width() - 32.0);
        let height = text.lines().count() as f32 * 20.0 + 16.0;
        let top = screen_height() - height;
        draw_rectangle(0.0, top, screen_width(), height, Color::from_hex(0x6b1420));
        for (n, line) in text.lines().enumerate() {
            draw_text(line, 16.0, top + 22.0 + n as f32 * 20.0, 16.0, WHITE);
        }
    }
}
