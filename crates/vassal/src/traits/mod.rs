//! Traits, the building blocks of a piece, read and written by named fields.
//!
//! One table describes them all. It gives [`TraitKind`], and for each kind a module of [`Field`]
//! constants, so that a misspelt field does not compile.

mod compare;
mod compound;
mod field_type;
mod table;
mod unknown;
mod upgrade;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use compound::{Limits, PropertyChanger, PropertyCommand, Target};
pub use field_type::{DataType, Section};
pub use table::*;
pub use unknown::UnknownPart;

pub use crate::value::Value;

use crate::{EncodeError, Key, sequence};

/// The text that [`Trait::get`] returns in place of a side or password that owns a piece.
pub const OWNER_WITHHELD: &str = "(withheld)";

impl TraitKind {
    /// The kind whose [`name`](Self::name) is `name`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }

    /// The fields of the type, then those of the state.
    pub fn all_fields(self) -> impl Iterator<Item = Field> {
        self.fields(Section::Type)
            .iter()
            .chain(self.fields(Section::State))
            .copied()
    }

    /// The field called `name`.
    pub fn field(self, name: &str) -> Option<Field> {
        self.all_fields().find(|field| field.name == name)
    }

    /// Whether Vassal 3.6 lacks the trait.
    pub fn needs_3_7(self) -> bool {
        use TraitKind::*;
        matches!(
            self,
            Attachment
                | BasicName
                | BorderOutline
                | Comment
                | MultiLocationCommand
                | SetPieceProperty
        )
    }
}

impl Field {
    /// Whether Vassal 3.7 lacks the field. Such a field is left out while it has its default.
    pub fn needs_3_8(self) -> bool {
        use multi_location_command::{ASCENDING, MENU_SORT, NUMERIC};
        matches!(
            self,
            movement_trail::IGNORE_SAME_LOCATION | MENU_SORT | ASCENDING | NUMERIC
        )
    }
}

/// One trait of a piece, or the base piece under them all.
///
/// It keeps the text that it was read from, so it is written back unchanged until a field is set.
#[derive(Clone, PartialEq, Eq)]
pub struct Trait {
    kind: TraitKind,
    definition: Arc<str>,
    state: Arc<str>,
    /// The first error from [`with`](Self::with), reported when the piece is encoded.
    deferred_error: Option<Box<EncodeError>>,
}

impl Trait {
    /// A trait with the [initial](Field::initial) value in every field.
    pub fn new(kind: TraitKind) -> Self {
        // One trait for each built-in kind, and one more for `Unknown`.
        static CACHE: [OnceLock<Trait>; TraitKind::ALL.len() + 1] = [const { OnceLock::new() }; _];
        CACHE[kind as usize]
            .get_or_init(|| Self::with_initial_values(kind))
            .clone()
    }

    fn with_initial_values(kind: TraitKind) -> Self {
        let mut new = Self::from_text(kind.id(), "");
        for section in [Section::Type, Section::State] {
            let values = kind
                .fields(section)
                .iter()
                .map(|field| (field, field.initial().into()));
            new.deferred_error = new.write(section, values.collect()).err().map(Box::new);
        }
        new
    }

    /// A trait from its type and state as Vassal writes them. It may be a custom trait.
    pub fn from_text(definition: impl Into<Arc<str>>, state: impl Into<Arc<str>>) -> Self {
        let definition = definition.into();
        let kind = TraitKind::from_id(id_of(&definition));
        Self {
            kind,
            definition,
            state: state.into(),
            deferred_error: None,
        }
    }

    /// A Marker that gives the piece one constant property.
    pub fn marker(name: &str, value: &str) -> Self {
        Self::new(TraitKind::Marker)
            .with(marker::NAMES, [name])
            .with(marker::VALUES, [value])
    }

    /// A Prototype trait that refers to the prototype called `name`.
    pub fn prototype(name: &str) -> Self {
        Self::new(TraitKind::Prototype).with(prototype::NAME, name)
    }

    /// Sets a field of the type or the state. A failure is reported when the piece is encoded.
    #[must_use]
    pub fn with(mut self, field: Field, value: impl Value) -> Self {
        if let Err(error) = self.set(field, value) {
            self.deferred_error.get_or_insert(Box::new(error));
        }
        self
    }

    /// Sets a field of the type or the state. On Can Rotate, set the facings first: they decide
    /// which other fields exist.
    pub fn set(&mut self, field: Field, value: impl Value) -> Result<(), EncodeError> {
        if field.kind != self.kind || self.lacks(field) {
            return Err(EncodeError::NoSuchField {
                trait_name: self.kind.name(),
                field: field.name,
            });
        }
        let value = value.to_field()?;
        if let Some(bytes) = self.place_of(field) {
            let text = match field.section {
                Section::Type => &mut self.definition,
                Section::State => &mut self.state,
            };
            let mut new = String::with_capacity(text.len() + 2 * value.len());
            new.push_str(&text[..bytes.start]);
            sequence::push_field(&mut new, &value, ';', 1)?;
            new.push_str(&text[bytes.end..]);
            *text = new.into();
            return Ok(());
        }
        let old = self.clone();
        let mut written = old.section_fields(field.section);
        let values = old.kind.fields(field.section).iter().map(|other| {
            if old.lacks(*other) {
                return (other, other.initial().into());
            }
            let text = read_field(*other, &mut written).unwrap_or(other.default.into());
            (
                other,
                if other.name == field.name {
                    value.as_str().into()
                } else {
                    text
                },
            )
        });
        self.write(field.section, values.collect())
    }

    /// The bytes of a field in the type or the state, if it can be set without rewriting the others:
    /// they are all there but for a rest, and none of them is ever left out.
    fn place_of(&self, field: Field) -> Option<Range<usize>> {
        let length = match field.section {
            Section::Type => self.definition.len(),
            Section::State => self.state.len(),
        };
        let (mut written, mut place) = (self.section_fields(field.section), None);
        for other in self.kind.fields(field.section) {
            if other.is_rest {
                break;
            }
            let start = length - written.rest()?.len();
            let (text, _) = written.next_raw()?;
            if other.needs_3_8() || self.kind == TraitKind::Rotate {
                return None;
            }
            if other.name == field.name {
                place = Some(start..start + text.len());
            }
        }
        place.filter(|_| written.rest().is_none())
    }

    fn write(
        &mut self,
        section: Section,
        mut values: Vec<(&Field, Cow<'_, str>)>,
    ) -> Result<(), EncodeError> {
        let free = values
            .iter()
            .any(|(field, text)| **field == rotate::FACINGS && text == "1");
        values.retain(|(field, _)| !is_left_out(**field, || free));
        let is_unset =
            |(field, text): &mut (&Field, Cow<'_, str>)| field.needs_3_8() && text == field.default;
        while values.pop_if(is_unset).is_some() {}
        let rest = values.pop_if(|(field, _)| field.is_rest);
        let mut text = sequence::join(values.iter().map(|(_, text)| text), ';')?;
        if let Some((_, rest)) = rest.filter(|(_, rest)| !rest.is_empty()) {
            text.extend((!values.is_empty()).then_some(';'));
            text.push_str(&rest);
        }
        match section {
            Section::Type => self.definition = [self.kind.id(), &text].concat().into(),
            Section::State => self.state = text.into(),
        }
        Ok(())
    }

    /// The kind of trait.
    pub fn kind(&self) -> TraitKind {
        self.kind
    }

    /// The id at the start of the type, without its semicolon. It tells unknown traits apart.
    pub fn id(&self) -> &str {
        id_of(&self.definition).trim_end_matches(';')
    }

    /// The whole type, as Vassal writes it.
    pub fn type_text(&self) -> &str {
        &self.definition
    }

    /// A field's text: Vassal's default if it is missing, or belongs to another kind of trait.
    ///
    /// An [owner](DataType::Owner) may be a password, so it reads as [`OWNER_WITHHELD`].
    pub fn get(&self, field: Field) -> Cow<'_, str> {
        match self.raw(field) {
            text if field.data_type != DataType::Owner || text.is_empty() || text == "null" => text,
            _ => Cow::Borrowed(OWNER_WITHHELD),
        }
    }

    /// Every field that this trait has, with its text.
    pub fn fields(&self) -> impl Iterator<Item = (Field, Cow<'_, str>)> {
        let present = self.kind.all_fields().filter(|&field| !self.lacks(field));
        present.map(|field| (field, self.get(field)))
    }

    /// A field as a flag.
    pub fn flag(&self, field: Field) -> bool {
        self.get(field) == "true"
    }

    /// A field as a whole number, or its default if it is not one.
    pub fn int(&self, field: Field) -> i32 {
        self.get(field)
            .parse()
            .or_else(|_| field.default.parse())
            .unwrap_or(0)
    }

    /// A field as a comma-separated list.
    pub fn list(&self, field: Field) -> Vec<String> {
        sequence::list(&self.get(field))
    }

    /// The keys in a field that holds one key or a list of them.
    pub fn keys(&self, field: Field) -> Vec<Key> {
        let text = self.get(field);
        match field.data_type {
            DataType::KeyList | DataType::SentKeyList => Key::decode_list(&text),
            _ => Some(Key::decode(&text))
                .into_iter()
                .filter(|key| *key != Key::None)
                .collect(),
        }
    }

    /// Whether the trait has state that players set, and would miss if it were reset.
    pub(crate) fn has_player_state(&self) -> bool {
        use TraitKind::*;
        match self.kind {
            DynamicProperty | Invisible | Mask | OldLayer | PropertySheet | Rotate
            | Spreadsheet | Unknown => true,
            Layer => {
                let can_be_off = || self.normalized(layer::ALWAYS_ACTIVE) == "false";
                !self.flag(layer::FOLLOW) && (can_be_off() || self.list(layer::IMAGES).len() > 1)
            }
            Label => !self.keys(label::KEY).is_empty(),
            RestrictedAccess => self.flag(restricted_access::BY_PLAYER),
            _ => false,
        }
    }

    /// A field's text, even if it is a password.
    pub(crate) fn raw(&self, field: Field) -> Cow<'_, str> {
        self.find(field).unwrap_or(Cow::Borrowed(field.default))
    }

    /// A field's text, or `None` if the field is not written.
    fn find(&self, field: Field) -> Option<Cow<'_, str>> {
        if field.kind != self.kind {
            return None;
        }
        let mut values = self.section_fields(field.section);
        for &other in self
            .kind
            .fields(field.section)
            .iter()
            .filter(|&&other| !self.lacks(other))
        {
            if other.name == field.name {
                return read_field(field, &mut values);
            }
            values.skip_field()?;
        }
        None
    }

    fn section_fields(&self, section: Section) -> sequence::Fields<'_> {
        let text = match section {
            Section::Type => &self.definition[self.kind.id().len()..],
            Section::State => &self.state,
        };
        sequence::split(text, ';')
    }

    /// Whether the trait's settings leave the field out, as with some of Can Rotate's.
    pub fn lacks(&self, field: Field) -> bool {
        is_left_out(field, || self.int(rotate::FACINGS) == 1)
    }

    /// The whole state, as Vassal writes it. It may hold a player's password.
    pub fn state_text(&self) -> &str {
        &self.state
    }

    pub(crate) fn set_state_text(&mut self, state: Arc<str>) {
        self.state = state;
    }

    /// Returns the error that [`with`](Self::with) deferred, if there is one.
    pub(crate) fn check(&self) -> Result<(), EncodeError> {
        self.deferred_error.as_deref().cloned().map_or(Ok(()), Err)
    }
}

/// The text of `field`, which comes next in `values`.
fn read_field<'a>(field: Field, values: &mut sequence::Fields<'a>) -> Option<Cow<'a, str>> {
    if field.is_rest {
        values.rest().map(Cow::Borrowed)
    } else {
        values.next()
    }
}

fn id_of(definition: &str) -> &str {
    definition.split_inclusive(';').next().unwrap_or_default()
}

/// Whether a field is absent from the trait's text. Can Rotate has one set of commands for free
/// rotation and another for fixed facings.
fn is_left_out(field: Field, rotates_freely: impl Fn() -> bool) -> bool {
    match field {
        _ if field.kind != TraitKind::Rotate => false,
        rotate::FREE_KEY | rotate::FREE_COMMAND => !rotates_freely(),
        rotate::CLOCKWISE_KEY
        | rotate::COUNTERCLOCKWISE_KEY
        | rotate::CLOCKWISE_COMMAND
        | rotate::COUNTERCLOCKWISE_COMMAND => rotates_freely(),
        _ => false,
    }
}

impl fmt::Debug for Trait {
    /// Shows named fields only: the state of an unknown trait may hold a password.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct(self.id());
        for (field, text) in self
            .fields()
            .filter(|(field, text)| text != field.initial())
        {
            out.field(field.name, &text);
        }
        out.finish()
    }
}
