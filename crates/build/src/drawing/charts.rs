//! Draws tables as player aid charts.

use liege_art::{Align, Column, Renderer};
use liege_rules::{Band, Field, FieldType, Lang, Row, Table, Value, say};

use super::failures::SourceCell;
use super::{Job, JobSource, chart_image};
use crate::game::{Chart, Game};
use crate::source::Origins;

const LONGEST_CODE: usize = 3;
const NOTHING: &str = "–";

pub fn jobs<'a>(renderer: &'a Renderer, game: &'a Game) -> impl Iterator<Item = Job<'a>> {
    let images = game.charts.iter().filter_map(|tab| tab.image.as_ref());
    let images = images.map(|(id, path)| Job {
        is_overlay: false,
        name: chart_image(id),
        subject: SourceCell::row(Origins::CHARTS, id),
        source: JobSource::File(path.clone()),
    });
    game.charts
        .iter()
        .flat_map(|tab| &tab.charts)
        .map(move |chart| Job {
            is_overlay: false,
            name: chart_image(&chart.id),
            subject: SourceCell {
                table: chart.table.clone(),
                ..SourceCell::default()
            },
            source: JobSource::drawn(
                renderer,
                move |lang| localized(game, chart, lang),
                |renderer, chart| Ok(renderer.chart(&chart)?),
            ),
        })
        .chain(images)
}

fn localized(game: &Game, chart: &Chart, lang: Lang) -> liege_art::Chart {
    let table = game.table(&chart.table);
    let mut drawn = liege_art::Chart::new(chart.name.get(lang));
    drawn.subtitle = table.dice.map(|dice| {
        let plain = dice.to_string().replace("open ", "");
        let roll = if dice.open_faces().is_some() {
            say!("Roll {plain}, open-ended", "Tira {plain}, abierto")
        } else {
            say!("Roll {plain}", "Tira {plain}")
        };
        roll.get(lang).to_owned()
    });
    drawn.note = game
        .notes
        .get(&chart.table)
        .map(|note| note.get(lang).to_owned());
    let legend = legend(game, table, lang);
    if !legend.is_empty() {
        drawn.note = Some(
            legend
                .into_iter()
                .chain(drawn.note)
                .collect::<Vec<_>>()
                .join("\n"),
        );
    }
    drawn.provisional = table.provisional;
    drawn.provisional_note = say!(
        "Provisional: not from the rulebook",
        "Provisional: no procede del reglamento"
    )
    .get(lang)
    .into();

    let is_named = table
        .rows
        .values()
        .any(|row| !row.name.get(lang).is_empty());
    if table.dice.is_some() {
        drawn
            .columns
            .push(Column::new(say!("Roll", "Tirada").get(lang)));
    }
    if is_named {
        let mut names = Column::new(
            if table.dice.is_some() {
                say!("Result", "Resultado")
            } else {
                "".into()
            }
            .get(lang),
        );
        names.align = Align::Start;
        drawn.columns.push(names);
    }
    let fields: Vec<_> = chart
        .columns
        .iter()
        .map(|id| (id, &table.fields[id]))
        .collect();
    let headings = ImageTable::having(game, chart.columns.iter());
    for (id, field) in &fields {
        let mut column = Column::new(field.name.get(lang));
        column.provisional = field.provisional;
        column.emblem = headings.and_then(|it| it.emblem(id));
        if matches!(
            field.holds,
            FieldType::Text | FieldType::Paragraph | FieldType::AnyOf(_)
        ) {
            column.align = Align::Start;
        }
        drawn.columns.push(column);
    }

    let image_table = ImageTable::of(table).or_else(|| ImageTable::having(game, table.rows.keys()));
    let referred = table
        .fields
        .iter()
        .find_map(|(id, field)| match &field.holds {
            FieldType::OneOf(other) if table.columns.is_none() => {
                Some((id, ImageTable::of(game.table(other))?))
            }
            _ => None,
        });
    for (id, row) in &table.rows {
        let roll = table
            .dice
            .map(|_| row.roll.map_or_else(String::new, totals));
        let name = is_named.then(|| row.name.get(lang).to_owned());
        let cells = fields.iter().map(|&(id, field)| match row.values.get(id) {
            Some(Value::Number(value @ 1..)) if is_signed(table, id, field) => format!("+{value}"),
            Some(Value::Word(code)) if is_coded(game, table) => code.clone(),
            value => cell(game, field, value, lang),
        });
        let mut line = liege_art::Row::new(roll.into_iter().chain(name).chain(cells));
        line.emblem = match image_table {
            Some(image_table) => image_table.emblem(id),
            None => referred.and_then(|(field, it)| it.emblem(row.values.get(field)?.word()?)),
        };
        line.provisional = row.provisional;
        drawn.rows.push(line);
    }
    drawn
}

/// The table whose rows a two-way table's cells hold.
fn results<'g>(game: &'g Game, table: &Table) -> Option<&'g Table> {
    match &table
        .columns
        .as_ref()
        .and(table.fields.values().next())?
        .holds
    {
        FieldType::OneOf(results) => Some(game.table(results)),
        _ => None,
    }
}

/// Whether a two-way table's results have ids as short as `DR`, which then stand for them in its cells.
fn is_coded(game: &Game, table: &Table) -> bool {
    results(game, table)
        .is_some_and(|results| results.rows.keys().all(|id| id.len() <= LONGEST_CODE))
}

/// A line for each result code, saying what it means.
fn legend(game: &Game, table: &Table, lang: Lang) -> Vec<String> {
    let rows = results(game, table)
        .filter(|_| is_coded(game, table))
        .into_iter()
        .flat_map(|results| &results.rows);
    let explained = rows.filter(|(id, row)| row.name.get(lang) != *id);
    explained
        .map(|(id, row)| format!("{id}: {}", row.name.get(lang)))
        .collect()
}

/// A table whose rows have images, and the field that holds them.
#[derive(Clone, Copy)]
struct ImageTable<'a>(&'a Table, &'a str);

impl<'a> ImageTable<'a> {
    fn of(table: &'a Table) -> Option<Self> {
        let mut fields = table.fields.iter();
        let (id, _) = fields.find(|(_, field)| field.holds == FieldType::Image)?;
        Some(Self(table, id))
    }

    /// The first such table that has a row for each of these ids.
    fn having<'i>(game: &'a Game, ids: impl Iterator<Item = &'i String> + Clone) -> Option<Self> {
        let mut all = game.data.tables.values().filter_map(Self::of);
        all.find(|it| ids.clone().all(|id| it.0.rows.contains_key(id)))
    }

    fn emblem(self, row: &str) -> Option<String> {
        Some(self.0.rows.get(row)?.values.get(self.1)?.to_string())
    }
}

/// Whether a column holds modifiers, which show their plus sign. A negative number or `min` says so.
fn is_signed(table: &Table, id: &str, field: &Field) -> bool {
    let numbers = table
        .rows
        .values()
        .filter_map(|row| row.values.get(id)?.number());
    let min = match field.holds {
        FieldType::Number { min, .. } => min,
        _ => None,
    };
    numbers.chain(min).any(|number| number < 0)
}

fn number(number: i64) -> String {
    number.to_string().replace('-', "−")
}

fn totals(band: Band) -> String {
    match (band.low(), band.high()) {
        (Some(low), Some(high)) if low == high => number(low),
        (Some(low), Some(high)) if low < 0 => format!("{} … {}", number(low), number(high)),
        (Some(low), Some(high)) => format!("{low}–{high}"),
        (Some(low), None) => format!("≥ {}", number(low)),
        (None, Some(high)) => format!("≤ {}", number(high)),
        (None, None) => NOTHING.into(),
    }
}

fn cell(game: &Game, field: &Field, value: Option<&Value>, lang: Lang) -> String {
    let name = |table: &str, id: &String| {
        game.table(table)
            .rows
            .get(id)
            .map_or("", |row: &Row| row.name.get(lang))
    };
    match (value, &field.holds) {
        (Some(Value::Number(value)), _) => number(*value),
        (Some(Value::Flag(true)), _) => say!("Yes", "Sí").get(lang).into(),
        (None | Some(Value::Flag(false)), _) => NOTHING.into(),
        (Some(Value::Word(id)), FieldType::OneOf(table)) => name(table, id).into(),
        (Some(Value::Words(ids)), _) if ids.is_empty() => NOTHING.into(),
        (Some(Value::Words(ids)), FieldType::AnyOf(table)) => ids
            .iter()
            .map(|id| name(table, id))
            .collect::<Vec<_>>()
            .join(", "),
        (Some(Value::Text(text)), _) => text.get(lang).into(),
        (Some(value), _) => value.to_string(),
    }
}
