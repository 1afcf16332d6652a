//! The faults that the bots can find, and the words for each.

use liege_rules::script::{ActionSource, RunError, Slip};
use liege_rules::{Finding, GameData, Severity, Text, say};

/// The most rounds that Vassal lets a loop run.
pub const MOST_ROUNDS: usize = 499;

/// A fault of a module, with the action that shows it if one does.
#[derive(Clone, Debug)]
pub enum Fault<'d> {
    /// No script moved the turn on in so many tries.
    StuckTurn(u32),
    /// No entry or button was on offer in so many tries.
    NothingOnOffer(u32),
    Failed(&'d ActionSource, RunError),
    /// A `for` had so many members.
    LongLoop(&'d ActionSource, usize),
    OutOfRange(&'d ActionSource, WrongValue),
    /// The finding is that of the rule about positions.
    BrokenPosition(&'d ActionSource, Box<Finding>),
    /// The text is the whole chat line.
    Unreadable(&'d ActionSource, Slip, Text),
}

/// A value that its field cannot hold.
#[derive(Clone, Debug)]
pub struct WrongValue {
    pub piece: Text,
    pub field: String,
    pub value: String,
    pub allowed: Text,
}

/// The key under which the source declares an action.
pub fn key_of(action: &ActionSource) -> String {
    match &action.kind {
        Some(kind) => format!("kinds.{kind}.actions.{}", action.id),
        None => format!("buttons.{}", action.id),
    }
}

impl Fault<'_> {
    /// What all the sightings of one mistake have in common.
    pub fn cause(&self) -> String {
        match self {
            Self::StuckTurn(_) | Self::NothingOnOffer(_) => "dead end".to_owned(),
            Self::Failed(action, _) | Self::LongLoop(action, _) => key_of(action),
            Self::OutOfRange(action, wrong) => format!("{} {}", key_of(action), wrong.field),
            Self::BrokenPosition(action, broken) => format!("{} {}", key_of(action), broken.rule),
            Self::Unreadable(action, Slip::Id(_), _) => format!("{} id", key_of(action)),
            Self::Unreadable(action, Slip::NoName, _) => format!("{} name", key_of(action)),
        }
    }

    /// The fault as a finding, which does not yet say how to reach it.
    pub fn finding(&self, data: &GameData) -> Finding {
        let (action, finding) = match self {
            Self::StuckTurn(tries) => return stuck_turn(data, *tries),
            Self::NothingOnOffer(tries) => return nothing_on_offer(*tries),
            Self::Failed(action, error) => (action, failed(&action.name, error)),
            Self::LongLoop(action, rounds) => (action, long_loop(&action.name, *rounds)),
            Self::OutOfRange(action, wrong) => (action, out_of_range(&action.name, wrong)),
            Self::BrokenPosition(action, broken) => (action, broken_position(&action.name, broken)),
            Self::Unreadable(action, slip, line) => (action, unreadable(&action.name, slip, line)),
        };
        finding.at(key_of(action))
    }
}

fn dead_end(severity: Severity, message: Text) -> Finding {
    Finding::new(severity, "bots/dead-end", message).hint(say!(
        "if the game is over here, say so in its script with `record game_over`",
        "si la partida acaba aquí, dilo en su guion con `record game_over`"
    ))
}

fn stuck_turn(data: &GameData, tries: u32) -> Finding {
    // Unless the module objects to it, players can get by with the tracker's own button.
    let severity = match data.audit.turn_by_hand {
        Some(_) => Severity::Error,
        None => Severity::Warning,
    };
    let message = say!(
        "no script moved the turn on in {tries} tries, and the game has not ended",
        "ningún guion hizo avanzar el turno en {tries} intentos, y la partida no ha terminado"
    );
    dead_end(severity, message)
}

fn nothing_on_offer(tries: u32) -> Finding {
    let message = say!(
        "no entry or button was on offer in {tries} tries, and the game has not ended",
        "no se ofreció ninguna entrada ni botón en {tries} intentos, y la partida no ha terminado"
    );
    dead_end(Severity::Warning, message)
}

fn failed_script(message: Text, hint: Text) -> Finding {
    Finding::error("bots/failed-script", message).hint(hint)
}

fn failed(action: &Text, error: &RunError) -> Finding {
    match error {
        RunError::TooLong => failed_script(
            say!(
                "“{action}” never ends, or has a loop of more than {MOST_ROUNDS} rounds",
                "“{action}” no termina nunca, o tiene un bucle de más de {MOST_ROUNDS} vueltas",
                action = action
            ),
            say!(
                "see that the condition of each `while` becomes false in time",
                "comprueba que la condición de cada `while` llega a ser falsa a tiempo"
            ),
        ),
        RunError::TooDeep => failed_script(
            say!(
                "“{action}” nests its routines and blocks too deeply",
                "“{action}” anida demasiado sus rutinas y bloques",
                action = action
            ),
            say!("call them one after another", "llámalas una detrás de otra"),
        ),
        other => failed_script(
            say!(
                "“{action}” cannot be run: {other}",
                "“{action}” no se puede ejecutar: {other}",
                action = action
            ),
            say!(
                "look at the values that its script is given",
                "revisa los valores que recibe su guion"
            ),
        ),
    }
}

fn long_loop(action: &Text, rounds: usize) -> Finding {
    failed_script(
        say!(
            "“{action}” has a `for` of {rounds} rounds, and Vassal stops a loop after {MOST_ROUNDS}",
            "“{action}” tiene un `for` de {rounds} vueltas, y Vassal detiene un bucle tras {MOST_ROUNDS}",
            action = action
        ),
        say!(
            "narrow it with `where`, or split it in two",
            "acótalo con `where`, o divídelo en dos"
        ),
    )
}

fn out_of_range(action: &Text, wrong: &WrongValue) -> Finding {
    let (field, value) = (&wrong.field, &wrong.value);
    let message = say!(
        "“{action}” leaves the `{field}` of {piece} at {value} with no warning, and it must be {allowed}",
        "“{action}” deja el campo `{field}` de {piece} en {value} sin avisar, y debe ser {allowed}",
        action = action,
        piece = wrong.piece,
        allowed = wrong.allowed
    );
    Finding::error("bots/out-of-range", message).hint(say!(
        "keep it in range with `min` and `max`, `warn` of it, or widen the field's limits",
        "acótalo con `min` y `max`, avisa con `warn`, o amplía los límites del campo"
    ))
}

fn broken_position(action: &Text, broken: &Finding) -> Finding {
    let rule = &broken.rule;
    let message = say!(
        "“{action}” breaks `{rule}` with no warning: {why}",
        "“{action}” incumple `{rule}` sin avisar: {why}",
        action = action,
        why = broken.message
    );
    Finding::warning("bots/broken-position", message).hint(say!(
        "hide the entry with `when`, `warn` of it, or let the script put it right",
        "oculta la entrada con `when`, avisa con `warn`, o haz que el guion lo arregle"
    ))
}

fn unreadable(action: &Text, slip: &Slip, line: &Text) -> Finding {
    let (message, hint) = match slip {
        Slip::Id(id) => (
            say!(
                "“{action}” shows the id `{id}` in the chat: {line}",
                "“{action}” muestra el id `{id}` en el chat: {line}",
                action = action,
                line = line
            ),
            say!(
                "show the row or the piece itself, as in `{{table[id]}}`",
                "muestra la propia fila o ficha, como en `{{tabla[id]}}`"
            ),
        ),
        Slip::NoName => (
            say!(
                "“{action}” leaves a name empty in the chat: {line}",
                "“{action}” deja un nombre vacío en el chat: {line}",
                action = action,
                line = line
            ),
            say!(
                "test for `none` first, and name a piece before it is removed",
                "comprueba antes si es `none`, y nombra una ficha antes de quitarla"
            ),
        ),
    };
    Finding::warning("bots/unreadable-chat", message).hint(hint)
}

/// The note for an action that no bot used. `objection` is the module's reason against a try of it.
pub fn unreached(action: &ActionSource, objection: Option<&Text>) -> Finding {
    let name = &action.name;
    let (message, cause) = match objection {
        Some(why) => (
            say!(
                "“{name}” was never used, since each try was warned of, as in: {why}",
                "“{name}” no se usó nunca, pues cada intento dio un aviso, como: {why}",
                name = name,
                why = why
            ),
            "warned of",
        ),
        None => (
            say!(
                "“{name}” was never found on offer",
                "“{name}” no se encontró nunca disponible",
                name = name
            ),
            "not offered",
        ),
    };
    let mut note = Finding::note("bots/unreached", message).caused_by(cause);
    note.subject = Some(key_of(action));
    // A generated button has no key of its own in the source.
    match action.id.contains('.') {
        true => note,
        false => note.at(key_of(action)),
    }
}
