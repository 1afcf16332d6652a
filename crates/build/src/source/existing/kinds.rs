//! Reads `[existing.kinds]`: which pieces are of each kind, and their rows.

use std::collections::BTreeSet;

use glob::Pattern;
use liege_reader::{ErrorCode, IdEntry, Node, Reader, Section};
use liege_rules::suggest::suggest;
use liege_rules::{ExistingKind, Table, Text, say};
use liege_vassal::module::Module;

use super::properties::{is_property_of, read_sources, read_values};
use super::{one_or_more, report_conflict, report_taken_id, typed_text};
use crate::game::Game;
use crate::native::{Candidate, Existing, ExistingPiece, candidates};
use crate::source::declared::DeclaredTable;
use crate::source::fields;
use crate::source::origins::Origins;
use crate::source::rows::{self, RowIds, WrittenRow, WrittenRows};

const KEYS: &[&str] = &[
    "name",
    "prototype",
    "named",
    "with",
    "side",
    "fields",
    "rows",
];

pub fn read(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    module: &Module,
    game: &Game,
    origins: &mut Origins,
    existing: &mut Existing,
) {
    let entries = reader.named(node);
    let all = candidates(module);
    for Candidate { id, piece, .. } in &all {
        let new = || ExistingPiece {
            kind: None,
            piece: piece.clone(),
            gpids: Vec::new(),
        };
        existing
            .pieces
            .entry(id.clone())
            .or_insert_with(new)
            .gpids
            .push(piece.gpid().into());
    }
    for entry @ IdEntry { id, key, node } in entries {
        if game.data.tables.contains_key(id) {
            report_taken_id(reader, entry);
            continue;
        }
        origins.record(id, None, None, key);
        let Some(section) = reader.section(node, KEYS) else {
            continue;
        };
        let Some(members) = members(reader, &section, &all, existing) else {
            continue;
        };
        let data = existing.added_to(&game.data);
        let tables = Vec::from_iter(data.tables.keys().map(String::as_str));
        let fields = fields::read(reader, id, &section, true, &["from"], &tables, origins);
        let mut declared = DeclaredTable {
            id,
            is_kind: true,
            section,
            fields,
        };
        let mut kind = index(&members, &all);
        read_sources(reader, &mut declared, &members, &mut kind);
        let values = read_values(reader, &mut declared, &members, &kind, &data);
        drop(data);
        existing.data.tables.extend(values);

        let row_ids = RowIds::of(&existing.added_to(&game.data));
        let mut table = Table::default();
        (table.name, table.is_kind) = (declared.section.name(reader, id), true);
        table.fields = declared
            .fields
            .iter()
            .filter_map(|(id, it)| Some((id.clone(), it.field.clone()?)))
            .collect();
        let written = written_rows(reader, &declared, &members, origins);
        table.rows = rows::read(reader, &declared, &written, &row_ids, origins);
        for member in members {
            if let Some(row) = table
                .rows
                .get_mut(&member.id)
                .filter(|it| it.name.matches(&member.id) || it.name == Text::default())
            {
                row.name = member.name.as_str().into();
            }
            existing
                .pieces
                .entry(member.id.clone())
                .and_modify(|it| it.kind = Some(id.into()));
        }
        existing.data.tables.insert(id.into(), table);
        existing.data.existing.insert(id.into(), kind);
    }
}

/// The pieces that pass every test of the kind, and that no earlier kind has taken.
fn members<'c>(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    all: &'c [Candidate],
    existing: &Existing,
) -> Option<Vec<&'c Candidate>> {
    let (mut members, errors_before) = (Vec::from_iter(all), reader.error_count());
    let mut keep =
        |reader: &mut Reader<'_>, node: &Node, texts_of: &dyn Fn(&'c Candidate) -> Vec<&'c str>| {
            let known = BTreeSet::from_iter(all.iter().flat_map(texts_of));
            let patterns = Vec::from_iter(
                one_or_more(node)
                    .iter()
                    .filter_map(|it| pattern(reader, it, &known)),
            );
            members.retain(|it| {
                texts_of(it)
                    .iter()
                    .any(|text| patterns.iter().any(|it| it.matches(text)))
            });
        };
    if let Some(node) = section.get("prototype") {
        keep(reader, node, &|it| {
            it.prototypes.iter().map(String::as_str).collect()
        });
    }
    if let Some(node) = section.get("named") {
        keep(reader, node, &|it| vec![&it.name]);
    }
    for (name, entry) in section
        .get("with")
        .and_then(|it| reader.entries(it))
        .into_iter()
        .flatten()
    {
        if is_property_of(reader, name, entry.key, &Vec::from_iter(all)) {
            keep(reader, &entry.node, &|it| {
                Vec::from_iter(it.seen.properties.get(name).map(String::as_str))
            });
        }
    }
    members.retain(|it| existing.pieces[&it.id].kind.is_none());
    if reader.error_count() > errors_before {
        return None;
    }
    let message = say!(
        "no piece of the module is left for this kind",
        "no queda ninguna ficha del módulo para este tipo"
    );
    let hint = say!(
        "a piece must pass all of `prototype`, `named` and `with`, and belongs to the first kind that takes it",
        "una ficha debe cumplir `prototype`, `named` y `with`, y pertenece al primer tipo que la recoge"
    );
    if members.is_empty() {
        report_conflict(reader, section.span, message, hint)
    } else {
        Some(members)
    }
}

/// Reads a text in which `*` stands for anything. It must match one of the `known` texts.
fn pattern(reader: &mut Reader<'_>, node: &Node, known: &BTreeSet<&str>) -> Option<Pattern> {
    let text = typed_text(reader, node)?;
    let mut parts = Vec::from_iter(text.split('*').map(Pattern::escape));
    parts.dedup_by(|a, b| a.is_empty() && b.is_empty());
    let pattern = Pattern::new(&if text == "*" {
        text.clone()
    } else {
        parts.join("*")
    })
    .ok();
    let pattern = pattern.filter(|pattern| known.iter().any(|it| pattern.matches(it)));
    if pattern.is_none() {
        let message = say!(
            "no piece of the module has `{text}` here",
            "ninguna ficha del módulo tiene aquí `{text}`"
        );
        reader.error(
            ErrorCode::DanglingReference,
            node.span,
            message,
            suggest(&text, known.iter().copied()),
        );
    }
    pattern
}

/// The means by which a piece in a game is traced to its row.
fn index(members: &[&Candidate], all: &[Candidate]) -> ExistingKind {
    let mut kind = ExistingKind::default();
    for Candidate { id, seen, .. } in members {
        let is_only = |text: fn(&Candidate) -> &String, own: &String| {
            !own.trim().is_empty() && all.iter().all(|it| text(it) != own || it.id == *id)
        };
        kind.rows_by_gpid.extend(
            is_only(|it| &it.seen.gpid, &seen.gpid).then(|| (seen.gpid.clone(), id.clone())),
        );
        kind.rows_by_name.extend(
            is_only(|it| &it.seen.name, &seen.name).then(|| (seen.name.clone(), id.clone())),
        );
    }
    kind
}

/// A row for each member: the one that `rows` gives, or else a blank one.
fn written_rows(
    reader: &mut Reader<'_>,
    declared: &DeclaredTable<'_>,
    members: &[&Candidate],
    origins: &mut Origins,
) -> WrittenRows {
    let mut given = declared
        .section
        .get("rows")
        .map(|_| rows::load(reader, declared, origins))
        .unwrap_or_default();
    let mut all = WrittenRows::default();
    for Candidate { id, .. } in members {
        let blank = || WrittenRow::blank(declared.section.span_of("rows"));
        all.entry(id.clone())
            .or_insert_with(|| given.shift_remove(id).unwrap_or_else(blank));
    }
    for (id, row) in given {
        let message = say!(
            "`{id}` is not a piece of this kind",
            "`{id}` no es una ficha de este tipo"
        );
        reader.error(
            ErrorCode::DanglingReference,
            row.id,
            message,
            suggest(&id, all.keys().map(String::as_str)),
        );
    }
    all
}
