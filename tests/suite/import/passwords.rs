//! No player's password reaches an imported folder, and nothing else about a game changes.

use liege_vassal::traits::{
    Trait, TraitKind, invisible, label, mask, place_marker, restricted_access,
};
use liege_vassal::{Archive, ArchiveWriter, Element, Metadata, Piece, sequence};

use super::{contents, imported};
use crate::project::Project;
use crate::sample::{Sample, component, slot};

const MADE_UP: [&str; 2] = ["made-up-001", "made-up-002"];

/// All the text in a file, after unpacking any archives and undoing any obfuscation.
pub fn unpacked(bytes: &[u8]) -> String {
    if let Ok(archive) = Archive::open(bytes.to_vec()) {
        let entries = archive
            .names()
            .map(|name| format!("[{name}]{}", unpacked(&archive.read(&name).unwrap())));
        return entries.collect();
    }
    let Some(hex) = bytes.strip_prefix(b"!VCSK") else {
        return bytes.iter().map(|&byte| char::from(byte)).collect();
    };
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).unwrap(), 16).unwrap();
    let key = byte(&hex[..2]);
    hex[2..]
        .chunks(2)
        .map(|pair| char::from(byte(pair) ^ key))
        .collect()
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new();
    for (name, bytes) in entries {
        archive.add(name, bytes).unwrap();
    }
    archive.to_vec()
}

fn obfuscated(text: &str) -> Vec<u8> {
    let hex: String = text
        .bytes()
        .map(|byte| format!("{:02X}", byte ^ 0xa7))
        .collect();
    zipped(&[("savedGame", format!("!VCSKA7{hex}").as_bytes())])
}

fn join(fields: &[&str], delimiter: char) -> String {
    sequence::join(fields, delimiter).unwrap()
}

fn masked(owner: &str, friend: &str) -> Trait {
    let options = join(&["", "1", friend], '|');
    Trait::new(TraitKind::Mask)
        .with(mask::MASKED_BY, owner)
        .with(mask::OPTIONS, options)
}

fn hidden(owner: &str) -> Trait {
    Trait::new(TraitKind::Invisible).with(invisible::HIDDEN_BY, owner)
}

fn spy(owner: &str, friend: &str) -> Piece {
    let marker = Piece::basic("Decoy", "")
        .with(masked(owner, friend))
        .with(hidden(friend));
    let custom = Trait::from_text("camouflage;3", masked(friend, owner).state_text());
    let mut spy = Piece::basic("Spy", "")
        .with(masked(owner, friend))
        .with(Trait::new(TraitKind::PlaceMarker).with(place_marker::PIECE, &marker))
        .with(hidden(owner))
        .with(hidden("Red").with(invisible::ACCESS, "side:"))
        .with(masked("nobody", friend))
        .with(Trait::new(TraitKind::RestrictedAccess).with(restricted_access::OWNER, owner))
        .with(custom);
    spy.set_id("7".into());
    spy
}

/// A log with a password in every field that Vassal keeps one in.
fn log([ann, bob]: [&str; 2]) -> String {
    let tabs = |fields: &[&str]| join(fields, '\t');
    let [added, changed] = [spy(ann, bob), spy(bob, ann)].map(|piece| piece.encode().unwrap());
    let [old, new] = [&added, &changed].map(|text| sequence::split(text, '/').nth(3).unwrap());
    let moved = |by| {
        join(
            &[
                "M", "7", "Main", "1", "1", "null", "Main", "0", "0", "null", by,
            ],
            '/',
        )
    };
    // Vassal quotes the outer of these groups, since it starts with an escape.
    let group = join(&[&join(&["", &moved(ann)], '\x1b'), &moved(bob)], '\x1b');
    let commands = [
        "begin_save",
        &tabs(&["PLAYER", ann, "Ann", "Red"]),
        &tabs(&["PLAYER", bob, "Bob", "Blue"]),
        &tabs(&["PLAYER", "", "Cy", "<observer>"]),
        &added,
        &tabs(&["UNMASK", bob, ann]),
        &tabs(&["PNOTE", ann, "1 plan"]),
        &tabs(&["SNOTE", "Plan", bob, "true", "1 plan", "", "Bob"]),
        &tabs(&["LOCKSPOTAB", "Options", "Ann", ann, "today"]),
        "GlobalProperty\t;gold;1;Module",
        "end_save",
        &format!(
            "LOG\t{}",
            join(&[&join(&["D", "7", &new, &old], '/'), &moved(bob)], '\x1b')
        ),
        &group,
        &format!("LOG\t{}", tabs(&["PYREMOVE", bob])),
    ];
    join(&commands, '\x1b')
}

#[test]
fn every_field_gets_its_players_made_up_password_however_short_or_odd_the_real_one() {
    let pairs = [
        ["swordfish", "swordfish2"],
        ["1", "Red"],
        ["Spy", "Main"],
        ["a/b;c|d", "año 9'"],
        ["Ann", r"x\y"],
    ];
    for passwords in pairs {
        let (project, run) = imported(Sample::new().file("war.vlog", obfuscated(&log(passwords))));
        let new = unpacked(&project.read("game/files/war.vlog"));
        assert_eq!(new, format!("[savedGame]{}", log(MADE_UP)), "{passwords:?}");
        for words in [
            "note[source/password]",
            "`war.vlog`",
            "`made-up-001`, `made-up-002`",
        ] {
            assert!(run.stdout.contains(words), "{run:?}");
        }
        assert!(!format!("{run:?}").contains("swordfish"));
    }
}

#[test]
fn the_folder_is_the_same_whatever_the_passwords_were() {
    let [one, other] = [["swordfish", "hunter2"], ["zebra!", "aardvark"]].map(|passwords| {
        let sample = Sample::new().file("war.vlog", obfuscated(&log(passwords)));
        let (project, _) = imported(sample.slot(slot("9", &spy(passwords[1], passwords[0]))));
        contents(&project.path("game"))
    });
    assert!(one == other);
}

#[test]
fn a_password_is_found_in_any_file_and_has_one_replacement() {
    let files = |[ann, bob]: [&str; 2]| {
        let plain = log([ann, bob]);
        let old_build_file = component("GameModule", &[]).with_child(slot("1", &spy(ann, bob)));
        let comment = Metadata::new("", "1", &format!("Log in as {bob}"))
            .to_xml()
            .unwrap();
        let inner = zipped(&[("deep/war.dat", &obfuscated(&plain)), ("read.me", b"hello")]);
        [
            ("no ending", plain.clone().into_bytes()),
            (
                "old.vsav",
                [
                    b"begin_save\x1bPLAYER\t",
                    ann.as_bytes(),
                    b"\tI\xf1igo\tRed",
                ]
                .concat(),
            ),
            (
                "cards.sav",
                join(&["DECK\t", &spy(ann, bob).encode().unwrap()], '\x1b').into(),
            ),
            ("help/pack", zipped(&[("more.zip", &inner)])),
            ("buildFile", old_build_file.to_xml().unwrap().into()),
            (
                "noted.vsav",
                zipped(&[
                    ("savedGame", plain.as_bytes()),
                    ("savedata", comment.as_bytes()),
                ]),
            ),
        ]
    };
    let sample = Sample::new().slot(slot(
        "9",
        &Piece::basic("Mole", "").with(hidden("swordfish")),
    ));
    let real = files(["swordfish", "hunter2"]).into_iter();
    let (project, run) =
        imported(real.fold(sample, |sample, (name, bytes)| sample.file(name, bytes)));
    for (name, expected) in files(MADE_UP) {
        let new = project.read(&format!("game/files/{name}"));
        assert_eq!(unpacked(&new), unpacked(&expected), "{name}");
    }
    assert!(
        project
            .text("game/palettes/pieces.toml")
            .contains("hidden_by = \"made-up-001\"")
    );
    assert!(!run.stdout.contains("warning["), "{run:?}");
}

/// A save in which `typed` was typed wherever a player can type.
fn chatty(password: &str, typed: &str) -> String {
    let sign = Trait::new(TraitKind::Label).with(label::TEXT, format!("Use {typed}."));
    let commands = [
        "begin_save",
        &join(&["PLAYER", password, "Ann Lee", "Red"], '\t'),
        &Piece::basic("Sign", "").with(sign).encode().unwrap(),
        &format!("CHAT{typed} is my password"),
        &format!("NOTES\tThe password is {typed}"),
        &format!("OWN_COMMAND\t3\t{typed}"),
        "end_save",
    ];
    join(&commands, '\x1b')
}

#[test]
fn a_typed_password_is_replaced_unless_it_is_a_word_of_the_game() {
    for (password, typed, expected) in [
        ("swordfish", "swordfish", MADE_UP[0]),
        ("/a/b;9", "/a/b;9", MADE_UP[0]),
        ("480913", "480913", MADE_UP[0]),
        ("sword", "swordfish", "swordfish"),
        ("1944", "1944", "1944"),
        ("Ann Lee", "Ann Lee", "Ann Lee"),
        ("Camp", "Camp", "Camp"),
    ] {
        let (project, run) = imported(Sample::new().file("a.vsav", chatty(password, typed)));
        assert_eq!(
            project.text("game/files/a.vsav"),
            chatty(MADE_UP[0], expected)
        );
        let is_warned = run.stdout.contains("is also part of the module's own text");
        assert_eq!(
            is_warned,
            ["Camp", "Ann Lee"].contains(&password),
            "{run:?}"
        );
    }
}

#[test]
fn a_module_with_no_password_is_copied_in_silence() {
    let save = obfuscated("begin_save\x1bPLAYER\t\tAnn\tRed\x1bend_save");
    let (project, run) = imported(Sample::new().file("a.vsav", save.clone()));
    assert_eq!(project.read("game/files/a.vsav"), save);
    assert_eq!(run.stdout, "");
}

#[test]
fn a_game_that_cannot_be_read_is_left_out() {
    let whole = obfuscated(&log(["swordfish", "hunter2"]));
    let cut = &whole[..whole.len() - 30];
    let sample = Sample::new()
        .with(component(
            "module.PredefinedSetup",
            &[("name", "War"), ("file", "cut.vsav")],
        ))
        .file("cut.vsav", cut)
        .file("later.vsav", zipped(&[("savedGame", b"!VNEW hsifdrows")]))
        .file("pack.zip", zipped(&[("cut", cut)]));
    let project = Project::empty();
    project.write("old.vmod", sample.bytes());
    let run = project.run(["import", "old.vmod", "game"]).exits(0);
    assert!(
        run.stdout
            .contains("left out: `cut.vsav`, `later.vsav`, `pack.zip`"),
        "{run:?}"
    );
    let files = contents(&project.path("game/files"));
    assert_eq!(
        Vec::from_iter(files.keys()),
        ["images/scout.png", "moduledata"]
    );
    project.run(["build", "game"]).exits(0);
}

#[test]
fn diff_sees_who_owns_what_and_never_shows_a_password() {
    let module = |game: String, owner: &str| {
        let concealment = Trait::from_text(format!("concealment;{owner};{}", game.len() % 2), "");
        let scenario = Element::new("VASSAL.build.module.PredefinedSetup").with("file", "a.vlog");
        Sample::new()
            .with(scenario)
            .unit(concealment)
            .file("a.vlog", obfuscated(&game))
            .bytes()
    };
    let game = log(["swordfish", "hunter2"]);
    let project = Project::empty();
    project.write("a.vmod", module(game.clone(), "swordfish"));
    let diff = |new| {
        project
            .write("b.vmod", new)
            .run(["diff", "a.vmod", "b.vmod"])
            .exits(0)
            .stdout
    };
    let same = diff(module(game.replace("hunter2", "hunter3"), "marlin"));
    assert_eq!(same, "No differences. Running games survive.\n");
    let other = diff(module(
        game.replace("PNOTE\tswordfish", "PNOTE\thunter2") + "\x1b",
        "marlin",
    ));
    assert!(
        other.contains("~ a.vlog") && other.contains("Custom trait `concealment`"),
        "{other}"
    );
    assert!(
        !other.contains("swordfish") && !other.contains("marlin"),
        "{other}"
    );
    let stolen = diff(module(
        game.replace("PNOTE\tswordfish", "PNOTE\thunter2"),
        "swordfish",
    ));
    assert!(stolen.starts_with("Other files\n  ~ a.vlog\n"), "{stolen}");
}

#[test]
fn a_game_that_brings_a_real_password_back_is_reported() {
    let game = obfuscated(&log(["swordfish", "made-up-002"]));
    let (project, _) = imported(Sample::new().file("war.vlog", game.clone()));
    let check = || project.run(["check", "game"]).stdout;
    assert!(!check().contains("source/password"), "{}", check());
    project.write("game/files/war.vlog", game);
    let said = check();
    assert!(
        said.contains("warning[source/password]") && said.contains("`war.vlog`"),
        "{said}"
    );
    assert!(!said.contains("swordfish"));
}
