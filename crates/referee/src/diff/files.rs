//! Compares the files of two modules, apart from their build files.

use std::collections::{BTreeSet, HashSet};

use liege_rules::{Text, say};
use liege_vassal::module::{Module, Size};
use liege_vassal::save::Anonymizer;
use liege_vassal::{Element, metadata_sync};
use rayon::prelude::*;

use super::outline::{Outline, added, changed, removed};
use super::reasons::Reasons;

/// The folders of files that no saved game depends on.
const HARMLESS_FOLDERS: [&str; 6] = ["images/", "images_", "sounds/", "help/", "help_", "liege/"];
/// The extensions of files that no saved game depends on.
const HARMLESS_EXTENSIONS: [&str; 16] = [
    "vsav",
    "vlog",
    "properties",
    "html",
    "htm",
    "css",
    "txt",
    "md",
    "pdf",
    "png",
    "jpg",
    "jpeg",
    "gif",
    "svg",
    "wav",
    "mp3",
];
const METADATA: [&str; 2] = ["moduledata", "extensiondata"];
/// The settings by which one of Vassal's own components names a scenario, a help page or a sound.
const FILE_SETTINGS: [&str; 5] = ["file", "logfile", "fileName", "pdfFile", "soundClip"];

/// The entries that are not the same bytes in both modules, other than the build files in use.
pub fn differing(modules: [&Module; 2]) -> Vec<String> {
    let names = modules.iter().flat_map(|module| {
        let names = module.archive().names();
        names.filter(|name| name != module.build_entry())
    });
    let [old, new] = modules.map(Module::archive);
    let names = BTreeSet::from_iter(names).into_iter();
    names
        .filter(|name| old.fingerprint(name) != new.fingerprint(name))
        .collect()
}

/// Adds the `differing` entries to `outline`, except those that differ only in passwords or in
/// values that the editor rewrites.
pub fn describe(
    modules: [&Module; 2],
    differing: &[String],
    [old, new]: &[Anonymizer; 2],
    outline: &mut Outline,
    risks: &mut Reasons,
) {
    let has_changed = |entry: &&String| match METADATA.contains(&entry.as_str()) {
        true => {
            let [before, after] = modules.map(|module| own_metadata(module, entry));
            before.is_none() || before != after
        }
        false => old
            .comparable_hash(entry)
            .is_none_or(|hash| new.comparable_hash(entry) != Some(hash)),
    };
    let entries: Vec<_> = differing.par_iter().filter(has_changed).collect();
    let components = modules.iter().flat_map(|it| it.build_file().descendants());
    let named: HashSet<_> = components
        .filter(|it| it.name.starts_with("VASSAL."))
        .flat_map(|it| FILE_SETTINGS.iter().filter_map(|setting| it.get(setting)))
        .collect();
    let (mut images, mut others) = (Vec::new(), Vec::new());
    for entry in entries {
        match entry.strip_prefix("images/") {
            Some(image) => images.push(line(modules, entry, image)),
            None => others.push(line(modules, entry, entry)),
        }
        if !named.contains(entry.as_str()) && !is_harmless(modules, entry) {
            let reason = say!(
                "These files changed, and Liege does not know what they do:",
                "Estos archivos cambiaron, y Liege no sabe qué hacen:",
            );
            risks.add(reason, entry);
        }
    }
    outline.section(say!("Images", "Imágenes"), images);
    outline.section(say!("Other files", "Otros archivos"), others);
}

fn line(modules: [&Module; 2], entry: &str, name: &str) -> Text {
    match modules.map(|module| module.archive().contains(entry)) {
        [false, _] => added(name),
        [_, false] => removed(name),
        _ => match modules.map(|module| module.image_size(name).filter(|_| name != entry)) {
            [Some(was), Some(is)] if was != is => changed(&format!(
                "{name} ({} → {})",
                dimensions(was),
                dimensions(is)
            )),
            _ => changed(name),
        },
    }
}

pub fn dimensions(Size { width, height }: Size) -> String {
    format!("{width} × {height}")
}

fn is_harmless(modules: [&Module; 2], entry: &str) -> bool {
    if METADATA.contains(&entry) {
        let [old, new] = modules.map(|module| {
            let mut data = own_metadata(module, entry).unwrap_or_default();
            data.children
                .retain(|child| !metadata_sync::is_standard_element(&child.name));
            data.children
        });
        return old == new;
    }
    let suffix = entry.rsplit_once('.').map_or("", |(_, suffix)| suffix);
    HARMLESS_EXTENSIONS
        .iter()
        .any(|it| it.eq_ignore_ascii_case(suffix))
        || HARMLESS_FOLDERS.iter().any(|it| entry.starts_with(it)) && suffix != "class"
}

/// A metadata entry, without its date and the fields that repeat the build file. `None` if it
/// cannot be read.
fn own_metadata(module: &Module, entry: &str) -> Option<Element> {
    let mut data = Element::parse(&module.archive().read(entry).ok()?).ok()?;
    let root = module.build_file();
    data.children.retain(|child| {
        child.name != metadata_sync::DATE_SAVED && !metadata_sync::repeats_build_file(child, root)
    });
    data.children.sort_by(|a, b| a.name.cmp(&b.name));
    Some(data)
}
