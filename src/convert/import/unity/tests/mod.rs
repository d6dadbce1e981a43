//! Unity's files. Expected values are worked out by hand from Unity's manual, at 100 pixels a unit.

mod files;
mod materials;
mod modules;

use crate::convert::Imported;
use crate::convert::import::engine::testing::Game;

const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
/// Turned as Unity turns a new system, so that it emits upwards.
const UPRIGHT: &str = "m_LocalRotation: {x: -0.7071068, y: 0, z: 0, w: 0.7071068}";
const SPRITES_DEFAULT: &str =
    "m_Materials: [{fileID: 10754, guid: 0000000000000000f000000000000000, type: 0}]";

/// The parts of a system. Each holds lines that are parted by `;`, and the first of two equal keys counts.
#[derive(Clone, Copy, Default)]
struct Parts<'a> {
    transform: &'a str,
    system: &'a str,
    initial: &'a str,
    renderer: &'a str,
}

/// A game object with the ids from `id` to `id + 3`. Unless the parts say otherwise, it emits 400
/// still white squares of 10 pixels at once, which live for 2 seconds.
fn object(
    id: i64,
    name: &str,
    Parts { transform, system, initial, renderer }: Parts<'_>,
) -> String {
    let lines = |lines: &str| -> String {
        lines
            .split(';')
            .filter(|line| !line.trim().is_empty())
            .map(|line| format!("  {}\n", line.trim()))
            .collect()
    };
    let owner = format!("m_GameObject: {{fileID: {id}}}");
    let initial = if initial.is_empty() { String::new() } else { format!("{initial},") };
    let system = format!(
        "{owner}; {system}; lengthInSec: 1; moveWithTransform: 0; moveWithCustomTransform: {{fileID: 0}}; scalingMode: 1;\
         InitialModule: {{{initial} startLifetime: {{scalar: 2}}, startSpeed: {{scalar: 0}}, startSize: {{scalar: 0.1}}}};\
         EmissionModule: {{enabled: 1, rateOverTime: {{scalar: 0}}, m_Bursts: [{{time: 0, countCurve: {{scalar: 400}}}}]}}"
    );
    format!(
        "--- !u!1 &{id}\nGameObject:\n  m_Name: {name}\n--- !u!4 &{}\nTransform:\n{}--- !u!198 &{}\nParticleSystem:\n{}--- !u!199 &{}\nParticleSystemRenderer:\n{}",
        id + 1,
        lines(&format!("{owner}; {transform}")),
        id + 2,
        lines(&system),
        id + 3,
        lines(&format!("{owner}; {renderer}; {SPRITES_DEFAULT}")),
    )
}

fn prefab(parts: Parts<'_>) -> String {
    HEADER.to_owned() + &object(100, "Sparks", parts)
}

#[track_caller]
fn import(parts: Parts<'_>) -> Imported {
    Game::new().only("a.prefab", prefab(parts))
}

/// A straight `AnimationCurve`.
fn line(from: f64, to: f64) -> String {
    let slopes = format!("inSlope: {0}, outSlope: {0}", to - from);
    format!(
        "{{m_Curve: [{{time: 0, value: {from}, {slopes}}}, {{time: 1, value: {to}, {slopes}}}]}}"
    )
}

/// From opaque red to transparent blue.
const GRADIENT: &str = "{key0: {r: 1, g: 0, b: 0, a: 1}, key1: {r: 0, g: 0, b: 1, a: 0}, ctime0: 0, ctime1: 65535, \
    atime0: 0, atime1: 65535, m_NumColorKeys: 2, m_NumAlphaKeys: 2}";
