//! Choosing a backdrop, and keeping each effect's own.

use super::Workspace;
use crate::editor::panels::backdrop::TITLE;
use crate::editor::requests::{Question, Request};
use crate::editor::state::{Backdrop, Tab};
use crate::editor::widgets::folds::reveal;
use crate::editor::words::{tr_message, tr_with};
use crate::math::Ticks;
use std::path::Path;

pub fn choose(workspace: &mut Workspace, file: &Path) {
    let backdrop = match Backdrop::open(&*workspace.storage, &workspace.storage.resolve(file)) {
        Ok(backdrop) => backdrop,
        Err(cause) => {
            return workspace.request(Question::failure("The file cannot be opened", cause));
        }
    };
    let count = backdrop.frame_count();
    if count > 1 {
        workspace.settings.sets_keys = true;
        workspace.selection.tab = Tab::Effect;
        reveal(&workspace.ctx, TITLE);
        workspace.request(Request::Scrub(Ticks::ZERO));
        workspace.request(Request::BringIntoView(backdrop.frame_at(Ticks::ZERO).area));
        let news = "The backdrop has {} frames. Comma and period step through them.";
        workspace.request(Request::Announce(tr_with(news, &[&count])));
    }
    set(workspace, Some(backdrop));
}

pub fn set(workspace: &mut Workspace, backdrop: Option<Backdrop>) {
    workspace.backdrop = backdrop;
    if let Some(file) = workspace.document.file() {
        workspace
            .settings
            .remember_backdrop(file, workspace.backdrop.as_ref().map(|it| &it.settings));
    }
}

/// Keeps what is remembered in step with the backdrop. One that could not be read is not forgotten.
pub fn remember(Workspace { document, settings, backdrop, .. }: &mut Workspace) {
    if let (Some(file), Some(Backdrop { settings: own, .. })) = (document.file(), backdrop)
        && settings.backdrop_of(file) != Some(own)
    {
        settings.remember_backdrop(file, Some(own));
    }
}

/// A saved effect gets its own backdrop, or none. Any other keeps the one that is shown.
pub fn recall(workspace: &mut Workspace) {
    let Some(file) = workspace.document.file() else { return };
    let known = workspace.settings.backdrop_of(file).cloned();
    workspace.backdrop = match known.map(|known| Backdrop::read(&*workspace.storage, known)) {
        Some(Ok(backdrop)) => Some(backdrop),
        Some(Err(cause)) => {
            let news = tr_with("The backdrop cannot be shown. {}", &[&tr_message(&cause)]);
            workspace.request(Request::Announce(news));
            None
        }
        None => None,
    };
    workspace.settings.sets_keys =
        workspace.backdrop.as_ref().is_some_and(|it| it.frame_count() > 1);
}
