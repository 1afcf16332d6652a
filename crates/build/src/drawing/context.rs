//! Converts the game's values to the JSON that templates see.

use liege_rules::{Field, FieldType, Lang, Value};
use serde_json::{Map, Value as Json, json};

use crate::game::Game;

/// How many references deep a template can look, as in `origin.culture.emblem`.
const DEPTH: usize = 3;

/// A field's value. `None` if the source failed to give one, which a template must not mistake for empty.
pub fn value(game: &Game, field: &Field, value: Option<&Value>, lang: Lang) -> Option<Json> {
    nested(game, field, value, lang, DEPTH)
}

fn nested(
    game: &Game,
    field: &Field,
    value: Option<&Value>,
    lang: Lang,
    depth: usize,
) -> Option<Json> {
    let Some(value) = value else {
        return field.optional.then_some(Json::Null);
    };
    Some(match (value, &field.holds) {
        (Value::Word(id), FieldType::OneOf(table)) => row(game, table, id, lang, depth),
        // References in a list's rows are not followed, or a map's neighbours would multiply.
        (Value::Words(ids), FieldType::AnyOf(table)) => ids
            .iter()
            .map(|id| row(game, table, id, lang, depth.min(1)))
            .collect(),
        (Value::Text(text), _) => text.get(lang).into(),
        // A fraction is always text, so that arithmetic in a template does not work for whole
        // numbers only.
        (value, FieldType::Fraction { .. }) => value.to_string().into(),
        (Value::Number(number), _) => (*number).into(),
        (Value::Flag(flag), _) => (*flag).into(),
        (value, _) => value.to_string().into(),
    })
}

fn row(game: &Game, table: &str, id: &str, lang: Lang, depth: usize) -> Json {
    let table = game.table(table);
    let Some(row) = table.rows.get(id) else {
        return json!({ "id": id });
    };
    let mut object = Map::from_iter([
        ("id".into(), id.into()),
        ("name".into(), row.name.get(lang).into()),
    ]);
    if let Some(depth) = depth.checked_sub(1) {
        for (id, field) in &table.fields {
            object.extend(
                nested(game, field, row.values.get(id), lang, depth)
                    .map(|value| (id.clone(), value)),
            );
        }
    }
    object.into()
}
