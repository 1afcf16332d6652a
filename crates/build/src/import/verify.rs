//! Compares the module built from an imported folder with the original, whose passwords have been replaced.

use std::collections::BTreeMap;

use liege_rules::{Lang, Severity};
use liege_vassal::{Archive, Element, editor};

use super::{Import, ImportError};
use crate::native::without_codes;
use crate::project::Project;

impl Import {
    /// Checks that `built`, the module compiled from the imported `project`, matches the original.
    pub fn verify(&self, project: &Project, built: Option<Vec<u8>>) -> Result<(), ImportError> {
        let built = built.ok_or_else(|| {
            let findings = project.findings();
            let error = findings.iter().find(|it| it.severity == Severity::Error);
            ImportError::InvalidSource {
                file: error.and_then(|it| it.file.clone()).unwrap_or_default(),
                message: error.map_or("", |it| it.message.get(Lang::En)).to_owned(),
            }
        })?;
        let built = Archive::open(built)?;
        let root = Element::parse(&built.read(self.build_file)?)?;
        compare(&self.root, &root, &editor::label(&root))?;
        for name in self.archive.names().chain(built.names()) {
            let is_same = match self.passwords.rewritten.get(&name) {
                Some(bytes) => built.read(&name).is_ok_and(|built| built == *bytes),
                None if self.passwords.left_out.contains_key(&name) => !built.contains(&name),
                None => self.archive.fingerprint(&name) == built.fingerprint(&name),
            };
            if !is_same && name != self.build_file {
                return Err(ImportError::DifferentFile(name));
            }
        }
        Ok(())
    }
}

fn compare(original: &Element, built: &Element, path: &str) -> Result<(), ImportError> {
    let settings = |element: &'_ Element| -> BTreeMap<String, String> {
        let settings = element.attributes.iter();
        settings
            .map(|(name, value)| (name.clone(), without_codes(value)))
            .collect()
    };
    let is_same = original.name == built.name
        && settings(original) == settings(built)
        && without_codes(&original.text) == without_codes(&built.text)
        && original.children.len() == built.children.len();
    if !is_same {
        return Err(ImportError::DifferentComponent(path.to_owned()));
    }
    let mut pairs = original.children.iter().zip(&built.children);
    pairs.try_for_each(|(original, built)| {
        compare(
            original,
            built,
            &editor::join(path, &editor::label(original)),
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_number_of_a_named_command_may_differ() {
        let button = |key: &str| Element::new("Button").with("hotkey", key);
        let same = |a, b| compare(&button(a), &button(b), "").is_ok();
        assert!(same(r"57350\,0\,flip", r"57344\,0\,flip"));
        assert!(!same("57350,0,flip", "57350,0,flop"));
        assert!(!same("70,130", "71,130"));
        assert!(compare(&button(""), &Element::new("Button"), "").is_err());
    }
}
