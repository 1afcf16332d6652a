//! Reads the sides, tables and kinds. All have typed fields and rows, and may refer to each other
//! in any order.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, IdEntry, Reader, Section};
use liege_rules::{Field, FieldType, Row, Table, Text, Value, say};

use super::declared::DeclaredTable;
use super::origins::Origins;
use super::rows::{self, RowIds};
use super::{
    behaviours, built_in_commands, dice_tables, fields, implicit_fields, kinds, steps, symbols,
    two_way,
};
use crate::game::{Game, SIDES};

const KEYS: &[&str] = &["name", "fields", "rows", "note", "provisional"];

/// Fills in `game.data.tables`, and returns the declarations, whose other keys are read later.
pub fn read<'n>(
    reader: &mut Reader<'_>,
    top: &Section<'n>,
    game: &mut Game,
    origins: &mut Origins,
) -> Vec<DeclaredTable<'n>> {
    let sides = sides(reader, top, origins);
    let named = names(reader, top, origins);
    let ids: Vec<_> = std::iter::once(SIDES)
        .chain(named.iter().map(|(named, _)| named.id))
        .collect();
    let referable = [&ids[..], &symbols::TABLES].concat();

    let mut declared = Vec::new();
    for (IdEntry { id, node, .. }, is_kind) in named {
        let keys = if is_kind {
            [
                KEYS,
                kinds::KEYS,
                built_in_commands::KEYS,
                super::audit::KIND_KEYS,
            ]
        } else {
            [KEYS, dice_tables::KEYS, two_way::KEYS, &[]]
        }
        .concat();
        let Some(section) = reader.section(node, &keys) else {
            origins.mark_broken(id, None, None);
            continue;
        };
        let field_keys = if is_kind {
            [behaviours::KEYS, steps::FIELD_KEYS].concat()
        } else {
            Vec::new()
        };
        let mut fields = fields::read(
            reader,
            id,
            &section,
            is_kind,
            &field_keys,
            &referable,
            origins,
        );
        if is_kind {
            implicit_fields::add(reader, &section, &mut fields);
        }
        declared.push(DeclaredTable {
            id,
            is_kind,
            section,
            fields,
        });
    }

    // Every row's id must be known before any reference is resolved.
    let is_two_way = |table: &DeclaredTable<'_>| {
        !table.is_kind
            && ["odds", "columns"]
                .iter()
                .any(|key| table.section.get(key).is_some() || table.section.is_misspelt(key))
    };
    let mut row_ids = RowIds::default();
    row_ids.add(SIDES, sides.rows.keys().cloned());
    let mut written = Vec::new();
    for table in &declared {
        written.push(if is_two_way(table) {
            rows::WrittenRows::default()
        } else {
            rows::load(reader, table, origins)
        });
        row_ids.add(
            table.id,
            written
                .iter()
                .last()
                .into_iter()
                .flat_map(|rows| rows.keys().cloned()),
        );
    }
    // A two-way table's rows can be read only once its columns are known, which may be another's rows.
    let mut columns = IndexMap::new();
    for (table, rows) in declared
        .iter_mut()
        .zip(&mut written)
        .filter(|(table, _)| is_two_way(table))
    {
        let Some((key, fields)) =
            two_way::columns(reader, &table.section, &ids, |id| row_ids.ids(id))
        else {
            origins.mark_broken(table.id, None, None);
            continue;
        };
        table.fields = fields;
        *rows = rows::load(reader, table, origins);
        row_ids.add(table.id, rows.keys().cloned());
        columns.insert(table.id, key);
    }
    let fields = declared
        .iter()
        .flat_map(|table| table.fields.values())
        .filter_map(|field| field.field.as_ref());
    let is_used = |id: &&str| {
        !ids.contains(id) && fields.clone().any(|field| matches!(&field.holds, FieldType::OneOf(of) | FieldType::AnyOf(of) if of == id))
    };
    let built_in: Vec<_> = symbols::TABLES
        .into_iter()
        .filter(is_used)
        .map(|id| (id.to_owned(), symbols::table(id)))
        .collect();
    for (id, table) in &built_in {
        row_ids.add(id, table.rows.keys().cloned());
    }
    check_unique_piece_ids(reader, &declared, &written);

    game.data.tables.insert(SIDES.to_owned(), sides);
    for (declared, written) in declared.iter().zip(&written) {
        let DeclaredTable { id, section, .. } = declared;
        let mut table = Table::default();
        table.name = section.name(reader, id);
        table.is_kind = declared.is_kind;
        table.columns = columns.swap_remove(id);
        table.provisional = section.flag(reader, "provisional").unwrap_or_default();
        let fields = declared.fields.iter();
        table.fields = fields
            .filter_map(|(id, field)| Some((id.clone(), field.field.clone()?)))
            .collect();
        table.rows = rows::read(reader, declared, written, &row_ids, origins);
        table.dice = dice_tables::read(reader, declared, &table, origins);
        game.notes.extend(
            section
                .get("note")
                .and_then(|note| Some(((*id).to_owned(), reader.paragraph(note)?))),
        );
        game.data.tables.insert((*id).to_owned(), table);
    }
    // A table that could not be read still exists, so that references to it hold.
    for id in ids {
        game.data.tables.entry(id.to_owned()).or_default();
    }
    game.data.tables.extend(built_in);
    for table in declared
        .iter()
        .filter(|table| is_two_way(table) || table.section.get("button").is_some())
    {
        two_way::add_lookup_tables(table.id, &mut game.data);
    }
    declared
}

/// The tables and the kinds, with whether each is a kind.
fn names<'n>(
    reader: &mut Reader<'_>,
    top: &Section<'n>,
    origins: &mut Origins,
) -> Vec<(IdEntry<'n>, bool)> {
    let mut all: Vec<(IdEntry<'n>, bool)> = Vec::new();
    for (key, is_kind) in [("tables", false), ("kinds", true)] {
        for named in reader.named(top.get(key)) {
            if let Some((first, _)) = all.iter().find(|(other, _)| other.id == named.id) {
                reader.duplicate(named.id, named.key, first.key);
            } else if named.id == SIDES {
                let message = say!(
                    "`{SIDES}` is the table of the game's sides",
                    "`{SIDES}` es la tabla de los bandos del juego"
                );
                reader.error(
                    ErrorCode::DuplicateId,
                    named.key,
                    message,
                    say!("choose another id", "elige otro id"),
                );
            } else {
                origins.record(named.id, None, None, named.key);
                all.push((named, is_kind));
            }
        }
    }
    all
}

/// Checks that no two kinds share a piece id, since scenarios and `ids.lock` know a piece by its id
/// alone.
fn check_unique_piece_ids(
    reader: &mut Reader<'_>,
    declared: &[DeclaredTable<'_>],
    written: &[rows::WrittenRows],
) {
    let mut first = foldhash::HashMap::default();
    for (_, rows) in declared
        .iter()
        .zip(written)
        .filter(|(table, _)| table.is_kind)
    {
        for (id, row) in rows {
            match first.get(id) {
                Some(&first) => reader.duplicate(id, row.id, first),
                None => drop(first.insert(id, row.id)),
            }
        }
    }
}

fn sides(reader: &mut Reader<'_>, top: &Section<'_>, origins: &mut Origins) -> Table {
    let mut table = Table::default();
    table.name = say!("Sides", "Bandos");
    let number = FieldType::Number {
        min: None,
        max: None,
    };
    for (id, name, holds) in [
        ("color", say!("Colour", "Color"), FieldType::Color),
        ("number", say!("Number", "Número"), number),
        ("playable", say!("Playable", "Jugable"), FieldType::Flag),
    ] {
        let mut field = Field::default();
        (field.name, field.holds) = (name, holds);
        table.fields.insert(id.to_owned(), field);
    }
    let mut names: Vec<(Text, _)> = Vec::new();
    for (number, IdEntry { id, key, node }) in (1..).zip(reader.named(top.get(SIDES))) {
        origins.record(SIDES, Some(id), None, key);
        let mut side = Row::default();
        side.name = id.into();
        side.values.insert("number".into(), Value::Number(number));
        if let Some(section) = reader.section(node, &["name", "color", "playable"]) {
            side.name = section.name(reader, id);
            let color = section
                .require(reader, "color")
                .and_then(|node| reader.color(node));
            side.values
                .extend(color.map(|color| ("color".into(), Value::Word(color))));
            side.values.insert(
                "playable".into(),
                Value::Flag(section.flag(reader, "playable").unwrap_or(true)),
            );
        }
        reader.unique_name(&side.name, key, &mut names);
        table.rows.insert(id.to_owned(), side);
    }
    table
}
