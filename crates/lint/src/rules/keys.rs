//! Named keys that are sent, but that nothing receives.

use liege_rules::{Severity, say};

use crate::report::{Fault, Report};
use crate::rule::Rule;
use crate::subject::Subject;
use crate::wiring::{Channel, Wiring, sent_by_component, sent_by_trait};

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

fn check(subject: &Subject, report: &mut Report) {
    if !subject.is_complete() {
        return;
    }
    let fault = |(channel, name): (Channel, String)| fault(&subject.wiring, channel, &name);
    // What an unused prototype sends is never sent.
    for item in subject.own_traits().filter(|each| each.definition.is_used) {
        sent_by_trait(&item)
            .into_iter()
            .filter_map(fault)
            .for_each(|fault| report.add(&item, fault));
    }
    for component in subject.own_components() {
        sent_by_component(component)
            .into_iter()
            .filter_map(fault)
            .for_each(|fault| report.add(component, fault));
    }
}

fn fault(wiring: &Wiring, channel: Channel, name: &str) -> Option<Fault> {
    let heard = wiring.heard_on(channel);
    if heard.contains(name) || wiring.is_in_custom_code(name) {
        return None;
    }
    let (message, other, crossed) = match channel {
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
    let fault = Fault::new(Severity::Warning, name, message);
    Some(if wiring.heard_on(other).contains(name) {
        fault.hint(crossed)
    } else {
        let hint = say!(
            "give the key to what should respond, or stop sending it",
            "asigna la tecla a lo que deba responder, o deja de enviarla"
        );
        fault.suggest(heard.iter().map(String::as_str), hint)
    })
}
