//! Effects in a page's address.

use super::Workspace;
use crate::convert::{self, link};
use crate::editor::requests::{FileAction, Next, Question, Request};
use crate::editor::words::tr;
use crate::effect::Preset;
use crate::message::{message, quoted};
use std::sync::mpsc::{Receiver, channel};

/// Before an effect itself, and before the file name of one of ours.
const EFFECT: &str = "effect=";
const PRESET: &str = "preset=";

#[derive(Default)]
pub struct Links {
    /// The address has a link for as long as the document is this.
    linked: Option<Preset>,
    /// Gives whether the browser has put a link on the clipboard.
    copying: Option<Receiver<bool>>,
}

impl Links {
    pub fn copy(&mut self, workspace: &mut Workspace) {
        let bundle = convert::bundle(&workspace.document.preset, &workspace.folder().assets());
        let link = match bundle.and_then(|bundle| link::write(&bundle)) {
            Ok(link) => link,
            Err(cause) => return workspace.request(Question::failure("No link was made", cause)),
        };
        let Some(host) = workspace.storage.host() else { return };
        let (answer, copying) = channel();
        let ctx = workspace.ctx.clone();
        let tell = move |is_copied| {
            _ = answer.send(is_copied);
            ctx.request_repaint();
        };
        host.copy(host.show_link(&format!("{EFFECT}{link}")), Box::new(tell));
        *self = Self { linked: Some(workspace.document.preset.clone()), copying: Some(copying) };
    }

    /// Opens what the address names, if that has changed, and takes an old link out of it.
    pub fn follow(&mut self, workspace: &mut Workspace, built_in: impl Fn(&str) -> Option<Preset>) {
        let copied = self.copying.as_ref().and_then(|copying| copying.try_recv().ok());
        workspace.requests.extend(copied.map(news_of_copy));
        let Some(host) = workspace.storage.host() else { return };
        let Some(text) = host.take_link() else {
            if self.linked.take_if(|linked| *linked != workspace.document.preset).is_some() {
                host.show_link("");
            }
            return;
        };
        let preset = match text.strip_prefix(PRESET) {
            Some(name) => {
                built_in(name).ok_or(message!("there is no preset named {}", quoted(name)))
            }
            None => link::read(text.trim_start_matches(EFFECT)),
        };
        self.linked = Some(preset.clone().unwrap_or_default());
        workspace.request(match preset {
            Ok(preset) => Request::from(FileAction::Leave(Next::Template(preset.into()))),
            Err(cause) => Question::failure("The link cannot be opened", cause).into(),
        });
    }
}

fn news_of_copy(is_copied: bool) -> Request {
    if is_copied {
        return Request::Announce(tr("The link is copied. It holds the whole effect.").into());
    }
    let advice = tr("The browser refused the clipboard. Copy the link from its address bar.");
    Question::notice("The link was not copied", advice.into()).into()
}
