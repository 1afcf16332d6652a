//! Reads `[vassal.original]`, and does the chores that follow from what has changed since the import:
//! numbers new pieces, renames changed boards and refreshes scenarios.

use std::collections::{BTreeSet, HashSet};

use liege_reader::{ErrorCode, Node, Reader};
use liege_rules::{Finding, say};
use liege_vassal::module::{Catalogue, Module, Slot};
use liege_vassal::save::{Recording, Refreshed};
use liege_vassal::traits::{DataType, basic};
use liege_vassal::{Element, Metadata, Piece};
use rayon::prelude::*;

use super::entries;
use crate::native::{Native, NativeComponent, Original};
use crate::source::ids_lock::PieceIds;

pub fn follow_changes(
    reader: &mut Reader<'_>,
    node: &Node,
    native: &mut Native,
    ids: &mut PieceIds,
) -> Option<()> {
    let section = reader.section(node, &["pieces", "boards"])?;
    let pieces = section.get("pieces").and_then(|it| reader.string(it));
    let boards = entries(reader, section.get("boards"));
    let boards =
        Vec::from_iter(boards.filter_map(|(name, it)| Some((name, reader.string(&it.node)?))));
    let root = native.root.as_ref()?.to_element();
    let now = Original::of(&root, |name| native.files.get(name));
    for (image, fingerprint) in now
        .boards
        .iter()
        .filter(|&(image, now)| !boards.contains(&(image, now)))
    {
        rename_board(native, &root, image, fingerprint);
    }
    if pieces != Some(&now.pieces) && reader.error_count() == 0 {
        number_pieces(native.root.as_mut()?, &root, ids);
        let note = refresh_scenarios(native)?;
        reader.report(node.span, note);
    }
    Some(())
}

/// Puts a board's fingerprint in the name of its image. Vassal caches a board's tiles by the image's
/// name and date, and our dates never change.
fn rename_board(native: &mut Native, root: &Element, image: &str, fingerprint: &str) {
    let (stem, ending) = image.split_at(image.rfind('.').unwrap_or(image.len()));
    let new = format!("{stem}.{fingerprint}{ending}");
    let is_board =
        |it: &Element| it.built_in_class() == Some("Board") && it.get("image") == Some(image);
    let names_it = |it: &Element| {
        it.text.contains(image) || it.attributes.iter().any(|(_, value)| value.contains(image))
    };
    let has_other_use = root.descendants().any(|it| !is_board(it) && names_it(it));
    // A translation has its images in a folder such as `images_es`.
    let folders = native
        .files
        .keys()
        .filter_map(|it| it.strip_suffix(image)?.strip_suffix('/'));
    let folders = Vec::from_iter(
        folders
            .filter(|it| it.starts_with("images") && !it.contains('/'))
            .map(String::from),
    );
    for folder in folders {
        let old = format!("{folder}/{image}");
        let bytes = if has_other_use {
            native.files.get(&old).cloned()
        } else {
            native.files.remove(&old)
        };
        native
            .files
            .extend(bytes.map(|it| (format!("{folder}/{new}"), it)));
    }
    for root in native.root.iter_mut() {
        root.change_each(&mut |it, _| {
            if is_board(it) {
                it.set("image", &new);
            }
        });
    }
}

/// Gives an id to each slot and each Place Marker that has none. A module that is older than ids gets none.
fn number_pieces(written: &mut NativeComponent, root: &Element, ids: &mut PieceIds) {
    let taken = HashSet::from_iter(
        root.descendants()
            .filter_map(Slot::of)
            .filter_map(|it| it.gpid().parse().ok()),
    );
    if taken.is_empty() {
        return;
    }
    let mut wanted = Vec::new();
    fill_blank_ids(written, &mut |description| {
        wanted.push(description);
        None
    });
    let mut numbers = ids.number_added(&wanted, taken).into_iter();
    fill_blank_ids(written, &mut |_| numbers.next());
}

/// Asks `number` for each id that is blank, with the name, the image and the holder of its piece.
fn fill_blank_ids(
    written: &mut NativeComponent,
    number: &mut dyn FnMut([String; 3]) -> Option<u32>,
) {
    written.change_each(&mut |element, holder| {
        let is_slot = Slot::of(element).is_some();
        let Some(mut piece) = Piece::decode(&element.text)
            .ok()
            .filter(|_| is_slot || element.class() == "PrototypeDefinition")
        else {
            return;
        };
        let [name, image, holder] = [
            &*element.editor_name(),
            &*piece.base().get(basic::IMAGE),
            holder,
        ]
        .map(|it| it.replace('|', "/"));
        if is_slot
            && element.get_or_empty("gpid").is_empty()
            && let Some(number) = number([name.clone(), image.clone(), holder.clone()])
        {
            element.set("gpid", number.to_string());
        }
        let mut is_changed = false;
        for each in &mut piece.traits_mut()[1..] {
            let field = each
                .kind()
                .all_fields()
                .find(|it| it.data_type == DataType::Gpid);
            if let Some(field) = field.filter(|it| each.get(*it).is_empty())
                && let Some(number) =
                    number([&name, &image, &holder].map(|it| format!("marker of {it}")))
            {
                is_changed |= each.set(field, number.to_string()).is_ok();
            }
        }
        if let Some(text) = piece.encode().ok().filter(|_| is_changed) {
            element.text = text;
        }
    });
}

/// Makes the changed pieces of each scenario again, and gives the finding that says so, if any had one.
fn refresh_scenarios(native: &mut Native) -> Option<Finding> {
    let module = native.to_module(false)?;
    let setups = module
        .build_file()
        .descendants()
        .filter(|it| it.class() == "PredefinedSetup");
    let files = BTreeSet::from_iter(
        setups
            .filter(|it| it.flag_or("useFile", true))
            .filter_map(|it| it.get("file")),
    );
    let catalogue = module.catalogue();
    let refreshed = files.par_iter().filter_map(|&name| {
        Some((
            name,
            refreshed(native.files.get(name)?, &module, &catalogue)?,
        ))
    });
    let refreshed: Vec<_> = refreshed.collect();
    let count = refreshed.len();
    let lossy = Vec::from_iter(
        refreshed
            .iter()
            .filter(|(_, (_, is_whole))| !is_whole)
            .map(|(name, _)| format!("`{name}`")),
    )
    .join(", ");
    native.files.extend(
        refreshed
            .into_iter()
            .map(|(name, (save, _))| (name.to_owned(), save)),
    );
    let rule = ErrorCode::RefreshedScenario.rule();
    let note = say!(
        "pieces have changed since the import, so the build refreshes the scenarios that hold them: {count}",
        "han cambiado fichas desde la importación, así que se ponen al día los escenarios que las llevan: {count}"
    );
    let warning = say!(
        "{note}; the new pieces could not keep all the state of the old in {lossy}",
        "{note}; las fichas nuevas no han podido conservar todo el estado de las antiguas en {lossy}",
        note = note
    );
    let hint = say!(
        "`liege upgrade` on such a file lists what is lost",
        "`liege upgrade` con uno de esos archivos indica qué se pierde"
    );
    (count > 0).then(|| {
        if lossy.is_empty() {
            Finding::note(rule, note)
        } else {
            Finding::warning(rule, warning).hint(hint)
        }
    })
}

/// A save with its changed pieces made again, and whether they kept all their state. `None` if none has
/// changed, or if it is a log, whose steps need its pieces as they were.
fn refreshed(save: &[u8], module: &Module, catalogue: &Catalogue) -> Option<(Vec<u8>, bool)> {
    let recording = Recording::open(save.to_vec())
        .ok()
        .filter(|it| it.steps() == 0)?;
    let mut game = recording.end(Some(module)).to_saved().ok()?;
    let done = game.refresh_changed(catalogue).ok()??;
    let is_whole = !done
        .iter()
        .any(|it| matches!(it, Refreshed::LostState(..) | Refreshed::KeptHidden(_)));
    Some((
        game.write(&Metadata::new(module.name(), module.version(), ""), "")
            .ok()?,
        is_whole,
    ))
}
