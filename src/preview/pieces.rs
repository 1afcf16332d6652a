//! Pieces as they look in play. Vassal stacks their layers, so here that is done for it.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use indexmap::IndexMap;
use liege_art::{Size, Studio, Svg};
use liege_rules::{Lang, Row, Value};
use quick_xml::escape::escape;
use rayon::prelude::*;

use super::{Picture, Piece, Set, facts, in_words};
use crate::drawing::{Artwork, Axis, Face, Medium, Series};
use crate::game::{Game, Label};

type Values = IndexMap<String, Value>;

struct Easel<'a> {
    game: &'a Game,
    lang: Lang,
    medium: Medium,
    faces: IndexMap<String, Vec<Face>>,
    /// Its files are the layers' images.
    studio: Studio,
    sizes: HashMap<String, [u32; 2]>,
}

pub fn sets(game: &Game, artwork: Artwork, lang: Lang, medium: Medium) -> Result<Vec<Set>> {
    let (mut files, mut sizes) = (BTreeMap::new(), HashMap::new());
    for (name, image) in artwork.images {
        sizes.insert(name.clone(), image.size);
        files.insert(name, image.own);
    }
    let easel = Easel {
        game,
        lang,
        medium,
        faces: artwork.faces,
        studio: Studio::new(files, &[])?,
        sizes,
    };
    let kinds = game.kinds.keys();
    kinds
        .filter(|kind| !game.table(kind).rows.is_empty())
        .map(|kind| easel.set(kind))
        .collect()
}

impl Easel<'_> {
    fn set(&self, kind: &str) -> Result<Set> {
        let table = self.game.table(kind);
        let rows: Vec<_> = table.rows.iter().collect();
        let pieces = rows.par_iter().map(|(id, row)| self.piece(kind, id, row));
        let mut set = Set {
            name: table.name.get(self.lang).into(),
            size: self.game.kinds[kind].size,
            pieces: pieces.collect::<Result<_>>()?,
            cover: None,
            states: Vec::new(),
        };
        if self.medium == Medium::Screen {
            set.states = self.states(kind, rows[0].0, &rows[0].1.values)?;
        }
        Ok(set)
    }

    fn piece(&self, kind: &str, id: &str, row: &Row) -> Result<Piece> {
        let faces = vec![self.picture(kind, id, &row.values)?];
        let in_scenarios = self.game.scenarios.values().map(|scenario| {
            let placed = scenario.pieces.iter();
            placed.filter(|placed| placed.piece == id).count() as u32
        });
        Ok(Piece {
            id: id.to_owned(),
            name: row.name.get(self.lang).into(),
            faces,
            copies: in_scenarios.fold(1, u32::max),
            facts: facts(self.game, self.game.table(kind), row, self.lang),
        })
    }

    fn states(
        &self,
        kind: &str,
        id: &str,
        values: &Values,
    ) -> Result<Vec<(String, Vec<(String, Picture)>)>> {
        let mut axes: IndexMap<&str, &Axis> = IndexMap::new();
        for face in &self.faces[kind] {
            if let Face::Series(series) = face {
                axes.extend(series.axes.iter().map(|axis| (&*axis.field, axis)));
            }
        }
        let states = axes.into_iter().map(|(name, axis)| {
            let field = &self.game.table(kind).fields[name];
            let pictures = axis.values.par_iter().map(|value| {
                let picture = self.picture(kind, id, &with(values, name, value.clone()))?;
                Ok((
                    in_words(self.game, &field.holds, value.as_ref(), self.lang),
                    picture,
                ))
            });
            Ok((
                field.name.get(self.lang).to_owned(),
                pictures.collect::<Result<_>>()?,
            ))
        });
        states.collect()
    }

    fn picture(&self, kind: &str, id: &str, values: &Values) -> Result<Picture> {
        let size = self.game.kinds[kind].size;
        let layers = self.faces[kind].iter().map(|face| match face {
            Face::Series(series) => self.layer(&image_for(series, id, values), size),
            Face::Label(label) => number(label, values),
        });
        self.draw(&layers.collect::<String>(), size)
    }

    /// An image, centred on its piece.
    fn layer(&self, image: &str, size: [u32; 2]) -> String {
        let [width, height] = self
            .sizes
            .get(image)
            .copied()
            .unwrap_or(size)
            .map(f64::from);
        let (x, y) = (
            (f64::from(size[0]) - width) / 2.0,
            (f64::from(size[1]) - height) / 2.0,
        );
        format!(
            r#"<image href="{}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#,
            escape(image)
        )
    }

    fn draw(&self, layers: &str, size: [u32; 2]) -> Result<Picture> {
        let [width, height] = size;
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{layers}</svg>"#
        );
        let times = self.medium.enlargement(Size::new(width, height));
        let png = self.studio.enlarged(&Svg::new("preview", svg), |_| times)?;
        Ok(Picture {
            size,
            png: png.bytes,
        })
    }
}

fn with(values: &Values, field: &str, value: Option<Value>) -> Values {
    let mut values = values.clone();
    values.swap_remove(field);
    values.extend(value.map(|value| (field.to_owned(), value)));
    values
}

/// The image of a layer that these values pick.
fn image_for(series: &Series, piece: &str, values: &Values) -> String {
    let index = series.axes.iter().fold(0, |index, axis| {
        let value = values.get(&axis.field);
        let place = axis.values.iter().position(|it| it.as_ref() == value);
        index * axis.values.len() + place.unwrap_or_default()
    });
    series
        .images(piece)
        .into_iter()
        .nth(index)
        .unwrap_or_default()
}

fn number(label: &Label, values: &Values) -> String {
    let Label {
        at: [x, y],
        size,
        color,
        ..
    } = label;
    let value = values.get(&label.field).map(Value::to_string);
    let text = escape(value.unwrap_or_default() + &label.suffix);
    // From the middle of the digits down to their baseline.
    let y = f64::from(*y) + 0.36 * f64::from(*size);
    format!(
        r#"<text x="{x}" y="{y}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="{color}">{text}</text>"#
    )
}
