//! Properties that are read or set, and that nothing defines.

use std::collections::BTreeSet;

use liege_rules::{Severity, say};
use liege_vassal::traits::{Trait, TraitKind, attachment};

use crate::context::LintContext;
use crate::property_index::{
    defined_by_component, defined_by_trait, read_by_component, read_by_trait, set_by_component,
    set_by_trait,
};
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNDEFINED: Rule = Rule {
    id: "vassal/undefined-property",
    explanation: || {
        say!(
            "A property is read or set, but no piece, component or scenario defines it, and it is none of Vassal's own. Read, it is always blank, which is a warning: it may be misspelt, left over, or meant for an extension. Set Global Property reports Bad Data instead, which is an error. Capital letters count, and names that an expression gives are not checked.",
            "Se lee o se cambia una propiedad que ninguna pieza, componente ni escenario define, y que no es de Vassal. Al leerla siempre está vacía, lo que es un aviso: puede ser una errata, un resto o algo pensado para una extensión. Set Global Property, en cambio, avisa de datos erróneos, y eso es un error. Las mayúsculas cuentan, y no se comprueban los nombres que da una expresión."
        )
    },
    check,
};

/// The properties that Vassal gives to pieces, and those that it gives to some format or other.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "AllLocationsChecked", "AttachCount", "AttachList", "AttachName", "BasicName", "BoardOfCommand", "ClickedX", "ClickedY",
    "CloneID", "CurrentBoard", "CurrentMap", "CurrentX", "CurrentY", "CurrentZone", "DeckName", "DeckPosition", "FlareLocation",
    "FlareMap", "FlareName", "FlareZone", "FromLocation", "IgnoreGrid", "Immobile", "Invisible", "InvisibleToOthers", "IsCargo",
    "LocalizedBasicName", "LocalizedPieceName", "LocationName", "LocationOfCommand", "MapOfCommand", "MatID", "MatName",
    "MatNumCargo", "Moved", "NoStack", "NumberOfLocationsChecked", "Obscured", "ObscuredToOthers", "OldBoard", "OldDeckName",
    "OldLocationName", "OldMap", "OldMat", "OldMatBasicName", "OldMatID", "OldMatOffsetX", "OldMatOffsetY", "OldMatPieceName",
    "OldX", "OldY", "OldZone", "ParentID", "PieceId", "PieceName", "PieceUID", "PropertyValue", "Range", "Restricted",
    "RestrictedMovement", "Selected", "StackPos", "StackSize", "ToLocation", "UniqueID", "ZoneOfCommand", "addToTotal",
    "cannotMove", "column", "commandName", "count", "countPieces", "deckName", "description", "gridLocation", "keepCount",
    "keepDice", "label", "level", "location", "mapName", "menuCommand", "message", "nDice", "nSides", "name", "newPieceName",
    "newTurn", "newValue", "numericalTotal", "numericalValue", "oldLocation", "oldMapName", "oldPieceName", "oldTurn",
    "oldValue", "pieceName", "plus", "previousLocation", "previousMap", "propertyName", "propertyPrompt", "rawCount",
    "rawRolls", "result", "rollDetails", "row", "sentCount", "summary", "tabName", "targetDeck", "value",
];

/// The names that the module defines.
struct Known<'a> {
    context: &'a LintContext<'a>,
    names: BTreeSet<String>,
    globals: BTreeSet<String>,
    attachments: BTreeSet<String>,
    /// The types of the custom traits, which may define any property that they name.
    custom_traits: String,
}

impl<'a> Known<'a> {
    fn of(context: &'a LintContext<'a>) -> Self {
        let games = context.scenarios.iter().filter_map(|it| it.game());
        let saved = games.flat_map(|game| &game.traits).map(|(item, _)| item);
        let defined = context.definitions.iter().flat_map(|it| it.piece.traits());
        let traits: Vec<&Trait> = defined.chain(saved).collect();
        let of_kind = |kind| traits.iter().filter(move |it| it.kind() == kind);
        let mut globals = BTreeSet::from_iter(
            context
                .components
                .iter()
                .flat_map(|it| defined_by_component(it)),
        );
        globals.extend(context.module.unsaved_properties().keys().cloned());
        Self {
            context,
            names: traits
                .iter()
                .flat_map(|it| defined_by_trait(it))
                .chain(globals.iter().cloned())
                .collect(),
            globals,
            attachments: of_kind(TraitKind::Attachment)
                .map(|it| format!("{}_", it.get(attachment::NAME)))
                .collect(),
            custom_traits: of_kind(TraitKind::Unknown)
                .map(|it| it.type_text())
                .collect(),
        }
    }

    fn has(&self, name: &str) -> bool {
        let is_plain = |name: &str| self.names.contains(name) || BUILT_IN.contains(&name);
        // A report can read a piece as it was, and dice and turns number their results and levels.
        let derived = ["old"]
            .into_iter()
            .chain(self.attachments.iter().map(String::as_str));
        let numbered = name.trim_end_matches(|it: char| it.is_ascii_digit());
        is_plain(name)
|| is_plain(&format!("sum_{name}"))
            || derived
                .filter_map(|start| name.strip_prefix(start))
                .any(|rest| self.has(rest))
            || ["result", "level"].contains(&numbered)
            || name.starts_with("CurrentMat")
            // Traits with no name give these, and a layer that follows a number stays as it is.
            || ["", "_Active", "_Level", "_Name", "_Image", "_Facing", "_Degrees"].contains(&numbered)
            || self.custom_traits.contains(name)
            || self.context.module.is_in_custom_code(name)
    }

    fn problem(&self, name: &str, severity: Severity, message: liege_rules::Text) -> Problem {
        let hint = say!(
            "correct the name, or define the property",
            "corrige el nombre, o define la propiedad"
        );
        let known = self
            .names
            .iter()
            .map(String::as_str)
            .chain(BUILT_IN.iter().copied());
        Problem::new(severity, name, message).suggest(known, hint)
    }

    fn problems(&self, read: Vec<String>, set: Vec<String>, sets_global: bool) -> Vec<Problem> {
        let read = read.iter().filter(|name| !self.has(name)).map(|name| {
            let message = say!(
                "nothing defines the property `{name}`, so it is always blank",
                "nada define la propiedad `{name}`, así que siempre está vacía"
            );
            self.problem(name, Severity::Warning, message)
        });
        let is_global =
            |name: &str| self.globals.contains(name) || self.context.module.is_in_custom_code(name);
        let set = set.iter().filter_map(|name| match sets_global {
            true if !is_global(name) => {
                let message = say!(
                    "there is no global property `{name}`, so it cannot be set",
                    "no existe la propiedad global `{name}`, así que no se puede cambiar"
                );
                Some(self.problem(name, Severity::Error, message))
            }
            false if !self.has(name) => {
                let message = say!(
                    "no piece has the Dynamic Property `{name}`, so setting it does nothing",
                    "ninguna pieza tiene la Dynamic Property `{name}`, así que cambiarla no hace nada"
                );
                Some(self.problem(name, Severity::Warning, message))
            }
            _ => None,
        });
        read.chain(set).collect()
    }
}

fn check(context: &LintContext, report: &mut Report) {
    // A piece that cannot be read, or a prototype's parameter, may stand for any property.
    if !context.is_complete() || !context.unreadable.is_empty() || context.is_parameter("$") {
        return;
    }
    let known = Known::of(context);
    for item in context.own_traits().filter(|it| it.definition.is_used) {
        let sets_global = item.kind() == TraitKind::SetGlobalProperty;
        let problems = known.problems(read_by_trait(&item), set_by_trait(&item), sets_global);
        problems
            .into_iter()
            .for_each(|it| report.add(&context.action(item), it));
    }
    for component in context.own_components() {
        let problems = known.problems(
            read_by_component(component),
            set_by_component(component, None),
            false,
        );
        problems
            .into_iter()
            .for_each(|it| report.add(component, it));
    }
}
