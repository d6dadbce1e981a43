//! Formulas that the editor writes: the present law spelt out, examples, and rescaled text.

use crate::ballistics::formula::{Kind, tokens};
use crate::ballistics::{Direction, Law, Travel};

pub fn of_travel(travel: &Travel) -> String {
    let launch = "var v = p.v0 + p.wave * (p.ran - 0.5);\nvar t = p.time;";
    if travel.min_speed.is_none() && travel.max_speed.is_none() {
        return format!("{launch}\nreturn v * t + p.a * t * t / 2;");
    }
    format!(
        "{launch}
var low = Math.min(p.vMin, p.vMax);
var high = Math.max(p.vMin, p.vMax);
var first = Math.min(Math.max(v, low), high);
var last = Math.min(Math.max(v + p.a * t, low), high);
if (p.a == 0) return first * t;
// The speed changes between these two times.
var t1 = Math.min(Math.max((first - v) / p.a, 0), t);
var t2 = Math.min(Math.max((last - v) / p.a, 0), t);
return first * t1 + (first + last) / 2 * (t2 - t1) + last * (t - t2);"
    )
}

pub fn of_direction(direction: &Direction) -> String {
    let gap = direction.gap.min(direction.spread.abs()).copysign(direction.spread);
    let fan = |across: &str| match gap {
        0.0 => format!("var u = {across} - 0.5;\nvar offset = u * p.sDegree;"),
        _ => format!(
            "var u = {across} - 0.5;\nvar gap = {gap};\n\
             var offset = u * (p.sDegree - gap) + (u < 0 ? -gap : gap) / 2;"
        ),
    };
    let offset = match &direction.law {
        Law::Formula(text) => return text.clone(),
        Law::Fixed => return "return p.d0 + p.dv * p.time;".into(),
        Law::Ring => "var offset = 360 * p.index / p.num;".into(),
        Law::RingRandom => "var offset = 360 * p.ran;".into(),
        Law::RingJitter => "var offset = 360 * p.ran + 30 * Math.sin(p.time);".into(),
        Law::Fan => fan("(p.num > 1 ? p.index / (p.num - 1) : 0.5)"),
        Law::FanRandom => fan("p.ran"),
    };
    format!("{offset}\nreturn p.d0 + offset + p.dv * p.time;")
}

pub struct Example {
    pub name: &'static str,
    pub distance: &'static str,
    /// An example without one suits any travel.
    pub bearing: Option<&'static str>,
}

pub const EXAMPLES: &[Example] = &[
    Example {
        name: "Sine wave",
        distance: "var side = 30 * Math.sin(p.time / 6);\nreturn Utils.GetDistance(p.v0 * p.time, side);",
        bearing: Some(
            "var side = 30 * Math.sin(p.time / 6);\n\
             return p.d0 + Math.atan2(side, p.v0 * p.time) * 180 / Math.PI;",
        ),
    },
    Example {
        name: "Spiral",
        distance: "return p.v0 * p.time;",
        bearing: Some("return p.d0 + 360 * p.index / p.num + 720 * p.life;"),
    },
    Example {
        name: "Rose",
        distance: "var petals = 5;\nreturn 160 * Math.sin(petals * Math.PI * p.life);",
        bearing: Some("return p.d0 + 180 * p.life;"),
    },
    Example {
        name: "Figure of eight",
        distance: "var a = 2 * Math.PI * p.life;\nreturn 180 * Math.sin(a) * Utils.GetDistance(1, Math.cos(a));",
        bearing: Some(
            "var a = 2 * Math.PI * p.life;\nreturn Math.atan(Math.cos(a)) * 180 / Math.PI;",
        ),
    },
    Example {
        name: "Stop and go",
        distance: "// Move for 15 frames of every 30.\nvar beats = Math.floor(p.time / 30);\n\
                   return 2 * p.v0 * (15 * beats + Math.min(p.time % 30, 15));",
        bearing: None,
    },
];

/// The formula for an effect that is `space` times as large and takes `time` times as long.
/// Its inputs are turned back into the old units, and its result is multiplied by `gain`.
pub fn rescaled(text: &str, space: f64, time: f64, gain: f64) -> String {
    let code: Vec<_> = tokens(text).filter(|token| token.kind != Kind::Comment).collect();
    let word = |at: usize| code.get(at).map_or(";", |token| &text[token.span.clone()]);
    let is_variable = |name| (0..code.len()).any(|at| word(at) == name && word(at + 1) == "=");
    let mut out = String::new();
    let mut copied = 0;
    let mut returning = false;
    for (at, token) in code.iter().enumerate() {
        out += &text[copied..token.span.start];
        copied = token.span.end;
        let factor = match word(at).trim_start_matches("p.") {
            _ if token.kind != Kind::Name || is_variable(word(at)) => 1.0,
            "time" | "seconds" => 1.0 / time,
            "v0" | "wave" | "vMin" | "vMax" | "vRan" => time / space,
            "a" => time * time / space,
            "dv" => time,
            _ => 1.0,
        };
        if word(at) == "return" && gain != 1.0 {
            out += &format!("return {gain} * (");
            copied = code.get(at + 1).map_or(copied, |next| next.span.start);
            returning = true;
            continue;
        }
        out +=
            &if factor == 1.0 { word(at).to_owned() } else { format!("({} * {factor})", word(at)) };
        // Without a semicolon, a statement ends where a word follows a value.
        let is_value = token.kind != Kind::Symbol || word(at) == ")";
        let word_follows = code.get(at + 1).is_some_and(|next| next.kind != Kind::Symbol);
        if returning && (matches!(word(at + 1), ";" | "}") || is_value && word_follows) {
            out.push(')');
            returning = false;
        }
    }
    out + &text[copied..]
}
