//! The scope of a global property: the module, a map or a zone.

/// The owner of a global property.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scope {
    /// The whole module.
    Module,
    /// The map of this name.
    Map(String),
    /// A zone.
    Zone {
        /// The name of the zone's map.
        map: String,
        /// The zone's name.
        zone: String,
    },
}

impl Scope {
    /// The id by which commands name the scope.
    pub(crate) fn container_id(&self) -> String {
        match self {
            Self::Module => "Module".to_owned(),
            Self::Map(map) => map.clone(),
            Self::Zone { map, zone } => format!("{map}:{zone}"),
        }
    }

    /// Whether commands name the scope `container`.
    pub(crate) fn has_container_id(&self, container: &str) -> bool {
        self.container_id() == container
    }

    /// The name of the map that the scope is, or is on.
    pub fn map(&self) -> Option<&str> {
        match self {
            Self::Module => None,
            Self::Map(map) | Self::Zone { map, .. } => Some(map),
        }
    }
}
