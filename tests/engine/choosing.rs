//! Goes through a piece's menu as a player does, whether a choice is in a submenu or in a list.

use crate::vassal::{Answer, Engine, MenuEntry, Piece};

/// A path through a menu as one text, the same whether its parts are submenus or one long label.
pub fn joined(path: &[&str]) -> String {
    let labels = path.iter().map(|it| it.trim().trim_end_matches('…'));
    Vec::from_iter(labels).join(": ")
}

impl Engine {
    /// Follows `path` as far as the piece's menu goes, and gives the rest to the prompts that open.
    #[track_caller]
    pub fn choose(&mut self, piece: &Piece, path: &[&str]) {
        let menu = self.menu(piece);
        let entries = MenuEntry::paths(&menu);
        let found = (1..=path.len()).rev().find_map(|length| {
            let mut entries = entries.iter();
            let entry = entries.find(|it| joined(it) == joined(&path[..length]))?;
            Some((entry, &path[length..]))
        });
        let (entry, rest) = found.unwrap_or_else(|| panic!("no {path:?} among {entries:?}"));
        let answers = Vec::from_iter(rest.iter().map(|it| Answer::Give(it)));
        self.fire_answering(piece, entry, &answers);
    }

    /// The rows that an action offers, in whichever form. `path` leads to the action.
    #[track_caller]
    pub fn offered(&mut self, piece: &Piece, path: &[&str]) -> Vec<String> {
        let (menu, start) = (self.menu(piece), joined(path));
        let mut rows = Vec::new();
        for entry in MenuEntry::paths(&menu) {
            let text = joined(&entry);
            if text == start {
                let prompts = self.fire_answering(piece, &entry, &[Answer::Cancel]);
                rows.extend(prompts.into_iter().flat_map(|it| it.choices));
            } else if let Some(row) = text.strip_prefix(&format!("{start}: ")) {
                rows.push(row.to_owned());
            }
        }
        // A row's group is a submenu, or the start of its label.
        let own = |row: &str| row.rsplit([':', '›']).next().map(|it| it.trim().to_owned());
        let rows = rows.iter().filter_map(|row| own(row));
        rows.filter(|row| !row.is_empty()).collect()
    }
}
