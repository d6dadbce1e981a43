//! `arcspark sample`.

use super::{Failure, parse_time, warn_of_fault};
use crate::Effect;
use crate::effect::Source;
use crate::math::Ticks;
use std::io;
use std::path::PathBuf;

const HEADER: &str = "time,emitter,id,index,age,x,y,size,rotation,red,green,blue,alpha";
const MOST_STEPS: i64 = 100_000_000;

/// Print the live particles as CSV, in draw order
#[derive(clap::Args)]
pub struct Sample {
    /// The preset
    file: PathBuf,
    /// Seconds; several may be given with commas
    #[arg(long, required = true, value_delimiter = ',', value_parser = parse_time)]
    time: Vec<Ticks>,
    /// Play from 0 in steps of this many seconds, instead of seeking
    #[arg(long, value_parser = parse_time)]
    step: Option<Ticks>,
    /// Replaces the effect's seed
    #[arg(long)]
    seed: Option<u64>,
}

impl Sample {
    pub(super) fn run(self) -> Result<(), Failure> {
        let too_fine = |step: Ticks| self.time.iter().any(|time| time.0 / MOST_STEPS >= step.0);
        if self.step.is_some_and(too_fine) {
            let rule =
                format!("--step must be above 0, and within the limit of {MOST_STEPS} steps");
            return Err(Failure::Usage(rule));
        }
        let effect = Effect::from_source(&Source::read(&self.file)?, self.seed)?;
        let names: Vec<String> = effect.emitters().map(as_text).collect();
        let mut player = effect.play();
        let mut out = csv::Writer::from_writer(io::stdout().lock());
        out.write_record(HEADER.split(','))?;
        for &time in &self.time {
            match self.step {
                None => player.seek_ticks(time),
                Some(step) => {
                    if player.now() > time {
                        player.restart();
                    }
                    while player.now() < time {
                        player.advance_ticks(step.min(time - player.now()));
                    }
                }
            }
            let seconds = time.seconds().to_string();
            for particle in player.particles() {
                let ([x, y], [red, green, blue, alpha]) = (particle.position, particle.color);
                let numbers = [
                    particle.age,
                    x,
                    y,
                    particle.size[0],
                    particle.rotation,
                    red,
                    green,
                    blue,
                    alpha,
                ];
                out.write_field(&seconds)?;
                out.write_field(&names[particle.emitter])?;
                out.write_field(particle.id.to_string())?;
                out.write_field(particle.index.to_string())?;
                // Adding zero turns −0 into 0.
                out.write_record(numbers.map(|number| (number + 0.0).to_string()))?;
            }
            player.batches().for_each(drop);
            warn_of_fault(&self.file, &effect, player.fault());
        }
        Ok(out.flush()?)
    }
}

/// Keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{guard}{name}")
}

impl From<csv::Error> for Failure {
    fn from(error: csv::Error) -> Self {
        match error.into_kind() {
            csv::ErrorKind::Io(error) => error.into(),
            other => Self::Error(format!("cannot write the output: {other:?}")),
        }
    }
}
