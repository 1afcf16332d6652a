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
use super::trait_roles::TraitRoles;
use crate::expression::{self, CannotEvaluate, LookupResult};
use crate::traits::{Trait, TraitKind, calculated_property, invisible, label, mask};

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

    /// The names of the properties that the piece's traits give, each with its value if that is
    /// stored. It leaves out those of traits that have no name, and those that a piece built by Liege
    /// calculates for its own reports.
    pub fn own(&self) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        const NAMELESS: [&str; 7] = [
            "", "_Active", "_Level", "_Name", "_Image", "_Facing", "_Degrees",
        ];
        self.sources.own.iter().filter_map(|(name, (_, source))| {
            let value = match source {
                _ if NAMELESS.contains(&name.as_str()) || self.would_reveal(name) => return None,
                Source::Calculated if name.starts_with(OWN_PREFIX) => return None,
                // An Attachment may give a property of the same name.
                Source::Stored(value) if self.sources.attachments.is_empty() => Some(&**value),
                _ => None,
            };
            Some((name.as_str(), value))
        })
    }

    /// The state that players can change in the traits that have no name, and so give no property.
    pub fn unnamed_states(&self) -> BTreeMap<String, String> {
        let states = self.roles().unnamed.iter().filter_map(|(level, title)| {
            let each = &self.traits[*level];
            let state = match each.kind() {
                TraitKind::Rotate => facing_and_degrees(each).1.to_string(),
                TraitKind::Label => self.label(*level).ok()?,
                _ => Layer::of(each).saved_appearance(),
            };
            Some((title.clone(), state))
        });
        states.collect()
    }

    fn roles(&self) -> &'a TraitRoles {
        self.evaluation.game.store[self.index].roles()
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
            let mut renaming = self.roles().renaming.iter().filter(|&&it| it < levels);
            renaming.try_fold(basic, |inner, &level| {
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
                if !layer.is_active() {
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
