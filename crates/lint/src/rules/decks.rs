//! Commands that name a deck that does not exist.

use liege_rules::{Severity, say};
use liege_vassal::Element;
use liege_vassal::traits::{DataType, Target, Trait, TraitKind, return_to_deck};

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;
use crate::trait_fields::fields_of;

pub(super) const UNKNOWN: Rule = Rule {
    id: "vassal/unknown-deck",
    explanation: || {
        say!(
            "A Return to Deck trait, or a deck's own command, sends cards to a deck that does not exist, so they stay where they are. It is a warning when a Global Key Command looks for pieces in such a deck. Names that an expression gives are not checked.",
            "Un rasgo Return to Deck, o una orden de un mazo, envía cartas a un mazo que no existe, y estas se quedan donde están. Es un aviso cuando un Global Key Command busca piezas en un mazo así. No se comprueban los nombres que da una expresión."
        )
    },
    check,
};

/// The name of a deck that a command sends cards to, or looks for pieces in.
enum DeckUse {
    SendTo(String),
    LookIn(String),
}

fn check(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    // Custom decks have other classes, but the same attributes.
    let decks = context.components.iter().filter(|each| {
        each.class().ends_with("DrawPile")
            || each
                .get("allowMultiple")
                .and(each.get("faceDown"))
                .is_some()
    });
    let names: Vec<_> = decks
        .map(|deck| deck.element.get_or_empty("name"))
        .collect();
    let exists = |name: &str| {
        // Old modules name a deck by its index.
        let index = name
            .strip_prefix("Deck")
            .and_then(|index| index.parse::<usize>().ok());
        names.contains(&name) || index.is_some_and(|index| index < names.len())
    };
    let problem = |deck_use: DeckUse| {
        let (severity, name, message) = match &deck_use {
            DeckUse::SendTo(name) => (
                Severity::Error,
                name,
                say!(
                    "there is no deck `{name}`, so nothing is sent to it",
                    "no existe el mazo `{name}`, así que no se le envía nada"
                ),
            ),
            DeckUse::LookIn(name) => (
                Severity::Warning,
                name,
                say!(
                    "there is no deck `{name}`, so the command finds no pieces",
                    "no existe el mazo `{name}`, así que la orden no encuentra piezas"
                ),
            ),
        };
        let hint = say!(
            "select the deck again in the editor",
            "vuelve a elegir el mazo en el editor"
        );
        (!name.is_empty() && !exists(name))
            .then(|| Problem::new(severity, name, message).suggest(names.iter().copied(), hint))
    };
    for item in context.own_traits() {
        if let Some(problem) = deck_of_trait(context, &item).and_then(problem) {
            report.add(&context.action(item), problem);
        }
    }
    for component in context.own_components() {
        if let Some(problem) = deck_of_component(context, component).and_then(problem) {
            report.add(component, problem);
        }
    }
}

fn deck_of_trait(context: &LintContext, item: &Trait) -> Option<DeckUse> {
    if item.kind() != TraitKind::ReturnToDeck {
        return deck_of_target(context, &fields_of(item, &[DataType::Target]).next()?.1);
    }
    let field = match item.int(return_to_deck::VERSION) {
        ..2 => return_to_deck::DECK,
        _ if item.flag(return_to_deck::ASK) => return None,
        _ => return_to_deck::DECK_EXPRESSION,
    };
    context.constant(&item.get(field)).map(DeckUse::SendTo)
}

fn deck_of_component(context: &LintContext, element: &Element) -> Option<DeckUse> {
    let name = match element.class() {
        "DrawPile" if !element.get_or_empty("reshuffleCommand").is_empty() => {
            element.get("reshuffleTarget")?.into()
        }
        "DeckSendKeyCommand" if element.flag_or("variableDeck", false) => {
            context.constant(element.get("deckExpression")?)?
        }
        "DeckSendKeyCommand" => element.get("targetDeck")?.into(),
        "DeckGlobalKeyCommand" => return None,
        _ => return deck_of_target(context, element.get("target")?),
    };
    (name != "<none>").then_some(DeckUse::SendTo(name))
}

/// The deck in which a Global Key Command looks for pieces, if it names one.
fn deck_of_target(context: &LintContext, target: &str) -> Option<DeckUse> {
    let target = Target::decode(target);
    target.place.filter(|place| place == "DECK")?;
    context.constant(&target.deck).map(DeckUse::LookIn)
}
