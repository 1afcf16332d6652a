//! Evaluates traces, such as of supply, and lines of sight.
//!
//! A trace searches outwards from its start, which is quick if a goal is near. Once traces that
//! differ only in their start have visited a good part of the map, one search back from all the goals
//! answers the rest.

use super::Evaluator;
use super::index::Traced;
use super::places::OnMap;
use crate::map::Node;
use crate::script::RunError;
use crate::script::ast::{Barriers, Expr, Scalar, Sight, Trace};
use crate::script::pathfinding::{Ground, Step, Way, explore};
use crate::{Fraction, Obstacle};

/// The most traces whose costs are kept. This bounds the memory of a rule whose traces never repeat.
const MAX_TRACES: usize = 64;

/// A search back takes over when those outwards have visited one place in so many.
const OUTWARDS_SHARE: usize = 8;

/// Evaluates the clauses of a trace or a line of sight, for one step after another.
struct Walker<'w> {
    evaluator: &'w Evaluator<'w>,
    map: OnMap<'w>,
    barriers: &'w Barriers,
    locals: &'w mut [Scalar],
}

impl Walker<'_> {
    fn value(&mut self, clause: &Expr, step: Step) -> Result<Scalar, RunError> {
        for (variable, place) in self.locals[self.barriers.left..].iter_mut().zip(step) {
            *variable = Scalar::Word(self.map.graph.id(place).into());
        }
        self.evaluator.value(clause, self.locals)
    }

    fn holds(&mut self, clause: Option<&Expr>, step: Step) -> Result<bool, RunError> {
        clause.map_or(Ok(false), |it| {
            Ok(self.value(it, step)? == Scalar::Flag(true))
        })
    }

    fn is_blocked(&mut self, step: Step) -> Result<bool, RunError> {
        let Barriers { places, sides, .. } = self.barriers;
        Ok(self.holds(sides.as_ref(), step)? || self.holds(places.as_ref(), step)?)
    }

    /// Keeps a way for a finding. `blocked_at` is the index of the first place that it cannot enter.
    fn show(&self, way: &Way, blocked_at: Option<usize>) {
        let obstacle = blocked_at.map(|at| Obstacle { at, because: None });
        let path = way.shown(self.evaluator.data, self.map.id, obstacle);
        if let Some(mut paths) = self.evaluator.paths.map(|it| it.borrow_mut())
            && !paths.contains(&path)
        {
            paths.push(path);
        }
    }
}

/// How a trace is searched.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// From its start, until a goal is found or the cost passes this.
    Outwards(Option<Fraction>),
    /// The same, as if nothing blocked it.
    Unblocked,
    /// From the goals, to every place.
    Back,
}

struct Tracer<'w> {
    walker: Walker<'w>,
    trace: &'w Trace,
    search: Search,
    /// How many more places a search from the start may visit.
    budget: usize,
}

impl Tracer<'_> {
    fn forwards(&self, [a, b]: Step) -> Step {
        if self.search == Search::Back {
            [b, a]
        } else {
            [a, b]
        }
    }

    fn is_goal(&mut self, place: Node) -> Result<bool, RunError> {
        self.walker.holds(Some(&self.trace.goal), [place; 2])
    }

    /// The way at which a search from `start` ends.
    fn search_from(&mut self, start: Node, search: Search) -> Result<Option<Way>, RunError> {
        self.search = search;
        Ok(explore(self.walker.map.graph, [start], self)?.way())
    }

    fn search_back(&mut self) -> Result<Traced, RunError> {
        let (graph, mut goals) = (self.walker.map.graph, Vec::new());
        for place in graph.nodes() {
            goals.extend(self.is_goal(place)?.then_some(place));
        }
        self.search = Search::Back;
        let arrivals = explore(graph, goals, self)?.arrivals.into_iter();
        Ok(Traced::Costs(
            arrivals.map(|(place, it)| (place, it.cost)).collect(),
        ))
    }

    /// Shows why the trace fails: its cheapest way is too long, or a cheaper one is blocked.
    fn explain(&mut self, start: Node) -> Result<(), RunError> {
        self.budget = usize::MAX;
        let Some(unblocked) = self.search_from(start, Search::Unblocked)? else {
            return Ok(());
        };
        let mut blocked_at = None;
        for (at, step) in unblocked.steps() {
            if blocked_at.is_none() && self.walker.is_blocked(step)? {
                blocked_at = Some(at);
            }
        }
        if blocked_at.is_some()
            && self.trace.within.is_some()
            && let Some(open) = self.search_from(start, Search::Outwards(None))?
        {
            self.walker.show(&open, None);
        }
        self.walker.show(&unblocked, blocked_at);
        Ok(())
    }
}

impl Ground for Tracer<'_> {
    fn price(&mut self, step: Step) -> Result<Fraction, RunError> {
        let Some(cost) = &self.trace.cost else {
            return self.walker.evaluator.spend(1).map(|()| 1.into());
        };
        Ok(self
            .walker
            .value(cost, self.forwards(step))?
            .fraction()
            .unwrap_or(0.into()))
    }

    fn is_open(&mut self, step: Step) -> Result<bool, RunError> {
        Ok(self.search == Search::Unblocked || !self.walker.is_blocked(self.forwards(step))?)
    }

    fn is_end(&mut self, place: Node, cost: Fraction) -> Result<bool, RunError> {
        self.budget = self.budget.saturating_sub(1);
        match self.search {
            Search::Back => Ok(false),
            _ if self.budget == 0 => Ok(true),
            Search::Outwards(Some(most)) if cost > most => Ok(true),
            _ => self.is_goal(place),
        }
    }
}

impl Evaluator<'_> {
    pub(super) fn can_trace(&self, trace: &Trace, locals: &mut [Scalar]) -> Result<bool, RunError> {
        let Some((map, start)) = self.locate(&self.word(&trace.start, locals)?) else {
            return Ok(false);
        };
        let most = trace
            .within
            .as_ref()
            .map(|it| self.fraction(it, locals))
            .transpose()?;
        let mut inputs = self.inputs(trace.per_step(), trace.barriers.left, locals)?;
        inputs.push(Scalar::Word(map.id.into()));
        let key = (std::ptr::from_ref(trace), inputs);
        let walker = Walker {
            evaluator: self,
            map,
            barriers: &trace.barriers,
            locals,
        };
        let mut tracer = Tracer {
            walker,
            trace,
            search: Search::Back,
            budget: 0,
        };

        let cache = self.pieces.map(|it| &it.cache.traces);
        let mut known = cache
            .and_then(|it| it.borrow_mut().remove(&key))
            .unwrap_or(Traced::Budget(map.graph.nodes().len() / OUTWARDS_SHARE + 2));
        let mut cost = None;
        if let Traced::Budget(budget) = known {
            tracer.budget = budget;
            let way = tracer.search_from(start, Search::Outwards(most))?;
            cost = way.and_then(|it| it.cost);
            known = match tracer.budget {
                0 => tracer.search_back()?,
                left => Traced::Budget(left),
            };
        }
        if let Traced::Costs(costs) = &known {
            cost = costs.get(&start).copied();
        }
        if let Some(mut traces) = cache.map(|it| it.borrow_mut()) {
            if traces.len() == MAX_TRACES {
                traces.clear();
            }
            traces.insert(key, known);
        }
        let holds = cost.is_some_and(|cost| most.is_none_or(|most| cost <= most));
        if !holds && self.paths.is_some() {
            tracer.explain(start)?;
        }
        Ok(holds)
    }

    pub(super) fn is_in_sight(
        &self,
        sight: &Sight,
        locals: &mut [Scalar],
    ) -> Result<bool, RunError> {
        let ends = self.on_one_map(&sight.ends, locals)?;
        let Some((map, lines)) = ends.and_then(|(map, ends)| Some((map, map.graph.lines(ends)?)))
        else {
            return Ok(false);
        };
        let barriers = &sight.barriers;
        let mut walker = Walker {
            evaluator: self,
            map,
            barriers,
            locals,
        };
        let mut blocked = Vec::new();
        for line in lines {
            self.spend(line.len())?;
            let way = Way {
                places: line.iter().flatten().copied().collect(),
                cost: None,
            };
            for (at, step) in way.steps() {
                // A line may leave the map and come back, and then crosses none of its sides.
                let is_side = map.graph.neighbours(step[0]).contains(&step[1]);
                let is_last = at + 1 == way.places.len();
                if is_side && walker.holds(barriers.sides.as_ref(), step)?
                    || !is_last && walker.holds(barriers.places.as_ref(), step)?
                {
                    blocked.push((way.clone(), at));
                    break;
                }
            }
        }
        let holds = blocked.len() < if sight.is_full { 1 } else { 2 };
        for (way, at) in blocked.iter().filter(|_| !holds && self.paths.is_some()) {
            walker.show(way, Some(*at));
        }
        Ok(holds)
    }
}
