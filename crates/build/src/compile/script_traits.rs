//! Generates the expressions with which the script [machine](super::machine) reads pieces, and the
//! traits with which it moves them.

use liege_rules::Text;
use liege_rules::script::SERIAL;
use liege_vassal::Key;
use liege_vassal::game::{PACKED_FIELDS, STARTING_FIELDS};
use liege_vassal::traits::{self, Trait, TraitKind, global_hotkey, send_to_location};

use super::beanshell::{self, evaluated};
use super::common_traits::when;
use super::keys::{key, moved_key, new_serial_key};
use super::properties::DESTINATION;
use super::translations::{Translations, prefix};
use crate::game::Game;

/// The pattern of cell names that would change if read as numbers, and so are marked as text.
pub const NUMBER_LIKE_NAMES: &str = "-?0[0-9]+|-?[0-9]+[.][0-9]+";

/// The keys that give a piece a new serial.
pub fn new_serial_keys() -> [Key; 2] {
    [key("ask for", SERIAL), key("store", SERIAL)]
}

/// The expression, evaluated on a piece, for the id of its map.
pub fn map_id_expression(game: &Game, translations: &mut Translations<'_>) -> String {
    // Maps that share a window share its name, but a board is named by its map's id.
    if game.maps.values().any(|map| map.instead_of.is_some()) {
        return "CurrentBoard".into();
    }
    let maps = game
        .maps
        .iter()
        .map(|(id, map)| (map.name.get(game.language()), id.as_str().into()));
    beanshell::look_up(&translations.lookup_by_name("id.#map", maps), "CurrentMap")
}

/// The expression, evaluated on a piece, for the id of its area or box, or `#` if it is in a cell.
pub fn zone_id_expression(game: &Game, translations: &mut Translations<'_>) -> String {
    let own = game.language();
    for (id, map) in &game.maps {
        let name = map.name.get(own);
        for reading in beanshell::readings(name) {
            let places = game.data.places(id).map(|(id, place)| (place.get(own), id));
            let zones = places.chain(map.grid().map(|_| (name, "#")));
            let zones = zones.map(|(zone, id)| (zone, Text::from(id)));
            translations.lookup_by_name(&format!("id.#place.{reading}"), zones);
        }
    }
    beanshell::look_up(&prefix("id.#place"), "CurrentMap+\".\"+CurrentZone")
}

/// The expression, evaluated on a piece, for the id of its area or box, or the number of its cell.
pub fn place_id_expression(game: &Game, translations: &mut Translations<'_>) -> String {
    let zone = zone_id_expression(game, translations);
    // A property on which a method is called stays text.
    let (name, mark) = ("LocationName.trim()", liege_rules::Record::TEXT_MARK);
    let cell = format!("LocationName.matches(\"{NUMBER_LIKE_NAMES}\")?\"{mark}\"+{name}:{name}");
    format!("(\"_\"+{zone}!=\"_#\"?{zone}:{cell})")
}

/// The expression, evaluated on a piece of this kind, for all that scripts can ask of it, as in
/// `;#7;id=foot;#place=0101;hits=2;`.
pub fn state_expression(game: &Game, kind: &str, translations: &mut Translations<'_>) -> String {
    let mut state = format!(
        "\";\"+{SERIAL}+\";id=\"+id+\";#x=\"+CurrentX+\";#y=\"+CurrentY+\";#map=\"+{}+\";#place=\"+{}",
        map_id_expression(game, translations),
        place_id_expression(game, translations)
    );
    if game.kinds[kind].starts.is_none() {
        state += &format!("+{PACKED_FIELDS}+{STARTING_FIELDS}");
    }
    if game.table(kind).hides {
        state += &format!("+\";#hidden=\"+{}", liege_rules::HIDDEN);
    }
    state + "+\";\""
}

/// The traits that every piece has in a module with scripts.
pub fn traits(game: &Game, id: &str, translations: &mut Translations<'_>) -> Vec<Trait> {
    let kind = &game.kinds[id];
    let names = game
        .maps
        .iter()
        .map(|(id, map)| (id, map.name.get(game.language()).into()));
    let [map, x, y] = DESTINATION;
    let mut traits = vec![
        Trait::new(TraitKind::SendToLocation)
            .with(send_to_location::KEY, key("move", "piece"))
            .with(
                send_to_location::MAP,
                evaluated(&beanshell::look_up(&translations.lookup("map", names), map)),
            )
            .with(send_to_location::X, evaluated(x))
            .with(send_to_location::Y, evaluated(y)),
    ];
    if kind.starts.is_none() {
        let [ask, _] = new_serial_keys();
        traits.extend([
            Trait::new(TraitKind::GlobalHotkey)
                .with(global_hotkey::KEY, ask)
                .with(global_hotkey::HOTKEY, new_serial_key()),
            when(
                &[moved_key(), key("arrive", "piece")],
                Some(&format!("\"_\"+{SERIAL}==\"_\"")),
                &new_serial_keys(),
            ),
            Trait::new(TraitKind::Delete).with(traits::delete::KEY, key("remove", "piece")),
        ]);
    }
    traits
}
