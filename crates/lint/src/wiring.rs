//! Who sends each named key, and who listens for it.

use std::collections::BTreeSet;

use liege_vassal::traits::{DataType, PropertyCommand, Trait, TraitKind, mask, trigger};
use liege_vassal::{Element, Key};

use crate::subject::{Subject, fields_of, is_custom};

/// Vassal keeps the two apart: a key sent on one never arrives on the other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Channel {
    /// Key commands, which go to pieces.
    Pieces,
    /// Hotkeys, which go to buttons, windows and decks.
    Buttons,
}

#[derive(Default)]
pub(crate) struct Wiring {
    heard_by_pieces: BTreeSet<String>,
    heard_by_buttons: BTreeSet<String>,
    sent_to_pieces: BTreeSet<String>,
    /// The text and Java classes of the module's own code, which may send or hear any key it names.
    custom: String,
    /// Whether there are senders that cannot be seen.
    is_partial: bool,
}

impl Wiring {
    pub fn trace(subject: &Subject) -> Self {
        let mut wiring = Self {
            is_partial: !subject.is_complete(),
            ..Self::default()
        };
        let saved = subject
            .scenarios
            .iter()
            .filter_map(|scenario| scenario.content());
        for (item, _) in saved.flat_map(|content| &content.traits) {
            wiring.add_trait(item);
        }
        for item in subject.all_traits() {
            wiring.add_trait(&item);
        }
        for component in &subject.components {
            wiring.add_component(component);
        }
        wiring.custom.extend(subject.files.texts(&["class"]));
        wiring
    }

    fn add_trait(&mut self, item: &Trait) {
        match item.kind() {
            TraitKind::Unknown => self.custom.push_str(item.type_text()),
            // These name keys without acting on them.
            TraitKind::RestrictCommands | TraitKind::MenuSeparator => {}
            _ => self
                .heard_by_pieces
                .extend(heard_by(item).into_iter().filter_map(name)),
        }
        self.note_sent(sent_by_trait(item));
        // A menu entry sends its key to the whole piece, not just to its own trait.
        if fields_of(item, &[DataType::Menu]).any(|(_, text)| !text.is_empty())
            || commands(item).any(|command| !command.menu.is_empty())
        {
            self.sent_to_pieces
                .extend(heard_by(item).into_iter().filter_map(name));
        }
    }

    fn add_component(&mut self, element: &Element) {
        if is_custom(element) {
            self.custom
                .extend(element.attributes.iter().map(|(_, value)| value.as_str()));
            self.custom.push_str(&element.text);
            return;
        }
        for (attribute, value) in &element.attributes {
            if sending(element, attribute).is_none() {
                self.heard_by_buttons.extend(name(Key::decode(value)));
            }
        }
        self.note_sent(sent_by_component(element));
    }

    fn note_sent(&mut self, sent: Vec<(Channel, String)>) {
        let to_pieces = sent
            .into_iter()
            .filter(|(channel, _)| *channel == Channel::Pieces);
        self.sent_to_pieces.extend(to_pieces.map(|(_, name)| name));
    }

    /// The names that Vassal's own traits or components listen for.
    pub fn heard_on(&self, channel: Channel) -> &BTreeSet<String> {
        match channel {
            Channel::Pieces => &self.heard_by_pieces,
            Channel::Buttons => &self.heard_by_buttons,
        }
    }

    pub fn is_in_custom_code(&self, name: &str) -> bool {
        self.custom.contains(name)
    }

    /// Whether a player, or anything in the module, can fire one of a trait's commands. A trait
    /// that takes no commands is always at work.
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
        !takes_commands || heard_by(item).into_iter().any(arrives)
    }
}

fn name(key: Key) -> Option<String> {
    match key {
        Key::Named(name) => Some(name),
        _ => None,
    }
}

pub(crate) fn commands(item: &Trait) -> impl Iterator<Item = PropertyCommand> {
    fields_of(item, &[DataType::PropertyCommands])
        .flat_map(|(_, text)| PropertyCommand::decode_list(&text))
}

fn heard_by(item: &Trait) -> Vec<Key> {
    let fields = fields_of(item, &[DataType::Key, DataType::KeyList])
        .flat_map(|(field, _)| item.keys(field));
    let peek = item.get(mask::STYLE).strip_prefix('P').map(Key::decode);
    fields
        .chain(commands(item).map(|command| command.key))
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
                .filter_map(name)
                .map(|name| (channel, name)),
        );
    }
    sent
}

/// The named keys that a component sends.
pub(crate) fn sent_by_component(element: &Element) -> Vec<(Channel, String)> {
    let mut sent = Vec::new();
    for (attribute, value) in &element.attributes {
        if let Some((channel, true)) = sending(element, attribute) {
            let keys = if attribute == "hotkeys" {
                Key::decode_list(value)
            } else {
                vec![Key::decode(value)]
            };
            sent.extend(
                keys.into_iter()
                    .filter_map(name)
                    .map(|name| (channel, name)),
            );
        }
    }
    sent
}

/// For an attribute that holds a key to send: where to, and whether that is switched on. Every
/// other key of a component is one that it listens for.
fn sending(element: &Element, attribute: &str) -> Option<(Channel, bool)> {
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
