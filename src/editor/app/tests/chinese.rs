//! The table of translations, and the editor in Chinese.

use super::*;
use crate::editor::panels::library::Library;
use crate::editor::words::tr_message;
use crate::files::has_extension;
use crate::schema::Reference;
use crate::schema::records::{RecordField, records_in};
use egui::ImeEvent;
use egui_kittest::kittest::NodeT;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

const TABLE: &str = include_str!("../../../../assets/zh-CN.tsv");

/// Literals that look like words for the user, but are keys' names, ids or for the terminal.
const KEPT: &[&str] = &[
    "%Y-%m-%d %H:%M",
    "Alt",
    "Cmd",
    "Ctrl",
    "Equals",
    "Esc",
    "Plus",
    "Shift",
    "English",
    "Arcspark",
    "there is no display",
];

fn lines() -> impl Iterator<Item = (&'static str, &'static str)> {
    TABLE.lines().map(|line| line.split_once('\t').unwrap_or_else(|| panic!("no tab in {line:?}")))
}

/// The string literals of some Rust, outside its attributes and its inner tests. Each comes with
/// the name before the brackets that it is the first thing in.
fn literals(code: TokenStream, caller: &str, found: &mut Vec<(String, String)>) {
    let mut name = caller.to_owned();
    let mut is_attribute = false;
    for token in code {
        match &token {
            TokenTree::Group(group) if !is_attribute && name != "tests" => {
                literals(group.stream(), &name, found)
            }
            TokenTree::Literal(literal) => {
                if let syn::Lit::Str(text) = syn::Lit::new(literal.clone()) {
                    found.push((name.clone(), text.value()));
                }
            }
            _ => {}
        }
        if !matches!(&token, TokenTree::Punct(mark) if mark.as_char() == '!') {
            is_attribute = token.to_string() == "#";
            name =
                if let TokenTree::Ident(word) = token { word.to_string() } else { String::new() };
        }
    }
}

/// The literals of each file under a folder of the source, but for tests.
fn literals_in(path: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    if let Ok(entries) = std::fs::read_dir(path) {
        let paths = entries.map(|entry| entry.unwrap().path());
        found.extend(
            paths
                .filter(|path| path.file_stem().unwrap() != "tests")
                .flat_map(|path| literals_in(&path)),
        );
    } else if has_extension(path, &["rs"]) {
        literals(std::fs::read_to_string(path).unwrap().parse().unwrap(), "", &mut found);
    }
    found
}

/// Names that reach the window from outside the editor's source.
fn names() -> BTreeSet<String> {
    let cards = Library::new().cards;
    let presets = cards.iter().flat_map(|card| [card.name.as_str(), card.category()]);
    let images = crate::runtime::loading::BUILTINS.iter().map(|image| image.name);
    let formats = crate::convert::Format::ALL.map(|format| format.label());
    let records = records_in(&Preset::default());
    // A variant has a tooltip only if it holds a plain value.
    let tips = records.iter().flat_map(|record| {
        let has_row = |field: &&RecordField| {
            !record.is_choice
                || field.info.unit.is_some()
                || matches!(field.info.refers_to, Some(Reference::Rail | Reference::Target))
        };
        record.fields.iter().filter(has_row).map(|field| field.info.meaning)
    });
    presets.chain(images).chain(formats).chain(tips).map(str::to_owned).collect()
}

/// All that the window can show.
fn shown() -> BTreeSet<String> {
    let is_words = |(caller, text): &(String, String)| {
        let is_code = text.contains(['=', ';', '/', '\n', '[', '*']) || text.starts_with("p.");
        let is_phrase = text.trim().contains(' ') || text.starts_with(char::is_uppercase);
        let is_kept = ["format", "expect", "eprintln", "unique"].contains(&caller.as_str())
            || KEPT.contains(&text.as_str());
        caller.starts_with("tr") && !caller.starts_with("trim")
            || (is_phrase && !is_code && !is_kept)
    };
    let own = literals_in(Path::new("src/editor")).into_iter().filter(is_words);
    let messages = literals_in(Path::new("src")).into_iter().filter(|found| found.0 == "message");
    let has_letters = |text: &String| text.contains(|c: char| c.is_ascii_lowercase());
    own.chain(messages).map(|found| found.1).chain(names()).filter(has_letters).collect()
}

#[test]
fn every_string_is_translated() {
    let shown = shown();
    assert!(shown.len() > 700, "the search itself is broken");
    let known: BTreeSet<&str> = lines().map(|line| line.0).collect();
    let missing: Vec<_> = shown.iter().filter(|text| !known.contains(text.as_str())).collect();
    assert!(missing.is_empty(), "assets/zh-CN.tsv lacks {missing:#?}");
}

#[test]
fn no_line_is_stale_doubled_or_short_of_a_placeholder() {
    let literals = literals_in(Path::new("src")).into_iter().map(|found| found.1);
    let used: BTreeSet<String> = literals.chain(names()).collect();
    let stale: Vec<_> = lines().filter(|line| !used.contains(line.0)).collect();
    assert!(stale.is_empty(), "nothing uses {stale:#?}");
    let mut seen = BTreeSet::new();
    for (english, chinese) in lines() {
        assert!(seen.insert(english), "{english:?} is there twice");
        assert_eq!(english.matches("{}").count(), chinese.matches("{}").count(), "{english}");
    }
}

#[test]
fn the_librarys_messages_are_translated_around_their_values() {
    words::set_language(Some(Language::Chinese));
    let error = |emitter: &str| {
        let text = format!("(version: 1, emitters: [({emitter})])");
        tr_message(&crate::Effect::from_ron(&text).unwrap_err())
    };
    assert_eq!(
        error("ballistic: Cartesian(x: (formula: \"return p.tme\"))"),
        "1:60: emitters[0].ballistic.x.formula: 公式第 1 行：未知的名称 `p.tme`；是想写 `p.time` 吗？"
    );
    // A user's name stays as it is, even one that is in the table.
    let cycle = error("name: \"Rain\", parent: (emitter: \"Rain\")");
    assert!(cycle.ends_with("以下发射器形成了循环：Rain → Rain"), "{cycle}");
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
    assert_eq!(Vec::from_iter(english), ["Aseprite", "GIF", "JSON", "SVG", "TexturePacker"]);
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
    assert_eq!(Document::open(&Disk, &file).unwrap().preset, *user.preset());
    assert_eq!(user.document.name(), "特效 一.ron");
}
