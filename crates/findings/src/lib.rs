//! Puts findings into words: as text for people, as JSON, and as GitHub's annotations.
//!
//! Source errors, module lints and broken rules are all a [`Finding`](liege_rules::Finding). The
//! [`manual`] has a page for each rule.

mod fold;
pub mod github;
pub mod json;
pub mod manual;
mod style;
pub mod text;
mod wording;

pub use fold::{FoldedFinding, list};
pub use style::Style;
pub use wording::{count_summary, details, how_to_list_all, severity_label};
