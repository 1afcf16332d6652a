//! Rules about how many leaders a side has, and how many orders they give.

use liege_rules::audit::Step;
use liege_rules::{Finding, GameData, SIDES, State, Text, Turn, say};

use super::{CHARACTER, UNIT};
use crate::checklist::{Check, Counter, Rule, constant, divide, rows};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Commander,
    Lieutenant,
    Hero,
}

impl Role {
    fn of(character: &Counter<'_>) -> Option<Self> {
        match character.one_of("role", "roles")?.id {
            "commander" => Some(Self::Commander),
            "lieutenant" => Some(Self::Lieutenant),
            "hero" => Some(Self::Hero),
            _ => None,
        }
    }

    fn plural(self) -> Text {
        match self {
            Self::Commander => say!("commanders", "comandantes"),
            Self::Lieutenant => say!("lieutenants", "lugartenientes"),
            Self::Hero => say!("heroes", "héroes"),
        }
    }
}

pub const LEADERS: Rule = Rule {
    id: "poniente/excess-leaders",
    page: || {
        [
            say!(
                "A side has one commander, and only so many lieutenants and heroes.",
                "Un bando tiene un comandante, y un número limitado de lugartenientes y héroes."
            ),
            say!(
                "It may have a lieutenant for every two units, fallen ones included, and a hero for each rank of its commander's Status. \
             Defeated characters do not count. Lieutenants are not judged while anything is hidden from you.\n\n\
             Example: A side of five units has three lieutenants.",
                "Puede tener un lugarteniente por cada dos unidades, caídas incluidas, y un héroe por rango de Estatus de su comandante. \
             Los personajes derrotados no cuentan. Los lugartenientes no se juzgan mientras haya algo oculto para ti.\n\n\
             Ejemplo: Un bando de cinco unidades tiene tres lugartenientes."
            ),
        ]
    },
    checks: &[Check::State(|data, state| {
        rows(data, SIDES)
            .flat_map(|side| leaders(data, state, side.id))
            .collect()
    })],
};

fn leaders(data: &GameData, state: &State, side: &str) -> Vec<Finding> {
    let own = |kind| Counter::all(data, state, kind).filter(|it| it.side() == Some(side));
    let with = |role| own(CHARACTER).filter(move |it| Role::of(it) == Some(role));
    let units = own(UNIT).map(|_| 1).sum();
    let lieutenants = divide(units, constant(data, "figures", "lieutenant"));
    // A fallen commander's heroes stay.
    let status = with(Role::Commander).map(|it| it.number("status")).max();
    let limits = [
        (Role::Commander, Some(1)),
        (
            Role::Lieutenant,
            Some(lieutenants).filter(|_| !state.withheld),
        ),
        (Role::Hero, status),
    ];
    let findings = limits.into_iter().filter_map(|(role, most)| {
        let standing = Vec::from_iter(with(role).filter(|it| it.number("health") > 0));
        let (count, most) = (standing.len(), usize::try_from(most?).unwrap_or_default());
        let message = say!(
            "{side} has too many {roles}: {count}, and the limit is {most}",
            "{side} tiene demasiados {roles}: {count}, y el límite es {most}",
            side = data.side_name(side),
            roles = role.plural(),
        );
        let finding = (count > most).then(|| LEADERS.error(message))?;
        Some(
            standing
                .iter()
                .fold(finding, |finding, it| it.blame("role", finding)),
        )
    });
    findings.collect()
}

pub const ORDERS: Rule = Rule {
    id: "poniente/excess-orders",
    page: || {
        [
            say!(
                "Nobody gives more orders in a round than they have.",
                "Nadie da en un asalto más órdenes de las que tiene."
            ),
            say!(
                "A commander has one for each rank of Warfare, and a lieutenant has one. Neither has any while attached to a unit.\n\n\
             Example: A commander of Warfare 3 gives a fourth order before the round is moved on.",
                "Un comandante tiene una por rango de Guerra, y un lugarteniente, una. Ninguno puede darlas mientras esté incorporado a una unidad.\n\n\
             Ejemplo: Un comandante con Guerra 3 da una cuarta orden antes de pasar de asalto."
            ),
        ]
    },
    checks: &[
        Check::State(orders_given),
        Check::Step(orders_from_the_ranks),
    ],
};

fn orders_given(data: &GameData, state: &State) -> Vec<Finding> {
    // A position is checked just after the tracker moves, so the round that has ended counts too.
    let last_round = Turn::of(data, state).map_or(0, |turn| turn.index);
    let recent = Counter::all(data, state, CHARACTER).filter(|it| it.number("acted") >= last_round);
    let findings = recent.filter_map(|leader| {
        let most = match Role::of(&leader)? {
            Role::Commander => leader.number("warfare"),
            Role::Lieutenant => 1,
            Role::Hero => return None,
        };
        let (given, round) = (leader.number("orders"), leader.number("acted"));
        let message = say!(
            "{name} gave {given} orders in round {round}, and the limit is {most}",
            "{name} dio {given} órdenes en el asalto {round}, y el límite es {most}",
            name = leader.name(),
        );
        (given > most).then(|| leader.blame("orders", ORDERS.error(message)))
    });
    findings.collect()
}

fn orders_from_the_ranks(data: &GameData, step: &Step<'_>) -> Vec<Finding> {
    let orders = step.records.iter().filter(|it| it.what == "order");
    let leaders = orders.filter_map(|it| Counter::before(data, step, CHARACTER, it.get("leader")?));
    let findings = leaders.filter(|it| it.flag("attached")).map(|leader| {
        let message = say!(
            "{name} gave an order while attached to a unit",
            "{name} dio una orden mientras formaba parte de una unidad",
            name = leader.name(),
        );
        leader.blame("orders", ORDERS.error(message))
    });
    findings.collect()
}
