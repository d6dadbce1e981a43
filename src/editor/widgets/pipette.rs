//! A color picker asks the stage for a color, and gets it in a later frame.

use crate::values::Rgb;
use eframe::egui::{Context, Id};

#[derive(Clone, Copy)]
struct Pipette {
    picker: Id,
    color: Option<Rgb>,
}

fn id() -> Id {
    Id::unique("pipette")
}

fn load(ctx: &Context) -> Option<Pipette> {
    ctx.data(|data| data.get_temp(id()))
}

pub fn ask(ctx: &Context, picker: Id) {
    ctx.data_mut(|data| data.insert_temp(id(), Pipette { picker, color: None }));
}

pub fn is_waiting(ctx: &Context) -> bool {
    load(ctx).is_some_and(|pipette| pipette.color.is_none())
}

/// `None` cancels it.
pub fn answer(ctx: &Context, color: Option<Rgb>) {
    match load(ctx).filter(|_| color.is_some()) {
        Some(asked) => ctx.data_mut(|data| _ = data.insert_temp(id(), Pipette { color, ..asked })),
        None => ctx.data_mut(|data| data.remove::<Pipette>(id())),
    }
    ctx.request_repaint();
}

pub fn take(ctx: &Context, picker: Id) -> Option<Rgb> {
    let color = load(ctx).filter(|pipette| pipette.picker == picker)?.color?;
    answer(ctx, None);
    Some(color)
}
