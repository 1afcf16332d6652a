//! Generates the list of seats, and the expressions that tell who sits in one.
//!
//! To Vassal, a referee's or a solitaire seat is one more side. It owns every private map, and
//! [sees through masks](super::picture::over_the_mask).

use liege_rules::{Role, Text};
use liege_vassal::{Element, EncodeError};

use super::beanshell::look_up;
use super::component::Component;
use super::translations::{self, Translations};
use crate::drawing::icon;
use crate::game::{Game, SIDES};

/// The expression for the id of the player's [`Role`], which is empty for a side's player.
const ROLE: &str = "GetProperty(\"liege_role.\"+PlayerSide)";

pub fn roster(game: &Game) -> Result<Component, EncodeError> {
    let sides = game.playable_sides().map(|(_, name)| name);
    let names = Vec::from_iter(sides.chain(game.data.seats.values()));
    let entry = |name: &&Text| Element::new("entry").with_text(name.get(game.language()));
    let mut roster = Component::new("module.PlayerRoster");
    if game.has_compact_toolbar {
        roster = roster
            .with("buttonText", "")
            .with("buttonIcon", icon("seat"));
    }
    Ok(roster
        .with_children(names.iter().map(|name| entry(name).into()))
        .with_translation_only("sides", translations::list(names)?))
}

/// Adds the messages that the conditions below read.
pub fn declare(game: &Game, translations: &mut Translations<'_>) {
    for (role, name) in &game.data.seats {
        // In a report, `PlayerSide` is in the player's language.
        let names = game.languages.iter().map(|&lang| name.get(lang));
        translations.lookup_by_name("role", names.map(|name| (name, role.id().into())));
    }
}

/// The condition that the player is the referee, or plays solitaire.
pub fn sees_all() -> String {
    format!("\"_\"+{ROLE}!=\"_\"")
}

/// `condition`, but false for a player who [sees all](sees_all).
pub fn unless_seeing_all(game: &Game, condition: String) -> String {
    match game.has_all_seeing_seat() {
        true => format!("{condition}&&\"_\"+{ROLE}==\"_\""),
        false => condition,
    }
}

pub fn is_solitaire() -> String {
    format!("\"_\"+{ROLE}==\"_{}\"", Role::Solitaire.id())
}

/// The expression for the id of the side that the solitaire player acts for. That is `of_piece` if
/// players can take it, or else the side whose turn it is.
pub fn solitaire_side(
    game: &Game,
    of_piece: Option<&str>,
    translations: &mut Translations<'_>,
) -> String {
    let playable = game.playable_sides().map(|(id, _)| (id, id.into()));
    let playable = translations.lookup("playable", playable);
    let in_turn = game.level_of_sides().map(|level| {
        let name = format!("GetProperty(\"{}\")", level.id);
        look_up(&playable, &look_up(&translations.ids_by_name(SIDES), &name))
    });
    match (of_piece.map(|side| look_up(&playable, side)), in_turn) {
        (Some(own), Some(in_turn)) => format!("(\"_\"+{own}==\"_\"?{in_turn}:{own})"),
        (own, in_turn) => own.or(in_turn).unwrap_or("\"\"".into()),
    }
}

/// The expression, evaluated on a piece of this kind, for the id of the player's side.
pub fn player(game: &Game, kind: &str, translations: &mut Translations<'_>) -> String {
    let own = look_up(&translations.ids_by_name(SIDES), "PlayerSide");
    if !game.data.seats.contains_key(&Role::Solitaire) {
        return own;
    }
    let field = game.table(kind).side_field();
    let of_piece = field.map(|field| super::storage::read_text(game, kind, field));
    let side = solitaire_side(game, of_piece.as_deref(), translations);
    format!("({}?{side}:{own})", is_solitaire())
}
