//! The manual that `liege explain` prints, with a page for every rule that a command can name.

use indexmap::IndexMap;
use liege_rules::{GameData, Lang, NamedRule, Ruleset, Text, say};
use serde::Deserialize;

/// The TOML files of pages, each with its family: the part of a rule's id before the slash.
const PAGE_FILES: [(&str, &str); 5] = [
    ("source", include_str!("manual/source.toml")),
    ("vassal", include_str!("manual/vassal.toml")),
    ("game", include_str!("manual/game.toml")),
    ("bots", include_str!("manual/bots.toml")),
    ("house", include_str!("manual/house.toml")),
];

/// The part of a module's source that declares rules.
#[derive(Deserialize)]
struct DeclaredRules {
    rules: IndexMap<String, NamedRule>,
}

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
        paragraphs
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect()
    }

    /// The page of a rule that a module declares, if it has a summary.
    fn of(id: String, rule: &NamedRule) -> Option<Self> {
        Some(Self {
            id,
            summary: rule.summary.clone()?,
            explanation: rule.explanation.clone().unwrap_or_default(),
            example: None,
        })
    }
}

/// Every page: those in the TOML files, those of each ruleset, and those of `module`'s own rules.
pub fn pages(module: Option<&GameData>) -> Vec<Page> {
    pages_with_sources(module, &[])
}

/// As [`pages`], and also those of the rules that some `sources` declare. Each is a ruleset's name and
/// the TOML of its game's rules. A rule that `module` declares too has the module's page.
///
/// # Panics
/// If a source is not valid.
pub fn pages_with_sources(module: Option<&GameData>, sources: &[(&str, &str)]) -> Vec<Page> {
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
    for rules in liege_games::RULESETS {
        pages.extend(pages_of(rules, sources));
    }
    for (data, (id, rule)) in module
        .iter()
        .flat_map(|data| data.audit.rules.iter().map(move |it| (data, it)))
    {
        if let Some(page) = Page::of(data.rule_id(id), rule) {
            match pages.iter_mut().find(|known| known.id == page.id) {
                Some(known) => *known = page,
                None => pages.push(page),
            }
        }
    }
    pages
}

/// The pages of a ruleset's own rules, and of those that its game's source declares.
fn pages_of(rules: &Ruleset, sources: &[(&str, &str)]) -> Vec<Page> {
    let built_in = rules.pages().into_iter().map(|page| Page {
        id: page.id.to_owned(),
        summary: page.summary,
        explanation: page.explanation,
        example: None,
    });
    let family = rules.name();
    let own = sources.iter().filter(|(name, _)| *name == family);
    let declared = own.flat_map(|(_, text)| {
        let source = toml::from_str::<DeclaredRules>(text);
        source
            .expect("the sources are built in, and a test reads them")
            .rules
    });
    let declared = declared.filter_map(|(id, rule)| Page::of(format!("{family}/{id}"), &rule));
    built_in.chain(declared).collect()
}
