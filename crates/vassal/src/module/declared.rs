//! Reads the global properties that a component declares.

use crate::Element;

/// The names and initial values of the global properties of a module, map or zone.
pub(super) fn declared_properties(owner: &Element) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for member in owner.flattened_children() {
        match member.class() {
            "GlobalProperties" | "ScenarioPropertiesOptionTab" => {
                found.extend(declared_properties(member))
            }
            class
                if matches!(class, "GlobalProperty" | "ZoneProperty")
                    || class.ends_with("ScenarioProperty") =>
            {
                found.push((
                    member.get_or_empty("name").into(),
                    member.get_or_empty("initialValue").into(),
                ));
            }
            _ => {}
        }
    }
    found
}
