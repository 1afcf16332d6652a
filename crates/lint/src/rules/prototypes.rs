//! Prototypes that do not exist, that use themselves, or that expand to too many traits.

use std::collections::{HashMap, HashSet};

use liege_rules::{Severity, say};
use liege_vassal::PrototypeError;
use liege_vassal::traits::{TraitKind, prototype};
use pathfinding::prelude::bfs_loop;

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNKNOWN: Rule = Rule {
    id: "vassal/unknown-prototype",
    explanation: || {
        say!(
            "A Prototype trait names a definition that does not exist. Vassal skips it in silence, so the piece lacks all those commands and properties. Names must match exactly, and are never evaluated as expressions. A name written as a comment, such as `*** Combat ***` or `# to do`, is not reported.",
            "Un rasgo Prototype nombra una definición que no existe. Vassal lo omite sin avisar, y a la pieza le faltan todas esas órdenes y propiedades. Los nombres deben coincidir exactamente y nunca se evalúan como expresiones. No se señala un nombre escrito como comentario, como `*** Combate ***` o `# pendiente`."
        )
    },
    check: unknown,
};

pub(super) const CYCLE: Rule = Rule {
    id: "vassal/prototype-cycle",
    explanation: || {
        say!(
            "A prototype uses itself, directly or through others. Vassal expands it until it reaches its limit on recursion, and shows an Infinite Loop dialog again and again.",
            "Un prototipo se usa a sí mismo, directamente o a través de otros. Vassal lo expande hasta su límite de recursión, y muestra una y otra vez un aviso de bucle infinito."
        )
    },
    check: cycles,
};

pub(super) const VAST: Rule = Rule {
    id: "vassal/vast-piece",
    explanation: || {
        say!(
            "A piece's prototypes nest over 50 deep, or add up to over 20,000 traits, where Liege stops following them. Vassal copies every one of those traits into each such piece in a game.",
            "Los prototipos de una ficha se anidan más de 50 niveles, o suman más de 20.000 rasgos, y ahí Liege deja de seguirlos. Vassal copia todos esos rasgos en cada ficha así de la partida."
        )
    },
    check: vast,
};

fn vast(context: &LintContext, report: &mut Report) {
    let pieces = context.definitions.iter();
    for definition in pieces.filter(|each| each.is_own && !each.is_prototype()) {
        let (_, errors) = context
            .module
            .prototypes()
            .expand_leniently(&definition.piece);
        if errors.contains(&PrototypeError::TooLarge) {
            let message = say!(
                "its prototypes are past the limit of 50 levels or 20000 traits",
                "sus prototipos superan el límite de 50 niveles o 20000 rasgos"
            );
            let hint = say!(
                "look for a prototype that is used many times over",
                "busca un prototipo que se use muchas veces"
            );
            report.add(
                definition,
                Problem::new(Severity::Warning, "", message).hint(hint),
            );
        }
    }
}

fn unknown(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    let known: HashSet<_> = context
        .elements_of_class("PrototypeDefinition")
        .map(|each| each.get_or_empty("name"))
        .collect();
    for using in context
        .own_traits()
        .filter(|each| each.kind() == TraitKind::Prototype)
    {
        let name = using.get(prototype::NAME);
        // Before Vassal had a Comment trait, authors wrote comments as `# …` or `*** … ***` here.
        let is_comment = name.starts_with(['#', '*', '/', '-', '=']) && name.contains(' ');
        if name.is_empty() || is_comment || known.contains(&*name) || context.is_parameter(&name) {
            continue;
        }
        let message = say!(
            "there is no prototype named `{name}`, so its traits are left out",
            "no hay ningún prototipo llamado `{name}`, así que sus rasgos se omiten"
        );
        let hint = say!(
            "define the prototype, or remove this trait",
            "define el prototipo o quita este rasgo"
        );
        report.add(
            &using,
            Problem::new(Severity::Error, &name, message).suggest(known.iter().copied(), hint),
        );
    }
}

fn cycles(context: &LintContext, report: &mut Report) {
    let prototypes = || {
        context
            .definitions
            .iter()
            .filter(|each| each.is_prototype())
    };
    let uses: HashMap<&str, Vec<String>> = prototypes()
        .map(|each| {
            (
                each.element.get_or_empty("name"),
                each.prototypes().map(String::from).collect(),
            )
        })
        .collect();
    let mut reported = HashSet::new();
    for definition in prototypes().filter(|each| each.is_own) {
        let name = definition.element.get_or_empty("name");
        if reported.contains(name) {
            continue;
        }
        let used_by = |user: &&str| uses.get(*user).into_iter().flatten().map(String::as_str);
        let Some(cycle) = bfs_loop(&name, used_by) else {
            continue;
        };
        let route = cycle.join("` > `");
        let message = say!(
            "the prototype `{name}` uses itself: `{route}`",
            "el prototipo `{name}` se usa a sí mismo: `{route}`"
        );
        let hint = say!(
            "remove one of these Prototype traits",
            "quita uno de estos rasgos Prototype"
        );
        report.add(
            definition,
            Problem::new(Severity::Error, name, message).hint(hint),
        );
        reported.extend(cycle);
    }
}
