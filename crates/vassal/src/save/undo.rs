//! Works out which steps of a log were undone, from their commands alone.
//!
//! Vassal does not say which step an undo takes back. It does repeat that step's chat, each line with
//! a prefix, and it names the same pieces and properties.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::command::Command;

/// The prefix of a chat line that is undone, in each of Vassal's languages.
#[rustfmt::skip]
const UNDO_PREFIXES: [&str; 9] = [
    "* UNDO: ", "* DESHACER: ", "* Annulation: ", "* ANNULLA: ", "* FORTRYD: ", "* ONGEDAAN MAKEN: ",
    "* WSTECZ: ", "* 巻き戻し: ", "* 撤销： ",
];
/// How the names start of the properties in which Liege's scripts count their records.
const RECORD_COUNTS: &str = "liege_records";
/// How many steps are searched for the one that an undo takes back, which bounds the cost.
const MAX_REACH: usize = 1000;

/// What became of a step by the end of its log.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Fate {
    /// It is in effect.
    #[default]
    Stands,
    /// It is an undo.
    Undoes,
    /// It was taken back.
    Undone {
        /// The number of the step that took it back.
        by: usize,
    },
    /// It was taken back and at once played again just as it was, as when someone steps back and forth
    /// through a log.
    Repeated,
}

/// The fate of each step.
pub(super) fn fates(steps: &[Vec<Command>]) -> Vec<Fate> {
    let mut fates = vec![Fate::Stands; steps.len()];
    // For each step, the one that it stands for. An undo may itself be undone.
    let mut roots: Vec<_> = (0..steps.len()).map(Some).collect();
    // The steps that no undo has named, and those taken back since play last went on.
    let (mut open, mut taken_back) = (Vec::<usize>::new(), Vec::<usize>::new());
    for (index, step) in steps.iter().enumerate() {
        if is_undo(step) {
            let mut candidates = open.iter().enumerate().rev().take(MAX_REACH);
            let target = candidates.find(|&(_, &it)| reverses(step, &steps[it]));
            let target = target.map(|(at, _)| at);
            roots[index] = target.and_then(|at| roots[open.remove(at)]);
            fates[index] = Fate::Undoes;
            match roots[index].map(|root| (root, fates[root])) {
                Some((root, Fate::Stands)) => {
                    fates[root] = Fate::Undone { by: index + 1 };
                    taken_back.push(root);
                }
                Some((root, _)) => {
                    fates[root] = Fate::Stands;
                    taken_back.retain(|&it| it != root);
                }
                None => {}
            }
        } else if let Some(same) = taken_back.pop_if(|&mut it| repeats(step, &steps[it])) {
            fates[same] = Fate::Repeated;
        } else if !is_remark(step) {
            taken_back.clear();
        }
        open.push(index);
    }
    fates
}

/// Whether a step is an undo. Before 3.7, Vassal shows that only in the chat.
fn is_undo(step: &[Command]) -> bool {
    let is_sign = |it| matches!(it, &Command::Undo) || takes_back_records(it);
    step.iter().any(is_sign) || chat(step).next().and_then(without_prefix).is_some()
}

/// Whether a command lowers a count of the records that Liege's scripts wrote, as only an undo does.
fn takes_back_records(command: &Command) -> bool {
    let count = |text: &str| text.parse::<u32>().ok();
    matches!(command, Command::Property { name, value, old, .. }
        if name.starts_with(RECORD_COUNTS) && count(value) < count(old))
}

/// The name of the player who typed a chat line, if one did.
pub fn speaker(line: &str) -> Option<&str> {
    let mut brackets = [("&lt;", "&gt; - "), ("<", "> - ")].into_iter();
    brackets.find_map(|(open, close)| Some(line.strip_prefix(open)?.split_once(close)?.0))
}

/// A hash of a step's commands, which an appended log keeps.
pub(crate) fn fingerprint(step: &[Command]) -> u64 {
    let mut hasher = DefaultHasher::new();
    // Vassal 3.6 cannot read a dice button's properties back, so it repeats only the report.
    let has_chat = chat(step).next().is_some();
    for command in step.iter().filter(|it| !(has_chat && is_dice_result(it))) {
        (std::mem::discriminant(command), subject(command)).hash(&mut hasher);
        match command {
            Command::Change(change) => change.states.hash(&mut hasher),
            Command::Move(to) => (&to.map, to.to.x, to.to.y).hash(&mut hasher),
            Command::Property { value: text, .. }
            | Command::Turn { state: text, .. }
            | Command::Chat(text) => text.hash(&mut hasher),
            Command::Join(player) => (&player.name, &player.side).hash(&mut hasher),
            _ => {}
        }
    }
    hasher.finish()
}

fn is_dice_result(command: &Command) -> bool {
    matches!(command, Command::Property { name, .. }
        if ["_result", "_total", "_keep"].iter().any(|end| name.ends_with(end)))
}

fn reverses(undo: &[Command], step: &[Command]) -> bool {
    if chat(undo).chain(chat(step)).next().is_some() {
        let undone = chat(undo).rev().map(without_prefix);
        return undone.eq(chat(step).map(Some));
    }
    let subjects: HashSet<_> = undo.iter().filter_map(subject).collect();
    let mut own = step.iter().filter_map(subject);
    own.any(|it| subjects.contains(it))
}

/// Whether `step` plays `earlier` again. When Vassal logs a step that it replays for the second time, it
/// writes only the first command.
fn repeats(step: &[Command], earlier: &[Command]) -> bool {
    let written = earlier.get(..1).filter(|_| step.len() == 1);
    fingerprint(step) == fingerprint(written.unwrap_or(earlier))
}

/// Whether a step holds nothing but what a player typed.
fn is_remark(step: &[Command]) -> bool {
    step.iter()
        .all(|it| matches!(it, Command::Chat(line) if speaker(line).is_some()))
}

fn without_prefix(line: &str) -> Option<&str> {
    UNDO_PREFIXES.iter().find_map(|it| line.strip_prefix(it))
}

fn chat(step: &[Command]) -> impl DoubleEndedIterator<Item = &str> {
    step.iter().filter_map(|command| match command {
        Command::Chat(line) => Some(line.as_str()),
        _ => None,
    })
}

/// The id of the piece, property or tracker that a command changes.
fn subject(command: &Command) -> Option<&str> {
    match command {
        Command::Add(piece) => piece.id(),
        Command::Change(change) => Some(&change.id),
        Command::Move(movement) => Some(&movement.id),
        Command::Remove(id)
        | Command::Property { name: id, .. }
        | Command::Turn { tracker: id, .. } => Some(id),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::Command;
    use super::Fate::{self, Repeated, Stands, Undoes, Undone};

    fn fates(lines: &[&str]) -> Vec<Fate> {
        let steps = lines.iter().map(|&it| vec![Command::Chat(it.into())]);
        super::fates(&steps.collect::<Vec<_>>())
    }

    #[test]
    fn an_undo_takes_back_the_step_whose_chat_it_repeats() {
        assert_eq!(
            fates(&["* 1", "* 2", "* UNDO: * 2", "* DESHACER: * 1", "* 6"]),
            [Undone { by: 4 }, Undone { by: 3 }, Undoes, Undoes, Stands]
        );
    }

    #[test]
    fn a_silent_step_that_lowers_the_count_of_records_is_an_undo() {
        let step = |name: &str, old: u8, value: u8| {
            vec![Command::Property {
                board: None,
                container: "Module".into(),
                name: name.into(),
                value: value.to_string(),
                old: old.to_string(),
            }]
        };
        let up_and_down = |name| super::fates(&[step(name, 9, 10), step(name, 10, 9)]);
        assert_eq!(up_and_down("liege_records.red"), [Undone { by: 2 }, Undoes]);
        assert_eq!(up_and_down("gold"), [Stands, Stands]);
    }

    #[test]
    fn a_step_stands_again_when_its_undo_is_undone() {
        assert_eq!(
            fates(&["* 1", "* UNDO: * 1", "* UNDO: * UNDO: * 1"]),
            [Stands, Undoes, Undoes]
        );
    }

    #[test]
    fn a_step_is_repeated_only_if_nothing_was_played_in_between() {
        let first = |between| fates(&["* 1", "* UNDO: * 1", between, "* 1"])[0];
        assert_eq!(first("&lt;Ana&gt; - sorry"), Repeated);
        assert_eq!(first("* Ox moves"), Undone { by: 2 });
    }
}
