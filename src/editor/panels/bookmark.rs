//! The module that is being worked on. It stays in its place when another emitter is selected.

use crate::editor::widgets::form::Env;
use eframe::egui::{Context, Id, Rect, Ui};

/// A section with less than this in view is not the one that is being looked at.
const MARGIN: f32 = 24.0;

#[derive(Clone, Default)]
pub struct Bookmark {
    pub section: &'static str,
    /// From the top of the view.
    y: f32,
    emitter: String,
    /// Where to scroll to in the next frame.
    scroll: Option<f32>,
    /// The frames that scrolling to a section may still take.
    arriving: u8,
}

fn id() -> Id {
    Id::unique("bookmark")
}

impl Bookmark {
    pub fn load(ctx: &Context) -> Self {
        ctx.data_mut(|data| data.remove_temp(id())).unwrap_or_default()
    }

    pub fn forget(ctx: &Context) {
        Self::load(ctx);
    }

    pub fn take_scroll(&mut self) -> Option<f32> {
        self.scroll.take()
    }

    /// `view` shows the sections of `env`, scrolled by `offset`.
    pub fn update(mut self, ui: &Ui, env: &Env<'_>, view: Rect, offset: f32) {
        let find =
            |test: &dyn Fn(&(&'static str, Rect)) -> bool| env.sections.iter().copied().find(test);
        let is_seen = |section: &(&'static str, Rect)| {
            section.1.y_range().intersects(view.y_range().shrink(MARGIN))
        };
        let own = find(&|section| section.0 == self.section);
        let has_switched = std::mem::replace(&mut self.emitter, env.owner.clone()) != env.owner;
        if let Some(section) = env.revealed {
            self.section = section;
            self.y = 0.0;
            self.arriving = 3;
        } else if self.arriving > 0 && !has_switched {
            self.arriving -= 1;
            ui.ctx().request_repaint();
        } else if has_switched {
            self.scroll = own.map(|(_, rect)| {
                (offset + rect.top() - view.top() - self.y.max(2.0 * MARGIN - rect.height()))
                    .max(0.0)
            });
            ui.ctx().request_repaint();
        } else {
            let pressed =
                ui.input(|input| input.pointer.press_origin()).filter(|at| view.contains(*at));
            let pressed = pressed.and_then(|at| find(&|section| section.1.contains(at)));
            // A module that this emitter lacks is kept for the next one.
            let is_kept = own.is_none() && !self.section.is_empty();
            if let Some((section, rect)) =
                pressed.or(own.filter(is_seen)).or(find(&is_seen).filter(|_| !is_kept))
            {
                self.section = section;
                self.y = rect.top() - view.top();
            }
        }
        ui.data_mut(|data| data.insert_temp(id(), self));
    }
}
