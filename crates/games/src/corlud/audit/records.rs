//! Reads a step's records as deeds.

use liege_rules::Record;

use crate::corlud::catalog::Ref;
use crate::corlud::formulas::{Books, Errand, Means, Outcome};
use crate::corlud::law::{Law, Skill, Task};
use crate::corlud::realm::{Phase, Word};
use crate::corlud::scene::{Attempt, Cause, Deed, Reason, Roll};

/// What a step's records say was done. One that cannot be read is left out, so that whatever it
/// changed has no cause.
pub(super) fn read(law: &Law<'_>, records: &[Record]) -> Vec<Deed> {
    let mut reader = Reader {
        law,
        action: "",
        faces: "",
        deeds: Vec::new(),
    };
    for record in records {
        let deed = reader.deed(record);
        reader.deeds.extend(deed);
    }
    let mut deeds = reader.deeds;
    // The module disperses rebels, and breaks with an ally, before it records the reason. The rules
    // must see them as they were.
    let is_raid = ["conquer", "plunder", "raze"].contains(&reader.action);
    deeds.sort_by_key(|deed| match deed {
        Deed::Crush { .. } => 0,
        Deed::Alliance { .. } if is_raid => 2,
        _ => 1,
    });
    if matches!(deeds.last(), Some(Deed::PhaseEnds(Phase::CountyState))) {
        let settled = deeds
            .iter()
            .rposition(|deed| matches!(deed, Deed::State { .. }));
        deeds.insert(settled.map_or(0, |last| last + 1), Deed::SeasonCloses);
    }
    deeds
}

struct Reader<'a> {
    law: &'a Law<'a>,
    action: &'a str,
    /// Of the last roll.
    faces: &'a str,
    deeds: Vec<Deed>,
}

impl<'a> Reader<'a> {
    fn get<T: Word>(&self, record: &Record, key: &str) -> Option<T> {
        T::parse(self.law, record.get(key).unwrap_or_default())
    }

    fn roll(&self, record: &Record, table: &str) -> Option<Roll> {
        let dice = self.law.data.tables.get(table)?.dice?;
        let mut faces = self
            .faces
            .split(',')
            .filter_map(|face| face.parse::<u32>().ok());
        let dice = dice.total(|| faces.next().unwrap_or(1).clamp(1, dice.sides()));
        Some(Roll {
            dice,
            total: self.get(record, "total")?,
        })
    }

    fn attempt(&self, record: &Record) -> Option<Attempt> {
        let task: Option<Ref<Task>> = self.get(record, "deed");
        let errand = match (task.as_ref().map(|task| task.skill), self.action) {
            (None, _) => Errand::Alliance,
            (Some(Skill::Exploration), _) => Errand::Scouting,
            (Some(Skill::Subversion), "rumours") => Errand::Rumours,
            (Some(Skill::Subversion), _) => Errand::Sabotage,
            (Some(Skill::Influence), _) => Errand::Bribery {
                gifts: self.get(record, "gifts")?,
            },
            (Some(Skill::Assassination), "poison") => Errand::Assassination(Means::Poison),
            (Some(Skill::Assassination), _) => Errand::Assassination(Means::Force),
        };
        let roll = match record.get("result")? {
            Outcome::SPARE => None,
            _ => Some(self.roll(record, errand.table())?),
        };
        Some(Attempt {
            agent: record.get("agent")?.to_owned(),
            county: self.get(record, "county")?,
            errand,
            task,
            roll,
        })
    }

    fn deed(&mut self, record: &'a Record) -> Option<Deed> {
        macro_rules! get {
            ($key:literal) => {
                self.get(record, $key)?
            };
        }
        let serial = |key| record.get(key).map(str::to_owned);
        Some(match record.what.as_str() {
            "action" => {
                self.action = record.get("id")?;
                return (self.action == "regular").then_some(Deed::Regular {
                    agent: serial("piece")?,
                });
            }
            "roll" => {
                self.faces = record.get("faces")?;
                return None;
            }
            "gold" => Deed::Gold {
                side: get!("side"),
                reason: Reason::named(record.get("reason")?)?,
                amount: get!("amount"),
                local: get!("local"),
                county: get!("county"),
            },
            "found" => Deed::Found {
                side: get!("side"),
                county: get!("county"),
            },
            "placed" => {
                let piece = serial("piece")?;
                self.deeds.push(Deed::Placed {
                    piece: piece.clone(),
                });
                match record.get("why")? {
                    "leader" => Deed::Commission {
                        leader: piece,
                        rank: None,
                    },
                    "agent" | "wizard" if self.action != "found" => Deed::Hire { piece },
                    _ => return None,
                }
            }
            // The menu's own entry is no different from a drag to the box.
            "lost" if self.action == "eliminate" => return None,
            "lost" => Deed::Lost {
                piece: serial("piece")?,
                is_removed: matches!(record.get("why")?, "dispersed" | "buried"),
            },
            "event" => Deed::Event {
                side: get!("side"),
                event: get!("event"),
                county: get!("county"),
            },
            "tax" => Deed::Tax {
                county: get!("county"),
                level: get!("level"),
                amount: get!("amount"),
            },
            "recruit" => Deed::Recruit {
                unit: serial("unit")?,
                level: get!("level"),
            },
            "reinforce" => Deed::Reinforce {
                unit: serial("unit")?,
            },
            "reform" => Deed::Reform {
                unit: serial("unit")?,
            },
            "equip" => Deed::Equip {
                unit: serial("unit")?,
                item: get!("item"),
            },
            // Those of a piece that has just been placed come with it.
            "ability"
                if self
                    .deeds
                    .iter()
                    .any(|deed| matches!(deed, Deed::Placed { .. })) =>
            {
                return None;
            }
            "ability" => Deed::Ability {
                piece: serial("piece")?,
                ability: serial("ability")?,
            },
            "levy" => Deed::Levy {
                county: get!("county"),
                count: get!("count"),
            },
            "work" => Deed::Work {
                county: get!("county"),
                work: get!("work"),
                turns: get!("turns"),
            },
            "settle" => Deed::Settle {
                county: get!("county"),
                settlers: get!("culture"),
                turns: get!("turns"),
            },
            "abandon" => Deed::Abandon {
                county: get!("county"),
            },
            "books" => Deed::Books {
                side: get!("side"),
                books: Books {
                    takings: get!("takings"),
                    tribute: get!("tribute"),
                    upkeep: get!("upkeep"),
                    saved: get!("saved"),
                },
            },
            "state" => Deed::State {
                county: get!("county"),
                roll: Some(self.roll(record, "ct1")?),
            },
            "stays" => Deed::State {
                county: get!("county"),
                roll: None,
            },
            "crush" => Deed::Crush {
                county: get!("county"),
            },
            "owner" => Deed::Owner {
                county: get!("county"),
                to: get!("to"),
                why: if record.get("why")? == "conquest" {
                    Cause::Conquest
                } else {
                    Cause::Rules
                },
            },
            "plunder" => Deed::Plunder {
                side: get!("side"),
                county: get!("county"),
                razed: get!("work"),
            },
            "agent" => Deed::Agent(self.attempt(record)?),
            "alliance" if record.get("made") == Some("false") => Deed::Alliance {
                county: get!("county"),
                with: None,
            },
            "alliance" => Deed::Alliance {
                county: get!("county"),
                with: get!("side"),
            },
            "cross" => Deed::Cross {
                unit: serial("unit")?,
            },
            "promote" => Deed::Commission {
                leader: serial("leader")?,
                rank: get!("rank"),
            },
            "learn" => Deed::Learn {
                wizard: serial("wizard")?,
                spell: get!("spell"),
            },
            "cast" => Deed::Cast {
                wizard: serial("wizard")?,
                spell: get!("spell"),
                target: get!("target"),
                roll: self.roll(record, "ct12")?,
            },
            "battle" | "battle_turn" | "quick_battle" | "casualties" | "battle_end"
            | "battle_off" => Deed::Battle,
            "phase" => Deed::PhaseEnds(
                Phase::ALL
                    .into_iter()
                    .find(|phase| record.get("phase") == Some(phase.id()))?,
            ),
            _ => return None,
        })
    }
}
