//! Each public call of the player is bound in every engine, or is listed here with the reason.
//! Bevy's component and the `player` of PixiJS and Phaser hand out a whole player.

use anyhow::Result;
use std::collections::BTreeSet;
use walkdir::WalkDir;

/// A binding's folder, the calls that it leaves out, and why.
const LEFT_OUT: &[(&str, &str, &str)] = &[
    ("c", "parameter", "A C game keeps the values that it sets."),
    ("web", "hits", "`hits` there is `contacts`."),
    ("godot", "hits", "`get_hits_in_circle` and `get_hits_in_rect` are `contacts`."),
    (
        "godot",
        "set_position set_rotation set_scale set_mirrored",
        "The node's transform sets them.",
    ),
    ("godot", "batches", "The node draws through a draw list."),
    ("godot", "is_emitting", "The node has the property `emitting`."),
    (
        "rpg-maker",
        "set_position set_rotation set_scale set_mirrored set_transform set_tint batches \
         drain_events record_events stop_emitting effect contacts",
        "It reaches them through the web's `Playback`.",
    ),
    (
        "rpg-maker",
        "restart clear set_effect set_emitting set_emitter_enabled set_trigger_budget set_velocity \
         set_world_gravity begin_sweep",
        "An event stops an effect and plays another, and all runs at 60 frames a second.",
    ),
    (
        "rpg-maker",
        "set_targets particles_of set_sprites_hidden",
        "`Playback` uses them for lists of targets, and for riders.",
    ),
    (
        "rpg-maker",
        "last_trigger move_trigger set_trigger_target stop_trigger",
        "An event gives an effect a name, which is its handle.",
    ),
    (
        "rpg-maker",
        "bounds particles live_count parameter is_emitting has_dropped_events",
        "A command gives no answer.",
    ),
];

fn sources(folder: &str) -> Result<String> {
    let mut text = String::new();
    for entry in WalkDir::new(format!("../{folder}")) {
        let entry = entry?;
        if entry.file_type().is_file() {
            text += &std::fs::read_to_string(entry.path())?;
        }
    }
    Ok(text)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// So that `is_idle` matches `idle`, and `set_target` matches `setTarget`.
fn plain(name: &str) -> String {
    name.trim_start_matches("is_").replace('_', "").to_lowercase()
}

#[test]
fn each_call_of_the_player_is_bound_or_listed() -> Result<()> {
    let player = sources("src/runtime/api/player")?;
    let calls: BTreeSet<_> =
        player.split("pub fn ").skip(1).filter_map(|it| words(it).next()).collect();
    assert!(calls.len() > 30);
    for binding in ["c", "web", "godot", "rpg-maker"] {
        let code = sources(&format!("bindings/{binding}/src"))?;
        let receivers = ["player.", "Player::", "self.0.", "playback."];
        let uses = receivers.iter().flat_map(|receiver| code.split(receiver).skip(1));
        let used: BTreeSet<_> = uses.filter_map(|it| words(it).next()).map(plain).collect();
        let unbound = calls.iter().copied().filter(|call| !used.contains(&plain(call)));
        let listed = LEFT_OUT.iter().filter(|it| it.0 == binding).flat_map(|it| it.1.split(' '));
        assert_eq!(unbound.collect::<BTreeSet<_>>(), listed.collect(), "{binding}");
    }
    Ok(())
}
