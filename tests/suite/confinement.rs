//! A module folder cannot read files outside itself, so building a stranger's source is safe.
//!
//! Each way of naming a file is first shown to work on one inside the folder. Then it must fail on
//! the very same file outside, however the path is spelt.

use crate::project::{Project, repository};
use crate::spreadsheets::edit_workbook;

const HEAD: &str = "format = 1\nname = \"Test\"\nversion = \"1.0.0\"\n";
const FIELD: &str = "[maps.field]\nhexes = { columns = 2, rows = 2 }\n";
const DRAWN: &str = "[kinds.unit]\nrows = [{ id = \"a\" }]\npicture = [\"door.svg\"]";
const SECRET: &str = "hush";

fn svg(inside: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="75" height="75">{inside}</svg>"#
    )
}

/// Fills a folder with one file of each type.
fn stock(project: &Project, folder: &str) {
    let copy = |path| std::fs::read(repository(path)).expect("a file of the repository");
    let fonts = std::fs::read_dir(repository("crates/art/fonts")).expect("the fonts");
    let mut fonts = fonts.flatten().map(|entry| entry.path());
    let font = fonts.find(|path| {
        path.extension()
            .is_some_and(|it| it == "ttf" || it == "otf")
    });
    for (file, bytes) in [
        ("a.toml", format!("description = \"{SECRET}\"").into()),
        ("a.csv", format!("id,name\na,{SECRET}").into()),
        ("a.liege", format!("formula {SECRET}() = 1").into()),
        ("a.md", SECRET.into()),
        ("a.txt", "F".into()),
        ("a.svg", svg(&format!("<g id=\"{SECRET}\"/>")).into()),
        ("a.xlsx", copy("tests/spreadsheets/game.xlsx")),
        (
            "a.ttf",
            std::fs::read(font.expect("a font")).expect("a readable font"),
        ),
    ] {
        project.write(format!("{folder}/{file}"), bytes);
    }
}

/// Tests one way of naming `file`. `PATH` stands for its path in `manifest` and in `door`, which is
/// written as both a template and a help page.
#[track_caller]
fn is_confined(file: &str, manifest: &str, door: &str) {
    let project = Project::empty();
    stock(&project, "game/inside");
    // This folder's name starts with the module's, so a plain prefix comparison would let it through.
    stock(&project, "game-private");
    let check = |path: &str| {
        let manifest = format!("{HEAD}{manifest}\n{FIELD}").replace("PATH", path);
        project
            .write("game/module.toml", manifest)
            .write("game/door.svg", svg(&door.replace("PATH", path)))
            .write("game/door.md", door.replace("PATH", path))
            .run(["check", "game", "--format", "json"])
    };
    check(&format!("inside/{file}")).exits(0);

    let outside = project.path("game-private");
    let mut folders = vec![
        "../game-private".to_owned(),
        "inside/../../game-private".to_owned(),
        outside.to_string_lossy().replace('\\', "/"),
        format!("file://{}", outside.to_string_lossy().replace('\\', "/")),
        "..\\\\game-private".to_owned(),
    ];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink(&outside, project.path("game/linked")).expect("a link");
        std::fs::create_dir(project.path("game/links")).expect("a folder");
        for entry in std::fs::read_dir(&outside).expect("a folder").flatten() {
            symlink(
                entry.path(),
                project.path("game/links").join(entry.file_name()),
            )
            .expect("a link");
        }
        folders.extend(["linked".to_owned(), "links".to_owned()]);
    }
    for folder in folders {
        let run = check(&format!("{folder}/{file}"));
        assert_eq!(run.code, 1, "{folder}/{file} in {manifest} {door}");
        assert!(!run.stdout.contains(SECRET), "{}", run.stdout);
    }
}

#[test]
fn includes_scripts_and_fonts() {
    is_confined("a.toml", "include = ['PATH']", "");
    is_confined(".", "include = ['PATH']", "");
    is_confined("a.liege", "scripts = ['PATH']", "");
    is_confined(".", "scripts = ['PATH']", "");
    is_confined("a.ttf", "fonts = ['PATH']", "");
}

#[test]
fn sheets_and_the_images_that_they_name() {
    is_confined("a.csv", "[tables.t]\nrows = 'PATH'", "");
    is_confined(
        "a.xlsx#Weather",
        "[tables.t]\ndice = 'd6'\nrows = 'PATH'",
        "",
    );
    let emblem = "[tables.t]\nfields.emblem = 'image'\nrows = [{ id = 'a', emblem = 'PATH' }]";
    is_confined("a.svg", emblem, "");
}

#[test]
fn backs_and_dice() {
    is_confined(
        "a.svg",
        "[kinds.unit]\nrows = [{ id = 'a' }]\ncan = ['hide']\nback = 'PATH'",
        "",
    );
    is_confined(
        "a.svg",
        "[dice.own]\nfaces = [1, { name = 'Hit', image = 'PATH' }]",
        "",
    );
}

#[test]
fn help_pages_and_their_images() {
    is_confined("a.md", "[help.page]\nfile = 'PATH'", "");
    is_confined("a.svg", "[help.page]\nfile = 'door.md'", "![](PATH)");
}

#[test]
fn the_pictures_and_terrain_of_maps() {
    is_confined("a.svg", "[maps.m]\nimage = 'PATH'", "");
    is_confined(
        "a.svg",
        "[maps.m]\nimage = 'door.svg'",
        r#"<image href="PATH" width="9" height="9"/>"#,
    );
    let grid = "[maps.m]\nhexes = { columns = 1, rows = 1 }\nkey.F = 'forest'\nterrain = 'PATH'";
    is_confined("a.txt", grid, "");
}

#[test]
fn templates_and_svg() {
    is_confined("a.svg", &DRAWN.replace("\"door.svg\"", "'PATH'"), "");
    for door in [
        r#"{% include "PATH" %}"#,
        r#"{% import "PATH" as other %}"#,
        r#"{{ symbol("PATH", 0, 0, 9, 9) }}"#,
        r#"<image href="PATH" width="9" height="9"/>"#,
        r#"<image xlink:href="PATH" width="9" height="9"/>"#,
        r#"<filter id="f"><feImage href="PATH"/></filter><rect width="9" height="9" filter="url(#f)"/>"#,
    ] {
        is_confined("a.svg", DRAWN, door);
    }
}

#[test]
fn xml_entities_and_a_workbooks_links_are_not_followed() {
    let project = Project::empty();
    stock(&project, "private");
    project.copy("tests/spreadsheets", "game");
    let secret = project.path("private/a.md").to_string_lossy().into_owned();
    let doctype = format!("<!DOCTYPE x [<!ENTITY e SYSTEM \"{secret}\">]>");
    let refusal = || {
        let run = project.run(["check", "game"]).exits(1);
        assert!(!run.stdout.contains(SECRET), "{}", run.stdout);
        run.stdout
    };

    project.edit("game/module.toml", "units.csv", "game.xlsx#Units");
    let (file, strings) = ("game/game.xlsx", "xl/sharedStrings.xml");
    edit_workbook(&project, file, strings, "<sst ", &format!("{doctype}<sst "));
    edit_workbook(&project, file, strings, "Guardia", "&e;");
    assert!(refusal().contains("is damaged"));

    project.write(
        "private/strings.xml",
        format!("<sst><si><t>{SECRET}</t></si></sst>"),
    );
    let target = "../../private/strings.xml\" TargetMode=\"External";
    edit_workbook(
        &project,
        file,
        "xl/_rels/workbook.xml.rels",
        "sharedStrings.xml",
        target,
    );
    assert!(refusal().contains("is damaged"));

    project.write("game/module.toml", format!("{HEAD}{DRAWN}\n{FIELD}"));
    project.write("game/door.svg", doctype + &svg("<text>&e;</text>"));
    assert!(refusal().contains("entity"));
}

#[cfg(unix)]
#[test]
fn files_that_are_read_unasked_cannot_be_links_to_the_outside() {
    let lock = "format = 1\n".to_owned();
    let manifest = format!("{HEAD}[kinds.unit]\nrows = [{{ id = \"a\" }}]\n{FIELD}");
    for (file, contents) in [
        ("module.toml", manifest.clone()),
        ("ids.lock", lock),
        ("templates/counter.svg", svg("")),
        ("templates/icons/turn.svg", svg("")),
    ] {
        let (project, inside) = (Project::empty(), format!("game/{file}"));
        project
            .write("game/module.toml", &manifest)
            .write(&inside, &contents);
        project.run(["check", "game"]).exits(0);
        std::fs::rename(project.path(&inside), project.path("private")).unwrap();
        std::os::unix::fs::symlink(project.path("private"), project.path(&inside)).unwrap();
        let run = project.run(["build", "game"]);
        assert!(
            run.code != 0 && (run.stdout + &run.stderr).contains("outside"),
            "{file}"
        );
        assert_eq!(project.text("private"), contents);
    }
}
