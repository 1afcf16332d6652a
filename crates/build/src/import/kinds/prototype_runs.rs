//! Lets pieces share a spreadsheet though they list more or fewer prototypes in a row.
//!
//! The template has as many Prototype traits as the longest list, and a blank cell leaves one out.

use super::{cell, text};
use crate::import::document::{Table, Value, table};

/// The name of a prototype that only fills a short list. No module can have this character.
pub const NONE: &str = "\0";

/// The name in a Prototype trait that has no other setting, if a cell can hold it.
pub fn plain_name(fields: &Table) -> Option<&str> {
    let name = text(fields, "name")
        .filter(|_| fields.len() == 2 && text(fields, "trait") == Some("prototype"))?;
    (name == NONE || !name.is_empty() && cell(&name.into()).is_some()).then_some(name)
}

/// A piece's traits in runs. Each is one other trait and the prototypes after it. The first may lack that trait.
fn take_runs(piece: &mut Table) -> Vec<Vec<Value>> {
    let Some(Value::List(traits)) = piece.get_mut("traits") else {
        return Vec::new();
    };
    let mut runs = vec![Vec::new()];
    for each in traits.drain(..) {
        match runs.last_mut().filter(|_| is_prototype(&each)) {
            Some(run) => run.push(each),
            None => runs.push(vec![each]),
        }
    }
    runs
}

fn is_prototype(each: &Value) -> bool {
    matches!(each, Value::Table(fields) if plain_name(fields).is_some())
}

/// Leaves one prototype of each list, so that pieces can be compared whatever the lists' lengths.
pub fn shorten(piece: &mut Table) {
    if let Some(Value::List(traits)) = piece.get_mut("traits") {
        traits.dedup_by(|one, other| is_prototype(one) && is_prototype(other));
    }
}

/// Makes each list of prototypes as long in every piece as in any.
pub fn even_out(mut pieces: Vec<&mut Table>) {
    let all = Vec::from_iter(pieces.iter_mut().map(|it| take_runs(it)));
    let longest = |index: usize| {
        all.iter()
            .filter_map(|it| it.get(index))
            .map(Vec::len)
            .max()
            .unwrap_or(0)
    };
    let filler = Value::Table(table([
        ("trait", "prototype".into()),
        ("name", NONE.into()),
    ]));
    for (piece, runs) in pieces.into_iter().zip(&all) {
        let evened = runs.iter().enumerate().flat_map(|(index, run)| {
            run.iter()
                .chain(std::iter::repeat(&filler))
                .take(longest(index))
        });
        piece.insert("traits".into(), Value::List(evened.cloned().collect()));
    }
}
