//! A compiled formula, and how it runs.

use super::library::{Basic, Input, Kernel, MAX_ARGUMENTS};
use crate::ballistics::travel::Clock;
use crate::math::random::Property;
use crate::math::{clamp, floor, snapped_frames};
use crate::simd::{LANES, Lanes, lanes, wide};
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
    /// The registers of its arguments. The first register stands in for those that it lacks.
    Apply(Kernel, [usize; MAX_ARGUMENTS]),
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
    registers: usize,
    /// Each with its register.
    constants: Vec<(usize, f32)>,
    groups: Vec<OpGroup>,
    result: usize,
}

/// Any operation, and then the basic ones that follow it, which run in a tighter loop.
#[derive(Debug)]
struct OpGroup {
    first: (usize, Op),
    /// Each with the registers of its result and its arguments.
    basics: Vec<(Basic, [usize; 4])>,
}

#[derive(Clone)]
#[repr(align(64))]
struct Register(Lanes);

thread_local! {
    /// Shared by every formula on a thread, so that running one allocates nothing.
    static REGISTERS: RefCell<Vec<Register>> = const { RefCell::new(Vec::new()) };
}

impl Formula {
    pub(super) fn new(ops: Vec<Op>, result: usize) -> Self {
        let registers = ops.len();
        let mut constants = vec![];
        let mut groups = Vec::<OpGroup>::new();
        for (register, op) in ops.into_iter().enumerate() {
            match (op, groups.last_mut()) {
                (Op::Constant(number), _) => constants.push((register, number)),
                (Op::Apply(Kernel::Basic(basic), [a, b, c, ..]), Some(last)) => {
                    last.basics.push((basic, [register, a, b, c]));
                }
                (op, _) => groups.push(OpGroup { first: (register, op), basics: Vec::new() }),
            }
        }
        Self { registers, constants, groups, result }
    }

    /// The most that one result costs, in plain steps of a particle.
    pub fn work(&self) -> f64 {
        const BASIC_WORK: f64 = 0.02;
        const CALL_WORK: f64 = 1.0;
        let is_call =
            |group: &&OpGroup| matches!(group.first.1, Op::Apply(..) | Op::FrameRandom(_));
        self.registers as f64 * BASIC_WORK
            + self.groups.iter().filter(is_call).count() as f64 * CALL_WORK
    }

    #[inline(always)]
    pub fn run(&self, inputs: Inputs<'_>) -> Lanes {
        // A returned value would be copied in narrow pieces, which a wide read then waits for.
        let mut out = Register([0.0; LANES]);
        self.run_into(&inputs, &mut out);
        out.0
    }

    fn run_into(&self, inputs: &Inputs<'_>, out: &mut Register) {
        REGISTERS.with_borrow_mut(|registers| {
            if registers.len() < self.registers {
                registers.resize(self.registers, Register([0.0; LANES]));
            }
            let registers = &mut registers[..];
            wide!(out.0 = self.run_in(registers, inputs));
        });
    }

    #[inline(always)]
    fn run_in(&self, registers: &mut [Register], inputs: &Inputs<'_>) -> Lanes {
        for &(register, number) in &self.constants {
            registers[register].0 = [number; LANES];
        }
        let keys = &inputs.clock.launch.key;
        for OpGroup { first: (register, op), basics } in &self.groups {
            let (done, rest) = registers.split_at_mut(*register);
            let Register(out) = &mut rest[0];
            match *op {
                Op::Apply(Kernel::Call(call), [a, b, c, d, e, f]) => {
                    let read = |at: usize| &done[at].0;
                    call(&[read(a), read(b), read(c), read(d), read(e), read(f)], out);
                }
                // These are sorted out beforehand.
                Op::Constant(_) | Op::Apply(Kernel::Basic(_), _) => {}
                Op::Input(input) => *out = inputs.read(input),
                Op::LifeRandom(call) => *out = inputs.property.part(call).pick_all(keys),
                Op::FrameRandom(call) => {
                    *out = lanes(|i| {
                        let frame = floor(inputs.frames(i)) as u32;
                        inputs.property.part(call).part(frame).pick(keys[i])
                    });
                }
            }
            for &(basic, [out, a, b, c]) in basics {
                registers[out].0 = basic.of(&registers[a].0, &registers[b].0, || &registers[c].0);
            }
        }
        registers[self.result].0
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
            Input::Burst => launch.burst_number.all(),
            Input::Random => *self.random,
            Input::Number(index) => {
                let column = launch.factors.as_ref().and_then(|factors| factors.numbers.get(index));
                column.map_or([0.0; LANES], |column| column.all())
            }
            Input::Parameter { index, default } => {
                let column =
                    launch.factors.as_ref().and_then(|factors| factors.parameters.get(index));
                column.map_or([default; LANES], |column| column.all())
            }

            Input::SpeedOffset(wave) => lanes(|i| wave * (self.random[i] - 0.5)),
        }
    }
}
