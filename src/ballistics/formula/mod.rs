//! Formulas: the body of a JavaScript function of `p`, without loops.
//!
//! A formula compiles to a straight list of operations, each of which runs over a block of lanes.
//! Both sides of a branch run, and each lane picks its own result.

mod compile;
mod lexer;
mod library;
mod program;
#[cfg(test)]
mod tests;

#[cfg(feature = "editor")]
pub use lexer::{Kind, half_width, tokens};
#[cfg(feature = "editor")]
pub use library::names;
pub use library::{Constants, FormulaParameter, is_shot_number};
pub use program::{Formula, Inputs};

use crate::message::{Message, message};
use crate::schema::{Node, Problem, walk};
use std::ops::Range;

/// Whether any formula in a part of a preset has such a name in it.
pub fn reads(root: &dyn Node, is_wanted: &dyn Fn(&str) -> bool) -> bool {
    let mut found = false;
    walk(root, &mut |place, node| {
        if let Some(text) = node.get::<String>().filter(|_| place.field.is_formula) {
            found |= lexer::tokens(text).any(|token| is_wanted(&text[token.span]));
        }
    });
    found
}

/// Why a formula does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormulaError {
    /// The bytes at fault.
    pub span: Range<usize>,
    pub line: usize,
    pub message: Message,
}

impl FormulaError {
    fn new(text: &str, span: Range<usize>, message: Message) -> Self {
        let line = text[..span.start].matches('\n').count() + 1;
        Self { span, line, message }
    }
}

impl From<FormulaError> for Problem {
    fn from(error: FormulaError) -> Self {
        Self::new(message!("line {} of the formula: {}", error.line, error.message))
    }
}
