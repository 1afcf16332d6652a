//! Reads the rule data out of a module's archive.

use liege_rules::rule_data::{RULE_DATA, RuleData, RuleDataError};
use liege_vassal::Archive;
use liege_vassal::module::Module;

/// The rule data of a module; `None` if Liege did not build it.
pub fn read(module: &Archive) -> Result<Option<RuleData>, RuleDataError> {
    if !module.contains(RULE_DATA) {
        return Ok(None);
    }
    let bytes = module.read(RULE_DATA);
    let bytes = bytes.map_err(|error| RuleDataError::Damaged(error.into()))?;
    RuleData::parse(&bytes).map(Some)
}

/// Whether the module is still as Liege built it, and has not been through Vassal's editor.
pub(crate) fn is_unedited(data: &RuleData, module: &Module) -> bool {
    (module.archive().read(module.build_entry())).is_ok_and(|bytes| data.matches(&bytes))
}
