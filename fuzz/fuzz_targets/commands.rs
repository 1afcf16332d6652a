//! Any command stream is either refused, or can be replayed and read from every view.
#![no_main]

use liege_vassal::game::View;
use liege_vassal::save::Recording;

libfuzzer_sys::fuzz_target!(|commands: &[u8]| {
    let Ok(recording) = Recording::open([b"begin_save\x1b", commands].concat()) else {
        return;
    };
    for view in [View::Observer, View::Side("Red".into()), View::Everything] {
        let mut history = recording.start(None).history(view.clone());
        assert_eq!(history.by_ref().count(), recording.steps());
        let seen = history.game().snapshot(&view);
        assert!(view != View::Everything || seen.pieces.iter().all(|piece| !piece.concealed));
    }
    recording.unknown_commands();
    recording.unknown_traits();
});
