//! A piece's properties.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::ops::Index;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

/// A map from names to values, in the order of the names.
///
/// A replay looks up millions of values, and copies far more pieces than it changes. So names are
/// hashed, and copies share their values until one is changed.
#[derive(Clone, Debug, Default, Eq, Deserialize)]
#[serde(from = "BTreeMap<String, String>")]
pub struct Properties(Arc<IndexMap<String, String, foldhash::fast::FixedState>>);

impl Properties {
    /// The value of a property.
    pub fn get(&self, name: &str) -> Option<&String> {
        self.0.get(name)
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter()
    }

    /// The names.
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    /// Sets a property, and returns its old value.
    pub fn insert(&mut self, name: String, value: String) -> Option<String> {
        Arc::make_mut(&mut self.0).insert_sorted(name, value).1
    }

    /// Removes a property, and returns its value.
    pub fn remove(&mut self, name: &str) -> Option<String> {
        Arc::make_mut(&mut self.0).shift_remove(name)
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.as_slice() == other.0.as_slice()
    }
}

impl Hash for Properties {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_slice().hash(state);
    }
}

impl Index<&str> for Properties {
    type Output = String;

    fn index(&self, name: &str) -> &String {
        &self.0[name]
    }
}

impl From<BTreeMap<String, String>> for Properties {
    fn from(sorted: BTreeMap<String, String>) -> Self {
        Self(Arc::new(sorted.into_iter().collect()))
    }
}

impl<const N: usize> From<[(String, String); N]> for Properties {
    fn from(pairs: [(String, String); N]) -> Self {
        Self::from_iter(pairs)
    }
}

impl FromIterator<(String, String)> for Properties {
    fn from_iter<T: IntoIterator<Item = (String, String)>>(pairs: T) -> Self {
        BTreeMap::from_iter(pairs).into()
    }
}

impl Extend<(String, String)> for Properties {
    fn extend<T: IntoIterator<Item = (String, String)>>(&mut self, pairs: T) {
        for (name, value) in pairs {
            self.insert(name, value);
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
}
