//! Adds the fields that a kind has without declaring them, because of its built-in commands or its
//! picture.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, Node, RawValue, Reader, Section};
use liege_rules::{FieldType, STEP, TYPED_NAME, Value, say};

use super::fields::DeclaredField;
use super::{steps, symbols};
use crate::game::{ARRIVES, FLIPPED};

type Fields<'n> = IndexMap<String, DeclaredField<'n>>;

impl DeclaredField<'_> {
    fn with_default(mut self, value: Value) -> Self {
        self.field
            .iter_mut()
            .for_each(|field| field.optional = false);
        self.implicit_default = Some(value);
        self
    }

    fn changing_from(mut self, from: Value) -> Self {
        self.field.iter_mut().for_each(|field| field.changes = true);
        self.with_default(from)
    }
}

/// Whether the value of `key` is `word`, or a list that has it.
pub fn has_word(kind: &Section<'_>, key: &str, word: &str) -> bool {
    let is = |node: &Node| matches!(&node.raw, RawValue::String(text) if text.eq_ignore_ascii_case(word));
    kind.get(key).is_some_and(|node| match &node.raw {
        RawValue::List(items) => items.iter().any(is),
        _ => is(node),
    })
}

pub fn add<'n>(reader: &mut Reader<'_>, kind: &Section<'n>, fields: &mut Fields<'n>) {
    let flips = has_word(kind, "can", "flip");
    for (id, field) in picture_fields(kind, flips) {
        fields.entry(id.to_owned()).or_insert(field);
    }

    let number = |min, max| FieldType::Number {
        min: Some(min),
        max,
    };
    let mut own = Vec::new();
    let most = steps::max_steps(reader, kind, fields);
    if let Some(most) = most {
        let step = DeclaredField::implicit(say!("Step", "Paso"), number(1, Some(most.into())));
        own.push((
            "steps",
            STEP.to_owned(),
            step.changing_from(Value::Number(1)),
        ));
    }
    let later = steps::reduced_fields(reader, kind, fields, most);
    own.extend(later.into_iter().map(|(id, field)| ("steps", id, field)));
    if flips {
        let flipped = DeclaredField::implicit(say!("Flipped", "Volteada"), FieldType::Flag);
        own.push((
            "can",
            FLIPPED.to_owned(),
            flipped.changing_from(Value::Flag(false)),
        ));
    }
    if has_word(kind, "can", "rename") {
        let mut name = DeclaredField::implicit(say!("Name", "Nombre"), FieldType::Text);
        name.field.iter_mut().for_each(|field| field.changes = true);
        own.push(("can", TYPED_NAME.to_owned(), name));
    }
    if kind.get("wait_in").is_some() || kind.is_misspelt("wait_in") {
        let arrives = DeclaredField::implicit(
            say!("Arrives on turn", "Llega en el turno"),
            number(0, None),
        );
        own.push((
            "wait_in",
            ARRIVES.to_owned(),
            arrives.changing_from(Value::Number(0)),
        ));
    }
    for (key, id, field) in own {
        if fields.insert(id.clone(), field).is_some() {
            let message = say!(
                "`{key}` gives this kind a field `{id}`, and it has one already",
                "`{key}` da a este tipo de ficha un campo `{id}`, y ya tiene uno"
            );
            let hint = say!(
                "remove `{id}` from `fields`; its column still works",
                "quita `{id}` de `fields`; su columna sigue funcionando"
            );
            let span = kind.get(key).map_or(kind.span, |node| node.span);
            reader.error(ErrorCode::Conflict, span, message, hint);
        }
    }
}

/// The columns that the built-in pictures show, unless the designer declares their own.
fn picture_fields<'n>(kind: &Section<'_>, flips: bool) -> Vec<(&'static str, DeclaredField<'n>)> {
    let one_of =
        |name, table: &str| DeclaredField::implicit(name, FieldType::OneOf(table.to_owned()));
    let symbol = |table| {
        let symbol = one_of(say!("Symbol", "Símbolo"), table);
        (
            "symbol",
            symbol.with_default(Value::Word("infantry".into())),
        )
    };
    let color = || {
        (
            "color",
            DeclaredField::implicit(say!("Colour", "Color"), FieldType::Color),
        )
    };
    let image = || {
        (
            "image",
            DeclaredField::implicit(say!("Image", "Imagen"), FieldType::Image),
        )
    };
    let back_image = || {
        (
            "back_image",
            DeclaredField::implicit(say!("Back", "Reverso"), FieldType::Image),
        )
    };
    let is = |picture| has_word(kind, "picture", picture);

    let mut fields = Vec::new();
    if is("nato") {
        let echelon = one_of(say!("Echelon", "Escalón"), symbols::ECHELONS);
        fields.extend([symbol(symbols::NATO), ("echelon", echelon)]);
    }
    if is("medieval") {
        fields.push(symbol(symbols::MEDIEVAL));
    }
    if is("marker") {
        fields.extend([color(), image()]);
    }
    if is("marker") && flips {
        fields.extend([
            (
                "back_name",
                DeclaredField::implicit(say!("Back", "Reverso"), FieldType::Text),
            ),
            (
                "back_color",
                DeclaredField::implicit(
                    say!("Colour of the back", "Color del reverso"),
                    FieldType::Color,
                ),
            ),
            back_image(),
        ]);
    }
    if is("card") {
        let text = DeclaredField::implicit(say!("Text", "Texto"), FieldType::Paragraph);
        fields.extend([color(), image(), ("text", text)]);
    }
    if is("image") {
        let (id, mut front) = image();
        front
            .field
            .iter_mut()
            .for_each(|field| field.optional = false);
        fields.push((id, front));
        fields.extend((flips || kind.get("steps").is_some()).then(back_image));
    }
    fields
}
