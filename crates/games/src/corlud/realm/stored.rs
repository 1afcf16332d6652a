//! The values that pieces and records hold as text.

use liege_rules::{Piece, Text, say};

use crate::corlud::catalog::Ref;
use crate::corlud::catalog::schema::RequiredType;
use crate::corlud::law::{Law, Skill, Tabled};
use crate::corlud::wording::{nothing, number};

/// A value that is written as one word.
pub trait Word: Sized + PartialEq {
    const SHAPE: RequiredType;

    fn parse(law: &Law<'_>, word: &str) -> Option<Self>;

    fn shown(&self, law: &Law<'_>) -> Shown;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    Number(i64),
    Words(Text),
}

impl Shown {
    pub fn text(&self) -> Text {
        match self {
            Self::Number(value) => number(value),
            Self::Words(words) => words.clone(),
        }
    }
}

impl Word for i64 {
    const SHAPE: RequiredType = RequiredType::Number;

    fn parse(_: &Law<'_>, word: &str) -> Option<Self> {
        word.parse::<i32>().ok().map(i64::from)
    }

    fn shown(&self, _: &Law<'_>) -> Shown {
        Shown::Number(*self)
    }
}

impl Word for bool {
    const SHAPE: RequiredType = RequiredType::Flag;

    fn parse(_: &Law<'_>, word: &str) -> Option<Self> {
        word.parse().ok()
    }

    fn shown(&self, _: &Law<'_>) -> Shown {
        Shown::Words(if *self {
            say!("yes", "sí")
        } else {
            say!("no", "no")
        })
    }
}

impl<T: Tabled> Word for Ref<T> {
    const SHAPE: RequiredType = RequiredType::OneOf(T::TABLE);

    fn parse(law: &Law<'_>, word: &str) -> Option<Self> {
        law.row(word)
    }

    fn shown(&self, _: &Law<'_>) -> Shown {
        Shown::Words(self.name.clone())
    }
}

impl<T: Tabled> Word for Option<Ref<T>> {
    const SHAPE: RequiredType = RequiredType::MaybeOneOf(T::TABLE);

    fn parse(law: &Law<'_>, word: &str) -> Option<Self> {
        if word.is_empty() {
            Some(None)
        } else {
            law.row(word).map(Some)
        }
    }

    fn shown(&self, law: &Law<'_>) -> Shown {
        self.as_ref()
            .map_or_else(|| Shown::Words(nothing()), |row| row.shown(law))
    }
}

/// A value that takes one or more of a piece's properties.
pub trait Stored: Sized {
    /// What the field of its name holds, unless it spreads over several.
    const FIELD: Option<RequiredType>;

    fn read(law: &Law<'_>, piece: &Piece, field: &str) -> Option<Self>;

    /// Each property in which `seen` differs, with this value and that one.
    fn against(&self, seen: &Self, law: &Law<'_>, field: &str) -> Vec<(String, Shown, Shown)>;
}

impl<T: Word> Stored for T {
    const FIELD: Option<RequiredType> = Some(T::SHAPE);

    fn read(law: &Law<'_>, piece: &Piece, field: &str) -> Option<Self> {
        T::parse(law, piece.property(field).unwrap_or_default().trim())
    }

    fn against(&self, seen: &Self, law: &Law<'_>, field: &str) -> Vec<(String, Shown, Shown)> {
        let differs = (self != seen).then(|| (field.to_owned(), self.shown(law), seen.shown(law)));
        differs.into_iter().collect()
    }
}

/// Some rows of a table, for each of which a piece has a flag.
#[derive(Debug)]
pub struct Flags<T>(pub Vec<Ref<T>>);

impl<T> Clone for Flags<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Flags<T> {
    pub fn has(&self, id: &str) -> bool {
        self.0.iter().any(|row| row.id == id)
    }

    pub fn set(&mut self, row: &Ref<T>, on: bool) {
        self.0.retain(|other| other != row);
        self.0.extend(on.then(|| row.clone()));
    }

    /// Those of these that `other` lacks.
    pub fn beyond<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Ref<T>> {
        self.0.iter().filter(|row| !other.0.contains(row))
    }
}

fn flag_of<T>(row: &Ref<T>) -> String {
    row.id.replace('-', "_")
}

impl<T: Tabled> Stored for Flags<T> {
    const FIELD: Option<RequiredType> = None;

    fn read(law: &Law<'_>, piece: &Piece, _: &str) -> Option<Self> {
        let is_set = |row: &&Ref<T>| bool::read(law, piece, &flag_of(row)) == Some(true);
        Some(Self(T::rows(law).iter().filter(is_set).cloned().collect()))
    }

    fn against(&self, seen: &Self, law: &Law<'_>, _: &str) -> Vec<(String, Shown, Shown)> {
        let rows = self.beyond(seen).chain(seen.beyond(self));
        rows.flat_map(|row| {
            self.has(&row.id)
                .against(&seen.has(&row.id), law, &flag_of(row))
        })
        .collect()
    }
}

/// An agent's experience in each skill: 0 in the other agent's two.
#[derive(Clone, Debug)]
pub struct Skills([i64; 4]);

impl Skills {
    pub fn of(&self, skill: Skill) -> i64 {
        self.0[skill as usize]
    }

    pub fn best(&self) -> i64 {
        self.0.into_iter().max().unwrap_or_default()
    }

    pub fn gain(&mut self, skill: Skill, xp: i64) {
        self.0[skill as usize] += xp;
    }

    pub fn set_both(&mut self, xp: i64) {
        self.0 = self.0.map(|had| if had == 0 { 0 } else { xp });
    }
}

impl Stored for Skills {
    const FIELD: Option<RequiredType> = None;

    fn read(law: &Law<'_>, piece: &Piece, _: &str) -> Option<Self> {
        Some(Self(Skill::ALL.map(|skill| {
            i64::read(law, piece, &skill.field()).unwrap_or_default()
        })))
    }

    fn against(&self, seen: &Self, law: &Law<'_>, _: &str) -> Vec<(String, Shown, Shown)> {
        let skills = Skill::ALL
            .into_iter()
            .filter(|&skill| self.of(skill) != seen.of(skill));
        skills
            .flat_map(|skill| self.of(skill).against(&seen.of(skill), law, &skill.field()))
            .collect()
    }
}
