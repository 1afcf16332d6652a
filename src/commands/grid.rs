//! `liege grid`: finds the grid that is printed on a map.

use std::path::PathBuf;

use anyhow::Result;
use liege_art::Scan;
use liege_rules::say;

use crate::disk;
use crate::output::{Console, Outcome};

/// The most pixels by which the print may stray from the grid that is given for it.
const MAX_UNEVENNESS: f64 = 2.0;

/// Find the hexes or squares that are printed on a map, and print the line that declares them
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The map: a PNG, JPEG or GIF file
    picture: PathBuf,
}

pub fn run(Args { picture }: &Args, console: &Console) -> Result<Outcome> {
    let name = picture.display().to_string();
    let Some(grid) = Scan::new(&name, &disk::read(picture)?)?.grid() else {
        console.progress(&say!(
            "No grid could be made out in {name}. It may be faint, turned or not printed at all. `liege preview` shows the coordinates of any point, so you can give its corners yourself.",
            "No se distingue ninguna cuadrícula en {name}. Puede ser tenue, estar girada o no estar impresa. `liege preview` muestra las coordenadas de cualquier punto, para que des tú sus esquinas."
        ));
        return Ok(Outcome::ErrorsFound);
    };
    console.print(&(liege_build::grid_source(&grid) + "\n"))?;
    if grid.unevenness <= MAX_UNEVENNESS {
        return Ok(Outcome::Clean);
    }
    let pixels = grid.unevenness.ceil();
    console.progress(&say!(
        "No even grid fits {name} to within {MAX_UNEVENNESS} pixels: the print strays from this one by up to {pixels}. The scan is turned, warped or joined from parts.",
        "Ninguna cuadrícula regular se ajusta a {name} con menos de {MAX_UNEVENNESS} píxeles de error: lo impreso se aparta de esta hasta {pixels}. La imagen está girada, deformada o unida a trozos."
    ));
    Ok(Outcome::ErrorsFound)
}
