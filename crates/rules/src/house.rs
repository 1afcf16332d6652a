//! Rules that a module declares for itself, as expressions. `docs/rules.md` describes them.

mod moves;

use std::cell::Cell;
use std::collections::HashMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::ruleset::Audits;
use crate::script::ast::{Condition, Line, Scalar, Trait, Type};
use crate::script::{Evaluator, Fault, Library, Pieces, RunError, world};
use crate::{
    Finding, GameData, Lang, Piece, RulePage, Ruleset, SIDES, Severity, State, Text, Value, say,
};

/// How many steps one rule may take over one state: under a second.
const FUEL: u32 = 20_000_000;

/// What referees a game that has rules of its own and no others. Every ruleset applies them too.
pub(crate) const RULESET: Ruleset = Ruleset {
    name: "house",
    version: 1,
    check_data: |_| Vec::new(),
    judge: |_| Box::new(|_| Vec::new()),
    audit: |_, _| Vec::new(),
    books: crate::books::PLAIN,
    pages: Vec::<RulePage>::new,
};

/// A rule as its designer wrote it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HouseRule {
    /// What it is tried on.
    pub each: Subject,
    /// What must be true of each.
    pub holds: String,
    /// How much a breach matters.
    pub severity: Severity,
    /// What to say of a breach, with values in braces.
    pub message: Text,
}

/// What a [`HouseRule`] is tried on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// Each piece of this kind.
    Piece(String),
    /// Each place of this map that has pieces.
    Location(String),
    /// Each side that a player can take.
    Side,
    /// Where each piece of a kind has gone on a map, within one step of the turn tracker.
    Move {
        /// The kind's id.
        kind: String,
        /// The map's id.
        map: String,
        /// What it costs to enter a place.
        cost: String,
    },
}

/// The part of a rule that has a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// [`HouseRule::holds`]
    Holds,
    /// The cost of a [`Subject::Move`].
    Cost,
    /// [`HouseRule::message`], in this language.
    Message(Lang),
}

/// A rule that has been checked.
struct Checked<'d> {
    id: &'d str,
    rule: &'d HouseRule,
    holds: Condition,
    cost: Option<Condition>,
    message: Vec<(Lang, Line)>,
}

impl HouseRule {
    /// An error, unless told otherwise.
    pub fn new(each: Subject, holds: impl Into<String>, message: Text) -> Self {
        Self {
            each,
            holds: holds.into(),
            severity: Severity::Error,
            message,
        }
    }

    /// Its mistakes, such as an unknown field or a number compared with a word.
    pub fn faults(&self, data: &GameData, library: &Library) -> Vec<(Part, Fault)> {
        self.check("", data, library).err().unwrap_or_default()
    }

    fn check<'d>(
        &'d self,
        id: &'d str,
        data: &GameData,
        library: &Library,
    ) -> Result<Checked<'d>, Vec<(Part, Fault)>> {
        let terrain = |map: &str| ("terrain", world::terrain_type(data, Some(map)));
        let variables = match &self.each {
            Subject::Piece(kind) => vec![("this", Type::member_of(data, kind))],
            Subject::Location(map) => vec![("this", world::place_type(data, map)), terrain(map)],
            Subject::Side => vec![("this", Type::Row(SIDES.to_owned()))],
            Subject::Move { kind, map, .. } => {
                let place = world::place_type(data, map);
                vec![
                    ("this", Type::member_of(data, kind)),
                    ("from", place.clone()),
                    ("to", place),
                    ("cost", Type::Number),
                    ("steps", Type::Number),
                ]
            }
        };
        let mut faults = Vec::new();
        let mut note = |part: Part, found: Vec<Fault>| {
            faults.extend(found.into_iter().map(|fault| (part, fault)))
        };
        let holds = library
            .rule(data, &variables, &Type::Flag, &self.holds)
            .map_err(|found| note(Part::Holds, found));
        let cost = match &self.each {
            Subject::Move { map, cost, .. } => {
                let variables = [
                    variables[0].clone(),
                    terrain(map),
                    ("road", Type::Flag),
                    ("river", Type::Flag),
                ];
                library
                    .rule(data, &variables, &Type::Number, cost)
                    .map(Some)
                    .map_err(|found| note(Part::Cost, found))
            }
            _ => Ok(None),
        };
        let mut wording = |&lang: &Lang| {
            let line = library.rule_line(data, &variables, self.message.get(lang));
            line.map(|line| (lang, line))
                .map_err(|found| note(Part::Message(lang), found))
        };
        let message: Vec<_> = Lang::ALL.iter().map(&mut wording).collect();
        match (holds, cost, message.into_iter().collect()) {
            (Ok(holds), Ok(cost), Ok(message)) => Ok(Checked {
                id,
                rule: self,
                holds,
                cost,
                message,
            }),
            _ => Err(faults),
        }
    }
}

/// A game's own rules, ready to apply.
struct House<'d> {
    data: &'d GameData,
    library: Library,
    rules: Vec<Checked<'d>>,
    /// The ids of rules that this release cannot read.
    unread: Vec<&'d str>,
}

impl<'d> House<'d> {
    fn new(data: &'d GameData) -> Self {
        let mut house = Self {
            data,
            library: Library::default(),
            rules: Vec::new(),
            unread: Vec::new(),
        };
        for file in data
            .scripts
            .library
            .iter()
            .filter(|_| !data.rules.is_empty())
        {
            // A rule that needs a faulty formula fails in its turn.
            house.library.add(data, file);
        }
        for (id, rule) in &data.rules {
            match rule.check(id, data, &house.library) {
                Ok(rule) => house.rules.push(rule),
                Err(_) => house.unread.push(id),
            }
        }
        house
    }

    fn evaluator<'a>(
        &'a self,
        state: &'a State,
        pieces: &'a Pieces<'a>,
        fuel: &'a Cell<u32>,
    ) -> Evaluator<'a> {
        Evaluator {
            data: self.data,
            library: &self.library,
            state,
            pieces: Some(pieces),
            player: "",
            fuel,
        }
    }

    fn judge(&self, rule: &Checked<'_>, state: &State) -> Result<Vec<Finding>, RunError> {
        let (data, fuel, everywhere) = (self.data, Cell::new(FUEL), Pieces::new(&state.pieces));
        let word = |word: &str| Scalar::Word(word.to_owned());
        let on_maps = || state.pieces.iter().filter(|piece| piece.map.is_some());
        let now = self.evaluator(state, &everywhere, &fuel);
        let mut found = Vec::new();
        match &rule.rule.each {
            Subject::Piece(kind) => {
                for piece in on_maps().filter(|piece| piece.property("kind") == Some(kind)) {
                    found.extend(
                        rule.breach(&now, &[word(piece.serial())])?
                            .map(|finding| about(finding, &[piece])),
                    );
                }
            }
            Subject::Location(map) => {
                let mut places: IndexMap<_, Vec<&Piece>> = IndexMap::new();
                for piece in on_maps()
                    .filter(|piece| piece.location.is_some() && world::is_on(data, piece, map))
                {
                    places
                        .entry((&piece.map, &piece.location))
                        .or_default()
                        .push(piece);
                }
                for here in places.values() {
                    let read = |what| world::read(data, "", Some(here[0]), &what);
                    let within = everywhere.narrowed_to(here);
                    let breach = rule.breach(
                        &self.evaluator(state, &within, &fuel),
                        &[read(Trait::Place), read(Trait::Terrain)],
                    )?;
                    found.extend(breach.map(|finding| about(finding, here)));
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
                    found.extend(rule.breach(&now, &[word(side)])?);
                }
            }
            Subject::Move { .. } => {}
        }
        // Two copies of a unique piece are one fault.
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

impl Checked<'_> {
    /// The finding, if the rule does not hold with these variables.
    fn breach(
        &self,
        now: &Evaluator<'_>,
        variables: &[Scalar],
    ) -> Result<Option<Finding>, RunError> {
        if now.holds(&self.holds.holds, &mut frame(variables, self.holds.locals))? {
            return Ok(None);
        }
        let mut message = Text::default();
        for (lang, line) in &self.message {
            message = message.with(
                *lang,
                now.sentence(&line.parts, *lang, &[], &mut frame(variables, line.locals))?,
            );
        }
        Ok(Some(Finding::new(
            self.rule.severity,
            rule_id(self.id),
            message,
        )))
    }
}

fn frame(variables: &[Scalar], size: usize) -> Vec<Scalar> {
    let mut frame = variables.to_vec();
    frame.resize(size, Scalar::none());
    frame
}

/// The id that the findings of a module's own rule carry.
pub fn rule_id(id: &str) -> String {
    format!("{}/{id}", RULESET.name)
}

fn about(mut finding: Finding, pieces: &[&Piece]) -> Finding {
    finding.location = pieces.first().and_then(|piece| piece.location.clone());
    finding.pieces(pieces.iter().map(|piece| &piece.id))
}

fn too_long(id: &str) -> Finding {
    let message = say!(
        "This rule was not checked: it takes more than {FUEL} steps.",
        "Esta regla no se comprobó: necesita más de {FUEL} pasos."
    );
    Finding::error(rule_id(id), message).hint(say!(
        "its designer should nest fewer counts",
        "su autor debería anidar menos recuentos"
    ))
}

pub(crate) fn judge(data: &GameData, state: &State) -> Vec<Finding> {
    let house = House::new(data);
    let unread = house.unread.iter().map(|id| {
        let message = say!(
            "This rule was not checked: this Liege cannot read it.",
            "Esta regla no se comprobó: este Liege no la entiende."
        );
        Finding::error(rule_id(id), message).hint(say!("upgrade Liege", "actualiza Liege"))
    });
    let found = house.rules.iter().flat_map(|rule| {
        house
            .judge(rule, state)
            .unwrap_or_else(|_| vec![too_long(rule.id)])
    });
    unread.chain(found).collect()
}

pub(crate) fn audits(data: &GameData) -> Audits<'_> {
    let has_moves = data
        .rules
        .values()
        .any(|rule| matches!(rule.each, Subject::Move { .. }));
    if has_moves {
        vec![Box::new(moves::Moves::new(House::new(data)))]
    } else {
        Vec::new()
    }
}
