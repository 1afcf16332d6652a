//! Keeps a save's empty stacks as text, since most are never needed.
//!
//! Vassal leaves an empty stack behind most moves, and some modules never clear them, so a save may have
//! hundreds for each piece. They matter only to a later command, which may put a piece in one.

use foldhash::HashSet;

use super::command::Command;
use crate::Error;
use crate::piece::Interner;

/// The commands that add empty stacks.
#[derive(Default)]
pub(super) struct EmptyStacks {
    /// The text of each in turn.
    text: String,
    /// For each, the length of its text and the number of other commands before it.
    stacks: Vec<(usize, usize)>,
    maps: HashSet<String>,
}

impl EmptyStacks {
    /// Takes `command`, which comes after `others`, if it adds an empty stack. The first on each map is
    /// not taken, since it may be the only sign of that map.
    pub(super) fn set_aside(&mut self, command: &str, others: usize) -> bool {
        let Some(map) = map_of_empty_stack(command) else {
            return false;
        };
        if !self.maps.contains(map) {
            self.maps.insert(map.to_owned());
            return false;
        }
        self.text.push_str(command);
        self.stacks.push((command.len(), others));
        true
    }

    /// Decodes them, and puts each in its place among the other `commands`.
    pub(super) fn put_back(
        self,
        commands: &mut Vec<Command>,
        interner: &mut Interner,
    ) -> Result<(), Error> {
        let all = Vec::with_capacity(commands.len() + self.stacks.len());
        let mut others = std::mem::replace(commands, all).into_iter();
        let (mut rest, mut taken) = (self.text.as_str(), 0);
        for (length, before) in self.stacks {
            commands.extend(others.by_ref().take(before - taken));
            commands.push(Command::decode(&rest[..length], interner)?);
            (rest, taken) = (&rest[length..], before);
        }
        commands.extend(others);
        Ok(())
    }
}

/// The map in `+/id/stack/map;x;y`, which may end with the stack's layer. `None` for any other command.
fn map_of_empty_stack(command: &str) -> Option<&str> {
    let (_, rest) = command.strip_prefix("+/")?.split_once('/')?;
    let state = rest
        .strip_prefix("stack/")
        .filter(|_| !command.contains('\\'))?;
    let mut fields = state.as_bytes().split(|&byte| byte == b';');
    let map = &state[..fields.next()?.len()];
    fields.nth(1)?;
    fields.all(|it| it.starts_with(b"@@")).then_some(map)
}

#[cfg(test)]
mod tests {
    use crate::save::Recording;
    use crate::save::command::Command;

    fn ids(game: &str) -> Vec<String> {
        let recording = Recording::open(game.replace(' ', "\x1b").into()).unwrap();
        let ids = recording.setup.iter().filter_map(|command| match command {
            Command::Add(piece) => piece.id().map(String::from),
            _ => None,
        });
        ids.collect()
    }

    #[test]
    fn they_are_left_out_unless_a_command_could_use_them() {
        let save = "begin_save +/a/stack/M;1;1 +/b/stack/M;2;2;@@3 +/c/piece;;;;P/M;3;3;0 \
            +/d/stack/M;3;3;c;@@3 +/e/stack/M;4;4 +/f/stack/M;5;5 +/g/stack/N;1;1 +/h/stack/N;2;2 end_save";
        assert_eq!(ids(save), ["a", "c", "d", "g"]);
        for later in ["LOG\tCHAT-", "D/e/M;4;4;c/M;4;4"] {
            assert_eq!(ids(&format!("{save} {later}")).concat(), "abcdefgh");
        }
    }
}
