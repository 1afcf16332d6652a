//! A game's pieces, charts and maps, for people to look at and to print.

mod gallery;
mod pieces;
mod print;

use anyhow::Result;
use liege_rules::{FieldType, Lang, Row, Table, Value, say};

pub use gallery::gallery;
pub use print::{Paper, booklet};

use crate::drawing::{Artwork, Medium, board_image, chart_image};
use crate::game::Game;

/// Everything that a preview shows, in one language.
pub struct Proofs<'a> {
    game: &'a Game,
    lang: Lang,
    sets: Vec<Set>,
    charts: Vec<Plate>,
    maps: Vec<Plate>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Picture {
    /// In the module's pixels. The PNG may have several for each.
    size: [u32; 2],
    png: Vec<u8>,
}

/// The pieces of a kind.
struct Set {
    name: String,
    size: [u32; 2],
    pieces: Vec<Piece>,
    /// What others see of any of them when it is hidden, if that is the same for all.
    cover: Option<Picture>,
    /// The first piece, with each value of each field that changes its picture.
    states: Vec<(String, Vec<(String, Picture)>)>,
}

struct Piece {
    id: String,
    name: String,
    /// Its front, and then what it turns into.
    faces: Vec<Picture>,
    /// How many a game needs.
    copies: u32,
    facts: Vec<(String, String)>,
}

/// A chart or a map.
struct Plate {
    name: String,
    /// What is written on it, for a search to find.
    words: Vec<String>,
    picture: Picture,
}

impl<'a> Proofs<'a> {
    /// `artwork` must have been drawn for this language and medium.
    pub fn of(game: &'a Game, mut artwork: Artwork, lang: Lang, medium: Medium) -> Result<Self> {
        let mut plate = |image: String, name: &str, words| {
            let image = artwork.images.remove(&image)?;
            Some(Plate {
                name: name.to_owned(),
                words,
                picture: Picture {
                    size: image.size,
                    png: image.own,
                },
            })
        };
        let (mut charts, mut maps) = (Vec::new(), Vec::new());
        for tab in &game.charts {
            for chart in &tab.charts {
                let table = game.table(&chart.table);
                let mut words = vec![tab.name.get(lang).to_owned()];
                for row in table.rows.values() {
                    let facts = facts(game, table, row, lang).into_iter();
                    words.push(row.name.get(lang).to_owned());
                    words.extend(facts.flat_map(|(name, value)| [name, value]));
                }
                charts.extend(plate(chart_image(&chart.id), chart.name.get(lang), words));
            }
        }
        for (id, map) in &game.maps {
            let places = game
                .data
                .places(id)
                .map(|(_, name)| name.get(lang).to_owned());
            maps.extend(plate(board_image(id), map.name.get(lang), places.collect()));
        }
        Ok(Self {
            game,
            lang,
            sets: pieces::sets(game, artwork, lang, medium)?,
            charts,
            maps,
        })
    }
}

/// The name and the value of each field of a row that has something to say.
fn facts(game: &Game, table: &Table, row: &Row, lang: Lang) -> Vec<(String, String)> {
    let facts = table.fields.iter().filter_map(|(id, field)| {
        let value = row.values.get(id).filter(|it| **it != Value::Flag(false))?;
        let words = in_words(game, &field.holds, Some(value), lang);
        let is_told = !words.is_empty() && field.holds != FieldType::Image;
        is_told.then(|| (field.name.get(lang).to_owned(), words))
    });
    facts.collect()
}

fn in_words(game: &Game, holds: &FieldType, value: Option<&Value>, lang: Lang) -> String {
    let name = |table: &str, id: &String| game.table(table).rows[id].name.get(lang);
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
