//! Rules about fleeing units and morale tests.
//!
//! The tests owed are calculated here from what happens on the table. The count on the pieces is
//! trusted only in the first known position.

use std::collections::HashSet;

use indexmap::IndexMap;
use liege_rules::audit::{Audit, Change, Gap, Step};
use liege_rules::{Finding, GameData, Piece, Record, RulePage, State, Text, say};

use super::army::{self, IN_COMMAND, Unit, UnitId};
use crate::row_ref::RowRef;

const RALLIED: &str = "skirmish/rallied";
const OWED_TEST: &str = "skirmish/owed-test";

/// The row of `measures` with the distance at which a broken unit forces its friends to test.
pub const PANIC: &str = "panic";

pub fn pages() -> [RulePage; 2] {
    [
        RulePage {
            id: RALLIED,
            summary: say!(
                "A fleeing unit never recovers.",
                "Una unidad que huye no se recupera nunca."
            ),
            explanation: say!(
                "This is checked in a log, and between two saves. Only an officer may escape a rout.\n\n\
                 Example: Red's militia flee, and Red then takes the Fleeing mark off them.",
                "Se comprueba en un registro, y entre dos partidas guardadas. Solo un oficial puede salvarse de una huida.\n\n\
                 Ejemplo: La milicia de Rojo huye, y luego Rojo le quita la marca de En huida."
            ),
        },
        RulePage {
            id: OWED_TEST,
            summary: say!(
                "A unit rolls each morale test that it owes before the initiative passes.",
                "Una unidad tira cada chequeo de moral que debe antes de que cambie la iniciativa."
            ),
            explanation: say!(
                "It owes one for each element lost, for each officer lost or fleeing within 20 cm, and for each friendly unit of its type or a higher \
                 that flees or is eliminated within 20 cm. Distances are between centres. Lines of sight and charges are not judged. \
                 Tests still owed where the game ends are a note.\n\n\
                 Example: Blue's captain falls 15 cm from the crossbowmen, and the initiative passes before they test.",
                "Debe uno por cada elemento perdido, por cada oficial que cae o huye a 20 cm o menos, y por cada unidad amiga de tipo igual o superior \
                 que huye o es eliminada a 20 cm o menos. Se mide entre centros. No se juzgan las líneas de visión ni las cargas. \
                 Los chequeos pendientes al acabar la partida son una nota.\n\n\
                 Ejemplo: El capitán de Azul cae a 15 cm de los ballesteros, y la iniciativa cambia sin que chequeen."
            ),
        },
    ]
}

type Units<'a> = IndexMap<UnitId, Unit<'a>>;

pub struct Morale<'d> {
    data: &'d GameData,
    /// The cause of each test that a unit owes, oldest first.
    owed: IndexMap<UnitId, Vec<Text>>,
    /// The units that have been seen to flee, and are still on the table.
    broken: HashSet<UnitId>,
}

impl<'d> Morale<'d> {
    pub fn new(data: &'d GameData, state: &State) -> Self {
        let units = army::units(data, &state.pieces);
        let earlier = say!("a test marked earlier", "un chequeo marcado antes");
        let standing = units.iter().filter(|(_, unit)| !unit.is_fleeing());
        let owed =
            standing.map(|(id, unit)| (id.clone(), vec![earlier.clone(); unit.tests_shown()]));
        Self {
            data,
            owed: owed.collect(),
            broken: broken(&units),
        }
    }

    fn follow(&mut self, state: &State, changes: &[Change], records: &[Record]) {
        let units = army::units(self.data, &state.pieces);
        let unit_of = |record: &Record| UnitId::new(record.get("side"), record.get("unit"));
        for id in records
            .iter()
            .filter(|it| it.what == "morale")
            .filter_map(unit_of)
        {
            if let Some(causes) = self.owed.get_mut(&id).filter(|it| !it.is_empty()) {
                causes.remove(0);
            }
        }
        // An element that is deleted by hand has left the table, and is no casualty.
        if records.iter().any(|it| it.what == "losses") {
            self.count_losses(&units, changes);
        }
        for (id, unit) in units.iter().filter(|(_, unit)| unit.is_fleeing()) {
            if !self.broken.contains(id) {
                let cause = say!("{unit} fled", "{unit} huyó", unit = unit.name);
                self.spread_panic(&units, unit, &cause);
            }
        }
        for change in changes
            .iter()
            .filter(|it| it.of("fate").is_some_and(|(old, _)| old == IN_COMMAND))
        {
            change
                .after
                .iter()
                .for_each(|officer| self.lose_officer(&units, officer));
        }
        self.broken = broken(&units);
        self.owed
            .retain(|id, _| units.get(id).is_some_and(|unit| !unit.is_fleeing()));
    }

    fn count_losses(&mut self, units: &Units<'_>, changes: &[Change]) {
        let gone = changes
            .iter()
            .filter(|it| it.after.is_none())
            .flat_map(|it| &it.before);
        for (id, lost) in army::units(self.data, gone) {
            if units.contains_key(&id) {
                let cause = say!("it lost an element", "perdió un elemento");
                self.owed
                    .entry(id)
                    .or_default()
                    .extend(vec![cause; lost.elements.len()]);
            } else if !lost.is_fleeing() {
                let cause = say!(
                    "{unit} was eliminated",
                    "{unit} fue eliminada",
                    unit = lost.name
                );
                self.spread_panic(units, &lost, &cause);
            }
        }
    }

    /// Requires a test of each nearby friend that does not outrank a unit which fled or was eliminated.
    fn spread_panic(&mut self, units: &Units<'_>, broken: &Unit<'_>, cause: &Text) {
        let data = self.data;
        let reach = RowRef::of(data, "measures", PANIC).map_or(0, |it| it.number("value"));
        self.require_tests(units, cause, |unit| {
            unit.side == broken.side
                && unit.standing() <= broken.standing()
                && broken
                    .elements
                    .iter()
                    .any(|it| unit.is_near(data, it, reach))
        });
    }

    /// Requires a test of each unit within reach of an officer who fell or fled.
    fn lose_officer(&mut self, units: &Units<'_>, officer: &Piece) {
        let data = self.data;
        let Some(rank) =
            RowRef::of_piece(data, officer, "officer").and_then(|it| it.one_of("rank"))
        else {
            return;
        };
        let cause = say!(
            "the {rank} fell or fled",
            "el {rank} cayó o huyó",
            rank = rank.name()
        );
        self.require_tests(units, &cause, |unit| {
            officer.property("side") == Some(&unit.side)
                && unit.is_near(data, officer, rank.number("reach"))
        });
    }

    fn require_tests(&mut self, units: &Units<'_>, cause: &Text, owes: impl Fn(&Unit<'_>) -> bool) {
        for (id, _) in units.iter().filter(|(_, unit)| owes(unit)) {
            self.owed.entry(id.clone()).or_default().push(cause.clone());
        }
    }

    /// Clears every test owed, with a finding for each unit that owed any.
    fn report_owed(
        &mut self,
        state: &State,
        finding: fn(&Text, usize, &Text) -> Finding,
    ) -> Vec<Finding> {
        let units = army::units(self.data, &state.pieces);
        let owed = self.owed.drain(..).filter(|(_, causes)| !causes.is_empty());
        let findings = owed.filter_map(|(id, causes)| {
            let distinct: indexmap::IndexSet<_> = causes.iter().collect();
            let why = Text::each(|lang| {
                distinct
                    .iter()
                    .map(|it| it.get(lang))
                    .collect::<Vec<_>>()
                    .join("; ")
            });
            let unit = units.get(&id)?;
            Some(unit.blame(finding(&unit.name, causes.len(), &why)))
        });
        findings.collect()
    }

    fn rallied(&self, changes: &[Change]) -> Vec<Finding> {
        let calmed = changes
            .iter()
            .filter(|it| it.before.as_ref().is_some_and(army::is_fleeing));
        let calmed = calmed
            .flat_map(|it| &it.after)
            .filter(|it| !army::is_fleeing(it));
        let finding = |unit: Unit<'_>| {
            let message = say!(
                "{unit} was fleeing, and has recovered",
                "{unit} estaba huyendo, y se ha recuperado",
                unit = unit.name
            );
            let hint = say!(
                "if it was marked by mistake, use Undo",
                "si se marcó por error, usa Deshacer"
            );
            unit.blame(Finding::error(RALLIED, message).hint(hint))
        };
        army::units(self.data, calmed)
            .into_values()
            .map(finding)
            .collect()
    }
}

fn broken(units: &Units<'_>) -> HashSet<UnitId> {
    let fleeing = units.iter().filter(|(_, unit)| unit.is_fleeing());
    fleeing.map(|(id, _)| id.clone()).collect()
}

fn tests(count: usize) -> Text {
    match count {
        1 => say!("a morale test", "un chequeo de moral"),
        _ => say!("{count} morale tests", "{count} chequeos de moral"),
    }
}

fn skipped(unit: &Text, count: usize, why: &Text) -> Finding {
    let message = say!(
        "{unit} still owed {tests} when the initiative passed: {why}",
        "{unit} aún debía {tests} al cambiar la iniciativa: {why}",
        unit = unit,
        tests = tests(count),
        why = why
    );
    Finding::error(OWED_TEST, message)
}

fn pending(unit: &Text, count: usize, why: &Text) -> Finding {
    let message = say!(
        "{unit} owes {tests}: {why}",
        "{unit} debe {tests}: {why}",
        unit = unit,
        tests = tests(count),
        why = why
    );
    Finding::note(OWED_TEST, message)
}

impl Audit for Morale<'_> {
    fn step(&mut self, step: &Step<'_>) -> Vec<Finding> {
        self.follow(step.state, step.changes, step.records);
        let mut findings = self.rallied(step.changes);
        if step.is_new_turn {
            findings.extend(self.report_owed(step.state, skipped));
        }
        findings
    }

    fn gap(&mut self, gap: &Gap<'_>) -> Vec<Finding> {
        // With no record written, no test was rolled. Within a turn, little can have moved since.
        if gap.records == 0 && gap.turns == 0 {
            self.follow(gap.after, gap.changes, &[]);
        } else {
            *self = Self::new(self.data, gap.after);
        }
        self.rallied(gap.changes)
    }

    fn finish(&mut self, state: &State) -> Vec<Finding> {
        self.report_owed(state, pending)
    }
}
