//! A curve's tangents. They become straight pieces, so that kernels need not know of them.

use super::{Ease, Key};
use crate::math::sort;

/// In each segment that has a tangent. The error is at most 1/4608 of its second derivative.
const PIECES: u8 = 24;

/// The slopes at which the curve leaves `from` and arrives at `to`.
pub fn slopes(from: &Key, to: &Key) -> [f64; 2] {
    let is_straight = from.ease == Ease::Linear && to.at > from.at;
    let usual = if is_straight { (to.value - from.value) / (to.at - from.at) } else { 0.0 };
    [from.leave.unwrap_or(usual), to.enter.unwrap_or(usual)]
}

/// The same curve, with its cubic Hermite segments cut into lines.
pub fn without_tangents(keys: &[Key]) -> Vec<Key> {
    let mut keys = keys.to_vec();
    sort::stable(&mut keys, |a, b| a.at.total_cmp(&b.at));
    let mut flat = Vec::new();
    for [from, to] in keys.array_windows() {
        if from.leave.or(to.enter).is_none() || from.ease == Ease::Step {
            flat.push(from.clone());
            continue;
        }
        let width = to.at - from.at;
        let rise = to.value - from.value;
        let [leave, enter] = slopes(from, to).map(|slope| slope * width);
        flat.extend((0..PIECES).map(|piece| {
            let t = f64::from(piece) / f64::from(PIECES);
            let bend = t * (1.0 - t) * (leave * (1.0 - t) - enter * t);
            Key::new(from.at + width * t, from.value + rise * t * t * (3.0 - 2.0 * t) + bend)
        }));
    }
    flat.extend(keys.pop());
    flat
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::values::CompiledCurve;

    #[test]
    fn slopes_of_0_and_2_give_the_parabola() {
        let keys = [
            Key { leave: Some(0.0), ..Key::new(0.0, 0.0) },
            Key { enter: Some(2.0), ..Key::new(1.0, 1.0) },
        ];
        let curve = CompiledCurve::new(&keys).unwrap();
        let places = crate::simd::lanes(|i| i as f32 / 31.0);
        for (x, y) in places.into_iter().zip(curve.eval(&places)) {
            assert!((y - x * x).abs() <= 2.0 / 4608.0 + 1e-6, "{x} {y}");
        }
        assert!((curve.area(1.0) - 1.0 / 3.0).abs() < 5e-4);
    }
}
