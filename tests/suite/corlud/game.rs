//! The built module's figures and scenarios, to be changed by each test.

use std::sync::LazyLock;

use liege_rules::{Finding, GameData, Lang, Piece, Ruleset, State, Value};
use liege_vassal::Archive;

use crate::project::{Project, shipped};

pub struct Module {
    pub data: GameData,
    pub two_crowns: State,
    pub four_realms: State,
}

pub static MODULE: LazyLock<Module> = LazyLock::new(|| {
    let project = Project::empty();
    let module = std::fs::read(shipped("corlud")).expect("a module");
    project.write("corlud.vmod", &module);
    let archive = Archive::open(module).expect("a module");
    let entry = |name: &str| {
        archive
            .read(name)
            .unwrap_or_else(|error| panic!("{name}: {error}"))
    };
    let scenario = |id: &str| {
        project.write("game.vsav", entry(&format!("{id}.vsav")));
        let export = project.run(["export", "game.vsav"]).exits(0);
        serde_json::from_value(export.json()).expect("a state")
    };
    Module {
        data: super::simulation::table::data_of(&archive).expect("game data"),
        two_crowns: scenario("two-crowns"),
        four_realms: scenario("four-realms"),
    }
});

pub fn ruleset() -> &'static Ruleset {
    liege_games::ruleset("corlud").expect("a built-in ruleset")
}

/// What the module's data holds in a cell.
#[track_caller]
pub fn cell(table: &str, row: &str, field: &str) -> &'static Value {
    &MODULE.data.tables[table].rows[row].values[field]
}

#[track_caller]
pub fn figure(table: &str, row: &str, field: &str) -> i64 {
    cell(table, row, field).number().expect("a number")
}

/// Two Crowns: Red has the humans of Valmarca, and Blue the orcs of Gorzug.
#[derive(Clone)]
pub struct Game {
    pub data: GameData,
    pub state: State,
}

impl Game {
    pub fn new() -> Self {
        Self {
            data: MODULE.data.clone(),
            state: MODULE.two_crowns.clone(),
        }
    }

    pub fn judge(&self) -> Vec<Finding> {
        ruleset().check_state(&self.data, &self.state)
    }

    /// The first piece made from this row.
    #[track_caller]
    pub fn piece(&mut self, id: &str) -> Edit<'_> {
        let piece = self
            .state
            .pieces
            .iter_mut()
            .find(|piece| piece.property("id") == Some(id));
        Edit(piece.expect("a piece of the scenario"))
    }

    /// A side's garrison.
    #[track_caller]
    pub fn garrison(&mut self, side: &str) -> Edit<'_> {
        let is_garrison = |piece: &&mut Piece| {
            piece.property("garrison") == Some("true") && piece.property("owner") == Some(side)
        };
        Edit(
            self.state
                .pieces
                .iter_mut()
                .find(is_garrison)
                .expect("a garrison"),
        )
    }

    /// A new piece for Red, in Valmarca.
    #[track_caller]
    pub fn add(&mut self, id: &str) -> Edit<'_> {
        let kinds = self.data.tables.iter().filter(|(_, table)| table.is_kind);
        let (kind, row) = kinds
            .filter_map(|(kind, table)| Some((kind, table.rows.get(id)?)))
            .next()
            .expect("a piece of the module");
        let mut piece = Piece::default();
        piece.id = format!("added-{}", self.state.pieces.len());
        piece.name = row.name.get(Lang::En).to_owned();
        piece.properties = row
            .values
            .iter()
            .map(|(field, value)| (field.clone(), value.to_string()))
            .collect();
        piece.properties.insert("kind", kind.clone());
        let edit = Edit(self.state.pieces.push_mut(piece));
        edit.set("id", id)
            .set("owner", "red")
            .set("origin", "valmarca")
            .at("Valmarca")
    }

    /// Takes out every piece made from this row.
    pub fn remove(&mut self, id: &str) {
        self.state
            .pieces
            .retain(|piece| piece.property("id") != Some(id));
    }

    /// Changes a cell of the data.
    #[track_caller]
    pub fn write(&mut self, table: &str, row: &str, field: &str, value: Value) {
        self.data.tables[table].rows[row]
            .values
            .insert(field.into(), value);
    }
}

pub struct Edit<'a>(pub &'a mut Piece);

impl Edit<'_> {
    pub fn set(self, property: &str, value: impl ToString) -> Self {
        self.0.properties.insert(property, value.to_string());
        self
    }

    pub fn unset(self, property: &str) -> Self {
        self.0.properties.remove(property);
        self
    }

    pub fn on(self, map: Option<&str>, location: Option<&str>) -> Self {
        (self.0.map, self.0.location) = (map.map(Into::into), location.map(Into::into));
        self
    }

    pub fn at(self, place: &str) -> Self {
        self.on(Some("Corlud"), Some(place))
    }

    pub fn in_hex(self, hex: &str) -> Self {
        self.on(Some("Battlefield"), Some(hex))
    }

    pub fn eliminate(self) -> Self {
        self.at("The Fallen")
    }
}
