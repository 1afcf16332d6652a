//! Generates the traits through which the script [machine](super::machine) finds, reads, moves and
//! places pieces.

use liege_rules::Text;
use liege_rules::script::{SERIAL, SERIALS};
use liege_vassal::traits::{
    self, PropertyChanger, PropertyCommand, Trait, TraitKind, does_not_stack, marker, place_marker,
    send_to_location,
};
use liege_vassal::{Key, Piece};

use super::beanshell::{self, evaluated};
use super::common_traits::{command, setter, when};
use super::keys::{key, moved_key};
use super::properties::{DESTINATION, FIELD, LIST, NEXT, PIECE, mirror_property};
use super::translations::Translations;
use crate::game::Game;

/// The kind and the serial of the invisible piece that places new ones.
pub const FACTORY: &str = "liege_factory";

/// The pattern of cell names that would change if read as numbers, and so are marked as text.
pub const NUMBER_LIKE_NAMES: &str = "-?0[0-9]+|-?[0-9]+[.][0-9]+";

/// The offset added to the number of a piece that a script places, since Vassal needs each number
/// to be unique.
const PLACED_OFFSET: u32 = 1_000_000_000;
pub const FACTORY_NUMBER: u32 = 2_000_000_000;

/// The keys that give a piece the next serial.
pub fn new_serial_keys() -> [Key; 3] {
    [
        key("count", "serials"),
        key("take", "serial"),
        key("store", SERIAL),
    ]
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
    beanshell::look_up(&translations.lookup("id.#map", maps), "CurrentMap")
}

/// The expression, evaluated on a piece, for the id of its area or box, or the number of its hex.
pub fn place_id_expression(game: &Game, translations: &mut Translations<'_>) -> String {
    let own = game.language();
    let zones = game.maps.iter().flat_map(|(id, map)| {
        let name = map.name.get(own);
        let places = game.data.places(id).map(|(id, place)| (place.get(own), id));
        let hexes = map.grid().map(|_| (name, "#"));
        places
            .chain(hexes)
            .map(move |(zone, id)| (format!("{name}.{zone}"), Text::from(id)))
    });
    let zone = beanshell::look_up(
        &translations.lookup("id.#place", zones),
        "CurrentMap+\".\"+CurrentZone",
    );
    // A property on which a method is called stays text.
    let (name, mark) = ("LocationName.trim()", liege_rules::Record::TEXT_MARK);
    let cell = format!("LocationName.matches(\"{NUMBER_LIKE_NAMES}\")?\"{mark}\"+{name}:{name}");
    format!("(\"_\"+{zone}!=\"_#\"?{zone}:{cell})")
}

/// The traits that every piece has in a module with scripts. A piece gives its x and y only if
/// `reads_coordinates`.
pub fn traits(
    game: &Game,
    id: &str,
    reads_coordinates: bool,
    translations: &mut Translations<'_>,
) -> Vec<Trait> {
    let kind = &game.kinds[id];
    let fields: String = kind
        .changes
        .keys()
        .map(|field| format!("+\";{field}=\"+{}", beanshell::get(field)))
        .chain(
            game.table(id)
                .hides
                .then(|| format!("+\";#hidden=\"+{}", liege_rules::HIDDEN)),
        )
        .chain(reads_coordinates.then(|| "+\";#x=\"+CurrentX+\";#y=\"+CurrentY".to_owned()))
        .collect();
    let packed = format!(
        "\";id=\"+id+\";#map=\"+{}+\";#place=\"+{}{fields}+\";\"",
        map_id_expression(game, translations),
        place_id_expression(game, translations)
    );
    let names = game
        .maps
        .iter()
        .map(|(id, map)| (id, map.name.get(game.language()).into()));
    let [map, x, y] = DESTINATION;
    let mut traits = vec![
        setter(PIECE, &[command(key("read", "piece"), evaluated(&packed))]),
        setter(
            LIST,
            &[command(
                key("list", "piece"),
                format!("${LIST}$${SERIAL}$,"),
            )],
        ),
        Trait::new(TraitKind::SendToLocation)
            .with(send_to_location::KEY, key("move", "piece"))
            .with(
                send_to_location::MAP,
                evaluated(&beanshell::look_up(&translations.lookup("map", names), map)),
            )
            .with(send_to_location::X, evaluated(x))
            .with(send_to_location::Y, evaluated(y)),
    ];
    if kind.starts.is_some() {
        let each = |value: fn(&String) -> String| {
            kind.changes
                .keys()
                .map(|field| command(key("store", field), value(field)))
                .collect::<Vec<_>>()
        };
        // The outer trait goes first, and names the field for the inner.
        traits.push(setter(
            &mirror_property("$id$", &format!("${FIELD}$")),
            &each(|_| format!("${NEXT}$")),
        ));
        traits.push(setter(FIELD, &each(String::clone)));
    } else {
        let [count, take, _] = new_serial_keys();
        traits.extend([
            setter(
                SERIALS,
                &[PropertyCommand {
                    menu: String::new(),
                    key: count,
                    change: PropertyChanger::Add("1".into()),
                }],
            ),
            setter(NEXT, &[command(take, format!("#${SERIALS}$"))]),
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

/// A piece with no picture, which places whichever of `stock` has its id in [`NEXT`].
pub fn factory<'a>(stock: impl IntoIterator<Item = (&'a str, u32, Piece)>) -> Piece {
    let mut factory = Piece::basic(FACTORY, "").with_gpid(FACTORY_NUMBER);
    for (id, number, piece) in stock {
        let place = Trait::new(TraitKind::PlaceMarker)
            .with(place_marker::KEY, key("make", id))
            .with(place_marker::PIECE, piece);
        factory.push(
            place
                .with(place_marker::GPID, PLACED_OFFSET + number)
                .with(place_marker::AFTER_KEY, key("arrive", "piece")),
        );
        let wanted = beanshell::holds(NEXT, Some(&liege_rules::Value::Word(id.to_owned())));
        factory.push(when(
            &[key("place", "a piece")],
            Some(&wanted),
            &[key("make", id)],
        ));
    }
    let untouchable = Trait::new(TraitKind::DoesNotStack)
        .with(does_not_stack::SELECTION, "nZ")
        .with(does_not_stack::MOVEMENT, "V");
    factory.with(untouchable).with(
        Trait::new(TraitKind::Marker)
            .with(marker::NAMES, ["kind", SERIAL])
            .with(marker::VALUES, [FACTORY; 2]),
    )
}
