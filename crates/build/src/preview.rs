//! Previews of a game's pieces, charts and maps, as a web page or a printable PDF.

mod error;
mod gallery;
mod imported;
mod map_editor;
mod pieces;
mod print;

use liege_rules::Lang;

pub use error::PreviewError;
use error::Result;
pub use gallery::gallery;
pub use print::{Paper, booklet};

use crate::drawing::{Artwork, Medium, board_image, chart_image};
use crate::game::Game;
use crate::value_text::labelled_values;

/// Everything that a preview shows, in one language.
pub struct Preview {
    name: String,
    version: String,
    description: String,
    lang: Lang,
    sets: Vec<PieceSet>,
    charts: Vec<ChartOrMap>,
    maps: Vec<ChartOrMap>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Picture {
    /// The size in the module's pixels. The file may have a higher resolution.
    size: [u32; 2],
    /// A PNG or a JPEG.
    file: Vec<u8>,
}

/// The pieces of a kind, or the faces of a die.
struct PieceSet {
    name: String,
    size: [u32; 2],
    pieces: Vec<Piece>,
    /// The backs that other players see of hidden pieces. Many pieces share one.
    covers: Vec<Picture>,
    /// The first piece, with each value of each field that changes its picture.
    states: Vec<States>,
}

/// A field's name, and each of its values with its picture.
type States = (String, Vec<(String, Picture)>);

struct Piece {
    id: String,
    name: String,
    /// Its front, and then its other side or its later steps.
    faces: Vec<Picture>,
    /// The index of its cover, if it can hide.
    cover: Option<usize>,
    /// The number of copies that a game needs.
    copies: u32,
    facts: Vec<(String, String)>,
}

/// A chart or a map.
struct ChartOrMap {
    name: String,
    /// The words on it, for the gallery's search.
    words: Vec<String>,
    picture: Picture,
    /// What the gallery's editor needs, if it is a map of the source's.
    editor: Option<serde_json::Value>,
}

impl Preview {
    /// Builds the preview. `artwork` must have been drawn for this language and medium.
    pub(crate) fn of(
        game: &Game,
        mut artwork: Artwork,
        lang: Lang,
        medium: Medium,
    ) -> Result<Self> {
        let mut chart_or_map = |image: String, name: &str, words, editor| {
            let image = artwork.images.remove(&image)?;
            Some(ChartOrMap {
                name: name.to_owned(),
                words,
                editor,
                picture: Picture {
                    size: image.size,
                    file: image.own.into(),
                },
            })
        };
        let (mut charts, mut maps) = (Vec::new(), Vec::new());
        for tab in &game.charts {
            if let Some((id, _)) = &tab.image {
                charts.extend(chart_or_map(
                    chart_image(id),
                    tab.name.get(lang),
                    Vec::new(),
                    None,
                ));
            }
            for chart in &tab.charts {
                let table = game.table(&chart.table);
                let mut words = vec![tab.name.get(lang).to_owned()];
                for row in table.rows.values() {
                    let facts = labelled_values(&game.data, table, row, lang).into_iter();
                    words.push(row.name.get(lang).to_owned());
                    words.extend(facts.flat_map(|(name, value)| [name, value]));
                }
                charts.extend(chart_or_map(
                    chart_image(&chart.id),
                    chart.name.get(lang),
                    words,
                    None,
                ));
            }
        }
        for (id, map) in &game.maps {
            let places = game
                .data
                .places(id)
                .map(|(_, name)| name.get(lang).to_owned());
            maps.extend(chart_or_map(
                board_image(id),
                map.name.get(lang),
                places
                    .chain(
                        map.terrains
                            .legend
                            .iter()
                            .map(|(_, (_, name))| name.get(lang).to_owned()),
                    )
                    .collect(),
                (medium == Medium::Screen).then(|| map_editor::data(game, id, map, lang)),
            ));
        }
        Ok(Self {
            name: game.name.clone(),
            version: game.version.clone(),
            description: game.description.get(lang).to_owned(),
            lang,
            sets: pieces::sets(game, artwork, lang, medium)?,
            charts,
            maps,
        })
    }
}
