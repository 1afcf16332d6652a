//! `liege cut`: cuts sheets of counters or cards into images, and writes their rows.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use liege_art::map::Rect;
use liege_art::{Picture, Scan, Size};
use liege_build::cut::{self, ImageRow, SheetGrid};
use liege_reader::MANIFEST;
use liege_rules::say;

use crate::disk;
use crate::output::{Console, Outcome};

const IMAGE_ENDINGS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "svg"];

/// Cut sheets of counters or cards into images, and write a row for each; never overwrites a file
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Sheets (PNG, JPEG or GIF), or one folder of images that are cut already
    #[arg(required = true, value_name = "SHEET")]
    sheets: Vec<PathBuf>,
    /// The CSV file to write. The images go into a folder of the same name, beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The backs of those sheets, in the same order
    #[arg(long, num_args = 1.., value_name = "SHEET")]
    backs: Vec<PathBuf>,
    /// How the backs mirror the fronts
    #[arg(long, value_enum, default_value_t, requires = "backs")]
    mirror: Mirror,
    /// The size of a counter in pixels, such as 150x150 [default: found]
    #[arg(long, value_name = "WxH", value_parser = pair::<8>)]
    size: Option<[u32; 2]>,
    /// The top left corner of the first counter, such as 40,60 [default: found]
    #[arg(long, value_name = "X,Y", value_parser = pair::<0>, requires = "size")]
    start: Option<[u32; 2]>,
    /// The gap between counters, across and down [default: none]
    #[arg(long, value_name = "WxH", value_parser = pair::<0>, requires = "start")]
    gap: Option<[u32; 2]>,
    /// How many columns and rows there are [default: as many as fit]
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = pair::<1>, requires = "start")]
    count: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Mirror {
    /// The sheet is turned over like the page of a book
    #[default]
    LeftRight,
    /// It is turned over like the page of a calendar
    TopBottom,
    /// Each back is where its front is
    None,
}

/// Parses two numbers of at least `LEAST`. One alone stands for both.
fn pair<const LEAST: u16>(text: &str) -> Result<[u32; 2], String> {
    let (a, b) = text
        .split_once(['x', 'X', '×', ','])
        .unwrap_or((text, text));
    match [a, b].map(|it| it.trim().parse::<u16>()) {
        [Ok(a), Ok(b)] if a.min(b) >= LEAST => Ok([a, b].map(u32::from)),
        _ => Err(format!(
            "give two whole numbers of {LEAST} or more, as in 150x150"
        )),
    }
}

/// The rows, and the files that they need.
#[derive(Default)]
struct Pieces {
    rows: Vec<ImageRow>,
    /// Each new image, by its path in the module.
    files: Vec<(String, Vec<u8>)>,
    size: Option<Size>,
}

/// Where the rows and images go.
struct Target {
    /// The module's folder.
    root: PathBuf,
    /// The path of the rows in it, without `.csv`.
    stem: String,
    id: String,
}

impl Target {
    fn of(out: &Path) -> Result<Self> {
        let is_csv = out
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        ensure!(is_csv, "`{}` must end in .csv", out.display());
        let out = disk::resolve(&std::path::absolute(out)?);
        let folders = || out.ancestors().skip(1);
        let root = folders()
            .find(|it| it.join(MANIFEST).is_file())
            .or(folders().next());
        let root = root.unwrap_or(&out).to_owned();
        let name = out.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Self {
            stem: path_within(&root, &out.with_extension("")).unwrap_or_default(),
            id: liege_build::id_from(&name).unwrap_or("piece".into()),
            root,
        })
    }
}

fn path_within(root: &Path, path: &Path) -> Option<String> {
    let parts = path.strip_prefix(root).ok()?.iter();
    Some(Vec::from_iter(parts.map(|it| it.to_string_lossy())).join("/"))
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let target = Target::of(&args.out)?;
    let pieces = match &args.sheets[..] {
        [folder] if folder.is_dir() => {
            ensure!(
                args.backs.is_empty() && args.size.is_none(),
                "a folder of images needs only --out"
            );
            loose(folder, &target)?
        }
        _ => from_sheets(args, &target, console)?,
    };
    let images = pieces
        .files
        .iter()
        .map(|(path, file)| (target.root.join(path), file));
    let csv = cut::rows_csv(&pieces.rows)?;
    let files = Vec::from_iter(images.chain([(args.out.clone(), &csv)]));
    if let Some((taken, _)) = files
        .iter()
        .rfind(|(path, _)| path.symlink_metadata().is_ok())
    {
        bail!(
            "`{}` exists already, so nothing was written; name another --out",
            taken.display()
        );
    }
    for (path, file) in files {
        disk::create(&path, file)?;
    }

    let (out, count) = (args.out.display(), pieces.rows.len());
    let backs = pieces
        .rows
        .iter()
        .filter(|it| it.back_image.is_some())
        .count();
    console.progress(&say!(
        "Wrote {out}. Pieces: {count}, of which {backs} have backs. Add this to module.toml:",
        "Creado {out}. Fichas: {count}, de las que {backs} tienen reverso. Añade esto a module.toml:"
    ));
    let rows = path_within(&target.root, &disk::resolve(&args.out)).unwrap_or_default();
    let mut source = format!(
        "[kinds.{}]\nrows = {rows:?}\npicture = \"image\"\n",
        target.id
    );
    if let Some(Size { width, height }) = pieces.size {
        writeln!(source, "size = [{width}, {height}]")?;
    }
    if backs > 0 {
        source += "can = [\"flip\"]\n";
    }
    console.print(&source).map(|()| Outcome::Clean)
}

fn scan(path: &Path) -> Result<Scan> {
    Ok(Scan::new(&path.display().to_string(), &disk::read(path)?)?)
}

impl Args {
    fn grid(&self) -> SheetGrid {
        let size = |[width, height]: [u32; 2]| Size::new(width, height);
        let Some(([x, y], [width, height])) = self.start.zip(self.size) else {
            return SheetGrid::Found(self.size.map(size));
        };
        SheetGrid::Given {
            first: Rect::new(x.cast_signed(), y.cast_signed(), width, height),
            gap: size(self.gap.unwrap_or_default()),
            count: self.count,
        }
    }
}

fn from_sheets(args: &Args, target: &Target, console: &Console) -> Result<Pieces> {
    ensure!(
        args.backs.len() <= args.sheets.len(),
        "there are more --backs than sheets"
    );
    let mirror = match args.mirror {
        Mirror::LeftRight => cut::Mirror::LeftRight,
        Mirror::TopBottom => cut::Mirror::TopBottom,
        Mirror::None => cut::Mirror::None,
    };
    let mut pieces = Pieces::default();
    for (nth, path) in args.sheets.iter().enumerate() {
        let (name, backs) = (
            path.display(),
            args.backs.get(nth).map(|it| scan(it)).transpose()?,
        );
        let sheet = cut::cut(
            &scan(path)?,
            backs.as_ref().map(|it| (it, mirror)),
            args.grid(),
        )?;
        let size = sheet.pieces.first().map(|it| it.front.size).with_context(|| {
            format!("no counters were found in `{name}`; say where they are, as in: --size 150x150 --start 40,60 --gap 10x10")
        })?;
        let (strays, count, blanks) = (sheet.stray_backs, sheet.pieces.len(), sheet.blanks);
        if strays > 0 {
            bail!(
                "{strays} of the backs lie behind no counter of `{name}`, so nothing was written; check --mirror and the order of the sheets, or give --size and --start"
            );
        }
        let Size { width, height } = size;
        console.progress(&say!(
            "{name}: {count} of {width} by {height} pixels, and {blanks} blank",
            "{name}: {count} de {width} por {height} píxeles, y {blanks} en blanco"
        ));
        pieces.size.get_or_insert(size);
        for piece in sheet.pieces {
            let id = format!("{}-{:03}", target.id, pieces.rows.len() + 1);
            let mut add = |suffix: &str, picture: Picture| {
                let path = format!("{}/{id}{suffix}.{}", target.stem, picture.ending());
                pieces.files.push((path.clone(), picture.bytes));
                path
            };
            let (image, back_image) = (add("", piece.front), piece.back.map(|it| add("-back", it)));
            pieces.rows.push(ImageRow {
                name: id.clone(),
                id,
                image,
                back_image,
            });
        }
    }
    Ok(pieces)
}

/// The images of a folder. Those outside the module are copied into it.
fn loose(folder: &Path, target: &Target) -> Result<Pieces> {
    let (mut pieces, mut paths, folder) = (Pieces::default(), Vec::new(), disk::resolve(folder));
    for entry in walkdir::WalkDir::new(&folder).sort_by_file_name() {
        let file = entry?.into_path();
        let ending = file.extension().unwrap_or_default();
        let is_hidden = file
            .file_name()
            .is_some_and(|it| it.to_string_lossy().starts_with('.'));
        if is_hidden
            || !file.is_file()
            || !IMAGE_ENDINGS
                .iter()
                .any(|it| ending.eq_ignore_ascii_case(it))
        {
            continue;
        }
        pieces.size = pieces.size.or_else(|| Some(scan(&file).ok()?.size()));
        paths.push(match path_within(&target.root, &file) {
            Some(path) => path,
            None => {
                let path = format!(
                    "{}/{}",
                    target.stem,
                    path_within(&folder, &file).unwrap_or_default()
                );
                pieces.files.push((path.clone(), disk::read(&file)?));
                path
            }
        });
    }
    ensure!(
        !paths.is_empty(),
        "`{}` has no PNG, JPEG, GIF or SVG files",
        folder.display()
    );
    pieces.rows = cut::rows_of_files(&paths, &target.id);
    Ok(pieces)
}
