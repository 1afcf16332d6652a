//! Tests of each encoding of a save, and of the errors for files that are not saves.

use std::io::Write;

use liege_vassal::game::View;
use liege_vassal::save::Recording;
use liege_vassal::{ArchiveWriter, Element, Error};
use lzma_rust2::{XzOptions, XzWriter};

use crate::log_text;

const KEY: u8 = 0xa7;

fn plain() -> Vec<u8> {
    log_text(&["+/1/piece;;;;Nórdicos/Map;1;2;"], &[]).into_bytes()
}

fn keyed(bytes: &[u8]) -> Vec<u8> {
    [KEY]
        .into_iter()
        .chain(bytes.iter().map(|byte| byte ^ KEY))
        .collect()
}

fn xz(bytes: &[u8]) -> Vec<u8> {
    let mut writer = XzWriter::new(Vec::new(), XzOptions::with_preset(0)).unwrap();
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

pub fn zipped(name: &str, bytes: &[u8]) -> Vec<u8> {
    let mut archive = ArchiveWriter::new();
    archive.add(name, bytes).unwrap();
    archive.to_vec()
}

/// One small game, in each encoding that Vassal has had.
pub fn encodings() -> Vec<Vec<u8>> {
    let hex: String = keyed(&plain())
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect();
    vec![
        plain(),
        encoding_rs::WINDOWS_1252
            .encode(&String::from_utf8(plain()).unwrap())
            .0
            .into(),
        format!("!VCSK{hex}").into(),
        format!("!VCSK{}", hex.to_uppercase()).into(),
        [b"VOBS".to_vec(), keyed(&plain())].concat(),
        [b"!VOBS".to_vec(), keyed(&plain())].concat(),
        [b"!VOXZ".to_vec(), keyed(&xz(&plain()))].concat(),
        xz(&plain()),
    ]
}

#[test]
fn every_encoding_is_read_bare_and_zipped() {
    for bare in encodings() {
        for file in [zipped("savedGame", &bare), bare] {
            let seen = Recording::open(file)
                .unwrap()
                .end(None)
                .snapshot(&View::Observer);
            assert_eq!(seen.pieces[0].name, "Nórdicos");
        }
    }
}

#[test]
fn a_truncated_game_is_never_taken_for_a_whole_one() {
    for bare in encodings() {
        for file in [zipped("savedGame", &bare), bare] {
            for length in 0..file.len() {
                assert!(
                    Recording::open(file[..length].to_vec()).is_err(),
                    "{length} of {} bytes",
                    file.len()
                );
            }
        }
    }
}

#[test]
fn a_wrong_file_is_named_for_what_it_is() {
    let error = |bytes: Vec<u8>| Recording::open(bytes).unwrap_err().to_string();
    assert_eq!(error(Vec::new()), "the file is empty");
    assert_eq!(
        error(zipped("buildFile.xml", b"<a/>")),
        "the file is a module, not a saved game or log"
    );
}

#[test]
fn xml_can_neither_expand_nor_nest_without_end() {
    let entity = br#"<!DOCTYPE a [<!ENTITY e "boom">]><a>&e;</a>"#;
    assert!(matches!(Element::parse(entity), Err(Error::Xml { .. })));
    assert!(matches!(
        Element::parse("<a>".repeat(10_000).as_bytes()),
        Err(Error::Limit { .. })
    ));
}
