//! Checks that the ids and names of maps, and of each map's places, are unique.

use indexmap::IndexMap;
use liege_reader::{Reader, Span};
use liege_rules::Text;

/// The ids and names in use, among the maps or among the places of one map.
#[derive(Default)]
pub struct UsedNames {
    ids: IndexMap<String, Span>,
    names: Vec<(Text, Span)>,
}

impl UsedNames {
    /// Records an id and its name. Reports an error and returns `None` if either is in use.
    pub fn claim(
        &mut self,
        reader: &mut Reader<'_>,
        id: &str,
        name: &Text,
        span: Span,
    ) -> Option<()> {
        if let Some(&first) = self.ids.get(id) {
            reader.duplicate(id, span.max(first), span.min(first));
            return None;
        }
        self.ids.insert(id.to_owned(), span);
        let errors_before = reader.error_count();
        reader.unique_name(name, span, &mut self.names);
        (reader.error_count() == errors_before).then_some(())
    }

    /// Every id, and every name in every language, with where it was written.
    pub fn words(&self) -> impl Iterator<Item = (&str, Span)> {
        let names = self.names.iter().flat_map(|(name, span)| {
            name.languages()
                .into_iter()
                .map(|lang| (name.get(lang), *span))
        });
        self.ids
            .iter()
            .map(|(id, span)| (id.as_str(), *span))
            .chain(names)
    }
}
