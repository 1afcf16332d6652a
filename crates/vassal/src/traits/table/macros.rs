//! The macros that expand the table of traits into `TraitKind` and the field constants.

/// Converts a constant's name to lower case at compile time.
pub(super) const fn lower_case<const N: usize>(name: &str) -> [u8; N] {
    let mut bytes = [0; N];
    bytes.copy_from_slice(name.as_bytes());
    bytes.make_ascii_lowercase();
    bytes
}

/// Declares the constant for one field: `NAME: DataType [rest] = "default" => "initial"`.
macro_rules! field {
    ($kind:ident $section:ident $name:ident $data_type:ident [$($rest:ident)?] [$($default:literal)?] [$($initial:literal)?]) => {
        #[doc = concat!("[`", stringify!($data_type), "`](DataType::", stringify!($data_type), ")", $(", by default `", $default, "`",)? ".")]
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
            data_type: DataType::$data_type,
            default: concat!($($default)?),
            initial_override: [$(Some($initial),)? None][0],
            is_rest: !stringify!($($rest)?).is_empty(),
        };
    };
}

/// Declares [`TraitKind`], and for each kind a module of field constants.
macro_rules! table {
    ($(
        $kind:ident $module:ident $id:literal $title:literal {
            $($name:ident: $data_type:ident $([$rest:ident])? $(= $default:literal)? $(=> $initial:literal)?),*
        } $(state {
            $($state:ident: $state_data_type:ident $([$state_rest:ident])? $(= $state_default:literal)? $(=> $state_initial:literal)?),*
        })?;
    )*) => {
        /// Every trait and base piece that Vassal has built in.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum TraitKind {
            $(#[doc = concat!($title, ", with the fields of [`", stringify!($module), "`].")] $kind,)*
            /// A module's custom trait, kept unchanged.
            Unknown,
        }

        impl TraitKind {
            /// Every built-in kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// The kind whose type starts with `id`, which includes its semicolon.
            pub fn from_id(id: &str) -> Self {
                match id { $($id => Self::$kind,)* _ => Self::Unknown }
            }

            /// The id at the start of the trait's type, such as `emb2;`.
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
                use super::macros::{field, lower_case};
                use super::{Field, Section, DataType, TraitKind};

                $(field!($kind Type $name $data_type [$($rest)?] [$($default)?] [$($initial)?]);)*
                $($(field!($kind State $state $state_data_type [$($state_rest)?] [$($state_default)?] [$($state_initial)?]);)*)?
            }
        )*
    };
}

pub(super) use {field, table};
