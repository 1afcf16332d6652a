//! `grid`, and the warning of a grid that is off the print, on generated scans and on real maps.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

use crate::project::Project;

/// A grid as it is printed. Pointy hexes are flat ones with `x` and `y` swapped.
#[derive(Clone, Copy, Debug)]
struct Print {
    is_hexes: bool,
    is_pointy: bool,
    odd_shifted: bool,
    is_short: bool,
    /// How many columns there are, and how many cells in each.
    counts: [i32; 2],
    /// Where the first cell would be if it were not shifted.
    origin: [f64; 2],
    steps: [f64; 2],
    /// How far the picture is turned, in radians.
    turn: f64,
}

const FLAT: Print = Print {
    is_hexes: true,
    is_pointy: false,
    odd_shifted: false,
    is_short: false,
    counts: [14, 9],
    origin: [80.0, 90.0],
    steps: [52.0, 60.0],
    turn: 0.0,
};

impl Print {
    fn random(random: &mut fastrand::Rng) -> Self {
        let (is_hexes, size) = (random.u8(..4) > 0, 40.0 + 35.0 * random.f64());
        let stretch = 0.98 + 0.04 * random.f64();
        Self {
            is_hexes,
            is_pointy: is_hexes && random.bool(),
            odd_shifted: is_hexes && random.bool(),
            is_short: is_hexes && random.bool(),
            counts: [random.i32(9..18), random.i32(7..12)],
            origin: [(); 2].map(|()| size + 70.0 * random.f64()),
            steps: [size * stretch * if is_hexes { 0.866 } else { 1.0 }, size],
            turn: 0.0,
        }
    }

    fn swapped<T>(&self, [a, b]: [T; 2]) -> [T; 2] {
        if self.is_pointy { [b, a] } else { [a, b] }
    }

    fn is_shifted(&self, column: i32) -> bool {
        self.is_hexes && (column % 2 == 0) == self.odd_shifted
    }

    fn length(&self, column: i32) -> i32 {
        self.counts[1] - i32::from(self.is_short && self.is_shifted(column))
    }

    fn centre(&self, column: i32, row: i32) -> [f64; 2] {
        let row = f64::from(row) + if self.is_shifted(column) { 0.5 } else { 0.0 };
        [
            self.origin[0] + f64::from(column) * self.steps[0],
            self.origin[1] + row * self.steps[1],
        ]
    }

    fn corners(&self) -> [[f64; 2]; 2] {
        let last = self.counts[0] - 1;
        [self.centre(0, 0), self.centre(last, self.length(last) - 1)].map(|it| self.swapped(it))
    }

    /// A noisy JPEG of the grid over patches of colour, with scribbles and a frame.
    fn scan(&self, random: &mut fastrand::Rng, ink: Option<[u8; 3]>) -> Vec<u8> {
        let far = self.centre(self.counts[0] + 1, self.counts[1] + 1);
        let [width, height] = self.swapped(far).map(|it| it as u32);
        let mut map = RgbImage::from_pixel(width, height, Rgb([205, 200, 160]));
        let mut spot = || [width, height].map(|it| f64::from(random.u32(..it)));
        for nth in 0..30_u8 {
            let (at, color) = (spot(), [110 + 3 * nth, 190 - 2 * nth, 90 + 4 * nth]);
            dot(&mut map, at, 30.0 + 2.0 * f64::from(nth), color);
        }
        for _ in 0..150 {
            let (from, by) = (spot(), spot());
            let to = [0, 1].map(|axis| from[axis] + by[axis] % 31.0 - 15.0);
            line(&mut map, from, to, [40, 30, 20]);
        }
        let (right, bottom) = (f64::from(width - 6), f64::from(height - 6));
        let frame = [[5.0, 5.0], [right, 5.0], [right, bottom], [5.0, bottom]];
        (0..4).for_each(|nth| line(&mut map, frame[nth], frame[(nth + 1) % 4], [0; 3]));

        let (x, y) = (self.steps[0], self.steps[1] / 2.0);
        let mut outline = match self.is_hexes {
            true => vec![[x * 2.0 / 3.0, 0.0], [x / 3.0, y], [-x / 3.0, y]],
            false => vec![[x / 2.0, -y], [x / 2.0, y]],
        };
        outline.extend(outline.clone().iter().map(|[x, y]| [-x, -y]));
        let cells =
            (0..self.counts[0]).flat_map(|it| (0..self.length(it)).map(move |row| (it, row)));
        for ((column, row), ink) in cells.zip(ink.iter().cycle()) {
            let corner = |nth: usize| {
                let ([x, y], [dx, dy]) = (self.centre(column, row), outline[nth % outline.len()]);
                let (x, y) = (x + dx, y + dy);
                self.swapped([x - y * self.turn, y + x * self.turn])
            };
            (0..outline.len()).for_each(|nth| line(&mut map, corner(nth), corner(nth + 1), *ink));
        }
        noisy_jpeg(map, random)
    }
}

pub fn noisy_jpeg(mut picture: RgbImage, random: &mut fastrand::Rng) -> Vec<u8> {
    for pixel in picture.pixels_mut() {
        let noise = random.i8(-8..=8);
        pixel.0 = pixel.0.map(|it| it.saturating_add_signed(noise));
    }
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, ImageFormat::Jpeg).unwrap();
    file.into_inner()
}

fn dot(map: &mut RgbImage, [x, y]: [f64; 2], radius: f64, color: [u8; 3]) {
    for row in (y - radius) as u32..=(y + radius) as u32 {
        for column in (x - radius) as u32..=(x + radius) as u32 {
            let (dx, dy) = (f64::from(column) + 0.5 - x, f64::from(row) + 0.5 - y);
            if let Some(pixel) = map.get_pixel_mut_checked(column, row)
                && dx.hypot(dy) <= radius
            {
                pixel.0 = color;
            }
        }
    }
}

fn line(map: &mut RgbImage, from: [f64; 2], to: [f64; 2], color: [u8; 3]) {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).ceil();
    for step in 0..=length as u32 {
        let at = [0, 1].map(|it| from[it] + (to[it] - from[it]) * f64::from(step) / length);
        dot(map, at, 1.0, color);
    }
}

/// Asserts that a line of source has this `shape`, and corners within `tolerance` pixels of these.
#[track_caller]
fn assert_fits(source: &str, shape: &str, corners: [[f64; 2]; 2], tolerance: f64) {
    assert_eq!(source.split("top_left").next(), Some(shape));
    let table: toml::Table = source.parse().unwrap();
    let grid = table.values().next().unwrap();
    for (key, [x, y]) in ["top_left", "bottom_right"].into_iter().zip(corners) {
        let found = [0, 1].map(|axis| grid[key][axis].as_integer().unwrap() as f64);
        let error = (found[0] - x).hypot(found[1] - y);
        assert!(error <= tolerance, "{source} is not at {corners:?}");
    }
}

#[test]
fn the_grid_of_a_noisy_scan_is_found_to_within_two_pixels() {
    let project = Project::empty();
    for seed in 0..24 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let print = Print::random(random);
        let ink = [[60; 3], [250; 3], [110, 110, 90]][seed as usize % 3];
        project.write("map.jpg", print.scan(random, Some(ink)));
        let [columns, rows] = print.swapped(print.counts);
        let options = [
            (print.is_pointy, "pointy = true, "),
            (print.odd_shifted, "shifted = \"odd\", "),
            (print.is_short, "short = true, "),
        ];
        let options = String::from_iter(options.iter().filter(|it| it.0).map(|it| it.1));
        let key = if print.is_hexes { "hexes" } else { "squares" };
        let shape = format!("{key} = {{ columns = {columns}, rows = {rows}, {options}");
        println!("seed {seed}: {print:?}");
        let found = project.run(["grid", "map.jpg"]).exits(0).stdout;
        assert_fits(&found, &shape, print.corners(), 2.0);
    }
}

#[test]
fn a_map_with_no_grid_or_a_turned_one_is_said_to_have_none_that_fits() {
    let (project, random) = (Project::empty(), &mut fastrand::Rng::with_seed(1));
    project.write("bare.jpg", FLAT.scan(random, None));
    let bare = project.run(["grid", "bare.jpg"]).exits(1);
    assert!(bare.stdout.is_empty() && bare.stderr.contains("No grid could be made out"));
    for turn in [0.007, 0.02, 0.1] {
        project.write(
            "turned.jpg",
            Print { turn, ..FLAT }.scan(random, Some([60; 3])),
        );
        let turned = project.run(["grid", "turned.jpg"]).exits(1);
        assert!(turned.stderr.contains("turned"), "{turned:?}");
    }
    project.write("notes.jpg", "not a picture");
    project.run(["grid", "notes.jpg"]).fails_with("notes.jpg");
}

#[test]
fn a_grid_that_is_declared_off_the_print_is_warned_of_in_every_build() {
    let (project, random) = (Project::empty(), &mut fastrand::Rng::with_seed(1));
    project.write("game/map.jpg", FLAT.scan(random, Some([60; 3])));
    let fitted = project.run(["grid", "game/map.jpg"]).exits(0).stdout;
    let warnings = |grid: &str| {
        let head = "format = 1\nname = 'Scan'\nversion = '1.0.0'\n[maps.field]\nname = 'Field'\nimage = 'map.jpg'";
        project.write("game/module.toml", format!("{head}\n{grid}"));
        project
            .run(["build", "game", "--format", "json"])
            .findings()
    };
    assert_eq!(warnings(&fitted).len(), 0);

    project.write("game/field.toml", "[maps.field]\nmissing = '0101'");
    assert_eq!(warnings(&fitted)[0]["rule"], "source/unused-file");
    std::fs::remove_file(project.path("game/field.toml")).unwrap();

    // The last corner is one hex too high.
    let off = "hexes = { columns = 14, rows = 9, top_left = [80, 90], bottom_right = [756, 540] }";
    let found = warnings(off);
    assert_eq!(found[0]["rule"], "source/grid-drift");
    assert!(found[0].to_string().contains(fitted.trim()), "{found:?}");
    project.write("game/notes.txt", "the measurement now comes from the cache");
    assert_eq!(warnings(off), found);
}

/// The corners are those of each module's own grid.
#[test]
#[cfg_attr(not(corpus), ignore = "needs LIEGE_CORPUS")]
fn the_grids_of_real_maps_are_where_their_modules_have_them() {
    let project = Project::empty();
    let fitted = |module: &str, image: &str| {
        let file = std::fs::File::open(crate::corpus::corpus().join(module)).unwrap();
        let mut module = zip::ZipArchive::new(file).unwrap();
        let mut entry = module.by_name(&format!("images/{image}")).unwrap();
        std::io::copy(
            &mut entry,
            &mut std::fs::File::create(project.path(image)).unwrap(),
        )
        .unwrap();
        project.run(["grid", image])
    };
    assert_fits(
        &fitted("ccn-4.2.0a60.vmod", "map.jpg").exits(0).stdout,
        "hexes = { columns = 13, rows = 9, pointy = true, short = true, ",
        [[75.0, 133.7], [1119.0, 736.3]],
        2.0,
    );
    assert_fits(
        &fitted("tour-1.3.vmod", "bd41.gif").exits(0).stdout,
        "hexes = { columns = 31, rows = 10, shifted = \"odd\", short = true, ",
        [[56.25, 64.25], [1743.75, 580.25]],
        2.0,
    );
    // This scan is joined from parts, and the module's own grid ends 3 pixels short of the print.
    assert_fits(
        &fitted("ragnarok-1.2.vmod", "map.jpg").exits(0).stdout,
        "hexes = { columns = 27, rows = 17, pointy = true, short = true, ",
        [[80.2, 118.7], [3002.6, 1682.2]],
        4.0,
    );
    fitted("ragnarok-1.2.vmod", "chart-tec.jpg").exits(1);
    fitted("hex-n-counters-1.2.vmod", "map.jpg").exits(1);
}
