//! Tests that damaged input is read or refused, and never causes a panic.

use liege_vassal::game::View;
use liege_vassal::module::Module;
use liege_vassal::save::Recording;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::files::{encodings, zipped};
use crate::replay::sample_log;
use crate::seeded;

const BUILD_FILE: &str = r#"<VASSAL.build.GameModule name="M" version="1">
<a.Map mapName="Front" edgeWidth="5"><a.BoardPicker>
<a.Board name="Hexes" width="80" height="80"><VASSAL.build.module.HexGrid dx="20" dy="24" x0="3" y0="4" sideways="true">
<VASSAL.build.module.HexGridNumbering hType="A" hOff="1" vLeading="2" vDescend="true"/></VASSAL.build.module.HexGrid></a.Board>
<a.Board name="Zones" width="200" height="200" reversible="true"><VASSAL.build.module.ZonedGrid>
<VASSAL.build.module.Zone name="Z" path="0,0;200,0;200,150" locationFormat="$name$ $gridLocation$"><VASSAL.build.module.SquareGrid dx="9" dy="9"><VASSAL.build.module.SquareGridNumbering/></VASSAL.build.module.SquareGrid></VASSAL.build.module.Zone>
<VASSAL.build.module.RegionGrid><VASSAL.build.module.Region name="R" originx="5" originy="5"/></VASSAL.build.module.RegionGrid></VASSAL.build.module.ZonedGrid></a.Board>
</a.BoardPicker><a.DrawPile name="Pile" x="65" y="70"/></a.Map>
<a.TurnTracker name="T"><a.CounterTurnLevel property="year" start="1"><a.ListTurnLevel property="season" list="a,b"/></a.CounterTurnLevel></a.TurnTracker>
<a.PrototypeDefinition name="P">+/null/PROP;hits	piece;;;;/0	null;0;0;</a.PrototypeDefinition>
<a.PieceSlot entryName="Gun" gpid="9">+/null/prototype;P	piece;;;;Gun/	null;0;0;9</a.PieceSlot>
</VASSAL.build.GameModule>"#;

/// The texts to splice in: delimiters, and the numbers that break arithmetic.
#[rustfmt::skip]
const SPLICES: &[&str] = &[
    "", ";", ",", "/", "\t", "\\", "'", "\x1b", "$", "{", "é", "null", "0", "-1", "-", "2147483647",
    "-2147483648", "99999999999999999999", "1e308", "NaN",
];

/// Edits to a file: each is a position, a number of bytes to delete there, and the text to insert.
type Edits = Vec<(Index, usize, &'static str)>;

fn edits() -> impl Strategy<Value = Edits> {
    prop::collection::vec((any::<Index>(), 0..4_usize, select(SPLICES)), 0..6)
}

fn damaged(whole: &[u8], edits: &Edits) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for (place, length, splice) in edits {
        let start = place.index(bytes.len() + 1);
        bytes.splice(start..bytes.len().min(start + length), splice.bytes());
    }
    bytes
}

/// Replaces whole numbers, since random edits seldom leave one readable.
fn with_numbers(text: &str, edits: &Edits) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    edits
        .iter()
        .fold(text.to_owned(), |text, (place, _, splice)| {
            let digits: Vec<_> = text.match_indices(is_digit).map(|(at, _)| at).collect();
            let (before, after) = text.split_at(*place.get(&digits));
            [
                before.trim_end_matches(is_digit),
                splice,
                after.trim_start_matches(is_digit),
            ]
            .concat()
        })
}

/// Opens, compares and replays a game with a module, and returns how many pieces had a location.
fn read_all(game: Vec<u8>, build_file: &[u8]) -> usize {
    let module = Module::open(zipped("buildFile.xml", build_file)).ok();
    let Ok(recording) = Recording::open(game) else {
        return 0;
    };
    for definition in module
        .iter()
        .flat_map(|module| module.catalogue().definitions().to_vec())
    {
        for piece in recording.pieces() {
            definition.first_difference(piece);
            definition.traits_reset_by_refresh(piece);
        }
    }
    for view in [View::Side("Red".into()), View::Everything] {
        recording.start(module.as_ref()).history(view).count();
    }
    let seen = recording.start(module.as_ref()).snapshot(&View::Everything);
    seen.pieces
        .iter()
        .filter(|piece| piece.location.is_some())
        .count()
}

#[test]
fn the_undamaged_files_are_read_in_full() {
    assert_eq!(read_all(sample_log().into(), BUILD_FILE.as_bytes()), 4);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damaged_text(game in edits(), module in edits()) {
        read_all(damaged(sample_log().as_bytes(), &game), &damaged(BUILD_FILE.as_bytes(), &module));
    }

    #[test]
    fn extreme_numbers(game in edits(), module in edits()) {
        read_all(with_numbers(&sample_log(), &game).into(), with_numbers(BUILD_FILE, &module).as_bytes());
    }

    #[test]
    fn damaged_encodings(bare in select(encodings()), edits in edits()) {
        for file in [zipped("savedGame", &bare), bare] {
            let _ = Recording::open(damaged(&file, &edits));
        }
    }
}
