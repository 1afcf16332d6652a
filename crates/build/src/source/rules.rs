//! Reads `[rules]`: the rules that a module declares for itself.

use liege_reader::{ANY_NUMBER, ErrorCode, IdEntry, Node, RawValue, Reader, Section};
use liege_rules::house::{HouseRule, Limit, RulePart, Subject};
use liege_rules::script::ast::FeatureUse;
use liege_rules::{Finding, GameData, MapData, NamedRule, Ruleset, Severity, say};

use super::origins::Origins;
use super::scripts::report_in_string;
use crate::game::Game;
use crate::native::Existing;

/// The keys of any rule.
const KEYS: &[&str] = &["severity", "summary", "explanation", "hint"];
/// The keys of a rule that is a condition on a position or a move.
const CONDITION_KEYS: &[&str] = &["each", "kind", "map", "cost", "limits", "holds", "message"];

/// Reads the name and the page of every rule, so that scripts can cite them. Gives the rules that are
/// conditions, which are read once the scripts' formulas are known.
pub fn declare<'n>(
    reader: &mut Reader<'_>,
    node: Option<&'n Node>,
    game: &mut Game,
) -> Vec<(&'n str, Section<'n>)> {
    let mut conditions = Vec::new();
    for IdEntry { id, node, .. } in reader.named(node) {
        let Some(section) = reader.section(node, &[CONDITION_KEYS, KEYS].concat()) else {
            continue;
        };
        let mut rule = NamedRule::default();
        let severity = section.get("severity").and_then(|node| {
            reader.choice(node, &say!("a severity", "una gravedad"), Severity::NAMES)
        });
        rule.severity = severity.and_then(Severity::named).unwrap_or(rule.severity);
        [rule.summary, rule.hint] = ["summary", "hint"].map(|key| section.text(reader, key));
        rule.explanation = section
            .get("explanation")
            .and_then(|it| reader.paragraph(it));
        game.data.audit.rules.insert(id.to_owned(), rule);
        let is_written = |key: &&str| section.get(key).is_some() || section.is_misspelt(key);
        if CONDITION_KEYS.iter().any(is_written) {
            conditions.push((id, section));
        } else {
            section.require(reader, "summary");
        }
    }
    conditions
}

/// Reads the rules that are conditions.
pub fn read(
    reader: &mut Reader<'_>,
    conditions: &[(&str, Section<'_>)],
    game: &mut Game,
    origins: &Origins,
    existing: &Existing,
) {
    let data = existing.added_to(&game.data);
    let mut rules = Vec::new();
    for (id, section) in conditions
        .iter()
        .filter(|_| !origins.has_broken_definitions() && !existing.is_broken)
    {
        if let Some(mut rule) = rule(reader, section, game, &data) {
            rule.severity = game.data.audit.rules[*id].severity;
            rules.push(((*id).to_owned(), rule));
        }
    }
    game.data.rules.extend(rules);
    if game.data.audit.is_replayable {
        game.ruleset = game.ruleset.or(Some(Ruleset::HOUSE));
    }
}

fn rule(
    reader: &mut Reader<'_>,
    section: &Section<'_>,
    game: &Game,
    data: &GameData,
) -> Option<HouseRule> {
    let each = subject(reader, section, data);
    let (holds, message) = (
        section.require(reader, "holds"),
        section.require(reader, "message"),
    );
    let (holds, message) = (holds?, message?);
    let mut rule = HouseRule::new(each?, reader.string(holds)?, reader.text(message)?);
    let faults = rule.prepare(data, &game.library, used_by_scripts(game));
    let is_valid = faults.iter().all(|(_, it, _)| *it != Severity::Error);
    for (part, severity, fault) in faults {
        let node = match (part, Section::of(message)) {
            (RulePart::Message(lang), Some(wordings)) => wordings.get(lang.code()),
            (RulePart::Message(_), None) => Some(message),
            (RulePart::Cost, _) => section.get("cost"),
            (RulePart::Limit(nth), _) => {
                let limit = Section::of(&reader.list(section.get("limits"))[nth]);
                limit.and_then(|it| it.get("never").or(it.get("stop")))
            }
            _ => Some(holds),
        };
        // A language that falls back on another has its errors reported at that other one.
        node.into_iter()
            .for_each(|node| report_in_string(reader, node, severity, fault.clone()));
    }
    is_valid.then_some(rule)
}

fn used_by_scripts(game: &Game) -> impl Iterator<Item = &FeatureUse> {
    let actions = game.kinds.values().flat_map(|kind| kind.actions.values());
    let scripts = actions.filter_map(|action| action.script.as_ref());
    let buttons = game.buttons.values().map(|button| &button.body);
    let bodies = scripts.clone().map(|script| &script.body).chain(buttons);
    let sheets = game.sheets.values();
    let conditions =
        (scripts.flat_map(|it| &it.when)).chain(sheets.clone().flat_map(|it| &it.when));
    let lines = sheets.flat_map(|sheet| sheet.line.values());
    (bodies.flat_map(|body| &body.uses))
        .chain(conditions.flat_map(|condition| &condition.uses))
        .chain(lines.flat_map(|line| &line.uses))
}

/// Reads a move's cost: an expression, or a bare number.
fn cost(reader: &mut Reader<'_>, node: &Node) -> Option<String> {
    match &node.raw {
        RawValue::Integer(_) | RawValue::Other(_) => {
            let [numerator, denominator] = reader.fraction(node, 0..=*ANY_NUMBER.end())?.into();
            Some(format!("{numerator} / {denominator}"))
        }
        _ => reader.string(node).map(str::to_owned),
    }
}

/// Reads one of a move's `limits`.
fn limit(reader: &mut Reader<'_>, node: &Node) -> Option<Limit> {
    let section = reader.section(node, &["never", "stop", "because"])?;
    let stop = section.get("stop");
    if stop.is_some() {
        section.forbid(
            reader,
            &["never"],
            &say!("a limit with no `stop`", "un límite sin `stop`"),
        );
    }
    let when = stop
        .or_else(|| (!section.is_misspelt("stop")).then(|| section.require(reader, "never"))?)?;
    Some(Limit {
        when: reader.string(when)?.to_owned(),
        stops: stop.is_some(),
        because: section.text(reader, "because"),
    })
}

fn subject(reader: &mut Reader<'_>, section: &Section<'_>, data: &GameData) -> Option<Subject> {
    let kinds = || {
        data.tables
            .iter()
            .filter(|(_, it)| it.is_kind)
            .map(|(id, _)| id.as_str())
    };
    let what = say!(
        "a kind of piece, `location`, `side`, `move` or `entry`",
        "un tipo de ficha, `location`, `side`, `move` ni `entry`"
    );
    let node = section.require(reader, "each")?;
    let each = reader.choice(
        node,
        &what,
        ["location", "side", "move", "entry"]
            .into_iter()
            .chain(kinds()),
    )?;
    // A kind may be called `entry`.
    let is_entry =
        each == "entry" && (section.get("kind").is_some() || kinds().all(|it| it != each));
    if each != "move" {
        let keys = &["kind", "cost", "limits"][usize::from(is_entry)..];
        section.forbid(reader, keys, &"each = \"move\"".into());
    }
    if each != "move" && each != "location" && !is_entry {
        section.forbid(
            reader,
            &["map"],
            &say!(
                "a rule for each `location`, `move` or `entry`",
                "una regla para cada `location`, `move` o `entry`"
            ),
        );
        return Some(if each == "side" {
            Subject::Side
        } else {
            Subject::Piece(each.to_owned())
        });
    }
    // A map of which each side has a copy goes by its id in the source.
    let maps: Vec<_> = data
        .maps
        .iter()
        .map(|(id, map)| map.copy_of.as_deref().unwrap_or(id))
        .collect();
    let map = match (section.get("map"), maps.first()) {
        (Some(map), _) => reader.choice(map, &say!("a map", "un mapa"), maps.iter().copied())?,
        (None, Some(main)) => main,
        (None, None) => {
            reader.error(
                ErrorCode::MissingKey,
                node.span,
                say!("the game has no map", "el juego no tiene mapa"),
                say!(
                    "add one under `[maps]`, or name a board of the module under `[existing.maps]`",
                    "añade uno en `[maps]`, o nombra un tablero del módulo en `[existing.maps]`"
                ),
            );
            return None;
        }
    };
    if each == "location" {
        return Some(Subject::Location(map.to_owned()));
    }
    if !data.maps.get(map).is_some_and(MapData::has_neighbours) {
        let message = say!(
            "`{map}` is not one map of cells, areas or points, so no move is ever checked",
            "`{map}` no es un único mapa de casillas, áreas o puntos, así que nunca se comprueba un movimiento"
        );
        let hint = match data.maps.get(map).is_some_and(|it| !it.boards.is_empty()) {
            true => say!(
                "say which of its places are neighbours, in its `links`",
                "indica en sus `links` qué lugares son vecinos"
            ),
            false => say!("give the rule another `map`", "da a la regla otro `map`"),
        };
        let finding = Finding::warning(ErrorCode::Conflict.rule(), message).hint(hint);
        reader.report(node.span, finding);
    }
    let kind = section.require(reader, "kind").and_then(|node| {
        reader.choice(node, &say!("a kind of piece", "un tipo de ficha"), kinds())
    });
    if is_entry {
        return Some(Subject::Entry {
            kind: kind?.to_owned(),
            map: map.to_owned(),
        });
    }
    let limits = Vec::from_iter(
        reader
            .list(section.get("limits"))
            .iter()
            .map(|it| limit(reader, it)),
    );
    let cost = section
        .get("cost")
        .map_or(Some("1".to_owned()), |node| cost(reader, node));
    Some(Subject::Move {
        kind: kind?.to_owned(),
        map: map.to_owned(),
        cost: cost?,
        limits: limits.into_iter().collect::<Option<_>>()?,
    })
}
