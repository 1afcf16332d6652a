//! Decodes the bytes of a text file. All of Liege's crates use this one decoder.

mod printable;

pub use printable::{is_control, printable};

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 with a byte order mark, or Windows-1252. Drops the mark, and keeps line
/// endings.
///
/// There is no statistical detector, since chardetng takes a Windows-1252 sheet with a column of `½` or `×`
/// for Japanese.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unmarked = str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8);
    unmarked.decode(bytes).0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let long = "a,1½,×2\r\n".repeat(500);
        let texts = "Ñu|Sí|año|é|à|cœur|Maß|Tür|São|ação|CAÑÓN|5 €|“it’s”|«¿?»|1º–2ª|a|";
        for text in texts.split('|').chain([&*long]) {
            let marked = format!("\u{feff}{text}");
            let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
            let saved: [Vec<u8>; 5] = [
                text.into(),
                marked.clone().into(),
                utf16(u16::to_le_bytes),
                utf16(u16::to_be_bytes),
                WINDOWS_1252.encode(text).0.into(),
            ];
            for bytes in saved {
                assert_eq!(decode(&bytes), text, "{bytes:x?}");
            }
        }
    }
}
