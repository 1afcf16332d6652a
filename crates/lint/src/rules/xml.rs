//! Entries that are not well-formed XML.

use liege_rules::{Severity, Text, say};
use liege_vassal::module::MalformedXml;
use liege_vassal::{XmlError, XmlErrorKind};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(crate) const MALFORMED: Rule = Rule {
    id: "vassal/malformed-xml",
    explanation: || {
        say!(
            "Vassal reads a module with a strict XML parser, and one fault in the build file stops it. Of `moduledata` and `extensiondata` it keeps what comes before the fault, so it may miss the name or version, which is a warning. If it misses `VassalVersion` in a module from before 3.5, it cannot find the build file. Such faults come from editing these files by hand, or from a script. Only the first in each file is found.",
            "Vassal lee un módulo con un analizador de XML estricto, y un solo fallo en el archivo de construcción lo detiene. De `moduledata` y `extensiondata` conserva lo anterior al fallo, así que puede perder el nombre o la versión, lo que es un aviso. Si pierde `VassalVersion` en un módulo anterior a la 3.5, no encuentra el archivo de construcción. Estos fallos vienen de editar esos archivos a mano o con un programa. Solo se encuentra el primero de cada archivo."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    for malformed in context.malformed_xml {
        add(malformed, report);
    }
}

/// Reports one malformed entry. Also used for a build file too malformed for the other rules to
/// run.
pub(crate) fn add(malformed: &MalformedXml, report: &mut Report) {
    let (entry, XmlError { line, column, kind }) = (malformed.entry, &malformed.error);
    let (severity, effect) = if malformed.is_fatal {
        let effect = say!(
            "Vassal cannot load this file",
            "Vassal no puede cargar este archivo"
        );
        (Severity::Error, effect)
    } else {
        let effect = say!(
            "Vassal may miss the name and version",
            "Vassal puede perder el nombre y la versión"
        );
        (Severity::Warning, effect)
    };
    let message = say!(
        "{effect}, since `{entry}` is not well-formed XML: {cause}",
        "{effect}, porque `{entry}` no es XML bien formado: {cause}",
        effect = effect,
        cause = describe(kind),
    );
    let hint = match kind {
        XmlErrorKind::UnknownEncoding(_) | XmlErrorKind::NotInEncoding(_) => say!(
            "unzip the file, save `{entry}` as UTF-8 with `encoding=\"UTF-8\"` in its first line, and zip it again",
            "descomprime el archivo, guarda `{entry}` como UTF-8 con `encoding=\"UTF-8\"` en su primera línea y vuelve a comprimirlo"
        ),
        _ => say!(
            "unzip the file, mend line {line} of `{entry}` in a text editor, and zip it again",
            "descomprime el archivo, corrige la línea {line} de `{entry}` en un editor de texto y vuelve a comprimirlo"
        ),
    };
    let place = format!("{entry}:{line}:{column}");
    report.add(&place, Problem::new(severity, entry, message).hint(hint));
}

/// The error's own English message, with a Spanish translation.
fn describe(cause: &XmlErrorKind) -> Text {
    let spanish = match cause {
        XmlErrorKind::UnknownEncoding(name) => {
            format!("`{name}` no es el nombre de una codificación")
        }
        XmlErrorKind::NotInEncoding(name) => {
            format!("el texto no está en la codificación `{name}`")
        }
        XmlErrorKind::Declaration(name) => {
            format!("en la línea `<?xml …?>` falta `{name}` o está mal")
        }
        XmlErrorKind::LateDeclaration => "`<?xml` debe ser lo primero del archivo".into(),
        XmlErrorKind::ExternalDoctype => {
            "el `DOCTYPE` nombra un archivo que Vassal no encuentra".into()
        }
        XmlErrorKind::Character(it) => {
            format!("XML no admite el carácter U+{:04X}", u32::from(*it))
        }
        XmlErrorKind::Reference => {
            "un `&` se escribe `&amp;`, salvo que empiece el código de un carácter que XML admita"
                .into()
        }
        XmlErrorKind::UnknownEntity(name) => format!("XML no tiene la entidad `&{name};`"),
        XmlErrorKind::LessThanInValue => {
            "un `<` dentro de un valor se escribe `&lt;`, o bien faltan unas comillas de cierre"
                .into()
        }
        XmlErrorKind::RepeatedAttribute(name) => format!("el atributo `{name}` aparece dos veces"),
        XmlErrorKind::WrongEndTag { open, found } => {
            format!("aparece `</{found}>` con `<{open}>` aún abierto")
        }
        XmlErrorKind::Name => {
            "aquí falta el nombre de una etiqueta o atributo, o bien un `<` debe escribirse `&lt;`"
                .into()
        }
        XmlErrorKind::DashesInComment => "un comentario no puede llevar `--` dentro".into(),
        XmlErrorKind::SectionEnd => "`]]>` se escribe `]]&gt;`".into(),
        XmlErrorKind::Unexpected(character) => format!("`{character}` no va aquí"),
        XmlErrorKind::EndsTooSoon => "el archivo acaba antes de tiempo".into(),
    };
    say!("{cause}", "{spanish}")
}
