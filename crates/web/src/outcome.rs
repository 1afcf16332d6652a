//! What opening some files gives.

use liege_referee::report::Viewer;
use liege_rules::{Lang, Text};
use serde::Serialize;

#[derive(Default)]
pub struct Shown {
    /// `None` if the games' module is still wanted.
    pub viewer: Option<Viewer>,
    /// A sentence that asks for that module.
    pub request: Option<Text>,
    /// The game's sides, each by Vassal's name and by its own.
    pub sides: Vec<(String, Text)>,
    pub downloads: Vec<Download>,
}

/// A file that was built.
pub struct Download {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The part that the page is given at once.
#[derive(Serialize)]
pub struct Summary<'a> {
    html: Option<&'a str>,
    request: Option<&'a str>,
    sides: Vec<[&'a str; 2]>,
    /// The version of the module to which the game can be upgraded.
    upgrade: Option<&'a str>,
}

impl Shown {
    pub fn of(viewer: Viewer) -> Self {
        Self {
            viewer: Some(viewer),
            ..Self::default()
        }
    }

    pub fn summary<'a>(&'a self, upgrade: Option<&'a str>, lang: Lang) -> Summary<'a> {
        Summary {
            html: self.viewer.as_ref().map(|it| it.html.as_str()),
            request: self.request.as_ref().map(|it| it.get(lang)),
            sides: self
                .sides
                .iter()
                .map(|(id, name)| [id, name.get(lang)])
                .collect(),
            upgrade,
        }
    }
}
