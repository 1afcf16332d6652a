//! Versions and file names that Vassal's game library refuses on upload.

use liege_rules::{Severity, Text, say};
use liege_vassal::Metadata;

use crate::companions::FileRole;
use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const VERSION: Rule = Rule {
    id: "vassal/library-version",
    explanation: || {
        say!(
            "Vassal's game library takes only files whose `moduledata` gives a strict semantic version of the module, such as `1.0.0` or `2.1.0-beta.3`. Play is not affected.",
            "La biblioteca de juegos de Vassal solo admite archivos cuyo `moduledata` dé una versión semántica estricta del módulo, como `1.0.0` o `2.1.0-beta.3`. No afecta al juego."
        )
    },
    check: version,
};

pub(super) const FILE_NAME: Rule = Rule {
    id: "vassal/library-file-name",
    explanation: || {
        say!(
            "Vassal's game library takes only file names that work on every system: at most 255 bytes, with none of `\" ' * / : < > ? | \\`, no control character, no `..`, no space at either end, no final full stop, and not a name that Windows reserves. Play is not affected.",
            "La biblioteca de juegos de Vassal solo admite nombres de archivo válidos en todos los sistemas: 255 bytes como máximo, sin `\" ' * / : < > ? | \\`, sin caracteres de control, sin `..`, sin espacios en los extremos, sin punto final y que no estén reservados en Windows. No afecta al juego."
        )
    },
    check: file_name,
};

fn version(context: &LintContext, report: &mut Report) {
    let problem = match Metadata::of_module(context.archive).map(|metadata| metadata.version) {
        Some(version) if semver::Version::parse(&version).is_ok() => return,
        Some(version) => {
            let message = say!(
                "the module's version `{version}` is not a semantic version, so Vassal's game library refuses the file",
                "la versión del módulo, `{version}`, no es semántica, así que la biblioteca de juegos de Vassal rechaza el archivo"
            );
            let example = to_semver(&version).unwrap_or_else(|| "1.0.0".into());
            let hint = match context.role {
                FileRole::Module(_) => say!(
                    "use three numbers, as in `{example}`",
                    "usa tres números, como en `{example}`"
                ),
                _ => say!(
                    "save the extension again with a module whose version is like `{example}`",
                    "guarda de nuevo la extensión con un módulo cuya versión sea como `{example}`"
                ),
            };
            Problem::new(Severity::Warning, &version, message).hint(hint)
        }
        // `vassal/malformed-xml` reports why it cannot be read.
        None if context
            .malformed_xml
            .iter()
            .any(|it| it.entry == "moduledata") =>
        {
            return;
        }
        None => {
            let message = say!(
                "the file has no `moduledata` to give its version, so Vassal's game library refuses it",
                "el archivo no tiene un `moduledata` que dé su versión, así que la biblioteca de juegos de Vassal lo rechaza"
            );
            let hint = say!(
                "open and save it in Vassal's editor",
                "ábrelo y guárdalo en el editor de Vassal"
            );
            Problem::new(Severity::Warning, "moduledata", message).hint(hint)
        }
    };
    report.add(&context.root_place(), problem);
}

/// Pads a version to a semantic one: `1.2.0` for `1.2` or `v1.2`.
fn to_semver(version: &str) -> Option<String> {
    let version = version.trim_start_matches(['v', 'V']);
    let mut padded = ["", ".0", ".0.0"]
        .into_iter()
        .map(|zeros| format!("{version}{zeros}"));
    padded.find(|version| semver::Version::parse(version).is_ok())
}

fn file_name(context: &LintContext, report: &mut Report) {
    let name = context
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    if let Some(reason) = refusal_reason(&name) {
        let message = say!(
            "Vassal's game library refuses the file name `{name}`: {reason}",
            "la biblioteca de juegos de Vassal rechaza el nombre de archivo `{name}`: {reason}",
            reason = reason,
        );
        let hint = say!(
            "rename the file before uploading it",
            "cambia el nombre del archivo antes de subirlo"
        );
        report.add(
            &context.root_place(),
            Problem::new(Severity::Warning, &name, message).hint(hint),
        );
    }
}

fn refusal_reason(name: &str) -> Option<Text> {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .to_ascii_uppercase();
    let is_reserved = matches!(
        stem.as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    );
    let forbidden = name
        .matches(|c: char| c.is_control() || "\"'*/:<>?|\\".contains(c))
        .next();
    Some(
        if let Some(part) = forbidden.or(name.matches("..").next()) {
            say!("it contains `{part}`", "contiene `{part}`")
        } else if name.trim() != name || name.ends_with('.') {
            say!(
                "it starts with a space, or ends with a space or full stop",
                "empieza por un espacio, o acaba en espacio o en punto"
            )
        } else if is_reserved {
            say!("Windows reserves `{stem}`", "Windows reserva `{stem}`")
        } else if name.len() > 255 {
            say!("it is over 255 bytes long", "tiene más de 255 bytes")
        } else {
            return None;
        },
    )
}
