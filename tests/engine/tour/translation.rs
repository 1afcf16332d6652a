//! Checks that nothing a player reads is left untranslated.

use std::collections::BTreeSet;

use liege_rules::{Lang, Text};

use crate::module::Module;

type Read = (Lang, BTreeSet<String>);

/// Words of Liege's and Vassal's that English and Spanish share.
const SHARED: &[&str] = &["no", "Tester"];

/// Checks that any text shown alike in both languages consists only of words that the source has alike in both.
pub fn check(module: &Module, (own, original): &Read, (lang, translated): &Read) {
    let mut alike: Vec<&str> = SHARED.into();
    let tables = module.data.tables.values();
    let names = tables.flat_map(|table| {
        let fields = table.fields.values().map(|field| &field.name);
        fields
            .chain([&table.name])
            .chain(table.rows.values().map(|row| &row.name))
    });
    let maps = module
        .data
        .maps
        .values()
        .flat_map(|map| map.boxes.values().chain([&map.name]));
    let is_alike = |text: &&Text| text.get(*own) == text.get(*lang);
    alike.extend(
        names
            .chain(maps)
            .filter(is_alike)
            .map(|text| text.get(*own)),
    );
    let words = module.source.words();
    let words: Vec<_> = words.iter().filter(is_alike).collect();
    alike.extend(words.iter().map(|text| text.get(*own)));
    alike.sort_by_key(|text| std::cmp::Reverse(text.len()));

    let mut untranslated: Vec<_> = original.intersection(translated).collect();
    untranslated.retain(|text| {
        let rest = alike
            .iter()
            .fold((*text).clone(), |rest, word| rest.replace(word, ""));
        rest.contains(char::is_alphabetic)
    });
    assert!(
        untranslated.is_empty(),
        "the same in {own} and {lang}: {untranslated:#?}"
    );
}
