//! The rules of one game, as a set of checks.

use crate::audit::{Audits, StateCheck};
use crate::{Finding, GameData, State, StatisticsSpec, Text, house};

/// A rule's documentation, as `liege explain` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RulePage {
    /// The id that the rule's findings carry.
    pub id: &'static str,
    /// The rule in one sentence.
    pub summary: Text,
    /// How the rule is applied, with an example.
    pub explanation: Text,
}

/// The rules of one game. A module's own [house rules](house) are always applied with them.
#[derive(Debug)]
pub struct Ruleset {
    name: &'static str,
    version: u32,
    data_check: fn(&GameData) -> Vec<Finding>,
    state_check: fn(&GameData) -> StateCheck<'_>,
    pub(crate) audits: for<'d> fn(&'d GameData, &State) -> Audits<'d>,
    pub(crate) statistics: StatisticsSpec,
    pages: fn() -> Vec<RulePage>,
}

impl Ruleset {
    /// The ruleset of a game that has only the rules which its module declares.
    pub const HOUSE: &Self = &Self::new(house::RULESET_NAME, 1);

    /// A ruleset with no rules yet. The `with_` methods add them.
    ///
    /// ```
    /// use liege_rules::{Finding, GameData, Ruleset, State, say};
    ///
    /// const DRAUGHTS: Ruleset = Ruleset::new("draughts", 1).with_state_check(|_data| {
    ///     Box::new(|state| {
    ///         let message = say!("there are over 24 pieces", "hay más de 24 fichas");
    ///         let finding = Finding::error("draughts/too-many", message);
    ///         Vec::from_iter((state.pieces.len() > 24).then_some(finding))
    ///     })
    /// });
    ///
    /// let mut state = State::default();
    /// state.pieces.resize(25, Default::default());
    /// let rules = Ruleset::find(&[DRAUGHTS], "draughts").unwrap();
    /// assert_eq!(rules.check_state(&GameData::default(), &state).len(), 1);
    /// ```
    pub const fn new(name: &'static str, version: u32) -> Self {
        Self {
            name,
            version,
            data_check: |_| Vec::new(),
            state_check: |_| Box::new(|_| Vec::new()),
            audits: |_, _| Vec::new(),
            statistics: StatisticsSpec::DEFAULT,
            pages: Vec::new,
        }
    }

    /// Sets the check of a module's tables, which runs when the module is built.
    #[must_use]
    pub const fn with_data_check(mut self, check: fn(&GameData) -> Vec<Finding>) -> Self {
        self.data_check = check;
        self
    }

    /// Sets the rules about a single position. `prepare` reads the tables once, and returns the
    /// check to run on each state.
    #[must_use]
    pub const fn with_state_check(mut self, prepare: fn(&GameData) -> StateCheck<'_>) -> Self {
        self.state_check = prepare;
        self
    }

    /// Sets the rules about changes. `start` is given the first known state of a game.
    #[must_use]
    pub const fn with_audits(
        mut self,
        start: for<'d> fn(&'d GameData, &State) -> Audits<'d>,
    ) -> Self {
        self.audits = start;
        self
    }

    /// Sets the statistics that a report shows, in place of the count of areas and pieces.
    #[must_use]
    pub const fn with_statistics(mut self, statistics: StatisticsSpec) -> Self {
        self.statistics = statistics;
        self
    }

    /// Sets the documentation of the rules.
    #[must_use]
    pub const fn with_pages(mut self, pages: fn() -> Vec<RulePage>) -> Self {
        self.pages = pages;
        self
    }

    /// The ruleset with this name: one of `rulesets`, or [`HOUSE`](Self::HOUSE).
    pub fn find(rulesets: &'static [Self], name: &str) -> Option<&'static Self> {
        let mut all = rulesets.iter().chain([Self::HOUSE]);
        all.find(|ruleset| ruleset.name == name)
    }

    /// The ruleset's name, which is also the first part of its rules' ids.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The ruleset's version, which goes up whenever the same game would get different findings.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// A page for each rule.
    pub fn pages(&self) -> Vec<RulePage> {
        (self.pages)()
    }

    /// Checks the game's tables. Each finding has a [`Cell`](crate::Cell).
    pub fn check_data(&self, data: &GameData) -> Vec<Finding> {
        (self.data_check)(data)
    }

    /// Checks one position, and returns a finding for each broken rule.
    pub fn check_state(&self, data: &GameData, state: &State) -> Vec<Finding> {
        self.prepare_state_check(data)(state)
    }

    /// Reads the tables once, and returns the check of any number of positions.
    pub fn prepare_state_check<'d>(&self, data: &'d GameData) -> StateCheck<'d> {
        let (own, house) = ((self.state_check)(data), house::state_check(data));
        Box::new(move |state| [own(state), house(state)].concat())
    }
}
