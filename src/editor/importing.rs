//! Reading another tool's file on a thread, and what there is to say about it afterwards.

use super::app::App;
use super::background::Background;
use super::dialogs;
use super::document::Document;
use super::errand::is_one_of;
use super::filing::Next;
use super::words::tr_with;
use crate::convert::{self, Imported, YAxis};
use crate::effect::Preset;
use std::path::Path;

/// An imported effect, with its twin whose y points the other way if the file leaves that open.
#[derive(Clone)]
pub struct Arrival {
    pub effect: Imported,
    pub flipped: Option<Preset>,
}

/// A file's effects, and the first one's twin.
type Read = (Vec<Imported>, Option<Preset>);

#[derive(Default)]
pub struct Importing {
    job: Background<Result<Read, String>>,
    /// Shown on the stage, where it leaves the effect in sight, until it is dismissed.
    pub report: Option<Arrival>,
}

impl Arrival {
    /// The other way up, for as long as flipping would lose no edit.
    pub fn opposite(&self, now: &Preset) -> Option<&Preset> {
        let (first, second) = (&self.effect.preset, self.flipped.as_ref()?);
        (now == first).then_some(second).or((now == second).then_some(first))
    }
}

fn flipped(file: &Path, guessed: &Preset) -> Option<Preset> {
    let axes = [YAxis::Down, YAxis::Up].into_iter().filter(|_| is_one_of(file, &["plist", "pex"]));
    let both = axes.filter_map(|axis| convert::import_with(file, Some(axis)).ok()?.pop());
    both.map(|effect| effect.preset).find(|preset| preset != guessed)
}

impl App {
    pub fn import(&mut self, file: &Path) {
        let (name, file) = (file.file_name().unwrap_or_default().display(), file.to_owned());
        self.stage.announce(&self.ctx, tr_with("Importing {}", &[&name]));
        self.importing.job.start(&self.ctx, move || {
            let found = convert::import(&file)?;
            let flipped = found.first().and_then(|effect| flipped(&file, &effect.preset));
            Ok((found, flipped))
        });
    }

    pub fn attend_to_import(&mut self) {
        // An open dialog may be about the document that the import would replace.
        if !self.dialogs.is_empty() {
            return;
        }
        match self.importing.job.poll(&self.ctx) {
            Some(Ok((mut found, flipped))) if found.len() == 1 => {
                self.guard(Next::Imported(Arrival { effect: found.remove(0), flipped }.into()));
            }
            Some(Ok((found, _))) => self.ask(dialogs::Imports::new(found)),
            Some(Err(cause)) => self.fail("The file cannot be imported", cause),
            None => {}
        }
    }

    pub fn show_import(&mut self, arrival: Arrival) {
        self.show(Document::unsaved(arrival.effect.preset.clone(), None));
        let has_news = arrival.flipped.is_some() || !arrival.effect.notes.is_empty();
        self.importing.report = has_news.then_some(arrival);
    }
}
