//! Reading another tool's file in the background.

use super::Workspace;
use crate::editor::background::Background;
use crate::editor::jobs::{Found, Job, Made, Outcome};
use crate::editor::requests::{FileAction, ImportReport, Next, Question, Request};
use crate::editor::words::tr_with;
use std::path::PathBuf;

#[derive(Default)]
pub struct Importer(Background<Outcome>);

impl Importer {
    pub fn start(&mut self, workspace: &mut Workspace, file: PathBuf) {
        let name = file.file_name().unwrap_or_default().display();
        workspace.request(Request::Announce(tr_with("Importing {}", &[&name])));
        self.0.send(
            &workspace.ctx,
            Job::Import(file),
            workspace.storage.clone(),
            Default::default(),
        );
    }

    pub fn poll(&mut self, workspace: &mut Workspace) {
        match self.0.poll(&workspace.ctx) {
            Some(Ok(Made::Import(found))) => workspace.request(offer(*found)),
            Some(Err(cause)) => {
                workspace.request(Question::failure("The file cannot be imported", cause))
            }
            Some(Ok(_)) | None => {}
        }
    }
}

fn offer(Found { source, mut effects, flipped, ranked }: Found) -> Request {
    if effects.len() != 1 {
        return Request::ChooseImports(source, effects);
    }
    let flipped = flipped.map(|effect| effect.preset);
    let report = ImportReport {
        source,
        effect: effects.remove(0),
        flipped,
        ranked,
        rank: crate::convert::USUAL_RANK,
    };
    FileAction::Leave(Next::Imported(report.into())).into()
}
