//! The names of the properties that the generated module uses internally.

/// The value that a field is about to take.
pub const NEXT: &str = "liege_next";
/// The field that is taking it.
pub const FIELD: &str = "liege_field";
/// A serial, which its piece replaces with all that can be read of it: `;id=foot;place=0101;hits=2;`.
pub const PIECE: &str = "liege_piece";
/// The serials of the pieces that answered a roll call, each followed by a comma.
pub const LIST: &str = "liege_list";
/// The menu entry just used: its action, its choice and its piece's serial, with commas between.
pub const COMMAND: &str = "liege_command";
/// The id of the map to which a piece is sent, and the point on it.
pub const DESTINATION: [&str; 3] = ["liege_to_map", "liege_to_x", "liege_to_y"];
/// Whether a script is under way, in a game whose pieces run one when they are dropped.
pub const BUSY: &str = "liege_busy";

/// The property with the id of a card's deck.
pub const DECK: &str = "liege_deck";
/// The property that says where a reinforcement enters: see [`entry`].
pub const ENTRY: &str = "liege_entry";
/// The property with the radius of a piece's range.
pub const RANGE: &str = "liege_range";
/// The property with what is written on a piece that is yet to arrive.
pub const DUE: &str = "liege_due";

/// The global property that copies a changing field of a piece that has `start_at`, so that it can be read at once.
pub fn mirror_property(piece: &str, field: &str) -> String {
    format!("liege_of.{piece}.{field}")
}

/// The property with the name, in the player's language, of the row in `field`.
pub fn name_property(field: &str) -> String {
    format!("liege_name_of_{field}")
}
