//! The lines of a step's chat, as plain text and where possible in both languages.

use liege_rules::{Lang, Text, Topic};
use liege_vassal::chat_text;
use liege_vassal::save::speaker;

use crate::loaded_module::LoadedModule;

pub struct Line {
    pub kind: LineKind,
    pub text: Text,
}

/// Who wrote a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Player,
    /// A script, as a headline if it has a topic.
    Script(Option<Topic>),
    /// One of Vassal's reports.
    Report,
}

impl Line {
    /// Reads a line of the log, unless it has no words.
    pub fn read(logged: &str, loaded: &LoadedModule) -> Option<Self> {
        let text = chat_text(logged, loaded.module.allows_html_in_chat());
        let has_scripts = loaded.game_data().is_some_and(|it| !it.scripts.is_empty());
        let typed = speaker(&text).and_then(|name| Some((name, text.split_once("> - ")?.1)));
        let (kind, text) = match (typed, Topic::of_line(&text).filter(|_| has_scripts)) {
            (Some((name, words)), _) => (LineKind::Player, format!("{name}: {words}")),
            (_, Some((topic, words))) => (LineKind::Script(topic), words.to_owned()),
            _ => (LineKind::Report, text.clone()),
        };
        (!text.is_empty()).then(|| Self {
            kind,
            text: text.into(),
        })
    }

    /// Whether it is the report in which a turn tracker that Liege built names this turn.
    pub fn announces(&self, turn: &Text) -> bool {
        let own = self.text.get(Lang::En).replace(" · ", ", ");
        self.kind == LineKind::Report
            && turn
                .languages()
                .into_iter()
                .any(|it| own.contains(turn.get(it)))
    }

    /// Takes the translations of the `replayed` line that reads the same, if there is one. So a
    /// replay can never make a line say what the players did not see.
    pub fn translate(&mut self, replayed: &[Text]) {
        let own = self.text.get(Lang::En);
        let is_same = |other: &&Text| {
            let mut wordings = other.languages().into_iter().map(|lang| other.get(lang));
            wordings.any(|it| it.split_whitespace().eq(own.split_whitespace()))
        };
        if let Some(same) = replayed.iter().find(is_same) {
            self.text = same.clone();
        }
    }
}
