//! Divides like pieces among spreadsheets by the tab, deck or map that holds them, and names each sheet.

use std::cmp::Reverse;

use indexmap::IndexMap;

use super::prototype_runs::plain_name;
use crate::import::component::DecodedComponent;
use crate::import::document::Value;
use crate::import::names::UsedNames;
use crate::names::slug;

/// The fewest like pieces for which a tab, a deck or a stack gets its own sheet.
const OWN_SHEET: usize = 6;
/// The fewest like pieces in a whole palette, map or module that make a sheet.
const SHARED_SHEET: usize = 4;

/// A piece, with the number and the name of each component around it, outermost first.
pub struct Found<'a, 'e> {
    pub component: &'a mut DecodedComponent<'e>,
    pub holders: Vec<(usize, String)>,
}

pub struct Sheet<'a, 'e> {
    pub pieces: Vec<Found<'a, 'e>>,
}

/// Makes sheets of like pieces. Those that are too few in one place join those of the places beside it.
pub fn split<'a, 'e>(mut pieces: Vec<Found<'a, 'e>>) -> Vec<Sheet<'a, 'e>> {
    let (mut sheets, deepest) = (
        Vec::new(),
        pieces.iter().map(|it| it.holders.len()).max().unwrap_or(0),
    );
    // The first holder is the module, and the second a palette or a map.
    for depth in (0..deepest).rev() {
        let mut by_holder = IndexMap::<_, Vec<_>>::new();
        for piece in pieces.drain(..) {
            by_holder
                .entry(piece.holders.get(depth).map(|it| it.0))
                .or_default()
                .push(piece);
        }
        for (holder, together) in by_holder {
            match holder.is_some()
                && together.len() >= if depth <= 1 { SHARED_SHEET } else { OWN_SHEET }
            {
                true => sheets.push(Sheet { pieces: together }),
                false => pieces.extend(together),
            }
        }
    }
    sheets
}

/// The path of each sheet, with no extension. The largest of those from one holder has its plain name.
pub fn paths(sheets: &[Sheet<'_, '_>]) -> Vec<String> {
    let (mut paths, mut used) = (vec![String::new(); sheets.len()], UsedNames::default());
    let mut order = Vec::from_iter(0..sheets.len());
    order.sort_by_key(|&it| Reverse(sheets[it].pieces.len()));
    let mut taken = Vec::new();
    for index in order {
        let names = sheets[index].names();
        let name = names
            .iter()
            .find(|it| !taken.contains(&slug(it)))
            .or(names.first())
            .map_or("", String::as_str);
        taken.push(slug(name));
        paths[index] = used.path("pieces", name, "pieces");
    }
    paths
}

impl Sheet<'_, '_> {
    /// The names that would say what it holds, the best first.
    fn names(&self) -> Vec<String> {
        let first = &self.pieces[0];
        let is_shared =
            |holder: &&(usize, String)| self.pieces.iter().all(|it| it.holders.contains(holder));
        let holders = first
            .holders
            .iter()
            .skip(1)
            .filter(is_shared)
            .map(|it| it.1.as_str());
        let mut holders = Vec::from_iter(holders.filter(|it| !slug(it).is_empty()));
        holders.dedup_by_key(|it| slug(it));
        let prototypes = prototypes(first).filter(|name| {
            self.pieces
                .iter()
                .all(|it| prototypes(it).any(|other| other == *name))
        });
        let prototypes = Vec::from_iter(prototypes.map(String::from));
        let own_name = |it: &Found<'_, '_>| it.component.element.editor_name().into_owned();
        let same_name =
            Some(own_name(first)).filter(|name| self.pieces.iter().all(|it| own_name(it) == *name));
        let holder = holders.last().copied().unwrap_or_default();
        let is_in_one_place = self.pieces.iter().all(|it| it.holders == first.holders);
        let mut names = Vec::from_iter(same_name);
        names.extend(prototypes.iter().filter(|_| !is_in_one_place).cloned());
        names.push(holder.to_owned());
        names.extend(
            holders
                .iter()
                .rev()
                .nth(1)
                .filter(|_| holders.len() > 2)
                .map(|outer| format!("{outer} {holder}")),
        );
        names.extend(prototypes.into_iter().rev());
        names.push(format!("{} etc", own_name(first)));
        names.retain(|it| !slug(it).is_empty());
        names
    }
}

fn prototypes<'p>(piece: &'p Found<'_, '_>) -> impl Iterator<Item = &'p str> {
    let traits = match piece.component.settings.get("traits") {
        Some(Value::List(traits)) => traits.as_slice(),
        _ => &[],
    };
    traits.iter().filter_map(|each| match each {
        Value::Table(fields) => plain_name(fields),
        _ => None,
    })
}
