//! What the editor of a release stored opens whole. `tests/frozen` has the files.

use super::*;
use crate::editor::storage::Storage;
use std::collections::HashMap;

const RELEASES: [&str; 3] =
    ["tests/frozen/v1/editor", "tests/frozen/v2/editor", "tests/frozen/v3/editor"];

/// eframe's own store, as it lies on disk.
struct Stored(HashMap<String, String>);

impl eframe::Storage for Stored {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.into(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// Whether `new` has each of the fields of `old`, with the same value.
fn keeps(new: &ron::Value, old: &ron::Value) -> bool {
    match (new, old) {
        (ron::Value::Map(new), ron::Value::Map(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        _ => new == old,
    }
}

#[test]
fn frozen_settings_open_whole() {
    for release in RELEASES {
        let text = std::fs::read_to_string(format!("{release}/app.ron")).unwrap();
        let mut store = Stored(ron::from_str(&text).unwrap());
        let storage = Desktop::new(&Default::default(), None);
        let values = |store: &Stored| ron::from_str(&store.0[eframe::APP_KEY]).unwrap();
        let old = values(&store);
        let settings = storage.load_settings(Some(&store));
        assert_eq!(
            settings.recent,
            ["/tmp/effects/fire.ron", "/tmp/effects/coins.ron"].map(Path::new)
        );
        let (colors, alphas) = &settings.gradients[0];
        assert_eq!((colors[0].value.0, alphas[1].at), ([0x6a, 0x3a, 0x24], 0.3));
        assert_eq!(
            (settings.language, settings.export.format),
            (Some(Language::Chinese), crate::convert::Format::Godot)
        );
        storage.save_settings(&mut store, &settings);
        assert!(keeps(&values(&store), &old), "{:?}", store.0[eframe::APP_KEY]);
    }
}

#[test]
fn a_frozen_recovery_copy_opens_whole() {
    for release in RELEASES {
        let folder = tempfile::tempdir().unwrap();
        let copy = &Disk.list(format!("{release}/recovery").as_ref()).unwrap()[0];
        std::fs::copy(copy, folder.path().join(copy.file_name().unwrap())).unwrap();
        let mut user = User::start(User::builder(), Some(folder.path()));
        user.wait(3);
        user.click("Recover");
        let mut expected =
            Document::open(&Disk, "tests/frozen/v1/fire.ron".as_ref()).unwrap().preset;
        expected.emitters[1].alpha.start = crate::values::Range::fixed(0.8);
        assert_eq!(*user.preset(), expected);
        assert_eq!(user.document.file(), Some("/tmp/effects/fire.ron".as_ref()));
        assert!(user.document.is_dirty());
    }
}
