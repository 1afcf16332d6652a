//! Lists a module's own pieces with their properties and prototypes, and gives each an id.

use std::collections::{BTreeSet, HashMap};

use liege_vassal::game::{View, VisiblePiece};
use liege_vassal::module::Module;
use liege_vassal::save::Recording;
use liege_vassal::traits::{TraitKind, prototype};
use liege_vassal::{Piece, plain_text};

use crate::names::id_from;

/// The piece in a slot of a palette, a deck or an at-start stack.
pub struct Candidate {
    /// The id of its row. Copies of one piece share it.
    pub id: String,
    pub name: String,
    /// The piece as it enters play.
    pub piece: Piece,
    pub seen: VisiblePiece,
    /// The prototypes that it uses, directly or through others.
    pub prototypes: BTreeSet<String>,
}

pub fn candidates(module: &Module) -> Vec<Candidate> {
    let slots = Vec::from_iter(module.slots().filter_map(|slot| {
        let written = slot.piece().ok()?;
        let piece = module
            .prototypes()
            .expand_leniently(&written)
            .0
            .with_gpid(slot.gpid());
        Some((slot, prototypes_of(&written, module), piece))
    }));
    let recording = Recording::of_pieces(slots.iter().map(|it| it.2.clone()));
    let game = recording.start(Some(module));
    let all = slots
        .into_iter()
        .enumerate()
        .filter_map(|(index, (slot, prototypes, piece))| {
            let seen = game.piece_seen(&index.to_string(), &View::Everything)?;
            let names = [
                slot.name(),
                &seen.name,
                seen.fallback_name.as_deref().unwrap_or_default(),
            ];
            let name = names
                .into_iter()
                .map(plain_text)
                .find(|it| !it.is_empty())
                .unwrap_or_default()
                .into_owned();
            Some(Candidate {
                id: id_from(&name).unwrap_or("piece".into()),
                name,
                piece,
                seen,
                prototypes,
            })
        });
    let mut all = Vec::from_iter(all);
    tell_namesakes_apart(&mut all);
    all
}

fn prototypes_of(piece: &Piece, module: &Module) -> BTreeSet<String> {
    let (mut names, mut pending) = (BTreeSet::new(), vec![piece]);
    while let Some(piece) = pending.pop() {
        for name in piece
            .traits_of(TraitKind::Prototype)
            .map(|it| it.get(prototype::NAME))
        {
            pending.extend(
                module
                    .prototypes()
                    .get(&name)
                    .filter(|_| names.insert(name.to_string())),
            );
        }
    }
    names
}

/// Where different pieces have one name, adds to each id the least slot id of that piece's copies.
fn tell_namesakes_apart(all: &mut [Candidate]) {
    let mut namesakes = HashMap::<String, Vec<&mut Candidate>>::new();
    for each in all {
        namesakes.entry(each.id.clone()).or_default().push(each);
    }
    let definition = |it: &Candidate| {
        let traits = it.piece.traits().iter();
        Vec::from_iter(traits.map(|it| {
            [
                it.type_text(),
                if it.kind() == TraitKind::Marker {
                    it.state_text()
                } else {
                    ""
                },
            ]
            .concat()
        }))
    };
    for group in namesakes.values_mut().filter(|it| it.len() > 1) {
        group.sort_by_key(|it| it.piece.gpid().parse::<u64>().ok());
        let mut suffixes = HashMap::new();
        let chosen = Vec::from_iter(group.iter().map(|it| {
            let number =
                id_from(&it.piece.gpid()).unwrap_or_else(|| (suffixes.len() + 1).to_string());
            suffixes.entry(definition(it)).or_insert(number).clone()
        }));
        for (each, suffix) in group.iter_mut().zip(chosen).filter(|_| suffixes.len() > 1) {
            each.id = format!("{}-{suffix}", each.id);
        }
    }
}
