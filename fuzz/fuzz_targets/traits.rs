//! Every field of any piece can be read, and a piece that can be written is read back the same.
#![no_main]

use liege_vassal::traits::{PropertyCommand, Target};
use liege_vassal::{Piece, Prototypes};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(piece) = Piece::decode(text) else {
        return;
    };
    for each in piece.traits() {
        for (field, value) in each.fields() {
            let _ = (each.int(field), each.flag(field), each.keys(field));
            let _ = Target::decode(&value);
            PropertyCommand::decode_list(&value);
        }
    }
    let mut prototypes = Prototypes::default();
    prototypes.insert("P", piece.clone());
    prototypes.expand_leniently(&piece);
    if let Ok(written) = piece.encode() {
        assert_eq!(Piece::decode(&written).ok(), Some(piece));
    }
});
