//! The manual that `liege explain` prints, with a page for every rule that a command can name.

use indexmap::IndexMap;
use liege_rules::{Lang, Ruleset, Text, say};
use serde::Deserialize;

/// The TOML files of pages, each with its family: the part of a rule's id before the slash.
const PAGE_FILES: [(&str, &str); 4] = [
    ("source", include_str!("manual/source.toml")),
    ("vassal", include_str!("manual/vassal.toml")),
    ("game", include_str!("manual/game.toml")),
    ("house", include_str!("manual/house.toml")),
];

/// The manual's page for one rule.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// The rule's id, such as `game/broken-log`.
    #[serde(skip)]
    pub id: String,
    /// The rule in one sentence.
    pub summary: Text,
    /// The rule in more detail. A blank line separates paragraphs.
    #[serde(default)]
    pub explanation: Text,
    /// An example, or `None` if the explanation includes one.
    pub example: Option<Text>,
}

impl Page {
    /// The summary, explanation and example, as paragraphs in one language.
    pub fn paragraphs(&self, lang: Lang) -> Vec<String> {
        let example = self.example.as_ref().map(|example| {
            say!(
                "Example: {example}",
                "Ejemplo: {example}",
                example = example
            )
        });
        let texts = [&self.summary, &self.explanation]
            .into_iter()
            .chain(&example);
        let paragraphs = texts.flat_map(|text| text.get(lang).split("\n\n"));
        paragraphs.map(String::from).collect()
    }
}

/// Every page: first those in the TOML files, then those of each ruleset.
pub fn pages() -> Vec<Page> {
    let mut pages = Vec::new();
    for (family, text) in PAGE_FILES {
        let by_name: IndexMap<String, Page> =
            toml::from_str(text).expect("the pages are built in, and a test reads them");
        for (name, mut page) in by_name {
            page.id = format!("{family}/{name}");
            if let Some(rule) = liege_lint::Rule::ALL.iter().find(|rule| rule.id == page.id) {
                page.explanation = rule.explanation();
            }
            pages.push(page);
        }
    }
    let rules = liege_games::RULESETS.iter().flat_map(Ruleset::pages);
    pages.extend(rules.map(|page| Page {
        id: page.id.to_owned(),
        summary: page.summary,
        explanation: page.explanation,
        example: None,
    }));
    pages
}
