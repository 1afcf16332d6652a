//! Compares Liege's table of traits with Vassal's own reading and writing of them.
//!
//! Vassal is handed a piece, and asked to write it again.

use liege_rules::Lang;
use liege_vassal::traits::{
    DataType, Field, Limits, PropertyChanger, PropertyCommand, Section, Target, Trait, TraitKind,
    Value, action_button, does_not_stack, global_key_command, mark_moved, place_marker, replace,
    set_piece_property, stack,
};
use liege_vassal::{Key, Piece, sequence};

use crate::patrol;
use crate::project::Project;
use crate::vassal::Engine;

/// Fields that had other defaults, or took fewer values, in Vassal 3.6. Our table follows 3.7.
const CHANGED_SINCE_3_6: [Field; 11] = [
    action_button::X,
    action_button::Y,
    action_button::WIDTH,
    action_button::HEIGHT,
    does_not_stack::SELECTION,
    global_key_command::DECK_COUNT,
    mark_moved::COMMAND,
    place_marker::X_OFFSET,
    place_marker::Y_OFFSET,
    replace::X_OFFSET,
    replace::Y_OFFSET,
];

struct Recoder {
    engine: Engine,
    is_3_6: bool,
    is_3_7: bool,
    mismatches: Vec<String>,
    _project: Project,
}

impl Recoder {
    fn start() -> Self {
        let project = Project::empty();
        project.write(
            "patrol.vmod",
            patrol::archive(&patrol::build_file([patrol::field()]), &[]),
        );
        let mut engine = Engine::open(&project.path("patrol.vmod"), Lang::En);
        engine.new_game();
        let version = engine.about().vassal;
        Self {
            engine,
            is_3_6: version.starts_with("3.6"),
            is_3_7: version.starts_with("3.7"),
            mismatches: Vec::new(),
            _project: project,
        }
    }

    fn kinds(&self) -> Vec<TraitKind> {
        let kinds = TraitKind::ALL.iter().copied();
        // The pinned snapshot is also older than Non-Rectangular's scale.
        let is_new = |kind: TraitKind| kind.needs_3_7() || kind == TraitKind::NonRectangular;
        kinds
            .filter(|&kind| !(self.is_3_6 && is_new(kind)))
            .collect()
    }

    fn recode(&mut self, ours: &Trait) -> Trait {
        let piece = match ours.kind() {
            TraitKind::Basic | TraitKind::Stack | TraitKind::Deck => Piece::new(ours.clone()),
            _ => Piece::basic("Piece", "").with(ours.clone()),
        };
        let theirs = Piece::decode(&self.engine.recode(&piece.encode().unwrap())).unwrap();
        theirs.traits().last().unwrap().clone()
    }

    /// Records a mismatch for each of these fields whose meaning changes when Vassal rewrites the trait.
    fn compare(&mut self, ours: &Trait, fields: impl IntoIterator<Item = Field>) {
        let theirs = self.recode(ours);
        if theirs.kind() != ours.kind() {
            let is_upgrade = matches!(
                (ours.kind(), theirs.kind()),
                (TraitKind::OldLayer, TraitKind::Layer)
                    | (TraitKind::OldNonRectangular, TraitKind::NonRectangular)
            );
            return self
                .mismatches
                .extend((!is_upgrade).then(|| format!("{ours:?} became {theirs:?}")));
        }
        for field in fields {
            // A version of Vassal does not write fields that were added after it.
            let is_unknown = self.is_3_6
                && (!theirs.is_written(field) || CHANGED_SINCE_3_6.contains(&field))
                || self.is_3_7 && field.needs_3_8();
            let (we, they) = (ours.normalized(field), theirs.normalized(field));
            if we != they && !is_unknown {
                self.mismatches.push(format!(
                    "{}.{}: we read {we:?} and Vassal {they:?} in `{}`",
                    ours.kind().name(),
                    field.name,
                    ours.type_text()
                ));
            }
        }
    }

    fn finish(self) {
        assert!(self.mismatches.is_empty(), "{}", self.mismatches.join("\n"));
    }
}

fn present(each: &Trait) -> Vec<Field> {
    each.fields().map(|(field, _)| field).collect()
}

fn type_fields(each: &Trait) -> Vec<Field> {
    present(each)
        .into_iter()
        .filter(|field| field.section == Section::Type)
        .collect()
}

#[test]
fn a_new_trait_has_the_fields_that_vassal_writes() {
    let mut recoder = Recoder::start();
    for kind in recoder.kinds() {
        let ours = Trait::new(kind);
        // Vassal ends this list with a mark of its own, which it does not need to read it.
        let fields = present(&ours)
            .into_iter()
            .filter(|field| *field != stack::PIECES);
        recoder.compare(&ours, fields);
        let theirs = recoder.recode(&ours);
        let written = sequence::split(theirs.type_text(), ';').skip(1).count();
        let is_longer = written > type_fields(&ours).len() || !theirs.unknown_parts().is_empty();
        if theirs.kind() == kind && is_longer {
            recoder
                .mismatches
                .push(format!("we lack a field of `{}`", theirs.type_text()));
        }
    }
    recoder.finish();
}

/// A value that is not the field's default, and that a field of another sort would not keep.
fn unusual(field: Field) -> Option<String> {
    const AWKWARD: &str = "1/506; 'ñ', x";
    let key = Key::named("go; on/now");
    let value: &dyn Value = match field.data_type {
        DataType::Flag => &(field.initial() != "true"),
        DataType::Integer => &3,
        DataType::Decimal => &0.5,
        DataType::Colour => &"1,2,3",
        DataType::Key | DataType::SentKey | DataType::Hotkey => &key,
        DataType::KeyList | DataType::SentKeyList => &[key, Key::ctrl('Q')],
        DataType::Menu | DataType::Translatable | DataType::Format | DataType::Property => &AWKWARD,
        DataType::Text if field.name == "description" => &AWKWARD,
        DataType::TranslatableList | DataType::FormatList => &[AWKWARD],
        DataType::Expression => &"{a + \"; /,\"}",
        DataType::Access => &"sides:Red:Blue",
        DataType::Limits => &Limits {
            min: -2,
            max: 9,
            wrap: true,
        },
        DataType::Target => &Target::property("kind", AWKWARD),
        DataType::PropertyCommands => &[PropertyCommand {
            menu: AWKWARD.into(),
            key,
            change: PropertyChanger::Add("2".into()),
        }],
        // These are codes, or name what the module must have.
        _ => return None,
    };
    Some(value.to_field().unwrap())
}

#[test]
fn vassal_keeps_a_value_in_each_field() {
    let mut recoder = Recoder::start();
    for kind in recoder.kinds() {
        // A trait with a version is read in one way if that is 0, and in another if it is the latest.
        let latest = if kind == TraitKind::ReturnToDeck {
            2
        } else {
            1
        };
        let versions = kind
            .field("version")
            .map(|version| [0, latest].map(|number| Trait::new(kind).with(version, number)));
        for fresh in versions.map_or_else(|| vec![Trait::new(kind)], Vec::from) {
            // Vassal forgets this one field whenever it reads it.
            for field in type_fields(&fresh)
                .into_iter()
                .filter(|field| *field != set_piece_property::RANGE_PROPERTY)
            {
                if let Some(value) = unusual(field) {
                    recoder.compare(&fresh.clone().with(field, value), [field]);
                }
            }
        }
    }
    recoder.finish();
}

/// How many fields Vassal has always written, and cannot read the trait without.
fn oldest_length(kind: TraitKind) -> usize {
    use TraitKind::*;
    match kind {
        Attachment | Mask | Mat | PropertySheet | SubMenu => 2,
        PlaceMarker | Replace => 3,
        Basic | Deck => 4,
        OldLayer => 6,
        _ => 1,
    }
}

#[test]
fn a_missing_field_has_vassals_default() {
    let mut recoder = Recoder::start();
    for kind in recoder.kinds() {
        let fresh = Trait::new(kind);
        let fields = type_fields(&fresh);
        let state = sequence::join(
            fresh
                .fields()
                .filter(|(field, _)| field.section == Section::State)
                .map(|(_, text)| text),
            ';',
        )
        .unwrap();
        for length in oldest_length(kind)..fields.len() {
            let written =
                sequence::join(fields[..length].iter().map(|&field| fresh.get(field)), ';')
                    .unwrap();
            let old = Trait::from_text(
                format!("{}{written}", kind.id()),
                state.trim_end_matches(';'),
            );
            recoder.compare(&old, [fields[length]]);
        }
    }
    recoder.finish();
}

#[test]
fn an_old_trait_is_upgraded_as_vassal_upgrades_it() {
    let mut recoder = Recoder::start();
    let old = [
        ("emb2;Show;2;F;Up;1;];;2;;;;1;false;0;0;,;,", "1"),
        ("emb2;;2;;Up;2;AB;;2;;;;1;false;0;0;,;,", "1"),
        ("button;65,130;-5;-6;20;30", ""),
        ("return;Discard;68,130;Pile", ""),
        ("propertysheet;0Notes;Sheet;S;0;;;", ""),
        ("immob;gi", ""),
        ("immob;in", ""),
        ("immob;ct;V", ""),
        ("clone;Clone;C", ""),
    ];
    for (definition, state) in old {
        let old = Trait::from_text(definition, state);
        recoder.compare(&old, type_fields(&old));
    }
    recoder.finish();
}
