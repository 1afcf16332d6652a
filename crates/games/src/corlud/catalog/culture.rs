//! The cultures of Corlud, and which of them fight beside or lead which.

use super::Density;
use super::rows::{Ref, RowReader, Rows, TableValue, TypedRow};

#[derive(Debug)]
pub struct Culture {
    led_by: Vec<String>,
    sometimes_led_by: Vec<String>,
    refuses: Vec<String>,
    pub max_density: Ref<Density>,
    pub max_repopulated: Ref<Density>,
    /// How many turns sooner its counties finish a work.
    pub turns_saved: TableValue,
    pub is_mountaineer: bool,
}

/// Whether troops follow a leader, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Acceptance {
    Never,
    OnOccasion,
    Always,
}

impl Culture {
    pub(super) fn read(row: &RowReader<'_>, densities: &Rows<Density>) -> Option<Self> {
        Some(Self {
            led_by: row.ids("led_by")?,
            sometimes_led_by: row.ids("sometimes_led_by")?,
            refuses: row.ids("refuses")?,
            max_density: row.one_of("max_density", densities)?,
            max_repopulated: row.one_of("max_repopulated", densities)?,
            turns_saved: row.table_value("turns_saved")?,
            is_mountaineer: row.flag("mountaineers")?,
        })
    }
}

impl TypedRow<Culture> {
    pub fn accepts(&self, leader: &Self) -> Acceptance {
        if self.led_by.contains(&leader.id) {
            Acceptance::Always
        } else if self.sometimes_led_by.contains(&leader.id) {
            Acceptance::OnOccasion
        } else {
            Acceptance::Never
        }
    }

    /// Whether this culture objects to `other`, whatever `other` thinks.
    pub fn refuses(&self, other: &Self) -> bool {
        self.refuses.contains(&other.id)
    }

    pub fn fights_beside(&self, other: &Self) -> bool {
        !self.refuses(other) && !other.refuses(self)
    }

    pub fn can_reach(&self, density: &Density) -> bool {
        density.rank <= self.max_density.rank
    }
}

/// A breed within a culture, such as uruks among orcs.
#[derive(Debug)]
pub struct Breed {
    pub culture: Option<Ref<Culture>>,
    pub min_density: Ref<Density>,
    /// Whether only a player of its culture recruits it.
    pub own_player: bool,
}

impl Breed {
    pub(super) fn read(
        row: &RowReader<'_>,
        cultures: &Rows<Culture>,
        densities: &Rows<Density>,
    ) -> Option<Self> {
        Some(Self {
            culture: row.one_of("culture", cultures),
            min_density: row.one_of("min_density", densities)?,
            own_player: row.flag("own_player")?,
        })
    }
}
