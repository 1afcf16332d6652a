//! Confrontation: its rolls against outcomes worked from the amendments, and its army lists.

use std::sync::LazyLock;

use crate::tabletop::{Shipped, Tabletop, assert_says};

static AID: LazyLock<Shipped> = LazyLock::new(|| Shipped::build("confrontation", &["ruins"]));

fn start() -> Tabletop<'static> {
    AID.start("ruins")
}

fn set(game: &mut Tabletop<'_>, id: &str, field: &str, value: &str) {
    game.by_hand(|game| game.set(&game.one(id), field, value));
}

fn put(game: &mut Tabletop<'_>, id: &str, x: i32, y: i32) {
    let piece = game.piece(&game.one(id));
    (piece.x, piece.y, piece.location) = (x, y, Some("Table".into()));
}

#[track_caller]
fn act(game: &mut Tabletop<'_>, id: &str, action: &str, numbers: &[u32]) -> String {
    game.act(&game.one(id), action, numbers)
}

/// Adds a new piece for a side, made from its row.
fn add(game: &mut Tabletop<'_>, side: &str, kind: &str, id: &str, bearer: &str) {
    let mut piece = liege_rules::Piece::default();
    piece.id = format!("added {}", game.state.pieces.len());
    let properties = [
        ("side", side),
        ("kind", kind),
        ("id", id),
        ("bearer", bearer),
    ];
    piece.properties = properties
        .map(|(key, value)| (key.into(), value.into()))
        .into();
    game.by_hand(|game| game.state.pieces.push(piece));
}

#[test]
fn the_module_is_sound() {
    AID.assert_sound("callings");
}

#[test]
fn a_rally_needs_eight_and_fails_beside_a_fearsome_enemy() {
    for (action, die, rallies) in [
        ("rally:courage", 5, true),
        ("rally:courage", 4, false),
        ("rally:discipline", 3, true),
        ("rally:discipline", 2, false),
    ] {
        let mut game = start();
        set(&mut game, "ranger", "routed", "true");
        put(&mut game, "mandigor", 1420 - 77, 500);
        act(&mut game, "ranger", action, &[die]);
        assert_eq!(
            game.all("routed", "true").is_empty(),
            rallies,
            "{action} {die}"
        );
    }
    let mut game = start();
    put(&mut game, "mandigor", 1420 - 72, 500);
    assert_says(
        &act(&mut game, "ranger", "rally:courage", &[]),
        "cannot rally",
    );
}

#[test]
fn assault_fire_and_aiming_are_easier_with_the_ability_or_for_a_character() {
    let mut game = start();
    assert_says(
        &act(&mut game, "stalker", "assault", &[2]),
        "needed 7, and misses",
    );
    assert_says(
        &act(&mut game, "ranger", "assault", &[2]),
        "needed 4, and hits",
    );
    assert_says(
        &act(&mut game, "weaver", "assault", &[4]),
        "needed 4, and hits",
    );
    assert_says(
        &act(&mut game, "ranger", "aim:medium", &[2]),
        "gives up its other actions",
    );
    let said = act(&mut game, "stalker", "aim:long", &[4]);
    assert_eq!(
        said,
        "Glade stalker (Red) rolls 4 +6 = 10.\nIt needed 10, and hits with STR 4."
    );
    assert_says(&act(&mut game, "stalker", "shoot:short", &[1]), "misses");
}

#[test]
fn piercing_artillery_strikes_each_base_on_its_line_and_light_guns_weaken() {
    let strengths = |gun: &str, dice: &[u32]| {
        let mut game = start();
        // Down a slope of 3 in 4: at the edge of the line, just off it, hidden on it, and past its end.
        for (id, x, y) in [
            (gun, 100, 100),
            ("aim-point", 500, 400),
            ("templar", 530, 410),
            ("abbess", 260, 265),
            ("anima", 340, 327),
            ("stalker", 180, 160),
            ("weaver", 540, 430),
            ("mandigor", 60, 70),
            ("warden", 900, 900),
        ] {
            put(&mut game, id, x, y);
        }
        act(&mut game, "stalker", "lurk", &[]);
        let said = act(&mut game, gun, "pierce:medium", dice);
        let struck = said.lines().filter_map(|line| line.split_once(" on RES"));
        struck.map(|(who, _)| who.to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(
        strengths("thrower", &[4, 1, 1, 1, 1]),
        [
            "Abbess of dawn (Blue) takes STR 7",
            "Lantern templar (Blue) takes STR 4"
        ]
    );
    assert_eq!(
        strengths("bombard", &[5, 1, 1, 1, 1]),
        [
            "Abbess of dawn (Blue) takes STR 11",
            "Lantern templar (Blue) takes STR 11"
        ]
    );
    assert_eq!(strengths("thrower", &[3]), [""; 0]);
}

#[test]
fn defences_win_dice_until_the_combat_ends() {
    for (id, numbers, dice) in [
        ("warden", [7, 3], "1"),
        ("warden", [7, 2], "0"),
        ("knight", [7, 4], "1"),
        ("knight", [7, 3], "0"),
        ("ranger", [2, 6], "0"),
    ] {
        let mut game = start();
        act(&mut game, id, "defend", &numbers);
        assert_eq!(
            &game.piece(&game.one(id)).properties["extra"],
            dice,
            "{id} {numbers:?}"
        );
        assert_says(&act(&mut game, id, "swap", &[]), "Extra dice");
        act(&mut game, id, "disengage", &[]);
        assert_eq!(&game.piece(&game.one(id)).properties["extra"], "0");
    }
}

#[test]
fn a_chained_die_costs_one_point_and_a_charge_lasts_one_combat() {
    let mut game = start();
    assert_says(&act(&mut game, "warden", "chain", &[]), "ATT 3, DEF 3");
    assert_says(
        &act(&mut game, "warden", "attack", &[4]),
        "The defence needs 7",
    );
    act(&mut game, "knight", "charge", &[]);
    assert_says(
        &act(&mut game, "knight", "attack", &[4]),
        "STR 10, or 6 in a master strike",
    );
    act(&mut game, "knight", "disengage", &[]);
    assert_says(&act(&mut game, "knight", "attack", &[4]), "STR 6.");
}

#[test]
fn the_relentless_dead_stay_critically_wounded_until_the_phase_ends() {
    let mut game = start();
    let (mandigor, knight) = (game.one("mandigor"), game.one("knight"));
    for victim in [&mandigor, &knight] {
        game.act(victim, "wound", &[11, 6, 6]);
    }
    assert_eq!(game.piece(&knight).location.as_deref(), Some("The fallen"));
    assert_eq!(game.piece(&mandigor).location.as_deref(), Some("Table"));
    assert_eq!(&game.piece(&mandigor).properties["wounds"], "3");
    game.act("", "end-phase", &[]);
    assert_eq!(
        game.piece(&mandigor).location.as_deref(),
        Some("The fallen")
    );
}

#[test]
fn spells_and_miracles_stop_at_their_bearers_limits() {
    // The scenario's weaver, abbess and templar are all at their limits.
    for (side, kind, id, bearer, fault) in [
        (
            "red",
            "spell",
            "spark",
            "weaver",
            "spell-limit: Sap weaver has spells of power 9, and may have 8",
        ),
        (
            "red",
            "spell",
            "brambles",
            "shaman",
            "spell-limit: Peat shaman has spells of power 4, and may have 3",
        ),
        (
            "blue",
            "miracle",
            "blessing",
            "abbess",
            "miracle-limit: Abbess of dawn has miracles of fervour 7, and may have 6",
        ),
        (
            "blue",
            "miracle",
            "blessing",
            "templar",
            "miracle-limit: Lantern templar has miracles of fervour 3, and may have 2",
        ),
        (
            "blue",
            "spell",
            "spark",
            "abbess",
            "spell-limit: Abbess of dawn has spells of power 1, and may have 0",
        ),
        (
            "red",
            "spell",
            "spark",
            "",
            "no-bearer: Spark has no bearer among its army's cards",
        ),
        (
            "blue",
            "spell",
            "spark",
            "weaver",
            "no-bearer: Spark has no bearer among its army's cards",
        ),
    ] {
        let mut game = start();
        add(&mut game, "red", "card", "shaman-card", "");
        add(&mut game, side, kind, id, bearer);
        assert_eq!(game.verdict(), [format!("confrontation/{fault}")]);
    }
    let mut game = start();
    add(&mut game, "red", "card", "weaver-card", "");
    add(&mut game, "red", "spell", "tempest", "weaver");
    assert_eq!(game.verdict(), [""; 0]);
}

#[test]
fn the_anima_serves_any_people_of_destiny_and_the_mandigor_only_the_daikinee() {
    let refusing = |people| {
        let mut game = start();
        set(&mut game, "red-banner", "people", people);
        game.verdict()
    };
    assert_eq!(refusing("daikinee"), [""; 0]);
    let mandigor = "confrontation/foreign-immortal: the immortal Mandigor warrior serves only Daikinee, and is in an army of Moor clans";
    assert_eq!(refusing("clans"), [mandigor]);
    assert_says(
        &refusing("crown")[1],
        "Anima serves only a people of Destiny",
    );
}

#[test]
fn giving_a_spell_says_at_once_if_its_bearer_is_unfit() {
    let mut game = start();
    assert_says(
        &game.with("vigil", "give:abbess", &[]),
        "Note: Abbess of dawn is 2 over the limit.",
    );
    assert_says(
        &game.with("mist", "give:shaman", &[]),
        "Note: Red's army has no card for Peat shaman.",
    );
    let said = game.with("mist", "give:weaver", &[]);
    assert_eq!(said, "Sap weaver has spells of power 8, and may have 8.");

    let mut game = start();
    game.given("ranger-card", "fighter", "abbess");
    let card = game.one("ranger-card");
    game.set(&card, "id", "abbess-card");
    let said = game.with("vigil", "give:abbess", &[]);
    assert_eq!(
        said,
        "Abbess of dawn has miracles of fervour 8, and may have 12."
    );
}

#[test]
fn a_move_is_measured_from_where_the_phase_found_the_fighter() {
    let mut game = start();
    for piece in game
        .state
        .pieces
        .iter()
        .filter(|it| it.property("kind") == Some("fighter"))
    {
        let from = ["from_x", "from_y"].map(|it| piece.properties[it].parse::<i32>().unwrap());
        assert_eq!([piece.x, piece.y], from, "{}", piece.name);
    }
    let drag = |game: &mut Tabletop<'_>, place: &str, pixels: i32| {
        let stalker = game.one("stalker");
        let piece = game.piece(&stalker);
        (piece.x, piece.location) = (piece.x + pixels, Some(place.into()));
        game.act(&stalker, "move", &[])
    };
    let said = drag(&mut game, "Table", 240);
    assert_eq!(
        said,
        "Glade stalker (Red) has moved 12 cm in this phase, with MOV 12."
    );
    assert_says(&drag(&mut game, "Table", 60), "has moved 15 cm");
    game.act("", "end-phase", &[]);
    assert_says(&drag(&mut game, "Table", 60), "has moved 3 cm");
    assert_eq!(drag(&mut game, "Reserve", 100), "");
    game.act("", "end-phase", &[]);
    assert_eq!(
        drag(&mut game, "Table", 100),
        "Glade stalker (Red) is deployed."
    );
    game.is_clean();
}
