//! Formats a row's values as text for players.

use liege_rules::{FieldType, GameData, Lang, Row, Table, Value, say};

/// The name and the text of each of a row's values, leaving out empty ones, unset flags and images.
pub fn labelled_values(
    data: &GameData,
    table: &Table,
    row: &Row,
    lang: Lang,
) -> Vec<(String, String)> {
    let pairs = table.fields.iter().filter_map(|(id, field)| {
        let value = row.values.get(id).filter(|it| **it != Value::Flag(false))?;
        let words = value_text(data, &field.holds, Some(value), lang);
        let is_shown = !words.is_empty() && field.holds != FieldType::Image;
        is_shown.then(|| (field.name.get(lang).to_owned(), words))
    });
    pairs.collect()
}

/// A value as players read it.
pub fn value_text(data: &GameData, holds: &FieldType, value: Option<&Value>, lang: Lang) -> String {
    let name = |table: &str, id: &String| {
        let row = data.tables.get(table).and_then(|table| table.rows.get(id));
        row.map_or("", |row| row.name.get(lang))
    };
    match (value, holds) {
        (None, _) => say!("None", "Nada").get(lang).into(),
        (Some(Value::Flag(true)), _) => say!("Yes", "Sí").get(lang).into(),
        (Some(Value::Flag(false)), _) => "No".into(),
        (Some(Value::Text(text)), _) => text.get(lang).into(),
        (Some(Value::Word(id)), FieldType::OneOf(table)) => name(table, id).into(),
        (Some(Value::Words(ids)), FieldType::AnyOf(table)) => {
            let names: Vec<_> = ids.iter().map(|id| name(table, id)).collect();
            names.join(", ")
        }
        (Some(value), _) => value.to_string(),
    }
}
