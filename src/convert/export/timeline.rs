//! The moments that an export shows.

use super::{Job, Progress};
use crate::convert::tidy;
use crate::math::Ticks;
use crate::message::{Message, message};
use crate::runtime::script::Script;
use crate::runtime::{Effect, Fault, Player};
use std::ops::Range;

const MAX_FRAMES: f64 = super::Settings::FRAMES.1;
/// Looks at an effect to find out when it finishes.
const SURVEY_FRAMES: i64 = 600;

#[derive(Clone)]
pub struct Timeline {
    pub times: Vec<Ticks>,
    pub fps: f64,
    /// Players should go round again.
    pub repeats: bool,
    /// The moments that each frame shows, from its own time.
    pub exposures: Vec<Ticks>,
    seamless: bool,
    pub(super) script: Script,
}

impl Timeline {
    pub fn new(job: &Job<'_>) -> Result<Self, Message> {
        Self::until(job, job.settings.end)
    }

    pub fn until(
        Job { effect, settings, .. }: &Job<'_>,
        end: Option<f64>,
    ) -> Result<Self, Message> {
        let start = settings.start;
        let fps = settings.fps;
        let seamless = settings.seamless;
        let script =
            Script::new(effect, &settings.signals, settings.stop).map_err(Message::verbatim)?;
        let repeats = effect.is_looping() && settings.stop.is_none();
        // The last frame of an effect that finishes must not be rounded away.
        let (length, slack) = match end {
            Some(end) => (end - start, 0.0),
            None if repeats => ((script.end().seconds() - start).max(0.0) + effect.duration(), 0.0),
            None => {
                let finish = effect
                    .finish_time(SURVEY_FRAMES, &script)
                    .unwrap_or(script.end() + effect.horizon())
                    .seconds();
                if start > finish {
                    return Err(message!(
                        "the effect is over at {} s, before the start",
                        format!("{finish:.2}")
                    ));
                }
                (finish - start, 0.5 - 1e-6)
            }
        };
        let count = settings.frames.map_or((length * fps + slack).round().max(1.0), f64::from);
        if count > MAX_FRAMES {
            return Err(message!("{} frames are past the limit of {}", count, MAX_FRAMES));
        }
        // A loop's frames divide it evenly, so that the one after the last is the first.
        let step = if seamless || settings.frames.is_some() { length / count } else { 1.0 / fps };
        let fps =
            settings.frames.map_or(fps, |_| tidy(1.0 / step).clamp(0.1, settings.format.max_fps()));
        let time = |frame: u32| Ticks::from_seconds(start + f64::from(frame) * step);
        let times = (0..count as u32).map(time).collect();
        Ok(Self { times, fps, repeats, exposures: vec![Ticks::ZERO], seamless, script })
    }

    pub fn len(&self) -> usize {
        self.times.len()
    }

    /// When its last frame is over, in seconds.
    pub fn end(&self) -> f64 {
        self.times.last().map_or(0.0, |last| last.seconds() + 1.0 / self.fps)
    }

    /// Evenly spaced frames, no more than `most`.
    pub fn thinned(&self, most: usize) -> Self {
        let kept = self.len().min(most.max(1));
        let times = (0..kept).map(|frame| self.times[frame * self.len() / kept]).collect();
        Self {
            times,
            fps: self.fps * kept as f64 / self.len() as f64,
            script: self.script.clone(),
            exposures: self.exposures.clone(),
            ..*self
        }
    }

    /// A frame's length in whole units, rounded so that the frames add up to the right time.
    pub fn length_of(&self, frame: usize, units_a_second: f64) -> u32 {
        let begins = |frame: usize| (frame as f64 * units_a_second / self.fps).round() as u32;
        begins(frame + 1) - begins(frame)
    }

    /// Shows `look` each moment in turn. This pass is the given `part` of the whole job.
    pub fn play(
        &self,
        effect: &Effect,
        (progress, part): (Progress<'_>, Range<f32>),
        mut look: impl FnMut(usize, &mut Player) -> Result<(), Message>,
    ) -> Result<Option<Fault>, Message> {
        let mut player = effect.play();
        let mut fault = None;
        let moments = self.times.iter().enumerate().flat_map(|(frame, &time)| {
            self.exposures.iter().map(move |&delay| (frame, time + delay))
        });
        for (number, (frame, time)) in moments.enumerate() {
            if self.seamless {
                player.seek_seamless(time);
            } else if number == 0 || time < player.now() || time - player.now() > Ticks::SECOND {
                self.script.seek(&mut player, time);
            } else {
                self.script.advance(&mut player, time);
            }
            look(frame, &mut player)?;
            fault = fault.or(player.fault());
            let done = (frame + 1) as f32 / self.len() as f32;
            if !progress(part.start + (part.end - part.start) * done) {
                return Err(message!("cancelled"));
            }
        }
        Ok(fault)
    }
}
