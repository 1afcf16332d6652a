//! Replaces the players' passwords in a module with placeholders.
//!
//! Vassal knows a player by their password, so one password always gets the same replacement, and
//! seats, hidden pieces and notes keep their owners. Replacements are numbered in the order in which
//! the passwords first appear, which says nothing about them. No other byte of a game changes.

mod finder;
mod matcher;
mod span;
mod walker;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use indexmap::IndexSet;
use rayon::prelude::*;

use crate::module::Module;
use crate::{Archive, Element, Error};
use finder::{Role, RoleSpans};
use matcher::PasswordMatcher;
use walker::Walker;

/// The prefix of a placeholder password. A number follows.
const PLACEHOLDER_PREFIX: &str = "made-up-";
/// The owner values that stand for no player. A blank password is no secret, and Vassal treats it
/// specially.
const NON_PLAYERS: [&[u8]; 3] = [b"", b"null", b"nobody"];
/// Words that Vassal itself puts in games.
const VASSAL_WORDS: [&[u8]; 5] = [b"true", b"false", b"Module", b"observer", b"offboard"];

/// The passwords of one module, and the placeholder for each.
pub struct Anonymizer {
    archive: Archive,
    replacements: HashMap<Vec<u8>, String>,
    /// The passwords that are also replaced in free text. That excludes one that is a word of the
    /// module or a player's name: replacing it would change the game, and the replacements would
    /// give it away.
    in_text: PasswordMatcher,
    /// Every password that is not already a placeholder.
    real: PasswordMatcher,
    unreadable: BTreeMap<String, Error>,
}

/// The passwords and players' names in some texts.
#[derive(Default)]
struct Identities {
    passwords: IndexSet<Vec<u8>>,
    names: HashSet<Vec<u8>>,
}

impl Identities {
    /// Records the passwords and names in `spans`. As a visitor that replaces nothing, it returns
    /// `None`.
    fn collect(&mut self, spans: &RoleSpans<'_>) -> Option<Vec<u8>> {
        for &(span, role) in spans {
            match role {
                Role::Password if !NON_PLAYERS.contains(&span.raw()) => {
                    self.passwords.extend([span.value()])
                }
                Role::Name => self.names.extend([span.value()]),
                _ => {}
            }
        }
        None
    }
}

impl Anonymizer {
    /// Gathers the passwords in a module's build file and in these of its entries.
    pub fn new(module: &Module, entries: &[String]) -> Self {
        Self::of_parts(
            module.archive().clone(),
            module.build_file().clone(),
            entries,
        )
    }

    pub(super) fn of_parts(archive: Archive, mut root: Element, entries: &[String]) -> Self {
        let mut all = Identities::default();
        walker::visit_tree(&mut root, &mut |_, spans| all.collect(spans));

        let search = |entry: &String| {
            let mut found = Identities::default();
            let read = Walker::read(&archive, entry, &mut |_, spans| found.collect(spans));
            (entry.clone(), read.map(|()| found))
        };
        let mut unreadable = BTreeMap::new();
        for (entry, found) in entries.par_iter().map(search).collect::<BTreeMap<_, _>>() {
            match found {
                Ok(found) => {
                    all.passwords.extend(found.passwords);
                    all.names.extend(found.names);
                }
                Err(error) => unreadable.extend([(entry, error)]),
            }
        }

        let mut public = passwords_used_as_words(
            &mut root,
            &archive,
            &PasswordMatcher::new(all.passwords.iter()),
        );
        public.extend(all.names.into_iter().chain(VASSAL_WORDS.map(Vec::from)));
        let real = || all.passwords.iter().filter(|it| !is_placeholder(it));
        let unused = (1..)
            .map(placeholder)
            .filter(|it| !all.passwords.contains(it.as_bytes()));
        Self {
            replacements: real().cloned().zip(unused).collect(),
            in_text: PasswordMatcher::new(all.passwords.iter().filter(|it| !public.contains(*it))),
            real: PasswordMatcher::new(real()),
            unreadable,
            archive,
        }
    }

    /// Makes it replace just this password, and by `new`.
    pub(super) fn replacing(mut self, password: &str, new: &str) -> Self {
        self.replacements = [(password.into(), new.into())].into();
        self
    }

    /// The placeholders that replace real passwords, in order.
    pub fn placeholders(&self) -> Vec<&str> {
        let mut all: Vec<_> = self.replacements.values().map(String::as_str).collect();
        all.sort_by_key(|it| (it.len(), *it));
        all
    }

    /// The build file with its passwords replaced.
    pub fn anonymize_build_file(&self, root: &Element) -> Element {
        let mut root = root.clone();
        walker::visit_tree(&mut root, &mut |text, spans| self.replace_real(text, spans));
        root
    }

    /// An entry with its passwords replaced, or `None` if it has none. An error means that it is or
    /// holds a game which cannot be read, and so may have some.
    pub fn anonymize_entry(&self, entry: &str) -> Result<Option<Vec<u8>>, Error> {
        match self.unreadable.get(entry) {
            Some(error) => Err(error.clone()),
            None if self.replacements.is_empty() => Ok(None),
            None => Walker::rewrite(&self.archive, entry, &mut |text, spans| {
                self.replace_real(text, spans)
            }),
        }
    }

    /// Whether a text has a real password in it.
    pub fn contains_password(&self, text: &str) -> bool {
        self.real.find(text.as_bytes()).next().is_some()
    }

    /// The build file with its passwords renumbered, so that two which differ only in passwords
    /// compare equal.
    pub fn comparable_build_file(&self, root: &Element) -> Element {
        let mut root = root.clone();
        walker::visit_tree(&mut root, &mut |text, spans| {
            self.renumber(text, spans, &mut IndexSet::new())
        });
        root
    }

    /// A hash of an entry that does not depend on its passwords, only on which things share an
    /// owner. It is `None` if the entry has no password, or cannot be read.
    pub fn comparable_hash(&self, entry: &str) -> Option<u64> {
        let (mut hasher, mut seen) = (DefaultHasher::new(), IndexSet::new());
        let mut hash = |text: &[u8], spans: &RoleSpans<'_>| {
            let new = self.renumber(text, spans, &mut seen);
            new.as_deref().unwrap_or(text).hash(&mut hasher);
            None
        };
        Walker::read(&self.archive, entry, &mut hash).ok()?;
        (!seen.is_empty()).then(|| hasher.finish())
    }

    fn replace_real(&self, text: &[u8], spans: &RoleSpans<'_>) -> Option<Vec<u8>> {
        self.replace(text, spans, |password| {
            self.replacements.get(password).cloned()
        })
    }

    /// Replaces every password, even a placeholder, by a placeholder numbered in order of
    /// appearance. `seen` has the passwords that came earlier.
    fn renumber(
        &self,
        text: &[u8],
        spans: &RoleSpans<'_>,
        seen: &mut IndexSet<Vec<u8>>,
    ) -> Option<Vec<u8>> {
        self.replace(text, spans, |password| {
            Some(placeholder(1 + seen.insert_full(password.to_vec()).0))
        })
    }

    /// `text` with each password replaced by the result of `new`, or `None` if `new` replaces none.
    fn replace(
        &self,
        text: &[u8],
        spans: &RoleSpans<'_>,
        mut new: impl FnMut(&[u8]) -> Option<String>,
    ) -> Option<Vec<u8>> {
        let (mut out, mut copied) = (Vec::new(), 0);
        let mut put = |span: span::Span<'_>, password: &[u8]| {
            if let Some(new) = new(password) {
                out.extend(&text[copied..span.range().start]);
                out.extend(new.bytes());
                copied = span.range().end;
            }
        };
        for &(span, role) in spans {
            if role != Role::Password {
                let typed = self.in_text.find(span.raw());
                typed.for_each(|(range, password)| put(span.part(range), password));
            } else if !NON_PLAYERS.contains(&span.raw()) {
                put(span, &span.value());
            }
        }
        (copied > 0).then(|| [&out, &text[copied..]].concat())
    }
}

/// The passwords that a module also uses as words, in its build file or its files' names.
fn passwords_used_as_words(
    root: &mut Element,
    archive: &Archive,
    passwords: &PasswordMatcher,
) -> HashSet<Vec<u8>> {
    let mut words = HashSet::new();
    let mut note = |text: &[u8]| words.extend(passwords.find(text).map(|(_, it)| it.to_vec()));
    archive.names().for_each(|name| note(name.as_bytes()));
    walker::visit_tree(root, &mut |text, spans| {
        let mut start = 0;
        for (span, role) in spans {
            if matches!(role, Role::Password | Role::CustomState) {
                note(&text[start..span.range().start]);
                start = span.range().end;
            }
        }
        note(&text[start..]);
        None
    });
    words
}

/// The placeholder with this number. The digits are padded, so that no placeholder is a prefix of
/// another.
fn placeholder(number: usize) -> String {
    format!("{PLACEHOLDER_PREFIX}{number:03}")
}

fn is_placeholder(password: &[u8]) -> bool {
    let number = password.strip_prefix(PLACEHOLDER_PREFIX.as_bytes());
    number.is_some_and(|it| (3..=4).contains(&it.len()) && it.iter().all(u8::is_ascii_digit))
}
