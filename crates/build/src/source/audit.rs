//! Reads what a module tells the audit: `[audit]`, what its kinds remember, and how changes by hand are
//! judged.

use liege_reader::{ErrorCode, Node, RawValue, Reader, Section};
use liege_rules::replay::{HandChange, HookPart, check_free_while};
use liege_rules::{ByHand, FieldType, Severity, is_internal, say};

use super::declared::DeclaredTable;
use super::fields;
use super::origins::Origins;
use super::scripts::report_in_string;
use crate::game::Game;

/// The keys of a kind that are read here.
pub const KIND_KEYS: &[&str] = &[
    "remembers",
    "placed_by_hand",
    "moved_by_hand",
    "removed_by_hand",
];

/// The prefixes of the rules that Liege applies to every game or source.
const RESERVED_PREFIXES: [&str; 3] = ["game", "source", "vassal"];

/// Reads each kind's `remembers`, which scripts may use.
pub fn read_memory(reader: &mut Reader<'_>, declared: &[DeclaredTable<'_>], game: &mut Game) {
    let tables = Vec::from_iter(game.data.tables.keys().cloned());
    let tables = Vec::from_iter(tables.iter().map(String::as_str));
    for kind in declared.iter().filter(|table| table.is_kind) {
        let entries = kind
            .section
            .get("remembers")
            .and_then(|node| reader.entries(node));
        for (id, entry) in entries.into_iter().flatten() {
            let Some(field) = fields::read_one(reader, id, &entry.node, &[], &tables).field else {
                continue;
            };
            let is_name = id.starts_with(|c: char| c.is_ascii_lowercase())
                && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if !is_name || is_internal(id) || kind.fields.contains_key(id) {
                let message = say!(
                    "`{id}` cannot name something that this kind remembers",
                    "`{id}` no puede ser el nombre de algo que este tipo recuerde"
                );
                let hint = say!(
                    "use letters, digits and `_`, and a name that none of its fields has",
                    "usa letras, dígitos y `_`, y un nombre que no tenga ninguno de sus campos"
                );
                reader.error(ErrorCode::BadId, entry.key, message, hint);
            } else if matches!(
                field.holds,
                FieldType::Number { .. } | FieldType::Flag | FieldType::OneOf(_)
            ) {
                let own = game.data.audit.kinds.entry(kind.id.to_owned()).or_default();
                own.remembers.insert(id.clone(), field);
            } else {
                let expected = say!(
                    "a number, a flag or a `one_of`",
                    "un número, un `flag` o un `one_of`"
                );
                reader.wrong_type::<()>(&entry.node, expected, "\"number\"");
            }
        }
    }
}

/// Reads `[audit]`, and every key that says how a change by hand is judged.
pub fn read(
    reader: &mut Reader<'_>,
    node: Option<&Node>,
    declared: &[DeclaredTable<'_>],
    game: &mut Game,
    origins: &Origins,
) {
    let section = node.and_then(|it| reader.section(it, &["prefix", "free_while", "turn_by_hand"]));
    if origins.has_broken_definitions() {
        return;
    }
    if let Some(section) = section {
        game.data.audit.prefix = section.get("prefix").and_then(|it| prefix(reader, it));
        game.data.audit.free_while = section.get("free_while").and_then(|node| {
            let text = reader.string(node)?;
            for error in check_free_while(&game.data, &game.library, text) {
                report_in_string(reader, node, Severity::Error, error);
            }
            Some(text.to_owned())
        });
        let turn = section.get("turn_by_hand");
        game.data.audit.turn_by_hand =
            turn.and_then(|it| by_hand(reader, it, HandChange::Turn, game));
    }
    for kind in declared.iter().filter(|table| table.is_kind) {
        read_kind(reader, kind, game);
    }
    let audit = &mut game.data.audit;
    audit.kinds.retain(|_, kind| *kind != Default::default());
    audit.is_replayable = !audit.is_empty() || !game.data.scripts.is_empty();
}

fn read_kind(reader: &mut Reader<'_>, kind: &DeclaredTable<'_>, game: &mut Game) {
    let id = kind.id;
    let mut own = game.data.audit.kinds.get(id).cloned().unwrap_or_default();
    let mut read = |key, change| by_hand(reader, kind.section.get(key)?, change, game);
    own.placed = read("placed_by_hand", HandChange::Placed(id));
    own.moved = read("moved_by_hand", HandChange::Moved(id));
    own.removed = read("removed_by_hand", HandChange::Removed(id));
    for (field, declared) in &kind.fields {
        let Some(section) = &declared.section else {
            continue;
        };
        let judged = match section.get("by_hand") {
            Some(node) => by_hand(reader, node, HandChange::Field(id, field), game),
            None => is_only_for_scripts(id, field, section, game).then(ByHand::default),
        };
        own.fields.extend(judged.map(|it| (field.clone(), it)));
    }
    game.data.audit.kinds.insert(id.to_owned(), own);
}

/// Whether nothing that a player can do changes a field, except to run a script.
fn is_only_for_scripts(kind: &str, field: &str, section: &Section<'_>, game: &Game) -> bool {
    let mut actions = game
        .kinds
        .get(kind)
        .into_iter()
        .flat_map(|it| it.actions.values());
    fields::is_for_scripts(section)
        && ["follows", "starts_as"]
            .iter()
            .all(|key| section.get(key).is_none())
        && !actions.any(|it| it.set.contains_key(field) || it.add.contains_key(field))
}

fn prefix(reader: &mut Reader<'_>, node: &Node) -> Option<String> {
    let prefix = reader.string(node)?;
    let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    if prefix.is_empty() || !prefix.chars().all(is_allowed) || RESERVED_PREFIXES.contains(&prefix) {
        let message = say!(
            "`{prefix}` cannot start the ids of the game's rules",
            "`{prefix}` no puede empezar los ids de las reglas del juego"
        );
        let hint = say!(
            "use lower-case ASCII letters, digits and `-`, and not `game`, `source` or `vassal`",
            "usa minúsculas ASCII, dígitos y `-`, y no `game`, `source` ni `vassal`"
        );
        reader.error(ErrorCode::BadId, node.span, message, hint);
    }
    Some(prefix.to_owned())
}

/// Reads `true`, `false`, a rule's id or a table. `None` if the change is allowed.
fn by_hand(
    reader: &mut Reader<'_>,
    node: &Node,
    change: HandChange<'_>,
    game: &Game,
) -> Option<ByHand> {
    let rule = |reader: &mut Reader<'_>, node| {
        let what = say!("a rule under `[rules]`", "una regla de `[rules]`");
        let rules = game.data.audit.rules.keys().map(String::as_str);
        reader.choice(node, &what, rules).map(str::to_owned)
    };
    let mut judged = ByHand::default();
    match &node.raw {
        RawValue::Flag(is_allowed) => return (!is_allowed).then_some(judged),
        RawValue::Table(_) => {}
        _ => {
            judged.breaks = Some(rule(reader, node)?);
            return Some(judged);
        }
    }
    let section = reader.section(node, &["breaks", "unless", "do"])?;
    judged.breaks = section.get("breaks").and_then(|node| rule(reader, node));
    if section.get("do").is_some() && section.get("breaks").is_none() {
        section.forbid(reader, &["unless"], &"`breaks`".into());
    }
    [judged.unless, judged.script] =
        ["unless", "do"].map(|key| Some(reader.string(section.get(key)?)?.to_owned()));
    for (part, error) in change.check(&game.data, &game.library, &judged) {
        let key = match part {
            HookPart::Unless => "unless",
            HookPart::Script => "do",
        };
        report_in_string(reader, section.get(key)?, Severity::Error, error);
    }
    Some(judged)
}
