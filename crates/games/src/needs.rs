//! What a ruleset needs of a game's data and pieces before its own rules mean anything.

use liege_rules::{
    FieldType, Finding, GameData, Piece, Row, RulePage, State, Table, Text, Value, say,
};

/// What a field must hold.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Holds {
    Number,
    Flag,
    OneOf(&'static str),
    AnyOf(&'static str),
}

/// The parts of a game's data that its rules know by name.
#[derive(Debug)]
pub(crate) struct Needs {
    /// The id of the rule that the data breaks by lacking one.
    pub missing_figure: &'static str,
    /// The id of the rule that a piece breaks with a value that it cannot have.
    pub invalid_value: &'static str,
    /// Each table, and the fields that it must have.
    pub tables: &'static [(&'static str, &'static [(&'static str, Holds)])],
    /// Tables, each with a row that it must have.
    pub rows: &'static [(&'static str, &'static str)],
}

impl Holds {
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

impl Needs {
    /// What the data lacks.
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
            let finding = Finding::error(self.missing_figure, message).hint(hint);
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
            if data.tables.contains_key(id) && Entry::of(data, id, row).is_none() {
                let what = say!("a row `{row}` in `{id}`", "una fila `{row}` en `{id}`");
                lacks(what, &format!("id = \"{row}\""), [id, row, ""]);
            }
        }
        findings
    }

    /// What `rules` find, and every value that a piece cannot have. With a figure missing, a clean
    /// verdict would mean nothing, so that is then all that is found.
    pub fn judge(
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
        let Some(kind) = piece
            .property("kind")
            .filter(|it| data.tables.contains_key(*it))
        else {
            return Vec::new();
        };
        let wrong = |field: &str, expected: Text| {
            let found = format!("`{:.40}`", piece.property(field).unwrap_or_default());
            let message = say!(
                "the `{field}` of {name} cannot be {found}",
                "el campo `{field}` de {name} no puede ser {found}",
                name = data.piece_name(piece)
            );
            let finding = Finding::error(self.invalid_value, message).pieces([&piece.id]);
            finding.expected_found(expected, found.into())
        };
        let Some(row) = Entry::of_piece(data, piece, kind) else {
            return vec![wrong(
                "id",
                say!("a row of `{kind}`", "una fila de `{kind}`"),
            )];
        };
        let fields = row.table.fields.iter().filter_map(|(id, field)| {
            let text = piece.property(id)?;
            let expected = match (field.changes, row.row.values.get(id)) {
                (true, _) if text.is_empty() && field.optional => None,
                (true, _) => unless_held(data, &field.holds, text),
                (false, Some(own @ (Value::Number(_) | Value::Flag(_) | Value::Word(_)))) => {
                    let is_figure = !matches!(field.holds, FieldType::Color | FieldType::Image);
                    (is_figure && own.to_string() != text).then(|| format!("`{own}`").into())
                }
                _ => None,
            };
            Some(wrong(id, expected?))
        });
        fields.collect()
    }

    /// The pages of its two rules.
    pub fn pages(&self) -> [RulePage; 2] {
        let (table, _) = self.tables.last().unwrap_or(&("sides", &[]));
        [
            RulePage {
                id: self.missing_figure,
                summary: say!(
                    "The data has every table, row and field that the rules use.",
                    "Los datos tienen todas las tablas, filas y campos que usan las reglas."
                ),
                explanation: say!(
                    "Figures may be changed and rows added, but the rules find what they need by its id.\n\n\
                     Example: `{table}` is given another id.",
                    "Se pueden cambiar cifras y añadir filas, pero las reglas buscan lo que necesitan por su id.\n\n\
                     Ejemplo: `{table}` recibe otro id."
                ),
            },
            RulePage {
                id: self.invalid_value,
                summary: say!(
                    "A piece has its printed figures, and values within their limits.",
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

/// What a field should hold, unless `text` will do.
fn unless_held(data: &GameData, holds: &FieldType, text: &str) -> Option<Text> {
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
        FieldType::OneOf(table) => (Entry::of(data, table, text).is_none())
            .then(|| say!("a row of `{table}`", "una fila de `{table}`")),
        _ => None,
    }
}

/// A row of a table. What it lacks reads as 0, `false` or nothing, and [`Needs`] reports it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry<'d> {
    pub id: &'d str,
    data: &'d GameData,
    table: &'d Table,
    row: &'d Row,
}

impl<'d> Entry<'d> {
    pub fn of(data: &'d GameData, table: &str, id: &str) -> Option<Self> {
        let table = data.tables.get(table)?;
        let (id, row) = table.rows.get_key_value(id)?;
        Some(Self {
            id,
            data,
            table,
            row,
        })
    }

    /// The row that a piece was made from, if the piece is of this kind.
    pub fn of_piece(data: &'d GameData, piece: &Piece, kind: &str) -> Option<Self> {
        (piece.property("kind")? == kind).then(|| Self::of(data, kind, piece.property("id")?))?
    }

    pub fn name(&self) -> &'d Text {
        &self.row.name
    }

    pub fn number(&self, field: &str) -> i64 {
        let number = self.row.values.get(field).and_then(Value::number);
        // Vassal's own range, within which no sum of figures overflows.
        number
            .unwrap_or_default()
            .clamp(i32::MIN.into(), i32::MAX.into())
    }

    pub fn flag(&self, field: &str) -> bool {
        self.row.values.get(field) == Some(&Value::Flag(true))
    }

    pub fn one_of(&self, field: &str) -> Option<Self> {
        let FieldType::OneOf(table) = &self.table.fields.get(field)?.holds else {
            return None;
        };
        Self::of(self.data, table, self.row.values.get(field)?.word()?)
    }

    /// Whether an `any_of` field has the row `id`.
    pub fn lists(&self, field: &str, id: &str) -> bool {
        let ids = self.row.values.get(field).map(Value::words);
        ids.unwrap_or_default().iter().any(|it| it == id)
    }
}
