//! References to boards, locations, decks and markers.

use liege_vassal::traits::{
    Target, Trait, TraitKind, global_key_command, place_marker, return_to_deck,
    send_to_location as send, trigger,
};
use liege_vassal::{Element, Key, Piece};

use super::{error, hint, passes, warning};
use crate::sample::{Sample, action, component, map, on_board, path_to, send_to, slot};

fn stack(board: &str, location: &str) -> Element {
    let stack = component(
        "module.map.SetupStack",
        &[
            ("name", "Guard"),
            ("owningBoard", board),
            ("location", location),
        ],
    );
    stack
        .with("useGridLocation", !location.is_empty())
        .with_child(slot("50", &Piece::basic("Sentry", "scout.png")))
}

#[test]
fn a_start_stack_needs_its_board() {
    for board in ["Field", "", "<any>"] {
        passes(Sample::new().on_map(stack(board, "")));
    }
    let found = error(
        Sample::new().on_map(stack("Feild", "0101")),
        "unknown-start-board",
        "`Feild`",
    );
    assert_eq!(hint(&found), "did you mean `Field`?");
    assert_eq!(
        found.location.unwrap(),
        "Main [Map Window] > Guard - Sentry - 0101 [At-Start Stack]"
    );
    let deck = component("module.map.DrawPile", &[("owningBoard", "Sea")]);
    error(Sample::new().on_map(deck), "unknown-start-board", "`Sea`");
}

#[test]
fn a_custom_board_picker_may_have_any_board() {
    let map = component("module.Map", &[("mapName", "Own")])
        .with_child(Element::new("example.BoardPicker"));
    passes(
        Sample::new()
            .file("example/BoardPicker.class", "")
            .with(map.with_child(stack("Sea", "Z9"))),
    );
}

#[test]
fn a_start_stack_needs_its_location() {
    for location in ["0304", "Camp", "Well"] {
        passes(Sample::new().on_map(stack("Field", location)));
    }
    for location in ["304", "C4", "camp"] {
        error(
            Sample::new().on_map(stack("Field", location)),
            "unknown-start-location",
            location,
        );
    }
}

#[test]
fn a_piece_must_be_sent_to_a_place_that_exists() {
    let sending = |item| Sample::new().globals(&["Side", "Home"]).unit(item);
    let zone = |name| sending(send_to("Z", "Main").with(send::ZONE, name));
    passes(zone("Camp"));
    passes(zone("$Side$ Camp"));
    error(zone("Fort"), "unknown-destination", "no zone `Fort`");

    let region = |name| sending(send_to("R", "{Home}").with(send::REGION, name));
    passes(region("Well"));
    error(
        region("Camp"),
        "unknown-destination",
        "no map has a region `Camp`",
    );

    let square = |board, name| {
        sending(
            send_to("G", "Main")
                .with(send::BOARD, board)
                .with(send::GRID_LOCATION, name),
        )
    };
    passes(square("Field", "1005"));
    passes(square("Field", "{\"0105\"}"));
    error(
        square("", "1005"),
        "unknown-destination",
        "no board is given",
    );
    assert!(
        hint(&error(
            square("Field", "0105"),
            "unknown-destination",
            "`105`"
        ))
        .contains("as a number")
    );

    passes(sending(send_to("L", "Main").with(send::ZONE, "Fort")));
    warning(
        sending(send_to("L", "Main").with(send::BOARD, "Sea")),
        "unknown-destination",
        "`Sea`",
    );
}

#[test]
fn an_unknown_map_is_an_error_once_there_are_two() {
    let astray = || Sample::new().unit(send_to("L", "Graveyard"));
    let second = |name| map(name, on_board("RegionGrid", &[]));
    warning(astray(), "unknown-destination", "no map `Graveyard`");
    error(
        astray().with(second("Dead Pile")),
        "unknown-destination",
        "no map `Graveyard`",
    );
    passes(astray().with(second("Graveyard")));
}

#[test]
fn a_fault_in_a_trait_that_nothing_fires_is_only_a_warning() {
    let silent = || {
        Sample::new().unit(
            send_to("Z", "Main")
                .with(send::ZONE, "Fort")
                .with(send::COMMAND, ""),
        )
    };
    warning(silent(), "unknown-destination", "nothing fires this trait");
    let caller = action(TraitKind::Trigger, "Go").with(trigger::ACTION_KEYS, [Key::named("Send")]);
    error(silent().unit(caller), "unknown-destination", "`Fort`");
    error(
        silent().unit(action(TraitKind::Clone, "Send")),
        "unknown-destination",
        "`Fort`",
    );
}

#[test]
fn a_global_command_that_looks_nowhere_is_a_warning() {
    let looking = |place: &str, name: &str| {
        let mut target = Target::property("Side", "Red");
        (target.place, target.zone, target.deck) = (Some(place.into()), name.into(), name.into());
        Sample::new().globals(&["Side", "Home"]).unit(
            action(TraitKind::GlobalKeyCommand, "All").with(global_key_command::TARGET, target),
        )
    };
    passes(looking("ZONE", "Camp"));
    passes(looking("DECK", "Events"));
    passes(looking("CURLOC", "Fort"));
    warning(
        looking("ZONE", "Fort"),
        "unknown-destination",
        "finds no pieces",
    );
    warning(looking("DECK", "Fort"), "unknown-deck", "finds no pieces");
}

#[test]
fn a_card_must_be_sent_to_a_deck_that_exists() {
    let returning = || action(TraitKind::ReturnToDeck, "Discard");
    let old = |deck| {
        Sample::new().unit(
            returning()
                .with(return_to_deck::VERSION, 0)
                .with(return_to_deck::DECK, deck),
        )
    };
    for deck in ["Events", "Deck0", ""] {
        passes(old(deck));
    }
    error(old("Deck1"), "unknown-deck", "`Deck1`");
    let new = |ask| {
        let item = returning()
            .with(return_to_deck::VERSION, 2)
            .with(return_to_deck::ASK, ask);
        Sample::new().unit(item.with(return_to_deck::DECK_EXPRESSION, "Event"))
    };
    passes(new(true));
    assert_eq!(
        hint(&error(new(false), "unknown-deck", "`Event`")),
        "did you mean `Events`?"
    );
    let pile = |to| {
        Sample::new().on_map(component(
            "module.map.DrawPile",
            &[("reshuffleCommand", "Back"), ("reshuffleTarget", to)],
        ))
    };
    passes(pile("Events"));
    error(pile("Orders"), "unknown-deck", "`Orders`");
}

fn placing(path: &str) -> Trait {
    action(TraitKind::PlaceMarker, "Mark")
        .with(place_marker::GPID, 9)
        .with(place_marker::PIECE, path)
}

#[test]
fn a_marker_s_path_must_lead_to_its_piece() {
    let marking = |panel, piece| Sample::new().unit(placing(&path_to(panel, piece)));
    passes(marking("ListWidget", "Unit"));
    error(
        marking("PanelWidget", "Unit"),
        "unknown-marker",
        "Units [Panel] > Unit [Single piece]",
    );
    warning(
        marking("ListWidget", "Smoke"),
        "unknown-marker",
        "takes `Scout` instead",
    );
}

#[test]
fn a_path_names_a_start_stack_by_its_first_piece_and_place() {
    let other = component("module.map.SetupStack", &[])
        .with_child(slot("51", &Piece::basic("Cook", "scout.png")));
    let path = "VASSAL.build.module.Map:Main/VASSAL.build.module.map.SetupStack:Guard - Sentry - Camp/VASSAL.build.widget.PieceSlot:Sentry";
    passes(
        Sample::new()
            .on_map(other)
            .on_map(stack("Field", "Camp"))
            .unit(placing(path)),
    );
}
