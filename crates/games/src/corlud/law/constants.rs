//! The figures that stand alone, each in a row of its own.

use liege_rules::{GameData, Text};

use super::Law;
use crate::corlud::catalog::{Rows, TableValue};

macro_rules! constants {
    ($($table:literal . $field:literal { $($name:ident = $row:literal,)* })*) => {
        /// A figure that the rules know by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Constant { $($($name,)*)* }

        impl Constant {
            /// The table, row and field of each, in order.
            pub const CELLS: &[(&str, &str, &str)] = &[$($(($table, $row, $field),)*)*];
        }
    };
}

constants! {
    "set-up"."value" {
        TroopGold = "troop-gold",
        StartingTreasury = "treasury",
        NoviceAgentXp = "novice-agent-xp",
        RegularAgentXp = "regular-agent-xp",
    }
    "realm"."value" {
        TurnsToRetake = "turns-to-retake",
        TreasuryLost = "treasury-lost",
        TurnsToReign = "turns-to-reign",
    }
    "council"."value" {
        FirstCouncil = "first-year",
        CouncilInterval = "interval",
        CountyVotes = "votes",
        Majority = "majority",
    }
    "gold"."value" {
        Upkeep = "upkeep",
        Saved = "saved",
        Tribute = "ally",
        ReformDiscount = "reform-discount",
    }
    "movement"."value" {
        MovementPoints = "points",
        RoadCost = "road",
        MountaineerCost = "mountaineers",
    }
    "experience"."value" {
        CasualtiesPerXp = "casualties-per-xp",
        Shattered = "shattered",
    }
    "morale"."value" {
        OriginLost = "origin-lost",
        CutOff = "isolated",
        MoraleRecovery = "recovery",
    }
    "magic"."value" {
        StrategicSpells = "strategic",
    }
    "ct1-modifiers"."value" {
        Recruited = "recruited",
        Levied = "levied",
        TroopsNear = "troops-near",
        TroopsFar = "troops-far",
        Conquered = "conquered",
        Isolated = "isolated",
        Repopulating = "repopulating",
        Occupied = "occupied",
        OccupiedMost = "occupied-most",
        Home = "home",
    }
    "leader-abilities"."value" {
        Governor = "governor",
        Quartermaster = "quartermaster",
    }
    "agent-experience"."total" {
        SuccessTotal = "success",
        TriumphTotal = "triumph",
    }
    "agent-experience"."xp" {
        SuccessXp = "success",
        TriumphXp = "triumph",
    }
    "agent-costs"."value" {
        NoviceAgent = "novice",
        RegularAgent = "regular",
        Poison = "poison",
        Bribe = "bribe",
        Gift = "bribe-step",
        MostGifts = "bribe-most",
    }
    "agent-modifiers"."value" {
        ScoutingUnit = "scouting-unit",
        SabotageUnit = "sabotage-unit",
        SabotageCastle = "sabotage-castle",
        RumoursTaxes = "rumours-taxes",
        RumoursTroopsHome = "rumours-troops-home",
        ByPoison = "assassination-poison",
        ByForce = "assassination-force",
        BriberyGift = "bribery-gift",
        BriberyDense = "bribery-dense",
        AllianceSparse = "alliance-sparse",
        AllianceDense = "alliance-dense",
    }
}

impl Constant {
    pub(super) fn read_all(data: &GameData) -> Vec<(Text, TableValue)> {
        let read = |&(table, row, field)| {
            let rows = Rows::read(data, table, |row| row.table_value(field));
            let name = rows.get(row).map(|row| row.name.clone());
            (name.unwrap_or_default(), rows.of(row).clone())
        };
        Self::CELLS.iter().map(read).collect()
    }

    /// What its chart calls it.
    pub fn name<'a>(self, law: &'a Law<'_>) -> &'a Text {
        &law.constants[self as usize].0
    }
}
