//! The steps from a module's folder to a module: read, check, draw and compile.

use std::path::{Path, PathBuf};

use liege_reader::{ErrorCode, Folder, MANIFEST, ReadError};
use liege_rules::{Finding, GameData, Lang, Ruleset, Severity, say};
use liege_vassal::ArchiveWriter;
use liege_vassal::module::Module;

use crate::compile::{self, Boards, CompileError, Compiled};
use crate::drawing::{Artwork, Cache, CacheFile, Drawing, Medium, Progress, RenderMode};
use crate::error::Error;
use crate::passwords::check_for_passwords;
use crate::preview::{Preview, PreviewError};
use crate::source::{IDS_LOCK, Source};

type Result<T, E = Error> = std::result::Result<T, E>;

/// The result of [`Project::recompile`].
#[derive(Debug, Default)]
pub struct RecompileOutput {
    /// The module, unless [`Project::findings`] now has an error.
    pub module: Option<ArchiveWriter>,
    /// The cache of pictures for the next build, unless the old one will do.
    pub cache: Option<CacheFile>,
}

impl Cache {
    /// The entries that the module will start with, unless a map has changed since the last build.
    pub fn likely_start(&self) -> Option<ArchiveWriter> {
        Some(Boards::new(self.boards()?).ok()?.archive)
    }
}

/// A module folder that has been read and checked.
pub struct Project {
    folder: Folder,
    source: Source,
}

impl Project {
    /// Reads the folder, whose manifest may name one of `rulesets`. `path` only names it in an error.
    pub fn read(path: &Path, folder: Folder, rulesets: &'static [Ruleset]) -> Result<Self> {
        let source = Source::read(&folder, rulesets).map_err(|error| match error {
            ReadError::Missing => Error::NoManifest(path.to_owned()),
            error => {
                let message = error.explain(&folder.path(MANIFEST).to_string_lossy());
                Error::UnreadableManifest(message.get(Lang::En).to_owned())
            }
        })?;
        Ok(Self { folder, source })
    }

    /// The name that its module takes.
    pub fn name(&self) -> &str {
        self.folder.name()
    }

    /// The name of its module's file.
    pub fn file_name(&self) -> String {
        let is_extension = self.source.native.is_extension();
        format!(
            "{}.{}",
            self.name(),
            if is_extension { "vmdx" } else { "vmod" }
        )
    }

    /// Returns every finding that a build would give. It runs a build and discards the module, so
    /// the two cannot disagree.
    pub fn check(mut self, progress: Progress<'_>) -> Result<Vec<Finding>> {
        self.recompile(None, progress)?;
        Ok(self
            .findings()
            .into_iter()
            .chain(self.stale_lock())
            .collect())
    }

    /// Builds the module. Returns `None` if [`findings`](Self::findings) then has an error.
    pub fn compile(&mut self, progress: Progress<'_>) -> Result<Option<Vec<u8>>> {
        Ok(self.recompile(None, progress)?.module.map(|it| it.to_vec()))
    }

    /// As [`compile`](Self::compile), reusing the pictures in the last build's `cache`.
    pub fn recompile(
        &mut self,
        mut cache: Option<Cache>,
        progress: Progress<'_>,
    ) -> Result<RecompileOutput> {
        if let Some(cache) = &mut cache {
            cache.adapt_to(&self.source.game);
        }
        let compile = |source: &Source, artwork: &Artwork| {
            compile::module(&source.game, &source.ids, &source.native, artwork)
        };
        let Some((artwork, compiled)) =
            self.draw(RenderMode::Module, cache.as_ref(), progress, compile)
        else {
            return Ok(RecompileOutput::default());
        };
        Ok(RecompileOutput {
            cache: cache.and_then(|it| it.updated(&self.source.game, &artwork)),
            module: self.finish(compiled, &artwork)?,
        })
    }

    /// The game's data, unless the source has errors. Nothing is drawn.
    pub fn into_data(self) -> Option<GameData> {
        (!self.source.has_errors()).then(|| {
            self.source
                .native
                .existing
                .added_to(&self.source.game.data)
                .into_owned()
        })
    }

    /// Draws a preview, in the language `wanted` if the game has it, or else in its own. Returns
    /// `None` if [`findings`](Self::findings) then has an error.
    pub fn preview(
        &mut self,
        wanted: Lang,
        medium: Medium,
        progress: Progress<'_>,
    ) -> Result<Option<Preview>, PreviewError> {
        let game = &self.source.game;
        let has_it = game.languages.contains(&wanted);
        let lang = if has_it { wanted } else { game.language() };
        let mode = RenderMode::Preview(lang, medium);
        let Some((artwork, ())) = self.draw(mode, None, progress, |_, _| ()) else {
            return Ok(None);
        };
        let mut preview = Preview::of(&self.source.game, artwork, lang, medium)?;
        let imported = self.source.native.to_module(true);
        let failed = imported
            .map(|it| preview.add_imported(&it, &self.source.native.scenarios(), medium))
            .transpose()?;
        if let Some(failed) = failed.filter(|it| !it.is_empty()) {
            let names = failed.join(", ");
            let message = say!(
                "the preview leaves out what Liege cannot draw: {names}",
                "la vista previa omite lo que Liege no puede dibujar: {names}"
            );
            let hint = say!(
                "an image is missing or unusual, or a label has a character that Liege's fonts lack",
                "falta una imagen o es poco común, o una etiqueta tiene un carácter que no está en las fuentes de Liege"
            );
            self.source
                .report(Finding::warning(ErrorCode::Art.rule(), message).hint(hint));
        }
        Ok(Some(preview))
    }

    /// The artwork, and the result of [`meanwhile`](Drawing::run), unless there is then an error.
    fn draw<T: Send>(
        &mut self,
        mode: RenderMode,
        cache: Option<&Cache>,
        progress: Progress<'_>,
        meanwhile: fn(&Source, &Artwork) -> T,
    ) -> Option<(Artwork, T)> {
        let drawing = Drawing {
            game: &self.source.game,
            folder: &self.folder,
            mode,
            source_is_valid: !self.source.has_errors(),
            cache,
            progress,
        };
        let (artwork, findings, result) = drawing.run(|artwork| meanwhile(&self.source, artwork));
        for finding in findings {
            self.source.report(finding);
        }
        (!self.source.has_errors()).then_some((artwork, result?))
    }

    /// Adds the images to a module, and checks it.
    fn finish(
        &mut self,
        compiled: Result<Compiled, CompileError>,
        artwork: &Artwork,
    ) -> Result<Option<ArchiveWriter>> {
        let native = &self.source.native;
        match compiled.and_then(|it| it.with_images(artwork)) {
            Ok(module) if native.is_used() => {
                // Components written in Vassal's own terms can only be checked in the whole module.
                let path = PathBuf::from(self.file_name());
                let built = Module::open(module.to_vec())?;
                let password = check_for_passwords(&built);
                let mut findings = liege_lint::check_built(&path, built, &native.inherited);
                findings.extend(password);
                self.source.report_built(findings);
                Ok((!self.source.has_errors()).then_some(module))
            }
            Ok(module) => Ok(Some(module)),
            Err(CompileError::Refused(refusal)) => {
                self.source.report(*refusal.0);
                Ok(None)
            }
            Err(error) => Err(Error::Compile(self.name().to_owned(), error)),
        }
    }

    /// The findings on the source, sorted by file and line.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = self.source.findings.clone();
        findings.sort_by_cached_key(|finding| {
            (
                finding.file.clone(),
                finding
                    .position
                    .as_ref()
                    .map(|position| (position.line, position.column)),
            )
        });
        findings.dedup();
        findings
    }

    /// A warning, if a build would change `ids.lock`.
    pub fn stale_lock(&self) -> Option<Finding> {
        // Rows that could not be read would look retired.
        let source_is_valid = self
            .source
            .findings
            .iter()
            .all(|finding| finding.severity != Severity::Error);
        self.source
            .ids
            .stale_warning(&self.folder.path(IDS_LOCK).to_string_lossy())
            .filter(|_| source_is_valid)
    }

    /// The path of `ids.lock`, and the text that it should now have.
    pub fn lock_file(&self) -> (PathBuf, String) {
        (
            self.folder.path(IDS_LOCK),
            self.source.ids.text().to_owned(),
        )
    }
}
