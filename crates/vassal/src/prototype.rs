//! Prototypes, and their expansion into the pieces that use them.

use std::borrow::Cow;

use indexmap::IndexMap;

use crate::piece::MAX_TRAITS;
use crate::traits::{Trait, TraitKind, prototype};
use crate::{Piece, sequence};

/// Vassal's own limit on recursion.
const MAX_DEPTH: usize = 50;

/// Why a piece's prototypes cannot be expanded.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrototypeError {
    /// No prototype has the name.
    #[error("there is no prototype named `{0}`")]
    Unknown(String),
    /// The prototypes form a cycle. The first name is repeated at the end.
    #[error("a prototype uses itself: {}", .0.join(" > "))]
    Cycle(Vec<String>),
    /// The expansion is too deep or too long for Vassal.
    #[error("prototypes nest over {MAX_DEPTH} deep, or expand to over {MAX_TRAITS} traits")]
    TooLarge,
}

/// A module's prototypes, by name.
#[derive(Debug, Clone, Default)]
pub struct Prototypes(IndexMap<String, Piece>);

impl Prototypes {
    /// Defines a prototype. As in Vassal, a later definition replaces an earlier one.
    pub fn insert(&mut self, name: impl Into<String>, definition: Piece) {
        self.0.insert(name.into(), definition);
    }

    /// The definition of a prototype.
    pub fn get(&self, name: &str) -> Option<&Piece> {
        self.0.get(name)
    }

    /// Every prototype, in the order of definition.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Piece)> {
        self.0.iter().map(|(name, piece)| (name.as_str(), piece))
    }

    /// The piece as it enters play: prototypes replaced by their traits, and comments dropped.
    pub fn expand(&self, piece: &Piece) -> Result<Piece, PrototypeError> {
        let (expanded, errors) = self.expand_leniently(piece);
        errors.into_iter().next().map_or(Ok(expanded), Err)
    }

    /// As [`expand`](Self::expand), but skips the prototypes that cannot be expanded, as Vassal
    /// does, and returns their errors.
    pub fn expand_leniently(&self, piece: &Piece) -> (Piece, Vec<PrototypeError>) {
        let mut expansion = Expansion {
            prototypes: self,
            piece: Piece::new(piece.base().clone()),
            path: Vec::new(),
            errors: Vec::new(),
            visited: 0,
        };
        if let Err(error) = expansion.add(&piece.traits()[1..], "") {
            expansion.errors.push(error);
        }
        (expansion.piece, expansion.errors)
    }
}

/// The state of one piece's expansion.
struct Expansion<'a> {
    prototypes: &'a Prototypes,
    piece: Piece,
    /// The names of the prototypes being expanded, outermost first.
    path: Vec<String>,
    errors: Vec<PrototypeError>,
    /// The number of traits visited, including Prototype traits. Otherwise, empty prototypes that
    /// each use the next twice would take exponential time.
    visited: usize,
}

impl Expansion<'_> {
    fn add(&mut self, traits: &[Trait], parameters: &str) -> Result<(), PrototypeError> {
        for each in traits {
            self.visited += 1;
            if self.visited >= MAX_TRAITS || self.path.len() > MAX_DEPTH {
                return Err(PrototypeError::TooLarge);
            }
            let each = substitute(each, parameters);
            match each.kind() {
                TraitKind::Comment => {}
                TraitKind::Prototype => self.enter(&each)?,
                _ => self.piece.push(each.into_owned()),
            }
        }
        Ok(())
    }

    fn enter(&mut self, using: &Trait) -> Result<(), PrototypeError> {
        let name = using.get(prototype::NAME).into_owned();
        if let Some(start) = self.path.iter().position(|entered| *entered == name) {
            self.errors.push(PrototypeError::Cycle(
                [&self.path[start..], &[name]].concat(),
            ));
        } else if let Some(definition) = self.prototypes.get(&name) {
            self.path.push(name);
            let parameters = using.get(prototype::PARAMETERS);
            self.add(
                &definition.traits()[1..],
                &sequence::split(&parameters, ';').text(),
            )?;
            self.path.pop();
        } else {
            self.errors.push(PrototypeError::Unknown(name));
        }
        Ok(())
    }
}

/// Fills in `$name$` from a Prototype trait's `name=value` list, which Vassal reads but its editor
/// never writes.
fn substitute<'a>(original: &'a Trait, parameters: &str) -> Cow<'a, Trait> {
    if parameters.is_empty() {
        return Cow::Borrowed(original);
    }
    let pairs = sequence::list(parameters);
    let look_up = |name: &str| {
        pairs.iter().rev().find_map(|pair| {
            let mut parts = sequence::split(pair, '=');
            (parts.text() == name)
                .then(|| parts.next())?
                .map(String::from)
        })
    };
    let fill = |text: &str| {
        crate::expression::substitute(text, |name| Ok(look_up(name)))
            .unwrap_or_else(|_| text.into())
    };
    Cow::Owned(Trait::from_text(
        fill(original.type_text()),
        fill(original.state_text()),
    ))
}
