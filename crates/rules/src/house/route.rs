//! Judges one move by its cheapest way, within the limits of its rule.

use std::cell::Cell;

use super::{FUEL, Limit, ParsedRule, Subject};
use crate::map::Node;
use crate::script::ast::{Condition, Scalar};
use crate::script::pathfinding::{Ground, Step, Way, explore};
use crate::script::state_access::{self, UNREACHABLE};
use crate::script::{Evaluator, RunError};
use crate::text::say;
use crate::{Finding, Fraction, MapData, Obstacle, Piece};

/// One piece on its way to one place.
struct Mover<'m> {
    evaluator: &'m Evaluator<'m>,
    map: &'m MapData,
    cost: &'m Condition,
    limits: Vec<(&'m Limit, &'m Condition)>,
    to: Node,
    heeds_limits: bool,
    locals: Vec<Scalar>,
}

impl Mover<'_> {
    fn value(&mut self, part: &Condition, step: Step) -> Result<Scalar, RunError> {
        let [left, entered] = step.map(|it| self.map.graph().id(it));
        let words = [self.map.terrain(entered).unwrap_or_default(), left, entered];
        self.locals
            .resize(self.locals.len().max(part.locals), Scalar::none());
        for (variable, word) in self.locals[1..].iter_mut().zip(words) {
            *variable = Scalar::Word(word.into());
        }
        self.evaluator.value(&part.holds, &mut self.locals)
    }

    /// The first limit that forbids a step, or that would end the move too soon.
    fn limit_on(&mut self, step: Step) -> Result<Option<Limit>, RunError> {
        for nth in 0..self.limits.len() {
            let (limit, when) = self.limits[nth];
            if !(limit.stops && step[1] == self.to) && self.value(when, step)? == Scalar::Flag(true)
            {
                return Ok(Some(limit.clone()));
            }
        }
        Ok(None)
    }

    fn obstacle_on(&mut self, way: &Way) -> Result<Option<Obstacle>, RunError> {
        for (at, step) in way.steps() {
            if let Some(Limit { stops, because, .. }) = self.limit_on(step)? {
                return Ok(Some(Obstacle {
                    at: at + usize::from(stops),
                    because,
                }));
            }
        }
        Ok(None)
    }

    /// Whether any step into the last place is open. If none is, a search would cover the whole map.
    fn can_arrive(&mut self) -> Result<bool, RunError> {
        for &next in self.map.graph().neighbours(self.to) {
            if self.limit_on([next, self.to])?.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn cheapest(&mut self, from: Node, heeds_limits: bool) -> Result<Option<Way>, RunError> {
        self.heeds_limits = heeds_limits;
        if heeds_limits && !self.can_arrive()? {
            return Ok(None);
        }
        Ok(explore(self.map.graph(), [from], self)?.way())
    }
}

impl Ground for Mover<'_> {
    fn price(&mut self, step: Step) -> Result<Fraction, RunError> {
        Ok(self.value(self.cost, step)?.fraction().unwrap_or(0.into()))
    }

    fn is_open(&mut self, step: Step) -> Result<bool, RunError> {
        Ok(!self.heeds_limits || self.limit_on(step)?.is_none())
    }

    fn is_end(&mut self, place: Node, _: Fraction) -> Result<bool, RunError> {
        Ok(place == self.to)
    }
}

impl ParsedRule<'_> {
    /// The finding, if a move between these two places breaks the rule.
    pub fn check_move(
        &self,
        evaluator: &Evaluator<'_>,
        piece: &Piece,
        ends: [&str; 2],
    ) -> Result<Option<Finding>, RunError> {
        let (
            Subject::Move {
                map: id, limits, ..
            },
            Some(cost),
        ) = (&self.rule.each, &self.cost)
        else {
            return Ok(None);
        };
        let (data, word) = (evaluator.data, |word: &str| Scalar::Word(word.into()));
        let (map, this) = (&data.maps[id], word(state_access::handle(data, piece)));
        let [Some(from), Some(to)] = ends.map(|it| map.graph().node(it)) else {
            return Ok(None);
        };
        let mut mover = Mover {
            evaluator,
            map,
            cost,
            limits: limits.iter().zip(&self.limits).collect(),
            to,
            heeds_limits: false,
            locals: vec![this.clone()],
        };
        // Most moves can take the cheapest way of all, so the limits are first tried on that alone.
        let (mut open, mut blocked) = (mover.cheapest(from, false)?, None);
        if let Some(way) = &open
            && let Some(obstacle) = mover.obstacle_on(way)?
        {
            blocked = Some(way.shown(data, id, Some(obstacle)));
            open = mover.cheapest(from, true)?;
        }

        let mut finding =
            match &open {
                None if blocked.is_some() => {
                    let [from, to] = ends.map(|it| data.place_name(id, it).unwrap_or_default());
                    Some(self.finding(data, say!(
                    "{piece} moved from {from} to {to}, and every way there is blocked.",
                    "{piece} se movió de {from} a {to}, y todos los caminos están cortados.",
                    piece = data.piece_name(piece), from = from, to = to
                )))
                }
                _ => {
                    let cost = open
                        .as_ref()
                        .and_then(|it| it.cost)
                        .map_or(Scalar::Number(UNREACHABLE), Scalar::from);
                    let steps = open
                        .as_ref()
                        .map_or(UNREACHABLE, |it| it.steps().count() as i32);
                    let variables = [
                        this,
                        word(ends[0]),
                        word(ends[1]),
                        cost,
                        Scalar::Number(steps),
                    ];
                    self.violation(evaluator, &variables, &Cell::new(FUEL))?
                }
            };
        if let Some(finding) = &mut finding {
            let cheapest = open.map(|it| it.shown(data, id, None));
            finding
                .paths
                .splice(..0, cheapest.into_iter().chain(blocked));
        }
        Ok(finding)
    }
}
