//! Finds keys that fire each other whatever the state of the game.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use liege_rules::{Severity, say};
use liege_vassal::module::Slot;
use liege_vassal::traits::{
    Target, Trait, TraitKind, global_key_command as command, move_fixed_distance as translate,
    pivot, restrict_commands, trigger,
};
use liege_vassal::{Element, Key};
use pathfinding::prelude::bfs_reach;

use super::{Expanded, always_holds, cycles, fixed_value, key_in, route};
use crate::component::Component;
use crate::context::LintContext;
use crate::expression_fields::loop_kind;
use crate::key_index::{Channel, keys_received_by, sent_by_component, sent_by_trait};
use crate::report::{Problem, Report};
use crate::trait_fields::marker_of;

/// Who gets a key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Receiver {
    /// The piece with this index.
    Piece(usize),
    EveryPiece,
    Buttons,
}

type Node = (Receiver, Key);
type Edges = BTreeMap<Node, BTreeSet<Node>>;

#[derive(Default)]
struct Graph<'a> {
    /// The keys that each key always sends.
    certain: Edges,
    /// The keys that each key may send.
    possible: Edges,
    /// The keys that may take a piece off the map, which stops its triggers.
    removing: HashSet<Node>,
    buttons: BTreeMap<Node, &'a Component<'a>>,
}

impl Graph<'_> {
    fn link(&mut self, from: &Node, to: Node, is_certain: bool) {
        if is_certain {
            self.certain
                .entry(from.clone())
                .or_default()
                .insert(to.clone());
        }
        self.possible.entry(from.clone()).or_default().insert(to);
    }
}

pub(super) fn check<'a>(context: &'a LintContext<'a>, pieces: &[Expanded], report: &mut Report) {
    let mut graph = Graph::default();
    for button in &context.components {
        add_button(&mut graph, button, context.module.maps().len());
    }
    let maps = context
        .components
        .iter()
        .filter(|it| it.get("mapName").is_some());
    let maps = Vec::from_iter(maps.map(|it| {
        (
            it.get_or_empty("mapName"),
            Key::decode(it.get_or_empty("moveKey")),
        )
    }));
    // Pieces with the same commands behave alike, so the first stands for all.
    let mut seen = HashSet::new();
    for (index, (_, piece)) in pieces.iter().enumerate() {
        let is_active = |it: &&Trait| {
            !matches!(
                it.kind(),
                TraitKind::Basic | TraitKind::Marker | TraitKind::Layer | TraitKind::Label
            )
        };
        let is_marker = piece.traits().iter().any(|it| marker_of(it).is_some());
        if seen.insert(Vec::from_iter(
            piece
                .traits()
                .iter()
                .filter(is_active)
                .map(Trait::type_text),
        )) || is_marker
        {
            add_piece(&mut graph, context, pieces, index, &maps);
        }
    }
    for cycle in cycles(&graph.certain) {
        let next = |node: &Node| graph.possible.get(node).into_iter().flatten().cloned();
        let is_in_cycle = |node: &Node| cycle.iter().any(|it| it.0 == node.0);
        if bfs_reach(cycle[0].clone(), next)
            .any(|it| graph.removing.contains(&it) && is_in_cycle(&it))
        {
            continue;
        }
        let message = say!(
            "these keys fire each other without end: {route}",
            "estas teclas se activan entre sí sin fin: {route}",
            route = route(cycle.iter().map(|(_, key)| key.to_string())),
        );
        let hint = say!(
            "add a condition to one of the steps; `liege uses` shows who sends and receives each key",
            "añade una condición a uno de los pasos; `liege uses` muestra quién envía y recibe cada tecla"
        );
        let problem = Problem::new(Severity::Error, &cycle[0].1.to_string(), message).hint(hint);
        match (&cycle[0], graph.buttons.get(&cycle[0])) {
            ((Receiver::Piece(index), _), _) if pieces[*index].0.is_own => {
                report.add(pieces[*index].0, problem)
            }
            (_, Some(button)) if button.is_own => report.add(*button, problem),
            _ => {}
        }
    }
}

fn reaches_all(filter: &str, target: &str) -> bool {
    let target = Target::decode(target);
    always_holds(filter) && target.property.is_none() && target.place.is_none()
}

fn add_button<'a>(graph: &mut Graph<'a>, button: &'a Component<'a>, maps: usize) {
    let element: &Element = button;
    let (own_key, is_certain) = match element.class() {
        "DoActionButton" => (
            "hotkey",
            runs_its_loop(
                element.flag_or("doLoop", false),
                element.get_or_empty("loopType"),
                element.get_or_empty("loopCount"),
            ),
        ),
        "GlobalKeyCommand" | "MassKeyCommand" => {
            let is_everywhere =
                maps == 1 || button.map.is_none() || !element.flag_or("singleMap", true);
            (
                "buttonHotkey",
                is_everywhere
                    && reaches_all(
                        element.get_or_empty("filter"),
                        element.get_or_empty("target"),
                    ),
            )
        }
        _ => return,
    };
    let from = (
        Receiver::Buttons,
        Key::decode(element.get_or_empty(own_key)),
    );
    for (channel, key) in sent_by_component(element)
        .into_iter()
        .filter(|_| from.1 != Key::None)
    {
        let receiver = if channel == Channel::Pieces {
            Receiver::EveryPiece
        } else {
            Receiver::Buttons
        };
        graph.link(
            &from,
            (receiver, key),
            is_certain && !element.flag_or("canDisable", false),
        );
        graph.buttons.insert(from.clone(), button);
    }
}

/// Whether a trigger or a button sends its keys at least once.
fn runs_its_loop(loops: bool, kind: &str, count: &str) -> bool {
    let is_positive =
        || fixed_value(count).is_some_and(|it| it.parse().is_ok_and(|it: i32| it > 0));
    !loops || loop_kind(kind) == "until" || loop_kind(kind) == "counted" && is_positive()
}

/// Adds what each key does on one piece. `maps` has each map's name, and the key that it sends to
/// the pieces that move on it.
fn add_piece(
    graph: &mut Graph,
    context: &LintContext,
    pieces: &[Expanded],
    index: usize,
    maps: &[(&str, Key)],
) {
    use TraitKind::*;

    let (me, traits) = (Receiver::Piece(index), pieces[index].1.traits());
    let mut restricted = HashSet::new();
    let mut destinations = BTreeMap::<Key, Vec<&Trait>>::new();
    let moved = || {
        maps.iter()
            .map(|(_, key)| key.clone())
            .filter(|key| *key != Key::None)
    };
    for item in traits.iter().rev() {
        let sent = || sent_by_trait(item).into_iter().map(|(_, key)| key);
        let to = |receiver, keys: &mut dyn Iterator<Item = Key>| {
            Vec::from_iter(keys.map(|key| (receiver, key)))
        };
        let (targets, is_certain) = match item.kind() {
            RestrictCommands => {
                restricted.extend(item.keys(restrict_commands::KEYS));
                continue;
            }
            Delete | Replace => {
                graph
                    .removing
                    .extend(key_in(item, "key").map(|key| (me, key)));
                continue;
            }
            Trigger => {
                let runs = runs_its_loop(
                    item.flag(trigger::LOOP),
                    &item.get(trigger::LOOP_TYPE),
                    &item.get(trigger::LOOP_COUNT),
                );
                (
                    to(me, &mut sent()),
                    runs && always_holds(&item.get(trigger::CONDITION)),
                )
            }
            GlobalHotkey => (to(Receiver::Buttons, &mut sent()), true),
            GlobalKeyCommand => {
                let is_unlimited = !item.flag(command::RESTRICT_RANGE)
                    && reaches_all(&item.get(command::FILTER), &item.get(command::TARGET));
                (to(Receiver::EveryPiece, &mut sent()), is_unlimited)
            }
            PlaceMarker => {
                let slot = marker_of(item)
                    .and_then(|path| context.module.build_file().find_by_path(&path));
                let slot = slot.filter(|it| Slot::of(it).is_some());
                let made = pieces.iter().position(|(it, _)| {
                    it.nesting == 0 && slot.is_some_and(|slot| std::ptr::eq(slot, it.element))
                });
                (
                    made.map_or_else(Vec::new, |made| to(Receiver::Piece(made), &mut sent())),
                    true,
                )
            }
            MoveFixedDistance => {
                let moves = [translate::X, translate::Y].iter().any(|it| {
                    fixed_value(&item.get(*it)).is_some_and(|it| it != "0" && !it.is_empty())
                });
                (to(me, &mut moved()), moves)
            }
            Pivot => (to(me, &mut moved()), item.flag(pivot::FIXED_ANGLE)),
            // A piece that is sent to where it is does not move, so it takes two destinations.
            SendToLocation => {
                let Some(key) = key_in(item, "key").filter(|it| !restricted.contains(it)) else {
                    continue;
                };
                let others = destinations.entry(key).or_default();
                let alternates = others.iter().any(|other| are_apart(other, item));
                others.push(item);
                let map = item
                    .kind()
                    .field("map")
                    .and_then(|it| fixed_value(&item.get(it)));
                let there = maps
                    .iter()
                    .filter(|(name, key)| map.as_deref() == Some(*name) && *key != Key::None);
                (to(me, &mut there.map(|(_, key)| key.clone())), alternates)
            }
            _ => continue,
        };
        let keys = if item.kind() == Trigger {
            keys_received_by(item)
        } else {
            Vec::from_iter(key_in(item, "key"))
        };
        for key in keys {
            let from = (me, key.clone());
            graph.link(&(Receiver::EveryPiece, key.clone()), from.clone(), true);
            for target in &targets {
                graph.link(
                    &from,
                    target.clone(),
                    is_certain && !restricted.contains(&key),
                );
            }
        }
    }
}

/// Whether two Send to Location traits name fixed points that are not the same.
fn are_apart(one: &Trait, other: &Trait) -> bool {
    use liege_vassal::traits::send_to_location::{DESTINATION, X, Y};

    let point = |item: &Trait| {
        [X, Y].map(|it| fixed_value(&item.get(it)).filter(|_| item.get(DESTINATION) == "L"))
    };
    let (one, other) = (point(one), point(other));
    one != other && one.iter().chain(&other).all(Option::is_some)
}
