//! The totals that pick a row of a dice table.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::DiceError;

/// A run of totals, which may be open at either end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Band {
    // The ends of `i64` stand for no end. Totals are read as `i32`, so `low - 1` never overflows.
    low: i64,
    high: i64,
}

/// How the rows of a dice table fail to cover its totals exactly once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoverageError {
    /// No row has these totals.
    Gap {
        /// The totals.
        totals: Band,
        /// The index of a row next to the gap, if there is one.
        beside: Option<usize>,
    },
    /// Two rows have these totals.
    Overlap {
        /// The totals.
        totals: Band,
        /// The indexes of the rows, in order.
        rows: [usize; 2],
    },
    /// No roll picks the row with this index.
    Unreachable(usize),
}

impl Band {
    pub(super) fn new(low: Option<i64>, high: Option<i64>) -> Self {
        Self {
            low: low.unwrap_or(i64::MIN),
            high: high.unwrap_or(i64::MAX),
        }
    }

    /// The lowest total, if there is one.
    pub fn low(self) -> Option<i64> {
        (self.low != i64::MIN).then_some(self.low)
    }

    /// The highest total, if there is one.
    pub fn high(self) -> Option<i64> {
        (self.high != i64::MAX).then_some(self.high)
    }

    /// Whether `total` is in the band.
    pub fn contains(self, total: i64) -> bool {
        (self.low..=self.high).contains(&total)
    }

    fn shared_with(self, other: Self) -> Option<Self> {
        let shared = Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        };
        (shared.low <= shared.high).then_some(shared)
    }

    /// Every way in which `rows` fail to cover these totals exactly once.
    pub fn coverage_errors(self, rows: &[Self]) -> Vec<CoverageError> {
        let mut errors = Vec::new();
        let mut reachable = Vec::new();
        for (index, &row) in rows.iter().enumerate() {
            match row.shared_with(self) {
                Some(_) => reachable.push((index, row)),
                None => errors.push(CoverageError::Unreachable(index)),
            }
        }
        reachable.sort_by_key(|(_, row)| row.low);

        // The row that reaches highest so far.
        let mut top: Option<(usize, Self)> = None;
        for (index, row) in reachable {
            let uncovered = top.map_or(self.low, |(_, top)| top.high.saturating_add(1));
            if let Some((other, totals)) = top.and_then(|(i, top)| Some((i, top.shared_with(row)?)))
            {
                errors.push(CoverageError::Overlap {
                    totals,
                    rows: [other.min(index), other.max(index)],
                });
            } else if row.low > uncovered {
                let totals = Self {
                    low: uncovered,
                    high: row.low - 1,
                };
                errors.push(CoverageError::Gap {
                    totals,
                    beside: Some(index),
                });
            }
            if top.is_none_or(|(_, top)| row.high > top.high) {
                top = Some((index, row));
            }
        }
        match top {
            None => errors.push(CoverageError::Gap {
                totals: self,
                beside: None,
            }),
            Some((index, top)) if top.high < self.high => {
                let totals = Self {
                    low: top.high + 1,
                    high: self.high,
                };
                errors.push(CoverageError::Gap {
                    totals,
                    beside: Some(index),
                });
            }
            Some(_) => {}
        }
        errors
    }
}

impl FromStr for Band {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = text.trim().replace(['−', '–', '—'], "-");
        let total = |text: &str| match text.trim().parse::<i32>() {
            Ok(total) => Ok(Some(i64::from(total))),
            Err(_) => Err(DiceError::NotBand),
        };
        let end = |text: &str| {
            if text.trim().is_empty() {
                Ok(None)
            } else {
                total(text)
            }
        };
        // A dash at the very start is a minus sign.
        let dash = text.match_indices('-').map(|(at, _)| at).find(|&at| at > 0);
        let band = if let Some((low, high)) = text.split_once("..") {
            Self::new(end(low)?, end(high)?)
        } else if let Some(low) = text.strip_suffix('+') {
            Self::new(total(low)?, None)
        } else if let Some(at) = dash {
            Self::new(total(&text[..at])?, total(&text[at + 1..])?)
        } else {
            Self::new(total(&text)?, total(&text)?)
        };
        if band.low > band.high {
            Err(DiceError::Backwards)
        } else {
            Ok(band)
        }
    }
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low(), self.high()) {
            (Some(low), Some(high)) if low == high => write!(f, "{low}"),
            (Some(low), Some(high)) => write!(f, "{low}..{high}"),
            (Some(low), None) => write!(f, "{low}+"),
            (None, Some(high)) => write!(f, "..{high}"),
            (None, None) => f.write_str(".."),
        }
    }
}

impl TryFrom<String> for Band {
    type Error = DiceError;

    fn try_from(text: String) -> Result<Self, DiceError> {
        text.parse()
    }
}

impl From<Band> for String {
    fn from(band: Band) -> Self {
        band.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn band(text: &str) -> Band {
        text.parse().unwrap()
    }

    fn errors(totals: &str, rows: &str) -> Vec<CoverageError> {
        band(totals).coverage_errors(&rows.split_whitespace().map(band).collect::<Vec<_>>())
    }

    #[test]
    fn bands_are_read_as_people_write_them() {
        for (typed, read) in [
            ("7", "7"),
            ("01–05", "1..5"),
            ("-10--1", "-10..-1"),
            ("-3", "-3"),
            ("176 +", "176+"),
            ("..0", "..0"),
        ] {
            assert_eq!(band(typed).to_string(), read);
        }
        assert_eq!("5-3".parse::<Band>(), Err(DiceError::Backwards));
        assert_eq!("5-".parse::<Band>(), Err(DiceError::NotBand));
    }

    #[test]
    fn each_fault_names_its_totals_and_rows() {
        assert_eq!(errors("..", "..0 1-90 91+"), []);
        assert_eq!(
            errors("1-10", "1-5 7-10"),
            [CoverageError::Gap {
                totals: band("6"),
                beside: Some(1)
            }]
        );
        assert_eq!(
            errors("1-20", "15-20 1-15"),
            [CoverageError::Overlap {
                totals: band("15"),
                rows: [0, 1]
            }]
        );
        assert_eq!(errors("2-12", "1 2-12"), [CoverageError::Unreachable(0)]);
        assert_eq!(
            errors("..", "..5"),
            [CoverageError::Gap {
                totals: band("6+"),
                beside: Some(0)
            }]
        );
    }

    proptest! {
        #[test]
        fn no_fault_means_each_total_has_one_row(rows in prop::collection::vec((1..=6i64, 0..3i64), 0..5)) {
            let rows: Vec<_> = rows.iter().map(|&(low, more)| Band { low, high: low + more }).collect();
            let exact = (1..=6).all(|total| rows.iter().filter(|row| row.contains(total)).count() == 1);
            prop_assert_eq!(band("1-6").coverage_errors(&rows).is_empty(), exact);
        }
    }
}
