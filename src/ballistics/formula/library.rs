//! Every name and operator that a formula can use.

use crate::ballistics::{Direction, Travel};
use crate::math::{Vec2, distance_to_segment, floor, max, min, trig};
use crate::schema::limits;
use crate::simd::{Lanes, lanes, wide};
use std::f32::consts::{E, FRAC_PI_2, FRAC_PI_4, LOG2_E, LOG10_E, PI, TAU};

pub const MAX_ARGUMENTS: usize = 6;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Basic(Basic),
    /// Reads its arguments, and writes its result.
    Call(fn(&[&Lanes; MAX_ARGUMENTS], &mut Lanes)),
}

/// The operations that are cheaper than a call would be.
#[derive(Clone, Copy, Debug)]
pub enum Basic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Below,
    AtMost,
    Above,
    AtLeast,
    Select,
}

impl Basic {
    #[inline(always)]
    pub fn of<'a>(self, a: &Lanes, b: &Lanes, third: impl FnOnce() -> &'a Lanes) -> Lanes {
        match self {
            Self::Add => lanes(|i| a[i] + b[i]),
            Self::Subtract => lanes(|i| a[i] - b[i]),
            Self::Multiply => lanes(|i| a[i] * b[i]),
            Self::Divide => lanes(|i| a[i] / b[i]),
            Self::Below => lanes(|i| flag(a[i] < b[i])),
            Self::AtMost => lanes(|i| flag(a[i] <= b[i])),
            Self::Above => lanes(|i| flag(a[i] > b[i])),
            Self::AtLeast => lanes(|i| flag(a[i] >= b[i])),
            Self::Select => {
                let b = *b;
                let c = *third();
                lanes(|i| if is_true(a[i]) { b[i] } else { c[i] })
            }
        }
    }
}

/// Lifts an expression in scalars to a kernel over lanes.
macro_rules! kernel {
    (|$($argument:ident),+| $body:expr) => {
        Kernel::Call(|&[$($argument,)+ ..], out| wide!(fill(out, #[inline(always)] |i| {
            $(let $argument = $argument[i];)+
            $body
        })))
    };
}

/// As a function's argument, `out` is known to overlap nothing that the kernel reads.
#[inline(always)]
fn fill(out: &mut Lanes, kernel: impl Fn(usize) -> f32) {
    for (lane, out) in out.iter_mut().enumerate() {
        *out = kernel(lane);
    }
}

/// What differs between particles or over time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Time,
    Seconds,
    Life,
    Index,
    Count,
    Burst,
    Random,
    /// A place in `LaunchFactors::numbers`.
    Number(usize),
    /// This particle's share of the given wave.
    SpeedOffset(f32),
    /// A track has no births, and reads the default.
    Parameter {
        index: usize,
        default: f32,
    },
}

pub enum Term {
    Number(f32),
    Input(Input),
}

/// A number of the effect's that formulas can read.
#[derive(Clone, Debug, PartialEq)]
pub struct FormulaParameter {
    /// As a formula writes it.
    pub name: String,
    input: Input,
}

impl FormulaParameter {
    pub const PREFIX: &str = "params.";

    pub fn new(name: &str, index: usize, default: f32) -> Self {
        Self { name: format!("{}{name}", Self::PREFIX), input: Input::Parameter { index, default } }
    }
}

/// The panel's numbers as formulas read them: in pixels, degrees and frames.
pub struct Constants<'a> {
    pub(super) parameters: &'a [FormulaParameter],
    wave: f32,
    values: [(&'static str, f64); 9],
}

impl Default for Constants<'_> {
    fn default() -> Self {
        Self::new(&Travel::default(), &Direction::default(), &[])
    }
}

impl<'a> Constants<'a> {
    pub fn new(travel: &Travel, direction: &Direction, parameters: &'a [FormulaParameter]) -> Self {
        let values = [
            ("p.v0", travel.speed / 60.0),
            ("p.wave", travel.wave / 60.0),
            ("p.a", travel.accel / 3600.0),
            ("p.vMin", travel.min_speed.unwrap_or(f64::NEG_INFINITY) / 60.0),
            ("p.vMax", travel.max_speed.unwrap_or(f64::INFINITY) / 60.0),
            ("p.d0", direction.angle),
            ("p.sFace", direction.facing.unwrap_or(direction.angle)),
            ("p.sDegree", direction.spread),
            ("p.dv", direction.turn_rate.at(0.5) / 60.0),
        ];
        Self { wave: values[1].1 as f32, values, parameters }
    }

    pub(super) fn term(&self, name: &str) -> Option<Term> {
        // Spellings from the RPG Maker plugin's manual and its early versions.
        let name = match name {
            "p.id" | "id" => "p.index",
            "time" => "p.time",
            "a" => "p.a",
            "v0" => "p.v0",
            "vMin" => "p.vMin",
            "vMax" => "p.vMax",
            "vRan" => return Some(Term::Input(Input::SpeedOffset(self.wave))),
            name => name,
        };
        let parameter = self.parameters.iter().find(|parameter| parameter.name == name);
        let input =
            find(&INPUTS, name).or(parameter.map(|parameter| parameter.input)).map(Term::Input);
        let number = find(&self.values, name).map(|value| value as f32).or(find(&NUMBERS, name));
        input.or(number.map(Term::Number))
    }
}

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// Every name that is worth suggesting.
pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    let constants = Constants::default().values;
    let values = INPUTS.iter().map(|entry| entry.0).chain(constants.map(|entry| entry.0));
    values.chain(NUMBERS.iter().map(|entry| entry.0)).chain(FUNCTIONS.iter().map(|entry| entry.0))
}

/// Whether a name stands for the parent's index, or for the number of a repeat.
pub fn is_shot_number(name: &str) -> bool {
    INPUTS.iter().any(|(known, input)| matches!(input, Input::Number(_)) && *known == name)
}

const INPUTS: [(&str, Input); 8 + limits::REPEATS] = [
    ("p.time", Input::Time),
    ("p.seconds", Input::Seconds),
    ("p.life", Input::Life),
    ("p.index", Input::Index),
    ("p.num", Input::Count),
    ("p.burst", Input::Burst),
    ("p.ran", Input::Random),
    ("p.parent", Input::Number(0)),
    ("p.repeat1", Input::Number(1)),
    ("p.repeat2", Input::Number(2)),
    ("p.repeat3", Input::Number(3)),
    ("p.repeat4", Input::Number(4)),
    ("p.repeat5", Input::Number(5)),
    ("p.repeat6", Input::Number(6)),
    ("p.repeat7", Input::Number(7)),
    ("p.repeat8", Input::Number(8)),
];

const NUMBERS: [(&str, f32); 12] = [
    ("Math.PI", PI),
    ("Math.E", E),
    ("Utils.E", E),
    ("Utils.LOG2E", LOG2_E),
    ("Utils.LOG10E", LOG10_E),
    ("Utils.PI", PI),
    ("Utils.TWO_PI", TAU),
    ("Utils.PI_OVER_2", FRAC_PI_2),
    ("Utils.PI_OVER_4", FRAC_PI_4),
    ("true", 1.0),
    ("false", 0.0),
    ("Infinity", f32::INFINITY),
];

#[derive(Clone, Copy)]
pub enum Function {
    /// The fewest and the most arguments. Those left out are 0.
    Plain(usize, usize, Kernel),
    /// Any number of arguments, folded from a first value.
    Fold(f32, Kernel),
    /// The kernel gets a random value in front of this many arguments.
    Random(usize, Kernel),
    FrameRandom,
}

pub fn function(name: &str) -> Option<Function> {
    find(FUNCTIONS, name)
}

macro_rules! plain {
    (|$($argument:ident),+| $body:expr) => {{
        let count = [$(stringify!($argument)),+].len();
        Function::Plain(count, count, kernel!(|$($argument),+| $body))
    }};
}

#[rustfmt::skip]
const FUNCTIONS: &[(&str, Function)] = &[
    ("Math.sin", plain!(|x| trig::sin(x))),
    ("Math.cos", plain!(|x| trig::cos(x))),
    ("Math.tan", plain!(|x| libm::tanf(x))),
    ("Math.asin", plain!(|x| libm::asinf(x))),
    ("Math.acos", plain!(|x| libm::acosf(x))),
    ("Math.atan", plain!(|x| libm::atanf(x))),
    ("Math.atan2", plain!(|y, x| libm::atan2f(y, x))),
    ("Math.sqrt", plain!(|x| x.sqrt())),
    ("Math.pow", plain!(|x, y| libm::powf(x, y))),
    ("Math.exp", plain!(|x| trig::exp(x))),
    ("Math.log", plain!(|x| libm::logf(x))),
    ("Math.abs", plain!(|x| x.abs())),
    ("Math.min", Function::Fold(f32::INFINITY, kernel!(|a, b| if b.is_nan() { b } else { min(a, b) }))),
    ("Math.max", Function::Fold(f32::NEG_INFINITY, kernel!(|a, b| if b.is_nan() { b } else { max(a, b) }))),
    ("Math.floor", plain!(|x| floor(x))),
    ("Math.ceil", plain!(|x| -floor(-x))),
    ("Math.round", plain!(|x| floor(x + 0.5))),
    ("Math.sign", plain!(|x| if x == 0.0 { x } else { x.signum() })),
    ("Math.random", Function::FrameRandom),
    ("Utils.RandInt", Function::Random(1, kernel!(|r, n| floor(r * max(n, 0.0))))),
    ("Utils.RandIntArea", Function::Random(2, kernel!(|r, from, n| from + floor(r * max(n, 0.0))))),
    ("Utils.RandDouble", Function::Random(1, kernel!(|r, n| r * max(n, 0.0)))),
    ("Utils.RandDoubleArea", Function::Random(2, kernel!(|r, from, n| from + r * max(n, 0.0)))),
    ("Utils.RandSym", Function::Random(1, kernel!(|r, v| (2.0 * r - 1.0) * v))),
    ("Utils.RandTry", Function::Random(1, kernel!(|r, n| flag(n > 0.0 && r * n < 1.0)))),
    ("Utils.Cell", plain!(|a| floor(a / 16.0))),
    ("Utils.PositiveMod", plain!(|a, b| a.rem_euclid(b))),
    ("Utils.FloorDivide", plain!(|a, b| if b == 0.0 { 0.0 } else { floor(a / b) })),
    ("Utils.SinValue", Function::Plain(2, 3, kernel!(|at, period, begin| wave(at, period, begin).0))),
    ("Utils.CosValue", Function::Plain(2, 3, kernel!(|at, period, begin| wave(at, period, begin).1))),
    ("Utils.ToTargetValue", plain!(|start, target, step| toward(start, target, step))),
    ("Utils.SlowSpeed1D", plain!(|speed, step| toward(speed, 0.0, step))),
    ("Utils.GetDistance", plain!(|x, y| Vec2::new(x, y).length())),
    ("Utils.GetPointsDistance", plain!(|x1, y1, x2, y2| Vec2::new(x2 - x1, y2 - y1).length())),
    ("Utils.GetPointSegmentDistance", plain!(|x, y, x1, y1, x2, y2| {
        distance_to_segment(Vec2::new(x, y), Vec2::new(x1, y1), Vec2::new(x2, y2))
    })),
    ("Utils.GetAngle", plain!(|x, y| libm::atan2f(y, x))),
    ("Utils.FixAngle", plain!(|a| a + TAU * floor((PI - a) / TAU))),
];

#[inline(always)]
fn wave(phase: f32, period: f32, begin: f32) -> (f32, f32) {
    trig::sin_cos(begin.to_degrees() + 360.0 * phase / period)
}

#[inline(always)]
fn toward(start: f32, target: f32, step: f32) -> f32 {
    if start < target { min(start + step, target) } else { max(start - step, target) }
}

#[inline(always)]
fn flag(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

/// As in JavaScript, zero and NaN are false.
#[inline(always)]
pub fn is_true(value: f32) -> bool {
    value.abs() > 0.0
}

pub const SELECT: Kernel = Kernel::Basic(Basic::Select);
pub const NEGATE: Kernel = kernel!(|x| -x);
pub const NOT: Kernel = kernel!(|x| flag(!is_true(x)));

/// A binary operator's kernel, and how tightly it binds.
pub fn operator(symbol: &str) -> Option<(u8, Kernel)> {
    Some(match symbol {
        "||" => (1, kernel!(|a, b| if is_true(a) { a } else { b })),
        "&&" => (2, kernel!(|a, b| if is_true(a) { b } else { a })),
        "==" | "===" => (3, kernel!(|a, b| flag(a == b))),
        "!=" | "!==" => (3, kernel!(|a, b| flag(a != b))),
        "<" => (4, Kernel::Basic(Basic::Below)),
        "<=" => (4, Kernel::Basic(Basic::AtMost)),
        ">" => (4, Kernel::Basic(Basic::Above)),
        ">=" => (4, Kernel::Basic(Basic::AtLeast)),
        "+" => (5, Kernel::Basic(Basic::Add)),
        "-" => (5, Kernel::Basic(Basic::Subtract)),
        "*" => (6, Kernel::Basic(Basic::Multiply)),
        "/" => (6, Kernel::Basic(Basic::Divide)),
        "%" => (6, kernel!(|a, b| a % b)),
        _ => return None,
    })
}
