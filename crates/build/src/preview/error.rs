//! Why a preview could not be made.

pub type Result<T, E = PreviewError> = std::result::Result<T, E>;

/// Why a gallery or a booklet could not be made.
#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    /// A piece's layers could not be drawn together.
    #[error(transparent)]
    Art(#[from] liege_art::Error),
    /// A picture could not be decoded for the PDF.
    #[error("a picture cannot be unpacked")]
    Unpack,
    /// There are more pages, images or pixels than a PDF can number.
    #[error(transparent)]
    TooLarge(#[from] std::num::TryFromIntError),
    /// The gallery's page could not be laid out.
    #[error(transparent)]
    Template(#[from] minijinja::Error),
}
