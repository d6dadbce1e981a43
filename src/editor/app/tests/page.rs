//! A web page that a test plays.

use super::*;
use crate::editor::storage::{AbandonedWork, Answer, Browser, Host, NamedBytes};
use eframe::egui::mutex::{Mutex, MutexGuard};

#[derive(Default)]
pub struct PageState {
    /// For the next drop or pick.
    pub dropped: Vec<NamedBytes>,
    pub picked: Vec<NamedBytes>,
    pub downloads: Vec<(String, Vec<NamedBytes>)>,
    pub work: Option<AbandonedWork>,
    pub abandoned: Vec<AbandonedWork>,
    pub is_full: bool,
    pub link: String,
    pub is_link_new: bool,
    pub refuses_clipboard: bool,
}

#[derive(Clone, Default)]
pub struct Page(Arc<Mutex<PageState>>);

impl Page {
    pub fn state(&self) -> MutexGuard<'_, PageState> {
        self.0.lock()
    }

    pub fn open(&self) -> User {
        let mut user = User(User::builder().build_eframe(|cc| {
            let mut app =
                App::new(cc, Arc::new(Browser::new(&cc.egui_ctx, Arc::new(self.clone()))), None);
            words::set_language(Some(Language::English));
            app.library.search = "rose".into();
            app
        }));
        user.wait(3);
        user
    }

    pub fn drop_on(&self, user: &mut User, files: &[(&str, &[u8])]) {
        self.state().dropped = files.iter().map(|it| (it.0.into(), it.1.into())).collect();
        user.wait(6);
    }
}

impl Host for Page {
    fn pick_files(&self, _: String, answer: Answer<Vec<NamedBytes>>) {
        let picked = std::mem::take(&mut self.state().picked);
        answer(picked);
    }

    fn take_dropped(&self) -> Vec<NamedBytes> {
        std::mem::take(&mut self.state().dropped)
    }

    fn download(&self, archive: &str, files: Vec<NamedBytes>) {
        self.state().downloads.push((archive.into(), files));
    }

    fn keep_work(&self, text: &str, files: Option<Vec<u8>>) {
        let work = &mut self.state().work;
        let files = files.or(work.take().map(|work| work.files)).unwrap();
        let id = text.len().to_string();
        let written = std::time::SystemTime::now();
        *work = Some(AbandonedWork { id, text: text.into(), files, written });
    }

    fn work_failure(&self) -> Option<String> {
        let state = self.state();
        (state.is_full && state.work.is_some()).then(|| "the storage is full".into())
    }

    fn drop_work(&self) {
        self.state().work = None;
    }

    fn abandoned_work(&self) -> Vec<AbandonedWork> {
        self.state().abandoned.clone()
    }

    fn adopt_work(&self, id: &str) {
        self.discard_work(id);
    }

    fn discard_work(&self, id: &str) {
        self.state().abandoned.retain(|work| work.id != id);
    }

    fn take_link(&self) -> Option<String> {
        let mut state = self.state();
        std::mem::take(&mut state.is_link_new).then(|| state.link.clone())
    }

    fn show_link(&self, link: &str) -> String {
        self.state().link = link.into();
        link.into()
    }

    fn copy(&self, _: String, answer: Answer<bool>) {
        let is_copied = !self.state().refuses_clipboard;
        answer(is_copied);
    }
}
