//! Each job has a thread.

use super::{Errand, Progress, Reply};
use crate::files::Files;
use crate::message::{Message, message};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::Receiver;

pub fn repeat(mut goes_on: impl FnMut() -> bool + Send + 'static) {
    std::thread::spawn(move || while goes_on() {});
}

pub fn join<T>(job: &Receiver<T>) {
    _ = job.recv();
}

pub fn send<E: Errand>(
    errand: E,
    files: Arc<dyn Files>,
    progress: Arc<Progress>,
    reply: Reply<Result<E::Outcome, Message>>,
) {
    let ctx = reply.ctx.clone();
    std::thread::spawn(move || {
        let run = AssertUnwindSafe(|| errand.run(files, &|share| progress.report(&ctx, share)));
        let fault = |_| Err(message!("the work stopped because of a fault in Arcspark"));
        reply.send(catch_unwind(run).unwrap_or_else(fault));
    });
}
