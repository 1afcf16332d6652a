//! Checks that a game matches its module's version, maps, boards and pieces, whatever its rules.

use indexmap::IndexMap;
use liege_rules::script::SERIAL;
use liege_rules::{Finding, GameData, ModuleId, Text, say};
use liege_vassal::Point;
use liege_vassal::game::Game;
use liege_vassal::module::Catalogue;

use crate::game_file::GameFile;
use crate::loaded_module::LoadedModule;
use crate::places::all_place_names;
use crate::position::{Piece, Position};

/// Compares a position with its module. With `has_rules`, a piece on an unknown map or in an
/// unknown place is not reported, since the rules report it.
pub(super) fn check(
    file: &GameFile,
    loaded: &LoadedModule,
    position: &Position,
    game: Option<&Game<'_>>,
    has_rules: bool,
) -> Vec<Finding> {
    let mut findings: Vec<_> = other_version(file, loaded).into_iter().collect();
    findings.extend(loaded.missing_extensions_message().map(missing_extensions));
    findings.extend(unknown_boards(loaded, position));
    findings.extend(
        loaded
            .game_data()
            .into_iter()
            .flat_map(|it| rules_of_other_boards(it, position)),
    );
    if !loaded.has_own_logic() {
        findings.extend(shared_serials(position));
    }

    findings.extend(
        game.into_iter()
            .flat_map(|game| hidden_maps(game, position)),
    );

    // Copies of a piece with the same problem share one finding.
    let mut by_finding = IndexMap::<Finding, Vec<&str>>::new();
    for piece in position.unmasked_pieces() {
        let map = piece.map.as_deref();
        let misplaced = map
            .filter(|map| loaded.module.map(map).is_none())
            .map(unknown_map);
        let misplaced = misplaced.or_else(|| unknown_location(loaded, piece));
        let off_board = game.and_then(|game| off_board(loaded, game, piece));
        let saved = game.and_then(|game| game.piece(&piece.id));
        let outdated_piece =
            saved.and_then(|saved| outdated_piece(loaded.catalogue(), saved, piece));
        for mut finding in [misplaced.filter(|_| !has_rules), off_board, outdated_piece]
            .into_iter()
            .flatten()
        {
            finding.subject = finding.cause.is_some().then(|| piece.plain_name());
            by_finding.entry(finding).or_default().push(&piece.id);
        }
    }
    findings.extend(
        by_finding
            .into_iter()
            .map(|(finding, ids)| finding.pieces(ids)),
    );
    if game.is_some() {
        findings = findings.into_iter().map(suggest_upgrade).collect();
    }
    findings
}

/// Gives the hint for a save, if an upgrade mends the finding.
fn suggest_upgrade(finding: Finding) -> Finding {
    let mended = [
        "game/changed-piece",
        "game/unknown-board",
        "game/unknown-map",
    ];
    match mended.contains(&&*finding.rule) {
        true => finding.hint(say!(
            "`liege upgrade` carries the game over to this version of the module",
            "`liege upgrade` pasa la partida a esta versión del módulo"
        )),
        false => finding,
    }
}

fn other_version(file: &GameFile, loaded: &LoadedModule) -> Option<Finding> {
    let ModuleId { name, version } = file
        .module_id()
        .filter(|id| !loaded.has_version(&id.version) || loaded.is_renamed_from(file))?;
    let used = loaded.module.version();
    let message = say!(
        "The game was played with version {version} of {name}, and was checked against version {used}.",
        "La partida se jugó con la versión {version} de {name}, y se comprobó con la {used}.",
    );
    Some(Finding::warning("game/other-version", message))
}

fn missing_extensions(message: Text) -> Finding {
    let hint = say!(
        "put their .vmdx files beside the game",
        "pon sus archivos .vmdx junto a la partida"
    );
    Finding::warning("game/missing-extension", message).hint(hint)
}

fn unknown_boards(loaded: &LoadedModule, position: &Position) -> impl Iterator<Item = Finding> {
    position.boards.iter().filter_map(|board| {
        let (module, map, name) = (&loaded.module, &board.map, &board.name);
        // A private window may show the boards of another map.
        let own = module.map(map).filter(|map| !map.boards.is_empty())?;
        let message = say!(
            "The game uses the board `{name}` on {map}, which the module does not have.",
            "La partida usa el tablero `{name}` en {map}, que el módulo no tiene.",
        );
        own.board(name)
            .is_none()
            .then(|| Finding::warning("game/unknown-board", message))
    })
}

/// Reports each rule about an existing map whose window has other boards in this game.
fn rules_of_other_boards(data: &GameData, position: &Position) -> impl Iterator<Item = Finding> {
    data.rules.iter().filter_map(|(id, rule)| {
        let map = data.maps.get(rule.each.map()?).filter(|it| !it.boards.is_empty())?;
        let laid = Vec::from_iter(position.boards.iter().filter(|it| map.name.matches(&it.map)).map(|it| &it.name));
        let board = laid.first().filter(|_| laid.iter().all(|it| !map.boards.contains(it)))?;
        let message = say!(
            "This rule was not checked: the game is played on the board `{board}`, which is not its map.",
            "Esta regla no se comprobó: la partida se juega en el tablero `{board}`, que no es su mapa."
        );
        let hint = say!("add that board to the map's `board`, which may be a list", "añade ese tablero al `board` del mapa, que puede ser una lista");
        Some(Finding::warning(data.rule_id(id), message).hint(hint))
    })
}

/// Reports each serial that two pieces have. Nobody can cause that on purpose, so no side is named.
fn shared_serials(position: &Position) -> Vec<Finding> {
    let mut by_serial = IndexMap::<&str, Vec<&Piece>>::new();
    for piece in position.unmasked_pieces() {
        if let Some(serial) = piece.properties.get(SERIAL).filter(|it| !it.is_empty()) {
            by_serial.entry(serial).or_default().push(piece);
        }
    }
    let shared = by_serial
        .into_iter()
        .filter(|(serial, pieces)| serial.starts_with('#') && pieces.len() > 1);
    let finding = |(serial, pieces): (&str, Vec<&Piece>)| {
        let message = say!(
            "{one} and {other} both have the serial {serial}, so scripts may take one for the other. Nobody is at fault.",
            "{one} y {other} tienen el mismo número de serie, {serial}, así que los guiones pueden confundirlas. Nadie tiene la culpa.",
            one = pieces[0].title(),
            other = pieces[1].title()
        );
        let hint = say!(
            "agree to remove one of them, and to bring it into play again",
            "acordad quitar una de ellas y volver a ponerla en juego"
        );
        let finding = Finding::warning("game/shared-serial", message).hint(hint);
        finding.pieces(pieces.iter().map(|piece| &piece.id))
    };
    shared.map(finding).collect()
}

/// Reports the maps that the module lacks and whose pieces are hidden for that reason.
fn hidden_maps(game: &Game<'_>, position: &Position) -> Vec<Finding> {
    let is_seen = |map: &str| (position.pieces.iter()).any(|it| it.map.as_deref() == Some(map));
    let maps = game.unknown_maps().into_iter();
    maps.filter(|map| !is_seen(map)).map(unknown_map).collect()
}

fn unknown_map(map: &str) -> Finding {
    let message = say!(
        "There are pieces on the map `{map}`, which the module does not have, so Vassal cannot show them.",
        "Hay fichas en el mapa `{map}`, que el módulo no tiene, así que Vassal no puede mostrarlas.",
    );
    Finding::error("game/unknown-map", message)
}

/// Reports a piece in a place that its map does not have. A misspelt place in edited JSON would
/// otherwise hide the piece from every rule.
fn unknown_location(loaded: &LoadedModule, piece: &Piece) -> Option<Finding> {
    let (map, location) = (
        loaded.module.map(piece.map.as_ref()?)?,
        piece.location.as_deref()?,
    );
    let places = all_place_names(map).filter(|places| !places.contains(&location))?;
    let nearest = places
        .iter()
        .min_by_key(|place| strsim::damerau_levenshtein(place, location))?;
    let (name, map) = (piece.title(), &map.name);
    let message = say!(
        "{name} is in `{location}`, and {map} has no such place.",
        "{name} está en `{location}`, y {map} no tiene ese lugar.",
        name = name,
    );
    let hint = say!(
        "the nearest spelling is `{nearest}`",
        "lo más parecido es `{nearest}`"
    );
    Some(Finding::error("game/unknown-location", message).hint(hint))
}

fn off_board(loaded: &LoadedModule, game: &Game<'_>, piece: &Piece) -> Option<Finding> {
    let name = piece.title();
    let Some(map) = &piece.map else {
        let message = say!(
            "{name} is on no map, so no player can see or reach it.",
            "{name} no está en ningún mapa, así que ningún jugador puede verla ni tocarla.",
            name = name,
        );
        return Some(Finding::warning("game/off-board", message).caused_by("no map"));
    };
    // Decks often lie in the margin, and a hand grows past its board.
    let needs_board = piece.deck.is_none() && !loaded.module.map(map)?.is_hand;
    let layout = game
        .layout(map)
        .filter(|layout| needs_board && layout.is_complete() && !layout.is_empty())?;
    let (x, y) = (piece.x, piece.y);
    layout.board_at(Point::new(x, y)).is_none().then(|| {
        let message = say!(
            "{name} is off every board of {map}, at ({x}, {y}).",
            "{name} está fuera de todos los tableros de {map}, en ({x}, {y}).",
            name = name,
        );
        Finding::warning("game/off-board", message).caused_by(map)
    })
}

/// Reports a piece whose definition the module has changed or dropped. A save holds each piece's
/// whole definition, as it was when the piece came into play.
fn outdated_piece(
    catalogue: &Catalogue,
    saved: &liege_vassal::Piece,
    seen: &Piece,
) -> Option<Finding> {
    let (gpid, basic_name) = (saved.gpid(), saved.basic_name());
    let mut sources: Vec<_> = catalogue.with_gpid(&gpid).collect();
    if sources.is_empty() {
        sources.extend(catalogue.named(&basic_name));
    }
    let name = seen.title();
    if sources.is_empty() {
        let message = say!(
            "The module no longer has the piece {name}.",
            "El módulo ya no tiene la ficha {name}.",
            name = name
        );
        return Some(Finding::warning("game/unknown-piece", message).caused_by("gone"));
    }
    let differences: Option<Vec<_>> = sources
        .iter()
        .map(|source| source.first_difference(saved))
        .collect();
    let part = differences?.first()?.kind().title();
    let message = say!(
        "The module has changed {name} since it came into play, starting with a {part} trait.",
        "El módulo ha cambiado {name} desde que entró en juego, empezando por un rasgo {part}.",
        name = name,
    );
    let finding = Finding::warning("game/changed-piece", message);
    Some(finding.caused_by(part))
}
