//! Asking the user for a file: through the system's dialog, or ours where there is none.

use super::app::App;
use super::background::Background;
use super::dialogs::FileBrowser;
use super::edits::modules;
use super::filing::Next;
use super::words::tr;
use crate::convert::{self, IMPORT_EXTENSIONS};
use crate::effect::{Emitter, Font, Image, Shape};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

pub const IMAGES: &[&str] = &["png", "jpg", "jpeg"];
pub const FONTS: &[&str] = &["ttf", "otf", "ttc"];
/// rfd answers as for Cancel when the system has no dialog. No person cancels as quickly as this.
const NO_DIALOG: Duration = Duration::from_millis(400);

pub fn is_one_of(file: &Path, extensions: &[&str]) -> bool {
    file.extension()
        .is_some_and(|own| extensions.iter().any(|other| own.eq_ignore_ascii_case(other)))
}

/// A place in an emitter that names a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Sprite,
    Trail,
    Ribbon,
    Stencil,
    Sheet,
    Font,
}

impl Slot {
    pub fn fill(self, emitter: &mut Emitter, name: String) {
        if let (Self::Font, None, Some((_, add))) = (self, &emitter.text, modules::TEXT.optional) {
            add(emitter);
        }
        let Emitter { sprite, trail, ribbon, shape, text, .. } = emitter;
        let image = match (self, shape, text.as_mut().map(|text| &mut text.font)) {
            (Self::Font, _, Some(font)) => return *font = Font::File(name),
            (Self::Sheet, _, Some(Font::Sheet(sheet))) => Some(&mut sheet.image),
            (Self::Stencil, Shape::Image(stencil), _) => Some(&mut stencil.image),
            (Self::Trail, ..) => trail.as_mut().map(|trail| &mut trail.strip.image),
            (Self::Ribbon, ..) => ribbon.as_mut().map(|ribbon| &mut ribbon.strip.image),
            (Self::Sprite, ..) => {
                sprite.flipbook.take_if(|_| matches!(sprite.image, Image::Builtin(_)));
                Some(&mut sprite.image)
            }
            _ => None,
        };
        image.into_iter().for_each(|image| *image = Image::File(name.clone()));
    }
}

/// What a file is wanted for.
#[derive(Clone)]
pub enum Errand {
    Open,
    Save(Option<Next>),
    Export,
    Backdrop,
    /// The user's own presets.
    Folder,
    Assign(Slot),
    /// In place of the missing file of this name.
    Relink(String),
}

/// What either dialog shows.
#[derive(Clone)]
pub struct Wanted {
    pub errand: Errand,
    pub title: &'static str,
    /// With none, a folder is wanted.
    pub extensions: Vec<&'static str>,
    pub folder: PathBuf,
    /// The name to offer, if the file is to be written.
    pub new_name: Option<String>,
}

impl Wanted {
    /// A name that was typed without an extension gets ours.
    pub fn complete(&self, file: PathBuf) -> PathBuf {
        match self
            .extensions
            .first()
            .filter(|_| self.new_name.is_some() && file.extension().is_none())
        {
            Some(extension) => file.with_added_extension(extension),
            None => file,
        }
    }
}

#[derive(Default)]
pub struct Asking(Background<(Wanted, Option<PathBuf>, Duration)>);

impl App {
    fn wanted(&self, errand: Errand) -> Wanted {
        let format = self.settings.export.format.extension();
        let (title, extensions) = match &errand {
            Errand::Open => ("Open or import", IMPORT_EXTENSIONS),
            Errand::Save(_) => ("Save the preset", &["ron"][..]),
            Errand::Export => ("Export", &[format][..usize::from(!format.is_empty())]),
            Errand::Folder => ("Choose your preset folder", &[][..]),
            Errand::Assign(Slot::Font) => ("Choose a font", FONTS),
            Errand::Backdrop | Errand::Assign(_) | Errand::Relink(_) => ("Choose an image", IMAGES),
        };
        let own =
            self.document.file().and_then(Path::file_stem).map(|stem| stem.display().to_string());
        let made =
            || self.document.name().to_lowercase().replace(|c: char| !c.is_alphanumeric(), "-");
        let is_bundle = matches!(errand, Errand::Export)
            && self.settings.export.format == convert::Format::Bundle;
        let stem = own.unwrap_or_else(made) + if is_bundle { "-bundle" } else { "" };
        let name =
            extensions.first().map_or(stem.clone(), |extension| format!("{stem}.{extension}"));
        let near =
            self.document.file().into_iter().chain(self.settings.recent.iter().map(Path::new));
        let folder =
            near.filter_map(Path::parent).find(|folder| folder.is_dir()).map(Path::to_owned);
        Wanted {
            new_name: matches!(errand, Errand::Save(_) | Errand::Export).then_some(name),
            folder: folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default(),
            extensions: extensions.to_vec(),
            errand,
            title,
        }
    }

    pub fn browse(&mut self, errand: Errand) {
        let wanted = self.wanted(errand);
        if self.settings.own_file_dialog {
            return self.ask(FileBrowser::new(wanted));
        }
        if self.filing.asking.0.is_busy() {
            return;
        }
        let mut dialog =
            rfd::AsyncFileDialog::new().set_title(tr(wanted.title)).set_directory(&wanted.folder);
        if !wanted.extensions.is_empty() {
            dialog = dialog.add_filter(wanted.extensions.join(", "), &wanted.extensions);
        }
        let began = Instant::now();
        // macOS wants the dialog begun on this thread. Only the waiting goes to another.
        let picked: Pin<Box<dyn Future<Output = _> + Send>> = match &wanted.new_name {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None if wanted.extensions.is_empty() => Box::pin(dialog.pick_folder()),
            None => Box::pin(dialog.pick_file()),
        };
        let wait = move || (wanted, pollster::block_on(picked).map(PathBuf::from), began.elapsed());
        self.filing.asking.0.start(&self.ctx, wait);
    }

    pub fn attend_to_picker(&mut self) {
        match self.filing.asking.0.poll(&self.ctx) {
            Some((wanted, Some(typed), _)) => {
                // The system has asked about replacing only the name that was typed.
                let file = wanted.complete(typed.clone());
                if file == typed {
                    self.finish(wanted.errand, &file)
                } else {
                    self.finish_with_care(wanted, file)
                }
            }
            Some((wanted, None, took)) if took < NO_DIALOG => self.ask(FileBrowser::new(wanted)),
            _ => {}
        }
    }

    /// Asks before another file is replaced.
    pub fn finish_with_care(&mut self, wanted: Wanted, file: PathBuf) {
        let is_own =
            matches!(wanted.errand, Errand::Save(_)) && self.document.file() == Some(&file);
        if wanted.new_name.is_none() || is_own || !file.is_file() {
            return self.finish(wanted.errand, &file);
        }
        let question =
            super::dialogs::Question::new("Replace this file?", file.display().to_string());
        self.ask(question.answer("Replace", move |app| app.finish(wanted.errand, &file)));
    }
}
