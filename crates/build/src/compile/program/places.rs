//! Compiles what scripts ask of places. Each answer is a message, which is looked up by the place's id.

use liege_rules::Text;
use liege_rules::script::ast::{
    Expr, Members, Near, Operator, PieceAttribute, PlaceAttribute, Scalar,
};

use super::Compiler;
use super::code::{Code, Precedence, as_stored, as_text};

/// The test that a member stands `at` or `around` a place, if its collection has one.
pub fn near_test(kind: &str, members: &Members) -> Option<Expr> {
    let (near, place) = members.near.clone()?;
    let own = Expr::Attribute {
        kind: kind.to_owned(),
        piece: Box::new(Expr::Local(members.local)),
        what: PieceAttribute::Place,
    };
    Some(match near {
        Near::Around => Expr::binary(
            Operator::In,
            own,
            Expr::Place(PlaceAttribute::Neighbours, Box::new(place)),
        ),
        Near::At => {
            let is_none = Expr::binary(Operator::Equal, place.clone(), Expr::word(""));
            Expr::binary(
                Operator::And,
                Expr::Not(Box::new(is_none)),
                Expr::binary(Operator::Equal, own, place),
            )
        }
    })
}

/// The expression for two ids as one key.
fn joined(a: &Code, b: &Code) -> Code {
    let text = format!("{}+\"/\"+{}", a.for_concat(), b.for_concat());
    Code::of(text, Precedence::Product, &[a, b])
}

impl Compiler<'_, '_> {
    pub(super) fn place_attribute(&mut self, what: PlaceAttribute, place: &Code) -> Code {
        let data = &self.game.data;
        // The first map that has an id comes last, and so wins.
        let all = data.maps.iter().rev().flat_map(|(id, map)| {
            data.place_ids(id)
                .into_iter()
                .map(move |place| (as_stored(&place), what.of(map, &place)))
        });
        let stored =
            all.chain([(String::new(), what.of_nowhere())])
                .filter_map(|(place, value)| {
                    let value = match value {
                        Scalar::Word(words) => {
                            Vec::from_iter(words.split(',').map(as_stored)).join(",")
                        }
                        other => other.to_string(),
                    };
                    (!value.is_empty()).then(|| (place, value.into()))
                });
        place.looked_up(&self.translations.lookup(&format!("#{what:?}"), stored), "")
    }

    pub(super) fn between(&mut self, kind: &str, [a, b]: &[Code; 2]) -> Code {
        let ways = self.game.data.maps.values().flat_map(|map| map.ways());
        let pairs = ways
            .filter(|(own, _)| *own == kind)
            .flat_map(|(_, pairs)| pairs);
        let keys = pairs
            .map(|it| it.ids().map(as_stored))
            .flat_map(|[a, b]| [format!("{a}/{b}"), format!("{b}/{a}")]);
        self.is_listed(&format!("#between.{kind}"), keys, &joined(a, b))
    }

    /// Whether the cell in this column and row of a map is one that it leaves out.
    pub(super) fn is_missing(&mut self, map: &str, [column, row]: &[Code; 2]) -> Code {
        let grid = self.game.data.maps[map].grid.as_ref();
        let Some(missing) = grid.map(|it| &it.missing).filter(|it| !it.is_empty()) else {
            return Code::constant(Scalar::Flag(false));
        };
        let keys = missing
            .iter()
            .map(|[column, row]| format!("{column}/{row}"));
        self.is_listed(&format!("#missing.{map}"), keys, &joined(column, row))
    }

    fn is_listed(&mut self, name: &str, keys: impl Iterator<Item = String>, key: &Code) -> Code {
        let prefix = self
            .translations
            .lookup(name, keys.map(|it| (it, Text::from("x"))));
        key.looked_up(&prefix, "")
            .apply(Operator::Equal, &Code::constant(Scalar::Word("x".into())))
    }

    /// The map and the point to which a piece of this kind is sent in a place, and whether there is one.
    pub(super) fn spot(
        &mut self,
        kind: &str,
        place: &Expr,
        variables: &[Code],
    ) -> (String, [Code; 2], Code) {
        let game = self.game;
        let is_possible = |id: &str| match place {
            Expr::Space(track, _) => game.data.spaces(track).any(|(_, it)| it == id),
            Expr::Literal(Scalar::Word(only)) => only == id,
            _ => true,
        };
        let maps = game
            .maps
            .iter()
            .rev()
            .filter(|(_, map)| map.copy_of.is_none());
        let spots = maps.flat_map(|(id, map)| {
            let places = game
                .data
                .place_ids(id)
                .into_iter()
                .filter(|it| is_possible(it));
            places.filter_map(move |place| {
                let at = game.piece_position(&map.place(id, &place)?, kind);
                Some((as_stored(&place), format!("{id},{},{}", at.x, at.y).into()))
            })
        });
        let prefix = self.translations.lookup(&format!("#spot.{kind}"), spots);
        let found = self.machine_value(place, variables).looked_up(&prefix, "");
        let found = self.in_new_register(&found.text);
        let part = |nth| {
            Code::atom(format!(
                "({}+\",0,0\").split(\",\")[{nth}]",
                as_text(&found.text)
            ))
        };
        let is_none = found.apply(Operator::Equal, &Code::constant(Scalar::none()));
        (part(0).text, [part(1), part(2)], is_none.not())
    }
}
