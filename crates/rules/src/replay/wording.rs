//! The findings of a replay, in both languages.

use super::PlayedStep;
use super::crossing::PastStep;
use crate::script::ActionSource;
use crate::script::trace::{Aspect, Content, Origin, Slot, blame, cite};
use crate::text::say;
use crate::{ByHand, FieldType, Finding, GameData, Piece, Record, Severity, Text, Turn};

/// The id of the warning that conflicting steps crossed.
pub const CROSSED_STEPS: &str = "game/crossed-steps";
const WRONG_RESULT: &str = "game/wrong-result";
const BY_HAND: &str = "game/by-hand";
const BARRED_ACTION: &str = "game/barred-action";

fn nothing() -> Text {
    say!("nothing", "nada")
}

/// A field's heading, and its values as players read them.
fn field_texts(data: &GameData, piece: &Piece, id: &str, values: [&str; 2]) -> (Text, [Text; 2]) {
    let kind = piece.kind().and_then(|id| data.tables.get(id));
    let field = kind.and_then(|kind| kind.fields.get(id));
    let shown = |value: &str| match (field.map(|it| &it.holds), value) {
        (_, "") => nothing(),
        (Some(FieldType::Flag), "true") => say!("yes", "sí"),
        (Some(FieldType::Flag), "false") => say!("no", "no"),
        (Some(FieldType::OneOf(table)), _) => {
            let row = data.tables.get(table).and_then(|it| it.rows.get(value));
            row.map_or_else(|| value.into(), |row| row.name.clone())
        }
        _ => value.into(),
    };
    let heading = field.map_or_else(|| id.into(), |field| field.name.clone());
    (heading, values.map(shown))
}

fn place_text(content: &Content) -> Text {
    match content {
        Content::Place(_, Some(name)) | Content::Place(Some(name), None) => name.as_str().into(),
        _ => say!("no map", "ningún mapa"),
    }
}

/// A finding of the module's rule with this id, or else an error of the rule `general`.
fn under(data: &GameData, id: Option<&String>, general: &str, message: Text) -> Finding {
    let Some(id) = id else {
        return Finding::error(general, message);
    };
    let severity = data.audit.rules.get(id).map(|rule| rule.severity);
    Finding::new(
        severity.unwrap_or(Severity::Error),
        data.rule_id(id),
        message,
    )
}

fn by_hand(data: &GameData, hook: &ByHand, message: Text) -> Finding {
    let mut finding = under(data, hook.breaks.as_ref(), BY_HAND, message);
    finding.hint = match &hook.breaks {
        Some(id) => data.audit.rules.get(id).and_then(|rule| rule.hint.clone()),
        None => Some(say!(
            "leave this to the module's menu entries and buttons",
            "deja esto a las opciones de menú y los botones del módulo"
        )),
    };
    finding
}

/// The finding for a field that was changed by hand. `sum` is the working of the value that was due.
pub fn field_by_hand(
    data: &GameData,
    hook: &ByHand,
    piece: &Piece,
    field: &str,
    values: [&str; 2],
    sum: Option<Text>,
) -> Finding {
    let (field, [due, found]) = field_texts(data, piece, field, values);
    let reason = match sum {
        Some(sum) => say!("the sum is: {sum}", "la cuenta es: {sum}", sum = sum),
        None => say!(
            "what has happened in play gives {due}",
            "lo ocurrido en la partida da {due}",
            due = due
        ),
    };
    let message = say!(
        "{piece} shows “{field}: {found}”, but {reason}",
        "{piece} marca «{field}: {found}», pero {reason}",
        piece = data.piece_title(piece),
        field = field,
        found = found,
        reason = reason
    );
    blame(by_hand(data, hook, message), Some(piece)).expected_found(due, found)
}

/// The finding for a piece that was brought, dragged or deleted by hand.
pub fn piece_by_hand(
    data: &GameData,
    hook: &ByHand,
    before: Option<&Piece>,
    now: Option<&Piece>,
) -> Finding {
    let piece = now.or(before);
    let name = piece.map(|it| data.piece_title(it)).unwrap_or_default();
    let message = match [before, now].map(|it| Aspect::Place.of(it).map(|it| place_text(&it))) {
        [Some(from), Some(to)] => say!(
            "{name} is moved by hand from {from} to {to}",
            "{name} se mueve a mano de {from} a {to}",
            name = name,
            from = from,
            to = to
        ),
        [Some(_), None] => say!(
            "{name} is deleted by hand",
            "{name} se borra a mano",
            name = name
        ),
        [None, _] => say!(
            "{name} is brought into play by hand",
            "{name} entra en juego a mano",
            name = name
        ),
    };
    blame(by_hand(data, hook, message), piece)
}

pub fn turn_by_hand(data: &GameData, hook: &ByHand) -> Finding {
    let message = say!(
        "the turn tracker is moved by hand",
        "el marcador de turno se mueve a mano"
    );
    by_hand(data, hook, message)
}

/// The finding for an action that its menu does not offer.
pub fn barred(data: &GameData, action: &ActionSource, piece: Option<&Piece>) -> Finding {
    let whose = piece.map_or_else(
        || say!("the toolbar", "la barra de herramientas"),
        |it| data.piece_title(it),
    );
    let message = say!(
        "“{action}” was used when {whose} did not offer it",
        "se usó «{action}» cuando {whose} no lo ofrecía",
        action = action.name,
        whose = whose
    );
    blame(Finding::error(BARRED_ACTION, message), piece)
}

pub fn no_such_action(record: &Record) -> Finding {
    let id = record.get("id").unwrap_or_default();
    let message = match record.get("piece") {
        Some(piece) => say!(
            "the log records the action `{id}` of the piece `{piece}`, and no such piece with that action is in play",
            "el registro anota la acción `{id}` de la ficha `{piece}`, y no hay en juego tal ficha con esa acción"
        ),
        None => say!(
            "the log records the button `{id}`, which the module does not have",
            "el registro anota el botón `{id}`, que el módulo no tiene"
        ),
    };
    Finding::error(BARRED_ACTION, message)
}

/// An action as it was replayed, from which the findings about its result are made.
pub struct Story<'a> {
    pub data: &'a GameData,
    pub action: &'a ActionSource,
    /// What its script said.
    pub lines: &'a [Text],
}

impl Story<'_> {
    /// A finding about the result, with the next thing that the script said, which has its sums.
    fn wrong(
        &self,
        what: &Text,
        [expected, found]: [Text; 2],
        origin: Option<Origin<'_>>,
        rule: Option<&String>,
    ) -> Finding {
        let mut message = say!(
            "after “{action}”, {what} is {found}, but the script gives {expected}",
            "tras «{action}», {what} es {found}, pero el guion da {expected}",
            action = self.action.name,
            what = what,
            found = found,
            expected = expected
        );
        if let Some(line) = origin.and_then(|origin| self.lines.get(origin.lines)) {
            let line = Text::each(|lang| line.get(lang).trim_end_matches('.').to_owned());
            message = say!(
                "{message}: {line}",
                "{message}: {line}",
                message = message,
                line = line
            );
        }
        let citation = origin.and_then(|origin| origin.citation);
        if let Some(citation) = citation {
            message = cite(self.data, citation, message);
        }
        let rule = citation.map(|it| &it.rule).or(rule);
        under(self.data, rule, WRONG_RESULT, message).expected_found(expected, found)
    }

    /// `records` are the script's and the log's, and `key` is the first in which they differ.
    pub fn wrong_record(
        &self,
        records: [Option<&Record>; 2],
        key: Option<&str>,
        origin: Option<Origin<'_>>,
    ) -> Finding {
        let shown = |record: Option<&Record>| match (record, key) {
            (Some(record), Some(key)) => record.get(key).map_or_else(nothing, Text::from),
            (Some(record), None) => format!("`{}`", record.what).into(),
            (None, _) => nothing(),
        };
        let what = match records[0].map(|it| &it.what).zip(key) {
            Some((what, key)) => say!(
                "`{key}` in the record `{what}`",
                "`{key}` en el apunte `{what}`"
            ),
            None => say!("the next record", "el siguiente apunte"),
        };
        self.wrong(&what, records.map(shown), origin, None)
    }

    /// `contents` are the script's and the log's.
    pub fn wrong_slot(
        &self,
        piece: Option<&Piece>,
        (serial, aspect): &Slot,
        contents: [&Content; 2],
        origin: Option<Origin<'_>>,
    ) -> Finding {
        let data = self.data;
        let name = piece.map_or_else(|| format!("`{serial}`").into(), |it| data.piece_title(it));
        let mut rule = None;
        let (what, values) = match (aspect, piece, contents) {
            (
                Aspect::Field(field),
                Some(piece),
                [Content::Field(expected), Content::Field(found)],
            ) => {
                let kind = piece.kind().and_then(|id| data.audit.kinds.get(id));
                rule = kind.and_then(|kind| kind.fields.get(field)?.breaks.as_ref());
                let (field, values) = field_texts(data, piece, field, [expected, found]);
                (
                    say!(
                        "“{field}” of {name}",
                        "«{field}» de {name}",
                        field = field,
                        name = name
                    ),
                    values,
                )
            }
            (Aspect::Place, ..) => (
                say!("the place of {name}", "el lugar de {name}", name = name),
                contents.map(place_text),
            ),
            _ => (
                say!("the state of {name}", "la situación de {name}", name = name),
                contents.map(|it| match it {
                    Content::Present(true) => say!("“in play”", "«en juego»"),
                    _ => say!("“not in play”", "«fuera de juego»"),
                }),
            ),
        };
        blame(self.wrong(&what, values, origin, rule), piece)
    }

    /// `turns` are the script's and the log's.
    pub fn wrong_turn(&self, turns: [Option<&Turn>; 2]) -> Finding {
        let names = turns.map(|turn| turn.map_or_else(nothing, |turn| turn.name.clone()));
        self.wrong(&say!("the turn", "el turno"), names, None, None)
    }

    pub fn impossible_die(&self, face: &str, sides: u32) -> Finding {
        let message = say!(
            "in “{action}”, a die of {sides} sides shows {face}",
            "en «{action}», un dado de {sides} caras marca {face}",
            action = self.action.name
        );
        Finding::error("game/impossible-dice", message)
            .expected_found(say!("1 to {sides}", "de 1 a {sides}"), face.into())
    }
}

/// The warning that `step`, with this action, crossed the step `other`.
pub fn crossed(
    data: &GameData,
    other: &PastStep,
    step: &PlayedStep<'_>,
    action: Option<&ActionSource>,
) -> Finding {
    let named = other.action.as_ref().and_then(|(id, _)| {
        let mut actions = data.scripts.actions.iter();
        actions.find(|action| action.id == *id)
    });
    let [first, second] =
        [(&other.moment, named), (&step.moment, action)].map(|(moment, action)| {
            let number = moment.step.unwrap_or_default();
            let side = moment.side.as_ref().map(|side| data.side_name(side));
            let action = action.map(|it| say!("“{name}”", "«{name}»", name = it.name));
            say!(
                "{number} ({what}, {side})",
                "{number} ({what}, {side})",
                what = action
                    .as_ref()
                    .unwrap_or(&say!("a change by hand", "un cambio a mano")),
                side = side.as_ref().unwrap_or(&say!("no side", "sin bando"))
            )
        });
    let message = say!(
        "Steps {first} and {second} were taken online at the same moment, and they conflict, so the players' games may differ from here on. Nobody is at fault, and the position is taken on trust.",
        "Los pasos {first} y {second} se dieron en línea a la vez y chocan entre sí, así que desde aquí las partidas de los jugadores pueden diferir. Nadie tiene la culpa, y la posición se da por buena.",
        first = first,
        second = second
    );
    let mut finding = step.moment.mark(Finding::warning(CROSSED_STEPS, message));
    finding.side = None;
    finding.hint(say!(
        "agree whose game stands; everyone else right-clicks that player in the server's list of rooms, and chooses Synchronize",
        "acordad qué partida vale; los demás hacen clic derecho sobre ese jugador en la lista de salas del servidor, y eligen Sincronizar"
    ))
}

/// The note that stands for every step which was not judged for one reason.
pub fn unjudged(why: &Text) -> Finding {
    let message = say!(
        "This step, and any later one like it, is unjudged: {why}.",
        "Este paso, y cualquier otro igual que le siga, queda sin juzgar: {why}.",
        why = why
    );
    Finding::note("game/unjudged", message)
}

pub fn old_module() -> Text {
    say!(
        "its module was built by an earlier Liege, whose logs cannot be replayed; `liege upgrade` moves a game to a rebuilt module",
        "su módulo se creó con un Liege anterior, cuyos registros no se pueden reproducir; `liege upgrade` pasa la partida a un módulo nuevo"
    )
}

pub fn old_records() -> Text {
    say!(
        "its records lack what a replay needs, as do those of a module built by an earlier Liege",
        "a sus apuntes les falta lo necesario para reproducirlo, como a los de un módulo creado con un Liege anterior"
    )
}

pub fn unreadable_scripts() -> Text {
    say!(
        "this Liege cannot read the module's scripts, and may need upgrading",
        "este Liege no entiende los guiones del módulo, y quizá haya que actualizarlo"
    )
}

pub fn shared_serial() -> Text {
    say!(
        "two pieces have the same serial, so a record may mean either",
        "dos fichas tienen el mismo número de serie, así que un apunte puede referirse a cualquiera de ellas"
    )
}

pub fn other_position() -> Text {
    say!(
        "its player may have had another position, since steps crossed online",
        "su jugador pudo tener otra posición, porque hubo pasos que se cruzaron en línea"
    )
}

pub fn unknown_drop() -> Text {
    say!(
        "the log does not say where a piece was dropped before its script took it away",
        "el registro no dice dónde se soltó una ficha antes de que su guion se la llevara"
    )
}

pub fn endless_script() -> Text {
    say!(
        "a script takes too many steps",
        "un guion necesita demasiados pasos"
    )
}
