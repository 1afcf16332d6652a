//! What a county may do, how long it takes, and how its people take it.

use liege_rules::{Text, say};

use super::Sum;
use crate::corlud::catalog::{Culture, Density, Level, Ref, UnitType, Work, schema};
use crate::corlud::law::{Constant, CountyState, Law, StateResult, TaxLevel};
use crate::corlud::realm::{Clock, County, Realm, Side};

/// Why a county cannot do something this season.
#[derive(Clone, Debug)]
pub enum Bar {
    State(Ref<CountyState>),
    Building(Ref<Work>),
    Settling,
    Plague,
    Taxed,
    Recruited,
    Levied,
    LeviedThisYear,
    Unattacked,
}

impl Bar {
    /// Words to follow "but".
    pub fn wording(&self) -> Text {
        match self {
            Self::State(state) => say!(
                "its state is {state}",
                "su estado es {state}",
                state = state.name
            ),
            Self::Building(work) => say!(
                "it has a work in progress: {work}",
                "tiene una obra en curso: {work}",
                work = work.name
            ),
            Self::Settling => say!("it is being repopulated", "se está repoblando"),
            Self::Plague => say!("it has the plague", "sufre la peste"),
            Self::Taxed => say!(
                "it has paid taxes this season",
                "ya ha pagado impuestos esta estación"
            ),
            Self::Recruited => say!(
                "it has recruited this season",
                "ya ha reclutado esta estación"
            ),
            Self::Levied => say!(
                "it has called levies this season",
                "ha llamado a levas esta estación"
            ),
            Self::Unattacked => say!("nobody is attacking it", "nadie lo ataca"),
            Self::LeviedThisYear => say!(
                "it has already called them this year",
                "ya las ha llamado este año"
            ),
        }
    }
}

impl County {
    fn barred_unless(&self, allowed: bool) -> Option<Bar> {
        let state = (!allowed).then(|| Bar::State(self.state.clone()));
        let building = self.building.clone().map(Bar::Building);
        state
            .or(building)
            .or(self.settlers.as_ref().map(|_| Bar::Settling))
    }

    pub fn bar_to_tax(&self) -> Option<Bar> {
        self.barred_unless(self.state.taxes)
            .or(self.taxed.as_ref().map(|_| Bar::Taxed))
    }

    pub fn bar_to_recruits(&self, clock: Clock) -> Option<Bar> {
        self.barred_unless(self.state.recruits)
            .or(self.plague.then_some(Bar::Plague))
            .or((self.levied == clock.turn).then_some(Bar::Levied))
    }

    /// To starting a work or a repopulation.
    pub fn bar_to_work(&self, clock: Clock) -> Option<Bar> {
        let has_paid = self
            .taxed
            .as_ref()
            .is_some_and(|level| level.percent.value > 0);
        self.barred_unless(self.state.starts_works)
            .or(has_paid.then_some(Bar::Taxed))
            .or((self.recruits > 0).then_some(Bar::Recruited))
            .or((self.levied == clock.turn).then_some(Bar::Levied))
    }
}

impl Law<'_> {
    pub fn bar_to_levies(&self, county: &County, clock: Clock) -> Option<Bar> {
        let allowed = match (self.is_on("castle-levies"), county.has(schema::CASTLE)) {
            (true, true) => county.state.castle_levies,
            (false, false) => false,
            _ => county.state.levies,
        };
        let this_year = county.levied > 0 && Clock::year_of(county.levied) == clock.year();
        county
            .barred_unless(allowed)
            .or(county.plague.then_some(Bar::Plague))
            .or((county.recruits > 0).then_some(Bar::Recruited))
            .or(this_year.then_some(Bar::LeviedThisYear))
    }

    fn density_ranked(&self, rank: i64) -> Option<&Ref<Density>> {
        self.densities.iter().find(|density| density.rank == rank)
    }

    /// The population that a county counts as in its present state, if any.
    pub fn willing(&self, county: &County) -> Option<&Ref<Density>> {
        self.density_ranked(county.density.rank - county.state.density_lost)
    }

    /// How many units of one level a county recruits in a season, if it recruits no others.
    pub fn allowance(&self, county: &County, level: &Ref<Level>) -> i64 {
        let table_value = || {
            self.willing(county)?
                .recruits
                .get(self.levels.iter().position(|it| it == level)?)
        };
        table_value().map_or(0, |table_value| table_value.value)
    }

    /// Whether a county's people make this type of unit.
    pub fn raises(&self, county: &County, unit: &UnitType) -> bool {
        unit.culture == county.culture && unit.breed.min_density.rank <= county.density.rank
    }

    pub fn work_time(&self, county: &County, work: &Ref<Work>) -> i64 {
        work.time(&county.density, &county.terrain, &county.culture)
            .unwrap_or(1)
    }

    fn settling_turns(&self, density: &Ref<Density>) -> i64 {
        self.settling
            .get(&density.id)
            .map_or(0, |row| row.turns.value)
    }

    /// The population that settlers reach. A county's own people grow back to what it once held.
    pub fn settled_density<'a>(
        &self,
        county: &'a County,
        settlers: &'a Ref<Culture>,
    ) -> &'a Ref<Density> {
        let former = county
            .capacity
            .as_ref()
            .filter(|it| *settlers == county.culture && it.rank > county.density.rank);
        let room = former.unwrap_or(&county.density);
        std::cmp::min_by_key(room, &settlers.max_repopulated, |density| density.rank)
    }

    /// Strangers take the time of the whole population, even if they fill less of it.
    pub fn settling_time(&self, county: &County, settlers: &Ref<Culture>) -> i64 {
        let present = self.settling_turns(&county.density);
        if *settlers == county.culture {
            (self.settling_turns(self.settled_density(county, settlers)) - present).max(1)
        } else {
            present
        }
    }

    fn guards(&self, county: &County) -> i64 {
        self.settling
            .get(&county.density.id)
            .map_or(0, |row| row.guards.value)
    }

    /// Who is left, and how many, if a county is lost while strangers settle it.
    pub fn survivors(&self, county: &County) -> Option<(Ref<Culture>, Ref<Density>)> {
        let settlers = county
            .settlers
            .as_ref()
            .filter(|&it| *it != county.culture)?;
        let elapsed = self.settling_time(county, settlers) - county.turns_left;
        let most = self.settled_density(county, settlers).rank;
        let gained = self
            .densities
            .iter()
            .rfind(|it| it.rank <= most && self.settling_turns(it) <= elapsed)?;
        Some(
            match self.density_ranked(county.density.rank - gained.rank) {
                Some(natives) if natives.rank >= gained.rank => {
                    (county.culture.clone(), natives.clone())
                }
                _ => (settlers.clone(), gained.clone()),
            },
        )
    }

    /// How many turns a county's work or repopulation advances this season.
    pub fn pace(&self, realm: &Realm, county: &County) -> i64 {
        let guards = realm
            .units_in(&county.id)
            .filter(|unit| unit.owner == county.owner);
        let goes_on = match (&county.building, &county.settlers) {
            (Some(_), _) => county.state.works_go_on,
            (None, Some(settlers)) => {
                *settlers == county.culture || guards.map(|_| 1).sum::<i64>() >= self.guards(county)
            }
            (None, None) => false,
        };
        if goes_on {
            (1 + county.work_change).max(0)
        } else {
            0
        }
    }

    /// Adds how a county's culture regards a player's.
    pub(super) fn add_affinity(&self, sum: &mut Sum, realm: &Realm, county: &County, side: &Side) {
        let table_value = || {
            self.affinities
                .get(&county.culture.id)?
                .get(&realm.treasury(side)?.culture.as_ref()?.id)
        };
        if let Some(table_value) = table_value() {
            sum.add_times(&"CT2".into(), table_value, 1);
        }
    }

    pub(super) fn add_constant(&self, sum: &mut Sum, constant: Constant, times: impl TryInto<i64>) {
        sum.add_times(constant.name(self), &self[constant], times);
    }

    /// Its owner's units that come from a county and are in another.
    pub(super) fn troops_away<'a>(
        &self,
        realm: &'a Realm,
        county: &'a County,
    ) -> impl Iterator<Item = &'a str> {
        let natives = realm
            .live_units()
            .filter(|unit| unit.owner == county.owner && unit.origin.as_ref() == Some(&county.id));
        let places = natives.filter_map(|unit| unit.token.at.as_ref());
        places
            .filter(|&area| *area != county.id)
            .map(|area| area.id.as_str())
    }

    /// What a county adds to its roll on CT1.
    pub fn state_modifiers(&self, realm: &Realm, county: &County) -> Sum {
        let mut sum = Sum::default();
        sum.add(
            &say!(
                "Last result and recent events",
                "Último resultado y sucesos recientes"
            ),
            county.mood,
        );
        if let Some(level) = county.taxed.as_ref().or(self.taxes.get(TaxLevel::NONE)) {
            sum.add_times(
                &say!("Taxes: {level}", "Impuestos: {level}", level = level.name),
                &level.state_roll,
                1,
            );
        }
        self.add_affinity(&mut sum, realm, county, &county.owner);

        let is_near = |area: &&str| county.id.neighbours.iter().any(|it| it == area);
        let (near, far): (Vec<_>, Vec<_>) = self.troops_away(realm, county).partition(is_near);
        self.add_constant(&mut sum, Constant::Recruited, county.recruits);
        self.add_constant(&mut sum, Constant::TroopsNear, near.len());
        self.add_constant(&mut sum, Constant::TroopsFar, far.len());
        for (constant, applies) in [
            (Constant::Levied, county.levied == realm.clock.turn),
            (Constant::Isolated, realm.is_isolated(county)),
            (Constant::Repopulating, county.settlers.is_some()),
            (Constant::Home, county.is_home()),
            (
                Constant::Governor,
                realm.has_leader(&county.owner, &county.id, "governor"),
            ),
        ] {
            self.add_constant(&mut sum, constant, applies);
        }

        let mut occupiers = Sum::default();
        let present = realm
            .units_in(&county.id)
            .filter(|unit| unit.owner == county.owner);
        self.add_constant(&mut occupiers, Constant::Occupied, present.count());
        sum.add(
            Constant::Occupied.name(self),
            occupiers.total.min(self[Constant::OccupiedMost].value),
        );
        sum
    }

    /// Whether a county must roll its state, given its net modifier.
    pub fn must_roll(&self, county: &County, modifiers: i64) -> bool {
        match county.state.id.as_str() {
            _ if county.subdued => false,
            CountyState::UPRISING => false,
            CountyState::PACIFIED => !county.for_life && (county.shaken || modifiers < 0),
            _ => !county.for_life,
        }
    }

    pub fn state_result(&self, total: i64) -> Option<&Ref<StateResult>> {
        self.state_results.get(self.result("ct1", total)?)
    }
}
