//! `check` on sources with faults.
//!
//! Each file in `faults/` is a module folder, with `--- PATH` before each of its files. A line that must
//! get an error ends in `#~ RULE TEXT`, where the underline starts at `TEXT`. No other line may get one.

use std::collections::BTreeMap;

use crate::project::{Project, repository};

/// A file, a line, a rule, and the text under the start of the underline.
type Fault = (String, u64, String, String);

fn unpack(case: &str, project: &Project) -> Vec<Fault> {
    let mut files: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let (mut file, mut expected) = ("", Vec::new());
    for line in case.lines() {
        if let Some(path) = line.strip_prefix("--- ") {
            file = path;
            continue;
        }
        let lines = files.entry(file).or_default();
        let mut parts = line.split(" #~ ");
        lines.extend(parts.next());
        for note in parts {
            let (rule, text) = note.split_once(' ').unwrap_or((note, ""));
            expected.push((
                file.to_owned(),
                lines.len() as u64,
                format!("source/{rule}"),
                text.to_owned(),
            ));
        }
    }
    for (file, lines) in files {
        project.write(file, lines.join("\n") + "\n");
    }
    expected.sort();
    expected
}

#[test]
fn every_fault_is_found_in_one_pass_at_its_place_with_a_hint() {
    let mut failures = Vec::new();
    let cases: Vec<_> = std::fs::read_dir(repository("tests/suite/faults"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!cases.is_empty());
    for case in cases {
        let project = Project::empty();
        let expected = unpack(&std::fs::read_to_string(&case).unwrap(), &project);
        let run = project.run(["check", "--format", "json"]).exits(1);
        let mut found: Vec<Fault> = Vec::new();
        for finding in run.findings() {
            assert!(finding["hint"].is_string(), "no hint: {finding}");
            let (file, line) = (
                finding["file"].as_str().unwrap(),
                finding["line"].as_u64().unwrap_or(1),
            );
            let column = finding["column"].as_u64().unwrap_or(1) as usize;
            let text = project
                .text(file)
                .lines()
                .nth(line as usize - 1)
                .unwrap()
                .chars()
                .skip(column - 1)
                .collect();
            found.push((
                file.to_owned(),
                line,
                finding["rule"].as_str().unwrap().to_owned(),
                text,
            ));
        }
        found.sort();
        let agrees = |(a, b): (&Fault, &Fault)| {
            (&a.0, a.1, &a.2) == (&b.0, b.1, &b.2) && b.3.starts_with(&a.3)
        };
        if expected.len() != found.len() || !expected.iter().zip(&found).all(agrees) {
            failures.push(format!(
                "{}\nexpected {expected:?}\nfound    {found:?}",
                case.display()
            ));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn misspelt() -> Project {
    let project = Project::empty();
    project.write(
        "game/module.toml",
        "format = 1\nname = \"Test\"\nversion = \"1.0.0\"\ndescripton = \"A test\"\n",
    );
    project
}

#[test]
fn an_error_shows_its_line_underlined_and_the_nearest_spelling() {
    let expected = "\
error[source/unknown-key]: unknown key `descripton`
 --> game/module.toml:4:1
  |
4 | descripton = \"A test\"
  | ^^^^^^^^^^
  |
  = hint: did you mean `description`?

1 error, no warnings.
";
    assert_eq!(misspelt().run(["check", "game"]).exits(1).stdout, expected);
}

#[test]
fn findings_follow_the_flag_and_else_the_locale() {
    let project = misspelt();
    let in_spain = |args: &[&str]| {
        crate::project::Run::of(project.command(args).env("LC_ALL", "es_ES.UTF-8")).stdout
    };
    assert!(in_spain(&["check", "game"]).contains("clave desconocida `descripton`"));
    assert!(in_spain(&["check", "game", "--lang", "en"]).contains("unknown key `descripton`"));
}

#[test]
fn github_gets_an_annotation_at_the_line() {
    assert_eq!(
        misspelt()
            .run(["check", "game", "--format", "github"])
            .exits(1)
            .stdout,
        "::error file=game/module.toml,line=4,col=1,title=source/unknown-key::\
         unknown key `descripton`%0Ahint: did you mean `description`?\n"
    );
}

#[test]
fn a_folder_that_is_no_module_cannot_be_checked() {
    let project = Project::empty();
    project
        .run(["check"])
        .fails_with("there is no module.toml here");
    project
        .run(["check", "gone"])
        .fails_with("cannot open `gone`");
    project
        .write("plain/notes.txt", "")
        .run(["build", "plain"])
        .fails_with("it has no module.toml");
}

/// Each of these faults shows only in the pixels, or in the size of the drawn board.
#[test]
fn check_finds_just_what_build_does() {
    let manifest = "format = 1\nname = \"Ford\"\nversion = \"1.0.0\"\n\
        maps.field = { name = \"Field\", hexes = { columns = 6, rows = 4 } }\n\
        [kinds.unit]\nrows = [{ id = \"ox\" }]\n";
    let send_to = |cell: &str| {
        format!(
            "traits = [{{ trait = 'send_to_location', command = 'Go', key = 'Ctrl+J', map = 'Field', \
             board = 'field', destination = 'G', grid_location = '{cell}' }}]"
        )
    };
    let png = std::fs::read(repository("docs/images/guide-toolbar.png")).unwrap();
    for (more, code) in [
        (send_to("{\"0203\"}"), 0),
        (send_to("B9"), 1),
        ("picture = 'ox.svg'".to_owned(), 1),
    ] {
        let project = Project::empty();
        let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='75' height='75'>\
            <image href='cut.png' width='75' height='75'/></svg>";
        project
            .write("m/module.toml", format!("{manifest}{more}"))
            .write("m/ox.svg", svg)
            .write("m/cut.png", &png[..png.len() / 2]);
        let [built, checked] = ["build", "check"].map(|command| {
            let run = project.run([command, "m", "--format", "json"]);
            run.exits(code).findings()
        });
        assert_eq!(built, checked, "{more}");
    }
}
