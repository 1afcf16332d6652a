//! A piece's properties.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Index;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize, Serializer};
use smol_str::SmolStr;

/// The property that tells a piece from every other for the whole of a game.
pub const SERIAL: &str = "serial";

/// A map from names to values, in the order of the names.
///
/// A replay looks up millions of values, and copies far more pieces than it changes. So like pieces
/// share one table of names, and copies share their values until one is changed.
#[derive(Clone, Default, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub struct Properties {
    names: Arc<Names>,
    values: Arc<[SmolStr]>,
}

/// Names, in order, and the places of the two that are looked up most.
#[derive(Default)]
struct Names {
    all: IndexSet<SmolStr, FixedState>,
    kind: Option<usize>,
    serial: Option<usize>,
}

/// The table of these names, which is made only once.
fn intern(names: &[&str]) -> Arc<Names> {
    /// The most tables that are remembered. Real games have a few for each kind of piece.
    const MAX_TABLES: usize = 4096;
    thread_local!(static TABLES: RefCell<HashMap<u64, Arc<Names>>> = RefCell::default());
    TABLES.with_borrow_mut(|tables| {
        let hash = FixedState::default().hash_one(names);
        if let Some(known) = tables.get(&hash).filter(|it| it.all.iter().eq(names)) {
            return Arc::clone(known);
        }
        if tables.len() == MAX_TABLES {
            tables.clear();
        }
        let all: IndexSet<_, _> = names.iter().map(SmolStr::new).collect();
        let [kind, serial] = ["kind", SERIAL].map(|name| all.get_index_of(name));
        let new = Arc::new(Names { all, kind, serial });
        tables.insert(hash, Arc::clone(&new));
        new
    })
}

impl Properties {
    /// The value of a property.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.shared(name).map(SmolStr::as_str)
    }

    /// As [`get`](Self::get), in a form that is quick to copy.
    pub(crate) fn shared(&self, name: &str) -> Option<&SmolStr> {
        Some(&self.values[self.names.all.get_index_of(name)?])
    }

    pub(crate) fn kind(&self) -> Option<&str> {
        Some(&self.values[self.names.kind?])
    }

    pub(crate) fn serial(&self) -> Option<&str> {
        Some(&self.values[self.names.serial?])
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.keys().zip(self.values.iter().map(SmolStr::as_str))
    }

    /// The names.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.names.all.iter().map(SmolStr::as_str)
    }

    /// Sets a property.
    pub fn insert(&mut self, name: &str, value: impl Into<SmolStr>) {
        match self.names.all.get_index_of(name) {
            Some(at) => Arc::make_mut(&mut self.values)[at] = value.into(),
            None => *self = self.iter().chain([(name, &*value.into())]).collect(),
        }
    }

    /// Removes a property.
    pub fn remove(&mut self, name: &str) {
        *self = self.iter().filter(|(other, _)| *other != name).collect();
    }

    /// The names of the properties that differ in `other`. A missing one counts as empty.
    pub(crate) fn differences<'a>(&'a self, other: &'a Self) -> Vec<&'a str> {
        if Arc::ptr_eq(&self.names, &other.names) {
            let pairs = self.keys().zip(self.values.iter().zip(&*other.values));
            return Vec::from_iter(pairs.filter_map(|(name, (a, b))| (a != b).then_some(name)));
        }
        let added = other.keys().filter(|name| self.get(name).is_none());
        let differs = |name: &&str| self.get(name).unwrap_or("") != other.get(name).unwrap_or("");
        self.keys().chain(added).filter(differs).collect()
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        (Arc::ptr_eq(&self.values, &other.values) || self.values == other.values)
            && (Arc::ptr_eq(&self.names, &other.names) || self.keys().eq(other.keys()))
    }
}

impl Eq for Properties {}

impl Hash for Properties {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.names.all.as_slice().hash(state);
        self.values.hash(state);
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Index<&str> for Properties {
    type Output = str;

    fn index(&self, name: &str) -> &str {
        self.get(name).expect("the piece has the property")
    }
}

impl From<BTreeMap<String, String>> for Properties {
    fn from(pairs: BTreeMap<String, String>) -> Self {
        Self::from_iter(pairs)
    }
}

impl<const N: usize> From<[(String, String); N]> for Properties {
    fn from(pairs: [(String, String); N]) -> Self {
        Self::from_iter(pairs)
    }
}

/// Of two values with one name, the later is kept.
impl<N: AsRef<str>, V: AsRef<str>> FromIterator<(N, V)> for Properties {
    fn from_iter<T: IntoIterator<Item = (N, V)>>(pairs: T) -> Self {
        let mut pairs = Vec::from_iter(pairs);
        if !pairs.is_sorted_by(|a, b| a.0.as_ref() < b.0.as_ref()) {
            pairs.reverse();
            pairs.sort_by(|a, b| a.0.as_ref().cmp(b.0.as_ref()));
            pairs.dedup_by(|a, b| a.0.as_ref() == b.0.as_ref());
        }
        Self {
            names: intern(&Vec::from_iter(pairs.iter().map(|it| it.0.as_ref()))),
            values: pairs.iter().map(|it| SmolStr::new(&it.1)).collect(),
        }
    }
}

impl Extend<(String, String)> for Properties {
    fn extend<T: IntoIterator<Item = (String, String)>>(&mut self, pairs: T) {
        for (name, value) in pairs {
            self.insert(&name, value);
        }
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_changes_alone_and_names_stay_in_order() {
        let pair = |name: &str| (name.to_owned(), "1".to_owned());
        let first = Properties::from_iter(["c", "a"].map(pair));
        let mut second = first.clone();
        second.extend([pair("b")]);
        assert_eq!(first.get("b"), None);
        assert_eq!(
            serde_json::to_string(&second).unwrap(),
            r#"{"a":"1","b":"1","c":"1"}"#
        );
        second.remove("b");
        assert_eq!(second, first);
    }

    #[test]
    fn the_later_value_of_a_name_is_kept() {
        let properties = Properties::from_iter([("b", "1"), ("a", "2"), ("b", "3")]);
        assert_eq!(Vec::from_iter(properties.iter()), [("a", "2"), ("b", "3")]);
    }

    #[test]
    fn differences_are_found_whether_or_not_the_names_agree() {
        let first = Properties::from_iter([("a", "1"), ("b", "2"), ("c", "")]);
        let mut second = first.clone();
        second.insert("b", "3");
        assert_eq!(first.differences(&second), ["b"]);
        let third = Properties::from_iter([("b", "2"), ("d", "4"), ("e", "")]);
        assert_eq!(first.differences(&third), ["a", "d"]);
    }
}
