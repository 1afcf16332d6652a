//! Renders a game as one self-contained web page. The template escapes every value, and has no
//! script.
//!
//! The fields of the `Serialize` structs here and in the submodules are the keys that
//! `templates/report` uses.

mod books;
mod chart;
mod counters;
mod dice;
mod forces;
mod map;

use std::path::{Path, PathBuf};

use liege_findings::{FoldedFinding, Style, count_summary, details, manual, severity_label};
use liege_rules::{Finding, GameData, Lang, SIDES, Severity, Standings, State, Text, Turn, say};
use liege_text::printable;
use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, UndefinedBehavior};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::validate::Verdict;

/// The colour for a piece with no side, and for a side with no colour.
const GREY: &str = "#6f6a60";

/// The data that every part of the page is built from.
struct ReportInput<'a> {
    verdict: &'a Verdict,
    /// The verdict's findings, with repeats folded.
    findings: Vec<FoldedFinding<'a>>,
    data: &'a GameData,
    state: State,
    survey: Standings,
    sides: Vec<Side>,
    lang: Lang,
}

#[derive(Clone, Serialize)]
struct Side {
    #[serde(skip)]
    id: String,
    name: String,
    color: String,
    /// The text colour: black or white, whichever is readable on `color`.
    ink: &'static str,
}

/// The template's context.
#[derive(Serialize)]
struct Page<'a> {
    lang: Lang,
    module: &'a str,
    version: &'a str,
    turn: Option<String>,
    files: Vec<String>,
    tally: String,
    worst: Severity,
    withheld: bool,
    standings: Vec<Standing>,
    maps: Vec<map::MapView>,
    /// The SVG that defines the images of their counters.
    images: String,
    findings: Vec<FindingCard>,
    charts: Vec<chart::Chart>,
    books: Vec<books::Ledger>,
    dice: dice::DiceTable,
    forces: Vec<forces::Roster>,
}

/// A side's players and its latest totals.
#[derive(Serialize)]
struct Standing {
    side: Side,
    players: Vec<String>,
    figures: Vec<(String, i64)>,
}

/// One finding. Its number is also on its pin on the map.
#[derive(Serialize)]
struct FindingCard {
    number: usize,
    rule: String,
    weight: Severity,
    grade: String,
    message: String,
    file: Option<String>,
    details: Vec<(String, String)>,
    /// The findings that are folded into this one, a line each.
    folded: Vec<String>,
    /// The paragraphs of the rule's page in the manual.
    explanation: Vec<String>,
    is_pinned: bool,
}

/// Renders the HTML page for `verdict`. `files` are the paths that were validated.
pub fn page(verdict: &Verdict, files: &[PathBuf], style: Style) -> Result<String> {
    let lang = style.lang;
    let no_data = GameData::default();
    let data = verdict.loaded_module.game_data().unwrap_or(&no_data);
    let last = verdict.periods.last();
    let input = ReportInput {
        verdict,
        findings: style.fold(&verdict.findings),
        data,
        state: verdict.position.state(data),
        survey: last
            .map(|period| period.standings.clone())
            .unwrap_or_default(),
        sides: sides(data, lang),
        lang,
    };
    let images = counters::Images::default();
    let (maps, pages) = (map::views(&input, &images), manual::pages(Some(data)));
    let card = |(number, finding): (usize, &FoldedFinding<'_>)| {
        let page = pages.iter().find(|page| page.id == finding.finding.rule);
        let is_pinned = maps.iter().any(|map| map.shows(number));
        input.card(number, finding, page, is_pinned)
    };
    let weights = verdict.findings.iter().map(Finding::effective_severity);
    render(&Page {
        lang,
        module: verdict.loaded_module.module.name(),
        version: verdict.loaded_module.module.version(),
        turn: Turn::of(data, &input.state)
            .map(|turn| input.localize(&turn.name))
            .or_else(|| {
                let turn = verdict.position.turns.first()?;
                let text = turn.text.as_ref()?;
                Some(match turn.tracker.trim() {
                    "" => text.clone(),
                    tracker => format!("{tracker}: {text}"),
                })
            }),
        files: files.iter().map(|path| file_name(path)).collect(),
        tally: input.localize(&count_summary(&verdict.findings)),
        worst: weights.max().unwrap_or(Severity::Note),
        withheld: input.state.withheld,
        standings: input.standings(),
        findings: (1..).zip(&input.findings).map(card).collect(),
        charts: chart::charts(&input),
        books: books::ledgers(&input),
        dice: dice::table(&input),
        forces: forces::rosters(&input),
        maps,
        images: images.definitions(&verdict.loaded_module.module),
    })
}

fn render(page: &Page<'_>) -> Result<String> {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_loader(|name| {
        let bytes = liege_templates::read(&format!("templates/report/{name}"));
        Ok(bytes.map(|bytes| liege_text::decode(bytes).into_owned()))
    });
    let template = environment.get_template("page.html");
    let html = template.and_then(|template| template.render(Serde(page)));
    html.map_err(Error::Report)
}

/// The last part of a path. The page is sent to others, who have no use for the writer's folders.
fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn sides(data: &GameData, lang: Lang) -> Vec<Side> {
    let rows = data.tables.get(SIDES).into_iter().flat_map(|it| &it.rows);
    rows.map(|(id, row)| {
        let color = row.values.get("color").map(ToString::to_string);
        Side::new(id, row.name.get(lang), color.as_deref().unwrap_or(GREY))
    })
    .collect()
}

impl Side {
    /// Creates a side. A colour that is not `#rrggbb` is replaced by grey, since it goes into CSS.
    fn new(id: &str, name: &str, color: &str) -> Self {
        let digits = color.strip_prefix('#').filter(|digits| digits.len() == 6);
        let Some(rgb) = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()) else {
            return Self::new(id, name, GREY);
        };
        let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
        let is_light = 299 * red + 587 * green + 114 * blue > 150_000;
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            color: format!("#{rgb:06x}"),
            ink: if is_light { "#1c1813" } else { "#ffffff" },
        }
    }

    fn none() -> Self {
        Self::new("", "", GREY)
    }
}

impl ReportInput<'_> {
    /// The text in the page's language, with control characters escaped.
    fn localize(&self, text: &Text) -> String {
        printable(text.get(self.lang)).into_owned()
    }

    fn side(&self, id: Option<&str>) -> Side {
        let side = self.sides.iter().find(|side| Some(&*side.id) == id);
        side.cloned().unwrap_or_else(Side::none)
    }

    /// The sides that have a total other than zero in any period.
    fn active_sides(&self) -> impl Iterator<Item = &Side> {
        self.sides.iter().filter(|side| {
            let periods = self.verdict.periods.iter();
            let mut figures = periods.flat_map(|period| &period.standings.statistics);
            figures.any(|figure| figure.of_side(&side.id) != 0)
        })
    }

    /// A map's or a place's name, in the page's language if the module has it.
    fn place(&self, name: &str) -> String {
        let maps = self.data.maps.iter();
        let mut names = maps.flat_map(|(id, map)| {
            let places = self.data.places(id).map(|(_, name)| name);
            places.chain([&map.name])
        });
        names
            .find(|text| text.matches(name))
            .map_or_else(|| name.to_owned(), |text| self.localize(text))
    }

    fn standings(&self) -> Vec<Standing> {
        let standing = |side: &Side| {
            let name = &self.data.tables[SIDES].rows[&side.id].name;
            let players = self.state.players.iter();
            let players = players.filter(|it| it.side == side.id || name.matches(&it.side));
            let figures = self.survey.statistics.iter();
            Standing {
                side: side.clone(),
                players: players.map(|player| player.name.clone()).collect(),
                figures: figures
                    .map(|figure| (self.localize(&figure.name), figure.of_side(&side.id)))
                    .collect(),
            }
        };
        self.active_sides().map(standing).collect()
    }

    fn card(
        &self,
        number: usize,
        folded: &FoldedFinding<'_>,
        page: Option<&manual::Page>,
        is_pinned: bool,
    ) -> FindingCard {
        let finding = folded.finding;
        let line = |other: &&Finding| {
            let file = other.file.as_deref().map(|it| file_name(it.as_ref()));
            let step = (other.step).map(|step| self.localize(&say!("step {step}", "paso {step}")));
            let parts = [file, step, Some(self.localize(&other.message))];
            parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
        };
        // Instance ids mean nothing on a page, where the pin shows the place.
        let mut shown = finding.clone();
        shown.pieces.clear();
        shown.location = shown.location.map(|name| self.place(&name));
        FindingCard {
            number,
            rule: finding.rule.clone(),
            weight: finding.effective_severity(),
            grade: self.localize(&severity_label(finding)),
            message: self.localize(&finding.message),
            file: finding.file.as_deref().map(|it| file_name(it.as_ref())),
            details: details(&FoldedFinding::from(&shown))
                .map(|(label, text)| (self.localize(&label), self.localize(&text)))
                .collect(),
            folded: (folded.repeats.iter().chain(&folded.overflow))
                .map(line)
                .collect(),
            explanation: page.map(|it| it.paragraphs(self.lang)).unwrap_or_default(),
            is_pinned,
        }
    }
}
