//! Reads `[decks]`: decks of cards, with their discard piles and hands.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, IdEntry, Node, Reader, Section};
use liege_rules::{DeckData, FieldType, Table, Value, say};

use super::declared::DeclaredTable;
use super::generated_scripts::Deal;
use super::origins::Origins;
use super::rows::RowIds;
use super::{generated_scripts, maps};
use crate::game::{Command, Deck, Game, Place};

const KEYS: &[&str] = &[
    "name",
    "cards",
    "only",
    "copies",
    "at",
    "discard_to",
    "play_to",
    "hand",
    "deal",
    "reshuffle",
    "shortcut",
];
const MAX_COPIES: i64 = 99;

/// Reads the decks, and returns each one's section for [`buttons`] to use later.
pub fn read<'n>(
    reader: &mut Reader<'_>,
    node: Option<&'n Node>,
    declared: &[DeclaredTable<'_>],
    game: &mut Game,
    origins: &mut Origins,
) -> Vec<(&'n str, Section<'n>)> {
    let mut written = Vec::new();
    for IdEntry { id, node, .. } in reader.named(node) {
        let read = reader.section(node, KEYS).and_then(|section| {
            Some((
                deck(reader, id, &section, declared, game, origins)?,
                section,
            ))
        });
        let Some(((data, deck), section)) = read else {
            // Otherwise each script or menu that uses the deck would report another error.
            origins.mark_broken("#decks", None, None);
            continue;
        };
        game.data.decks.insert(id.to_owned(), data);
        game.decks.insert(id.to_owned(), deck);
        written.push((id, section));
    }
    written
}

fn deck(
    reader: &mut Reader<'_>,
    id: &str,
    section: &Section<'_>,
    declared: &[DeclaredTable<'_>],
    game: &Game,
    origins: &Origins,
) -> Option<(DeckData, Deck)> {
    let mut data = DeckData::default();
    data.name = section.name(reader, id);
    let mut taken = Vec::from_iter(game.decks.values().map(|deck| deck.at.clone()));
    let discards = Vec::from_iter(
        game.decks
            .values()
            .filter_map(|deck| deck.discard_to.as_ref()),
    );
    // Decks may share a pile of discards.
    let mut place = |reader: &mut Reader<'_>, node: Option<&Node>, is_discards: bool| {
        let place = maps::place(reader, node?, None, game, origins)?;
        if taken.contains(&place) || !is_discards && discards.contains(&&place) {
            let id = &place.id;
            let message = say!(
                "`{id}` already holds a pile of cards",
                "`{id}` ya tiene un montón de cartas"
            );
            reader.error(
                ErrorCode::Conflict,
                node?.span,
                message,
                say!("give each a box of its own", "da a cada uno su propia caja"),
            );
        }
        taken.push(place.clone());
        Some(place)
    };
    let at = section.require(reader, "at");
    let (at, discard_to) = (
        place(reader, at, false),
        place(reader, section.get("discard_to"), true),
    );
    let play_to = section
        .get("play_to")
        .and_then(|node| maps::place(reader, node, None, game, origins));
    let hands = section.get("hand").map_or(Some(IndexMap::new()), |node| {
        hands(reader, node, game, origins)
    });
    if section.get("hand").is_none() && !section.is_misspelt("hand") {
        section.forbid(reader, &["deal"], &"`hand`".into());
    }

    let kinds = declared
        .iter()
        .filter(|kind| kind.is_kind && kind.section.get("start_at").is_none());
    let what = say!(
        "a kind of piece with no `start_at`",
        "un tipo de ficha sin `start_at`"
    );
    let node = section.require(reader, "cards")?;
    let kind = reader.choice(node, &what, kinds.map(|kind| kind.id))?;
    (data.kind, data.cards) = (
        kind.to_owned(),
        cards(reader, section, kind, game, origins)?,
    );
    for (other, deck) in &game.data.decks {
        if let Some(card) = deck
            .cards
            .keys()
            .find(|card| data.cards.contains_key(*card))
        {
            let message = say!(
                "`{card}` is in the deck `{other}` too",
                "`{card}` también está en el mazo `{other}`"
            );
            let hint = say!(
                "tell their cards apart, as in: only = {{ era = \"early\" }}",
                "distingue sus cartas, por ejemplo: only = {{ era = \"early\" }}"
            );
            reader.error(ErrorCode::Conflict, node.span, message, hint);
        }
    }
    let ids = |place: &Place| [place.map.clone(), place.id.clone()];
    let copies = section
        .get("copies")
        .and_then(|node| reader.word(node))
        .map(|field| field.to_lowercase());
    let deck = Deck {
        copies,
        at: at?,
        discard_to,
        play_to,
        hands: hands?,
    };
    (data.at, data.discard_to) = (ids(&deck.at), deck.discard_to.as_ref().map(ids));
    Some((data, deck))
}

/// The ids of the rows that pass `only`, with the number of copies of each.
fn cards(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    kind: &str,
    game: &Game,
    origins: &Origins,
) -> Option<IndexMap<String, u32>> {
    if origins.has_broken_definitions() {
        return None;
    }
    let (table, row_ids): (&Table, _) = (game.table(kind), RowIds::of(&game.data));
    let mut wanted = Vec::new();
    if let Some(node) = section.get("only") {
        let only = reader.section(
            node,
            &table.fields.keys().map(String::as_str).collect::<Vec<_>>(),
        )?;
        for (id, field, node) in table
            .fields
            .iter()
            .filter_map(|(id, field)| Some((id, field, only.get(id)?)))
        {
            wanted.push((id, row_ids.value(reader, node, field, origins)?));
        }
    }
    let numbers = table
        .fields
        .iter()
        .filter(|(_, field)| matches!(field.holds, FieldType::Number { .. }));
    let what = say!("a number of `{kind}`", "un número de `{kind}`");
    let field = match section.get("copies") {
        Some(node) => Some(reader.choice(node, &what, numbers.map(|(id, _)| id.as_str()))?),
        None => None,
    };
    let mut cards = IndexMap::new();
    for (id, row) in &table.rows {
        let copies = field
            .and_then(|field| row.values.get(field))
            .and_then(Value::number)
            .unwrap_or(1);
        if !(0..=MAX_COPIES).contains(&copies) {
            let message = say!(
                "a deck cannot have {copies} copies of a card",
                "un mazo no puede tener {copies} copias de una carta"
            );
            let span = origins.span(kind, Some(id), field).unwrap_or(section.span);
            reader.error(
                ErrorCode::OutOfRange,
                span,
                message,
                say!("give from 0 to {MAX_COPIES}", "pon de 0 a {MAX_COPIES}"),
            );
        } else if copies > 0
            && wanted
                .iter()
                .all(|(field, value)| row.values.get(*field) == Some(value))
        {
            cards.insert(id.clone(), copies as u32);
        }
    }
    if cards.is_empty() {
        let span = section.get("only").or(section.get("cards"))?.span;
        let hint = say!(
            "no row of `{kind}` goes into it",
            "ninguna fila de `{kind}` entra en él"
        );
        reader.error(
            ErrorCode::Conflict,
            span,
            say!("this deck has no cards", "este mazo no tiene cartas"),
            hint,
        );
    }
    Some(cards)
}

fn hands(
    reader: &mut Reader<'_>,
    node: &Node,
    game: &Game,
    origins: &Origins,
) -> Option<IndexMap<String, Place>> {
    if origins.broken_maps {
        return None;
    }
    let tables = game.maps.iter().filter_map(|(id, map)| {
        let source = map.copy_of.as_deref()?;
        Some((source, map.private_to.first()?, map.place(id, source)?))
    });
    let tables: Vec<_> = tables.collect();
    let mut sources: Vec<_> = tables.iter().map(|(source, ..)| *source).collect();
    sources.dedup();
    let what = say!(
        "a plain table with private_to = \"each side\"",
        "una mesa con private_to = \"each side\""
    );
    let chosen = reader.choice(node, &what, sources)?;
    let hands = tables.into_iter().filter(|(source, ..)| *source == chosen);
    Some(
        hands
            .map(|(_, side, place)| (side.clone(), place))
            .collect(),
    )
}

/// The card commands that a kind gets from its decks.
pub fn commands(game: &Game, kind: &str) -> Vec<Command> {
    let any = |has: fn(&Deck) -> bool| game.decks_of(kind).any(|(_, deck)| has(deck));
    [
        (
            Command::Play,
            any(|deck| deck.play_to.is_some() && !deck.hands.is_empty()),
        ),
        (Command::Take, any(|deck| !deck.hands.is_empty())),
        (Command::Discard, any(|deck| deck.discard_to.is_some())),
        (Command::PutBack, any(|_| true)),
    ]
    .into_iter()
    .filter_map(|(command, is)| is.then_some(command))
    .collect()
}

/// Adds the toolbar buttons that draw and deal.
pub fn buttons(
    reader: &mut Reader<'_>,
    written: &[(&str, Section<'_>)],
    game: &mut Game,
    origins: &Origins,
) {
    for (id, section) in written {
        let most = section
            .get("deal")
            .and_then(|node| reader.count(node, 1, 50));
        let shortcut = reader.shortcut(section.get("shortcut"), None);
        if section.get("hand").or(section.get("play_to")).is_none() {
            section.forbid(
                reader,
                &["shortcut"],
                &say!("`hand` or `play_to`", "`hand` o `play_to`"),
            );
        }
        if ["deal", "discard_to"]
            .iter()
            .any(|key| section.get(key).is_none())
        {
            section.forbid(
                reader,
                &["reshuffle"],
                &say!("`deal` and `discard_to`", "`deal` y `discard_to`"),
            );
        }
        let reshuffles =
            section.get("discard_to").is_some() && section.flag(reader, "reshuffle") != Some(false);
        let deal = most.map(|size| Deal { size, reshuffles });
        if !origins.has_broken_definitions() {
            generated_scripts::add_deck_buttons(reader, id, section.span, deal, shortcut, game);
        }
    }
}
