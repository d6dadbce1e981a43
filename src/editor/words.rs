//! Every string that the window shows passes through here, keyed by its English text.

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

/// Translates, then fills each `{}` in turn.
pub fn tr_with(english: &'static str, values: &[&dyn Display]) -> String {
    let mut parts = tr(english).split("{}");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.zip(values).fold(first, |text, (part, value)| format!("{text}{value}{part}"))
}

/// 1204 as "1,204".
pub fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
