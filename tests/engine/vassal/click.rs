//! A use of a menu entry or a button, found by its label in whichever submenu it is.

use super::{Answer, Engine, MenuEntry, Piece};

/// Finding a click reads whole menus, so it is kept apart from making it, which can then be timed.
pub struct Click {
    /// The piece whose menu has the entry, or none for a button.
    piece: Option<Piece>,
    path: Vec<String>,
    /// The row to pick, if the entry opens a list.
    pick: Option<String>,
}

impl Click {
    #[track_caller]
    pub fn button(engine: &mut Engine, label: &str) -> Self {
        Self::find(&engine.controls(), None, label, None)
    }

    /// An entry of a piece, which is given by its id or its name.
    #[track_caller]
    pub fn entry(engine: &mut Engine, piece: &str, label: &str) -> Self {
        let piece = engine.instance(piece);
        Self::find(&engine.menu(&piece), Some(piece), label, None)
    }

    /// One of an entry's choices, whether they are a submenu or a list that the entry opens.
    #[track_caller]
    pub fn choice(engine: &mut Engine, piece: &str, label: &str, choice: &str) -> Self {
        let piece = engine.instance(piece);
        Self::find(&engine.menu(&piece), Some(piece), label, Some(choice))
    }

    #[track_caller]
    fn find(menu: &[MenuEntry], piece: Option<Piece>, label: &str, choice: Option<&str>) -> Self {
        let paths = MenuEntry::paths(menu);
        // A submenu that could be empty is written out instead, as entries named `Submenu: Entry`.
        let ending_in = |ending: &[&str]| {
            let ending = format!(": {}", ending.join(": "));
            let ends_so = |path: &&Vec<&str>| format!(": {}", path.join(": ")).ends_with(&ending);
            paths.iter().find(ends_so)
        };
        let direct = ending_in(&Vec::from_iter([label].into_iter().chain(choice)));
        let list = choice.and_then(|_| ending_in(&[&format!("{label}…")]));
        let Some(path) = direct.or(list) else {
            panic!("no {label:?} with the choice {choice:?} among {paths:?}");
        };
        Self {
            piece,
            path: path.iter().map(|&label| label.to_owned()).collect(),
            pick: choice.filter(|_| direct.is_none()).map(str::to_owned),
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
        let pick = self.pick.as_deref().map(Answer::Give);
        let answers: Vec<_> = pick.into_iter().chain(answers.iter().copied()).collect();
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
}
