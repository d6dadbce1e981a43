//! A short game that makes every kind of call. The frozen presets are recorded through it, and
//! `bindings/parity` plays it in each language.

use arcspark::{Cue, Obstacle, ParameterInfo, ParameterValue, Player};
use std::error::Error;

/// What a player shows, as raw bits.
pub struct Line {
    pub kind: &'static str,
    pub emitter: Option<usize>,
    pub words: Vec<u32>,
}

fn lines(player: &mut Player) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut add = |kind, emitter, words| lines.push(Line { kind, emitter, words });
    let halves = |wide: u64| [(wide >> 32) as u32, wide as u32];
    // Once is enough for the textures, which are large.
    let with_pixels = (0.4..0.5).contains(&player.time());
    add("time", None, halves(player.time().to_bits()).to_vec());
    for p in player.particles() {
        let floats =
            [&[p.age][..], &p.position, &p.velocity, &p.size, &[p.radius, p.rotation], &p.color];
        let mut words = [halves(p.id), [p.emitter as u32, p.index]].concat();
        words.extend(floats.concat().iter().map(|float| float.to_bits()));
        add("particle", Some(p.emitter), words);
    }
    for e in player.drain_events() {
        let what = [e.kind as u32, e.emitter as u32];
        let words = [what, halves(e.id), halves(e.time.to_bits()), e.position.map(f32::to_bits)];
        add("event", Some(e.emitter), words.concat());
    }
    for b in player.batches() {
        let look = [b.emitter() as u32, b.blend() as u32, b.is_nearest().into()];
        let geometry = [bytemuck::cast_slice(b.instances()), bytemuck::cast_slice(b.mesh())];
        let words = [&look[..], &b.grid(), &b.texture().size(), &geometry.concat()].concat();
        add("batch", Some(b.emitter()), words);
        if with_pixels {
            let mut sum = 0_u32;
            for pixel in b.texture().rgba().as_chunks().0 {
                sum = sum.wrapping_mul(31).wrapping_add(u32::from_le_bytes(*pixel));
            }
            add("pixels", Some(b.emitter()), vec![sum]);
        }
    }
    lines
}

/// Calls that only some effects have a use for.
fn answer_the_game(player: &mut Player, frame: i32) -> Result<(), Box<dyn Error>> {
    let effect = player.effect().clone();
    let share = frame as f32 / 128.0;
    let value = |info: &ParameterInfo| match info.default {
        ParameterValue::Color(_) => [share, 0.5, 0.25].into(),
        _ => ParameterValue::from(share),
    };
    let parameters: Vec<_> =
        effect.parameters().iter().map(|info| (info.name.as_str(), value(info))).collect();
    let targets: Vec<_> = effect.targets().map(|name| (name, [120.0, -70.0])).collect();
    parameters.iter().try_for_each(|(name, value)| player.set_parameter(name, *value))?;
    match frame {
        25 => player.trigger(
            Cue::at([9.0, 5.0])
                .rotation(-40.0)
                .scale(0.5)
                .targets(&targets)
                .parameters(&parameters),
        )?,
        35 | 40 => player.set_emitting(frame == 40),
        45 => effect.signals().try_for_each(|name| player.signal(name))?,
        50 => effect
            .emitters()
            .take(1)
            .try_for_each(|name| player.set_emitter_enabled(name, false))?,
        80 => player.stop_emitting(),
        _ => {}
    }
    Ok(())
}

/// Its name and its lines.
pub type Moment = (String, Vec<Line>);

/// Seeks to five times, and then plays 90 frames. It gives each moment that it looks at.
pub fn play(mut player: Player) -> Result<Vec<Moment>, Box<dyn Error>> {
    let mut moments = Vec::new();
    for time in [0.1, 0.45, 1.3, 2.9, 600.7] {
        player.seek(time);
        moments.push((format!("seek to {time} s"), lines(&mut player)));
    }
    player.restart_with_seed(0xfedc_ba98_7654_3210);
    player.record_events(true);
    player.set_rotation(25.0);
    player.set_scale(1.25);
    player.set_mirrored(true);
    player.set_tint([1.0, 0.5, 0.75, 0.875]);
    player.set_obstacles(&[Obstacle::Line { from: [-300.0, 90.0], to: [400.0, 40.0] }]);
    for frame in 1..=90 {
        player.set_position([frame as f32 * 1.5, frame as f32 * -0.5]);
        if frame == 20 {
            player.trigger(Cue::at([-40.0, 30.0]).text("123").tint([0.5, 1.0, 0.25]))?;
        }
        answer_the_game(&mut player, frame)?;
        player.advance(1.0 / 50.0);
        if frame % 30 == 0 {
            moments.push((format!("frame {frame}"), lines(&mut player)));
        }
    }
    Ok(moments)
}
