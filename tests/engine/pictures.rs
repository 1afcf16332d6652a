//! Pieces are drawn as the engine draws them.

use std::collections::BTreeMap;
use std::path::Path;

use image::{Rgba, RgbaImage, imageops};
use liege_art::{Renderer, Svg};
use liege_picture::{ImageFile, Painter, Picture, Rect};
use liege_vassal::game::View;
use liege_vassal::module::Module;
use liege_vassal::save::Recording;
use liege_vassal::traits::{Trait, TraitKind, invisible, label, layer, mark_moved, mask, rotate};
use liege_vassal::{Element, Piece};

use crate::import::corpus;
use crate::project::Project;
use crate::sample::{Sample, component};
use crate::vassal::{Engine, Spot};

/// A pixel differs if a channel does by more than this, once both pictures are blurred. That forgives
/// the smoothing of edges and letters, but not a shift of two pixels.
const TOLERANCE: u8 = 40;

fn on_grey(picture: &RgbaImage) -> RgbaImage {
    let mut grey = RgbaImage::from_pixel(
        picture.width(),
        picture.height(),
        Rgba([128, 128, 128, 255]),
    );
    imageops::overlay(&mut grey, picture, 0, 0);
    imageops::fast_blur(&grey, 1.0)
}

fn render(picture: &Picture, module: &Module) -> RgbaImage {
    let files = picture
        .images()
        .into_iter()
        .filter_map(|it| Some((it, ImageFile::of(module, it, usize::MAX, u32::MAX)?)));
    let files = Vec::from_iter(files.enumerate().map(|(number, (name, file))| {
        (name, format!("{number}.{}", &file.kind[6..9]), file.bytes)
    }));
    let svg = picture.to_svg_file(&|name| Some(files.iter().find(|it| it.0 == name)?.1.clone()));
    let renderer = Renderer::new(
        BTreeMap::from_iter(files.iter().map(|it| (it.1.clone(), it.2.clone()))),
        &[],
    )
    .unwrap();
    let drawn = renderer
        .draw(&Svg::new("piece", svg))
        .map(|it| image::load_from_memory(&it.bytes).unwrap().into_rgba8());
    drawn.unwrap_or_else(|_| {
        RgbaImage::new(picture.bounds.width as u32, picture.bounds.height as u32)
    })
}

/// The name of each piece that the engine shows in the game that it has open, and the share of its
/// pixels that differ. With `PICTURES` set to a folder, each pair is saved there.
fn differences(
    engine: &mut Engine,
    project: &Project,
    module: &Path,
    view: &View,
) -> Vec<(String, f32)> {
    engine.save(&project.path("seen.vsav"));
    engine.load(&project.path("seen.vsav"));
    let (module, recording) = (
        Module::open(std::fs::read(module).unwrap()).unwrap(),
        Recording::open(project.read("seen.vsav")).unwrap(),
    );
    let (game, painter) = (recording.end(Some(&module)), Painter::new(&module));
    let compared = engine.pieces().into_iter().filter_map(|piece| {
        let mut ours = painter.piece(&game.appearance(&piece.id, view)?);
        let room = Some(engine.draw(&piece)).filter(|it| !it.blank && piece.map.is_some())?;
        engine.picture(&piece, &project.path("piece.png"));
        let theirs = image::open(project.path("piece.png")).unwrap().into_rgba8();
        ours.bounds = Rect {
            x: room.x as f32,
            y: room.y as f32,
            width: theirs.width() as f32,
            height: theirs.height() as f32,
        };
        let ours = render(&ours, &module);
        let [one, other] = [&ours, &theirs].map(on_grey);
        let differing = one
            .pixels()
            .zip(other.pixels())
            .filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > TOLERANCE));
        let drawn = ours
            .pixels()
            .zip(theirs.pixels())
            .filter(|(a, b)| a[3] > 0 || b[3] > 0);
        let share = differing.count() as f32 / drawn.count() as f32;
        if let Some(folder) = std::env::var_os("PICTURES") {
            for (picture, whose) in [(ours, "liege"), (theirs, "vassal")] {
                picture
                    .save(Path::new(&folder).join(format!(
                        "{share:.3} {} {} {whose}.png",
                        module.name().replace('/', ""),
                        piece.id
                    )))
                    .unwrap();
            }
        }
        Some((piece.name, share))
    });
    compared.collect()
}

fn place_the_palette(engine: &mut Engine, map: &str) {
    for (slot, x) in engine.palette().iter().zip(0..) {
        engine.place(slot, &Spot::new(map, 24 + x % 12 * 48, 24 + x / 12 * 48));
    }
}

/// A picture with a different colour in each corner.
fn corners(width: u32, height: u32, blue: u8) -> Vec<u8> {
    let picture = RgbaImage::from_fn(width, height, |x, y| {
        Rgba([
            255 * u8::from(2 * x < width),
            255 * u8::from(2 * y < height),
            blue,
            255,
        ])
    });
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn showcase() -> Vec<(&'static str, Vec<Trait>)> {
    let layer = |level| {
        Trait::new(TraitKind::Layer)
            .with(layer::IMAGES, ["back.png", "dot.png"])
            .with(layer::LEVEL, level)
            .with(layer::X_OFFSET, 25)
            .with(layer::Y_OFFSET, -9)
    };
    let label = |text| {
        Trait::new(TraitKind::Label)
            .with(label::TEXT, text)
            .with(label::FONT_SIZE, 18)
            .with(label::BACKGROUND, [255_u8, 255, 255])
    };
    let mask = |style| {
        Trait::from_text(
            Trait::new(TraitKind::Mask)
                .with(mask::IMAGE, "back.png")
                .with(mask::STYLE, style)
                .with(mask::ACCESS, "side:")
                .type_text(),
            "Red;",
        )
    };
    let turned = || Trait::new(TraitKind::Rotate).with(rotate::ANGLE, 1);
    let following = layer(1)
        .with(layer::FOLLOW, true)
        .with(layer::FOLLOW_EXPRESSION, "{Step + 1}");
    vec![
        ("layer", vec![layer(2)]),
        ("layer off", vec![layer(-1)]),
        ("following", vec![following, Trait::marker("Step", "1")]),
        (
            "label",
            vec![label("{\"Step \" + Step}"), Trait::marker("Step", "4")],
        ),
        (
            "label beside",
            vec![
                layer(2),
                label("XX")
                    .with(label::HORIZONTAL_POSITION, "r")
                    .with(label::HORIZONTAL_JUSTIFICATION, "l")
                    .with(label::VERTICAL_POSITION, "b"),
            ],
        ),
        (
            "label turned",
            vec![
                label("1/506")
                    .with(label::ROTATION, 90)
                    .with(label::FONT_STYLE, 1),
            ],
        ),
        (
            "html",
            vec![label("<html><b>Thaw</b><br><font color=red>of 9</font>")],
        ),
        ("turned", vec![layer(2), turned(), label("Up")]),
        (
            "turned freely",
            vec![Trait::from_text("rotate;1;82,130;Turn", "-100.0")],
        ),
        (
            "moved",
            vec![
                Trait::new(TraitKind::MarkMoved)
                    .with(mark_moved::IMAGE, "dot.png")
                    .with(mark_moved::X_OFFSET, 20)
                    .with(mark_moved::MOVED, true),
            ],
        ),
        ("inset", vec![mask("I")]),
        ("background", vec![mask("B"), turned()]),
        ("veil", vec![mask("Gdot.png")]),
        ("peek", vec![mask("P")]),
        (
            "invisible",
            vec![Trait::from_text(
                Trait::new(TraitKind::Invisible)
                    .with(invisible::ACCESS, "side:")
                    .type_text(),
                "Red",
            )],
        ),
        (
            "html wrapped",
            vec![label(
                "<html><p style='width:70px; text-align:center'>A long way to go</p>",
            )],
        ),
    ]
}

#[test]
fn every_trait_that_draws_looks_as_in_the_engine_to_its_owner_and_to_others() {
    let sides = ["Red", "Blue"].map(|it| Element::new("entry").with_text(it));
    let mut sample = Sample::new().with(component("module.PlayerRoster", &[]).with_children(sides));
    for (name, size, blue) in [
        ("face", [75, 61], 0),
        ("back", [70, 70], 255),
        ("dot", [24, 17], 128),
    ] {
        sample = sample.file(
            &format!("images/{name}.png"),
            corners(size[0], size[1], blue),
        );
    }
    for (name, traits) in showcase() {
        sample = sample.piece(
            traits
                .into_iter()
                .fold(Piece::basic(name, "face.png"), Piece::with),
        );
    }
    let project = Project::empty();
    let module = project
        .write("sample.vmod", sample.bytes())
        .path("sample.vmod");
    let engine = &mut Engine::open(&module, liege_rules::Lang::En);
    engine.new_game();
    engine.take_side("Red");
    place_the_palette(engine, "Main");
    for (side, hidden) in [("Red", 0), ("Blue", 1)] {
        if side != "Red" {
            engine.take_side(side);
        }
        let mut found = differences(engine, &project, &module, &View::Side(side.into()));
        assert_eq!(found.len(), showcase().len() - hidden);
        // Vassal 3.6 draws an inset in another way than later versions.
        let is_old = engine.about().vassal.starts_with("3.6");
        found.retain(|(name, share)| *share > 0.04 && !(is_old && name.starts_with("inset")));
        assert_eq!(found, [], "{side}");
    }
}

/// Checks that no piece differs in more than a twentieth of its pixels.
fn compare(module: &Path, set_up: impl FnOnce(&mut Engine)) {
    let mut found = Vec::new();
    Engine::open_faulty(module).problems_during(|engine| {
        set_up(engine);
        found = differences(engine, &Project::empty(), module, &View::Observer);
    });
    let all = found.len();
    found.retain(|(_, share)| *share > 0.05);
    println!(
        "{}: {} of {all} pieces are alike",
        module.display(),
        all - found.len()
    );
    assert!(all >= 10 && found.is_empty(), "{found:?}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn the_pieces_of_real_games_look_as_in_the_engine_in_3_7() {
    compare(&corpus("ragnarok-1.2.vmod"), |it| {
        it.load(&corpus("ragnarok-start.vsav"))
    });
    compare(&corpus("ccn-4.2.0a60.vmod"), |it| {
        it.load(&corpus("ccn-rolica1.vsav"))
    });
    for module in ["hex-n-counters-1.2.vmod", "bushido.vmod", "tour-1.3.vmod"] {
        compare(&corpus(module), |engine| {
            engine.new_game();
            let map = engine.maps().swap_remove(0).name;
            place_the_palette(engine, &map);
        });
    }
}

#[test]
#[ignore = "needs PICTURES_MODULE and PICTURES_GAME"]
fn the_pieces_of_any_game_look_as_in_the_engine() {
    let [module, game] =
        ["PICTURES_MODULE", "PICTURES_GAME"].map(|it| std::env::var(it).expect(it));
    compare(module.as_ref(), |it| it.load(game.as_ref()));
}
