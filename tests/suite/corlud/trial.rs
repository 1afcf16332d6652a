//! Tries one rule on legal and illegal changes to a scenario.

use liege_rules::{Finding, Lang, Severity, Text};

use super::game::{Game, ruleset};

/// Each rule's name, and its cases.
pub type Cases = &'static [(&'static str, fn(&mut Trial))];

pub struct Trial {
    rule: String,
    judge: fn(&Game) -> Vec<Finding>,
    legal: usize,
    illegal: usize,
}

pub fn on_state(cases: Cases) {
    run(cases, Game::judge);
}

pub fn on_data(cases: Cases) {
    run(cases, |game| ruleset().check_data(&game.data));
}

fn run(cases: Cases, judge: fn(&Game) -> Vec<Finding>) {
    for (rule, case) in cases {
        let mut trial = Trial {
            rule: format!("corlud/{rule}"),
            judge,
            legal: 0,
            illegal: 0,
        };
        case(&mut trial);
        assert!(
            trial.legal > 0 && trial.illegal > 0,
            "{rule} needs a legal and an illegal case"
        );
    }
}

#[track_caller]
pub fn assert_translated(text: &Text) {
    assert_ne!(text.get(Lang::En), text.get(Lang::Es));
}

impl Trial {
    fn after(&self, change: impl FnOnce(&mut Game)) -> Vec<Finding> {
        let mut game = Game::new();
        change(&mut game);
        (self.judge)(&game)
    }

    /// The change breaks no rule at all.
    #[track_caller]
    pub fn legal(&mut self, change: impl FnOnce(&mut Game)) {
        let findings = self.after(change);
        assert!(findings.is_empty(), "{findings:#?}");
        self.legal += 1;
    }

    /// The change gives one error, of this rule, and nothing else.
    #[track_caller]
    pub fn error(&mut self, change: impl FnOnce(&mut Game)) -> Found {
        self.only(Severity::Error, change)
    }

    #[track_caller]
    pub fn warning(&mut self, change: impl FnOnce(&mut Game)) -> Found {
        self.only(Severity::Warning, change)
    }

    #[track_caller]
    fn only(&mut self, severity: Severity, change: impl FnOnce(&mut Game)) -> Found {
        let findings = self.after(change);
        let [finding] = findings.as_slice() else {
            panic!("not one finding: {findings:#?}")
        };
        assert_eq!(
            (&finding.rule, finding.severity),
            (&self.rule, severity),
            "{finding:#?}"
        );
        assert_translated(&finding.message);
        assert!(
            finding.cell.is_some() || finding.expected.is_some() && finding.found.is_some(),
            "{finding:#?}"
        );
        self.illegal += 1;
        Found(finding.clone())
    }
}

pub struct Found(pub Finding);

impl Found {
    #[track_caller]
    pub fn says(&self, words: &str) -> &Self {
        let said = Lang::ALL
            .iter()
            .any(|&lang| self.0.message.get(lang).contains(words));
        assert!(said, "no {words:?} in {:#?}", self.0.message);
        self
    }

    /// It claims to rest on the rulebook alone.
    #[track_caller]
    pub fn is_certain(&self) -> &Self {
        let message = self.0.message.get(Lang::En);
        assert!(
            !message.contains("provisional") && !message.contains("our reading"),
            "{message}"
        );
        self
    }

    #[track_caller]
    pub fn expects(&self, expected: &str, found: &str) -> &Self {
        let english = [&self.0.expected, &self.0.found]
            .map(|text| text.as_ref().map(|text| text.get(Lang::En)));
        assert_eq!(english, [Some(expected), Some(found)]);
        self
    }

    #[track_caller]
    pub fn blames(&self, pieces: usize, location: &str) -> &Self {
        assert_eq!(
            (self.0.pieces.len(), self.0.location.as_deref()),
            (pieces, Some(location))
        );
        self
    }

    /// Its cell, as `table.row.field`.
    #[track_caller]
    pub fn points_at(&self, path: &str) -> &Self {
        let cell = self.0.cell.clone().expect("a cell");
        assert_eq!(
            [
                cell.table,
                cell.row.unwrap_or_default(),
                cell.field.unwrap_or_default()
            ]
            .join("."),
            path
        );
        self
    }
}
