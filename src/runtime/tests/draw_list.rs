//! The draw list, against the batches that it is made from.

use super::random_presets::{compile, random_preset};
use super::*;
use crate::{Blend, Bounds, DrawList, DrawSettings, quick_or_long};

const SQUARE: &str = r##"size: (start: 10), alpha: (start: 0.6), color: (start: "#ff0000")"##;

fn square(count: u32, blend: &str) -> Player {
    burst(count, &format!("{SQUARE}, sprite: (image: Builtin(\"square\"), blend: {blend})"))
}

fn list_of<'a>(mut list: DrawList, players: impl IntoIterator<Item = &'a mut Player>) -> DrawList {
    for player in players {
        assert!(list.add(player, &DrawSettings::default()));
    }
    list
}

fn blends(list: &DrawList) -> Vec<Blend> {
    list.commands().iter().map(|command| command.blend).collect()
}

#[test]
fn paint_and_light_share_a_call_and_other_blends_keep_their_place() {
    let mut players = ["Normal", "Add", "Multiply", "Add", "Normal"].map(|blend| square(1, blend));
    let list = list_of(DrawList::new(), &mut players);
    assert_eq!(blends(&list), [Blend::Normal, Blend::Multiply, Blend::Normal]);
    assert_eq!(list.commands()[0].vertices, 0..12);
    // 0.6 of 255 is 153.
    assert_eq!([0, 6].map(|n| list.vertices()[n].color), [[153, 0, 0, 153], [153, 0, 0, 0]]);

    let list = list_of(DrawList::new().with_light_apart(), &mut players[..2]);
    assert_eq!(blends(&list), [Blend::Normal, Blend::Add]);
}

#[test]
fn settings_move_and_tint_the_vertices() {
    let mut list = DrawList::new();
    let mut player = square(1, "Normal");
    let transform = [[0.0, 2.0], [-1.0, 0.0], [100.0, 50.0]];
    list.add(
        &mut player,
        &DrawSettings { transform, tint: [1.0 / 3.0, 1.0, 1.0, 1.0], visible: None },
    );
    for vertex in list.vertices() {
        let [x, y] = vertex.position;
        assert_near([(x - 100.0).abs(), (y - 50.0).abs()], [5.0, 10.0], 1e-3);
        assert_eq!(vertex.color, [51, 0, 0, 153]);
    }
    assert_eq!(list.vertices().len(), 6);
}

#[test]
fn only_a_large_emitter_is_instanced() {
    let mut players = [square(999, "Add"), square(1000, "Add"), square(2, "Add")];
    let list = list_of(DrawList::new().with_instancing(), &mut players);
    let parts = list.commands().iter().map(|command| {
        (command.vertices.len(), command.sprites.as_ref().map(|sprites| sprites.instances.len()))
    });
    assert_eq!(parts.collect::<Vec<_>>(), [(5994, None), (0, Some(1000)), (12, None)]);
}

#[test]
fn a_page_has_the_pixels_that_the_batches_sample() {
    let names = ["cel-hit", "coins", "torch", "damage-numbers"];
    let effects = names.map(|name| crate::load(format!("presets/{name}.ron")).unwrap());
    let mut list = DrawList::new();
    let mut visible = 0;
    list.prepare(&effects);
    let pages: Vec<_> = list.pages().iter().map(|page| page.mip_levels().remove(0)).collect();
    let middle = |corners: &[crate::Vertex], level: &crate::MipLevel| {
        let [x, y] = [0, 1].map(|axis| {
            let weighted = corners.iter().zip([0.2137, 0.3419, 0.4444]);
            weighted.map(|(corner, weight)| corner.uv[axis] * weight).sum::<f32>()
                * level.size[axis] as f32
        });
        level.pixels[y as usize * level.size[0] as usize + x as usize]
    };
    for effect in &effects {
        let mut player = effect.play();
        player.seek(0.2);
        let mut expected = Vec::new();
        for batch in player.batches() {
            let image = batch.texture().mip_levels().remove(0);
            let shown = batch.triangles().filter(|corners| corners.iter().any(|c| c.color[3] > 0));
            expected.extend(shown.map(|corners| middle(&corners, &image)));
        }
        list.clear();
        list.add(&mut player, &DrawSettings::default());
        let mut found = list.commands().iter().flat_map(|command| {
            let triangles = list.vertices()[command.vertices.clone()].chunks(3);
            triangles.map(|corners| middle(corners, &pages[command.page]))
        });
        // The list may also hold triangles that are clear.
        assert!(
            expected.iter().all(|pixel| found.any(|other| other == *pixel)),
            "{}",
            effect.name()
        );
        visible += expected.iter().filter(|pixel| pixel[3] > 0).count();
    }
    assert!(visible > 100, "{visible}");
}

#[test]
fn a_page_goes_with_its_last_effect() {
    let mut list = DrawList::new();
    let mut player = burst(1, "sprite: (image: Builtin(\"disc\"), cutoff: 0.4321)");
    list.add(&mut player, &DrawSettings::default());
    let id = list.pages()[0].id();
    list.clear();
    assert_eq!(list.pages()[0].id(), id);
    drop(player);
    list.clear();
    assert!(list.pages().is_empty());
}

#[test]
fn what_is_off_screen_is_left_out_and_still_hits() {
    let mut player =
        burst(1, "lifetime: 9, size: (start: 10), ballistic: Polar(travel: (speed: 100))");
    let visible = Some(Bounds { min: [500.0, -50.0], max: [600.0, 50.0] });
    let mut list = DrawList::new();
    let settings = DrawSettings { visible, ..Default::default() };
    let mut is_drawn_after = |player: &mut Player, step: f64| {
        player.advance(step);
        list.clear();
        list.add(player, &settings) && !list.vertices().is_empty()
    };
    assert!(!is_drawn_after(&mut player, 1.0));
    assert_eq!(player.hits(crate::Area::Circle { center: [50.0, 0.0], radius: 1.0 }).len(), 1);
    assert!(is_drawn_after(&mut player, 3.96));
    assert!(!is_drawn_after(&mut player, 2.0));
}

#[test]
fn no_corner_of_a_random_effect_is_left_out() {
    let mut list = DrawList::new();
    let mut corners_tried = 0;
    for seed in 0..quick_or_long(60, 600) {
        let mut player = compile(&random_preset(seed)).unwrap().play();
        player.set_rotation(seed as f32 * 31.0);
        player.set_scale(0.5 + (seed % 4) as f32);
        player.set_mirrored(seed % 3 == 0);
        for step in 0..4 {
            player.set_position([step as f32 * 90.0, 0.0]);
            player.advance(0.23);
            let mut points = Vec::new();
            for batch in player.clone().batches() {
                let shown = batch.triangles().filter(|it| it.iter().any(|c| c.color[3] > 0));
                points.extend(shown.flatten().map(|corner| corner.position));
            }
            for [x, y] in [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]] {
                let out = |point: &[f32; 2]| point[0] * x + point[1] * y;
                let Some(&[x, y]) = points.iter().max_by(|a, b| out(a).total_cmp(&out(b))) else {
                    continue;
                };
                let visible = Some(Bounds { min: [x - 0.05, y - 0.05], max: [x + 0.05, y + 0.05] });
                list.clear();
                let is_drawn =
                    list.add(&mut player, &DrawSettings { visible, ..Default::default() });
                assert!(is_drawn, "seed {seed}, step {step}, at {x}, {y}");
                corners_tried += 1;
            }
        }
    }
    assert!(corners_tried > 400, "{corners_tried}");
}
