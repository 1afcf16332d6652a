//! Builds a template's context for a piece, and finds which fields the template shows.

use std::sync::Arc;

use liege_art::{COUNTER_TEMPLATE, Template};
use liege_rules::{Field, FieldType, Lang, Row, STEP, Table, Value};

use super::context::{self, Variable, Variables};
use crate::game::{FLIPPED, Game, Kind, SIDES};

const NO_SIDE: &str = "#d8cfb8";

/// A template, used for the pieces of one kind.
pub struct PieceTemplate<'a> {
    pub template: Template<'a>,
    game: &'a Game,
    id: &'a str,
    kind: &'a Kind,
    table: &'a Table,
    /// The fields that it [reads](Self::reads).
    fields: Vec<(&'a String, &'a Field)>,
    /// The fields whose values a counter shows.
    figures: Vec<(&'a str, &'a Field)>,
}

impl<'a> PieceTemplate<'a> {
    /// `template`, for the kind `id`.
    pub fn new(game: &'a Game, id: &'a str, template: Template<'a>) -> Self {
        let (kind, table) = (&game.kinds[id], game.table(id));
        let figures = kind.figures.iter().map(|id| (&**id, &table.fields[id]));
        let mut new = Self {
            template,
            game,
            id,
            kind,
            table,
            fields: Vec::new(),
            figures: figures.collect(),
        };
        new.fields = Vec::from_iter(table.fields.iter().filter(|(id, _)| new.reads(id)));
        new
    }

    /// Whether it reads the field `id` itself. In a built-in template, `color` is always the one
    /// that Liege calculates.
    fn reads(&self, id: &str) -> bool {
        self.template.variables().contains(id)
            && !(id == "color" && liege_templates::is_built_in(self.template.path()))
    }

    /// Whether it reads a variable that Liege calculates, and no field has taken that name.
    fn reads_computed(&self, name: &str) -> bool {
        self.template.variables().contains(name)
            && !(self.table.fields.contains_key(name) && self.reads(name))
    }

    /// Whether the field is left out of the image. The default counter leaves room for a label in
    /// place of a number that changes.
    fn leaves_blank(&self, field: &Field) -> bool {
        field.changes && self.template.path() == COUNTER_TEMPLATE
    }

    pub fn shows_identity(&self) -> bool {
        self.reads_computed("id") || self.reads_computed("name")
    }

    /// Whether the picture depends on a field.
    pub fn shows(&self, id: &str) -> bool {
        let Self { kind, table, .. } = self;
        let steps = kind.built_ins.steps.as_ref();
        let is_own = kind.implicit.iter().any(|implicit| implicit == id);
        let by_step = || {
            table
                .fields
                .iter()
                .any(|(id, field)| !field.reduced.is_empty() && self.shows(id))
        };
        self.reads(id)
            || self.reads_computed("color") && (id == "color" || table.side_field() == Some(id))
            || self.reads_computed("values")
                && kind.figures.iter().any(|figure| figure == id)
                && !self.leaves_blank(&table.fields[id])
            || (self.reads_computed("steps") || self.reads_computed("steps_left"))
                && steps.is_some_and(|steps| steps.field.as_deref() == Some(id))
            || is_own && id == FLIPPED && self.reads_computed("reduced")
            || is_own
                && id == STEP
                && (self.reads_computed("reduced")
                    || self.reads_computed("steps_left")
                    || by_step())
    }

    /// The variables that the template is given for one picture.
    pub fn context<'c>(&'c self, variant: &'c PieceVariant<'c>, lang: Lang) -> Variables<'c> {
        let Self {
            game, kind, table, ..
        } = *self;
        let steps = kind
            .built_ins
            .steps
            .as_ref()
            .map(|steps| steps.of(&variant.row.values));
        let step = steps
            .and(variant.value(STEP))
            .and_then(Value::number)
            .unwrap_or(1);
        let value = |id: &str| {
            let later = usize::try_from(step - 2)
                .ok()
                .and_then(|index| table.fields.get(id)?.reduced.get(index));
            variant.value(later.map_or(id, String::as_str))
        };
        let own_color = table
            .fields
            .get("color")
            .filter(|field| field.holds == FieldType::Color)
            .and_then(|_| value("color"));
        let side = table
            .side_field()
            .and_then(|field| game.table(SIDES).rows.get(value(field)?.word()?));
        let color = own_color
            .or_else(|| side?.values.get("color"))
            .and_then(Value::word);
        let figures = self.figures.iter().map(|&(id, field)| {
            let shown = match value(id) {
                _ if self.leaves_blank(field) => "".into(),
                Some(value) => Variable::Text(value.to_string().into()),
                None => "–".into(),
            };
            let name = field.name.get(lang).into();
            Variable::Map(Variables(vec![("name", name), ("value", shown)]))
        });
        let is_flipped = kind.implicit.iter().any(|id| id == FLIPPED)
            && variant.value(FLIPPED) == Some(&Value::Flag(true));
        let deck = game
            .deck_of(variant.piece)
            .map(|deck| game.data.decks[deck].name.get(lang));
        let steps = steps.unwrap_or(1);
        let computed = [
            ("id", variant.piece.into()),
            ("name", variant.row.name.get(lang).into()),
            ("kind", self.id.into()),
            ("width", Variable::Number(kind.size[0].into())),
            ("height", Variable::Number(kind.size[1].into())),
            ("language", Variable::Text(lang.code().into())),
            ("color", color.unwrap_or(NO_SIDE).into()),
            ("values", Variable::List(figures.collect())),
            ("steps", Variable::Number(steps)),
            ("steps_left", Variable::Number(steps + 1 - step)),
            ("reduced", Variable::Flag(step > 1 || is_flipped)),
            ("deck", deck.map_or(Variable::None, Variable::from)),
        ];
        let mut context = Vec::with_capacity(computed.len() + self.fields.len());
        context.extend(computed);
        for &(id, field) in &self.fields {
            context.retain(|(name, _)| name != id);
            let value = context::value(game, field, value(id), lang);
            context.extend(value.map(|value| (id.as_str(), value)));
        }
        Variables(context)
    }
}

/// A piece, with some of its fields changed.
pub struct PieceVariant<'a> {
    pub piece: &'a str,
    pub row: &'a Row,
    pub changed: Arc<[(String, Option<Value>)]>,
}

impl PieceVariant<'_> {
    fn value(&self, field: &str) -> Option<&Value> {
        match self.changed.iter().find(|(id, _)| id == field) {
            Some((_, value)) => value.as_ref(),
            None => self.row.values.get(field),
        }
    }
}
