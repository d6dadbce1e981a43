//! A compiled formula, and how it runs.

use super::super::travel::Clock;
use super::library::{Input, Kernel, MOST_ARGUMENTS};
use crate::math::random::Property;
use crate::math::{LANES, Lanes, clamp, floor, lanes, snapped_frames};
use std::cell::RefCell;

/// Each operation's result goes in the register of its own number.
#[derive(Clone, Debug)]
pub enum Op {
    Constant(f32),
    Input(Input),
    /// One value for a particle's whole life, for the call with this number.
    LifeRandom(u32),
    /// A new value each frame.
    FrameRandom(u32),
    Call(Kernel, [usize; MOST_ARGUMENTS]),
}

#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub clock: Clock<'a>,
    /// `p.ran`, and the stream that it came from.
    pub random: &'a Lanes,
    pub property: Property,
}

#[derive(Debug)]
pub struct Formula {
    pub(super) ops: Vec<Op>,
    pub(super) result: usize,
}

thread_local! {
    /// Shared by every formula on a thread, so that running one allocates nothing.
    static REGISTERS: RefCell<Vec<Lanes>> = const { RefCell::new(Vec::new()) };
}

impl Formula {
    pub fn run(&self, inputs: Inputs<'_>) -> Lanes {
        REGISTERS.with_borrow_mut(|registers| {
            if registers.len() < self.ops.len() {
                registers.resize(self.ops.len(), [0.0; LANES]);
            }
            let keys = &inputs.clock.launch.key;
            for (index, op) in self.ops.iter().enumerate() {
                registers[index] = match *op {
                    Op::Constant(value) => [value; LANES],
                    Op::Input(input) => inputs.read(input),
                    Op::LifeRandom(call) => inputs.property.part(call).draw_all(keys),
                    Op::FrameRandom(call) => lanes(|i| {
                        let frame = floor(inputs.frames(i)) as u32;
                        inputs.property.part(call).part(frame).draw(keys[i])
                    }),
                    Op::Call(kernel, arguments) => kernel(arguments.map(|at| &registers[at])),
                };
            }
            registers[self.result]
        })
    }
}

impl Inputs<'_> {
    #[inline(always)]
    fn frames(&self, lane: usize) -> f32 {
        snapped_frames(self.clock.time[lane])
    }

    fn read(&self, input: Input) -> Lanes {
        let Clock { launch, time, begun } = self.clock;
        match input {
            Input::Time => lanes(|i| self.frames(i)),
            Input::Seconds => lanes(|i| self.frames(i) / 60.0),
            Input::Life => lanes(|i| clamp((begun[i] + time[i]) / launch.life[i], 0.0, 1.0)),
            Input::Index => launch.index,
            Input::Count => launch.count,
            Input::Burst => launch.volley,
            Input::Random => *self.random,
            Input::SpeedOffset(wave) => lanes(|i| wave * (self.random[i] - 0.5)),
        }
    }
}
