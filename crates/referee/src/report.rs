//! Lays a game out as a web page: its digest, replay, findings, books and pieces.
//!
//! The templates in `templates/report` write all the markup, escape every value, and need no script.
//! The fields of the `Serialize` structs here and in the submodules are the keys that they use. The
//! viewer, from `web/src/viewer`, then adds the replay, which it draws from the `scene`.

mod books;
mod chart;
mod dice;
mod findings;
mod forces;
mod gallery;
mod images;
mod map;
mod scene;
mod templates;
mod ways;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use liege_findings::Style;
use liege_rules::{Finding, GameData, Lang, SIDES, Standings, State, Text};
use liege_text::printable;
use serde::Serialize;

pub use images::Images;

use crate::digest::Digest;
use crate::error::Result;
use crate::loaded_module::LoadedModule;
use crate::timeline::Spots;
use crate::validate::Verdict;
use crate::wording::{Wording, side_color};
use findings::FindingCards;

/// The data that every part of the page is built from.
struct ReportInput<'a> {
    verdict: &'a Verdict,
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
}

/// The viewer's markup, and the images that it draws.
pub struct Viewer {
    /// The markup, to put inside a page that has the viewer's style sheet and script.
    pub html: String,
    /// The images, by the numbers that the markup gives them.
    pub images: Images,
}

/// The last position as SVG, and the SVG that defines every image. Only a report has them.
type Stills = fn(
    &ReportInput<'_>,
    &[map::ShownMap<'_>],
    &FindingCards,
    &mut Images,
) -> (Vec<map::MapView>, String);

/// The context of the templates for a game.
#[derive(Serialize)]
struct GamePage<'a> {
    lang: Lang,
    version: &'a str,
    files: Vec<String>,
    digest_text: String,
    digest: Digest,
    findings: FindingCards,
    standings: Vec<Standing>,
    /// The last position, for a reader with no scripts.
    maps: Vec<map::MapView>,
    /// The SVG that defines the images, in a report.
    images: String,
    /// The replay, as JSON.
    scene: String,
    charts: Vec<chart::Chart>,
    books: Vec<books::Ledger>,
    dice: dice::DiceTable,
    forces: Vec<forces::Roster>,
}

/// The context of the template for a module alone.
#[derive(Serialize)]
struct ModulePage<'a> {
    lang: Lang,
    name: &'a str,
    version: &'a str,
    findings: FindingCards,
    gallery: gallery::Gallery,
}

/// A side's players and its latest totals.
#[derive(Serialize)]
struct Standing {
    side: Side,
    players: Vec<String>,
    figures: Vec<(String, i64)>,
}

/// A game as one HTML file that needs no other. `files` are the paths that were validated.
pub fn page(verdict: &Verdict, files: &[PathBuf], style: Style) -> Result<String> {
    let stills: Stills = |input, shown, findings, images| {
        (map::views(input, shown, findings, images), images.to_svg())
    };
    Ok(game(verdict, files, style, Some(stills))?.html)
}

/// The same viewer as in a [`page`], but with its images apart.
pub fn game_viewer(verdict: &Verdict, files: &[PathBuf], style: Style) -> Result<Viewer> {
    game(verdict, files, style, None)
}

/// The viewer for the `findings` on a module or on its source, with its gallery if there is a module.
/// `name` stands in for that of a module that could not be read or built.
pub fn module_viewer(
    name: &str,
    loaded: Option<&Arc<LoadedModule>>,
    findings: &[Finding],
    style: Style,
) -> Result<Viewer> {
    let mut images = Images::new(Vec::from_iter(loaded.cloned()), style.lang);
    let data = loaded.and_then(|it| it.game_data());
    let page = ModulePage {
        lang: style.lang,
        name: loaded.map_or(name, |it| it.module.name()),
        version: loaded.map_or("", |it| it.module.version()),
        findings: FindingCards::new(findings, data, style, |_| (None, None)),
        gallery: loaded
            .map(|it| gallery::of(it, style.lang, &mut images))
            .unwrap_or_default(),
    };
    let html = templates::render("module.html", &page)?;
    Ok(Viewer { html, images })
}

/// `stills` is passed in so that the web page, which has none, need not hold the decoders of images.
fn game(
    verdict: &Verdict,
    files: &[PathBuf],
    style: Style,
    stills: Option<Stills>,
) -> Result<Viewer> {
    let (lang, timeline, loaded) = (style.lang, &verdict.timeline, &verdict.loaded_module);
    let no_data = GameData::default();
    let data = loaded.game_data().unwrap_or(&no_data);
    let input = ReportInput {
        verdict,
        data,
        state: verdict.position.state(data),
        survey: verdict
            .periods
            .last()
            .map(|it| it.standings.clone())
            .unwrap_or_default(),
        sides: sides(data, lang),
        lang,
    };
    let spots = Spots::new(timeline, Some(data));
    let lead_to = |finding: &Finding| {
        let frame = finding
            .file
            .as_ref()
            .and_then(|it| timeline.frame_of(it, finding.step));
        let spot = |it| spots.of_finding(finding, it, &loaded.module, &verdict.position);
        (frame, frame.and_then(spot))
    };
    let findings = FindingCards::new(&verdict.findings, Some(data), style, lead_to);
    let ways = ways::of(
        &verdict.findings,
        &loaded.module,
        &verdict.position,
        lead_to,
    );
    let digest = Digest::of(verdict, style);
    let mut images = Images::new(timeline.modules.clone(), lang);
    let is_report = stills.is_some();
    let shown = map::shown(&input, is_report);
    let scene = scene::json(&input, &shown, &findings, &ways, digest.since, &mut images);
    let (maps, symbols) = stills
        .map(|draw| draw(&input, &shown, &findings, &mut images))
        .unwrap_or_default();
    let page = GamePage {
        lang,
        version: loaded.module.version(),
        files: files.iter().map(|path| file_name(path)).collect(),
        scene,
        maps,
        images: symbols,
        digest_text: digest.to_text(),
        digest,
        findings,
        standings: input.standings(),
        charts: chart::charts(&input),
        books: books::ledgers(&input),
        dice: dice::table(&input),
        forces: forces::rosters(&input),
    };
    let html = templates::render(if is_report { "page.html" } else { "game.html" }, &page)?;
    Ok(Viewer { html, images })
}

/// The last part of a path. The page is sent to others, who have no use for the writer's folders.
fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

fn sides(data: &GameData, lang: Lang) -> Vec<Side> {
    let rows = data.tables.get(SIDES).into_iter().flat_map(|it| &it.rows);
    rows.map(|(id, row)| Side {
        id: id.clone(),
        name: row.name.get(lang).to_owned(),
        color: side_color(data, Some(id)).css(),
    })
    .collect()
}

/// A map's or a place's name, in every language that the module has it in.
fn place_name(data: &GameData, name: &str) -> Text {
    let mut names = data.maps.iter().flat_map(|(id, map)| {
        let places = data.places(id).map(|(_, name)| name);
        places.chain([&map.name])
    });
    names
        .find(|text| text.matches(name))
        .cloned()
        .unwrap_or_else(|| name.into())
}

impl ReportInput<'_> {
    /// The text in the page's language, with control characters escaped.
    fn localize(&self, text: &Text) -> String {
        printable(text.get(self.lang)).into_owned()
    }

    fn wording(&self) -> Wording<'_> {
        let (data, main_map) = (self.verdict.loaded_module.game_data(), None);
        Wording { data, main_map }
    }

    fn side(&self, id: Option<&str>) -> Side {
        let side = self.sides.iter().find(|side| Some(&*side.id) == id);
        side.cloned().unwrap_or_else(|| Side {
            id: String::new(),
            name: String::new(),
            color: side_color(self.data, None).css(),
        })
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
        self.localize(&place_name(self.data, name))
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
}
