//! Builds a template's context for a piece, and finds which fields the template shows.

use liege_art::{COUNTER_TEMPLATE, Template};
use liege_rules::{FieldType, Lang, Row, STEP, Value};
use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::context;
use crate::game::{FLIPPED, Game, SIDES};

const NO_SIDE: &str = "#d8cfb8";

/// A template, used for the pieces of one kind.
pub struct PieceTemplate<'a> {
    pub game: &'a Game,
    pub kind: &'a str,
    pub template: Template<'a>,
}

impl PieceTemplate<'_> {
    /// Whether it reads the field `id` itself. In a built-in template, `color` is always the one
    /// that Liege calculates.
    fn reads(&self, id: &str) -> bool {
        self.template.variables().contains(id)
            && !(id == "color" && liege_templates::is_built_in(self.template.path()))
    }

    /// Whether it reads a variable that Liege calculates, and no field has taken that name.
    fn reads_computed(&self, name: &str) -> bool {
        self.template.variables().contains(name)
            && !(self.game.table(self.kind).fields.contains_key(name) && self.reads(name))
    }

    /// Whether the field is left out of the image. The default counter leaves room for a label in
    /// place of a number that changes.
    fn leaves_blank(&self, id: &str) -> bool {
        self.template.path() == COUNTER_TEMPLATE && self.game.table(self.kind).fields[id].changes
    }

    pub fn shows_identity(&self) -> bool {
        self.reads_computed("id") || self.reads_computed("name")
    }

    /// Whether the picture depends on a field.
    pub fn shows(&self, id: &str) -> bool {
        let (kind, table) = (&self.game.kinds[self.kind], self.game.table(self.kind));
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
                && !self.leaves_blank(id)
            || (self.reads_computed("steps") || self.reads_computed("steps_left"))
                && steps.is_some_and(|steps| steps.field.as_deref() == Some(id))
            || is_own && id == FLIPPED && self.reads_computed("reduced")
            || is_own
                && id == STEP
                && (self.reads_computed("reduced")
                    || self.reads_computed("steps_left")
                    || by_step())
    }

    pub fn context<'c>(&'c self, variant: &PieceVariant<'c>, lang: Lang) -> Context<'c> {
        let (game, kind, table) = (
            self.game,
            &self.game.kinds[self.kind],
            self.game.table(self.kind),
        );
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
        let figures = kind.figures.iter().map(|id| {
            let figure = value(id)
                .filter(|_| !self.leaves_blank(id))
                .map(Value::to_string);
            let absent = if self.leaves_blank(id) { "" } else { "–" };
            Figure {
                name: table.fields[id].name.get(lang),
                value: figure.unwrap_or_else(|| absent.into()),
            }
        });
        let is_flipped = kind.implicit.iter().any(|id| id == FLIPPED)
            && variant.value(FLIPPED) == Some(&Value::Flag(true));
        let deck = game
            .deck_of(variant.piece)
            .map(|deck| game.data.decks[deck].name.get(lang));
        let plain = |value: Json| Variable::Other(value);
        let mut context = vec![
            ("id", Variable::Text(variant.piece)),
            ("name", Variable::Text(variant.row.name.get(lang))),
            ("kind", Variable::Text(self.kind)),
            ("width", plain(kind.size[0].into())),
            ("height", plain(kind.size[1].into())),
            ("language", plain(lang.code().into())),
            ("color", plain(color.unwrap_or(NO_SIDE).into())),
            ("values", Variable::Figures(figures.collect())),
            ("steps", plain(steps.unwrap_or(1).into())),
            ("steps_left", plain((steps.unwrap_or(1) + 1 - step).into())),
            ("reduced", plain((step > 1 || is_flipped).into())),
            ("deck", plain(deck.into())),
        ];
        for (id, field) in table.fields.iter().filter(|(id, _)| self.reads(id)) {
            context.retain(|(name, _)| name != id);
            let value = context::value(game, field, value(id), lang);
            context.extend(value.map(|value| (id.as_str(), plain(value))));
        }
        Context(context)
    }
}

/// The variables that a template is given for one picture. A build makes them for every picture, if
/// only to look in the cache, so they borrow what they can.
pub struct Context<'a>(Vec<(&'a str, Variable<'a>)>);

impl Serialize for Context<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Variable<'a> {
    Text(&'a str),
    Figures(Vec<Figure<'a>>),
    Other(Json),
}

/// One of the values that a counter shows.
#[derive(Serialize)]
struct Figure<'a> {
    name: &'a str,
    value: String,
}

/// A piece, with some of its fields changed.
pub struct PieceVariant<'a> {
    pub piece: &'a str,
    pub row: &'a Row,
    pub changed: Vec<(String, Option<Value>)>,
}

impl PieceVariant<'_> {
    fn value(&self, field: &str) -> Option<&Value> {
        match self.changed.iter().find(|(id, _)| id == field) {
            Some((_, value)) => value.as_ref(),
            None => self.row.values.get(field),
        }
    }
}
