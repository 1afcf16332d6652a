//! Reads `[[turn]]`: the levels of the turn tracker.

use liege_reader::{ANY_NUMBER, ErrorCode, Node, Reader, Section, Span};
use liege_rules::say;

use crate::game::{Game, TurnLevel, TurnSteps};

pub fn read(reader: &mut Reader<'_>, top: &Section<'_>, game: &mut Game) {
    let mut seen = Vec::new();
    for node in reader.list(top.get("turn")) {
        let level = turn_level(reader, node, game, &mut seen);
        game.turn.extend(level);
    }
    for level in &game.turn {
        let steps = match &level.steps {
            TurnSteps::CountFrom(_) => None,
            TurnSteps::RowsOf(table) => Some(table.clone()),
        };
        game.data.turn.insert(level.id.clone(), steps);
        game.data
            .turn_names
            .insert(level.id.clone(), level.name.clone());
    }
}

fn turn_level(
    reader: &mut Reader<'_>,
    node: &Node,
    game: &Game,
    seen: &mut Vec<(String, Span)>,
) -> Option<TurnLevel> {
    let section = reader.section(node, &["id", "name", "from", "steps"])?;
    let id_node = section.require(reader, "id")?;
    let id = reader.id(id_node)?;
    if let Some((_, first)) = seen.iter().find(|(other, _)| *other == id) {
        reader.duplicate(&id, id_node.span, *first);
    }
    let is_first = seen.is_empty();
    seen.push((id.clone(), id_node.span));
    let name = section.name(reader, &id);

    let steps = if let Some(steps) = section.get("steps") {
        section.forbid(
            reader,
            &["from"],
            &say!("a level with no `steps`", "un nivel sin `steps`"),
        );
        let tables = game
            .data
            .tables
            .iter()
            .filter(|(_, table)| !table.rows.is_empty());
        let what = say!("a table with rows", "una tabla con filas");
        TurnSteps::RowsOf(
            reader
                .choice(steps, &what, tables.map(|(id, _)| id.as_str()))?
                .to_owned(),
        )
    } else {
        if !is_first && !section.is_misspelt("steps") {
            reader.error(
                ErrorCode::MissingKey,
                id_node.span,
                say!(
                    "`{id}` would count for ever, so the level above it would never advance",
                    "`{id}` contaría sin fin, y el nivel superior nunca avanzaría"
                ),
                say!("give it `steps`", "dale `steps`"),
            );
        }
        TurnSteps::CountFrom(
            section
                .get("from")
                .and_then(|node| reader.number(node, ANY_NUMBER))
                .unwrap_or(1),
        )
    };
    Some(TurnLevel { id, name, steps })
}
