//! Rails as people trade them: RPG Maker's anchor lists, and SVG path data.

use super::{corner, from_path, is_straight};
use crate::ballistics::Rail;
use crate::ballistics::formula::half_width;
use crate::message::{Message, message};
use crate::schema::{check, limits};
use kurbo::BezPath;

/// No rail within the limit on anchors needs more text than this.
const MAX_BYTES: usize = 2 << 20;

/// The list holds no handles, so a curve is given as points along it.
pub fn to_list(rail: &Rail) -> String {
    let mut flat = Vec::new();
    flat.extend(rail.anchors.first().map(|first| first.at.point()));
    for curve in rail.segments() {
        let pieces = if is_straight(curve) || rail.anchors.len() > 500 { 1 } else { 12 };
        flat.extend(
            (1..=pieces).map(|n| kurbo::ParamCurve::eval(&curve, f64::from(n) / f64::from(pieces))),
        );
    }
    let pairs =
        flat.into_iter().map(|point| corner(point).at).map(|at| format!("({},{})", at.x, at.y));
    pairs.collect::<Vec<_>>().join(",")
}

pub fn parse(text: &str) -> Result<Rail, Message> {
    if text.len() > MAX_BYTES {
        return Err(message!("The text is longer than the limit of {} MiB.", (MAX_BYTES >> 20)));
    }
    let text: String = text.chars().map(|c| half_width(c).unwrap_or(c)).collect();
    let text =
        text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '"' | '\''));
    // A whole <path> element, as drawing programs copy it.
    let attribute = text.split_once(" d=\"").and_then(|(_, rest)| rest.split('"').next());
    let rail = match attribute.or(text.starts_with(['M', 'm']).then_some(text)) {
        Some(data) => svg(data)?,
        None => list(text)?,
    };
    if rail.anchors.len() > limits::ANCHORS {
        return Err(message!("There are more anchors than the limit of {}.", limits::ANCHORS));
    }
    check(&rail)?;
    if rail.anchors.len() < 2 {
        Err(message!("A rail needs at least two anchors."))
    } else {
        Ok(rail)
    }
}

fn svg(data: &str) -> Result<Rail, Message> {
    // An arc of enormous radius would be cut into countless pieces.
    let numbers = data.split(|c: char| !(c.is_ascii_digit() || matches!(c, '.' | 'e' | 'E' | '+')));
    if numbers.filter_map(|text| text.parse::<f64>().ok()).any(|n| n > limits::MAGNITUDE) {
        return Err(message!("A number is above the limit of {}.", limits::MAGNITUDE));
    }
    let path = BezPath::from_svg(data);
    path.map(|path| from_path(&path))
        .map_err(|error| message!("This is not SVG path data: {}.", error.to_string()))
}

fn list(text: &str) -> Result<Rail, Message> {
    let words =
        text.split(|c: char| c.is_whitespace() || "()[],;".contains(c)).filter(|w| !w.is_empty());
    let number = |(place, word): (usize, &str)| {
        let shown = || word.chars().take(24).collect::<String>();
        word.parse()
            .map_err(|_| message!("Anchor {}: “{}” is not a number.", (place / 2 + 1), shown()))
    };
    let numbers: Vec<f64> = words.enumerate().map(number).collect::<Result<_, _>>()?;
    let (pairs, odd) = numbers.as_chunks();
    if !odd.is_empty() {
        return Err(message!("Anchor {} has an x but no y.", (pairs.len() + 1)));
    }
    Ok(Rail { anchors: pairs.iter().map(|&[x, y]| corner((x, y).into())).collect(), closed: false })
}
