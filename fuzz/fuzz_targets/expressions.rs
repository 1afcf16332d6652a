//! Parsing and evaluating an expression ends, and never panics.
#![no_main]

use liege_vassal::expression::{self, Comparison, Script};

libfuzzer_sys::fuzz_target!(|code: &str| {
    let is_formula = Script::parse(code).is_ok_and(|script| {
        script.properties();
        !script.is_java()
    });
    Comparison::parse_all(code);
    // Each property's value is its own name without the first letter, such as 12 for `x12`.
    let value_of = |name: &str| Some(name.chars().skip(1).collect());
    expression::evaluate_with(code, value_of);
    let value = expression::evaluate_with(&format!("{{{code}}}"), value_of);
    let is_constant = expression::constant(&format!("{{{code}}}"), false).is_some();
    assert!(is_formula || is_constant || code.trim().is_empty() || value.is_none());
});
