//! Pieces' pictures. A layer is drawn once for each combination of the changing fields that it shows.

use std::sync::Arc;

use liege_art::{COUNTER_TEMPLATE, Studio, Template};
use liege_rules::{Field, FieldType, Lang, Row, Table, Value, say};
use serde_json::{Map, Value as Json, json};

use super::faults::{Failure, Subject};
use super::{Job, Source, context};
use crate::game::{Game, Kind, Label, Layer, SIDES};
use crate::source::Origins;

const MOST_IMAGES: usize = 256;
/// More numbers than this would not be legible on the default counter.
const MOST_NUMBERS: usize = 4;
const NO_SIDE: &str = "#d8cfb8";

/// One layer of a kind's picture.
#[derive(Debug)]
pub enum Face {
    Series(Series),
    Label(Label),
}

/// The images of a layer.
#[derive(Clone, Debug)]
pub struct Series {
    /// Tells it from the kind's other layers.
    pub stem: String,
    kind: String,
    /// Whether each piece has images of its own.
    per_piece: bool,
    pub axes: Vec<Axis>,
}

/// A changing field that a layer shows, and every value that it can have.
#[derive(Clone, Debug)]
pub struct Axis {
    pub field: String,
    pub values: Vec<Option<Value>>,
}

impl Series {
    /// A piece's images. The last axis changes fastest.
    pub fn images(&self, piece: &str) -> Vec<String> {
        self.combinations()
            .iter()
            .map(|values| self.image(piece, values))
            .collect()
    }

    /// Saves hold these names, so they come from ids alone, never from an order or a drawing.
    fn image(&self, piece: &str, values: &[Option<Value>]) -> String {
        let mut parts = vec!["piece".to_owned(), self.kind.clone(), self.stem.clone()];
        parts.extend(self.per_piece.then(|| piece.to_owned()));
        parts.extend(
            values
                .iter()
                .map(|value| value.as_ref().map_or("(none)".into(), Value::to_string)),
        );
        parts.join(".") + ".png"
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

/// What one image shows.
struct Shown<'a> {
    game: &'a Game,
    kind: &'a str,
    piece: &'a str,
    row: &'a Row,
    changed: Vec<(String, Option<Value>)>,
}

impl Shown<'_> {
    fn value(&self, field: &str) -> Option<&Value> {
        match self.changed.iter().find(|(id, _)| id == field) {
            Some((_, value)) => value.as_ref(),
            None => self.row.values.get(field),
        }
    }

    fn context(&self, template: &Template<'_>, is_default: bool, lang: Lang) -> Map<String, Json> {
        let table = self.game.table(self.kind);
        let [width, height] = self.game.kinds[self.kind].size;
        let own: [(_, Json); 6] = [
            ("id", self.piece.into()),
            ("name", self.row.name.get(lang).into()),
            ("kind", self.kind.into()),
            ("width", width.into()),
            ("height", height.into()),
            ("language", lang.code().into()),
        ];
        let mut context: Map<_, _> = own
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect();
        if is_default {
            let side = side_field(table)
                .and_then(|field| self.game.table(SIDES).rows.get(self.value(field)?.word()?));
            let color = side.and_then(|side| side.values.get("color")?.word());
            let numbers = numbers(table).map(|(id, field)| {
                let value = self
                    .value(id)
                    .filter(|_| !field.changes)
                    .map(Value::to_string);
                json!({ "name": field.name.get(lang), "value": value.unwrap_or_default() })
            });
            context.extend([
                ("color".into(), color.unwrap_or(NO_SIDE).into()),
                ("values".into(), numbers.collect()),
            ]);
        } else {
            for (id, field) in table
                .fields
                .iter()
                .filter(|(id, _)| template.variables().contains(*id))
            {
                context.extend(
                    context::value(self.game, field, self.value(id), lang)
                        .map(|value| (id.clone(), value)),
                );
            }
        }
        context
    }
}

/// The faces of a kind, with a job for each of their images.
pub fn plan<'a>(
    studio: &'a Studio,
    game: &'a Game,
    kind: &'a str,
    jobs: &mut Vec<Job<'a>>,
    failures: &mut Vec<(Subject, Failure)>,
) -> Vec<Face> {
    let default = default_picture(&game.kinds[kind], game.table(kind));
    let own = &game.kinds[kind].picture;
    let mut faces = Vec::new();
    for (index, layer) in (if own.is_empty() { &default } else { own })
        .iter()
        .enumerate()
    {
        match layer {
            Layer::Label(label) => faces.push(Face::Label(label.clone())),
            Layer::Template(path) => {
                let subject = Subject {
                    table: kind.to_owned(),
                    row: None,
                    field: Some(Origins::layer(index)),
                };
                match series(studio, game, kind, path, stem(path, &faces), &subject) {
                    Ok((series, more)) => {
                        faces.push(Face::Series(series));
                        jobs.extend(more);
                    }
                    Err(failure) => failures.push((subject, failure)),
                }
            }
        }
    }
    faces
}

fn series<'a>(
    studio: &'a Studio,
    game: &'a Game,
    kind: &'a str,
    path: &str,
    stem: String,
    layer: &Subject,
) -> Result<(Series, Vec<Job<'a>>), Failure> {
    let mut series = Series {
        stem,
        kind: kind.to_owned(),
        per_piece: false,
        axes: Vec::new(),
    };
    if !path.to_lowercase().ends_with(".svg") {
        let job = Job {
            name: series.image("", &[]),
            subject: layer.clone(),
            source: Source::File(path.to_owned()),
        };
        return Ok((series, vec![job]));
    }
    let (table, template, is_default) = (
        game.table(kind),
        Arc::new(studio.template(path)?),
        path == COUNTER_TEMPLATE,
    );
    let shows = |id: &str| {
        if is_default {
            side_field(table) == Some(id)
        } else {
            template.variables().contains(id)
        }
    };
    series.per_piece = is_default || shows("id") || shows("name");
    for (id, field) in table.fields.iter().filter(|(id, _)| shows(id)) {
        if field.changes {
            series.axes.push(Axis {
                field: id.clone(),
                values: possible(game, id, field, path)?,
            });
        } else {
            series.per_piece = true;
        }
    }
    let count = series.axes.iter().fold(1_usize, |count, axis| {
        count.saturating_mul(axis.values.len())
    });
    if count > MOST_IMAGES {
        return Err(Failure::Other {
            message: say!(
                "`{path}` shows changing fields with {count} combinations, and the limit is {MOST_IMAGES}",
                "`{path}` muestra campos que cambian con {count} combinaciones, y el límite es {MOST_IMAGES}"
            ),
            hint: say!(
                "give each changing field a layer of its own",
                "da a cada campo que cambia su propia capa"
            ),
        });
    }

    let mut jobs = Vec::new();
    let combinations = series.combinations();
    for (piece, row) in table
        .rows
        .iter()
        .take(if series.per_piece { usize::MAX } else { 1 })
    {
        for values in &combinations {
            let changed = series
                .axes
                .iter()
                .map(|axis| axis.field.clone())
                .zip(values.iter().cloned())
                .collect();
            let (shown, template) = (
                Shown {
                    game,
                    kind,
                    piece,
                    row,
                    changed,
                },
                Arc::clone(&template),
            );
            jobs.push(Job {
                name: series.image(piece, values),
                subject: if series.per_piece {
                    Subject::row(kind, piece)
                } else {
                    layer.clone()
                },
                source: Source::Drawn(Box::new(move |lang| {
                    Ok(template.render(&shown.context(&template, is_default, lang))?)
                })),
            });
        }
    }
    Ok((series, jobs))
}

/// Every value of a changing field.
fn possible(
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
        } if max - min < MOST_IMAGES as i64 => (*min..=*max)
            .map(|number| Some(Value::Number(number)))
            .collect(),
        _ => {
            return Err(Failure::Other {
                message: say!(
                    "`{path}` shows `{id}`, which changes in play through too many values to draw",
                    "`{path}` muestra `{id}`, que toma en la partida demasiados valores para dibujarlos"
                ),
                hint: say!(
                    "give it a `min` and a `max` at most {MOST_IMAGES} apart, or show it with a `label`",
                    "dale un `min` y un `max` a menos de {MOST_IMAGES} de distancia, o muéstralo con un `label`"
                ),
            });
        }
    })
}

/// The file's name, made fit for an image's and unlike the stems before it.
fn stem(path: &str, earlier: &[Face]) -> String {
    let file = path.rsplit('/').next().unwrap_or(path);
    let name = file.rsplit_once('.').map_or(file, |(name, _)| name);
    let mut stem = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    while earlier
        .iter()
        .any(|face| matches!(face, Face::Series(series) if series.stem == stem))
    {
        stem.push('_');
    }
    stem
}

fn side_field(table: &Table) -> Option<&str> {
    let mut fields = table.fields.iter();
    let (id, _) =
        fields.find(|(_, field)| matches!(&field.holds, FieldType::OneOf(of) if of == SIDES))?;
    Some(id)
}

fn numbers(table: &Table) -> impl Iterator<Item = (&String, &Field)> {
    table
        .fields
        .iter()
        .filter(|(_, field)| matches!(field.holds, FieldType::Number { .. }))
        .take(MOST_NUMBERS)
}

/// The default counter, with a label in the place that it leaves for each changing number.
fn default_picture(kind: &Kind, table: &Table) -> Vec<Layer> {
    let [width, height] = kind.size.map(f64::from);
    let unit = width.min(height) / 75.0;
    let (edge, foot) = (4.0 * unit, height * 0.4);
    let step = (width - 2.0 * edge) / numbers(table).count().max(1) as f64;
    let changing = (0..)
        .zip(numbers(table))
        .filter(|(_, (_, field))| field.changes);
    let labels = changing.map(|(index, (id, _))| Label {
        field: id.clone(),
        at: [
            edge + step * (f64::from(index) + 0.5),
            height - edge - foot * 0.64,
        ]
        .map(|at| at.round() as i32),
        size: (16.0 * unit).min(step * 0.7).round() as u32,
        color: "#1c1a18".into(),
        suffix: String::new(),
    });
    std::iter::once(Layer::Template(COUNTER_TEMPLATE.into()))
        .chain(labels.map(Layer::Label))
        .collect()
}
