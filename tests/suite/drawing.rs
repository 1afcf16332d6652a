//! What a module's data does to its pictures. Two sources that should look alike give equal bytes.

use liege_vassal::Archive;

use crate::project::Project;

const HEAD: &str = "format = 1\nname = 'Art'\nversion = '1.0.0'\n[sides.red]\ncolor = '#b3261e'\n";
const FLAG: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path d='M0 0h9v9z'/></svg>";

/// The chart of the table `t` in these tables.
fn chart(tables: &str) -> Vec<u8> {
    let rest = "[maps.m]\nhexes = { columns = 1, rows = 1 }\n[charts.c]\ntables = [{ table = 't', columns = ['n'] }]\n";
    let project = Project::empty();
    project.write("art/module.toml", format!("{HEAD}{rest}{tables}"));
    project
        .write("art/flag.svg", FLAG)
        .run(["build", "art"])
        .exits(0);
    let archive = Archive::open(project.read("dist/art.vmod")).expect("a module");
    archive.read("images/chart.c.1.png").expect("a chart")
}

#[test]
fn a_field_that_is_named_like_a_function_does_not_break_a_built_in_picture() {
    let project = Project::empty();
    project.write("art/flag.svg", FLAG);
    for picture in ["nato", "medieval", "marker", "card", "image"] {
        let kind = format!(
            "[maps.m]\n[kinds.k]\npicture = '{picture}'\nsteps = 3\n\
             fields = {{ symbol = 'image', image = 'image', range = 'number', fit = 'number' }}\n\
             rows = [{{ id = 'a', symbol = 'flag.svg', image = 'flag.svg', range = 2, fit = 1 }}]"
        );
        project.write("art/module.toml", format!("{HEAD}{kind}"));
        project.run(["build", "art"]).exits(0);
    }
}

#[test]
fn a_plus_is_shown_only_among_numbers_that_can_be_negative() {
    let number = |min: i32| {
        chart(&format!(
            "[tables.t]\nfields.n = {{ type = 'number', min = {min} }}\nrows = [{{ id = 'a', n = 5 }}]"
        ))
    };
    let written = |text: &str| {
        chart(&format!(
            "[tables.words]\nrows = [{{ id = 'w', name = '{text}' }}]\n\
             [tables.t]\nfields.n = {{ one_of = 'words' }}\nrows = [{{ id = 'a', n = 'w' }}]"
        ))
    };
    assert!(number(-1) == written("+5"));
    assert!(number(0) == written("5"));
    assert!(number(0) != number(-1));
}

#[test]
fn a_row_borrows_the_image_of_its_namesake_or_of_a_row_that_it_refers_to() {
    let with = |flag: &str, field: &str, value: &str| {
        chart(&format!(
            "[tables.flags]\nfields.image = 'image'\nrows = [{{ id = '{flag}', image = 'flag.svg' }}]\n\
             [tables.t]\nfields = {{ n = 'number', more = {field} }}\n\
             rows = [{{ id = 'a', n = 1, more = {value} }}]"
        ))
    };
    let own = with("b", "'image'", "'flag.svg'");
    assert!(own == with("a", "'number'", "0"));
    assert!(own == with("b", "{ one_of = 'flags' }", "'b'"));
    assert!(own != with("b", "'number'", "0"));
}

#[test]
fn a_river_that_starts_at_sea_is_reported_at_its_line() {
    let project = Project::empty();
    let map = "[tables.land]\nfields = { x = 'number', y = 'number' }\n\
        rows = [{ id = 'a', x = 400, y = 450 }, { id = 'b', x = 750, y = 450 }]\n\
        [maps.m]\nareas = 'land'\nsize = [1200, 900]\n\
        rivers = [\n[[400, 450], [50, 50]],\n[[50, 50], [400, 450]],\n]";
    project.write("module.toml", format!("{HEAD}{map}"));
    let findings = project
        .run(["check", "--format", "json"])
        .exits(1)
        .findings();
    let [finding] = &findings[..] else {
        panic!("{findings:?}");
    };
    assert_eq!(finding["line"], 14, "{finding}");
    assert!(
        finding["message"]
            .to_string()
            .contains("river 2 must start on land")
    );
}

#[test]
fn a_blank_layer_is_one_pixel_and_is_not_painted_unless_it_is_the_lowest() {
    let layer = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\
        {% if lit %}<path d='M0 0h9v9z'/>{% endif %}</svg>";
    let kind = "[maps.m]\n[kinds.k]\npicture = ['lamp.svg', 'lamp.svg']\n\
        fields.lit = { type = 'flag', change = true }\nrows = [{ id = 'a' }]";
    let project = Project::empty();
    project
        .write("art/module.toml", format!("{HEAD}{kind}"))
        .write("art/lamp.svg", layer)
        .run(["build", "art"])
        .exits(0);
    let archive = Archive::open(project.read("dist/art.vmod")).expect("a module");
    let widths = ["lamp.false", "lamp.true", "lamp_.false", "lamp_.true"].map(|name| {
        let file = archive.read(&format!("images/piece.k.{name}.png")).unwrap();
        image::load_from_memory(&file).unwrap().width()
    });
    assert_eq!(widths, [9, 9, 1, 9]);

    // These builds take their pictures from the cache.
    for name in ["More art", "Art"] {
        let source = format!("{HEAD}{kind}").replace("Art", name);
        project.write("art/module.toml", source);
        project.run(["build", "art"]).exits(0);
        let archive = Archive::open(project.read("dist/art.vmod")).expect("a module");
        let xml = String::from_utf8(archive.read("buildFile.xml").unwrap()).unwrap();
        let named = ["lamp.false", "lamp_.false", "lamp_.true"].map(|it| xml.contains(it));
        assert_eq!(named, [true, false, true]);
    }
    let check = ["check", "--deny-warnings", "dist/art.vmod"];
    project.run(check).exits(0);
}
