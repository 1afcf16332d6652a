//! Rules about how many spells and miracles a fighter may have.

use indexmap::IndexMap;
use liege_rules::{Finding, GameData, Piece, RulePage, State, Text, say};

use super::on_card;
use crate::row_ref::RowRef;

const SPELL_LIMIT: &str = "confrontation/spell-limit";
const MIRACLE_LIMIT: &str = "confrontation/miracle-limit";
const NO_BEARER: &str = "confrontation/no-bearer";

/// The row of `figures` with the fervour that a special miracle counts as.
pub const SPECIAL: &str = "special";

pub fn pages() -> [RulePage; 3] {
    [
        RulePage {
            id: SPELL_LIMIT,
            summary: say!(
                "A mage's spells add up to at most twice its potential, and a warrior-mage's to its potential.",
                "Los hechizos de un mago suman como mucho el doble de su potencial, y los de un guerrero-mago, su potencial."
            ),
            explanation: say!(
                "Each spell counts for its power. Several cards of one mage share their limits.\n\n\
                 Example: A mage of potential 4 has spells of power 6, 2 and 1.",
                "Cada hechizo cuenta por su potencia. Varias cartas del mismo mago comparten sus límites.\n\n\
                 Ejemplo: Un mago de potencial 4 lleva hechizos de potencia 6, 2 y 1."
            ),
        },
        RulePage {
            id: MIRACLE_LIMIT,
            summary: say!(
                "A faithful's miracles add up to at most twice its aspects, and a warrior-monk's to its aspects.",
                "Los milagros de un fiel suman como mucho el doble de sus aspectos, y los de un monje-guerrero, sus aspectos."
            ),
            explanation: say!(
                "Each miracle counts for its fervour, and one of special fervour for 2.\n\n\
                 Example: A warrior-monk whose aspects add up to 2 has a special miracle, and one of fervour 1.",
                "Cada milagro cuenta por su fervor, y uno de fervor especial por 2.\n\n\
                 Ejemplo: Un monje-guerrero cuyos aspectos suman 2 lleva un milagro especial y otro de fervor 1."
            ),
        },
        RulePage {
            id: NO_BEARER,
            summary: say!(
                "Each spell and miracle is given to a fighter whose card is in the army.",
                "Cada hechizo y milagro se asigna a un luchador cuya carta está en el ejército."
            ),
            explanation: say!(
                "Without a bearer it would count against no limit.\n\n\
                 Example: Red takes a spell from the palette, and gives it to nobody.",
                "Sin portador no contaría para ningún límite.\n\n\
                 Ejemplo: Rojo saca un hechizo de la paleta y no se lo asigna a nadie."
            ),
        },
    ]
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MagicType {
    Spells,
    Miracles,
}

impl MagicType {
    /// Whether a piece is a spell or a miracle, and how much it counts against the limit.
    fn of(data: &GameData, piece: &Piece) -> Option<(Self, i64)> {
        if let Some(spell) = RowRef::of_piece(data, piece, "spell") {
            return Some((Self::Spells, spell.number("power")));
        }
        let miracle = RowRef::of_piece(data, piece, "miracle")?;
        let fervour = match miracle.flag("special") {
            true => RowRef::of(data, "figures", SPECIAL)?.number("value"),
            false => miracle.number("fervour"),
        };
        Some((Self::Miracles, fervour))
    }

    fn limit(self, fighter: RowRef<'_>) -> i64 {
        let field = match self {
            Self::Spells => "spells",
            Self::Miracles => "miracles",
        };
        fighter.one_of("calling").map_or(0, |it| it.number(field)) * fighter.number("gift")
    }

    fn excess(self, bearer: &Text, total: i64, limit: i64) -> Finding {
        let (rule, what) = match self {
            Self::Spells => (SPELL_LIMIT, say!("spells of power", "hechizos de potencia")),
            Self::Miracles => (
                MIRACLE_LIMIT,
                say!("miracles of fervour", "milagros de fervor"),
            ),
        };
        let message = say!(
            "{bearer} has {what} {total}, and may have {limit}",
            "{bearer} lleva {what} {total}, y puede llevar {limit}",
            bearer = bearer,
            what = what
        );
        let expected = say!("at most {limit}", "como máximo {limit}");
        Finding::error(rule, message).expected_found(expected, total.to_string().into())
    }
}

pub fn check(data: &GameData, state: &State) -> Vec<Finding> {
    let mut by_bearer = IndexMap::<_, Vec<(&Piece, i64)>>::new();
    for piece in &state.pieces {
        if let Some((magic_type, cost)) = MagicType::of(data, piece) {
            let [side, bearer] =
                ["side", "bearer"].map(|it| piece.property(it).unwrap_or_default());
            by_bearer
                .entry((side, bearer, magic_type))
                .or_default()
                .push((piece, cost));
        }
    }
    let mut findings = Vec::new();
    for ((side, bearer, magic_type), held) in by_bearer {
        let own = state
            .pieces
            .iter()
            .filter(|it| it.property("side") == Some(side));
        let cards: Vec<_> = own
            .filter_map(|it| on_card(data, it))
            .filter(|it| it.id == bearer)
            .collect();
        let Some(fighter) = cards.first() else {
            findings.extend(
                held.iter()
                    .map(|(piece, _)| no_bearer(data, piece).side(side)),
            );
            continue;
        };
        let total = held.iter().map(|(_, cost)| cost).sum();
        let limit = cards
            .iter()
            .map(|it| magic_type.limit(*it))
            .fold(0, i64::saturating_add);
        if total > limit {
            let finding = magic_type.excess(fighter.name(), total, limit).side(side);
            findings.push(finding.pieces(held.iter().map(|(piece, _)| &piece.id)));
        }
    }
    findings
}

fn no_bearer(data: &GameData, piece: &Piece) -> Finding {
    let message = say!(
        "{name} has no bearer among its army's cards",
        "{name} no tiene portador entre las cartas de su ejército",
        name = data.piece_name(piece)
    );
    let hint = say!(
        "use Give to in its menu, or delete it",
        "usa Asignar a en su menú, o bórralo"
    );
    Finding::error(NO_BEARER, message)
        .hint(hint)
        .pieces([&piece.id])
}
