//! A game's `plugins.js`. The expected places come from the plugin's maths, in frames.

use super::samples::{drill_struct, floating_text, game, plugins, png};
use super::*;
use crate::effect::Blend;
use crate::math::random::Property;
use crate::simd::pinned;
use serde_json::Value;

fn ballistic(fields: &str) -> Imported {
    import("plugins.js", floating_text(&drill_struct(fields, &[])))
}

fn place(effect: &Imported, frame: f64) -> [f32; 2] {
    at(&effect.preset, frame / 60.0)[0].position
}

#[test]
fn a_game_lists_its_drill_effects_in_order() {
    let expected = ["临时漂浮弹道-1 Spray", "漂浮数字弹道-2", "方块粉碎-1", "粒子层-1 Snow"];
    let first = Folder::new().import("plugins.js", game()).unwrap();
    assert_eq!(first.iter().map(|effect| &effect.name).collect::<Vec<_>>(), expected);
    let saved_on_windows = format!("\u{feff}{}// the end [sic]", game().replace('\n', "\r\n"));
    let second = Folder::new().import("plugins.js", saved_on_windows).unwrap();
    assert!(first.iter().map(|e| &e.preset).eq(second.iter().map(|e| &e.preset)));
}

#[test]
fn each_mode_goes_where_the_plugin_sends_it() {
    let effects = Folder::new().import("plugins.js", game()).unwrap();
    // Speed 4 is braked to a stop at frame 40, after 80 px. The bearing is 2° a frame.
    assert_near(place(&effects[0], 45.0), [0.0, 80.0], 0.01);
    assert_near(place(&effects[1], 25.0), [15.0, 20.0], 0.01);
    assert_near(place(&effects[1], 59.0), [30.0, 40.0], 0.01);
    assert_near(place(&effects[2], 20.0), [20.0, 40.0], 0.01);
    assert_eq!(at(&effects[2].preset, 0.1).len(), 6);
}

#[test]
fn a_law_reads_only_its_own_fields_and_missing_ones_are_zero() {
    let fields = "初速度=2 加速度=0.5 最大速度=3 最小速度= 固定方向=90";
    let laws = [
        ("只初速度", 20.0),
        ("初速度+波动量+加速度", 45.0),
        ("初速度+波动量+加速度+最大最小", 29.0),
    ];
    for (law, distance) in laws {
        let effect = ballistic(&format!("{fields} 速度类型={law}"));
        assert_near(place(&effect, 10.0), [0.0, distance], 0.01);
    }
}

#[test]
fn delays_and_the_fade_keep_their_frames() {
    let effect = ballistic(
        "移动模式=极坐标模式 初速度=1 移动时长=20 开始移动前延迟时间=5 移动结束后等待时间=14 \
         透明度模式=逐渐消失",
    );
    assert_eq!([4.0, 15.0, 39.0].map(|frame| place(&effect, frame)[0].round()), [0.0, 10.0, 20.0]);
    assert!((at(&effect.preset, 20.0 / 60.0)[0].color[3] - 0.5).abs() < 0.02);
}

#[test]
fn an_anchor_list_is_read_as_the_plugin_reads_it() {
    let lists: [(&str, &[(f64, f64)]); 6] = [
        ("（0，0），\n（1.5，\u{3000}-2）", &[(0.0, 0.0), (1.5, -2.0)]),
        ("0,0,10,20", &[(0.0, 0.0), (10.0, 20.0)]),
        ("(0,0),(1e2,)", &[(0.0, 0.0), (100.0, 0.0)]),
        ("(0,0)(100,0)(5,5)", &[(0.0, 100.0), (5.0, 5.0)]),
        ("(0,0),(100,0),", &[]),
        ("[0,0],[1,1]", &[]),
    ];
    for (list, expected) in lists {
        let fields = drill_struct("移动模式=轨道锚点模式", &[("锚点列表", list)]);
        let effect = import("plugins.js", floating_text(&fields));
        let anchors = effect.preset.rails["rail"].anchors.iter();
        assert_eq!(anchors.map(|a| (a.at.x, a.at.y)).collect::<Vec<_>>(), expected, "{list}");
        assert_eq!(
            texts(&effect.notes).iter().any(|n| n.contains("rail is empty")),
            expected.is_empty()
        );
    }
}

#[test]
fn a_slide_ends_at_its_resting_place() {
    let far = [("起点-相对坐标 X", "-80"), ("起点-相对坐标 Y", "40")];
    let fields = drill_struct("移动类型=弹性变化 坐标类型=相对坐标 移动时长=20", &far);
    let effect =
        import("plugins.js", plugins(&[("Drill_CoreOfSelectableButton", "移动", &fields)]));
    for (frame, left) in [(0.0, 1.0), (10.0, 0.25), (20.0, 0.0)] {
        assert_near(place(&effect, frame), [-80.0 * left, 40.0 * left], 0.01);
    }
}

#[test]
fn a_layer_is_full_from_the_start_and_finds_its_picture_in_the_game() {
    let fields = drill_struct(
        "粒子数量=30 粒子生命周期=120 资源-粒子=flake 混合模式=1 透明度=51 粒子透明度模式=保持原透明度 \
         粒子缩放值=2 粒子出现模式=顶部出现 粒子方向模式=固定方向 粒子初速度=1 粒子自旋转模式=固定角度",
        &[],
    );
    let folder = Folder::new();
    folder.write("img/Battle__layer/flake.png", png(9, 9));
    folder.write("img/Map__layer/Flake.png", png(6, 6));
    let text = plugins(&[("Drill_LayerParticle", "粒子层-1", &fields)]);
    let preset = &folder.import("js/plugins.js", &text).unwrap()[0].preset;
    assert_eq!(preset.emitters[0].sprite.blend, Blend::Add);
    for time in [0.0, 7.3] {
        let particles = at(preset, time);
        assert_eq!(particles.len(), 30);
        for Particle { position: [x, y], age, size, rotation, color, .. } in particles {
            assert!(x.abs() <= 408.0);
            assert_near([y, rotation], [-318.0 + 60.0 * age, 90.0 * age], 0.01);
            assert_near([size[0], color[3]], [12.0, 0.2], 0.001);
        }
    }
    let blast = import("plugins.js", text.replace("LayerParticle", "AnimationBlastingParticle"));
    assert_eq!([0.0, 2.1].map(|time| at(&blast.preset, time).len()), [30, 0]);
    assert_noted(&texts(&blast.notes), "the glow stands in");
}

#[test]
fn a_gauge_gives_its_pop_up_and_no_layer() {
    let pop_up = drill_struct("移动时长=45 初速度=2 固定方向=270", &[]);
    let gauge = |fields: &str| {
        let style = drill_struct(
            &format!("标签=hp 粒子数量=12 粒子出现模式=底部出现 {fields}"),
            &[("弹出条弹道", &pop_up)],
        );
        plugins(&[("Drill_CoreOfGaugeMeter", "参数条样式-1", &style)])
    };
    let effect = import("plugins.js", gauge("是否启用弹出效果=true 是否启用粒子效果=true"));
    assert_near(place(&effect, 45.0), [0.0, -90.0], 0.01);
    // 1 − 2t + t²/2, a fifth of the way.
    assert!((at(&effect.preset, 9.0 / 60.0)[0].color[3] - 0.62).abs() < 0.02);
    assert_eq!(texts(&effect.notes).len(), 1);
    assert_noted(&texts(&effect.notes), "left out: Drill_CoreOfGaugeMeter 参数条样式-1 粒子效果");
    assert_says(&refusal("plugins.js", gauge("是否启用弹出效果=false")), "no ballistics");
}

#[test]
fn a_mouse_stroke_emits_at_its_interval_up_to_its_maximum() {
    for (maximum, expected) in [(30, 20), (8, 8)] {
        let style = drill_struct(
            &format!("粒子产生最小间隔时间=2 粒子最大数量={maximum} 粒子生命周期=40"),
            &[],
        );
        let effect =
            import("plugins.js", plugins(&[("Drill_MouseStrokeParticle", "粒子样式-1", &style)]));
        assert_eq!(at(&effect.preset, 3.01).len(), expected);
    }
}

#[test]
fn a_struct_that_we_do_not_know_is_named_and_never_guessed_at() {
    let [drag, meter] = ["移动模式=弹性移动", "粒子数量=9"].map(|fields| drill_struct(fields, &[]));
    let others = [
        ("Drill_PictureDragAnimation", "拖拽动画样式-1", &*drag),
        ("Drill_SceneMain", "生命", &*meter),
    ];
    let message = refusal("plugins.js", plugins(&others));
    assert_says(&message, "Drill_PictureDragAnimation 拖拽动画样式-1, Drill_SceneMain 生命");
}

#[test]
fn the_older_names_of_fades_are_known_and_a_missing_one_is_the_plugins() {
    for (fade, alpha) in [("匀速消失", 0.25), ("等一半时间后匀速消失", 0.5), ("", 0.5)]
    {
        let effect = ballistic(&format!("移动模式=极坐标模式 移动时长=99 透明度模式={fade}"));
        assert!((at(&effect.preset, 1.25)[0].color[3] - alpha).abs() < 0.01, "{fade}");
        assert_eq!(texts(&effect.notes), [""; 0]);
    }
}

#[test]
fn whatever_is_guessed_or_dropped_is_noted() {
    let effect = ballistic("方向类型=混乱bug扩散 初速度=fast 彩虹=true");
    for part in ["混乱bug扩散", "\"fast\"", "ignored: 彩虹", "60 frames are used"] {
        assert_noted(&texts(&effect.notes), part);
    }
    let fields = drill_struct("速度类型=路程计算公式", &[("路程计算公式", "\"for (;;) {}\"")]);
    let text = floating_text(&fields).replace("\"status\":true", "\"status\":false");
    for part in ["a formula is left out", "turned off"] {
        assert_noted(&texts(&import("plugins.js", &text).notes), part);
    }
}

#[test]
fn an_effect_past_a_limit_is_thinned() {
    let huge = drill_struct("粒子数量=1e9", &[]);
    let effect = import("plugins.js", plugins(&[("Drill_LayerParticle", "粒子层-1", &huge)]));
    assert_noted(&texts(&effect.notes), "to stay within the limits");
}

#[test]
fn a_broken_list_is_refused_with_its_place() {
    let cases = [
        ("alert(1)".to_owned(), "expected RPG Maker's plugins.js"),
        ("var $plugins = [];".into(), "no ballistics"),
        (game().replacen("},\n", "}\n", 1), "line 6"),
        (floating_text("{\"移动模式\":"), "临时漂浮弹道-1: it is damaged"),
        ("[".repeat(100_000) + "]", "limit"),
    ];
    for (text, cause) in cases {
        assert_says(&refusal("plugins.js", text), cause);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_reference_game_gives_the_frames_of_the_real_plugin() {
    let cases = fs::read(format!("{CORPUS}/drill/expected.json")).unwrap();
    let cases: Vec<Value> = serde_json::from_slice(&cases).unwrap();
    assert_eq!(cases.len(), 5);
    for case in cases {
        let name = case["name"].as_str().unwrap();
        let file = format!("{CORPUS}/drill/{name}.js");
        let mut preset = import_file(Path::new(&file)).unwrap().remove(0).preset;
        // The cases follow one particle from the origin, wherever and whenever a layer bears it.
        let emitter = &mut preset.emitters[0];
        if let Some(population) = &mut emitter.emission.population {
            population.fill = Some(0.0);
            preset.prewarm = false;
            emitter.shape = crate::effect::Shape::Point;
            emitter.position = crate::values::Xy::ZERO;
        }
        let channels = [
            ("distance", Property::TRAVEL),
            ("y", Property::TRAVEL_Y),
            ("direction", Property::DIRECTION),
        ];
        let pin = |(key, ours): (&str, _)| Some((ours, case["ran"][key].as_f64()? as f32));
        pinned::set(channels.into_iter().filter_map(pin).collect());
        for frame in case["frames"].as_array().unwrap() {
            let [frame, x, y] = [0, 1, 2].map(|n| frame[n].as_f64().unwrap());
            // A layer's particle is reborn at its last frame.
            let particles = at(&preset, (frame / 60.0).min(preset.duration - 1e-6));
            assert_eq!(particles.len(), case["count"], "{name}");
            let particle = particles.iter().find(|p| p.index == case["index"]).unwrap();
            assert_near(particle.position, [x as f32, y as f32], 0.01);
        }
    }
}
