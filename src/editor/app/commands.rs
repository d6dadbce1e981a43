//! When each command can be run, and what it does.

use super::App;
use crate::editor::actions::{Autosave, Picker, backdrop, editing};
use crate::editor::commands::{self, Command, CommandStates};
use crate::editor::dialogs;
use crate::editor::edits::emitters;
use crate::editor::panels::inspector;
use crate::editor::platform::Platform;
use crate::editor::requests::{FileAction, FilePurpose, Next, Request};
use crate::editor::settings::Settings;
use crate::editor::state::{FrameGrid, Tab};
use crate::math::FRAMES_A_SECOND;
use eframe::egui::{ViewportCommand, gui_zoom};

pub fn states(app: &mut App) -> CommandStates {
    let all = || commands::entries().map(|entry| entry.command);
    CommandStates {
        enabled: all().filter(|&command| can_run(app, command)).collect(),
        checked: all().filter(|&command| is_on(app, command)).collect(),
    }
}

fn can_run(App { workspace, stage, .. }: &App, command: Command) -> bool {
    match command {
        _ if !command.exists_on(Platform::of(&workspace.ctx)) => false,
        Command::Undo => workspace.document.can_undo() || stage.is_drawing(),
        Command::Redo => workspace.document.can_redo(),
        Command::Finish => workspace.document.preset.finish.is_more_than_games_play(),
        Command::RemoveBackdrop => workspace.backdrop.is_some(),
        _ => editing::can_run(workspace, command).unwrap_or(true),
    }
}

fn is_on(App { workspace, stage, library, .. }: &mut App, command: Command) -> bool {
    match command {
        Command::Use(tool) => stage.tool() == tool,
        Command::LargePresets => library.is_large,
        Command::Backwards => workspace.preview.speed < 0.0,
        _ => switch(&mut workspace.settings, command).is_some_and(|on| *on),
    }
}

/// The setting that a command turns on and off.
fn switch(settings: &mut Settings, command: Command) -> Option<&mut bool> {
    Some(match command {
        Command::Grid => &mut settings.grid,
        Command::Snap => &mut settings.snap,
        Command::SetKeys => &mut settings.sets_keys,
        Command::Handles => &mut settings.handles,
        Command::Paths => &mut settings.paths,
        Command::Finish => &mut settings.finish,
        Command::Overdraw => &mut settings.overdraw,
        Command::Presets => &mut settings.presets,
        Command::Graphs => &mut settings.graphs,
        Command::Frames => &mut settings.frames,
        Command::OwnFileDialog => &mut settings.own_file_dialog,
        _ => return None,
    })
}

pub fn run(app: &mut App, command: Command) {
    use Command::*;
    if !can_run(app, command) {
        return;
    }
    let states = states(app);
    let App { workspace, stage, dialogs, library, links, .. } = app;
    let chosen = emitters::families(&workspace.document.preset, &workspace.selection.chosen());
    let folder = workspace.folder();
    let export = workspace.export_settings();
    let grid = workspace.frame_grid().unwrap_or(FrameGrid::even(FRAMES_A_SECOND.into()));
    let preset = &workspace.document.preset;
    let preview = &mut workspace.preview;
    match command {
        New => workspace.request(FileAction::Leave(Next::Template(emitters::new_effect().into()))),
        Open => workspace.request(FileAction::Browse(FilePurpose::Open)),
        Save => workspace.request(FileAction::Save(None)),
        SaveAs => workspace.request(FileAction::Browse(FilePurpose::Save(None))),
        Export | ExportAgain => match workspace.exported.clone().filter(|_| command == ExportAgain)
        {
            Some(out) => workspace.request(FileAction::Export { out, may_replace: false }),
            None => dialogs.open(dialogs::Export::new(preset, folder, export, &workspace.settings)),
        },
        CopyLink => links.copy(workspace),
        OpenBrought => Picker::browse_brought(workspace),
        Recover => dialogs.open(dialogs::Recovery::new(Autosave::recoverable(workspace))),
        Backdrop => workspace.request(FileAction::Browse(FilePurpose::Backdrop)),
        RemoveBackdrop => backdrop::set(workspace, None),
        ReloadImages => workspace.reload_assets(),
        Quit => workspace.request(FileAction::Leave(Next::Quit)),
        Undo | Delete if stage.is_drawing() => stage.take_back_anchor(),
        Undo => workspace.document.undo(),
        Redo => workspace.document.redo(),
        Paste => workspace.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
        Copy | Delete | Add(_) | AddChild | Duplicate | DuplicateInStep | SelectAll | Raise
        | Lower | Group | Ungroup => editing::run(workspace, command),
        Rename => {
            workspace.selection.tab = Tab::Emitter;
            inspector::begin_rename(&workspace.ctx);
        }
        Variations => dialogs.open(dialogs::Variations::new(preset, &preview.compiled.assets)),
        Scale | ScaleSelection => dialogs
            .open(dialogs::Rescale::new(preset, (command == ScaleSelection).then_some(chosen))),
        Recolor | RecolorSelection => dialogs
            .open(dialogs::Recolor::new(preset, (command == RecolorSelection).then_some(chosen))),
        LargePresets => library.is_large ^= true,
        Play => preview.playing ^= true,
        Stop | Restart => {
            preview.restart();
            preview.playing = command == Restart;
        }
        Backwards => {
            preview.speed = -preview.speed;
            preview.playing = true;
        }
        StepBack => preview.step(&grid, -1),
        StepForward => preview.step(&grid, 1),
        Use(tool) => stage.use_tool(tool),
        Frame => stage.frame_all(),
        ActualSize => stage.camera.zoom = 1.0,
        Grid | Snap | SetKeys | Handles | Paths | Presets | Finish | Overdraw | Graphs | Frames
        | OwnFileDialog => {
            if let Some(on) = switch(&mut workspace.settings, command) {
                *on ^= true;
            }
        }
        ZoomIn => gui_zoom::zoom_in(&workspace.ctx),
        ZoomOut => gui_zoom::zoom_out(&workspace.ctx),
        Palette => {
            let rows = inspector::all_rows(preset, workspace.selection.emitter);
            let count = preset.emitters.len();
            dialogs.open(dialogs::Palette::new(
                &workspace.ctx,
                &states.enabled,
                rows,
                &library.cards,
                count,
            ));
        }
        Guide => workspace.request(FileAction::Leave(Next::Guide)),
        Manual => workspace.request(Request::OpenManual(inspector::section_in_use(&workspace.ctx))),
        Shortcuts => dialogs.open(dialogs::Shortcuts),
    }
}
