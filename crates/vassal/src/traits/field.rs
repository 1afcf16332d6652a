//! What the table says about one field of a trait.

use super::TraitKind;

/// What a field holds, which tells how to read, check and translate it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// Text that Vassal neither evaluates nor translates, or a code of its own.
    Text,
    /// A comma-separated list of texts.
    TextList,
    /// Translatable text that a player sees.
    Translatable,
    /// A comma-separated list of translatable texts.
    TranslatableList,
    /// The translatable text of a menu entry; empty for no entry.
    Menu,
    /// `true` or `false`.
    Flag,
    /// A whole number.
    Integer,
    /// A number that may have a fraction.
    Decimal,
    /// `red,green,blue`, or empty for none.
    Colour,
    /// A key that the trait responds to.
    Key,
    /// Keys that the trait responds to.
    KeyList,
    /// A key that the trait sends to pieces.
    SentKey,
    /// Keys that the trait sends to pieces.
    SentKeyList,
    /// A key that the trait sends to the module's buttons.
    Hotkey,
    /// An image's name.
    Image,
    /// A comma-separated list of images' names.
    ImageList,
    /// A sound's name, or an expression that gives it.
    Sound,
    /// A value, `$property$` text or `{BeanShell}`.
    Expression,
    /// A translatable message with `$property$` or `{BeanShell}` in it.
    Format,
    /// A comma-separated list of such messages.
    FormatList,
    /// The name of a property.
    Property,
    /// The id by which Refresh Counters finds a piece's definition.
    Gpid,
    /// The name of a prototype.
    Prototype,
    /// A map's name, or an expression that gives it.
    Map,
    /// A board's name, or an expression that gives it.
    Board,
    /// A zone's name, or an expression that gives it.
    Zone,
    /// A region's name, or an expression that gives it.
    Region,
    /// A deck's name, or an expression that gives it.
    Deck,
    /// A whole piece as `+/id/type/state`, the path to a piece slot, or `null`.
    Piece,
    /// The [`Limits`](super::Limits) of a property.
    Limits,
    /// A list of [`PropertyCommand`](super::PropertyCommand)s.
    PropertyCommands,
    /// The [`Target`](super::Target) of a command to other pieces.
    Target,
    /// Who may see a hidden piece: `player:`, `side:`, or `sides:` and a list separated by `:`.
    Access,
    /// A side, or a player's password. It is never given out: see [`Trait::get`](super::Trait::get).
    Owner,
}

/// Whether a field belongs to a trait's definition or to what changes in play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    /// The definition.
    Type,
    /// What changes in play.
    State,
}

/// One field of one kind of trait. Each is a constant, such as [`layer::IMAGES`](super::layer::IMAGES).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Field {
    /// The trait that has the field.
    pub kind: TraitKind,
    /// Whether it is in the type or the state.
    pub section: Section,
    /// Its name, unique within the trait: the constant's name in lower case.
    pub name: &'static str,
    /// What it holds.
    pub sort: Sort,
    /// What Vassal assumes when an older file lacks it.
    pub default: &'static str,
    pub(super) fresh: Option<&'static str>,
    /// It is the unescaped remainder of its section, and is left out when empty.
    pub is_rest: bool,
}

impl Field {
    /// What [`Trait::new`](super::Trait::new) puts in the field. Unlike Vassal's defaults, this
    /// never gives a piece a key or a menu entry that nobody asked for.
    pub fn initial(&self) -> &'static str {
        self.fresh.unwrap_or(match self.sort {
            Sort::Key | Sort::SentKey | Sort::Menu => "",
            _ => self.default,
        })
    }
}

/// Lowers a constant's name while compiling.
pub(super) const fn lower_case<const N: usize>(name: &str) -> [u8; N] {
    let mut bytes = [0; N];
    bytes.copy_from_slice(name.as_bytes());
    bytes.make_ascii_lowercase();
    bytes
}

/// Declares the constant for one field: `NAME: Sort [rest] = "default" => "initial"`.
macro_rules! field {
    ($kind:ident $section:ident $name:ident $sort:ident [$($rest:ident)?] [$($default:literal)?] [$($fresh:literal)?]) => {
        #[doc = concat!("[`", stringify!($sort), "`](Sort::", stringify!($sort), ")", $(", by default `", $default, "`",)? ".")]
        pub const $name: Field = Field {
            kind: TraitKind::$kind,
            section: Section::$section,
            name: {
                const LOWER: [u8; stringify!($name).len()] = lower_case(stringify!($name));
                match std::str::from_utf8(&LOWER) {
                    Ok(name) => name,
                    Err(_) => unreachable!(),
                }
            },
            sort: Sort::$sort,
            default: concat!($($default)?),
            fresh: [$(Some($fresh),)? None][0],
            is_rest: !stringify!($($rest)?).is_empty(),
        };
    };
}

/// Declares [`TraitKind`], and for each kind a module of field constants.
macro_rules! table {
    ($(
        $kind:ident $module:ident $id:literal $title:literal {
            $($name:ident: $sort:ident $([$rest:ident])? $(= $default:literal)? $(=> $fresh:literal)?),*
        } $(state {
            $($state:ident: $state_sort:ident $([$state_rest:ident])? $(= $state_default:literal)? $(=> $state_fresh:literal)?),*
        })?;
    )*) => {
        /// Every trait and base piece that Vassal has built in.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum TraitKind {
            $(#[doc = concat!($title, ", with the fields of [`", stringify!($module), "`].")] $kind,)*
            /// A module's own trait, kept as it is.
            Unknown,
        }

        impl TraitKind {
            /// Every built-in kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind whose type starts with `id`, which includes its semicolon.
            pub fn from_id(id: &str) -> Self {
                match id { $($id => Self::$kind,)* _ => Self::Unknown }
            }

            /// What starts the trait's type, such as `emb2;`.
            pub fn id(self) -> &'static str {
                match self { $(Self::$kind => $id,)* Self::Unknown => "" }
            }

            /// A name for source files, such as `dynamic_property`.
            pub fn name(self) -> &'static str {
                match self { $(Self::$kind => stringify!($module),)* Self::Unknown => "unknown" }
            }

            /// The name by which Vassal's editor knows the trait.
            pub fn title(self) -> &'static str {
                match self { $(Self::$kind => $title,)* Self::Unknown => "Custom trait" }
            }

            /// The fields of one section, in the order in which they are written.
            pub fn fields(self, section: Section) -> &'static [Field] {
                match (self, section) {
                    $(
                        (Self::$kind, Section::Type) => &[$($module::$name),*],
                        (Self::$kind, Section::State) => &[$($($module::$state),*)?],
                    )*
                    (Self::Unknown, _) => &[],
                }
            }
        }

        $(
            #[doc = concat!("The fields of ", $title, " (`", $id, "`).")]
            pub mod $module {
                use crate::traits::field::{Field, Section, Sort, field, lower_case};
                use crate::traits::TraitKind;

                $(field!($kind Type $name $sort [$($rest)?] [$($default)?] [$($fresh)?]);)*
                $($(field!($kind State $state $state_sort [$($state_rest)?] [$($state_default)?] [$($state_fresh)?]);)*)?
            }
        )*
    };
}

pub(super) use {field, table};
