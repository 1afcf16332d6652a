//! Spreadsheets as people save them give the same module as the clean file, or an error that names the cell.

use liege_vassal::{Archive, ArchiveWriter};

use crate::project::Project;

const MODULE: &str = "dist/game.vmod";
const UNITS: &str = "game/units.csv";

fn game() -> Project {
    let project = Project::empty();
    project.copy("tests/spreadsheets", "game");
    project
}

fn game_with(units: &str, weather: &str) -> Project {
    let project = game();
    project.edit("game/module.toml", "units.csv", units).edit(
        "game/module.toml",
        "weather.csv",
        weather,
    );
    project
}

#[track_caller]
pub fn built(project: &Project) -> Vec<u8> {
    project.run(["build", "game", "--deny-warnings"]).exits(0);
    project.read(MODULE)
}

/// Each error, as `sheet!cell rule: message`.
#[track_caller]
pub fn errors(project: &Project) -> Vec<String> {
    let findings = project
        .run(["check", "game", "--format", "json"])
        .exits(1)
        .findings();
    let errors = findings.iter().filter(|it| it["severity"] == "error");
    let line = |finding: &serde_json::Value| {
        let [sheet, cell, rule, message] = ["sheet", "cell", "rule", "message"]
            .map(|key| finding[key].as_str().unwrap_or_default());
        format!(
            "{sheet}!{cell} {}: {message}",
            rule.trim_start_matches("source/")
        )
    };
    errors.map(line).collect()
}

/// Replaces text in one file of a workbook.
#[track_caller]
pub fn edit_workbook(project: &Project, file: &str, part: &str, old: &str, new: &str) {
    let archive = Archive::open(project.read(file)).expect("a zip archive");
    let mut edited = ArchiveWriter::new();
    for name in archive.names() {
        let mut bytes = archive.read(&name).expect("a sound archive");
        if name == part {
            let text = String::from_utf8(bytes).expect("UTF-8");
            assert!(text.contains(old), "{part} has no {old:?}");
            bytes = text.replacen(old, new, 1).into();
        }
        edited.add(&name, bytes).expect("a new name");
    }
    project.write(file, edited.to_vec());
}

#[test]
fn what_libreoffice_saves_gives_the_same_module() {
    let clean = built(&game());
    for (units, weather) in [
        ("game.xlsx#Units", "game.xlsx#weather"),
        ("game.ods#Units", "game.ods#Weather"),
        // Only one sheet has a column `roll`.
        ("game.xlsx#Merged", "game.xlsx"),
        ("game.ods#Merged", "game.ods"),
        ("game-Units.csv", "game-Weather.csv"),
    ] {
        assert!(built(&game_with(units, weather)) == clean, "{units}");
    }
}

#[test]
fn every_way_of_saving_text_gives_the_same_module() {
    let project = game();
    let (clean, units, manifest) = (
        built(&project),
        project.text(UNITS),
        project.text("game/module.toml"),
    );
    let with = |delimiter: &str| {
        units
            .replace(", ", "\0")
            .replace(',', delimiter)
            .replace('\0', ", ")
    };
    let utf16 = |text: String| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let forms: [(&str, Vec<u8>); 9] = [
        (
            "tabs, as Unicode text",
            utf16(format!("\u{feff}{}", with("\t").replace('\n', "\r\n"))),
        ),
        (
            "a BOM and CRLF",
            format!("\u{feff}{}", units.replace('\n', "\r\n")).into(),
        ),
        (
            "decimal commas",
            format!("sep=;\n{}", with(";").replace(";3;", ";3,0;")).into(),
        ),
        (
            "decimals and spaces",
            with(" , ").replace(" 12 ", " 12.0 ").into(),
        ),
        (
            "a title and empty rows",
            format!("Name,\n\n{}", units.replace('\n', "\n,,,\n\n")).into(),
        ),
        ("notes", units.replace('\n', ",Notas\n").into()),
        (
            "headers",
            units
                .replace(
                    "name.es,side,attack,move_cost",
                    "NAME_ES,Side,Attack,MoveCost",
                )
                .into(),
        ),
        (
            "flags, and accents as a Mac saves them",
            units
                .replace("yes", "Si\u{301}")
                .replace('ó', "o\u{301}")
                .replace(",no\n", ",FALSE\n")
                .into(),
        ),
        (
            "a repeated header",
            units
                .replace(
                    "\nrifles",
                    &format!("\n{}\nrifles", units.lines().next().unwrap()),
                )
                .into(),
        ),
    ];
    project.write(
        "game/module.toml",
        utf16(format!("\u{feff}{}", manifest.replace('\n', "\r\n"))),
    );
    for (form, bytes) in forms {
        assert!(built(project.write(UNITS, bytes)) == clean, "{form}");
    }
}

#[test]
fn errors_name_the_sheet_and_the_cell() {
    for (file, sheet, day, time, half) in [
        (
            "game.xlsx#Mistakes",
            "Mistakes",
            "2026-01-02",
            "3:01:00",
            "2.5",
        ),
        (
            "game.ods#Mistakes",
            "Mistakes",
            "2026-01-02",
            "03:01:00",
            "2.5",
        ),
        ("game-Mistakes.csv", "", "2-Jan", "03:01:00", "2.5"),
    ] {
        let turned = "turned-into-date: a spreadsheet has turned this into a";
        assert_eq!(
            errors(&game_with(file, "weather.csv")),
            [
                format!(
                    "{sheet}!B2 {turned} date, `{day}`; it may have been the range `1-2` or the fraction `1/2`"
                ),
                format!("{sheet}!D2 wrong-type: expected a whole number, found `{half}`"),
                format!("{sheet}!B4 {turned} time, `{time}`; it was probably `3:1`"),
                format!("{sheet}!C4 missing-key: `b` has no `side`"),
                format!("{sheet}!D4 formula: this cell's formula fails with `#DIV/0!`"),
            ]
        );
    }
    let text = game_with("game.xlsx#Mistakes", "weather.csv")
        .run(["check", "game"])
        .stdout;
    assert!(
        text.contains("= cell: D2 of the sheet `Mistakes`\n"),
        "{text}"
    );
}

#[test]
fn a_roll_that_became_a_date_is_named_as_that_alone() {
    for date in ["02-Jan", "1-feb", "01/02/2026", "2026-01-02", "46024"] {
        let errors = errors(game().edit("game/weather.csv", "1-2", date));
        let expected = format!(
            "!A2 turned-into-date: a spreadsheet has turned this into a date, `{date}`; it may have been the range `1-2` or the fraction `1/2`"
        );
        assert_eq!(errors, [expected]);
    }
}

#[test]
fn what_could_mean_two_things_is_refused_at_its_cell() {
    for (old, new, error) in [
        (
            "1200",
            "1.200",
            "!F4 wrong-type: `1.200` could be 1.2 or 1200",
        ),
        ("Rifles", "\"Rifles", "!B4 syntax: this quote never closes"),
        ("rifles", "", "!A4 missing-key: `id` is missing"),
        (
            "1200,",
            "1200,,late",
            "!H4 syntax: this row has more cells than the header",
        ),
        (
            "move_cost",
            "mvoe_cost",
            "!F1 unknown-key: unknown column `mvoe_cost`",
        ),
        (
            "name.es",
            "Name (en)",
            "!C1 duplicate-key: the column `Name (en)` appears twice",
        ),
    ] {
        assert_eq!(errors(game().edit(UNITS, old, new)), [error]);
    }
}

#[test]
fn a_column_that_is_no_field_is_left_out_with_a_warning() {
    let project = game();
    let clean = built(&project);
    project.write(UNITS, project.text(UNITS).replace('\n', ",Painted by\n"));
    let run = project.run(["build", "game", "--format", "json"]).exits(0);
    assert_eq!(run.rules(), ["source/unused-column"]);
    assert!(project.read(MODULE) == clean);
}

#[test]
fn a_workbook_that_cannot_be_used_says_why() {
    let error = |project: &Project| errors(project).join("\n");
    assert!(error(&game_with("game.ods#Unit", "weather.csv")).ends_with("has no sheet `Unit`"));
    assert!(
        error(&game_with("game.ods", "weather.csv")).contains("several sheets: `Units`, `Weather`")
    );

    let project = game_with("game.xlsx#Units", "weather.csv");
    let whole = project.read("game/game.xlsx");
    let sheet = "xl/worksheets/sheet1.xml";
    edit_workbook(&project, "game/game.xlsx", sheet, "</f><v>3</v>", "</f>");
    assert_eq!(
        error(&project),
        "Units!F5 formula: this formula was saved without its result"
    );
    edit_workbook(&project, "game/game.xlsx", sheet, "</sheetData>", "");
    assert!(error(&project).contains("is damaged"));
    assert!(
        error(project.write("game/game.xlsx", &whole[..whole.len() / 2])).contains("is damaged")
    );
    assert!(
        error(project.write("game/game.xlsx", b"\xd0\xcf\x11\xe0 old")).contains("does not read")
    );

    let project = game_with("game.ods#Units", "weather.csv");
    let cell = "<table:table-cell office:value-type=\"string\"";
    let many = format!("{cell} table:number-columns-repeated=\"4000000000\"");
    edit_workbook(&project, "game/game.ods", "content.xml", cell, &many);
    assert!(error(&project).contains("more than 1000000 cells"));
}
