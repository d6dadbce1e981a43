//! Each task has a thread.

use super::{Job, Outcome, Progress, Reply};
use crate::files::Files;
use crate::message::message;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

pub fn repeat(mut goes_on: impl FnMut() -> bool + Send + 'static) {
    std::thread::spawn(move || while goes_on() {});
}

pub fn join<T>(task: &Receiver<T>) {
    _ = task.recv();
}

pub fn send(job: Job, files: Arc<dyn Files>, progress: Arc<Progress>, reply: Reply<Outcome>) {
    let ctx = reply.ctx.clone();
    std::thread::spawn(move || {
        let run = AssertUnwindSafe(|| job.run(files, &|share| progress.report(&ctx, share)));
        let fault = |_| Err(message!("the work stopped because of a fault in Arcspark"));
        reply.send(catch_unwind(run).unwrap_or_else(fault));
    });
}
