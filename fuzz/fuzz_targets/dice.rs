//! Dice read back as they are written, and their probabilities add up to 1.
#![no_main]

use liege_rules::{Dice, Odds};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(dice) = text.parse::<Dice>() else {
        return;
    };
    assert_eq!(dice.to_string().parse(), Ok(dice));
    dice.totals(i32::MIN, i32::MAX);
    if let Some(all) = Odds::of(dice, 0).and_then(|odds| odds.between(None, None)) {
        assert!((all.share() - 1.0).abs() < 1e-9, "{all}");
    }
});
