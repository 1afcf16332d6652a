//! Reads `instead_of`: boards that a scenario may use in the window of another map.

use liege_reader::{ErrorCode, Node, Reader, Section};
use liege_rules::say;

use crate::game::{Game, Map};

/// The id of the map that `node` names, whose window this one shares.
pub fn host<'g>(
    reader: &mut Reader<'_>,
    map: &Section<'_>,
    node: &Node,
    game: &'g Game,
) -> Option<&'g str> {
    map.forbid(
        reader,
        &["name", "private_to", "scale", "ruler"],
        &say!("a map with no `instead_of`", "un mapa sin `instead_of`"),
    );
    let hosts = game.maps.iter();
    let hosts = hosts.filter(|(_, map)| map.private_to.is_empty() && map.instead_of.is_none());
    let what = say!(
        "an earlier map with a window that all may see",
        "un mapa anterior con una ventana que vean todos"
    );
    reader.choice(node, &what, hosts.map(|(id, _)| id.as_str()))
}

/// Checks that `board` has every place of its host, unchanged. Pieces are sent to coordinates,
/// which must mean the same place on either board.
pub fn check_places(reader: &mut Reader<'_>, node: &Node, host: &str, board: &Map, game: &Game) {
    let map = &game.maps[host];
    let (rect_places, sites) = (map.rect_places(), map.sites());
    // A table's top has the id of its map.
    let boxes = rect_places
        .iter()
        .map(|rect_place| rect_place.id)
        .filter(|id| *id != host);
    for id in boxes.chain(sites.iter().map(|site| site.id.as_str())) {
        if board.place(host, id) != map.place(host, id) {
            let message = say!(
                "this board lacks `{id}` as `{host}` has it",
                "este tablero no tiene `{id}` tal como está en `{host}`"
            );
            let hint = say!(
                "give it the same boxes, tracks, areas and points, with the same names and positions",
                "dale las mismas cajas, marcadores, áreas y puntos, con los mismos nombres y posiciones"
            );
            reader.error(ErrorCode::Conflict, node.span, message, hint);
        }
    }
}
