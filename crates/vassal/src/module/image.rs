//! The size of an image, from its header alone.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::Size;
use crate::Archive;

/// The numbers of bytes to read, tried in turn. Nearly every header is within the first length, but
/// a JPEG's may follow its thumbnails and profiles.
const HEADER_LENGTHS: [usize; 2] = [1 << 12, 1 << 24];

pub(super) fn size(archive: &Archive, entry: &str) -> Option<Size> {
    HEADER_LENGTHS.into_iter().find_map(|length| {
        let header = archive.read_start(entry, length).ok()?;
        if entry.to_ascii_lowercase().ends_with(".svg") {
            return svg_size(&crate::xml::decode(&header));
        }
        let size = imagesize::blob_size(&header).ok()?;
        Some(Size {
            width: size.width.try_into().ok()?,
            height: size.height.try_into().ok()?,
        })
    })
}

fn svg_size(text: &str) -> Option<Size> {
    let mut reader = Reader::from_str(text);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => break tag,
            Event::Eof => return None,
            _ => {}
        }
    };
    let attribute = |name: &str| Some(root.try_get_attribute(name).ok()??.value.into_owned());
    let view_box = attribute("viewBox").unwrap_or_default();
    let view_box: Vec<f64> = view_box
        .split([' ', ','])
        .filter_map(|n| n.parse().ok())
        .collect();
    let length = |name, index: usize| {
        let whole = view_box.get(index).copied();
        attribute(name).map_or(whole, |text| pixels(text.trim(), whole))
    };
    let (width, height) = (length("width", 2), length("height", 3));
    let round = |length: f64| (length + 0.5) as i32;
    Some(Size {
        width: round(width.or(height)?),
        height: round(height.or(width)?),
    })
}

/// A length at 96 pixels to the inch, or as a percentage of `whole`.
fn pixels(length: &str, whole: Option<f64>) -> Option<f64> {
    let number = length.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let unit = match &length[number.len()..] {
        "" | "px" => 1.0,
        "in" => 96.0,
        "cm" => 96.0 / 2.54,
        "mm" => 96.0 / 25.4,
        "pt" => 96.0 / 72.0,
        "pc" => 16.0,
        "%" => whole? / 100.0,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * unit)
}
