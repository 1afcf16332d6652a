//! Compiles loops and aggregates over pieces and rows. A list is a register of ids, each followed
//! by a comma.

use liege_rules::script::ast::{Collection, Expr, Fold, Members, Operator, Scalar};

use super::code::{Code, Precedence, as_text, quoted};
use super::values::Compiled;
use super::{Compiler, Mode, NeedsMachine};
use crate::compile::keys::key;
use crate::compile::machine::Op;
use crate::compile::properties::LIST;

impl Compiler<'_, '_> {
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        members: &Members,
        value: &Expr,
        mut variables: Vec<Code>,
    ) -> Compiled {
        variables[members.local] = self.register();
        let list = self.list(members, &variables)?;
        let text = as_text(&list.text);
        let operator = match fold {
            Fold::First => return Ok(self.in_new_register(&format!("{text}.split(\",\",-1)[0]"))),
            Fold::Sum | Fold::Any if *value == Expr::number(1) => {
                return Ok(self.in_new_register(&format!("{text}.split(\",\",-1).length-1")));
            }
            Fold::Sum | Fold::Any => Operator::Add,
            Fold::Most => Operator::Max,
            Fold::Least => Operator::Min,
        };
        let (total, is_first) = (self.in_new_register("0"), self.in_new_register("true"));
        self.each(&list, &variables[members.local], None, |compiler| {
            let value = compiler.value(value, &variables)?;
            let value = compiler.cached(value);
            compiler.ops.push(Op::set(
                &total.text,
                is_first.choose(&value, &total.apply(operator, &value)).text,
            ));
            compiler.ops.push(Op::set(&is_first.text, "false"));
            Ok(())
        })?;
        Ok(total)
    }

    /// A register with the members that pass the filter. Their variable must be a register too.
    pub(super) fn list(&mut self, members: &Members, variables: &[Code]) -> Compiled {
        let mut tests = Vec::new();
        if let Some(filter) = &members.filter {
            conjuncts(filter, &mut tests);
        }
        let list = match &members.of {
            Collection::List(ids) => self.value(ids, variables)?.text,
            Collection::Pieces(kind) => {
                let filter = self.filter(&mut tests, members, variables);
                let filter = filter
                    .constant
                    .as_ref()
                    .is_none_or(|constant| *constant != Scalar::Flag(true))
                    .then_some(filter.text);
                self.ops.push(Op::set(LIST, "\"\""));
                self.ops.push(Op::Send {
                    key: key("list", "piece"),
                    property: "kind",
                    value: quoted(kind),
                    filter,
                });
                LIST.to_owned()
            }
        };
        let list = self.in_new_register(&list);
        if tests.is_empty() {
            return Ok(list);
        }
        let (passed, member) = (self.in_new_register("\"\""), &variables[members.local]);
        self.each(&list, member, None, |compiler| {
            let mut passes = Code::constant(Scalar::Flag(true));
            for test in tests {
                passes = passes.apply(Operator::And, &compiler.value(test, variables)?);
            }
            let added = format!(
                "\"\"+{0}+({1}?{2}+\",\":\"\")",
                passed.text,
                passes.at(Precedence::Or),
                member.text
            );
            compiler.ops.push(Op::set(&passed.text, added));
            Ok(())
        })?;
        Ok(passed)
    }

    /// Moves into a filter the `tests` that each piece can evaluate for itself, which is far
    /// quicker.
    fn filter(&mut self, tests: &mut Vec<&Expr>, members: &Members, variables: &[Code]) -> Code {
        let mut variables = variables.to_vec();
        variables[members.local] = Code::this_piece();
        let mut filter = Code::constant(Scalar::Flag(true));
        self.mode = Mode::Filter;
        tests.retain(|test| {
            let (written, loaded) = (self.ops.len(), self.loaded.clone());
            match self.value(test, &variables) {
                Ok(test) => filter = filter.apply(Operator::And, &test),
                Err(NeedsMachine) => {
                    self.ops.truncate(written);
                    self.loaded = loaded;
                    return true;
                }
            }
            false
        });
        self.mode = Mode::Machine;
        filter
    }

    /// Moves each item of `list` in turn into `member` and runs `body`, until the list is empty or
    /// the register `stopped` is set.
    pub(super) fn each(
        &mut self,
        list: &Code,
        member: &Code,
        stopped: Option<&str>,
        body: impl FnOnce(&mut Self) -> Compiled<()>,
    ) -> Compiled<()> {
        let text = as_text(&list.text);
        let mut written = Ok(());
        self.loaded = None;
        let block = self.nested(|compiler| {
            compiler
                .ops
                .push(Op::set(&member.text, format!("{text}.split(\",\",2)[0]")));
            compiler
                .ops
                .push(Op::set(&list.text, format!("{text}.split(\",\",2)[1]")));
            written = body(compiler);
        });
        self.loaded = None;
        let going_on = stopped
            .map(|stopped| format!("&&!{stopped}"))
            .unwrap_or_default();
        self.ops.push(Op::While(
            format!("\"_\"+{}!=\"_\"{going_on}", list.text),
            block,
        ));
        written
    }
}

fn conjuncts<'e>(expr: &'e Expr, into: &mut Vec<&'e Expr>) {
    match expr {
        Expr::Binary(Operator::And, operands) => {
            operands.iter().for_each(|operand| conjuncts(operand, into))
        }
        test => into.push(test),
    }
}
