//! Named keys that are sent, but that nothing receives.

use liege_rules::{Severity, say};

use crate::context::LintContext;
use crate::key_index::{Channel, KeyIndex, key_name, sent_by_component, sent_by_trait};
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const UNRECEIVED: Rule = Rule {
    id: "vassal/unreceived-key",
    explanation: || {
        say!(
            "A named key is sent, but nothing listens for it, so that step does nothing. It may be misspelt, left over, or a hook for an extension. Key commands only reach the traits of pieces, and hotkeys only reach buttons, windows and decks.",
            "Se envía una tecla con nombre que nada escucha, y ese paso no hace nada. Puede ser una errata, un resto o un enganche para una extensión. Las órdenes de tecla solo llegan a los rasgos de las piezas, y las teclas rápidas solo a botones, ventanas y mazos."
        )
    },
    check,
};

fn check(context: &LintContext, report: &mut Report) {
    if !context.is_complete() {
        return;
    }
    let problem = |(channel, key)| problem(&context.key_index, channel, &key_name(key)?);
    // An unused prototype never sends its keys.
    for item in context.own_traits().filter(|each| each.definition.is_used) {
        sent_by_trait(&item)
            .into_iter()
            .filter_map(problem)
            .for_each(|problem| report.add(&item, problem));
    }
    for component in context.own_components() {
        sent_by_component(component)
            .into_iter()
            .filter_map(problem)
            .for_each(|problem| report.add(component, problem));
    }
}

fn problem(key_index: &KeyIndex, channel: Channel, name: &str) -> Option<Problem> {
    let received = key_index.received_on(channel);
    if received.contains(name) || key_index.is_in_custom_code(name) {
        return None;
    }
    let (message, other, wrong_channel_hint) = match channel {
        Channel::Pieces => (
            say!(
                "no piece receives the key command `{name}`",
                "ninguna pieza recibe la orden de tecla `{name}`"
            ),
            Channel::Buttons,
            say!(
                "a button, window or deck has a hotkey of that name: send it with a Global Hotkey",
                "un botón, una ventana o un mazo tiene una tecla rápida con ese nombre: envíala con un Global Hotkey"
            ),
        ),
        Channel::Buttons => (
            say!(
                "no button, window or deck receives the hotkey `{name}`",
                "ningún botón, ventana ni mazo recibe la tecla rápida `{name}`"
            ),
            Channel::Pieces,
            say!(
                "pieces have a key command of that name: send it with a Global Key Command",
                "hay piezas con una orden de tecla de ese nombre: envíala con un Global Key Command"
            ),
        ),
    };
    let problem = Problem::new(Severity::Warning, name, message);
    Some(if key_index.received_on(other).contains(name) {
        problem.hint(wrong_channel_hint)
    } else {
        let hint = say!(
            "give the key to what should respond, or stop sending it",
            "asigna la tecla a lo que deba responder, o deja de enviarla"
        );
        problem.suggest(received.iter().map(String::as_str), hint)
    })
}
