//! Converts the game's values to the variables that templates see.

use std::borrow::Cow;

use liege_rules::{Field, FieldType, Lang, Value};
use serde::{Serialize, Serializer};

use crate::game::Game;

/// How many references deep a template can look, as in `origin.culture.emblem`.
const DEPTH: usize = 3;

/// A value as a template sees it. A build makes them for every picture, if only to look in the cache,
/// so they borrow what they can.
#[derive(Hash, Serialize)]
#[serde(untagged)]
pub enum Variable<'a> {
    None,
    Flag(bool),
    Number(i64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    Map(Variables<'a>),
}

impl<'a> From<&'a str> for Variable<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text.into())
    }
}

/// Variables with their names, each of which comes once.
#[derive(Hash)]
pub struct Variables<'a>(pub Vec<(&'a str, Variable<'a>)>);

impl Serialize for Variables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// A field's value. `None` if the source failed to give one, which a template must not mistake for empty.
pub fn value<'a>(
    game: &'a Game,
    field: &Field,
    value: Option<&'a Value>,
    lang: Lang,
) -> Option<Variable<'a>> {
    nested(game, field, value, lang, DEPTH)
}

fn nested<'a>(
    game: &'a Game,
    field: &Field,
    value: Option<&'a Value>,
    lang: Lang,
    depth: usize,
) -> Option<Variable<'a>> {
    let Some(value) = value else {
        return field.optional.then_some(Variable::None);
    };
    Some(match (value, &field.holds) {
        (Value::Word(id), FieldType::OneOf(table)) => row(game, table, id, lang, depth),
        // References in a list's rows are not followed, or a map's neighbours would multiply.
        (Value::Words(ids), FieldType::AnyOf(table)) => {
            let rows = ids
                .iter()
                .map(|id| row(game, table, id, lang, depth.min(1)));
            Variable::List(rows.collect())
        }
        (Value::Text(text), _) => text.get(lang).into(),
        // A fraction is always text, so that arithmetic in a template does not work for whole
        // numbers only.
        (value, FieldType::Fraction { .. }) => Variable::Text(value.to_string().into()),
        (Value::Number(number), _) => Variable::Number(*number),
        (Value::Flag(flag), _) => Variable::Flag(*flag),
        (value, _) => Variable::Text(value.to_string().into()),
    })
}

fn row<'a>(game: &'a Game, table: &str, id: &'a str, lang: Lang, depth: usize) -> Variable<'a> {
    let table = game.table(table);
    let Some(row) = table.rows.get(id) else {
        return Variable::Map(Variables(vec![("id", id.into())]));
    };
    let mut variables = vec![("id", id.into()), ("name", row.name.get(lang).into())];
    if let Some(depth) = depth.checked_sub(1) {
        variables.extend(table.fields.iter().filter_map(|(id, field)| {
            let value = nested(game, field, row.values.get(id), lang, depth)?;
            Some((id.as_str(), value))
        }));
    }
    Variable::Map(Variables(variables))
}
