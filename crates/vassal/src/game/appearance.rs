//! What a viewer sees of each piece: the images and texts that its traits now show.

use super::layer::Layer;
use super::properties::{Dependencies, Evaluation, PieceProperties, Reach};
use super::visibility::Visibility;
use super::{Game, View};
use crate::save::degrees;
use crate::traits::{
    Trait, TraitKind, basic, border_outline, invisible, layer, mark_moved, mask, mat_cargo,
};

/// One piece as a viewer sees it.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Appearance<'a> {
    /// Vassal's id of the piece, unless it is masked from the viewer.
    pub id: Option<&'a str>,
    /// What its traits show, innermost first.
    pub parts: Vec<Part<'a>>,
    /// What may change it while the piece does not change.
    pub(super) dependencies: Dependencies,
}

/// The effect of one trait on a piece's picture. A part with a trait takes its settings from it.
#[derive(Debug, Clone)]
pub enum Part<'a> {
    /// The image of the Basic Piece, or of the mask that covers it.
    Image(String),
    /// A back that has no image: that of a custom mask, or of a card with no mask.
    PlainBack,
    /// A Layer, and the image of its level.
    Layer(&'a Trait, String),
    /// A Text Label, and its text.
    Label(&'a Trait, String),
    /// A turn of so many degrees clockwise.
    Turn(f64),
    /// A Mask that hides the piece from other players.
    Masked(&'a Trait),
    /// An Invisible trait that hides the piece from other players.
    Invisible(&'a Trait),
    /// A Mark When Moved that is set.
    Moved(&'a Trait),
    /// A Border Outline that is on.
    Border(&'a Trait),
    /// A Non-Rectangular trait, which gives the outline that labels and borders follow.
    Outline(&'a Trait),
}

impl Game<'_> {
    /// The piece with this id as `view` sees it, or `None` if it is hidden entirely.
    pub fn appearance(&self, id: &str, view: &View) -> Option<Appearance<'_>> {
        self.appearance_at(self.store.find(id)?, view)
    }

    pub(super) fn appearance_at<'g>(&'g self, index: usize, view: &View) -> Option<Appearance<'g>> {
        let item = &self.store[index];
        let is_seen = match self.visibility(index, view) {
            Visibility::Hidden => return None,
            Visibility::Masked(_) => false,
            Visibility::Full => true,
        };
        let evaluation = Evaluation::new(self, view, Reach::Game);
        let properties = PieceProperties::new(&evaluation, index, is_seen);
        let mut parts = Vec::new();
        let mut add = |(level, each): (usize, &'g Trait)| match each.kind() {
            TraitKind::Mask if !is_seen && self.is_masked_by(each, view) => {
                parts = vec![Part::Image(each.get(mask::IMAGE).into())];
            }
            TraitKind::Unknown if !is_seen && self.is_custom_mask(each, view) => {
                parts = vec![Part::PlainBack]
            }
            _ => parts.extend(self.part(each, level, &properties)),
        };
        let traits = item.piece.traits().iter().enumerate();
        traits.for_each(&mut add);
        Some(Appearance {
            id: is_seen.then(|| item.id()),
            parts,
            dependencies: evaluation.dependencies.take(),
        })
    }

    /// What the trait at `level` shows. One that needs a value which cannot be known shows nothing.
    fn part<'t>(
        &self,
        each: &'t Trait,
        level: usize,
        properties: &PieceProperties<'_>,
    ) -> Option<Part<'t>> {
        let holds = |field| {
            let value = properties.property(&each.get(field)).ok()?;
            Some(!matches!(value.as_deref(), None | Some("" | "false" | "0")))
        };
        let is_set = |field| !each.get(field).is_empty();
        match each.kind() {
            TraitKind::Basic => Some(Part::Image(each.get(basic::IMAGE).into())),
            TraitKind::Layer | TraitKind::OldLayer => {
                let reader = Some(Layer::of(each)).filter(Layer::is_active)?;
                let is_conditional = each.flag(layer::FOLLOW) && is_set(layer::ONLY_PROPERTY);
                let is_shown = !is_conditional
                    || holds(layer::ONLY_PROPERTY)? == (each.get(layer::ONLY_STATE) == "true");
                let image = reader.image(properties.layer_level(level).ok()?);
                is_shown.then(|| Part::Layer(each, image.into()))
            }
            TraitKind::Label => Some(Part::Label(each, properties.label(level).ok()?)),
            TraitKind::Rotate => Some(Part::Turn(degrees(each))),
            TraitKind::MatCargo if each.flag(mat_cargo::KEEP_FACING) => {
                let mat = self.piece(&each.get(mat_cargo::MAT))?;
                Some(Part::Turn(degrees(
                    mat.traits_of(TraitKind::Rotate).next_back()?,
                )))
            }
            TraitKind::Mask => (each.raw(mask::MASKED_BY) != "null").then_some(Part::Masked(each)),
            TraitKind::Invisible => {
                (each.raw(invisible::HIDDEN_BY) != "null").then_some(Part::Invisible(each))
            }
            TraitKind::MarkMoved => each.flag(mark_moved::MOVED).then_some(Part::Moved(each)),
            TraitKind::NonRectangular => Some(Part::Outline(each)),
            TraitKind::BorderOutline => {
                let (first, second) = (border_outline::PROPERTY, border_outline::SECOND_PROPERTY);
                let is_on = match &*each.get(border_outline::COMPARISON) {
                    _ if !is_set(first) => true,
                    _ if !is_set(second) => holds(first)?,
                    "OR" => holds(first)? || holds(second)?,
                    "XOR" => holds(first)? != holds(second)?,
                    "NOR" => !holds(first)? && !holds(second)?,
                    _ => holds(first)? && holds(second)?,
                };
                is_on.then_some(Part::Border(each))
            }
            _ => None,
        }
    }
}
