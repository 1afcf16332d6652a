//! Reads `[rules]`: the rules that a module declares for itself.

use liege_reader::{ANY_NUMBER, ErrorCode, IdEntry, Node, RawValue, Reader, Section};
use liege_rules::house::{HouseRule, RulePart, Subject};
use liege_rules::script::ast::FeatureUse;
use liege_rules::{Finding, MapData, Ruleset, Severity, say};

use super::origins::Origins;
use super::scripts::report_in_string;
use crate::game::Game;

const KEYS: &[&str] = &[
    "each", "kind", "map", "cost", "holds", "severity", "message",
];

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>, game: &mut Game, origins: &Origins) {
    for IdEntry { id, node, .. } in reader.named(node) {
        let rule = reader
            .section(node, KEYS)
            .filter(|_| !origins.has_broken_definitions())
            .and_then(|section| rule(reader, &section, game));
        game.data
            .rules
            .extend(rule.map(|rule| (id.to_owned(), rule)));
    }
    if !game.data.rules.is_empty() {
        game.ruleset = game.ruleset.or(Some(Ruleset::HOUSE));
    }
}

fn rule(reader: &mut Reader<'_>, section: &Section<'_>, game: &Game) -> Option<HouseRule> {
    let each = subject(reader, section, game);
    let (holds, message) = (
        section.require(reader, "holds"),
        section.require(reader, "message"),
    );
    let severity = section.get("severity").and_then(|node| {
        reader.choice(
            node,
            &say!("a severity", "una gravedad"),
            ["error", "warning", "note"],
        )
    });
    let (holds, message) = (holds?, message?);
    let mut rule = HouseRule::new(each?, reader.string(holds)?, reader.text(message)?);
    rule.severity = match severity {
        Some("warning") => Severity::Warning,
        Some("note") => Severity::Note,
        _ => Severity::Error,
    };
    let faults = rule.prepare(&game.data, &game.library, used_by_scripts(game));
    let is_valid = faults.iter().all(|(_, it, _)| *it != Severity::Error);
    for (part, severity, fault) in faults {
        let node = match (part, Section::of(message)) {
            (RulePart::Message(lang), Some(wordings)) => wordings.get(lang.code()),
            (RulePart::Message(_), None) => Some(message),
            (RulePart::Cost, _) => section.get("cost"),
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

fn subject(reader: &mut Reader<'_>, section: &Section<'_>, game: &Game) -> Option<Subject> {
    let kinds = || game.kinds.keys().map(String::as_str);
    let what = say!(
        "a kind of piece, `location`, `side` or `move`",
        "un tipo de ficha, `location`, `side` ni `move`"
    );
    let node = section.require(reader, "each")?;
    let each = reader.choice(
        node,
        &what,
        ["location", "side", "move"].into_iter().chain(kinds()),
    )?;
    if each != "move" {
        section.forbid(reader, &["kind", "cost"], &"each = \"move\"".into());
    }
    if each != "move" && each != "location" {
        section.forbid(
            reader,
            &["map"],
            &say!(
                "a rule for each `location` or `move`",
                "una regla para cada `location` o `move`"
            ),
        );
        return Some(if each == "side" {
            Subject::Side
        } else {
            Subject::Piece(each.to_owned())
        });
    }
    // A map of which each side has a copy goes by its id in the source.
    let maps: Vec<_> = game
        .data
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
                say!("add one under `[maps]`", "añade uno en `[maps]`"),
            );
            return None;
        }
    };
    if each == "location" {
        return Some(Subject::Location(map.to_owned()));
    }
    if !game.data.maps.get(map).is_some_and(MapData::has_neighbours) {
        let message = say!(
            "`{map}` is not one map of cells, areas or points, so no move is ever checked",
            "`{map}` no es un único mapa de casillas, áreas o puntos, así que nunca se comprueba un movimiento"
        );
        let hint = say!("give the rule another `map`", "da a la regla otro `map`");
        let finding = Finding::warning(ErrorCode::Conflict.rule(), message).hint(hint);
        reader.report(node.span, finding);
    }
    let kind = section.require(reader, "kind").and_then(|node| {
        reader.choice(node, &say!("a kind of piece", "un tipo de ficha"), kinds())
    });
    let cost = section
        .get("cost")
        .map_or(Some("1".to_owned()), |node| cost(reader, node));
    Some(Subject::Move {
        kind: kind?.to_owned(),
        map: map.to_owned(),
        cost: cost?,
    })
}
