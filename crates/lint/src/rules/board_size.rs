//! Boards too large for Vassal's default heap.

use liege_rules::{Severity, say};
use liege_vassal::module::Size;

use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const LARGE: Rule = Rule {
    id: "vassal/large-board",
    explanation: || {
        say!(
            "By Vassal's own estimate, loading a board's image whole takes more than the default heap: 512 MB in Vassal 3.6, or about 57 million pixels, and 1024 MB in 3.7. Vassal normally cuts boards into tiles first, but where that fails or memory is short, the module does not open.",
            "Según el cálculo del propio Vassal, cargar entera la imagen de un tablero ocupa más que la memoria predeterminada: 512 MB en Vassal 3.6, unos 57 millones de píxeles, y 1024 MB en 3.7. Vassal suele trocear antes los tableros, pero si eso falla o falta memoria, el módulo no se abre."
        )
    },
    check,
};

/// The default heap in megabytes, and the version of Vassal that has it; the largest first.
const HEAPS: [(u64, &str); 2] = [(1024, "3.7"), (512, "3.6")];

fn check(context: &LintContext, report: &mut Report) {
    for board in context
        .own_components()
        .filter(|each| each.class() == "Board")
    {
        let image = board.get_or_empty("image");
        let Some(Size { width, height }) = context.module.image_size(image) else {
            continue;
        };
        // Four bytes a pixel, two thirds more as working memory, and 150 MB for Java.
        let megabytes = (u64::from(width.unsigned_abs()) * u64::from(height.unsigned_abs())) >> 18;
        let needed = megabytes * 166 / 100 + 150;
        let Some((heap, version)) = HEAPS.iter().find(|(heap, _)| needed > *heap) else {
            continue;
        };
        let message = say!(
            "the board `{image}` is {width} x {height} pixels and needs about {needed} MB, but the default heap of Vassal {version} is {heap} MB",
            "el tablero `{image}` mide {width} x {height} píxeles y necesita unos {needed} MB, pero la memoria predeterminada de Vassal {version} es de {heap} MB"
        );
        let hint = say!(
            "scale the image down, or split it into several boards",
            "reduce la imagen o divídela en varios tableros"
        );
        report.add(
            board,
            Problem::new(Severity::Warning, image, message).hint(hint),
        );
    }
}
