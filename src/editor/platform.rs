//! Where the editor runs. It is a value, so that tests on a desktop can run a browser's logic.

use eframe::egui::{Context, Id};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Platform {
    #[default]
    Desktop,
    Browser,
}

impl Platform {
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
    }

    pub fn install(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, self));
    }

    pub fn is_browser(self) -> bool {
        self == Self::Browser
    }
}
