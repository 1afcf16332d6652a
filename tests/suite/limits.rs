//! Small files that would exhaust memory or time are refused with a message that names the limit.
//! The tests run with both capped.
#![cfg(target_os = "linux")]

use std::io::Write;

use liege_vassal::ArchiveWriter;
use lzma_rust2::{XzOptions, XzWriter};

use crate::project::{Project, Run};

/// Runs `liege` with 1 GiB of memory and a minute of processor time. Past either it dies, and the test fails.
#[track_caller]
pub fn capped(project: &Project, arguments: &str) -> Run {
    let script = format!("ulimit -c 0; ulimit -d 1048576; ulimit -t 60; exec \"$0\" {arguments}");
    Run::of(project.shell(&script).env("RAYON_NUM_THREADS", "2"))
}

fn zipped(entry: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut archive = ArchiveWriter::new();
    archive.add(entry, bytes).unwrap();
    archive.to_vec()
}

#[track_caller]
fn is_refused(command: &str, file: &[u8], limit: &str) {
    let project = Project::empty();
    let name = if command == "check" {
        "a.vmod"
    } else {
        "a.vsav"
    };
    capped(project.write(name, file), &format!("{command} {name}")).fails_with(limit);
}

/// An XZ-compressed game that repeats `part`. It is quick to make, because XZ streams can be concatenated.
fn xz_game(part: &[u8], times: usize) -> Vec<u8> {
    let xz = |bytes: &[u8]| {
        let mut writer = XzWriter::new(Vec::new(), XzOptions::with_preset(0)).unwrap();
        writer.write_all(bytes).unwrap();
        writer.finish().unwrap()
    };
    let game = [xz(b"begin_save\x1b"), xz(part).repeat(times)].concat();
    zipped("savedGame", game)
}

#[test]
fn zip_bombs() {
    let endless = zipped("savedGame", vec![b'0'; 65 << 20]);
    is_refused("export", &endless, "limit of 64 MiB in one command");

    let mut module = zipped("buildFile.xml", "<a/>");
    let directory = module.windows(4).rposition(|it| it == b"PK\x01\x02");
    module[directory.unwrap() + 24..][..4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    is_refused("check", &module, "limit of 1024 MiB unpacked");
}

#[test]
fn an_archive_of_too_many_entries() {
    let mut archive = ArchiveWriter::new();
    for n in 0..=1_000_000 {
        archive.add(&format!("{n}.png"), "").unwrap();
    }
    is_refused("check", &archive.to_vec(), "limit of 1000000 entries");
}

#[test]
fn xz_bombs() {
    let ignored = ["CHECK", &"0".repeat(1 << 20), "\x1b"].concat();
    is_refused(
        "export",
        &xz_game(ignored.as_bytes(), 9000),
        "limit of 1024 MiB unpacked",
    );
    is_refused(
        "export",
        &xz_game(&[0x1b; 1 << 20], 9000),
        "limit of 10000000 commands",
    );
}

#[test]
fn xml_bombs() {
    let entities: String = (1..30)
        .map(|n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10)))
        .collect();
    let laughs = format!("<!DOCTYPE a [<!ENTITY e0 \"ha\">{entities}]><a>&e29;</a>");
    for (xml, limit) in [
        (laughs, "unknown entity"),
        (
            format!("<a {}/>", "b='' ".repeat(50_000)),
            "limit of 1000 attributes",
        ),
        ("<a>".repeat(100_000), "limit of 200 levels of nested XML"),
        (
            "<a>".to_owned() + &"<b/>".repeat(5_000_000),
            "limit of 4000000 XML elements",
        ),
    ] {
        is_refused("check", &zipped("buildFile.xml", xml), limit);
    }
}

#[test]
fn a_piece_of_too_many_traits() {
    let types = "mark;a\t".repeat(30_000);
    let game = format!("begin_save\x1b+/1/{types}piece;;;;A/\x1bend_save");
    is_refused("export", game.as_bytes(), "limit of 20000 traits");
}

#[test]
fn prototypes_that_double_at_each_level() {
    const CLASS: &str = "VASSAL.build.module.PrototypeDefinition";
    let uses = |n| format!("+/null/prototype;{n}\tprototype;{n}\\\tpiece;;;;A/\t\\\tnull;0;0;1");
    let prototypes: String = (0..45)
        .map(|n| format!("<{CLASS} name='{n}'>{}</{CLASS}>", uses(n + 1)))
        .collect();
    let xml = format!(
        "<VASSAL.build.GameModule name='A' version='1.0.0'><VASSAL.build.module.PrototypesContainer>\
         {prototypes}<{CLASS} name='45'>+/null/mark;a\tpiece;;;;/b\tnull;0;0;</{CLASS}>\
         </VASSAL.build.module.PrototypesContainer><VASSAL.build.module.PieceWindow name='P'>\
         <VASSAL.build.widget.PieceSlot entryName='A' gpid='1'>{}</VASSAL.build.widget.PieceSlot>\
         </VASSAL.build.module.PieceWindow></VASSAL.build.GameModule>",
        uses(0)
    );
    let project = Project::empty();
    project.write("a.vmod", zipped("buildFile.xml", xml));
    let said = capped(&project, "check a.vmod --deny-warnings")
        .exits(1)
        .stdout;
    assert!(said.contains("20000 traits"), "{said}");
}

/// What `build` says of a module whose only piece is drawn by `picture`.
#[track_caller]
fn drawn(picture: &str, files: &[(&str, &[u8])]) -> String {
    let project = Project::empty();
    let manifest = format!(
        "format = 1\nname = 'A'\nversion = '1.0.0'\nsides.Red.color = 'red'\nmaps.m.hexes = {{ columns = 1, rows = 1 }}\n\
         [kinds.unit]\npicture = '{picture}'\nrows = [{{ id = 'foot' }}]"
    );
    project.write("module.toml", manifest);
    for (name, bytes) in files {
        project.write(name, bytes);
    }
    capped(&project, "build").exits(1).stdout
}

#[track_caller]
fn template_is_refused(before: &str, inside: &str, limit: &str) {
    let svg = format!(
        "{before}<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{inside}</svg>"
    );
    let said = drawn("a.svg", &[("a.svg", svg.as_bytes())]);
    assert!(said.contains(limit) && said.contains("a.svg"), "{said}");
}

#[test]
fn image_bombs() {
    let mut png = Vec::new();
    let dot = image::GrayImage::new(1, 1);
    dot.write_to(&mut std::io::Cursor::new(&mut png), image::ImageFormat::Png)
        .unwrap();
    png[16..24].copy_from_slice([16_000_u32.to_be_bytes(); 2].as_flattened());
    let mut sum = flate2::Crc::new();
    sum.update(&png[12..29]);
    png[29..33].copy_from_slice(&sum.sum().to_be_bytes());
    let shown =
        b"<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><image href='a.png'/></svg>";
    let vast = b"<svg xmlns='http://www.w3.org/2000/svg' width='90000' height='90000'/>";
    for picture in ["a.png", "shown.svg", "vast.svg"] {
        let said = drawn(
            picture,
            &[("a.png", &png), ("shown.svg", shown), ("vast.svg", vast)],
        );
        assert!(said.contains("the limit is 16384 a side"), "{said}");
    }
}

#[test]
fn svg_bombs() {
    let ten = |n: u32, each: &str| each.replace('$', &(n - 1).to_string()).repeat(10);
    let entities: String = (1..30)
        .map(|n| format!("<!ENTITY e{n} \"{}\">", ten(n, "&e$;")))
        .collect();
    let doctype = format!("<!DOCTYPE svg [<!ENTITY e0 \"ha\">{entities}]>");
    template_is_refused(&doctype, "<text>&e29;</text>", "entity");
    let groups: String = (1..12)
        .map(|n| format!("<g id='g{n}'>{}</g>", ten(n, "<use href='#g$'/>")))
        .collect();
    template_is_refused(
        "",
        &format!("<path id='g0' d='M0 0h9v9z'/>{groups}"),
        "limit",
    );
}

#[test]
fn runaway_templates() {
    let loops = "{% for a in range(99999) %}{% for b in range(99999) %}$ {% endfor %}{% endfor %}";
    let limit = "the limit is 4000000 steps";
    let wordy = loops.replace('$', &" ".repeat(9999));
    let unwritten = format!("{{% set a %}}{wordy}{{% endset %}}");
    for template in [loops.replace("$ ", ""), wordy, unwritten] {
        template_is_refused("", &template, limit);
    }
    let long_sum = format!("{{{{ 1{} }}}}", "+1".repeat(200_000));
    template_is_refused("", &long_sum, "the limit is 1000 parts");
}

#[test]
fn a_pattern_with_a_vast_tile() {
    let tile = "<pattern id='p' width='60000' height='60000' patternUnits='userSpaceOnUse'>\
        <path d='M0 0h9v9z'/></pattern><path d='M0 0h9v9z' fill='url(#p)'/>";
    template_is_refused("", tile, "too much memory; the limit");
}

#[test]
fn too_many_dice() {
    for dice in ["101d6", "d1001", "99999999999999999999d6"] {
        capped(&Project::empty(), &format!("roll {dice} --odds")).fails_with("100");
    }
}

/// Windows gives a program's main thread far less stack than Linux does.
#[test]
fn a_small_main_stack_is_enough() {
    let script = "ulimit -s 128 && \"$0\" init game && \"$0\" build game";
    Run::of(&mut Project::empty().shell(script)).exits(0);
}
