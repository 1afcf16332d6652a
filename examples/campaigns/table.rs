//! A game of Corlud played through the module's own scripts, and audited at each step.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use liege_rules::auditor::Auditor;
use liege_rules::script::{Call, Host, Program};
use liege_rules::{GameData, Lang, Piece, Record, State, Text};
use liege_vassal::Archive;

/// A callback for each step, which receives the new state and the step's records.
pub type Witness<'w> = Box<dyn FnMut(&State, &[Record]) + 'w>;

/// A source of dice: any preset values first, then seeded random ones.
#[derive(Debug, Default)]
pub struct Chance {
    pub seed: u64,
    /// The next faces, and the next numbers that a player types.
    pub loaded: VecDeque<u32>,
}

impl Chance {
    /// A number below `bound`, by SplitMix64.
    pub fn below(&mut self, bound: usize) -> usize {
        self.seed = self.seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.seed ^ (self.seed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound.max(1) as u64) as usize
    }
}

impl Host for Chance {
    fn die(&mut self, sides: u32) -> u32 {
        self.loaded
            .pop_front()
            .unwrap_or_else(|| self.below(sides as usize) as u32 + 1)
    }

    fn answer(&mut self, _: &Text) -> Option<i32> {
        Some(self.loaded.pop_front().unwrap_or_default().cast_signed())
    }
}

pub struct Table<'d> {
    pub data: &'d GameData,
    pub state: State,
    pub chance: Chance,
    /// Every record so far.
    pub log: Vec<Record>,
    pub auditor: Auditor<'d>,
    /// The side that is playing now.
    pub player: String,
    pub witness: Witness<'d>,
    program: Program<'d>,
}

impl<'d> Table<'d> {
    pub fn new(data: &'d GameData, state: State, seed: u64) -> Result<Self> {
        Ok(Self {
            data,
            auditor: Auditor::new(data, liege_games::ruleset("corlud"), state.clone()),
            state,
            chance: Chance {
                seed,
                ..Chance::default()
            },
            log: Vec::new(),
            player: "red".to_owned(),
            witness: Box::new(|_, _| {}),
            program: Program::new(data)?,
        })
    }

    /// Runs a menu entry on a copy of the state, and returns the result. An empty `piece` means a button.
    pub fn foresee(
        &mut self,
        piece: &str,
        action: &str,
        choice: &str,
    ) -> Result<(State, Vec<Record>)> {
        let mut state = self.state.clone();
        let call = Call {
            action,
            piece,
            choice,
            player: &self.player,
        };
        let outcome = self.program.run(call, &mut state, &mut self.chance);
        Ok((state, outcome.with_context(|| format!("{call:?}"))?.records))
    }

    pub fn commit(&mut self, (state, records): (State, Vec<Record>)) {
        self.log.extend(records.iter().cloned());
        (self.witness)(&state, &records);
        self.auditor.step_by(Some(&self.player), &state, records);
        self.state = state;
    }

    pub fn act(&mut self, piece: &str, action: &str, choice: &str) -> Result<()> {
        let outcome = self.foresee(piece, action, choice)?;
        self.commit(outcome);
        Ok(())
    }

    /// Gives each piece the same secret order, for a county.
    pub fn order(
        &mut self,
        serials: &[impl AsRef<str>],
        [action, choice]: [&str; 2],
        county: &str,
    ) -> Result<()> {
        for serial in serials {
            self.act(serial.as_ref(), action, choice)?;
        }
        self.act(county, "address", "")
    }

    /// The id of the current phase.
    pub fn phase(&self) -> &'d str {
        let now = &self.state.properties["phase"];
        let mut phases = self.data.tables["phases"].rows.iter();
        let found = phases.find(|(id, row)| *id == now || row.name.matches(now));
        found.map_or("", |(id, _)| id)
    }

    /// Changes some pieces by hand, in one step.
    pub fn change(&mut self, serials: &[impl AsRef<str>], change: impl Fn(&mut Piece)) {
        let is_chosen = |piece: &&mut Piece| serials.iter().any(|it| it.as_ref() == piece.serial());
        self.state
            .pieces
            .iter_mut()
            .filter(is_chosen)
            .for_each(change);
        (self.witness)(&self.state, &[]);
        self.auditor
            .step_by(Some(&self.player), &self.state, Vec::new());
    }

    pub fn set(&mut self, serial: &str, property: &str, value: impl ToString) {
        self.change(&[serial], |piece| {
            piece.properties.insert(property, value.to_string())
        });
    }

    /// A county's name as it appears in a piece's location.
    pub fn place_name(&self, county: &str) -> &'d str {
        self.data.tables["county"].rows[county].name.get(Lang::En)
    }

    /// A property of a piece; empty if there is none.
    pub fn get(&self, serial: &str, property: &str) -> &str {
        let piece = self
            .state
            .pieces
            .iter()
            .find(|piece| piece.serial() == serial);
        piece
            .and_then(|piece| piece.property(property))
            .unwrap_or_default()
    }

    pub fn number(&self, serial: &str, property: &str) -> i64 {
        self.get(serial, property).parse().unwrap_or_default()
    }

    pub fn pieces<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a Piece> {
        self.state
            .pieces
            .iter()
            .filter(move |piece| piece.property("kind") == Some(kind))
    }

    /// Sets up a battle and settles it by quick resolution.
    pub fn fight(&mut self, county: &str) -> Result<()> {
        self.act(county, "battle", "")?;
        // A battle for an undefended county is over at once.
        if !self.get("battle", "county").is_empty() {
            self.act(county, "quick-battle", "")?;
        }
        Ok(())
    }
}

/// Reads the game data from a built module.
pub fn data_of(module: &Archive) -> Result<GameData> {
    let mut rules: serde_json::Value = serde_json::from_slice(&module.read("liege/rules.json")?)?;
    Ok(serde_json::from_value(rules["data"].take())?)
}

/// A new game with no scenario: only the pieces that start on a map, and no realms.
pub fn empty_map(data: &GameData) -> State {
    let mut state = State::default();
    for (level, steps) in &data.turn {
        let first = steps
            .as_ref()
            .and_then(|steps| data.tables[steps].rows.keys().next());
        state
            .properties
            .insert(level.clone(), first.map_or("1", String::as_str).to_owned());
    }
    for (kind, table) in data.tables.iter().filter(|(_, table)| table.is_unique) {
        for (id, row) in &table.rows {
            let mut piece = Piece::default();
            let fields = table.fields.keys().map(|field| {
                (
                    field.clone(),
                    row.values
                        .get(field)
                        .map(ToString::to_string)
                        .unwrap_or_default(),
                )
            });
            let own = [("kind", kind), ("id", id), ("serial", id)]
                .map(|(key, value)| (key.to_owned(), value.clone()));
            piece.properties = fields.chain(own).collect();
            piece.id.clone_from(id);
            let place = |(map_id, map): (&String, &liege_rules::MapData)| {
                let (_, name) = data.places(map_id).find(|(place, _)| place == id)?;
                Some((
                    map.name.get(Lang::En).to_owned(),
                    name.get(Lang::En).to_owned(),
                ))
            };
            (piece.map, piece.location) = data.maps.iter().find_map(place).unzip();
            // The battle's banner waits in the field's margin.
            piece.map.get_or_insert_with(|| "Battlefield".to_owned());
            state.pieces.push(piece);
        }
    }
    state
}
