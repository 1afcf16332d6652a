//! Writes a position as the source of a scenario.

use std::collections::HashMap;

use indexmap::IndexMap;
use liege_rules::{FieldType, GameData, PILE, Piece, SIDES, Table, Turn};
use liege_vassal::Point;
use liege_vassal::game::{ENTRY, Game};
use liege_vassal::module::Module;
use liege_vassal::traits::{TraitKind, rotate};
use serde_json::json;

use crate::error::{Error, Result};
use crate::game_view::GameView;

/// The TOML of a scenario called `id`, or that and a number if the module has one already. It
/// starts as the game stands after `step` steps.
pub fn render(view: &GameView, step: Option<usize>, id: &str) -> Result<String> {
    let path = || view.path().to_owned();
    let loaded = view
        .loaded_module
        .as_deref()
        .filter(|it| !it.has_own_logic())
        .ok_or_else(|| Error::ScenarioOfOtherModule(path()))?;
    let data = loaded
        .game_data()
        .ok_or_else(|| Error::ScenarioOfOtherModule(path()))?;
    let (position, game) = view.replay(step)?;
    if position.withheld {
        return Err(Error::ScenarioWithSecrets(path()));
    }
    let state = position.state(data);
    let writer = Writer {
        data,
        game: game.as_ref(),
        starts: starts(&loaded.module, game.as_ref()),
    };
    let mut lines = IndexMap::<_, usize>::new();
    for piece in state
        .pieces
        .iter()
        .filter(|it| it.property(PILE).is_none_or(str::is_empty))
    {
        *lines.entry(writer.entry(piece)).or_default() += 1;
    }

    let mut ids =
        std::iter::once(id.to_owned()).chain((2..).map(|number| format!("{id}-{number}")));
    let id = ids
        .find(|it| !loaded.module.archive().contains(&format!("{it}.vsav")))
        .unwrap_or_default();
    let mut text = format!("\n[scenarios.{id}]\n");
    if let Some(turn) = Turn::of(data, &state).filter(|it| it.index != 0) {
        text += &format!(
            "# A scenario starts on the first turn, and this game was at {}.\n",
            turn.name.get(data.language)
        );
    }
    let mut boards = position.boards.iter().map(|it| &it.name);
    if let Some(board) =
        boards.find(|it| data.maps.get(*it).is_some_and(|it| it.instead_of.is_some()))
    {
        text += &format!("board = {}\n", json!(board));
    }
    text += "pieces = [\n";
    for (line, count) in lines {
        let copies = if count > 1 {
            format!(", count = {count}")
        } else {
            String::new()
        };
        match line {
            Entry::AsEveryGameStarts => {}
            Entry::Keys(keys) => text += &format!("  {{ {keys}{copies} }},\n"),
            Entry::Unplaced(name) => {
                text += &format!(
                    "  # Left out, since it is in no place that a scenario can name: {name}{copies}\n"
                )
            }
        }
    }
    Ok(text + "]\n")
}

#[derive(PartialEq, Eq, Hash)]
enum Entry {
    Keys(String),
    AsEveryGameStarts,
    Unplaced(String),
}

struct Writer<'a> {
    data: &'a GameData,
    game: Option<&'a Game<'a>>,
    /// The map and the place in which a new game has a piece, by the id of its slot.
    starts: HashMap<String, (Option<String>, Option<String>)>,
}

fn starts(
    module: &Module,
    game: Option<&Game<'_>>,
) -> HashMap<String, (Option<String>, Option<String>)> {
    let groups = module
        .at_start(&Default::default())
        .unwrap_or_default()
        .into_iter()
        .map(|it| it.group);
    let location = |map: &str, at: Point| game?.layout(map)?.location(at);
    let pieces = groups.flat_map(|group| {
        let place = (
            group.map.clone(),
            group.map.as_deref().and_then(|it| location(it, group.at)),
        );
        group
            .pieces
            .into_iter()
            .map(move |it| (it.gpid().into_owned(), place.clone()))
    });
    pieces.collect()
}

impl Writer<'_> {
    fn entry(&self, piece: &Piece) -> Entry {
        let kind = piece.kind().and_then(|it| self.data.tables.get(it));
        let saved = self.game.and_then(|it| it.piece(&piece.id));
        let (Some(kind), Some(id), Some(place)) =
            (kind, piece.property("id"), self.place(piece, saved))
        else {
            return Entry::Unplaced(json!(piece.name).to_string());
        };
        let start = saved.and_then(|it| self.starts.get(&*it.gpid()));
        let has_stayed =
            kind.is_unique && start == Some(&(piece.map.clone(), piece.location.clone()));
        let mut keys = if has_stayed { Vec::new() } else { place };
        keys.extend(self.fields(piece, kind, id));
        keys.extend(
            saved
                .into_iter()
                .flat_map(|it| self.hiding_and_facing(it, kind)),
        );
        if keys.is_empty() {
            return Entry::AsEveryGameStarts;
        }
        Entry::Keys(format!("piece = {}, {}", json!(id), keys.join(", ")))
    }

    /// The keys `at` and `map`. A reinforcement that is waiting has those of its entry.
    fn place(&self, piece: &Piece, saved: Option<&liege_vassal::Piece>) -> Option<Vec<String>> {
        let is_waiting = piece
            .property("arrives")
            .is_some_and(|it| !matches!(it, "" | "0"));
        let entry = saved
            .filter(|_| is_waiting)
            .and_then(|it| it.stored_property(ENTRY));
        let (map, place) = entry
            .as_deref()
            .and_then(|it| it.split_once('.'))
            .or_else(|| self.data.place_of(piece))?;
        // The top of a table is a place with its map's id, and only a point says where on it a piece is.
        let is_on_table = place == map && entry.is_none();
        let at = if is_on_table {
            json!([piece.x, piece.y])
        } else {
            json!(place)
        };
        let is_elsewhere = |other: &String| {
            other != map && (is_on_table || self.data.place_name(other, place).is_some())
        };
        let map = self
            .data
            .maps
            .keys()
            .any(is_elsewhere)
            .then(|| format!("map = {}", json!(map)));
        Some([format!("at = {at}")].into_iter().chain(map).collect())
    }

    /// The changing fields whose values are not those of the piece's row.
    fn fields(&self, piece: &Piece, kind: &Table, id: &str) -> Vec<String> {
        let changing = kind
            .fields
            .iter()
            .filter(|(_, field)| field.changes && field.follows.is_none());
        let changed = changing.filter_map(|(name, field)| {
            let value = piece.property(name).filter(|it| !it.is_empty())?;
            let usual = kind.rows.get(id)?.values.get(name).map(ToString::to_string);
            let is_bare = matches!(field.holds, FieldType::Number { .. } | FieldType::Flag);
            (usual.as_deref() != Some(value)).then(|| {
                format!(
                    "{name} = {}",
                    if is_bare {
                        value.to_owned()
                    } else {
                        json!(value).to_string()
                    }
                )
            })
        });
        changed.collect()
    }

    fn hiding_and_facing(&self, saved: &liege_vassal::Piece, kind: &Table) -> Vec<String> {
        let sides = &self.data.tables[SIDES].rows;
        let hider = saved
            .hiding_side()
            .and_then(|name| sides.iter().find(|(_, row)| row.name.matches(&name)));
        let hidden = kind.hides.then(|| {
            format!(
                "hidden = {}",
                hider.map_or(json!(false), |(id, _)| json!(id))
            )
        });
        let turned = saved
            .traits_of(TraitKind::Rotate)
            .map(|it| it.int(rotate::ANGLE))
            .find(|it| *it > 0);
        hidden
            .into_iter()
            .chain(turned.map(|it| format!("facing = {}", it + 1)))
            .collect()
    }
}
