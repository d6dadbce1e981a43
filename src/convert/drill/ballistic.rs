//! A ballistic struct as an emitter's motion.

use super::fields::Fields;
use super::particles::opacity;
use super::{
    CARTESIAN, DIRECTION_LAWS, DISTANCE_LAWS, DistanceLaw, FPS, POLAR, RAIL, literal, rewrite,
};
use crate::ballistics::formula::{Constants, Formula};
use crate::ballistics::{
    Anchor, Ballistic, Cartesian, Direction, Easing, Law, Parabola, Polar, Rail, RailMotion,
    Target, Travel, TwoPoint,
};
use crate::convert::import::{Draft, Reader};
use crate::convert::tidy;
use crate::effect::{Burst, Image};
use crate::message::{Message, message};
use crate::schema::{Problem, Whole};
use crate::values::{Key, Range, Xy};

/// The field of a shatter that holds its pieces' ballistic.
pub const PIECES: &str = "碎片弹道";
/// The same of a gauge, for the piece of its bar that pops up.
pub const POP_UP: &str = "弹出条弹道";
const USUAL_FRAMES: f64 = 60.0;

/// The fades of the floating numbers, as opacity presets.
const FADES: [(&str, &str); 3] = [
    ("瞬间消失", "保持原透明度"),
    ("线性消失", "逐渐消失"),
    ("等一半时间后线性消失", "等一半时间后逐渐消失"),
];

/// Whole frames.
struct Times {
    delay: f64,
    stagger: f64,
    moving: f64,
    after: f64,
}

impl Times {
    fn read(fields: &Fields, key: &str) -> Self {
        if !fields.has(key) {
            fields
                .notes()
                .add(message!("the game sets how long it moves; {} frames are used", USUAL_FRAMES));
        }
        let moving = fields.number(key, USUAL_FRAMES).floor().max(1.0);
        let wait = |key: &str| fields.number(key, 0.0).ceil().max(0.0);
        let delay = wait("开始移动前延迟时间") + wait("移动延迟");
        Self { delay, stagger: 0.0, moving, after: wait("移动结束后等待时间") }
    }

    /// Fires `count` particles, again and again so that there is something to see.
    fn fire(&self, count: f64, image: &str, effect: &mut Draft) {
        let last_frame = self.delay + self.moving + self.after + (count - 1.0) * self.stagger.abs();
        // The plugin shows its last frame too.
        let life = (last_frame + 1.0) / FPS;
        effect.preset.duration = life;
        effect.preset.looping = true;
        let emitter = effect.emitter();
        emitter.emission.bursts.push(Burst { count: Whole(count as u64), ..Burst::default() });
        emitter.lifetime = Range::fixed(life);
        emitter.timing.delay = Range::fixed(self.delay / FPS);
        emitter.timing.stagger = self.stagger / FPS;
        emitter.timing.duration = Some(Range::fixed(self.moving / FPS));
        emitter.sprite.image = Image::Builtin(image.into());
    }
}

fn single(image: &str, fields: &Fields, effect: &mut Draft) {
    Times::read(fields, "移动时长").fire(1.0, image, effect);
    motion(fields, 1.0, effect);
}

/// A floating text.
pub fn text(fields: &Fields, effect: &mut Draft) {
    single("disc", fields, effect);
    effect.emitter().alpha.over_life = opacity(fields, "透明度模式", FADES[2].1);
}

/// A floating number.
pub fn number(fields: &Fields, effect: &mut Draft) {
    single("disc", fields, effect);
    let fade = fields.named("消失方式", &FADES, 0);
    effect.emitter().alpha.over_life = opacity(fields, "透明度模式", fade);
}

/// The piece that a gauge's bar loses. Its fade is the plugin's own parabola.
pub fn pop_up(fields: &Fields, effect: &mut Draft) {
    single("square", fields, effect);
    let key = |at: f64| Key::new(tidy(at), tidy(1.0 - 2.0 * at + at * at / 2.0));
    let gone = 2.0 - std::f64::consts::SQRT_2;
    effect.emitter().alpha.over_life = [0.0, 0.2, 0.4, gone].into_iter().map(key).collect();
    fields.pass_over(&["标签"]);
}

pub fn shatter(parent: &Fields, fields: &Fields, effect: &mut Draft) {
    let side = |key| parent.number(key, 4.0).floor().max(1.0);
    let [columns, rows] = ["切割矩阵列数", "切割矩阵行数"].map(side);
    let stagger = parent.number("碎片依次延迟间隔", 0.0);
    Times { stagger, ..Times::read(parent, "碎片持续时长") }.fire(columns * rows, "square", effect);
    motion(fields, parent.number("碎片速度倍率", 1.0), effect);
    effect.emitter().alpha.over_life = opacity(parent, "透明度模式", FADES[0].1);
    effect.notes.add(message!(
        "the game chooses what breaks, so its {}×{} pieces are squares that leave from \
         one point; give the emitter an image and a shatter to break that",
        columns,
        rows
    ));
    parent.pass_over(&["碎片切割方式"]);
    fields.pass_over(&["标签"]);
    fields.note_the_unread();
}

/// A button's slide to its resting place, which is the origin here.
pub fn slide(fields: &Fields, effect: &mut Draft) {
    let easings = [
        ("匀速移动", Easing::Linear),
        ("不移动", Easing::Still),
        ("瞬间移动", Easing::Instant),
        ("增减速移动", Easing::EaseInOut),
        ("弹性移动", Easing::EaseOut),
        ("抛物线移动", Easing::Parabola(Parabola::default())),
    ];
    let other_names = easings.clone().map(|(name, easing)| (name.replace("移动", "变化"), easing));
    let others = other_names.iter().map(|(name, easing)| (name.as_str(), easing.clone()));
    let easing =
        fields.named("移动类型", &easings.into_iter().chain(others).collect::<Vec<_>>(), 0);
    let kinds = [
        ("相对坐标", "相对"),
        ("各按钮的相对坐标", "相对"),
        ("各固定框的相对坐标", "相对"),
        ("绝对坐标", "绝对"),
        ("统一的坐标", "统一"),
    ];
    let kind = fields.named("坐标类型", &kinds, 0);
    let [x, y] = ["X", "Y"].map(|axis| fields.number(&format!("起点-{kind}坐标 {axis}"), 0.0));
    let target =
        if kind == kinds[0].1 { Target::Relative } else { Target::Absolute }(Xy::new(x, y));
    let stagger = fields.number("依次移动延迟间隔", 0.0);
    Times { stagger, ..Times::read(fields, "移动时长") }.fire(1.0, "button", effect);
    effect.emitter().size.start = Range::fixed(64.0);
    effect.emitter().ballistic = Ballistic::TwoPoint(TwoPoint { target, easing, inward: true });
    fields.pass_over(&["起点-"]);
}

/// `scale` is a factor on all distances.
fn motion(fields: &Fields, scale: f64, effect: &mut Draft) {
    let mode = fields.named("移动模式", &[POLAR, CARTESIAN, RAIL].map(|mode| (mode, mode)), 0);
    let alone = |prefix: &str| travel(fields, prefix, scale);
    let mut ballistic = match mode {
        POLAR => Ballistic::Polar(polar(fields, scale)),
        CARTESIAN => {
            let x = alone("X轴");
            let y = alone("Y轴");
            Ballistic::Cartesian(Cartesian {
                x,
                y,
                rotation: fields.number("直角坐标整体旋转", 0.0),
            })
        }
        _ => {
            let travel = alone("轨道");
            let rotation = fields.number("轨道锚点整体旋转", 0.0);
            if rotation != 0.0 {
                effect
                    .notes
                    .add(message!("the rail is truly turned, where the plugin stretches it"));
            }
            if travel.formula.is_some() {
                effect
                    .notes
                    .add(message!("the rail's formula is used, though the plugins throw it away"));
            }
            let rail = anchors(&fields.text("锚点列表")).unwrap_or_else(|cause| {
                effect.notes.add(message!("锚点列表 {}, so the rail is empty", cause));
                Rail::default()
            });
            effect.preset.rails.insert("rail".into(), rail);
            Ballistic::Rail(RailMotion {
                rail: "rail".into(),
                travel,
                rotation,
                ..Default::default()
            })
        }
    };
    let travels = match &mut ballistic {
        Ballistic::Polar(Polar { travel, .. }) | Ballistic::Rail(RailMotion { travel, .. }) => {
            vec![travel]
        }
        Ballistic::Cartesian(Cartesian { x, y, .. }) => vec![x, y],
        _ => Vec::new(),
    };
    for travel in travels {
        travel.formula = travel.formula.take().filter(|text| compiles(text, effect));
        if travel.formula.is_some() && scale != 1.0 {
            effect
                .notes
                .add(message!("碎片速度倍率 scales only the speeds that the formula reads"));
        }
    }
    if let Ballistic::Polar(Polar { direction, .. }) = &mut ballistic
        && matches!(&direction.law, Law::Formula(text) if !compiles(text, effect))
    {
        direction.law = Law::Fixed;
    }
    effect.emitter().ballistic = ballistic;
    // The plugin's editor writes the fields of every mode, used or not.
    let parts = ["速度", "公式", "方向", "扇形", "旋转", "锚点"];
    fields.pass_over_if(|key| parts.iter().any(|part| key.contains(part)));
}

fn compiles(formula: &str, effect: &mut Draft) -> bool {
    let constants = Constants::default();
    let error = Formula::compile(formula, &constants).err().map(Problem::from);
    error.map(|problem| effect.notes.add(message!("a formula is left out: {}", problem))).is_none()
}

fn travel(fields: &Fields, prefix: &str, scale: f64) -> Travel {
    let law = fields.named(&format!("{prefix}速度类型"), &DISTANCE_LAWS, 0);
    let formula =
        (law == DistanceLaw::Formula).then(|| fields.formula(&format!("{prefix}路程计算公式")));
    let has_limits = formula.as_ref().map_or(law == DistanceLaw::Clamped, |f| f.contains("vM"));
    let read = |key: &str, is_used: bool, factor: f64| {
        is_used.then(|| tidy(fields.number(&format!("{prefix}{key}"), 0.0) * factor * scale))
    };
    Travel {
        speed: read("初速度", true, FPS).unwrap_or_default(),
        wave: read("速度随机波动量", law >= DistanceLaw::Wave, FPS).unwrap_or_default(),
        accel: read("加速度", law >= DistanceLaw::Accel, FPS * FPS).unwrap_or_default(),
        min_speed: read("最小速度", has_limits, FPS),
        max_speed: read("最大速度", has_limits, FPS),
        formula,
        ..Travel::default()
    }
}

fn polar(fields: &Fields, scale: f64) -> Polar {
    let mut travel = travel(fields, "", scale);
    let mut law = fields.named("方向类型", &DIRECTION_LAWS, 0);
    if fields.text("方向类型") == DIRECTION_LAWS[7].0 {
        let given = DIRECTION_LAWS[7].0;
        let used = DIRECTION_LAWS[3].0;
        fields.notes().unusable("方向类型", given, used);
    }
    if let Law::Formula(text) = &mut law {
        *text = fields.formula(if fields.has("方向计算公式") {
            "方向计算公式"
        } else {
            "方向公式"
        });
    }
    let angles = ["固定方向", "扇形朝向", "扇形角度"].map(|key| fields.number(key, 0.0));
    let mut direction = direction(law, angles);
    // A formula may use, as a free knob, a field that its law leaves out here.
    let knobs = [
        ("p.wave", "速度随机波动量", travel.wave != 0.0),
        ("p.a", "加速度", travel.accel != 0.0),
        ("p.vMin", "最小速度", travel.min_speed.is_some()),
        ("p.vMax", "最大速度", travel.max_speed.is_some()),
        ("p.d0", "固定方向", direction.angle == angles[0]),
        ("p.sFace", "扇形朝向", direction.facing.unwrap_or(direction.angle) == angles[1]),
        ("p.sDegree", "扇形角度", direction.spread == angles[2]),
    ];
    let bearing = if let Law::Formula(text) = &mut direction.law { Some(text) } else { None };
    for text in travel.formula.iter_mut().chain(bearing) {
        *text = rewrite(text, |_, name| {
            let (_, key, _) = knobs.iter().find(|(knob, _, is_kept)| *knob == name && !is_kept)?;
            Some(literal(fields.number(key, 0.0)))
        });
    }
    Polar { travel, direction }
}

/// From the fixed angle, and a fan's middle and width.
pub fn direction(law: Law, [fixed, middle, spread]: [f64; 3]) -> Direction {
    let plain = Direction { angle: fixed, ..Direction::default() };
    match law {
        Law::Fan | Law::FanRandom => Direction { law, angle: middle, spread, ..plain },
        Law::Formula(_) => Direction { law, spread, facing: Some(middle), ..plain },
        _ => Direction { law, ..plain },
    }
}

/// As the plugin reads it: brackets and spaces mean nothing, and an empty field is 0.
fn anchors(list: &str) -> Result<Rail, Message> {
    let bare: String =
        list.chars().filter(|c| !c.is_whitespace() && !"()（）".contains(*c)).collect();
    let number = |text: &str| if text.is_empty() { Some(0.0) } else { text.parse().ok() };
    let numbers: Option<Vec<f64>> = bare.split([',', '，']).map(number).collect();
    let numbers =
        numbers.ok_or(message!("holds something other than numbers, commas and round brackets"))?;
    let (points, []) = numbers.as_chunks() else {
        return Err(message!("has an odd count of numbers"));
    };
    let anchor = |&[x, y]: &[f64; 2]| Anchor { at: Xy::new(x, y), ..Anchor::default() };
    Ok(Rail { anchors: points.iter().map(anchor).collect(), closed: false })
}
