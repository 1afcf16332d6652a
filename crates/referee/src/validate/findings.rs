//! Builds the `game/…` findings about the limits of a verdict, and about how a game's files follow
//! one another.

use liege_rules::auditor::GapSummary;
use liege_rules::{Finding, Ruleset, Text, say};

/// The note that a module has no rules to judge by.
pub const NO_RULES: &str = "game/no-rules";

pub fn no_rules(module: &str) -> Finding {
    Finding::note(
        NO_RULES,
        say!(
            "No game rules were checked: {module} has no Liege rules, so the game was only compared with its module.",
            "No se comprobó ninguna regla del juego: {module} no tiene reglas de Liege, así que la partida solo se comparó con su módulo.",
        ),
    )
}

pub fn hidden_not_judged() -> Finding {
    Finding::note(
        "game/hidden",
        say!("Hidden things were not judged.", "Lo oculto no se juzgó."),
    )
    .hint(say!(
        "choose a side's view to judge its secrets too: at the top of the web page, or with --side or --reveal",
        "elige la vista de un bando para juzgar también sus secretos: arriba en la página web, o con --side o --reveal",
    ))
}

pub fn other_rules(rules: &Ruleset, built_for: u32) -> Finding {
    let (name, judged_by) = (rules.name(), rules.version());
    Finding::warning(
        "game/other-rules",
        say!(
            "The module was built for version {built_for} of the {name} rules, and was judged by version {judged_by}, which may rule otherwise.",
            "El módulo se creó para la versión {built_for} de las reglas {name}, y se juzgó con la {judged_by}, que puede fallar de otro modo.",
        ),
    )
    .hint(say!(
        "use the Liege that built the module, or have the players agree to a rebuilt one",
        "usa el Liege que creó el módulo, o acordad entre los jugadores uno recién creado",
    ))
}

pub fn edited_module() -> Finding {
    Finding::warning(
        "game/edited-module",
        say!(
            "The module was edited after Liege built it, so the data that judged the game may not be the data it is played with.",
            "El módulo se editó después de crearlo Liege, así que las cifras con que se juzgó la partida pueden no ser las del juego.",
        ),
    )
    .hint(say!("make the change in the module's source, and build it again", "haz el cambio en la fuente del módulo y vuelve a crearlo"))
}

pub fn broken_log(previous: &str, leap: &GapSummary) -> Finding {
    Finding::error(
        "game/broken-log",
        say!(
            "This log neither continues nor repeats `{previous}`: {how}.",
            "Este registro ni continúa ni repite `{previous}`: {how}.",
            how = describe_gap(leap),
        ),
    )
    .hint(say!(
        "if a log is missing between the two, add it; to compare them, `liege export --step 0` gives this one's start",
        "si falta un registro entre los dos, añádelo; para compararlos, `liege export --step 0` da el inicio de este",
    ))
}

pub fn forked_log(previous: &str) -> Finding {
    Finding::error(
        "game/broken-log",
        say!(
            "This log goes back to before the end of `{previous}`, and plays on differently from there.",
            "Este registro vuelve a antes del final de `{previous}`, y desde ahí sigue de otro modo.",
        ),
    )
    .hint(say!(
        "step through the whole of the other log before playing, or leave it out if this one replaces it",
        "recorre entero el otro registro antes de jugar, u omítelo si este lo sustituye",
    ))
}

pub fn out_of_order(previous: &str) -> Finding {
    Finding::warning(
        "game/out-of-order",
        say!(
            "This file is from earlier in the game than `{previous}`.",
            "Este archivo es de un momento de la partida anterior a `{previous}`.",
        ),
    )
    .hint(say!(
        "name the files in the order of play; a shell puts `turn10` before `turn2`",
        "nombra los archivos en el orden de juego; la consola pone `turno10` antes de `turno2`",
    ))
}

pub fn gap(previous: &str, leap: &GapSummary) -> Finding {
    Finding::note(
        "game/gap",
        say!(
            "No log leads here from `{previous}`: {how}. The moves, rolls and payments in between were not checked one by one.",
            "Ningún registro lleva hasta aquí desde `{previous}`: {how}. Los movimientos, tiradas y pagos intermedios no se comprobaron uno a uno.",
            how = describe_gap(leap),
        ),
    )
    .hint(say!(
        "name the logs of those turns too, in order",
        "nombra también los registros de esos turnos, en orden",
    ))
}

pub fn new_module(previous: &str, version: &str) -> Finding {
    Finding::note(
        "game/gap",
        say!(
            "The game moves to version {version} of its module here, so it was not checked that this file follows from `{previous}`.",
            "La partida pasa aquí a la versión {version} de su módulo, así que no se comprobó que este archivo siga a `{previous}`.",
        ),
    )
}

pub fn after_conflict(previous: &str) -> Finding {
    Finding::note(
        "game/gap",
        say!(
            "This file does not go on from the end of `{previous}`, where conflicting steps crossed. It is taken to be the game that the players agreed on.",
            "Este archivo no sigue al final de `{previous}`, donde se cruzaron pasos que chocan entre sí. Se toma como la partida que acordaron los jugadores.",
        ),
    )
}

pub fn trusted_start() -> Finding {
    Finding::note(
        "game/trusted-start",
        say!(
            "The first position is not the start of a scenario, so how it came about is taken on trust.",
            "La primera posición no es el inicio de un escenario, así que se da por bueno cómo se llegó a ella.",
        ),
    )
    .hint(say!(
        "to judge the whole game, name every log since its start",
        "para juzgar la partida entera, nombra todos los registros desde su inicio",
    ))
}

pub fn missing_records(counted: i64, held: usize) -> Finding {
    Finding::warning(
        "game/missing-records",
        say!(
            "This step moves the count of records by {counted}, and holds {held}.",
            "Este paso mueve la cuenta de apuntes en {counted}, y contiene {held}.",
        ),
    )
    .hint(say!(
        "two players may have acted at once, or played on from the same position",
        "puede que dos jugadores actuaran a la vez, o que siguieran desde la misma posición",
    ))
}

/// Says how far apart two states are, in turns, records and pieces.
fn describe_gap(leap: &GapSummary) -> Text {
    let turns = leap.from.as_ref().zip(leap.to.as_ref());
    let turns = turns.filter(|(from, to)| from != to).map(|(from, to)| {
        say!(
            "the turn goes from \"{from}\" to \"{to}\"",
            "el turno pasa de «{from}» a «{to}»",
            from = from.name,
            to = to.name
        )
    });
    let records = match leap.records {
        ..=0 => None,
        1 => Some(say!("1 record is missing", "falta 1 apunte")),
        count => Some(say!(
            "{count} records are missing",
            "faltan {count} apuntes"
        )),
    };
    let pieces = match leap.pieces {
        0 if turns.is_some() || records.is_some() => None,
        0 => Some(say!("a property differs", "difiere una propiedad")),
        1 => Some(say!("1 piece differs", "difiere 1 ficha")),
        count => Some(say!("{count} pieces differ", "difieren {count} fichas")),
    };
    let parts = [turns, records, pieces];
    Text::each(|lang| {
        let parts: Vec<_> = parts.iter().flatten().map(|it| it.get(lang)).collect();
        parts.join(", ")
    })
}
