//! Joins the instructions that only set registers into one expression.
//!
//! A button for each would make a module slow to open, and would log every value. So they call
//! `setModuleProperty`, with which Vassal lets BeanShell set a property and log nothing.

use indexmap::IndexSet;

use super::Op;
use crate::compile::beanshell::{done, quoted};

/// The most instructions in one run, or in an `If` that is part of one. Vassal needs room on its stack
/// for each term of an expression.
const MAX_RUN: usize = 100;

/// A condition that sets registers as it is evaluated.
#[derive(Default)]
pub struct Calculation<'a> {
    /// What `&&` joins.
    terms: Vec<String>,
    /// The registers that it has set so far.
    written: IndexSet<&'a str>,
}

/// Whether an instruction can be part of a [`Calculation`]. An `If` inside another cannot, since
/// each pair of brackets doubles the time that Vassal takes to parse what is in them.
pub fn is_calculable(op: &Op) -> bool {
    match op {
        Op::Set(..) => true,
        Op::If(_, block) => {
            block.len() <= MAX_RUN && block.iter().all(|op| matches!(op, Op::Set(..)))
        }
        _ => false,
    }
}

fn run_length<'a>(ops: impl Iterator<Item = &'a Op>) -> usize {
    ops.take(MAX_RUN).take_while(|op| is_calculable(op)).count()
}

/// Splits a block after the run of calculable instructions that it starts with.
pub fn split_start(block: &[Op]) -> (&[Op], &[Op]) {
    block.split_at(run_length(block.iter()))
}

/// Splits a block before the run that it ends with.
pub fn split_end(block: &[Op]) -> (&[Op], &[Op]) {
    block.split_at(block.len() - run_length(block.iter().rev()))
}

/// The condition, always true, that puts `value` in a register.
pub fn setting(register: &str, value: &str) -> String {
    let inside = value.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let text = if inside.is_some_and(|it| !it.contains('"')) {
        value.to_owned()
    } else if value.parse::<i32>().is_ok() || value.parse::<bool>().is_ok() {
        format!("\"{value}\"")
    } else if is_call(value) {
        format!("{value}.toString()")
    } else {
        format!("({value}).toString()")
    };
    let register = quoted(register);
    done(&format!("_interp.setModuleProperty({register},{text})"))
}

/// Whether an expression ends in a bracket and has no operator outside brackets.
fn is_call(expression: &str) -> bool {
    let mut depth = 0;
    let mut code = expression.split('"').step_by(2).flat_map(str::chars);
    let has_operator = code.any(|c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth == 0 && "+-*/%<>=!&|?".contains(c)
    });
    expression.ends_with([')', ']']) && !has_operator
}

impl<'a> Calculation<'a> {
    /// Goes on with some instructions, which are all calculable.
    pub fn run(mut self, block: &'a [Op]) -> Self {
        for op in block {
            let term = self.term(op);
            self.terms.push(term);
        }
        self
    }

    /// Goes on only if a condition holds.
    pub fn test(mut self, condition: &str) -> Self {
        self.terms.push(self.up_to_date(condition));
        self
    }

    /// The registers that it sets.
    pub fn registers(&self) -> impl Iterator<Item = &'a str> {
        self.written.iter().copied()
    }

    pub fn text(&self) -> String {
        self.terms.join("&&")
    }

    fn term(&mut self, op: &'a Op) -> String {
        match op {
            Op::Set(register, value) => {
                let term = setting(register, &self.up_to_date(value));
                self.written.insert(register);
                term
            }
            Op::If(condition, block) => {
                let condition = self.up_to_date(condition);
                let terms = block.iter().map(|op| format!("&&{}", self.term(op)));
                format!("({condition}{}||true)", String::from_iter(terms))
            }
            _ => unreachable!("the instruction is calculable"),
        }
    }

    /// An expression that asks again for each register which has been set. Vassal gives the variables
    /// their values once, before it evaluates anything.
    fn up_to_date(&self, expression: &str) -> String {
        let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let renewed = |code: &str| {
            let parts = code.split_inclusive(|c| !is_name(c)).map(|part| {
                let name = part.trim_end_matches(|c| !is_name(c));
                match self.written.contains(name) {
                    true => format!("GetProperty(\"{name}\"){}", &part[name.len()..]),
                    false => part.to_owned(),
                }
            });
            String::from_iter(parts)
        };
        // Every other part is the inside of a literal, in which a quotation mark is a number.
        let parts = expression.split('"').enumerate();
        let parts = parts.map(|(at, part)| match at % 2 {
            0 => renewed(part),
            _ => part.to_owned(),
        });
        Vec::from_iter(parts).join("\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_register_is_asked_for_again_once_it_is_set() {
        let block = [Op::set("r1", "r1+1"), Op::set("r2", "\"r1\"+r1+r10")];
        assert_eq!(
            Calculation::default().run(&block).test("r2>r3").text(),
            "_interp.setModuleProperty(\"r1\",(r1+1).toString())instanceof int==false\
             &&_interp.setModuleProperty(\"r2\",(\"r1\"+GetProperty(\"r1\")+r10).toString())instanceof int==false\
             &&GetProperty(\"r2\")>r3"
        );
    }
}
