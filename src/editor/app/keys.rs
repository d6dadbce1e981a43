//! Shortcuts, the clipboard and Esc.

use crate::editor::actions::Workspace;
use crate::editor::commands::{self, Command};
use crate::editor::requests::{Edit, Request};
use crate::editor::stage::Stage;
use eframe::egui::output::OutputEvent;
use eframe::egui::{Event, Key};

/// `was_typing` is whether a text box had the focus when the last frame ended.
pub fn read(workspace: &mut Workspace, stage: &mut Stage, was_typing: bool) {
    let ctx = workspace.ctx.clone();
    if ctx.input(|input| input.key_pressed(Key::Escape)) {
        escape(workspace, stage, was_typing);
    }
    // Space also presses the button that has the focus.
    let pressed_a_button = ctx.input(|input| input.key_pressed(Key::Space))
        && ctx.output(|output| output.events.iter().any(|e| matches!(e, OutputEvent::Clicked(_))));
    let busy = pressed_a_button || ctx.input(|input| input.pointer.primary_down());
    // In a slow frame, the last letters and the Enter that leaves the box come together.
    let is_typing = was_typing || ctx.text_edit_focused();
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    match commands::pressed(&ctx, is_typing).filter(|_| !busy) {
        Some(Command::Delete) if has_focus => {}
        command => workspace.requests.extend(command.map(Request::Run)),
    }
    if !is_typing {
        ctx.input(|input| {
            workspace.requests.extend(input.events.iter().filter_map(|event| match event {
                Event::Copy => Some(Request::Run(Command::Copy)),
                Event::Paste(text) => Some(Edit::Paste(text.clone()).into()),
                _ => None,
            }));
        });
    }
}

fn escape(
    Workspace { ctx, document, selection, .. }: &mut Workspace,
    stage: &mut Stage,
    was_typing: bool,
) {
    if ctx.input(|input| input.pointer.any_down()) {
        ctx.stop_dragging();
        document.abandon_gesture();
    } else if was_typing && document.is_in_gesture() {
        // As an undo, so that Redo brings back a long formula.
        document.undo();
    }
    if !was_typing {
        stage.cancel(selection);
    }
}
