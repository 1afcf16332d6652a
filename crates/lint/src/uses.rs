//! Lists who sends and receives each key, and who defines, sets and reads each property.

use liege_vassal::Key;
use liege_vassal::module::Module;
use liege_vassal::traits::TraitKind;

use crate::companions::Companions;
use crate::component::list_components;
use crate::definition::{all_traits, read_definitions};
use crate::key_index::{
    Channel, keys_received_by, received_by_component, sent_by_component, sent_by_trait,
};
use crate::property_index as properties;

/// What a trait or a component does with a key or a property.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// It sends the key to pieces.
    SendsCommand,
    /// It is a trait that the key fires.
    ReceivesCommand,
    /// It hides or disables the key's command on its piece.
    RestrictsCommand,
    /// It sends the key to buttons, windows and decks.
    SendsHotkey,
    /// It is a button, window or deck that the key fires.
    ReceivesHotkey,
    /// It defines the property.
    Defines,
    /// It changes the property's value.
    Sets,
    /// It reads the property.
    Reads,
}

/// One use of a key or a property.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Use {
    /// The property's name, the key's name, or a key stroke such as `Ctrl+F`.
    pub name: String,
    /// What is done with it.
    pub role: Role,
    /// The path of the trait or component in the editor's tree.
    pub place: String,
}

/// Every use of a key or a property in a module and its companions, in the editor's order.
pub fn uses(module: Module, companions: Companions) -> Vec<Use> {
    let merged = companions.merge_with(module);
    let components = list_components(merged.module.build_file(), &merged.role);
    let (definitions, _) = read_definitions(&components, &merged.module);
    let mut all = Vec::new();
    let mut add =
        |place: String, keys: Vec<(Role, Key)>, [defined, set, read]: [Vec<String>; 3]| {
            let keys = keys.into_iter().filter(|(_, key)| *key != Key::None);
            let mut found = Vec::from_iter(keys.map(|(role, key)| (role, key.to_string())));
            for (role, names) in [
                (Role::Defines, defined),
                (Role::Sets, set),
                (Role::Reads, read),
            ] {
                found.extend(names.into_iter().map(|name| (role, name)));
            }
            found.sort();
            found.dedup();
            all.extend(found.into_iter().map(|(role, name)| Use {
                name,
                role,
                place: place.clone(),
            }));
        };
    let keys = |sent: Vec<(Channel, Key)>, role, received: Vec<Key>| {
        let sent = sent.into_iter().map(|(channel, key)| match channel {
            Channel::Pieces => (Role::SendsCommand, key),
            Channel::Buttons => (Role::SendsHotkey, key),
        });
        sent.chain(received.into_iter().map(|key| (role, key)))
            .collect()
    };
    for it in &components {
        add(
            it.to_string(),
            keys(
                sent_by_component(it),
                Role::ReceivesHotkey,
                received_by_component(it),
            ),
            [
                properties::defined_by_component(it),
                properties::set_by_component(it, it.parent),
                properties::read_by_component(it),
            ],
        );
    }
    for it in all_traits(&definitions).filter(|it| it.kind() != TraitKind::MenuSeparator) {
        let role = if it.kind() == TraitKind::RestrictCommands {
            Role::RestrictsCommand
        } else {
            Role::ReceivesCommand
        };
        add(
            it.to_string(),
            keys(sent_by_trait(&it), role, keys_received_by(&it)),
            [
                properties::defined_by_trait,
                properties::set_by_trait,
                properties::read_by_trait,
            ]
            .map(|find| find(&it)),
        );
    }
    all
}
