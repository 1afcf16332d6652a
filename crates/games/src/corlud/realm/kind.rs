//! What all kinds of piece share.

use liege_rules::{Finding, Lang, Piece, Text, say};

use super::stored::Shown;
use super::{Area, Side};
use crate::corlud::campaign::Place;
use crate::corlud::catalog::schema::RequiredType;
use crate::corlud::law::Law;

/// What every piece has.
#[derive(Clone, Debug)]
pub struct Token {
    pub serial: String,
    pub(super) instance: String,
    pub kind: &'static str,
    pub name: Text,
    /// The last county in which it stood. It is still there while on the battlefield.
    pub at: Option<Area>,
    pub is_fallen: bool,
    pub is_in_battle: bool,
}

impl Token {
    pub(super) fn new(
        law: &Law<'_>,
        kind: &'static str,
        piece: &Piece,
        place: &Place<'_>,
        last: Option<&Area>,
    ) -> Self {
        Self {
            serial: piece.serial().to_owned(),
            instance: piece.id.clone(),
            kind,
            name: law.name(kind, piece.property("id").unwrap_or_default()),
            at: match place {
                Place::County(area) => Some(area.clone()),
                _ => last.cloned(),
            },
            is_fallen: *place == Place::Fallen,
            is_in_battle: matches!(place, Place::Battlefield { .. }),
        }
    }

    /// Whether it is of a kind that comes and goes.
    pub fn can_fall(&self) -> bool {
        !matches!(self.kind, "county" | "treasury")
    }

    /// Whether it is elsewhere than where it began the season.
    pub fn has_left(&self, post: Option<&Area>) -> bool {
        post.is_some() && post != self.at.as_ref()
    }

    pub fn is_in(&self, area: &Area) -> bool {
        !self.is_fallen && self.at.as_ref() == Some(area)
    }

    /// "Human Spearmen (Red)", or just the name of a county or treasury.
    pub fn title(&self, owner: &Side) -> Text {
        if !self.can_fall() {
            return self.name.clone();
        }
        say!(
            "{name} ({owner})",
            "{name} ({owner})",
            name = self.name,
            owner = owner.name
        )
    }

    /// `finding`, as one about this piece and in its county.
    pub fn blame(&self, finding: Finding) -> Finding {
        let mut finding = finding.pieces([&self.instance]);
        finding.location = self
            .at
            .as_ref()
            .map(|area| area.name.get(Lang::En).to_owned());
        finding
    }
}

/// A property that does not hold what it should.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The field here, which may spread over several properties.
    pub field: &'static str,
    pub property: String,
    pub due: Shown,
    pub seen: Shown,
}

pub trait Kind: Sized + Clone {
    /// `last` is the county in which it was last seen.
    fn read(law: &Law<'_>, piece: &Piece, place: &Place<'_>, last: Option<&Area>) -> Option<Self>;

    /// Where `seen` departs from this in what the rules decide.
    fn against(&self, seen: &Self, law: &Law<'_>) -> Vec<Difference>;

    /// Takes from `seen` where it stands, what players choose freely, and the module's bookkeeping,
    /// for which no menu has an entry.
    fn keep(&mut self, seen: &Self);
}

/// The fields that some kinds must have. One with no shape spreads over several properties.
pub struct Fields {
    pub kinds: &'static [&'static str],
    pub judged: &'static [(&'static str, Option<RequiredType>)],
    pub kept: &'static [(&'static str, Option<RequiredType>)],
}

macro_rules! kinds {
    ($($name:ident is $($kind:literal)|+ {
        fixed { $($fixed:ident: $fixed_type:ty,)* }
        judged { $($judged:ident: $judged_type:ty,)* }
        kept { $($kept:ident: $kept_type:ty,)* }
    })*) => {
        pub const KINDS: &[Fields] = &[$(Fields {
            kinds: &[$($kind),+],
            judged: &[$((stringify!($judged), <$judged_type>::FIELD),)*],
            kept: &[$((stringify!($kept), <$kept_type>::FIELD),)*],
        },)*];

        $(#[derive(Clone, Debug)]
        pub struct $name {
            pub token: Token,
            $(pub $fixed: $fixed_type,)*
            $(pub $judged: $judged_type,)*
            $(pub $kept: $kept_type,)*
        }

        impl Kind for $name {
            fn read(law: &Law<'_>, piece: &Piece, place: &Place<'_>, last: Option<&Area>) -> Option<Self> {
                let kind = [$($kind),+].into_iter().find(|&kind| piece.property("kind") == Some(kind))?;
                Some(Self {
                    token: Token::new(law, kind, piece, place, last),
                    $($fixed: Stored::read(law, piece, stringify!($fixed))?,)*
                    $($judged: Stored::read(law, piece, stringify!($judged))?,)*
                    $($kept: Stored::read(law, piece, stringify!($kept))?,)*
                })
            }

            fn against(&self, seen: &Self, law: &Law<'_>) -> Vec<Difference> {
                let mut all = Vec::new();
                $(let field = stringify!($judged);
                for (property, due, seen) in self.$judged.against(&seen.$judged, law, field) {
                    all.push(Difference { field, property, due, seen });
                })*
                all
            }

            fn keep(&mut self, seen: &Self) {
                self.token = Token { is_fallen: self.token.is_fallen, ..seen.token.clone() };
                $(self.$kept.clone_from(&seen.$kept);)*
            }
        })*
    };
}
pub(super) use kinds;
