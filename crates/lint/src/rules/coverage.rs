//! Notes on the checks that could not be run, so that a skipped check is not taken for a pass.

use liege_rules::{Severity, say};

use crate::context::LintContext;
use crate::report::{Problem, Report, quoted_list};
use crate::rule::Rule;

pub(super) const CUSTOM_CODE: Rule = Rule {
    id: "vassal/custom-code",
    explanation: || {
        say!(
            "The module has Java classes of its own, which may use any image and give a map any board. Their settings are not checked, unused images are not looked for, and a key that they name counts as received. Nothing is wrong.",
            "El módulo tiene clases Java propias, que pueden usar cualquier imagen y dar cualquier tablero a un mapa. Sus ajustes no se comprueban, no se buscan imágenes sin usar, y una tecla que nombren cuenta como recibida. No hay ningún fallo."
        )
    },
    check: custom_code,
};

pub(super) const MODULE_NOT_FOUND: Rule = Rule {
    id: "vassal/module-not-found",
    explanation: || {
        say!(
            "An extension may use anything in its module, so without the module nothing can be called missing. The module is looked for as `NAME.vmod` beside the folder `NAME_ext` that holds the extension, and then by its name beside the extension.",
            "Una extensión puede usar cualquier cosa de su módulo, así que sin él no se puede decir que falte nada. El módulo se busca como `NOMBRE.vmod` junto a la carpeta `NOMBRE_ext` que contiene la extensión, y después por su nombre junto a la extensión."
        )
    },
    check: module_not_found,
};

fn custom_code(context: &LintContext, report: &mut Report) {
    let classes = context.custom_classes();
    let Some(first) = classes.first() else { return };
    let message = say!(
        "custom classes were not checked, and unused images were not looked for: {classes}",
        "no se comprobaron las clases propias ni se buscaron imágenes sin usar: {classes}",
        classes = quoted_list(classes.iter().filter_map(|class| class.rsplit('.').next())),
    );
    report.add(
        &context.root_place(),
        Problem::new(Severity::Note, first, message),
    );
}

fn module_not_found(context: &LintContext, report: &mut Report) {
    if context.is_complete() {
        return;
    }
    let module = context.module.name();
    let message = say!(
        "the module `{module}` was not found, so images, sounds, files, prototypes, places, decks, markers and keys were not checked",
        "no se encontró el módulo `{module}`, así que no se comprobaron imágenes, sonidos, archivos, prototipos, lugares, mazos, marcadores ni teclas"
    );
    let hint = say!(
        "put the extension beside its module, or in the module's `_ext` folder",
        "pon la extensión junto a su módulo o en la carpeta `_ext` del módulo"
    );
    report.add(
        &context.root_place(),
        Problem::new(Severity::Note, module, message).hint(hint),
    );
}
