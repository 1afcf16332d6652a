//! Two versions of a module, as pieces, prototypes, components and files.

use std::collections::{BTreeSet, HashMap};

use liege_rules::{Text, say};
use liege_vassal::module::{Module, Slot};
use liege_vassal::{Element, Piece};

use super::outline::{Entry, Outline, added, changed, removed, transition};
use super::pairing::Pairing;
use super::{components, survival, traits};

/// The entries that are compared part by part, or that only repeat the build file.
const DESCRIBED: [&str; 4] = ["buildFile", "buildFile.xml", "moduledata", "extensiondata"];

pub fn between_modules(old: &Module, new: &Module) -> Outline {
    let mut outline = Outline::default();
    outline.section(say!("Pieces", "Fichas"), pieces(old, new));
    outline.section(say!("Prototypes", "Prototipos"), prototypes(old, new));
    outline.section(
        say!("Components", "Componentes"),
        components::differences(old.build_file(), new.build_file()),
    );
    outline.section(
        say!("Images", "Imágenes"),
        files(old, new, |entry| entry.strip_prefix("images/")),
    );
    let is_other = |entry: &str| !entry.starts_with("images/") && !DESCRIBED.contains(&entry);
    outline.section(
        say!("Other files", "Otros archivos"),
        files(old, new, |entry| is_other(entry).then_some(entry)),
    );
    if outline.is_empty() {
        outline.paragraph(say!(
            "No differences. Running games survive.",
            "No hay diferencias. Las partidas en curso sobreviven."
        ));
    } else {
        survival::conclude(old, new, &mut outline);
    }
    outline
}

/// A slot, and the path of the palette, stack or deck that holds it.
struct Shelved<'a> {
    slot: Slot<'a>,
    piece: Option<Piece>,
    holder: String,
    text: &'a str,
}

impl Shelved<'_> {
    fn label(&self) -> String {
        let basic_name = self
            .piece
            .as_ref()
            .map(Piece::basic_name)
            .unwrap_or_default();
        let name = if self.slot.name().is_empty() {
            &basic_name
        } else {
            self.slot.name()
        };
        match self.slot.gpid() {
            "" => name.to_owned(),
            gpid => format!("{name} (id {gpid})"),
        }
    }
}

fn slots<'a>(parent: &'a Element, path: &str, found: &mut Vec<Shelved<'a>>) {
    for child in &parent.children {
        match Slot::of(child) {
            Some(slot) => found.push(Shelved {
                slot,
                piece: slot.piece().ok(),
                holder: path.into(),
                text: &child.text,
            }),
            None => slots(child, &components::below(path, child), found),
        }
    }
}

fn pieces(old: &Module, new: &Module) -> Vec<Entry> {
    let [before, after] = [old, new].map(|module| {
        let mut found = Vec::new();
        slots(module.build_file(), "", &mut found);
        found
    });
    let pieces = Pairing::new(&before, &after)
        .by(|&it| Some((it.slot.gpid(), it.slot.name(), &it.holder, it.text)))
        .by(|&it| Some((it.slot.gpid(), it.slot.name(), &it.holder)))
        .by(|&it| Some((it.slot.name(), &it.holder)))
        .by(|&it| Some((it.slot.gpid(), it.slot.name())))
        .by(|&it| Some(it.slot.gpid()).filter(|gpid| !gpid.is_empty()));
    let mut entries: Vec<Entry> = pieces
        .removed
        .iter()
        .map(|it| removed(&it.label()).into())
        .collect();
    entries.extend(pieces.added.iter().map(|it| added(&it.label()).into()));

    // Renaming a palette or a map moves none of its pieces.
    let holders: BTreeSet<_> = after.iter().map(|it| &it.holder).collect();
    let mut successors = HashMap::<_, BTreeSet<_>>::new();
    for (old, new) in &pieces.kept {
        successors
            .entry(&old.holder)
            .or_default()
            .insert(&new.holder);
    }
    let old_holders: BTreeSet<_> = before.iter().map(|it| &it.holder).collect();
    for (old, new) in pieces.kept {
        let is_renamed = !holders.contains(&old.holder)
            && !old_holders.contains(&new.holder)
            && successors[&old.holder].len() == 1;
        let facts = [
            (say!("name", "nombre"), old.slot.name(), new.slot.name()),
            (say!("id", "id"), old.slot.gpid(), new.slot.gpid()),
            (
                say!("in", "en"),
                if is_renamed { &new.holder } else { &old.holder },
                &new.holder,
            ),
        ];
        let facts = facts
            .into_iter()
            .filter(|(_, before, after)| before != after);
        let mut details: Vec<_> = facts
            .map(|(name, before, after)| transition(&name, &before.into(), &after.into()))
            .collect();
        match (&old.piece, &new.piece) {
            (Some(before), Some(after)) => details.extend(traits::differences(before, after)),
            _ if old.text == new.text => {}
            _ => details.push(say!(
                "its definition changed, and one version cannot be read",
                "su definición cambió, y una versión no se puede leer"
            )),
        }
        entries.extend(edited(&new.label(), details));
    }
    entries
}

fn edited(name: &str, details: Vec<Text>) -> Option<Entry> {
    (!details.is_empty()).then(|| Entry {
        line: changed(name),
        details,
    })
}

fn prototypes(old: &Module, new: &Module) -> Vec<Entry> {
    let prototypes =
        Pairing::new(old.prototypes().iter(), new.prototypes().iter()).by(|&(name, _)| Some(name));
    let mut entries: Vec<Entry> = prototypes
        .removed
        .iter()
        .map(|(name, _)| removed(name).into())
        .collect();
    entries.extend(prototypes.added.iter().map(|(name, _)| added(name).into()));
    let kept = prototypes.kept.into_iter();
    entries.extend(kept.filter_map(|((name, before), (_, after))| {
        edited(name, traits::differences(before, after))
    }));
    entries
}

/// The entries of the archives that `name_of` gives a name.
fn files(old: &Module, new: &Module, name_of: impl Fn(&str) -> Option<&str>) -> Vec<Text> {
    let entries: BTreeSet<_> = old.archive().names().chain(new.archive().names()).collect();
    let differences = entries.iter().filter_map(|entry| {
        let name = name_of(entry)?;
        match [old, new].map(|module| module.archive().fingerprint(entry)) {
            [None, _] => Some(added(name)),
            [_, None] => Some(removed(name)),
            [before, after] => (before != after).then(|| changed(name)),
        }
    });
    differences.collect()
}
