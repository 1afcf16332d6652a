//! The tables, fields and rows that a ruleset requires, and the check of pieces' values against them.

use liege_rules::{FieldType, Finding, GameData, Piece, RulePage, State, Text, Value, say};

use crate::row_ref::RowRef;

/// The type that a field must have.
#[derive(Clone, Copy, Debug)]
pub(crate) enum RequiredType {
    Number,
    Flag,
    OneOf(&'static str),
    AnyOf(&'static str),
}

/// The parts of a game's data that its rules know by name.
#[derive(Debug)]
pub(crate) struct Requirements {
    /// The id of the rule that the data breaks by lacking one.
    pub missing_data_rule: &'static str,
    /// The id of the rule that a piece breaks with a value that it cannot have.
    pub invalid_value_rule: &'static str,
    /// Each table, and the fields that it must have.
    pub tables: &'static [(&'static str, &'static [(&'static str, RequiredType)])],
    /// Tables, each with a row that it must have.
    pub rows: &'static [(&'static str, &'static str)],
}

impl RequiredType {
    fn fits(self, holds: &FieldType) -> bool {
        match (self, holds) {
            (Self::Number, FieldType::Number { .. }) | (Self::Flag, FieldType::Flag) => true,
            (Self::OneOf(wanted), FieldType::OneOf(table))
            | (Self::AnyOf(wanted), FieldType::AnyOf(table)) => wanted == table,
            _ => false,
        }
    }

    fn declaration(self) -> String {
        match self {
            Self::Number => "type = \"number\"".into(),
            Self::Flag => "type = \"flag\"".into(),
            Self::OneOf(table) => format!("one_of = \"{table}\""),
            Self::AnyOf(table) => format!("any_of = \"{table}\""),
        }
    }
}

impl Requirements {
    /// A finding for each table, field or row that the data lacks.
    pub fn missing(&self, data: &GameData) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut lacks = |what: Text, declaration: &str, [table, row, field]: [&str; 3]| {
            let message = say!(
                "the rules need {what}",
                "las reglas necesitan {what}",
                what = what
            );
            let hint = say!("declare it: {declaration}", "declara: {declaration}");
            let [row, field] = [row, field].map(|id| Some(id).filter(|id| !id.is_empty()));
            let finding = Finding::error(self.missing_data_rule, message).hint(hint);
            findings.push(finding.cell(table, row, field));
        };
        for &(id, fields) in self.tables {
            let Some(table) = data.tables.get(id) else {
                let what = say!("a table or a kind `{id}`", "una tabla o un tipo `{id}`");
                lacks(what, &format!("[tables.{id}] / [kinds.{id}]"), [id, "", ""]);
                continue;
            };
            for &(field, holds) in fields {
                if !(table.fields.get(field)).is_some_and(|it| holds.fits(&it.holds)) {
                    let what = say!(
                        "a field `{field}` in `{id}`",
                        "un campo `{field}` en `{id}`"
                    );
                    let declaration = format!("{field} = {{ {} }}", holds.declaration());
                    lacks(what, &declaration, [id, "", field]);
                }
            }
        }
        for &(id, row) in self.rows {
            if data.tables.contains_key(id) && RowRef::of(data, id, row).is_none() {
                let what = say!("a row `{row}` in `{id}`", "una fila `{row}` en `{id}`");
                lacks(what, &format!("id = \"{row}\""), [id, row, ""]);
            }
        }
        findings
    }

    /// Runs `rules`, and reports every value that a piece cannot have. If required data is missing, a
    /// clean result would mean nothing, so only that is reported.
    pub fn check_state(
        &self,
        data: &GameData,
        state: &State,
        rules: impl FnOnce() -> Vec<Finding>,
    ) -> Vec<Finding> {
        let mut findings = self.missing(data);
        if findings.is_empty() {
            findings.extend(state.pieces.iter().flat_map(|it| self.invalid(data, it)));
            findings.extend(rules());
        }
        findings
    }

    fn invalid(&self, data: &GameData, piece: &Piece) -> Vec<Finding> {
        let Some(kind) = piece.kind().filter(|it| data.tables.contains_key(*it)) else {
            return Vec::new();
        };
        let wrong = |field: &str, expected: Text| {
            let found = format!("`{:.40}`", piece.property(field).unwrap_or_default());
            let message = say!(
                "the `{field}` of {name} cannot be {found}",
                "el campo `{field}` de {name} no puede ser {found}",
                name = data.piece_name(piece)
            );
            let finding = Finding::error(self.invalid_value_rule, message).pieces([&piece.id]);
            finding.expected_found(expected, found.into())
        };
        let Some(row) = RowRef::of_piece(data, piece, kind) else {
            return vec![wrong(
                "id",
                say!("a row of `{kind}`", "una fila de `{kind}`"),
            )];
        };
        let fields = row.table.fields.iter().filter_map(|(id, field)| {
            let text = piece.property(id)?;
            let expected = match (field.changes, row.row.values.get(id)) {
                (true, _) if text.is_empty() && field.optional => None,
                (true, _) => expected_unless_valid(data, &field.holds, text),
                (false, Some(own @ (Value::Number(_) | Value::Flag(_) | Value::Word(_)))) => {
                    let is_compared = !matches!(field.holds, FieldType::Color | FieldType::Image);
                    (is_compared && own.to_string() != text).then(|| format!("`{own}`").into())
                }
                _ => None,
            };
            Some(wrong(id, expected?))
        });
        fields.collect()
    }

    /// The pages of the two rules about missing data and invalid values.
    pub fn pages(&self) -> [RulePage; 2] {
        let (table, _) = self.tables.last().unwrap_or(&("sides", &[]));
        [
            RulePage {
                id: self.missing_data_rule,
                summary: say!(
                    "The data has every table, row and field that the rules use.",
                    "Los datos tienen todas las tablas, filas y campos que usan las reglas."
                ),
                explanation: say!(
                    "Values may be changed and rows added, but the rules find what they need by its id.\n\n\
                     Example: `{table}` is given another id.",
                    "Se pueden cambiar cifras y añadir filas, pero las reglas buscan lo que necesitan por su id.\n\n\
                     Ejemplo: `{table}` recibe otro id."
                ),
            },
            RulePage {
                id: self.invalid_value_rule,
                summary: say!(
                    "A piece has its printed numbers, and values within their limits.",
                    "Cada ficha tiene sus cifras impresas, y valores dentro de sus límites."
                ),
                explanation: say!(
                    "What does not change in play is as the module defines it. What does is a number in range, or one of its choices.\n\n\
                     Example: In an exported game, a piece's `side` is changed to `green`, which is no side.",
                    "Lo que no cambia en la partida es como lo define el módulo. Lo que cambia es un número admitido, o una de sus opciones.\n\n\
                     Ejemplo: En una partida exportada, el `side` de una ficha pasa a ser `green`, que no es un bando."
                ),
            },
        ]
    }
}

/// A description of the values that a field allows, unless `text` is one of them.
fn expected_unless_valid(data: &GameData, holds: &FieldType, text: &str) -> Option<Text> {
    match holds {
        FieldType::Number { min, max } => {
            let (min, max) = (
                min.unwrap_or(i32::MIN.into()),
                max.unwrap_or(i32::MAX.into()),
            );
            let fits = text.parse().is_ok_and(|it: i64| (min..=max).contains(&it));
            (!fits).then(|| say!("from {min} to {max}", "de {min} a {max}"))
        }
        FieldType::Flag => {
            (text.parse::<bool>().is_err()).then(|| say!("`true` or `false`", "`true` o `false`"))
        }
        FieldType::OneOf(table) => (RowRef::of(data, table, text).is_none())
            .then(|| say!("a row of `{table}`", "una fila de `{table}`")),
        _ => None,
    }
}
