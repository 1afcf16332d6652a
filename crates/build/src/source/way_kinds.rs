//! Reads the kinds of route and hexside that a map declares.

use liege_reader::{ErrorCode, IdEntry, Node, Reader, Section};
use liege_rules::{RIVER, ROAD, say};

/// Names that mean something else where a move's cost can use those of these kinds.
const TAKEN: &[&str] = &[
    "this", "terrain", "left", "entered", "none", "true", "false",
];

/// Each kind of route and each kind of hexside, with the items of its list.
pub struct WayKinds<'n> {
    pub routes: Vec<(&'n str, &'n [Node])>,
    pub hexsides: Vec<(&'n str, &'n [Node])>,
}

/// Reads `routes` and `hexsides`. `roads` is short for `routes.road`, and `rivers` for `hexsides.river`.
pub fn read<'n>(reader: &mut Reader<'_>, map: &Section<'n>) -> WayKinds<'n> {
    let mut routes = vec![(ROAD, reader.list(map.get("roads")))];
    let mut hexsides = vec![(RIVER, reader.list(map.get("rivers")))];
    for is_route in [true, false] {
        let (key, own, others) = match is_route {
            true => ("routes", &mut routes, &hexsides),
            false => ("hexsides", &mut hexsides, &routes),
        };
        for IdEntry { id, key, node } in reader.named(map.get(key)) {
            if TAKEN.contains(&id) || others.iter().any(|(other, _)| *other == id) {
                let message = say!(
                    "`{id}` already means something else in a rule",
                    "`{id}` ya significa otra cosa en una regla"
                );
                let hint = say!(
                    "call this something else; a kind is a route, as `road` is, or a hexside, as `river` is",
                    "llámalo de otro modo; un tipo es una ruta, como `road`, o un lado, como `river`"
                );
                reader.error(ErrorCode::Conflict, key, message, hint);
            }
            own.push((id, reader.list(Some(node))));
        }
    }
    WayKinds { routes, hexsides }
}
