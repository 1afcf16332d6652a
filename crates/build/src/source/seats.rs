//! Reads `[seats]`: the seats of a referee and of a player who plays every side.

use liege_reader::{ErrorCode, Node, Reader};
use liege_rules::{Role, SIDES, say};

use crate::game::Game;

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game) {
    let Some(seats) = node.and_then(|node| reader.section(node, &["solitaire", "referee"])) else {
        return;
    };
    let roles = [
        (Role::Solitaire, say!("Solitaire", "Solitario")),
        (Role::Referee, say!("Referee", "Árbitro")),
    ];
    for (role, usual_name) in roles {
        let key = role.id();
        let Some(node) = seats.get(key) else { continue };
        let Some(section) = reader.section(node, &["name"]) else {
            continue;
        };
        let name = section.text(reader, "name").unwrap_or(usual_name);
        if game.table(SIDES).rows.is_empty() {
            let message = say!(
                "a game with no sides needs no `{key}` seat",
                "un juego sin bandos no necesita el puesto `{key}`"
            );
            let hint = say!(
                "add the sides first, as in: [sides.red]",
                "añade antes los bandos, por ejemplo: [sides.red]"
            );
            reader.error(ErrorCode::MissingKey, node.span, message, hint);
        }
        // Vassal knows a seat only by its name.
        let sides = game.table(SIDES).rows.values().map(|side| &side.name);
        let others = sides.chain(game.data.seats.values());
        let mut wordings = game.languages.iter().map(|&lang| name.get(lang));
        let taken = wordings.find(|wording| others.clone().any(|it| it.matches(wording)));
        if let Some(taken) = taken {
            let message = say!(
                "a side or another seat is already called `{taken}`",
                "ya hay un bando u otro puesto que se llama `{taken}`"
            );
            let hint = say!(
                "give this seat another `name`",
                "da otro `name` a este puesto"
            );
            let span = section.get("name").unwrap_or(node).span;
            reader.error(ErrorCode::DuplicateId, span, message, hint);
        }
        game.data.seats.insert(role, name);
    }
}
