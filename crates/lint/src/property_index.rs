//! Finds the properties that a trait or a component defines, sets and reads.

use liege_vassal::expression::{self, Comparison};
use liege_vassal::traits::{DataType, Trait, TraitKind, layer, marker, property_sheet, trigger};
use liege_vassal::{Element, sequence};

use crate::expression_fields::{self, Expects, ExpressionField};
use crate::trait_fields::{fields_of, property_commands};

/// The names of the properties that a trait gives its piece.
pub(crate) fn defined_by_trait(item: &Trait) -> Vec<String> {
    use TraitKind::*;

    let own = |field: &str, suffixes: &[&str]| {
        let name = item
            .kind()
            .field(field)
            .map(|it| item.get(it))
            .unwrap_or_default();
        let suffixes = suffixes.iter().filter(|_| !name.is_empty());
        suffixes.map(|suffix| format!("{name}{suffix}")).collect()
    };
    match item.kind() {
        Marker => item.list(marker::NAMES),
        DynamicProperty | CalculatedProperty | TranslatableMessage => own("name", &[""]),
        Label => own("property", &[""]),
        Layer => own("name", &["_Active", "_Level", "_Name", "_Image"]),
        Rotate => own("name", &["_Facing", "_Degrees"]),
        AreaOfEffect => own("name", &["_Active"]),
        Attachment => own("name", &["_AttachCount"]),
        Trigger if item.flag(trigger::INDEX) => own("index_property", &[""]),
        PropertySheet => {
            let rows = item.get(property_sheet::DEFINITION);
            sequence::split(&rows, '~')
                .filter_map(|row| row.get(1..).map(String::from))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The names of the global properties that a component defines.
pub(crate) fn defined_by_component(element: &Element) -> Vec<String> {
    let name = element.get_or_empty("name");
    let suffixed =
        |suffixes: &[&str]| Vec::from_iter(suffixes.iter().map(|it| format!("{name}{it}")));
    match element.class() {
        "GlobalProperty" | "ZoneProperty" | "GlobalTranslatableMessage" => suffixed(&[""]),
        class if class.ends_with("ScenarioProperty") || class.ends_with("Preference") => {
            suffixed(&[""])
        }
        class if class.ends_with("TurnLevel") => {
            vec![element.get("property").unwrap_or(name).into()]
        }
        "DiceButton" | "InternetDiceButton" | "RandomTextButton" | "SpecialDiceButton" => {
            suffixed(&["_result"])
        }
        "DoActionButton" if element.flag_or("index", false) => {
            vec![element.get_or_empty("indexProperty").into()]
        }
        class if class.ends_with("DrawPile") => {
            let counts = sequence::list(element.get_or_empty("countExpressions"));
            let counts = counts
                .iter()
                .filter_map(|it| Some(it.split_once(':')?.0.trim_end()));
            counts
                .chain(["numPieces"])
                .map(|it| format!("{name}_{it}"))
                .collect()
        }
        _ => Vec::new(),
    }
}

/// The names of the properties that a trait's commands change, unless an expression gives them.
pub(crate) fn set_by_trait(item: &Trait) -> Vec<String> {
    let field = item
        .kind()
        .field("name")
        .filter(|_| property_commands(item).next().is_some());
    let own = field.map(|it| item.get(it).into_owned());
    let parameters = expression_fields::parameters_of_trait(item).into_iter();
    constants(own.into_iter().chain(parameters.map(|(name, _)| name)))
}

/// As [`set_by_trait`], for a component inside `parent`.
pub(crate) fn set_by_component(element: &Element, parent: Option<&Element>) -> Vec<String> {
    let own = parent.filter(|_| element.class() == "ChangePropertyButton");
    let parameters = expression_fields::parameters(element.get_or_empty("parameters")).into_iter();
    let own = own.map(|it| it.get_or_empty("name").to_owned());
    constants(own.into_iter().chain(parameters.map(|(name, _)| name)))
}

fn constants(names: impl Iterator<Item = String>) -> Vec<String> {
    let names = names.filter_map(|it| expression::constant(&it, true));
    names.filter(|it| !it.is_empty()).collect()
}

/// The names of the properties that a trait reads.
pub(crate) fn read_by_trait(item: &Trait) -> Vec<String> {
    let is_on = |name: &str| item.kind().field(name).is_none_or(|it| item.flag(it));
    let is_read = |name: &str| match name {
        "range_property" => is_on("restrict_range") && !is_on("fixed_range"),
        "radius_property" => !is_on("fixed_radius"),
        "only_property" => item.flag(layer::FOLLOW),
        _ => item.kind() == TraitKind::BorderOutline,
    };
    let named = fields_of(item, &[DataType::Property]).filter(|(field, _)| is_read(field.name));
    let mut fields = expression_fields::of_trait(item);
    fields.extend(named.map(|(_, name)| ExpressionField::new(name, Expects::Property)));
    fields.iter().flat_map(read_by).collect()
}

/// The names of the properties that a component reads.
pub(crate) fn read_by_component(element: &Element) -> Vec<String> {
    expression_fields::of_component(element)
        .iter()
        .flat_map(read_by)
        .collect()
}

/// The names of the properties that an expression reads, unless it calculates them.
fn read_by(field: &ExpressionField) -> Vec<String> {
    let text = field.text.trim();
    let mut names = match (field.script(), expression::beanshell_body(text)) {
        (Some(Ok(script)), _) => script.properties().into_iter().map(String::from).collect(),
        (_, Some(_)) => Vec::new(),
        _ if field.expects == Expects::Property => vec![expression::without_dollars(text).into()],
        _ => expression::format_names(text),
    };
    match expression::beanshell_body(text) {
        _ if field.expects != Expects::Filter => {}
        Some(code) if !code.contains("=~") && !code.contains("!~") => {
            names.extend(expression::format_names(code))
        }
        Some(_) => {}
        None => names.extend(
            Comparison::parse_all(text)
                .into_iter()
                .flatten()
                .map(|it| it.property),
        ),
    }
    // The stack viewer and the inventory can add a property up over their pieces.
    let summed = |name: &str| {
        let in_viewer = name
            .strip_prefix("sum(")
            .and_then(|it| it.strip_suffix(')'));
        in_viewer.or(name.strip_prefix("sum_")).map(String::from)
    };
    let names = names.into_iter().map(|name| summed(&name).unwrap_or(name));
    // Anything else between two dollar signs is text, such as prices.
    names
        .filter(|it| {
            !it.is_empty() && it.trim() == it && !it.contains(['$', '{', '"', '<', '(', ','])
        })
        .collect()
}
