//! A piece: a base, and the traits wrapped around it.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::HashSet;

use crate::traits::{Field, Trait, TraitKind, basic, deck, does_not_stack, stack};
use crate::value::Value;
use crate::{EncodeError, Error, Point, chain, sequence};

/// The maximum number of traits in a piece, far more than Vassal's own recursion can load.
pub(crate) const MAX_TRAITS: usize = 20_000;

/// A counter, card, stack or deck.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Piece {
    id: Option<String>,
    /// The base, then its traits. Never empty.
    traits: Vec<Trait>,
}

impl Piece {
    /// A piece with no traits. Its `base` is a Basic Piece, a stack or a deck.
    pub fn new(base: Trait) -> Self {
        Self {
            id: None,
            traits: vec![base],
        }
    }

    /// A Basic Piece with no traits. Either text may be empty, as in a prototype.
    pub fn basic(name: &str, image: &str) -> Self {
        Self::new(
            Trait::new(TraitKind::Basic)
                .with(basic::NAME, name)
                .with(basic::IMAGE, image),
        )
    }

    /// Wraps the piece in one more trait: the next line down in Vassal's editor. It is drawn over
    /// the earlier ones, and can hide or restrict them.
    #[must_use]
    pub fn with(mut self, outer: Trait) -> Self {
        self.push(outer);
        self
    }

    /// As [`with`](Self::with), in place.
    pub fn push(&mut self, outer: Trait) {
        self.traits.push(outer);
    }

    /// Sets the id of the slot that defines the piece, by which Refresh Counters matches it.
    #[must_use]
    pub fn with_gpid(mut self, gpid: impl ToString) -> Self {
        self.traits[0] = self.base().clone().with(basic::GPID, gpid.to_string());
        self
    }

    /// Reads `+/id/type/state`, the text of a piece slot or prototype.
    pub fn decode(text: &str) -> Result<Self, Error> {
        Self::decode_interned(text, &mut Interner::default())
    }

    /// As [`decode`](Self::decode), sharing the traits' texts with other pieces through `interner`.
    pub(crate) fn decode_interned(text: &str, interner: &mut Interner) -> Result<Self, Error> {
        let text = text
            .strip_prefix("+/")
            .ok_or(Error::Piece("it does not start with `+/`"))?;
        let mut fields = sequence::split(text, '/');
        let (id, Some(types), Some(states)) = (fields.text(), fields.next(), fields.next()) else {
            return Err(Error::Piece("its type or state is missing"));
        };
        let id = (id != "null").then(|| id.into());
        let types = chain::split(&types, MAX_TRAITS + 1);
        if types.len() > MAX_TRAITS {
            return Err(Error::Limit {
                limit: MAX_TRAITS,
                unit: "traits in a piece",
            });
        }
        let states = chain::split(&states, types.len());
        if states.len() < types.len() {
            return Err(Error::Piece("it has fewer states than traits"));
        }
        let pairs = types.iter().zip(&states).rev();
        let traits =
            pairs.map(|(ty, state)| Trait::from_text(interner.intern(ty), interner.intern(state)));
        Ok(Self {
            id,
            traits: traits.collect(),
        })
    }

    /// Writes `+/id/type/state`. For a piece from a save, that may include its owner's password.
    pub fn encode(&self) -> Result<String, EncodeError> {
        self.traits.iter().try_for_each(Trait::check)?;
        let chain = |text: fn(&Trait) -> &str| {
            chain::join(&self.traits.iter().rev().map(text).collect::<Vec<_>>())
        };
        let (types, states) = (chain(Trait::type_text)?, chain(Trait::state_text)?);
        let text = sequence::join(["+", self.id().unwrap_or("null"), &types, &states], '/')?;
        if text.contains('\x1b') {
            return Err(EncodeError::Character {
                character: '\x1b',
                place: "a piece",
            });
        }
        Ok(text)
    }

    /// The id of this instance in a game. Definitions in a module have none.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Sets the [`id`](Self::id).
    pub fn set_id(&mut self, id: String) {
        self.id = Some(id);
    }

    /// The base and then each trait around it, in the order of Vassal's editor.
    pub fn traits(&self) -> &[Trait] {
        &self.traits
    }

    /// As [`traits`](Self::traits), to change their fields.
    pub fn traits_mut(&mut self) -> &mut [Trait] {
        &mut self.traits
    }

    /// The traits of one kind, innermost first.
    pub fn traits_of(&self, kind: TraitKind) -> impl DoubleEndedIterator<Item = &Trait> {
        self.traits.iter().filter(move |each| each.kind() == kind)
    }

    /// The Basic Piece, stack or deck under all the traits.
    pub fn base(&self) -> &Trait {
        &self.traits[0]
    }

    /// The Basic Piece's name, before any trait adds to it.
    pub fn basic_name(&self) -> Cow<'_, str> {
        self.base().get(basic::NAME)
    }

    /// The id of the slot that the piece came from; empty if it has none.
    pub fn gpid(&self) -> Cow<'_, str> {
        self.base().get(basic::GPID)
    }

    /// Whether the piece joins a stack, on a map that has stacks.
    pub fn can_stack(&self) -> bool {
        let deciding = self.traits.iter().rev().find_map(|each| match each.kind() {
            TraitKind::DoesNotStack => Some(each.get(does_not_stack::STACKING).starts_with('L')),
            TraitKind::Mat => Some(false),
            _ => None,
        });
        deciding.unwrap_or(true)
    }

    /// The fields of the base that hold the map, x and y.
    fn place_fields(&self) -> [Field; 3] {
        match self.base().kind() {
            TraitKind::Stack => [stack::MAP, stack::X, stack::Y],
            TraitKind::Deck => [deck::MAP, deck::X, deck::Y],
            _ => [basic::MAP, basic::X, basic::Y],
        }
    }

    pub(crate) fn place(&mut self, map: &str, at: Point) -> Result<(), EncodeError> {
        let [map_field, x, y] = self.place_fields();
        self.traits[0].set(map_field, map)?;
        self.traits[0].set(x, at.x)?;
        self.traits[0].set(y, at.y)
    }
}

impl Value for Piece {
    fn to_field(&self) -> Result<String, EncodeError> {
        self.encode()
    }
}

/// A string interner, which keeps one copy of each distinct text. A save repeats every prototype in
/// every piece that uses it.
#[derive(Default)]
pub(crate) struct Interner(HashSet<Arc<str>>);

impl Interner {
    pub(crate) fn intern(&mut self, text: &str) -> Arc<str> {
        if let Some(known) = self.0.get(text) {
            return Arc::clone(known);
        }
        let new = Arc::<str>::from(text);
        self.0.insert(Arc::clone(&new));
        new
    }
}
