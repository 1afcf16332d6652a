//! Compiles what keeps a game whole when its players act at once, online.
//!
//! Vassal applies a player's step at once and then sends it to the others, with no lock and no
//! order. So whatever lasts from one step to the next is kept for each *seat*: a playable side, or
//! no side. Only a seat's own player writes it. A referee has the seat of no side, and a
//! [solitaire](super::solitaire) player borrows one.

use liege_rules::script::SERIALS;
use liege_rules::{Record, Role, Seat, Text, say};

use super::code::quoted;
use super::{Compiler, STOPPED};
use crate::compile::beanshell::{IS_KNOWN, MODULE};
use crate::compile::keys::{key, new_serial_key};
use crate::compile::machine::{Op, Pieces};
use crate::compile::properties::{FIELD, NEXT, PIECE, UNTOUCHED};
use crate::compile::roles;
use crate::game::SIDES;

/// The number of the player's seat: 0 for no side, and the playable sides from 1.
const SEAT: &str = "liege_seat";
/// The number of the seat's last record, while an action is under way.
pub const COUNT: &str = "liege_count";
/// What the action has changed so far, with a comma on each side of each: global fields, the
/// serials of pieces, and decks. [`EVERYTHING`] stands for all of them.
const TOUCHED: &str = "liege_touched";
const EVERYTHING: &str = ",*,";
const NOTHING: &str = ",";
/// Each seat's count of records as the action began, as in `;=0;.red=4;.blue=9;`.
const SEEN: &str = "liege_seen";

/// For each seat: the [`SEEN`] of its last action, a `|`, and its last few actions. Each is an `@`,
/// the seat's count of records before it, and its [`TOUCHED`].
const LAST: &str = "liege_last";
/// How many actions that holds besides the last.
const EARLIER_ACTIONS: u32 = 4;
/// The player's actions that another seat had not seen, and that seat's which the player had not.
const UNSEEN: [&str; 2] = ["liege_unseen_own", "liege_unseen_other"];
/// For each seat: the number of its last claim to the baton, which is below 0 once given up.
const CLAIMS: &str = "liege_claims";

/// The expression for the end of the names of the player's own properties.
const OWN_SUFFIX: &str = "GetProperty(\"liege_suffix.\"+PlayerSide)";

/// The expression for the player's own copy of a property.
fn own(property: &str) -> String {
    format!("GetProperty(\"{property}\"+{OWN_SUFFIX})")
}

fn get(property: &str, suffix: &str) -> String {
    format!("GetProperty(\"{property}{suffix}\")")
}

/// Sets the player's own copy of a property, and leaves the value in [`NEXT`].
fn set_own(property: &str, value: impl Into<String>) -> Vec<Op> {
    vec![Op::set(NEXT, value), Op::Fire(key("store own", property))]
}

pub fn tell_factory(verb: &str, subject: &str) -> Op {
    Op::Send {
        key: key(verb, subject),
        to: Pieces::Factory,
        filter: None,
    }
}

/// Adds to what the action has changed.
pub fn touch(what: &str) -> Op {
    let is_there =
        format!("{TOUCHED}==\"{EVERYTHING}\"||(\"\"+{TOUCHED}).contains(\",\"+{what}+\",\")");
    Op::set(
        TOUCHED,
        format!("{is_there}?{TOUCHED}:{TOUCHED}+{what}+\",\""),
    )
}

/// Makes the action conflict with any other, as one that moves the turn on does.
pub fn touch_everything() -> Op {
    Op::set(TOUCHED, quoted(EVERYTHING))
}

/// Leaves in `register` those of a seat's actions that another had not seen. `last` and `other` are
/// the expressions for their [`LAST`], and `suffix` for the end of the first one's properties.
fn unseen(register: &str, last: &str, suffix: &str, other: &str) -> [Op; 2] {
    let count = format!("(\"\"+{other}).replaceAll(\"^.*?;\"+{suffix}+\"=|;.*\",\"\")");
    [
        Op::set(register, format!("\"@\"+{count}+\",\"")),
        Op::set(
            register,
            format!("\",\"+(\"\"+{last}+{register}).split({register},2)[1]"),
        ),
    ]
}

/// The highest of some numbers. The calls form a balanced tree, since nesting slows the parser.
fn highest(numbers: &[String]) -> String {
    match numbers.split_at(numbers.len() / 2) {
        ([], only) => only.concat(),
        (left, right) => format!("Math.max({},{})", highest(left), highest(right)),
    }
}

/// Writes `text` in the chat, and stops the action. Its `{player}` is the player's name.
pub fn refuse(text: &Text) -> Vec<Op> {
    let line = text.map(|text| {
        let parts = text.split(PLAYER).map(quoted);
        Vec::from_iter(parts).join("+PlayerName+")
    });
    vec![Op::Say(line), Op::set(STOPPED, "true")]
}

/// Stands for the player's name in a text for [`refuse`].
const PLAYER: &str = "\0";

/// What a module says to a game that is too old to run its scripts.
pub fn upgrade_notice() -> Text {
    say!(
        "This game was started with an earlier version of the module, and its scripts cannot run until it is upgraded. Save it, run “liege upgrade GAME --module NEW --out FILE”, and all play on from FILE.",
        "Esta partida se empezó con una versión anterior del módulo, y sus guiones no funcionan hasta que se actualice. Guárdala, ejecuta «liege upgrade PARTIDA --module NUEVO --out ARCHIVO» y seguid todos desde ARCHIVO."
    )
}

impl Compiler<'_, '_> {
    /// The end of the names of each seat's properties, in the order of the seats.
    fn suffixes(&self) -> Vec<String> {
        let names = Seat::all(&self.game.data).map(Seat::serials_property);
        names.map(|name| name[SERIALS.len()..].to_owned()).collect()
    }

    /// The expression for each seat's copy of a property.
    fn of_each_seat(&self, property: &str) -> Vec<String> {
        let suffixes = self.suffixes().into_iter();
        suffixes.map(|suffix| get(property, &suffix)).collect()
    }

    /// The expression for the game's count of records.
    pub(super) fn records_seen(&self) -> String {
        self.of_each_seat(Record::COUNT_PROPERTY).join("+")
    }

    /// Sets [`SEEN`].
    pub(super) fn note_seen(&self) -> Op {
        let suffixes = self.suffixes().into_iter();
        let counts = suffixes.map(|it| format!("\";{it}=\"+{}+", get(Record::COUNT_PROPERTY, &it)));
        Op::set(SEEN, counts.collect::<String>() + "\";\"")
    }

    pub(super) fn has_touched_nothing() -> String {
        format!("{TOUCHED}==\"{NOTHING}\"")
    }

    /// Declares each seat's properties, and the routines that every action shares.
    pub(super) fn seats(&mut self) {
        let game = self.game;
        for counter in [SERIALS, Record::COUNT_PROPERTY, CLAIMS] {
            self.declare_for_each_seat(counter, "0");
        }
        self.declare_for_each_seat(LAST, "");
        for (seat, suffix) in Seat::all(&game.data).zip(self.suffixes()).skip(1) {
            let name = &game.table(SIDES).rows[seat.side].name;
            for name in game.languages.iter().map(|&lang| name.get(lang)) {
                let number = seat.number.to_string();
                self.translations
                    .lookup_by_name("suffix", [(name, suffix.as_str().into())]);
                self.translations
                    .lookup_by_name("seat", [(name, number.into())]);
            }
        }
        let routines = [
            (new_serial_key(), self.new_serial()),
            (key("check", "the game"), Self::check_format()),
            (key("check", "the factory"), Self::check_factory()),
            (key("check", "for a crossing"), self.check_crossing()),
            (key("check", "the baton"), self.check_baton()),
            (key("end", "the action"), Self::ending()),
        ];
        for (key, block) in routines {
            self.machine.routine(&key, &block);
        }
    }

    /// Declares each seat's copy of a property, and the routine behind [`set_own`]. That does without
    /// the factory, which the scenarios of an imported module lack.
    fn declare_for_each_seat(&mut self, property: &str, initial: &str) {
        let mut block = Vec::new();
        for suffix in self.suffixes() {
            let name = format!("{property}{suffix}");
            self.machine.declare(&name, initial);
            let old = get(property, &suffix);
            let value = format!("\"_\"+{OWN_SUFFIX}==\"_{suffix}\"?{NEXT}:{old}");
            block.push(Op::store(&name, value));
        }
        self.machine.routine(&key("store own", property), &block);
    }

    fn find_seat() -> Op {
        let seat = "GetProperty(\"liege_seat.\"+PlayerSide)";
        Op::set(SEAT, format!("\"_\"+{seat}==\"_\"?0:{seat}"))
    }

    /// The expression for the lowest round above [`NEXT`], plus the player's seat. A round has a
    /// number for each seat, so no other seat can come to the same.
    fn next_own_number(&self) -> String {
        let seats = self.suffixes().len();
        format!("({NEXT}/{seats}+1)*{seats}+{SEAT}")
    }

    /// Leaves a new serial in [`NEXT`].
    fn new_serial(&self) -> Vec<Op> {
        let mut block = vec![
            Self::find_seat(),
            Op::set(NEXT, highest(&self.of_each_seat(SERIALS))),
        ];
        block.extend(set_own(SERIALS, self.next_own_number()));
        block.push(Op::set(NEXT, format!("\"#\"+{NEXT}")));
        block
    }

    /// Stops an action in a game of format 1. This also forgets which piece was read last.
    fn check_format() -> Vec<Op> {
        let [name, value] = UNTOUCHED;
        vec![
            Op::set(STOPPED, "false"),
            Op::set(PIECE, "\"\""),
            Op::when(&format!("{name}!=\"{value}\""), refuse(&upgrade_notice())),
        ]
    }

    /// Stops an action unless the factory answers. A game has none if its module had no scripts.
    fn check_factory() -> Vec<Op> {
        vec![
            Op::set(NEXT, "\"ready\""),
            Op::set(FIELD, quoted(PIECE)),
            tell_factory("store", "a global"),
            Op::when(&format!("{PIECE}!=\"ready\""), refuse(&upgrade_notice())),
        ]
    }

    /// Stops an action, once, if some of the player's last actions and of another seat's changed the
    /// same thing, and neither player had seen the other's.
    fn check_crossing(&self) -> Vec<Op> {
        let overlap =
            quoted(r".*,([^,@/]+),.*/.*,\1,.*|.*,\*,.*/.*,[^,@]+,.*|.*,[^,@/]+,.*/.*,\*,.*");
        let count = own(Record::COUNT_PROPERTY);
        // `NEXT` holds the player's last actions, and `FIELD` what another must hold to have seen them.
        let mut block = vec![
            Op::set(NEXT, own(LAST)),
            Op::set(FIELD, format!("\";\"+{OWN_SUFFIX}+\"=\"+{count}+\";\"")),
            Self::find_seat(),
        ];
        for (seat, suffix) in self.suffixes().iter().enumerate() {
            let (theirs, count) = (get(LAST, suffix), get(Record::COUNT_PROPERTY, suffix));
            let have_crossed = format!(
                "{SEAT}!={seat}&&{NEXT}!=\"\"&&!(\"\"+{NEXT}).contains(\";{suffix}=\"+{count}+\";\")\
                 &&!(\"\"+{theirs}).contains({FIELD})"
            );
            let [own_unseen, their_unseen] = UNSEEN;
            let conflict =
                format!("{STOPPED}||({own_unseen}+\"/\"+{their_unseen}).matches({overlap})");
            let compare = [
                &unseen(own_unseen, NEXT, OWN_SUFFIX, &theirs)[..],
                &unseen(their_unseen, &theirs, &quoted(suffix), NEXT),
                &[Op::set(STOPPED, conflict)],
            ];
            block.push(Op::when(&have_crossed, compare.concat()));
        }
        let text = say!(
            "Two players changed the same thing at the same moment, so your games may now differ. Agree whose game stands. Everyone else right-clicks that player in the server's list and chooses Synchronize. Then {player} can try again.",
            "Dos jugadores han cambiado lo mismo a la vez, así que vuestras partidas pueden ser distintas. Acordad cuál vale. Los demás hacen clic derecho en ese jugador, en la lista del servidor, y eligen Sincronizar. Después {player} puede volver a intentarlo.",
            player = Text::from(PLAYER)
        );
        block.push(Op::when(
            STOPPED,
            [set_own(LAST, "\"\""), refuse(&text)].concat(),
        ));
        block
    }

    /// Stops an action unless the player holds the baton, and gives them the baton instead.
    ///
    /// The baton is with the seat that has the highest claim. If that claim was given up, or there
    /// is none, it is with the side whose turn it is, or else with the first side. Claims that cross
    /// differ, so both ends agree on the highest. A player who is offline, or plays solitaire, has
    /// nobody to share it with.
    fn check_baton(&self) -> Vec<Op> {
        let (claims, seats) = (self.of_each_seat(CLAIMS), self.suffixes().len());
        let in_turn = self
            .game
            .level_of_sides()
            .map_or("\"\"".to_owned(), |level| {
                format!("GetProperty(\"liege_seat.\"+GetProperty(\"{}\"))", level.id)
            });
        let sizes = Vec::from_iter(claims.iter().map(|claim| format!("Math.abs({claim})")));
        // `NEXT` holds the size of the highest claim, and `FIELD` the seat that made it, or -1.
        let claimant = format!("{NEXT}>0&&{NEXT}=={}?{NEXT}%{seats}:-1", highest(&claims));
        let first = usize::from(seats > 1);
        let holder = format!("({FIELD}>=0?{FIELD}:\"_\"+{in_turn}==\"_\"?{first}:{in_turn})");
        let text = say!(
            "Baton: {player} takes it. Only the player who holds the baton can do this, so that it never happens twice at once. Click again to go ahead.",
            "Testigo: lo toma {player}. Solo puede hacer esto quien tiene el testigo, para que nunca ocurra dos veces a la vez. Vuelve a hacer clic para seguir.",
            player = Text::from(PLAYER)
        );
        let take = [set_own(CLAIMS, self.next_own_number()), refuse(&text)].concat();
        let can_give_up = format!("!{STOPPED}&&{FIELD}=={SEAT}&&\"_\"+{in_turn}==\"_\"+{SEAT}");
        let check = vec![
            Self::find_seat(),
            Op::set(NEXT, highest(&sizes)),
            Op::set(FIELD, claimant),
            Op::when(&format!("{holder}!={SEAT}"), take),
            Op::when(&can_give_up, set_own(CLAIMS, format!("0-{NEXT}"))),
        ];
        let mut is_shared = format!("(!{IS_KNOWN}||{MODULE}.getServer().isConnected())");
        if self.game.data.seats.contains_key(&Role::Solitaire) {
            is_shared += &format!("&&!({})", roles::is_solitaire());
        }
        vec![Op::when(&is_shared, check)]
    }

    /// The instructions that begin an action.
    pub(super) fn beginning(&self) -> [Op; 3] {
        [
            Op::set(COUNT, own(Record::COUNT_PROPERTY)),
            Op::set(TOUCHED, quoted(NOTHING)),
            self.note_seen(),
        ]
    }

    fn ending() -> Vec<Op> {
        let older = quoted(&format!(r"^.*\|(.*(?=(@[^@]*){{{EARLIER_ACTIONS}}}$))?"));
        let earlier = format!("(\"\"+{}).replaceAll({older},\"\")", own(LAST));
        let count = own(Record::COUNT_PROPERTY);
        [
            set_own(
                LAST,
                format!("{SEEN}+\"|\"+{earlier}+\"@\"+{count}+{TOUCHED}"),
            ),
            set_own(Record::COUNT_PROPERTY, COUNT),
        ]
        .concat()
    }
}
