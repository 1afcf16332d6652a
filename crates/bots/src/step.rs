//! One thing that a bot does, and its description for people.

use liege_rules::script::ActionSource;
use liege_rules::{FieldType, GameData, Piece, State, Text, say};

use crate::scenario::Spot;

/// One thing that a side does.
#[derive(Clone, Debug)]
pub struct Step<'d> {
    /// The side's id. Empty in a game that has no sides.
    pub side: &'d str,
    pub deed: Deed<'d>,
}

/// What is done in a step. A piece is given by its serial.
#[derive(Clone, Debug)]
pub enum Deed<'d> {
    /// Uses a menu entry or a button. What does not apply is empty.
    Use {
        action: &'d ActionSource,
        piece: String,
        choice: &'d str,
    },
    Drag {
        piece: String,
        to: Spot,
    },
    /// Takes a piece from the palette.
    Bring {
        kind: &'d str,
        row: &'d str,
        to: Spot,
    },
    /// Changes a field from its piece's menu.
    Set {
        piece: String,
        field: &'d str,
        value: String,
    },
    /// Moves the turn tracker on with its own button.
    MoveTracker,
}

impl Step<'_> {
    /// Describes the step, which is taken in `state`, with the numbers that were typed for it.
    pub fn describe(&self, data: &GameData, state: &State, answers: &[Option<i32>]) -> Text {
        let find = |serial: &str| state.pieces.iter().find(|it| it.serial() == serial);
        let title =
            |serial: &str| find(serial).map_or_else(Text::default, |it| data.piece_title(it));
        let deed = match &self.deed {
            Deed::Use {
                action,
                piece,
                choice,
            } => {
                let choice = action.choose.as_ref().map(|it| row_name(data, it, choice));
                let entry = Text::each(|lang| match &choice {
                    Some(choice) => format!("“{}: {}”", action.name.get(lang), choice.get(lang)),
                    None => format!("“{}”", action.name.get(lang)),
                });
                match action.kind {
                    None => say!("presses {entry}", "pulsa {entry}", entry = entry),
                    Some(_) => say!(
                        "uses {entry} on {piece}",
                        "usa {entry} en {piece}",
                        entry = entry,
                        piece = title(piece)
                    ),
                }
            }
            Deed::Drag { piece, to } => say!(
                "drags {piece} to {to}",
                "arrastra {piece} a {to}",
                piece = title(piece),
                to = spot_name(data, to)
            ),
            Deed::Bring { kind, row, to } => say!(
                "places {piece} at {to}",
                "coloca {piece} en {to}",
                piece = row_name(data, kind, row),
                to = spot_name(data, to)
            ),
            Deed::Set {
                piece,
                field,
                value,
            } => {
                let setting = find(piece).and_then(|it| setting(data, it, field, value));
                say!(
                    "sets “{setting}” on {piece}",
                    "pone “{setting}” en {piece}",
                    setting = setting.clone().unwrap_or_default(),
                    piece = title(piece)
                )
            }
            Deed::MoveTracker => say!("moves the turn tracker on", "avanza el contador de turnos"),
        };
        let side = match self.side {
            "" => say!("A player", "Un jugador"),
            side => data.side_name(side),
        };
        let told = say!("{side} {deed}", "{side} {deed}", side = side, deed = deed);
        answers.iter().fold(told, |told, answer| match answer {
            Some(n) => say!("{told}, types {n}", "{told}, escribe {n}", told = told),
            None => say!("{told}, cancels", "{told}, cancela", told = told),
        })
    }
}

fn row_name(data: &GameData, table: &str, row: &str) -> Text {
    let found = data.tables.get(table).and_then(|it| it.rows.get(row));
    found.map_or_else(|| row.into(), |it| it.name.clone())
}

/// The name of a place, with the pixels if the map has only those to go by.
fn spot_name(data: &GameData, spot: &Spot) -> Text {
    let mut names = data.places(&spot.map).map(|(_, name)| name);
    let name = names.find(|it| it.matches(&spot.location)).cloned();
    let name = name.unwrap_or_else(|| spot.location.as_str().into());
    match data
        .maps
        .get(&spot.map)
        .is_some_and(|it| it.has_neighbours())
    {
        true => name,
        false => Text::each(|lang| format!("{} ({}, {})", name.get(lang), spot.at.x, spot.at.y)),
    }
}

/// A field's name and a value of it, as a menu has them.
fn setting(data: &GameData, piece: &Piece, field: &str, value: &str) -> Option<Text> {
    let field = data.tables.get(piece.kind()?)?.fields.get(field)?;
    let value = match &field.holds {
        FieldType::OneOf(table) => row_name(data, table, value),
        FieldType::Flag if value == "true" => say!("yes", "sí"),
        FieldType::Flag => "no".into(),
        _ => value.into(),
    };
    let name = &field.name;
    Some(Text::each(|lang| {
        format!("{}: {}", name.get(lang), value.get(lang))
    }))
}
