//! Piece and prototype definitions that cannot be decoded.

use liege_rules::{Severity, say};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNREADABLE: Rule = Rule {
    id: "vassal/unreadable-piece",
    explanation: || {
        say!(
            "The text of a piece or prototype is not a whole definition, so Vassal cannot make the piece, and may not open the module at all. The editor never writes this: it comes from changing the build file with another tool.",
            "El texto de una pieza o de un prototipo no es una definición completa, y Vassal no puede crear la pieza, y quizá ni abra el módulo. El editor nunca escribe algo así: viene de modificar el archivo de construcción con otra herramienta."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    for (place, error) in &context.unreadable {
        let message = say!(
            "{error}",
            "no se puede leer la definición de una pieza ({error})"
        );
        let hint = say!(
            "restore it from an earlier version, or define it again in the editor",
            "recupérala de una versión anterior o defínela de nuevo en el editor"
        );
        report.add(
            place,
            Problem::new(Severity::Error, place, message).hint(hint),
        );
    }
}
