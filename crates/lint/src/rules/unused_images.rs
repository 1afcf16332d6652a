//! Images that nothing in the module uses.

use std::collections::{BTreeSet, HashSet};

use liege_rules::{Severity, say};
use liege_vassal::module::Size;
use liege_vassal::traits::{Section, Trait};
use unicode_normalization::UnicodeNormalization;

use super::images;
use crate::companions::FileRole;
use crate::context::LintContext;
use crate::report::{Problem, Report, quoted_list};
use crate::rule::Rule;
use crate::scenario::Scenario;

pub(super) const UNUSED: Rule = Rule {
    id: "vassal/unused-image",
    explanation: || {
        say!(
            "An image is named nowhere: not by a piece, component, text, help page, translation, SVG or scenario. It only makes the download larger. Images of one pixel, and those whose names an expression could put together, are not reported. Saves and extensions that are kept elsewhere may still use it.",
            "Nada nombra una imagen: ninguna pieza, componente, texto, página de ayuda, traducción, SVG ni escenario. Solo agranda la descarga. No se señalan las imágenes de un píxel ni aquellas cuyo nombre podría componer una expresión. Puede que aún la usen partidas o extensiones guardadas en otro sitio."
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

fn check(context: &LintContext, report: &mut Report) {
    // A missing module, custom code, or an unreadable piece or scenario may use any image.
    let is_unreadable = |scenario: &Scenario| matches!(scenario.game, Some(Err(_)));
    if !context.is_complete()
        || !context.unreadable.is_empty()
        || !context.custom_classes().is_empty()
        || context.scenarios.iter().any(is_unreadable)
    {
        return;
    }
    let names = context
        .archive
        .names()
        .filter_map(|entry| Some(entry.strip_prefix("images/")?.nfc().collect()));
    let mut unused = UnusedImages::new(
        names
            .filter(|name: &String| image_suffixes(name).any(|(_, end)| end == name.len()))
            .collect(),
    );

    let saved = context
        .scenarios
        .iter()
        .filter_map(|scenario| scenario.game());
    saved
        .flat_map(|game| &game.traits)
        .for_each(|(item, _)| unused.scan_trait(item));
    context
        .definitions
        .iter()
        .flat_map(|each| each.piece.traits())
        .for_each(|item| unused.scan_trait(item));
    for component in &context.components {
        images::of_component(component)
            .iter()
            .for_each(|(name, _)| unused.mark_used(name));
        component
            .attributes
            .iter()
            .for_each(|(_, value)| unused.scan_text(value));
    }
    // What an extension adds to a missing component is in no other list.
    if let FileRole::Extension { own, .. } = context.role {
        let texts = own.descendants().flat_map(|it| {
            it.attributes
                .iter()
                .map(|(_, value)| value)
                .chain([&it.text])
        });
        texts.for_each(|text| unused.scan_text(text));
    }
    context
        .files
        .texts(&TEXT_SUFFIXES)
        .for_each(|text| unused.scan_text(&text));

    // One pixel costs nothing. It is what Liege leaves of a blank image, for games that still name it.
    let is_a_pixel = |it: Size| (it.width, it.height) == (1, 1);
    let names = &mut unused.names;
    names.retain(|name| !context.module.image_size(name).is_some_and(is_a_pixel));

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
            names = quoted_list(unused.names.iter().map(String::as_str)),
        ),
    };
    let hint = say!(
        "unless older saves or extensions need them, use Tools > Remove Unused Images in the editor",
        "si no las necesitan partidas anteriores ni extensiones, usa Tools > Remove Unused Images en el editor"
    );
    report.add(
        &context.root_place(),
        Problem::new(Severity::Warning, first, message).hint(hint),
    );
}

/// The images whose names have not yet been found in the module.
struct UnusedImages {
    names: BTreeSet<String>,
    /// The lengths of those names.
    lengths: BTreeSet<usize>,
    /// The endings of computed names whose images are already marked as used.
    endings: HashSet<String>,
}

impl UnusedImages {
    fn new(names: BTreeSet<String>) -> Self {
        Self {
            lengths: names.iter().map(String::len).collect(),
            names,
            endings: HashSet::new(),
        }
    }

    fn mark_used(&mut self, name: &str) {
        let name: String = name.nfc().collect();
        self.names.remove(&format!("{name}.gif"));
        self.names.remove(&name);
    }

    fn scan_trait(&mut self, item: &Trait) {
        images::of_trait(item)
            .iter()
            .for_each(|(name, _)| self.mark_used(name));
        self.scan_text(item.type_text());
        let states = item.kind().fields(Section::State);
        states
            .iter()
            .for_each(|&field| self.scan_text(&item.get(field)));
    }

    /// Marks as used every image that a text names. Nothing shows where a name starts, so each is
    /// found from its suffix.
    fn scan_text(&mut self, text: &str) {
        if self.names.is_empty() || image_suffixes(text).next().is_none() {
            return;
        }
        let text: String = text
            .replace('\\', "")
            .replace("%20", " ")
            .replace("&amp;", "&")
            .nfc()
            .collect();
        for (dot, end) in image_suffixes(&text) {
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

/// The start and end of each image suffix, such as `.png`, in a text.
fn image_suffixes(text: &str) -> impl Iterator<Item = (usize, usize)> {
    text.match_indices('.').filter_map(|(dot, _)| {
        let is_here = |suffix: &&str| {
            text.get(dot..dot + suffix.len())
                .is_some_and(|found| found.eq_ignore_ascii_case(suffix))
        };
        Some((dot, dot + IMAGE_SUFFIXES.into_iter().find(is_here)?.len()))
    })
}

/// The fixed end of a name that an expression computes: `-back` of `$Side$-back` or of
/// `Side + "-back`.
fn computed_ending(stem: &str) -> Option<&str> {
    let before = stem.trim_end_matches(|c: char| c.is_alphanumeric() || "_-. ()".contains(c));
    let is_joined = before
        .strip_suffix('"')
        .is_some_and(|code| code.trim_end().ends_with('+'));
    (is_joined || before.ends_with('$')).then(|| &stem[before.len()..])
}
