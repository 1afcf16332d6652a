//! `liege seats`: lists a game's players, frees their seats, or takes their passwords out.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use liege_referee::seats::Seating;
use liege_rules::{Text, say};
use liege_vassal::save::{Recording, strip_passwords};

use crate::module_finder::ModuleFinder;
use crate::output::{Console, Outcome};
use crate::{disk, game_args, overwrite};

/// List a game's players, free a seat, or strip the passwords from a save or log
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A save or a log
    game: PathBuf,
    /// Free this side for a new player, or for one who has lost their password
    #[arg(long, value_name = "SIDE", group = "change", requires = "out")]
    free: Option<String>,
    /// Free every side and strip the passwords, as for a scenario
    #[arg(long, group = "change", requires = "out")]
    free_all: bool,
    /// Replace every password with a made-up one, so that the file can be published
    #[arg(long, group = "change", requires = "out")]
    strip_passwords: bool,
    /// The file to write
    #[arg(long, value_name = "FILE", requires = "change")]
    out: Option<PathBuf>,
    /// The game's .vmod, or its module folder [default: looked for beside the game and in dist/]
    #[arg(long, value_name = "M")]
    module: Option<PathBuf>,
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let file = game_args::open_game(&args.game)?;
    let path = args.game.display();
    let recording = file.recording().with_context(|| {
        format!("`{path}` is an export, which has no seats; give the save or the log")
    })?;
    let Some(out) = &args.out else {
        console.print(&(console.style.line(&players(recording)) + "\n"))?;
        return Ok(Outcome::Clean);
    };
    let keeps_steps = args.strip_passwords && recording.steps() > 0;
    overwrite::check_new_game_file(out, if keeps_steps { "vlog" } else { "vsav" }, [&args.game])?;
    let loaded = ModuleFinder::new(args.module.clone())
        .module_for(&file)?
        .ok();
    loaded
        .iter()
        .try_for_each(|it| it.check_same_module(&file))?;
    let module = loaded.as_ref().map(|it| &it.module);
    let seating = || Seating::new(args.game.clone(), recording, module);
    let (bytes, result) = match &args.free {
        Some(side) => {
            let password = format!(
                "seat-{}",
                String::from_iter((0..10).map(|_| fastrand::digit(36)))
            );
            let freed = seating()?.free(side, &password)?;
            (
                freed.save,
                seat_freed(&freed.side, freed.needs_password.then_some(&password)),
            )
        }
        None if args.free_all => {
            let (save, owners) = seating()?.free_all()?;
            (save, all_freed(&owners))
        }
        None => {
            let (game, made_up) = strip_passwords(disk::read(&args.game)?, module)?;
            (game, stripped(&made_up))
        }
    };
    overwrite::back_up_unless_ours(out, |old| old == bytes, console)?;
    disk::replace(out, &bytes)?;
    console.print(&(console.style.line(&result) + "\n"))?;
    let out = out.display();
    console.progress(&say!("Wrote {out}.", "Escrito {out}."));
    Ok(Outcome::Clean)
}

fn players(recording: &Recording) -> Text {
    let players = recording.end(None).players();
    let (observers, seated): (Vec<_>, Vec<_>) =
        players.into_iter().partition(|it| it.is_observer());
    let seated =
        Vec::from_iter(seated.iter().map(|it| format!("{} ({})", it.side, it.name))).join(", ");
    let observers = BTreeSet::from_iter(
        observers
            .iter()
            .map(|it| it.name.replace("&lt;", "<").replace("&gt;", ">")),
    );
    let observers = Vec::from_iter(observers).join(", ");
    let sides = match seated.is_empty() {
        true => say!("Every side is free.", "Todos los bandos están libres."),
        false => say!("Taken: {seated}.", "Ocupados: {seated}."),
    };
    match observers.is_empty() {
        true => sides,
        false => say!(
            "{sides} Watching: {observers}.",
            "{sides} Observan: {observers}.",
            sides = sides
        ),
    }
}

fn seat_freed(side: &str, password: Option<&String>) -> Text {
    match password {
        Some(password) => say!(
            "{side} and its hidden pieces now belong to the password {password}. Its player enters that in Vassal, under File > Preferences > Personal, and then loads the save.",
            "{side} y sus fichas ocultas pertenecen ahora a la contraseña {password}. Su jugador la escribe en Vassal, en Archivo > Preferencias > Personal, y luego carga la partida."
        ),
        None => say!(
            "{side} is free. Vassal offers it, with all that the side has hidden, to the next player who loads the save.",
            "{side} queda libre. Vassal lo ofrece, con todo lo que el bando tiene oculto, al próximo jugador que cargue la partida."
        ),
    }
}

fn all_freed(owners: &[String]) -> Text {
    let free = say!(
        "Every side is free, and no real password is left.",
        "Todos los bandos están libres, y no queda ninguna contraseña real."
    );
    let owners = owners.join(", ");
    match owners.is_empty() {
        true => free,
        false => say!(
            "{free} What players had hidden belongs to these made-up passwords: {owners}.",
            "{free} Lo que ocultaron los jugadores pertenece a estas contraseñas inventadas: {owners}.",
            free = free
        ),
    }
}

fn stripped(made_up: &[String]) -> Text {
    let made_up = made_up.join(", ");
    match made_up.is_empty() {
        true => say!(
            "The game has no real password.",
            "La partida no tiene ninguna contraseña real."
        ),
        false => say!(
            "The passwords are now {made_up}. Seats and hidden pieces keep their owners, so anyone with the file can see every secret in it.",
            "Las contraseñas son ahora {made_up}. Los puestos y las fichas ocultas conservan su dueño, así que quien tenga el archivo puede ver todos sus secretos."
        ),
    }
}
