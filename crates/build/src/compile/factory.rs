//! Generates the factory: the invisible piece through which the [machine](super::machine) does what
//! only a piece can do. It sets a global property whose name is worked out in play, and it places
//! new pieces.
//!
//! A piece needs two traits for each piece that it can place. So the factory places one of a few
//! *moulds*, which places the piece and removes itself. Moulds and pieces come from a hidden
//! palette, the *stock*, so the factory in a saved game is small and never out of date.

use liege_rules::Value;
use liege_rules::script::SERIAL;
use liege_vassal::traits::{self, Trait, TraitKind, does_not_stack, marker, place_marker};
use liege_vassal::{Key, Piece};

use super::beanshell;
use super::common_traits::{command, setter, when};
use super::component::Component;
use super::keys::key;
use super::properties::{FIELD, MOULD, NEXT};

pub use liege_vassal::game::FACTORY;

/// A property that only the factory has. Modules of format 1 had a factory without it.
pub const IS_FACTORY: &str = "liege_is_factory";

const MOULDS: u32 = 8;

// Vassal needs a different number for each slot, and for each trait that places a piece.
const FIRST_IN_STOCK: u32 = 1_000_000_000;
/// Not that of format 1's factory, so that Refresh Counters cannot make an old game pass for new.
pub const FACTORY_NUMBER: u32 = 2_099_999_000;
const FIRST_MOULD: u32 = FACTORY_NUMBER + 1;
const FIRST_PLACING_A_MOULD: u32 = FIRST_MOULD + MOULDS;
const FIRST_PLACING_A_PIECE: u32 = 2_100_000_000;
/// The first number that is left to Vassal's editor.
pub const FIRST_FREE_NUMBER: u32 = 2_000_000_001;

const WINDOW: &str = "liege_stock";
const LIST: &str = "pieces";

/// A piece that scripts can place.
pub struct Stocked<'a> {
    pub id: &'a str,
    /// The number of its slot in the palette.
    pub number: u32,
    pub piece: Piece,
}

/// The mould that places the piece with this number.
pub fn mould_of(number: u32) -> u32 {
    number % MOULDS
}

fn mould_name(mould: u32) -> String {
    format!("{MOULD} {mould}")
}

/// The factory. It can place pieces only if the module `has_stock`.
pub fn piece(has_stock: bool) -> Piece {
    let copy = command(key("store", "a global"), format!("${NEXT}$"));
    let mut factory = Piece::basic(FACTORY, "")
        .with_gpid(FACTORY_NUMBER)
        .with(setter(&format!("${FIELD}$"), &[copy]));
    for mould in (0..MOULDS).filter(|_| has_stock) {
        let placing = Placing {
            slot: &mould_name(mould),
            number: FIRST_PLACING_A_MOULD + mould,
            key: key("make mould", &mould.to_string()),
            then: key("place", "a piece"),
        };
        factory = placing.add_to(factory, MOULD, &mould.to_string());
    }
    let names = Trait::new(TraitKind::Marker)
        .with(marker::NAMES, ["kind", SERIAL, IS_FACTORY])
        .with(marker::VALUES, [FACTORY, FACTORY, "true"]);
    factory.with(untouchable()).with(names)
}

/// The map that holds `factory`, which no button opens. Vassal scrolls a map to each piece
/// that another player adds, so new pieces must not first appear on one that players look at.
pub fn map(factory: Piece) -> Component {
    let slot = Component::new("widget.PieceSlot")
        .with("entryName", FACTORY)
        .with("gpid", FACTORY_NUMBER)
        .with_text(factory);
    let start = Component::new("module.map.SetupStack")
        .with("name", FACTORY)
        .with("x", 0)
        .with("y", 0);
    let board = Component::new("module.map.boardPicker.Board")
        .with("name", FACTORY)
        .with("width", 1)
        .with("height", 1);
    let picker = Component::unprefixed("module.map.BoardPicker").with_children([board]);
    Component::new("module.Map")
        .with("mapName", FACTORY)
        .with("launch", true)
        .with("buttonName", "")
        .with("icon", "")
        .with_children([picker, start.with_children([slot])])
}

/// The hidden palette, unless it would be empty.
pub fn stock(pieces: &[Stocked<'_>]) -> Option<Component> {
    let slot = |name: &str, number: u32, piece: Piece| {
        Component::new("widget.PieceSlot")
            .with("entryName", name)
            .with("gpid", number)
            .with_text(piece.with_gpid(number))
    };
    let moulds = (0..MOULDS).map(|it| slot(&mould_name(it), FIRST_MOULD + it, mould(it, pieces)));
    let slots = pieces.iter();
    let slots = slots.map(|it| slot(it.id, FIRST_IN_STOCK + it.number, it.piece.clone()));
    (!pieces.is_empty()).then(|| {
        let list = Component::new("widget.ListWidget")
            .named_by("entryName")
            .with("entryName", LIST);
        Component::new("module.PieceWindow")
            .named_by("name")
            .with("name", WINDOW)
            .with("hidden", true)
            .with("text", "")
            .with("icon", "")
            .with_children([list.with_children(moulds.chain(slots))])
    })
}

/// A piece that places the one whose id is in [`FIELD`], and gives it the serial in [`NEXT`].
fn mould(mould: u32, stock: &[Stocked<'_>]) -> Piece {
    let mut piece = Piece::basic(&mould_name(mould), "");
    let numbered = (FIRST_PLACING_A_PIECE..).zip(stock);
    for (number, stocked) in numbered.filter(|(_, it)| mould_of(it.number) == mould) {
        let placing = Placing {
            slot: stocked.id,
            number,
            key: key("make", stocked.id),
            then: key("store", SERIAL),
        };
        piece = placing.add_to(piece, FIELD, stocked.id);
    }
    // The outermost trigger fires last.
    let remove = key("remove", "piece");
    piece
        .with(Trait::new(TraitKind::Delete).with(traits::delete::KEY, &remove))
        .with(when(&[key("place", "a piece")], None, &[remove]))
        .with(untouchable())
}

/// The placing of one slot of the stock.
struct Placing<'a> {
    slot: &'a str,
    number: u32,
    key: Key,
    /// The key that the new piece is sent.
    then: Key,
}

impl Placing<'_> {
    /// Makes `piece` do it when it is told to place a piece while `register` holds `value`.
    fn add_to(self, piece: Piece, register: &str, value: &str) -> Piece {
        let path = format!(
            "VASSAL.build.module.PieceWindow:{WINDOW}/VASSAL.build.widget.ListWidget:{LIST}/\
             VASSAL.build.widget.PieceSlot:{}",
            self.slot
        );
        let place = Trait::new(TraitKind::PlaceMarker)
            .with(place_marker::KEY, &self.key)
            .with(place_marker::PIECE, path)
            .with(place_marker::GPID, self.number)
            .with(place_marker::AFTER_KEY, self.then);
        let is_wanted = beanshell::holds(register, Some(&Value::Word(value.to_owned())));
        let trigger = when(&[key("place", "a piece")], Some(&is_wanted), &[self.key]);
        piece.with(place).with(trigger)
    }
}

fn untouchable() -> Trait {
    Trait::new(TraitKind::DoesNotStack)
        .with(does_not_stack::SELECTION, "nZ")
        .with(does_not_stack::MOVEMENT, "V")
}
