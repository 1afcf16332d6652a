//! Piece and prototype definitions that cannot be decoded.

use liege_rules::{Severity, say};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNREADABLE: Rule = Rule {
    id: "vassal/unreadable-piece",
    explanation: || {
        say!(
            "The text of a piece or prototype is not a whole definition, so Vassal cannot make the piece, and may not open the module at all. The editor never writes this: it comes from changing the build file with another tool. It is not reported in a module with Java classes of its own, which may read other formats.",
            "El texto de una pieza o de un prototipo no es una definición completa, y Vassal no puede crear la pieza, y quizá ni abra el módulo. El editor nunca escribe algo así: viene de modificar el archivo de construcción con otra herramienta. No se señala en un módulo con clases Java propias, que pueden leer otros formatos."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    for (place, message) in &context.unreadable {
        let hint = say!(
            "restore it from an earlier version, or define it again in the editor",
            "recupérala de una versión anterior o defínela de nuevo en el editor"
        );
        report.add(
            place,
            Problem::new(Severity::Error, place, message.clone()).hint(hint),
        );
    }
}
