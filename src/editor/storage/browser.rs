//! Storage in a browser. What the user brings waits in the tab, where no document can see it: a
//! document takes in the files that it needs. What is written is downloaded.

use super::{
    AbandonedWork, Art, FileQuery, Host, NamedBytes, Picked, RecoveryCopy, Storage, main_file,
};
use crate::files::{Files, Memory, Outputs, Status, folder_of};
use crate::message::Message;
use eframe::egui::Context;
use eframe::egui::mutex::Mutex;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;

/// Where the second release kept the files that came without their folders.
const OLD_HOME: &str = "/effect";

pub struct Browser {
    ctx: Context,
    host: Arc<dyn Host>,
    brought: Arc<Memory>,
    /// What the recovery copy has beside it.
    kept_art: Mutex<Option<Art>>,
}

impl Browser {
    pub fn new(ctx: &Context, host: Arc<dyn Host>) -> Self {
        Self { ctx: ctx.clone(), host, brought: Arc::default(), kept_art: Mutex::default() }
    }
}

/// The root, and the file or the folder that was brought.
fn top_of(file: &Path) -> PathBuf {
    file.iter().take(2).collect()
}

/// A folder stays until another of its name comes, so that its other effects can be opened. Loose
/// files stay only until any others come. Gives the file that is meant.
fn bring(brought: &Memory, files: Vec<NamedBytes>) -> Option<PathBuf> {
    let tops: BTreeSet<_> =
        files.iter().map(|it| top_of(&brought.resolve(it.0.as_ref()))).collect();
    if !files.is_empty() {
        brought.retain(|file| top_of(file) != file && !tops.contains(&top_of(file)));
    }
    main_file(files.into_iter().map(|(path, bytes)| brought.put(path.as_ref(), bytes)).collect())
}

impl Files for Browser {
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        self.brought.read(file, limit)
    }

    fn status(&self, path: &Path) -> Option<Status> {
        self.brought.status(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.brought.list(folder)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        self.brought.resolve(path)
    }

    fn write(&self, outputs: &Outputs) -> Result<(), Message> {
        self.workplace().write(outputs)
    }
}

/// Nothing is ever here, and so nothing is ever replaced.
struct Downloads(Arc<dyn Host>);

impl Files for Downloads {
    fn read(&self, file: &Path, limit: u64) -> io::Result<Vec<u8>> {
        Memory::default().read(file, limit)
    }

    fn status(&self, path: &Path) -> Option<Status> {
        Memory::default().status(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Memory::default().list(folder)
    }

    fn resolve(&self, path: &Path) -> PathBuf {
        Memory::default().resolve(path)
    }

    fn write(&self, outputs: &Outputs) -> Result<(), Message> {
        let Some((last, _)) = outputs.files.last() else { return Ok(()) };
        let name = outputs.folder.as_deref().map_or(last.file_stem(), Path::file_name);
        let paths: Vec<PathBuf> = outputs.files.iter().map(|file| self.resolve(&file.0)).collect();
        let mut folders = folder_of(&paths[0]).ancestors();
        let top = folders.find(|folder| paths.iter().all(|path| path.starts_with(folder)));
        let named = |(path, (_, bytes)): (&PathBuf, &(_, Vec<u8>))| {
            let inside = path.strip_prefix(top?).ok()?;
            Some((inside.display().to_string().replace('\\', "/"), bytes.clone()))
        };
        let files = paths.iter().zip(&outputs.files).filter_map(named).collect();
        self.0.download(&format!("{}.zip", name.unwrap_or_default().display()), files);
        Ok(())
    }
}

fn recovery_copy(AbandonedWork { id, text, files, written }: AbandonedWork) -> RecoveryCopy {
    let files = Memory::unpack(&files);
    for old in files.list(OLD_HOME.as_ref()).unwrap_or_default() {
        if let Some((name, bytes)) = old.file_name().zip(files.read(&old, u64::MAX).ok()) {
            files.put(name.as_ref(), bytes);
        }
    }
    RecoveryCopy { id, text, written: Some(written), files: Arc::new(files) }
}

impl Storage for Browser {
    fn host(&self) -> Option<&dyn Host> {
        Some(&*self.host)
    }

    fn workplace(&self) -> Arc<dyn Files> {
        Arc::new(Downloads(self.host.clone()))
    }

    fn home_folder(&self) -> Option<PathBuf> {
        Some(Memory::HOME.into())
    }

    fn pick(&self, query: &FileQuery, answer: Sender<Picked>) {
        if query.new_name.is_some() {
            _ = answer.send(Picked::NoDialog);
            return;
        }
        // The images of a preset or of a sheet come with it, so any file may be brought.
        let accept = match &query.extensions[..] {
            [] => String::new(),
            wanted if wanted.contains(&"ron") || wanted.contains(&"json") => "*/*".into(),
            wanted => format!(".{}", wanted.join(",.")),
        };
        let ctx = self.ctx.clone();
        let brought = self.brought.clone();
        let wants_folder = accept.is_empty();
        let take = move |files| {
            let file = bring(&brought, files);
            let chosen = if wants_folder { file.as_deref().map(top_of) } else { file };
            _ = answer.send(chosen.map_or(Picked::Cancelled, Picked::File));
            ctx.request_repaint();
        };
        self.host.pick_files(accept, Box::new(take));
    }

    fn take_dropped(&self) -> Option<PathBuf> {
        bring(&self.brought, self.host.take_dropped())
    }

    fn watch(&self, _: Option<&Path>) {}

    fn watched_file_changed(&self) -> bool {
        false
    }

    fn set_recovery_copy(&self, work: Option<(&str, Art)>) -> Result<(), Message> {
        let mut kept = self.kept_art.lock();
        let Some((text, art)) = work else {
            *kept = None;
            self.host.drop_work();
            return Ok(());
        };
        let pack = || {
            let files = Memory::default();
            for (name, blob) in art.iter() {
                _ = files.put(name.as_ref(), blob.0.to_vec());
            }
            files.pack()
        };
        self.host.keep_work(text, (kept.as_ref() != Some(&art)).then(pack));
        *kept = Some(art);
        Ok(())
    }

    fn abandoned_copies(&self) -> Vec<RecoveryCopy> {
        self.host.abandoned_work().into_iter().map(recovery_copy).collect()
    }

    fn adopt_copy(&self, id: &str) {
        *self.kept_art.lock() = None;
        self.host.adopt_work(id);
    }

    fn discard_copy(&self, id: &str) {
        self.host.discard_work(id);
    }
}
