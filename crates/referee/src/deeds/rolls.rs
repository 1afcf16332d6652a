//! Finds the dice that a step rolled, in scripts' records and in what dice buttons leave in the log.

use liege_rules::{Dice, FairDice, GameData, Record};
use liege_vassal::game::{Game, Step};
use liege_vassal::module::{ButtonDice, DiceButton, Module, NumberedDice};
use liege_vassal::save::speaker;

use crate::loaded_module::LoadedModule;

/// The dice that give one result.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DiceKind {
    /// One die or the total of several, written as `d6` or `4d6kh3`.
    Numbered(String),
    /// The total of a button's dice, which have these faces.
    Symbolic(String, Vec<Vec<i32>>),
    /// Dice of which only a name is known.
    Unknown(String),
}

/// One roll of one or more dice.
pub(crate) struct Roll {
    /// The name of the table, the dice or the button, by which a second try is known.
    pub name: String,
    pub kind: DiceKind,
    /// Each result, without the modifiers that are known. Empty if the log has none.
    pub results: Vec<i64>,
    /// The outcome, for a finding. Empty if only the chat has it.
    pub shown: String,
    /// The player whom its report names.
    pub player: Option<String>,
    /// Whether the viewer may know no more of it than the chat says.
    pub is_secret: bool,
}

impl DiceKind {
    fn die(sides: u32) -> Self {
        Self::Numbered(format!("d{sides}"))
    }

    pub fn name(&self) -> String {
        let (Self::Numbered(name) | Self::Symbolic(name, _) | Self::Unknown(name)) = self;
        name.clone()
    }

    /// The odds of each result, if they are known.
    pub fn fair(&self) -> Option<FairDice> {
        match self {
            Self::Numbered(dice) => FairDice::of(dice.parse().ok()?),
            Self::Symbolic(_, faces) => FairDice::of_faces(faces),
            Self::Unknown(_) => None,
        }
    }
}

impl Roll {
    /// A roll whose dice and results are not known.
    fn named(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            kind: DiceKind::Unknown(name.to_owned()),
            results: Vec::new(),
            shown: String::new(),
            player: None,
            is_secret: false,
        }
    }

    /// The same roll with its dice and results, if both are known.
    fn measured(mut self, measure: Option<(DiceKind, Vec<i64>)>) -> Self {
        if let Some(known) = measure {
            (self.kind, self.results) = known;
        }
        self
    }
}

/// What a module says of its dice.
pub(super) struct RollReader<'m> {
    data: Option<&'m GameData>,
    /// Each dice button, with the property that takes its result.
    buttons: Vec<(DiceButton, String)>,
    /// For each of Liege's buttons of open dice, the property that takes each face, and the die's sides.
    open_dice: Vec<(&'m str, u32)>,
}

impl<'m> RollReader<'m> {
    pub fn new(loaded: Option<&'m LoadedModule>) -> Self {
        let module = loaded.map(|loaded| &loaded.module);
        let buttons = module.into_iter().flat_map(Module::dice_buttons);
        let buttons = buttons.map(|button| {
            let property = button.result_property();
            (button, property)
        });
        Self {
            data: loaded.and_then(LoadedModule::game_data),
            buttons: buttons.collect(),
            open_dice: module.map(open_dice).unwrap_or_default(),
        }
    }

    /// The rolls of `step`, which `game` must have just played. `is_secret` is about its `records`.
    pub fn read(
        &self,
        step: &Step,
        game: &Game<'_>,
        records: &[Record],
        is_secret: bool,
    ) -> Vec<Roll> {
        if step.is_undo {
            return Vec::new();
        }
        let recorded = records.iter().filter_map(|it| self.recorded(it));
        let mut rolls = Vec::from_iter(recorded.map(|roll| Roll { is_secret, ..roll }));
        if !records.is_empty() {
            return rolls;
        }
        for &(property, sides) in &self.open_dice {
            let faces = numbers(game.values_assigned(property)).filter(|it| !it.is_empty());
            let measure = faces.map(|faces| (DiceKind::die(sides), faces));
            rolls.extend(measure.map(|it| Roll::named(property).measured(Some(it))));
        }
        let mut properties = Vec::new();
        for (button, property) in &self.buttons {
            let results = game.values_assigned(property);
            if results.is_empty() || properties.contains(&property) {
                continue;
            }
            properties.push(property);
            // Buttons with one name share a property, so the log does not say whose dice these were.
            let mut namesakes = self.buttons.iter().filter(|(_, it)| it == property);
            let is_known = namesakes.all(|(it, _)| it.dice == button.dice);
            let report = step.chat.iter().find_map(|line| button.report(line));
            rolls.extend(results.into_iter().map(|result| Roll {
                is_secret: step.withheld,
                ..pressed(
                    button,
                    Some(result).filter(|_| is_known),
                    report.and_then(|it| it.player),
                )
            }));
        }
        // Old versions of Vassal set no property, 3.6 leaves it out of an appended log, and Java code
        // sets none that is known.
        if rolls.is_empty() {
            rolls.extend(step.chat.iter().filter_map(|line| self.reported(line)));
        }
        rolls
    }

    fn recorded(&self, record: &Record) -> Option<Roll> {
        let name = record.get("dice").filter(|_| record.what == "roll")?;
        let (faces, total) = (record.get("faces")?, record.get("total")?);
        let table = self.data.and_then(|data| data.tables.get(name)?.dice);
        let written = name.trim_start_matches("pool-").replace("open-", "open ");
        let dice: Option<Dice> = table.or_else(|| written.parse().ok());
        let measure = dice.map(|it| DiceKind::die(it.sides()));
        let shown = match faces == total {
            true => total.to_owned(),
            false => format!("{total} ({})", faces.replace(',', ", ")),
        };
        let roll = Roll::named(name).measured(measure.zip(numbers(faces.split(','))));
        Some(Roll { shown, ..roll })
    }

    fn reported(&self, line: &str) -> Option<Roll> {
        let mut buttons = self.buttons.iter();
        let read = buttons.find_map(|(button, _)| Some((button, button.report(line)?)));
        match read {
            Some((button, report)) => Some(pressed(button, report.result, report.player)),
            None => in_vassals_style(line),
        }
    }
}

/// A roll of a dice button.
fn pressed(button: &DiceButton, result: Option<&str>, player: Option<&str>) -> Roll {
    let results = result.and_then(|result| numbers(result.split(',')));
    let measure = results.and_then(|results| match &button.dice {
        ButtonDice::Numbered(dice) => Some(without_modifiers(*dice, &results)),
        ButtonDice::Symbolic(faces) if faces.iter().flatten().all(|&it| it == 0) => None,
        ButtonDice::Symbolic(faces) => Some((
            DiceKind::Symbolic(button.label.clone(), faces.clone()),
            results,
        )),
        ButtonDice::Unknown => Some((DiceKind::Unknown(button.label.clone()), results)),
    });
    Roll {
        name: button.name.clone(),
        player: player.map(str::to_owned),
        ..Roll::named(&button.label).measured(measure)
    }
}

/// The faces that a button of numbered dice rolled, or their total if the log lacks some of them.
fn without_modifiers(dice: NumberedDice, results: &[i64]) -> (DiceKind, Vec<i64>) {
    let NumberedDice {
        count, sides, kept, ..
    } = dice;
    let (each, on_total) = (i64::from(dice.plus_each), i64::from(dice.plus_total));
    if kept == count && !dice.reports_total {
        let faces = results.iter().map(|result| result - each);
        return (DiceKind::die(sides), faces.collect());
    }
    let added = each.saturating_mul(kept.into());
    let added = added.saturating_add(if dice.reports_total { on_total } else { 0 });
    let kind = match (count, kept == count, dice.keeps_lowest) {
        (1, ..) => DiceKind::die(sides),
        (_, true, _) => DiceKind::Numbered(format!("{count}d{sides}")),
        (_, false, true) => DiceKind::Numbered(format!("{count}d{sides}kl{kept}")),
        (_, false, false) => DiceKind::Numbered(format!("{count}d{sides}kh{kept}")),
    };
    (
        kind,
        vec![results.iter().sum::<i64>().saturating_sub(added)],
    )
}

/// Reads a line such as `*** (Rally DR) 4,1 *** <Ana>`. Modules whose dice are Java code often keep this
/// look of Vassal's own reports.
fn in_vassals_style(line: &str) -> Option<Roll> {
    let (said, rest) = line.strip_prefix("*** ")?.split_once(" ***")?;
    let (name, result) = said.trim_end().rsplit_once(' ')?;
    let results = numbers(result.split(','))?;
    let rest = rest.trim_start();
    let end = rest.find("&gt;").map(|at| at + 4);
    let end = end.or_else(|| Some(rest.find('>')? + 1))?;
    let signature = format!("{} - ", &rest[..end]);
    Some(Roll {
        results,
        player: Some(speaker(&signature)?.to_owned()),
        ..Roll::named(name.trim_end_matches(['=', ' ']))
    })
}

/// The properties of Liege's buttons of open dice, which draw each face with `Random(1,SIDES)`.
fn open_dice(module: &Module) -> Vec<(&str, u32)> {
    let properties = module.build_file().descendants();
    let dice = properties.filter_map(|property| {
        let name = property.get("name")?;
        name.strip_prefix("liege_roll.")?.strip_suffix(".die")?;
        let (_, range) = property
            .children
            .first()?
            .get("propChanger")?
            .split_once("Random(1")?;
        let (sides, _) = range.trim_start_matches(['\\', ',']).split_once(')')?;
        Some((name, sides.parse().ok()?))
    });
    dice.collect()
}

fn numbers<'t>(texts: impl IntoIterator<Item = &'t str>) -> Option<Vec<i64>> {
    let numbers = texts.into_iter().map(|text| text.trim().parse::<i32>());
    numbers.map(|it| it.ok().map(i64::from)).collect()
}
