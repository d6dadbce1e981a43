//! Where each panel goes, and what it is given.

use super::{App, commands};
use crate::editor::actions::Workspace;
use crate::editor::edits::together::Together;
use crate::editor::panels::browser::Browser;
use crate::editor::panels::graphs::Graphs;
use crate::editor::panels::inspector::Inspector;
use crate::editor::panels::timeline::Timeline;
use crate::editor::panels::{browser, menus, transport};
use crate::editor::rails::sprites::FittedSprite;
use crate::editor::stage::StageInputs;
use crate::editor::widgets::swatch;
use crate::editor::{edits, theme};
use eframe::egui::{CentralPanel, Id, Margin, Panel, Popup, Ui};

/// After a stall, the effect plays on from where it was.
const LONGEST_FRAME: f32 = 0.25;

pub fn panels(ui: &mut Ui, app: &mut App) {
    let commands = &commands::states(app);
    let folder = app.workspace.user_files();
    let pinned = app.stage.pinned_birth();
    let age =
        app.workspace.emitter().and_then(|emitter| app.workspace.preview.age(emitter, pinned));
    let grid = app.workspace.frame_grid();
    let Workspace { document, selection, preview, settings, requests, backdrop, .. } =
        &mut app.workspace;
    let preset = &mut document.preset;
    let in_frames = settings.frames;
    let bare = theme::panel(Margin::ZERO);

    let top = Panel::top("menus").frame(theme::panel(Margin::symmetric(6, 3)));
    requests.extend(top.show(ui, |ui| menus::show(ui, commands, settings)).inner);

    let right = Panel::right("inspector").default_size(344.0).size_range(330.0..=640.0).frame(bare);
    let problem = preview.compiled.problem.clone();
    if Popup::is_any_open(ui.ctx()) {
        swatch::offer_colors_of(ui.ctx(), preset);
    }
    let together = Together::watch(preset, &selection.chosen());
    let fitted = FittedSprite::watch(preset, selection.emitter);
    let inspector = Inspector {
        backdrop: backdrop.as_mut(),
        preset,
        selection,
        settings,
        assets: &mut preview.compiled.assets,
        problem,
        age,
    };
    requests.extend(right.show(ui, |ui| inspector.show(ui)).inner);
    together.share(preset);
    fitted.keep(preset);

    // Twelve rows fit in a window that is 900 high. Its size follows the window until it is dragged.
    let height = ui.ctx().content_rect().height();
    let bottom =
        Panel::bottom(Id::unique(("time", (height / 100.0).round() as u32))).resizable(true);
    let bottom = bottom
        .default_size((0.5 * height - 152.0).clamp(150.0, 340.0))
        .size_range(110.0..=(0.7 * height).max(340.0));
    bottom.frame(theme::panel(Margin::symmetric(8, 5))).show(ui, |ui| {
        requests.extend(transport::show(ui, commands, preview, settings, grid.as_ref()));
        if settings.graphs && ui.available_width() > 800.0 {
            let panel = Panel::right("graphs").default_size(270.0).size_range(260.0..=700.0);
            let graphs = Graphs {
                emitter: preset.emitters.get(selection.emitter),
                rails: &preset.rails,
                preview,
                age,
                in_frames,
            };
            let frame = theme::panel(Margin { left: 8, ..Margin::ZERO });
            requests.extend(panel.frame(frame).show(ui, |ui| graphs.show(ui)).inner);
        }
        let together = Together::watch(preset, &selection.chosen());
        requests.extend(
            Timeline { preset, selection, commands, preview, in_frames, grid: grid.as_ref() }
                .show(ui),
        );
        together.follow(preset);
    });

    app.library.update(ui.ctx(), &folder, settings.preset_folder.as_deref());
    let moving = preview.playing && app.dialogs.is_empty();
    let frame = theme::panel(Margin::symmetric(8, 5));
    let browser =
        &Browser { folder: &folder, commands, moving, preset, selected: selection.emitter };
    let is_large = app.library.is_large;
    let show = |ui: &mut Ui| requests.extend(browser::show(ui, &mut app.library, browser));
    if is_large {
        CentralPanel::no_frame().frame(frame).show(ui, show);
    } else if settings.presets {
        Panel::left("lists")
            .default_size(236.0)
            .size_range(200.0..=620.0)
            .frame(frame)
            .show(ui, show);
    }
}

pub fn stage(ui: &mut Ui, app: &mut App) {
    let commands = &commands::states(app);
    let Workspace {
        ctx, document, selection, preview, settings, requests, trial, backdrop, ..
    } = &mut app.workspace;
    let preset = &mut document.preset;
    let alone = selection.alone.then(|| edits::emitters::alone(preset, selection.emitter));
    let elapsed = ctx.input(|input| input.stable_dt).min(LONGEST_FRAME);
    preview.update(ctx, trial.as_ref().or(alone.as_ref()).unwrap_or(preset), elapsed.into());
    preview.trace(ctx, selection.emitter);
    if app.library.is_large {
        return;
    }
    let together = Together::watch(preset, &selection.chosen());
    let fitted = FittedSprite::watch(preset, selection.emitter);
    let inputs = StageInputs {
        backdrop: backdrop.as_mut(),
        preset,
        selection,
        preview,
        settings,
        commands,
        import_report: &mut app.import_report,
        autosave_failure: app.autosave.failure.as_ref(),
    };
    requests.extend(CentralPanel::no_frame().show(ui, |ui| app.stage.show(ui, inputs)).inner);
    together.follow(preset);
    fitted.keep(preset);
}
