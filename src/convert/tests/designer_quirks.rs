//! The ways in which real `.plist` and `.pex` files stray from the tidy form.

use super::samples::Design;
use super::*;
use crate::convert::YAxis;
use crate::effect::{Blend, Space};

fn from_plist(changes: &str) -> Imported {
    import("a.plist", Design::new(changes).plist())
}

#[test]
fn every_spelling_of_an_effect_gives_the_same_preset() {
    let design = Design::spray();
    let plist = design.plist();
    let pex = design.pex();
    let declaration = plist.find("<plist").unwrap();
    let before_the_end = |more: &str| plist.replace("</dict>", &format!("{more}</dict>"));
    let mut with_commas = design.clone();
    for text in with_commas.0.values_mut() {
        *text = format!("{:.2}", text.parse::<f64>().unwrap()).replace('.', ",");
    }
    let plists = [
        design.binary_plist(),
        plist.replace('\n', "\r\n").into(),
        plist[declaration..].into(),
        format!("\u{feff}{plist}>").into(),
        plist.replace("real>", "string>").into(),
        with_commas.plist().replace("string>", "real>").into(),
        plist.replace("<real>200</real>", "<integer>200.7</integer>").into(),
        plist.replace("finishColor", "finishCOlor").replace("speed", "Speed").into(),
        before_the_end("<key>// a comment</key><string>1</string>").into(),
        before_the_end("<key>metaData</key><dict><key>speed</key><real>1</real></dict>").into(),
        plist.replace("<dict>", "<dict><key>speed</key><real>1</real>").into(),
        design.clone().with("maxRadius=90 rotatePerSecond=7").plist().into(),
    ];
    let expected = import("a.plist", &plist).preset;
    for (number, bytes) in plists.iter().enumerate() {
        assert_eq!(import("a.PLIST", bytes).preset, expected, "plist {number}");
    }
    let pexes = [
        format!("<?xml version=\"1.0\"?>\n{pex}").replace('\n', "\r\n"),
        pex.replace("finishParticleSizeVariance", "FinishParticleSizeVariance"),
        pex.replace("  <speed ", "<speed value=\"1\"/><speed "),
        with_commas.pex(),
        pex,
    ];
    for text in pexes {
        let file = Folder::new();
        let effects =
            crate::convert::import(&disk(), &file.write("a.pex", &text), Some(YAxis::Up)).unwrap();
        assert_eq!(effects[0].preset, expected, "{text}");
    }
}

#[test]
fn template_text_is_zero_and_unread_keys_are_named() {
    let design = Design::new("gravityx=777 gravityy=-100 tangentialAccelVariation=5 fadeInTime=1");
    let effect = import("a.plist", design.plist().replace("777", "__grav_x__"));
    assert_near(at(&effect.preset, 0.5)[0].position, [0.0, 12.5], 0.01);
    assert_noted(&texts(&effect.notes), "gravityx is \"__grav_x__\"");
    assert_noted(&texts(&effect.notes), "ignored: fadeInTime, tangentialAccelVariation");
}

#[test]
fn a_pex_points_y_down_unless_it_has_the_flag_or_is_told() {
    let folder = Folder::new();
    let design = Design::new("angle=90 speed=100");
    let height = |design: &Design, axis| {
        let effect = &crate::convert::import(&disk(), &folder.write("a.pex", design.pex()), axis)
            .unwrap()[0];
        let is_noted = texts(&effect.notes).iter().any(|note| note.contains("a guess"));
        (at(&effect.preset, 0.5)[0].position[1].round(), is_noted)
    };
    let flagged = design.clone().with("yCoordFlipped=1");
    assert_eq!(height(&design, None), (50.0, true));
    assert_eq!(height(&flagged, None), (-50.0, true));
    assert_eq!(height(&design, Some(YAxis::Up)), (-50.0, false));
    assert_eq!(height(&flagged, Some(YAxis::Down)), (50.0, false));
}

#[test]
fn blend_factors_come_as_numbers_or_names() {
    // With the alpha that a particle of alpha 0.75 is drawn with, and whether that is exact.
    let pairs = [
        ("770", "1", Blend::Add, 0.75, true),
        ("770", "771", Blend::Normal, 0.75, true),
        ("1", "771", Blend::Normal, 0.75, true),
        ("1", "1", Blend::Add, 1.0, true),
        ("770", "772", Blend::Add, 0.75, true),
        ("1", "772", Blend::Add, 1.0, true),
        ("772", "1", Blend::Add, 1.0, true),
        ("2", "1", Blend::Add, 0.75, true),
        ("774", "771", Blend::Multiply, 0.75, true),
        ("SOURCE_ALPHA", "ONE", Blend::Add, 0.75, true),
        ("ONE", "ONE_MINUS_SOURCE_ALPHA", Blend::Normal, 0.75, true),
        ("772", "771", Blend::Normal, 0.75, false),
        ("771", "1", Blend::Add, 1.0, false),
        ("0", "0", Blend::Normal, 0.75, false),
        ("12345", "771", Blend::Normal, 0.75, false),
    ];
    for (source, destination, blend, alpha, is_exact) in pairs {
        let effect = from_plist(&format!(
            "blendFuncSource={source} blendFuncDestination={destination} startColorAlpha=0.75 \
             finishColorAlpha=0.75"
        ));
        let found = (
            effect.preset.emitters[0].sprite.blend,
            at(&effect.preset, 0.5)[0].color[3],
            !texts(&effect.notes).iter().any(|note| note.contains("blend")),
        );
        assert_eq!(found, (blend, alpha, is_exact), "{source}/{destination}");
    }
}

#[test]
fn a_missing_duration_is_endless_and_so_is_any_negative_one() {
    let mut design = Design::new("");
    design.0.remove("duration");
    let effect = import("a.pex", design.pex());
    assert_noted(&texts(&effect.notes), "no duration");
    for effect in [effect, import("a.pex", design.with("duration=-0.016").pex())] {
        assert_eq!(at(&effect.preset, 100.05).len(), 10);
    }
}

#[test]
fn colours_outside_the_unit_range_are_clamped_before_they_blend() {
    let effect = from_plist("startColorRed=3 finishColorRed=0 startColorAlpha=-1");
    let [red, _, _, alpha] = at(&effect.preset, 0.5)[0].color;
    assert_near([red, alpha], [0.5, 0.5], 0.005);
}

#[test]
fn a_config_name_truncates_radii_and_the_turn() {
    let keys = "emitterType=1 maxRadius=10.9 minRadius=10.9 rotatePerSecond=0.9 configName=a";
    assert_near(at(&from_plist(keys).preset, 0.9)[0].position, [-10.0, 0.0], 0.01);
}

#[test]
fn rotation_is_dir_turns_each_sprite_to_its_launch() {
    for spread in ["", "angleVariance=80"] {
        let plist = Design::new(&format!("angle=30 speed=50 rotationIsDir=flag {spread}")).plist();
        let effect = import("a.plist", plist.replace("<string>flag</string>", "<true/>"));
        for particle in at(&effect.preset, 0.95) {
            let [x, y] = particle.position;
            assert!((particle.rotation - y.atan2(x).to_degrees()).abs() < 0.1, "{particle:?}");
        }
    }
}

#[test]
fn only_grouped_particles_move_with_their_emitter() {
    let space = |kind| from_plist(&format!("positionType={kind}")).preset.emitters[0].space;
    assert_eq!([0, 1, 2].map(space), [Space::World, Space::World, Space::Local]);
}

#[test]
fn an_effect_with_no_life_or_no_particles_opens_and_says_why_it_is_empty() {
    for keys in ["particleLifespan=0", "maxParticles=0"] {
        let effect = from_plist(keys);
        assert!(at(&effect.preset, 0.5).is_empty());
        assert_noted(&texts(&effect.notes), "it shows nothing");
    }
}

#[test]
fn a_billion_particles_are_brought_within_the_limits() {
    assert_noted(&texts(&from_plist("maxParticles=1e9").notes), "it emits fewer particles");
}

#[test]
fn what_is_not_an_effect_is_refused_with_its_cause() {
    let atlas = "<plist><dict><key>frames</key><dict><key>a.png</key><dict/></dict></dict></plist>";
    let mut binary_atlas = Vec::new();
    let value = plist::Value::from_reader_xml(atlas.as_bytes()).unwrap();
    value.to_writer_binary(&mut binary_atlas).unwrap();
    let plist = Design::new("").plist();
    let cases: [(Vec<u8>, &str); 8] = [
        (atlas.into(), "sprite atlas"),
        (binary_atlas, "sprite atlas"),
        ("<plist><dict/></plist>".into(), "no maxParticles"),
        (Design::new("emitterType=2").plist().into(), "emitterType is 2"),
        (format!("\n\n{}", plist.replacen("</real>", "</rael>", 1)).into(), "8:11"),
        (plist.replace(".dtd\">", ".dtd\" [<!ENTITY a \"b\">]>").into(), "entities"),
        ("<a>".repeat(100_000).into(), "limit"),
        (Design::new("").binary_plist()[..60].into(), "binary plist"),
    ];
    for (bytes, cause) in cases {
        let message = refusal("odd.plist", bytes);
        assert_says(&message, "odd.plist: ");
        assert_says(&message, cause);
    }
}
