//! Images and sounds that the module has and uses, and that Vassal cannot decode.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use imagesize::ImageType;
use liege_rules::{Severity, Text, say};
use liege_vassal::traits::{TraitKind, play_sound};
use rayon::prelude::*;

use super::images::{self, Purpose};
use crate::context::LintContext;
use crate::report::{Place, Problem, Report};
use crate::rule::Rule;

pub(super) const UNREADABLE: Rule = Rule {
    id: "vassal/unreadable-file",
    explanation: || {
        say!(
            "An image or a sound is in the module, but is damaged or in a format that Vassal does not read, whatever its name ends in. Vassal reports Bad Data, and draws or plays nothing. It reads PNG, JPEG, GIF, BMP, TIFF and SVG images, and WAV, AU, AIFF and MP3 sounds. The whole of a PNG or an SVG is checked, and the start of the others.",
            "Una imagen o un sonido está en el módulo, pero está dañado o tiene un formato que Vassal no lee, acabe como acabe su nombre. Vassal avisa de datos erróneos, y no dibuja ni reproduce nada. Lee imágenes PNG, JPEG, GIF, BMP, TIFF y SVG, y sonidos WAV, AU, AIFF y MP3. Un PNG o un SVG se comprueba entero, y de los demás el principio."
        )
    },
    check,
};

/// The most bytes of pixels that are unpacked to check one PNG.
const MAX_PIXEL_BYTES: usize = 1 << 30;

/// The entry of a file that is used, and how much that matters.
type FileUse<'a> = (&'a str, Severity);

fn check(context: &LintContext, report: &mut Report) {
    let image = |(name, purpose): (String, Purpose)| {
        let is_minor = matches!(purpose, Purpose::Icon | Purpose::InText);
        let entry = context.files.find(&format!("images/{name}"))?;
        Some((
            entry,
            if is_minor {
                Severity::Warning
            } else {
                Severity::Error
            },
        ))
    };
    let sound = |name: &str| {
        Some((
            context
                .files
                .find(&format!("sounds/{}", context.constant(name)?))?,
            Severity::Error,
        ))
    };
    let traits = context.own_traits().map(|item| {
        let played =
            (item.kind() == TraitKind::PlaySound).then(|| sound(&item.get(play_sound::SOUND)));
        (
            item,
            Vec::from_iter(
                images::of_trait(&item)
                    .into_iter()
                    .filter_map(image)
                    .chain(played.flatten()),
            ),
        )
    });
    let components = context.own_components().map(|it| {
        let played = it
            .flag_or("doSound", false)
            .then(|| sound(it.get_or_empty("soundClip")));
        (
            it,
            Vec::from_iter(
                images::of_component(it)
                    .into_iter()
                    .filter_map(image)
                    .chain(played.flatten()),
            ),
        )
    });
    let (traits, components) = (Vec::from_iter(traits), Vec::from_iter(components));
    let used = traits
        .iter()
        .map(|it| &it.1)
        .chain(components.iter().map(|it| &it.1));
    let entries = BTreeSet::from_iter(used.flatten().map(|(entry, _)| *entry));
    let files = &context.files;
    let faults = entries.into_par_iter().filter_map(|entry| {
        let fault = files
            .read(entry)
            .map_or_else(|_| Some(damaged()), |bytes| fault(entry, &bytes));
        Some((entry, fault?))
    });
    let faults: BTreeMap<_, _> = faults.collect();
    traits
        .iter()
        .for_each(|(place, uses)| add(place, uses, &faults, report));
    components
        .iter()
        .for_each(|(place, uses)| add(*place, uses, &faults, report));
}

fn add(place: &impl Place, uses: &[FileUse], faults: &BTreeMap<&str, Text>, report: &mut Report) {
    for &(entry, severity) in uses {
        if let Some((fault, (_, name))) = faults.get(entry).zip(entry.split_once('/')) {
            let message = say!(
                "Vassal cannot read `{name}`: {fault}",
                "Vassal no puede leer `{name}`: {fault}",
                fault = fault
            );
            let hint = match entry.starts_with("sounds/") {
                true => say!(
                    "export it again as WAV or MP3, with a name to match",
                    "expórtalo de nuevo como WAV o MP3, con el nombre acorde"
                ),
                false => say!(
                    "export it again as PNG, and add it in the editor",
                    "expórtala de nuevo como PNG y añádela en el editor"
                ),
            };
            report.add(place, Problem::new(severity, name, message).hint(hint));
        }
    }
}

fn damaged() -> Text {
    say!(
        "the file is damaged or cut short",
        "el archivo está dañado o incompleto"
    )
}

fn unknown_format() -> Text {
    say!(
        "the file is in no format that Vassal reads",
        "el archivo no tiene un formato que Vassal lea"
    )
}

/// Why Vassal cannot decode an entry, if it cannot.
fn fault(entry: &str, bytes: &[u8]) -> Option<Text> {
    if bytes.is_empty() {
        return Some(say!("the file is empty", "el archivo está vacío"));
    }
    if entry.starts_with("sounds/") {
        let has_start = |starts: &[&[u8]]| starts.iter().any(|it| bytes.starts_with(it));
        // A decoder of MP3 skips whatever comes before the first frame.
        let is_known = match entry.to_lowercase().ends_with(".mp3") {
            true => !has_start(&[b"OggS", b"fLaC"]) && bytes.contains(&0xff),
            false => has_start(&[b"RIFF", b".snd", b"FORM", b"MThd"]),
        };
        return (!is_known).then(unknown_format);
    }
    if entry.ends_with(".svg") {
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        let is_read = bytes.starts_with(b"\x1f\x8b")
            || roxmltree::Document::parse_with_options(&liege_text::decode(bytes), options).is_ok();
        return (!is_read).then(|| say!("it is not well-formed SVG", "no es un SVG bien formado"));
    }
    match imagesize::image_type(bytes) {
        Ok(ImageType::Png) => read_png(bytes).err().map(|_| damaged()),
        Ok(ImageType::Jpeg | ImageType::Gif | ImageType::Bmp | ImageType::Tiff) => {
            imagesize::blob_size(bytes).err().map(|_| damaged())
        }
        Ok(ImageType::Webp) => Some(say!("it is a WebP image", "es una imagen WebP")),
        _ => Some(unknown_format()),
    }
}

/// Unpacks a PNG row by row. Java ignores its checksums, and all but its pixels.
fn read_png(bytes: &[u8]) -> Result<(), png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.ignore_checksums(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info()?;
    let rows =
        (reader.info().height as usize).min(MAX_PIXEL_BYTES / reader.info().raw_row_length());
    (0..rows).try_for_each(|_| reader.next_row().map(drop))
}
