//! Rolls dice and tables, or calculates their odds, and formats the result as text.

mod odds_table;

use indexmap::IndexMap;
use liege_rules::suggest::suggest;
use liege_rules::{
    Chance, Columns, CustomDice, Dice, Field, GameData, Lang, Odds, Row, Table, Text, say,
};
use liege_text::printable;

use crate::value_text::{labelled_values, value_text};
use odds_table::{OddsTable, percent};

type Result<T, E = RollError> = std::result::Result<T, E>;

/// Why a roll or its odds cannot be given.
#[derive(Debug, thiserror::Error)]
pub enum RollError {
    /// There are too many ways for the dice to fall.
    #[error("these odds cannot be given exactly: their fractions need more than 128 bits")]
    TooLarge,
    /// A total is in two rows.
    #[error("the table's rows overlap")]
    OverlappingRows,
    /// Custom dice have no faces, or there are none or too many to roll.
    #[error("the module's dice are damaged")]
    DamagedDice,
    /// A modifier was given for the custom dice with this name, which show only symbols.
    #[error("the faces of `{0}` have no values, so there is no total to modify")]
    NoTotal(String),
    /// The column that was asked for is not in the table.
    #[error("the table has no column `{typed}`; {hint}")]
    UnknownColumn {
        /// The column, as it was typed.
        typed: String,
        /// The nearest column, or all of them.
        hint: String,
    },
}

/// Rolls dice and tables, or gives their odds, as text.
pub struct Roller {
    /// The language of the text.
    pub lang: Lang,
    /// The number added to each total.
    pub modifier: i32,
    /// The source of the rolls, or `None` to give the odds instead.
    pub rng: Option<fastrand::Rng>,
}

impl Roller {
    /// Rolls numbered dice, or lists the chance of each total.
    pub fn dice(&mut self, dice: Dice) -> Result<String> {
        let name = self.dice_name(dice);
        if let Some((sum, _)) = self.roll(dice) {
            return Ok(format!("{name}: {sum}\n"));
        }
        let odds = Odds::of(dice, self.modifier).ok_or(RollError::TooLarge)?;
        // For an open-ended roll, list only the totals that take up to two dice.
        let (sides, plus) = (
            i64::from(dice.sides()),
            i64::from(dice.plus() + self.modifier),
        );
        let shown = dice
            .open_faces()
            .map(|_| (plus + 1 - sides, plus + 2 * sides));
        Ok(format!("{name}\n{}", self.totals(&odds, shown)?))
    }

    /// Rolls `dice` on a table, or lists the chance of each result. `column` picks one column, by
    /// its name or by the odds or number that select it.
    pub fn table(
        &mut self,
        data: &GameData,
        table: &Table,
        dice: Dice,
        column: Option<&str>,
    ) -> Result<String> {
        let (lang, name) = (self.lang, table.name.get(self.lang));
        let title = printable(&format!("{name} ({})", self.dice_name(dice))).into_owned();
        let columns = match column {
            Some(column) => vec![self.column(table, column)?],
            None => table
                .fields
                .iter()
                .filter(|_| table.columns.is_some())
                .collect(),
        };
        let cell = |row: &Row, (id, field): (&String, &Field)| {
            let value = row.values.get(id);
            value.map_or("-".into(), |_| value_text(data, &field.holds, value, lang))
        };
        let beyond = self.say(say!("(beyond the table)", "(fuera de la tabla)"));

        if let Some((sum, total)) = self.roll(dice) {
            let Some((_, row)) = table.row_for(total) else {
                return Ok(format!("{title}: {sum}\n{beyond}\n"));
            };
            let heading = |field: &Field| field.name.get(lang).to_owned();
            let details = match &columns[..] {
                [] => labelled_values(data, table, row, lang),
                _ => columns
                    .iter()
                    .map(|&it| (heading(it.1), cell(row, it)))
                    .collect(),
            };
            let details = details
                .iter()
                .map(|(name, value)| format!("  {name}: {value}"));
            let lines = std::iter::once(row.name.get(lang).to_owned()).chain(details);
            let lines = lines
                .filter(|line| !line.is_empty())
                .map(|line| printable(&line).into_owned() + "\n");
            return Ok(format!("{title}: {sum}\n{}", lines.collect::<String>()));
        }

        let odds = Odds::of(dice, self.modifier).ok_or(RollError::TooLarge)?;
        let mut rows = Vec::new();
        for (row, band) in table.rows.values().filter_map(|row| Some((row, row.roll?))) {
            rows.push((
                row,
                band,
                odds.between(band.low(), band.high())
                    .ok_or(RollError::TooLarge)?,
            ));
        }
        // A modifier can take the total past either end.
        let below = rows.iter().map(|it| it.1.low()).min().flatten();
        let above = rows
            .iter()
            .map(|it| it.1.high())
            .collect::<Option<Vec<_>>>();
        let above = above.and_then(|highs| highs.into_iter().max());
        let ends = [
            below.map(|low| odds.between(None, Some(low - 1))),
            above.map(|high| odds.between(Some(high + 1), None)),
        ];
        let missed = ends
            .into_iter()
            .flatten()
            .try_fold(Chance::NONE, |sum, it| sum.or(it?));
        let missed = Some(missed.ok_or(RollError::TooLarge)?).filter(|it| *it != Chance::NONE);

        let mut text = title + "\n";
        if columns.is_empty() {
            let mut odds_table =
                self.odds_table([say!("Roll", "Tirada"), say!("Result", "Resultado")]);
            for (row, band, chance) in &rows {
                let mut result = row.name.get(lang).to_owned();
                if result.is_empty() {
                    let details = labelled_values(data, table, row, lang)
                        .into_iter()
                        .map(|(name, value)| format!("{name}: {value}"));
                    result = details.collect::<Vec<_>>().join(", ");
                }
                odds_table.add([band.to_string(), result], *chance);
            }
            missed.inspect(|&chance| odds_table.add([String::new(), beyond.clone()], chance));
            text += &odds_table.to_string();
        } else {
            let mut odds_table =
                self.odds_table([say!("Column", "Columna"), say!("Result", "Resultado")]);
            for column in columns {
                let mut results = IndexMap::new();
                for (row, _, chance) in &rows {
                    let sum = results.entry(cell(row, column)).or_insert(Chance::NONE);
                    *sum = sum.or(*chance).ok_or(RollError::OverlappingRows)?;
                }
                results.extend(missed.map(|chance| (beyond.clone(), chance)));
                let mut heading = column.1.name.get(lang).to_owned();
                for (result, chance) in results {
                    odds_table.add([std::mem::take(&mut heading), result], chance);
                }
            }
            text += &odds_table.to_string();
        }
        Ok(text)
    }

    /// Rolls dice with custom faces, or lists the chances of each face and of each total.
    pub fn custom(&mut self, dice: &CustomDice) -> Result<String> {
        let (lang, faces) = (self.lang, &dice.faces);
        if faces.is_empty() || dice.count > 100 {
            return Err(RollError::DamagedDice);
        }
        let title = printable(dice.name.get(lang));
        let has_values = faces.iter().any(|face| face.value.is_some());
        if self.modifier != 0 && !has_values {
            return Err(RollError::NoTotal(title.to_string()));
        }
        if let Some(rng) = &mut self.rng {
            let rolled: Vec<_> = (0..dice.count)
                .map(|_| &faces[rng.u32(..faces.len() as u32) as usize])
                .collect();
            let names: Vec<_> = rolled
                .iter()
                .map(|face| printable(face.name.get(lang)))
                .collect();
            let mut text = format!("{title}: {}", names.join(", "));
            if has_values {
                let sum: i64 = rolled
                    .iter()
                    .filter_map(|face| face.value)
                    .map(i64::from)
                    .sum();
                text += &format!(
                    "{} = {}",
                    term(self.modifier.into()),
                    sum + i64::from(self.modifier)
                );
            }
            return Ok(text + "\n");
        }

        let mut odds_table = self.odds_table([
            say!("Face", "Cara"),
            say!("Dice that show it", "Dados que la sacan"),
        ]);
        let names: indexmap::IndexSet<_> = faces.iter().map(|face| face.name.get(lang)).collect();
        for name in names {
            let shows: Vec<_> = faces
                .iter()
                .map(|face| i32::from(face.name.get(lang) == name))
                .collect();
            let odds = Odds::of_faces(&shows, dice.count, 0).ok_or(RollError::TooLarge)?;
            let mut label = name.to_owned();
            // With one die, the line for a count of 0 would add nothing.
            for count in odds.totals().filter(|&count| count > 0 || dice.count > 1) {
                let chance = odds
                    .between(Some(count), Some(count))
                    .ok_or(RollError::TooLarge)?;
                odds_table.add([std::mem::take(&mut label), count.to_string()], chance);
            }
        }
        let mut text = format!("{title}\n{odds_table}");
        if has_values {
            let values: Vec<_> = faces.iter().map(|face| face.value.unwrap_or(0)).collect();
            let odds =
                Odds::of_faces(&values, dice.count, self.modifier).ok_or(RollError::TooLarge)?;
            text += &format!("\n{}", self.totals(&odds, None)?);
        }
        Ok(text)
    }

    /// The column that `typed` names, or that those odds or that number pick.
    fn column<'t>(&self, table: &'t Table, typed: &str) -> Result<(&'t String, &'t Field)> {
        let is_named = |(id, field): &(&String, &Field)| {
            id.eq_ignore_ascii_case(typed) || field.name.matches(typed)
        };
        let number = |text: &str| text.trim().parse::<i32>().ok().map(i64::from);
        // As in play: the last column that is reached, or else the first.
        let picked = || match table.columns.as_ref()? {
            Columns::Odds(odds) => {
                let (attack, defence) = typed.split_once(':')?;
                let (attack, defence) = (number(attack)?, number(defence)?);
                let is_reached =
                    |&[a, b]: &[i32; 2]| defence * i64::from(a) <= attack * i64::from(b);
                Some(odds.iter().rposition(is_reached).unwrap_or(0))
            }
            Columns::Bands(bands) => {
                let number = number(typed)?;
                Some(
                    bands
                        .iter()
                        .rposition(|band| band.low() <= Some(number))
                        .unwrap_or(0),
                )
            }
            _ => None,
        };
        let column = table
            .fields
            .iter()
            .find(is_named)
            .or_else(|| table.fields.get_index(picked()?));
        column.ok_or_else(|| {
            let hint = suggest(typed, table.fields.keys().map(String::as_str));
            RollError::UnknownColumn {
                typed: typed.to_owned(),
                hint: hint.get(Lang::En).to_owned(),
            }
        })
    }

    /// Rolls, unless the odds are wanted, and gives the sum written out and its total.
    fn roll(&mut self, dice: Dice) -> Option<(String, i64)> {
        let (rng, mut faces) = (self.rng.as_mut()?, Vec::new());
        let total = dice.total(|| {
            let face = rng.u32(1..=dice.sides());
            faces.push(face);
            face
        });
        let total = total + i64::from(self.modifier);
        let mut dropped = String::new();
        if let Some(keep) = dice.keep() {
            let [kept, rest] = keep.split(&faces);
            let rest = Vec::from_iter(rest.iter().map(u32::to_string)).join(", ");
            dropped = self.say(say!(" (dropped {rest})", " (descarta {rest})"));
            faces = kept;
        }
        let falls = dice.open_faces().is_some_and(|open| faces[0] <= open);
        let later = faces[1..]
            .iter()
            .map(|&face| i64::from(face) * if falls { -1 } else { 1 });
        let terms: String = later
            .chain([dice.plus().into(), self.modifier.into()])
            .map(term)
            .collect();
        let sum = if terms.is_empty() {
            total.to_string()
        } else {
            format!("{}{terms} = {total}", faces[0])
        };
        Some((sum + &dropped, total))
    }

    /// A line for each total, or for each of those `shown` and for the rest at either end.
    fn totals(&self, odds: &Odds, shown: Option<(i64, i64)>) -> Result<String> {
        let is_shown = |total: &i64| shown.is_none_or(|(low, high)| (low..=high).contains(total));
        let mut lines =
            Vec::from_iter(shown.map(|(low, _)| (format!("..{}", low - 1), None, Some(low - 1))));
        lines.extend(
            odds.totals()
                .filter(is_shown)
                .map(|it| (it.to_string(), Some(it), Some(it))),
        );
        lines.extend(shown.map(|(_, high)| (format!("{}+", high + 1), Some(high + 1), None)));

        let mut odds_table = self
            .odds_table([say!("Total", "Total"), say!("Or more", "O más")])
            .with_numeric_labels();
        for (label, low, high) in lines {
            let [chance, or_more] =
                [high, None].map(|high| odds.between(low, high).ok_or(RollError::TooLarge));
            odds_table.add([label, percent(or_more?)], chance?);
        }
        Ok(odds_table.to_string())
    }

    fn dice_name(&self, dice: Dice) -> String {
        format!("{dice}{}", term(self.modifier.into()))
    }

    fn say(&self, text: Text) -> String {
        text.get(self.lang).to_owned()
    }

    fn odds_table(&self, headings: [Text; 2]) -> OddsTable {
        OddsTable::new(
            headings.map(|it| self.say(it)),
            self.say(say!("Chance", "Probabilidad")),
        )
    }
}

/// ` + 3` or ` - 3`, and nothing for 0.
fn term(number: i64) -> String {
    match number {
        0 => String::new(),
        1.. => format!(" + {number}"),
        _ => format!(" - {}", number.unsigned_abs()),
    }
}
