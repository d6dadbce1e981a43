//! BulletML's expressions, and their values, which remember what `$rand` did to them.

use crate::convert::import::excerpt;
use crate::message::{Message, message, quoted};
use crate::values::Range;
use std::ops::{Add, Mul};

const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Number {
    /// With the random values that were drawn, and with each of them at a half.
    pub value: f64,
    pub middle: f64,
    /// The full width of what it can be.
    pub width: f64,
    /// Which `$rand` it comes from. Shots that share one must stay in formation.
    pub draw: Option<u64>,
    /// It comes from several, so it is not spread evenly.
    pub is_uneven: bool,
}

impl Number {
    pub fn fixed(value: f64) -> Self {
        Self { value, middle: value, ..Self::default() }
    }

    pub fn random(draw: u64, value: f64) -> Self {
        Self { value, middle: 0.5, width: 1.0, draw: Some(draw), is_uneven: false }
    }

    pub fn range(self) -> Range {
        crate::convert::import::about(self.middle, self.width / 2.0)
    }

    fn joined(self, other: Self, operator: fn(f64, f64) -> f64, width: f64) -> Self {
        Self {
            value: operator(self.value, other.value),
            middle: operator(self.middle, other.middle),
            width,
            draw: self.draw.or(other.draw),
            is_uneven: self.is_uneven || other.is_uneven || self.width * other.width > 0.0,
        }
    }

    fn inverse(self) -> Self {
        let width = self.width / (self.middle * self.middle);
        Self {
            value: 1.0 / self.value,
            middle: 1.0 / self.middle,
            width,
            is_uneven: self.width > 0.0,
            ..self
        }
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.joined(other, f64::add, self.width + other.width)
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.joined(
            other,
            f64::mul,
            self.width * other.middle.abs() + other.width * self.middle.abs(),
        )
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Constant(f64),
    Parameter(usize),
    Random,
    Negate,
    Operator(char),
}

/// In postfix order.
#[derive(Clone, Debug)]
pub struct Expression(Vec<Step>);

impl Expression {
    pub fn parse(text: &str, rank: f64) -> Result<Self, Message> {
        let mut parser = Parser { rest: text, rank, steps: Vec::new() };
        let is_whole = parser.chain(&['+', '-'], 0).is_some() && parser.rest.trim().is_empty();
        is_whole
            .then_some(Self(parser.steps))
            .ok_or_else(|| message!("{} is no expression", quoted(excerpt(text.trim()))))
    }

    pub fn steps(&self) -> usize {
        self.0.len()
    }

    pub fn reads_past(&self, parameters: &[Number]) -> bool {
        self.0
            .iter()
            .any(|step| matches!(step, Step::Parameter(place) if *place >= parameters.len()))
    }

    /// A parameter that was not passed is 1, as in libbulletml.
    pub fn value(
        &self,
        parameters: &[Number],
        mut random: impl FnMut() -> Number,
    ) -> Option<Number> {
        let mut stack = Vec::<Number>::new();
        let minus = Number::fixed(-1.0);
        for step in &self.0 {
            let value = match *step {
                Step::Constant(value) => Number::fixed(value),
                Step::Parameter(place) => {
                    parameters.get(place).copied().unwrap_or(Number::fixed(1.0))
                }
                Step::Random => random(),
                Step::Negate => stack.pop()? * minus,
                Step::Operator(operator) => {
                    let right = stack.pop()?;
                    let left = stack.pop()?;
                    match operator {
                        '+' => left + right,
                        '-' => left + right * minus,
                        '*' => left * right,
                        // A product with the inverse could miss a whole number.
                        '/' => Number {
                            value: left.value / right.value,
                            middle: left.middle / right.middle,
                            ..left * right.inverse()
                        },
                        _ => left.joined(right, |a, b| a % b, left.width.min(right.middle.abs())),
                    }
                }
            };
            stack.push(value);
        }
        stack.pop()
    }
}

struct Parser<'a> {
    rest: &'a str,
    rank: f64,
    steps: Vec<Step>,
}

impl<'a> Parser<'a> {
    fn take(&mut self, any: &[char]) -> Option<char> {
        let text = self.rest.trim_start();
        self.rest = text.strip_prefix(any)?;
        text.chars().next()
    }

    fn word(&mut self, is_part: impl Fn(char) -> bool) -> &'a str {
        let text = self.rest.trim_start();
        self.rest = text.trim_start_matches(is_part);
        &text[..text.len() - self.rest.len()]
    }

    /// A sum of products, or a product of operands.
    fn chain(&mut self, operators: &[char], depth: usize) -> Option<()> {
        let part = |parser: &mut Self| match operators {
            ['+', ..] => parser.chain(&['*', '/', '%'], depth),
            _ => parser.operand(depth + 1),
        };
        part(self)?;
        while let Some(operator) = self.take(operators) {
            part(self)?;
            self.steps.push(Step::Operator(operator));
        }
        Some(())
    }

    fn operand(&mut self, depth: usize) -> Option<()> {
        let step = match self.take(&['-', '+', '(', '$']) {
            _ if depth > MAX_DEPTH => return None,
            Some('-') => self.operand(depth + 1).map(|()| Step::Negate)?,
            Some('+') => return self.operand(depth + 1),
            Some('(') => return self.chain(&['+', '-'], depth).and(self.take(&[')'])).map(drop),
            Some(_) => match self.word(char::is_alphanumeric) {
                "rand" => Step::Random,
                "rank" => Step::Constant(self.rank),
                number => Step::Parameter(number.parse::<usize>().ok()?.checked_sub(1)?),
            },
            None => Step::Constant(self.word(|c| c.is_ascii_digit() || c == '.').parse().ok()?),
        };
        self.steps.push(step);
        Some(())
    }
}
