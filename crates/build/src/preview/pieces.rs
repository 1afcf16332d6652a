//! Draws pieces as they look in play, by stacking their layers as Vassal would.

use std::collections::{BTreeMap, HashMap};

use crate::preview::error::Result;
use indexmap::{IndexMap, IndexSet};
use liege_art::{Renderer, Size, Svg};
use liege_rules::{ById, CustomDice, Lang, Row, STEP, Value};
use quick_xml::escape::escape;
use rayon::prelude::*;

use super::{Picture, Piece, PieceSet, States};
use crate::drawing::{Artwork, Axis, DIE_SIZE, ImageSeries, Medium, PictureLayer, die_image};
use crate::game::{Command, FLIPPED, Game, Label, StartsAs};
use crate::value_text::{labelled_values, value_text};

type Values = ById<Value>;

struct PieceRenderer<'a> {
    game: &'a Game,
    lang: Lang,
    medium: Medium,
    layers: IndexMap<String, Vec<PictureLayer>>,
    backs: BTreeMap<String, String>,
    /// A renderer whose files are the layers' images.
    renderer: Renderer,
    sizes: HashMap<String, [u32; 2]>,
}

pub fn sets(game: &Game, artwork: Artwork, lang: Lang, medium: Medium) -> Result<Vec<PieceSet>> {
    let (mut files, mut sizes) = (BTreeMap::new(), HashMap::new());
    for (name, image) in artwork.images {
        sizes.insert(name.clone(), image.size);
        files.insert(name, Vec::from(image.own));
    }
    let piece_renderer = PieceRenderer {
        game,
        lang,
        medium,
        layers: artwork.layers,
        backs: artwork.backs,
        renderer: Renderer::new(files, &[])?,
        sizes,
    };
    let kinds = game.kinds.keys();
    kinds
        .filter(|kind| !game.table(kind).rows.is_empty())
        .map(|kind| piece_renderer.set(kind))
        .chain(
            game.data
                .dice
                .iter()
                .map(|(id, dice)| piece_renderer.dice(id, dice)),
        )
        .collect()
}

impl PieceRenderer<'_> {
    fn set(&self, kind: &str) -> Result<PieceSet> {
        let table = self.game.table(kind);
        let rows: Vec<_> = table.rows.iter().collect();
        let mut wanted: Vec<_> = rows.iter().map(|&(id, row)| (id, row.clone())).collect();
        if let Some(field) = self
            .owner_field(kind)
            .filter(|_| self.medium == Medium::Paper)
        {
            // Cardboard cannot take the colour of whoever places it, so each side gets a set.
            let sides = self.game.playable_sides().flat_map(|(side, _)| {
                wanted.iter().cloned().map(move |(id, mut row)| {
                    row.values
                        .insert(field.to_owned(), Value::Word(side.to_owned()));
                    (id, row)
                })
            });
            wanted = sides.collect();
        }
        let covers: IndexSet<_> = table
            .rows
            .keys()
            .filter_map(|id| self.backs.get(id))
            .collect();
        let size = self.game.kinds[kind].size;
        let pieces = wanted
            .par_iter()
            .map(|(id, row)| self.piece(kind, id, row, &covers));
        let mut set = PieceSet {
            name: table.name.get(self.lang).into(),
            size,
            pieces: pieces.collect::<Result<_>>()?,
            covers: covers
                .iter()
                .map(|image| self.single_image(image, size))
                .collect::<Result<_>>()?,
            states: Vec::new(),
        };
        if self.medium == Medium::Screen {
            set.states = self.states(kind, rows[0].0, &rows[0].1.values)?;
        }
        Ok(set)
    }

    /// The changing fields that a kind's picture shows.
    fn axes(&self, kind: &str) -> IndexMap<&str, &Axis> {
        let axes = self.layers[kind].iter().flat_map(|layer| match layer {
            PictureLayer::Images(series) => &series.axes[..],
            PictureLayer::Label(_) => &[],
        });
        axes.map(|axis| (&*axis.field, axis)).collect()
    }

    /// The field by which a piece shows the side that placed it.
    fn owner_field(&self, kind: &str) -> Option<&str> {
        let own = &self.game.kinds[kind];
        let is_owner = |id: &&str| {
            own.changes
                .get(*id)
                .is_some_and(|it| it.starts_as == Some(StartsAs::Player))
        };
        let has_choice = own.starts.is_none() && self.game.playable_sides().next().is_some();
        self.axes(kind)
            .into_keys()
            .find(is_owner)
            .filter(|_| has_choice)
    }

    fn piece(&self, kind: &str, id: &str, row: &Row, covers: &IndexSet<&String>) -> Result<Piece> {
        let built_ins = &self.game.kinds[kind].built_ins;
        let turned = |field, value| with(&row.values, field, Some(value));
        let faces = match &built_ins.steps {
            Some(steps) => (1..=steps.of(&row.values).max(1))
                .map(|step| turned(STEP, Value::Number(step)))
                .collect(),
            None if built_ins.can(Command::Flip) => [false, true]
                .map(|it| turned(FLIPPED, Value::Flag(it)))
                .into(),
            None => vec![row.values.clone()],
        };
        let faces = faces.iter().map(|values| self.picture(kind, id, values));
        let in_deck = self
            .game
            .data
            .decks
            .values()
            .find_map(|deck| deck.cards.get(id));
        let in_scenarios = self.game.scenarios.values().map(|scenario| {
            let placed = scenario.pieces.iter();
            placed.filter(|placed| placed.piece == id).count() as u32
        });
        Ok(Piece {
            id: id.to_owned(),
            name: row.name.get(self.lang).into(),
            faces: faces.collect::<Result<_>>()?,
            cover: self
                .backs
                .get(id)
                .and_then(|back| covers.get_index_of(back)),
            copies: in_deck
                .copied()
                .unwrap_or_else(|| in_scenarios.fold(1, u32::max)),
            facts: labelled_values(&self.game.data, self.game.table(kind), row, self.lang),
        })
    }

    fn states(&self, kind: &str, id: &str, values: &Values) -> Result<Vec<States>> {
        // Every piece already shows its steps and its other side.
        let built_ins = &self.game.kinds[kind].built_ins;
        let is_shown = |field: &str| {
            field == STEP && built_ins.steps.is_some()
                || field == FLIPPED && built_ins.can(Command::Flip)
        };
        let states = self
            .axes(kind)
            .into_iter()
            .filter(|(field, _)| !is_shown(field))
            .map(|(name, axis)| {
                let field = &self.game.table(kind).fields[name];
                let pictures = axis.values.par_iter().map(|value| {
                    let picture = self.picture(kind, id, &with(values, name, value.clone()))?;
                    Ok((
                        value_text(&self.game.data, &field.holds, value.as_ref(), self.lang),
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
        let layers = self.layers[kind].iter().map(|layer| match layer {
            PictureLayer::Images(series) => self.layer(&image_for(series, id, values), size),
            PictureLayer::Label(label) => number(label, values),
        });
        self.draw(&layers.collect::<String>(), size)
    }

    /// The faces of a custom die. On paper, they are labels for blank dice.
    fn dice(&self, id: &str, dice: &CustomDice) -> Result<PieceSet> {
        let faces = dice.faces.iter().enumerate().map(|(index, face)| {
            Ok(Piece {
                id: id.to_owned(),
                name: face.name.get(self.lang).into(),
                faces: vec![self.single_image(&die_image(id, index), [DIE_SIZE; 2])?],
                cover: None,
                copies: dice.count,
                facts: Vec::new(),
            })
        });
        Ok(PieceSet {
            name: dice.name.get(self.lang).into(),
            // A button's die is smaller than a real one.
            size: [if self.medium == Medium::Paper {
                2 * DIE_SIZE
            } else {
                DIE_SIZE
            }; 2],
            pieces: faces.collect::<Result<_>>()?,
            covers: Vec::new(),
            states: Vec::new(),
        })
    }

    fn single_image(&self, image: &str, size: [u32; 2]) -> Result<Picture> {
        self.draw(&self.layer(image, size), size)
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
        let picture = self
            .renderer
            .draw_enlarged(&Svg::new("preview", svg), |_| times)?;
        Ok(Picture {
            size,
            file: picture.bytes,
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
fn image_for(series: &ImageSeries, piece: &str, values: &Values) -> String {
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
