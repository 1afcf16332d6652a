//! The fields that a piece built by Liege keeps packed in one property, or in global properties.

use std::collections::HashSet;
use std::ops::Bound;

use super::Game;
use crate::save::Scope;
use crate::traits::{Trait, TraitKind, label};

/// The name of the invisible piece through which the scripts of such a module work.
pub const FACTORY: &str = "liege_factory";
/// The Marker property of a piece whose fields are global properties. Its value is the start of
/// their names, and itself starts with this name.
pub const GLOBAL_FIELDS: &str = "liege_of";
/// The start of the names of the properties that only a module's own workings use.
pub(super) const OWN_PREFIX: &str = "liege_";
/// The Dynamic Property in which a piece's fields are [packed](pack_fields).
pub const PACKED_FIELDS: &str = "liege_now";
/// The Marker property with such a piece's starting values, also packed. It says which fields the
/// piece has, and gives the value of any that was added since the piece was made.
pub const STARTING_FIELDS: &str = "liege_start";
/// The property with the id of a card's deck.
pub const DECK: &str = "liege_deck";
/// The property with the map and the place where a reinforcement enters, joined by a dot.
pub const ENTRY: &str = "liege_entry";

/// The description of the Text Label that names a piece as a player typed it, which is also the name
/// of the field that it shows.
pub const NAME_PLATE: &str = "typed_name";

pub(super) fn is_name_plate(part: &Trait) -> bool {
    part.kind() == TraitKind::Label && part.get(label::DESCRIPTION) == NAME_PLATE
}

/// How the description starts of the Text Label that adds a number to a piece's name. The name of the
/// field that holds the number follows.
pub const NUMBERED_BY: &str = "liege number: ";

/// The field whose number this trait adds to the name, if it is such a label.
pub(super) fn number_field(part: &Trait) -> Option<String> {
    let description = (part.kind() == TraitKind::Label).then(|| part.get(label::DESCRIPTION))?;
    description.strip_prefix(NUMBERED_BY).map(str::to_owned)
}

/// Fields as one text, such as `;hits=2;owner=red;`. No name or value may hold `;` or `=`.
pub fn pack_fields<'a>(fields: impl IntoIterator<Item = (&'a str, &'a str)>) -> String {
    let fields = fields.into_iter();
    let parts = fields.flat_map(|(name, value)| [";", name, "=", value]);
    parts.chain([";"]).collect()
}

/// The names and values in a text that [`pack_fields`] made.
pub fn unpack_fields(packed: &str) -> impl Iterator<Item = (&str, &str)> {
    packed.split(';').filter_map(|field| field.split_once('='))
}

impl Game<'_> {
    fn fields_prefix(&self, index: usize) -> Option<&str> {
        self.store[index].sources().fields_prefix.as_deref()
    }

    /// The names and values of a piece's global fields.
    pub(super) fn global_fields_of(&self, index: usize) -> Vec<(&str, &str)> {
        let Some((prefix, globals)) = self
            .fields_prefix(index)
            .zip(self.properties.get(&Scope::Module))
        else {
            return Vec::new();
        };
        let from = globals.range::<str, _>((Bound::Included(prefix), Bound::Unbounded));
        from.map_while(|(name, value)| Some((name.strip_prefix(prefix)?, value.as_str())))
            .collect()
    }

    /// One of a piece's global fields.
    pub(super) fn global_field(&self, index: usize, name: &str) -> Option<&str> {
        let name = [self.fields_prefix(index)?, name].concat();
        Some(self.properties.get(&Scope::Module)?.get(&name)?)
    }

    /// Marks as touched the pieces whose global fields the last step set.
    pub(super) fn touch_owners_of_changed_fields(&mut self) {
        let names = self.previous_values.keys().map(|(_, name)| name);
        let names = names.filter(|name| name.starts_with(GLOBAL_FIELDS));
        let prefixes: HashSet<_> = names
            .filter_map(|name| name.get(..=name.rfind('.')?))
            .collect();
        if prefixes.is_empty() {
            return;
        }
        let is_owner = |&index: &usize| {
            let prefix = self.fields_prefix(index);
            prefix.is_some_and(|it| prefixes.contains(it))
        };
        let owners = Vec::from_iter(self.store.live().filter(is_owner));
        self.store.touched.extend(owners);
    }
}
