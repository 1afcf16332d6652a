//! Reads `[scenarios]`, and checks each setup against the game's rules.

use liege_reader::{ErrorCode, IdEntry, Node, RawValue, Reader, Section, Span};
use liege_rules::script::SERIAL;
use liege_rules::{GameData, HIDDEN, Piece, State, Value, say};
use liege_vassal::module::Module;

use super::origins::Origins;
use super::rows::RowIds;
use super::{behaviours, existing, maps, openings, spreadsheet};
use crate::game::{Command, Game, Placement, Scenario, TurnSteps};
use crate::native::{Existing, Setup};

const KEYS: &[&str] = &["piece", "at", "map", "count"];
const MAX_COPIES: u16 = 500;

/// A piece of a scenario, and the entry that last set it.
type PlacedPiece = (Placement, Option<Span>);

/// Reads the scenarios. `run_rules` is whether the data is valid enough to run the game's rules on
/// them. `module` is the imported module, if there is one.
pub fn read(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    game: &mut Game,
    origins: &Origins,
    run_rules: bool,
    module: Option<&Module>,
    existing: &mut Existing,
) {
    if existing.is_broken {
        return;
    }
    let data = existing.added_to(&game.data);
    let row_ids = RowIds::of(&game.data);
    let mut names = Vec::new();
    for IdEntry { id, key, node } in reader.named(node) {
        let errors_before = reader.error_count();
        let keys = [
            "name", "board", "pieces", "briefing", "opens_at", "sides", "save",
        ];
        let Some(section) = reader.section(node, &keys) else {
            continue;
        };
        let name = section.name(reader, id);
        reader.unique_name(&name, key, &mut names);
        let board = match section
            .get("board")
            .map(|it| board(reader, it, game, origins))
        {
            Some(None) => continue,
            board => board.flatten(),
        };
        let mut pieces: Vec<PlacedPiece> = game
            .starting_pieces()
            .map(|placement| (placement, None))
            .collect();
        let entries = match section.get("save") {
            Some(_) => None,
            None => section.require(reader, "pieces"),
        };
        let is_existing = |node: &&Node| {
            let piece = Section::of(node).and_then(|it| it.get("piece"));
            matches!(piece, Some(Node { raw: RawValue::String(id) | RawValue::Cell { text: id, .. }, .. }) if existing.pieces.contains_key(id) && game.kind_of(id).is_none())
        };
        let entries = entries
            .map(|node| listed(reader, node, &data))
            .unwrap_or_default();
        let (own, generated): (Vec<_>, Vec<_>) = entries.iter().partition(is_existing);
        let setup = setup(reader, &section, &own, module, existing, &data);
        for node in generated {
            read_entry(
                reader,
                node,
                &mut pieces,
                board.as_deref(),
                game,
                (&row_ids, existing),
                origins,
            );
        }
        if run_rules && reader.error_count() == errors_before {
            let others = setup
                .as_ref()
                .zip(module)
                .filter(|_| game.ruleset.is_some());
            let others =
                others.and_then(|(setup, module)| existing::rules_pieces(setup, module, &data));
            check_rules(
                reader,
                &pieces,
                key,
                board.as_deref(),
                game,
                &data,
                others.unwrap_or_default(),
            );
        }
        existing.setups.extend(setup.map(|it| (id.to_owned(), it)));
        let pieces = pieces.into_iter().map(|(placement, _)| placement).collect();
        let opening = openings::read(reader, &section, board.as_deref(), game, origins);
        let sides = section.get("sides");
        let sides = openings::of_sides(reader, sides, board.as_deref(), game, origins);
        game.scenarios.insert(
            id.to_owned(),
            Scenario {
                name,
                board,
                pieces,
                opening,
                sides,
            },
        );
    }
}

/// The entries of `pieces`, which is a list of them or the path of a sheet.
fn listed(reader: &mut Reader<'_>, node: &Node, data: &GameData) -> Vec<Node> {
    if !matches!(node.raw, RawValue::String(_)) {
        return reader.list(Some(node)).to_vec();
    }
    let fields = data
        .tables
        .values()
        .filter(|it| it.is_kind)
        .flat_map(|it| &it.fields);
    let changing = fields
        .filter(|(_, it)| it.changes)
        .map(|(id, _)| id.as_str());
    let known = Vec::from_iter(
        KEYS.iter()
            .copied()
            .chain(["hidden", "facing"])
            .chain(changing),
    );
    let sheet = spreadsheet::read(reader, node, &known, &["piece"]);
    let sheet = sheet.filter(|it| it.missing_columns.is_empty());
    sheet.map(|it| it.rows).unwrap_or_default()
}

/// Reads the imported module's part of a scenario: its `save`, or else its `entries`.
fn setup(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    entries: &[&Node],
    module: Option<&Module>,
    existing: &Existing,
    data: &GameData,
) -> Option<Setup> {
    match (section.get("save"), module) {
        (Some(node), Some(module)) => {
            let needs = say!("a scenario with no `save`", "un escenario sin `save`");
            section.forbid(
                reader,
                &["pieces", "board", "briefing", "opens_at", "sides"],
                &needs,
            );
            existing::saved(reader, node, module)
        }
        (Some(_), None) => {
            let needs = say!(
                "an imported module; `liege export --format scenario` turns a save into `pieces`",
                "un módulo importado; `liege export --format scenario` convierte una partida guardada en `pieces`"
            );
            section.forbid(reader, &["save"], &needs);
            None
        }
        (None, _) => existing::laid(reader, entries, module?, existing, data),
    }
}

fn board(reader: &mut Reader<'_>, node: &Node, game: &Game, origins: &Origins) -> Option<String> {
    if origins.broken_maps {
        return None;
    }
    let boards = game.maps.iter().filter(|(_, map)| map.instead_of.is_some());
    let what = say!("a map with `instead_of`", "un mapa con `instead_of`");
    let board = reader.choice(node, &what, boards.map(|(id, _)| id.as_str()));
    board.map(str::to_owned)
}

/// Reads one entry of a scenario's `pieces`, which adds pieces or changes one that starts every
/// game.
fn read_entry(
    reader: &mut Reader<'_>,
    node: &Node,
    pieces: &mut Vec<PlacedPiece>,
    board: Option<&str>,
    game: &Game,
    (row_ids, existing): (&RowIds, &Existing),
    origins: &Origins,
) -> Option<()> {
    let Some(piece) = reader.entries(node)?.get("piece") else {
        let hint = say!(
            "start the entry with: piece = \"its id\"",
            "empieza la entrada con: piece = \"su id\""
        );
        reader.error(
            ErrorCode::MissingKey,
            node.span,
            say!("`piece` is missing", "falta `piece`"),
            hint,
        );
        return None;
    };
    let word = reader.word(&piece.node)?;
    if game.kind_of(&word).is_none()
        && game
            .kinds
            .keys()
            .any(|kind| origins.is_broken(kind, None, None))
    {
        return None;
    }
    let is_namesake = |id: &&String| {
        id.rsplit_once('-')
            .is_some_and(|(name, number)| name == word && number.parse::<u32>().is_ok())
    };
    let namesakes = Vec::from_iter(
        existing
            .pieces
            .keys()
            .filter(is_namesake)
            .map(|it| format!("`{it}`")),
    )
    .join(", ");
    if !namesakes.is_empty() && game.kind_of(&word).is_none() {
        let message = say!(
            "several different pieces are called `{word}`",
            "hay varias fichas distintas llamadas `{word}`"
        );
        reader.error(
            ErrorCode::DanglingReference,
            piece.node.span,
            message,
            say!(
                "choose one of {namesakes}",
                "elige una de estas: {namesakes}"
            ),
        );
        return None;
    }
    let all = game
        .kinds
        .keys()
        .flat_map(|kind| game.table(kind).rows.keys())
        .chain(existing.pieces.keys())
        .map(String::as_str);
    let piece = reader.choice(&piece.node, &say!("a piece", "una ficha"), all)?;
    let Some(kind_id) = game.kind_of(piece) else {
        let message = say!("`{word}` is not a piece", "`{word}` no es una ficha");
        reader.error(
            ErrorCode::DanglingReference,
            node.span,
            message,
            say!("write \"{piece}\"", "escribe \"{piece}\""),
        );
        return None;
    };
    let (kind, table) = (&game.kinds[kind_id], game.table(kind_id));

    let changing = table
        .fields
        .iter()
        .filter(|(_, field)| field.changes)
        .map(|(id, _)| id.as_str());
    let unread = reader
        .entries(node)?
        .keys()
        .map(String::as_str)
        .filter(|key| origins.is_broken(kind_id, None, Some(key)));
    let state_keys = [("hidden", Command::Hide), ("facing", Command::TurnRight)]
        .into_iter()
        .filter(|(key, command)| kind.built_ins.can(*command) && !table.fields.contains_key(*key));
    let state_keys: Vec<_> = state_keys.map(|(key, _)| key).collect();
    let keys: Vec<_> = KEYS
        .iter()
        .chain(&state_keys)
        .copied()
        .chain(changing)
        .chain(unread)
        .collect();
    let section = reader.section(node, &keys)?;
    let mut values = behaviours::changing_values(reader, &section, table, row_ids, origins);
    for (field, follows) in table
        .fields
        .iter()
        .filter_map(|(id, field)| Some((id, field.follows.as_ref()?)))
    {
        if let Some(number) = values.get(&follows.field).and_then(Value::number) {
            values
                .entry(field.clone())
                .or_insert_with(|| Value::Word(follows.row_for(number).to_owned()));
        }
    }
    let place = |reader: &mut Reader<'_>, at| {
        maps::place_on_board(reader, at, section.get("map"), board, game, origins)
    };

    if kind.starts.is_some() {
        section.forbid(
            reader,
            &["count"],
            &say!("a piece from the palette", "una ficha de la paleta"),
        );
        let (placement, span) = pieces
            .iter_mut()
            .find(|(placement, _)| placement.piece == piece)?;
        placement.values.extend(values);
        *span = Some(node.span);
        if let Some(at) = section.get("at") {
            (placement.place, placement.initial_state.enters_at) = (place(reader, at)?, None);
        }
        *placement = with_initial_state(reader, &section, &state_keys, placement.clone(), game);
    } else {
        let count = section
            .get("count")
            .map_or(Some(1), |node| reader.count(node, 1, MAX_COPIES));
        let at = section.require(reader, "at")?;
        let mut placement = game.placement(kind_id, piece, place(reader, at)?);
        placement.values.extend(values);
        let placement = with_initial_state(reader, &section, &state_keys, placement, game);
        if let Some(deck) = game.deck_of(piece) {
            let copies = game.data.decks[deck].cards[piece] as usize;
            if pieces
                .iter()
                .filter(|(other, _)| other.piece == piece)
                .count()
                + count? as usize
                > copies
            {
                let message = say!(
                    "the deck `{deck}` has only {copies} of `{piece}`",
                    "el mazo `{deck}` solo tiene {copies} de `{piece}`"
                );
                let hint = say!(
                    "a scenario takes its cards out of their deck",
                    "un escenario saca sus cartas de su mazo"
                );
                reader.error(ErrorCode::OutOfRange, node.span, message, hint);
            }
        }
        pieces.extend((0..count?).map(|_| (placement.clone(), Some(node.span))));
    }
    Some(())
}

/// Sets whether the piece starts hidden, turned or waiting to arrive. Only the `state_keys` of its
/// entry are read.
fn with_initial_state(
    reader: &mut Reader<'_>,
    entry: &Section<'_>,
    state_keys: &[&str],
    mut placement: Placement,
    game: &Game,
) -> Placement {
    let node = |key| entry.get(key).filter(|_| state_keys.contains(&key));
    let (kind, values) = (placement.kind.as_str(), &placement.values);
    let own = game
        .table(kind)
        .side_field()
        .and_then(|field| values.get(field)?.word());
    let sides: Vec<_> = game.playable_sides().map(|(side, _)| side).collect();
    let is_side = |text: &str| sides.iter().any(|it| it.eq_ignore_ascii_case(text));
    let hidden = node("hidden").map(|node| match &node.raw {
        RawValue::Cell { text, .. } if !is_side(text) => (
            node,
            reader.flag(node).map_or(RawValue::Broken, RawValue::Flag),
        ),
        raw => (node, raw.clone()),
    });
    placement.initial_state.hidden_by = match hidden {
        None => game.initial_state(kind, values).hidden_by,
        Some((_, RawValue::Flag(false) | RawValue::Broken)) => None,
        Some((_, RawValue::Flag(true))) if own.is_some_and(|side| sides.contains(&side)) => {
            own.map(str::to_owned)
        }
        Some((node, RawValue::String(_) | RawValue::Cell { .. })) => reader
            .choice(
                node,
                &say!(
                    "a side that a player takes",
                    "un bando que lleve un jugador"
                ),
                sides,
            )
            .map(str::to_owned),
        Some((node, _)) => reader.wrong_type(
            node,
            say!("the side that sees it", "el bando que la ve"),
            &format!("\"{}\"", sides.first().unwrap_or(&"red")),
        ),
    };
    let facings = game.kinds[kind]
        .built_ins
        .facings
        .and_then(|facings| facings.try_into().ok())
        .unwrap_or(u16::MAX);
    placement.initial_state.turned = node("facing")
        .and_then(|node| reader.count(node, 1, facings))
        .map_or(0, |facing| facing - 1);
    game.hold_back_if_late(placement)
}

/// Runs the game's rules on a scenario, and reports each violation at the entry of a piece that it
/// names.
fn check_rules(
    reader: &mut Reader<'_>,
    pieces: &[PlacedPiece],
    scenario: Span,
    board: Option<&str>,
    game: &Game,
    data: &GameData,
    others: Vec<Piece>,
) {
    let Some(ruleset) = game.ruleset else { return };
    let lang = game.language();
    let mut state = State::default();
    for level in &game.turn {
        if let TurnSteps::CountFrom(first) = level.steps {
            state.properties.insert(level.id.clone(), first.to_string());
        }
    }
    let mut serials = (1..).map(|number| format!("#{number}"));
    for (index, (placement, _)) in pieces.iter().enumerate() {
        let mut piece = Piece::default();
        piece.id = index.to_string();
        piece.properties = game
            .properties(&placement.kind, &placement.piece, &placement.values)
            .map(|(name, value)| (name.to_owned(), value.into_owned()))
            .collect();
        if game.has_scripts() && game.kinds[&placement.kind].starts.is_none() {
            let serial = serials.next().map(|serial| (SERIAL.to_owned(), serial));
            piece.properties.extend(serial);
        }
        if placement.initial_state.hidden_by.is_some() {
            piece.properties.insert(HIDDEN, "true");
        }
        piece.name = piece.property("name").unwrap_or_default().to_owned();
        piece.map = Some(game.maps[&placement.place.map].name.get(lang).to_owned());
        piece.location = Some(placement.place.name.get(lang).to_owned());
        piece.board = board.map(str::to_owned);
        let at = game.piece_position(&placement.place, &placement.kind);
        (piece.x, piece.y) = (at.x, at.y);
        state.pieces.push(piece);
    }
    state.pieces.extend(others);
    for mut finding in ruleset.check_state(data, &state) {
        let named = std::mem::take(&mut finding.pieces);
        let span = named
            .iter()
            .filter_map(|id| pieces.get(id.parse::<usize>().ok()?)?.1)
            .max();
        reader.report(span.unwrap_or(scenario), finding);
    }
}
