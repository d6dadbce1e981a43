//! The particle plugins' layers and styles.

use super::catalogue::{Births, ParticlePlugin};
use super::fields::Fields;
use super::{DIRECTION_LAWS, DISTANCE_LAWS, DistanceLaw, FPS, ballistic};
use crate::ballistics::{Ballistic, Polar, Travel};
use crate::convert::import::{Draft, Reader, about, disc, excerpt};
use crate::convert::picture::Picture;
use crate::convert::tidy;
use crate::effect::{Blend, Burst, Edge, Population, Preset, Rectangle, Shape};
use crate::files::Folder;
use crate::message::{Message, message, quoted};
use crate::schema::Whole;
use crate::values::{Curve, Key, Range, Xy};
use std::collections::HashMap;

/// RPG Maker MV's own.
const SCREEN: Xy = Xy::new(816.0, 624.0);
const STAND_IN_WIDTH: f64 = 32.0;

/// Pairs of a percentage of life and an opacity out of 255.
const OPACITIES: [(&str, &[u8]); 11] = [
    ("保持原透明度", &[]),
    ("逐渐消失", &[0, 255, 100, 0]),
    ("逐渐显现", &[0, 0, 100, 255]),
    ("等一半时间后逐渐消失", &[50, 255, 100, 0]),
    // Older names, which the text plugins still know.
    ("匀速消失", &[0, 255, 100, 0]),
    ("等一半时间后匀速消失", &[50, 255, 100, 0]),
    ("前一半时间先显现再保持", &[0, 0, 50, 255]),
    ("先显现后消失(慢速)", &[0, 0, 45, 255, 55, 255, 100, 0]),
    ("先显现后消失", &[0, 0, 25, 255, 75, 255, 100, 0]),
    ("先显现后消失(快速)", &[0, 0, 10, 255, 90, 255, 100, 0]),
    (
        "一闪一闪",
        &[
            0, 0, 30, 125, 35, 255, 40, 125, 45, 255, 50, 125, 70, 125, 75, 255, 80, 125, 85, 255,
            90, 125, 100, 0,
        ],
    ),
];

/// `missing` names the preset that an absent field means.
pub fn opacity(fields: &Fields, key: &str, missing: &str) -> Curve {
    let missing = OPACITIES.iter().position(|preset| preset.0 == missing).unwrap_or(0);
    let point = |&[percent, value]: &[u8; 2]| {
        let at = f64::from(percent) / 100.0;
        let value = tidy(f64::from(value) / 255.0);
        Key { at, value, ..Key::default() }
    };
    fields.named(key, &OPACITIES, missing).as_chunks().0.iter().map(point).collect()
}

/// A game's pictures, each read once.
pub struct Textures {
    folders: Vec<Folder>,
    read: HashMap<(&'static str, String), Result<Picture, Message>>,
}

impl Textures {
    /// Each plugin has a folder of its own under `img`. A picture beside the list counts too.
    pub fn of_game(js: &Folder) -> Self {
        let inside = js.files.list(&js.path.join(js.spelling_of("../img"))).unwrap_or_default();
        let folders = inside.into_iter().map(|path| js.at(path)).chain([js.clone()]).collect();
        Self { folders, read: HashMap::new() }
    }

    /// The folder called `own` is tried first.
    fn get(&mut self, own: &'static str, stem: &str) -> Result<Picture, Message> {
        let name = format!("{stem}.png");
        let find = || {
            let is_own = |folder: &&Folder| {
                folder.path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(own))
            };
            let folders = self.folders.iter().filter(is_own).chain(&self.folders);
            let mut places = folders.map(|folder| (folder, folder.spelling_of(&name)));
            let place = places.find(|(folder, name)| folder.files.is_file(&folder.path.join(name)));
            let (folder, name) = place.ok_or_else(|| {
                message!("{} is in none of the game's img folders", quoted(excerpt(&name)))
            })?;
            folder.assets().decode(&name, Picture::new).map_err(|problem| problem.message)
        };
        self.read.entry((own, stem.into())).or_insert_with(find).clone()
    }
}

pub fn read(plugin: ParticlePlugin, fields: &Fields, effect: &mut Draft, textures: &mut Textures) {
    births(plugin.births, fields, effect);
    let is_seeded = fields.flag("是否固定随机种子");
    let seed = fields.number("固定随机种子", 0.202_210_02);
    effect.preset.seed = Whole(if is_seeded { (seed.abs() * 1e8).round() as u64 } else { 0 });

    let emitter = effect.emitter();
    let has_wave = fields.named("粒子速度模式", &DISTANCE_LAWS[..2], 0) == DistanceLaw::Wave;
    let speed = fields.number("粒子初速度", 0.5);
    let wave = fields.number("粒子速度随机波动量", 2.0);
    let speed = tidy(speed * FPS);
    let wave = if has_wave { tidy(wave * FPS) } else { 0.0 };
    let law = fields.named("粒子方向模式", &DIRECTION_LAWS[..6], 2);
    let angles = [("粒子固定方向", 90.0), ("粒子扇形朝向", 45.0), ("粒子扇形角度", 30.0)];
    let direction = ballistic::direction(law, angles.map(|(key, or)| fields.number(key, or)));
    let travel = Travel { speed, wave, ..Travel::default() };
    emitter.ballistic = Ballistic::Polar(Polar { travel, direction });
    emitter.timing.reverse = fields.flag("粒子弹道是否倒放");

    looks(plugin, fields, effect, textures);
    birthplace(plugin, fields, effect);
}

fn births(kind: Births, fields: &Fields, effect: &mut Draft) {
    let key = if kind == Births::Stroke { "粒子最大数量" } else { "粒子数量" };
    let count = Whole(fields.number(key, if kind == Births::Layer { 0.0 } else { 15.0 }) as u64);
    let life = fields.number("粒子生命周期", 180.0).floor().max(1.0) / FPS;
    let Preset { duration, looping, prewarm, emitters, .. } = &mut effect.preset;
    *duration = life;
    *looping = kind != Births::Blast;
    emitters[0].lifetime = Range::fixed(life);
    let emission = &mut emitters[0].emission;
    let population = Population { count, ..Population::default() };
    match kind {
        Births::Layer => {
            *prewarm = true;
            emission.population = Some(population);
        }
        Births::Attached => {
            let ways = [
                ("跳过产生过程", (true, None)),
                ("同时产生", (false, Some(0.0))),
                ("依次产生", (false, None)),
            ];
            let (is_running, fill) = fields.named("粒子产生方式", &ways, 0);
            *prewarm = is_running;
            emission.population = Some(Population { fill, ..population });
        }
        Births::Blast => emission.bursts.push(Burst { count, ..Burst::default() }),
        Births::Stroke => {
            let interval = fields.number("粒子产生最小间隔时间", 3.0).max(1.0) / FPS;
            emission.rate = tidy(interval.recip().min(count.0 as f64 / life));
            effect.notes.add(message!(
                "it emits as it does under a fast mouse; in the game, each particle also waits \
                 for the mouse to move {} px",
                fields.number("鼠标划动最大距离", 100.0)
            ));
        }
    }
    if count.0 == 0 {
        effect.notes.add(message!("it shows nothing, because {} is 0", key));
    }
}

fn looks(plugin: ParticlePlugin, fields: &Fields, effect: &mut Draft, textures: &mut Textures) {
    #[derive(Clone)]
    enum Spin {
        Random,
        Fixed,
        Facing,
    }
    let path = fields.text("资源-粒子");
    let stem = path.rsplit(['/', '\\', ':']).next().unwrap_or_default();
    let found = if stem.is_empty() {
        Err(message!("it has no texture"))
    } else {
        textures.get(plugin.folder, stem)
    };
    let width = found.as_ref().map_or(STAND_IN_WIDTH, |picture| picture.size[0].into());
    match found {
        Ok(picture) => effect.set_texture(stem, picture),
        Err(cause) => effect.notes.glow_stands_in(cause),
    }
    let emitter = effect.emitter();
    let varies = fields.named("粒子缩放模式", &[("固定缩放值", 0.0), ("缩放值+波动量", 1.0)], 0);
    let scale = fields.number("粒子缩放值", 1.0);
    let wave = fields.number("粒子缩放随机波动量", 0.2);
    emitter.size.start = about(width * scale, width * varies * wave / 2.0);
    emitter.alpha.start = Range::fixed(tidy(fields.number("透明度", 255.0) / 255.0));
    emitter.alpha.over_life = opacity(fields, "粒子透明度模式", "先显现后消失");
    let blends =
        [("0", Blend::Normal), ("1", Blend::Add), ("2", Blend::Multiply), ("3", Blend::Screen)];
    emitter.sprite.blend = fields.named("混合模式", &blends, 0);

    let start = Range::fixed(fields.number("粒子自旋转初始角度", 0.0));
    let spin = Range::fixed(tidy(fields.number("粒子自旋转速度", 1.5) * FPS));
    let modes =
        [("随机角度", Spin::Random), ("固定角度", Spin::Fixed), ("始终与朝向一致", Spin::Facing)];
    let rotation = &mut emitter.rotation;
    let mode =
        fields.named("粒子自旋转模式", &modes, usize::from(plugin.births != Births::Attached));
    rotation.start = if matches!(mode, Spin::Random) { Range(0.0, 360.0) } else { start };
    rotation.face_motion = matches!(mode, Spin::Facing);
    rotation.spin = if rotation.face_motion { Range::ZERO } else { spin };
}

fn birthplace(plugin: ParticlePlugin, fields: &Fields, effect: &mut Draft) {
    #[derive(Clone)]
    enum Place {
        Disc,
        Screen,
        /// The way from the middle of the screen.
        Side(f64, f64),
    }
    let places = [
        ("固定点范围出现", Place::Disc),
        ("随机出现", Place::Screen),
        ("左侧出现", Place::Side(-1.0, 0.0)),
        ("右侧出现", Place::Side(1.0, 0.0)),
        ("顶部出现", Place::Side(0.0, -1.0)),
        ("底部出现", Place::Side(0.0, 1.0)),
    ];
    let key = if fields.has("粒子出现范围") {
        "粒子出现范围"
    } else {
        "粒子固定点范围"
    };
    let radius = fields.number(key, plugin.radius).abs();
    fields.pass_over(&["粒子固定点"]);
    let emitter = effect.emitter();
    match fields.named("粒子出现模式", &places, usize::from(plugin.births == Births::Layer)) {
        Place::Disc if radius == 0.0 => return,
        Place::Disc => {
            emitter.shape = Shape::Circle(disc::with_even_distances(Range(0.0, radius)));
            return;
        }
        Place::Screen => {
            let (width, height) = SCREEN.into();
            emitter.shape = Shape::Rectangle(Rectangle { width, height, border: false });
        }
        Place::Side(x, y) => {
            let beyond = |side: f64| tidy((side + emitter.size.start.high()) / 2.0);
            emitter.position = Xy::new(x * beyond(SCREEN.x), y * beyond(SCREEN.y));
            let (length, rotation) = if x == 0.0 { (SCREEN.x, 0.0) } else { (SCREEN.y, 90.0) };
            emitter.shape = Shape::Edge(Edge { length });
            emitter.placement.rotation = rotation;
        }
    }
    effect.notes.add(message!(
        "the screen is taken to be {}×{}, about the origin",
        SCREEN.x,
        SCREEN.y
    ));
}
