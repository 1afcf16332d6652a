//! Parses a house rule, checks its names and types, and looks for mistakes that would give wrong
//! findings.

use std::collections::BTreeSet;

use super::{HouseRule, RulePart, Subject};
use crate::script::ast::{Condition, Feature, FeatureUse, Line, Local, Type};
use crate::script::state_access::{self, UNREACHABLE};
use crate::script::{Division, Library, Scope, ScriptError, features};
use crate::text::say;
use crate::{GameData, Lang, MapData, SIDES, Severity};

/// The variable `terrain`, in a rule for each location and in a cost.
const TERRAIN: Local = 1;

/// A rule that has been parsed.
pub(super) struct ParsedRule<'d> {
    pub id: &'d str,
    pub rule: &'d HouseRule,
    pub holds: Condition,
    pub cost: Option<Condition>,
    pub limits: Vec<Condition>,
    pub message: Vec<(Lang, Line)>,
}

impl HouseRule {
    /// Sets the rule's [`division`](Self::division), and returns its mistakes, such as an unknown field
    /// or a number compared with a word. `in_scripts` has every feature that the game's actions,
    /// buttons and sheets use.
    pub fn prepare<'u>(
        &mut self,
        data: &GameData,
        library: &'u Library,
        in_scripts: impl IntoIterator<Item = &'u FeatureUse>,
    ) -> Vec<(RulePart, Severity, ScriptError)> {
        let as_error = |(part, error)| (part, Severity::Error, error);
        let rule = match self.check("", data, library) {
            Ok(rule) => rule,
            Err(errors) => return errors.into_iter().map(as_error).collect(),
        };
        let in_routines = library.routines.values().flat_map(|it| &it.body.uses);
        let scripted = features::formulas(in_scripts.into_iter().chain(in_routines));
        let mut errors = Vec::from_iter(rule.meaningless_names(data).map(as_error));
        errors.extend(rule.uses().filter_map(|(part, it)| {
            Some((
                part,
                Severity::Warning,
                rule.missing_terrain(part, it, data)
                    .or_else(|| missing_neighbours(it, data))?,
            ))
        }));

        let mut except = BTreeSet::new();
        for (part, it) in rule.uses() {
            let Feature::Formula(index) = it.feature else {
                continue;
            };
            let formula = library.formulas.get_index(index);
            if let Some((name, _)) = formula.filter(|(_, formula)| {
                scripted.contains(&index) && formula.features.contains(&Feature::Division)
            }) {
                except.insert(name.clone());
                // A cost that is rounded down may be nothing at all.
                let severity = match part {
                    RulePart::Cost => Severity::Error,
                    _ => Severity::Warning,
                };
                errors.push((part, severity, shared_division(name, it)));
            }
        }
        errors.dedup_by_key(|(part, severity, error)| (*part, *severity, error.span.clone()));
        if rule.uses().any(|(_, it)| it.feature == Feature::Division) {
            self.division = Division::Exact { except };
        }
        errors
    }

    pub(super) fn check<'d>(
        &'d self,
        id: &'d str,
        data: &GameData,
        library: &Library,
    ) -> Result<ParsedRule<'d>, Vec<(RulePart, ScriptError)>> {
        let scope = self.each.scope(data);
        let mut errors = Vec::new();
        let mut note = |part: RulePart, found: Vec<ScriptError>| {
            errors.extend(found.into_iter().map(|error| (part, error)))
        };
        let mut parse = |part, scope, wanted, text| {
            let parsed = library.rule(data, scope, &wanted, text);
            parsed.map_err(|found| note(part, found))
        };
        let holds = parse(RulePart::Holds, &scope, Type::Flag, &self.holds);
        let (of_step, mut cost, mut limits) = (step_scope(&scope, data), None, Vec::new());
        if let Subject::Move {
            cost: text,
            limits: written,
            ..
        } = &self.each
        {
            cost = Some(parse(RulePart::Cost, &of_step, Type::Number, text));
            for (nth, limit) in written.iter().enumerate() {
                limits.push(parse(
                    RulePart::Limit(nth),
                    &of_step,
                    Type::Flag,
                    &limit.when,
                ));
            }
        }
        let mut wording = |lang: Lang| {
            let line = library.rule_line(data, &scope, self.message.get(lang));
            line.map(|line| (lang, line))
                .map_err(|found| note(RulePart::Message(lang), found))
        };
        let message: Vec<_> = self
            .message
            .languages()
            .into_iter()
            .map(&mut wording)
            .collect();
        match (
            holds,
            cost.transpose(),
            limits.into_iter().collect(),
            message.into_iter().collect(),
        ) {
            (Ok(holds), Ok(cost), Ok(limits), Ok(message)) => Ok(ParsedRule {
                id,
                rule: self,
                holds,
                cost,
                limits,
                message,
            }),
            _ => Err(errors),
        }
    }
}

impl Subject {
    /// The names in a rule's condition and message.
    fn scope(&self, data: &GameData) -> Scope<'_> {
        let variables = match self {
            Self::Piece(kind) => vec![("this", Type::member_of(data, kind))],
            Self::Location(map) => vec![
                ("this", state_access::place_type(data, map)),
                ("terrain", state_access::terrain_type(data, Some(map))),
            ],
            Self::Side => vec![("this", Type::Row(SIDES.to_owned()))],
            Self::Move { kind, map, .. } => vec![
                ("this", Type::member_of(data, kind)),
                ("from", state_access::place_type(data, map)),
                ("to", state_access::place_type(data, map)),
                ("cost", Type::Number),
                ("steps", Type::Number),
            ],
            Self::Entry { kind, map } => vec![
                ("this", Type::member_of(data, kind)),
                ("from", Type::Place),
                ("to", step_end_type(data, map)),
                ("due", Type::Number),
                ("entry", step_end_type(data, map)),
            ],
        };
        Scope {
            variables,
            map: self.map(),
            step: None,
        }
    }
}

fn step_end_type(data: &GameData, map: &str) -> Type {
    match state_access::place_type(data, map) {
        Type::Word => Type::Place,
        area => area,
    }
}

/// The names in the cost and the limits of a move. A table or a level of the turn keeps its own.
fn step_scope<'s>(rule: &Scope<'s>, data: &GameData) -> Scope<'s> {
    let end = |name: &'s str| {
        let is_taken = data.tables.contains_key(name) || data.turn.contains_key(name);
        (
            if is_taken { "" } else { name },
            step_end_type(data, rule.map.unwrap_or_default()),
        )
    };
    let terrain = ("terrain", state_access::terrain_type(data, rule.map));
    Scope {
        variables: vec![
            rule.variables[0].clone(),
            terrain,
            end("left"),
            end("entered"),
        ],
        map: rule.map,
        step: Some([2, 3]),
    }
}

impl ParsedRule<'_> {
    fn uses(&self) -> impl Iterator<Item = (RulePart, &FeatureUse)> {
        let cost = self.cost.iter().map(|cost| (RulePart::Cost, &cost.uses));
        let message = self.message.iter();
        let message = message.map(|(lang, line)| (RulePart::Message(*lang), &line.uses));
        let limits = self.limits.iter().enumerate();
        let parts = cost
            .chain(limits.map(|(nth, it)| (RulePart::Limit(nth), &it.uses)))
            .chain([(RulePart::Holds, &self.holds.uses)])
            .chain(message);
        parts.flat_map(|(part, uses)| uses.iter().map(move |it| (part, it)))
    }

    /// An error for each name that means nothing in a rule.
    pub fn meaningless_names(
        &self,
        data: &GameData,
    ) -> impl Iterator<Item = (RulePart, ScriptError)> {
        self.uses().filter_map(|(part, it)| {
            let has_no_map = self.rule.each == Subject::Side;
            let ambiguous = has_no_map.then(|| it.error_without_map(data)).flatten();
            Some((part, it.error_in_rule(data).or(ambiguous)?))
        })
    }

    /// An error, if this use reads the terrain of a map that has none.
    fn missing_terrain(
        &self,
        part: RulePart,
        it: &FeatureUse,
        data: &GameData,
    ) -> Option<ScriptError> {
        let wanted = match (&it.feature, &self.rule.each, part) {
            (Feature::Terrain, ..) => None,
            (Feature::Variable(TERRAIN), Subject::Location(map), _)
            | (
                Feature::Variable(TERRAIN),
                Subject::Move { map, .. },
                RulePart::Cost | RulePart::Limit(_),
            ) => Some(map),
            _ => return None,
        };
        let has_terrain = data.maps.iter().any(|(id, map)| {
            let id = map.copy_of.as_ref().unwrap_or(id);
            !map.terrain.is_empty() && wanted.is_none_or(|wanted| wanted == id)
        });
        (!has_terrain).then(|| {
            it.error(
                say!(
                    "`terrain` is always `none`, since the map has none",
                    "`terrain` es siempre `none`, porque el mapa no tiene terreno"
                ),
                say!(
                    "give the map its terrain, or leave this out; a box can be told by its id",
                    "da su terreno al mapa, o quita esto; una caja se distingue por su id"
                ),
            )
        })
    }
}

/// An error, if this use is a `distance` and no map's places have neighbours.
fn missing_neighbours(it: &FeatureUse, data: &GameData) -> Option<ScriptError> {
    let is_always_unreachable = it.feature == Feature::MapSearch("distance".into())
        && !data.maps.values().any(MapData::has_neighbours);
    is_always_unreachable.then(|| {
        it.error(
            say!(
                "`distance` is always {UNREACHABLE}, since no map has cells, areas or points",
                "`distance` es siempre {UNREACHABLE}, porque ningún mapa tiene casillas, áreas ni puntos"
            ),
            say!(
                "measure pixels: length(p.x - q.x, p.y - q.y)",
                "mide píxeles: length(p.x - q.x, p.y - q.y)"
            ),
        )
    })
}

fn shared_division(formula: &str, call: &FeatureUse) -> ScriptError {
    ScriptError {
        first: None,
        span: call.span.clone(),
        message: say!(
            "`/` rounds down in the formula `{formula}`, since a script uses it too",
            "`/` redondea hacia abajo en la fórmula `{formula}`, porque también la usa un guion"
        ),
        hint: say!(
            "if you mean that, write `round_down(a / b)` there; for a fraction, give the rule a formula of its own",
            "si es lo que quieres, escribe allí `round_down(a / b)`; para una fracción, da a la regla su propia fórmula"
        ),
    }
}
