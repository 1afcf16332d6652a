//! Tests that encoded values decode unchanged.

use liege_vassal::game::View;
use liege_vassal::save::{Recording, SaveWriter, Scope};
use liege_vassal::traits::{
    DataType, PropertyChanger, PropertyCommand, Section, Trait, TraitKind, Value, rotate,
};
use liege_vassal::{Element, EncodeError, Key, Metadata, Piece, Point, sequence};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::seeded;

/// Text that is full of Vassal's special characters, but can still be encoded.
fn text() -> impl Strategy<Value = String> {
    let characters = prop::collection::vec(
        select(
            &[
                'a', 'ñ', ' ', ';', ',', '/', ':', '|', '\\', '\'', '"', '$', '<', '&',
            ][..],
        ),
        0..7,
    );
    characters.prop_map(|characters| {
        String::from_iter(characters)
            .trim_end_matches('\\')
            .to_owned()
    })
}

fn key() -> impl Strategy<Value = Key> {
    let name = text().prop_map(|name| Key::named(format!("k{}", name.replace(',', "-"))));
    prop_oneof![
        Just(Key::None),
        select(&['A', 'Z', '7'][..]).prop_map(Key::ctrl),
        name
    ]
}

/// A trait of any kind but a base, with text in some of its fields.
fn any_trait() -> impl Strategy<Value = Trait> {
    let wrappers: Vec<_> = TraitKind::ALL[3..].to_vec();
    (
        select(wrappers),
        prop::collection::vec((any::<Index>(), text()), 0..5),
    )
        .prop_map(|(kind, edits)| {
            let mut edited = Trait::new(kind);
            let fields: Vec<_> = edited
                .fields()
                .map(|(field, _)| field)
                .filter(|field| field.data_type != DataType::Owner && *field != rotate::FACINGS)
                .collect();
            for (index, value) in edits {
                let field = *index.get(&fields);
                edited.set(field, &value).unwrap();
                assert!(
                    edited.get(field) == value || value.is_empty(),
                    "{field:?} lost {value:?}"
                );
            }
            edited
        })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn sequences(fields in prop::collection::vec(text(), 1..6), delimiter in select(&[';', ',', '/', '\t'][..])) {
        let joined = sequence::join(&fields, delimiter).unwrap();
        prop_assert_eq!(sequence::split(&joined, delimiter).collect::<Vec<_>>(), fields);
    }

    #[test]
    fn pieces(name in text(), traits in prop::collection::vec(any_trait(), 0..8)) {
        let piece = traits.into_iter().fold(Piece::basic(&name, "a.png"), Piece::with);
        let decoded = Piece::decode(&piece.encode().unwrap()).unwrap();
        prop_assert_eq!(decoded.basic_name(), name);
        prop_assert_eq!(decoded, piece);
    }

    #[test]
    fn property_commands(menu in text(), key in key(), value in text(), options in prop::collection::vec(text(), 2..4)) {
        let changes = [PropertyChanger::Set(value.clone()), PropertyChanger::Add(value.clone()), PropertyChanger::Choose { prompt: value, options }];
        let commands = changes.map(|change| PropertyCommand { menu: menu.clone(), key: key.clone(), change });
        prop_assert_eq!(PropertyCommand::decode_list(&commands.to_field().unwrap()), commands);
    }

    #[test]
    fn xml(value in "[a<>&\"' \t\n\rñ]{0,8}", inner in "[a<>&\"'ñ]{0,8}") {
        let tree = Element::new("a.B").with("name", &value).with_child(Element::new("c").with_text(&inner));
        prop_assert_eq!(Element::parse(tree.to_xml().unwrap().as_bytes()).unwrap(), tree);
    }

    #[test]
    fn saves(name in text(), map in text(), value in text(), x: i32, y: i32) {
        let map = format!("m{map}");
        let piece = Piece::basic(&name, "").with(Trait::marker("mark", &value));
        let mut save = SaveWriter::new();
        save.stack(&map, Point::new(x, y), [piece]).unwrap();
        save.property(&Scope::Module, "global", &value).unwrap();
        let recording = Recording::open(save.finish(&Metadata::new("M", "1.0.0", ""), "").unwrap()).unwrap();

        let seen = recording.end(None).snapshot(&View::Everything);
        let piece = &seen.pieces[0];
        prop_assert_eq!((&piece.name, piece.map.as_ref(), piece.at), (&name, Some(&map), Point::new(x, y)));
        prop_assert_eq!(&piece.properties["mark"], &value);
        prop_assert_eq!(&seen.properties[&Scope::Module]["global"], &value);
    }
}

#[test]
fn a_trailing_backslash_is_refused() {
    assert_eq!(
        Piece::basic("a\\", "").encode(),
        Err(EncodeError::TrailingBackslash)
    );
}

#[test]
fn every_trait_is_known_by_its_id_and_name() {
    assert_eq!(TraitKind::ALL.len(), 50);
    for &kind in TraitKind::ALL {
        assert_eq!(
            Trait::from_text(Trait::new(kind).type_text(), "").kind(),
            kind
        );
        assert_eq!(TraitKind::from_name(kind.name()), Some(kind));
        for field in kind
            .fields(Section::Type)
            .iter()
            .chain(kind.fields(Section::State))
        {
            assert_eq!(kind.field(field.name), Some(*field));
        }
    }
}

#[test]
fn an_unknown_trait_is_kept_as_it_is() {
    let text = "+/7/custom;a;b\tpiece;;;i.png;Tank/mine\tMap;1;2;";
    let piece = Piece::decode(text).unwrap();
    assert_eq!(
        (piece.traits()[1].kind(), piece.traits()[1].id()),
        (TraitKind::Unknown, "custom")
    );
    assert_eq!(piece.encode().unwrap(), text);
}

#[test]
fn a_flat_chain_reads_as_the_nested_one() {
    let nested = Piece::decode("+/1/mark;a\tmark;b\\\tpiece;;;;N/1\t2\\\tMap;1;2;").unwrap();
    let flat = Piece::decode("+/1/mark;a\tmark;b\tpiece;;;;N/1\t2\tMap;1;2;").unwrap();
    assert_eq!(flat.traits().len(), 3);
    assert_eq!(flat, nested);
}
