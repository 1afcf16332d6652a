//! The parts of the language that only a script can use, or only a rule.
//!
//! Scripts and rules share formulas. So the parser records each feature that it meets, a formula passes
//! its features on to its callers, and the script or the rule then rejects those that it cannot use.

use std::collections::BTreeSet;

use super::ScriptError;
use super::ast::{Feature, FeatureUse};
use crate::text::say;
use crate::{GameData, Text};

impl FeatureUse {
    pub(crate) fn error(&self, message: Text, hint: Text) -> ScriptError {
        let message = match &self.through {
            Some(formula) => say!(
                "in the formula `{formula}`, {message}",
                "en la fórmula `{formula}`, {message}",
                message = message
            ),
            None => message,
        };
        ScriptError {
            first: None,
            span: self.span.clone(),
            message,
            hint,
        }
    }

    /// The error for this use, if a script may not have it.
    pub(super) fn error_in_script(&self, data: &GameData) -> Option<ScriptError> {
        let (message, hint) = match &self.feature {
            Feature::Fraction(written) => (
                say!(
                    "`{written}` is not whole, and a script has only whole numbers",
                    "`{written}` no es entero, y un guion solo tiene números enteros"
                ),
                say!(
                    "count in smaller units, such as half points; only a rule can use fractions",
                    "cuenta en unidades menores, como medios puntos; solo una regla puede usar fracciones"
                ),
            ),
            Feature::Place => return self.error_without_map(data),
            Feature::MapSearch(name) => (
                say!(
                    "`{name}` can only be used in a rule, or under `audit:`",
                    "`{name}` solo se puede usar en una regla, o dentro de `audit:`"
                ),
                match name.as_str() {
                    "distance" => say!(
                        "a script can test `in p.neighbours`, or measure pixels: length(p.x - q.x, p.y - q.y)",
                        "un guion puede comprobar `in p.neighbours`, o medir píxeles: length(p.x - q.x, p.y - q.y)"
                    ),
                    _ => say!(
                        "test it there, and `warn` if it fails",
                        "compruébalo allí, y usa `warn` si falla"
                    ),
                },
            ),
            Feature::Audited(name) => (
                say!(
                    "only the audit knows `{name}`",
                    "solo la auditoría conoce `{name}`"
                ),
                say!("use it under `audit:`", "úsalo dentro de `audit:`"),
            ),
            Feature::LateRounding => (
                say!(
                    "a script would round the division inside this down first",
                    "un guion redondearía antes hacia abajo la división que hay dentro"
                ),
                say!(
                    "divide once, and last, as in: round_up((a + b) / 2)",
                    "divide una sola vez, al final, como en: round_up((a + b) / 2)"
                ),
            ),
            _ => return None,
        };
        Some(self.error(message, hint))
    }

    /// The error for a use of a place with no map to prefer, if two maps have places of one id.
    pub(crate) fn error_without_map(&self, data: &GameData) -> Option<ScriptError> {
        let maps = data.maps.iter().filter(|_| self.feature == Feature::Place);
        let earlier = |nth| maps.clone().take(nth);
        let mut pairs = maps
            .clone()
            .enumerate()
            .flat_map(|(nth, b)| earlier(nth).map(move |a| (a, b)));
        pairs.find_map(|((a, one), (b, other))| {
            let mut ids = one.graph().nodes().map(|it| one.graph().id(it));
            let id = ids.find(|id| other.graph().node(id).is_some())?;
            Some(self.error(
                say!(
                    "this needs each place to have an id of its own, and `{id}` is on both `{a}` and `{b}`",
                    "esto necesita que cada lugar tenga su propio id, y `{id}` está en `{a}` y en `{b}`"
                ),
                say!(
                    "give one of the maps a `prefix` in its `numbering`",
                    "da a uno de los mapas un `prefix` en su `numbering`"
                ),
            ))
        })
    }

    /// The error for this use, if a rule may not have it.
    pub(crate) fn error_in_rule(&self, data: &GameData) -> Option<ScriptError> {
        let (message, hint) = match &self.feature {
            Feature::Audited(name) => (say!("only a script can read `{name}`", "solo un guion puede leer `{name}`"), say!("check this in a script, with `warn`", "compruébalo en un guion, con `warn`")),
            Feature::Player => (
                say!(
                    "`player` means nothing in a rule, which has nobody at the controls",
                    "`player` no significa nada en una regla, donde nadie está a los mandos"
                ),
                data.turn
                    .iter()
                    .find(|(_, steps)| steps.as_deref() == Some(crate::SIDES))
                    .map(|(level, _)| level.replace('-', "_"))
                    .map_or_else(
                        || say!(
                            "for the side whose turn it is, add a `[[turn]]` with steps = \"sides\", and use its id",
                            "para el bando al que le toca, añade un `[[turn]]` con steps = \"sides\", y usa su id"
                        ),
                        |level| say!(
                            "for the side whose turn it is, write `{level}`",
                            "para el bando al que le toca, escribe `{level}`"
                        ),
                    ),
            ),
            Feature::Cards => (
                say!(
                    "a rule cannot count a pile, whose cards may be hidden from it",
                    "una regla no puede contar un montón, cuyas cartas pueden estarle ocultas"
                ),
                say!("check this in a script, with `warn`", "compruébalo en un guion, con `warn`"),
            ),
            Feature::Faces => (
                say!(
                    "`faces` means nothing in a rule, which rolls no dice",
                    "`faces` no significa nada en una regla, que no tira dados"
                ),
                say!("leave it out", "quítalo"),
            ),
            Feature::SerialNumber if data.scripts.is_empty() => (
                say!(
                    "`number` means nothing here, since only a module with scripts numbers its pieces",
                    "`number` no significa nada aquí, porque solo un módulo con guiones numera sus fichas"
                ),
                say!(
                    "to tell two pieces apart, write `a != b`",
                    "para distinguir dos fichas, escribe `a != b`"
                ),
            ),
            _ => return None,
        };
        Some(self.error(message, hint))
    }
}

/// The formulas that are called, directly or through others.
pub fn formulas<'u>(uses: impl IntoIterator<Item = &'u FeatureUse>) -> BTreeSet<usize> {
    let formula = |it: &FeatureUse| match it.feature {
        Feature::Formula(index) => Some(index),
        _ => None,
    };
    uses.into_iter().filter_map(formula).collect()
}
