//! Patrol, a small module such as Vassal's editor makes, with no Liege rules, and games of it.

use liege_vassal::traits::{
    PropertyChanger, PropertyCommand, Trait, TraitKind, dynamic_property, layer, mask,
};
use liege_vassal::{ArchiveWriter, Element, Key, Metadata, Piece, Prototypes, sequence};

pub const PASSWORD: &str = "red-s3cret";
/// The pieces' names. Each slot's id is its position here, from 1.
pub const PIECES: [&str; 4] = ["Tank", "Scout", "Spy", "=Ace"];

/// Edits to the build file: each a text and its replacement.
pub type Edits<'a> = &'a [(&'a str, &'a str)];

/// One of Vassal's components, by its name under `VASSAL.build`.
pub fn component(class: &str, attributes: &[(&str, &str)]) -> Element {
    let element = Element::new(format!("VASSAL.build.{class}"));
    attributes
        .iter()
        .fold(element, |element, (name, value)| element.with(name, value))
}

/// A map on which pieces can be moved.
pub fn map(class: &str, name: &str, boards: impl IntoIterator<Item = Element>) -> Element {
    let tools =
        ["StackMetrics", "PieceMover"].map(|tool| component(&format!("module.map.{tool}"), &[]));
    let picker = component("module.map.BoardPicker", &[]).with_children(boards);
    component(class, &[("mapName", name)])
        .with_children(tools)
        .with_child(picker)
}

pub fn board(name: &str, width: i32, height: i32) -> Element {
    component("module.map.boardPicker.Board", &[("name", name)])
        .with("width", width)
        .with("height", height)
}

/// Squares of 100 pixels, from `A1`.
pub fn field() -> Element {
    let names = [
        ("hType", "A"),
        ("hOff", "0"),
        ("vType", "N"),
        ("vLeading", "0"),
    ];
    let numbering = component(
        "module.map.boardPicker.board.mapgrid.SquareGridNumbering",
        &names,
    );
    let grid = component(
        "module.map.boardPicker.board.SquareGrid",
        &[("dx", "100"), ("dy", "100"), ("x0", "50"), ("y0", "50")],
    );
    map(
        "module.Map",
        "Field",
        [board("Plain", 400, 300).with_child(grid.with_child(numbering))],
    )
}

pub fn palette<'a>(slots: impl IntoIterator<Item = (usize, &'a Piece)>) -> Element {
    let slots = slots.into_iter().map(|(gpid, piece)| {
        component("widget.PieceSlot", &[("entryName", &piece.basic_name())])
            .with("gpid", gpid)
            .with_text(piece)
    });
    component("module.PieceWindow", &[("name", "Pieces")])
        .with_child(component("widget.ListWidget", &[]).with_children(slots))
}

pub fn build_file(components: impl IntoIterator<Item = Element>) -> String {
    let root = component(
        "GameModule",
        &[
            ("name", "Patrol"),
            ("version", "1.0.0"),
            ("VassalVersion", liege_vassal::VASSAL_VERSION),
        ],
    );
    let basics = ["BasicCommandEncoder", "GlobalOptions", "Chatter"]
        .map(|class| component(&format!("module.{class}"), &[]));
    root.with_children(basics)
        .with_children(components)
        .to_xml()
        .expect("a build file")
}

/// A `.vmod` with this build file, and these other entries.
pub fn archive(build_file: &str, files: &[(&str, &str)]) -> Vec<u8> {
    let root = Element::parse(build_file.as_bytes()).expect("XML");
    let [name, version] = ["name", "version"].map(|key| root.get(key).unwrap_or_default());
    let metadata = Metadata::new(name, version, "").to_xml().expect("metadata");
    zipped(
        &[
            &[("buildFile.xml", build_file), ("moduledata", &metadata)],
            files,
        ]
        .concat(),
    )
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new();
    for (name, text) in files {
        archive.add(name, text).expect("a new name");
    }
    archive.to_vec()
}

/// A value `hits`, and a menu entry that adds one to it.
pub fn hits(menu: &str) -> Trait {
    let hit = PropertyCommand {
        menu: menu.into(),
        key: Key::named("hit"),
        change: PropertyChanger::Add("1".into()),
    };
    Trait::new(TraitKind::DynamicProperty)
        .with(dynamic_property::NAME, "hits")
        .with(dynamic_property::COMMANDS, [hit])
        .with(dynamic_property::VALUE, 0)
}

/// A layer `Step` of two levels, and a menu entry that turns it.
pub fn steps(menu: &str) -> Trait {
    Trait::new(TraitKind::Layer)
        .with(layer::NAME, "Step")
        .with(layer::IMAGES, ["", ""])
        .with(layer::LEVEL_NAMES, ["+ full", "+ worn"])
        .with(layer::INCREASE_COMMAND, menu)
        .with(layer::INCREASE_KEY, Key::ctrl('F'))
}

fn unit() -> Piece {
    let mask = Trait::new(TraitKind::Mask).with(mask::IMAGE, "back.png");
    Piece::basic("", "")
        .with(hits("Hit"))
        .with(steps("Flip"))
        .with(mask)
}

fn slot(name: &str) -> Piece {
    Piece::basic(name, "").with(Trait::prototype("unit"))
}

/// Patrol's build file after these edits. Each text to replace must be present.
#[track_caller]
pub fn edited(edits: Edits<'_>) -> String {
    let sides = ["Red", "Blue"].map(|side| Element::new("entry").with_text(side));
    let score = component(
        "module.properties.GlobalProperty",
        &[("name", "score"), ("initialValue", "0")],
    );
    let seasons = component(
        "module.turn.ListTurnLevel",
        &[("property", "season"), ("list", "Spring,Autumn")],
    );
    let unit = component("module.PrototypeDefinition", &[("name", "unit")]).with_text(unit());
    let text = build_file([
        component("module.PlayerRoster", &[]).with_children(sides),
        component("module.properties.GlobalProperties", &[]).with_child(score),
        component("module.PrototypesContainer", &[]).with_child(unit),
        component("module.turn.TurnTracker", &[("name", "Turn")]).with_child(seasons),
        field(),
        map("module.PlayerHand", "Tent", []).with("side", "Red"),
        palette((1..).zip(&PIECES.map(slot))),
    ]);
    edits.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "Patrol has no {old:?}");
        text.replacen(old, new, 1)
    })
}

#[track_caller]
pub fn module(edits: Edits<'_>) -> Vec<u8> {
    archive(&edited(edits), &[("images/back.png", "back")])
}

/// A piece in play, whose id is its name unless that is changed.
#[derive(Clone)]
pub struct Unit {
    pub id: String,
    pub name: &'static str,
    pub map: &'static str,
    pub at: (i32, i32),
    pub hits: u32,
    pub step: u32,
    pub masked: bool,
}

impl Unit {
    pub fn new(name: &'static str, x: i32, y: i32) -> Self {
        Self {
            id: format!("id-{name}"),
            name,
            map: "Field",
            at: (x, y),
            hits: 0,
            step: 1,
            masked: false,
        }
    }

    fn gpid(&self) -> usize {
        1 + PIECES
            .iter()
            .position(|name| *name == self.name)
            .expect("one of Patrol's pieces")
    }

    fn state(&self) -> String {
        let Self {
            map,
            at: (x, y),
            hits,
            step,
            ..
        } = self;
        let owner = if self.masked { PASSWORD } else { "null" };
        format!(
            "{owner};\t{step}\\\t{hits}\\\\\t{map};{x};{y};{}",
            self.gpid()
        )
    }

    pub fn added(&self) -> String {
        let mut prototypes = Prototypes::default();
        prototypes.insert("unit", unit());
        let text = prototypes
            .expand(&slot(self.name))
            .expect("a piece")
            .encode()
            .expect("its text");
        let types = sequence::split(&text, '/').nth(2).expect("its types");
        sequence::join(["+", &self.id, &types, &self.state()], '/').expect("a command")
    }

    pub fn changed_to(&self, new: &Self) -> String {
        format!("D/{}/{}/{}", self.id, new.state(), self.state())
    }

    pub fn moved_to(&self, x: i32, y: i32) -> String {
        format!("M/{}/Field/{x}/{y}/null/Field/0/0/null/{PASSWORD}", self.id)
    }
}

/// A save in which Ann plays Red, or a log if there are `steps`.
pub fn game(start: impl IntoIterator<Item = String>, steps: &[&[String]]) -> Vec<u8> {
    let mut commands = vec![
        "begin_save".to_owned(),
        format!("PLAYER\t{PASSWORD}\tAnn\tRed"),
    ];
    commands.extend(start);
    commands.extend(["FieldBoardPicker\tPlain\t0\t0", "end_save"].map(String::from));
    commands.extend(
        steps
            .iter()
            .map(|step| format!("LOG\t{}", sequence::join(*step, '\x1b').expect("a step"))),
    );
    let metadata = Metadata::new("Patrol", "1.0.0", "")
        .to_xml()
        .expect("metadata");
    zipped(&[
        (
            "savedGame",
            &sequence::join(commands, '\x1b').expect("a game"),
        ),
        ("moduledata", &metadata),
    ])
}

pub fn save(units: &[Unit]) -> Vec<u8> {
    game(units.iter().map(Unit::added), &[])
}

/// A tank in the open, a masked spy, and an ace in Red's hand.
pub fn secrets() -> [Unit; 3] {
    [
        Unit::new("Tank", 50, 50),
        Unit {
            masked: true,
            ..Unit::new("Spy", 250, 150)
        },
        Unit {
            map: "Tent",
            ..Unit::new("=Ace", 10, 10)
        },
    ]
}
