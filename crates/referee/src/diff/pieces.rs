//! Compares the piece slots and prototypes of two modules.

use std::collections::{BTreeSet, HashMap};

use liege_rules::{Text, say};
use liege_vassal::module::{Module, Slot};
use liege_vassal::{Element, Piece};

use super::outline::{OutlineEntry, added, changed, removed, transition};
use super::pairing::Pairing;
use super::reasons::Reasons;
use super::{components, traits};

/// A slot, and the path of the palette, stack or deck that holds it.
struct LocatedSlot<'a> {
    slot: Slot<'a>,
    piece: Option<Piece>,
    holder: String,
    element: &'a Element,
    /// The slot's index among all the slots.
    index: usize,
    /// The index of the first slot under its holder, which tells apart holders of one name.
    parent: usize,
}

impl LocatedSlot<'_> {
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

fn collect_slots<'a>(parent: &'a Element, path: &str, found: &mut Vec<LocatedSlot<'a>>) {
    let first = found.len();
    for child in &parent.children {
        match Slot::of(child) {
            Some(slot) => found.push(LocatedSlot {
                slot,
                piece: slot.piece().ok(),
                holder: path.into(),
                element: child,
                index: found.len(),
                parent: first,
            }),
            None => collect_slots(child, &components::child_path(path, child), found),
        }
    }
}

pub fn slots(old: &Module, new: &Module, risks: &mut Reasons) -> Vec<OutlineEntry> {
    let [before, after] = [old, new].map(|module| {
        let mut found = Vec::new();
        collect_slots(module.build_file(), "", &mut found);
        found
    });
    let pieces = Pairing::new(&before, &after)
        .by(|&it| Some((it.slot.gpid(), it.slot.name(), &it.holder, &it.element.text)))
        .by(|&it| Some((it.slot.gpid(), it.slot.name(), &it.holder)))
        .by(|&it| Some((it.slot.name(), &it.holder)))
        .by(|&it| Some((it.slot.gpid(), it.slot.name())))
        .by(|&it| Some(it.slot.gpid()).filter(|gpid| !gpid.is_empty()));
    let mut entries: Vec<OutlineEntry> = pieces
        .removed
        .iter()
        .map(|it| removed(&it.label()).into())
        .collect();
    entries.extend(pieces.added.iter().map(|it| added(&it.label()).into()));
    for it in pieces
        .added
        .iter()
        .filter(|it| it.piece.is_none() || components::has_unknown(it.element))
    {
        add_risk(&it.label(), risks);
    }
    entries.extend(reordered(&mut pieces.kept.clone()));
    let is_inherited = [old, new].iter().any(|module| {
        let mut prototypes = module.prototypes().iter();
        prototypes.any(|(_, piece)| !traits::unknown_parts(piece).is_empty())
    });
    let modules = [old, new];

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
        let (label, pieces) = (new.label(), [&old.piece, &new.piece].map(Option::as_ref));
        details.extend(compare_definitions(
            &label,
            [old.element, new.element],
            pieces,
            risks,
        ));
        // A piece gains or loses an unknown trait with a prototype, too.
        if is_inherited
            && old.piece != new.piece
            && let [Some(before), Some(after)] = pieces
        {
            let [before, after] =
                [(modules[0], before), (modules[1], after)].map(|(module, piece)| {
                    traits::unknown_parts(&module.prototypes().expand_leniently(piece).0)
                });
            if before != after {
                add_risk(&label, risks);
            }
        }
        entries.extend(changed_entry(&label, details));
    }
    entries
}

fn changed_entry(name: &str, details: Vec<Text>) -> Option<OutlineEntry> {
    (!details.is_empty()).then(|| OutlineEntry {
        line: changed(name),
        details,
    })
}

/// The palettes, stacks and decks whose pieces are in another order.
fn reordered(kept: &mut [(&LocatedSlot<'_>, &LocatedSlot<'_>)]) -> Vec<OutlineEntry> {
    kept.sort_by_key(|(old, _)| old.index);
    let (mut last, mut holders) = (HashMap::new(), BTreeSet::new());
    for (old, new) in kept {
        let earlier = last.insert((old.parent, new.parent), new.index);
        if earlier.is_some_and(|index| index > new.index) {
            holders.insert(&new.holder);
        }
    }
    let order = || {
        vec![say!(
            "its pieces are in another order",
            "sus fichas están en otro orden"
        )]
    };
    holders
        .into_iter()
        .filter_map(|holder| changed_entry(holder, order()))
        .collect()
}

pub fn prototypes(old: &Module, new: &Module, risks: &mut Reasons) -> Vec<OutlineEntry> {
    let [before, after] = [old, new].map(|module| {
        let all = module.build_file().descendants();
        all.filter(|it| it.class() == "PrototypeDefinition")
    });
    let prototypes = Pairing::new(before, after).by(|&it| Some(it.get_or_empty("name")));
    let read = |element: &Element| Piece::decode(&element.text).ok();
    let mut entries = Vec::new();
    for (elements, line) in [
        (prototypes.removed, removed as fn(&str) -> Text),
        (prototypes.added, added),
    ] {
        for element in elements {
            entries.push(line(element.get_or_empty("name")).into());
            let is_known = read(element).is_some_and(|it| traits::unknown_parts(&it).is_empty());
            if !is_known || components::has_unknown(element) {
                add_risk(element.get_or_empty("name"), risks);
            }
        }
    }
    for (old, new) in prototypes.kept.into_iter().filter(|(old, new)| old != new) {
        let (name, pieces) = (new.get_or_empty("name"), [old, new].map(read));
        let details = compare_definitions(
            name,
            [old, new],
            pieces.each_ref().map(Option::as_ref),
            risks,
        );
        entries.extend(changed_entry(name, details));
    }
    entries
}

/// Compares two slots or prototypes, apart from their names and ids. `pieces` are their decoded
/// pieces, where those can be read.
fn compare_definitions(
    name: &str,
    [old, new]: [&Element; 2],
    pieces: [Option<&Piece>; 2],
    risks: &mut Reasons,
) -> Vec<Text> {
    if old == new {
        return Vec::new();
    }
    let mut details = components::definition_differences(old, new, name, risks);
    match pieces {
        [Some(before), Some(after)] => {
            details.extend(traits::differences(before, after));
            if traits::unknown_parts(before) != traits::unknown_parts(after) {
                add_risk(name, risks);
            }
        }
        _ if old.text == new.text => {}
        _ => {
            details.push(say!(
                "its definition changed, and one version cannot be read",
                "su definición cambió, y una versión no se puede leer"
            ));
            add_risk(name, risks);
        }
    }
    details
}

fn add_risk(name: &str, risks: &mut Reasons) {
    let reason = say!(
        "These pieces or prototypes changed in a trait or field that Liege does not know:",
        "Estas fichas o prototipos cambiaron en un rasgo o campo que Liege no conoce:",
    );
    risks.add(reason, name);
}
