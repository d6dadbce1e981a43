//! A `movePath`: y as a function of x, which grows at the particle's speed.

use crate::ballistics::formula::{Constants, Formula};
use crate::ballistics::{Direction, Law, Polar, Travel};
use crate::convert::tidy;
use crate::schema::Problem;
use crate::values::Range;
use std::f64::consts;

/// The constants of JavaScript's `Math` that our formulas lack.
const CONSTANTS: [(&str, f64); 6] = [
    ("LN2", consts::LN_2),
    ("LN10", consts::LN_10),
    ("LOG2E", consts::LOG2_E),
    ("LOG10E", consts::LOG10_E),
    ("SQRT1_2", consts::FRAC_1_SQRT_2),
    ("SQRT2", consts::SQRT_2),
];

/// The path as a distance and a bearing, so that `heading` can turn it.
pub fn polar(path: &str, speed: f64, heading: Range) -> Result<Polar, Problem> {
    let start = format!("var x = {} * p.seconds;\nvar y = {};\n", tidy(speed), expression(path));
    let distance = format!("{start}return Math.sqrt(x * x + y * y);");
    Formula::compile(&distance, &Constants::default())?;
    let first = tidy(heading.0);
    let width = tidy(heading.1 - heading.0);
    let bearing =
        format!("{start}return {first} + {width} * p.ran + Math.atan2(y, x) * 180 / Math.PI;");
    Ok(Polar {
        travel: Travel { formula: Some(distance), ..Travel::default() },
        direction: Direction { law: Law::Formula(bearing), ..Direction::default() },
    })
}

/// The library keeps only arithmetic, x and the names in `Math`, and takes no path for y = x.
fn expression(path: &str) -> String {
    let path: Vec<char> = path.replace("Math.", "").chars().collect();
    let in_word = |c: &char| c.is_ascii_alphanumeric() || *c == '_';
    let translate = |part: &[char]| {
        let word = String::from_iter(part);
        match CONSTANTS.iter().find(|constant| constant.0 == word) {
            Some(constant) => constant.1.to_string(),
            None if part[0].is_ascii_alphabetic() && word != "x" => format!("Math.{word}"),
            None if in_word(&part[0]) || ".*-+/(), ".contains(part[0]) => word,
            None => String::new(),
        }
    };
    let parts = path.chunk_by(|a, b| in_word(a) && in_word(b));
    if path.is_empty() { "x".into() } else { parts.map(translate).collect() }
}
