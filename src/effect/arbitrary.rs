//! Seeded random presets for property tests. Between them they use every field.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// A grammar. `<name>` is another rule, `<low high>` a number, `<low..high>` a whole number and
/// `{a|b}` a choice. `?field` is there half the time.
const RULES: &[(&str, &str)] = &[
    (
        "effect",
        r#"Effect(version: 1, ?name: "Odd \"name\" 名", ?category: "Test", ?seed: <0..99>, duration: <0.5 1.5>, ?looping: true, ?prewarm: true,
        rails: ⟦"r": (anchors: [<anchor>, <anchor>, <anchor>], ?closed: true,)⟧, targets: ⟦"t": <xy>⟧,
        colliders: ⟦"c": (shape: <outline>, ?role: {Solid|KillInside|KillOutside},), "floor": (shape: Floor(y: 60, depth: <0 30>))⟧,
        emitters: [(name: "a", <root> <emitter>), (name: "b", parent: <parent>, <child> <emitter>),
        (name: "c", track: (rides_on: "a", ?spin: 90,), <root> <emitter>)], ?files: ⟦"note": "aGk="⟧,)"#,
    ),
    (
        "root",
        "emission: (?rate: <5 40>, ?rate_over_cycle: <curve>, ?group: <1..5>, ?bursts: [<burst>, <burst>], ?distance: (spacing: <5 30>, max_rate: 40), ?population: (count: <1..9>, ?delay: 0.2, ?fill: 0.1,),),",
    ),
    (
        "child",
        "?track: <track>, emission: (?rate: <2 9>, ?bursts: [(count: <1..3>)], ?distance: (spacing: 25, max_rate: 9),),",
    ),
    (
        "parent",
        r#"(emitter: "a", on: {Birth|Collision|Arrival|Death|Flight}, ?probability: 0.6, ?inherit_color: true, ?inherit_size: true, ?align: true,)"#,
    ),
    (
        "burst",
        "(?time: <0 0.6>, count: <1..6>, ?cycles: <1..4>, ?interval: <0 0.3>, ?probability: 0.7, ?turn: 7, ?seed: <0..3>,)",
    ),
    ("track", "(?ballistic: <ballistic>, ?period: <0.3 2>, ?squash: 0.5, ?spin: <-200 200>,)"),
    (
        "emitter",
        r#"?seed: <0..2>, ?start: <0 0.3>, ?duration: <0.2 1>, ?position: <xy>, ?space: Local, ?shape: <shape>,
        ?placement: (?rotation: <-180 180>, ?scale: (<0.2 2>, <-2 2>), ?even: true, ?outward: true,), lifetime: {0.5|(0.2, 0.9)},
        ?ballistic: {<ballistic>|<ballistic>|<phases>}, {<timing> reverse: true),|<timing>), <physics>|<physics>}
        ?velocity: (?gravity: (<-50 50>, <0 600>), ?drag: (0, 3), ?inherit: 0.5, ?squash: 0.4, ?x: <curve>, ?y: <curve>, ?orbit: <curve>, ?speed: <curve>,),
        ?size: (?height: (3, 9), <varying>), ?rotation: (?spin: <range>, ?face_motion: true, <varying>), ?alpha: (<varying>),
        ?color: (?start: <color>, ?end: <color>, ?palette: [<rgb>, <rgb>], ?pick: {Index|BirthTime(0.7)}, ?over_life: <gradient>, ?or_over_life: <gradient>, ?period: 0.4,),
        ?sprite: (?image: Builtin("{disc|puffs}"), ?blend: {Add|Multiply|Screen}, {hidden: true,|||} ?pivot: (0, 1), ?stretch: 0.05, ?nearest: true, ?snap: 2, ?newest_behind: true,
            ?flipbook: (columns: 2, ?rows: 3, ?frames: 4, ?fps: 12, ?first: {Random|Index},),),
        {text: (strings: ["Hit #", "Miss"], ?in_order: true, numbers: (-5, 120), ?spacing: 0.1, ?outline: 0.05, ?outline_color: <rgb>,),|text: (numbers: 7, font: Sheet(image: Builtin("pixel-digits"), ?characters: "9876543210", ?rows: 2,)),|shatter: (?time: 0.1, pieces: {Grid(2, 3)|Shards(5)}, ?impact: <xy>,),|||||}
        ?trail: (?share: 0.5, ?lifetime: <0.05 0.4>, ?die_with_particle: true, ?strip: <strip>,), ?ribbon: (?count: 2, ?strip: <strip>,), ?hitbox: (?shape: Rectangle, ?scale: 0.5,),"#,
    ),
    (
        "timing",
        "timing: (?delay: (0, 0.1), ?stagger: <-0.05 0.05>, ?duration: (0.1, 0.6), ?delay_curves: true,",
    ),
    (
        "physics",
        r#"?forces: (?friction: (0, 90), ?max_speed: 150, ?radial: <range>, ?tangential: <range>, ?attractors: [(?position: <xy>, ?target: "t", ?pull: 300, ?swirl: 200, ?radius: 40,)],),
        ?noise: (strength: 40, ?scale: 30, ?change: 2,), ?collision: (?with: ["floor"], ?response: {Stick|Die}, ?bounce: (0.2, 0.9), ?friction: 0.3, ?radius: 3, ?quiver: 10, ?max_events: 3,),"#,
    ),
    (
        "strip",
        r#"(?width: 0.5, ?width_along: <curve>, ?color_along: <gradient>, ?alpha_along: <curve>, ?own_color: true, ?image: Builtin("streak"),)"#,
    ),
    (
        "varying",
        "?start: <range>, ?end: <range>, ?over_life: <curve>, ?or_over_life: <curve>, ?period: 0.3,",
    ),
    (
        "shape",
        r#"{Circle(radius: <0 40>, ?inner_radius: <0 40>, ?arc: 200,)|Rectangle(width: <0 50>, ?height: 20, ?border: true,)|Edge(length: 50)|Cone(?width: 20, ?length: 40, ?angle: 50,)|Rail("r")|Image(image: Builtin("heart"), ?width: 60, ?threshold: 0.3, ?colored: false,)}"#,
    ),
    (
        "ballistic",
        r#"{Polar(?travel: <travel>, ?direction: <direction>,)|Polar(travel: (speed: 200), direction: (law: Ring, angle: 80))|Cartesian(?x: <travel>, ?y: <travel>, ?rotation: 30,)|Rail(rail: "r", travel: <travel>, ?rotation: 20, ?at_end: {Loop|PingPong|Die}, ?spread: 9, ?pin: "t",)|TwoPoint(target: {Relative<xy>|Absolute<xy>|Named("t")}, ?easing: <easing>, ?inward: true,)}"#,
    ),
    (
        "phases",
        "{Phases(phases: [(ballistic: Polar(travel: <travel>), duration: 0.1), (duration: 0.1), (ballistic: <ballistic>, duration: 0.25)])|Phases(phases: [(ballistic: Cartesian(y: <travel>), duration: 0.1), (ballistic: TwoPoint(target: Relative<xy>))], repeat: 3)}",
    ),
    (
        "easing",
        "{Still|Instant|EaseInOut|EaseOut|Parabola(speed: 300, angle: -60)|Back|Bounce|Spring|Curve(<curve>)}",
    ),
    (
        "travel",
        r#"(speed: <-100 500>, ?wave: 80, ?accel: <-300 300>, ?min_speed: 0, ?max_speed: 250, ?offset: <range>, {formula: "// 注\nreturn p.v0 * p.time + 9 * Math.sin(p.time / 4 + p.ran) + Utils.RandSym(3) + Math.random()",||})"#,
    ),
    (
        "direction",
        r#"(law: {Fixed|Ring|RingRandom|RingJitter|Fan|FanRandom|Formula("return p.sFace + p.index * 40 + p.life * 90")}, ?angle: <-180 180>, ?spread: 90, ?gap: 20, ?turn_rate: <range>, ?facing: 10, ?aim: "t",)"#,
    ),
    (
        "outline",
        "{Line(from: <xy>, to: <xy>)|Circle(center: <xy>, radius: <5 150>)|Rectangle(center: <xy>, size: (<5 250>, <5 250>))}",
    ),
    ("anchor", "(at: <xy>, ?enter: <xy>, ?leave: <xy>,)"),
    (
        "curve",
        "[(at: <0 1>, value: <0 2>, ?ease: {Smooth|Step},), (at: <0 1>, value: <0 2>, ?ease: Smooth,), (at: 1, value: 1)]",
    ),
    ("gradient", "[(at: <0 1>, value: <rgb>, ?ease: Step,), (at: <0 1>, value: <rgb>)]"),
    ("color", "{<rgb>|(<rgb>, <rgb>)|(red: (0, 1), green: 0.5, blue: (-1, 2))}"),
    ("rgb", r##""#<100000..999999>""##),
    ("range", "{<0 30>|(<-5 10>, <10 60>)}"),
    ("xy", "(<-90 90>, <-90 90>)"),
];

pub fn preset(seed: u64) -> String {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let text = expand("<effect>", &mut rng).replace('⟦', "{").replace('⟧', "}");
    let track = expand("?track: <track>,", &mut rng);
    text.replace(r#"(name: "a","#, &format!(r#"(name: "a", {track}"#))
}

/// The places of `wanted` that lie outside any brackets or string.
fn outermost(text: &str, wanted: char, brackets: &str) -> Vec<usize> {
    let (mut depth, mut quoted) = (0, false);
    let found = text.char_indices().filter(|&(_, c)| {
        quoted ^= c == '"' && wanted == ',';
        let here = depth == 0 && !quoted && c == wanted;
        depth += brackets.find(c).map_or(0, |place| if place % 2 == 0 { 1 } else { -1 });
        here
    });
    found.map(|(place, _)| place).collect()
}

fn expand(text: &str, rng: &mut Xoshiro256PlusPlus) -> String {
    let Some(start) = text.find(['<', '{', '?']) else { return text.to_owned() };
    let rest = &text[start + 1..];
    let (middle, end) = match &text[start..=start] {
        "?" => {
            let end = outermost(rest, ',', "()[]{}")[0];
            (if rng.random() { expand(&rest[..=end], rng) } else { String::new() }, end)
        }
        "{" => {
            let end = outermost(rest, '}', "{}")[0];
            let bars = outermost(&rest[..end], '|', "{}");
            let choice = rng.random_range(0..=bars.len());
            let from = if choice == 0 { 0 } else { bars[choice - 1] + 1 };
            (expand(&rest[from..*bars.get(choice).unwrap_or(&end)], rng), end)
        }
        _ => {
            let name = &rest[..rest.find('>').unwrap()];
            let text = if let Some((low, high)) = name.split_once("..") {
                rng.random_range(low.parse::<u32>().unwrap()..=high.parse().unwrap()).to_string()
            } else if let Some((low, high)) = name.split_once(' ') {
                rng.random_range(low.parse::<f64>().unwrap()..high.parse().unwrap()).to_string()
            } else {
                expand(RULES.iter().find(|rule| rule.0 == name).unwrap().1, rng)
            };
            (text, name.len())
        }
    };
    format!("{}{middle}{}", &text[..start], expand(&rest[end + 1..], rng))
}
