//! Loading and watching presets.

use crate::boundary::{ArcsparkStatus, answer, array, c_string, guard, present, text};
use crate::effect::ArcsparkEffect;
use arcspark::{Loader, Watcher};
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::path::Path;

/// Loads presets from search paths, or from the game's own asset store.
pub struct ArcsparkLoader(Loader);

/// Notices when a preset's file changes.
pub struct ArcsparkWatcher(Watcher);

/// Returns the bytes of the file at `path` and writes their number to `size`, or returns null if
/// there is no such file. They are copied at once, and stay yours. It must not throw or longjmp.
pub type ArcsparkLookup = Option<
    unsafe extern "C" fn(context: *mut c_void, path: *const c_char, size: *mut usize) -> *const u8,
>;

/// Reads a preset and the images beside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_load(
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<ArcsparkEffect>>>,
) -> ArcsparkStatus {
    // SAFETY: the same contract.
    unsafe { arcspark_loader_load(Some(&ArcsparkLoader(Loader::new())), path, out) }
}

/// Makes a loader that reads from disk, with no search paths.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_loader_new(
    out: Option<&mut MaybeUninit<Box<ArcsparkLoader>>>,
) -> ArcsparkStatus {
    answer(out, || Ok(Box::new(ArcsparkLoader(Loader::new()))))
}

/// Its effects and watchers live on. It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_loader_free(loader: Option<Box<ArcsparkLoader>>) {
    drop(loader);
}

/// Adds a folder to look in for presets, images and fonts. Earlier folders win.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_loader_search(
    loader: Option<&mut ArcsparkLoader>,
    folder: *const c_char,
) -> ArcsparkStatus {
    guard(|| {
        let loader = present(loader, "loader")?;
        // SAFETY: the caller passes a string.
        let folder = unsafe { text(folder, "folder") }?;
        loader.0 = loader.0.clone().search(folder);
        Ok(())
    })
}

/// Asks `lookup` for every file, and never the disk. It is called during a load, on that thread,
/// with `context`, which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_loader_set_lookup(
    loader: Option<&mut ArcsparkLoader>,
    lookup: ArcsparkLookup,
    context: *mut c_void,
) -> ArcsparkStatus {
    guard(|| {
        let loader = present(loader, "loader")?;
        let lookup = present(lookup, "lookup")?;
        // Which threads may use the context is the game's affair.
        let address = context.expose_provenance();
        loader.0 = loader.0.clone().lookup(move |path: &Path| {
            let path = c_string(&path.to_string_lossy());
            let mut size = 0;
            let context = std::ptr::with_exposed_provenance_mut(address);
            // SAFETY: the game promises a function that answers with `size` bytes, or null.
            unsafe {
                let bytes = lookup(context, path.as_ptr(), &raw mut size);
                array(bytes, size, "bytes").ok().filter(|_| !bytes.is_null()).map(<[u8]>::to_vec)
            }
        });
        Ok(())
    })
}

/// Loads the preset at `path`, or else at that path in one of the search paths.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_loader_load(
    loader: Option<&ArcsparkLoader>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<ArcsparkEffect>>>,
) -> ArcsparkStatus {
    answer(out, || {
        // SAFETY: the caller passes a string.
        let path = unsafe { text(path, "path") }?;
        Ok(ArcsparkEffect::boxed(present(loader, "loader")?.0.load(path)?))
    })
}

/// Loads a preset from memory, as though it lay in the working folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_loader_parse(
    loader: Option<&ArcsparkLoader>,
    bytes: *const c_void,
    size: usize,
    out: Option<&mut MaybeUninit<Box<ArcsparkEffect>>>,
) -> ArcsparkStatus {
    answer(out, || {
        // SAFETY: the caller passes `size` bytes.
        let bytes = unsafe { array(bytes.cast::<u8>(), size, "bytes") }?;
        Ok(ArcsparkEffect::boxed(present(loader, "loader")?.0.parse(bytes)?))
    })
}

/// Watches a preset on disk from now on. It reloads through a copy of `loader`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn arcspark_watcher_new(
    loader: Option<&ArcsparkLoader>,
    path: *const c_char,
    out: Option<&mut MaybeUninit<Box<ArcsparkWatcher>>>,
) -> ArcsparkStatus {
    answer(out, || {
        let loader = present(loader, "loader")?;
        // SAFETY: the caller passes a string.
        let path = unsafe { text(path, "path") }?;
        Ok(Box::new(ArcsparkWatcher(Watcher::with_loader(loader.0.clone(), path))))
    })
}

/// Gives a new effect if the file has changed since the last call, and otherwise null.
/// A broken save fails once, with the reason.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_watcher_poll(
    watcher: Option<&mut ArcsparkWatcher>,
    out: Option<&mut MaybeUninit<Option<Box<ArcsparkEffect>>>>,
) -> ArcsparkStatus {
    answer(out, || {
        Ok(present(watcher, "watcher")?.0.poll().transpose()?.map(ArcsparkEffect::boxed))
    })
}

/// It may be null.
#[unsafe(no_mangle)]
pub extern "C" fn arcspark_watcher_free(watcher: Option<Box<ArcsparkWatcher>>) {
    drop(watcher);
}
