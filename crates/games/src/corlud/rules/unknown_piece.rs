//! The rule `corlud/unknown-piece`: Every piece is one of the module's.

use liege_rules::{Finding, Text, say};

use super::Rule;
use crate::corlud::campaign::{Campaign, RawPiece};
use crate::corlud::wording::{one_of, quoted};

pub const RULE: Rule = Rule::new("corlud/unknown-piece", page).state(check);

fn page() -> [Text; 2] {
    [
        say!(
            "Every piece is one of the module's.",
            "Todas las fichas son del módulo."
        ),
        say!(
            "The properties `kind` and `id` say which piece it is, such as `unit` and `human-spearmen`. \
             An unknown one comes from another version of the module, or from a slip in an edited export.\n\n\
             Example: An export is edited to hold a unit with the id `human-spearman`.",
            "Las propiedades `kind` e `id` dicen qué ficha es; por ejemplo, `unit` y `human-spearmen`. \
             Una desconocida viene de otra versión del módulo, o de una errata en una exportación editada.\n\n\
             Ejemplo: Se edita una exportación para que tenga una unidad con el id `human-spearman`."
        ),
    ]
}

fn check(campaign: &Campaign<'_>) -> Vec<Finding> {
    let unknown = campaign.raw_pieces.iter().filter(|raw| raw.row.is_none());
    unknown
        .map(|raw| raw.blame(finding(campaign, raw)))
        .collect()
}

fn finding(campaign: &Campaign<'_>, raw: &RawPiece<'_>) -> Finding {
    let (property, expected) = match raw.kind {
        Some(kind) => (
            "id",
            say!(
                "the id of one of the module's “{kind}”",
                "el id de una ficha de «{kind}» del módulo",
                kind = kind.name
            ),
        ),
        None => {
            let kinds = campaign
                .catalog
                .data
                .tables
                .iter()
                .filter(|(_, table)| table.is_kind);
            (
                "kind",
                one_of(&kinds.map(|(id, _)| quoted(id)).collect::<Vec<_>>()),
            )
        }
    };
    let found = quoted(raw.piece.property(property).unwrap_or_default());
    let message = say!(
        "{piece}: the module has no such piece, as its `{property}` holds {found}",
        "{piece}: el módulo no tiene esa ficha, pues su `{property}` contiene {found}",
        piece = raw.title(),
        found = found,
    );
    RULE.error(message)
        .expected_found(expected, found)
        .hint(say!(
            "replace it with a piece from the palette",
            "sustitúyela por una ficha de la paleta"
        ))
}
