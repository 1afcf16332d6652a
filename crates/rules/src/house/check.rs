//! Parses a house rule, checks its names and types, and looks for mistakes that would give wrong
//! findings.

use std::collections::BTreeSet;

use super::{HouseRule, RulePart, Subject};
use crate::script::ast::{Condition, Feature, FeatureUse, Line, Local, Type};
use crate::script::state_access::{self, UNREACHABLE};
use crate::script::{Division, Library, ScriptError, features};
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
        let terrain = |map: &str| ("terrain", state_access::terrain_type(data, Some(map)));
        let variables = match &self.each {
            Subject::Piece(kind) => vec![("this", Type::member_of(data, kind))],
            Subject::Location(map) => {
                vec![("this", state_access::place_type(data, map)), terrain(map)]
            }
            Subject::Side => vec![("this", Type::Row(SIDES.to_owned()))],
            Subject::Move { kind, map, .. } => {
                let place = state_access::place_type(data, map);
                vec![
                    ("this", Type::member_of(data, kind)),
                    ("from", place.clone()),
                    ("to", place),
                    ("cost", Type::Number),
                    ("steps", Type::Number),
                ]
            }
        };
        let mut errors = Vec::new();
        let mut note = |part: RulePart, found: Vec<ScriptError>| {
            errors.extend(found.into_iter().map(|error| (part, error)))
        };
        let holds = library
            .rule(data, &variables, &Type::Flag, &self.holds)
            .map_err(|found| note(RulePart::Holds, found));
        let cost = match &self.each {
            Subject::Move { map, cost, .. } => {
                let variables = [
                    variables[0].clone(),
                    terrain(map),
                    ("road", Type::Flag),
                    ("river", Type::Flag),
                ];
                library
                    .rule(data, &variables, &Type::Number, cost)
                    .map(Some)
                    .map_err(|found| note(RulePart::Cost, found))
            }
            _ => Ok(None),
        };
        let mut wording = |&lang: &Lang| {
            let line = library.rule_line(data, &variables, self.message.get(lang));
            line.map(|line| (lang, line))
                .map_err(|found| note(RulePart::Message(lang), found))
        };
        let message: Vec<_> = Lang::ALL.iter().map(&mut wording).collect();
        match (holds, cost, message.into_iter().collect()) {
            (Ok(holds), Ok(cost), Ok(message)) => Ok(ParsedRule {
                id,
                rule: self,
                holds,
                cost,
                message,
            }),
            _ => Err(errors),
        }
    }
}

impl ParsedRule<'_> {
    fn uses(&self) -> impl Iterator<Item = (RulePart, &FeatureUse)> {
        let cost = self.cost.iter().map(|cost| (RulePart::Cost, &cost.uses));
        let message = self.message.iter();
        let message = message.map(|(lang, line)| (RulePart::Message(*lang), &line.uses));
        let parts = cost
            .chain([(RulePart::Holds, &self.holds.uses)])
            .chain(message);
        parts.flat_map(|(part, uses)| uses.iter().map(move |it| (part, it)))
    }

    /// An error for each name that means nothing in a rule.
    pub fn meaningless_names(
        &self,
        data: &GameData,
    ) -> impl Iterator<Item = (RulePart, ScriptError)> {
        self.uses()
            .filter_map(|(part, it)| Some((part, it.error_in_rule(data)?)))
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
            | (Feature::Variable(TERRAIN), Subject::Move { map, .. }, RulePart::Cost) => Some(map),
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
    let is_always_unreachable =
        it.feature == Feature::Distance && !data.maps.values().any(MapData::has_neighbours);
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
