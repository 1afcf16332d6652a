//! Why a checked game could not be compiled.

use liege_rules::{Finding, Lang};
use liege_vassal::{EncodeError, PrototypeError};

pub type Result<T, E = CompileError> = std::result::Result<T, E>;

/// Something in a valid source that Vassal cannot do. It is reported as a finding.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.message.get(Lang::En))]
pub struct Refusal(pub Box<Finding>);

/// Why a module could not be put together.
#[derive(Debug, thiserror::Error)]
pub enum CompileError {
    /// The source asks for more than Vassal can do.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A value cannot be written in Vassal's format.
    #[error(transparent)]
    Encode(#[from] EncodeError),
    /// A piece's prototypes cannot be expanded.
    #[error(transparent)]
    Prototype(#[from] PrototypeError),
    /// A file that the source passes through is not in Vassal's format.
    #[error(transparent)]
    Vassal(#[from] liege_vassal::Error),
    /// Data cannot be written as JSON.
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}
