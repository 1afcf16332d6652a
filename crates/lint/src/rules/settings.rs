//! Components and settings on which Vassal throws an exception, as it opens the module or in play.

use liege_rules::{Severity, Text, say};
use liege_vassal::classes::{Class, ValueType};
use liege_vassal::{Element, editor, sequence};

use crate::companions::FileRole;
use crate::context::LintContext;
use crate::report::{Problem, Report};
use crate::rule::Rule;

pub(super) const INVALID: Rule = Rule {
    id: "vassal/invalid-setting",
    explanation: || {
        say!(
            "A component's setting is not the number or the code that Vassal expects. Vassal then shows its bug dialog and leaves the component out, with all that is in it. Dice with no sides fail when they are rolled.",
            "Un ajuste de un componente no es el número o el código que Vassal espera. Vassal muestra entonces su diálogo de fallo y omite el componente, con todo lo que contiene. Los dados sin caras fallan al tirarlos."
        )
    },
    check: invalid,
};

pub(super) const MISPLACED: Rule = Rule {
    id: "vassal/misplaced-component",
    explanation: || {
        say!(
            "A component is inside one that cannot hold it, or an extension has an addition with nothing in it. Vassal stops with an exception, and does not open the module. Both come from changing the build file with another tool.",
            "Un componente está dentro de otro que no puede contenerlo, o una extensión tiene un añadido sin nada dentro. Vassal se detiene con una excepción y no abre el módulo. Ambas cosas vienen de modificar el archivo de construcción con otra herramienta."
        )
    },
    check: misplaced,
};

pub(super) const MISSING_CLASS: Rule = Rule {
    id: "vassal/missing-class",
    explanation: || {
        say!(
            "A component is of a Java class that neither the module nor Vassal has, so Vassal shows its bug dialog and leaves it out. It is a warning, since a later Vassal, a plug-in or the class path may supply the class.",
            "Un componente es de una clase Java que no tienen ni el módulo ni Vassal, así que Vassal muestra su diálogo de fallo y lo omite. Es un aviso, porque la clase puede venir de un Vassal posterior, de un complemento o de la ruta de clases."
        )
    },
    check: missing_class,
};

/// The classes whose numbers Vassal reads forgivingly, or that Liege has no types for.
#[rustfmt::skip]
const FORGIVING: [&str; 8] = [
    "BoardPicker", "HandMetrics", "StackMetrics", "PieceSlot", "CardSlot", "GameModule", "BasicModule", "ModuleExtension",
];

/// What a setting should be, if its value is not that.
fn expected(element: &Element, name: &str, value: &str) -> Option<Text> {
    let class = Class::of(&element.name).filter(|_| !FORGIVING.contains(&element.class()))?;
    let setting = class.settings.get(name)?;
    let is_decimal = |text: &str| {
        text.trim()
            .trim_end_matches(['f', 'd'])
            .parse::<f64>()
            .is_ok()
    };
    let (whole, decimal) = (
        say!("a whole number", "un número entero"),
        say!("a number", "un número"),
    );
    let is_whole = value.parse::<i32>().is_ok();
    let (is_valid, expected) = match (element.class(), name, setting.value_type) {
        ("CounterDetailViewer", "version", _) => return None,
        ("DiceButton", "nSides", _) => (
            value.parse().is_ok_and(|it: i32| it > 0),
            say!("at least 1", "al menos 1"),
        ),
        ("IntegerPreference", "default", _)
        | ("SpecialDieFace", "value", _)
        | (_, "indexStart" | "indexStep", _) => (is_whole, whole),
        ("DoublePreference", "default", _) | (_, "factor", _) => (is_decimal(value), decimal),
        ("Zoomer", "zoomLevels", _) => (
            value.split(',').all(is_decimal),
            say!("a list of numbers", "una lista de números"),
        ),
        (_, "first" | "hType" | "vType", _) => (!value.is_empty(), say!("a letter", "una letra")),
        (.., ValueType::Target) => (
            value.is_empty()
                || ["COUNTER", "MAP", "MODULE", "DECK"]
                    .contains(&&*sequence::split(value, '|').text()),
            say!(
                "a Fast Match as the editor writes it",
                "un Fast Match tal como lo escribe el editor"
            ),
        ),
        (.., ValueType::Number) if setting.default.is_some_and(|it| it.contains('.')) => {
            (is_decimal(value), decimal)
        }
        (.., ValueType::Number) => (is_whole, whole),
        _ => return None,
    };
    (!is_valid).then_some(expected)
}

fn invalid(context: &LintContext, report: &mut Report) {
    for component in context.own_components() {
        for (name, value) in &component.attributes {
            if let Some(expected) = expected(component, name, value) {
                let value = editor::shorten(value);
                let message = say!(
                    "the setting `{name}` is `{value}`, on which Vassal fails",
                    "el ajuste `{name}` es `{value}`, y Vassal falla con ese valor"
                );
                let hint = say!(
                    "it must be {expected}",
                    "debe ser {expected}",
                    expected = expected
                );
                report.add(
                    component,
                    Problem::new(Severity::Error, name, message).hint(hint),
                );
            }
        }
    }
}

const MAPS: &[&str] = &["Map", "PrivateMap", "PlayerHand", "WidgetMap"];

/// The classes that can hold a component, if Vassal insists on them.
fn holders(class: &str) -> Option<&'static [&'static str]> {
    Some(match class {
        "BoardPicker"
        | "DrawPile"
        | "ForwardToChatter"
        | "ForwardToKeyBuffer"
        | "GlobalMap"
        | "HighlightLastMoved"
        | "ImageSaver"
        | "KeyBufferer"
        | "LOS_Thread"
        | "LayeredPieceCollection"
        | "MapCenterer"
        | "MapShader"
        | "MenuDisplayer"
        | "MoveCameraButton"
        | "PieceMover"
        | "PieceRecenterer"
        | "Scroller"
        | "SelectionHighlighters"
        | "StackExpander"
        | "StackMetrics"
        | "TextSaver"
        | "Zoomer"
        | "CounterDetailViewer"
        | "SetupStack" => MAPS,
        "HexGrid" | "SquareGrid" | "RegionGrid" | "ZonedGrid" => &["Board", "ZonedGrid", "Zone"],
        "HexGridNumbering" | "ObliqueHexGridNumbering" => &["HexGrid"],
        "SquareGridNumbering" => &["SquareGrid"],
        "Region" => &["RegionGrid"],
        "Zone" | "ZonedGridHighlighter" => &["ZonedGrid"],
        "ZoneHighlight" => &["ZonedGridHighlighter"],
        "ZoneProperty" => &["Zone"],
        "LayerControl" => &["LayeredPieceCollection"],
        "SelectionHighlighter" => &["SelectionHighlighters"],
        "SpecialDie" => &["SpecialDiceButton"],
        "SpecialDieFace" => &["SpecialDie"],
        "GamePieceImage" => &["GamePieceLayout"],
        "ChangePropertyButton" => &["GlobalProperty", "ZoneProperty"],
        _ => return None,
    })
}

fn misplaced(context: &LintContext, report: &mut Report) {
    for component in context.own_components() {
        let parent = component
            .parent
            .filter(|it| Class::of(&it.name).is_some() && it.class() != "ExtensionElement");
        let Some((parent, holders)) = parent.zip(holders(component.class())) else {
            continue;
        };
        let is_property =
            holders.contains(&"GlobalProperty") && parent.class().ends_with("Property");
        if !holders.contains(&parent.class()) && !is_property {
            let (own, outer, holder) = (component.class(), parent.class(), holders[0]);
            let message = say!(
                "a `{own}` cannot be inside a `{outer}`, so Vassal does not open the module",
                "un `{own}` no puede estar dentro de un `{outer}`, así que Vassal no abre el módulo"
            );
            let hint = say!("move it into a `{holder}`", "muévelo a un `{holder}`");
            report.add(
                component,
                Problem::new(Severity::Error, own, message).hint(hint),
            );
        }
    }
    let own = match context.role {
        FileRole::Extension { own, .. } => own,
        _ => context.module.build_file(),
    };
    for addition in own
        .children_of("ExtensionElement")
        .filter(|it| it.children.is_empty())
    {
        let path = editor::path(addition.get_or_empty("target"));
        let message = say!(
            "the extension has an addition with nothing in it, so Vassal does not open the module",
            "la extensión tiene un añadido sin nada dentro, así que Vassal no abre el módulo"
        );
        let hint = say!(
            "remove the empty `ExtensionElement` from its build file",
            "quita el `ExtensionElement` vacío de su archivo de construcción"
        );
        let place = if path.is_empty() {
            context.root_place()
        } else {
            path.clone()
        };
        report.add(
            &place,
            Problem::new(Severity::Error, &path, message).hint(hint),
        );
    }
}

/// Vassal's classes that a build file may name, and that have no settings in Liege's table.
const OTHER_CLASSES: [&str; 4] = ["BasicLogger", "DieManager", "EventLog", "Plugin"];

fn missing_class(context: &LintContext, report: &mut Report) {
    if !context.is_complete() || context.files.names_in("").any(|it| it.ends_with(".jar")) {
        return;
    }
    for component in context
        .components
        .iter()
        .filter(|it| it.is_own && it.name.contains('.'))
    {
        let name = &component.name;
        let entry = name.replace('.', "/");
        let is_there = Class::of(name).is_some()
            || component
                .built_in_class()
                .is_some_and(|it| OTHER_CLASSES.contains(&it))
            || [format!("{entry}.class"), entry]
                .iter()
                .any(|it| context.files.find(it).is_some());
        if !is_there {
            let message = say!(
                "the class `{name}` is not in the module, so Vassal leaves this component out",
                "la clase `{name}` no está en el módulo, así que Vassal omite este componente"
            );
            let hint = say!(
                "add its .class file to the module, or remove the component",
                "añade su archivo .class al módulo, o quita el componente"
            );
            report.add(
                component,
                Problem::new(Severity::Warning, name, message).hint(hint),
            );
        }
    }
}
