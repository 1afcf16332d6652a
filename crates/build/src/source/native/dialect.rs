//! Reads `[vassal.dialect]`: how the version of Vassal that saved an imported module wrote it.

use liege_reader::{Node, Reader};
use liege_rules::say;
use liege_vassal::classes::Class;

use super::entries;
use crate::native::{Dialect, OverrideKeys, Record};

const KEYS: &[&str] = &[
    "build_file",
    "unwritten",
    "defaults",
    OverrideKeys::TYPE.last,
    OverrideKeys::STATE.last,
    "stale_metadata",
];

pub fn read(reader: &mut Reader<'_>, node: Option<&Node>) -> Dialect {
    let mut dialect = Dialect::default();
    let Some(section) = node.and_then(|node| reader.section(node, KEYS)) else {
        return dialect;
    };
    dialect.build_file = section.get("build_file").and_then(|node| {
        let what = say!(
            "the name of a build file",
            "el nombre de un archivo de construcción"
        );
        reader
            .choice(node, &what, liege_vassal::module::BUILD_FILES)
            .map(str::to_owned)
    });
    for (name, entry) in entries(reader, section.get("stale_metadata")) {
        let value = reader.string(&entry.node);
        dialect
            .stale_metadata
            .extend(value.map(|value| (name.clone(), value.to_owned())));
    }

    let names = Dialect::LEGACY_FIELDS.map(|field| field.name);
    let defaults = section
        .get("defaults")
        .and_then(|node| reader.section(node, &names));
    for field in Dialect::LEGACY_FIELDS {
        let text = defaults
            .as_ref()
            .and_then(|it| reader.string(it.get(field.name)?));
        dialect
            .legacy_defaults
            .extend(text.map(|text| (field, text.to_owned())));
    }

    let classes: Vec<_> = Class::names().collect();
    let unwritten = section
        .get("unwritten")
        .and_then(|node| reader.section(node, &classes));
    for (name, class) in classes
        .iter()
        .filter_map(|&name| Some((name, Class::named(name)?)))
    {
        let what = say!("a setting of `{name}`", "un ajuste de `{name}`");
        for node in reader.list(unwritten.as_ref().and_then(|it| it.get(name))) {
            let setting = reader.choice(node, &what, class.settings.keys().copied());
            dialect
                .unwritten
                .entry(name.into())
                .or_default()
                .extend(setting.map(str::to_owned));
        }
    }

    for override_keys in [OverrideKeys::TYPE, OverrideKeys::STATE] {
        let records: Vec<_> = Record::all()
            .filter(|record| record.override_keys == override_keys)
            .collect();
        let names: Vec<_> = records.iter().map(|record| record.name).collect();
        let ends = section
            .get(override_keys.last)
            .and_then(|node| reader.section(node, &names));
        for (name, node) in names
            .iter()
            .filter_map(|&name| Some((name, ends.as_ref()?.get(name)?)))
        {
            let variants = records.iter().filter(|record| record.name == name);
            let what = say!("a field of `{name}`", "un campo de `{name}`");
            if let Some(last) = reader.choice(node, &what, variants.flat_map(Record::ends)) {
                dialect
                    .ends
                    .entry(override_keys.last)
                    .or_default()
                    .insert(name.into(), last.into());
            }
        }
    }
    dialect
}
