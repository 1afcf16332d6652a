//! An extension's additions to components that its module does not have.

use liege_rules::{Severity, say};
use liege_vassal::editor;

use crate::companions::FileRole;
use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNKNOWN: Rule = Rule {
    id: "vassal/unknown-extension-target",
    explanation: || {
        say!(
            "An extension adds to a component that the module does not have. Vassal then refuses to load the extension. It usually means that the module was rearranged since.",
            "Una extensión añade algo a un componente que el módulo no tiene, y Vassal se niega a cargarla. Suele deberse a que el módulo se reorganizó después."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    let FileRole::Extension { own, .. } = context.role else {
        return;
    };
    for addition in own.children_of("ExtensionElement") {
        let target = addition.get_or_empty("target");
        if context.module.build_file().find_by_path(target).is_none() {
            let path = editor::path(target);
            let message = say!(
                "the module has no `{path}` to add to, so Vassal refuses the extension",
                "el módulo no tiene `{path}`, al que se añade algo, así que Vassal rechaza la extensión"
            );
            let hint = say!(
                "open the extension with the version of the module that it was made for, and move what it adds",
                "abre la extensión con la versión del módulo para la que se hizo y mueve lo que añade"
            );
            report.add(
                &path,
                Problem::new(Severity::Error, &path, message).hint(hint),
            );
        }
    }
}
