//! Reads how a kind's pieces look: `picture`, `back`, `figures`, `name_plate` and the markers of flags.

use liege_reader::{Node, RawValue, Reader};
use liege_rules::{FieldType, say};

use super::declared::{DeclaredTable, expected_changing_number, fields_where, is_changing_number};
use super::origins::Origins;
use crate::game::{BuiltInCommands, Command, Game, Label, Layer, Marker, NamePlate, Steps};

/// The names of the built-in pictures, each of which is a file in `templates/pieces`.
const BUILT_IN: [&str; 5] = ["nato", "medieval", "marker", "card", "image"];
/// The most numbers that are legible on a counter.
const MAX_FIGURES: usize = 4;

/// The number fields that built-in pictures show: those in `figures`, or else the first few that no
/// other key (such as `steps` or `copies`) uses.
pub fn figures(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    steps: Option<&Steps>,
    game: &Game,
) -> Vec<String> {
    let numbers = fields_where(kind, |field| {
        matches!(
            field.holds,
            FieldType::Number { .. } | FieldType::Fraction { .. }
        )
    });
    let table = game.table(kind.id);
    if let Some(node) = kind.section.get("figures") {
        let what = say!("a number of this kind", "un número de este tipo de ficha");
        let items = reader.list(Some(node));
        if items.len() > MAX_FIGURES {
            reader.wrong_type::<()>(
                node,
                say!("up to {MAX_FIGURES} fields", "hasta {MAX_FIGURES} campos"),
                "[\"attack\", \"move\"]",
            );
        }
        let chosen = items
            .iter()
            .filter_map(|node| reader.choice(node, &what, numbers.iter().copied()));
        return chosen
            .filter(|id| table.fields.contains_key(*id))
            .map(str::to_owned)
            .collect();
    }
    let is_plain = kind.section.get("picture").is_none();
    let is_figure = |id: &&str| {
        !kind.fields[*id].implicit
            && table
                .fields
                .get(*id)
                .is_some_and(|field| is_plain || !field.changes)
            && steps.and_then(|steps| steps.field.as_deref()) != Some(id)
            && !game
                .decks_of(kind.id)
                .any(|(_, deck)| deck.copies.as_deref() == Some(id))
    };
    numbers
        .into_iter()
        .filter(is_figure)
        .take(if is_plain { MAX_FIGURES } else { 3 })
        .map(str::to_owned)
        .collect()
}

pub fn back(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    built_ins: &BuiltInCommands,
    origins: &mut Origins,
) -> Option<String> {
    let node = kind.section.get("back")?;
    if !built_ins.can(Command::Hide) && !origins.has_broken_definitions() {
        let needs = say!(
            "a kind that can hide, or that is in a deck",
            "un tipo de ficha que pueda ocultarse o esté en un mazo"
        );
        kind.section.forbid(reader, &["back"], &needs);
    }
    origins.record(kind.id, None, Some(Origins::BACK), node.span);
    reader.path(node)
}

/// Where a kind that can be renamed shows its name. By default that is across the top.
pub fn name_plate(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    built_ins: &BuiltInCommands,
    [width, height]: [u32; 2],
) -> Option<NamePlate> {
    if !built_ins.can(Command::Rename) {
        let needs = say!("\"rename\" in `can`", "\"rename\" en `can`");
        kind.section.forbid(reader, &["name_plate"], &needs);
        return None;
    }
    let keys = ["at", "width", "size", "color", "background"];
    let section = kind.section.get("name_plate");
    let section = section.and_then(|node| reader.section(node, &keys));
    let get = |key| section.as_ref().and_then(|it| it.get(key));
    let mut color = |key, usual: &str| {
        let color = get(key).and_then(|node| reader.color(node));
        color.unwrap_or_else(|| usual.to_owned())
    };
    let (color, background) = (color("color", "#221d18"), color("background", "#fbf7ec"));
    let within = 0..=width.max(height).cast_signed();
    let at = get("at").and_then(|node| reader.pair(node, within));
    let mut count = |key, least, most| get(key).and_then(|node| reader.count(node, least, most));
    Some(NamePlate {
        at: at.unwrap_or([(width / 2).cast_signed(), 17]),
        width: count("width", 8, 4000).unwrap_or(width.saturating_sub(6)),
        size: count("size", 6, 200).unwrap_or(10),
        color,
        background,
    })
}

/// The markers of the flags that have one.
fn markers(reader: &mut Reader<'_>, kind: &DeclaredTable<'_>) -> Vec<Layer> {
    let mut markers = Vec::new();
    for (id, declared) in &kind.fields {
        let is_flag = declared
            .field
            .as_ref()
            .is_some_and(|field| field.changes && field.holds == FieldType::Flag);
        let color = match declared
            .section
            .as_ref()
            .and_then(|section| section.get("marker"))
            .filter(|_| is_flag)
        {
            None
            | Some(Node {
                raw: RawValue::Flag(false),
                ..
            }) => continue,
            Some(Node {
                raw: RawValue::Flag(true),
                ..
            }) => None,
            Some(node) => reader.color(node),
        };
        markers.push(Layer::Marker(Marker {
            field: id.clone(),
            color,
            index: markers.len(),
        }));
    }
    markers
}

pub fn layers(
    reader: &mut Reader<'_>,
    kind: &DeclaredTable<'_>,
    size: [u32; 2],
    origins: &mut Origins,
) -> Vec<Layer> {
    let nodes = match kind.section.get("picture") {
        Some(
            one @ Node {
                raw: RawValue::String(_),
                ..
            },
        ) => std::slice::from_ref(one),
        list => reader.list(list),
    };
    let mut layers = Vec::new();
    if nodes.is_empty() {
        layers.push(Layer::Template(liege_art::COUNTER_TEMPLATE.into()));
    }
    for node in nodes {
        let layer = match &node.raw {
            RawValue::Table(_) => label(reader, node, kind, size).map(Layer::Label),
            RawValue::String(path) if liege_templates::is_built_in(path) => {
                Some(Layer::Template(path.clone()))
            }
            RawValue::String(word) if !word.contains(['.', '/', '\\']) => {
                let what = say!("a built-in picture", "un dibujo incorporado");
                reader
                    .choice(node, &what, BUILT_IN)
                    .map(|word| Layer::Template(format!("templates/pieces/{word}.svg")))
            }
            _ => reader.path(node).map(Layer::Template),
        };
        origins.record(
            kind.id,
            None,
            Some(&Origins::layer(layers.len())),
            node.span,
        );
        layers.extend(layer);
    }
    layers.extend(markers(reader, kind));
    layers
}

fn label(
    reader: &mut Reader<'_>,
    node: &Node,
    kind: &DeclaredTable<'_>,
    size: [u32; 2],
) -> Option<Label> {
    let section = reader.section(node, &["label", "at", "size", "color", "suffix"])?;
    let numbers = fields_where(kind, is_changing_number);
    let field = section
        .require(reader, "label")
        .and_then(|node| reader.choice(node, &expected_changing_number(), numbers));
    let within = 0..=size[0].max(size[1]).cast_signed();
    let at = section
        .require(reader, "at")
        .and_then(|node| reader.pair(node, within));
    let suffix = section
        .get("suffix")
        .filter(|node| !matches!(&node.raw, RawValue::String(text) if text.is_empty()));
    let size = section
        .get("size")
        .and_then(|node| reader.count(node, 6, 200))
        .unwrap_or(11);
    let color = section
        .get("color")
        .and_then(|node| reader.color(node))
        .unwrap_or_else(|| "#000000".into());
    let suffix = suffix
        .and_then(|node| reader.line(node))
        .unwrap_or_default();
    Some(Label {
        field: field?.to_owned(),
        at: at?,
        size,
        color,
        suffix,
    })
}
