//! `cut`, on generated sheets of counters and cards, and on folders of images.

use image::{Rgb, RgbImage, imageops};

use crate::project::Project;
use crate::scans::noisy_jpeg;

/// How the counters lie on a sheet. There are two blocks, side by side.
#[derive(Clone, Copy, Debug)]
struct Layout {
    size: [u32; 2],
    /// The columns and rows of a block.
    block: [u32; 2],
    /// The gutter between two counters of a block.
    gap: u32,
}

const MARGIN: u32 = 40;
const PAPER: [u8; 3] = [246, 244, 238];
const GUTTER: u32 = 34;
/// Added to a counter's number, to give that of its back.
const BACK: u32 = 64;
const PLAIN: Layout = Layout {
    size: [75, 75],
    block: [4, 3],
    gap: 0,
};

/// A counter with a symbol, and its number as seven bars. One with no number is blank.
fn counter([width, height]: [u32; 2], number: Option<u32>, color: [u8; 3]) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let (x, y) = (x * 18 / width, y * 18 / height);
        let is_symbol = (5..13).contains(&x) && (3..8).contains(&y) && !(y == 5 && x % 12 > 5);
        let is_bar =
            |it: u32| (2..16).contains(&x) && (11..15).contains(&y) && it >> (x / 2 - 1) & 1 == 1;
        let is_ink = number.is_some_and(|it| is_symbol || is_bar(it));
        Rgb(if is_ink { [15; 3] } else { color })
    })
}

fn number_on(file: &[u8]) -> u32 {
    let picture = image::load_from_memory(file).unwrap().into_rgb8();
    let (width, height) = picture.dimensions();
    let is_bar = |nth: &u32| picture[((2 * nth + 3) * width / 18, 13 * height / 18)][1] < 70;
    (0..7).filter(is_bar).map(|nth| 1 << nth).sum()
}

impl Layout {
    fn count(&self) -> u32 {
        2 * self.block[0] * self.block[1]
    }

    /// Every seventh counter is blank, and every third has no back. The backs were scanned a little aside.
    fn sheet(&self, is_backs: bool) -> Vec<u8> {
        let (Self { size, block, gap }, each) = (*self, self.count() / 2);
        let [across, down] = [0, 1].map(|it| block[it] * (size[it] + gap) - gap);
        let (width, height) = (3 * MARGIN + 2 * across + GUTTER, 2 * MARGIN + down);
        let mut sheet = RgbImage::from_pixel(width, height, Rgb(PAPER));
        for nth in 0..self.count() {
            let x = MARGIN + nth / each * (across + GUTTER) + nth % block[0] * (size[0] + gap);
            let y = MARGIN + nth % each / block[0] * (size[1] + gap);
            let number = Some(nth).filter(|it| it % 7 != 6);
            let (x, y, number) = match is_backs {
                true => (
                    width - x - size[0] + 9,
                    y - 6,
                    number.filter(|it| it % 3 != 2).map(|it| it + BACK),
                ),
                false => (x, y, number),
            };
            let is_white = [1, 2].contains(&(nth % each)) && block == PLAIN.block;
            let colors = [[200, 120, 100], [120, 160, 210], PAPER];
            let color = colors[if is_white { 2 } else { (nth / each) as usize }];
            imageops::replace(
                &mut sheet,
                &counter(size, number, color),
                x.into(),
                y.into(),
            );
        }
        noisy_jpeg(sheet, &mut fastrand::Rng::with_seed(3))
    }

    fn project(&self) -> Project {
        let project = Project::empty();
        let head = "format = 1\nname = 'Cut'\nversion = '1.0.0'\nmaps.table.name = 'Table'\n";
        project.write("game/module.toml", head);
        project.write("fronts.jpg", self.sheet(false));
        project.write("backs.jpg", self.sheet(true));
        project
    }
}

/// The numbers on the front and the back of each row.
fn numbers(project: &Project) -> Vec<Vec<u32>> {
    let sheet = project.text("game/unit.csv");
    let of_row = |row: &str| {
        let files = row.split(',').skip(2).filter(|it| !it.is_empty());
        Vec::from_iter(files.map(|it| number_on(&project.read(&format!("game/{it}")))))
    };
    sheet.lines().skip(1).map(of_row).collect()
}

fn cut(options: &str) -> Vec<&str> {
    let command = "cut fronts.jpg --out game/unit.csv".split(' ');
    command.chain(options.split_whitespace()).collect()
}

#[test]
fn counters_and_cards_are_cut_in_order_with_their_backs_and_without_the_blanks() {
    for (size, block, gap) in [
        ([75, 75], [4, 3], 0),
        ([94, 94], [5, 2], 12),
        ([60, 60], [2, 8], 0),
        ([150, 75], [2, 4], 0),
        ([250, 350], [2, 2], 0),
        ([250, 350], [2, 2], 20),
    ] {
        let layout = Layout { size, block, gap };
        let project = layout.project();
        let source = project.run(cut("--backs backs.jpg")).exits(0).stdout;
        let sides = |nth| [nth, nth + BACK][..if nth % 3 == 2 { 1 } else { 2 }].to_vec();
        let expected = (0..layout.count()).filter(|it| it % 7 != 6).map(sides);
        let mut found = numbers(&project);
        // Counters with gutters all round are read across the whole sheet.
        if gap > 0 {
            found.sort();
        }
        assert_eq!(found, Vec::from_iter(expected), "{layout:?}");

        let kind: toml::Table = source.parse().unwrap();
        for (axis, length) in size.into_iter().enumerate() {
            let found = kind["kinds"]["unit"]["size"][axis].as_integer().unwrap();
            assert!(found.abs_diff(length.into()) <= 1, "{layout:?}: {source}");
        }
        project.write(
            "game/module.toml",
            project.text("game/module.toml") + &source,
        );
        project.run(["build", "game", "--deny-warnings"]).exits(0);
    }
}

#[test]
fn a_grid_that_is_told_is_cut_as_told() {
    let project = PLAIN.project();
    let told = "--size 75 --start 115,40 --gap 75x0 --count 2x2";
    project.run(cut(told)).exits(0);
    assert_eq!(numbers(&project), [[1], [3], [5], [7]]);

    let project = PLAIN.project();
    let blocks = "--size 75 --start 40,40 --block 4x3 --gutter 34x0 --count 8x1";
    project.run(cut(blocks)).exits(0);
    assert_eq!(numbers(&project).concat(), [0, 1, 2, 3, 12, 14, 15]);
}

#[test]
fn nothing_is_written_over_a_file_or_when_the_sheets_do_not_match() {
    let project = PLAIN.project();
    let other = Layout {
        block: [5, 4],
        ..PLAIN
    };
    project.write("other.jpg", other.sheet(true));
    let mismatch = project.run(cut("--backs other.jpg"));
    mismatch.fails_with("`other.jpg` does not line up with its fronts");
    let wide = Layout {
        block: [5, 2],
        ..PLAIN
    }
    .project();
    let unmirrored = wide.run(cut("--backs backs.jpg --mirror none"));
    unmirrored.fails_with("only with --mirror left-right");
    let outside = project.run(cut("--size 75 --start 5000,40"));
    outside.fails_with("the counters of `fronts.jpg` could not be made out");
    assert!(!project.path("game/unit").exists());

    project.write("game/unit.csv", "mine");
    project.run(cut("")).fails_with("unit.csv` exists already");
    assert_eq!(project.text("game/unit.csv"), "mine");
    assert!(!project.path("game/unit").exists());
}

#[test]
fn loose_images_are_paired_by_their_names() {
    let project = PLAIN.project();
    let names = [
        "1st Guards.jpg",
        "1st Guards back.jpg",
        "axis/tank_f.JPG",
        "axis/tank_b.JPG",
        "Élite, B.jpg",
    ];
    for (number, name) in (1..).zip(&names[..4]) {
        let picture = counter([72, 72], Some(number), [200; 3]);
        project.write(
            format!("art/{name}"),
            noisy_jpeg(picture, &mut fastrand::Rng::with_seed(1)),
        );
    }
    project.write(
        format!("art/{}", names[4]),
        project.read("art/1st Guards.jpg"),
    );
    project
        .write("art/Thumbs.db", "")
        .write("art/._tank.png", "");
    let source = project
        .run(["cut", "art", "--out", "game/unit.csv"])
        .exits(0)
        .stdout;
    assert_eq!(
        project.text("game/unit.csv"),
        "id,name,image,back_image\n\
         1st-guards,1st Guards,unit/1st Guards.jpg,unit/1st Guards back.jpg\n\
         tank,tank,unit/axis/tank_f.JPG,unit/axis/tank_b.JPG\n\
         elite-b,\"Élite, B\",\"unit/Élite, B.jpg\",\n"
    );
    project.write(
        "game/module.toml",
        project.text("game/module.toml") + &source,
    );
    project.run(["build", "game", "--deny-warnings"]).exits(0);
}
