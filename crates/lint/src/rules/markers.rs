//! Place Marker and Replace With Other traits whose path does not lead to the piece that it names.

use liege_rules::{Severity, say};
use liege_vassal::editor;
use liege_vassal::module::Slot;

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::marker_of;

pub(super) const UNKNOWN: Rule = Rule {
    id: "vassal/unknown-marker",
    explanation: || {
        say!(
            "A Place Marker or Replace With Other trait finds its piece by a path in the editor's tree, which does not follow when the piece is moved or renamed. If the path leads nowhere, Vassal makes a blank piece. If only a name is wrong, it takes the first piece that fits the rest, which may be the right one: that is a warning.",
            "Un rasgo Place Marker o Replace With Other busca su pieza por una ruta en el árbol del editor, que no se actualiza al mover o renombrar la pieza. Si la ruta no lleva a nada, Vassal crea una pieza en blanco. Si solo falla un nombre, toma la primera pieza que encaje con el resto, que puede ser la correcta: eso es un aviso."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    for item in context.own_traits() {
        let path =
            marker_of(&item).filter(|path| !path.starts_with("+/") && !context.is_parameter(path));
        if let Some(problem) = path.and_then(|path| problem(context, &path)) {
            let hint = say!(
                "select the piece again in the trait",
                "vuelve a elegir la pieza en el rasgo"
            );
            report.add(&context.action(item), problem.hint(hint));
        }
    }
}

fn problem(context: &LintContext, path: &str) -> Option<Problem> {
    let Some((_, wanted)) = editor::steps(path).last().filter(|_| path != "null") else {
        let message = say!(
            "no piece is chosen, so the trait makes a blank one",
            "no hay ninguna pieza elegida, así que el rasgo crea una en blanco"
        );
        return Some(Problem::new(Severity::Warning, path, message));
    };
    let Some(found) = context
        .module
        .build_file()
        .find_by_path(path)
        .and_then(Slot::of)
    else {
        let path = editor::path(path);
        let message = say!(
            "there is no piece at `{path}`, so the trait makes a blank one",
            "no hay ninguna pieza en `{path}`, así que el rasgo crea una en blanco"
        );
        return Some(Problem::new(Severity::Error, &wanted, message));
    };
    let taken = found.name();
    // A nameless slot takes its piece's name, which layers and labels may add to.
    let may_be_meant = |slot: Slot| {
        slot.name().is_empty()
            && slot
                .piece()
                .is_ok_and(|piece| wanted.contains(&*piece.basic_name()))
    };
    if taken == wanted || context.module.slots().any(may_be_meant) {
        return None;
    }
    let taken = if taken.is_empty() {
        found.piece().ok()?.basic_name().into_owned()
    } else {
        taken.into()
    };
    let path = editor::path(path);
    let message = say!(
        "there is no piece at `{path}`, so Vassal takes `{taken}` instead",
        "no hay ninguna pieza en `{path}`, así que Vassal toma `{taken}` en su lugar"
    );
    Some(Problem::new(Severity::Warning, &wanted, message))
}
