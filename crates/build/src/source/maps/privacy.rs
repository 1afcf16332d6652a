//! Reads `private_to`: maps that only some sides may see.

use liege_reader::{Node, RawValue, Reader};
use liege_rules::{Text, say};

use crate::game::{Game, Map};

/// The value that gives each side its own copy. The space keeps it from clashing with a side's id.
const EACH_SIDE: &str = "each side";

/// The maps that one entry of `[maps]` makes, by id.
pub fn copies(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    id: &str,
    mut map: Map,
    game: &Game,
) -> Option<Vec<(String, Map)>> {
    let what = say!(
        "a side that a player takes",
        "un bando que lleve un jugador"
    );
    let sides: Vec<_> = game.playable_sides().map(|(side, _)| side).collect();
    match node.map(|node| (node, &node.raw)) {
        None => {}
        Some((node, RawValue::List(items))) if items.is_empty() || sides.is_empty() => {
            return reader.wrong_type(node, what, "[\"red\", \"blue\"]");
        }
        Some((_, RawValue::List(items))) => {
            for item in items {
                let side = reader.choice(item, &what, sides.clone())?;
                map.private_to.push(side.to_owned());
            }
        }
        Some((node, _)) => {
            let each = (!sides.is_empty()).then_some(EACH_SIDE);
            match reader.choice(node, &what, sides.iter().copied().chain(each))? {
                EACH_SIDE => {
                    let copy = |(side, name)| {
                        (format!("{id}-{side}"), copy_for_side(&map, id, side, name))
                    };
                    return Some(game.playable_sides().map(copy).collect());
                }
                side => map.private_to.push(side.to_owned()),
            }
        }
    }
    Some(vec![(id.to_owned(), map)])
}

/// One side's copy of a map.
fn copy_for_side(map: &Map, id: &str, side: &str, name: &Text) -> Map {
    Map {
        name: Text::each_of([&map.name, name], |lang| {
            format!("{} ({})", map.name.get(lang), name.get(lang))
        }),
        private_to: vec![side.to_owned()],
        copy_of: Some(id.to_owned()),
        ..map.clone()
    }
}
