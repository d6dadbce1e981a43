//! An export: made in the background, asked about if it would replace files, and then written.

use super::Workspace;
use crate::convert::Export;
use crate::editor::background::{Background, Progress};
use crate::editor::jobs::{Job, Made, Outcome, Subject};
use crate::editor::requests::{FileAction, Question, Request};
use crate::editor::words::{tr, tr_message, tr_with};
use crate::files::{Files, Status};
use crate::message::{Message, message};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Default)]
pub struct Exporter {
    making: Background<Outcome>,
    writing: Background<Result<(PathBuf, Export), Message>>,
    progress: Arc<Progress>,
    /// Files that may be replaced unasked while they stay as they are: those that this window has
    /// exported, or that the system's dialog has asked about.
    replaceable: HashMap<PathBuf, Status>,
    /// A repeated export does not say the same again.
    warned: Vec<Message>,
}

impl Exporter {
    pub fn running(&self) -> Option<&Progress> {
        (self.making.is_busy() || self.writing.is_busy()).then_some(&self.progress)
    }

    fn allow(&mut self, files: &dyn Files, file: &Path) {
        self.replaceable.extend(files.status(file).map(|status| (file.to_owned(), status)));
    }

    pub fn start(&mut self, workspace: &mut Workspace, out: PathBuf, may_replace: bool) {
        if workspace.document.file() == Some(&out) && !workspace.is_in_browser() {
            let cause = message!("{} is the preset itself. Choose another name.", out);
            return workspace.request(Question::failure("Nothing was exported", cause));
        }
        if may_replace {
            self.allow(&*workspace.storage.workplace(), &out);
        }
        let document = &workspace.document;
        let sources = [document.file().map(Path::to_owned), document.source.clone()];
        let job = Job::Export {
            subject: Subject::new(&document.preset, &workspace.folder()),
            settings: workspace.export_settings().into(),
            sources: sources.into_iter().flatten().collect(),
            out,
        };
        workspace.request(Request::Announce(tr("Exporting…").into()));
        self.progress = Arc::default();
        self.making.send(&workspace.ctx, job, workspace.storage.workplace(), self.progress.clone());
    }

    pub fn write(&mut self, workspace: &Workspace, out: PathBuf, export: Export) {
        let storage = workspace.storage.workplace();
        self.writing
            .start(&workspace.ctx, move || storage.write(&export.outputs).map(|()| (out, export)));
    }

    pub fn poll(&mut self, workspace: &mut Workspace) {
        let made = self.making.poll(&workspace.ctx).map(|made| match made? {
            Made::Export(out, export) if !self.progress.is_cancelled() => {
                self.ask(workspace, (out, export))
            }
            _ => Ok(()),
        });
        if made.is_some() && self.progress.is_cancelled() {
            workspace.request(Request::Announce(tr("The export was stopped.").into()));
        }
        let written = self
            .writing
            .poll(&workspace.ctx)
            .map(|written| written.map(|written| self.report(workspace, written)));
        if let Some(Err(cause)) = made.or(written).filter(|_| !self.progress.is_cancelled()) {
            workspace.request(Question::failure("Nothing was exported", cause));
        }
    }

    fn ask(
        &mut self,
        workspace: &mut Workspace,
        (out, export): (PathBuf, Export),
    ) -> Result<(), Message> {
        let others = export.outputs.replaced(&*workspace.storage.workplace())?.into_iter();
        let others = others
            .filter(|file| self.replaceable.get(*file).copied() != workspace.storage.status(file));
        let names: Vec<String> = others.map(|file| workspace.shown_path(file)).collect();
        if names.is_empty() {
            self.write(workspace, out, export);
        } else {
            let question = Question::new(
                if names.len() == 1 { "Replace this file?" } else { "Replace these files?" },
                names.join("\n"),
            );
            workspace.request(question.answer("Replace", FileAction::WriteExport(out, export)));
        }
        Ok(())
    }

    fn report(
        &mut self,
        workspace: &mut Workspace,
        (out, Export { outputs, warnings }): (PathBuf, Export),
    ) {
        for file in &outputs.files {
            self.allow(&*workspace.storage.workplace(), &file.0);
        }
        let mut news = tr_with("Exported {}", &[&workspace.shown_path(&out)]);
        if !workspace.export_settings().applicable().hidden.is_empty() {
            news = format!("{news}  {}", tr("Hidden emitters were left out."));
        }
        workspace.request(Request::CloseDialogs);
        workspace.request(Request::Announce(news));
        let is_repeated =
            workspace.exported.replace(out.clone()) == Some(out) && self.warned == warnings;
        self.warned.clone_from(&warnings);
        if !is_repeated && !warnings.is_empty() {
            let text = tr_message(&Message::list(warnings, "\n"));
            workspace.request(Question::notice("Exported, with warnings", text));
        }
        workspace.remember_export();
    }
}
