//! Compares two definitions of a piece, trait by trait.

use liege_rules::{Text, say};
use liege_vassal::Piece;
use liege_vassal::traits::{
    DataType, Field, OWNER_WITHHELD, Section, Trait, TraitKind, UnknownPart,
};

use super::outline::{added, removed, transition};
use super::pairing::Pairing;

/// How many levels of markers that place other markers are compared. A file can nest them without
/// limit.
const MAX_MARKER_DEPTH: usize = 4;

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
    .by(|&(_, each)| Some((each.id(), normalized_fields(each))))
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

/// The parts of each trait that Liege does not understand, in a piece and in the markers that it
/// places.
pub fn unknown_parts(piece: &Piece) -> Vec<(TraitKind, UnknownPart, String)> {
    let (mut pending, mut found) = (vec![(piece.clone(), 0)], Vec::new());
    while let Some((piece, depth)) = pending.pop() {
        for each in piece.traits() {
            let parts = each.unknown_parts().into_iter();
            found.extend(parts.map(|(part, text)| (each.kind(), part, text)));
            for field in each
                .kind()
                .all_fields()
                .filter(|it| it.data_type == DataType::Piece)
            {
                let text = each.get(field);
                match Piece::decode(&text) {
                    Ok(marker) if depth < MAX_MARKER_DEPTH => pending.push((marker, depth + 1)),
                    _ if text.starts_with("+/") => {
                        found.push((each.kind(), UnknownPart::In(field), text.into()))
                    }
                    _ => {}
                }
            }
        }
    }
    found
}

fn normalized_fields(each: &Trait) -> (Vec<String>, Vec<(UnknownPart, String)>) {
    let known = each
        .kind()
        .all_fields()
        .map(|it| each.normalized(it).into());
    (known.collect(), each.unknown_parts())
}

fn fields(before: &Trait, after: &Trait, depth: usize) -> Vec<Text> {
    if before == after {
        return Vec::new();
    }
    let name = label(after);
    let unknown = [before, after].map(Trait::unknown_parts);
    let unknown_change = |part: UnknownPart| {
        let [old, new] = unknown.each_ref().map(|parts| {
            parts
                .iter()
                .find(|(it, _)| *it == part)
                .map(|(_, text)| text.as_str())
        });
        (old != new).then(|| {
            [old, new].map(|it| it.map_or_else(|| say!("(not set)", "(sin definir)"), Text::from))
        })
    };
    let mut changed = before.differences(after, Section::Type);
    // A slot's own state is only where the editor last drew it.
    if after.kind() != TraitKind::Basic {
        changed.extend(before.differences(after, Section::State));
    }
    let describe = |field: Field| {
        let name = Text::from(format!("{name}, {}", field.name.replace('_', " ")));
        if let Some([old, new]) = unknown_change(UnknownPart::In(field)) {
            return vec![transition(&name, &old, &new)];
        }
        if !changed.contains(&field) {
            return Vec::new();
        }
        let (old, new) = (before.normalized(field), after.normalized(field));
        if field.data_type != DataType::Piece
            || ![&old, &new].iter().any(|text| text.starts_with("+/"))
        {
            return vec![transition(&name, &(*old).into(), &(*new).into())];
        }
        // A piece's text is unreadable, and could hold its owner's password.
        let inner = match (Piece::decode(&old), Piece::decode(&new)) {
            (Ok(old), Ok(new)) if depth < MAX_MARKER_DEPTH => compare(&old, &new, depth + 1),
            _ => vec![say!("changed", "cambió")],
        };
        inner
            .iter()
            .map(|line| Text::each(|lang| format!("{}: {}", name.get(lang), line.get(lang))))
            .collect()
    };
    let mut lines: Vec<_> = after.kind().all_fields().flat_map(describe).collect();
    if let Some([old, new]) = unknown_change(UnknownPart::After(Section::Type)) {
        let name = match after.kind() {
            TraitKind::Unknown => name.as_str().into(),
            _ => say!("{name}, unknown fields", "{name}, campos desconocidos"),
        };
        lines.push(transition(&name, &old, &new));
    }
    // These states could hold a password, so they are not shown.
    let is_owned = |each: &Trait| {
        each.fields()
            .any(|(it, text)| it.data_type == DataType::Owner && text == OWNER_WITHHELD)
    };
    let has_other_owner =
        before.state_text() != after.state_text() && is_owned(before) && is_owned(after);
    if has_other_owner || unknown_change(UnknownPart::After(Section::State)).is_some() {
        lines.push(say!(
            "{name}: its starting state changed",
            "{name}: su estado inicial cambió"
        ));
    }
    lines
}

/// A trait's label, much as Vassal's editor lists it: its kind, and a name that tells it from
/// others of that kind.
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
