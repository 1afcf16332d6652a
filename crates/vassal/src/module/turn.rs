//! Turn trackers, which convert a saved state to the turn's text and properties.

use crate::expression::{self, LookupResult};
use crate::{Element, sequence};

#[derive(Debug, Clone)]
pub(crate) struct TurnTracker {
    pub(crate) name: String,
    format: String,
    pub(super) levels: Vec<TurnLevel>,
}

/// One level of a turn tracker.
#[derive(Debug, Clone)]
pub struct TurnLevel {
    /// The global property that holds its value.
    pub property: String,
    format: String,
    start: i32,
    /// The items of a list; `None` for a counter.
    pub items: Option<Vec<String>>,
    pub(super) levels: Vec<TurnLevel>,
}

/// A tracker's state, decoded.
#[derive(Default)]
pub(crate) struct TurnState<'a> {
    /// The property of every level, active or not, and its value.
    pub(crate) properties: Vec<(&'a str, String)>,
    /// The format and value of each active level, outermost first.
    active: Vec<(&'a str, String)>,
}

impl TurnTracker {
    pub(super) fn read(element: &Element) -> Self {
        let format = element
            .get("turnFormat")
            .unwrap_or("$level1$ $level2$ $level3$ $level4$");
        Self {
            name: element.get_or_empty("name").into(),
            format: format.into(),
            levels: TurnLevel::read_children(element),
        }
    }

    /// Reads a saved state; empty text is the state at the start of a game.
    pub(crate) fn interpret(&self, state: &str) -> TurnState<'_> {
        let mut turn = TurnState::default();
        let mut fields = sequence::split(state, '|');
        let current = fields.int_or(0);
        for (index, level) in (0..).zip(&self.levels) {
            level.interpret(&fields.text(), index == current, &mut turn);
        }
        turn
    }

    /// The turn as the tracker shows it, unless that cannot be evaluated.
    pub(crate) fn text(
        &self,
        state: &str,
        globals: &dyn Fn(&str) -> LookupResult,
    ) -> Option<String> {
        let active = self.interpret(state).active;
        let level_text = |(format, value): &(&str, String)| {
            expression::evaluate(format, |name| {
                if name == "value" {
                    Ok(Some(value.clone()))
                } else {
                    globals(name)
                }
            })
        };
        let text = expression::evaluate(&self.format, |name| {
            match name
                .strip_prefix("level")
                .and_then(|number| number.parse::<usize>().ok())
            {
                Some(number @ 1..=15) => active
                    .get(number - 1)
                    .map_or(Ok(String::new()), level_text)
                    .map(Some),
                _ => globals(name),
            }
        });
        Some(crate::plain_text(&text.ok()?).into_owned())
    }
}

impl TurnLevel {
    fn read_children(parent: &Element) -> Vec<Self> {
        let levels = parent
            .children
            .iter()
            .filter(|child| child.class().ends_with("TurnLevel"));
        levels.map(Self::read).collect()
    }

    fn read(element: &Element) -> Self {
        let is_list = element.class().ends_with("ListTurnLevel");
        Self {
            property: element
                .get("property")
                .or(element.get("name"))
                .unwrap_or_default()
                .into(),
            format: element.get("turnFormat").unwrap_or("$value$").into(),
            start: if is_list {
                0
            } else {
                element.number_or("start", 1)
            },
            items: is_list.then(|| sequence::list(element.get_or_empty("list"))),
            levels: Self::read_children(element),
        }
    }

    fn interpret<'a>(&'a self, state: &str, is_active: bool, turn: &mut TurnState<'a>) {
        let mut fields = sequence::split(state, ';');
        let (current, current_inner) = (fields.int_or(self.start), fields.int_or(0));
        let value = match &self.items {
            Some(items) => usize::try_from(current)
                .ok()
                .and_then(|at| items.get(at).cloned())
                .unwrap_or_default(),
            None => current.to_string(),
        };
        if is_active {
            turn.active.push((&self.format, value.clone()));
        }
        // Skip the two fields before the inner levels, which are about looping or the items in use.
        fields.nth(1);
        for (index, level) in (0..).zip(&self.levels) {
            level.interpret(&fields.text(), is_active && index == current_inner, turn);
        }
        if !self.property.is_empty() {
            turn.properties.push((&self.property, value));
        }
    }
}
