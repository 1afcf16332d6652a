//! A module's dice buttons, and how to tell their reports in the chat.

use super::Module;
use crate::Element;

/// One of Vassal's own dice buttons.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiceButton {
    /// Its name, with which the names of its properties start.
    pub name: String,
    /// The text on the button.
    pub label: String,
    /// The dice that it rolls.
    pub dice: ButtonDice,
    /// The format of its report, with the `*` that Vassal puts before it.
    format: String,
}

/// The dice of a [`DiceButton`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ButtonDice {
    /// Numbered dice that are all alike.
    Numbered(NumberedDice),
    /// Dice with faces of their own: the value of each face of each die.
    Symbolic(Vec<Vec<i32>>),
    /// Dice that the player chooses at each roll, or that are kept by their faces.
    Unknown,
}

/// The settings of a button of numbered dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct NumberedDice {
    /// How many are rolled.
    pub count: u32,
    /// How many sides each has.
    pub sides: u32,
    /// How many of them count.
    pub kept: u32,
    /// Whether those are the lowest, and not the highest.
    pub keeps_lowest: bool,
    /// What is added to each die.
    pub plus_each: i32,
    /// What is added to their sum.
    pub plus_total: i32,
    /// Whether the result is the sum, and not a list of the dice.
    pub reports_total: bool,
}

/// What a button's line in the chat says.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiceReport<'a> {
    /// The value of `$result$`, if the format has it.
    pub result: Option<&'a str>,
    /// The player's name, if the format has it.
    pub player: Option<&'a str>,
}

impl Module {
    /// The module's dice buttons, without those that are its own Java code.
    pub fn dice_buttons(&self) -> Vec<DiceButton> {
        let all = self.build_file.descendants();
        all.filter_map(DiceButton::read).collect()
    }
}

impl DiceButton {
    fn read(element: &Element) -> Option<Self> {
        let (format, dice) = match element.built_in_class()? {
            "DiceButton" => (
                "reportFormat",
                NumberedDice::read(element).map_or(ButtonDice::Unknown, ButtonDice::Numbered),
            ),
            "SpecialDiceButton" => {
                let value = |face: &Element| face.get_or_empty("value").parse().unwrap_or(0);
                let faces = |die: &Element| die.children_of("SpecialDieFace").map(value).collect();
                let dice = element.children_of("SpecialDie").map(faces);
                ("format", ButtonDice::Symbolic(dice.collect()))
            }
            _ => return None,
        };
        let format = element.get(format);
        let format = format.unwrap_or("** $name$ = $result$ *** &lt;$PlayerName$&gt;");
        let space = if format.starts_with('*') { "" } else { " " };
        let name = element.get_or_empty("name");
        let label = element.get("text").filter(|text| !text.is_empty());
        Some(Self {
            name: name.to_owned(),
            label: crate::plain_text(label.unwrap_or(name)).into_owned(),
            dice,
            format: format!("*{space}{format}"),
        })
    }

    /// The global property to which each roll assigns its result.
    pub fn result_property(&self) -> String {
        format!("{}_result", self.name)
    }

    /// Reads a chat line, if it fits the button's format. A format that is an expression fits nothing,
    /// and nor does one with too few words of its own to tell it from other reports.
    pub fn report<'a>(&self, line: &'a str) -> Option<DiceReport<'a>> {
        let format = self.format.replace("$name$", &self.name);
        let words = format.split('$').step_by(2).flat_map(str::chars);
        if words.filter(|c| c.is_alphanumeric()).count() < 2 {
            return None;
        }
        let mut parts = format.split('$');
        let mut rest = line.strip_prefix(parts.next()?)?;
        let mut report = DiceReport::default();
        while let Some(variable) = parts.next() {
            let text = parts.next()?;
            let (value, after) = match parts.clone().next() {
                Some(_) => rest.split_once(text)?,
                None => (rest.strip_suffix(text)?, ""),
            };
            match variable {
                "result" => report.result = Some(value),
                "PlayerName" | "playerName" => report.player = Some(value),
                _ => {}
            }
            rest = after;
        }
        rest.is_empty().then_some(report)
    }
}

impl NumberedDice {
    fn read(element: &Element) -> Option<Self> {
        let is_free = |lock| element.flag_or("prompt", false) && !element.flag_or(lock, false);
        if ["lockDice", "lockSides", "lockPlus", "lockAdd"]
            .into_iter()
            .any(is_free)
        {
            return None;
        }
        let count = element.get("nDice")?.parse().ok()?;
        let option = element.get("keepOption");
        let kept = match option.filter(|_| element.flag_or("keepDice", false)) {
            None => count,
            Some("l" | "s") => element.get("keepCount")?.parse().ok()?,
            Some(_) => return None,
        };
        Some(Self {
            count,
            sides: element.get("nSides")?.parse().ok()?,
            kept: u32::min(kept, count),
            keeps_lowest: option == Some("s"),
            plus_each: element.get_or_empty("plus").parse().unwrap_or(0),
            plus_total: element.get_or_empty("addToTotal").parse().unwrap_or(0),
            reports_total: element.flag_or("reportTotal", false),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{DiceButton, Element};

    fn report(format: &str, line: &str) -> Option<String> {
        let button = Element::new("VASSAL.build.module.DiceButton")
            .with("name", "2d6")
            .with("reportFormat", format);
        let report = DiceButton::read(&button)?.report(line)?;
        Some(format!("{:?} {:?}", report.result, report.player))
    }

    #[test]
    fn a_line_is_read_by_its_buttons_format() {
        let usual = "** $name$ = $result$ *** <$PlayerName$>";
        assert_eq!(
            report(usual, "*** 2d6 = 3,4 *** <A > B>").unwrap(),
            r#"Some("3,4") Some("A > B")"#
        );
        assert_eq!(report(usual, "*** 1d6 = 3 *** <Ana>"), None);
        assert_eq!(report("$result$", "* Ox moves"), None);
        assert_eq!(report("costs 5$", "* costs 5"), None);
    }
}
