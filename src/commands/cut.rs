//! `liege cut`: cuts sheets of counters or cards into images, and writes their rows.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use liege_art::map::Rect;
use liege_art::{Picture, Scan, Size};
use liege_build::cut::{self, CutSheet, ImageRow, SheetGrid};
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
    /// The columns and rows of each block, if the counters lie in blocks
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = pair::<1>, requires_all = ["start", "gutter"])]
    block: Option<[u32; 2]>,
    /// The gap between blocks, across and down
    #[arg(long, value_name = "WxH", value_parser = pair::<0>, requires = "block")]
    gutter: Option<[u32; 2]>,
    /// How many columns and rows there are in all [default: as many as fit]
    #[arg(long, value_name = "COLUMNSxROWS", value_parser = pair::<1>, requires = "start")]
    count: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug, Default, ValueEnum)]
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
    /// The size of each piece that has one of its own.
    sizes: Vec<Size>,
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
    let alike = |size: &&Size| pieces.sizes.iter().filter(|it| it == size).count();
    if let Some(usual @ Size { width, height }) = pieces.sizes.iter().max_by_key(alike) {
        writeln!(source, "size = [{width}, {height}]")?;
        let is_other = |it: &&Size| {
            it.width.abs_diff(*width).max(it.height.abs_diff(*height)) > usual.width / 20
        };
        let others = pieces.sizes.iter().filter(is_other).count();
        if others > 0 {
            writeln!(
                source,
                "# Pieces of another size: {others}. Move their rows to another kind, or they are scaled to this one."
            )?;
        }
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
            blocks: self.block.zip(self.gutter.map(size)),
            count: self.count,
        }
    }
}

fn from_sheets(args: &Args, target: &Target, console: &Console) -> Result<Pieces> {
    ensure!(
        args.backs.len() <= args.sheets.len(),
        "there are more --backs than sheets"
    );
    let mut pieces = Pieces::default();
    for (nth, path) in args.sheets.iter().enumerate() {
        let (name, fronts) = (path.display(), scan(path)?);
        let counters = args.grid().counters(&fronts);
        let sheet = match args.backs.get(nth).filter(|_| !counters.is_empty()) {
            Some(backs) => with_backs((&fronts, &counters), backs, args.mirror)?,
            None => cut::cut((&fronts, &counters), None)?,
        };
        let size = sheet.pieces.first().map(|it| it.front.size).with_context(|| {
            format!("the counters of `{name}` could not be made out; say where they are, as in: --size 150x150 --start 40,60 --block 8x2 --gutter 30x30")
        })?;
        let proof = format!("{}/proof-{}.jpg", target.stem, nth + 1);
        let (Size { width, height }, count, blanks) = (size, sheet.pieces.len(), sheet.blanks);
        console.progress(&say!(
            "{name}: {count} of {width} by {height} pixels, and {blanks} blank. See the cuts in {proof}",
            "{name}: {count} de {width} por {height} píxeles, y {blanks} en blanco. Mira los cortes en {proof}"
        ));
        pieces.files.push((proof, fronts.proof(&counters)?.bytes));
        pieces.sizes.extend(std::iter::repeat_n(size, count));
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

/// Cuts counters with their backs. Backs behind blank fronts tell of a wrong `mirror`, if another leaves none.
fn with_backs(fronts: (&Scan, &[Rect]), path: &Path, mirror: Mirror) -> Result<CutSheet> {
    let (name, backs) = (path.display(), scan(path)?);
    let turned = |mirror: Mirror| {
        let mirror = match mirror {
            Mirror::LeftRight => cut::Mirror::LeftRight,
            Mirror::TopBottom => cut::Mirror::TopBottom,
            Mirror::None => cut::Mirror::None,
        };
        let behind = mirror.behind(fronts.1, fronts.0, &backs);
        behind
            .map(|it| cut::cut(fronts, Some((&backs, &it))))
            .transpose()
    };
    let sheet = turned(mirror)?;
    if sheet.as_ref().is_none_or(|it| it.lone_backs > 0) {
        for other in Mirror::value_variants() {
            if turned(*other)?.is_some_and(|it| it.lone_backs == 0) {
                let value = other.to_possible_value().unwrap_or_default();
                bail!(
                    "`{name}` fits the fronts only with --mirror {}, so nothing was written",
                    value.get_name()
                );
            }
        }
    }
    sheet.with_context(|| {
        format!("`{name}` does not line up with its fronts, so nothing was written; check the order of the sheets, and that both have one resolution")
    })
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
        pieces.sizes.extend(scan(&file).map(|it| it.size()));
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
