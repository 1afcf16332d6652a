//! Compiles dice rolls: plain, open-ended, and pools of which only some dice count.

use liege_rules::script::ast::{Operator, Pool, Scalar};
use liege_rules::{Dice, Keep};

use super::Compiler;
use super::code::{Code, quoted};
use crate::compile::machine::Op;

/// The faces of the last roll, with commas between.
pub const FACES: &str = "liege_faces";
const DIE: &str = "liege_die";
/// How many dice are still to be rolled, or to be kept.
const WANTED: &str = "liege_wanted";
/// How many of the kept dice show the face in [`DIE`].
const TAKEN: &str = "liege_taken";

fn number(number: u32) -> Code {
    Code::constant(Scalar::Number(number.cast_signed()))
}

/// Rolls one die, and adds it to `total` or subtracts it.
fn roll_one(sides: u32, total: &str, sign: &str) -> Vec<Op> {
    let faces = format!("\"_\"+{FACES}==\"_\"?{DIE}:{FACES}+\",\"+{DIE}");
    vec![
        Op::set(DIE, format!("Random(1,{sides})")),
        Op::set(total, format!("{total}{sign}{DIE}")),
        Op::set(FACES, faces),
    ]
}

/// The expression for the last roll, of these dice, written as a sum.
pub fn as_sum(dice: Dice) -> String {
    let faces = format!("(\"_\"+{FACES})");
    let sign = match dice.open_faces() {
        Some(low) => {
            let low = Vec::from_iter((1..=low).map(|face| face.to_string())).join("|");
            format!("{faces}.matches(\"_({low}),.*\")?\" − \":\" + \"")
        }
        None => quoted(" + "),
    };
    let plus = dice.plus_as_term();
    format!("({faces}.replace(\",\",{sign})+\"{plus}\").substring(1)")
}

impl Compiler<'_, '_> {
    pub(super) fn roll(&mut self, variable: &Code, dice: Dice, name: &str) {
        let (sides, total) = (dice.sides(), variable.text.as_str());
        let roll_one = |sign| roll_one(sides, total, sign);
        self.assign(variable, dice.plus().to_string());
        self.ops.extend([
            Op::set(FACES, "\"\""),
            Op::Repeat(dice.count(), roll_one("+")),
        ]);
        if let Some(faces) = dice.open_faces() {
            let is_high = format!("{DIE}>{}", sides - faces);
            let is_low = self.in_new_register(&format!("{DIE}<={faces}"));
            self.ops.push(Op::While(is_high.clone(), roll_one("+")));
            self.ops.push(Op::when(
                &is_low.text,
                [roll_one("-"), vec![Op::While(is_high, roll_one("-"))]].concat(),
            ));
        }
        if let Some(keep) = dice.keep() {
            let is_lowest = matches!(keep, Keep::Lowest(_));
            self.keep(total, dice, &number(keep.count()), is_lowest);
        }
        self.record_roll(variable, name);
    }

    pub(super) fn roll_pool(&mut self, variable: &Code, pool: &Pool, variables: &[Code]) {
        let total = variable.text.as_str();
        let count = self.machine_value(&pool.count, variables);
        let count = count.apply(Operator::Min, &number(Dice::MAX_COUNT));
        let kept = pool
            .kept
            .as_ref()
            .map(|kept| self.machine_value(kept, variables));
        self.assign(variable, pool.die.plus().to_string());
        let mut each = roll_one(pool.die.sides(), total, "+");
        each.push(Op::set(WANTED, format!("{WANTED}-1")));
        self.ops.extend([
            Op::set(FACES, "\"\""),
            Op::set(WANTED, count.text),
            Op::While(format!("{WANTED}>0"), each),
        ]);
        if let Some(kept) = kept {
            self.keep(total, pool.die, &kept, pool.keeps_lowest);
        }
        self.record_roll(variable, &pool.name());
    }

    /// Adds the dice up again, with only those kept. Nothing in Vassal sorts, so each face is counted in turn.
    fn keep(&mut self, total: &str, dice: Dice, count: &Code, is_lowest: bool) {
        let sides = dice.sides();
        let (first, onward) = if is_lowest { (1, '+') } else { (sides, '-') };
        let showing = format!(
            "(\"_,\"+{FACES}+\",\").replace(\",\",\",,\").split(\",\"+{DIE}+\",\",-1).length-1"
        );
        let each = vec![
            Op::set(TAKEN, showing),
            Op::set(TAKEN, format!("Math.min({TAKEN},{WANTED})")),
            Op::set(total, format!("{total}+{TAKEN}*{DIE}")),
            Op::set(WANTED, format!("{WANTED}-{TAKEN}")),
            Op::set(DIE, format!("{DIE}{onward}1")),
        ];
        self.ops.extend([
            Op::set(WANTED, &count.text),
            Op::set(total, dice.plus().to_string()),
            Op::set(DIE, first.to_string()),
            Op::While(format!("{WANTED}>0&&{DIE}>0&&{DIE}<={sides}"), each),
        ]);
    }

    fn record_roll(&mut self, total: &Code, name: &str) {
        self.record(
            "roll",
            &[
                ("dice", Code::atom(quoted(name))),
                ("faces", Code::atom(FACES.into())),
                ("total", total.clone()),
            ],
        );
    }
}
