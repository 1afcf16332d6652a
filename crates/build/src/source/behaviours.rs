//! Reads the ways in which players change a piece: its changing fields and its actions.

use indexmap::IndexMap;
use liege_reader::{ANY_NUMBER, ErrorCode, IdEntry, Node, RawValue, Reader, Section, Shortcut};
use liege_rules::{ById, Field, FieldType, Follows, Table, Value, say};

use super::declared::{DeclaredTable, expected_changing_number, fields_where, is_changing_number};
use super::origins::Origins;
use super::rows::RowIds;
use super::{fields, maps, scripts};
use crate::game::{Action, Change, Control, Game, SIDES, StartsAs};

/// The keys of a kind's field that say how it changes in play.
pub const KEYS: &[&str] = &[
    "change",
    "steps",
    "on",
    "off",
    "group_by",
    "menu",
    "follows",
    "starts_as",
    "shortcut",
    "marker",
    "by_hand",
];

/// Reads how players change each of a kind's changing fields.
pub fn changes(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    game: &mut Game,
    origins: &Origins,
) -> IndexMap<String, Change> {
    let mut changes = IndexMap::new();
    for (id, declared) in &kind.fields {
        let id = id.as_str();
        if declared.implicit && declared.field.as_ref().is_some_and(|field| field.changes) {
            // Built-in commands change an implicit field, so it needs no menu entries of its own.
            let control = Control::Number { steps: Vec::new() };
            changes.insert(
                id.to_owned(),
                Change {
                    control,
                    menu: None,
                    in_menu: false,
                    starts_as: None,
                    shortcuts: [None, None],
                },
            );
        }
        let (Some(field), Some(section)) = (&declared.field, &declared.section) else {
            continue;
        };
        if !field.changes {
            section.forbid(reader, &KEYS[1..], &"change = true".into());
            continue;
        }
        let Some(control) = control(reader, field, section, game) else {
            continue;
        };
        let mut change = Change {
            control,
            menu: section.text(reader, "menu"),
            in_menu: !fields::is_for_scripts(section),
            starts_as: None,
            shortcuts: shortcuts(reader, kind.id, field, section),
        };
        if let Control::Choice { table, .. } = &change.control {
            if !origins.is_broken(table, None, None) {
                let follows = section
                    .get("follows")
                    .and_then(|node| follows(reader, node, kind, game.table(table)));
                game.data.tables[kind.id].fields[id].follows = follows;
            }
            change.starts_as = section
                .get("starts_as")
                .and_then(|node| starts_as(reader, node, table, game, origins));
        }
        changes.insert(id.to_owned(), change);
    }
    changes
}

fn shortcuts(
    reader: &mut Reader<'_>,
    kind: &str,
    field: &Field,
    section: &Section<'_>,
) -> [Option<Shortcut>; 2] {
    let Some(node) = section.get("shortcut") else {
        return [None, None];
    };
    let nodes = match (&field.holds, &node.raw) {
        (FieldType::Flag, _) if !fields::is_for_scripts(section) => {
            let needs = say!(
                "a flag with no `shortcut`, which makes one entry of the two",
                "un `flag` sin `shortcut`, que hace de las dos opciones una"
            );
            section.forbid(reader, &["on", "off"], &needs);
            [Some(node), None]
        }
        (FieldType::Number { .. }, RawValue::List(items))
            if items.len() == 2 && !fields::is_for_scripts(section) =>
        {
            [items.first(), items.last()]
        }
        _ => {
            let needs = say!(
                "a flag in the menu, or a number and two keys: [\"Ctrl+Up\", \"Ctrl+Down\"]",
                "un `flag` del menú, o un número y dos teclas: [\"Ctrl+Up\", \"Ctrl+Down\"]"
            );
            section.forbid(reader, &["shortcut"], &needs);
            [None, None]
        }
    };
    nodes.map(|node| reader.shortcut(node, Some(kind)))
}

fn control(
    reader: &mut Reader<'_>,
    field: &Field,
    section: &Section<'_>,
    game: &Game,
) -> Option<Control> {
    let holds = &field.holds;
    if !matches!(holds, FieldType::Number { .. }) {
        section.forbid(reader, &["steps"], &"type = \"number\"".into());
    }
    if *holds != FieldType::Flag {
        section.forbid(reader, &["on", "off", "marker"], &"type = \"flag\"".into());
    }
    if !matches!(holds, FieldType::OneOf(_)) {
        section.forbid(
            reader,
            &["group_by", "follows", "starts_as"],
            &"`one_of`".into(),
        );
        if field.optional {
            section.forbid(
                reader,
                &["optional"],
                &say!(
                    "`one_of`, in a field that changes",
                    "`one_of`, en un campo que cambia"
                ),
            );
        }
    }
    Some(match holds {
        FieldType::Number { .. } => {
            let steps = reader.list(section.get("steps")).iter();
            let mut steps: Vec<_> = steps
                .filter_map(|node| reader.number(node, 1..=*ANY_NUMBER.end()))
                .collect();
            steps.sort_unstable();
            steps.dedup();
            Control::Number {
                steps: if section.get("steps").is_some() {
                    steps
                } else {
                    vec![1]
                },
            }
        }
        FieldType::Flag => Control::Flag {
            on: section
                .text(reader, "on")
                .unwrap_or_else(|| say!("Add: {name}", "Añadir: {name}", name = field.name)),
            off: section
                .text(reader, "off")
                .unwrap_or_else(|| say!("Remove: {name}", "Quitar: {name}", name = field.name)),
        },
        FieldType::OneOf(table) => {
            let fields = game.table(table).fields.iter();
            let groups = fields
                .filter(|(_, field)| matches!(field.holds, FieldType::OneOf(_)) && !field.optional);
            let what = say!(
                "a `one_of` field that every row of `{table}` has",
                "un campo `one_of` que tengan todas las filas de `{table}`"
            );
            let group_by = section
                .get("group_by")
                .and_then(|node| reader.choice(node, &what, groups.map(|(id, _)| id.as_str())));
            Control::Choice {
                table: table.clone(),
                group_by: group_by.map(str::to_owned),
            }
        }
        _ => {
            section.forbid(
                reader,
                &["change"],
                &say!(
                    "a number, a flag or a `one_of`",
                    "un número, un `flag` o un `one_of`"
                ),
            );
            return None;
        }
    })
}

fn follows(
    reader: &mut Reader<'_>,
    node: &Node,
    kind: &DeclaredTable<'_>,
    options: &Table,
) -> Option<Follows> {
    let section = reader.section(node, &["field", "from"])?;
    let numbers = fields_where(kind, is_changing_number);
    let field = section
        .require(reader, "field")
        .and_then(|node| reader.choice(node, &expected_changing_number(), numbers));
    let numbers = options
        .fields
        .iter()
        .filter(|(_, field)| matches!(field.holds, FieldType::Number { .. }));
    let what = say!(
        "a number of the table chosen from",
        "un número de la tabla de la que se elige"
    );
    let from = section.require(reader, "from")?;
    let from = reader.choice(from, &what, numbers.map(|(id, _)| id.as_str()))?;
    let rows = options.rows.iter();
    let mut thresholds: Vec<_> = rows
        .filter_map(|(id, row)| Some((id.clone(), row.values.get(from)?.number()?)))
        .collect();
    thresholds.sort_by_key(|(_, least)| *least);
    let mut follows = Follows::default();
    (follows.field, follows.thresholds) = (field?.to_owned(), thresholds);
    (!follows.thresholds.is_empty()).then_some(follows)
}

fn starts_as(
    reader: &mut Reader<'_>,
    node: &Node,
    table: &str,
    game: &Game,
    origins: &Origins,
) -> Option<StartsAs> {
    let what = say!(
        "something that a field can start as",
        "algo con lo que pueda empezar un campo"
    );
    let is_areas = origins.broken_maps
        || game
            .data
            .maps
            .values()
            .any(|map| map.areas.as_deref() == Some(table));
    let (starts_as, fits, needs) = match reader.choice(node, &what, ["player", "here"])? {
        "player" => (
            StartsAs::Player,
            table == SIDES,
            say!("the sides", "los bandos"),
        ),
        _ => (
            StartsAs::Here,
            is_areas,
            say!("a map's areas", "las áreas de un mapa"),
        ),
    };
    if !fits {
        let message = say!(
            "a row of `{table}` cannot start this way",
            "una fila de `{table}` no puede empezar así"
        );
        let hint = say!(
            "the field must be `one_of` {needs}",
            "el campo debe ser `one_of` {needs}",
            needs = needs
        );
        reader.error(ErrorCode::Conflict, node.span, message, hint);
    }
    fits.then_some(starts_as)
}

/// Reads a kind's actions. Their scripts are read later, once every kind is known.
pub fn actions(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    written: &[IdEntry<'_>],
    game: &Game,
    row_ids: &RowIds,
    origins: &Origins,
) -> IndexMap<String, Action> {
    let mut actions = IndexMap::new();
    for &IdEntry { id, key, node } in written {
        let effects = ["set", "add", "send_to", "do"];
        let Some(section) = reader.section(
            node,
            &[
                &["name", "menu", "shortcut"][..],
                &effects[..3],
                scripts::KEYS,
            ]
            .concat(),
        ) else {
            continue;
        };
        if effects
            .iter()
            .all(|key| section.get(key).is_none() && !section.is_misspelt(key))
        {
            let hint = say!(
                "give it `set`, `add`, `send_to` or `do`",
                "dale `set`, `add`, `send_to` o `do`"
            );
            reader.error(
                ErrorCode::MissingKey,
                key,
                say!("this action does nothing", "esta acción no hace nada"),
                hint,
            );
        }
        match section.get("do") {
            Some(_) => section.forbid(
                reader,
                &effects[..3],
                &say!("an action with no `do`", "una acción sin `do`"),
            ),
            None => section.forbid(reader, scripts::KEYS, &"`do`".into()),
        }
        if section.get("choose").is_some() {
            section.forbid(
                reader,
                &["shortcut"],
                &say!("an action with no `choose`", "una acción sin `choose`"),
            );
        }
        let mut action = Action {
            shortcut: reader.shortcut(section.get("shortcut"), Some(kind.id)),
            script: None,
            name: section.name(reader, id),
            menu: section.text(reader, "menu"),
            set: ById::default(),
            add: IndexMap::new(),
            send_to: section
                .get("send_to")
                .and_then(|node| maps::place(reader, node, None, game, origins)),
        };
        if let Some(set) = section
            .get("set")
            .and_then(|node| reader.section(node, &fields_where(kind, |field| field.changes)))
        {
            action.set = changing_values(reader, &set, game.table(kind.id), row_ids, origins);
        }
        let numbers = fields_where(kind, is_changing_number);
        if let Some(add) = section
            .get("add")
            .and_then(|node| reader.section(node, &numbers))
        {
            for (field, node) in numbers
                .iter()
                .filter_map(|field| Some((field, add.get(field)?)))
            {
                action.add.extend(
                    reader
                        .number(node, ANY_NUMBER)
                        .map(|amount| ((*field).to_owned(), amount)),
                );
            }
        }
        actions.insert(id.to_owned(), action);
    }
    actions
}

/// The values that `section` gives to a kind's changing fields.
pub fn changing_values(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    kind: &Table,
    row_ids: &RowIds,
    origins: &Origins,
) -> ById<Value> {
    let changing = kind.fields.iter().filter(|(_, field)| field.changes);
    changing
        .filter_map(|(id, field)| {
            Some((
                id.clone(),
                row_ids.value(reader, section.get(id)?, field, origins)?,
            ))
        })
        .collect()
}
