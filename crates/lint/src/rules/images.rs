//! Images that a module uses but does not have.

use std::collections::HashSet;

use liege_rules::{Severity, say};
use liege_vassal::traits::{DataType, Trait, mask, old_layer};
use liege_vassal::{Element, sequence};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::fields_of;

pub(super) const MISSING: Rule = Rule {
    id: "vassal/missing-image",
    explanation: || {
        say!(
            "An image is not in the module, its extensions or Vassal itself, and no Game Piece Image makes it. Vassal reports Bad Data and draws nothing. That is an error for a piece, board, chart or die face, and a warning for an icon or a picture in a text. Capital letters count.",
            "Una imagen no está en el módulo, en sus extensiones ni en Vassal, y ningún Game Piece Image la genera. Vassal avisa de datos erróneos y no dibuja nada. Es un error en una pieza, un tablero, una tabla o la cara de un dado, y un aviso en un icono o en una imagen dentro de un texto. Las mayúsculas cuentan."
        )
    },
    check,
};

/// The use of an image, which decides the severity and the message if it is missing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Purpose {
    Piece,
    Picture,
    Icon,
    InText,
    SavedPiece,
}

fn check(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    let generated: HashSet<_> = context
        .elements_of_class("GamePieceImage")
        .map(|each| each.get_or_empty("name"))
        .collect();
    let mut missed = HashSet::new();
    let mut problem = |(name, purpose): (String, Purpose)| {
        let is_there = context.files.has_image(&name) || context.is_parameter(&name);
        (!is_there).then(|| {
            // Look for a similar name only once: it is slow, and thousands of pieces may use the image.
            let is_new = missed.insert((name.clone(), purpose));
            let hint = if generated.contains(&*name) {
                say!(
                    "open this Game Piece Image in the editor, which makes its file",
                    "abre esta Game Piece Image en el editor, que crea su archivo"
                )
            } else if purpose == Purpose::InText && !name.contains('.') {
                say!(
                    "if the name has spaces, put it in quotes",
                    "si el nombre tiene espacios, ponlo entre comillas"
                )
            } else {
                say!(
                    "add the image in the editor, or choose another",
                    "añade la imagen en el editor o elige otra"
                )
            };
            describe(&name, purpose).suggest(
                context.files.names_in("images/").take_while(|_| is_new),
                hint,
            )
        })
    };
    for item in context.own_traits() {
        of_trait(&item)
            .into_iter()
            .filter_map(&mut problem)
            .for_each(|problem| report.add(&item, problem));
    }
    for component in context.own_components() {
        let page = (component.class() == "HtmlChart")
            .then(|| context.files.read(component.get_or_empty("fileName")).ok());
        of_component(component)
            .into_iter()
            .chain(
                page.flatten()
                    .into_iter()
                    .flat_map(|page| in_html(&liege_text::decode(&page))),
            )
            .filter_map(&mut problem)
            .for_each(|problem| report.add(component, problem));
    }
    for scenario in context.scenarios.iter().filter(|each| each.is_own) {
        let Some(game) = scenario.game().filter(|game| !game.has_extensions) else {
            continue;
        };
        let seen = game.traits.iter().filter(|(_, is_seen)| *is_seen);
        let names = seen.flat_map(|(item, _)| drawn_by(item));
        let mut names: Vec<_> = names.collect();
        names.sort();
        names.dedup();
        let problems = names
            .into_iter()
            .filter_map(|name| problem((name, Purpose::SavedPiece)));
        problems.for_each(|problem| report.add(&scenario.place, problem));
    }
}

fn describe(name: &str, purpose: Purpose) -> Problem {
    let (severity, message) = match purpose {
        Purpose::Piece => (
            Severity::Error,
            say!(
                "the image `{name}` is missing, so the piece is drawn without it",
                "falta la imagen `{name}`, así que la pieza se dibuja sin ella"
            ),
        ),
        Purpose::SavedPiece => (
            Severity::Error,
            say!(
                "the image `{name}` is missing, and a piece in this scenario still uses it",
                "falta la imagen `{name}`, y una pieza de este escenario aún la usa"
            ),
        ),
        Purpose::Picture => (
            Severity::Error,
            say!(
                "the image `{name}` is missing, so nothing is shown in its place",
                "falta la imagen `{name}`, así que no se muestra nada en su lugar"
            ),
        ),
        Purpose::Icon => (
            Severity::Warning,
            say!(
                "the icon or decoration `{name}` is missing",
                "falta el icono o adorno `{name}`"
            ),
        ),
        Purpose::InText => (
            Severity::Warning,
            say!(
                "the image `{name}`, shown in a text, is missing",
                "falta la imagen `{name}`, que se muestra en un texto"
            ),
        ),
    };
    Problem::new(severity, name, message)
}

/// The names of the images that a trait draws on its piece.
fn drawn_by(item: &Trait) -> Vec<String> {
    let mut names = Vec::new();
    for (field, text) in fields_of(item, &[DataType::Image, DataType::ImageList]) {
        match field.data_type {
            DataType::ImageList => names.extend(sequence::list(&text)),
            _ => names.push(text.into()),
        }
    }
    // A mask of this style shows its owner another image.
    let style = item.get(mask::STYLE);
    names.extend(
        style
            .strip_prefix('G')
            .filter(|name| *name != "null")
            .map(String::from),
    );
    let levels = item.get(old_layer::LEVELS);
    names.extend(
        sequence::split(&levels, ';').map(|level| sequence::split(&level, ',').text().into_owned()),
    );
    names.retain(|name| !name.trim().is_empty());
    names
}

/// The images that a trait draws, or shows in its texts.
pub(super) fn of_trait(item: &Trait) -> Vec<(String, Purpose)> {
    let drawn = drawn_by(item)
        .into_iter()
        .map(|name| (name, Purpose::Piece));
    let texts = fields_of(item, &[DataType::Format, DataType::FormatList]);
    drawn
        .chain(texts.flat_map(|(_, text)| in_html(&text)))
        .collect()
}

/// The images that a component shows.
pub(super) fn of_component(element: &Element) -> Vec<(String, Purpose)> {
    let mut images = Vec::new();
    for (attribute, value) in &element.attributes {
        let purpose = match (element.class(), attribute.as_str()) {
            ("Board", "image") | ("Chart", "fileName") | ("SpecialDieFace", "icon") => {
                Purpose::Picture
            }
            ("MapShader", "image") if element.get_or_empty("pattern") == "Custom Image" => {
                Purpose::Icon
            }
            ("ZoneHighlight", "image") if element.get_or_empty("style") == "Tiled Image" => {
                Purpose::Icon
            }
            ("SelectionHighlighter", "image") if element.flag_or("useImage", false) => {
                Purpose::Icon
            }
            ("AboutScreen", "fileName") => Purpose::Icon,
            // These have the attribute, but never show it.
            ("PieceSlot" | "CardSlot" | "StartupGlobalKeyCommand", _) => continue,
            (_, "icon" | "iconName") => Purpose::Icon,
            (_, name) if name.ends_with("Icon") || name.ends_with("IconName") => Purpose::Icon,
            (_, name) if name.ends_with("Format") || value.starts_with("<html>") => {
                images.extend(in_html(value));
                continue;
            }
            _ => continue,
        };
        images.extend((!value.trim().is_empty()).then(|| (value.clone(), purpose)));
    }
    images
}

/// The images of `<img src=…>` tags whose names are spelt out in full.
fn in_html(text: &str) -> Vec<(String, Purpose)> {
    let tags = text.split("<img ").skip(1);
    let sources = tags.filter_map(|tag| {
        let (_, source) = tag.split_once('>')?.0.split_once("src=")?;
        // In BeanShell a bare quote ends the string, and an escaped one belongs to the HTML.
        let source = source.replace("\\\"", "\"");
        let name = match source.strip_prefix(['"', '\'']) {
            Some(quoted) => quoted.split_once(['"', '\''])?.0,
            None => source.split(' ').next()?,
        };
        let is_plain =
            !name.trim().is_empty() && !name.contains(['$', '+', '"', '/', '\\', '%', '&']);
        is_plain.then(|| (name.to_owned(), Purpose::InText))
    });
    sources.collect()
}
