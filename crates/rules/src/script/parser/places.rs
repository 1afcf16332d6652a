//! Parses places as values: what they have, who stands in them and what lies between them.

use std::ops::Range;

use super::{Parser, Typed, describe};
use crate::script::ast::{Expr, Feature, Near, PieceAttribute, PlaceAttribute, Scalar, Type};
use crate::script::lexer::{Kind, Token};
use crate::script::state_access;
use crate::text::say;
use crate::{RIVER, ROAD};

pub const PLACE_ATTRIBUTES: [(&str, PlaceAttribute); 4] = [
    ("terrain", PlaceAttribute::Terrain),
    ("neighbours", PlaceAttribute::Neighbours),
    ("column", PlaceAttribute::Column),
    ("row", PlaceAttribute::Row),
];

impl<'a> Parser<'a> {
    fn is_area(&self, table: &str) -> bool {
        self.data
            .maps
            .values()
            .any(|map| map.areas.as_deref() == Some(table))
    }

    fn is_piece(&self, gives: &Type) -> bool {
        match gives {
            Type::Row(kind) => self.data.tables[kind].is_unique,
            other => matches!(other, Type::Piece(_)),
        }
    }

    /// Whether a value of this type is a place, or can stand for one.
    pub fn is_placeable(&self, gives: &Type) -> bool {
        match gives {
            Type::Word | Type::Place => true,
            Type::Row(table) if self.is_area(table) => true,
            other => self.is_piece(other),
        }
    }

    /// The place that a [placeable](Self::is_placeable) value stands for.
    pub fn as_place(&mut self, Typed { expr, gives, span }: Typed) -> Option<Expr> {
        match (gives, &expr) {
            (Type::Row(kind) | Type::Piece(kind), _) if !self.is_area(&kind) => {
                Some(Expr::Attribute {
                    kind,
                    piece: Box::new(expr),
                    what: PieceAttribute::Place,
                })
            }
            (_, Expr::Literal(Scalar::Word(id)))
                if !id.is_empty() && self.data.map_with(id).is_none() =>
            {
                let data = self.data;
                let known = data
                    .maps
                    .keys()
                    .flat_map(|map| data.places(map))
                    .map(|(id, _)| id);
                self.unknown(id, span, &describe(&Type::Place), known)
            }
            _ => Some(expr),
        }
    }

    /// What `.name` reads, if it reads the place that a value stands for. A row's own fields come
    /// first, and a piece knows its terrain and its column itself.
    pub fn place_attribute(&self, of: &Type, name: &str) -> Option<PlaceAttribute> {
        let (_, what) = PLACE_ATTRIBUTES.into_iter().find(|it| it.0 == name)?;
        if let Type::Row(table) | Type::Piece(table) = of {
            let remembers = self.data.audit.kinds.get(table).map(|it| &it.remembers);
            if self.data.tables[table].fields.contains_key(name)
                || remembers.is_some_and(|it| it.contains_key(name))
                || self.is_piece(of)
                    && matches!(what, PlaceAttribute::Terrain | PlaceAttribute::Column)
            {
                return None;
            }
        }
        self.is_placeable(of).then_some(what)
    }

    pub fn of_place(
        &mut self,
        of: Typed,
        what: PlaceAttribute,
        span: &Range<usize>,
    ) -> Option<(Expr, Type)> {
        self.note(Feature::Place, span);
        let gives = match what {
            PlaceAttribute::Terrain => {
                self.note(Feature::Terrain, span);
                state_access::terrain_type(self.data, self.map.as_deref())
            }
            PlaceAttribute::Neighbours => self.check_listable(span).map(|()| Type::Places)?,
            PlaceAttribute::Column | PlaceAttribute::Row => Type::Number,
        };
        Some((Expr::Place(what, Box::new(self.as_place(of)?)), gives))
    }

    /// Checks that no place has a comma in its id, since commas part the members of a list.
    fn check_listable(&mut self, span: &Range<usize>) -> Option<()> {
        let graphs = self.data.maps.values().map(|map| map.graph());
        let mut ids = graphs.flat_map(|graph| graph.nodes().map(|it| graph.id(it)));
        let Some(id) = ids.find(|id| id.contains(',')) else {
            return Some(());
        };
        let message = say!(
            "places cannot be listed, since `{id}` has a comma",
            "no se pueden enumerar los lugares, porque `{id}` lleva una coma"
        );
        let hint = say!(
            "in a rule, write `u in unit around h`, or `distance(a, b) == 1`; or number the map with another `separator`",
            "en una regla, escribe `u in unit around h` o `distance(a, b) == 1`; o numera el mapa con otro `separator`"
        );
        self.fail(span.clone(), message, hint)
    }

    /// `at h` or `around h`, if either is next.
    pub fn near(&mut self) -> Option<Option<(Near, Expr)>> {
        let span = &self.peek(0).span;
        let mut words = [("at", Near::At), ("around", Near::Around)].into_iter();
        let Some((_, near)) = words.find(|(word, _)| self.eat(word)) else {
            return Some(None);
        };
        self.note(Feature::Place, span);
        if near == Near::Around && !self.is_rule && self.position == usize::MAX {
            self.check_listable(span)?;
        }
        Some(Some((near, self.value(&Type::Place)?)))
    }

    /// The ids of the kinds of route and hexside.
    pub fn way_kinds(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let declared = self.data.maps.values().flat_map(|map| map.ways());
        let others = declared
            .map(|(kind, _)| kind)
            .filter(|it| ![ROAD, RIVER].contains(it));
        [ROAD, RIVER].into_iter().chain(others)
    }

    /// Where a step is judged, the name of a kind of route or hexside is whether the step has one.
    pub fn way_flag(&self, name: &str) -> Option<Expr> {
        let (step, mut kinds) = (self.step?, self.way_kinds());
        let kind = kinds.find(|kind| kind.replace('-', "_") == name)?;
        Some(Expr::Between(
            kind.to_owned(),
            Box::new(step.map(Expr::Local)),
        ))
    }

    /// The rest of `between("river", a, b)`.
    pub fn between(&mut self, name: &Token<'_>) -> Option<Expr> {
        self.note(Feature::Place, &name.span);
        let kind = self.token(Kind::Quoted)?;
        if self.way_kinds().all(|it| it != kind.text) {
            let what = say!(
                "a kind of route or hexside",
                "un tipo de ruta ni de lado de hexágono"
            );
            return self.unknown(kind.text, kind.span.clone(), &what, self.way_kinds());
        }
        self.expect(",")?;
        let pair = self.arguments(&[Type::Place, Type::Place])?;
        Some(Expr::Between(kind.text.to_owned(), pair.try_into().ok()?))
    }

    /// The rest of `distance(a, b)`.
    pub fn distance(&mut self, name: &Token<'_>) -> Option<Expr> {
        self.note(Feature::MapSearch(name.text.to_owned()), &name.span);
        let from = self.expression()?;
        self.expect(",")?;
        let to = self.expression()?;
        self.expect(")")?;
        if self.is_piece(&from.gives) && self.is_piece(&to.gives) {
            return Some(Expr::Distance(Box::new([from.expr, to.expr])));
        }
        self.note(Feature::Place, &name.span);
        let pair = [
            self.coerce(from, &Type::Place)?,
            self.coerce(to, &Type::Place)?,
        ];
        Some(Expr::Steps(Box::new(pair)))
    }

    /// The rest of `space("turn", n)`.
    pub fn space(&mut self) -> Option<Expr> {
        let track = self.token(Kind::Quoted)?;
        if self.data.spaces(track.text).next().is_none() {
            let boxes = self.data.maps.values().flat_map(|map| map.boxes.keys());
            let tracks = boxes.filter_map(|id| Some(id.rsplit_once('-')?.0.trim_end_matches('-')));
            let mut tracks = Vec::from_iter(tracks);
            tracks.dedup();
            return self.unknown(
                track.text,
                track.span.clone(),
                &say!("a track", "un registro"),
                tracks,
            );
        }
        self.expect(",")?;
        let step = self.expression()?;
        self.expect(")")?;
        let step = match step.gives {
            Type::Row(_) => step.expr,
            _ => self.coerce(step, &Type::Number)?,
        };
        Some(Expr::Space(track.text.to_owned(), Box::new(step)))
    }
}
