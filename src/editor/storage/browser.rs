//! Storage in a browser. Each tab has its own files, and what it writes is downloaded.

use super::{FileQuery, Picked, RecoveryCopy, Storage, main_file};
use crate::editor::host::{self, Brought};
use crate::effect::PresetText;
use crate::files::{Files, Folder, Memory, Outputs, Status, folder_of, has_extension};
use crate::message::Message;
use eframe::egui::Context;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

#[derive(Clone)]
pub struct Browser {
    ctx: Context,
    files: Arc<Memory>,
    /// The recovery copy has the files as they are.
    are_files_kept: Arc<AtomicBool>,
}

impl Browser {
    pub fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), files: Arc::default(), are_files_kept: Arc::default() }
    }

    fn take_in(&self, brought: impl IntoIterator<Item = Brought>) -> Vec<PathBuf> {
        let put = |file: Brought| {
            self.are_files_kept.store(false, Relaxed);
            self.files.put(Path::new(&file.path()), file.bytes())
        };
        brought.into_iter().map(put).collect()
    }

    /// The images and fonts that a preset needs beside it.
    fn art_of(&self, file: &Path, text: &[u8]) -> Vec<(PathBuf, Vec<u8>)> {
        let Ok(preset) = PresetText::new(text, None).and_then(|text| text.parse()) else {
            return Vec::new();
        };
        let art = Folder::of(self.files.clone(), file).art_of(&preset).into_iter();
        let outside = art.zip(preset.named_files()).filter(|it| !preset.files.contains_key(it.1.1));
        outside
            .filter_map(|(art, _)| Some((art.clone(), self.read(&art, u64::MAX).ok()?)))
            .collect()
    }

    fn download(&self, name: &Path, files: &[&(PathBuf, Vec<u8>)]) {
        let paths: Vec<PathBuf> = files.iter().map(|file| self.resolve(&file.0)).collect();
        let mut folders = paths.iter().flat_map(|path| folder_of(path).ancestors());
        let top = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
        let inside = |path: &PathBuf| Some(path.strip_prefix(top?).ok()?.display().to_string());
        host::download(
            &Path::new(name.file_name().unwrap_or_default())
                .with_extension("zip")
                .to_string_lossy(),
            paths.iter().filter_map(inside).collect(),
            files.iter().map(|file| file.1[..].into()).collect(),
        );
    }
}

impl Files for Browser {
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.files.read(file, limit)
    }

    fn status(&self, path: &Path) -> Option<Status> {
        self.files.status(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.files.resolve(path)
    }

    /// Only a preset stays in the tab as well, because it may be opened again.
    fn write(&self, outputs: &Outputs) -> Result<(), Message> {
        let Some((last, text)) = outputs.files.last() else { return Ok(()) };
        let mut art = Vec::new();
        if has_extension(last, &["ron"]) {
            self.files.write(outputs)?;
            self.are_files_kept.store(false, Relaxed);
            art = self.art_of(last, text);
        }
        let files: Vec<_> = outputs.files.iter().chain(&art).collect();
        self.download(outputs.folder.as_ref().unwrap_or(last), &files);
        Ok(())
    }
}

impl Storage for Browser {
    fn home_folder(&self) -> Option<PathBuf> {
        Some(Memory::HOME.into())
    }

    fn pick(&self, query: &FileQuery, answer: Sender<Picked>) {
        let (tab, query) = (self.clone(), query.clone());
        wasm_bindgen_futures::spawn_local(async move {
            // A preset's images come with it, so an open may bring any file.
            let accept = match &query.extensions[..] {
                [] => String::new(),
                wanted if wanted.contains(&"ron") => "*/*".into(),
                wanted => format!(".{}", wanted.join(",.")),
            };
            let picked = if query.new_name.is_some() {
                Picked::NoDialog
            } else {
                let files = tab.take_in(host::pick_files(&accept).await.iter().map(Brought::from));
                // The root, the tab's home, and the folder that was picked.
                let folder = |file: PathBuf| file.iter().take(3).collect();
                let file = main_file(files);
                let chosen = if accept.is_empty() { file.map(folder) } else { file };
                chosen.map_or(Picked::Cancelled, Picked::File)
            };
            _ = answer.send(picked);
            tab.ctx.request_repaint();
        });
    }

    fn take_dropped(&self) -> Option<PathBuf> {
        main_file(self.take_in(host::take_dropped()))
    }

    fn watch(&self, _: Option<&Path>) {}

    fn watched_file_changed(&self) -> bool {
        false
    }

    fn set_recovery_copy(&self, text: Option<&str>) -> Result<(), Message> {
        let were_kept = self.are_files_kept.swap(text.is_some(), Relaxed);
        let Some(text) = text else {
            host::drop_work();
            return Ok(());
        };
        host::keep_work(text, (!were_kept).then(|| self.files.pack()))
            .map_err(|error| Message::verbatim(host::cause(&error)))
    }

    fn abandoned_copies(&self) -> Vec<RecoveryCopy> {
        let read = |work: host::Abandoned| RecoveryCopy {
            id: work.id(),
            text: work.text(),
            written: Some(SystemTime::UNIX_EPOCH + Duration::from_millis(work.written() as u64)),
        };
        host::abandoned_work().into_iter().map(read).collect()
    }

    fn adopt_copy(&self, id: &str) {
        for work in host::abandoned_work().iter().filter(|work| work.id() == id) {
            self.files.take_in(&Memory::unpack(&work.files()));
        }
        self.are_files_kept.store(false, Relaxed);
        host::adopt_work(id);
    }

    fn discard_copy(&self, id: &str) {
        host::discard_work(id);
    }
}
