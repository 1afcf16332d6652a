//! Seeded random games, in which GNU Go says what is legal and what is captured.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use liege_games::go::{Board, Colour, IllegalMove, Point};
use liege_rules::Grid;

use super::{GO, errors, play};

/// Each board's scenario, its lines, how many games are played on it, and their length.
const SERIES: [(&str, i32, u64, usize); 3] = [
    ("nine", 9, 180, 130),
    ("thirteen", 13, 16, 240),
    ("nineteen", 19, 4, 480),
];
/// How many games on the smallest board are also played by the module's script and audited, which
/// is far slower.
const SCRIPTED: u64 = 8;

/// A GNU Go process, driven through the Go Text Protocol.
struct GnuGo {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl GnuGo {
    fn start() -> Self {
        // Debian keeps it off root's PATH.
        let started = ["gnugo", "/usr/games/gnugo"]
            .into_iter()
            .find_map(|program| {
                let mut command = Command::new(program);
                command.args(["--mode", "gtp"]);
                command
                    .stdin(Stdio::piped())
                    .stdout(Stdio::piped())
                    .spawn()
                    .ok()
            });
        let mut process = started.expect("gnugo is installed");
        let replies = BufReader::new(process.stdout.take().unwrap());
        Self { process, replies }
    }

    /// Sends a command, and returns the words of the answer.
    fn ask(&mut self, command: &str) -> BTreeSet<String> {
        writeln!(self.process.stdin.as_mut().unwrap(), "{command}").unwrap();
        let lines = (&mut self.replies).lines().map(Result::unwrap);
        let reply: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        let reply = reply.join(" ");
        let words = reply
            .strip_prefix('=')
            .unwrap_or_else(|| panic!("{command}: {reply}"));
        words.split_whitespace().map(str::to_owned).collect()
    }
}

impl Drop for GnuGo {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        _ = self.process.wait();
    }
}

/// Counts of the events in the games, to show that they exercised the rules.
#[derive(Debug, Default)]
struct Tally {
    moves: usize,
    captured: usize,
    kos: usize,
    suicides: usize,
}

/// Every point of a board, by its name.
fn points(grid: &Grid) -> BTreeMap<String, Point> {
    let found = grid.names().map(|name| Some((grid.find(&name)?, name)));
    found.flatten().map(|(point, name)| (name, point)).collect()
}

#[test]
#[ignore = "needs GNU Go, and takes a minute: .ci/run has it"]
fn legality_and_captures_agree_with_gnu_go() {
    let (mut gnugo, mut tally) = (GnuGo::start(), Tally::default());
    for (scenario, lines, games, length) in SERIES {
        let points = points(GO.data.maps[scenario].grid.as_ref().unwrap());
        for seed in 0..games {
            gnugo.ask(&format!("boardsize {lines}"));
            gnugo.ask("clear_board");
            let (mut board, mut chance) =
                (Board::new(lines, lines), fastrand::Rng::with_seed(seed));
            let mut module = (lines == 9 && seed < SCRIPTED).then(|| GO.start(scenario));
            for (number, colour) in
                (1..=length).zip([Colour::Black, Colour::White].into_iter().cycle())
            {
                let at = format!("{scenario}, seed {seed}, move {number}");
                let legal = gnugo.ask(&format!("all_legal {}", colour.id()));
                for (name, point) in &points {
                    let objection = board.why_illegal(*point, colour);
                    assert_eq!(objection.is_none(), legal.contains(name), "{name}: {at}");
                    tally.kos += usize::from(objection == Some(IllegalMove::Ko));
                    tally.suicides += usize::from(objection == Some(IllegalMove::Suicide));
                }

                let point = chance.choice(&legal).filter(|_| chance.u8(..40) > 0);
                match point {
                    Some(point) => tally.captured += board.play(points[point], colour).len(),
                    None => board.pass(),
                }
                tally.moves += 1;
                let played = format!("{} {}", colour.id(), point.map_or("pass", |it| it));
                gnugo.ask(&format!("play {played}"));
                let said = module.as_mut().map(|game| play(game, &played));
                assert!(!said.unwrap_or_default().contains("undo"), "{at}");

                for colour in [Colour::Black, Colour::White] {
                    let stones = gnugo.ask(&format!("list_stones {}", colour.id()));
                    let own = points
                        .iter()
                        .filter(|(_, it)| board.at(**it) == Some(colour));
                    assert!(own.map(|(name, _)| name).eq(&stones), "{at}");
                    let Some(game) = &mut module else { continue };
                    let own = game.state.pieces.iter().filter(|it| {
                        it.property("side") == Some(colour.id())
                            && it.property("played") == Some("true")
                    });
                    let own: BTreeSet<_> = own.filter_map(|it| it.location.clone()).collect();
                    assert_eq!(own, stones, "the script, {at}");
                    let prisoners = gnugo.ask(&format!("captures {}", colour.id()));
                    let lid = game.piece(&format!("{}-lid", colour.id()));
                    assert!(prisoners.contains(&lid.properties["prisoners"]), "{at}");
                }
            }
            if let Some(game) = &mut module {
                assert_eq!(errors(game), [], "{scenario}, seed {seed}");
            }
        }
    }
    println!("{tally:?}");
    assert!(tally.captured > 1000 && tally.kos > 100 && tally.suicides > 1000);
}
