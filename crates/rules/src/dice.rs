//! Dice, and the totals that they can give.

mod band;
mod keep;
mod odds;
mod sample;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub use band::{Band, CoverageError};
pub use keep::Keep;
pub use odds::{Chance, Odds};
pub use sample::{Comparison, FairDice, mean_and_spread};

use crate::Text;
use crate::text::say;

const MAX_DICE: u32 = Dice::MAX_COUNT;
const MAX_SIDES: u32 = 1000;
/// One face in this many, at each end, makes an open die roll again.
const OPEN_SHARE: u32 = 20;

/// Why dice or a band of totals cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.explain().get(crate::Lang::En))]
#[non_exhaustive]
pub enum DiceError {
    /// Not written like `2d6+1`.
    NotDice,
    /// Too few or too many dice or sides.
    Size,
    /// Open, but not one die whose sides are a multiple of 20.
    CannotBeOpen,
    /// Not written like `3-5`.
    NotBand,
    /// The higher end comes first.
    Backwards,
    /// The roll keeps no dice or more than it rolls, or its dice are open or too large.
    CannotKeep,
}

impl DiceError {
    /// A hint on what to write instead.
    pub fn explain(self) -> Text {
        match self {
            Self::NotDice => say!(
                "write dice as `2d6`, `d10+5`, `4d6kh3` or `open d100`",
                "escribe los dados como `2d6`, `d10+5`, `4d6kh3` u `open d100`"
            ),
            Self::Size => say!(
                "roll 1 to {MAX_DICE} dice of 2 to {MAX_SIDES} sides",
                "tira de 1 a {MAX_DICE} dados de 2 a {MAX_SIDES} caras"
            ),
            Self::CannotBeOpen => say!(
                "an open roll is one die whose sides are a multiple of {OPEN_SHARE}",
                "una tirada abierta es un solo dado cuyas caras son múltiplo de {OPEN_SHARE}"
            ),
            Self::NotBand => say!(
                "write totals as `7`, `3-5`, `-10..-1`, `176+` or `..0`",
                "escribe los totales como `7`, `3-5`, `-10..-1`, `176+` o `..0`"
            ),
            Self::Backwards => say!("put the lower total first", "pon primero el total menor"),
            Self::CannotKeep => {
                let most = Keep::MAX_SIDES;
                say!(
                    "keep from one die to all of them, of up to {most} sides and not open",
                    "quédate con entre uno y todos los dados, de hasta {most} caras y no abiertos"
                )
            }
        }
    }
}

/// A roll such as `2d6+1`, `4d6kh3` or `open d100+50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    count: u32,
    sides: u32,
    plus: i32,
    open: bool,
    keep: Option<Keep>,
}

impl Dice {
    /// The most dice in one roll.
    pub const MAX_COUNT: u32 = 100;

    /// How many dice are rolled.
    pub fn count(self) -> u32 {
        self.count
    }

    /// How many sides each has.
    pub fn sides(self) -> u32 {
        self.sides
    }

    /// The modifier that is added to their sum.
    pub fn plus(self) -> i32 {
        self.plus
    }

    /// Which of them count, unless all do.
    pub fn keep(self) -> Option<Keep> {
        self.keep
    }

    /// For an open roll, how many faces at each end roll again.
    pub fn open_faces(self) -> Option<u32> {
        self.open.then_some(self.sides / OPEN_SHARE)
    }

    /// The totals that can come up, with a net modifier from `lowest` to `highest`.
    pub fn totals(self, lowest: i32, highest: i32) -> Band {
        let counted = self.keep.map_or(self.count, Keep::count);
        let total = |face: u32, modifier: i32| {
            (!self.open)
                .then(|| i64::from(counted * face) + i64::from(self.plus) + i64::from(modifier))
        };
        Band::new(total(1, lowest), total(self.sides, highest))
    }

    /// What is added to the dice, as the last term of a sum: ` + 50`, ` − 1` or nothing.
    pub fn plus_as_term(self) -> String {
        match self.plus {
            0 => String::new(),
            plus @ 1.. => format!(" + {plus}"),
            plus => format!(" − {}", plus.unsigned_abs()),
        }
    }

    /// The total, given a `die` that returns each face rolled.
    pub fn total(self, mut die: impl FnMut() -> u32) -> i64 {
        let faces: Vec<_> = (0..self.count).map(|_| die()).collect();
        let [kept, _] = self.keep.unwrap_or(Keep::Highest(self.count)).split(&faces);
        let first: u32 = kept.iter().sum();
        let mut total = i64::from(first) + i64::from(self.plus);
        if let Some(faces) = self.open_faces() {
            let is_high = |face: u32| face > self.sides - faces;
            let sign = if first <= faces { -1 } else { 1 };
            let mut again = first <= faces || is_high(first);
            while again {
                let face = die();
                total += sign * i64::from(face);
                again = is_high(face);
            }
        }
        total
    }
}

impl FromStr for Dice {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Self, DiceError> {
        let text = text.trim().to_lowercase().replace('−', "-");
        let (open, text) = text
            .strip_prefix("open")
            .map_or((false, &*text), |rest| (true, rest));
        let (count, rest) = text.split_once('d').ok_or(DiceError::NotDice)?;
        let (sides, plus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
        let number = |digits: &str| digits.trim().parse::<u32>().map_err(|_| DiceError::NotDice);
        let count = if count.trim().is_empty() {
            1
        } else {
            number(count)?
        };
        let (sides, keep) = match sides.split_once('k') {
            None => (sides, None),
            Some((sides, kept)) => match kept.strip_prefix('l') {
                Some(kept) => (sides, Some(Keep::Lowest(number(kept)?))),
                None => {
                    let kept = kept.strip_prefix('h').unwrap_or(kept);
                    (sides, Some(Keep::Highest(number(kept)?)))
                }
            },
        };
        let sides = number(sides)?;
        let plus = match plus.split_at_checked(1) {
            None => 0,
            Some((sign, digits)) => {
                let plus = format!("{sign}{}", digits.trim()).parse::<i16>();
                plus.map_err(|_| DiceError::NotDice)?.into()
            }
        };
        if !(1..=MAX_DICE).contains(&count) || !(2..=MAX_SIDES).contains(&sides) {
            return Err(DiceError::Size);
        }
        if open && (count != 1 || sides % OPEN_SHARE != 0) {
            return Err(DiceError::CannotBeOpen);
        }
        let can_keep =
            |keep: Keep| (1..=count).contains(&keep.count()) && sides <= Keep::MAX_SIDES && !open;
        if !keep.is_none_or(can_keep) {
            return Err(DiceError::CannotKeep);
        }
        Ok(Self {
            count,
            sides,
            plus,
            open,
            keep: keep.filter(|keep| keep.count() < count),
        })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let open = if self.open { "open " } else { "" };
        write!(f, "{open}{}d{}", self.count, self.sides)?;
        if let Some(keep) = self.keep {
            keep.fmt(f)?;
        }
        if self.plus != 0 {
            write!(f, "{:+}", self.plus)?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Dice {
    type Error = DiceError;

    fn try_from(text: String) -> Result<Self, DiceError> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn total(dice: &str, faces: &[u32]) -> i64 {
        let mut faces = faces.iter().copied();
        let total = dice
            .parse::<Dice>()
            .unwrap()
            .total(|| faces.next().unwrap());
        assert_eq!(faces.next(), None, "{dice} left a die unrolled");
        total
    }

    #[test]
    fn dice_are_read_as_people_write_them() {
        for (typed, read) in [
            ("2D6", "2d6"),
            (" d10 + 5", "1d10+5"),
            ("Open d100 − 3", "open 1d100-3"),
            ("6d6 k4 + 1", "6d6kh4+1"),
            ("2d20KL1", "2d20kl1"),
            ("3d6kh3", "3d6"),
        ] {
            assert_eq!(typed.parse::<Dice>().unwrap().to_string(), read);
        }
    }

    #[test]
    fn bad_dice_say_why() {
        for (typed, error) in [
            ("six", DiceError::NotDice),
            ("2d6+", DiceError::NotDice),
            ("0d6", DiceError::Size),
            ("d1", DiceError::Size),
            ("open 2d100", DiceError::CannotBeOpen),
            ("open d6", DiceError::CannotBeOpen),
            ("4d6k", DiceError::NotDice),
            ("4d6k0", DiceError::CannotKeep),
            ("4d6k5", DiceError::CannotKeep),
            ("2d1000k1", DiceError::CannotKeep),
        ] {
            assert_eq!(typed.parse::<Dice>(), Err(error), "{typed}");
        }
    }

    #[test]
    fn an_open_roll_goes_on_only_on_high_faces() {
        assert_eq!(total("open d100+50", &[95]), 145);
        assert_eq!(total("open d100", &[6]), 6);
        assert_eq!(total("open d100", &[96, 100, 3]), 199);
        assert_eq!(total("open d100", &[5, 96, 2]), -93);
        assert_eq!(total("2d6-1", &[6, 6]), 11);
    }

    #[test]
    fn only_the_dice_that_are_kept_count() {
        assert_eq!(total("6d6kh4", &[1, 1, 6, 5, 6, 3]), 20);
        assert_eq!(total("3d20kl2+1", &[9, 20, 4]), 14);
        let dice: Dice = "6d6kh4".parse().unwrap();
        assert_eq!(dice.totals(0, 0).to_string(), "4..24");
    }

    #[test]
    fn modifiers_widen_the_totals() {
        let totals = |dice: &str| dice.parse::<Dice>().unwrap().totals(-2, 3).to_string();
        assert_eq!(totals("2d6+1"), "1..16");
        assert_eq!(totals("open d100"), "..");
    }
}
