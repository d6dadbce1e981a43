//! The table of translations, and the editor in Chinese.

use super::*;
use crate::editor::library::Library;
use crate::editor::words::{tr_message, tr_name};
use egui::ImeEvent;
use egui_kittest::kittest::NodeT;
use std::collections::BTreeSet;

const TABLE: &str = include_str!("../../../assets/zh-CN.tsv");

/// Literals that look like words for the user, but are keys' names, ids or for the terminal.
const KEPT: &[&str] = &[
    "Alt",
    "Ctrl",
    "Equals",
    "Esc",
    "Plus",
    "Shift",
    "English",
    "Arcspark",
    "{}{} – Arcspark",
    "{} kB  {}",
    "x {}  y {}",
    "emitter name",
    "file name",
    "inspector was scrolled",
    "error: {}",
    "there is no display",
    "every command is in the table",
    "templates are valid",
];

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().map(|line| line.split_once('\t').unwrap_or_else(|| panic!("no tab in {line:?}")))
}

/// The plain string literals of some Rust, each with the code before it, and with every
/// placeholder as `{}`.
fn literals(mut code: &str) -> Vec<(&str, String)> {
    let mut found = Vec::new();
    while let Some(at) = code.find(['"', '\'', '/']) {
        let (before, rest) = code.split_at(at);
        let past = |end: &str| rest[1..].split_once(end).map_or("", |parts| parts.1);
        code = match rest.as_bytes() {
            [b'/', b'/', ..] => past("\n"),
            [b'\'', b'"', b'\'', ..] => &rest[3..],
            [b'"', ..] if before.ends_with("r##") => past("\"##"),
            [b'"', ..] if before.ends_with("r#") => past("\"#"),
            [b'"', ..] => {
                let (mut text, mut chars) = (String::new(), rest[1..].chars());
                while let Some(c) = chars.next().filter(|c| *c != '"') {
                    match (c, if c == '\\' { chars.next() } else { None }) {
                        (_, Some('\n')) => chars = chars.as_str().trim_start().chars(),
                        (_, Some('n')) => text.push('\n'),
                        (c, escaped) => text.push(escaped.unwrap_or(c)),
                    }
                }
                let parts =
                    text.split('{').enumerate().map(|(n, part)| match part.split_once('}') {
                        Some((_, after)) if n > 0 => format!("{{}}{after}"),
                        _ => part.to_owned(),
                    });
                found.push((before, parts.collect()));
                chars.as_str()
            }
            _ => &rest[1..],
        };
    }
    found
}

/// The text of each file under a folder of the source, but for tests.
fn sources(folder: &Path) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| match path.is_dir() {
        true => sources(&path),
        false => vec![std::fs::read_to_string(path).unwrap()],
    };
    paths.filter(|path| path.file_stem().unwrap() != "tests").flat_map(read).collect()
}

/// Names that reach the window from outside the editor's source.
fn names() -> BTreeSet<String> {
    let cards = Library::new().cards;
    let presets = cards.iter().flat_map(|card| [card.name.as_str(), card.category()]);
    let images = crate::runtime::texture::BUILTINS.iter().map(|image| image.name);
    let formats = crate::convert::Format::ALL.map(|format| format.label());
    presets.chain(images).chain(formats).map(str::to_owned).collect()
}

#[test]
fn every_string_is_translated() {
    let is_words = |(before, text): &(&str, String)| {
        let is_code = text.contains(['=', ';', '/', '\n', '[', '*']) || text.starts_with("p.");
        let is_phrase = text.trim().contains(' ') || text.starts_with(char::is_uppercase);
        let is_passed = before.ends_with(" tr(") || before.ends_with("(tr(");
        let has_letters = text.contains(|c: char| c.is_ascii_lowercase());
        is_passed || (is_phrase && has_letters && !is_code && !KEPT.contains(&text.as_str()))
    };
    let sources = sources(Path::new("src/editor"));
    let shown = sources.iter().flat_map(|code| literals(code)).filter(is_words).map(|it| it.1);
    let shown: BTreeSet<String> = shown.chain(names()).collect();
    assert!(shown.len() > 700, "the search itself is broken");
    words::speak(Some(Language::Chinese));
    let missing: Vec<_> = shown.iter().filter(|text| tr_name(text) == *text).collect();
    assert!(missing.is_empty(), "assets/zh-CN.tsv lacks {missing:#?}");
}

#[test]
fn no_line_is_stale_doubled_or_short_of_a_placeholder() {
    // A line for one of the library's messages may take in what is put before or after it.
    let bare = |text: &str| text.trim_start_matches("{}").trim_end_matches("{}").to_owned();
    let sources = sources(Path::new("src"));
    let used = sources.iter().flat_map(|code| literals(code)).map(|literal| literal.1);
    let used: BTreeSet<String> = used.chain(names()).map(|text| bare(&text)).collect();
    let stale: Vec<_> = lines().filter(|line| !used.contains(&bare(line.0))).collect();
    assert!(stale.is_empty(), "nothing uses {stale:#?}");
    let mut seen = BTreeSet::new();
    for (english, chinese) in lines() {
        assert!(seen.insert(english), "{english:?} is there twice");
        assert_eq!(english.matches("{}").count(), chinese.matches("{}").count(), "{english}");
    }
}

#[test]
fn the_librarys_messages_are_translated_around_their_values() {
    words::speak(Some(Language::Chinese));
    for (english, chinese) in [
        (
            "line 1 of the formula: `p.tme` is not known; did you mean `p.time`?",
            "公式第 1 行：未知的名称 `p.tme`；是想写 `p.time` 吗？",
        ),
        (
            "60 frames at 30 fps (2.00 s), 64×64, on a sheet of 526×526",
            "60 帧，每秒 30 帧（2.00 秒）, 64×64，图集 526×526",
        ),
        (
            "a b.plist: this is a sprite atlas, not a particle effect",
            "a b.plist: 这是图集文件，不是粒子特效",
        ),
        ("these form a cycle: Rain", "以下发射器形成了循环：Rain"),
        ("nobody has translated this", "nobody has translated this"),
    ] {
        assert_eq!(tr_message(english), chinese);
    }
}

/// This finds a string that never passes through `tr`.
#[test]
fn no_english_is_left_in_the_window() {
    let builder = User::builder().with_size([1280.0, 5000.0]).allow_missing_glyphs();
    let mut user = User::with_everything(builder);
    user.set("Emitter name", "火花");
    user.click("View");
    let languages = user.0.get_by_label_contains("Language").rect().center();
    user.click_at(languages);
    user.click("简体中文");
    let mut english = BTreeSet::new();
    let mut look = |user: &User| {
        let nodes = user.0.query_all_by(|_| true).map(|node| node.accesskit_node());
        let shown = nodes.flat_map(|node| {
            let is_typed =
                node.role() == egui::Role::TextInput || node.role() == egui::Role::TextRun;
            [node.label(), node.value().filter(|_| !is_typed)]
        });
        for text in shown.flatten() {
            let words = text.split(|c: char| !c.is_ascii_alphabetic());
            english.extend(words.filter(|word| word.len() > 2).map(str::to_owned));
        }
    };
    for name in ["发射器", "轨道", "特效", "文件", "编辑", "视图"] {
        let first = user.0.query_all_by_role_and_label(egui::Role::Button, name).next();
        let place = first.unwrap().rect().center();
        user.click_at(place);
        look(&user);
        user.key(Key::Escape);
    }
    user.ctrl(Key::E);
    look(&user);
    assert_eq!(Vec::from_iter(english), ["SVG", "TexturePacker"]);
}

#[test]
fn names_are_composed_with_an_input_method_and_saved_under_a_chinese_path() {
    let mut user = User::start(User::builder().allow_missing_glyphs(), None);
    user.edit(with_emitter("emission: (rate: 10)"));
    user.key(Key::F2);
    for text in ["p", "pr", "pr g"] {
        user.send(Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None }));
    }
    user.send(Event::Ime(ImeEvent::Commit("暴击火花".into())));
    user.key(Key::Enter);
    assert_eq!(user.first().name, "暴击火花");
    user.click("Rate");
    user.send(Event::Ime(ImeEvent::Commit("１２．５".into())));
    user.key(Key::Enter);
    assert_eq!(user.first().emission.rate, 12.5);

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("特效 一.ron");
    user.save_as(&file);
    assert_eq!(Document::open(&file).unwrap().preset, *user.preset());
    assert_eq!(user.document.name(), "特效 一.ron");
}
