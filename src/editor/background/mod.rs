//! Work that must not freeze the window.
//!
//! A desktop does it on threads. A page has none that share its memory, so there short tasks and
//! the steps of long ones are done between frames, and a [`Job`] is sent to a worker.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threads.rs")]
mod system;

use super::jobs::{Job, Outcome};
use crate::files::Files;
use eframe::egui::Context;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Weak};

/// What a long task and the window tell each other.
#[derive(Default)]
pub struct Progress {
    share: AtomicU32,
    cancelled: AtomicBool,
}

impl Progress {
    /// Returns whether to go on.
    pub fn report(&self, ctx: &Context, share: f32) -> bool {
        self.share.store(share.to_bits(), Relaxed);
        ctx.request_repaint();
        !self.is_cancelled()
    }

    pub fn share(&self) -> f32 {
        f32::from_bits(self.share.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Where a task's result goes.
struct Reply<T> {
    sender: Sender<T>,
    listener: Weak<()>,
    ctx: Context,
}

impl<T> Reply<T> {
    fn is_awaited(&self) -> bool {
        self.listener.strong_count() > 0
    }

    fn send(&self, result: T) {
        // Nobody listens to a task that has been given up.
        _ = self.sender.send(result);
        self.ctx.request_repaint();
    }
}

type Launch<T> = Box<dyn FnOnce(Reply<T>) + Send>;

/// Runs one task at a time. Of those that wait, only the newest is kept.
pub struct Background<T> {
    running: Option<(Receiver<T>, Arc<()>)>,
    next: Option<Launch<T>>,
}

impl<T> Default for Background<T> {
    fn default() -> Self {
        Self { running: None, next: None }
    }
}

impl<T: Send + 'static> Background<T> {
    /// For a task that takes a fraction of a second.
    pub fn start(&mut self, ctx: &Context, task: impl FnOnce() -> T + Send + 'static) {
        let mut task = Some(task);
        self.start_in_steps(ctx, move || task.take().map(|task| task()));
    }

    /// Calls `step` until it gives a result, or the task is given up.
    pub fn start_in_steps(
        &mut self,
        ctx: &Context,
        mut step: impl FnMut() -> Option<T> + Send + 'static,
    ) {
        let launch = move |reply: Reply<T>| {
            system::repeat(move || {
                reply.is_awaited() && step().map(|result| reply.send(result)).is_none()
            });
        };
        self.launch(ctx, Box::new(launch));
    }

    fn launch(&mut self, ctx: &Context, launch: Launch<T>) {
        if self.is_busy() {
            self.next = Some(launch);
            return;
        }
        let (sender, receiver) = channel();
        let listener = Arc::new(());
        launch(Reply { sender, listener: Arc::downgrade(&listener), ctx: ctx.clone() });
        self.running = Some((receiver, listener));
    }

    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    pub fn give_up(&mut self) {
        *self = Self::default();
    }

    /// Gives up, and sees to it that the task does nothing more.
    pub fn stop(&mut self) {
        if let Some(running) = std::mem::take(self).running {
            system::join(&running.0);
        }
    }

    /// A task's result, once.
    pub fn poll(&mut self, ctx: &Context) -> Option<T> {
        let result = match self.running.as_ref()?.0.try_recv() {
            Err(TryRecvError::Empty) => return None,
            done => done.ok(),
        };
        self.running = None;
        if let Some(next) = self.next.take() {
            self.launch(ctx, next);
        }
        result
    }
}

impl Background<Outcome> {
    pub fn send(
        &mut self,
        ctx: &Context,
        job: Job,
        files: Arc<dyn Files>,
        progress: Arc<Progress>,
    ) {
        self.launch(ctx, Box::new(move |reply| system::send(job, files, progress, reply)));
    }
}
