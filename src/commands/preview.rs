//! `liege preview`: writes a module's pieces, charts and maps as an HTML gallery or a PDF to print.

use std::path::PathBuf;

use anyhow::{Result, bail};
use liege_build::Medium;
use liege_rules::say;

use crate::output::{Console, FindingsArgs, Outcome};
use crate::overwrite::OutputKind;
use crate::progress::Progress;
use crate::project;

/// Show every piece, chart and map: as a gallery, or as sheets to print and play
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A module folder [default: this folder, or the only one in module-src/]
    path: Option<PathBuf>,
    /// The file to write: .html for a gallery, .pdf to print
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The size of a PDF's pages
    #[arg(long, value_enum, default_value_t)]
    paper: Paper,
    /// How many of the module's pixels make an inch on paper
    #[arg(long, value_name = "PIXELS", default_value_t = 150, value_parser = clap::value_parser!(u16).range(30..=1200))]
    ppi: u16,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Paper {
    /// 210 by 297 mm
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

impl From<Paper> for liege_build::Paper {
    fn from(paper: Paper) -> Self {
        match paper {
            Paper::A4 => Self::A4,
            Paper::Letter => Self::Letter,
        }
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Outcome> {
    let out = args.out.display();
    let (medium, kind) = if OutputKind::GALLERY.matches_extension(&args.out) {
        (Medium::Screen, OutputKind::GALLERY)
    } else if OutputKind::BOOKLET.matches_extension(&args.out) {
        (Medium::Paper, OutputKind::BOOKLET)
    } else {
        bail!("`{out}` must end in .html, for a gallery, or in .pdf, to print");
    };
    let mut project = project::open(&project::folder_or_default(args.path.as_deref())?)?;
    let progress = Progress::new(project.name());
    let preview = project.preview(console.style.lang, medium, &|total| progress.advance(total));
    let findings = project.findings();
    if !findings.is_empty() {
        FindingsArgs::default().report(&findings, console)?;
    }
    let Some(preview) = preview? else {
        return Ok(Outcome::ErrorsFound);
    };
    let bytes = match medium {
        Medium::Screen => liege_build::gallery(&preview)?.into_bytes(),
        Medium::Paper => liege_build::booklet(&preview, args.paper.into(), args.ppi)?,
    };
    let kib = bytes.len().div_ceil(1024);
    kind.write(&args.out, bytes, console)?;
    console.progress(&say!("Wrote {out} ({kib} KiB)", "Creado {out} ({kib} KiB)"));
    Ok(Outcome::Clean)
}
