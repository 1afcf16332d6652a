//! Draws the pieces that a module defines, as they enter play, and names the sets that they are in.

use liege_vassal::game::View;
use liege_vassal::module::{Module, Slot};
use liege_vassal::save::Recording;
use liege_vassal::traits::{TraitKind, layer, mask};
use liege_vassal::{Element, Piece, plain_text};

use crate::{Painter, Picture};

/// The title of the tab, deck or map that holds each slot whose piece can be read, in order.
pub fn slot_titles(module: &Module) -> Vec<String> {
    let mut titles = Vec::new();
    list_titles(module.build_file(), &[], &mut titles);
    titles
}

/// Adds the title of the set of each piece in `element`: the last two names on the way to it.
fn list_titles(element: &Element, outer: &[String], titles: &mut Vec<String>) {
    for child in &element.children {
        if Slot::of(child).is_some_and(|it| it.piece().is_ok()) {
            titles.push(outer[outer.len().saturating_sub(2)..].join(" › "));
        }
        let name = plain_text(&child.editor_name()).into_owned();
        let is_named =
            !name.is_empty() && child.class() != "SetupStack" && outer.last() != Some(&name);
        list_titles(
            child,
            &Vec::from_iter(outer.iter().cloned().chain(is_named.then_some(name))),
            titles,
        );
    }
}

impl Painter<'_> {
    /// The piece's front, with its other side if a layer flips it, and the back that its mask shows.
    pub fn faces_and_back(&self, piece: &Piece) -> (Vec<Picture>, Option<Picture>) {
        let draw = |piece: Piece| {
            let recording = Recording::of_pieces([piece]);
            recording
                .start(Some(self.module))
                .appearance("0", &View::Everything)
                .map(|it| self.piece(&it))
                .unwrap_or_default()
        };
        let front = draw(piece.clone());
        let flipped = piece.traits().iter().enumerate().find_map(|(index, each)| {
            let images = Some(each)
                .filter(|it| it.kind() == TraitKind::Layer)?
                .list(layer::IMAGES);
            // It must cover the piece, but for a shadow or a label at its edge.
            let size = self.image(images.last()?).bounds;
            let mut flipped = (2.0 * size.width * size.height
                > front.bounds.width * front.bounds.height)
                .then(|| piece.clone())?;
            let is_flipped = match (images.len(), each.int(layer::LEVEL)) {
                (2, _) if each.flag(layer::FOLLOW) => {
                    let followed = each.get(layer::FOLLOW_EXPRESSION);
                    flipped.set_property(
                        followed.trim_matches(['{', '}', '$', ' ']),
                        &each.int(layer::FIRST_LEVEL).saturating_add(1).to_string(),
                    )
                }
                (1, -1) => flipped.traits_mut()[index].set(layer::LEVEL, 1).is_ok(),
                (2, 1) => flipped.traits_mut()[index].set(layer::LEVEL, 2).is_ok(),
                _ => false,
            };
            is_flipped.then(|| draw(flipped)).filter(|it| *it != front)
        });
        let back = piece
            .traits_of(TraitKind::Mask)
            .next_back()
            .map(|it| self.image(&it.get(mask::IMAGE)));
        ([front].into_iter().chain(flipped).collect(), back)
    }
}
