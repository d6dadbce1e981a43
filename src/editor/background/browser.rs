//! Tasks take turns between frames, and each job has a worker with its own copy of the program.

use super::{Job, Outcome, Progress, Reply};
use crate::editor::{imported, jobs};
use crate::files::Files;
use crate::message::{Message, message};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::spawn_local;
use web_time::Instant;

/// How long a task keeps the page before it lets others have it.
const TURN: Duration = Duration::from_millis(10);

pub fn repeat(mut goes_on: impl FnMut() -> bool + 'static) {
    spawn_local(async move {
        loop {
            imported::pause().await;
            let began = Instant::now();
            while began.elapsed() < TURN {
                if !goes_on() {
                    return;
                }
            }
        }
    });
}

/// No task is under way during a frame.
pub fn join<T>(_: &Receiver<T>) {}

pub fn send(job: Job, files: Arc<dyn Files>, progress: Arc<Progress>, reply: Reply<Outcome>) {
    let ctx = reply.ctx.clone();
    let report = Closure::new(move |share: f32| progress.report(&ctx, share));
    let outcome = async move {
        let answer = imported::run_job(&jobs::pack(job, &*files)?, &report).await;
        let answer = answer.map_err(|error| {
            message!("the browser stopped the work: {}", imported::cause(&error))
        })?;
        postcard::from_bytes(&answer.to_vec()).map_err(Message::verbatim)?
    };
    spawn_local(async move { reply.send(outcome.await) });
}
