//! Sounds and help pages that a module uses but does not have.

use liege_rules::{Severity, say};
use liege_vassal::traits::{TraitKind, play_sound};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const MISSING_SOUND: Rule = Rule {
    id: "vassal/missing-sound",
    explanation: || {
        say!(
            "A Play Sound trait or an Action Button names a sound that is not in `sounds/`. Players get an error each time instead of the sound. Names that an expression gives are not checked.",
            "Un rasgo Play Sound o un Action Button nombra un sonido que no está en `sounds/`. Los jugadores reciben un error cada vez en lugar del sonido. No se comprueban los nombres que da una expresión."
        )
    },
    check: sounds,
};

pub(super) const MISSING_HELP: Rule = Rule {
    id: "vassal/missing-help",
    explanation: || {
        say!(
            "A help file or an HTML chart names a file that is not in the module, so players cannot open it.",
            "Un archivo de ayuda o una tabla HTML nombra un archivo que no está en el módulo, y los jugadores no pueden abrirlo."
        )
    },
    check: help,
};

fn sounds(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    let problem = |expression: &str| {
        let name = context
            .constant(expression)
            .filter(|name| !name.is_empty())?;
        if context.files.find(&format!("sounds/{name}")).is_some() {
            return None;
        }
        let message = say!(
            "the sound `{name}` is missing, so players get an error instead",
            "falta el sonido `{name}`, así que los jugadores reciben un error en su lugar"
        );
        let hint = say!(
            "add the sound in the editor, or choose another",
            "añade el sonido en el editor o elige otro"
        );
        Some(
            Problem::new(Severity::Error, &name, message)
                .suggest(context.files.names_in("sounds/"), hint),
        )
    };
    for item in context
        .own_traits()
        .filter(|each| each.kind() == TraitKind::PlaySound)
    {
        if let Some(problem) = problem(&item.get(play_sound::SOUND)) {
            report.add(&context.action(item), problem);
        }
    }
    for button in context
        .own_components()
        .filter(|each| each.flag_or("doSound", false))
    {
        if let Some(problem) = problem(button.get_or_empty("soundClip")) {
            report.add(button, problem);
        }
    }
}

fn help(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    for component in context.own_components() {
        let name = match component.class() {
            "HelpFile"
                if component
                    .get("fileType")
                    .is_none_or(|kind| kind == "archive") =>
            {
                component.get_or_empty("fileName")
            }
            "HtmlChart" => component.get_or_empty("fileName"),
            // One that starts at an address needs no files.
            "BrowserHelpFile"
                if !component
                    .get_or_empty("startingPage")
                    .contains([':', '$', '{']) =>
            {
                &format!("help/{}", component.get_or_empty("title").replace(' ', "_"))
            }
            "BrowserPDFFile" => component.get_or_empty("pdfFile"),
            _ => continue,
        };
        // These files come with Vassal.
        let is_built_in = name.starts_with('/') || name == "Intro.txt";
        if name.is_empty() || is_built_in || context.files.find(name).is_some() {
            continue;
        }
        let message = say!(
            "the file `{name}` is missing, so this page cannot be opened",
            "falta el archivo `{name}`, así que esta página no se puede abrir"
        );
        let hint = say!(
            "select the file again in the editor",
            "vuelve a elegir el archivo en el editor"
        );
        report.add(
            component,
            Problem::new(Severity::Warning, name, message)
                .suggest(context.files.names_in(""), hint),
        );
    }
}
