//! The types of the driver's replies.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Spot;

#[derive(Debug, Deserialize)]
pub struct About {
    pub vassal: String,
    pub started: bool,
    pub side: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Piece {
    /// Vassal's id of this instance.
    pub id: String,
    pub name: String,
    /// The name in the player's language.
    pub shown: String,
    pub map: Option<String>,
    pub x: i32,
    pub y: i32,
    pub location: Option<String>,
    /// The id of the stack that holds it.
    pub stack: Option<String>,
    pub properties: BTreeMap<String, String>,
}

impl Piece {
    #[track_caller]
    pub fn get(&self, property: &str) -> &str {
        match self.properties.get(property) {
            Some(value) => value,
            None => panic!(
                "{} has no `{property}` among {:?}",
                self.name, self.properties
            ),
        }
    }

    #[track_caller]
    pub fn spot(&self) -> Spot {
        Spot::new(
            self.map.as_ref().expect("the piece is on a map"),
            self.x,
            self.y,
        )
    }
}

/// A piece in the palette.
#[derive(Clone, Debug, Deserialize)]
pub struct Slot {
    pub gpid: String,
    pub name: String,
    pub properties: BTreeMap<String, String>,
}

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Drawing {
    pub name: String,
    /// Its top left corner, from the piece's centre.
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    /// The width and the height of what the mouse can hit.
    pub clickable: [u32; 2],
    /// Whether all the pixels are the same.
    pub blank: bool,
    /// A hash of its pixels.
    pub digest: i32,
    /// Images that it can show and that the module lacks.
    pub missing: Vec<String>,
}

/// A button, a menu entry or a submenu.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct MenuEntry {
    pub label: String,
    pub enabled: bool,
    pub entries: Vec<MenuEntry>,
}

impl MenuEntry {
    /// The path to everything in a menu that can be clicked.
    pub fn paths(menu: &[MenuEntry]) -> Vec<Vec<&str>> {
        let mut paths = Vec::new();
        for entry in menu.iter().filter(|entry| entry.enabled) {
            if entry.entries.is_empty() {
                paths.push(vec![entry.label.as_str()]);
            }
            let below = Self::paths(&entry.entries).into_iter();
            paths.extend(below.map(|path| [vec![entry.label.as_str()], path].concat()));
        }
        paths
    }
}

#[derive(Debug, Deserialize)]
pub struct Prompt {
    pub message: String,
    /// The rows of its list, if it has one.
    pub choices: Vec<String>,
}

#[derive(Debug, Deserialize)]
pub struct MapView {
    pub name: String,
    pub boards: Vec<String>,

    pub zoom: f64,
    pub showing: bool,
}

#[derive(Debug, Deserialize)]
pub struct Location {
    pub name: Option<String>,
    pub shown: Option<String>,
    pub snap: (i32, i32),
}

#[derive(Debug, Deserialize)]
pub struct Window {
    pub title: String,
    /// Where its right edge is on the screen.
    pub right: i32,
    pub widgets: Vec<Widget>,
}

impl Window {
    pub fn says(&self, text: &str) -> bool {
        self.widgets.iter().any(|widget| widget.text.contains(text))
    }
}

#[derive(Debug, Deserialize)]
pub struct Widget {
    pub class: String,
    pub text: String,
    pub enabled: bool,
    /// Its centre on the screen.
    pub at: (i32, i32),
    /// Where its right edge is on the screen.
    pub right: i32,
}
