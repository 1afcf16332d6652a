//! Checks the `neighbours` of a map's areas: they must be mutual, connect the whole map, and match
//! the borders drawn.

use indexmap::{IndexMap, IndexSet};
use liege_art::map::AreaLayout;
use liege_reader::{ErrorCode, Reader, Span};
use liege_rules::{FieldType, Table, say};

use crate::source::origins::Origins;

const FIELD: &str = "neighbours";

/// Each area's neighbours, and where they were written.
pub struct Adjacency<'t>(IndexMap<&'t str, (&'t [String], Span)>);

impl<'t> Adjacency<'t> {
    /// Checks the table's neighbours, if it lists any. An area whose list could not be read is left out.
    pub fn read(
        reader: &mut Reader<'_>,
        id: &str,
        table: &'t Table,
        origins: &Origins,
    ) -> Option<Self> {
        table
            .fields
            .get(FIELD)
            .filter(|field| field.holds == FieldType::AnyOf(id.to_owned()))?;
        let lists = table.rows.iter().filter_map(|(area, row)| {
            Some((
                area.as_str(),
                (
                    row.values.get(FIELD)?.words(),
                    origins.span(id, Some(area), Some(FIELD))?,
                ),
            ))
        });
        let adjacency = Self(lists.collect());
        adjacency.check_mutual(reader);
        if adjacency.0.len() == table.rows.len() {
            adjacency.check_connected(reader);
        }
        Some(adjacency)
    }

    /// Whether `area` lists `other`; `None` if its list is unknown.
    fn lists(&self, area: &str, other: &str) -> Option<bool> {
        Some(
            self.0
                .get(area)?
                .0
                .iter()
                .any(|neighbour| neighbour == other),
        )
    }

    fn check_mutual(&self, reader: &mut Reader<'_>) {
        for (&area, &(neighbours, span)) in &self.0 {
            for other in neighbours {
                if other == area {
                    let message = say!(
                        "`{area}` lists itself as a neighbour",
                        "`{area}` figura como su propio vecino"
                    );
                    reader.error(
                        ErrorCode::OneWayAdjacency,
                        span,
                        message,
                        say!("remove it", "quítalo"),
                    );
                } else if self.lists(other, area) == Some(false) {
                    let there = reader.files.describe(self.0[other.as_str()].1);
                    reader.error(
                        ErrorCode::OneWayAdjacency,
                        reader.files.word_in(span, other),
                        say!(
                            "`{area}` has `{other}` as a neighbour, but `{other}` does not have `{area}`",
                            "`{area}` tiene a `{other}` por vecino, pero `{other}` no tiene a `{area}`"
                        ),
                        say!("add `{area}` at {there}, or remove `{other}` here", "añade `{area}` en {there} o quita `{other}` de aquí"),
                    );
                }
            }
        }
    }

    fn check_connected(&self, reader: &mut Reader<'_>) {
        let mut left: IndexSet<&str> = self.0.keys().copied().collect();
        let mut parts: Vec<Vec<&str>> = Vec::new();
        while let Some(first) = left.shift_remove_index(0) {
            let mut part = vec![first];
            let mut next = 0;
            while let Some(&area) = part.get(next) {
                let touches = |other: &&str| {
                    self.lists(area, other) == Some(true) || self.lists(other, area) == Some(true)
                };
                part.extend(left.extract_if(.., touches));
                next += 1;
            }
            parts.push(part);
        }
        // The largest connected part counts as the map, and the others are reported.
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        for part in parts.iter().skip(1) {
            let (cut_off, mainland) = (part.join("`, `"), parts[0][0]);
            reader.error(
                ErrorCode::DisconnectedMap,
                self.0[part[0]].1,
                say!(
                    "no chain of neighbours joins `{cut_off}` to `{mainland}`",
                    "ninguna cadena de vecinos une `{cut_off}` con `{mainland}`"
                ),
                say!(
                    "list a neighbour from the rest of the map, on both sides",
                    "añade un vecino del resto del mapa, en ambos sentidos"
                ),
            );
        }
    }

    /// Reports each pair of areas whose lists agree with each other, but not with the borders
    /// drawn.
    pub fn compare(&self, reader: &mut Reader<'_>, layout: &AreaLayout) {
        for (index, area) in layout.areas().iter().enumerate() {
            for other in &layout.areas()[..index] {
                let (a, b, border) = (&area.id, &other.id, area.neighbours.contains(&other.id));
                if [self.lists(a, b), self.lists(b, a)] != [Some(!border); 2] {
                    continue;
                }
                let (message, hint) = if border {
                    (
                        say!(
                            "`{a}` and `{b}` share a border on the map, but are not listed as neighbours",
                            "`{a}` y `{b}` comparten frontera en el mapa, pero no figuran como vecinos"
                        ),
                        say!(
                            "list each in the other's row, or move them apart",
                            "añade cada uno a la fila del otro, o sepáralos"
                        ),
                    )
                } else {
                    (
                        say!(
                            "`{a}` and `{b}` are listed as neighbours, but share no border on the map",
                            "`{a}` y `{b}` figuran como vecinos, pero no comparten frontera en el mapa"
                        ),
                        say!(
                            "remove each from the other's row, or move them together",
                            "quita cada uno de la fila del otro, o acércalos"
                        ),
                    )
                };
                reader.error(
                    ErrorCode::MapShape,
                    reader.files.word_in(self.0[a.as_str()].1, b),
                    message,
                    hint,
                );
            }
        }
    }
}
