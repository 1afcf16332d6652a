//! Sounds and help pages that are asked for, but are not there.

use liege_rules::{Severity, say};
use liege_vassal::traits::{TraitKind, play_sound};

use crate::report::{Fault, Report};
use crate::rule::Rule;
use crate::subject::{Action, Subject};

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
            "A text or PDF help file, or an HTML chart, names a file that is not in the module, so players cannot open it.",
            "Un archivo de ayuda de texto o PDF, o una tabla HTML, nombra un archivo que no está en el módulo, y los jugadores no pueden abrirlo."
        )
    },
    check: help,
};

fn sounds(subject: &Subject, report: &mut Report) {
    if !subject.is_complete() {
        return;
    }
    let fault = |expression: &str| {
        let name = subject
            .constant(expression)
            .filter(|name| !name.is_empty())?;
        if subject.files.find(&format!("sounds/{name}")).is_some() {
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
            Fault::new(Severity::Error, &name, message)
                .suggest(subject.files.names_in("sounds/"), hint),
        )
    };
    for item in subject
        .own_traits()
        .filter(|each| each.kind() == TraitKind::PlaySound)
    {
        if let Some(fault) = fault(&item.get(play_sound::SOUND)) {
            report.add(&Action(item), fault);
        }
    }
    for button in subject
        .own_components()
        .filter(|each| each.flag_or("doSound", false))
    {
        if let Some(fault) = fault(button.get_or_empty("soundClip")) {
            report.add(button, fault);
        }
    }
}

fn help(subject: &Subject, report: &mut Report) {
    if !subject.is_complete() {
        return;
    }
    for component in subject.own_components() {
        let name = match component.class() {
            "HelpFile"
                if component
                    .get("fileType")
                    .is_none_or(|kind| kind == "archive") =>
            {
                component.get_or_empty("fileName")
            }
            "HtmlChart" => component.get_or_empty("fileName"),
            "BrowserPDFFile" => component.get_or_empty("pdfFile"),
            _ => continue,
        };
        // Vassal has these of its own.
        let is_built_in = name.starts_with('/') || name == "Intro.txt";
        if name.is_empty() || is_built_in || subject.files.find(name).is_some() {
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
            Fault::new(Severity::Warning, name, message).suggest(subject.files.names_in(""), hint),
        );
    }
}
