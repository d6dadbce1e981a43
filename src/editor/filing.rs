//! Opening and saving, and the questions that keep work from being lost on the way.

use super::app::App;
use super::dialogs::Question;
use super::document::{self, Document};
use super::edits::names;
use super::errand::{self, Asking};
pub use super::errand::{Errand, Slot};
use super::importing::Arrival;
use super::watch::Watch;
use super::words::{tr, tr_message, tr_with};
use crate::convert;
use crate::effect::{Preset, Source};
use crate::runtime::Images;
use eframe::egui::ViewportCommand;
use std::path::{Path, PathBuf};

/// What takes the document's place.
#[derive(Clone)]
pub enum Next {
    /// Something that can be had again, so leaving it untouched loses nothing.
    Template(Box<Preset>),
    Imported(Box<Arrival>),
    File(PathBuf),
    Quit,
}

#[derive(Default)]
pub struct Filing {
    pub asking: Asking,
    watch: Watch,
}

impl App {
    /// Deals with whatever has come from outside the window.
    pub fn attend_to_files(&mut self) {
        let ctx = self.ctx.clone();
        self.attend_to_picker();
        if ctx.input(|input| input.viewport().close_requested())
            && !self.may_close
            && self.document.is_dirty()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialogs.clear();
            self.guard(Next::Quit);
        }
        if self.dialogs.is_empty() {
            let dropped = ctx
                .input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
            dropped.inspect(|file| self.open(file));
            if self.filing.watch.has_changed(&ctx, self.document.file()) {
                self.follow_the_disk();
            }
        }
    }

    /// Takes any file that we can use: a preset, another tool's effect, an image or a font.
    pub fn open(&mut self, file: &Path) {
        let path = file.to_owned();
        if convert::is_foreign(file) {
            self.import(file);
        } else if errand::is_one_of(file, errand::IMAGES) {
            let (backdrop, name) =
                (path.clone(), file.file_name().unwrap_or_default().display().to_string());
            let question = Question::new("Use this image", name)
                .answer("As the texture", move |app| {
                    app.finish(Errand::Assign(Slot::Sprite), &path)
                })
                .answer("As the backdrop", move |app| app.finish(Errand::Backdrop, &backdrop));
            self.ask(question);
        } else if errand::is_one_of(file, errand::FONTS) {
            self.finish(Errand::Assign(Slot::Font), file);
        } else {
            self.guard(Next::File(path));
        }
    }

    pub fn fail(&mut self, title: &'static str, cause: String) {
        eprintln!("error: {cause}");
        self.ask(Question::notice(title, tr_message(&cause)));
    }

    /// Goes on to `next`, after asking about unsaved work.
    pub fn guard(&mut self, next: Next) {
        if !self.document.is_dirty() {
            return self.go(next);
        }
        let (text, after) = (
            tr_with("“{}” has changes that are not saved.", &[&self.document.name()]),
            next.clone(),
        );
        let question = Question::new("Save your changes?", text)
            .answer("Save", |app| app.save(Some(after)))
            .answer("Don't save", |app| app.go(next));
        self.ask(question);
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Template(preset) => self.show(Document::new(*preset)),
            Next::Imported(arrival) => self.show_import(*arrival),
            Next::File(file) => match Document::open(&file) {
                Ok(document) => {
                    self.show(document);
                    self.note_file();
                }
                Err(error) => self.fail("The file cannot be opened", error.to_string()),
            },
            Next::Quit => {
                self.may_close = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn note_file(&mut self) {
        self.filing.watch.accept(self.document.file());
        self.document.file().inspect(|file| self.settings.note_recent(file));
    }

    pub fn save(&mut self, then: Option<Next>) {
        match self.document.file().map(Path::to_owned) {
            Some(file) => self.save_as(file, then),
            None => self.browse(Errand::Save(then)),
        }
    }

    fn save_as(&mut self, file: PathBuf, then: Option<Next>) {
        if !(file.is_file() && Source::read(&file).is_ok_and(|old| old.has_comments())) {
            return self.write(&file, then);
        }
        let mut names = (1..).map(|n| {
            file.with_added_extension(if n == 1 { "bak".into() } else { format!("bak{n}") })
        });
        let copy = names.find(|copy| !copy.exists()).unwrap_or_default();
        let text = "Saving writes the preset afresh, without them. The old file can be kept as {}.";
        let text = tr_with(text, &[&copy.file_name().unwrap_or_default().display()]);
        let (same, after) = (file.clone(), then.clone());
        let question = Question::new("The file has comments", text)
            .answer("Keep a copy and save", move |app| match std::fs::copy(&file, &copy) {
                Ok(_) => app.write(&file, then),
                Err(error) => {
                    app.fail("The file was not saved", format!("{}: {error}", copy.display()))
                }
            })
            .answer("Drop the comments", move |app| app.write(&same, after));
        self.ask(question);
    }

    fn write(&mut self, file: &Path, then: Option<Next>) {
        if let Err(cause) = self.document.save_as(file) {
            return self.fail("The file was not saved", cause);
        }
        self.note_file();
        self.preview.reload(self.document.folder());
        self.library.look_again();
        self.stage.announce(&self.ctx, tr_with("Saved {}", &[&self.document.name()]));
        then.into_iter().for_each(|next| self.go(next));
    }

    fn follow_the_disk(&mut self) {
        let reload = |app: &mut Self| match app.document.reload() {
            Ok(()) => {
                app.stage.announce(&app.ctx, tr("Reloaded: the file changed on disk.").into())
            }
            Err(error) => app.fail("The file on disk cannot be opened", error.to_string()),
        };
        if !self.document.file().is_some_and(Path::exists) {
            self.document.lose_file();
        } else if self.document.is_dirty() {
            self.document.lose_file();
            let text = tr_with(
                "Another program changed “{}”, and you have unsaved changes.",
                &[&self.document.name()],
            );
            let question = Question::new("The file changed on disk", text);
            self.ask(question.answer("Reload it", reload).or_else("Keep mine"));
        } else {
            reload(self);
        }
    }

    /// Uses the file that was picked for an errand.
    pub fn finish(&mut self, errand: Errand, file: &Path) {
        let name = document::name_from(self.document.folder(), file);
        let preset = &mut self.document.preset;
        match errand {
            Errand::Open => self.open(file),
            Errand::Save(then) => self.save_as(file.to_owned(), then),
            Errand::Export => self.export_to(file),
            Errand::Folder => self.settings.preset_folder = Some(file.to_owned()),
            Errand::Backdrop => {
                let image = Images::beside(Path::new(""))
                    .get(&crate::effect::Image::File(file.display().to_string()));
                match image {
                    Ok(texture) => self.stage.set_backdrop(&self.ctx, &texture),
                    Err(problem) => self.fail("The file cannot be opened", problem.message),
                }
            }
            Errand::Assign(slot) => {
                preset
                    .emitters
                    .get_mut(self.selection.emitter)
                    .into_iter()
                    .for_each(|e| slot.fill(e, name.clone()));
                self.preview.reload(self.document.folder());
            }
            Errand::Relink(old) => {
                names::redirect(&mut preset.emitters, names::files, &old, &name);
                self.preview.reload(self.document.folder());
            }
        }
    }
}
