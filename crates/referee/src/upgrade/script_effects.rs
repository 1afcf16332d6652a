//! Finds what play can do to a piece: whether a script moves it, and whether its number can change.

use std::collections::{HashMap, HashSet};

use liege_rules::GameData;
use liege_rules::script::Library;
use liege_rules::script::ast::{Collection, Expr, Local, Statement, THIS};
use liege_vassal::traits::{TraitKind, delete, trigger};
use liege_vassal::{Key, Piece};

use super::version::fixed_value;

/// What a game's scripts do to each kind.
#[derive(Default)]
pub struct Effects {
    moved: HashSet<String>,
    placed_or_removed: HashSet<String>,
    /// Whether a script removes a piece whose kind is not plain to see.
    removes_any: bool,
    /// Whether a script cannot be read, and so may do anything.
    is_unreadable: bool,
}

impl Effects {
    pub fn of(data: &GameData) -> Self {
        let (library, errors) = Library::parse(data, &data.scripts.library);
        let mut found = Self {
            is_unreadable: !errors.is_empty(),
            ..Self::default()
        };
        for routine in library.routines.values() {
            found.search(&routine.body.block, &mut HashMap::new());
        }
        for action in &data.scripts.actions {
            let this = action.kind.iter().map(|kind| (THIS, kind.clone()));
            match library.action(data, action) {
                Ok(body) => found.search(&body.block, &mut this.collect()),
                Err(_) => found.is_unreadable = true,
            }
        }
        found
    }

    /// Whether a script may move this piece.
    pub fn can_move(&self, piece: &Piece) -> bool {
        self.is_unreadable || fixed_value(piece, "kind").is_some_and(|it| self.moved.contains(&it))
    }

    /// Whether a game may have more or fewer of this piece than it started with.
    pub fn can_change_count(&self, piece: &Piece) -> bool {
        let is_scripted =
            fixed_value(piece, "kind").is_some_and(|it| self.placed_or_removed.contains(&it));
        let has = |kind| piece.traits_of(kind).next().is_some();
        self.is_unreadable
            || self.removes_any
            || is_scripted
            || has(TraitKind::Clone)
            || has(TraitKind::Replace)
            || can_be_deleted_by_hand(piece)
    }

    /// `locals` has the kind of each variable that is known to hold a piece.
    fn search(&mut self, block: &[Statement], locals: &mut HashMap<Local, String>) {
        for statement in block {
            match statement {
                Statement::If(_, then, otherwise) => {
                    self.search(then, locals);
                    self.search(otherwise, locals);
                }
                Statement::While(_, body) => self.search(body, locals),
                Statement::For(members, body) => {
                    if let Collection::Pieces(kind) = &members.of {
                        locals.insert(members.local, kind.clone());
                    }
                    self.search(body, locals);
                }
                Statement::Move { kind, .. } => _ = self.moved.insert(kind.clone()),
                Statement::Place { kind, .. } => _ = self.placed_or_removed.insert(kind.clone()),
                Statement::Remove(Expr::Local(local)) if locals.contains_key(local) => {
                    self.placed_or_removed.insert(locals[local].clone());
                }
                Statement::Remove(_) => self.removes_any = true,
                _ => {}
            }
        }
    }
}

/// Whether a menu entry or a shortcut reaches one of a piece's Delete traits. In a module with scripts
/// every piece has one for them to use.
fn can_be_deleted_by_hand(piece: &Piece) -> bool {
    let triggers = piece.traits_of(TraitKind::Trigger);
    let sent: Vec<_> = triggers
        .flat_map(|it| it.keys(trigger::ACTION_KEYS))
        .collect();
    let is_reached = |key: &Key| sent.contains(key) || matches!(key, Key::Stroke { .. });
    let mut deletes = piece.traits_of(TraitKind::Delete);
    deletes.any(|it| {
        !it.get(delete::COMMAND).is_empty() || it.keys(delete::KEY).iter().any(is_reached)
    })
}
