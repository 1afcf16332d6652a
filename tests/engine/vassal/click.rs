//! A use of a menu entry or a button as a player makes it, whether a choice is in a submenu or in a list.

use super::{Answer, Engine, MenuEntry, Piece};

/// A path through a menu as one text, the same whether its parts are submenus or one long label.
pub fn joined(path: &[&str]) -> String {
    let labels = path.iter().map(|it| it.trim().trim_end_matches('…'));
    Vec::from_iter(labels).join(": ")
}

/// Finding a click reads whole menus, so it is kept apart from making it, which can then be timed.
pub struct Click {
    /// The piece whose menu has the entry, or none for a button.
    piece: Option<Piece>,
    path: Vec<String>,
    /// The answers to the prompts that the entry opens.
    picks: Vec<String>,
}

impl Click {
    #[track_caller]
    pub fn button(engine: &mut Engine, label: &str) -> Self {
        Self::find(&engine.controls(), None, &[label])
    }

    /// An entry of a piece, which is given by its id or its name.
    #[track_caller]
    pub fn entry(engine: &mut Engine, piece: &str, label: &str) -> Self {
        let piece = engine.instance(piece);
        Self::find(&engine.menu(&piece), Some(piece), &[label])
    }

    /// One of an entry's choices, whether they are a submenu or a list that the entry opens.
    #[track_caller]
    pub fn choice(engine: &mut Engine, piece: &str, label: &str, choice: &str) -> Self {
        let piece = engine.instance(piece);
        Self::find(&engine.menu(&piece), Some(piece), &[label, choice])
    }

    /// Follows `wanted` as far as the menu goes, and leaves the rest for the prompts. It may leave out
    /// the outer submenus.
    #[track_caller]
    fn find(menu: &[MenuEntry], piece: Option<Piece>, wanted: &[&str]) -> Self {
        let paths = MenuEntry::paths(menu);
        let found = (1..=wanted.len()).rev().find_map(|length| {
            let whole = joined(&wanted[..length]);
            let ending = format!(": {whole}");
            let exact = paths.iter().find(|it| joined(it) == whole);
            let path = exact.or_else(|| paths.iter().find(|it| joined(it).ends_with(&ending)))?;
            Some((path, &wanted[length..]))
        });
        let (path, picks) = found.unwrap_or_else(|| panic!("no {wanted:?} among {paths:?}"));
        let owned = |labels: &[&str]| labels.iter().map(|&it| it.to_owned()).collect();
        Self {
            piece,
            path: owned(path),
            picks: owned(picks),
        }
    }

    #[track_caller]
    pub fn make(&self, engine: &mut Engine) {
        self.make_answering(engine, &[]);
    }

    /// Makes a click whose script raises one prompt for each answer.
    #[track_caller]
    pub fn make_answering(&self, engine: &mut Engine, answers: &[Answer]) {
        let path: Vec<_> = self.path.iter().map(String::as_str).collect();
        let picks = self.picks.iter().map(|it| Answer::Give(it));
        let answers: Vec<_> = picks.chain(answers.iter().copied()).collect();
        match &self.piece {
            Some(piece) => drop(engine.fire_answering(piece, &path, &answers)),
            None => engine.press_answering(&path, &answers),
        }
    }
}

impl Engine {
    #[track_caller]
    pub fn use_button(&mut self, label: &str) {
        Click::button(self, label).make(self);
    }

    #[track_caller]
    pub fn use_entry(&mut self, piece: &str, label: &str) {
        Click::entry(self, piece, label).make(self);
    }

    #[track_caller]
    pub fn use_choice(&mut self, piece: &str, label: &str, choice: &str) {
        Click::choice(self, piece, label, choice).make(self);
    }

    /// Uses the entry at `path`, whose last parts may be answers to prompts.
    #[track_caller]
    pub fn choose(&mut self, piece: &Piece, path: &[&str]) {
        Click::find(&self.menu(piece), Some(piece.clone()), path).make(self);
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
