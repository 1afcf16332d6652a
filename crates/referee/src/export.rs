//! The formats that `liege export` prints. JSON can also be read back.

pub mod csv;
pub mod json;
