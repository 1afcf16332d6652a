//! The rules and findings that a group of players, or a module's author, has agreed to let pass.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use liege_reader::{ErrorCode, Folder, Node, RawValue, Reader, Span, decode};
use liege_rules::suggest::nearest;
use liege_rules::{Finding, GameData, Lang, Severity, Text, say};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};

const FORMAT: i128 = 1;
const KEYS: &[&str] = &[
    "rule", "reason", "file", "step", "turn", "side", "where", "piece", "name",
];

/// The contents of a waivers file.
#[derive(Default)]
pub struct Waivers {
    waivers: Vec<Waiver>,
    /// Findings about the waivers file itself. A waiver with a mistake in it waives nothing.
    problems: Vec<Finding>,
}

/// One `[[waive]]` table. It waives each finding of its rule that matches all its other keys.
struct Waiver {
    rule: String,
    reason: String,
    file: Option<String>,
    step: Option<usize>,
    turn: Option<String>,
    side: Option<String>,
    place: Option<String>,
    piece: Option<String>,
    name: Option<String>,
    /// The note to report if the waiver matches nothing. It points at the `rule` key.
    unused: Finding,
}

impl Waivers {
    /// The name of the file that is looked for beside a game.
    pub const FILE: &str = "waivers.toml";

    /// Parses a waivers file. `name` is the file's name in findings.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode(bytes)
            .map_err(|error| Error::Waivers(error.explain(name).get(Lang::En).to_owned()))?;
        // The folder is empty, since waivers refer to no other file.
        let folder = Folder::new(String::new(), PathBuf::new(), BTreeMap::new());
        let mut reader = Reader::new(&folder);
        let file = reader.files.add(name.to_owned(), text);
        let waivers = reader.toml(file).and_then(|entries| {
            let (span, raw) = (file.span(0..0), RawValue::Table(entries));
            read(&mut reader, &Node { span, raw })
        });
        Ok(Self {
            waivers: waivers.unwrap_or_default(),
            problems: reader.findings,
        })
    }

    /// The text of a waiver for just this finding, to paste into a waivers file. A source's errors and
    /// notes have none.
    pub fn text_for(finding: &Finding, lang: Lang) -> Option<String> {
        if finding.effective_severity() == Severity::Note || finding.position.is_some() {
            return None;
        }
        // JSON's strings are also TOML's.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let turn = finding.turn.as_ref().filter(|_| finding.step.is_none());
        let reason = say!("We agreed to let it pass", "Acordamos dejarlo pasar");
        let keys = [
            ("rule", Some(quoted(&finding.rule))),
            (
                "file",
                finding.file.as_deref().map(|it| quoted(file_name(it))),
            ),
            ("step", finding.step.map(|it| it.to_string())),
            ("turn", turn.map(|it| quoted(it.name.get(lang)))),
            (
                "where",
                finding
                    .location
                    .as_deref()
                    .filter(|it| is_plain(it))
                    .map(quoted),
            ),
            (
                "piece",
                finding
                    .pieces
                    .first()
                    .map(String::as_str)
                    .filter(|it| is_plain(it))
                    .map(quoted),
            ),
            (
                "name",
                finding
                    .subject
                    .as_deref()
                    .filter(|it| !it.trim().is_empty())
                    .map(quoted),
            ),
            ("reason", Some(quoted(reason.get(lang)))),
        ];
        let lines = keys
            .into_iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}\n", value?)));
        Some(format!("[[waive]]\n{}", String::from_iter(lines)))
    }

    /// Marks the findings that are waived, and adds findings about mistaken or unused waivers. `data`
    /// is that of the game's module.
    pub fn apply(mut self, findings: &mut Vec<Finding>, data: Option<&GameData>) {
        self.waivers.retain(|it| !it.is_for_modules());
        self.mark(findings, data);
    }

    /// As [`apply`](Self::apply), for the findings of `check` on the module at `path`. One file may
    /// hold the waivers of several modules, and of their games.
    pub fn apply_to_module(mut self, path: &Path, findings: &mut Vec<Finding>) {
        let is_this = |file: &str| same_name(file_name(file), file_name(&path.to_string_lossy()));
        let is_for_games = |it: &Waiver| it.rule.contains('/') && !it.is_for_modules();
        self.waivers
            .retain(|it| !is_for_games(it) && it.file.as_deref().is_none_or(is_this));
        self.mark(findings, None);
    }

    fn mark(mut self, findings: &mut Vec<Finding>, data: Option<&GameData>) {
        for waiver in self.waivers {
            let mut is_used = false;
            for finding in findings.iter_mut().filter(|it| waiver.matches(it)) {
                finding.waived.get_or_insert_with(|| waiver.reason.clone());
                is_used = true;
            }
            if !is_used {
                self.problems.push(waiver.unused_finding(findings, data));
            }
        }
        findings.append(&mut self.problems);
    }
}

fn read(reader: &mut Reader<'_>, document: &Node) -> Option<Vec<Waiver>> {
    let top = reader.section(document, &["format", "waive"])?;
    if let Some(node) = top.get("format") {
        check_format(reader, node)?;
    }
    let nodes = match top.get("waive") {
        // A single `[waive]` table is accepted as well as `[[waive]]`.
        Some(node) if matches!(node.raw, RawValue::Table(_)) => std::slice::from_ref(node),
        node => reader.list(node),
    };
    let waivers = nodes.iter().filter_map(|node| Waiver::read(reader, node));
    Some(waivers.collect())
}

fn check_format(reader: &mut Reader<'_>, node: &Node) -> Option<()> {
    let RawValue::Integer(format) = node.raw else {
        return reader.wrong_type(node, say!("a number", "un número"), "format = 1");
    };
    if format != FORMAT {
        let message = say!(
            "these waivers are in format {format}, and this Liege reads format {FORMAT}",
            "estas dispensas están en el formato {format}, y este Liege lee el {FORMAT}"
        );
        let hint = say!("upgrade Liege", "actualiza Liege");
        reader.error(ErrorCode::OutOfRange, node.span, message, hint);
    }
    (format == FORMAT).then_some(())
}

/// Whether a text is read back from a waiver just as it is.
fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.split_whitespace().eq(text.split(' '))
}

impl Waiver {
    fn read(reader: &mut Reader<'_>, node: &Node) -> Option<Self> {
        let errors = reader.error_count();
        let section = reader.section(node, KEYS)?;
        let [rule, reason] = ["rule", "reason"].map(|key| {
            let node = section.require(reader, key)?;
            Some((non_empty_text(reader, key, node)?, node.span))
        });
        let [file, turn, side, place, piece, name] =
            ["file", "turn", "side", "where", "piece", "name"]
                .map(|key| non_empty_text(reader, key, section.get(key)?));
        let step = section.get("step");
        let step = step.and_then(|node| reader.number(node, 1..=i32::MAX));
        let ((rule, span), (reason, _)) = (rule?, reason?);
        (reader.error_count() == errors).then(|| Self {
            unused: unused(reader, span),
            step: step.and_then(|step| step.try_into().ok()),
            rule,
            reason,
            file,
            turn,
            side,
            place,
            piece,
            name,
        })
    }

    fn is_for_modules(&self) -> bool {
        self.rule.starts_with("vassal/")
    }

    fn matches(&self, finding: &Finding) -> bool {
        let matches_if_given = |wanted: &Option<String>, test: &dyn Fn(&str) -> bool| {
            wanted.as_deref().is_none_or(test)
        };
        let (turn, side) = (finding.turn.as_ref(), finding.side.as_ref());
        finding.rule == self.rule
            && self.step.is_none_or(|step| finding.step == Some(step))
            && matches_if_given(&self.file, &|name| {
                let file = finding.file.as_deref();
                file.is_some_and(|file| same_name(file_name(file), file_name(name)))
            })
            && matches_if_given(&self.turn, &|name| {
                turn.is_some_and(|turn| {
                    (1..=turn.levels.len())
                        .any(|depth| matches_any_language(&turn.name_to(depth), name))
                })
            })
            && matches_if_given(&self.side, &|name| {
                side.is_some_and(|side| {
                    same_name(&side.id, name) || matches_any_language(&side.name, name)
                })
            })
            && matches_if_given(&self.place, &|name| {
                finding
                    .location
                    .as_deref()
                    .is_some_and(|it| same_name(it, name))
            })
            && matches_if_given(&self.piece, &|id| finding.pieces.iter().any(|it| it == id))
            && matches_if_given(&self.name, &|name| {
                (finding.subject.as_deref())
                    .is_some_and(|it| it.split_whitespace().eq(name.split(' ')))
            })
    }

    /// The note for a waiver that matched nothing, which says so if its rule does not exist.
    fn unused_finding(self, findings: &[Finding], data: Option<&GameData>) -> Finding {
        let (rule, mut note) = (self.rule, self.unused);
        let pages = liege_findings::manual::pages(data);
        let known = pages.iter().map(|page| page.id.as_str());
        let known: Vec<_> = known.chain(findings.iter().map(|it| &*it.rule)).collect();
        // A module of an earlier Liege has no pages for its own rules.
        let family = rule.split('/').next().unwrap_or_default();
        let is_old = data.is_some_and(|it| !it.scripts.is_empty() && !it.audit.is_replayable);
        let may_be_own =
            rule.starts_with("house/") || is_old && liege_games::ruleset(family).is_some();
        if known.contains(&rule.as_str()) || may_be_own {
            return note;
        }
        note.message = say!(
            "There is no rule `{rule}`, so this waives nothing.",
            "No existe la regla `{rule}`, así que esto no dispensa nada."
        );
        let whole = known.iter().find(|id| id.ends_with(&format!("/{rule}")));
        note.hint(match whole.copied().or(nearest(&rule, known.clone())) {
            Some(near) => say!("did you mean `{near}`?", "¿querías decir `{near}`?"),
            None => say!(
                "`liege explain` lists the rules",
                "`liege explain` enumera las reglas"
            ),
        })
    }
}

fn unused(reader: &Reader<'_>, span: Span) -> Finding {
    let message = say!(
        "This waiver fits no finding.",
        "Esta dispensa no encaja con ningún hallazgo."
    );
    let hint = say!(
        "remove it, unless it is for files that were not named this time",
        "quítala, salvo que sea para archivos que no se han nombrado esta vez"
    );
    let finding = Finding::note("game/unused-waiver", message).hint(hint);
    reader.files.place(span, finding)
}

/// Reads a text value, with its whitespace collapsed to single spaces. An empty one is an error.
fn non_empty_text(reader: &mut Reader<'_>, key: &str, node: &Node) -> Option<String> {
    let text = reader.word(node)?;
    let words: Vec<_> = text.split_whitespace().collect();
    if words.is_empty() {
        let message = say!("`{key}` is empty", "`{key}` está vacío");
        let hint = say!("give `{key}` a value here", "da aquí un valor a `{key}`");
        reader.error(ErrorCode::MissingKey, node.span, message, hint);
        return None;
    }
    Some(words.join(" "))
}

/// The last part of a path, with either kind of slash. Players keep their files in different
/// folders, and on different systems.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Compares names, ignoring letter case, commas and how accents are encoded.
fn same_name(a: &str, b: &str) -> bool {
    let plain = |text: &str| {
        text.nfc()
            .collect::<String>()
            .to_lowercase()
            .replace(',', "")
    };
    plain(a) == plain(b)
}

fn matches_any_language(name: &Text, typed: &str) -> bool {
    Lang::ALL
        .iter()
        .any(|&lang| same_name(name.get(lang), typed))
}
