//! Paints the built-in textures and the app icon into `assets/`:
//! `cargo run --example paint_assets`.
//!
//! Each picture is a function from a point in −1..1 (y down) to a grey level and an alpha.
//! They are light, so that a particle's colour tints them.

// Painting is not simulation: it runs once, and its results are checked in.
#![allow(clippy::disallowed_methods)]

mod cel;
mod shapes;

use image::{ImageResult, Rgba, RgbaImage};
use shapes::{bell, clouds, hash, polygon, ray, ring, segment, smooth, solid};
use std::f32::consts::{PI, TAU};

type Shade = (f32, f32);

fn main() -> ImageResult<()> {
    let white = |alpha: f32| (1.0, alpha);
    single("glow", [128, 128], |x, y| white(bell(x.hypot(y), 4.5)))?;
    single("disc", [128, 128], |x, y| white(solid(x.hypot(y) - 0.98)))?;
    single("square", [8, 8], |_, _| white(1.0))?;
    single("spark", [128, 128], |x, y| white(ray(x, y * 1.6) + 0.5 * bell(x.hypot(y * 3.0), 6.0)))?;
    single("smoke", [128, 128], |x, y| puff(x, y, 9))?;
    single("star", [128, 128], star)?;
    single("ring", [256, 256], |x, y| white(ring(x.hypot(y))))?;
    single("flare", [128, 128], |x, y| {
        white(ray(x, y * 2.4).max(ray(y, x * 2.4)) + 0.8 * bell(x.hypot(y), 22.0))
    })?;
    single("streak", [128, 32], |x, y| {
        let tail = ((x + 1.0) / 1.8).min(1.0);
        white(bell(y / (0.35 + 0.65 * tail), 3.0) * tail.powf(1.5) * smooth(1.0, 0.8, x))
    })?;
    single("band", [8, 64], |_, y| white(bell(y, 2.5)))?;
    single("orb", [128, 128], orb)?;
    single("bullet", [128, 64], |x, y| {
        let r = x.hypot(y / (1.0 - 0.25 * x * x));
        (0.45 + 0.55 * smooth(0.7, 0.35, r), smooth(0.98, 0.8, r))
    })?;
    single("arrow", [256, 48], arrow)?;
    single("bubble", [128, 128], |x, y| {
        let r = x.hypot(y);
        let shine = bell((x + 0.4).hypot(y + 0.45) * 4.0, 2.0);
        white(
            (0.08 + 0.8 * r.powi(7) + shine + 0.3 * bell((x - 0.4).hypot(y - 0.5) * 3.0, 3.0))
                * solid(r - 0.96),
        )
    })?;
    single("snowflake", [128, 128], snowflake)?;
    single("cross", [64, 64], |x, y| {
        let bar = segment(x, y, [-0.6, 0.0, 0.6, 0.0]).min(segment(x, y, [0.0, -0.6, 0.0, 0.6]));
        white(solid(bar - 0.2).max(0.35 * smooth(0.4, 0.15, bar)))
    })?;
    single("heart", [128, 128], |x, y| {
        let lobes = (x.abs() - 0.42).hypot(y + 0.32) - 0.5;
        let point = polygon(x, y, &[(-0.775, 0.03), (0.0, -0.4), (0.775, 0.03), (0.0, 0.88)]);
        (0.8 + 0.2 * bell((x + 0.45).hypot(y + 0.45), 6.0), solid(lobes.min(point)))
    })?;
    single("slash", [256, 256], slash)?;
    single("runes", [256, 256], runes)?;
    single("button", [256, 64], button)?;
    paint([128, 128], [1, 1], |x, y, _| wooden_crate(x, y)).save("assets/textures/crate.png")?;
    pixel_art("pixel-digits", &DIGITS)?;
    pixel_art("pixel-puff", &PUFF)?;
    pixel_art("pixel-star", &STAR)?;
    sheet("puffs", [128, 128], [2, 2], puff)?;
    sheet("flames", [96, 128], [4, 2], flame)?;
    sheet("shards", [64, 64], [2, 2], shard)?;
    sheet("leaves", [64, 64], [2, 2], leaf)?;
    sheet("coin", [64, 64], [4, 2], coin)?;
    sheet("clouds", [128, 128], [2, 2], cel::cloud)?;
    sheet("burst", [192, 192], [2, 2], cel::burst)?;
    sheet("fireball", [192, 96], [2, 6], cel::fireball)?;
    single("splash", [256, 192], cel::splash)?;
    single("crescent", [256, 256], cel::crescent)?;
    single("hoop", [256, 256], cel::hoop)?;
    single("drop", [96, 64], cel::drop)?;
    single("diamond", [128, 32], |x, y| {
        white(smooth(0.03, -0.03, x.abs().powf(1.3) + y.abs() - 0.94))
    })?;
    single("chevron", [96, 96], cel::chevron)?;
    single("waves", [256, 64], cel::waves)?;
    single("dome", [256, 256], cel::dome)?;
    paint([256, 256], [1, 1], |x, y, _| icon(x, y)).save("assets/icon.png")
}

fn single(name: &str, size: [u32; 2], shade: impl Fn(f32, f32) -> Shade) -> ImageResult<()> {
    sheet(name, size, [1, 1], |x, y, _| shade(x, y))
}

fn sheet(
    name: &str,
    size: [u32; 2],
    grid: [u32; 2],
    shade: impl Fn(f32, f32, u32) -> Shade,
) -> ImageResult<()> {
    let color = |x, y, frame| {
        let (grey, alpha) = shade(x, y, frame);
        [grey, grey, grey, alpha]
    };
    paint(size, grid, color).save(format!("assets/textures/{name}.png"))
}

/// Averages 4×4 samples a pixel.
fn paint(
    [width, height]: [u32; 2],
    grid: [u32; 2],
    color: impl Fn(f32, f32, u32) -> [f32; 4],
) -> RgbaImage {
    RgbaImage::from_fn(width * grid[0], height * grid[1], |px, py| {
        let frame = px / width + py / height * grid[0];
        let place = |pixel: u32, side: u32, sub: u32| {
            ((pixel % side * 4 + sub) as f32 + 0.5) / side as f32 / 2.0 - 1.0
        };
        let samples =
            (0..16).map(|n| color(place(px, width, n % 4), place(py, height, n / 4), frame));
        let sum =
            samples.fold([0.0; 4], |sum, s| [0, 1, 2, 3].map(|c| sum[c] + s[c].clamp(0.0, 1.0)));
        Rgba(sum.map(|total| (total / 16.0 * 255.0).round() as u8))
    })
}

fn puff(x: f32, y: f32, frame: u32) -> Shade {
    let thickness = |x: f32, y: f32| 0.8 - x.hypot(y) + 0.42 * clouds(x * 2.2, y * 2.2, frame + 1);
    let lit = thickness(x, y) - thickness(x - 0.06, y - 0.09);
    (0.86 + 0.9 * lit, smooth(-0.1, 0.6, thickness(x, y)) * smooth(1.0, 0.8, x.hypot(y)))
}

/// A tongue of flame that rises, tears and burns away over eight frames.
fn flame(x: f32, y: f32, frame: u32) -> Shade {
    let time = frame as f32 / 8.0;
    let height = (1.0 - y) / 2.0;
    let x = x + 0.7 * height * clouds(x * 0.8, y * 1.3 + time * 2.2, 21);
    let width = 2.0 * (height - 0.04).max(0.0).sqrt() * (1.0 - height).powf(1.1) + 1e-3;
    let torn = (0.25 + 0.9 * height) * clouds(x * 2.6, y * 1.7 + time * 3.0, 22);
    let heat = 1.0 - (x / width).powi(2) + torn - 0.55 * time * time - 0.25 * height;
    (1.0, smooth(0.0, 0.9, heat) * smooth(1.0, 0.8, y.abs()))
}

fn star(x: f32, y: f32) -> Shade {
    let corner = |n: usize| {
        let angle = n as f32 * PI / 5.0;
        let radius = [0.92, 0.4][n % 2];
        (angle.sin() * radius, -angle.cos() * radius)
    };
    let facet = (x.atan2(-y) * 5.0).sin().signum();
    (0.94 + 0.06 * facet, solid(polygon(x, y, &std::array::from_fn::<_, 10, _>(corner)) - 0.04))
}

fn orb(x: f32, y: f32) -> Shade {
    let r = x.hypot(y) / 0.97;
    let light = (-0.45 * x - 0.55 * y + 0.7 * (1.0 - r * r).max(0.0).sqrt()).max(0.0);
    (0.3 + 0.7 * light + 0.15 * r.powi(8), solid(r - 1.0))
}

fn arrow(x: f32, y: f32) -> Shade {
    let y = y * 48.0 / 256.0;
    let head = polygon(x, y, &[(0.99, 0.0), (0.62, 0.13), (0.69, 0.0), (0.62, -0.13)]);
    let vanes = polygon(x, y.abs(), &[(-0.55, 0.0), (-0.72, 0.14), (-0.98, 0.14), (-0.86, 0.0)]);
    let shaft = segment(x, y, [-0.92, 0.0, 0.7, 0.0]) - 0.026;
    let grey = match (head < 0.01, shaft < 0.0) {
        (true, _) => 0.92 - 0.08 * y.signum(),
        (_, true) => 0.62 - 4.0 * y,
        _ => 0.92 + 0.08 * ((x + y.abs()) * 70.0).sin(),
    };
    (grey, solid(head.min(vanes).min(shaft)))
}

fn snowflake(x: f32, y: f32) -> Shade {
    let angle = (y.atan2(x).rem_euclid(TAU / 6.0) - TAU / 12.0).abs();
    let u = x.hypot(y) * angle.cos();
    let v = x.hypot(y) * angle.sin();
    let twigs = [[0.0, 0.0, 0.9, 0.0], [0.35, 0.0, 0.53, 0.22], [0.62, 0.0, 0.76, 0.17]];
    (1.0, solid(twigs.map(|twig| segment(u, v, twig)).into_iter().fold(1.0, f32::min) - 0.05))
}

fn shard(x: f32, y: f32, frame: u32) -> Shade {
    let outlines: [&[(f32, f32)]; 4] = [
        &[(-0.85, -0.3), (0.9, -0.55), (-0.1, 0.8)],
        &[(-0.9, 0.1), (-0.2, -0.5), (0.9, -0.1), (0.1, 0.45)],
        &[(-0.6, -0.7), (0.4, -0.8), (0.8, 0.2), (-0.1, 0.8), (-0.7, 0.2)],
        &[(-0.9, 0.5), (0.85, -0.6), (0.4, 0.45)],
    ];
    let edge = polygon(x, y, outlines[frame as usize]);
    (if y + 0.4 * x < 0.0 { 0.95 } else { 0.68 } + 0.2 * smooth(-0.1, 0.0, edge), solid(edge))
}

fn leaf(x: f32, y: f32, frame: u32) -> Shade {
    let (plump, lobes) = [(0.5, 0.0), (0.36, 0.0), (0.55, 0.22), (0.62, 0.06)][frame as usize];
    let y = y + 0.16 * (x * x - 0.5);
    let along = ((x + 0.7) / 1.62).clamp(0.0, 1.0);
    let width =
        plump * (PI * along.powf(0.75)).sin().max(0.0) * (1.0 - lobes * (along * 13.0).sin().abs());
    let stem = segment(x, y, [-0.92, 0.0, 0.6, 0.0]) - 0.025;
    let vein = smooth(0.9, 1.0, ((x - y.abs() * 1.2) * 17.0).sin()).max(solid(stem));
    (0.9 - 0.08 * y.signum() - 0.22 * vein, solid((y.abs() - width + 0.01).min(stem)))
}

/// Half a turn of a coin, which then looks as it did at first.
fn coin(x: f32, y: f32, frame: u32) -> Shade {
    let (sin, cos) = (frame as f32 * PI / 8.0).sin_cos();
    let width = 0.9 * cos.abs().max(0.03);
    let rim = 0.1 * sin * cos.signum();
    let u = (x - rim) / width;
    let v = y / 0.9;
    let body = ((x.abs() - rim.abs()).max(0.0) / width).hypot(v);
    let grey = match u.hypot(v) {
        1.0.. => 0.6,
        0.8.. => 0.95 - 0.08 * v,
        0.7.. => 0.66 + 0.1 * v,
        _ if u.abs() / 0.3 + v.abs() / 0.46 < 1.0 => 1.0,
        _ => 0.82 - 0.07 * (u + v),
    };
    (grey, solid(body - 1.0))
}

/// A crescent that is thickest and brightest near its leading tip.
fn slash(x: f32, y: f32) -> Shade {
    let along = (y.atan2(x) / 2.6 + 0.6).clamp(0.0, 1.0);
    let thick = 0.42 * along.powf(1.6) * (1.0 - along.powi(5)) + 1e-4;
    let depth = (0.94 - x.hypot(y)) / thick;
    let grain = 0.8 + 0.2 * (x.hypot(y) * 90.0).sin() * depth.clamp(0.0, 1.0);
    (
        1.0,
        solid(x.hypot(y) - 0.94)
            * smooth(1.3, 0.0, depth)
            * smooth(0.0, 0.45, along)
            * smooth(1.0, 0.99, along)
            * grain,
    )
}

/// A magic circle: rings, two squares, and a band of made-up signs.
fn runes(x: f32, y: f32) -> Shade {
    let r = x.hypot(y);
    let rings = [0.96, 0.92, 0.7, 0.46, 0.2].map(|ring: f32| (r - ring).abs());
    let corner = |n: u8| (f32::from(n) * TAU / 8.0).sin_cos();
    let sides = (0..8).map(|n| {
        let (ax, ay) = corner(n);
        let (bx, by) = corner(n + 2);
        segment(x, y, [ax, ay, bx, by].map(|c| c * 0.7))
    });
    let turns = (y.atan2(x) / TAU + 1.0) * 24.0;
    let u = (turns.fract() - 0.5) * 0.21;
    let v = r - 0.81;
    let sign = turns as i32 % 24;
    let strokes = (0..3).map(|n| {
        let place = |part: u32| ((hash(sign, n, part) * 3.0).floor() - 1.0) * 0.055;
        segment(u, v, [place(1) * 0.8, -0.055, place(2) * 0.8, place(3).max(0.0)])
    });
    let nearest = rings.into_iter().chain(sides).chain(strokes).fold(1.0, f32::min);
    (1.0, solid(nearest - 0.008).max(0.3 * bell(nearest / 0.04, 2.0)))
}

fn button(x: f32, y: f32) -> Shade {
    let edge = (x.abs() * 4.0 - 3.5).max(0.0).hypot((y.abs() - 0.5).max(0.0)) - 0.46;
    let face = 0.62 - 0.14 * y + 0.08 * smooth(0.02, -0.02, y);
    (face + (1.0 - face) * smooth(-0.13, -0.09, edge), solid(edge))
}

/// Planks behind a nailed frame and a brace.
fn wooden_crate(x: f32, y: f32) -> [f32; 4] {
    let frame = x.abs().max(y.abs()) - 0.74;
    let brace = 0.15 - (x + y).abs() * 0.707;
    let (along, across, tone) = match () {
        () if y.abs() > 0.74 => (x, y, 1.0),
        () if frame > 0.0 => (y, x, 0.94),
        () if brace > 0.0 => ((x - y) * 0.707, (x + y) * 0.707, 0.97),
        () => (y, x, 0.7 + 0.1 * hash(((x + 0.74) / 0.37) as i32, 0, 3)),
    };
    let gap = ((x + 0.74) / 0.37).fract() - 0.5;
    let sunk = smooth(-0.12, 0.0, frame.max(brace)).max(smooth(0.43, 0.49, gap.abs()));
    let shadow = if frame.max(brace) < 0.0 { 1.0 - 0.5 * sunk } else { 1.0 };
    let rim = 1.0 - 0.5 * smooth(0.21, 0.25, frame);
    let light = tone * shadow * rim * (0.95 + 0.3 * clouds(along * 0.5, across * 7.0, 5));
    let nail = solid((x.abs() - 0.86).hypot(y.abs() - 0.86) - 0.045);
    let [red, green, blue] =
        [0.84, 0.58, 0.3].map(|wood| wood * light * (1.0 - nail) + 0.25 * nail);
    [red, green, blue, 1.0]
}

/// `#` is white, `+` is grey and anything else is clear.
fn pixel_art(name: &str, rows: &[&str]) -> ImageResult<()> {
    let pixel = |x: u32, y: u32| match rows[y as usize].as_bytes()[x as usize] {
        b'#' => Rgba([255; 4]),
        b'+' => Rgba([170, 170, 170, 255]),
        _ => Rgba([255, 255, 255, 0]),
    };
    let image = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, pixel);
    image.save(format!("assets/textures/{name}.png"))
}

const DIGITS: [&str; 8] = [
    ".###....##..####..####..##.##.#####..###..#####..###...###..",
    "##.##..###.....##....##.##.##.##....##.......##.##.##.##.##.",
    "##.##...##.....##....##.##.##.####..####.....##.##.##.##.##.",
    "##.##...##...###...###..#####....##.##.##...##...###...####.",
    "##.##...##..##.......##....##....##.##.##..##...##.##....##.",
    "##.##...##..##.......##....##....##.##.##..##...##.##....##.",
    ".+++...++++.+++++.++++.....++.++++...+++...++....+++...+++..",
    "............................................................",
];

const PUFF: [&str; 8] = [
    "..........####....####....#..#..#......#",
    ".........######..######..##..##.........",
    "...##...###########..#####....##........",
    "..####..##########....##................",
    "..####..+######+##....##................",
    "...++...++####+++##..##++#....#+........",
    ".........++++++..++++++..++..++.........",
    "..........++++....++++....+..+..+......+",
];

const STAR: [&str; 7] = [
    ".................#......+...",
    "..........+......#..........",
    "...+......#.....+#+.........",
    "..+#+...+###+.#######+..#..+",
    "...+......#.....+#+.........",
    "..........+......#..........",
    ".................#......+...",
];

/// An arc of embers that ends in a spark, on a dark tile.
fn icon(x: f32, y: f32) -> [f32; 4] {
    let tile = (x.abs() - 0.6).max(0.0).hypot((y.abs() - 0.6).max(0.0)) - 0.36;
    let ember = |n: u8| {
        let t = f32::from(n) / 6.0;
        solid(
            (x + 0.62 - 0.98 * t * t.sqrt()).hypot(y - 0.58 + 0.9 * t * (2.0 - t))
                - 0.04
                - 0.07 * t,
        )
    };
    let u = (x - 0.34) / 0.56;
    let v = (y + 0.3) / 0.56;
    let spark = solid(u.abs().powf(0.6) + v.abs().powf(0.6) - 1.0);
    let warm = (0..5).map(ember).fold(0.45 * bell(u.hypot(v) / 1.3, 3.0), f32::max);
    let mix = |dark: f32, orange: f32, pale: f32| {
        (dark + (orange - dark) * warm) * (1.0 - spark) + pale * spark
    };
    [mix(0.09, 1.0, 1.0), mix(0.1, 0.6, 0.94), mix(0.14, 0.24, 0.8), solid(tile)]
}
