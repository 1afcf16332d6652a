//! Where a module holds players' passwords, which a published folder would give away.

use liege_rules::{Finding, Text, say};
use liege_vassal::save::Recording;
use liege_vassal::traits::Sort;
use liege_vassal::{Element, Piece};

use crate::folder::MANIFEST;
use crate::lint::editor;
use crate::source::Fault;

const MOST_NAMED: usize = 5;

/// A scenario may have any name, so every file is tried.
pub fn in_file(path: &str, bytes: Vec<u8>) -> Option<Finding> {
    let is_named_as_one = [".vsav", ".vlog"]
        .iter()
        .any(|ending| path.to_lowercase().ends_with(ending));
    let message = match Recording::open(bytes) {
        Ok(game) if game.holds_passwords() => say!(
            "this scenario holds a player's password, which anyone who has the folder can read",
            "este escenario contiene la contraseña de un jugador, y quien tenga la carpeta puede leerla"
        ),
        Err(error) if is_named_as_one => say!(
            "this scenario may hold a player's password; it cannot be read: {error}",
            "este escenario puede contener la contraseña de un jugador; no se puede leer: {error}"
        ),
        _ => return None,
    };
    let hint = say!(
        "before you publish the folder, change that password wherever else it is used",
        "antes de publicar la carpeta, cambia esa contraseña allí donde se use"
    );
    Some(warning(path, message, hint))
}

/// A piece that was saved while masked or hidden in the editor is owned by its author.
pub fn in_pieces(root: &Element) -> Option<Finding> {
    let owned: Vec<_> = root.descendants().filter(|it| is_owned(&it.text)).collect();
    let names: Vec<_> = owned
        .iter()
        .take(MOST_NAMED)
        .map(|it| editor::label(it))
        .collect();
    let (count, names) = (owned.len(), names.join("`, `"));
    let message = say!(
        "the password of the player who hid or took a piece is in the source (pieces: {count}, starting with `{names}`)",
        "la contraseña del jugador que ocultó o tomó una ficha está en la fuente (fichas: {count}, empezando por `{names}`)"
    );
    let hint = say!(
        "before you publish the folder, look for `masked_by`, `hidden_by` and `owner`, and put another word there",
        "antes de publicar la carpeta, busca `masked_by`, `hidden_by` y `owner`, y pon ahí otra palabra"
    );
    (count > 0).then(|| warning(MANIFEST, message, hint))
}

fn is_owned(definition: &str) -> bool {
    let mut pending = Vec::from_iter(Piece::decode(definition));
    while let Some(piece) = pending.pop() {
        if piece.holds_password() {
            return true;
        }
        for each in piece.traits() {
            let markers = each
                .kind()
                .all_fields()
                .filter(|field| field.sort == Sort::Piece);
            pending.extend(markers.filter_map(|field| Piece::decode(&each.get(field)).ok()));
        }
    }
    false
}

fn warning(path: &str, message: Text, hint: Text) -> Finding {
    let mut finding = Finding::warning(Fault::Password.rule(), message).hint(hint);
    finding.file = Some(path.to_owned());
    finding
}
