//! RPG Maker's Drill plugins. They count in frames, and keep every value as text.

mod ballistic;
mod catalogue;
mod fields;
mod particles;
mod plugins;
mod write;

pub use plugins::read;
pub use write::write;

use crate::ballistics::Law;
use crate::ballistics::formula::{Kind, tokens};
use crate::math::FRAMES_A_SECOND;

const FPS: f64 = FRAMES_A_SECOND as f64;

const POLAR: &str = "极坐标模式";
const CARTESIAN: &str = "直角坐标模式";
const RAIL: &str = "轨道锚点模式";

/// Each distance law uses the fields of the one before, and more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum DistanceLaw {
    Constant,
    Wave,
    Accel,
    Clamped,
    Formula,
}

/// In every table of choices, the first is what a missing one means.
const DISTANCE_LAWS: [(&str, DistanceLaw); 5] = [
    ("只初速度", DistanceLaw::Constant),
    ("初速度+波动量", DistanceLaw::Wave),
    ("初速度+波动量+加速度", DistanceLaw::Accel),
    ("初速度+波动量+加速度+最大最小", DistanceLaw::Clamped),
    ("路程计算公式", DistanceLaw::Formula),
];

const DIRECTION_LAWS: [(&str, Law); 8] = [
    ("固定方向", Law::Fixed),
    ("四周扩散(线性)", Law::Ring),
    ("四周扩散(随机)", Law::RingRandom),
    ("四周扩散(抖动)", Law::RingJitter),
    ("扇形范围方向(线性)", Law::Fan),
    ("扇形范围方向(随机)", Law::FanRandom),
    ("方向计算公式", Law::Formula(String::new())),
    // One shipped preset has this name, which the plugin itself does not know.
    ("混乱bug扩散", Law::RingJitter),
];

/// A number that can stand anywhere in a formula.
fn literal(number: f64) -> String {
    match number {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "(-Infinity)".into(),
        ..0.0 => format!("({})", decimal(number)),
        _ => decimal(number),
    }
}

/// Eight decimals, since an acceleration in frames is a small number.
fn decimal(number: f64) -> String {
    ((number * 1e8).round() / 1e8 + 0.0).to_string()
}

/// A formula with some of its tokens replaced.
fn rewrite(formula: &str, mut replace: impl FnMut(Kind, &str) -> Option<String>) -> String {
    let mut rewritten = String::new();
    let mut copied = 0;
    for token in tokens(formula) {
        if let Some(new) = replace(token.kind, &formula[token.span.clone()]) {
            rewritten.extend([&formula[copied..token.span.start], &new]);
            copied = token.span.end;
        }
    }
    rewritten + &formula[copied..]
}
