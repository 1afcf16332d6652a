//! Each mistake in a script is reported at a place inside it.
#![no_main]

use std::sync::LazyLock;

use liege_rules::GameData;
use liege_rules::script::Library;

static GAME: LazyLock<GameData> = LazyLock::new(|| {
    let game = r#"{"maps": {}, "tables": {"unit": {
        "name": {}, "is_kind": true, "rows": {"foot": {"name": {}, "values": {}}},
        "fields": {"hits": {"name": {}, "type": {"number": {}}, "changes": true}}
    }}}"#;
    serde_json::from_str(game).expect("game data")
});

libfuzzer_sys::fuzz_target!(|script: &str| {
    for (_, error) in Library::parse(&GAME, &[script]).1 {
        assert!(script.get(error.span.clone()).is_some(), "{error:?}");
    }
});
