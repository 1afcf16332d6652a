//! The benchmark in Vassal, which `tests/engine/run --bench` starts. See docs/contributors/speed.md.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use liege_rules::Lang;

use crate::project::{Project, shipped};
use crate::released::released;
use crate::two_crowns::{Cost, Red, SCENARIO, Stopwatch, Work, sit_down};
use crate::vassal::{Engine, Server};

/// The table's rows, each with how many times as quick as the first release it must be.
const ROWS: [(Work, &str, Option<f64>); 11] = [
    (Work::OpenAndStart, "Open, and start Two Crowns", Some(3.0)),
    (Work::LoadLog, "Load the season's log", Some(5.0)),
    (Work::StepThroughLog, "Step through it", None),
    (Work::JoinOnline, "Join online", None),
    (Work::EndSeason, "End the season", Some(3.0)),
    (Work::EndOtherPhase, "End another phase", None),
    (Work::SetUpBattle, "Set up a battle", None),
    (Work::QuickBattle, "Resolve it quickly", Some(3.0)),
    (Work::Recruit, "Recruit", None),
    (Work::Click, "An ordinary click: an order", None),
    (
        Work::ReadAndMarch,
        "Read the orders, and march four units",
        None,
    ),
];

/// One player starts the game and logs a season, a second reads the log, and a third joins online.
fn measure(module: &Path) -> Stopwatch {
    let (server, project) = (Server::start(), Project::empty());
    let (mut watch, log) = (Stopwatch::default(), project.path("season.vlog"));

    let start = Instant::now();
    let red = &mut server.open(module, Lang::En, "Red");
    red.start(SCENARIO);
    let (wall, cpu) = (start.elapsed(), red.cpu_time());
    watch.0.insert(Work::OpenAndStart, vec![Cost { cpu, wall }]);

    sit_down(red);
    red.begin_log(&log);
    red.chat();
    Red {
        engine: red,
        watch: &mut watch,
    }
    .play_season(1);
    let lines = red.chat().len();
    red.end_log();
    let bytes = project.read("season.vlog").len();
    eprintln!(
        "{}: {lines} lines of chat, a log of {bytes} bytes",
        module.display()
    );

    let mut reader = Engine::open(module, Lang::En);
    watch.time(Work::LoadLog, &mut reader, |it| it.load(&log));
    watch.time(Work::StepThroughLog, &mut reader, |it| while it.step() {});
    assert_eq!(reader.global("season"), red.global("season"));
    drop(reader);

    server.enter(red);
    let blue = &mut server.open(module, Lang::En, "Blue");
    watch.time(Work::JoinOnline, blue, |blue| server.join(blue, red));
    assert_eq!(blue.global("season"), red.global("season"));
    watch
}

/// A work's seconds of processor time and of wall time: the mean within a run, and the least of the runs.
fn seconds(runs: &[Stopwatch], work: Work) -> [f64; 2] {
    let clocks: [fn(&Cost) -> f64; 2] = [|it| it.cpu.as_secs_f64(), |it| it.wall.as_secs_f64()];
    clocks.map(|clock| {
        let mean = |costs: &[Cost]| costs.iter().map(clock).sum::<f64>() / costs.len() as f64;
        let means = runs.iter().map(|run| mean(&run.0[&work]));
        means.fold(f64::INFINITY, f64::min)
    })
}

#[test]
#[ignore = "a benchmark: start it with tests/engine/run --bench"]
fn corlud_is_quicker_than_in_the_first_release() {
    let given = env::var("LIEGE_BENCH_MODULES").unwrap_or_default();
    let modules = match &*given {
        "" => vec![released("corlud"), shipped("corlud")],
        given => given.lines().map(PathBuf::from).collect(),
    };
    let rounds = env::var("LIEGE_BENCH_RUNS").unwrap_or_else(|_| "3".to_owned());
    let rounds: NonZeroUsize = rounds.parse().expect("LIEGE_BENCH_RUNS counts from 1");

    // The modules take turns, so that a slow spell of the machine affects them all.
    let mut runs: Vec<_> = modules.iter().map(|_| Vec::new()).collect();
    for _ in 0..rounds.get() {
        for (runs, module) in runs.iter_mut().zip(&modules) {
            runs.push(measure(module));
        }
    }

    let missed = print_table(&runs);
    assert!(
        missed.is_empty() || !given.is_empty(),
        "short of the goal: {missed:?}"
    );
}

/// Prints each module's seconds, and how the last compares with the first. Returns the goals missed.
fn print_table(modules: &[Vec<Stopwatch>]) -> Vec<&'static str> {
    let columns: String = (1..=modules.len())
        .map(|number| format!(" Module {number}: CPU (wall) |"))
        .collect();
    println!("\n| Work |{columns} Times as quick | Goal |");
    println!("{}|", "|---".repeat(modules.len() + 3));
    let mut missed = Vec::new();
    for (work, name, goal) in ROWS {
        let times: Vec<_> = modules.iter().map(|runs| seconds(runs, work)).collect();
        let cells: String = times
            .iter()
            .map(|[cpu, wall]| format!(" {cpu:.2} s ({wall:.2}) |"))
            .collect();
        let [cpu, wall] = [0, 1].map(|clock| times[0][clock] / times[times.len() - 1][clock]);
        let wanted = goal.map(|goal| goal.to_string()).unwrap_or_default();
        println!("| {name} |{cells} {cpu:.1} ({wall:.1}) | {wanted} |");
        missed.extend(goal.filter(|&goal| cpu < goal).map(|_| name));
    }
    missed
}
