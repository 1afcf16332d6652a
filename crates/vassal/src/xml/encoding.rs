//! Decodes an XML document's bytes by the encoding that it declares.

use std::borrow::Cow;

use encoding_rs::{Encoding, REPLACEMENT, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::xml_error::{XmlError, XmlErrorKind};

/// The number of bytes searched for the declaration, more than any declaration has.
const HEAD_LENGTH: usize = 400;
/// The name prefixes of old code pages that Java has and `encoding_rs` lacks. Only their ASCII
/// characters are decoded correctly.
const CODE_PAGES: [&str; 6] = ["cp", "ibm", "iso8859_", "iso-2022-", "mac", "x-mac"];

/// The text of a document. Old versions of Vassal wrote the platform's encoding whatever they
/// declared, so bytes that break XML's rule are read as any other text file is.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_strictly(bytes).unwrap_or_else(|_| liege_text::decode(bytes))
}

/// The text of a document by XML's rule, as Java applies it: the first bytes tell UTF-16 from the
/// rest, the declaration names the encoding, and with none it is UTF-8.
pub(super) fn decode_strictly(bytes: &[u8]) -> Result<Cow<'_, str>, XmlError> {
    let (family, mark) = match bytes {
        [b'<', 0, b'?', 0, ..] => (UTF_16LE, 0),
        [0, b'<', 0, b'?', ..] => (UTF_16BE, 0),
        _ => Encoding::for_bom(bytes).unwrap_or((UTF_8, 0)),
    };
    let bytes = &bytes[mark..];
    let (head, _) = family.decode_without_bom_handling(&bytes[..bytes.len().min(HEAD_LENGTH)]);
    let label = declaration_value(&head, "encoding").unwrap_or(family.name());
    let at_start = |kind| XmlError::at("", kind);
    let encoding = encoding_for_label(label)
        .ok_or_else(|| at_start(XmlErrorKind::UnknownEncoding(label.into())))?;
    let mismatch = || XmlErrorKind::NotInEncoding(label.into());
    if is_utf_16(encoding) != is_utf_16(family) {
        return Err(at_start(mismatch()));
    }
    if is_utf_16(family) {
        return Ok(family.decode_without_bom_handling(bytes).0);
    }
    // Java refuses an invalid byte only in UTF-8 and ASCII. In other encodings it becomes U+FFFD.
    let valid = match label.to_ascii_uppercase().as_str() {
        "UTF-8" => Encoding::utf8_valid_up_to(bytes),
        "US-ASCII" | "ASCII" => Encoding::ascii_valid_up_to(bytes),
        _ => bytes.len(),
    };
    let (text, _) = encoding.decode_without_bom_handling(&bytes[..valid]);
    if valid < bytes.len() {
        return Err(XmlError::at(&text, mismatch()));
    }
    Ok(text)
}

fn is_utf_16(encoding: &Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

fn encoding_for_label(label: &str) -> Option<&'static Encoding> {
    let known = Encoding::for_label(label.as_bytes());
    let known = known.filter(|&it| it != REPLACEMENT && label.trim() == label);
    let label = label.to_ascii_lowercase();
    let is_java_code_page = CODE_PAGES.iter().any(|family| label.starts_with(family));
    known.or(is_java_code_page.then_some(WINDOWS_1252))
}

/// A value in the `<?xml …?>` that starts a document.
pub(super) fn declaration_value<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (declaration, _) = text.strip_prefix("<?xml")?.split_once("?>")?;
    let (_, rest) = declaration.strip_prefix(is_space)?.split_once(name)?;
    let rest = rest.trim_start().strip_prefix('=')?.trim_start();
    rest.split(rest.matches(['"', '\'']).next()?).nth(1)
}

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\n')
}
