//! An index of the named keys that a module sends and receives.

use std::collections::BTreeSet;

use liege_vassal::module::Module;
use liege_vassal::traits::{DataType, Trait, TraitKind, mask, trigger};
use liege_vassal::{Element, Key};

use crate::companions::FileRole;
use crate::component::Component;
use crate::definition::{Definition, all_traits};
use crate::scenario::Scenario;
use crate::trait_fields::{fields_of, property_commands};

/// The two routes that a key can take. A key sent on one never arrives on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Channel {
    /// Key commands, which go to pieces.
    Pieces,
    /// Hotkeys, which go to buttons, windows and decks.
    Buttons,
}

/// The named keys that the traits, components and scenarios of a module send and receive.
pub(crate) struct KeyIndex<'a> {
    module: &'a Module,
    received_by_pieces: BTreeSet<String>,
    received_by_buttons: BTreeSet<String>,
    sent_to_pieces: BTreeSet<String>,
    /// The types of the custom traits, which may send or receive any key that they name.
    custom_traits: String,
    /// Whether some senders are unknown, because an extension's module was not found.
    is_partial: bool,
}

impl<'a> KeyIndex<'a> {
    pub fn new(
        role: &FileRole,
        module: &'a Module,
        components: &[Component],
        definitions: &[Definition],
        scenarios: &[Scenario],
    ) -> Self {
        let mut index = Self {
            is_partial: !role.is_complete(),
            module,
            received_by_pieces: BTreeSet::new(),
            received_by_buttons: BTreeSet::new(),
            sent_to_pieces: BTreeSet::new(),
            custom_traits: String::new(),
        };
        let saved = scenarios.iter().filter_map(|scenario| scenario.game());
        for (item, _) in saved.flat_map(|game| &game.traits) {
            index.add_trait(item);
        }
        for item in all_traits(definitions) {
            index.add_trait(&item);
        }
        for component in components {
            index.add_component(component);
        }
        index
    }

    fn add_trait(&mut self, item: &Trait) {
        match item.kind() {
            TraitKind::Unknown => self.custom_traits.push_str(item.type_text()),
            // These name keys without acting on them.
            TraitKind::RestrictCommands | TraitKind::MenuSeparator => {}
            _ => self
                .received_by_pieces
                .extend(keys_received_by(item).into_iter().filter_map(key_name)),
        }
        self.add_sent(sent_by_trait(item));
        // A menu entry sends its key to the whole piece, not just to its own trait.
        if fields_of(item, &[DataType::Menu]).any(|(_, text)| !text.is_empty())
            || property_commands(item).any(|command| !command.menu.is_empty())
        {
            self.sent_to_pieces
                .extend(keys_received_by(item).into_iter().filter_map(key_name));
        }
    }

    fn add_component(&mut self, element: &Element) {
        if element.is_custom() {
            return;
        }
        self.received_by_buttons.extend(
            received_by_component(element)
                .into_iter()
                .filter_map(key_name),
        );
        self.add_sent(sent_by_component(element));
    }

    fn add_sent(&mut self, sent: Vec<(Channel, Key)>) {
        let to_pieces = sent
            .into_iter()
            .filter(|(channel, _)| *channel == Channel::Pieces);
        self.sent_to_pieces
            .extend(to_pieces.filter_map(|(_, key)| key_name(key)));
    }

    /// The names that Vassal's own traits or components listen for.
    pub fn received_on(&self, channel: Channel) -> &BTreeSet<String> {
        match channel {
            Channel::Pieces => &self.received_by_pieces,
            Channel::Buttons => &self.received_by_buttons,
        }
    }

    pub fn is_in_custom_code(&self, name: &str) -> bool {
        self.custom_traits.contains(name) || self.module.is_in_custom_code(name)
    }

    /// Whether a player, or anything in the module, can fire one of a trait's commands. Always true
    /// of a trait that takes no commands.
    pub fn can_fire(&self, item: &Trait) -> bool {
        use TraitKind::*;
        let takes_commands = matches!(
            item.kind(),
            GlobalHotkey
                | GlobalKeyCommand
                | MoveFixedDistance
                | PlaceMarker
                | PlaySound
                | Replace
                | Report
                | ReturnToDeck
                | SendToLocation
                | SetGlobalProperty
                | SetPieceProperty
                | Trigger
        );
        let arrives = |key: Key| match key {
            Key::None => false,
            Key::Stroke { .. } => true,
            Key::Named(name) => {
                self.is_partial
                    || self.sent_to_pieces.contains(&name)
                    || self.is_in_custom_code(&name)
            }
        };
        !takes_commands || keys_received_by(item).into_iter().any(arrives)
    }
}

pub(crate) fn key_name(key: Key) -> Option<String> {
    match key {
        Key::Named(name) => Some(name),
        _ => None,
    }
}

/// The keys that a trait listens for, named or not.
pub(crate) fn keys_received_by(item: &Trait) -> Vec<Key> {
    let fields = fields_of(item, &[DataType::Key, DataType::KeyList])
        .flat_map(|(field, _)| item.keys(field));
    let peek = item.get(mask::STYLE).strip_prefix('P').map(Key::decode);
    fields
        .chain(property_commands(item).map(|command| command.key))
        .chain(peek)
        .collect()
}

/// The keys that a trait sends.
pub(crate) fn sent_by_trait(item: &Trait) -> Vec<(Channel, Key)> {
    let mut sent = Vec::new();
    for (field, _) in fields_of(
        item,
        &[DataType::SentKey, DataType::SentKeyList, DataType::Hotkey],
    ) {
        if matches!(field, trigger::BEFORE_LOOP_KEY | trigger::AFTER_LOOP_KEY)
            && !item.flag(trigger::LOOP)
        {
            continue;
        }
        let channel = if field.data_type == DataType::Hotkey {
            Channel::Buttons
        } else {
            Channel::Pieces
        };
        sent.extend(
            item.keys(field)
                .into_iter()
                .filter(|key| *key != Key::None)
                .map(|key| (channel, key)),
        );
    }
    sent
}

/// The keys that a component sends.
pub(crate) fn sent_by_component(element: &Element) -> Vec<(Channel, Key)> {
    let mut sent = Vec::new();
    for (attribute, value) in &element.attributes {
        if let Some((channel, true)) = send_channel(element, attribute) {
            let keys = if attribute == "hotkeys" {
                Key::decode_list(value)
            } else {
                vec![Key::decode(value)]
            };
            sent.extend(
                keys.into_iter()
                    .filter(|key| *key != Key::None)
                    .map(|key| (channel, key)),
            );
        }
    }
    sent
}

/// The keys that a component listens for.
pub(crate) fn received_by_component(element: &Element) -> Vec<Key> {
    let is_key = |name: &str| {
        name.to_ascii_lowercase().contains("key") && send_channel(element, name).is_none()
    };
    let settings = element
        .attributes
        .iter()
        .filter(|(name, value)| is_key(name) && value.contains(','));
    // The options of the module keep their keys as text.
    let option = (element.name == "option" && element.text.contains(',')).then_some(&element.text);
    let keys = settings
        .map(|(_, value)| value)
        .chain(option)
        .map(|it| Key::decode(it));
    keys.filter(|key| *key != Key::None).collect()
}

/// The channel on which a component sends the key in this attribute, and whether sending is
/// switched on. `None` for any other attribute: a key there is one that the component listens for.
fn send_channel(element: &Element, attribute: &str) -> Option<(Channel, bool)> {
    let is_on = |flag| element.flag_or(flag, false);
    let sends_hotkey = element.get_or_empty("hotkeyOrKeyCommand") == "sendHotkey";
    let class = element.class();
    Some(match attribute {
        "moveKey" => (Channel::Pieces, true),
        "hotkey" if class == "MassKeyCommand" || class.ends_with("GlobalKeyCommand") => {
            (Channel::Pieces, !sends_hotkey)
        }
        "hotkey" if class == "TurnGlobalHotkey" || class.ends_with("ScenarioProperty") => {
            (Channel::Buttons, true)
        }
        "globalHotkey" => (Channel::Buttons, sends_hotkey),
        "hotkeys" => (Channel::Buttons, is_on("doHotkey")),
        "preLoopKey" | "postLoopKey" => (Channel::Buttons, is_on("doLoop")),
        "emptyHotkey" => (Channel::Buttons, is_on("hotkeyOnEmpty")),
        _ => return None,
    })
}
