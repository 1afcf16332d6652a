//! Rules that a module declares for itself, as expressions. `docs/designers/rules.md` describes them.

mod check;
mod moves;
#[cfg(test)]
mod oracle_tests;
mod route;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use indexmap::IndexMap;

pub use crate::data::{HouseRule, Limit, Subject};

use crate::audit::{Audits, StateCheck};
use crate::script::ast::{Feature, PieceAttribute, Scalar};
use crate::script::{Evaluator, Library, PieceIndex, RunError, state_access};
use crate::text::say;
use crate::{Finding, GameData, Lang, Piece, SIDES, Severity, State, Text, Value};
use check::ParsedRule;

/// The most evaluation steps that one rule may take on one state, which is under a second.
const FUEL: u32 = 20_000_000;

/// The most ways that one finding shows.
const MAX_PATHS: usize = 4;

/// The name of the ruleset of a game that has only rules of its own.
pub(crate) const RULESET_NAME: &str = crate::data::DEFAULT_PREFIX;

/// The part of a rule that has a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RulePart {
    /// [`HouseRule::holds`]
    Holds,
    /// The cost of a [`Subject::Move`].
    Cost,
    /// The condition of the [`Limit`] with this index.
    Limit(usize),
    /// [`HouseRule::message`], in this language.
    Message(Lang),
}

/// A game's own rules, ready to apply.
struct HouseRules<'d> {
    data: &'d GameData,
    library: Library,
    rules: Vec<ParsedRule<'d>>,
    /// A finding for each rule that cannot be applied.
    skipped: Vec<Finding>,
}

impl<'d> HouseRules<'d> {
    fn new(data: &'d GameData) -> Self {
        let library = match data.rules.is_empty() {
            true => Library::default(),
            // Errors are ignored here: a rule that needs a broken formula fails its own check.
            false => Library::parse(data, &data.scripts.library).0,
        };
        let mut house = Self {
            data,
            library,
            rules: Vec::new(),
            skipped: Vec::new(),
        };
        for (id, rule) in &data.rules {
            let Ok(rule) = rule.check(id, data, &house.library) else {
                house.skipped.push(unreadable(&data.rule_id(id)));
                continue;
            };
            let error = rule.meaningless_names(data).next();
            match error {
                Some((_, error)) => house
                    .skipped
                    .push(meaningless(&data.rule_id(id), &error.message)),
                None => house.rules.push(rule),
            }
        }
        house
    }

    fn evaluator<'a>(
        &'a self,
        rule: &'a ParsedRule<'_>,
        state: &'a State,
        pieces: &'a PieceIndex<'a>,
        fuel: &'a Cell<u32>,
    ) -> Evaluator<'a> {
        Evaluator {
            data: self.data,
            library: &self.library,
            state,
            pieces: Some(pieces),
            player: "",
            division: Some(&rule.rule.division),
            fuel,
            trace: None,
            map: rule.rule.each.map(),
            paths: None,
        }
    }

    fn check_rule(&self, rule: &ParsedRule<'_>, state: &State) -> Result<Vec<Finding>, RunError> {
        let (data, fuel, spare_fuel) = (self.data, Cell::new(FUEL), Cell::new(FUEL));
        let everywhere = PieceIndex::new(data, &state.pieces);
        let word = |word: &str| Scalar::Word(word.into());
        let on_maps = || state.pieces.iter().filter(|piece| piece.map.is_some());
        let evaluator = self.evaluator(rule, state, &everywhere, &fuel);
        let mut found = Vec::new();
        match &rule.rule.each {
            Subject::Piece(kind) => {
                for piece in on_maps().filter(|piece| piece.kind() == Some(kind)) {
                    let map = data.map_of(piece).map(|(id, _)| id);
                    let this = [word(state_access::handle(data, piece))];
                    let violation =
                        rule.violation(&Evaluator { map, ..evaluator }, &this, &spare_fuel)?;
                    found.extend(violation.map(|finding| point_at(finding, &[piece])));
                }
            }
            Subject::Location(map) => {
                let mut places: IndexMap<_, Vec<&Piece>> = IndexMap::new();
                for piece in on_maps().filter(|piece| {
                    piece.location.is_some() && state_access::is_on(data, piece, map)
                }) {
                    places
                        .entry((&piece.map, &piece.location))
                        .or_default()
                        .push(piece);
                }
                for here in places.values() {
                    let read = |what| state_access::read(data, "", Some(here[0]), &what);
                    let within = everywhere.narrowed_to(here);
                    let violation = rule.violation(
                        &self.evaluator(rule, state, &within, &fuel),
                        &[read(PieceAttribute::Place), read(PieceAttribute::Terrain)],
                        &spare_fuel,
                    )?;
                    found.extend(violation.map(|finding| point_at(finding, here)));
                }
            }
            Subject::Side => {
                let sides = data
                    .tables
                    .get(SIDES)
                    .into_iter()
                    .flat_map(|sides| &sides.rows);
                for (side, _) in sides
                    .filter(|(_, side)| side.values.get("playable") != Some(&Value::Flag(false)))
                {
                    found.extend(rule.violation(&evaluator, &[word(side)], &spare_fuel)?);
                }
            }
            Subject::Move { .. } | Subject::Entry { .. } => {}
        }
        // Two copies of a unique piece give one finding.
        let mut merged: HashMap<Text, usize> = HashMap::new();
        let mut findings: Vec<Finding> = Vec::new();
        for mut finding in found {
            match merged
                .get(&finding.message)
                .map(|&index| &mut findings[index])
            {
                Some(first) if matches!(rule.rule.each, Subject::Piece(_)) => {
                    first.pieces.append(&mut finding.pieces);
                    first.location = first
                        .location
                        .take()
                        .filter(|place| Some(place) == finding.location.as_ref());
                }
                _ => {
                    merged.insert(finding.message.clone(), findings.len());
                    findings.push(finding);
                }
            }
        }
        Ok(findings)
    }
}

impl ParsedRule<'_> {
    /// The finding, if the rule does not hold with these variables. It has the ways of the traces that
    /// failed, for as long as `spare_fuel` lasts.
    fn violation(
        &self,
        evaluator: &Evaluator<'_>,
        variables: &[Scalar],
        spare_fuel: &Cell<u32>,
    ) -> Result<Option<Finding>, RunError> {
        let mut frame = Scalar::frame(variables, self.holds.locals);
        if evaluator.holds(&self.holds.holds, &mut frame)? {
            return Ok(None);
        }
        let paths = RefCell::default();
        if self
            .holds
            .uses
            .iter()
            .any(|it| matches!(it.feature, Feature::MapSearch(_)))
        {
            let explaining = Evaluator {
                fuel: spare_fuel,
                paths: Some(&paths),
                ..*evaluator
            };
            explaining.holds(&self.holds.holds, &mut frame).ok();
        }
        let mut message = Text::default();
        for (lang, line) in &self.message {
            message = message.with(
                *lang,
                evaluator.format_message(
                    &line.parts,
                    *lang,
                    &[],
                    &mut Scalar::frame(variables, line.locals),
                )?,
            );
        }
        let mut finding = self.finding(evaluator.data, message);
        finding.paths = paths.into_inner();
        finding.paths.truncate(MAX_PATHS);
        Ok(Some(finding))
    }

    fn finding(&self, data: &GameData, message: Text) -> Finding {
        let mut finding = Finding::new(self.rule.severity, data.rule_id(self.id), message);
        finding.hint = data.audit.rules.get(self.id).and_then(|it| it.hint.clone());
        finding
    }
}

/// Points a finding at these pieces, and at the place of the first.
fn point_at(mut finding: Finding, pieces: &[&Piece]) -> Finding {
    finding.location = pieces.first().and_then(|piece| piece.location.clone());
    finding.pieces(pieces.iter().map(|piece| &piece.id))
}

fn not_checked(severity: Severity, id: &str, why: &Text, hint: Text) -> Finding {
    let message = say!(
        "This rule was not checked: {why}.",
        "Esta regla no se comprobó: {why}.",
        why = why
    );
    Finding::new(severity, id, message).hint(hint)
}

/// The finding for a rule that this release cannot parse.
fn unreadable(id: &str) -> Finding {
    let why = say!("this Liege cannot read it", "este Liege no la entiende");
    let hint = say!("upgrade Liege", "actualiza Liege");
    not_checked(Severity::Error, id, &why, hint)
}

/// The finding for a rule that uses a name which means nothing in a rule. It is only a warning, since
/// the players cannot fix it.
fn meaningless(id: &str, why: &Text) -> Finding {
    let hint = say!(
        "its designer should mend it, as `liege check` explains",
        "su autor debería corregirla, como explica `liege check`"
    );
    not_checked(Severity::Warning, id, why, hint)
}

/// The finding for a rule whose evaluation failed.
fn unfinished(id: &str, error: &RunError) -> Finding {
    let (why, hint) = match error {
        RunError::TooLarge => (
            say!(
                "a number in it grows too large to be exact",
                "uno de sus números crece demasiado para ser exacto"
            ),
            say!(
                "its designer should use smaller numbers, or round its divisions",
                "su autor debería usar números menores, o redondear sus divisiones"
            ),
        ),
        _ => (
            say!(
                "it takes more than {FUEL} steps",
                "necesita más de {FUEL} pasos"
            ),
            say!(
                "its designer should nest fewer counts",
                "su autor debería anidar menos recuentos"
            ),
        ),
    };
    not_checked(Severity::Error, id, &why, hint)
}

/// Prepares the check of the rules about a position.
pub(crate) fn state_check(data: &GameData) -> StateCheck<'_> {
    let house = HouseRules::new(data);
    Box::new(move |state| {
        let found = house.rules.iter().flat_map(|rule| {
            let found = house.check_rule(rule, state);
            found.unwrap_or_else(|error| vec![unfinished(&data.rule_id(rule.id), &error)])
        });
        house.skipped.iter().cloned().chain(found).collect()
    })
}

/// Prepares the audit of the rules about moves, if there are any.
pub(crate) fn audits(data: &GameData) -> Audits<'_> {
    let has_moves = data
        .rules
        .values()
        .any(|rule| matches!(rule.each, Subject::Move { .. } | Subject::Entry { .. }));
    if has_moves {
        vec![Box::new(moves::Moves::new(HouseRules::new(data)))]
    } else {
        Vec::new()
    }
}
