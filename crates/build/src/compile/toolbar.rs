//! Generates the main window's components: charts, inventory, sheets, notes
//! and reinforcements.

use indexmap::IndexMap;
use liege_rules::{Text, Value, say};

use super::beanshell;
use super::compact;
use super::component::Component;
use super::factory::FACTORY;
use super::keys::enter_key;
use super::opening::on_opening;
use super::program::upgrade_notice;
use super::properties::{UNTOUCHED, name_property};
use super::state_traits;
use super::storage;
use super::translations::{self, Translations, in_all_languages};
use crate::drawing::{chart_image, icon};
use crate::game::{ARRIVES, Command, Game, SIDES, TurnSteps};

pub fn options(game: &Game) -> Component {
    let mut options = Component::new("module.GlobalOptions")
        .with("autoReport", "Always")
        .with("centerOnMove", "Use Preferences Setting")
        // With HTML on, the chat would swallow a name such as `<x>`.
        .with("chatterHTMLSupport", "Never")
        .with("playerIdFormat", "$PlayerName$");
    if game.has_all_seeing_seat() {
        // The piece's own menu still keeps the other sides from revealing it.
        options.set("nonOwnerUnmaskable", "Always");
    }
    options
}

/// Keeps hidden `buttons` off the toolbar, whose upkeep takes Vassal time with the square of their
/// number. From 3.7 on, a button in a folder of the `prototypes` is on no toolbar, and one of the
/// `options` lets it hear its key all the same.
pub fn keep_off(buttons: Vec<Component>, prototypes: &mut Component, options: &mut Component) {
    if !buttons.is_empty() {
        let folder = Component::new("module.folder.ModuleSubFolder").with("name", "liege scripts");
        prototypes.push(folder.with_children(buttons));
        options.set("hotKeysOnClosedWindows", "Always");
    }
}

pub fn charts(game: &Game) -> Option<Component> {
    let tabs = game.charts.iter().map(|tab| {
        // Vassal builds what is inside a tab only when it is opened, too late to translate it.
        let image = tab.image.iter().map(|(id, _)| (id, &tab.name));
        let charts = image
            .chain(tab.charts.iter().map(|it| (&it.id, &it.name)))
            .map(|(id, name)| {
                Component::new("widget.Chart")
                    .with("chartName", in_all_languages(game, name))
                    .with("fileName", chart_image(id))
            });
        Component::new("widget.BoxWidget")
            .named_by("entryName")
            .with_translated("entryName", tab.name.clone())
            .with_children(charts)
    });
    let [text, tooltip] = compact::caption(
        game,
        &say!("Charts", "Tablas"),
        say!("Show the game's tables", "Mostrar las tablas del juego"),
    );
    (!game.charts.is_empty()).then(|| {
        Component::new("module.ChartWindow")
            .named_by("name")
            .with_translated("name", say!("Charts", "Tablas"))
            .with_translated("text", text)
            .with_translated("tooltip", tooltip)
            .with("icon", icon("charts"))
            .with_children([Component::new("widget.TabWidget")
                .named_by("entryName")
                .with("entryName", "Charts")
                .with_children(tabs)])
    })
}

pub fn notes() -> Component {
    Component::new("module.NotesWindow")
        .with("icon", icon("notes"))
        .with_translated("buttonText", compact::notes_name())
}

pub fn inventory(game: &Game) -> Component {
    let groups = game
        .inventory_by
        .iter()
        .map(|field| name_property(field))
        .chain(["LocationName".into()]);
    let but_factory = if game.kinds.is_empty() {
        String::new()
    } else {
        format!("&&kind!=\"{FACTORY}\"")
    };
    inventory_window(
        game,
        &compact::inventory_name(),
        groups.collect(),
        &format!("CurrentMap!=\"\"{but_factory}"),
    )
    .with_translated(
        "tooltip",
        say!("List the pieces in play", "Enumerar las fichas en juego"),
    )
    .with("icon", icon("inventory"))
    .with("leafFormat", "$LocalizedPieceName$")
}

/// A window for each sheet. `compiled` has each sheet's condition and line.
pub fn sheets(
    game: &Game,
    compiled: &IndexMap<String, (Option<String>, Text)>,
) -> impl Iterator<Item = Component> {
    game.sheets.iter().map(|(id, sheet)| {
        let (when, line) = &compiled[id];
        let include = format!(
            "{}&&({})",
            beanshell::holds("kind", Some(&Value::Word(sheet.kind.clone()))),
            when.as_deref().unwrap_or("true")
        );
        inventory_window(
            game,
            &sheet.name,
            sheet.by.iter().map(|field| name_property(field)).collect(),
            &include,
        )
        .with_translated("tooltip", sheet.name.clone())
        .with("icon", icon("sheet"))
        .with_translated("leafFormat", line.map(beanshell::evaluated))
    })
}

/// A window with a tree of the pieces that pass `include`.
fn inventory_window(game: &Game, name: &Text, groups: Vec<String>, include: &str) -> Component {
    Component::new("module.Inventory")
        .named_by("name")
        // The window takes its title before the module is translated.
        .with("name", in_all_languages(game, name))
        .with_translated("text", translations::label(name))
        .with("groupBy", groups)
        .with(
            "include",
            beanshell::evaluated(&format!(
                "{include}{}{}",
                and_in_public(game),
                and_visible(game)
            )),
        )
        .with("nonLeafFormat", "$PropertyValue$")
        .with("sortFormat", "$LocalizedPieceName$")
        .with("sortPieces", true)
        .with("sorting", "alpha")
        .with("drawPieces", true)
        .with("pieceZoom", 0.5)
        .with("centerOnPiece", true)
        .with("showMenu", true)
        .with("forwardKeystroke", true)
}

/// An `&&` clause that keeps the pieces on private maps out of a list.
fn and_in_public(game: &Game) -> String {
    let private = game
        .maps
        .iter()
        .filter(|(_, map)| !map.private_to.is_empty());
    let is_on = |id: &String| beanshell::holds("CurrentBoard", Some(&Value::Word(id.clone())));
    private
        .map(|(id, _)| format!("&&!({})", is_on(id)))
        .collect()
}

/// An `&&` clause that keeps out of a list the pieces that are hidden from the player or in a pile.
fn and_visible(game: &Game) -> String {
    if !game.has_command(Command::Hide) {
        return String::new();
    }
    format!(
        "&&!({})&&{}",
        state_traits::is_hidden_from_me(),
        beanshell::holds(liege_rules::PILE, None)
    )
}

/// Tells the players, as they load it, of a game that is too old for the module's scripts.
pub fn upgrade_check(game: &Game, translations: &mut Translations<'_>) -> Option<Component> {
    game.has_scripts().then(|| {
        let notice = translations.message("upgrade", &upgrade_notice());
        let [name, value] = UNTOUCHED;
        let report = format!("{name}==\"{value}\"?\"\":{notice}");
        on_opening("upgrade check", &report)
    })
}

/// The button that brings in the reinforcements that are due: the player's own, or all of them for
/// a player with no side.
pub fn reinforcements(game: &Game, translations: &mut Translations<'_>) -> Option<Component> {
    let level = game
        .turn
        .first()
        .filter(|_| game.has_command(Command::Enter))?;
    let mut turn = format!("GetProperty(\"{}\")", level.id);
    if let TurnSteps::RowsOf(table) = &level.steps {
        let steps = (1..).zip(game.table(table).rows.values());
        let numbers = steps.flat_map(|(number, row): (u32, _)| {
            game.languages
                .iter()
                .map(move |&lang| (row.name.get(lang), number.to_string().into()))
        });
        turn = beanshell::look_up(&translations.lookup_by_name("number.#turn", numbers), &turn);
    }
    let player = beanshell::look_up(&translations.ids_by_name(SIDES), "PlayerSide");
    let kinds = game
        .kinds
        .iter()
        .filter(|(_, kind)| kind.built_ins.can(Command::Enter))
        .map(|(id, _)| {
            let others = game.table(id).side_field().into_iter().flat_map(|field| {
                let player = &player;
                game.playable_sides().map(move |(side, _)| {
                    let is_its = beanshell::holds(
                        &storage::read(game, id, field),
                        Some(&Value::Word(side.to_owned())),
                    );
                    format!("&&!({is_its}&&\"_\"+{player}!=\"_\"&&\"_\"+{player}!=\"_{side}\")")
                })
            });
            let is_kind = beanshell::holds("kind", Some(&Value::Word(id.clone())));
            let arrives = storage::read(game, id, ARRIVES);
            format!(
                "{is_kind}&&{arrives}>0&&{arrives}<={turn}{}",
                others.collect::<String>()
            )
        });
    Some(
        Component::new("module.GlobalKeyCommand")
            .named_by("name")
            .with("name", "liege reinforcements")
            .with_translated("buttonText", say!("Reinforcements", "Refuerzos"))
            .with_translated(
                "tooltip",
                say!(
                    "Bring in your pieces that are due",
                    "Hacer entrar tus fichas cuyo turno ha llegado"
                ),
            )
            .with("icon", icon("reinforcements"))
            .with("hotkey", enter_key())
            .with(
                "filter",
                beanshell::evaluated(&kinds.collect::<Vec<_>>().join("||")),
            )
            .with("deckCount", 0)
            .with("reportSingle", false)
            .with_translated(
                "reportFormat",
                say!(
                    "Called for reinforcements ($PlayerName$)",
                    "Pide refuerzos ($PlayerName$)"
                ),
            ),
    )
}
