//! The effects that the benchmarks play.

use arcspark::Effect;

pub fn fountain(live: usize, travel: &str, modules: &str) -> String {
    let rate = live as f64 / 1.5;
    format!(
        r##"(version: 1, duration: 2, looping: true, parameters: {{"thrust": Number(value: 1), "team": Color("#ff8800")}},
            colliders: {{"floor": (shape: Floor(y: 10))}}, emitters: [(
            emission: (rate: {rate}), lifetime: (1, 2), {modules}
            ballistic: Polar(travel: (speed: 150, wave: 100, {travel}), direction: (law: FanRandom, angle: -90, spread: 60)),
            velocity: (gravity: (0, 200), drag: 0.5), rotation: (spin: (-172, 172)),
            size: (start: 8, over_life: [(at: 0, value: 0.5), (at: 0.5, value: 1.5), (at: 1, value: 0.25)]),
            color: (over_life: [(at: 0, value: "#ffffff"), (at: 0.333, value: "#ffcc33"), (at: 0.667, value: "#e6331a"), (at: 1, value: "#333333")]),
            alpha: (over_life: [(at: 0.333, value: 1), (at: 0.667, value: 0.6), (at: 1, value: 0)]),
        )])"##
    )
}

/// A hundred particles on a spiral of this many smooth anchors.
pub fn rail(anchors: usize) -> String {
    let anchor = |n: usize| {
        let share = n as f64 / anchors as f64;
        let (sin, cos) = libm::sincos(share * 60.0);
        let radius = 20.0 + 180.0 * share;
        let x = radius * cos;
        let y = radius * sin;
        let [dx, dy] = [-y, x].map(|along| along * 20.0 / anchors as f64);
        format!(
            "(at: ({x:.3}, {y:.3}), enter: ({:.3}, {:.3}), leave: ({dx:.3}, {dy:.3})),",
            -dx, -dy
        )
    };
    let anchors: String = (0..anchors).map(anchor).collect();
    format!(
        r#"(version: 1, looping: true, prewarm: true, rails: {{"spiral": (anchors: [{anchors}])}}, emitters: [(
            emission: (rate: 20), lifetime: 5, ballistic: Rail(rail: "spiral", travel: (speed: 1300)),
        )])"#
    )
}

pub fn gallery() -> impl Iterator<Item = Effect> {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/presets"));
    let files = files.expect("the presets are there").flatten();
    files.map(|file| arcspark::load(file.path()).expect("the presets are valid"))
}
