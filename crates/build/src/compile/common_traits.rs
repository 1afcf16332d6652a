//! Constructors for the traits that most generated behaviour is built from.

use std::sync::LazyLock;

use liege_rules::script::SERIAL;
use liege_vassal::Key;
use liege_vassal::traits::{
    PropertyChanger, PropertyCommand, Trait, TraitKind, calculated_property, dynamic_property,
    set_global_property, trigger,
};

use super::beanshell::evaluated;
use super::keys::key;
use super::properties::NEXT;

/// A command, with no menu entry, that sets a property to `value`.
pub fn command(key: Key, value: impl Into<String>) -> PropertyCommand {
    PropertyCommand {
        menu: String::new(),
        key,
        change: PropertyChanger::Set(value.into()),
    }
}

/// A trait whose commands set a global property.
pub fn setter(property: &str, commands: &[PropertyCommand]) -> Trait {
    Trait::new(TraitKind::SetGlobalProperty)
        .with(set_global_property::NAME, property)
        .with(set_global_property::COMMANDS, commands)
}

/// A trigger that fires `keys` after any of `watched`, if `condition` holds.
pub fn when(watched: &[Key], condition: Option<&str>, keys: &[Key]) -> Trait {
    Trait::new(TraitKind::Trigger)
        .with(trigger::WATCH_KEYS, watched)
        .with(
            trigger::CONDITION,
            condition.map(evaluated).unwrap_or_default(),
        )
        .with(trigger::ACTION_KEYS, keys)
}

/// A Calculated Property.
pub fn calculated(property: &str, expression: &str) -> Trait {
    Trait::new(TraitKind::CalculatedProperty)
        .with(calculated_property::NAME, property)
        .with(calculated_property::EXPRESSION, expression)
}

/// A Dynamic Property with one command.
pub fn dynamic(property: &str, command: PropertyCommand, value: &str) -> Trait {
    Trait::new(TraitKind::DynamicProperty)
        .with(dynamic_property::NAME, property)
        .with(dynamic_property::COMMANDS, [command])
        .with(dynamic_property::VALUE, value)
}

/// The trait that holds one value. Never change it: running games would lose their values.
pub fn store(field: &str, value: &str) -> Trait {
    fn empty(field: &str) -> Trait {
        dynamic(field, command(key("store", field), format!("${NEXT}$")), "")
    }
    // Nearly every piece has this one.
    static FOR_SERIAL: LazyLock<Trait> = LazyLock::new(|| empty(SERIAL));
    let empty = if field == SERIAL {
        FOR_SERIAL.clone()
    } else {
        empty(field)
    };
    empty.with(dynamic_property::VALUE, value)
}
