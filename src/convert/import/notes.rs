//! What an import dropped or guessed, by the node that it is about.

use super::excerpt;
use crate::message::{Argument, Message, message, quoted};
use crate::schema::limits;
use std::cell::RefCell;
use std::rc::Rc;

const MAX_NOTES: usize = 200;
/// In one note.
const MAX_NAMES: usize = 24;

#[derive(Default)]
struct Kept {
    notes: Vec<Message>,
    left_off: usize,
}

/// Its clones add to the same list.
#[derive(Clone, Default)]
pub struct Notes {
    kept: Rc<RefCell<Kept>>,
    subject: Option<String>,
}

/// The first few names, and how many more there are. `None` if there are none.
pub fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> Option<Message> {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(MAX_NAMES).map(|it| it.as_ref().into()).collect();
    match names.count() {
        _ if shown.is_empty() => None,
        0 => Some(Message::verbatim(shown.join(", "))),
        more => Some(message!("{} and {} more", shown.join(", "), more)),
    }
}

impl Notes {
    pub fn about(&self, subject: &str) -> Self {
        Self { kept: self.kept.clone(), subject: Some(excerpt(subject)) }
    }

    pub fn add(&self, note: Message) {
        let note = match &self.subject {
            Some(subject) => note.about(subject),
            None => note,
        };
        let mut kept = self.kept.borrow_mut();
        if kept.notes.contains(&note) {
            return;
        }
        if kept.notes.len() < MAX_NOTES {
            kept.notes.push(note);
        } else {
            kept.left_off += 1;
        }
    }

    /// It has no effect in the preset.
    pub fn ignored(&self, what: impl Argument) {
        self.add(message!("ignored: {}", what));
    }

    pub fn all_ignored(&self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        if let Some(names) = listed(names.into_iter().map(|name| excerpt(name.as_ref()))) {
            self.ignored(names);
        }
    }

    pub fn approximated(&self, what: impl Argument) {
        self.add(message!("{} is approximated", what));
    }

    pub fn averaged(&self, what: impl Argument) {
        self.add(message!("{} is replaced by its average", what));
    }

    pub fn unusable(&self, what: impl Argument, written: &str, used: impl Argument) {
        let written = quoted(excerpt(written));
        self.add(message!("{} is {}, which cannot be used; {} is used", what, written, used));
    }

    pub fn left_out(&self, what: impl Argument, cause: impl Argument) {
        self.add(message!("{} is left out: {}", what, cause));
    }

    /// For a texture that cannot be had.
    pub fn glow_stands_in(&self, cause: Message) {
        self.add(message!("{}; the glow stands in", cause));
    }

    pub fn too_many_emitters(&self) {
        let cause = message!("an effect holds at most {} emitters", limits::EMITTERS);
        self.left_out(message!("the rest"), cause);
    }

    /// `cause`, and the first few notes, which may tell what went wrong.
    pub fn refusal(&self, cause: Message) -> Message {
        Message::list([cause].into_iter().chain(self.all().into_iter().take(3)), "; ")
    }

    pub fn all(&self) -> Vec<Message> {
        let Kept { notes, left_off } = &*self.kept.borrow();
        let more = (*left_off > 0).then(|| message!("there are {} more notes", left_off));
        notes.iter().cloned().chain(more).collect()
    }
}
