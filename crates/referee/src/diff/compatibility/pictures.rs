//! Checks how a change in a board's size or picture affects the pieces on it.

use liege_rules::say;
use liege_vassal::module::{Board, Size};

use super::{Effects, MapVersion};
use crate::diff::files::dimensions;
use crate::rule_data;

pub(super) fn check_picture(
    name: &str,
    ((old, map), board): (MapVersion<'_>, &Board),
    ((new, _), kept): (MapVersion<'_>, &Board),
    effects: &mut Effects,
) {
    if let Some(image) = board.image.as_ref().filter(|_| board.image == kept.image) {
        let [was, is] = [old, new].map(|it| it.archive().fingerprint(&format!("images/{image}")));
        if was != is && (old.name(), old.version()) == (new.name(), new.version()) {
            let reason = say!(
                "Vassal caches boards by the module's version, so until that changes it may show the old picture of:",
                "Vassal guarda los tableros según la versión del módulo, así que hasta que cambie puede mostrar la imagen antigua de:",
            );
            effects.notices.add(reason, name);
        }
    }
    let (Some(was), Some(is)) = (board.size(old), kept.size(new)) else {
        return;
    };
    if was == is {
        return;
    }
    let subject = format!("{name} ({} → {})", dimensions(was), dimensions(is));
    // Liege draws a generated map from its places, so comparing those is enough.
    let is_drawn = board.grid != kept.grid
        && rule_data::read(new.archive())
            .ok()
            .flatten()
            .is_some_and(|rules| {
                rules
                    .data
                    .maps
                    .values()
                    .any(|it| it.name.matches(&map.name))
            });
    let has_picture = board.image.is_some() && !is_drawn;
    let has_shrunk = is.width < was.width || is.height < was.height;
    if has_picture && is_scaled(was, is) {
        let reason = say!(
            "Pieces keep their pixels, and the picture under them on these boards has been scaled to another size:",
            "Las fichas conservan sus píxeles, y en estos tableros la imagen bajo ellas se ha escalado a otro tamaño:",
        );
        effects.breakages.add(reason, subject);
    } else if has_picture
        || has_shrunk && !is_drawn
        || board.reversible
        || map.allows_several_boards
    {
        let reason = say!(
            "Pieces keep their pixels, and these boards have another size, so what lay under them may have moved:",
            "Las fichas conservan sus píxeles, y estos tableros tienen otro tamaño, así que lo que había bajo ellas puede haberse movido:",
        );
        effects.risks.add(reason, subject);
    }
}

/// Whether both sides have changed by one factor, to within a pixel each.
fn is_scaled(was: Size, is: Size) -> bool {
    let [width, height, new_width, new_height] =
        [was.width, was.height, is.width, is.height].map(i64::from);
    let is_nudged = (width - new_width).abs() <= 2 || (height - new_height).abs() <= 2;
    !is_nudged && (new_width * height - new_height * width).abs() <= width + height
}
