//! The names of the properties that the generated module uses internally.

pub use liege_vassal::game::{DECK, ENTRY};

/// The value that is about to be stored in a field or a global property.
pub const NEXT: &str = "liege_next";
/// The value of [`NEXT`] after a prompt that was cancelled. No field can hold it.
pub const CANCELLED: &str = "?";
/// The field or the global property that is about to take [`NEXT`], or the row of a piece that is
/// about to be placed.
pub const FIELD: &str = "liege_field";
/// The serial of the piece that is about to be sent a key, or the
/// [state](super::script_traits::state_expression) of the one that was read last.
pub const PIECE: &str = "liege_piece";
/// The serials of the pieces that matched a search, each followed by a comma.
pub const LIST: &str = "liege_found";
/// A property that nothing sets, and its value. It was a register in modules of format 1, so it has
/// another value in their saves.
pub const UNTOUCHED: [&str; 2] = ["liege_list", "untouched"];
/// The menu entry just used: its [request](super::requests), its choice and last its piece's
/// serial, with commas between. It is empty between steps.
pub const COMMAND: &str = "liege_command";
/// The id of the map to which a piece is sent, and the point on it.
pub const DESTINATION: [&str; 3] = ["liege_to_map", "liege_to_x", "liege_to_y"];
/// Whether a script is under way, in a game whose pieces run one when they are dropped.
pub const BUSY: &str = "liege_busy";
/// The number of the mould that holds the piece which is about to be placed.
pub const MOULD: &str = "liege_mould";

/// The property with the radius of a piece's range.
pub const RANGE: &str = "liege_range";
/// The property with the label of a piece that has not arrived yet.
pub const DUE: &str = "liege_due";

/// The property with the name, in the player's language, of the row in `field`.
pub fn name_property(field: &str) -> String {
    format!("liege_name_of_{field}")
}
