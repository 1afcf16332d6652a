//! Turns drawing failures into findings at the line that the designer must change.

use std::collections::HashSet;

use liege_art::ErrorKind;
use liege_art::map::MapError;
use liege_reader::{ErrorCode, Folder, position_in};
use liege_rules::{Finding, Text, say};

/// The thing that was being drawn, as a cell of the source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourceCell {
    pub table: String,
    pub row: Option<String>,
    pub field: Option<String>,
}

impl SourceCell {
    pub fn row(table: &str, row: &str) -> Self {
        Self {
            table: table.to_owned(),
            row: Some(row.to_owned()),
            field: None,
        }
    }
}

#[derive(Debug)]
pub enum Failure {
    Art(liege_art::Error),
    Other { message: Text, hint: Text },
}

impl From<liege_art::Error> for Failure {
    fn from(error: liege_art::Error) -> Self {
        Self::Art(error)
    }
}

impl From<MapError> for Failure {
    fn from(error: MapError) -> Self {
        match error {
            MapError::Drawing(error) => Self::Art(error),
            error => Self::Other {
                message: say!(
                    "cannot draw the map: {error}",
                    "no se puede dibujar el mapa: {error}"
                ),
                hint: error.hint().map_or_else(
                    || say!("change the map's numbers", "cambia las cifras del mapa"),
                    Text::from,
                ),
            },
        }
    }
}

pub fn findings(
    failures: Vec<(SourceCell, Failure)>,
    folder: &Folder,
    source_is_valid: bool,
) -> Vec<Finding> {
    let mut seen = HashSet::new();
    let mut findings = Vec::new();
    for (subject, failure) in failures {
        let finding = match failure {
            Failure::Art(error)
                if !source_is_valid && may_follow_from_source_error(&error.kind) =>
            {
                continue;
            }
            Failure::Art(error) => art_finding(&error, &subject, folder),
            Failure::Other { message, hint } => at(
                &subject,
                Finding::error(ErrorCode::Art.rule(), message).hint(hint),
            ),
        };
        // One mistake in a template fails for every piece, and is reported once.
        if seen.insert((
            finding.message.clone(),
            finding.file.clone(),
            finding.position.clone(),
            finding.cell.clone(),
        )) {
            findings.push(finding);
        }
    }
    findings
}

fn may_follow_from_source_error(kind: &ErrorKind) -> bool {
    match kind {
        ErrorKind::Template(why) => !why.starts_with("syntax error"),
        kind => matches!(kind, ErrorKind::Undefined(_) | ErrorKind::BadColor(_)),
    }
}

fn at(subject: &SourceCell, finding: Finding) -> Finding {
    finding.cell(
        &subject.table,
        subject.row.as_deref(),
        subject.field.as_deref(),
    )
}

fn art_finding(error: &liege_art::Error, subject: &SourceCell, folder: &Folder) -> Finding {
    let why = &error.kind;
    let fault = match why {
        ErrorKind::MissingFile(_) | ErrorKind::PathOutsideFolder(_) | ErrorKind::UnknownFont(_) => {
            ErrorCode::MissingFile
        }
        _ => ErrorCode::Art,
    };
    let hint = match (why.hint(), why) {
        (Some(hint), _) => hint.into(),
        (None, ErrorKind::BadFile { path, .. }) if !path.ends_with(".svg") => say!(
            "save the file again from the program that made it",
            "guarda de nuevo el archivo desde el programa que lo creó"
        ),
        (None, _) => say!(
            "see docs/designers/templates.md",
            "consulta docs/designers/templates.md"
        ),
    };
    let mut finding =
        Finding::error(fault.rule(), say!("{why}", "no se puede dibujar: {why}")).hint(hint);

    // A missing character comes from the data, so it is reported there and not in the template.
    let is_data = matches!(why, ErrorKind::MissingCharacter(_)) && subject.row.is_some();
    let file = error
        .path
        .as_ref()
        .filter(|_| !is_data)
        .and_then(|path| Some((path, folder.read(path).ok()?)));
    let Some((path, bytes)) = file else {
        return at(subject, finding);
    };
    finding.file = Some(folder.path(path).display().to_string());
    let text = liege_text::decode(&bytes).into_owned();
    let whole_line = || {
        let start = text
            .split_inclusive('\n')
            .take(error.line?.saturating_sub(1))
            .map(str::len)
            .sum();
        Some(start..usize::MAX)
    };
    finding.position = error
        .span
        .clone()
        .or_else(whole_line)
        .map(|bytes| position_in(text, bytes));
    finding.found = subject
        .row
        .as_ref()
        .map(|row| say!("while drawing `{row}`", "al dibujar `{row}`"));
    finding
}
