//! Prints the measurements in `docs/contributors/speed.md`, as ratios between runs made together.

#[path = "../../examples/campaigns/bot.rs"]
mod bot;
#[expect(dead_code, reason = "only the game's steps are wanted here")]
#[path = "../../examples/campaigns/campaign.rs"]
mod campaign;
#[path = "../../examples/campaigns/table.rs"]
mod table;
#[path = "../../examples/campaigns/war.rs"]
mod war;

mod games;
mod long_log;
mod moves;
mod stopwatch;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use image::codecs::jpeg::JpegEncoder;
use stopwatch::{Cost, LIEGE, Stopwatch};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[derive(Parser)]
struct Args {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// The program to measure, such as that of a release
    #[arg(long, value_name = "FILE", default_value = env!("CARGO_BIN_EXE_liege"))]
    liege: PathBuf,
    /// A Python environment that has pywargame 0.8.0 and Pillow
    #[arg(long, value_name = "DIR", default_value = "target/peer")]
    peer: PathBuf,
    /// The script that builds a module with them
    #[arg(
        long,
        value_name = "FILE",
        default_value = "../shared/bench/peer_build.py"
    )]
    baseline: PathBuf,
    /// The save that both programs read
    #[arg(
        long,
        value_name = "FILE",
        default_value = "../shared/corpus/ccn-rolica1.vsav"
    )]
    save: PathBuf,
    /// How many turns each command has, of two runs each. The quickest run counts
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    Build,
    Scan,
    Export,
    LargeSave,
    LongLog,
    VassalLog,
    Moves,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let parts = match &args.parts[..] {
        [] => Part::value_variants(),
        parts => parts,
    };
    println!("| Work | Time | Peak memory | Ratio |\n|---|---|---|---|");
    for part in parts {
        // Each part has its own folder, because Liege looks for a save's module among the files beside it.
        let folder = format!("speed/{part:?}").to_lowercase();
        let watch = Stopwatch::new(
            &Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder),
            args.runs,
            found(&args.liege)?,
        )?;
        match part {
            Part::Build => build(&watch, &args)?,
            Part::Scan => scan(&watch)?,
            Part::Export => export(&watch, &args)?,
            Part::LargeSave => large_save(&watch)?,
            Part::LongLog => long_log(&watch)?,
            Part::VassalLog => vassal_log(&watch)?,
            Part::Moves => moves(&watch)?,
        }
    }
    Ok(())
}

fn row(work: &str, cost: Cost, ratio: &str) {
    println!(
        "| {work} | {:.3} s | {} MiB | {ratio} |",
        cost.seconds, cost.mebibytes
    );
}

fn quicker(ours: Cost, theirs: Cost) -> String {
    format!("{:.1} times as quick", theirs.seconds / ours.seconds)
}

fn longer(cost: Cost, other: Cost, than: &str) -> String {
    format!("{:.1} times {than}", cost.seconds / other.seconds)
}

/// The absolute path of a file that must exist. Needed because commands run in the scratch folder.
fn found(path: &Path) -> Result<String> {
    let whole = std::path::absolute(path).ok().filter(|path| path.exists());
    let whole = whole.with_context(|| {
        format!(
            "there is no `{}`; see docs/contributors/speed.md",
            path.display()
        )
    })?;
    Ok(whole.display().to_string())
}

fn build(watch: &Stopwatch, args: &Args) -> Result<()> {
    let (python, script) = (
        found(&args.peer.join("bin/python"))?,
        found(&args.baseline)?,
    );
    let afresh = |game: &str| {
        fs::remove_dir_all(watch.path("dist"))?;
        watch.run(&[LIEGE, "build", game])
    };
    let units = starter(watch, "5000", 5000)?;
    let [baseline, clean, again] = watch.time_in_turn([
        &|_| watch.run(&[&python, &script, "5000", "peer.vmod"]),
        &|_| afresh("5000"),
        &|run| rebuild(watch, "5000", &units, run),
    ])?;
    row("The baseline builds 5,000 units", baseline, "");
    row("`build`, with no cache", clean, &quicker(clean, baseline));
    row(
        "`build`, after one row changes",
        again,
        &quicker(again, baseline),
    );

    starter(watch, "50000", 50_000)?;
    let [large] = watch.time_in_turn([&|_| afresh("50000")])?;
    row(
        "`build` of 50,000, with no cache",
        large,
        &longer(large, clean, "5,000"),
    );
    Ok(())
}

/// Times a rebuild of the starter with a scanned map, against a copy of its module.
fn scan(watch: &Stopwatch) -> Result<()> {
    starter(watch, "plain", 100)?;
    let units = starter(watch, "scan", 100)?;
    // Broad patches of colour, with the grain of paper.
    let mut random = fastrand::Rng::with_seed(0);
    let scan = image::RgbImage::from_fn(7000, 5000, |x, y| {
        let (patch, grain) = (x / 90 * 7 + y / 70 * 13, random.u8(..24));
        [1, 2, 3]
            .map(|it| 110 + (patch * it % 110) as u8 + grain)
            .into()
    });
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, 85).encode_image(&scan)?;
    fs::write(watch.path("scan/scan.jpg"), file)?;
    let manifest = watch.path("scan/module.toml");
    let map = "\n[maps.scan]\nimage = 'scan.jpg'\n";
    fs::write(&manifest, fs::read_to_string(&manifest)? + map)?;
    watch.run(&[LIEGE, "build", "scan"])?;

    let megabytes = fs::metadata(watch.path("dist/scan.vmod"))?.len() / 1_000_000;
    // Like a build, the first waits until its file is safely on the disk.
    let flushed = [
        "dd",
        "if=dist/scan.vmod",
        "of=copy.vmod",
        "bs=1M",
        "conv=fsync",
    ];
    let [flushed, copied, again, plain] = watch.time_in_turn([
        &|_| watch.run(&flushed),
        &|_| watch.run(&["cp", "dist/scan.vmod", "copy.vmod"]),
        &|run| rebuild(watch, "scan", &units, run),
        &|run| rebuild(watch, "plain", &units, run),
    ])?;
    row(
        &format!("`dd` copies a module of {megabytes} MB to the disk"),
        flushed,
        "",
    );
    row("`cp` copies it, and does not wait for the disk", copied, "");
    let ratios = [
        longer(again, flushed, "`dd`"),
        longer(again, copied, "`cp`"),
    ];
    row(
        "`build` of it, after one row changes",
        again,
        &ratios.join("; "),
    );
    row(
        "The same game with no scan",
        plain,
        &longer(plain, flushed, "`dd`"),
    );
    Ok(())
}

/// Gives one of a game's `units` a name that is new in this `run`, and builds it.
fn rebuild(watch: &Stopwatch, game: &str, units: &str, run: usize) -> Result<Cost> {
    let edited = units.replacen("Unit 50,", &format!("Reserve {run},"), 1);
    fs::write(watch.path(game).join("units.csv"), edited)?;
    watch.run(&[LIEGE, "build", game])
}

/// Writes and builds the starter game with `count` units, named and rated like the baseline's.
/// Returns the units' CSV.
fn starter(watch: &Stopwatch, game: &str, count: usize) -> Result<String> {
    watch.run(&[LIEGE, "init", game])?;
    let sheet = watch.path(game).join("units.csv");
    let mut units = fs::read_to_string(&sheet)?;
    for n in units.lines().count() - 1..count {
        let (side, attack, defense, movement) =
            (["Red", "Blue"][n % 2], 2 + n % 7, 2 + n % 5, 3 + n % 4);
        writeln!(units, "u{n},Unit {n},{side},{attack},{defense},{movement}")?;
    }
    fs::write(sheet, &units)?;
    watch.run(&[LIEGE, "build", game])?;
    Ok(units)
}

fn export(watch: &Stopwatch, args: &Args) -> Result<()> {
    fs::copy(found(&args.save)?, watch.path("real.vsav"))?;
    let script = found(&args.peer.join("bin/vsavdump.py"))?;
    let [baseline, ours] = watch
        .time_in_turn([&|_| watch.run(&[&script, "real.vsav"]), &|_| {
            watch.run(&[LIEGE, "export", "real.vsav"])
        }])?;
    row("`vsavdump.py` reads a real save", baseline, "");
    row("`export` of it", ours, &quicker(ours, baseline));
    Ok(())
}

fn corlud(watch: &Stopwatch) -> Result<games::Pieces> {
    watch.run(&[
        LIEGE,
        "build",
        "--locked",
        &format!("{ROOT}/module-src/corlud"),
    ])?;
    games::Pieces::of(fs::read(watch.path("dist/corlud.vmod"))?)
}

fn large_save(watch: &Stopwatch) -> Result<()> {
    let corlud = corlud(watch)?;
    let [small, large] = [25, 250].map(|megabytes| {
        let save = format!("{megabytes}.vsav");
        fs::write(
            watch.path(&save),
            corlud.crowded_save(megabytes * 1_000_000)?,
        )?;
        watch.time(&[LIEGE, "export", &save])
    });
    let (small, large) = (small?, large?);
    row("`export` of a save that decodes to 25 MB", small, "");
    row("The same, to 250 MB", large, &longer(large, small, "25 MB"));
    Ok(())
}

fn long_log(watch: &Stopwatch) -> Result<()> {
    let corlud = corlud(watch)?;
    let seed = long_log::lasting_seed(&corlud, 40)?;
    let mut shortest = None;
    for seasons in [10, 40] {
        let (log, name) = (
            long_log::play(&corlud, seed, seasons)?,
            format!("{seasons}.vlog"),
        );
        let megabytes = log.len() / 1_000_000;
        fs::write(watch.path(&name), corlud.packed(&log)?)?;
        let [decoded, judged] = watch.time_both([
            &[LIEGE, "export", "--reveal", &name],
            &[LIEGE, "validate", "--reveal", &name],
        ])?;
        row(
            &format!("`export` of a log of {seasons} seasons, {megabytes} MB"),
            decoded,
            "",
        );
        let mut ratio = longer(judged, decoded, "`export`");
        if let Some(shortest) = shortest.replace(judged) {
            write!(ratio, "; {}", longer(judged, shortest, "10 seasons"))?;
        }
        row("`validate` of it", judged, &ratio);
    }
    Ok(())
}

/// Times the log that the engine test of forty seasons leaves.
fn vassal_log(watch: &Stopwatch) -> Result<()> {
    let log = found(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("forty-seasons.vlog"))?;
    corlud(watch)?;
    fs::copy(log, watch.path("40.vlog"))?;
    let [decoded, judged] = watch.time_both([
        &[LIEGE, "export", "--reveal", "40.vlog"],
        &[LIEGE, "validate", "--reveal", "40.vlog"],
    ])?;
    row("`export` of 40 seasons that Vassal logged", decoded, "");
    row(
        "`validate` of it",
        judged,
        &longer(judged, decoded, "`export`"),
    );
    Ok(())
}

fn moves(watch: &Stopwatch) -> Result<()> {
    starter(watch, "front", moves::UNITS)?;
    let manifest = watch.path("front/module.toml");
    fs::write(&manifest, moves::source(&fs::read_to_string(&manifest)?)?)?;
    watch.run(&[LIEGE, "build", "front"])?;
    let pieces = games::Pieces::of(fs::read(watch.path("dist/front.vmod"))?)?;
    fs::write(
        watch.path("turn.vlog"),
        pieces.packed(&moves::play(&pieces)?)?,
    )?;
    let [decoded, judged] = watch.time_both([
        &[LIEGE, "export", "turn.vlog"],
        &[LIEGE, "validate", "turn.vlog"],
    ])?;
    row(
        "`export` of 500 moves among 1,000 units on 10,000 hexes",
        decoded,
        "",
    );
    row(
        "`validate` of it",
        judged,
        &longer(judged, decoded, "`export`"),
    );
    Ok(())
}
