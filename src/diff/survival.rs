//! Whether games that were started with one version of a module can go on with another.
//!
//! A save holds its pieces whole, and takes everything else from the module by name. The pieces
//! change only when a player runs Refresh Counters, which finds each new definition by its id.

mod maps;
mod pieces;
mod table;

use std::collections::BTreeSet;

use indexmap::IndexMap;
use liege_rules::{Text, say};
use liege_vassal::module::Module;

use super::outline::{Entry, Outline};
use maps::check_maps;
use pieces::{check_images, check_pieces};
use table::{check_figures, check_table};

/// How many names one reason lists.
const MOST_NAMED: usize = 8;

pub fn conclude(old: &Module, new: &Module, outline: &mut Outline) {
    let (before, after) = (old.catalogue(), new.catalogue());
    let (mut on_loading, mut cautions) = (Reasons::default(), Reasons::default());
    check_maps(old, new, &mut on_loading, &mut cautions);
    check_table(old, new, &mut on_loading, &mut cautions);
    check_images(old, new, &before, &mut on_loading);
    check_figures(old, new, &mut cautions);
    let on_refresh = check_pieces(&before, &after, &mut cautions);

    outline.section(
        say!("Players will notice", "Los jugadores notarán"),
        cautions.entries(),
    );
    let verdict = match (on_loading.0.is_empty(), on_refresh.0.is_empty()) {
        (true, true) => {
            return outline.paragraph(say!(
                "Running games survive this update.",
                "Las partidas en curso sobreviven a esta actualización."
            ));
        }
        (true, false) => say!(
            "Running games load, but do not survive Refresh Counters:",
            "Las partidas en curso cargan, pero no sobreviven a Refresh Counters:",
        ),
        (false, _) => say!(
            "Running games do not survive this update:",
            "Las partidas en curso no sobreviven a esta actualización:"
        ),
    };
    outline.section(verdict, on_loading.entries().chain(on_refresh.entries()));
}

/// Each reason, with what it applies to.
#[derive(Default)]
struct Reasons(IndexMap<Text, BTreeSet<String>>);

impl Reasons {
    fn add(&mut self, reason: Text, subject: impl Into<String>) {
        self.0.entry(reason).or_default().insert(subject.into());
    }

    fn entries(self) -> impl Iterator<Item = Entry> {
        self.0.into_iter().map(|(line, subjects)| {
            let more = subjects.len().saturating_sub(MOST_NAMED);
            let mut details: Vec<_> = subjects
                .into_iter()
                .take(MOST_NAMED)
                .map(Text::from)
                .collect();
            details.extend((more > 0).then(|| say!("and {more} more", "y {more} más")));
            Entry { line, details }
        })
    }
}
