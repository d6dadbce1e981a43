use super::*;
use crate::ballistics::Launch;
use crate::ballistics::travel::Clock;
use crate::math::random::Property;
use crate::simd::{LANES, Lanes, lanes};
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::f32::consts::PI;

fn compile(text: &str) -> Result<Formula, FormulaError> {
    Formula::compile(text, &Constants::default())
}

/// Lane n is particle n mod 7 at frame n, in a life of 2 s.
fn run(text: &str) -> Lanes {
    let mut launch = Launch::new(1);
    launch.index = lanes(|i| (i % 7) as f32).into();
    launch.key = lanes(|i| (i % 7) as u32);
    launch.life = [2.0; LANES];
    launch.burst_number = [3.0; LANES].into();
    let time = lanes(|i| i as f32 / 60.0);
    let clock = Clock { launch: &launch, time: &time, begun: &[0.0; LANES] };
    let formula = compile(text).unwrap_or_else(|error| panic!("{text}: {error:?}"));
    formula.run(Inputs { clock, random: &[0.25; LANES], property: Property::TRAVEL })
}

#[test]
fn the_library_gives_its_specified_values() {
    for (call, expected) in [
        ("Utils.PositiveMod(5, 3)", 2.0),
        ("Utils.PositiveMod(-5, 3)", 1.0),
        ("Utils.FloorDivide(10, 3)", 3.0),
        ("Utils.FloorDivide(-4, 3)", -2.0),
        ("Utils.FloorDivide(4, 0)", 0.0),
        ("Utils.Cell(-1)", -1.0),
        ("Utils.Cell(32)", 2.0),
        ("Utils.ToTargetValue(1, 10, 5)", 6.0),
        ("Utils.ToTargetValue(6, 10, 5)", 10.0),
        ("Utils.SlowSpeed1D(-3, 5)", 0.0),
        ("Utils.SinValue(15, 60)", 1.0),
        ("Utils.CosValue(15, 60, Utils.PI_OVER_2)", -1.0),
        ("Utils.GetDistance(3, 4)", 5.0),
        ("Utils.GetPointsDistance(1, 0, 4, 4)", 5.0),
        ("Utils.GetPointSegmentDistance(5, 2, 0, 0, 9, 0)", 2.0),
        ("Utils.GetPointSegmentDistance(3, 4, 0, 0, 0, 0)", 5.0),
        ("Utils.GetAngle(0, 1)", PI / 2.0),
        ("Utils.FixAngle(-Utils.PI)", PI),
        ("Utils.FixAngle(7)", 7.0 - 2.0 * PI),
        ("Utils.RandInt(0) + Utils.RandIntArea(4, -1) + Utils.RandTry(0)", 4.0),
        ("Math.round(-2.5) + Math.round(2.5)", 1.0),
        ("-7 % 3", -1.0),
        ("Math.max(1, 9, 3) + Math.min(4, 2)", 11.0),
        ("Math.log(Math.E) + Math.atan2(1, 0) + Math.sign(-4) + Math.ceil(0.2)", 1.0 + PI / 2.0),
        ("p.seconds + p.life + p.burst + p.ran", 0.5 + 0.25 + 3.0 + 0.25),
        ("1e2 + .5 + 2.", 102.5),
    ] {
        let value = run(&format!("return {call}"))[30];
        assert!((value - expected).abs() < 1e-5, "{call} gave {value}");
    }
}

#[test]
fn scopes_follow_javascript() {
    assert_eq!(run("var x = 1; { let x = 2; var y = x } var x; return x * 10 + y")[0], 12.0);
    assert_eq!(run("if (p.time > 1) return 5; else x = 2\nx *= 3\nreturn x")[..3], [6.0, 6.0, 5.0]);
    assert!(run("if (p.time > 1) return 5")[0].is_nan());
    assert_eq!(run(" // nothing")[0], 0.0);
}

#[test]
fn random_calls_are_repeatable() {
    let kept = run("return Utils.RandDouble(1)");
    assert!(kept[0] == kept[7] && kept[0] != kept[1], "one value for each particle's life");
    assert!(run("return Utils.RandDouble(1) - Utils.RandDouble(1)")[0] != 0.0, "one for each call");
    assert!(run("return Utils.RandInt(3)").iter().all(|n| [0.0, 1.0, 2.0].contains(n)));
    let fresh = run("return Math.random()");
    assert!(fresh[0] != fresh[7], "a new value each frame");
    assert_eq!(fresh, run("return Math.random()"));
}

#[test]
fn errors_point_at_their_cause() {
    let deep = format!("return {}1", "(".repeat(65));
    for (text, at, says) in [
        ("return p.tmie * 2", "p.tmie", "did you mean `p.time`"),
        ("return sin(1)", "sin", "did you mean `Math.sin`"),
        ("var x = 1；", "；", "type `;`"),
        ("retrun 1", "retrun", "did you mean `return`"),
        ("return Math.pow(2)", "Math.pow", "takes 2"),
        ("while (1) {}", "while", "no `while`"),
        ("p.time = 1", "p.time", "cannot be changed"),
        ("const k = 1; k = 2", "k", "constant"),
        ("var x = 1", "1", "return"),
        (&deep, "1", "limit of 64"),
    ] {
        let error = compile(text).unwrap_err();
        assert_eq!(&text[error.span], at, "{text}");
        assert!(error.message.to_string().contains(says), "{text}: {}", error.message);
    }
    assert!(
        compile(&" ".repeat(16_385)).unwrap_err().message.to_string().contains("limit of 16384")
    );
}

/// A random piece of a formula: its text, and a plain evaluator for one particle.
struct Piece<T>(String, Evaluator<T>);
type Evaluator<T> = Box<dyn Fn(&mut [f32; 4]) -> T>;

/// Slots: `p.time`, `p.index`, and the variables `x` and `y`.
const SLOTS: [&str; 4] = ["p.time", "p.index", "x", "y"];

fn truth(value: f32) -> bool {
    value != 0.0 && !value.is_nan()
}

/// Brackets appear only where precedence needs them, so the parser's table is tested too.
fn expression(rng: &mut Rng, depth: u32, binds: u8) -> Piece<f32> {
    type Binary = (&'static str, u8, fn(f32, f32) -> f32);
    const BINARY: [Binary; 11] = [
        ("||", 1, |a, b| if truth(a) { a } else { b }),
        ("&&", 2, |a, b| if truth(a) { b } else { a }),
        ("===", 3, |a, b| f32::from(a == b)),
        ("!=", 3, |a, b| f32::from(a != b)),
        ("<", 4, |a, b| f32::from(a < b)),
        (">=", 4, |a, b| f32::from(a >= b)),
        ("+", 5, |a, b| a + b),
        ("-", 5, |a, b| a - b),
        ("*", 6, |a, b| a * b),
        ("/", 6, |a, b| a / b),
        ("%", 6, |a, b| a % b),
    ];
    let choice = rng.random_range(0..if depth == 0 { 2 } else { 9 });
    let slot = rng.random_range(0..4);
    let number = rng.random_range(0..12) as f32 / 2.0;
    let (symbol, power, apply) = *BINARY.choose(rng).unwrap();
    let mut part = |binds| expression(rng, depth - 1, binds);
    let (power, piece) = match choice {
        0 => (9, Piece(number.to_string(), Box::new(move |_| number))),
        1 => (9, Piece(SLOTS[slot].into(), Box::new(move |v| v[slot]))),
        2 => {
            let Piece(text, a) = part(7);
            (7, Piece(format!("- !{text}"), Box::new(move |v| -f32::from(!truth(a(v))))))
        }
        3 => {
            let Piece(text, a) = part(0);
            (9, Piece(format!("Math.floor({text})"), Box::new(move |v| a(v).floor())))
        }
        4 => {
            let test = part(1);
            let a = part(0);
            let b = part(0);
            let text = format!("{} ? {} : {}", test.0, a.0, b.0);
            (0, Piece(text, Box::new(move |v| if truth(test.1(v)) { a.1(v) } else { b.1(v) })))
        }
        _ => {
            let a = part(power);
            let b = part(power + 1);
            let text = format!("{} {symbol} {}", a.0, b.0);
            (power, Piece(text, Box::new(move |v| apply(a.1(v), b.1(v)))))
        }
    };
    if power < binds { Piece(format!("({})", piece.0), piece.1) } else { piece }
}

fn statement(rng: &mut Rng, depth: u32) -> Piece<Option<f32>> {
    let Piece(text, value) = expression(rng, 3, 0);
    let slot = rng.random_range(2..4);
    match rng.random_range(0..if depth == 0 { 4 } else { 9 }) {
        0 => Piece(format!("return {text};"), Box::new(move |v| Some(value(v)))),
        1..4 => Piece(
            format!("{} -= {text};", SLOTS[slot]),
            Box::new(move |v| {
                v[slot] -= value(v);
                None
            }),
        ),
        4..6 => {
            let a = statement(rng, depth - 1);
            let b = statement(rng, depth - 1);
            Piece(format!("{{ {} {} }}", a.0, b.0), Box::new(move |v| a.1(v).or_else(|| b.1(v))))
        }
        _ => {
            let a = statement(rng, depth - 1);
            let b = statement(rng, depth - 1);
            let text = format!("if ({text}) {{ {} }} else {}", a.0, b.0);
            Piece(text, Box::new(move |v| if truth(value(v)) { a.1(v) } else { b.1(v) }))
        }
    }
}

#[test]
fn compiled_formulas_agree_with_a_plain_evaluator() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..1500 {
        let Piece(body, evaluate) = statement(&mut rng, 3);
        let text = format!("var x = 1, y = p.time; {body} return x + y");
        for (lane, compiled) in run(&text).into_iter().enumerate() {
            let mut slots = [lane as f32, (lane % 7) as f32, 1.0, lane as f32];
            let plain = evaluate(&mut slots).unwrap_or(slots[2] + slots[3]);
            assert!(compiled == plain || compiled.is_nan() && plain.is_nan(), "{text} at {lane}");
        }
    }
}

#[test]
fn random_text_compiles_or_gets_an_error_inside_it() {
    let words = "return return var let if else ( ) { } ; , = += ? : - ! * /* */ // \n 1 2e .5 x x \
                 p.time Math.min( Math.random() （ 速 \" ++";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = Rng::seed_from_u64(2);
    let mut compiled = 0;
    for _ in 0..30_000 {
        let count = rng.random_range(0..9);
        let text: Vec<&str> = (0..count).map(|_| *words.choose(&mut rng).unwrap()).collect();
        let text = text.join(if rng.random() { " " } else { "" });
        match compile(&text) {
            Ok(_) => compiled += run(&text).len() / LANES,
            Err(error) => assert!(text.get(error.span).is_some(), "{text}"),
        }
    }
    assert!(compiled > 1000);
}
