//! Evaluates a piece's name and properties from its traits, as Vassal does.

mod built_in;
mod evaluation;
mod queries;

use std::collections::BTreeMap;

pub(super) use evaluation::{Dependencies, Evaluation, Reach};

use super::View;
use super::fields::{NAME_PLATE, OWN_PREFIX, is_name_plate, number_field};
use super::layer::Layer;
use super::property_sources::{PropertySources, Source};
use super::stored_properties::facing_and_degrees;
use crate::expression::{self, CannotEvaluate, LookupResult};
use crate::traits::{Trait, TraitKind, calculated_property, invisible, label, layer, mask, rotate};

/// The properties that anyone can tell from seeing where a piece lies.
#[rustfmt::skip]
const PLACE_PROPERTIES: [&str; 9] = [
    "CurrentMap", "CurrentBoard", "CurrentZone", "CurrentX", "CurrentY", "LocationName", "DeckName", "StackPos", "StackSize",
];

/// The properties of one piece.
pub(super) struct PieceProperties<'a> {
    pub evaluation: &'a Evaluation<'a>,
    pub index: usize,
    pub traits: &'a [Trait],
    pub sources: &'a PropertySources,
    /// Whether the viewer sees more of the piece than its place.
    is_seen: bool,
}

impl<'a> PieceProperties<'a> {
    pub fn new(evaluation: &'a Evaluation<'a>, index: usize, is_seen: bool) -> Self {
        let item = &evaluation.game.store[index];
        Self {
            evaluation,
            index,
            traits: item.piece.traits(),
            sources: item.sources(),
            is_seen,
        }
    }

    /// The names of the piece's own properties, except those of traits that have no name, and
    /// those that a piece built by Liege calculates for its own reports.
    pub fn names(&self) -> Vec<&'a str> {
        const NAMELESS: [&str; 7] = [
            "", "_Active", "_Level", "_Name", "_Image", "_Facing", "_Degrees",
        ];
        let fields = self.evaluation.game.global_fields_of(self.index);
        let own = self.sources.own.iter().filter(|(name, (_, source))| {
            !(matches!(source, Source::Calculated) && name.starts_with(OWN_PREFIX))
        });
        let own = own.map(|(name, _)| name.as_str());
        let mut names =
            Vec::from_iter(own.filter(|name| !NAMELESS.contains(name) && !self.would_reveal(name)));
        names.extend(fields.into_iter().map(|(name, _)| name));
        names
    }

    /// The state that players can change in the traits that have no name, and so give no property.
    pub fn unnamed_states(&self) -> BTreeMap<String, String> {
        let mut states = BTreeMap::new();
        let mut counts = BTreeMap::new();
        for (level, each) in self.traits.iter().enumerate() {
            let (title, name) = match each.kind() {
                TraitKind::Layer | TraitKind::OldLayer => ("layer", layer::NAME),
                TraitKind::Rotate => ("rotation", rotate::NAME),
                TraitKind::Label => ("label", label::PROPERTY),
                _ => continue,
            };
            let number = *counts
                .entry(title)
                .and_modify(|count| *count += 1)
                .or_insert(1);
            if each.get(name).is_empty() && each.has_player_state() {
                let state = match each.kind() {
                    TraitKind::Rotate => Ok(facing_and_degrees(each).1.to_string()),
                    TraitKind::Label => self.label(level),
                    _ => Ok(Layer::of(each).saved_appearance()),
                };
                states.extend(state.map(|state| (format!("{title} {number}"), state)));
            }
        }
        states
    }

    /// A property as an expression reads it. A value that holds a password is not given, since an
    /// expression could pass it on in a form that is no longer recognised.
    pub fn property(&self, name: &str) -> LookupResult {
        self.evaluation.spend(1)?;
        let value = self.unchecked_property(name)?;
        let passwords = &self.evaluation.game.recording.passwords;
        match value.as_ref().is_some_and(|it| passwords.is_in_value(it)) {
            true => Err(CannotEvaluate),
            false => Ok(value),
        }
    }

    /// A property of the piece, or else of its zone, its map or the module.
    pub fn unchecked_property(&self, name: &str) -> LookupResult {
        let own = self.sources.own.get(name);
        if !self.is_seen {
            let is_public = PLACE_PROPERTIES.contains(&name) && own.is_none();
            return if is_public {
                self.built_in_property(name)
            } else {
                Err(CannotEvaluate)
            };
        }
        if self.would_reveal(name) {
            return Err(CannotEvaluate);
        }
        if let Some(value) = self.evaluation.game.global_field(self.index, name) {
            return Ok(Some(value.into()));
        }
        if let Some(value) = self.attached_property(name, own.map_or(0, |it| it.0))? {
            return Ok(Some(value));
        }
        let Some(&(level, ref source)) = own else {
            return self.built_in_property(name);
        };
        let layer = Layer::of(&self.traits[level.min(self.traits.len() - 1)]);
        Ok(Some(match source {
            Source::Stored(value) => value.clone(),
            Source::Calculated => self.evaluation.cached((self.index, level), || {
                let text = self.traits[level].get(calculated_property::EXPRESSION);
                expression::calculate(self, &text, &|name| self.property(name))
            })?,
            Source::Label => self.label(level)?,
            Source::LayerActive => layer.is_active().to_string(),
            Source::LayerLevel => self.layer_level(level)?.to_string(),
            Source::LayerName => layer.level_name(self.layer_level(level)?).into(),
            Source::LayerImage => layer.image(self.layer_level(level)?).into(),
        }))
    }

    fn would_reveal(&self, name: &str) -> bool {
        self.evaluation
            .game
            .would_reveal(self.index, name, self.evaluation.view)
    }

    /// The level of the Layer with this index among the traits.
    pub fn layer_level(&self, level: usize) -> Result<i32, CannotEvaluate> {
        Layer::of(&self.traits[level]).level(|followed| {
            let follow = || expression::follow(self, followed, &|name| self.property(name));
            self.evaluation.cached((self.index, level), follow)
        })
    }

    /// The text of the Text Label with this index among the traits.
    pub fn label(&self, level: usize) -> Result<String, CannotEvaluate> {
        self.evaluation.cached((self.index, level), || {
            let each = &self.traits[level];
            // Vassal drops a label's mention of itself.
            let itself = format!("${}$", each.get(label::PROPERTY));
            let text = each.get(label::TEXT).trim().replace(&itself, "");
            let passwords = &self.evaluation.game.recording.passwords;
            let text =
                expression::evaluate_in(
                    self,
                    &passwords.scrub_free_text(text),
                    &|name| match name {
                        "PieceName" => self.name_up_to(level, true).map(Some),
                        _ => self.property(name),
                    },
                )?;
            Ok(passwords.scrub_free_text(text))
        })
    }

    /// Whether Vassal would have the Mask or Invisible trait at `level` hide the piece. A viewer who
    /// sees everything has no seat, and gets the values that an observer's Vassal holds.
    fn is_kept_from_viewer(&self, level: usize) -> bool {
        let each = &self.traits[level];
        let owner = if each.kind() == TraitKind::Mask {
            mask::MASKED_BY
        } else {
            invisible::HIDDEN_BY
        };
        *self.evaluation.view == View::Everything && each.get(owner) != "null"
    }

    /// The piece's whole name. With `marks_hiding`, it shows as in Vassal that the piece is hidden.
    pub fn name(&self, marks_hiding: bool) -> Result<String, CannotEvaluate> {
        self.name_up_to(self.traits.len(), marks_hiding)
    }

    /// The name that the innermost `levels` traits give.
    fn name_up_to(&self, levels: usize, marks_hiding: bool) -> Result<String, CannotEvaluate> {
        self.evaluation.spend(levels / 16)?;
        self.evaluation.nested(|| {
            let basic = self.unchecked_property("BasicName")?.unwrap_or_default();
            (0..levels).try_fold(basic, |inner, level| {
                let each = &self.traits[level];
                let (owner, word) = match each.kind() {
                    TraitKind::Mask => (mask::MASKED_BY, mask::MASKED_NAME),
                    TraitKind::Invisible => (invisible::HIDDEN_BY, invisible::COMMAND),
                    _ => return self.renamed(level, inner),
                };
                Ok(
                    match (marks_hiding && each.get(owner) != "null", each.kind()) {
                        (false, _) => inner,
                        _ if !self.is_kept_from_viewer(level) => {
                            format!("{inner}({})", each.get(word))
                        }
                        (_, TraitKind::Mask) => each.get(word).into(),
                        _ => String::new(),
                    },
                )
            })
        })
    }

    fn renamed(&self, level: usize, inner: String) -> Result<String, CannotEvaluate> {
        let each = &self.traits[level];
        if let Some(field) = number_field(each) {
            return Ok(match self.property(&field)?.as_deref() {
                None | Some("" | "0") => inner,
                Some(number) => format!("{inner} {number}"),
            });
        }
        match each.kind() {
            TraitKind::Layer | TraitKind::OldLayer => {
                let layer = Layer::of(each);
                if !layer.has_names() {
                    return Ok(inner);
                }
                Ok(layer.rename(self.layer_level(level)?, inner))
            }
            TraitKind::Label if is_name_plate(each) => {
                let typed = self
                    .unchecked_property(NAME_PLATE)?
                    .filter(|it| !it.is_empty());
                Ok(typed.unwrap_or(inner))
            }
            TraitKind::Label
                if !each.get(label::TEXT).trim().is_empty()
                    || each.flag(label::ALWAYS_USE_FORMAT) =>
            {
                expression::evaluate_in(self, &each.get(label::NAME_FORMAT), &|key| match key {
                    "pieceName" => Ok(Some(inner.clone())),
                    "label" => self.label(level).map(Some),
                    _ => self.property(key),
                })
            }
            _ => Ok(inner),
        }
    }
}
