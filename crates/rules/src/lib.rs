//! Dice, tables, game state and rules, with no knowledge of Vassal.
