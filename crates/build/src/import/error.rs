//! Why a module could not be imported.

/// Why a module could not be turned into source that builds it again.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    /// The module, or the one built from its source, cannot be read.
    #[error(transparent)]
    Vassal(#[from] liege_vassal::Error),
    /// Its entries unpack to more than this many GiB.
    #[error("it unpacks to more than the limit of {0} GiB")]
    TooLarge(u64),
    /// The entry with this name is damaged.
    #[error("cannot read its `{0}`")]
    UnreadableEntry(String, #[source] liege_vassal::Error),
    /// The source that was written has an error.
    #[error("its source would not build: {file}: {message}")]
    InvalidSource {
        /// The file with the first error.
        file: String,
        /// That error's message.
        message: String,
    },
    /// The entry with this name differs in the module built from the source.
    #[error("its file `{0}` would not be built back the same")]
    DifferentFile(String),
    /// The component at this path differs in the module built from the source.
    #[error("`{0}` would not be built back the same")]
    DifferentComponent(String),
}
