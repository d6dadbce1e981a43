//! A compiled formula, and how it runs.

use super::super::travel::Clock;
use super::library::{Input, Kernel, MOST_ARGUMENTS};
use crate::math::random::Property;
use crate::math::{LANES, Lanes, clamp, floor, lanes, snapped_frames, wide};
use std::cell::RefCell;

/// Each operation's result goes in the register of its own number.
#[derive(Clone, Debug)]
pub enum Op {
    /// It is read where it is, and leaves its register unused.
    Constant(Box<Lanes>),
    Input(Input),
    /// One value for a particle's whole life, for the call with this number.
    LifeRandom(u32),
    /// A new value each frame.
    FrameRandom(u32),
    /// The registers of its arguments, and how many there are.
    Call(Kernel, [usize; MOST_ARGUMENTS], usize),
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

#[derive(Clone)]
#[repr(align(64))]
struct Register(Lanes);

thread_local! {
    /// Shared by every formula on a thread, so that running one allocates nothing.
    static REGISTERS: RefCell<Vec<Register>> = const { RefCell::new(Vec::new()) };
}

impl Formula {
    pub fn run(&self, inputs: Inputs<'_>) -> Lanes {
        REGISTERS.with_borrow_mut(|registers| {
            if registers.len() < self.ops.len() {
                registers.resize(self.ops.len(), Register([0.0; LANES]));
            }
            wide!({
                for (index, op) in self.ops.iter().enumerate() {
                    let (done, rest) = registers.split_at_mut(index);
                    let (Register(out), keys) = (&mut rest[0], &inputs.clock.launch.key);
                    match *op {
                        Op::Constant(_) => {}
                        Op::Input(input) => *out = inputs.read(input),
                        Op::LifeRandom(call) => *out = inputs.property.part(call).draw_all(keys),
                        Op::FrameRandom(call) => {
                            *out = lanes(|i| {
                                let frame = floor(inputs.frames(i)) as u32;
                                inputs.property.part(call).part(frame).draw(keys[i])
                            });
                        }
                        Op::Call(kernel, places, count) => {
                            let mut arguments = [inputs.random; MOST_ARGUMENTS];
                            for (argument, at) in arguments.iter_mut().zip(places).take(count) {
                                *argument = self.value(done, at);
                            }
                            kernel(&arguments, out);
                        }
                    }
                }
                *self.value(registers, self.result)
            })
        })
    }

    #[inline(always)]
    fn value<'a>(&'a self, registers: &'a [Register], at: usize) -> &'a Lanes {
        if let Op::Constant(lanes) = &self.ops[at] { lanes } else { &registers[at].0 }
    }
}

impl Inputs<'_> {
    #[inline(always)]
    fn frames(&self, lane: usize) -> f32 {
        snapped_frames(self.clock.time[lane])
    }

    #[inline(always)]
    fn read(&self, input: Input) -> Lanes {
        let Clock { launch, time, begun } = self.clock;
        match input {
            Input::Time => lanes(|i| self.frames(i)),
            Input::Seconds => lanes(|i| self.frames(i) / 60.0),
            Input::Life => lanes(|i| clamp((begun[i] + time[i]) / launch.life[i], 0.0, 1.0)),
            Input::Index => launch.index.all(),
            Input::Count => launch.count.all(),
            Input::Burst => launch.volley.all(),
            Input::Random => *self.random,
            Input::SpeedOffset(wave) => lanes(|i| wave * (self.random[i] - 0.5)),
        }
    }
}
