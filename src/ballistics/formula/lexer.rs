//! Cuts a formula into tokens. It never fails, so the editor can colour half-typed text.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// With its dots: `Math.sin` is one name.
    Name,
    Keyword,
    Symbol,
    Comment,
    /// A character that the language does not have, or a comment that never closes.
    Stray,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

const KEYWORDS: [&str; 6] = ["var", "let", "const", "if", "else", "return"];
/// Longest first. `++`, `--` and `**` are here so that they are refused, not read as two signs.
const SYMBOLS: &str =
    "=== !== == != <= >= && || += -= *= /= ++ -- ** + - * / % < > = ! ? : ( ) { } , ;";

pub fn tokens(text: &str) -> impl Iterator<Item = Token> + '_ {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let (kind, length) = first_token(rest)?;
        let start = text.len() - rest.len();
        end = start + length;
        Some(Token { kind, span: start..end })
    })
}

fn first_token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let starts_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
    Some(if text.starts_with("//") {
        (Kind::Comment, text.find(['\n', '\r']).unwrap_or(text.len()))
    } else if let Some(body) = text.strip_prefix("/*") {
        body.find("*/").map_or((Kind::Stray, 2), |end| (Kind::Comment, end + 4))
    } else if starts_number(text) || text.strip_prefix('.').is_some_and(starts_number) {
        let mut previous = first;
        let ends = |c: char| {
            let signs_exponent = matches!((previous, c), ('e' | 'E', '+' | '-'));
            previous = c;
            !(c.is_ascii_alphanumeric() || c == '.' || signs_exponent)
        };
        (Kind::Number, text.find(ends).unwrap_or(text.len()))
    } else if first.is_alphabetic() || matches!(first, '_' | '$') {
        let ends = |c: char| !(c.is_alphanumeric() || matches!(c, '_' | '$' | '.'));
        let length = text.find(ends).unwrap_or(text.len());
        (if KEYWORDS.contains(&&text[..length]) { Kind::Keyword } else { Kind::Name }, length)
    } else {
        let symbol = SYMBOLS.split(' ').find(|symbol| text.starts_with(symbol));
        symbol.map_or((Kind::Stray, first.len_utf8()), |symbol| (Kind::Symbol, symbol.len()))
    })
}

/// The ASCII character that a Chinese or Japanese keyboard turned into this one.
pub fn half_width(c: char) -> Option<char> {
    match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        '。' => Some('.'),
        '、' => Some(','),
        '−' => Some('-'),
        _ => None,
    }
}
