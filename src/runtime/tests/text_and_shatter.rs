//! Labels, pieces and births on an image.

use super::random_presets::{compile, random_preset};
use super::*;
use crate::render::{Canvas, Projection};
use crate::runtime::loading::Builtin;
use crate::{Cue, Vertex};
use image::RgbaImage;

fn picture(player: &mut Player, time: f64) -> RgbaImage {
    player.seek(time);
    Canvas::new([128, 128], None)
        .draw(player.batches(), Projection::centered([128, 128]))
        .unwrap()
        .image()
}

fn mesh(player: &mut Player) -> Vec<Vertex> {
    player.batches().flat_map(|batch| batch.mesh()).copied().collect()
}

fn shattering(pieces: &str, more: &str) -> Player {
    effect(&format!(
        r#"emitters: [(shatter: (pieces: {pieces}, impact: (20, -9)), placement: (outward: true),
        lifetime: 3, size: (start: 128), rotation: (spin: (-400, 400)), velocity: (gravity: (0, 300)),
        ballistic: Polar(travel: (speed: 200, wave: 90)), sprite: (image: Builtin("crate")), {more})]"#
    ))
    .play()
}

#[test]
fn pieces_are_the_intact_image_before_they_fly_and_after_they_assemble() {
    let whole = Builtin::named("crate").unwrap().texture();
    for pieces in ["Grid(1, 1)", "Grid(7, 5)", "Shards(2)", "Shards(24)", "Shards(300)"] {
        let mut breaking = shattering(pieces, "");
        assert!(picture(&mut breaking, 0.0).as_raw() == whole.rgba(), "{pieces}");
        assert!(picture(&mut breaking, 0.2).as_raw() != whole.rgba(), "{pieces}");
        let mut joining = shattering(pieces, "timing: (duration: 1, reverse: true)");
        assert!(picture(&mut joining, 0.5).as_raw() != whole.rgba(), "{pieces}");
        assert!(picture(&mut joining, 1.5).as_raw() == whole.rgba(), "{pieces}");
    }
}

#[test]
fn pieces_fly_away_from_the_impact_and_are_numbered_from_it() {
    let pieces = at(&mut shattering("Grid(2, 2)", ""), 0.0);
    let places: Vec<_> = pieces.iter().map(|piece| piece.position).collect();
    assert_eq!(places, [[32.0, -32.0], [32.0, 32.0], [-32.0, -32.0], [-32.0, 32.0]]);
    let [x, y] = pieces[0].velocity;
    assert!((y / x - -23.0 / 12.0).abs() < 0.02, "{x} {y}");
}

/// What each label says, read from the cells of the sheet that its quads show.
fn digits(player: &mut Player) -> Vec<u32> {
    // The texture holds the ten digits in order, each as an outline's cell and a fill's.
    mesh(player).chunks(6).map(|quad| (quad[0].uv[0] * 10.0) as u32).collect()
}

const SHEET: &str = r#"font: Sheet(image: Builtin("pixel-digits"))"#;

#[test]
fn numbers_are_whole_and_cover_their_range() {
    let mut seen = digits(&mut burst(200, &format!("text: (numbers: (3, 6), {SHEET})")));
    assert_eq!(seen.len(), 200);
    seen.sort_unstable();
    seen.dedup();
    assert_eq!(seen, [3, 4, 5, 6]);
}

#[test]
fn strings_can_be_dealt_in_order_with_a_number_inside() {
    let text = format!(r##"text: (strings: ["1#1", "20"], in_order: true, numbers: 75, {SHEET})"##);
    assert_eq!(digits(&mut burst(3, &text)), [1, 7, 5, 1, 2, 0, 1, 7, 5, 1]);
}

#[test]
fn a_label_is_centred_and_scales_as_one() {
    // Cells are 6 by 8 pixels, so at size 80 each is 60 wide.
    let mut player =
        burst(1, &format!("size: (start: 80, end: 40), text: (numbers: 123, {SHEET})"));
    for (time, width) in [(0.0, 60.0), (0.5, 45.0)] {
        player.seek(time);
        let middle =
            |quad: &[Vertex]| [0, 1].map(|c| (quad[0].position[c] + quad[5].position[c]) / 2.0);
        for (quad, place) in mesh(&mut player).chunks(6).zip([-1.0, 0.0, 1.0]) {
            assert_near(middle(quad), [place * width, 0.0], 1e-3);
        }
    }
}

#[test]
fn each_trigger_has_its_own_text_and_tint_and_passes_them_to_its_children() {
    let mut player = effect(&format!(
        r#"emitters: [(name: "a", emission: (bursts: [(count: 1)]), sprite: (hidden: true)),
        (parent: (emitter: "a", on: Birth), emission: (bursts: [(count: 1)]), text: (numbers: 1, {SHEET}))]"#
    ))
    .play();
    player.stop_emitting();
    for cue in [
        Cue::at([0.0; 2]).text("42").tint([1.0, 0.0, 0.0]),
        [5.0; 2].into(),
        Cue::at([0.0; 2]).text("9"),
    ] {
        player.trigger(cue).unwrap();
        player.advance(0.1);
    }
    assert_eq!(digits(&mut player), [4, 2, 1, 9]);
    let colors: Vec<_> = mesh(&mut player).chunks(6).map(|quad| quad[0].color).collect();
    assert_eq!(colors, [[255, 0, 0, 255], [255, 0, 0, 255], [255; 4], [255; 4]]);
}

#[test]
fn an_outline_surrounds_the_letters_in_its_own_colour() {
    // The built-in I is a stroke 2.3 units wide in a line of 16. At size 64 that is 9.2 px.
    let text =
        r##"size: (start: 64), text: (strings: ["I"], outline: 0.125, outline_color: "#ff0000")"##;
    let image = picture(&mut burst(1, text), 0.0);
    let row = [64, 71, 80].map(|x| image[(x, 64)].0);
    assert_eq!(row, [[255; 4], [255, 0, 0, 255], [0; 4]]);
}

#[test]
fn a_character_that_the_font_lacks_is_refused_by_name() {
    let error = Effect::from_ron(r#"(version: 1, emitters: [(text: (strings: ["暴击"]))])"#);
    assert!(error.unwrap_err().to_string().contains("text.font: the font has no '暴'"));
}

#[test]
fn a_font_file_draws_characters_that_the_game_brings_later() {
    let font = String::from(crate::effect::Blob(ttf_inter::REGULAR.into()));
    let files = format!(r#"files: {{"inter.otf": "{font}"}},"#);
    let mut player = burst_in(&files, 1, r#"text: (strings: ["é"], font: File("inter.otf"))"#);
    assert_eq!(mesh(&mut player).len(), 6);
    player.clear();
    player.trigger(Cue::at([0.0; 2]).text("Жé暴")).unwrap();
    let sizes: Vec<usize> = player.batches().map(|batch| batch.mesh().len()).collect();
    // The last is a box.
    assert_eq!(sizes, [6, 6, 6]);
}

#[test]
fn births_on_an_image_keep_to_its_opaque_pixels_and_take_their_colour() {
    let digits = Builtin::named("pixel-digits").unwrap().texture();
    let born =
        at(&mut burst(3000, r#"shape: Image(image: Builtin("pixel-digits"), width: 600)"#), 0.0);
    for particle in &born {
        let [x, y] = particle.position;
        let pixel = digits.pixel([((x + 300.0) / 10.0) as u32, ((y + 40.0) / 10.0) as u32]);
        assert_eq!(particle.color, pixel.map(|channel| f32::from(channel) / 255.0));
    }
    let left = born.iter().filter(|particle| particle.position[0] < 0.0).count();
    assert!((1300..1700).contains(&left), "{left}");
}

#[test]
fn a_seamless_loop_ends_as_it_began_however_long_its_particles_live() {
    let mut checked = 0;
    for seed in 0..60 {
        let mut preset = random_preset(seed);
        preset.looping = true;
        // These run on the effect's clock, so the export fits them to the loop or warns of them.
        for emitter in preset.emitters.iter_mut() {
            emitter.endless = false;
            if let Some(it) = &mut emitter.trail {
                it.strip.scroll = 0.0;
            }
            if let Some(it) = &mut emitter.ribbon {
                it.strip.scroll = 0.0;
            }
            if let Some(it) = &mut emitter.beam {
                it.strip.scroll = 0.0;
            }
        }
        let Ok(effect) = compile(&preset) else { continue };
        let mut player = effect.play();
        let mut shown = |time| {
            player.seek_seamless(time);
            player.batches().flat_map(|batch| batch.triangles()).collect::<Vec<_>>()
        };
        let first = shown(crate::math::Ticks::ZERO);
        assert!(first == shown(effect.0.duration), "seed {seed}");
        checked += usize::from(!first.is_empty());
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn pieces_share_no_id_with_bursts_that_share_a_seed() {
    let bursts = "(count: 3, seed: 0), ".repeat(4);
    let mut player =
        looping(&format!("emission: (bursts: [{bursts}]), shatter: (pieces: Grid(2, 2))"));
    let ids: std::collections::HashSet<u64> = player.particles().iter().map(|p| p.id).collect();
    assert_eq!(ids.len(), 4 * 3 + 4);
}

#[test]
fn a_games_own_words_share_a_few_batches() {
    let mut player = burst(1, "text: (numbers: (1, 9), outline: 0.1)");
    for word in
        "Miss Block Critical! Dodge Parry Heal Poison Stun Weak Quick Jump Vex 120%".split(' ')
    {
        player.trigger(crate::Cue::at([0.0; 2]).text(word)).unwrap();
        player.batches().for_each(drop);
    }
    assert!(player.batches().count() <= 2);
}

#[test]
fn hundreds_of_characters_share_a_few_pages_and_old_pages_are_let_go() {
    let characters: String = ('\u{4e00}'..).take(256).collect();
    let font = format!(r#"Sheet(image: Builtin("square"), characters: "{characters}", rows: 16)"#);
    let mut player = burst(1, &format!(r#"text: (strings: ["\u{{4e00}}"], font: {font})"#));
    let mut seen = std::collections::HashSet::new();
    for (n, character) in characters.chars().enumerate() {
        player.trigger(crate::Cue::at([0.0; 2]).text(&format!("{character}\u{4e00}"))).unwrap();
        if n % 4 == 3 {
            seen.extend(player.batches().map(|batch| batch.texture().id()));
        }
    }
    let batches: Vec<_> =
        player.batches().map(|batch| (batch.texture().id(), batch.mesh().len())).collect();
    assert_eq!(batches.iter().map(|batch| batch.1).sum::<usize>(), (2 * 256 + 1) * 6);
    let count = seen.len();
    seen.retain(|id| crate::Texture::exists(*id));
    assert!(count > 50 && batches.len() <= 6 && seen.len() == batches.len(), "{count} {batches:?}");
}
