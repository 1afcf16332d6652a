//! `liege roll`

use crate::project::Project;

fn game() -> Project {
    let project = Project::empty();
    project.write(
        "game/module.toml",
        r#"format = 1
name = "Rolls"
version = "1.0.0"
maps.field.hexes = { columns = 2, rows = 2 }

[tables.luck]
name = "Luck"
dice = "open d100+50"
rows = [{ roll = "..0", name = "Ruin" }, { roll = "1-175", name = "Calm" }, { roll = "176+", name = "Glory" }]

[tables.combat]
dice = "d6"
odds = ["1:2", "1:1", "3:1"]
rows = "combat.csv"

[dice.battle]
count = 2
faces = [{ name = "Hit", value = 1 }, "Miss", "Miss"]
"#,
    );
    // The headers are as a spreadsheet rewrites them.
    project.write(
        "game/combat.csv",
        "Roll,01:02,1:01,03:01:00 AM\n1-2,AE,AE,DR\n3-5,AE,DR,DE\n6,DR,DE,DE\n",
    );
    project
}

/// The output of `liege roll`, with no padding and no bars.
#[track_caller]
fn roll(project: &Project, args: &str) -> Vec<String> {
    let run = project
        .run(["roll"].into_iter().chain(args.split(' ')))
        .exits(0);
    let lines = run.stdout.lines();
    lines
        .map(|line| {
            line.replace('█', "")
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect()
}

#[test]
fn dice_that_are_not_kept_are_shown_and_do_not_count() {
    let project = Project::empty();
    let odds = roll(&project, "2d2kh1 --odds");
    assert!(
        odds[2].contains("1/4") && odds[3].contains("3/4"),
        "{odds:?}"
    );
    let rolled = roll(&project, "3d100kh1").remove(0);
    let numbers = rolled
        .split([' ', ',', ')'])
        .filter_map(|it| it.parse().ok());
    let numbers: Vec<u32> = numbers.collect();
    assert!(
        rolled.contains("(dropped") && numbers.len() == 3,
        "{rolled}"
    );
    assert!(numbers.is_sorted_by(|a, b| a >= b), "{rolled}");
    project
        .run(["roll", "2d6kh3"])
        .fails_with("keep from one die to all of them");
}

#[test]
fn the_odds_of_dice_are_exact() {
    let project = Project::empty();
    assert_eq!(
        roll(&project, "2d2+1 --modifier -2 --odds"),
        [
            "2d2+1 - 2",
            "Total Chance Or more",
            "1 1/4 25.00% 100.00%",
            "2 1/2 50.00% 75.00%",
            "3 1/4 25.00% 25.00%"
        ]
    );
    let open = roll(&project, "open d20 --odds");
    assert_eq!(open[2], "..-20 1/400 0.25% 100.00%");
    assert!(
        open.contains(&"20 0 0.00% 5.00%".into()) && open.contains(&"21 1/400 0.25% 5.00%".into())
    );
    assert_eq!(open[open.len() - 1], "41+ 1/400 0.25% 0.25%");
}

#[test]
fn a_seed_repeats_a_roll_and_every_sum_adds_up() {
    let project = Project::empty();
    assert_eq!(
        roll(&project, "9d6 --seed 7"),
        roll(&project, "9d6 --seed 7")
    );
    assert_ne!(roll(&project, "99d6"), roll(&project, "99d6"));
    let sums: Vec<_> = (0..80)
        .flat_map(|seed| roll(&project, &format!("open d20+5 --seed {seed}")))
        .collect();
    for line in &sums {
        let (terms, total) = line["open 1d20+5: ".len()..].split_once(" = ").unwrap();
        let terms = terms.replace("+ ", "").replace("- ", "-");
        assert_eq!(
            terms
                .split(' ')
                .map(|it| it.parse::<i32>().unwrap())
                .sum::<i32>()
                .to_string(),
            total
        );
    }
    assert!(
        sums.iter().any(|line| line.contains(": 1 - "))
            && sums.iter().any(|line| line.contains(": 20 + "))
    );
}

#[test]
fn a_table_has_the_same_odds_in_its_folder_and_in_its_module() {
    let project = game();
    project.run(["build", "game"]).exits(0);
    // Glory takes 96 to 100 and then 30 to 26 or more: (71 + 72 + 73 + 74 + 75) of 10,000.
    // Ruin takes 1 to 5 and then 51 to 55 or more: (50 + 49 + 48 + 47 + 46) of 10,000.
    let odds = [
        "..0 Ruin 3/125 2.40%",
        "1..175 Calm 1879/2000 93.95%",
        "176+ Glory 73/2000 3.65%",
    ];
    for module in ["game", "game/module.toml", "dist/game.vmod"] {
        assert_eq!(
            roll(&project, &format!("luck --odds --module {module}"))[2..],
            odds
        );
    }
    assert_eq!(
        roll(&project, "luck --module game --modifier 2000 --seed 1")[1],
        "Glory"
    );
}

#[test]
fn a_two_way_table_takes_a_column_or_shows_them_all() {
    let project = game();
    let combat = |args: &str| roll(&project, &format!("combat --module game {args}"));
    assert_eq!(
        combat("--odds --column 7:3")[2..],
        ["1:1 AE 1/3 33.33%", "DR 1/2 50.00%", "DE 1/6 16.67%"]
    );
    assert_eq!(
        combat("--odds --column 1:2 --modifier 1")[2..],
        [
            "1:2 AE 2/3 66.67%",
            "DR 1/6 16.67%",
            "(beyond the table) 1/6 16.67%"
        ]
    );
    assert_eq!(combat("--odds").len(), 2 + 7);
    for seed in 0..6 {
        let lines = combat(&format!("--seed {seed}"));
        let expected = match lines[0].chars().last().unwrap() {
            '1' | '2' => ["1:2: AE", "1:1: AE", "3:1: DR"],
            '6' => ["1:2: DR", "1:1: DE", "3:1: DE"],
            _ => ["1:2: AE", "1:1: DR", "3:1: DE"],
        };
        assert_eq!(lines[1..], expected);
    }
}

#[test]
fn custom_dice_have_odds_for_each_face_and_for_their_total() {
    let odds = roll(&game(), "battle --module game --odds");
    assert_eq!(
        odds[2..5],
        ["Hit 0 4/9 44.44%", "1 4/9 44.44%", "2 1/9 11.11%"]
    );
    assert_eq!(odds[odds.len() - 2], "1 4/9 44.44% 55.56%");
    let rolled = &roll(&game(), "battle --module game")[0];
    assert!(
        rolled.ends_with(&format!(" = {}", rolled.matches("Hit").count())),
        "{rolled}"
    );
}

#[test]
fn what_cannot_be_rolled_says_why() {
    let project = game();
    for (args, reason) in [
        ("0d6", "roll 1 to 100 dice"),
        ("60d6 --odds", "cannot be given exactly"),
        ("luck", "there is no module.toml here"),
        ("lcuk --module game", "did you mean `luck`?"),
        ("sides --module game", "has no dice"),
        ("luck --module game --column 1", "not one"),
        (
            "combat --module game --column best",
            "use one of `1:2`, `1:1`, `3:1`",
        ),
    ] {
        project
            .run(["roll"].into_iter().chain(args.split(' ')))
            .fails_with(reason);
    }
}
