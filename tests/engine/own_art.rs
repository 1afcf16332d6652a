//! A map, pieces, cards and rules that are the designer's own files.

use image::{Rgb, RgbImage};
use liege_rules::Lang;

use crate::module::Module;
use crate::project::Project;
use crate::vassal::{Engine, MenuEntry, Piece};

const MANIFEST: &str = r##"
format = 1
name = "Own art"
version = "1.0.0"
sides.red.color = "#b3261e"
sides.blue.color = "#1f5fa8"

[maps.table]
image = "map.jpg"
boxes = [
  { id = "first", at = [20, 80], size = [200, 200] },
  { id = "second", at = [240, 80], size = [200, 200] },
  { id = "field", at = [460, 80], size = [400, 200] },
]

[kinds.tile]
picture = "image"
can = ["flip", "hide"]
back = "purple.svg"
rows = [{ id = "tile", image = "red.png", back_image = "green.jpg" }]

[kinds.card]
picture = "image"
fields.era = "text"
rows = [{ id = "dawn", era = "early", image = "green.jpg" }, { id = "dusk", era = "late", image = "red.gif" }]

[decks.early]
cards = "card"
only.era = "early"
at = "first"
play_to = "field"

[decks.late]
name = "Late"
cards = "card"
only.era = "late"
at = "second"

[buttons.turn-up]
name = "Turn up"
do = '''
draw c = late to "field"
say "Turned up {c}"
'''

[help.rules]
name = "Rulebook"
file = "rules.pdf"

[scenarios.start]
name = "Start"
pieces = [{ piece = "tile", at = "field" }]
"##;
const RED: [u8; 3] = [200, 0, 0];
const GREEN: [u8; 3] = [0, 160, 0];
const PURPLE: [u8; 3] = [128, 0, 128];

#[track_caller]
fn assert_looks(engine: &mut Engine, project: &Project, piece: &Piece, color: [u8; 3]) {
    let drawn = engine.picture(piece, &project.path("drawn.png"));
    let middle = drawn.get_pixel(drawn.width() / 2, drawn.height() / 2).0;
    let is_near = middle.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 3);
    assert!(is_near, "{middle:?} is not {color:?}");
}

#[test]
fn png_jpeg_gif_and_svg_are_shown_and_decks_share_a_kind() {
    let project = Project::empty();
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='75' height='75'><path d='M0 0h75v75H0z' fill='purple'/></svg>";
    project
        .write("art/module.toml", MANIFEST)
        .write("art/purple.svg", svg)
        .write("art/rules.pdf", "%PDF-1.4\n%%EOF\n");
    let map = RgbImage::from_pixel(900, 300, Rgb(GREEN));
    map.save(project.path("art/map.jpg"))
        .expect("room for a map");
    for (file, color) in [
        ("art/red.png", RED),
        ("art/red.gif", RED),
        ("art/green.jpg", GREEN),
    ] {
        let image = RgbImage::from_pixel(75, 75, Rgb(color));
        image.save(project.path(file)).expect("room for an image");
    }
    let module = Module::build(&project, "art");
    let mut engine = module.open(Lang::En);
    engine.start("Start");
    module.take_side(&mut engine, "red");

    let controls = engine.controls();
    assert!(MenuEntry::paths(&controls).contains(&vec!["menus", "Help", "Rulebook"]));

    let places = ["dawn", "dusk"].map(|card| engine.piece(card).location.expect("a pile"));
    assert_eq!(places, ["early", "late"]);
    engine.chat();
    engine.press(&["toolbar", "Turn up"]);
    assert_eq!(engine.chat(), ["* › Turned up dusk"]);
    let dusk = engine.piece("dusk");
    assert_looks(&mut engine, &project, &dusk, RED);

    let tile = engine.piece("tile");
    assert_looks(&mut engine, &project, &tile, RED);
    engine.fire(&tile, &["Flip"]);
    assert_looks(&mut engine, &project, &tile, GREEN);
    engine.fire(&tile, &["Hide or reveal"]);
    module.take_side(&mut engine, "blue");
    assert_looks(&mut engine, &project, &tile, PURPLE);
}

#[test]
fn all_of_a_picture_can_be_clicked_whatever_the_size_of_its_kind() {
    let source = r##"
        format = 1
        name = "Keeps"
        version = "1.0.0"
        sides.red.color = "#b3261e"
        maps.land.hexes = { columns = 4, rows = 4 }
        scenarios.start = { name = "Start", pieces = [{ piece = "host", at = "0303" }, { piece = "scout", at = "0401" }] }

        [kinds.keep]
        start_at = "site"
        picture = ["large.png", "fire.svg"]
        fields = { site = "text", burning = { type = "flag", change = true } }
        actions.burn.do = "this.burning = true"
        rows = [{ id = "keep", site = "0101" }]

        [kinds.host]
        picture = ["large.png", "fire.svg"]
        fields.burning = { type = "flag", change = true }
        rows = [{ id = "host" }]

        [kinds.scout]
        size = [61, 40]
        picture = ["nato", "fire.svg"]
        fields.burning = { type = "flag", change = true }
        rows = [{ id = "scout" }]
    "##;
    let fire = "<svg xmlns='http://www.w3.org/2000/svg' width='{{ width }}' height='{{ height }}'>\
        {% if burning %}<path d='M0 0h99v99H0z' fill='purple'/>{% endif %}</svg>";
    let project = Project::empty();
    project
        .write("keeps/module.toml", source)
        .write("keeps/fire.svg", fire);
    let large = RgbImage::from_pixel(160, 120, Rgb(RED));
    large.save(project.path("keeps/large.png")).unwrap();
    let mut engine = Module::build(&project, "keeps").open(Lang::En);
    engine.start("Start");

    for (id, size) in [
        ("keep", [160, 120]),
        ("host", [160, 120]),
        ("scout", [61, 40]),
    ] {
        let piece = engine.piece(id);
        assert_eq!(engine.draw(&piece).clickable, size, "{id}");
    }
    let keep = engine.piece("keep");
    assert_looks(&mut engine, &project, &keep, RED);
    engine.fire(&keep, &["burn"]);
    assert_looks(&mut engine, &project, &keep, PURPLE);
}
