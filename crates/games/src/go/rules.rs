//! Each rule's finding, and its page.

use liege_rules::{Finding, Piece, RulePage, Text, say};

const OUT_OF_TURN: &str = "go/out-of-turn";
const OCCUPIED: &str = "go/occupied";
const MOVED_STONE: &str = "go/moved-stone";
const MISSED_CAPTURE: &str = "go/missed-capture";
const WRONG_CAPTURE: &str = "go/wrong-capture";
const SUICIDE: &str = "go/suicide";
const KO: &str = "go/ko";
const ATARI: &str = "go/atari";

/// Stones that a finding is about.
pub struct Stones {
    /// The name of their side.
    pub side: Text,
    /// The point of the first stone.
    pub at: String,
    pub ids: Vec<String>,
}

impl Stones {
    /// A phrase in the singular, however many they are.
    fn phrase(&self) -> Text {
        let (count, at) = (self.ids.len(), &self.at);
        match count {
            1 => say!(
                "{side}'s stone at {at}",
                "la piedra de {side} en {at}",
                side = self.side
            ),
            _ => say!(
                "{side}'s group of {count} stones at {at}",
                "el grupo de {count} piedras de {side} en {at}",
                side = self.side
            ),
        }
    }

    fn attach_to(self, finding: Finding) -> Finding {
        finding.pieces(self.ids).at(self.at)
    }
}

/// The finding for a move out of turn. Takes the side that moved, the colour of its stone, and
/// the side whose turn it was.
pub fn out_of_turn([by, colour, due]: [Text; 3]) -> Finding {
    let (message, hint) = if by == colour {
        (
            say!(
                "{by} played when it was {due}'s turn",
                "{by} juega cuando le toca a {due}",
                by = by,
                due = due
            ),
            say!(
                "a player who does not move presses Pass; moving the turn tracker is not a pass",
                "quien no quiera jugar pulsa Pasar; mover el marcador de turno no es pasar"
            ),
        )
    } else {
        (
            say!(
                "{by} played a stone of {colour}'s",
                "{by} juega una piedra de {colour}",
                by = by,
                colour = colour
            ),
            say!(
                "to play both colours at one screen, join as an observer",
                "para llevar los dos colores en una pantalla, únete como observador"
            ),
        )
    };
    Finding::error(OUT_OF_TURN, message).hint(hint)
}

pub fn occupied(stones: &[&Piece]) -> Finding {
    let at = stones
        .iter()
        .find_map(|it| it.location.as_deref())
        .unwrap_or_default();
    let count = stones.len();
    let message = say!("{at} has {count} stones", "{at} tiene {count} piedras");
    let hint = say!(
        "undo the move, and play on an empty point",
        "deshaz la jugada y juega en un punto libre"
    );
    let finding = Finding::error(OCCUPIED, message).hint(hint).at(at);
    finding.pieces(stones.iter().map(|it| &it.id))
}

pub fn moved_stone(side: &Text, from: &str, to: &str) -> Finding {
    let message = say!(
        "{side}'s stone was moved from {from} to {to}",
        "la piedra de {side} se movió de {from} a {to}",
        side = side
    );
    let hint = say!(
        "to take a move back, use Undo",
        "para rectificar una jugada, usa Deshacer"
    );
    Finding::error(MOVED_STONE, message).hint(hint).at(to)
}

pub fn missed_capture(stones: Stones) -> Finding {
    let message = say!(
        "{it} has no liberty, and was left on the board",
        "{it} no tiene libertades, y sigue en el tablero",
        it = stones.phrase()
    );
    let hint = say!(
        "use Take prisoner on each stone",
        "usa Tomar prisionera en cada piedra"
    );
    stones.attach_to(Finding::error(MISSED_CAPTURE, message).hint(hint))
}

pub fn wrong_capture(stones: Stones) -> Finding {
    let message = say!(
        "{it} was taken off the board with a liberty left",
        "se retiró del tablero {it}, que aún tenía libertades",
        it = stones.phrase()
    );
    let hint = say!(
        "dead stones are taken off only after both players pass",
        "las piedras muertas solo se retiran cuando los dos han pasado"
    );
    stones.attach_to(Finding::error(WRONG_CAPTURE, message).hint(hint))
}

pub fn suicide(stone: Stones) -> Finding {
    let message = say!(
        "{it} captures nothing, and leaves its group with no liberty",
        "{it} no captura nada, y deja a su grupo sin libertades",
        it = stone.phrase()
    );
    stone.attach_to(Finding::error(SUICIDE, message))
}

pub fn ko(stone: Stones) -> Finding {
    let message = say!(
        "{it} retakes the ko at once",
        "{it} retoma el ko de inmediato",
        it = stone.phrase()
    );
    let hint = say!("play elsewhere first", "juega antes en otro lugar");
    stone.attach_to(Finding::error(KO, message).hint(hint))
}

pub fn atari(stones: Stones, liberty: &str) -> Finding {
    let message = say!(
        "{it} is in atari: its last liberty is {liberty}",
        "{it} está en atari: su última libertad es {liberty}",
        it = stones.phrase()
    );
    stones.attach_to(Finding::note(ATARI, message))
}

pub fn pages() -> [RulePage; 8] {
    [
        RulePage {
            id: OUT_OF_TURN,
            summary: say!(
                "The players take turns, each playing one stone of their own or passing.",
                "Los jugadores se turnan, y cada uno juega una piedra suya o pasa."
            ),
            explanation: say!(
                "Black starts. An observer may play both colours. For a handicap, White passes after each of Black's first stones.\n\n\
                 Example: Black plays D4, and then Q16 before White has played.",
                "Empieza Negro. Un observador puede llevar los dos colores. Para dar ventaja, Blanco pasa tras cada una de las primeras piedras de Negro.\n\n\
                 Ejemplo: Negro juega D4, y luego Q16 antes de que juegue Blanco."
            ),
        },
        RulePage {
            id: OCCUPIED,
            summary: say!("A point holds one stone.", "En cada punto cabe una piedra."),
            explanation: say!(
                "A stone dropped on another is not a move. It is no fault if it is gone before the next turn.\n\n\
                 Example: White drops a stone on Black's at D4, and sends the log.",
                "Una piedra soltada sobre otra no es una jugada. No es falta si se quita antes del turno siguiente.\n\n\
                 Ejemplo: Blanco suelta una piedra sobre la de Negro en D4, y envía el registro."
            ),
        },
        RulePage {
            id: MOVED_STONE,
            summary: say!(
                "A stone that has been played never moves.",
                "Una piedra jugada no se mueve nunca."
            ),
            explanation: say!(
                "This is checked in a log, and between two saves. A move that was undone does not count.\n\n\
                 Example: Black drags the stone at D4 to D5.",
                "Se comprueba en un registro, y entre dos partidas guardadas. Una jugada deshecha no cuenta.\n\n\
                 Ejemplo: Negro arrastra la piedra de D4 a D5."
            ),
        },
        RulePage {
            id: MISSED_CAPTURE,
            summary: say!(
                "Stones with no liberty leave the board.",
                "Las piedras sin libertades salen del tablero."
            ),
            explanation: say!(
                "A liberty is an empty point beside a group, along a line. Captured stones must be gone before the next move, and before the file ends.\n\n\
                 Example: White's stone at A1 is still there when Black has A2 and B1.",
                "Una libertad es un punto libre junto a un grupo, siguiendo una línea. Las capturadas deben salir antes de la jugada siguiente, y antes de que acabe el archivo.\n\n\
                 Ejemplo: La piedra de Blanco en A1 sigue ahí cuando Negro tiene A2 y B1."
            ),
        },
        RulePage {
            id: WRONG_CAPTURE,
            summary: say!(
                "A stone with a liberty stays on the board.",
                "Una piedra con libertades sigue en el tablero."
            ),
            explanation: say!(
                "After two passes in a row the players take off the stones that they agree are dead, and that is not judged.\n\n\
                 Example: Black takes White's stone at A1 while B1 is empty.",
                "Tras dos pases seguidos los jugadores retiran las piedras que dan por muertas, y eso no se juzga.\n\n\
                 Ejemplo: Negro retira la piedra de Blanco en A1 cuando B1 está libre."
            ),
        },
        RulePage {
            id: SUICIDE,
            summary: say!(
                "A move may not leave its own group with no liberty.",
                "Una jugada no puede dejar sin libertades a su propio grupo."
            ),
            explanation: say!(
                "Captures come first, so a stone that takes something always has a liberty.\n\n\
                 Example: White plays A1 when Black's stones at A2 and B1 both have other liberties.",
                "Las capturas van primero, así que una piedra que captura algo siempre tiene libertades.\n\n\
                 Ejemplo: Blanco juega A1 cuando las piedras de Negro en A2 y B1 tienen otras libertades."
            ),
        },
        RulePage {
            id: KO,
            summary: say!(
                "A move may not bring back the position before the opponent's last.",
                "Una jugada no puede repetir la posición anterior a la última del rival."
            ),
            explanation: say!(
                "When one stone takes one stone, it cannot be taken back alone on the next move. Longer repetitions are allowed.\n\n\
                 Example: Black takes at B1 by playing A1, and White at once takes A1 by playing B1.",
                "Cuando una piedra captura a otra, no se la puede recapturar sola en la jugada siguiente. Se admiten repeticiones más largas.\n\n\
                 Ejemplo: Negro captura en B1 jugando A1, y Blanco captura A1 acto seguido jugando B1."
            ),
        },
        RulePage {
            id: ATARI,
            summary: say!(
                "A group with one liberty can be captured in one move.",
                "Un grupo con una sola libertad se puede capturar en una jugada."
            ),
            explanation: say!(
                "This is a note about the last position, and breaks no rule.\n\n\
                 Example: White has A1, Black has A2, and B1 is empty.",
                "Es una nota sobre la última posición, y no infringe ninguna regla.\n\n\
                 Ejemplo: Blanco tiene A1, Negro tiene A2, y B1 está libre."
            ),
        },
    ]
}
