//! Generates the palette: the window from which players take new pieces.

use indexmap::IndexMap;
use liege_rules::{FieldType, Text, say};
use liege_vassal::EncodeError;
use rayon::prelude::*;

use super::compact;
use super::component::Component;
use super::pieces::Pieces;
use crate::drawing::icon;
use crate::game::Game;

/// The most pieces that a tab shows at once. A tab with more lists their names instead.
const MAX_SHOWN: usize = 12;
const MIN_WIDTH: u32 = 360;
const GAP: u32 = 4;
const MARGIN: u32 = 24;
/// The most tabs to show. More would crowd out the pieces, so they become a drop-down list.
const MAX_TABS: usize = 6;

pub fn window(game: &Game, pieces: &Pieces<'_>) -> Result<Option<Component>, EncodeError> {
    let tabs = tabs(game);
    if tabs.is_empty() {
        return Ok(None);
    }
    let mut chooser = Component::new(if tabs.len() > MAX_TABS {
        "widget.BoxWidget"
    } else {
        "widget.TabWidget"
    })
    .named_by("entryName")
    .with("entryName", "Pieces");
    let mut width = MIN_WIDTH;
    for (name, members) in tabs {
        let widths = members.iter().map(|(kind, _)| game.kinds[*kind].size[0]);
        let widest = widths.max().unwrap_or(0);
        let tab = if members.len() > MAX_SHOWN {
            // Left to itself, Vassal gives the names 80 pixels.
            Component::new("widget.ListWidget").with("divider", widest + 2 * MARGIN)
        } else {
            // One row, because the palette is only as tall as the chat, and crops what does not fit.
            width = width.max((widest + GAP) * members.len() as u32);
            Component::new("widget.PanelWidget")
                .with("fixed", true)
                .with("nColumns", members.len())
        };
        let slots = members
            .into_par_iter()
            .map(|(kind, id)| pieces.slot(kind, id));
        // Collected in order, so that the same error comes first on any number of threads.
        let slots = slots.collect::<Vec<_>>().into_iter();
        let slots = slots.collect::<Result<Vec<_>, _>>()?;
        chooser.push(
            tab.named_by("entryName")
                .with_translated("entryName", name.clone())
                .with_children(slots),
        );
    }
    let [text, tooltip] = compact::caption(
        game,
        &say!("Pieces", "Fichas"),
        say!(
            "Show or hide the palette of pieces",
            "Mostrar u ocultar la paleta de fichas"
        ),
    );
    let window = Component::new("module.PieceWindow")
        .named_by("name")
        .with_translated("name", say!("Pieces", "Fichas"))
        .with_translated("text", text)
        .with_translated("tooltip", tooltip)
        .with("icon", icon("pieces"))
        .with("hidden", false)
        .with("defaultWidth", width);
    Ok(Some(window.with_children([chooser])))
}

/// Each tab's name, and the kinds and ids of its pieces.
fn tabs(game: &Game) -> Vec<(&Text, Vec<(&str, &str)>)> {
    let mut tabs: IndexMap<(&str, Option<&str>), Vec<_>> = IndexMap::new();
    for (kind, _) in game.kinds.iter().filter(|(_, kind)| kind.starts.is_none()) {
        let table = game.table(kind);
        let by = game
            .palette_by
            .as_ref()
            .and_then(|by| match &table.fields.get(by)?.holds {
                FieldType::OneOf(options) => Some((by, options.as_str())),
                _ => None,
            });
        // Tabs come in the order of their table's rows, not of the pieces.
        if let Some((_, options)) = by {
            for option in game.table(options).rows.keys() {
                tabs.entry((options, Some(option))).or_default();
            }
        }
        for (id, row) in table
            .rows
            .iter()
            .filter(|(id, _)| game.deck_of(id).is_none())
        {
            let tab =
                by.and_then(|(by, options)| Some((options, Some(row.values.get(by)?.word()?))));
            tabs.entry(tab.unwrap_or((kind, None)))
                .or_default()
                .push((kind.as_str(), id.as_str()));
        }
    }
    let name = |table: &str, row: Option<&str>| {
        row.map_or(&game.table(table).name, |row| {
            &game.table(table).rows[row].name
        })
    };
    tabs.into_iter()
        .filter(|(_, members)| !members.is_empty())
        .map(|((table, row), members)| (name(table, row), members))
        .collect()
}
