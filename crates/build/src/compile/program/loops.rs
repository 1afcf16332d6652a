//! Compiles loops and aggregates over pieces and rows. A list is a register of ids, each followed
//! by a comma.

use liege_rules::script::SERIAL;
use liege_rules::script::ast::{Collection, Expr, Fold, Members, Operator, Scalar};

use super::code::{Code, Precedence, as_text, quoted};
use super::places::near_test;
use super::values::Compiled;
use super::{Compiler, Mode, NeedsMachine};
use crate::compile::machine::{Op, Pieces, Turns};
use crate::compile::properties::LIST;

/// Whether the order of a list of pieces matters. Vassal finds them in the order in which they are
/// drawn, which a replay cannot know.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Any,
    Fixed,
}

/// The expression for [`LIST`] sorted by the numbers in its serials. They are padded with zeros to
/// be sorted as text.
fn oldest_first() -> String {
    let padded = format!(
        "{}.replace(\"#\",\"#0000000000\").replaceAll({},\"\")",
        as_text(LIST),
        quoted("(?<=#)0*(?=[0-9]{10},)")
    );
    format!(
        "(new java.util.TreeSet(java.util.Arrays.asList({padded}.split(\",\",-1))).toString()+\",\")\
         .replaceAll({},\"\").substring(1)",
        quoted(r"(?<=#)0+|[\[\] ]")
    )
}

/// The expression for [`LIST`] in the order of `rows`: those, without any that it lacks.
fn in_order_of(rows: &str) -> String {
    let found = format!("{}.replace(\",\",\"|\")", as_text(LIST));
    format!("(\"\"+{rows}).replaceAll(\"(?<![^,])(?!(?:\"+{found}+\"),)[^,]*,\",\"\")")
}

impl Compiler<'_, '_> {
    pub(super) fn fold(
        &mut self,
        fold: Fold,
        members: &Members,
        value: &Expr,
        mut variables: Vec<Code>,
    ) -> Compiled {
        variables[members.local] = self.register();
        let order = match fold {
            Fold::First => Order::Fixed,
            _ => Order::Any,
        };
        let list = self.list(members, &variables, order)?;
        let is_count = matches!(fold, Fold::Sum | Fold::Any) && *value == Expr::number(1);
        // A list that is used at once needs no register of its own.
        let copy = Op::set(&list.text, LIST);
        let is_spared = is_count && self.ops.pop_if(|last| *last == copy).is_some();
        let text = as_text(if is_spared { LIST } else { &list.text });
        let operator = match fold {
            Fold::First => return Ok(self.in_new_register(&format!("{text}.split(\",\",-1)[0]"))),
            _ if is_count => {
                return Ok(self.in_new_register(&format!("{text}.split(\",\",-1).length-1")));
            }
            Fold::Sum | Fold::Any => Operator::Add,
            Fold::Most => Operator::Max,
            Fold::Least => Operator::Min,
        };
        let total = self.in_new_register("0");
        self.each(&list, &variables[members.local], None, |compiler, index| {
            let mut value = compiler.value(value, &variables)?;
            if operator == Operator::Add {
                value = total.apply(operator, &value);
            } else {
                value = compiler.cached(value);
                let is_first = Code::of(format!("{index}==0"), Precedence::Comparison, &[]);
                value = is_first.choose(&value, &total.apply(operator, &value));
            }
            compiler.ops.push(Op::set(&total.text, value.text));
            Ok(())
        })?;
        Ok(total)
    }

    /// The members that pass the filter, in order. Their variable must be a register.
    pub(super) fn machine_list(&mut self, members: &Members, variables: &[Code]) -> Code {
        self.list(members, variables, Order::Fixed)
            .unwrap_or_else(|NeedsMachine| unreachable!("the machine is at work"))
    }

    fn list(&mut self, members: &Members, variables: &[Code], order: Order) -> Compiled {
        let near = match &members.of {
            Collection::Pieces(kind) => near_test(kind, members),
            Collection::List(_) => None,
        };
        let mut tests = Vec::new();
        for filter in near.iter().chain(&members.filter) {
            conjuncts(filter, &mut tests);
        }
        let game = self.game;
        let list = match &members.of {
            Collection::List(ids) => {
                let ids = self.value(ids, variables)?;
                self.scan(ids, &mut tests, members, variables)
            }
            Collection::Pieces(kind) => {
                let filter = self.filter(Code::this_piece(), &mut tests, members, variables);
                let is_always = filter.constant == Some(Scalar::Flag(true));
                let search = Op::Read {
                    from: Pieces::OfKind(kind.clone()),
                    filter: (!is_always).then(|| filter.at(Precedence::And)),
                    register: LIST,
                    // Variables would be looked up for the pieces that fail the filter too.
                    value: format!("\"\"+GetProperty(\"{LIST}\")+GetProperty(\"{SERIAL}\")+\",\""),
                };
                self.ops.extend([Op::set(LIST, "\"\""), search]);
                let found = match order {
                    Order::Any => LIST.to_owned(),
                    Order::Fixed if game.table(kind).is_unique => {
                        let rows = game.table(kind).rows.keys().flat_map(|id| [id, ","]);
                        let rows = self.settled(&Code::constant(Scalar::Word(rows.collect())));
                        in_order_of(&rows.text)
                    }
                    Order::Fixed => oldest_first(),
                };
                self.in_new_register(&found)
            }
        };
        if tests.is_empty() {
            return Ok(list);
        }
        let (passed, member) = (self.in_new_register("\"\""), &variables[members.local]);
        self.each(&list, member, None, |compiler, _| {
            let mut passes = Code::constant(Scalar::Flag(true));
            for test in tests {
                passes = passes.apply(Operator::And, &compiler.value(test, variables)?);
            }
            compiler.ops.push(append_if(&passed, &passes, member));
            Ok(())
        })?;
        Ok(passed)
    }

    /// The ids that pass those `tests` which one expression can evaluate. The rest stay in `tests`.
    fn scan(
        &mut self,
        ids: Code,
        tests: &mut Vec<&Expr>,
        members: &Members,
        variables: &[Code],
    ) -> Code {
        let (list, index) = (self.settled(&ids), self.index());
        let member = Code::of_this_piece(format!("(\"\"+{}).split(\",\")[{index}]", list.text));
        let passes = self.filter(member.clone(), tests, members, variables);
        if passes.constant == Some(Scalar::Flag(true)) {
            return list;
        }
        let passed = self.in_new_register("\"\"");
        let block = vec![append_if(&passed, &passes, &member)];
        let turns = turns(&list, &index, None);
        self.ops.push(Op::Loop {
            index,
            turns,
            block,
        });
        passed
    }

    /// A list in a property that nothing else changes: a message if it is constant, or else a new
    /// register.
    fn settled(&mut self, list: &Code) -> Code {
        let Some(Scalar::Word(ids)) = &list.constant else {
            return self.in_new_register(&list.text);
        };
        let (number, _) = self.lists.insert_full(ids.to_string());
        let name = format!("list_{number}");
        let mut message = Code::atom(self.translations.message(&name, &ids.as_str().into()));
        message.constant.clone_from(&list.constant);
        message
    }

    /// A new property for the number of a loop's turn. Vassal does not log it, and sends it to no
    /// other player.
    fn index(&mut self) -> String {
        self.loops += 1;
        format!("liege_i{}", self.loops)
    }

    /// Moves into a filter the `tests` that one expression can evaluate for each `member`, which is
    /// far quicker.
    fn filter(
        &mut self,
        member: Code,
        tests: &mut Vec<&Expr>,
        members: &Members,
        variables: &[Code],
    ) -> Code {
        let mut variables = variables.to_vec();
        variables[members.local] = member;
        let mut filter = Code::constant(Scalar::Flag(true));
        let outer = std::mem::replace(&mut self.mode, Mode::Filter);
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
        self.mode = outer;
        filter
    }

    /// Puts each item of `list` in turn into `member` and runs `body`, until the list ends or the
    /// register `stopped` is set. `body` is given the property with the item's index.
    pub(super) fn each(
        &mut self,
        list: &Code,
        member: &Code,
        stopped: Option<&str>,
        body: impl FnOnce(&mut Self, &str) -> Compiled<()>,
    ) -> Compiled<()> {
        let (index, mut written) = (self.index(), Ok(()));
        self.loaded = None;
        let block = self.nested(|compiler| {
            let item = format!("(\"\"+{}).split(\",\")[{index}]", list.text);
            compiler.ops.push(Op::set(&member.text, item));
            written = body(compiler, &index);
        });
        self.loaded = None;
        let turns = turns(list, &index, stopped);
        self.ops.push(Op::Loop {
            index,
            turns,
            block,
        });
        written
    }
}

/// How many times a loop over `list` runs.
fn turns(list: &Code, index: &str, stopped: Option<&str>) -> Turns {
    match (&list.constant, stopped) {
        (Some(Scalar::Word(ids)), None) if !ids.is_empty() => {
            Turns::Times(ids.matches(',').count())
        }
        _ => {
            let going_on = stopped.map(|it| format!("&&!{it}")).unwrap_or_default();
            let length = format!("(\"_\"+{}).split(\",\",-1).length-1", list.text);
            Turns::While(format!("{index}<{length}{going_on}"))
        }
    }
}

fn append_if(list: &Code, condition: &Code, member: &Code) -> Op {
    let longer = format!("\"\"+{}+{}+\",\"", list.text, member.text);
    let longer = Code::of(longer, Precedence::Sum, &[]);
    Op::set(&list.text, condition.choose(&longer, list).text)
}

fn conjuncts<'e>(expr: &'e Expr, into: &mut Vec<&'e Expr>) {
    match expr {
        Expr::Binary(Operator::And, operands) => {
            operands.iter().for_each(|operand| conjuncts(operand, into))
        }
        test => into.push(test),
    }
}
