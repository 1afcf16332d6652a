//! Each seat's counts of records and serials, as an export holds them.

use liege_rules::{Record, Seat};
use serde::{Deserialize, Serialize};

use super::Properties;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct SeatCounts {
    /// The side's id. `None` for the seat of players with no side.
    side: Option<String>,
    pub records: u32,
    pub serials: u32,
}

impl SeatCounts {
    /// The counts among a game's global properties.
    pub fn all(globals: &Properties) -> Vec<Self> {
        let count = |name: String| globals.get(&name)?.parse().ok();
        let names = globals
            .keys()
            .filter(|name| Seat::is_records_property(name));
        let sides = names.filter_map(|name| name.strip_prefix(Record::COUNT_PROPERTY));
        let sides = sides.map(|end| end.strip_prefix('.'));
        let counts = sides.filter_map(|side| {
            Some(Self {
                side: side.map(str::to_owned),
                records: count(seat(side).records_property())?,
                serials: count(seat(side).serials_property())?,
            })
        });
        counts.collect()
    }

    /// The global properties that hold these counts.
    pub fn properties(&self) -> [(String, String); 2] {
        let seat = seat(self.side.as_deref());
        [
            (seat.records_property(), self.records.to_string()),
            (seat.serials_property(), self.serials.to_string()),
        ]
    }
}

/// A seat, as far as the names of its properties go.
fn seat(side: Option<&str>) -> Seat<'_> {
    Seat {
        side: side.unwrap_or_default(),
        ..Seat::NO_SIDE
    }
}
