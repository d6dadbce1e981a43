//! Particles' paths as CSV or JSON, for engines that draw them themselves.

use super::{Job, Timeline};
use crate::math::Ticks;
use crate::message::{Message, message};
use crate::runtime::{Effect, Particle};
use serde::Serialize;
use std::collections::HashMap;
use std::io::{self, Write};

const HEADER: &str = "time,emitter,id,index,age,x,y,size,rotation,red,green,blue,alpha";
/// Particles times frames.
const MAX_POINTS: usize = 4_000_000;

/// Writes particles as CSV, a row each.
pub struct ParticleTable<W: Write> {
    out: csv::Writer<W>,
    names: Vec<String>,
}

impl<W: Write> ParticleTable<W> {
    pub fn new(effect: &Effect, out: W) -> io::Result<Self> {
        let mut out = csv::Writer::from_writer(out);
        out.write_record(HEADER.split(',')).map_err(cause)?;
        Ok(Self { out, names: effect.emitters().map(as_text).collect() })
    }

    pub fn add(&mut self, time: Ticks, particle: &Particle) -> io::Result<()> {
        let Particle { emitter, id, index, age, position: [x, y], rotation, .. } = *particle;
        let [red, green, blue, alpha] = particle.color;
        let numbers = [age, x, y, particle.size[0], rotation, red, green, blue, alpha];
        let time = time.seconds().to_string();
        let id = id.to_string();
        let index = index.to_string();
        // Adding zero turns −0 into 0.
        let numbers = numbers.map(|number| (number + 0.0).to_string());
        let row = [&time, &self.names[emitter], &id, &index].into_iter().chain(&numbers);
        self.out.write_record(row).map_err(cause)
    }

    pub fn finish(self) -> io::Result<W> {
        self.out.into_inner().map_err(|error| error.into_error())
    }
}

/// csv's own conversion would hide a closed pipe.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}

/// Keeps a spreadsheet from running a name as a formula.
fn as_text(name: &str) -> String {
    let guard = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    format!("{guard}{name}")
}

/// Hands over the chosen particles of each frame, and returns the frames' timeline.
fn record(
    job: &Job<'_>,
    mut keep: impl FnMut(usize, Ticks, &Particle) -> io::Result<()>,
) -> Result<Timeline, Message> {
    let timeline = Timeline::new(job)?;
    let only = job.only_emitter()?;
    let mut points = 0;
    timeline.play(&job.effect, (job.progress, 0.0..1.0), |frame, player| {
        let is_chosen = |particle: &&Particle| {
            only.map_or(job.draws(particle.emitter), |only| only == particle.emitter)
        };
        let time = player.now();
        let mut chosen = player.particles().iter().filter(is_chosen);
        points += chosen.clone().count();
        if points > MAX_POINTS {
            return Err(message!("the tracks are past the limit of {} points", MAX_POINTS));
        }
        chosen.try_for_each(|particle| keep(frame, time, particle)).map_err(Message::verbatim)
    })?;
    Ok(timeline)
}

pub fn csv(job: &Job<'_>) -> Result<Vec<u8>, Message> {
    let mut table = ParticleTable::new(&job.effect, Vec::new()).map_err(Message::verbatim)?;
    record(job, |_, time, particle| table.add(time, particle))?;
    table.finish().map_err(Message::verbatim)
}

#[derive(Serialize)]
struct Tracks<'a> {
    name: &'a str,
    start: f64,
    fps: f64,
    frames: usize,
    tracks: Vec<Track<'a>>,
}

/// Each list has a value for every frame from `first_frame`.
#[derive(Default, Serialize)]
struct Track<'a> {
    emitter: &'a str,
    /// Text, because JavaScript's numbers cannot hold it.
    id: String,
    index: u32,
    first_frame: usize,
    position: Vec<[f32; 2]>,
    size: Vec<[f32; 2]>,
    rotation: Vec<f32>,
    color: Vec<[f32; 4]>,
}

pub fn json(job: &Job<'_>) -> Result<Vec<u8>, Message> {
    let mut tracks = Vec::<Track<'_>>::new();
    let mut places = HashMap::new();
    let timeline = record(job, |frame, _, particle| {
        // A particle that a formula hid for a while comes back on a new track.
        let goes_on = |&at: &usize| tracks[at].first_frame + tracks[at].position.len() == frame;
        let place = places.get(&particle.id).copied().filter(goes_on).unwrap_or(tracks.len());
        if place == tracks.len() {
            let emitter = &job.preset.emitters[particle.emitter].name;
            let id = particle.id.to_string();
            let index = particle.index;
            tracks.push(Track { emitter, id, index, first_frame: frame, ..Track::default() });
            places.insert(particle.id, place);
        }
        let track = &mut tracks[place];
        track.position.push(particle.position);
        track.size.push(particle.size);
        track.rotation.push(particle.rotation);
        track.color.push(particle.color);
        Ok(())
    })?;
    let name = &job.preset.name;
    let start = job.settings.start;
    let fps = timeline.fps;
    let frames = timeline.len();
    let json = serde_json::to_string(&Tracks { name, start, fps, frames, tracks });
    json.map(|text| (text + "\n").into()).map_err(Message::verbatim)
}
