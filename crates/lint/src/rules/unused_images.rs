//! Images that nothing could ever show.

use std::collections::{BTreeSet, HashSet};

use liege_rules::{Severity, say};
use liege_vassal::traits::{Section, Trait};
use unicode_normalization::UnicodeNormalization;

use super::images;
use crate::report::{Fault, Report, list};
use crate::rule::Rule;
use crate::scenario::Scenario;
use crate::subject::Subject;

pub(super) const UNUSED: Rule = Rule {
    id: "vassal/unused-image",
    explanation: || {
        say!(
            "An image is named nowhere: not by a piece, component, text, help page, translation, SVG or scenario. It only makes the download larger. Images whose names an expression could put together are not reported. Saves and extensions that are kept elsewhere may still use it.",
            "Nada nombra una imagen: ninguna pieza, componente, texto, página de ayuda, traducción, SVG ni escenario. Solo agranda la descarga. No se señalan las imágenes cuyo nombre podría componer una expresión. Puede que aún la usen partidas o extensiones guardadas en otro sitio."
        )
    },
    check,
};

const IMAGE_SUFFIXES: [&str; 5] = [".png", ".gif", ".jpg", ".jpeg", ".svg"];
const TEXT_SUFFIXES: [&str; 8] = [
    "html",
    "htm",
    "css",
    "txt",
    "properties",
    "svg",
    "md",
    "bsh",
];

fn check(subject: &Subject, report: &mut Report) {
    // What cannot be seen or read may use any image.
    let is_unreadable = |scenario: &Scenario| matches!(scenario.content, Some(Err(_)));
    if !subject.is_complete()
        || !subject.unreadable.is_empty()
        || !subject.custom_classes().is_empty()
        || subject.scenarios.iter().any(is_unreadable)
    {
        return;
    }
    let names = subject
        .archive
        .names()
        .filter_map(|entry| Some(entry.strip_prefix("images/")?.nfc().collect()));
    let mut unused = Unused::new(
        names
            .filter(|name: &String| suffix_ends(name).any(|(_, end)| end == name.len()))
            .collect(),
    );

    let saved = subject
        .scenarios
        .iter()
        .filter_map(|scenario| scenario.content());
    saved
        .flat_map(|content| &content.traits)
        .for_each(|(item, _)| unused.read_trait(item));
    subject
        .definitions
        .iter()
        .flat_map(|each| each.piece.traits())
        .for_each(|item| unused.read_trait(item));
    for component in &subject.components {
        images::of_component(component)
            .iter()
            .for_each(|(name, _)| unused.strike(name));
        component
            .attributes
            .iter()
            .for_each(|(_, value)| unused.read(value));
    }
    subject
        .files
        .texts(&TEXT_SUFFIXES)
        .for_each(|text| unused.read(&text));

    let Some(first) = unused.names.first() else {
        return;
    };
    let message = match unused.names.len() {
        1 => say!(
            "the image `{first}` is never used",
            "la imagen `{first}` no se usa"
        ),
        count => say!(
            "{count} images are never used: {names}",
            "hay {count} imágenes que no se usan: {names}",
            names = list(unused.names.iter().map(String::as_str)),
        ),
    };
    let hint = say!(
        "unless older saves or extensions need them, use Tools > Remove Unused Images in the editor",
        "si no las necesitan partidas anteriores ni extensiones, usa Tools > Remove Unused Images en el editor"
    );
    report.add(
        &subject.root(),
        Fault::new(Severity::Warning, first, message).hint(hint),
    );
}

/// The images not yet seen named.
struct Unused {
    names: BTreeSet<String>,
    lengths: BTreeSet<usize>,
    /// The endings of computed names that have been struck.
    endings: HashSet<String>,
}

impl Unused {
    fn new(names: BTreeSet<String>) -> Self {
        Self {
            lengths: names.iter().map(String::len).collect(),
            names,
            endings: HashSet::new(),
        }
    }

    fn strike(&mut self, name: &str) {
        let name: String = name.nfc().collect();
        self.names.remove(&format!("{name}.gif"));
        self.names.remove(&name);
    }

    fn read_trait(&mut self, item: &Trait) {
        images::of_trait(item)
            .iter()
            .for_each(|(name, _)| self.strike(name));
        self.read(item.type_text());
        let states = item.kind().fields(Section::State);
        states.iter().for_each(|&field| self.read(&item.get(field)));
    }

    /// Strikes every name in a text. Nothing marks where one starts, so they are found by their ends.
    fn read(&mut self, text: &str) {
        if self.names.is_empty() || suffix_ends(text).next().is_none() {
            return;
        }
        let text: String = text
            .replace('\\', "")
            .replace("%20", " ")
            .replace("&amp;", "&")
            .nfc()
            .collect();
        for (dot, end) in suffix_ends(&text) {
            let mut is_whole = false;
            for start in self
                .lengths
                .iter()
                .filter_map(|length| end.checked_sub(*length))
            {
                let starts_word =
                    || !text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '_');
                if let Some(name) = text.get(start..end).filter(|_| starts_word()) {
                    is_whole |= self.names.remove(name);
                }
            }
            if let Some(ending) = computed_ending(&text[..dot]).filter(|_| !is_whole) {
                let ending = format!("{ending}{}", &text[dot..end]);
                if self.endings.insert(ending.clone()) {
                    self.names.retain(|name| !name.ends_with(&ending));
                }
            }
        }
    }
}

/// Where each image suffix in a text starts and ends.
fn suffix_ends(text: &str) -> impl Iterator<Item = (usize, usize)> {
    text.match_indices('.').filter_map(|(dot, _)| {
        let is_here = |suffix: &&str| {
            text.get(dot..dot + suffix.len())
                .is_some_and(|found| found.eq_ignore_ascii_case(suffix))
        };
        Some((dot, dot + IMAGE_SUFFIXES.into_iter().find(is_here)?.len()))
    })
}

/// The fixed end of a name that is put together in play: `-back` of `$Side$-back` or of
/// `Side + "-back`.
fn computed_ending(stem: &str) -> Option<&str> {
    let before = stem.trim_end_matches(|c: char| c.is_alphanumeric() || "_-. ()".contains(c));
    let is_joined = before
        .strip_suffix('"')
        .is_some_and(|code| code.trim_end().ends_with('+'));
    (is_joined || before.ends_with('$')).then(|| &stem[before.len()..])
}
