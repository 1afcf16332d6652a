//! Checks whether Java's parser would accept a document.
//!
//! [`Element::parse`] is lenient, so that a module which Vassal refuses can still be imported. This
//! check uses a strict parser, `roxmltree`.

use std::borrow::Cow;

use roxmltree::{Document, Error, Node, ParsingOptions, TextPos};

use super::Element;
use super::encoding::{declaration_value, decode_strictly, is_space};
use crate::xml_error::{XmlError, XmlErrorKind};

/// A letter that replaces each colon during parsing, so that `roxmltree` sees no namespaces.
const COLON_SUBSTITUTE: char = '\u{2d0}';

/// The first error in a document, which must be within the limits of [`Element::parse`].
pub(crate) fn first_error(bytes: &[u8]) -> Option<XmlError> {
    let text = match decode_strictly(bytes) {
        Ok(text) => text,
        Err(error) => return Some(error),
    };
    if let Some(name) = invalid_declaration_part(&text) {
        return Some(XmlError::at("", XmlErrorKind::Declaration(name)));
    }
    // `roxmltree` would take a second byte order mark for the first.
    if text.starts_with('\u{feff}') {
        return Some(XmlError::at("", XmlErrorKind::Character('\u{feff}')));
    }
    let text = as_java_reads(&text);
    let options = ParsingOptions {
        // A document's own entities can expand without end. `Element::parse` refuses any use of
        // one.
        allow_dtd: !text.contains("<!ENTITY") || Element::parse(bytes).is_ok(),
        ..ParsingOptions::default()
    };
    match Document::parse_with_options(&text, options) {
        Ok(document) => {
            external_doctype(&text[..document.root_element().range().start]).or_else(|| {
                document
                    .descendants()
                    .find_map(|node| invalid_name(node, &text))
            })
        }
        Err(Error::DtdDetected) => None,
        Err(error) => Some(convert_error(&error, &text)),
    }
}

/// The part of the declaration whose value Java refuses. `roxmltree` checks none of these values.
fn invalid_declaration_part(text: &str) -> Option<&'static str> {
    text.strip_prefix("<?xml")?.strip_prefix(is_space)?;
    if !matches!(declaration_value(text, "version"), Some("1.0" | "1.1")) {
        return Some("version");
    }
    let standalone = declaration_value(text, "standalone")?;
    (!matches!(standalone, "yes" | "no")).then_some("standalone")
}

/// Masks the syntax that `roxmltree` refuses and Java accepts: namespaces, which Vassal has
/// switched off, and the codes of control characters in XML 1.1. Every character keeps its
/// position.
fn as_java_reads(text: &str) -> String {
    let text = match declaration_value(text, "version") {
        Some("1.1") => without_control_codes(text).into(),
        _ => Cow::Borrowed(text),
    };
    let mut text = text
        .replace(':', COLON_SUBSTITUTE.encode_utf8(&mut [0; 4]))
        .replace("xmlns", "xmlnS");
    if text.starts_with("<?xml\t") {
        text.replace_range(5..6, " ");
    } else if text.starts_with("<?xml\n") || text.starts_with("<?xml\r") {
        text.insert(5, ' ');
    }
    text
}

fn without_control_codes(text: &str) -> String {
    let is_control = |rest: &str| {
        let code = rest.split_once(';').map_or("", |(code, _)| code);
        let number = code
            .strip_prefix('x')
            .map_or_else(|| code.parse(), |hex| u8::from_str_radix(hex, 16));
        matches!(number, Ok(1..32))
    };
    let mut parts = text.split("&#");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, rest| {
        text + if is_control(rest) { "__" } else { "&#" } + rest
    })
}

/// The error for a `DOCTYPE` that names a local file. Java tries to open that file, and a module's
/// entries are not files.
fn external_doctype(prolog: &str) -> Option<XmlError> {
    let (before, doctype) = prolog.split_once("<!DOCTYPE")?;
    let is_in_comment = before.rfind("<!--") > before.rfind("-->");
    let is_external = matches!(doctype.split_whitespace().nth(1), Some("SYSTEM" | "PUBLIC"));
    let is_online = doctype.contains(&format!("{COLON_SUBSTITUTE}//"));
    (is_external && !is_in_comment && !is_online)
        .then(|| XmlError::at(before, XmlErrorKind::ExternalDoctype))
}

/// The error for a name in `node` that Java refuses. Java follows an earlier edition of XML, whose
/// names are made of letters and digits. It also requires a space after the name of a processing
/// instruction.
fn invalid_name(node: Node<'_, '_>, text: &str) -> Option<XmlError> {
    let is_invalid = |it: &char| {
        let is_accent = matches!(it, '\u{300}'..='\u{36f}' | '·');
        !it.is_ascii() && !is_accent && (!it.is_alphanumeric() || it.len_utf16() > 1)
    };
    let (start, target) = (node.range().start, node.pi().map(|it| it.target));
    let names = node
        .attributes()
        .map(|it| it.name())
        .chain([node.tag_name().name()])
        .chain(target);
    let unspaced = || {
        let rest = &text[start + "<?".len() + target?.len()..];
        rest.chars()
            .next()
            .filter(|&it| !is_space(it) && !rest.starts_with("?>"))
    };
    let character = names
        .flat_map(str::chars)
        .find(is_invalid)
        .or_else(unspaced)?;
    Some(XmlError::at(
        &text[..start],
        XmlErrorKind::Unexpected(character),
    ))
}

fn convert_error(error: &Error, text: &str) -> XmlError {
    let at_end = || XmlError::at(text.trim_end(), XmlErrorKind::EndsTooSoon);
    let name = |name: &str| name.replace(COLON_SUBSTITUTE, ":");
    let TextPos { row, col } = error.pos();
    let lines = text.split_inclusive('\n').take(row as usize - 1);
    let start = lines.map(str::len).sum();
    let columns = text[start..].chars().take(col as usize - 1);
    let (mut before, after) = text.split_at(start + columns.map(char::len_utf8).sum::<usize>());
    let kind = match error {
        Error::NoRootNode | Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            return at_end();
        }
        Error::UnexpectedDeclaration(_) => XmlErrorKind::LateDeclaration,
        Error::NonXmlChar(character, _) => XmlErrorKind::Character(*character),
        Error::MalformedEntityReference(_) => XmlErrorKind::Reference,
        Error::UnknownEntityReference(entity, _) => XmlErrorKind::UnknownEntity(name(entity)),
        Error::InvalidChar(b'"' | b'\'', b'<', _) => XmlErrorKind::LessThanInValue,
        Error::DuplicatedAttribute(attribute, _) => {
            XmlErrorKind::RepeatedAttribute(name(attribute))
        }
        Error::UnexpectedCloseTag(open, found, _) => XmlErrorKind::WrongEndTag {
            open: name(open),
            found: name(found),
        },
        Error::InvalidName(_) => XmlErrorKind::Name,
        Error::InvalidComment(_) => XmlErrorKind::DashesInComment,
        Error::InvalidCharacterData(_) => {
            // `roxmltree` reports the end of the text that contains the `]]>`.
            before = before
                .rsplit_once("]]>")
                .map_or(before, |(before, _)| before);
            XmlErrorKind::SectionEnd
        }
        _ => match after.chars().next() {
            Some(COLON_SUBSTITUTE) => XmlErrorKind::Unexpected(':'),
            Some(it @ ('\0'..' ' | '\u{feff}')) if !is_space(it) => XmlErrorKind::Character(it),
            Some(character) => XmlErrorKind::Unexpected(character),
            None => return at_end(),
        },
    };
    XmlError::at(before, kind)
}
