//! Every value that Liege works out is Vassal's: in generated expressions, in queries about other
//! pieces, and on every piece of the corpus's games.

use std::path::Path;

use fastrand::Rng;
use liege_vassal::traits::{Trait, TraitKind, attachment, calculated_property, label, mat};
use liege_vassal::{Key, Piece};

use crate::import::corpus;
use crate::project::Project;
use crate::sample::{Sample, component, map, on_board, slot};
use crate::vassal::{Engine, Spot};

/// How an export compares with the engine.
#[derive(Debug, Default)]
struct Comparison {
    same: usize,
    /// How many of those are not empty, which is what a failing expression gives.
    filled: usize,
    unevaluated: Vec<String>,
    wrong: Vec<String>,
}

/// Compares the export of `game` with the pieces that the engine now holds. Of the properties, only
/// those that `is_counted` accepts are compared.
fn compare(
    engine: &mut Engine,
    module: &Path,
    game: &Path,
    is_counted: impl Fn(&str) -> bool,
) -> Comparison {
    let mut theirs = Vec::new();
    engine.problems_during(|engine| theirs = engine.pieces());
    let arguments = [
        "export".as_ref(),
        game,
        "--module".as_ref(),
        module,
        "--reveal".as_ref(),
    ];
    let export = Project::empty().run(arguments).exits(0).json();
    let mut found = Comparison::default();
    for ours in export["pieces"].as_array().unwrap() {
        let Some(piece) = theirs.iter().find(|it| ours["id"] == it.id) else {
            continue;
        };
        let unevaluated = ours["unevaluated"].as_array().into_iter().flatten();
        found
            .unevaluated
            .extend(unevaluated.map(|it| it.as_str().unwrap().to_owned()));
        let is_hidden = ["ObscuredToOthers", "InvisibleToOthers"]
            .iter()
            .any(|it| ours["properties"][it] == "true");
        for (name, value) in ours["properties"].as_object().unwrap() {
            match piece.properties.get(name) {
                Some(_) if !is_counted(name) || is_hidden && name == "PieceName" => {}
                Some(expected) if value == expected => {
                    found.same += 1;
                    found.filled += usize::from(!expected.is_empty());
                }
                Some(expected) => found.wrong.push(format!(
                    "{}: {name} is {expected:?}, not {value}",
                    piece.name
                )),
                None => {}
            }
        }
    }
    println!(
        "{}: {} the same, {} of them not empty, {} unevaluated",
        game.display(),
        found.same,
        found.filled,
        found.unevaluated.len()
    );
    assert!(
        found.wrong.is_empty(),
        "{} wrong:\n{}",
        found.wrong.len(),
        found.wrong.join("\n")
    );
    found
}

/// A Calculated Property that is named after its expression.
fn calculated(code: &str) -> Trait {
    Trait::new(TraitKind::CalculatedProperty)
        .with(calculated_property::NAME, format!("= {code}"))
        .with(calculated_property::EXPRESSION, format!("{{{code}}}"))
}

fn at_start(id: usize, (x, y): (i32, i32), pieces: &[Piece]) -> liege_vassal::Element {
    let slots = (id..)
        .zip(pieces)
        .map(|(id, piece)| slot(&id.to_string(), piece));
    component("module.map.SetupStack", &[])
        .with("x", x)
        .with("y", y)
        .with_children(slots)
}

/// Starts a game of `sample`, lets `play` change it, and compares its save with the engine.
fn compare_new_game(sample: Sample, play: impl FnOnce(&mut Engine)) -> Comparison {
    let project = Project::empty();
    let (module, game) = (project.path("sample.vmod"), project.path("game.vsav"));
    project.write("sample.vmod", sample.bytes());
    let engine = &mut Engine::open_faulty(&module);
    engine.problems_during(|engine| {
        engine.new_game();
        play(engine);
        engine.save(&game);
    });
    compare(engine, &module, &game, |name| name.starts_with("= "))
}

#[rustfmt::skip]
const VARIABLES: [(&str, &str); 14] = [
    ("Zero", "0"), ("Three", "3"), ("Less", "-7"), ("Big", "2147483647"), ("Huge", "99999999999"), ("Half", "2.5"),
    ("Tenth", "0.1"), ("Hex", "0712"), ("Plus", "+4"), ("Blank", ""), ("Yes", "true"), ("No", "false"),
    ("Name", " Old Guard, 2ème "), ("Odds", "3-1"),
];

/// The forms of expression. `N`, `T` and `B` stand for a number, a text and a flag.
#[rustfmt::skip]
const NUMBERS: [&str; 27] = [
    "N + N", "N - N", "N * N", "N / N", "N % N", "(N)", "-(N)", "(N & N)", "(N | N ^ N)", "(N << N >> 1)", "(N >>> N)",
    "(B ? N : N)", "If(B, N, N)", "(int) (N)", "(float) N", "Math.max(N, N)", "Math.min(N, N)", "Math.abs(N)",
    "Math.round(N)", "Math.floor(N)", "Math.ceil(N)", "Math.pow(N, 2)", "(T).length()", "(T).indexOf(T)",
    "(T).lastIndexOf(T)", "(T).compareTo(T)", "Integer.parseInt(T)",
];
#[rustfmt::skip]
const TEXTS: [&str; 19] = [
    "T + T", "T + N", "N + T", "T + (B)", "(B ? T : B ? N : T)", "If(B, T, N)", "(T).substring(N)", "(T).substring(1, N)",
    "(T).toUpperCase()", "(T).trim()", "(T).replace(T, T)", r#"(T).replaceAll("[a-l]*", T)"#,
    r#"(T).replaceFirst("(\\w)(\\d|l)", "$2\\$$1")"#, r#"(T).split("[ -]")[N]"#, r#"(T).split("").length"#,
    "(T).repeat(Three)", "(N).toString()", "Three.concat(T)", "(T).charAt(N) + T",
];
#[rustfmt::skip]
const FLAGS: [&str; 19] = [
    "N == N", "N != N", "N < N", "N >= N", "T == T", "T <= T", "T > N", "B && B", "B || B", "!(B)", "(B) == (B)", "If(B, B, B)",
    r#"T =~ ".*(Guard|3).*""#, "N !~ N", "(T).contains(T)", "Hex.startsWith(T)", "(T).equals(T)", "Name.endsWith(T)", "(T).isBlank()",
];

/// A random expression of a sort. One part in eight is of any sort, to try the coercions.
fn generate(random: &mut Rng, sort: char, depth: u32) -> String {
    let sort = if random.u8(..8) == 0 {
        random.choice(['N', 'T', 'B']).unwrap()
    } else {
        sort
    };
    let (forms, leaves): (&[&str], &[&str]) = match sort {
        'N' => (
            &NUMBERS,
            &[
                "Zero",
                "Three",
                "Three",
                "Less",
                "Big",
                "Half",
                "Tenth",
                "Hex",
                "$Plus$",
                "Blank",
                "1",
                "2",
                "017",
                "1.5",
                "3f",
                "4L",
                "'a'",
                r#"GetProperty("Three")"#,
            ],
        ),
        'T' => (
            &TEXTS,
            &[
                "Name",
                "Odds",
                "Blank",
                "Huge",
                "Missing",
                r#""3""#,
                r#""""#,
                r#""d\"\\""#,
                r#"GetProperty("Half")"#,
                r#"GetString("Hex")"#,
            ],
        ),
        _ => (&FLAGS, &["Yes", "No", "true", r#"GetProperty("No")"#]),
    };
    if depth == 0 {
        return (*random.choice(leaves).unwrap()).into();
    }
    let form = random
        .choice(forms)
        .unwrap()
        .split_inclusive(|it: char| !it.is_alphanumeric());
    let filled = form.map(
        |word| match word.trim_end_matches(|it: char| !it.is_alphanumeric()) {
            "N" | "T" | "B" => {
                let depth = random.u32(..depth);
                generate(random, word.chars().next().unwrap(), depth) + &word[1..]
            }
            _ => word.to_owned(),
        },
    );
    filled.collect()
}

#[test]
fn generated_expressions_in_3_7() {
    let seed = std::env::var("LIEGE_SEED").map_or(1, |it| it.parse().expect("a number"));
    let random = &mut Rng::with_seed(seed);
    let pieces = (0..150).map(|_| {
        let markers = VARIABLES.map(|(name, value)| Trait::marker(name, value));
        let formulas = ['N', 'T', 'B']
            .repeat(10)
            .into_iter()
            .map(|sort| calculated(&generate(random, sort, 3)));
        markers
            .into_iter()
            .chain(formulas)
            .fold(Piece::basic("Sums", ""), Piece::with)
    });
    let sample = Sample::new().on_map(at_start(100, (24, 24), &Vec::from_iter(pieces)));
    let found = compare_new_game(sample, |_| {});
    assert!(
        found.filled > 2000 && found.unevaluated.len() * 5 < found.same,
        "{found:?}"
    );
}

#[rustfmt::skip]
const QUERIES: [&str; 58] = [
    r#"Sum("Steps", "{Side == \"$Side$\"}")"#, r#"Sum("Steps", "Side = Red && Steps > 1 || Steps = 9", "Main")"#,
    r#"Count("{Steps > 1}")"#, r#"Count("Side != Red", "Hexes")"#, r#"Count("Nothing = null", "Nowhere")"#, r#"Sum(1, "")"#,
    r#"SumStack("Steps")"#, r#"SumStack("Steps", "{Side == \"Red\"}")"#, "CountStack()", r#"CountStack("Steps")"#,
    r#"CountStack("{Steps == 2}")"#, r#"SumLocation("Steps")"#, r#"SumLocation("Steps", "0101", "Main")"#, "CountLocation()",
    r#"CountLocation("Events", "Main")"#, r#"CountLocation("Steps", "{Side == \"Red\"}")"#,
    r#"CountLocation("0101", "Main", "{Steps > 1}")"#, r#"SumZone("Steps")"#, r#"SumZone("Steps", "Camp", "Main", "{Steps > 1}")"#,
    "CountZone()", r#"CountZone("Camp", "Main")"#, r#"CountZone("Camp", "Main", "Steps")"#, r#"SumMap("Steps")"#,
    r#"SumMap("Steps", "Hexes")"#, r#"SumMap("Steps", "{Side == \"Blue\"}")"#, "CountMap()", r#"CountMap("Hexes")"#,
    r#"CountMap("Steps")"#, r#"CountMap("Main", "Steps")"#, r#"CountMap("Steps", "{Side == \"Red\"}")"#,
    r#"CountMap("Main", "{Side == \"Red\"}")"#, r#"SumMat("Steps")"#, r#"CountMat("Steps")"#, "CountMat()",
    r#"SumRange(0, 2, "Steps")"#, "CountRange(1, 3)", r#"CountRange(0, 4, "{Side == \"Red\"}")"#, "RangePx(10, 20)",
    "Range(CurrentX, CurrentY, 250, 203)", r#"Range("Chief")"#, r#"SumAttach("Chief", "Steps")"#, r#"MaxAttach("Chief", "Steps")"#,
    r#"MinAttach("Chief", "Steps")"#, r#"CountAttach("Chief", "{Steps > 1}")"#, r#"GetAttachProperty("Chief", "Steps", 2)"#,
    r#"GetAttachProperty("Chief", "Side", "{Steps == 3}")"#, "Chief_Steps + Chief_AttachCount", r#"StackPos + "/" + StackSize"#,
    "DeckPosition", "Events_numPieces", "Events_strong", r#"GetMapProperty("Events_numPieces", "Main")"#,
    r#"GetZoneProperty("Weather", "Camp")"#, r#"GetMapProperty("Weather", "Nowhere")"#, "CurrentMat + CurrentMatX + IsCargo",
    "MatNumCargo", "ModuleName + Counters", "PieceName + LocationName + Caption",
];

#[test]
fn queries_about_other_pieces_in_3_7() {
    let attach = Trait::new(TraitKind::Attachment)
        .with(attachment::NAME, "Chief")
        .with(attachment::ATTACH_COMMAND, "Attach")
        .with(attachment::ATTACH_KEY, Key::named("attach"))
        .with(attachment::AUTOMATIC, false)
        .with(attachment::FILTER, r#"{Side == "Blue" && DeckName == ""}"#);
    let caption = Trait::new(TraitKind::Label)
        .with(label::PROPERTY, "Caption")
        .with(label::TEXT, r#"{Steps > 1 ? Side + Weather : "weak"}"#);
    let unit = |number: usize| {
        let own = [
            Trait::marker("Side", ["Red", "Blue"][number % 2]),
            Trait::marker("Steps", ["1", "2", "3", "", "x"][number % 5]),
            match number {
                30 => Trait::new(TraitKind::Mat).with(mat::NAME, "Barge"),
                _ => Trait::new(TraitKind::MatCargo),
            },
            attach.clone(),
            caption.clone(),
        ];
        own.into_iter().chain(QUERIES.map(calculated)).fold(
            Piece::basic(&format!("Unit {number}"), "scout.png"),
            Piece::with,
        )
    };
    let weather = component(
        "module.properties.GlobalProperty",
        &[("name", "Weather"), ("initialValue", "Rain")],
    );
    let preference = liege_vassal::Element::new("VASSAL.preferences.IntegerPreference")
        .with("name", "Counters")
        .with("default", 2)
        .with("tab", "Game")
        .with("desc", "Counters");
    let mut hexes = map(
        "Hexes",
        on_board(
            "HexGrid",
            &[("dx", "50"), ("dy", "58"), ("x0", "0"), ("y0", "0")],
        ),
    );
    for (number, at) in (20..).zip([(100, 116), (150, 145), (250, 87), (250, 203), (400, 348)]) {
        hexes = hexes.with_child(at_start(100 + number, at, &[unit(number)]));
    }
    let cards = (10..13).map(|it| slot(&(100 + it).to_string(), &unit(it)));
    let cards = cards.map(|mut card| {
        card.name = "VASSAL.build.widget.CardSlot".into();
        card
    });
    let mut sample = Sample::new()
        .with(hexes)
        .with(component("module.properties.GlobalProperties", &[]).with_child(weather))
        .with(component("module.GlobalOptions", &[]).with_child(preference))
        .piece(unit(30))
        .piece(unit(31))
        .on_map(at_start(100, (24, 24), &[unit(0), unit(1), unit(2)]))
        .on_map(at_start(103, (120, 72), &[unit(3)]))
        .on_map(at_start(104, (450, 50), &[unit(4), unit(5)]));
    sample.on_map[0] = (sample.on_map[0].clone())
        .with("expressionCounting", true)
        .with("countExpressions", "strong: {Steps > 1}")
        .with_children(cards);
    let found = compare_new_game(sample, |engine| {
        let barge = engine.place_named("Unit 30", &Spot::new("Main", 216, 216));
        let cargo = engine.place_named("Unit 31", &Spot::new("Main", 312, 216));
        assert_eq!(
            engine.drag(&cargo, &barge.spot()).get("CurrentMat"),
            "Barge"
        );
        engine.fire(&barge, &["Attach"]);
    });
    assert!(
        found.same > 900 && found.unevaluated.is_empty(),
        "{found:?}"
    );
}

fn compare_corpus(module: &str, games: &[&str]) {
    let engine = &mut Engine::open_faulty(&corpus(module));
    let project = Project::empty();
    for game in games {
        let save = project.path(format!("{game}.vsav"));
        engine.problems_during(|engine| {
            engine.load(&corpus(game));
            while engine.step() {}
            if !engine.free_sides().is_empty() && engine.about().side.is_none() {
                engine.take_side("<observer>");
            }
            // A module may change the game as it loads it.
            engine.save(&save);
        });
        let mut found = compare(engine, &corpus(module), &save, |_| true);
        // This is the name of whoever looks at the game.
        found.unevaluated.retain(|name| name != "chatName");
        assert!(
            found.unevaluated.len() * 100 < found.same,
            "{game}: {found:?}"
        );
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn the_small_games_of_the_corpus() {
    compare_corpus("ragnarok-1.2.vmod", &["ragnarok-start.vsav"]);
    compare_corpus("tour-1.3.vmod", &["tour.vlog"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn napoleonics_in_3_7() {
    compare_corpus(
        "ccn-4.2.0a60.vmod",
        &["ccn-rolica1.vsav", "ccn-tutorial.vlog"],
    );
}
