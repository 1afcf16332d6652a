//! Visits all the text in a module's entry: a game, a saved deck, XML, or a zip of them.

use std::io::Read;

use super::finder::{Role, RoleSpans, SpanFinder};
use super::span::Span;
use crate::archive::{MAX_UNPACKED, too_large, unpacking_failed};
use crate::module::BUILD_FILES;
use crate::save::recording::{ESCAPE, read_command};
use crate::save::{encoding, writer};
use crate::sequence::{backslashes_before, unquoted};
use crate::{Archive, ArchiveWriter, Element, EncodeError, Error};

const MAX_DEPTH: usize = 8;
/// The number of bytes at an entry's start that identify its format.
const HEAD_LENGTH: usize = 8;
const GAME_NAMES: [&str; 3] = [".vsav", ".vlog", "savedGame"];
/// The prefixes of a game and of a saved deck, once decoded.
const GAME_STARTS: [&[u8]; 2] = [b"begin_", b"DECK\t"];

/// A callback that receives each text with its spans, and returns a replacement, if any.
pub(super) type Visitor<'a> = dyn FnMut(&[u8], &RoleSpans<'_>) -> Option<Vec<u8>> + 'a;

pub(super) struct Walker<'a, 'b> {
    visit: &'a mut Visitor<'b>,
    /// Whether to build the changed entry. If not, a game is never in memory all at once.
    writes: bool,
    /// How many more bytes may be unpacked.
    bytes_left: usize,
}

impl<'a, 'b> Walker<'a, 'b> {
    pub(super) fn read(
        archive: &Archive,
        entry: &str,
        visit: &'a mut Visitor<'b>,
    ) -> Result<(), Error> {
        Self::new(visit, false).entry(archive, entry, 0).map(drop)
    }

    /// Visits an entry, and returns its new bytes if anything in it was replaced.
    pub(super) fn rewrite(
        archive: &Archive,
        entry: &str,
        visit: &'a mut Visitor<'b>,
    ) -> Result<Option<Vec<u8>>, Error> {
        Self::new(visit, true).entry(archive, entry, 0)
    }

    fn new(visit: &'a mut Visitor<'b>, writes: bool) -> Self {
        Self {
            visit,
            writes,
            bytes_left: MAX_UNPACKED,
        }
    }

    /// Visits an entry according to its format. A scenario may have any name, so the format is
    /// detected from the first bytes.
    fn entry(
        &mut self,
        archive: &Archive,
        name: &str,
        depth: usize,
    ) -> Result<Option<Vec<u8>>, Error> {
        let head = archive.read_start(name, HEAD_LENGTH);
        let head = if is_named_as_game(name) {
            head?
        } else {
            head.unwrap_or_default()
        };
        self.visit_plain(name);
        if head.starts_with(b"PK") {
            let bytes = self.unpack(archive, name)?;
            let has_games = GAME_NAMES
                .iter()
                .any(|it| memchr::memmem::find(&bytes, it.as_bytes()).is_some());
            match Archive::open(bytes) {
                Ok(inner) => return self.archive(&inner, depth + 1),
                Err(error) if has_games || is_named_as_game(name) => return Err(error),
                Err(_) => {}
            }
        } else if is_named_as_game(name) && !head.is_empty()
            || starts_game(&head)
            || encoding::is_bare_game(&head) && decodes_to_game(archive, name)
        {
            return archive.stream(name, |source, _| self.game(source, !starts_game(&head)));
        } else if (name == "savedata" || name.ends_with(".xml") || BUILD_FILES.contains(&name))
            && let Ok(mut root) = self
                .unpack(archive, name)
                .and_then(|bytes| Element::parse(&bytes))
        {
            let is_changed = visit_tree(&mut root, self.visit) && self.writes;
            let text = is_changed.then(|| root.to_xml()).transpose();
            return Ok(text.map_err(unwritable)?.map(String::into_bytes));
        }
        self.visit_plain(&format!("{:?}", archive.fingerprint(name)));
        Ok(None)
    }

    /// Calls the visitor with a text that holds no password.
    fn visit_plain(&mut self, text: &str) {
        (self.visit)(text.as_bytes(), &RoleSpans::new());
    }

    fn count_unpacked(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }

    fn unpack(&mut self, archive: &Archive, name: &str) -> Result<Vec<u8>, Error> {
        let bytes = archive.read_start(name, self.bytes_left + 1)?;
        self.count_unpacked(bytes.len()).map(|()| bytes)
    }

    fn archive(&mut self, archive: &Archive, depth: usize) -> Result<Option<Vec<u8>>, Error> {
        if depth > MAX_DEPTH {
            return Err(Error::Limit {
                limit: MAX_DEPTH,
                unit: "archives inside one another",
            });
        }
        let entries = archive
            .names()
            .map(|name| Ok((self.entry(archive, &name, depth)?, name)));
        let entries: Vec<_> = entries.collect::<Result<_, Error>>()?;
        if entries.iter().all(|(new, _)| new.is_none()) {
            return Ok(None);
        }
        let mut out = ArchiveWriter::new();
        for (new, name) in entries {
            let bytes = new.map_or_else(|| self.unpack(archive, &name), Ok)?;
            out.add(&name, bytes).map_err(unwritable)?;
        }
        Ok(Some(out.to_vec()))
    }

    fn game(&mut self, source: impl Read, is_obfuscated: bool) -> Result<Option<Vec<u8>>, Error> {
        let mut plain = encoding::decode(source).map_err(unpacking_failed)?;
        let (mut finder, mut open_quotes) = (SpanFinder::default(), 0);
        let (mut out, mut bytes, mut is_changed, mut is_game) =
            (Vec::new(), Vec::new(), false, false);
        for count in 0.. {
            if !read_command(&mut plain, count, &mut bytes)? {
                break;
            }
            self.count_unpacked(bytes.len())?;
            let command = command_in(&bytes, &mut open_quotes);
            is_game |= starts_game(command.raw());
            let new = (self.visit)(&bytes, &finder.find(command));
            if self.writes {
                out.extend(new.as_ref().unwrap_or(&bytes));
                is_changed |= new.is_some();
            }
        }
        if !is_game {
            return Err(Error::Damaged(
                "it is in no known form of saved game".into(),
            ));
        }
        Ok(is_changed.then(|| {
            if is_obfuscated {
                writer::obfuscate(&out)
            } else {
                out
            }
        }))
    }
}

/// Visits a tree of XML, and says whether anything in it was replaced.
pub(super) fn visit_tree(element: &mut Element, visit: &mut Visitor<'_>) -> bool {
    let attributes = element
        .attributes
        .iter()
        .flat_map(|(name, value)| [name, value]);
    for text in attributes.chain([&element.name, &element.children.len().to_string()]) {
        visit(text.as_bytes(), &RoleSpans::new());
    }
    let text = Span::whole(element.text.as_bytes());
    let spans = match &*element.name {
        // The comment on a saved game.
        "description" => vec![(text, Role::Text)],
        _ if element.text.starts_with("+/") => SpanFinder::default().find(text),
        _ => RoleSpans::new(),
    };
    let new = visit(text.raw(), &spans).and_then(|bytes| String::from_utf8(bytes).ok());
    let mut is_changed = new.map(|new| element.text = new).is_some();
    for child in &mut element.children {
        is_changed |= visit_tree(child, visit);
    }
    is_changed
}

/// The command in the text up to a separator, without that separator, its quotes and any `LOG`
/// prefix.
///
/// A group of commands that starts with an empty command is quoted. The opening quote takes the
/// place of the empty command. The closing quote ends the last command, where it would be mistaken
/// for part of a password.
fn command_in<'a>(bytes: &'a [u8], open_quotes: &mut usize) -> Span<'a> {
    let mut end = match bytes.strip_suffix(&[ESCAPE]) {
        Some(escaped) => escaped.len() - backslashes_before(escaped, escaped.len()),
        None => bytes.len(),
    };
    if bytes[..end].iter().all(|&byte| byte == b'\'') {
        *open_quotes += end;
        end = 0;
    }
    while *open_quotes > 0 && bytes[..end].ends_with(b"'") {
        (*open_quotes, end) = (*open_quotes - 1, end - 1);
    }
    let mut command = Span::whole(bytes).part(unquoted(bytes, 0..end));
    while command.raw().starts_with(b"LOG\t") {
        command = command.after(4);
    }
    command
}

fn is_named_as_game(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    GAME_NAMES
        .iter()
        .any(|ending| name.ends_with(&ending.to_ascii_lowercase()))
}

fn starts_game(plain: &[u8]) -> bool {
    GAME_STARTS.iter().any(|start| plain.starts_with(start))
}

/// Whether an entry decodes to a game, rather than being some other compressed file.
fn decodes_to_game(archive: &Archive, name: &str) -> bool {
    let mut head = Vec::new();
    let read = archive.stream(name, |source, _| {
        let read = encoding::decode(source)
            .and_then(|plain| plain.take(HEAD_LENGTH as u64).read_to_end(&mut head));
        read.map_err(unpacking_failed)
    });
    read.is_ok() && starts_game(&head)
}

fn unwritable(error: EncodeError) -> Error {
    Error::Damaged(format!("it cannot be written again ({error})"))
}
