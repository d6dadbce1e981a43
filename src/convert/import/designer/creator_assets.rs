//! A Cocos Creator project, which names each asset by the UUID in the `.meta` file beside it.

use super::texture::Texture;
use crate::convert::import::{excerpt, read_json};
use crate::convert::picture::Picture;
use crate::files::{Folder, has_extension};
use crate::message::{Message, message, quoted};
use serde_json::Value;
use std::cell::OnceCell;
use std::collections::{HashMap, VecDeque};
use std::path::{Path, PathBuf};

/// Files and folders that are looked at. It also ends a loop of links.
const MAX_ENTRIES: usize = 200_000;

struct Asset {
    file: PathBuf,
    /// Creator 3 keeps them under `userData`, and Creator 2 beside the UUID.
    settings: Value,
}

pub struct CreatorAssets {
    folder: Folder,
    /// Pictures, their sprite frames and `.plist` files. They are listed when one is first needed.
    by_uuid: OnceCell<HashMap<String, Asset>>,
}

impl CreatorAssets {
    pub fn around(folder: &Folder) -> Self {
        Self { folder: folder.clone(), by_uuid: OnceCell::new() }
    }

    pub fn file(&self, uuid: &str) -> Option<&Path> {
        self.get(uuid).map(|asset| &*asset.file)
    }

    /// From the UUID of a sprite frame or of a whole texture.
    pub fn texture(&self, uuid: &str) -> Result<Texture, Message> {
        let missing = || message!("the texture {} is not found", quoted(excerpt(uuid)));
        let frame = self.get(uuid).ok_or_else(missing)?;
        let link =
            ["rawTextureUuid", "imageUuidOrDatabaseUri"].map(|key| frame.settings[key].as_str());
        let whole = link[0].or(link[1]).and_then(|uuid| self.get(uuid)).unwrap_or(frame);
        let name = whole.file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let assets = Folder::of(self.folder.files.clone(), &whole.file).assets();
        let area = ["trimX", "trimY", "width", "height"].map(|key| frame.settings[key].as_f64());
        let cut = |bytes| match area {
            [Some(x), Some(y), Some(width), Some(height)] => Picture::new(bytes)?
                .part([x, y, width, height].map(|n| n as u32), frame.settings["rotated"] == true),
            _ => Picture::new(bytes),
        };
        let picture = assets.decode(&name, cut).map_err(|problem| problem.message)?;
        Ok(Texture { picture, name, is_premultiplied: whole.settings["premultiplyAlpha"] == true })
    }

    fn get(&self, uuid: &str) -> Option<&Asset> {
        self.by_uuid.get_or_init(|| self.list()).get(uuid)
    }

    /// All of the project's `assets`, or else only what lies beside the file.
    fn list(&self) -> HashMap<String, Asset> {
        let Folder { files, path } = &self.folder;
        let here = files.resolve(path);
        let root = here.ancestors().find(|folder| folder.ends_with("assets"));
        let mut open = VecDeque::from([root.unwrap_or(&here).to_owned()]);
        let mut found = HashMap::new();
        let mut entries_left = MAX_ENTRIES;
        while let Some(folder) = open.pop_front().filter(|_| entries_left > 0) {
            for entry in files.list(&folder).unwrap_or_default().into_iter().take(entries_left) {
                entries_left -= 1;
                let file = entry.with_extension("");
                if has_extension(&entry, &["meta"]) {
                    if has_extension(&file, &["png", "jpg", "jpeg", "webp", "plist"])
                        && let Some(meta) = read_json(&**files, &entry)
                    {
                        add(&meta, &file, &mut found);
                    }
                } else if root.is_some() && files.is_folder(&entry) {
                    open.push_back(entry);
                }
            }
        }
        found
    }
}

fn add(meta: &Value, file: &Path, found: &mut HashMap<String, Asset>) {
    if let Some(uuid) = meta["uuid"].as_str() {
        let settings = meta.get("userData").unwrap_or(meta).clone();
        found.insert(uuid.into(), Asset { file: file.to_owned(), settings });
    }
    for inner in meta["subMetas"].as_object().into_iter().flat_map(|metas| metas.values()) {
        add(inner, file, found);
    }
}
