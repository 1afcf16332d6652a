//! Removes a JPEG's metadata without touching its pixels.
//!
//! A photo's EXIF tells where it was taken and can hold an uncropped thumbnail, neither of which
//! belongs in a published module. A colour profile goes too, since Java fails on a faulty one.

const START: u8 = 0xd8;
const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const HUFFMAN_TABLES: u8 = 0xc4;
const JFIF: u8 = 0xe0;
const ADOBE: u8 = 0xee;
const COMMENT: u8 = 0xfe;
/// A JFIF segment with no resolution. Without one, Java guesses the colour space.
const BARE_JFIF: &[u8] = b"\xff\xe0\x00\x10JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00";

/// A JPEG without its metadata.
pub(crate) struct Stripped {
    pub bytes: Vec<u8>,
    /// Whether every viewer decodes it alike: it is grey or YCbCr, and has its own Huffman tables.
    pub is_portable: bool,
}

/// Removes the metadata segments. `None` if the file is truncated.
pub(crate) fn strip(file: &[u8]) -> Option<Stripped> {
    let (mut jfif, mut body) = (BARE_JFIF, Vec::with_capacity(file.len()));
    let (mut has_tables, mut is_usual, mut is_untransformed) = (false, false, false);
    let mut rest = file.get(2..)?;
    loop {
        rest = &rest[next_marker(rest)?..];
        let marker = rest[1];
        if marker == END {
            break;
        }
        let length = u16::from_be_bytes(*rest.get(2..)?.first_chunk()?);
        let mut end = 2 + usize::from(length);
        let data = rest.get(4..end)?;
        match marker {
            SCAN => end += next_marker(&rest[end..])?,
            HUFFMAN_TABLES => has_tables = true,
            // The frame's header, if it is baseline, extended or progressive.
            0xc0..=0xc2 => {
                is_usual = matches!(data, [8, _, _, _, _, 1, ..])
                    || matches!(data, [8, _, _, _, _, 3, id, ..] if *id != b'R');
            }
            ADOBE => is_untransformed = data.starts_with(b"Adobe") && data.get(11) == Some(&0),
            // A longer JFIF segment holds a thumbnail.
            JFIF if data.starts_with(b"JFIF\0") && end == BARE_JFIF.len() => jfif = &rest[..end],
            _ => {}
        }
        if !matches!(marker, JFIF..=0xef | COMMENT) {
            body.extend_from_slice(&rest[..end]);
        }
        rest = &rest[end..];
    }
    Some(Stripped {
        bytes: [&[0xff, START], jfif, &body, &[0xff, END]].concat(),
        is_portable: has_tables && is_usual && !is_untransformed,
    })
}

/// The segments up to the first of the pixels, which hold the size and the orientation.
pub(crate) fn header(file: &[u8]) -> Option<&[u8]> {
    let mut end = 2;
    loop {
        let start = end + next_marker(file.get(end..)?)?;
        let length = u16::from_be_bytes(*file.get(start + 2..)?.first_chunk()?);
        end = start + 2 + usize::from(length);
        if file[start + 1] == SCAN {
            return file.get(..end);
        }
    }
}

/// Where the next segment starts, past any stuffed bytes, restart markers and padding.
fn next_marker(bytes: &[u8]) -> Option<usize> {
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 0xd0..=0xd7 | 0xff);
    bytes.windows(2).position(is_marker)
}
