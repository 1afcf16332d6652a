//! Two things with one name, of a sort that Vassal looks up by its name.

use std::collections::{HashMap, HashSet};
use std::ptr;

use liege_rules::{Severity, Text, say};
use liege_vassal::Element;
use liege_vassal::traits::{DataType, return_to_deck};

use crate::component::Component;
use crate::context::LintContext;
use crate::expression_fields::is_switched_on;
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::fields_of;

pub(super) const NAME: Rule = Rule {
    id: "vassal/duplicate-name",
    explanation: || {
        say!(
            "Two prototypes, maps, boards, global properties, messages or Game Piece Images have one name, and Vassal only ever finds one of them. The same goes for decks, zones and regions, if something is sent to that name. Exact copies are not reported, nor is an extension's replacement for something in its module.",
            "Dos prototipos, mapas, tableros, propiedades globales, mensajes o Game Piece Images tienen el mismo nombre, y Vassal solo encuentra uno de ellos. Lo mismo pasa con mazos, zonas y regiones, si se envía algo a ese nombre. No se señalan las copias exactas, ni lo que una extensión pone en lugar de algo de su módulo."
        )
    },
    check,
};

/// A component as Vassal looks it up.
struct Entry<'a> {
    name: &'a str,
    /// The component within which the name must be unique, unless that is the whole module.
    within: Option<&'a Element>,
    sort: Text,
    effect: Text,
}

fn check(context: &LintContext, report: &mut Report) {
    let targets = targets(context);
    let mut seen = HashMap::<_, &Component>::new();
    for component in context.components.iter().filter(|it| it.is_own) {
        let Some(Entry {
            name,
            within,
            sort,
            effect,
        }) = entry(component, &targets)
        else {
            continue;
        };
        let key = (sort.clone(), within.map(ptr::from_ref), name);
        let first = *seen.entry(key).or_insert(component);
        let is_copy = first.element == component.element && component.map.is_none();
        if !ptr::eq(first, component) && !is_copy && !name.is_empty() {
            let message = say!(
                "there are two {sort} called `{name}`, so {effect}",
                "hay dos {sort} con el nombre `{name}`, así que {effect}",
                sort = sort,
                effect = effect
            );
            let hint = say!(
                "rename or remove one; the first is {first}",
                "cambia el nombre de uno, o quítalo; el primero es {first}"
            );
            report.add(
                component,
                Problem::new(Severity::Warning, name, message).hint(hint),
            );
        }
    }
}

/// The decks, zones and regions that something is sent to, by name.
fn targets(context: &LintContext) -> HashSet<(DataType, String)> {
    let mut found = HashSet::new();
    for item in context.all_traits().filter(|it| it.definition.is_used) {
        let fields = fields_of(&item, &[DataType::Deck, DataType::Zone, DataType::Region]);
        let is_asked = |field| {
            field == return_to_deck::DECK_EXPRESSION && item.int(return_to_deck::VERSION) < 2
        };
        let fields = fields.filter(|(field, _)| is_switched_on(&item, *field) && !is_asked(*field));
        found.extend(
            fields.filter_map(|(field, text)| Some((field.data_type, context.constant(&text)?))),
        );
    }
    for component in &context.components {
        let resends = component
            .get("reshuffleTarget")
            .filter(|_| component.flag_or("reshufflable", false));
        let decks = component.get("targetDeck").or(resends);
        found.extend(decks.map(|it| (DataType::Deck, it.to_owned())));
    }
    found
}

fn entry<'a>(component: &'a Component, targets: &HashSet<(DataType, String)>) -> Option<Entry<'a>> {
    let mut name = component.element.get_or_empty("name");
    let is_target = |sort| targets.contains(&(sort, name.to_owned()));
    let (first, last) = (
        say!("only the first is found", "solo se encuentra el primero"),
        say!("only the last counts", "solo cuenta el último"),
    );
    let (sort, within, effect) = match component.class() {
        "PrototypeDefinition" => (say!("prototypes", "prototipos"), None, last),
        "GamePieceImage" => ("Game Piece Images".into(), None, last),
        "GlobalTranslatableMessage" => (say!("messages", "mensajes"), None, last),
        "Board" => (say!("boards", "tableros"), component.map, first),
        "DrawPile" if is_target(DataType::Deck) => (say!("decks", "mazos"), None, first),
        "Zone" if is_target(DataType::Zone) => (
            say!("zones", "zonas"),
            component.parent,
            say!(
                "pieces are sent to the first",
                "las piezas se envían a la primera"
            ),
        ),
        "Region" if is_target(DataType::Region) => (
            say!("regions", "regiones"),
            component.parent,
            say!(
                "pieces are sent to just one",
                "las piezas se envían solo a una"
            ),
        ),
        "ZoneProperty" | "GlobalProperty" => {
            let zone = component.parent.filter(|it| it.class() == "Zone");
            (
                say!("global properties", "propiedades globales"),
                zone.or(component.map),
                say!("only the last can be read", "solo se puede leer la última"),
            )
        }
        _ => {
            name = component.element.get("mapName")?;
            let effect = say!(
                "a saved game puts the pieces of both on the first",
                "una partida guardada pone en el primero las piezas de ambos"
            );
            (say!("maps", "mapas"), None, effect)
        }
    };
    Some(Entry {
        name,
        within,
        sort,
        effect,
    })
}
