//! An index of the few traits of a piece that can change its name, or that hold state with no name.

use super::fields::{is_name_plate, number_field};
use super::layer::Layer;
use crate::Piece;
use crate::traits::{Trait, TraitKind, label, layer, rotate};

/// It follows from the piece's definition alone, so it holds whatever becomes of the piece.
pub(super) struct TraitRoles {
    /// The index of each trait that may change the name, innermost first.
    pub renaming: Vec<usize>,
    /// Whether a name plate or a number makes the whole name the piece's own.
    pub has_own_name: bool,
    /// The index of each trait whose state players can change but no property gives, with a title
    /// such as `layer 1`.
    pub unnamed: Vec<(usize, String)>,
}

impl TraitRoles {
    pub fn of(piece: &Piece) -> Self {
        let traits = piece.traits();
        let (mut unnamed, mut counts) = (Vec::new(), [0; 3]);
        for (level, each) in traits.iter().enumerate() {
            let (title, name, count) = match each.kind() {
                TraitKind::Layer | TraitKind::OldLayer => ("layer", layer::NAME, &mut counts[0]),
                TraitKind::Rotate => ("rotation", rotate::NAME, &mut counts[1]),
                TraitKind::Label => ("label", label::PROPERTY, &mut counts[2]),
                _ => continue,
            };
            *count += 1;
            if each.has_player_state() && each.get(name).is_empty() {
                unnamed.push((level, format!("{title} {count}")));
            }
        }
        let renaming = (0..traits.len()).filter(|&level| may_rename(&traits[level]));
        Self {
            renaming: renaming.collect(),
            has_own_name: traits.iter().any(gives_own_name),
            unnamed,
        }
    }
}

fn gives_own_name(each: &Trait) -> bool {
    is_name_plate(each) || number_field(each).is_some()
}

fn may_rename(each: &Trait) -> bool {
    match each.kind() {
        TraitKind::Mask | TraitKind::Invisible => true,
        TraitKind::Layer | TraitKind::OldLayer => Layer::of(each).has_names(),
        TraitKind::Label => each.get(label::NAME_FORMAT) != "$pieceName$" || gives_own_name(each),
        _ => false,
    }
}
