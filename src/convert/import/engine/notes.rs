//! What an import dropped or guessed, by the node that it is about.

use crate::convert::import::excerpt;
use crate::message::{Argument, Message, message};
use crate::schema::limits;
use std::cell::RefCell;
use std::rc::Rc;

const MAX_NOTES: usize = 500;

/// Its clones add to the same list.
#[derive(Clone, Default)]
pub struct Notes {
    list: Rc<RefCell<Vec<Message>>>,
    subject: Option<String>,
}

impl Notes {
    pub fn about(&self, subject: &str) -> Self {
        Self { list: self.list.clone(), subject: Some(excerpt(subject)) }
    }

    pub fn add(&self, note: Message) {
        let mut list = self.list.borrow_mut();
        let note = match &self.subject {
            _ if list.len() >= MAX_NOTES => message!("there are more notes than can be listed"),
            Some(subject) => note.about(subject),
            None => note,
        };
        if !list.contains(&note) {
            list.push(note);
        }
    }

    pub fn dropped(&self, what: impl Argument) {
        self.add(message!("ignored: {}", what));
    }

    pub fn approximated(&self, what: impl Argument) {
        self.add(message!("{} is approximated", what));
    }

    pub fn averaged(&self, what: impl Argument) {
        self.add(message!("{} is replaced by its average", what));
    }

    pub fn unreadable(&self, what: impl Argument) {
        self.add(message!("{} has a value that cannot be used, so it has its default", what));
    }

    pub fn left_out(&self, what: impl Argument, cause: impl Argument) {
        self.add(message!("{} is left out: {}", what, cause));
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
        self.list.borrow().clone()
    }
}
