//! The gold that a step's deeds cost or bring.

use super::{Deed, Reason, Scene};
use crate::corlud::catalog::TableValue;
use crate::corlud::formulas::Errand;
use crate::corlud::law::Constant;
use crate::corlud::realm::{Area, Side, Standing};

/// A change in a side's gold, wherever it is kept.
pub struct Due {
    pub side: Side,
    pub reason: Reason,
    pub amount: i64,
    /// The county whose takings may pay for it.
    pub county: Option<Area>,
    pub values: Vec<TableValue>,
}

struct Dues(Vec<Due>);

impl Dues {
    fn add(
        &mut self,
        side: &Side,
        reason: Reason,
        amount: i64,
        values: &[&TableValue],
    ) -> &mut Due {
        let values = values
            .iter()
            .map(|&table_value| table_value.clone())
            .collect();
        self.0.push_mut(Due {
            side: side.clone(),
            reason,
            amount,
            county: None,
            values,
        })
    }

    /// What a treasury holds once all that is due so far is booked.
    fn balance(&self, scene: &Scene<'_>, side: &Side) -> i64 {
        let own = self
            .0
            .iter()
            .filter(|due| due.side == *side && due.reason != Reason::Tax);
        scene.realm.treasury(side).map_or(0, |it| it.gold) + own.map(|due| due.amount).sum::<i64>()
    }

    fn of_unit(&mut self, scene: &Scene<'_>, deed: &Deed) -> Option<()> {
        let Scene {
            law, realm, seen, ..
        } = scene;
        let (unit, reason, cost, values) = match deed {
            Deed::Recruit { unit, level } => {
                let unit = seen.units.get(unit)?;
                (
                    unit,
                    Reason::Recruit,
                    law.price(&unit.id, level),
                    law.price_values(&unit.id, level).to_vec(),
                )
            }
            Deed::Reinforce { unit } => {
                let unit = realm.units.get(unit)?;
                (
                    unit,
                    Reason::Reinforce,
                    law.reinforcing(unit)?,
                    vec![&unit.id.cost],
                )
            }
            Deed::Reform { unit } => {
                let unit = realm.units.get(unit)?;
                (
                    unit,
                    Reason::Reform,
                    law.reforming(unit)?,
                    vec![&unit.id.cost],
                )
            }
            Deed::Equip { unit, item } => (
                seen.units.get(unit)?,
                Reason::Equip,
                item.cost.value,
                vec![&item.cost],
            ),
            _ => return None,
        };
        self.add(&unit.owner, reason, -cost, &values)
            .county
            .clone_from(&unit.token.at);
        Some(())
    }

    fn of(&mut self, scene: &Scene<'_>, deed: &Deed) -> Option<()> {
        let Scene {
            law, realm, seen, ..
        } = scene;
        match deed {
            Deed::Found { side, .. } => {
                self.add(side, Reason::SetUp, law[Constant::TroopGold].value, &[])
            }
            Deed::Event { side, event, .. } => {
                if realm.stands(side, Standing::Founding) {
                    self.add(
                        side,
                        Reason::SetUp,
                        law[Constant::StartingTreasury].value,
                        &[],
                    );
                }
                let amount = event.gold.value.max(-self.balance(scene, side).max(0));
                self.add(side, Reason::Event, amount, &[&event.gold])
            }
            // Whether these two are right is for other checks to say.
            Deed::Tax { county, amount, .. } => {
                self.add(&realm.county(county)?.owner, Reason::Tax, *amount, &[])
            }
            Deed::Books { side, books } => self.add(side, Reason::Books, books.saved, &[]),
            Deed::Hire { piece } => {
                let wizard = seen.wizards.get(piece).map(|wizard| &wizard.id.cost);
                let cost =
                    wizard.or_else(|| Some(law.agent_for_hire(seen.agents.get(piece)?).1))?;
                self.add(seen.piece(piece)?.1, Reason::Hire, -cost.value, &[cost])
            }
            Deed::Agent(attempt) => {
                let is_bribe = matches!(attempt.errand, Errand::Bribery { .. });
                let reason = if is_bribe {
                    Reason::Bribe
                } else {
                    Reason::Poison
                };
                self.add(
                    seen.piece(&attempt.agent)?.1,
                    reason,
                    -law.errand_cost(attempt.errand),
                    &[],
                )
            }
            Deed::Plunder {
                side,
                county,
                razed: None,
            } => {
                let loot = law.plunder(realm.county(county)?);
                self.add(
                    side,
                    Reason::Plunder,
                    loot.total,
                    &loot.values.iter().collect::<Vec<_>>(),
                )
            }
            Deed::Owner { county, to, .. } => {
                let loser = &realm
                    .county(county)
                    .filter(|county| county.is_home())?
                    .owner;
                let ransom = law.ransom(self.balance(scene, loser));
                self.add(loser, Reason::Home, -ransom, &[]);
                self.add(to, Reason::Home, if to.playable { ransom } else { 0 }, &[])
            }
            _ => return self.of_unit(scene, deed),
        };
        Some(())
    }
}

/// Before any of the step's deeds is carried out.
pub fn dues(scene: &Scene<'_>) -> Vec<Due> {
    let mut dues = Dues(Vec::new());
    for deed in scene.deeds {
        dues.of(scene, deed);
    }
    dues.0
}
