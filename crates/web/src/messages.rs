//! The libraries' errors in the reader's language, with what to do about each on the page.

use liege_referee::{Error, FileError};
use liege_rules::{ModuleId, Text, say};

/// An error and its causes, which are in English only.
pub fn chain(error: &dyn std::error::Error) -> String {
    let all = std::iter::successors(Some(error), |it| it.source());
    Vec::from_iter(all.map(ToString::to_string)).join(": ")
}

pub fn unreadable(path: &str, why: &liege_vassal::Error) -> Text {
    use liege_vassal::Error::{Empty, Limit, NotAnArchive};
    match why {
        Empty => say!(
            "`{path}` is empty. Get the file again.",
            "`{path}` está vacío. Vuelve a obtener el archivo."
        ),
        NotAnArchive => not_vassals(path),
        Limit { .. } => say!(
            "`{path}` is too large to open ({why}).",
            "`{path}` es demasiado grande para abrirlo ({why})."
        ),
        _ => damaged(path, why),
    }
}

fn damaged(path: &str, why: &dyn std::error::Error) -> Text {
    let why = chain(why);
    say!(
        "`{path}` is damaged or incomplete, so get the file again ({why}).",
        "`{path}` está dañado o incompleto, así que vuelve a obtener el archivo."
    )
}

fn not_vassals(path: &str) -> Text {
    say!(
        "`{path}` is not a Vassal module, save or log, in spite of its name. Get the file again.",
        "`{path}` no es un módulo, una partida ni un registro de Vassal, pese a su nombre. Vuelve a obtener el archivo."
    )
}

/// Whether the file is meant as an export, and is not just some other JSON.
pub fn is_faulty_export(error: &Error) -> bool {
    use FileError::{InvalidJson, OtherFormat, TruncatedJson};
    let is_json = |path: &std::path::Path| path.extension().is_some_and(|it| it == "json");
    matches!(error, Error::Unreadable(path, InvalidJson(_) | OtherFormat { .. } | TruncatedJson(_)) if is_json(path))
}

pub fn of(error: &Error) -> Text {
    match error {
        Error::Unreadable(path, why) => {
            let path = path.to_string_lossy();
            match why {
                FileError::Vassal(why) => unreadable(&path, why),
                FileError::NotAGame => not_vassals(&path),
                _ => damaged(&path, why),
            }
        }
        _ => failed(error),
    }
}

pub fn failed(error: &dyn std::error::Error) -> Text {
    let why = chain(error);
    say!("That did not work: {why}.", "No ha funcionado: {why}.")
}

/// Asks for a game's module. `other` is the name of one that is open, and does not fit.
pub fn module_wanted(game: &str, module: Option<ModuleId>, other: Option<&str>) -> Text {
    let wanted = match module {
        Some(ModuleId { name, version }) => say!(
            "`{game}` was played with {name} {version}. Drop that module here too: its `.vmod` file.",
            "`{game}` se jugó con {name} {version}. Suelta aquí también ese módulo: su archivo `.vmod`."
        ),
        None => say!(
            "`{game}` needs the module that it was played with. Drop its `.vmod` file here too.",
            "`{game}` necesita el módulo con el que se jugó. Suelta aquí también su archivo `.vmod`."
        ),
    };
    match other {
        Some(other) => say!(
            "{wanted} {other} is another game.",
            "{wanted} {other} es otro juego.",
            wanted = wanted
        ),
        None => wanted,
    }
}

pub fn two_games([one, other]: [&str; 2]) -> Text {
    say!(
        "`{one}` and `{other}` are from games of different modules. Open one game at a time.",
        "`{one}` y `{other}` son de partidas de módulos distintos. Abre una partida cada vez."
    )
}

pub fn nothing_to_show() -> Text {
    say!(
        "Drop a module, a save or a log too: there is nothing to check yet.",
        "Suelta también un módulo, una partida o un registro: aún no hay nada que comprobar."
    )
}
