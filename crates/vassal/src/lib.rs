//! Reads and writes Vassal's modules, saves and logs.
