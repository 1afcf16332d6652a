//! Plans the pictures of pieces. A layer is drawn once for each combination of the changing fields
//! that it shows.

use std::fmt::Write;
use std::sync::Arc;

use liege_art::{COUNTER_TEMPLATE, Renderer};
use liege_rules::{Field, FieldType, Table, Value, say};
use rayon::prelude::*;
use serde_json::json;

use super::failures::{Failure, SourceCell};
use super::job::{Job, JobSource, template_job};
use super::piece_template::{PieceTemplate, PieceVariant};
use crate::game::{Game, Kind, Label, Layer, Marker};
use crate::source::Origins;

const MAX_IMAGES: usize = 256;

/// One layer of a kind's picture.
#[derive(Debug)]
pub enum PictureLayer {
    Images(ImageSeries),
    Label(Label),
}

impl PictureLayer {
    pub fn images(&self) -> Option<&ImageSeries> {
        match self {
            Self::Images(series) => Some(series),
            Self::Label(_) => None,
        }
    }
}

/// The images of a layer.
#[derive(Clone, Debug)]
pub struct ImageSeries {
    /// The part of the images' names that distinguishes this layer from the kind's others.
    pub stem: String,
    kind: String,
    /// Whether each piece has images of its own.
    pub per_piece: bool,
    /// Whether they are drawn to the kind's `size`. A file, or a template that ignores it, has its own.
    pub has_kind_size: bool,
    pub axes: Vec<Axis>,
}

/// A changing field that a layer shows, and every value that it can have.
#[derive(Clone, Debug)]
pub struct Axis {
    pub field: String,
    pub values: Vec<Option<Value>>,
}

impl ImageSeries {
    /// A piece's images. The last axis changes fastest.
    pub fn images(&self, piece: &str) -> Vec<String> {
        self.combinations()
            .iter()
            .map(|values| self.image(piece, values))
            .collect()
    }

    /// The name of one image. Saves hold these names, so they come from ids alone, never from an
    /// order or the pixels.
    fn image(&self, piece: &str, values: &[Option<Value>]) -> String {
        let mut name = String::with_capacity(48);
        name.extend(["piece.", &self.kind, ".", &self.stem]);
        if self.per_piece {
            name.extend([".", piece]);
        }
        for value in values {
            let _ = match value {
                Some(value) => write!(name, ".{value}"),
                None => write!(name, ".(none)"),
            };
        }
        name + ".png"
    }

    fn combinations(&self) -> Vec<Vec<Option<Value>>> {
        self.axes.iter().fold(vec![Vec::new()], |heads, axis| {
            let longer = heads.iter().flat_map(|head| {
                axis.values
                    .iter()
                    .map(|value| [head.as_slice(), std::slice::from_ref(value)].concat())
            });
            longer.collect()
        })
    }
}

/// Returns the layers of a kind's picture, and adds a job for each of their images.
pub fn plan<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    kind: &'a str,
    jobs: &mut Vec<Job<'a>>,
    failures: &mut Vec<(SourceCell, Failure)>,
) -> Vec<PictureLayer> {
    let mut layers: Vec<PictureLayer> = Vec::new();
    for (index, layer) in game.kinds[kind].picture.iter().enumerate() {
        let planned = jobs.len();
        let has_base = layers.iter().any(|it| it.images().is_some());
        match layer {
            Layer::Label(label) => layers.push(PictureLayer::Label(label.clone())),
            Layer::Marker(marker) => {
                let values = [false, true]
                    .map(|is_set| Some(Value::Flag(is_set)))
                    .to_vec();
                let axes = vec![Axis {
                    field: marker.field.clone(),
                    values,
                }];
                let series = ImageSeries {
                    stem: format!("marker.{}", marker.field),
                    kind: kind.to_owned(),
                    per_piece: false,
                    has_kind_size: true,
                    axes,
                };
                let images = series.images("").into_iter().zip([false, true]);
                jobs.extend(
                    images.map(|(name, is_set)| {
                        marker_job(renderer, game, kind, marker, name, is_set)
                    }),
                );
                layers.push(PictureLayer::Images(series));
            }
            Layer::Template(path) => {
                let subject = SourceCell {
                    table: kind.to_owned(),
                    row: None,
                    field: Some(Origins::layer(index)),
                };
                match series(renderer, game, kind, path, stem(path, &layers), &subject) {
                    Ok((series, more)) => {
                        layers.push(PictureLayer::Images(series));
                        jobs.extend(more);
                    }
                    Err(failure) => failures.push((subject, failure)),
                }
                if path == COUNTER_TEMPLATE {
                    layers.extend(
                        labels(&game.kinds[kind], game.table(kind)).map(PictureLayer::Label),
                    );
                }
            }
        }
        for job in &mut jobs[planned..] {
            job.is_overlay = has_base;
        }
    }
    layers
}

fn marker_job<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    kind: &str,
    marker: &'a Marker,
    name: String,
    is_set: bool,
) -> Job<'a> {
    let (field, [width, height]) = (
        &game.table(kind).fields[&marker.field],
        game.kinds[kind].size,
    );
    let subject = SourceCell {
        table: kind.to_owned(),
        row: None,
        field: Some(marker.field.clone()),
    };
    template_job(
        renderer,
        name,
        subject,
        "templates/pieces/strip.svg",
        move |lang| {
            json!({
                "width": width, "height": height, "name": field.name.get(lang),
                "color": marker.color, "index": marker.index, "is_set": is_set,
            })
        },
    )
}

fn series<'a>(
    renderer: &'a Renderer,
    game: &'a Game,
    kind: &'a str,
    path: &str,
    stem: String,
    layer: &SourceCell,
) -> Result<(ImageSeries, Vec<Job<'a>>), Failure> {
    let mut series = ImageSeries {
        stem,
        kind: kind.to_owned(),
        per_piece: false,
        has_kind_size: false,
        axes: Vec::new(),
    };
    if !path.to_lowercase().ends_with(".svg") {
        let job = Job {
            is_overlay: false,
            name: series.image("", &[]),
            subject: layer.clone(),
            source: JobSource::File(path.to_owned()),
        };
        return Ok((series, vec![job]));
    }
    let (table, template) = (game.table(kind), renderer.template(path)?);
    let piece_template = Arc::new(PieceTemplate::new(game, kind, template));
    let variables = piece_template.template.variables();
    series.has_kind_size = variables.contains("width") && variables.contains("height");
    series.per_piece = piece_template.shows_identity()
        || variables.contains("deck") && game.decks_of(kind).count() > 1;
    for (id, field) in table
        .fields
        .iter()
        .filter(|(id, _)| piece_template.shows(id))
    {
        if field.changes {
            series.axes.push(Axis {
                field: id.clone(),
                values: possible_values(game, id, field, path)?,
            });
        } else {
            series.per_piece = true;
        }
    }
    let count = series.axes.iter().fold(1_usize, |count, axis| {
        count.saturating_mul(axis.values.len())
    });
    if count > MAX_IMAGES {
        return Err(Failure::Other {
            message: say!(
                "`{path}` shows changing fields with {count} combinations, and the limit is {MAX_IMAGES}",
                "`{path}` muestra campos que cambian con {count} combinaciones, y el límite es {MAX_IMAGES}"
            ),
            hint: say!(
                "give each changing field a layer of its own",
                "da a cada campo que cambia su propia capa"
            ),
        });
    }

    let combinations = Vec::from_iter(series.combinations().into_iter().map(|values| {
        let fields = series.axes.iter().map(|axis| axis.field.clone());
        (Arc::from_iter(fields.zip(values.iter().cloned())), values)
    }));
    let job = |piece: &'a String, row, (changed, values): &(_, Vec<_>)| {
        let variant = PieceVariant {
            piece,
            row,
            changed: Arc::clone(changed),
        };
        Job {
            is_overlay: false,
            name: series.image(piece, values),
            subject: if series.per_piece {
                SourceCell::row(kind, piece)
            } else {
                layer.clone()
            },
            source: JobSource::Piece(Arc::clone(&piece_template), variant),
        }
    };
    let rows = table
        .rows
        .iter()
        .take(if series.per_piece { usize::MAX } else { 1 });
    let rows = Vec::from_iter(rows).into_par_iter();
    let jobs =
        rows.flat_map_iter(|(piece, row)| combinations.iter().map(move |it| job(piece, row, it)));
    let jobs = jobs.collect();
    Ok((series, jobs))
}

/// Every value of a changing field.
fn possible_values(
    game: &Game,
    id: &str,
    field: &Field,
    path: &str,
) -> Result<Vec<Option<Value>>, Failure> {
    Ok(match &field.holds {
        FieldType::Flag => vec![Some(Value::Flag(false)), Some(Value::Flag(true))],
        FieldType::OneOf(table) => {
            let rows = game
                .table(table)
                .rows
                .keys()
                .map(|id| Some(Value::Word(id.clone())));
            field
                .optional
                .then_some(None)
                .into_iter()
                .chain(rows)
                .collect()
        }
        FieldType::Number {
            min: Some(min),
            max: Some(max),
        } if max - min < MAX_IMAGES as i64 => (*min..=*max)
            .map(|number| Some(Value::Number(number)))
            .collect(),
        _ => {
            return Err(Failure::Other {
                message: say!(
                    "`{path}` shows `{id}`, which changes in play through too many values to draw",
                    "`{path}` muestra `{id}`, que toma en la partida demasiados valores para dibujarlos"
                ),
                hint: say!(
                    "give it a `min` and a `max` at most {MAX_IMAGES} apart, or show it with a `label`",
                    "dale un `min` y un `max` a menos de {MAX_IMAGES} de distancia, o muéstralo con un `label`"
                ),
            });
        }
    })
}

/// The template's file name, made safe for an image's name and different from the `earlier` stems.
fn stem(path: &str, earlier: &[PictureLayer]) -> String {
    let file = path.rsplit('/').next().unwrap_or(path);
    let name = file.rsplit_once('.').map_or(file, |(name, _)| name);
    let mut stem = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    while earlier
        .iter()
        .any(|layer| matches!(layer, PictureLayer::Images(series) if series.stem == stem))
    {
        stem.push('_');
    }
    stem
}

/// A label in each place that the default counter leaves for a changing number.
fn labels<'a>(kind: &'a Kind, table: &'a Table) -> impl Iterator<Item = Label> + 'a {
    let [width, height] = kind.size.map(f64::from);
    let unit = width.min(height) / 75.0;
    let (edge, foot) = (4.0 * unit, height * 0.4);
    let step = (width - 2.0 * edge) / kind.figures.len().max(1) as f64;
    let changing = (0..)
        .zip(&kind.figures)
        .filter(|(_, id)| table.fields[*id].changes);
    changing.map(move |(index, id)| Label {
        field: id.clone(),
        at: [
            edge + step * (f64::from(index) + 0.5),
            height - edge - foot * 0.64,
        ]
        .map(|at| at.round() as i32),
        size: (16.0 * unit).min(step * 0.7).round() as u32,
        color: "#1c1a18".into(),
        suffix: String::new(),
    })
}
