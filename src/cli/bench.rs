//! `arcspark bench`.

use super::Failure;
use crate::math::Ticks;
use crate::{Player, load};
use std::hint::black_box;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Untimed frames that let the players' memory reach its full size.
const WARM_FRAMES: u32 = 30;
/// Particle steps that all copies together may need to start.
const MAX_STEPS: f64 = crate::schema::limits::SEEK_STEPS / 4.0;

/// Time an effect in steady state on one thread, draw lists included, and print JSON
#[derive(clap::Args)]
pub struct Bench {
    /// The preset
    file: PathBuf,
    /// Steps of 1/60 s to time
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    frames: u32,
    /// Players to run side by side
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    copies: u32,
}

impl Bench {
    pub(super) fn run(self) -> Result<(), Failure> {
        let effect = load(&self.file)?;
        let most = (MAX_STEPS / effect.seek_steps()).max(1.0).floor();
        if f64::from(self.copies) > most {
            return Err(Failure::Usage(format!("the limit for this effect is {most} copies")));
        }
        let mut players: Vec<Player> = (0..self.copies).map(|_| effect.play()).collect();
        if effect.is_looping() {
            for player in players.iter_mut() {
                player.seek_ticks(effect.horizon());
            }
        }
        let mut time = Duration::ZERO;
        let mut live = 0;
        for frame in 0..WARM_FRAMES + self.frames {
            let began = Instant::now();
            for player in &mut players {
                if player.is_idle() {
                    player.restart();
                }
                player.advance_ticks(Ticks::FRAME);
                for batch in player.batches() {
                    _ = black_box(batch);
                }
            }
            if frame >= WARM_FRAMES {
                time += began.elapsed();
                live += players.iter_mut().map(Player::live_count).sum::<usize>();
            }
        }
        let mean = live as f64 / f64::from(self.frames);
        let each = if live > 0 { time.as_nanos() as f64 / live as f64 } else { 0.0 };
        let json = format!(r#"{{"live": {mean:.1}, "ns_per_particle_frame": {each:.2}}}"#);
        Ok(writeln!(std::io::stdout(), "{json}")?)
    }
}
