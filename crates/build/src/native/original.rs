//! Fingerprints of a module as it was imported, by which a build knows what its author has changed.

use std::collections::BTreeMap;

use liege_vassal::Element;
use liege_vassal::module::Slot;

use super::key::NAMED_CODES;

const FINGERPRINT_LENGTH: usize = 12;

#[derive(Debug, Default)]
pub struct Original {
    /// The fingerprint of all the pieces and prototypes.
    pub pieces: String,
    /// The fingerprint of each board's image, by its name.
    pub boards: BTreeMap<String, String>,
}

impl Original {
    /// The fingerprints of a module. `read` gives the bytes of one of its entries.
    pub fn of<Bytes: AsRef<[u8]>>(root: &Element, read: impl Fn(&str) -> Option<Bytes>) -> Self {
        let fingerprint =
            |bytes: &[u8]| liege_reader::fingerprint(bytes)[..FINGERPRINT_LENGTH].to_owned();
        let definitions = root
            .descendants()
            .filter(|it| Slot::of(it).is_some() || it.class() == "PrototypeDefinition");
        let definitions = definitions.map(|it| {
            format!(
                "{}\0{}\0{}\0",
                it.get_or_empty("name"),
                it.get_or_empty("gpid"),
                without_codes(&it.text)
            )
        });
        let images = root
            .descendants()
            .filter(|it| it.built_in_class() == Some("Board"))
            .filter_map(|it| it.get("image"));
        Self {
            pieces: fingerprint(String::from_iter(definitions).as_bytes()),
            boards: images
                .filter_map(|it| {
                    Some((
                        it.to_owned(),
                        fingerprint(read(&format!("images/{it}"))?.as_ref()),
                    ))
                })
                .collect(),
        }
    }
}

/// `text` without the numbers of its named commands, which Vassal ignores.
pub fn without_codes(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    for part in text.split_inclusive(',') {
        let number = part.trim_end_matches([',', '\\']);
        let before = number.trim_end_matches(|c: char| c.is_ascii_digit());
        match number[before.len()..].parse() {
            Ok(code) if part.ends_with(',') && NAMED_CODES.contains(&code) => {
                kept.extend([before, "#", &part[number.len()..]]);
            }
            _ => kept.push_str(part),
        }
    }
    kept
}
