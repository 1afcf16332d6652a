//! Two definitions of a piece, trait by trait.

use liege_rules::{Text, say};
use liege_vassal::Piece;
use liege_vassal::traits::{Field, Section, Sort, Trait, TraitKind};

use super::outline::{added, removed, transition};
use super::pairing::Pairing;

/// Markers that place markers can nest as deep as a file is long.
const DEEPEST_MARKER: usize = 4;

pub fn differences(old: &Piece, new: &Piece) -> Vec<Text> {
    compare(old, new, 0)
}

fn compare(old: &Piece, new: &Piece, depth: usize) -> Vec<Text> {
    if old == new {
        return Vec::new();
    }
    let mut traits = Pairing::new(
        old.traits().iter().enumerate(),
        new.traits().iter().enumerate(),
    )
    .by(|&(_, each)| Some((each.id(), meanings(each))))
    .by(|&(_, each)| Some(label(each)))
    // A use of another prototype is another trait, not the same one edited.
    .by(|&(_, each)| (each.kind() != TraitKind::Prototype).then(|| each.id()));
    let in_order = traits.sort();
    let mut lines: Vec<_> = traits
        .removed
        .iter()
        .map(|(_, each)| removed(&label(each)))
        .collect();
    lines.extend(traits.added.iter().map(|(_, each)| added(&label(each))));
    for ((_, before), (_, after)) in traits.kept {
        lines.extend(fields(before, after, depth));
    }
    lines.extend((!in_order).then(|| {
        say!(
            "the traits are in another order",
            "los rasgos están en otro orden"
        )
    }));
    lines
}

fn meanings(each: &Trait) -> Vec<String> {
    match each.kind() {
        TraitKind::Unknown => vec![each.type_text().to_owned()],
        kind => kind
            .all_fields()
            .map(|field| each.meaning(field).into())
            .collect(),
    }
}

fn fields(before: &Trait, after: &Trait, depth: usize) -> Vec<Text> {
    let name = label(after);
    if after.kind() == TraitKind::Unknown {
        let change = || {
            transition(
                &name.as_str().into(),
                &before.type_text().into(),
                &after.type_text().into(),
            )
        };
        return (!before.has_type_of(after))
            .then(change)
            .into_iter()
            .collect();
    }
    let mut changed = before.differences(after, Section::Type);
    // A slot's own state is only where the editor last drew it.
    if after.kind() != TraitKind::Basic {
        changed.extend(before.differences(after, Section::State));
    }
    let describe = |field: Field| {
        let name = Text::from(format!("{name}, {}", field.name.replace('_', " ")));
        let (old, new) = (before.meaning(field), after.meaning(field));
        if field.sort != Sort::Piece || ![&old, &new].iter().any(|text| text.starts_with("+/")) {
            return vec![transition(&name, &(*old).into(), &(*new).into())];
        }
        // A piece's text is unreadable, and could hold its owner's password.
        let inner = match (Piece::decode(&old), Piece::decode(&new)) {
            (Ok(old), Ok(new)) if depth < DEEPEST_MARKER => compare(&old, &new, depth + 1),
            _ => vec![say!("changed", "cambió")],
        };
        inner
            .iter()
            .map(|line| Text::each(|lang| format!("{}: {}", name.get(lang), line.get(lang))))
            .collect()
    };
    changed.into_iter().flat_map(describe).collect()
}

/// The trait much as Vassal's editor lists it: its kind, and what tells it from others of the kind.
pub fn label(each: &Trait) -> String {
    let title = each.kind().title();
    let names = ["name", "names", "description", "command", "property"]
        .into_iter()
        .filter_map(|name| each.kind().field(name));
    match (
        each.kind(),
        names
            .map(|field| each.get(field))
            .find(|name| !name.trim().is_empty()),
    ) {
        (TraitKind::Unknown, _) => format!("{title} `{}`", each.id()),
        (TraitKind::Basic, _) | (_, None) => title.to_owned(),
        (_, Some(name)) => format!("{title} `{name}`"),
    }
}
