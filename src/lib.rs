//! Liege compiles games to Vassal modules and referees their saves.
