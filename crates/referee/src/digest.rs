//! Tells what happened in a game's files, in the game's own words, and whose move it now is.
//!
//! The fields of the `Serialize` structs are the keys that `templates/report/digest.html` uses.

mod entries;
mod pieces;
mod text;

use std::path::Path;

use liege_findings::Style;
use liege_rules::script::{Program, WhoseMove};
use liege_rules::{GameData, Seat, Statistic, Text, say};
use liege_text::printable;
use liege_vassal::save::{Fate, RosterEntry};
use serde::Serialize;

use crate::timeline::{Chapter, Frame, Spots, Timeline};
use crate::validate::Verdict;
use crate::wording::{Wording, busiest_map, joined};
use entries::{Part, Section, Teller};

/// What happened in each file of a game, in one language.
#[derive(Serialize)]
pub struct Digest {
    #[serde(skip)]
    style: Style,
    pub(crate) module: String,
    pub(crate) turn: Option<String>,
    /// Whose move it is, and what they must do.
    waiting: Vec<String>,
    files: Vec<FileDigest>,
    /// The first frame since the reader's last log.
    #[serde(skip)]
    pub(crate) since: usize,
    withheld: bool,
}

#[derive(Serialize)]
struct FileDigest {
    name: String,
    /// The players who act in it.
    players: String,
    /// Whether it is later than the reader's last log.
    is_new: bool,
    /// For each side whose statistics changed, a line that says how.
    totals: Vec<String>,
    periods: Vec<PeriodDigest>,
    /// What to say if there are no periods.
    when_empty: String,
}

/// The part of a file that falls in one turn.
#[derive(Serialize)]
struct PeriodDigest {
    name: Option<String>,
    sections: Vec<Section>,
}

impl Digest {
    /// The digest of a game that was validated with [`Books::Kept`](crate::Books::Kept).
    pub fn of(verdict: &Verdict, style: Style) -> Self {
        let (timeline, data) = (&verdict.timeline, verdict.loaded_module.game_data());
        let program = data.and_then(|data| Program::new(data).ok());
        let whose = program.as_ref().zip(data);
        let whose = whose.map(|(it, data)| it.whose_move(&verdict.position.state(data)));
        let whose = whose.unwrap_or_default();
        let teller = Teller {
            wording: Wording {
                data,
                main_map: busiest_map(verdict.position.pieces.iter()),
            },
            spots: Spots::new(timeline, data),
            has_headlines: program.is_some_and(|it| it.has_headlines()),
            lang: style.lang,
        };
        let first_new = first_new(verdict, &whose);
        let words = |text: &Text| printable(text.get(style.lang)).into_owned();
        let file = |(index, chapter): (usize, &Chapter)| {
            let before = index
                .checked_sub(1)
                .map(|it| &timeline.chapters[it].statistics[1]);
            let ends = [
                before.unwrap_or(&chapter.statistics[0]),
                &chapter.statistics[1],
            ];
            let mut players = Vec::new();
            for actor in timeline.frames[chapter.frames.clone()]
                .iter()
                .filter_map(|it| it.actor.as_ref())
            {
                let name = words(&actor.title());
                players.extend((!players.contains(&name)).then_some(name));
            }
            let name = Path::new(&chapter.path).file_name().unwrap_or_default();
            FileDigest {
                name: printable(&name.to_string_lossy()).into_owned(),
                players: players.join(", "),
                is_new: index >= first_new,
                totals: data
                    .iter()
                    .flat_map(|data| totals(data, ends))
                    .map(|it| words(&it))
                    .collect(),
                periods: periods(timeline, chapter, &teller),
                when_empty: words(&match chapter.frames.end {
                    0 | 1 if index == 0 => say!(
                        "A position, with no steps. A log also tells what happened.",
                        "Una posición, sin pasos. Un registro cuenta además lo ocurrido."
                    ),
                    _ => say!("Nothing to tell.", "Nada que contar."),
                }),
            }
        };
        let turn = timeline.frames.last().and_then(|it| it.turn.as_ref());
        Self {
            style,
            module: printable(verdict.loaded_module.module.name()).into_owned(),
            turn: turn.map(|it| words(&it.whole)),
            waiting: whose.lines.iter().map(words).collect(),
            files: timeline.chapters.iter().enumerate().map(file).collect(),
            since: timeline
                .chapters
                .get(first_new)
                .map_or(0, |it| it.frames.start),
            withheld: verdict.position.withheld,
        }
    }
}

/// The index of the first file after the reader's last log. The reader is the side whose view it is,
/// or else one whose move it is, or else whichever player has waited longest.
fn first_new(verdict: &Verdict, whose: &WhoseMove) -> usize {
    let Timeline {
        chapters, frames, ..
    } = &verdict.timeline;
    let data = verdict.loaded_module.game_data();
    let id = |side: &str| crate::deeds::Seat::side_called(side, data).id;
    let has_acted = |side: &str, chapter: &Chapter| {
        let mut sides = frames[chapter.frames.clone()]
            .iter()
            .filter_map(Frame::side);
        sides.any(|it| it.id == side)
    };
    let readers = match &verdict.side {
        Some(side) => vec![id(side)],
        None if !whose.sides.is_empty() => whose.sides.clone(),
        None => {
            let seated = verdict
                .position
                .players
                .iter()
                .filter(|it| it.side != RosterEntry::OBSERVER);
            seated.map(|it| id(&it.side)).collect()
        }
    };
    let after_own = readers.iter().map(|side| {
        let own = chapters.iter().rposition(|it| has_acted(side, it));
        own.map_or(0, |it| it + 1)
    });
    // Whoever made the last file is checking it before they send it.
    let last = chapters.len().saturating_sub(1);
    after_own.min().unwrap_or(0).min(last)
}

fn periods(timeline: &Timeline, chapter: &Chapter, teller: &Teller<'_>) -> Vec<PeriodDigest> {
    let period = |frame: usize| timeline.frames[frame].turn.as_ref().map(|it| &it.period);
    let mut parts = Vec::new();
    for (number, frame) in chapter.frames.clone().map(|it| (it, &timeline.frames[it])) {
        // A step belongs to the turn in which it was made, and a jump between files to the one that it reaches.
        let (made_in, reached) = (
            period(number - usize::from(frame.step.is_some())),
            period(number),
        );
        // A script may run on into the next turn, which the tracker announces in the chat.
        let next = reached.filter(|_| made_in != reached && frame.fate == Fate::Stands);
        let announcement =
            next.and_then(|next| frame.lines.iter().position(|it| it.announces(next)));
        let (lines, rest) = frame
            .lines
            .split_at(announcement.unwrap_or(frame.lines.len()));
        parts.push((
            made_in,
            Part {
                number,
                lines,
                frame: Some(frame),
            },
        ));
        parts.extend(next.map(|_| {
            (
                reached,
                Part {
                    number,
                    lines: rest,
                    frame: None,
                },
            )
        }));
    }
    let periods = parts.chunk_by(|a, b| a.0 == b.0).map(|parts| PeriodDigest {
        name: parts[0].0.map(|it| teller.words(it)),
        sections: teller.sections(parts.iter().map(|(_, part)| *part)),
    });
    periods.filter(|it| !it.sections.is_empty()).collect()
}

/// A line such as `Red: Gold 120 (+30), Units 4 (−1)` for each side whose statistics changed.
fn totals(data: &GameData, [before, after]: [&Vec<Statistic>; 2]) -> Vec<Text> {
    let line = |seat: Seat<'_>| {
        let changes = before.iter().zip(after).filter_map(|(before, after)| {
            let now = after.of_side(seat.side);
            let change =
                Some(now.saturating_sub(before.of_side(seat.side))).filter(|&it| it != 0)?;
            let figures = format!("{now} ({change:+})").replace('-', "−");
            Some(say!(
                "{name} {figures}",
                "{name} {figures}",
                name = after.name
            ))
        });
        let (changes, side) = (Vec::from_iter(changes), data.side_name(seat.side));
        (!changes.is_empty()).then(|| joined([side, joined(changes, ", ")], ": "))
    };
    Seat::all(data).skip(1).filter_map(line).collect()
}
