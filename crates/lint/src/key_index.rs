//! An index of the named keys that a module sends and receives.

use std::collections::BTreeSet;

use liege_vassal::traits::{DataType, Trait, TraitKind, mask, trigger};
use liege_vassal::{Element, Key};

use crate::archive_files::ArchiveFiles;
use crate::companions::FileRole;
use crate::component::{Component, is_custom};
use crate::definition::{Definition, all_traits};
use crate::scenario::Scenario;
use crate::trait_fields::{fields_of, property_commands};

/// The two routes that a key can take. A key sent on one never arrives on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Channel {
    /// Key commands, which go to pieces.
    Pieces,
    /// Hotkeys, which go to buttons, windows and decks.
    Buttons,
}

/// The named keys that the traits, components and scenarios of a module send and receive.
#[derive(Default)]
pub(crate) struct KeyIndex {
    received_by_pieces: BTreeSet<String>,
    received_by_buttons: BTreeSet<String>,
    sent_to_pieces: BTreeSet<String>,
    /// The text and Java classes of the module's custom code, which may send or receive any key
    /// that it names.
    custom_code: String,
    /// Whether some senders are unknown, because an extension's module was not found.
    is_partial: bool,
}

impl KeyIndex {
    pub fn new(
        role: &FileRole,
        components: &[Component],
        definitions: &[Definition],
        scenarios: &[Scenario],
        files: &ArchiveFiles,
    ) -> Self {
        let mut index = Self {
            is_partial: !role.is_complete(),
            ..Self::default()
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
        index.custom_code.extend(files.texts(&["class"]));
        index
    }

    fn add_trait(&mut self, item: &Trait) {
        match item.kind() {
            TraitKind::Unknown => self.custom_code.push_str(item.type_text()),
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
        if is_custom(element) {
            self.custom_code
                .extend(element.attributes.iter().map(|(_, value)| value.as_str()));
            self.custom_code.push_str(&element.text);
            return;
        }
        for (attribute, value) in &element.attributes {
            if send_channel(element, attribute).is_none() {
                self.received_by_buttons
                    .extend(key_name(Key::decode(value)));
            }
        }
        self.add_sent(sent_by_component(element));
    }

    fn add_sent(&mut self, sent: Vec<(Channel, String)>) {
        let to_pieces = sent
            .into_iter()
            .filter(|(channel, _)| *channel == Channel::Pieces);
        self.sent_to_pieces.extend(to_pieces.map(|(_, name)| name));
    }

    /// The names that Vassal's own traits or components listen for.
    pub fn received_on(&self, channel: Channel) -> &BTreeSet<String> {
        match channel {
            Channel::Pieces => &self.received_by_pieces,
            Channel::Buttons => &self.received_by_buttons,
        }
    }

    pub fn is_in_custom_code(&self, name: &str) -> bool {
        self.custom_code.contains(name)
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

fn key_name(key: Key) -> Option<String> {
    match key {
        Key::Named(name) => Some(name),
        _ => None,
    }
}

/// The keys that a trait listens for, named or not.
fn keys_received_by(item: &Trait) -> Vec<Key> {
    let fields = fields_of(item, &[DataType::Key, DataType::KeyList])
        .flat_map(|(field, _)| item.keys(field));
    let peek = item.get(mask::STYLE).strip_prefix('P').map(Key::decode);
    fields
        .chain(property_commands(item).map(|command| command.key))
        .chain(peek)
        .collect()
}

/// The named keys that a trait sends.
pub(crate) fn sent_by_trait(item: &Trait) -> Vec<(Channel, String)> {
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
                .filter_map(key_name)
                .map(|name| (channel, name)),
        );
    }
    sent
}

/// The named keys that a component sends.
pub(crate) fn sent_by_component(element: &Element) -> Vec<(Channel, String)> {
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
                    .filter_map(key_name)
                    .map(|name| (channel, name)),
            );
        }
    }
    sent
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
