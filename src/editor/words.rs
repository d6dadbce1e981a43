//! Every string that the window shows passes through here, keyed by its English text.

use eframe::egui::{self, Role};
use serde::{Deserialize, Serialize};
use std::cell::Cell;
use std::collections::HashMap;
use std::fmt::Display;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    English,
    Chinese,
}

/// Each line is the English text, a tab, and the Simplified Chinese.
static CHINESE: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    include_str!("../../assets/zh-CN.tsv")
        .lines()
        .filter_map(|line| line.split_once('\t'))
        .collect()
});

thread_local! {
    /// A window's controls all run on one thread.
    static SPOKEN: Cell<Language> = const { Cell::new(Language::English) };
}

/// `None` follows the system.
pub fn speak(language: Option<Language>) {
    let is_chinese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    SPOKEN.set(
        language
            .unwrap_or_else(|| if is_chinese() { Language::Chinese } else { Language::English }),
    );
}

pub fn tr(english: &'static str) -> &'static str {
    tr_name(english)
}

/// For names that come from the built-in presets. Any other stays as it is.
pub fn tr_name(english: &str) -> &str {
    match SPOKEN.get() {
        Language::English => english,
        Language::Chinese => CHINESE.get(english).copied().unwrap_or(english),
    }
}

/// Translates the name that egui gives screen readers for a panel's edge.
pub struct Splitters;

impl egui::Plugin for Splitters {
    fn debug_name(&self) -> &'static str {
        "splitters"
    }

    fn output_hook(&mut self, _: &egui::Context, output: &mut egui::FullOutput) {
        let nodes = output.platform_output.accesskit_update.iter_mut().flat_map(|it| &mut it.nodes);
        for (_, node) in nodes.filter(|(_, node)| node.role() == Role::Splitter) {
            node.set_label(tr("Resize panel"));
        }
    }
}

/// Translates, then fills each `{}` in turn.
pub fn tr_with(english: &'static str, values: &[&dyn Display]) -> String {
    fill(tr(english), values.iter())
}

fn fill(pattern: &str, values: impl Iterator<Item = impl Display>) -> String {
    let mut parts = pattern.split("{}");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.zip(values).fold(first, |text, (part, value)| format!("{text}{value}{part}"))
}

/// For a message that the library has already filled in. It is matched against the table's lines,
/// whose `{}` stand for any text, and one that matches none stays in English.
pub fn tr_message(message: &str) -> String {
    if SPOKEN.get() == Language::English {
        return message.to_owned();
    }
    translated(message, 3)
}

/// Messages wrap one another, as a file's name or a line's number is put before a cause.
fn translated(message: &str, depth: u8) -> String {
    let fitting = CHINESE.iter().filter_map(|line| Some((line, blanks(line.0, message)?)));
    let best =
        fitting.filter(|_| depth > 0).max_by_key(|((english, _), _)| (english.len(), *english));
    match (best, message.split_once(": ")) {
        (Some(((_, chinese), values)), _) => {
            // A single word is a name from the user's file.
            let inner = |value: &str| match value.contains(' ') {
                true => translated(value, depth - 1),
                false => value.to_owned(),
            };
            fill(chinese, values.into_iter().map(inner))
        }
        (None, Some((place, cause))) if depth > 0 => {
            format!("{place}: {}", translated(cause, depth - 1))
        }
        _ => message.to_owned(),
    }
}

/// What stands in `message` where `pattern` has `{}`.
fn blanks<'a>(pattern: &str, message: &'a str) -> Option<Vec<&'a str>> {
    let mut parts = pattern.split("{}").peekable();
    let (mut rest, mut values) = (message.strip_prefix(parts.next()?)?, Vec::new());
    while let Some(part) = parts.next() {
        let (value, after) = match parts.peek() {
            Some(_) => rest.split_once(part)?,
            None => (rest.strip_suffix(part)?, ""),
        };
        values.push(value);
        rest = after;
    }
    rest.is_empty().then_some(values)
}

/// 1204 as "1,204".
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
