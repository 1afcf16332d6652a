//! The seats at a game, and the counts of serials and records that each seat keeps.
//!
//! Two players online may act at the same moment. Each seat writes only its own counts, so neither
//! overwrites the other's.

use std::collections::BTreeMap;

use crate::state::{RECORDS, SERIALS};
use crate::{GameData, SIDES, Value};

/// A game's global properties.
type Properties = BTreeMap<String, String>;

/// A playable side, or no side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat<'d> {
    /// 0 for no side, and from 1 for the playable sides, in the order of their table.
    pub number: u32,
    /// The side's id. Empty for no side.
    pub side: &'d str,
}

impl<'d> Seat<'d> {
    /// The seat of a player who has taken no side.
    pub const NO_SIDE: Self = Self {
        number: 0,
        side: "",
    };

    /// Every seat of a game, in the order of their numbers.
    pub fn all(data: &'d GameData) -> impl Iterator<Item = Self> {
        let sides = data.tables.get(SIDES).into_iter().flat_map(|it| &it.rows);
        let playable = sides
            .filter(|(_, row)| row.values.get("playable") != Some(&Value::Flag(false)))
            .zip(1..)
            .map(|((side, _), number)| Self { number, side });
        std::iter::once(Self::NO_SIDE).chain(playable)
    }

    /// The seat of whoever plays `side`.
    pub fn of(data: &'d GameData, side: &str) -> Self {
        let mut seats = Self::all(data);
        seats.find(|it| it.side == side).unwrap_or(Self::NO_SIDE)
    }

    /// The property of a game that holds the last number that this seat gave as a serial.
    pub fn serials_property(self) -> String {
        self.property(SERIALS)
    }

    /// The property of a game that holds how many records this seat has written.
    pub fn records_property(self) -> String {
        self.property(RECORDS)
    }

    /// Whether a property is some seat's [`serials_property`](Self::serials_property).
    pub fn is_serials_property(name: &str) -> bool {
        is_property_of_a_seat(name, SERIALS)
    }

    /// Whether a property is some seat's [`records_property`](Self::records_property).
    pub fn is_records_property(name: &str) -> bool {
        is_property_of_a_seat(name, RECORDS)
    }

    /// Gives a new serial: higher than any so far, and one that no other seat can give.
    pub(crate) fn take_serial(self, data: &GameData, properties: &mut Properties) -> String {
        let seats = Seat::all(data).last().map_or(1, |last| last.number + 1);
        let highest = counts(properties, SERIALS).max().unwrap_or_default();
        let number = (highest / seats)
            .saturating_add(1)
            .saturating_mul(seats)
            .saturating_add(self.number);
        let property = self.serials_property();
        properties.insert(property, number.to_string());
        format!("#{number}")
    }

    /// Counts one more record, and gives its number.
    pub(crate) fn take_record_number(self, properties: &mut Properties) -> u32 {
        let kept = properties.entry(self.records_property()).or_default();
        let number = kept.parse::<u32>().unwrap_or_default().saturating_add(1);
        *kept = number.to_string();
        number
    }

    fn property(self, stem: &str) -> String {
        match self.side {
            "" => stem.to_owned(),
            side => format!("{stem}.{side}"),
        }
    }
}

fn is_property_of_a_seat(name: &str, stem: &str) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Each seat's value of the count whose property starts with `stem`.
pub(crate) fn counts(properties: &Properties, stem: &'static str) -> impl Iterator<Item = u32> {
    properties
        .iter()
        .filter(move |(name, _)| is_property_of_a_seat(name, stem))
        .filter_map(|(_, count)| count.parse().ok())
}
