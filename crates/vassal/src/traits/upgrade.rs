//! Derives fields from older ones, as Vassal does when it loads a trait.

use super::{
    Field, Trait, action_button, does_not_stack, layer, movement_trail, place_marker,
    property_sheet, replace, return_to_deck,
};
use crate::Key;

impl Trait {
    /// The [normalized](Self::normalized) value of a field that Vassal derives or converts on
    /// loading, or `None` for any other field. A field that only serves the upgrade gives empty
    /// text.
    pub(super) fn upgraded(&self, field: Field) -> Option<String> {
        if field.kind != self.kind {
            return None;
        }
        match field {
            action_button::VERSION
            | layer::VERSION
            | place_marker::VERSION
            | replace::VERSION
            | return_to_deck::VERSION
            | property_sheet::LETTER => Some(String::new()),
            property_sheet::KEY if self.get(field).is_empty() => {
                let letter = self.get(property_sheet::LETTER).chars().next();
                Some(Key::ctrl(letter.unwrap_or('P')).to_string())
            }
            return_to_deck::ASK if self.int(return_to_deck::VERSION) < 2 => {
                Some(self.get(return_to_deck::DECK).is_empty().to_string())
            }
            return_to_deck::DECK_EXPRESSION if self.int(return_to_deck::VERSION) < 2 => {
                Some(self.get(return_to_deck::DECK).into())
            }
            action_button::WHOLE_SHAPE | action_button::POINT_COUNT | action_button::POINTS
                if self.int(action_button::VERSION) < 1 =>
            {
                self.old_button(field)
            }
            layer::ALWAYS_ACTIVE
            | layer::ACTIVATE_KEY
            | layer::INCREASE_KEY
            | layer::DECREASE_KEY
                if self.int(layer::VERSION) == 0 =>
            {
                self.old_layer(field)
            }
            does_not_stack::SELECTION | does_not_stack::MOVEMENT | does_not_stack::STACKING => {
                Some(self.stacking_option(field))
            }
            movement_trail::POINTS => Some(self.trail_points()),
            // Vassal writes this field unescaped, and so loses everything after a semicolon.
            does_not_stack::DESCRIPTION => self.get(field).split(';').next().map(String::from),
            _ => None,
        }
    }

    /// A Movement Trail's points, normalized. They are followed by a flag for whether the trail has
    /// been initialized, and since Vassal 3.8 by the number of settled points
    /// (`lastPointListSize`). Each of those is left out here while it has its default.
    fn trail_points(&self) -> String {
        let (text, count) = (
            self.get(movement_trail::POINTS),
            self.int(movement_trail::POINT_COUNT),
        );
        let mut parts: Vec<_> = text.split(';').collect();
        let points = usize::try_from(count).unwrap_or(0);
        for (index, default) in [(points + 1, &*count.to_string()), (points, "false")] {
            if parts.len() == index + 1 && parts[index] == default {
                parts.pop();
            }
        }
        parts.join(";")
    }

    /// Converts an old Action Button's rectangle to the fields of a polygon.
    fn old_button(&self, field: Field) -> Option<String> {
        use action_button::{HEIGHT, POINT_COUNT, WHOLE_SHAPE, WIDTH, X, Y};
        let [left, top, width, height] = [X, Y, WIDTH, HEIGHT].map(|field| self.int(field));
        let (right, bottom) = (left.wrapping_add(width), top.wrapping_add(height));
        match (field, width > 0 && height > 0) {
            (WHOLE_SHAPE, true) => None,
            (WHOLE_SHAPE, false) => Some("true".into()),
            (POINT_COUNT, is_drawn) => Some(if is_drawn { "4" } else { "0" }.into()),
            (_, true) => Some(format!(
                "{left};{top};{right};{top};{right};{bottom};{left};{bottom}"
            )),
            (_, false) => Some(String::new()),
        }
    }

    /// Converts an old Layer's letters to keys, unless a command has several letters.
    fn old_layer(&self, field: Field) -> Option<String> {
        use layer::*;
        if field == ALWAYS_ACTIVE {
            return Some(self.get(ACTIVATE_LETTERS).is_empty().to_string());
        }
        let commands = [
            (ACTIVATE_KEY, ACTIVATE_LETTERS, ACTIVATE_MODIFIERS),
            (INCREASE_KEY, INCREASE_LETTERS, INCREASE_MODIFIERS),
            (DECREASE_KEY, DECREASE_LETTERS, DECREASE_MODIFIERS),
        ];
        if commands
            .iter()
            .any(|&(_, letters, _)| self.get(letters).chars().count() > 1)
        {
            return None;
        }
        let (_, letters, modifiers) = commands.into_iter().find(|(key, ..)| *key == field)?;
        let stroke =
            |letter| Key::decode(&format!("{},{}", u32::from(letter), self.int(modifiers)));
        Some(
            self.get(letters)
                .chars()
                .next()
                .map(stroke)
                .unwrap_or_default()
                .to_string(),
        )
    }

    /// An option of Does Not Stack, normalized. Vassal keeps one letter of each group. Old traits
    /// have no movement option, which then follows from the selection option.
    fn stacking_option(&self, field: Field) -> String {
        let (selection, text) = (self.get(does_not_stack::SELECTION), self.get(field));
        let chosen = |group: &str| group.chars().find(|&letter| selection.contains(letter));
        let letter = match (field, text.chars().next()) {
            (does_not_stack::SELECTION, _) => {
                return ["nitc", "g", "ZAB"]
                    .into_iter()
                    .filter_map(chosen)
                    .collect();
            }
            (does_not_stack::STACKING, Some('L')) => 'L',
            (does_not_stack::STACKING, _) => 'R',
            (_, Some(letter @ ('V' | 'I'))) => letter,
            (_, None) if chosen("n").is_some() => 'V',
            (_, None) if chosen("itc").is_some() => 'I',
            _ => 'N',
        };
        letter.into()
    }
}
