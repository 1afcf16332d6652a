//! Reads `[dice]`: the toolbar's numbered dice, and dice with custom faces.

use liege_reader::{ANY_NUMBER, ErrorCode, IdEntry, Node, RawValue, Reader, Section};
use liege_rules::{CustomDice, DieFace, say};

use super::origins::Origins;
use crate::game::{DiceButton, Game};

const MAX_DICE: u16 = 12;

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game, origins: &mut Origins) {
    for IdEntry { id, key, node } in reader.named(node) {
        origins.record(Origins::DICE, Some(id), None, key);
        let keys = ["name", "roll", "faces", "count", "color", "shortcut"];
        let Some(section) = reader.section(node, &keys) else {
            continue;
        };
        let name = section.name(reader, id);
        let shortcut = reader.shortcut(section.get("shortcut"), None);
        game.dice_shortcuts
            .extend(shortcut.map(|shortcut| (id.to_owned(), shortcut)));
        if let Some(node) = section.get("faces") {
            section.forbid(
                reader,
                &["roll"],
                &say!("dice with no `faces`", "dados sin `faces`"),
            );
            let mut dice = custom(reader, &section, node);
            dice.name = name;
            game.data.dice.insert(id.to_owned(), dice);
        } else if !section.is_misspelt("faces") {
            section.forbid(reader, &["count", "color"], &"`faces`".into());
            let roll = section
                .require(reader, "roll")
                .and_then(|node| reader.dice(node));
            game.dice
                .extend(roll.map(|roll| (id.to_owned(), DiceButton { name, roll })));
        }
    }
}

fn custom(reader: &mut Reader<'_>, section: &Section<'_>, faces: &Node) -> CustomDice {
    let mut dice = CustomDice::default();
    dice.count = section
        .get("count")
        .and_then(|node| reader.count(node, 1, MAX_DICE))
        .unwrap_or(1);
    let color = section.get("color").and_then(|node| reader.color(node));
    let nodes = reader.list(Some(faces));
    if nodes.len() < 2 && matches!(faces.raw, RawValue::List(_)) {
        let hint = say!(
            "list each, as in: [\"Hit\", \"Miss\", \"Miss\"]",
            "enuméralas, por ejemplo: [\"Acierto\", \"Fallo\", \"Fallo\"]"
        );
        reader.error(
            ErrorCode::OutOfRange,
            faces.span,
            say!(
                "a die needs two faces or more",
                "un dado necesita dos caras o más"
            ),
            hint,
        );
    }
    for node in nodes {
        dice.faces.extend(face(reader, node).map(|mut face| {
            face.color = face.color.or(color.clone());
            face
        }));
    }
    dice
}

fn face(reader: &mut Reader<'_>, node: &Node) -> Option<DieFace> {
    let mut face = DieFace::default();
    match &node.raw {
        RawValue::Integer(_) => {
            let value = reader.number(node, ANY_NUMBER)?;
            (face.name, face.value) = (value.to_string().into(), Some(value));
        }
        RawValue::Table(entries) if !entries.contains_key("en") && !entries.contains_key("es") => {
            let section = reader.section(node, &["name", "image", "value", "color"])?;
            face.value = section
                .get("value")
                .and_then(|node| reader.number(node, ANY_NUMBER));
            face.image = section.get("image").and_then(|node| reader.path(node));
            face.color = section.get("color").and_then(|node| reader.color(node));
            let name = section.require(reader, "name")?;
            face.name = reader.text(name)?;
        }
        _ => face.name = reader.text(node)?,
    }
    Some(face)
}
