//! Decks that commands aim at, but that do not exist.

use liege_rules::{Severity, say};
use liege_vassal::Element;
use liege_vassal::traits::{DataType, Target, Trait, TraitKind, return_to_deck};

use crate::report::{Fault, Report};
use crate::rule::Rule;
use crate::subject::{Action, Subject, fields_of};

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

enum Aim {
    SendTo(String),
    LookIn(String),
}

fn check(subject: &Subject, report: &mut Report) {
    if !subject.is_complete() {
        return;
    }
    // A module's own kinds of deck have other classes, but the same attributes.
    let decks = subject.components.iter().filter(|each| {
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
        // Old modules name a deck by its place among them.
        let index = name
            .strip_prefix("Deck")
            .and_then(|index| index.parse::<usize>().ok());
        names.contains(&name) || index.is_some_and(|index| index < names.len())
    };
    let fault = |aim: Aim| {
        let (severity, name, message) = match &aim {
            Aim::SendTo(name) => (
                Severity::Error,
                name,
                say!(
                    "there is no deck `{name}`, so nothing is sent to it",
                    "no existe el mazo `{name}`, así que no se le envía nada"
                ),
            ),
            Aim::LookIn(name) => (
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
            .then(|| Fault::new(severity, name, message).suggest(names.iter().copied(), hint))
    };
    for item in subject.own_traits() {
        if let Some(fault) = of_trait(subject, &item).and_then(fault) {
            report.add(&Action(item), fault);
        }
    }
    for component in subject.own_components() {
        if let Some(fault) = of_component(subject, component).and_then(fault) {
            report.add(component, fault);
        }
    }
}

fn of_trait(subject: &Subject, item: &Trait) -> Option<Aim> {
    if item.kind() != TraitKind::ReturnToDeck {
        return searched(subject, &fields_of(item, &[DataType::Target]).next()?.1);
    }
    let field = match item.int(return_to_deck::VERSION) {
        ..2 => return_to_deck::DECK,
        _ if item.flag(return_to_deck::ASK) => return None,
        _ => return_to_deck::DECK_EXPRESSION,
    };
    subject.constant(&item.get(field)).map(Aim::SendTo)
}

fn of_component(subject: &Subject, element: &Element) -> Option<Aim> {
    let name = match element.class() {
        "DrawPile" if !element.get_or_empty("reshuffleCommand").is_empty() => {
            element.get("reshuffleTarget")?.into()
        }
        "DeckSendKeyCommand" if element.flag_or("variableDeck", false) => {
            subject.constant(element.get("deckExpression")?)?
        }
        "DeckSendKeyCommand" => element.get("targetDeck")?.into(),
        "DeckGlobalKeyCommand" => return None,
        _ => return searched(subject, element.get("target")?),
    };
    (name != "<none>").then_some(Aim::SendTo(name))
}

fn searched(subject: &Subject, target: &str) -> Option<Aim> {
    let target = Target::decode(target);
    target.place.filter(|place| place == "DECK")?;
    subject.constant(&target.deck).map(Aim::LookIn)
}
