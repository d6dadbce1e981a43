//! Reading another tool's file in the background.

use super::Workspace;
use crate::editor::background::Background;
use crate::editor::errands::{Found, Import};
use crate::editor::requests::{FileAction, ImportReport, Next, Question, Request};
use crate::editor::words::tr_with;
use crate::message::Message;
use std::path::PathBuf;

#[derive(Default)]
pub struct Importer(Background<Result<Found, Message>>);

impl Importer {
    pub fn start(&mut self, workspace: &mut Workspace, file: PathBuf) {
        let name = file.file_name().unwrap_or_default().display();
        workspace.request(Request::Announce(tr_with("Importing {}", &[&name])));
        self.0.send(&workspace.ctx, Import(file), workspace.storage.clone(), Default::default());
    }

    pub fn poll(&mut self, workspace: &mut Workspace) {
        match self.0.poll(&workspace.ctx) {
            Some(Ok(Found { source, mut effects, flipped })) if effects.len() == 1 => {
                let flipped = flipped.map(|effect| effect.preset);
                let report = ImportReport { source, effect: effects.remove(0), flipped };
                workspace.request(FileAction::Leave(Next::Imported(report.into())));
            }
            Some(Ok(found)) => {
                workspace.request(Request::ChooseImports(found.source, found.effects))
            }
            Some(Err(cause)) => {
                workspace.request(Question::failure("The file cannot be imported", cause))
            }
            None => {}
        }
    }
}
