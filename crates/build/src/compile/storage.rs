//! Decides where a piece's changing fields are kept, and reads and writes them there.

use std::sync::LazyLock;

use liege_rules::FieldType;
use liege_vassal::game::{GLOBAL_FIELDS, PACKED_FIELDS, STARTING_FIELDS};
use liege_vassal::traits::{Trait, dynamic_property};

use super::beanshell::{self, evaluated};
use super::common_traits::{self, command};
use super::component::Component;
use super::keys::store_key;
use super::properties::{FIELD, NEXT};
use crate::game::Game;

/// Where the pieces of a kind keep their changing fields.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// In a Dynamic Property for each, in a module with no scripts.
    Separate,
    /// All in one Dynamic Property. The size of a piece grows with the square of its traits, and
    /// the time to change it with the cube.
    Packed,
    /// In global properties, if the kind has `start_at`. A script reads and changes them without
    /// touching the piece, and two players can change different fields at once.
    Global,
}

impl Storage {
    pub fn of(game: &Game, kind: &str) -> Self {
        match (game.has_scripts(), &game.kinds[kind].starts) {
            (false, _) => Self::Separate,
            (true, None) => Self::Packed,
            (true, Some(_)) => Self::Global,
        }
    }

    /// Where one field is kept. A field that never changes is a property of its own.
    pub fn of_field(game: &Game, kind: &str, field: &str) -> Self {
        match game.kinds[kind].changes.contains_key(field) {
            true => Self::of(game, kind),
            false => Self::Separate,
        }
    }
}

/// The start of the names of a piece's global fields.
pub fn prefix(piece: &str) -> String {
    format!("{GLOBAL_FIELDS}.{piece}.")
}

/// The global property that holds a field of a piece.
pub fn global_name(piece: &str, field: &str) -> String {
    prefix(piece) + field
}

/// The expression, evaluated on a piece of this kind, for a field's value as far as it is compared
/// or shown as text.
pub fn read_text(game: &Game, kind: &str, field: &str) -> String {
    match Storage::of_field(game, kind, field) {
        Storage::Separate => beanshell::get(field),
        Storage::Packed => unpacked(field),
        Storage::Global => format!("GetProperty({GLOBAL_FIELDS}+\"{field}\")"),
    }
}

/// As [`read_text`], for an id that is compared on every piece of the kind. A global field is then read
/// without `GetProperty`, which throws and catches an exception for each value that is not a number.
/// In a prototype, which has no fields, the result is `null`.
pub fn read_id(game: &Game, kind: &str, field: &str) -> String {
    match Storage::of_field(game, kind, field) {
        Storage::Global => format!("_source.getProperty({GLOBAL_FIELDS}+\"{field}\")"),
        _ => read_text(game, kind, field),
    }
}

/// As [`read_text`], for the field that [`FIELD`] names.
pub fn read_named(storage: Storage) -> String {
    match storage {
        Storage::Separate => format!("GetProperty((\"_\"+{FIELD}).substring(1))"),
        Storage::Packed => unpacked(&format!("\"+{FIELD}+\"")),
        Storage::Global => format!("GetProperty({GLOBAL_FIELDS}+{FIELD})"),
    }
}

/// The pattern finds a field's first mention, so its starting value serves only if it has no other.
fn unpacked(field: &str) -> String {
    format!("({PACKED_FIELDS}+{STARTING_FIELDS}).replaceAll(\"^.*?;{field}=|;.*\",\"\")")
}

/// As [`read_text`], but gives a number or a flag if the field holds one.
pub fn read(game: &Game, kind: &str, field: &str) -> String {
    let text = read_text(game, kind, field);
    if Storage::of_field(game, kind, field) != Storage::Packed {
        return text;
    }
    let field = &game.table(kind).fields[field];
    match field.holds {
        FieldType::Flag => format!("{text}.equals(\"true\")"),
        FieldType::Number { .. } if field.optional => {
            format!("Integer.parseInt({text}.replaceAll(\"^(?!.)\",\"0\"))")
        }
        FieldType::Number { .. } => format!("Integer.parseInt({text})"),
        _ => text,
    }
}

/// The trait that stores [`NEXT`] in the field named by [`FIELD`], unless each field has its own.
/// Never change the Dynamic Property: Refresh Counters would lose its value.
pub fn store_trait(storage: Storage, packed: &str) -> Option<Trait> {
    match storage {
        Storage::Separate => None,
        Storage::Packed => {
            static EMPTY: LazyLock<Trait> = LazyLock::new(|| {
                let others = format!("{PACKED_FIELDS}.replaceAll(\";\"+{FIELD}+\"=[^;]*\",\"\")");
                let all = evaluated(&format!("\";\"+{FIELD}+\"=\"+{NEXT}+{others}"));
                common_traits::dynamic(PACKED_FIELDS, command(store_key(), all), "")
            });
            Some(EMPTY.clone().with(dynamic_property::VALUE, packed))
        }
        Storage::Global => Some(common_traits::setter(
            &format!("${GLOBAL_FIELDS}$${FIELD}$"),
            &[command(store_key(), format!("${NEXT}$"))],
        )),
    }
}

/// The container of the module's global properties: the `registers`, and the global fields.
///
/// To read a command that sets a property, Vassal first offers it to every property that comes
/// before the end of its container. So the registers, which scripts set thousands of times, get a
/// container of their own ahead of the many fields.
pub fn global_properties(game: &Game, registers: Vec<Component>) -> Component {
    let starts = game.starting_pieces().filter(|_| game.has_scripts());
    let fields = starts.flat_map(|start| {
        game.kinds[&start.kind].changes.keys().map(move |field| {
            let value = start.values.get(field).map(ToString::to_string);
            Component::new("module.properties.GlobalProperty")
                .with("name", global_name(&start.piece, field))
                .with("initialValue", value.unwrap_or_default())
        })
    });
    let fields = Vec::from_iter(fields);
    let container = || Component::unprefixed("module.properties.GlobalProperties");
    let registers = container().with_children(registers);
    match fields.is_empty() {
        true => registers,
        false => container().with_children([registers]).with_children(fields),
    }
}
