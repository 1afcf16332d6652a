//! Reads scripts: the library's files, and the code in actions, buttons and sheets.

use indexmap::IndexMap;
use liege_reader::{ErrorCode, IdEntry, Node, Reader, Section};
use liege_rules::script::ast::Condition;
use liege_rules::script::{self, ActionSource};
use liege_rules::{FieldType, Finding, Severity, Text, say};

use super::done_marks::DoneMarks;
use super::origins::Origins;
use super::{manifest, standing_choices};
use crate::game::{Button, ButtonLabel, Choose, Game, Script, SheetWindow};

pub const KEYS: &[&str] = &[
    "do",
    "when",
    "choose",
    "on_drop",
    "one_at_a_time",
    "by_anyone",
];

/// Reads everything that has a script. `actions` has each kind's id, and its actions as they were written.
pub fn read(
    reader: &mut Reader<'_>,
    top: &Section<'_>,
    actions: &[(&str, IdEntry<'_>)],
    game: &mut Game,
    origins: &mut Origins,
) {
    // Every use of a table or a field that could not be read would be another error.
    if origins.has_broken_definitions() {
        return;
    }
    let files = manifest::files(reader, top.get("scripts"), ".liege");
    let texts = files.iter().map(|&file| reader.files.text(file).to_owned());
    game.data.scripts.library = texts.collect();
    let done = DoneMarks::read(reader, top.get("done"), game);
    game.data
        .scripts
        .library
        .extend(done.as_ref().map(DoneMarks::library));
    let (library, errors) = script::Library::parse(&game.data, &game.data.scripts.library);
    game.library = library;
    let locate = |reader: &mut Reader<'_>, file: usize, bytes| match (files.get(file), &done) {
        (None, Some(done)) => done.locate(reader, bytes),
        _ => files[file].span(bytes),
    };
    for (index, error) in errors {
        let hint = match error.first {
            Some((file, at)) => {
                let first = locate(reader, file, at..at);
                let first = reader.files.describe(first);
                say!(
                    "{hint}; the first is at {first}",
                    "{hint}; la primera está en {first}",
                    hint = error.hint
                )
            }
            None => error.hint,
        };
        let span = locate(reader, index, error.span);
        reader.error(ErrorCode::Script, span, error.message, hint);
    }
    if let Some(done) = &done {
        done.add_buttons(reader, game);
    }
    for (kind, named) in actions {
        origins.record(&Origins::actions(kind), Some(named.id), None, named.key);
        let action = game.kinds[*kind].actions.get(named.id);
        let source = action_source(named.id, Some(kind), action.map(|it| &it.name));
        let script =
            Section::of(named.node).and_then(|section| read_script(reader, &section, source, game));
        if let Some(action) = game.kinds[*kind].actions.get_mut(named.id) {
            action.script = script;
        }
    }
    for IdEntry { id, key, node } in reader.named(top.get("buttons")) {
        origins.record(Origins::BUTTONS, Some(id), None, key);
        let Some(section) =
            reader.section(node, &["name", "do", "choose", "shortcut", "one_at_a_time"])
        else {
            continue;
        };
        let name = section.name(reader, id);
        if section.get("choose").is_some() {
            section.forbid(
                reader,
                &["shortcut"],
                &say!("a button with no `choose`", "un botón sin `choose`"),
            );
        }
        let shortcut = reader.shortcut(section.get("shortcut"), None);
        if let Some(script) = section
            .require(reader, "do")
            .and_then(|_| read_script(reader, &section, action_source(id, None, Some(&name)), game))
        {
            game.buttons.insert(
                id.to_owned(),
                Button {
                    name,
                    body: script.body,
                    choose: script.choose.map(|choose| choose.table),
                    shortcut,
                    icon: "action",
                    label: ButtonLabel::Name,
                    baton_when: None,
                    one_at_a_time: script.one_at_a_time,
                },
            );
        }
    }
    standing_choices::add_button(reader, top.get("choices"), game);
    for IdEntry { id, key, node } in reader.named(top.get("sheets")) {
        origins.record(Origins::SHEETS, Some(id), None, key);
        let sheet = sheet(reader, id, node, game);
        game.sheets
            .extend(sheet.map(|sheet| (id.to_owned(), sheet)));
    }
    if game.has_scripts() {
        check_ids(reader, game, origins);
    }
}

fn read_script(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    mut source: ActionSource,
    game: &mut Game,
) -> Option<Script> {
    let node = section.get("do")?;
    let choose = section
        .get("choose")
        .map(|node| choose(reader, node, game).ok_or(()))
        .transpose()
        .ok()?;
    source.choose = choose.as_ref().map(|choose| choose.table.clone());
    source.script = reader.string(node)?.to_owned();
    let body = ok_or_report(reader, node, game.library.action(&game.data, &source));
    let when = condition(reader, section, &source, game);
    let on_drop = source.kind.is_some() && section.flag(reader, "on_drop").unwrap_or_default();
    if on_drop {
        section.forbid(
            reader,
            &["choose", "menu", "shortcut", "one_at_a_time"],
            &say!("an action with no `on_drop`", "una acción sin `on_drop`"),
        );
    }
    let one_at_a_time = section.flag(reader, "one_at_a_time");
    let written = section.get("when").filter(|_| when.is_some());
    source.when = written
        .and_then(|node| reader.string(node))
        .map(str::to_owned);
    (source.on_drop, source.one_at_a_time) = (on_drop, one_at_a_time == Some(true));
    source.by_anyone = source.kind.is_some() && section.flag(reader, "by_anyone") == Some(true);
    game.data.scripts.actions.push(source);
    Some(Script {
        body: body?,
        when: when?,
        choose,
        on_drop,
        one_at_a_time,
    })
}

fn action_source(id: &str, kind: Option<&str>, name: Option<&Text>) -> ActionSource {
    let mut source = ActionSource::default();
    (source.id, source.kind) = (id.to_owned(), kind.map(str::to_owned));
    source.name = name.cloned().unwrap_or_else(|| id.into());
    source
}

fn condition(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    source: &ActionSource,
    game: &Game,
) -> Option<Option<Condition>> {
    let Some(node) = section.get("when") else {
        return Some(None);
    };
    let text = reader.string(node)?;
    ok_or_report(
        reader,
        node,
        game.library.condition(&game.data, source, text),
    )
    .map(Some)
}

fn choose(reader: &mut Reader<'_>, node: &Node, game: &Game) -> Option<Choose> {
    let section = reader.section(node, &["from", "group_by"])?;
    let from = section.require(reader, "from")?;
    let table = reader.choice(
        from,
        &say!("a table or a kind", "una tabla ni un tipo de ficha"),
        game.data.tables.keys().map(String::as_str),
    )?;
    let group_by = section
        .get("group_by")
        .and_then(|node| one_of_field(reader, node, table, game));
    Some(Choose {
        table: table.to_owned(),
        group_by,
    })
}

fn one_of_field(reader: &mut Reader<'_>, node: &Node, table: &str, game: &Game) -> Option<String> {
    let fields = game
        .table(table)
        .fields
        .iter()
        .filter(|(_, field)| matches!(field.holds, FieldType::OneOf(_)));
    let what = say!(
        "a `one_of` field of `{table}`",
        "un campo `one_of` de `{table}`"
    );
    reader
        .choice(node, &what, fields.map(|(id, _)| id.as_str()))
        .map(str::to_owned)
}

fn sheet(reader: &mut Reader<'_>, id: &str, node: &Node, game: &Game) -> Option<SheetWindow> {
    let section = reader.section(node, &["name", "kind", "by", "when", "line"])?;
    let name: Text = section.name(reader, id);
    let kind = section.require(reader, "kind")?;
    let kind = reader.choice(
        kind,
        &say!("a kind of piece", "un tipo de ficha"),
        game.kinds.keys().map(String::as_str),
    )?;
    let by = reader
        .list(section.get("by"))
        .iter()
        .filter_map(|node| one_of_field(reader, node, kind, game))
        .collect();
    let source = action_source(id, Some(kind), None);
    let when = condition(reader, &section, &source, game);

    let node = section.require(reader, "line")?;
    let text = reader.text(node)?;
    let mut line = IndexMap::new();
    for &lang in game.languages.iter() {
        let written = Section::of(node)
            .and_then(|wordings| wordings.get(lang.code()))
            .unwrap_or(node);
        line.insert(
            lang,
            ok_or_report(
                reader,
                written,
                game.library.line(&game.data, &source, text.get(lang)),
            )?,
        );
    }
    Some(SheetWindow {
        name,
        kind: kind.to_owned(),
        by,
        when: when?,
        line,
    })
}

/// Returns the result's value, or reports its errors in the script that `node` holds.
fn ok_or_report<T>(
    reader: &mut Reader<'_>,
    node: &Node,
    result: Result<T, Vec<script::ScriptError>>,
) -> Option<T> {
    result
        .map_err(|faults| {
            faults
                .into_iter()
                .for_each(|fault| report_in_string(reader, node, Severity::Error, fault))
        })
        .ok()
}

/// Reports a script's error at its position within the string that `node` holds.
pub fn report_in_string(
    reader: &mut Reader<'_>,
    node: &Node,
    severity: Severity,
    fault: script::ScriptError,
) {
    let span = reader.locate_text(node).map_or(node.span, |(script, at)| {
        script.part(at + fault.span.start..at + fault.span.end)
    });
    let finding = Finding::new(severity, ErrorCode::Script.rule(), fault.message);
    reader.report(span, finding.hint(fault.hint));
}

/// Rejects ids such as `007`, which Vassal's expressions would turn into `7`, and numbers too large for
/// them, which 3.6 would round.
fn check_ids(reader: &mut Reader<'_>, game: &Game, origins: &Origins) {
    for (table, rows) in game
        .data
        .tables
        .iter()
        .map(|(id, table)| (id, table.rows.keys()))
    {
        for id in rows.filter(|id| {
            let digits = id.strip_prefix('-').unwrap_or(id);
            let is_number = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
            is_number && !id.parse::<i32>().is_ok_and(|it| it.to_string() == **id)
        }) {
            let message = say!(
                "a script would take the id `{id}` for a number",
                "un guion tomaría el id `{id}` por un número"
            );
            if let Some(span) = origins.span(table, Some(id), None) {
                reader.error(
                    ErrorCode::BadId,
                    span,
                    message,
                    say!("start it with a letter", "empiézalo con una letra"),
                );
            }
        }
    }
}
