//! Any text can be split, and any fields that can be joined are read back as they were.
#![no_main]

use liege_vassal::sequence;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for delimiter in [';', '\t', '/', 'é'] {
        assert!(sequence::split(text, delimiter).count() > 0);
        let fields: Vec<_> = text.split('|').collect();
        if let Ok(joined) = sequence::join(&fields, delimiter) {
            assert_eq!(Vec::from_iter(sequence::split(&joined, delimiter)), fields);
        }
    }
    sequence::list(text);
});
