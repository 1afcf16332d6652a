//! Reads the fields (typed columns) of a table or a kind.

use indexmap::IndexMap;
use liege_reader::{ANY_NUMBER, ErrorCode, Node, RawValue, Reader, Section};
use liege_rules::{Field, FieldType, Text, Value, is_internal, say};

use super::origins::Origins;

const KEYS: &[&str] = &[
    "type",
    "one_of",
    "any_of",
    "name",
    "min",
    "max",
    "default",
    "optional",
    "provisional",
];
const TYPES: &[&str] = &[
    "number",
    "fraction",
    "flag",
    "text",
    "paragraph",
    "color",
    "image",
];

/// Names that a field cannot take, because a row, a template or a scenario's entry uses them.
const RESERVED_IN_ROWS: &[&str] = &["id", "name", "roll", "provisional"];
const RESERVED_IN_PIECES: &[&str] = &["kind", "serial", "width", "height", "language"];
const RESERVED_IN_SCENARIOS: &[&str] = &["piece", "at", "map", "count"];

/// A field as the source declares it, or as Liege adds it.
#[derive(Clone)]
pub struct DeclaredField<'n> {
    /// The field, or `None` if its type could not be read.
    pub field: Option<Field>,
    /// Its TOML table, or `None` for the short form, `cost = "number"`.
    pub section: Option<Section<'n>>,
    /// Whether Liege added it.
    pub implicit: bool,
    /// The default value of a field that Liege added.
    pub implicit_default: Option<Value>,
}

impl<'n> DeclaredField<'n> {
    /// An optional field that Liege adds.
    pub fn implicit(name: Text, holds: FieldType) -> Self {
        let mut field = Field::default();
        (field.name, field.holds, field.optional) = (name, holds, true);
        Self {
            field: Some(field),
            section: None,
            implicit: true,
            implicit_default: None,
        }
    }

    pub fn default(&self) -> Option<&'n Node> {
        self.section.as_ref()?.get("default")
    }

    /// Whether every row must give it a value.
    pub fn is_required(&self) -> bool {
        let may_be_empty = |field: &Field| {
            field.optional || matches!(field.holds, FieldType::Flag | FieldType::AnyOf(_))
        };
        let misspelt = |section: &Section<'_>| {
            section.is_misspelt("default") || section.is_misspelt("optional")
        };
        self.default().is_none()
            && self.implicit_default.is_none()
            && self
                .field
                .as_ref()
                .is_some_and(|field| !may_be_empty(field))
            && !self.section.as_ref().is_some_and(misspelt)
    }
}

/// Reads the `fields` of `table`. Each may have `extra_keys`, and may refer to any of `tables`.
pub fn read<'n>(
    reader: &mut Reader<'_>,
    table: &str,
    section: &Section<'n>,
    is_kind: bool,
    extra_keys: &[&str],
    tables: &[&str],
    origins: &mut Origins,
) -> IndexMap<String, DeclaredField<'n>> {
    let mut fields = IndexMap::new();
    for (id, entry) in section
        .get("fields")
        .and_then(|node| reader.entries(node))
        .into_iter()
        .flatten()
    {
        origins.record(table, None, Some(id), entry.key);
        let declared = read_one(reader, id, &entry.node, extra_keys, tables);
        let field = &declared.field;
        let changes = field.as_ref().is_some_and(|field| field.changes);
        let taken = [
            RESERVED_IN_ROWS,
            if is_kind { RESERVED_IN_PIECES } else { &[] },
            if changes { RESERVED_IN_SCENARIOS } else { &[] },
        ];
        let message = say!(
            "`{id}` cannot name a field",
            "`{id}` no puede ser el nombre de un campo"
        );
        let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_';
        if taken.concat().contains(&id.as_str()) || is_internal(id) {
            reader.error(
                ErrorCode::BadId,
                entry.key,
                message,
                say!(
                    "Liege uses that word; choose another",
                    "Liege usa esa palabra; elige otra"
                ),
            );
            continue;
        } else if !id.starts_with(|c: char| c.is_ascii_lowercase()) || !id.chars().all(allowed) {
            let hint = say!(
                "use lower-case ASCII letters, digits and `_`, starting with a letter",
                "usa minúsculas ASCII, dígitos y `_`, empezando por una letra"
            );
            reader.error(ErrorCode::BadId, entry.key, message, hint);
        }
        if field.is_none() {
            origins.mark_broken(table, None, Some(id));
        }
        fields.insert(id.clone(), declared);
    }
    fields
}

/// Reads a field in its short form, or in its long form, which may also have `extra_keys`.
pub fn read_one<'n>(
    reader: &mut Reader<'_>,
    id: &str,
    node: &'n Node,
    extra_keys: &[&str],
    tables: &[&str],
) -> DeclaredField<'n> {
    let section = matches!(node.raw, RawValue::Table(_))
        .then(|| reader.section(node, &[KEYS, extra_keys].concat()))
        .flatten();
    let field = match &section {
        Some(section) => long_form(reader, id, section, tables),
        None => plain_type(reader, node).map(|holds| {
            let mut field = Field::default();
            (field.name, field.holds) = (id.into(), holds);
            field
        }),
    };
    DeclaredField {
        field,
        section,
        implicit: false,
        implicit_default: None,
    }
}

fn plain_type(reader: &mut Reader<'_>, node: &Node) -> Option<FieldType> {
    Some(
        match reader.choice(
            node,
            &say!("a type of field", "un tipo de campo"),
            TYPES.iter().copied(),
        )? {
            "number" => FieldType::Number {
                min: None,
                max: None,
            },
            "fraction" => FieldType::Fraction {
                min: None,
                max: None,
            },
            "flag" => FieldType::Flag,
            "paragraph" => FieldType::Paragraph,
            "color" => FieldType::Color,
            "image" => FieldType::Image,
            _ => FieldType::Text,
        },
    )
}

fn long_form(
    reader: &mut Reader<'_>,
    id: &str,
    section: &Section<'_>,
    tables: &[&str],
) -> Option<Field> {
    let mut field = Field::default();
    field.name = section.name(reader, id);
    field.optional = section.flag(reader, "optional").unwrap_or_default();
    field.provisional = section.flag(reader, "provisional").unwrap_or_default();
    field.changes = is_for_scripts(section)
        || section
            .flag(reader, "change")
            .unwrap_or(section.is_misspelt("change"));
    field.holds = field_type(reader, section, tables)?;

    if let FieldType::Number { min, max } | FieldType::Fraction { min, max } = &mut field.holds {
        let least = section
            .get("min")
            .and_then(|node| reader.number(node, ANY_NUMBER));
        let allowed = least.unwrap_or(*ANY_NUMBER.start())..=*ANY_NUMBER.end();
        *max = section
            .get("max")
            .and_then(|node| reader.number(node, allowed))
            .map(i64::from);
        *min = least.map(i64::from);
    } else {
        section.forbid(reader, &["min", "max"], &"type = \"number\"".into());
    }
    Some(field)
}

fn field_type(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    tables: &[&str],
) -> Option<FieldType> {
    let table = |reader: &mut Reader<'_>, node| {
        let what = say!("a table or a kind", "una tabla ni un tipo de ficha");
        reader
            .choice(node, &what, tables.iter().copied())
            .map(str::to_owned)
    };
    let keys = ["type", "one_of", "any_of"];
    match keys.map(|key| section.get(key)) {
        [Some(node), None, None] => plain_type(reader, node),
        [None, Some(node), None] => table(reader, node).map(FieldType::OneOf),
        [None, None, Some(node)] => table(reader, node).map(FieldType::AnyOf),
        [None, None, None] if keys.iter().any(|key| section.is_misspelt(key)) => None,
        _ => {
            reader.error(
                ErrorCode::MissingKey,
                section.span,
                say!(
                    "a field has exactly one of `type`, `one_of` and `any_of`",
                    "un campo lleva exactamente una de `type`, `one_of` y `any_of`"
                ),
                say!(
                    "for example: type = \"number\"",
                    "por ejemplo: type = \"number\""
                ),
            );
            None
        }
    }
}

/// Whether the field has `change = "scripts"`.
pub fn is_for_scripts(field: &Section<'_>) -> bool {
    matches!(field.get("change"), Some(Node { raw: RawValue::String(who), .. }) if who == "scripts")
}
