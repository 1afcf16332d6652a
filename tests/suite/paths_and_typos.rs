//! File names as a Mac stores them, paths as Windows writes them, and the usual slips in TOML.

use unicode_normalization::UnicodeNormalization;

use crate::project::Project;

const HEAD: &str = "format = 1\nname = 'A'\nversion = '1.0.0'\n";
const MAP: &str = "[maps.m]\nhexes = { columns = 1, rows = 1 }\n";

#[test]
fn accents_stored_apart_from_their_letters_give_the_same_module() {
    let manifest = format!(
        "{HEAD}include = ['guía']\n{MAP}[help.rules]\nfile = 'guía/año.md'\n\
         [kinds.unit]\npicture = 'cañón.svg'\nrows = 'guía\\ejército.csv'\n[vassal]\nfiles = 'más'\n"
    );
    let table = |id| format!("[tables.{id}]\nrows = [{{ id = 'a' }}]\n");
    let files = [
        ("guía/año.md", "# Rules".to_owned()),
        ("guía/ejército.csv", "id\nfoot\n".into()),
        // In decomposed form, `é` would sort before `f`.
        ("guía/é.toml", table("last")),
        ("guía/f.toml", table("first")),
        ("más/leéme.txt", "Hola".into()),
        (
            "cañón.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>".into(),
        ),
    ];
    let build = |stored: fn(&str) -> String, typed: fn(&str) -> String| {
        let project = Project::empty();
        project.write(stored("acción/module.toml"), typed(&manifest));
        for (name, text) in &files {
            project.write(stored(&format!("acción/{name}")), text);
        }
        project.run(["build", &stored("acción")]).exits(0);
        project.read("dist/acción.vmod")
    };
    let (joined, apart) = (str::to_owned, |text: &str| text.nfd().collect());
    let clean = build(joined, joined);
    assert!(build(apart, joined) == clean);
    assert!(build(joined, apart) == clean);
    assert!(build(|name| name.replace('ñ', "n\u{303}"), joined) == clean);
}

#[track_caller]
fn first_hint(project: &Project) -> String {
    let run = project.run(["check", "--format", "json"]).exits(1);
    run.findings()[0]["hint"].as_str().unwrap().to_owned()
}

#[test]
fn each_slip_has_its_own_hint() {
    let slash = "write a path with `/`";
    let comma = "put a comma after the item before";
    for (line, hint) in [
        (r#"fonts = ["art\units.ttf"]"#, slash),
        (r#"fonts = ["art\map.ttf"]"#, slash),
        (r#"fonts = ["art\new.ttf"]"#, slash),
        (r#"fonts = ["C:\Users\Ana\new.ttf"]"#, slash),
        (r"fonts = [art\new.ttf]", slash),
        (r"fonts = ['C:\game\art\new.ttf']", "write `art/new.ttf`"),
        (r"fonts = ['\\server\other.ttf']", "copy the file into"),
        ("at = 0205", "goes in quotes: \"0205\""),
        ("road = [\"0104\", 0205, 0306]", "goes in quotes: \"0205\""),
        ("at = 02.05", "goes in quotes: \"02.05\""),
        ("row = { cost = 1/2, shift = 1 }", "as in 0.5"),
        ("row = { cost = 0,5 }", "as in 0.5"),
        ("cost = ½", "as in 0.5"),
        ("cost = .5", "as in 0.5"),
        ("size = [120 80]", "put a comma after `120`"),
        ("hexes = { columns = 1 rows = 2 }", "put a comma after `1`"),
        ("sides = [\"a\" \"b\"]", comma),
        ("rows = [\n{ id = 'a' }\n{ id = 'b' }\n]", comma),
        ("description = 2 armies", "double quotes"),
    ] {
        let project = Project::empty();
        project
            .write("module.toml", format!("{HEAD}{line}\n{MAP}"))
            .write("art/new.ttf", "");
        let said = first_hint(&project);
        assert!(said.contains(hint), "{line}: {said}");
    }
}

#[test]
fn a_windows_path_in_a_sheet_works_unless_it_leaves_the_folder() {
    let project = Project::empty();
    let table = "[tables.t]\nrows = 't.csv'\nfields.art = 'image'\n";
    project
        .write("module.toml", format!("{HEAD}{MAP}{table}"))
        .write(
            "art/new.svg",
            "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>",
        )
        .write("t.csv", "id,art\na,art\\new.svg\n");
    project.run(["check"]).exits(0);
    project.edit("t.csv", "art\\", "D:\\My game\\art\\");
    assert!(first_hint(&project).ends_with("write `art/new.svg`"));
}

#[test]
fn a_waiver_fits_a_file_whose_accents_are_stored_apart() {
    let project = Project::empty();
    let game: String = "año.vlog".nfd().collect();
    let waivers = "format = 1\n[[waive]]\nrule = 'house/stacking'\nfile = 'año.vlog'\nreason = 'x'";
    project
        .copy("tests/formats/1", ".")
        .write("waivers.toml", waivers);
    project.write(&game, project.read("turn.vlog"));
    assert!(project.run(["validate", &game]).stdout.contains("1 waived"));
}
